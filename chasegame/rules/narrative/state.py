"""A runner under the narrative-dice rules."""

from dataclasses import dataclass

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase as AnyChase
from chasegame.rules.narrative import figures
from chasegame.rules.narrative.dice import Owed
from chasegame.rules.narrative.sheet import MOST_DEFENSE, MOST_SPEED, Sheet
from chasegame.rules.runner import COUNT, FLAG, Legal, copyable
from chasegame.rules.runner import Runner as AnyRunner
from chasegame.rules.terms import IN


@copyable
@dataclass(slots=True)
class Runner(AnyRunner):
    sheet: Sheet
    speed: int = 1
    wounds: int = 0
    strain: int = 0
    criticals: int = 0
    lost_speed: int = 0  # off its top speed, by criticals
    lost_defense: int = 0
    patched: bool = False  # it has had its one repair of wounds
    boosts: int = 0  # these two wait for its next chase check
    setbacks: int = 0
    assists: int = 0  # Boost dice from copilots, which wait for the next chase check
    evading: int = 0  # how many of its own turns must end before it stops
    aiming: bool = False
    owed: Owed | None = None  # from its chase check, until everyone has moved
    mark: int = NOBODY  # whom it may buy a critical on

    @property
    def silhouette(self) -> int:
        return 1 if self.mode == "foot" else self.sheet.silhouette

    @property
    def full_speed(self) -> int:
        return 1 if self.mode == "foot" else self.sheet.top_speed or self.sheet.speed

    @property
    def top_speed(self) -> int:
        return max(1, self.full_speed - self.lost_speed)

    @property
    def defense(self) -> int:
        return max(0, self.sheet.defense - self.lost_defense)

    @property
    def overcome(self) -> bool:
        return self.wounds > self.sheet.wounds or self.strain > self.sheet.strain

    @property
    def active(self) -> bool:
        """A disabled lead stays in a race until the endings are tested."""
        return self.status == IN and not self.disabled

    def legal(self) -> Legal:
        fastest, waiting = self.full_speed, range(figures.MOST_WAITING + 1)
        return AnyRunner.legal(self) | {
            "speed": range(1, fastest + 1),
            "wounds": COUNT,
            "strain": COUNT,
            "criticals": COUNT,
            # These may have been lost from an earlier sheet.
            "lost_speed": range(fastest - self.speed + 1 if self.speed > 1 else MOST_SPEED),
            "lost_defense": range(MOST_DEFENSE + 1),
            "patched": FLAG,
            **dict.fromkeys(("boosts", "setbacks", "assists"), waiting),
            "evading": range(3),
        }

    def injury(self) -> float:
        harm = 0.1 if self.patched else 0.0
        if self.wounds:
            share = self.wounds / (self.sheet.wounds + 1)
            harm += share * (1.8 + 2.0 * share * share)
        if self.strain:
            share = self.strain / (self.sheet.strain + 1)
            harm += share * (1.0 + 3.0 * share * share)
        if self.criticals:
            harm += 0.25 * self.criticals + 0.4 * self.lost_speed + 0.1 * self.lost_defense
        return harm


Chase = AnyChase[Runner]


def opponents(chase: Chase, who: int) -> list[int]:
    foes = chase.foes(who)
    if chase.runners[chase.lead].disabled:  # a disabled follower is gone already
        return [other for other in foes if other != chase.lead]
    return foes
