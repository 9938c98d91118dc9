"""What makes a chase fair under the narrative-dice rules."""

from collections.abc import Iterator

from chasegame.forms.spot import Data
from chasegame.rules.handicap import Handicap, capped, guns
from chasegame.rules.narrative.figures import UNTRAINED
from chasegame.rules.narrative.sheet import Sheet
from chasegame.rules.terms import Mode

_ABILITY, _PROFICIENCY, _BOOST = 5 / 8, 5 / 6, 1 / 3  # mean successes
_SPEED = 3
_HITS, _EXTRA, _MOST_WOUNDS = 5, 1, 100  # it takes so many hits to stop anyone, each with so many successes


def _runs_on(mode: Mode) -> str:
    return "athletics" if mode == "foot" else "piloting"


class NarrativeHandicap(Handicap[Sheet]):
    seats = {
        "lead": ({"range": "medium"}, {"range": "medium", "arrives": 3}),
        "pursuers": ({"range": "medium"},),
    }
    edges = {"lead": (-0.3, 1.2), "pursuers": (0.5, 2.3)}
    bursts = {"lead": 1, "pursuers": 3}

    def pace(self, sheet: Sheet, mode: Mode) -> float:
        fewer, more = sorted(sheet.skills.get(_runs_on(mode), UNTRAINED))
        return fewer * _PROFICIENCY + (more - fewer) * _ABILITY + (sheet.handling + sheet.modifier) * _BOOST

    def paces(self, sheet: Sheet, mode: Mode) -> Iterator[Data]:
        for characteristic in range(2, 6):
            yield from (
                {"skills": {_runs_on(mode): [characteristic, rank]}} for rank in range(characteristic + 1)
            )

    def steadied(self, mode: str) -> Data:
        return {} if mode == "foot" else {"speed": _SPEED, "top_speed": _SPEED}

    def matched(self, sheet: Sheet, other: Sheet, mode: Mode, leads: bool) -> Data:
        """A step of speed is a band in every round, a step of size a Challenge die, and a shot is free."""
        most = max(1, other.armor + other.wounds // _HITS - _EXTRA)
        change = dict(capped(sheet, lambda gun: min(gun.damage, most)))
        if hits := [each.damage + _EXTRA - sheet.armor for each in guns(other)]:
            change["wounds"] = max(sheet.wounds, min(_MOST_WOUNDS, _HITS * max(hits)))
        if mode != "foot":
            top = other.top_speed or other.speed
            change |= {"speed": other.speed, "top_speed": top, "silhouette": other.silhouette}
        return change

    def traits(self, sheet: Sheet, mode: Mode) -> dict[str, float]:
        return {
            "gun": max((each.damage * (1 + each.reach) / 15 for each in guns(sheet)), default=0),
            "crew": float(bool(sheet.crew)),
            "toughness": (min(24, sheet.wounds) + 2 * sheet.armor - 13) / 6,
            "strain": (min(14, sheet.strain) - 11) / 4,
            "handling": sheet.handling / 2,
            "size": float(mode != "foot" and sheet.silhouette > 2),
        }

    def checks(self, sheet: Sheet, mode: Mode, skill: str) -> Iterator[Data]:
        return ({"skill": _runs_on(mode), "difficulty": dice} for dice in range(1, 6))


HANDICAP = NarrativeHandicap()
