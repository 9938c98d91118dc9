"""The rules common to every set, and one folder for each set.

A set's folder has these entry points, and whatever else it needs. Each but the first is described by the
file of the same name here.

    sheet.py      FORMS      its keys in a scenario file (sets.Forms)
    ruleset.py    RULESET    its round; each of its moves is a record under maneuvers/
    guide.py      GUIDE      what a player is told
    lookahead.py  LOOKAHEAD  what odds and opponents may skip or forget
    lint.py       LINT       what `check` warns an author of
    handicap.py   HANDICAP   what makes a generated chase fair
    party.py      PARTY      what a party needs of it (parties/ways.py)
    quiz.py       QUIZ       the calls that lessons and drills ask
    referee.py    REFEREE    what a game master may override
"""
