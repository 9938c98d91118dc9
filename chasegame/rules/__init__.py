"""The rules common to every set, and one folder for each set.

A set's folder has these entry points, and whatever else it needs:

    sheet.py    FORMS    its keys in a scenario file            (sets.Forms)
    ruleset.py  RULES    its mechanics                          (protocol.RuleSet)
    guide.py    GUIDE    what a player is told                  (protocol.Guide)
    advice.py   ADVICE   what `check` warns an author of        (advice.py)
    quiz.py     QUIZ     the calls that lessons and drills ask  (questions.py)
    referee.py  REFEREE  what a game master may override        (refereeing.py)
"""
