"""What makes a chase fair under the D6 rules."""

from collections.abc import Iterator

from chasegame.forms.spot import Data
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.figures import MOST_DICE, PIPS_A_DIE
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.handicap import Handicap, capped
from chasegame.rules.terms import Mode


def _mean(code: Code | None) -> float:
    return (code.least + code.most) / 2 if code else 0


class D6Handicap(Handicap[Sheet]):
    seats = {
        "lead": ({"range": "medium"}, {"range": "medium", "arrives": 4}),
        "pursuers": ({"range": "medium"},),
    }
    edges = {"lead": (-1.5, 4), "pursuers": (1, 7)}
    bursts = {"lead": 2, "pursuers": 3}
    free_tricks = False  # one would come between a burst and the Speed roll, and undo it

    def pace(self, sheet: Sheet, mode: Mode) -> float:
        codes = [sheet.dexterity] if mode == "foot" else [sheet.speed, sheet.skills.get("piloting")]
        return sum(map(_mean, codes)) + sheet.modifier

    def paces(self, sheet: Sheet, mode: Mode) -> Iterator[Data]:
        key, code = ("dexterity", sheet.dexterity) if mode == "foot" else ("speed", sheet.speed)
        for dice in range(max(1 + (mode == "foot"), code.dice - 2), min(MOST_DICE, code.dice + 2) + 1):
            yield from ({key: str(Code(dice, pips))} for pips in range(PIPS_A_DIE))

    def matched(self, sheet: Sheet, other: Sheet, mode: Mode, leads: bool) -> Data:
        """No gun outweighs what it is fired at by much."""
        body = "strength" if mode == "foot" else "hull"
        most = getattr(other, body)
        worst = max((each.damage for each in other.arms), key=_mean, default=None)
        sturdier = {body: str(worst)} if _mean(worst) > _mean(getattr(sheet, body)) else {}
        return {**sturdier, **capped(sheet, lambda gun: str(min(gun.damage, most, key=_mean)))}

    def traits(self, sheet: Sheet, mode: Mode) -> dict[str, float]:
        guns = [_mean(each.damage) * (1 + each.farthest) / 42 for each in sheet.arms]
        return {
            "gun": max(guns, default=0),
            "crew": float(bool(sheet.crew)),
            "toughness": (_mean(sheet.strength if mode == "foot" else sheet.hull) - 10) / 4,
            "dodging": (_mean(sheet.skills.get("dodge")) - 13 if mode == "foot" else 0) / 5,
            "maneuverability": _mean(sheet.maneuverability) / 7,
        }

    def card(self, size: str, pace: float) -> Data:
        return {"difficulty": max(1, round(pace) - (5 if size == "minor" else 2))}

    def checks(self, sheet: Sheet, mode: Mode, skill: str) -> Iterator[Data]:
        flies = mode != "foot" and "piloting" in sheet.skills
        code = sheet.skills["piloting"] if flies else sheet.dexterity
        skill = "piloting" if flies else "dexterity"
        return ({"skill": skill, "difficulty": total} for total in range(code.least + 1, code.most + 2))


HANDICAP = D6Handicap()
