"""What makes a chase fair under the d20 rules."""

from collections.abc import Iterator

from chasegame.forms.spot import Data
from chasegame.rules.d20.checks import control_skill
from chasegame.rules.d20.sheet import Sheet
from chasegame.rules.handicap import Handicap, capped, guns
from chasegame.rules.terms import Mode

_STEALTH_OVER_NOTICE = 3  # any more, and the first cover ends the chase
_TOUGHNESS_OVER_DAMAGE = 3


def _runs_on(sheet: Sheet, mode: Mode) -> str:
    return "athletics" if mode == "foot" else control_skill(sheet, mode)


def _bonus(sheet: Sheet, *skills: str) -> int:
    return max(sheet.cmb if name == "cmb" else sheet.skills.get(name, 0) for name in skills)


class D20Handicap(Handicap[Sheet]):
    seats = {"lead": ({"range": "medium"}, {"range": "medium"}), "pursuers": ({"range": "medium"},)}
    edges = {"lead": (1, 8), "pursuers": (2, 12)}
    aims = {"lead": 0.63, "pursuers": 0.69}  # a hunt often falls short, for want of edge
    bursts = {"lead": 0, "pursuers": 2}

    def pace(self, sheet: Sheet, mode: Mode) -> float:
        return _bonus(sheet, _runs_on(sheet, mode)) + sheet.modifier

    def paces(self, sheet: Sheet, mode: Mode) -> Iterator[Data]:
        skill = _runs_on(sheet, mode)
        return ({"skills": {skill: max(5, min(60, _bonus(sheet, skill) + by))}} for by in range(-8, 9))

    def matched(self, sheet: Sheet, other: Sheet, mode: Mode, leads: bool) -> Data:
        if leads:
            skill = {"stealth": min(_bonus(sheet, "stealth"), _bonus(other, "notice") + _STEALTH_OVER_NOTICE)}
        else:
            skill = {"notice": max(_bonus(sheet, "notice"), _bonus(other, "stealth") - _STEALTH_OVER_NOTICE)}
        worst = max((each.damage + _TOUGHNESS_OVER_DAMAGE for each in guns(other)), default=sheet.toughness)
        return {
            "speed": other.speed,
            "toughness": max(sheet.toughness, min(100, worst)),
            "skills": {name: bonus for name, bonus in skill.items() if bonus},
            **capped(sheet, lambda gun: min(gun.damage, max(0, other.toughness - _TOUGHNESS_OVER_DAMAGE))),
        }

    def traits(self, sheet: Sheet, mode: Mode) -> dict[str, float]:
        dodging = _bonus(sheet, "acrobatics") if mode == "foot" else self.pace(sheet, mode)
        return {
            "gun": max((each.attack + 2 * each.reach for each in guns(sheet) if each.reach), default=0) / 12,
            "toughness": (sheet.toughness - 6) / 4,
            "dodging": (dodging - 10) / 4,
            "force": max(0, _bonus(sheet, "cmb", "intimidate", "handle-animal") - 8) / 5,
            "stealth": max(0, _bonus(sheet, "stealth") - 6) / 6,
            "notice": (_bonus(sheet, "notice") - 7) / 4,
            "shortcuts": (_bonus(sheet, "notice", "knowledge-local") - 7) / 4,
            "leaping": (_bonus(sheet, "athletics") - 6) / 5,
        }

    def checks(self, sheet: Sheet, mode: Mode, skill: str) -> Iterator[Data]:
        skill = skill if skill in (*sheet.skills, "cmb") else _runs_on(sheet, mode)
        return ({"skill": skill, "dc": max(0, _bonus(sheet, skill) + need)} for need in range(2, 16))


HANDICAP = D20Handicap()
