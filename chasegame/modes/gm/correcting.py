"""The questions that `result` asks: which roll, and what should come of it."""

from collections.abc import Sequence
from typing import TypeVar

from chasegame.engine.dice import Faces
from chasegame.errors import Refused
from chasegame.modes.gm.results import Made, Round, read_dice
from chasegame.modes.gm.rulings import Ruling
from chasegame.modes.mode import Script, answered
from chasegame.modes.shown import Prompt, Row

T = TypeVar("T")


def correction(round: Round, made: Sequence[Made]) -> Script[Ruling | None]:
    chosen = (yield from _which_roll(round, made)) if made[1:] else made[0]
    faces = chosen and (yield from _which_result(round, chosen))
    return round.ruling(chosen, faces) if chosen and faces else None


def _numbered(text: str, things: Sequence[T]) -> T | None:
    if text.casefold() == "cancel":
        return None
    if text not in [str(number + 1) for number in range(len(things))]:
        raise Refused(f"Type a number from 1 to {len(things)}, or cancel.")
    return things[int(text) - 1]


def _listing(prompt: Prompt, lines: list[str]) -> Prompt:
    options = [{"command": str(number), "label": line} for number, line in enumerate(lines, 1)]
    return prompt._replace(rows=[Row(line) for line in lines], data={"options": options})


def _which_roll(round: Round, made: Sequence[Made]) -> Script[Made | None]:
    prompt = _listing(
        Prompt("which-roll", "Which roll", default=str(len(made))), [*map(round.describe, made)]
    )
    return answered(prompt, lambda text: _numbered(text, made))


def _which_result(round: Round, made: Made) -> Script[Faces | None]:
    roll, results = made.rolled.roll, round.alternatives(made)

    def read(text: str) -> Faces | None:
        if text.startswith("=") or not (results or text.casefold() == "cancel"):
            return read_dice(roll, text)
        return _numbered(text, [faces for faces, _ in results])

    how = f"{'Pick one' if results else 'Type the dice'}, or give a total, like ={roll.total_like()}."
    prompt = Prompt("which-result", "Make it", (), "cancel", [f"It was {round.describe(made)}"], footer=how)
    return answered(_listing(prompt, [words for _, words in results]), read)
