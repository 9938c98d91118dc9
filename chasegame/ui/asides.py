"""The commands at the prompt that are not moves. None of them touches the dice."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from chasegame.coach.advice import hint
from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.play import situation
from chasegame.play.forecast import in_full
from chasegame.play.reloading import reloaded
from chasegame.play.why import why
from chasegame.ui import keeping, rules_text
from chasegame.ui.screens.screen import Quit

if TYPE_CHECKING:
    from chasegame.ui.loop import Play


class Aside(NamedTuple):
    run: Callable[["Play", str], None]  # given the rest of the line
    about: str  # empty for another name of the same command
    takes: str = ""


def _look(play: "Play", _: str) -> None:
    session = play.session
    track = situation.track(session, session.chase)
    play.screen.info("\n".join([track.heading, track.sentence, *situation.look(session, session.chase)]))


def _status(play: "Play", _: str) -> None:
    session = play.session
    heading = situation.track(session, session.chase).heading
    play.screen.info(
        "\n".join([heading, *situation.status(session, session.chase), f"Seed {session.settings.seed}."])
    )


def _choice(play: "Play") -> Choice:
    if not isinstance(choice := play.session.question, Choice):
        raise Refused("There is no choice to make just now.")
    return choice


def _odds(play: "Play", _: str) -> None:
    choice, lines = _choice(play), []
    for option in play.offers:
        lines.append(" · ".join(filter(None, (option.command, option.note))))
        lines += [f"  {line}" for line in in_full(play.session, play.session.chase, choice, option)]
    play.screen.info("\n".join(lines))


def _why(play: "Play", _: str) -> None:
    play.screen.info("\n".join(why(play.session)))


def _hint(play: "Play", _: str) -> None:
    play.screen.info(hint(play.session, play.session.chase, _choice(play), play.offers))


def _undo(play: "Play", _: str) -> None:
    if not play.session.undo():
        raise Refused("There is nothing to undo.")
    play.rewound("Undone. The dice to come are the same.")


def _note(play: "Play", text: str) -> None:
    if not text:
        raise Refused("Type note and then your text. It is kept in the story.")
    play.session.note(text)
    play.session.read()
    play.autosave()
    play.screen.info(f"Noted: {text}")


def _save(play: "Play", name: str, over: bool = False) -> None:
    keeping.save(play.screen, play.keeper, play.keeper.contents(play.session), name, over)


def show_review(play: "Play", _: str = "") -> None:
    review = play.coach.review()
    title, remarks = "Your chance of winning", review.remarks
    if play.session.settings.player == NOBODY:  # nobody is "you", so there is no luck to speak of
        title, remarks = f"The chance of {play.session.scene.lead.name}'s side", [remarks[0], *remarks[2:]]
    play.screen.chart(f"{title} (an estimate)", review.chart)
    play.screen.info("\n".join(remarks))


def _retry(play: "Play", number: str) -> None:
    play.switch(play.coach.retry(number or "1"))
    play.rewound("Back to that moment, with fresh dice.")


def _reload(play: "Play", _: str) -> None:
    session, outcome = reloaded(play.session)
    session.play_round()
    session.read()
    play.switch(session)
    play.rewound(outcome)


def _help(play: "Play", topic: str) -> None:
    if topic:
        _rules(play, topic)
        return
    lines = [
        "Choose by number, by word or its first letters, or in plain words. Enter takes what is in brackets."
    ]
    lines += [
        f"  {f'{name} {aside.takes}':<11}  {aside.about}"
        for name, aside in play.asides.items()
        if aside.about
    ]
    play.screen.info("\n".join(lines))


def _rules(play: "Play", topic: str) -> None:
    play.screen.info(rules_text.look_up(play.session.settings.rules, topic))


def _quit(play: "Play", _: str) -> None:
    raise Quit


ASIDES = {
    "look": Aside(_look, "the place, its exits and who is here"),
    "status": Aside(_status, "everyone's range, state and sheet"),
    "odds": Aside(_odds, "every option's exact odds, in full"),
    "why": Aside(_why, "the last rolls, rule by rule"),
    "hint": Aside(_hint, "the best move, and the reason"),
    "rules": Aside(_rules, "look up a rule", "TOPIC"),
    "undo": Aside(_undo, "take back your last answer"),
    "review": Aside(show_review, "how the chase has gone, and your costliest choices"),
    "retry": Aside(_retry, "go back to one of those, with fresh dice", "N"),
    "note": Aside(_note, "add a line of your own to the story", "TEXT"),
    "save": Aside(_save, "keep a copy; every answer is autosaved anyway", "NAME"),
    "overwrite": Aside(lambda play, name: _save(play, name, over=True), "", "NAME"),
    "reload": Aside(_reload, "pick up your edits to the scenario file"),
    "help": Aside(_help, "", "TOPIC"),
    "?": Aside(_help, "", "TOPIC"),
    "quit": Aside(_quit, "leave; `chasegame load` brings you back"),
    "exit": Aside(_quit, ""),
}
