"""Reads the faces that a player types after throwing real dice."""

import re
from collections.abc import Sequence

from chasegame.errors import Refused
from chasegame.rules.narrative.pool import BLANK, DESPAIR, FACES, TRIUMPH
from chasegame.words import counted, printable

_WORDS = {
    "success": "S", "failure": "F", "fail": "F", "advantage": "A", "threat": "T",
    "triumph": TRIUMPH, "despair": DESPAIR, "blank": "", "0": "", BLANK: "",
}  # fmt: skip
_KEY = "S success, F failure, A advantage, T threat, - blank, Triumph, Despair"


def _face(text: str) -> str:
    symbols = ""
    for word in re.split(r"[\s+]+", text.casefold()):
        if word not in _WORDS and not re.fullmatch("[sfat]{1,2}", word):
            raise Refused(f'"{printable(word[:20])}" is not a face. Use {_KEY}; two on one die are like SA.')
        symbols += _WORDS.get(word, word.upper())
    return {"": BLANK, "AS": "SA", "TF": "FT"}.get(symbols, symbols)


def read_faces(text: str, dice: Sequence[str]) -> list[int]:
    """Faces may come in any order. With commas between dice, one die's symbols may be spaced out."""
    parts = [part.strip() for part in text.split("," if "," in text else None)]
    faces = [_face(part) for part in parts if part]
    if len(faces) != len(dice):
        raise Refused(
            f"That is {counted(len(faces), 'face')} for {counted(len(dice), 'die', 'dice')}. "
            "Give one for each die, with - for a blank."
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
