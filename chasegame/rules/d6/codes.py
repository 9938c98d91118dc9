"""Dice codes, such as 3D+1."""

import re
from functools import lru_cache
from typing import NamedTuple

from chasegame.rules.d6.figures import MOST_DICE, MOST_PIPS

SIDES = 6
_CODE = re.compile(r"\s*([0-9]{1,9})\s*d6?\s*(?:\+\s*([0-9]{1,9})\s*)?", re.IGNORECASE)


class Code(NamedTuple):
    dice: int
    pips: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    @property
    def least(self) -> int:
        return self.dice + self.pips

    @property
    def most(self) -> int:
        return self.dice * SIDES + self.pips


def parse(value: object) -> Code:
    """Raises ValueError with the cause."""
    found = _CODE.fullmatch(value) if isinstance(value, str) else None
    if not found:
        raise ValueError("Write the number of dice, a D, and then any pips after a plus sign.")
    code = Code(int(found[1]), int(found[2] or 0))
    if code.dice > MOST_DICE:
        raise ValueError(f"The limit is {MOST_DICE} dice.")
    if code.pips > MOST_PIPS:
        raise ValueError(f"The limit is {MOST_PIPS} pips.")
    return code


@lru_cache(maxsize=128)
def ways(dice: int) -> tuple[int, ...]:
    """In how many ways the dice make each sum, from the least up.

    The counts are the digits of one big number, in a base too large to carry, so adding dice is one power.
    """
    width = (SIDES**dice).bit_length() // 8 + 1
    packed = pow(int.from_bytes((1).to_bytes(width, "little") * SIDES, "little"), dice)
    digits = packed.to_bytes(width * (dice * (SIDES - 1) + 1), "little")
    return tuple([int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)])
