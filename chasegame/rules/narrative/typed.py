"""Reads what a player types after throwing real dice: the faces, or what is left after cancelling."""

import re
from collections.abc import Sequence

from chasegame.errors import Refused
from chasegame.rules.narrative.pool import BLANK, DESPAIR, FACES, TRIUMPH, Net, worth
from chasegame.words import counted, printable

_WORDS = {
    "success": "S", "failure": "F", "fail": "F", "advantage": "A", "threat": "T",
    "triumph": TRIUMPH, "despair": DESPAIR, "blank": "", "0": "", BLANK: "",
}  # fmt: skip
_KEY = "S success, F failure, A advantage, T threat, - blank, Triumph, Despair"
_AMOUNTS = {"no": 0, "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SPELLED = rf"\b(?:{'|'.join(_AMOUNTS)})(?=\s+(?:succ|fail|adv|threat|triumph|despair))"
_COUNTS = re.compile(r"^=|^0 succ|[1-9](?: ?[a-z]{3}|[sfat])|^[1-9] [sfat]| and ", re.IGNORECASE)
_LETTERS = re.compile(r"(?<!\S)(?:[sft-]|[sfat]{2})(?!\S)", re.IGNORECASE)  # among these, "a" is a face
_TERM = re.compile(rf"(?:(-?\d{{1,2}}(?!\d)|{_SPELLED})\s*)?([^\s,+\d-]+|-?\d+|-)")


def read_throw(text: str, dice: Sequence[str]) -> list[int]:
    """A line that counts any symbol is a total, with or without an = before it."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    counts = _COUNTS.search(text) or (text.casefold() in ("0", "failure") and dice[1:])
    if counts or (re.search(_SPELLED, text) and not _LETTERS.search(text)):
        return read_net(text.removeprefix("="), dice)
    return _read_faces(text, dice)


def _face(text: str) -> str:
    symbols = ""
    for word in re.split(r"[\s+]+", text.casefold()):
        if word not in _WORDS and not re.fullmatch("[sfat]{1,2}", word):
            raise Refused(f'"{printable(word[:20])}" is not a face. Use {_KEY}; two on one die are like SA.')
        symbols += _WORDS.get(word, word.upper())
    return {"": BLANK, "AS": "SA", "TF": "FT"}.get(symbols, symbols)


def _read_faces(text: str, dice: Sequence[str]) -> list[int]:
    """Faces may come in any order. With commas between dice, one die's symbols may be spaced out."""
    parts = [part.strip() for part in text.split("," if "," in text else None)]
    faces = [_face(part) for part in parts if part]
    if len(faces) != len(dice):
        raise Refused(
            f"That is {counted(len(faces), 'face')} for {counted(len(dice), 'die', 'dice')}. "
            "Give one for each die, with - for a blank, or else what is left, like 2s 1t."
        )
    showing: dict[int, str] = {}

    def place(face: str, tried: set[int]) -> bool:
        """Finds a die for a face, moving an earlier face to another die if need be."""
        fitting = [die for die, name in enumerate(dice) if face in FACES[name]]
        for die in sorted(fitting, key=showing.__contains__):
            if die not in tried:
                tried.add(die)
                if die not in showing or place(showing[die], tried):
                    showing[die] = face
                    return True
        return False

    for face in faces:
        if not place(face, set()):
            raise Refused(f"No die is left in this pool that can show {face[:20]}. Check the faces.")
    return [FACES[name].index(showing[die]) + 1 for die, name in enumerate(dice)]


def net_of(text: str) -> Net:
    """Successes and failures are counted as players do: after cancelling, a Triumph's own included."""
    counts = dict.fromkeys(_WORDS.values(), 0)
    terms = _TERM.findall(re.sub(r"\b(and|with|net)\b", " ", text.casefold()))
    for number, word in terms or [("", "")]:
        # A lone t is threat, which is listed before Triumph.
        named = [face for name, face in _WORDS.items() if word and f"{name}{_plural(name)}".startswith(word)]
        if not named or (number.startswith("-") and named[0] in (TRIUMPH, DESPAIR)):
            said = printable(f"{number}{word}"[:20])
            raise Refused(f'"{said}" is not a symbol. Give what is left, like 2s 1t, or 0.')
        counts[named[0]] += _AMOUNTS[number] if number in _AMOUNTS else int(number or 1)
    return Net(counts["S"] - counts["F"], counts["A"] - counts["T"], counts[TRIUMPH], counts[DESPAIR])


def _plural(word: str) -> str:
    return "es" if word.endswith("s") else "s"


def read_net(text: str, dice: Sequence[str]) -> list[int]:
    """Faces that cancel to what a player has called out. Any number of net failures is just a failure."""
    wanted = net_of(text)
    ways: dict[tuple[int, ...], tuple[int, ...]] = {(0, 0, 0, 0): ()}
    for name in dice:
        faces = {worth(face): number for number, face in enumerate(FACES[name], 1)}
        ways = {
            (s + net.successes, a + net.advantage, t + net.triumphs, d + net.despairs): (*shown, number)
            for (s, a, t, d), shown in ways.items()
            for net, number in faces.items()
            if t + net.triumphs <= wanted.triumphs and d + net.despairs <= wanted.despairs
        }
    fitting = [net for net in ways if net[1:] == wanted[1:] and max(net[0], 0) == max(wanted.successes, 0)]
    if not fitting:
        raise Refused(f"These dice cannot come to that ({wanted}). Count again, or give their faces.")
    return list(ways[min(fitting, key=lambda net: abs(net[0] - wanted.successes))])
