"""What a chase remembers of a party. It is one value, and never changes in place."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, Self, get_args

from chasegame.engine.table import NOBODY

LEAD = 0  # a race has no party, so it is always the first runner
MOST_ASSISTANTS = 2

Order = Literal["assist", "fight", "carry"]
Fate = Literal["", "taken", "stood", "left", "away"]  # the last is not a loss
ORDERS: tuple[Order, ...] = get_args(Order)
FATES: tuple[Fate, ...] = get_args(Fate)
ASSIST: Final = "assist"
FIGHT: Final = "fight"
CARRY: Final = "carry"
TAKEN: Final = "taken"
STOOD: Final = "stood"
LEFT: Final = "left"
AWAY: Final = "away"


class Part(NamedTuple):
    """One member's."""

    harm: tuple[object, ...]  # the runner's fields that the rule set calls personal
    order: Order = ASSIST
    load: int = NOBODY  # whom it carries
    down: bool = False  # disabled
    fate: Fate = ""  # nothing while it is in the party


class Given(NamedTuple):
    """An order. Members are named by their place in the file."""

    member: int
    order: Order
    load: int = NOBODY


class Party(NamedTuple):
    parts: tuple[Part, ...]
    front: int = 0  # whose sheet and harm the lead's runner has
    rolling: bool = False  # the front has made a move, and takes whatever comes of it
    helpers: tuple[int, ...] = ()  # who have assisted the roll to come
    help: int = 0  # and by how much
    waiting: tuple[Given, ...] = ()  # for the next round to begin

    @property
    def present(self) -> list[int]:
        return [at for at, part in enumerate(self.parts) if not part.fate]

    @property
    def able(self) -> list[int]:
        return [at for at, part in enumerate(self.parts) if not (part.fate or part.down)]

    @property
    def running(self) -> list[int]:
        """Able, and not carried."""
        loads = [part.load for part in self.parts]
        return [at for at, part in enumerate(self.parts) if not (part.fate or part.down or at in loads)]

    @property
    def fallen(self) -> list[int]:
        """Disabled, and not carried."""
        loads = [part.load for part in self.parts]
        return [at for at, part in enumerate(self.parts) if part.down and not (part.fate or at in loads)]

    @property
    def lost(self) -> list[int]:
        return [at for at, part in enumerate(self.parts) if part.fate not in ("", AWAY)]

    def carrier(self, member: int) -> int:
        return next((at for at, part in enumerate(self.parts) if part.load == member), NOBODY)

    def bears(self, member: int) -> bool:
        """Whether it carries someone who is disabled."""
        return (load := self.parts[member].load) != NOBODY and self.parts[load].down

    def with_part(self, member: int, part: Part) -> Self:
        return self._replace(parts=(*self.parts[:member], part, *self.parts[member + 1 :]))

    def ordered(self, given: Given) -> Self:
        """A load is taken from anyone who had it."""
        party = self.set_down(given.load)
        return party.with_part(
            given.member, party.parts[given.member]._replace(order=given.order, load=given.load)
        )

    def set_down(self, member: int) -> Self:
        if member == NOBODY or (carrier := self.carrier(member)) == NOBODY:
            return self
        return self.with_part(carrier, self.parts[carrier]._replace(order=ASSIST, load=NOBODY))

    def without(self, member: int, fate: Fate) -> Self:
        party = self.ordered(Given(member, ASSIST)).set_down(member)
        return party.with_part(member, party.parts[member]._replace(fate=fate))


@dataclass(frozen=True, eq=False, kw_only=True)
class Shared:
    """What being in a party adds to a rule set's sheet. These are not keys of a file."""

    in_party: bool = False  # then its crew are the party's members, in the order of the file
    burden: int = 0  # what carrying takes off the weakest's check, in the set's own units
    help: int = 0  # and what assists add
