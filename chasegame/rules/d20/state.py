"""A runner under the d20 rules."""

from dataclasses import dataclass

from chasegame.rules.chase import Chase as AnyChase
from chasegame.rules.d20 import figures
from chasegame.rules.d20.sheet import Sheet
from chasegame.rules.runner import COUNT, FLAG, Legal, copyable
from chasegame.rules.runner import Runner as AnyRunner
from chasegame.rules.terms import GONE, HANGING, IN, OUT, WAITING

FRESH = (0, False, False)  # one of a crew


@copyable
@dataclass(slots=True)
class Runner(AnyRunner):
    sheet: Sheet
    attitude: str = ""
    faster: int = 0  # its Comparable Speed bonus
    hurts: int = 0
    wounded: bool = False
    out_of_control: bool = False
    joins: int = 1  # Join Chase attempts left; a latecomer's first is extra
    shortcut: int = 0  # the bonus waiting for its Join
    acted: bool = False
    holding: bool = False  # it began this round at Point Blank
    crew_harm: tuple[tuple[int, bool, bool], ...] = ()  # each member's hurts, wounded and disabled

    def legal(self) -> Legal:
        return AnyRunner.legal(self) | {
            "status": (IN, HANGING, OUT, WAITING, GONE),
            "faster": range(figures.WIDEST_SPEED_GAP + 1),
            "hurts": COUNT,
            "wounded": FLAG,
            "out_of_control": (False, self.mode != "foot"),
            "joins": range(3),
            "shortcut": range(2 * figures.SHORTCUT_BONUS + 1),
            "crew_harm": [COUNT, FLAG, FLAG],
        }

    def injury(self) -> float:
        crew = sum(down for _, _, down in self.crew_harm) if self.crew_harm else 0
        return 0.1 * self.hurts + 0.55 * self.wounded + 0.9 * self.out_of_control + 0.3 * crew


Chase = AnyChase[Runner]
