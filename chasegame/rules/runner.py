"""What every rule set knows about a runner. Each set adds its own fields in a subclass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from chasegame.rules.terms import BANDS, GONE, IN, IN_CHASE, OUT, WAITING, Mode, Status

UNCALLED = -1  # the round due for a follower who counts as gone until a result calls it
COUNT, FLAG = range(10**6), (False, True)
Legal = dict[
    str, Sequence[object] | list[Sequence[object]]
]  # a list gives the values for each column of a field's rows


@dataclass(slots=True)
class Runner:
    """Fields after `sheet` hold only numbers, words, flags and plain tuples of those, so that they save."""

    sheet: Any
    mode: Mode
    team: int
    band: int
    status: Status = IN
    due: int = 0  # the round that a latecomer waits for; 0 if it has none of its own
    disabled: bool = False
    hazard: bool = False
    downed_by: int = 0  # the team of the rival whose attack disabled it
    rank: int = 0  # how good the roll was that has brought it level with the lead
    facing: str = ""  # the card that a result has put in its way, for its next roll for range
    clear: bool = False  # an approach has freed it of this round's obstacle

    values: ClassVar[Callable[["Runner"], tuple[object, ...]]]
    copy: ClassVar[Callable[[Self], Self]]

    @property
    def in_chase(self) -> bool:
        return self.status in IN_CHASE

    @property
    def range(self) -> str:
        if self.status == IN:
            return BANDS[self.band]
        return OUT if self.status == WAITING or self.due == UNCALLED else self.status

    def legal(self) -> Legal:
        """The values that each field can have between rounds, for checking a save."""
        return {
            "mode": (self.mode,),
            "team": (self.team,),
            "band": range(len(BANDS)),
            "status": (IN, WAITING, GONE),
            "due": range(UNCALLED, COUNT.stop),
            "disabled": FLAG,
            "hazard": (self.hazard,),
            "downed_by": COUNT,
        }

    def injury(self) -> float:
        """How badly hurt it is, where 1 is about as bad as losing a band of range."""
        return 0.0


if TYPE_CHECKING:  # only mypy reads a default, which typing lacks before 3.13
    import typing_extensions

    R = typing_extensions.TypeVar("R", bound=Runner, default=Runner, covariant=True)
else:
    R = TypeVar("R", bound=Runner, covariant=True)
_Shape = TypeVar("_Shape", bound=type[Runner])


def copyable(shape: _Shape) -> _Shape:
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
