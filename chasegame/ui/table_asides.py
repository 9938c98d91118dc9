"""The commands at a game master's prompt."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from chasegame.engine.dice import Faces
from chasegame.errors import Refused
from chasegame.referee import calls, naming
from chasegame.referee.results import Made, Round, read_dice
from chasegame.referee.session import TableSession
from chasegame.ui.asides import ASIDES, Aside
from chasegame.ui.screens.menus import answered
from chasegame.ui.screens.screen import Prompt, Row

if TYPE_CHECKING:
    from chasegame.ui.table import TablePlay

T = TypeVar("T")
Run = Callable[["TablePlay", str], None]
Reader = Callable[[TableSession, str], calls.Call]

# By name: what reads it, what it takes, and what it does.
_OVERRIDES: dict[str, tuple[Reader, str, str]] = {
    "range": (calls.range_, "WHO|all BAND|closer|back", "move a follower, or bring one back"),
    "damage": (calls.damage, "WHO [KIND] N|+N|-N", "set harm; or WHO none, or WHO disabled"),
    "obstacle": (calls.obstacle, "[now|next] CARD|none", "or make one up: SIZE KIND [NAME]"),
    "terrain": (calls.terrain, "open|close|tight [[no] cover]", "until the chase moves on"),
    "place": (calls.place, "PLACE", "where the next round is"),
    "add": (calls.add, "LIKE [BAND] [SIDE] [as NAME]", "copy a runner or a ready-made"),
    "remove": (calls.remove, "WHO", "take someone out"),
    "order": (calls.order, "WHO first|last|before WHO", "change the order; alone, show it"),
    "outside": (calls.outside, "NAME [before WHO]", "give a turn to someone not in the chase"),
    "rounds": (calls.rounds, "N|+N", "move the finish line"),
    "end": (calls.end, "ENDING", "caught [WHO], escaped, wrecked, outlasted"),
    "person": (calls.person, "WHO...", "you are asked for their moves"),
    "computer": (calls.computer, "WHO...", "the computer plays them"),
    "dice": (calls.dice, "players|manual|auto", "whose dice are typed in"),
}


def _overriding(name: str) -> Run:
    read, takes, _ = _OVERRIDES[name]

    def run(play: "TablePlay", text: str) -> None:
        if name == "order" and not text:
            play.show_order(play.session.chase)
            return
        try:
            play.rule(read(play.session, text))
        except Refused as problem:
            raise Refused(str(problem) + f"\nType: {name} {takes}" * (not text)) from None

    return run


def _result(play: "TablePlay", text: str) -> None:
    """With dice, the runner's last roll. Without, it asks which roll and what should come of it."""
    round = Round(play.session)
    made, dice = round.made, ""
    if text:
        who, dice = naming.runner_and_rest(play.session.scene, text)
        made = [each for each in made if each.rolled.who == who]
    if not made:
        raise Refused(f"There is no {'such ' * bool(text)}roll this round yet. For an earlier one, undo.")
    chosen = made[-1] if dice or not made[1:] else _which_roll(play, round, made)
    if chosen is None:
        return
    if faces := read_dice(chosen.rolled.roll, dice) if dice else _which_result(play, round, chosen):
        play.rule(round.call(chosen, faces))


def _numbered(text: str, things: list[T]) -> T | None:
    if text.casefold() == "cancel":
        return None
    if text not in [str(number + 1) for number in range(len(things))]:
        raise Refused(f"Type a number from 1 to {len(things)}, or cancel.")
    return things[int(text) - 1]


def _listing(prompt: Prompt, lines: list[str]) -> Prompt:
    options = [{"command": str(number), "label": line} for number, line in enumerate(lines, 1)]
    return prompt._replace(rows=[Row(line) for line in lines], data={"options": options})


def _which_roll(play: "TablePlay", round: Round, made: list[Made]) -> Made | None:
    prompt = _listing(
        Prompt("which-roll", "Which roll", default=str(len(made))), [*map(round.describe, made)]
    )
    return answered(play.screen, prompt, lambda text: _numbered(text, made))


def _which_result(play: "TablePlay", round: Round, made: Made) -> Faces | None:
    roll, results = made.rolled.roll, round.alternatives(made)

    def read(text: str) -> Faces | None:
        if text.startswith("=") or not (results or text.casefold() == "cancel"):
            return read_dice(roll, text)
        return _numbered(text, [faces for faces, _ in results])

    how = f"{'Pick one' if results else 'Type the dice'}, or give a total, like ={roll.total_like()}."
    prompt = Prompt("which-result", "Make it", (), "cancel", [f"It was {round.describe(made)}"], footer=how)
    return answered(play.screen, _listing(prompt, [words for _, words in results]), read)


def _undo(play: "TablePlay", _: str) -> None:
    session = play.session
    latest = next(session.typed(), None)
    if latest is None:
        raise Refused("There is nothing to undo.")
    page, at = session.record.pages[latest[0]], latest[1]
    said = [line.text for when, line in page.lines if when > at and line.kind in ("override", "table")]
    session.wind_back(*latest)
    play.rewound(f'Undone: "{said[0]}"' if said else "Undone. The dice to come are the same.")


def _with_odds(name: str) -> Run:
    def run(play: "TablePlay", text: str) -> None:
        play.work_out_odds()
        ASIDES[name].run(play, text)

    return run


def _retry(play: "TablePlay", number: str) -> None:
    play.switch(TableSession(play.coach.retry(number or "1").record, play.session.opponents))
    play.rewound("Back to that moment, with fresh dice.")


def _help(play: "TablePlay", topic: str) -> None:
    if topic and topic not in TABLE_ASIDES:
        ASIDES["rules"].run(play, topic)
        return
    usage = {name: f"{name} {aside.takes}" for name, aside in TABLE_ASIDES.items() if aside.about}
    lines = [
        f"  {line:<38}  {TABLE_ASIDES[name].about}"
        for name, line in usage.items()
        if name == topic or (not topic and name in (*_OVERRIDES, "result"))
    ]
    if not lines or not topic:
        others = ", ".join(
            line.strip() for name, line in usage.items() if name not in (*_OVERRIDES, "result")
        )
        lines = ["At any prompt. Names and words can be cut short, and undo takes back any of these.", *lines]
        lines.append(f"Also: {others}.")
    play.screen.info("\n".join(lines))


def _aside(run: Run, about: str, takes: str = "") -> Aside:
    return Aside(run, about, takes)  # type: ignore[arg-type]  # only a table has these


TABLE_ASIDES = {
    "result": _aside(_result, "change one of this round's rolls", "[WHO [DICE|=TOTAL]]"),
    **{name: _aside(_overriding(name), about, takes) for name, (_, takes, about) in _OVERRIDES.items()},
    # An edited file may not fit what has been overridden.
    **{name: aside for name, aside in ASIDES.items() if name != "reload"},
    **{name: _aside(_with_odds(name), ASIDES[name].about) for name in ("odds", "hint")},
    "undo": _aside(_undo, "take back your last answer or override"),
    "review": ASIDES["review"]._replace(about="how the chase has gone for the lead's side"),
    "retry": _aside(_retry, ASIDES["retry"].about, "N"),
    "help": _aside(_help, "", "TOPIC"),
    "?": _aside(_help, "", "TOPIC"),
}
