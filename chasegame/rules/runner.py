"""What every rule set knows about a runner. Each set adds its own fields in a subclass."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar

from chasegame.rules.terms import BANDS, GONE, IN, IN_CHASE, OUT, WAITING

LEADS, PURSUERS = 0, 1  # teams; each rival has a higher number to itself
COUNT, FLAG = range(10**6), (False, True)
Legal = dict[str, Sequence[Any]]  # a list gives the values for each column of a field's rows


@dataclass(slots=True)
class Runner:
    """Fields after `sheet` hold only numbers, words, flags and plain tuples of those, so that they save."""

    sheet: Any
    mode: str
    team: int
    band: int
    status: str = IN
    due: int = 0  # the round that a latecomer waits for; 0 if it has none of its own
    disabled: bool = False

    values: ClassVar[Callable[["Runner"], tuple[Any, ...]]]
    copy: ClassVar[Callable[["Runner"], Any]]

    @property
    def in_chase(self) -> bool:
        return self.status in IN_CHASE

    @property
    def range(self) -> str:
        if self.status == IN:
            return BANDS[self.band]
        return OUT if self.status == WAITING else self.status

    def legal(self) -> Legal:
        """The values that each field can have between rounds, for checking a save."""
        return {
            "mode": (self.mode,),
            "team": (self.team,),
            "band": range(len(BANDS)),
            "status": (IN, WAITING, GONE),
            "due": COUNT,
            "disabled": FLAG,
        }

    def wear(self) -> float:
        """For opponents only: the harm done to it, where 1 is about as bad as a band of range."""
        return 0.0

    def blur(self, resting: bool) -> None:
        """For opponents only: forget harm and trifles, so that positions that play alike become equal.

        `resting` is true between rounds, when the fewer kinds of runner are left the better.
        """

    def rebind(self, indexes: Mapping[int, int]) -> None:
        """Renumber any other runners that this one names, and forget those not in `indexes`."""


R = TypeVar("R", bound=Runner)


def copyable(shape: type[R]) -> type[R]:
    """Marks a rule set's runner. Its `values` and `copy` cover every field.

    They are compiled, as a dataclass's own methods are: look-ahead spends much of its time in them.
    """
    names = [slot.name for slot in fields(shape)]
    scope: dict[str, Any] = {"new": object.__new__, "shape": shape}
    exec(f"def values(self): return {', '.join(f'self.{name}' for name in names)}", scope)
    copying = "; ".join(f"twin.{name} = self.{name}" for name in names)
    exec(f"def copy(self): twin = new(shape); {copying}; return twin", scope)
    shape.values, shape.copy = scope["values"], scope["copy"]
    return shape
