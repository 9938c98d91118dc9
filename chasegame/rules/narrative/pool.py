"""The six dice, and pools of them."""

from collections.abc import Iterable
from typing import NamedTuple

from chasegame.words import counted

BLANK, TRIUMPH, DESPAIR = "-", "Triumph", "Despair"

# In the order of a pool's fields.
FACES = {
    "Proficiency": ("-", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", TRIUMPH),
    "Ability": ("-", "S", "S", "SS", "A", "A", "SA", "AA"),
    "Boost": ("-", "-", "S", "SA", "AA", "A"),
    "Challenge": ("-", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", DESPAIR),
    "Difficulty": ("-", "F", "FF", "T", "T", "T", "TT", "FT"),
    "Setback": ("-", "-", "F", "F", "T", "T"),
}


class Net(NamedTuple):
    """What is left after cancelling. Failures and threat are negative."""

    successes: int
    advantage: int
    triumphs: int = 0
    despairs: int = 0

    def __str__(self) -> str:
        successes, advantage, triumphs, despairs = self
        words = [counted(successes, "success", "successes") if successes > 0 else "failure"]
        words += [f"{abs(advantage)} {'advantage' if advantage > 0 else 'threat'}"] if advantage else []
        for number, name in ((triumphs, TRIUMPH), (despairs, DESPAIR)):
            words += [name if number == 1 else counted(number, name)] if number else []
        return ", ".join(words)


def worth(face: str) -> Net:
    if face in (TRIUMPH, DESPAIR):
        return Net(1, 0, triumphs=1) if face == TRIUMPH else Net(-1, 0, despairs=1)
    return Net(face.count("S") - face.count("F"), face.count("A") - face.count("T"))


def cancel(faces: Iterable[str]) -> Net:
    return Net(*map(sum, zip(Net(0, 0), *map(worth, faces), strict=True)))


class Pool(NamedTuple):
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0

    @property
    def names(self) -> list[str]:
        """Each die's kind, the helpful ones first."""
        return [name for name, number in zip(FACES, self, strict=True) for _ in range(number)]

    @property
    def helping(self) -> "Pool":
        return Pool(self.proficiency, self.ability, self.boost)

    @property
    def opposing(self) -> "Pool":
        return Pool(0, 0, 0, self.challenge, self.difficulty, self.setback)

    def plus(self, other: "Pool") -> "Pool":
        return Pool(*map(sum, zip(self, other, strict=True)))

    def harder(self, upgrades: int) -> "Pool":
        """Each upgrade turns a Difficulty die into Challenge, or adds one if there is none to turn."""
        challenge, difficulty = self.challenge, self.difficulty
        for _ in range(upgrades):
            challenge, difficulty = (challenge + 1, difficulty - 1) if difficulty else (challenge, 1)
        return self._replace(challenge=challenge, difficulty=difficulty)

    def __str__(self) -> str:
        kinds = [f"{number} {name}" for name, number in zip(FACES, self, strict=True) if number]
        return " + ".join(kinds) or "no dice"


def skill_dice(characteristic: int, rank: int) -> Pool:
    return Pool(proficiency=min(characteristic, rank), ability=abs(characteristic - rank))
