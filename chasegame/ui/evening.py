"""One chase after another: what happens around `Play`."""

from dataclasses import replace

from chasegame.engine.seeds import fresh_seed
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.play.parsing import NotUnderstood
from chasegame.play.record import Record, Settings
from chasegame.play.session import Session
from chasegame.saves import progress
from chasegame.ui import keeping
from chasegame.ui.asides import show_review
from chasegame.ui.loop import Play
from chasegame.ui.screens import output
from chasegame.ui.screens.menus import matching
from chasegame.ui.screens.screen import Prompt, Quit, Row

_SHORT = {"": "again", "y": "again", "yes": "again", "n": "quit", "no": "quit"}


def play_on(play: Play) -> None:
    """Until the player leaves, or a script's chase ends."""
    try:
        counted = bool(play.session.chase.ending)
        while True:
            play.run()
            play.announce()
            if not counted:
                _count(play)
            if play.screen.scripted or play.session.settings.player == NOBODY:
                return
            show_review(play)
            finished = play.session
            _what_next(play)
            counted = play.session is finished  # undoing an ending does not make a second game
    except (Quit, KeyboardInterrupt):
        farewell(play)


def farewell(play: Play) -> None:
    if not play.session.chase.ending:
        keeping.farewell(play.screen, play.keeper)


def _count(play: Play) -> None:
    if play.session.settings.player != NOBODY:
        try:
            progress.count_result(play.session.record.scenario.id, play.session.won)
        except Refused as problem:
            output.complain(str(problem))


def _other_side(session: Session) -> int:
    scene = session.scene
    hunters = [who for who in range(len(scene.cast)) if scene.side_of(who) == "pursuers"]
    if session.settings.player in hunters:
        return 0
    return scene.seat if scene.seat in hunters else hunters[0]


def _what_next(play: Play) -> None:
    session = play.session
    other = _other_side(session)
    rows = [
        Row("again", "Another go, with new dice"),
        Row("swap", f"The same seed, as {session.scene.cast[other].name}"),
    ]
    rows += [Row("retry 1", "Back to your costliest choice")] * bool(play.coach.review().slips) + [
        Row("quit")
    ]

    def start(settings: Settings) -> None:
        play.switch(Session(Record(session.record.scenario, settings), session.opponents))

    def take(text: str) -> None:
        row = matching(rows, _SHORT.get(text.casefold(), text))
        if row is None:
            raise NotUnderstood("The chase is over. Type again, swap, undo or quit.")
        word, _, rest = row.command.partition(" ")
        if word == "again":
            start(replace(session.settings, seed=fresh_seed()))
        elif word == "swap":
            start(session.settings.seated(other))
        else:
            play.asides[word].run(play, rest)

    play.ask(Prompt("again", "What next", rows, "again"), take)
