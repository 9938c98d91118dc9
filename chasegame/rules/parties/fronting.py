"""Which member's sheet and harm the lead's runner has: the hindmost's, unless another is making a move."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from chasegame.engine.dice import Roll
from chasegame.engine.table import NOBODY, PILOT
from chasegame.rules.chase import Chase, Mechanics
from chasegame.rules.parties.state import FIGHT, LEAD, Part, Party
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.runner import R, Runner
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import LEADS, POINT_BLANK, Mode
from chasegame.rules.world import outfit

Rolling = Callable[[Chase], Roll[Any] | None]  # a roll, as whoever is at the front would make it
_Dressed = tuple[Any, Mode, list[tuple[str, object]], Party]  # the front's sheet, mode and harm


class Rated(NamedTuple):
    """A member at one check."""

    measure: float
    member: int
    burden: int = 0
    lags: bool = False


def party_of(chase: Chase) -> Party:
    assert chase.party
    return chase.party


def harm_of(rules: str, runner: Runner) -> tuple[object, ...]:
    return _harm_reader(rules)(runner)


@cache
def _harm_reader(rules: str) -> Callable[[Runner], tuple[object, ...]]:
    return attrgetter(*ways_of(rules).personal)


def alone(chase: Chase, member: int) -> Runner:
    """A member as a runner by itself, with its own sheet and harm."""
    return _alone(chase.scenario, chase.rules, chase.world.held, member, stored(chase).parts[member])


def _alone(
    scenario: Scenario, rules: Mechanics[Any], held: frozenset[str], member: int, part: Part
) -> Runner:
    runner: Runner = rules.enter(*outfit(scenario, rules.name, LEAD, held, member), LEADS, POINT_BLANK)
    for name, value in zip(ways_of(rules.name).personal, part.harm, strict=True):
        setattr(runner, name, value)
    return runner


@lru_cache(maxsize=4096)
def _kit(
    scenario: Scenario, rules: Mechanics[Any], held: frozenset[str], parts: tuple[Part, ...]
) -> list[tuple[Any, Mode]]:
    members = [_alone(scenario, rules, held, at, part) for at, part in enumerate(parts)]
    ways, named = ways_of(rules.name), zip(members, scenario.lead.members, strict=True)
    crew = tuple(ways.as_crew(runner.sheet, each.id, each.name) for runner, each in named)
    sheets = ways.sheets(members, Party(parts), crew)
    return [(sheet, each.mode) for sheet, each in zip(sheets, members, strict=True)]


@lru_cache(maxsize=8192)
def variant(sheet: Any, **changes: object) -> Any:
    """The same object every time, since rolls are cached by their sheets."""
    return replace(sheet, **changes)


def stored(chase: Chase) -> Party:
    """The party, with whatever has befallen the front since it came there."""
    party, harm = party_of(chase), harm_of(chase.rules.name, chase.runners[LEAD])
    part = party.parts[party.front]
    return party if harm == part.harm else party.with_part(party.front, part._replace(harm=harm))


def dress(chase: Chase, party: Party, member: int, burden: int = 0, help: int = 0) -> None:
    """Takes `party` as the truth."""
    _put_on(chase, _dressed(chase.scenario, chase.rules, chase.world.held, party, member, burden, help))


def _put_on(chase: Chase, dressed: _Dressed) -> None:
    runner = chase.runners[LEAD]
    runner.sheet, runner.mode, harm, chase.party = dressed
    for name, value in harm:
        setattr(runner, name, value)
    ways_of(chase.rules.name).fit(runner)


@lru_cache(maxsize=8192)
def _dressed(
    scenario: Scenario,
    rules: Mechanics[Any],
    held: frozenset[str],
    party: Party,
    member: int,
    burden: int,
    help: int,
) -> _Dressed:
    sheet, mode = _kit(scenario, rules, held, party.parts)[member]
    if burden or help:
        sheet = variant(sheet, burden=burden or sheet.burden, help=help)
    harm = zip(ways_of(rules.name).personal, party.parts[member].harm, strict=True)
    return sheet, mode, [*harm], party._replace(front=member)


def front(chase: Chase, member: int, burden: int = 0, help: int = 0) -> None:
    dress(chase, stored(chase), member, burden, help)


def step_up(chase: Chase, member: int, burden: int = 0, help: int = 0) -> None:
    """A member comes to the front, and stays for whatever comes of its move."""
    dress(chase, _rolling(stored(chase), True), member, burden, help)


@lru_cache(maxsize=4096)
def _rolling(party: Party, rolling: bool) -> Party:
    return party._replace(rolling=rolling)


class _Known:
    """What has been worked out for one state of the lead. It is asked for after nearly every step."""

    def __init__(self) -> None:
        self.fronted: dict[int, tuple[Any, Party]] = {}
        self.paces: list[Rated] | None = None
        self.fronts: dict[bool, _Dressed] = {}  # after regrouping, by whether the front lingers
        self.in_order = False  # the hindmost is at the front, and regrouping would change nothing


@lru_cache(maxsize=4096)
def _recalled(*state: object) -> _Known:
    return _Known()


def _known(chase: Chase) -> _Known:
    lead = chase.runners[LEAD].values()
    return _recalled(chase.scenario, chase.world.held, chase.party, lead, chase.place, chase.obstacle)


def each_fronted(chase: Chase[R], members: Iterable[int]) -> Iterator[tuple[int, Chase[R]]]:
    """Each in turn, at the front of one copy, which is only to be read."""
    trial, fronted, lead = chase.with_own_lead(), _known(chase).fronted, chase.runners[LEAD]
    for member in members:
        if member in fronted:
            trial.runners[LEAD], trial.party = fronted[member]
        else:
            trial.runners[LEAD] = lead.copy()
            dress(trial, stored(chase), member)
            fronted[member] = trial.runners[LEAD], party_of(trial)
        yield member, trial


def ranked(chase: Chase, rolling: Rolling) -> list[Rated]:
    """Those who are running, from the best at a check to the weakest. Of equals the first is the better."""
    ways, party, measures, lagging = ways_of(chase.rules.name), party_of(chase), {}, set()
    for member, trial in each_fronted(chase, party.present):
        measures[member] = ways.measure(roll) if (roll := rolling(trial)) else 0.0
        if ways.lags(trial.runners[LEAD]):
            lagging.add(member)
    found = []
    for member in party.running:
        load = party.parts[member].load
        burden = 0 if load == NOBODY else ways.burden(measures[member], measures[load])
        found.append(Rated(measures[member] - burden, member, burden, member in lagging))
    return sorted(found, key=lambda each: (each.lags, -each.measure))


def by_pace(chase: Chase) -> list[Rated]:
    if (known := _known(chase)).paces is None:
        known.paces = ranked(chase, ways_of(chase.rules.name).pace)
    return known.paces


def hindmost(chase: Chase) -> int:
    return rated[-1].member if (rated := by_pace(chase)) else NOBODY


def call(chase: Chase, member: int = NOBODY) -> bool:
    """Bring a member, or else the hindmost, to the front. False if it is lost or disabled."""
    member = hindmost(chase) if member == NOBODY else member
    if able := member in party_of(chase).able:
        step_up(chase, member)
    return able


def fights(party: Party, member: int) -> bool:
    return party.parts[member].order == FIGHT and member in party.running


def regroup(chase: Chase) -> None:
    """After any change, put whoever the next step is about at the front."""
    ways, was, known = ways_of(chase.rules.name), chase.runners[LEAD].sheet, _known(chase)
    rule, who, _ = chase.next_step
    seated, opening = who == LEAD and rule in ways.seated, rule is None and not chase.round
    if known.in_order and not (seated or opening):
        return
    lingers = party_of(chase).rolling and ways.lingers(chase)
    if not (seated or opening) and (dressed := known.fronts.get(lingers)):
        ways.stepped(chase)
        _put_on(chase, dressed)
        ways.regrouped(chase, was)
        return
    chase.party = party = stored(chase)
    if not (running := party.running):
        return
    ways.stepped(chase)
    if opening:
        quickest = {member: ways.initiative(trial) for member, trial in each_fronted(chase, running)}
        front(chase, max(quickest, key=quickest.__getitem__))
    elif called := seated and _called(chase):
        step_up(chase, called[0])
    else:
        lingers, member, burden = party.rolling and ways.lingers(chase), party.front, 0
        if not (lingers and member in running):
            party, (_, member, burden, _) = _rolling(party, False), by_pace(chase)[-1]
        dressed = _dressed(chase.scenario, chase.rules, chase.world.held, party, member, burden, party.help)
        _put_on(chase, known.fronts.setdefault(lingers, dressed))
    ways.regrouped(chase, was)
    known.in_order |= not (opening or party_of(chase).rolling) and _known(chase) is known


def _called(chase: Chase) -> Sequence[int]:
    """Whose seat the next step is for. The steps of members who are not fighting are struck out."""
    ways = ways_of(chase.rules.name)
    rule, who, seat = chase.next_step
    while rule in ways.seated and who == LEAD and seat != PILOT:
        assert isinstance(seat, int)
        if fights(party_of(chase), seat - 1) or ways.has_begun(chase, seat):
            return [seat - 1]
        chase.drop_next()
        rule, who, seat = chase.next_step
    return ways.called(chase)


def to_all(chase: Chase, field: str, value: object) -> None:
    """Set one of the personal fields for every member."""
    party, at = stored(chase), ways_of(chase.rules.name).personal.index(field)
    parts = [part._replace(harm=(*part.harm[:at], value, *part.harm[at + 1 :])) for part in party.parts]
    chase.party = party._replace(parts=tuple(parts))
    setattr(chase.runners[LEAD], field, value)


def muster(chase: Chase) -> None:
    harm = harm_of(chase.rules.name, chase.runners[LEAD])
    chase.party = party = Party((Part(harm),) * len(chase.scenario.lead.members))
    dress(chase, party, 0)
    sheet, mode = chase.runners[LEAD].sheet, chase.runners[LEAD].mode
    chase.runners[LEAD] = chase.rules.enter(sheet, mode, LEADS, POINT_BLANK)
    regroup(chase)


def refit(chase: Chase) -> None:
    """After a thing has been gained or lost."""
    party, runner = stored(chase), chase.runners[LEAD]
    sheet, mode = _kit(chase.scenario, chase.rules, chase.world.held, party.parts)[party.front]
    if sheet is not runner.sheet or mode != runner.mode:
        chase.rules.refit(chase, LEAD, sheet, mode)
    party = stored(chase)
    for member, trial in each_fronted(chase, range(len(party.parts))):  # going on foot restores control
        party = party.with_part(member, stored(trial).parts[member])
    chase.party = party
    ways_of(chase.rules.name).refitted(chase)
