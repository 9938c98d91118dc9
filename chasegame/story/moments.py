"""Sorts what the rules did into paragraphs, before any words are chosen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from chasegame.engine.dice import Roll, Working
from chasegame.engine.game import Chose, Event, Played, Rolled
from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD
from chasegame.rules.scenario import MOST_RUNNERS
from chasegame.story.stock import Stock

_CROWDED = 3  # events told in a paragraph
_NEAR = (0, 1)  # bands
_STUNTS, _KNOCKS = ("stunt-works", "stunt-fails"), ("collision", "impact")
_SHIFTS = ("closes", "falls-back")


def speaker(chase: Chase, who: int, roll: Roll[Any]) -> int:
    """Whose roll it is. The story numbers a party's members on from the last possible runner."""
    return MOST_RUNNERS + chase.scenario.member_ids[roll.member] if roll.member else who


@dataclass(eq=False)
class Moment:
    """An event, with the rolls that led to it and any later events that one sentence can also cover."""

    event: Event
    stock: Stock
    step: Played[Chase]
    rolls: list[tuple[int, Working]]
    after: tuple[str, ...] = ()  # its runner's earlier events in the paragraph, or else the opening one
    sequel: bool = (
        False  # it comes straight after the opening event, and befalls the same runner or its target
    )
    superseded: bool = False
    by_stunt: bool = False  # it is a change of range that a stunt has brought about
    repeated: bool = False  # it stands for several of its kind in an exchange
    also: list["Moment"] = field(default_factory=list)

    def members(self, who: int) -> tuple[int, ...]:
        """Which of a party the event means by this runner, if it does not mean the whole."""
        found = self.event.facts.get("members")
        return found if self.stock.personal and who == LEAD and isinstance(found, tuple) else ()

    @property
    def subject(self) -> int:
        members = self.members(self.event.who)
        return MOST_RUNNERS + members[0] if len(members) == 1 else self.event.who

    def goes_unmissed(self, player: int) -> bool:
        """It is an aside, and neither the player's own move nor a threat to the player."""
        _, who, other, _ = self.event
        own = who == player and (self.stock.beat or self.stock.main or "band" in self.event.facts)
        return self.stock.aside and not (own or (self.stock.threat and other == player))

    @property
    def apart(self) -> bool:
        """Its runners were not all in one spot, so cannot have done one thing together."""
        runners = [each.step.before.runners[each.event.who] for each in (self, *self.also)]
        return bool(self.also) and any(not each.in_chase or each.band != runners[0].band for each in runners)


def paragraphs(
    steps: Iterable[Played[Chase]], stock: Mapping[str, Stock], player: int = NOBODY
) -> list[list[Moment]]:
    found: list[list[Moment]] = []
    rolls: list[tuple[int, Working]] = []
    chosen = {each.move: kind for kind, each in stock.items() if each.move}
    standing: dict[tuple[int, str], list[Moment]] = {}  # the last paragraph's, by subject and kind
    kinds: dict[int, tuple[str, ...]] = {}  # of its events, by runner
    stunting = declared = False
    for step in steps:
        for entry in step.entries:
            if isinstance(entry, Chose):
                declared = entry.move.verb == "stunt"
            if isinstance(entry, Chose) and entry.choice.who == player and entry.choice.moves[1:]:
                entry = (
                    Event(chosen[entry.move.verb], player, NOBODY, {}) if entry.move.verb in chosen else entry
                )
            if isinstance(entry, Rolled) and not entry.roll.quiet:
                rolls.append((speaker(step.before, entry.who, entry.roll), entry.roll.explain(entry.faces)))
            elif isinstance(entry, Event):
                moment = Moment(entry, stock[entry.kind], step, rolls)
                declared &= entry.kind not in _STUNTS
                if declared and entry.kind == "loses":  # a stunt's price is no news before the stunt is told
                    moment.stock = moment.stock._replace(brief="")
                if moment.stock.beat and entry.kind not in _KNOCKS:
                    stunting = entry.kind in _STUNTS
                moment.by_stunt = stunting and entry.kind in _SHIFTS and not rolls
                rolls = []
                for kind in moment.stock.supersedes:
                    for earlier in standing.pop((moment.subject, kind), ()):
                        earlier.superseded = True
                if not found or _breaks(found[-1], moment):
                    found.append([])
                    standing, kinds = {}, {}
                own = kinds.get(entry.who, ())
                moment.after = own or tuple(each.event.kind for each in found[-1][:1])
                kinds[entry.who] = (*own, entry.kind)
                standing.setdefault((moment.subject, entry.kind), []).append(moment)
                if len(found[-1]) == 1 and found[-1][0].stock.lines:
                    opener = found[-1][0].event
                    moment.sequel = entry.who == (opener.who if opener.other == NOBODY else opener.other)
                found[-1].append(moment)
    if rolls:
        # Rolls that no event has followed yet must still be shown.
        found.append([Moment(Event("", NOBODY, NOBODY, {}), Stock(), step, rolls)])
    return found


def _breaks(paragraph: list[Moment], moment: Moment) -> bool:
    first = paragraph[0]
    if first.event.kind == "round":
        return True
    return moment.stock.beat and not (moment.stock.group and first.event.kind == moment.event.kind)


def segments(paragraph: list[Moment]) -> list[list[Moment]]:
    """An exchange's parts, each of which has a full line of dice. Any other paragraph is one."""
    starts = [at for at, each in enumerate(paragraph) if each.stock.ranks or not at]
    return [paragraph[start:end] for start, end in pairwise([*starts, len(paragraph)])]


def _exchange(moments: list[Moment], ranks: Sequence[Sequence[str]]) -> list[Moment]:
    """A round of fire, target by target: how it dodged, each gunner's best shot, and the worst damage."""
    places = {kind: (stage, rank) for stage, kinds in enumerate(ranks) for rank, kind in enumerate(kinds)}
    alike: dict[tuple[int, int, int, object], list[Moment]] = {}
    for moment in (each for each in moments if each.event.kind in places):
        kind, who, other, facts = moment.event
        target = who if other == NOBODY else other
        alike.setdefault((target, places[kind][0], who, facts.get("crew")), []).append(moment)
    targets, told = [key[0] for key in alike], []
    for key in sorted(alike, key=lambda key: (targets.index(key[0]), key[1])):
        told.append(best := min(alike[key], key=lambda each: places[each.event.kind]))
        best.repeated = sum(each.event.kind == best.event.kind for each in alike[key]) > 1
    return told + [each for each in moments if each.event.kind not in places]


def undone(paragraph: list[Moment]) -> list[Moment]:
    """Of a runner's changes of range, all but the net one."""
    shifts: dict[int, list[Moment]] = {}
    for moment in paragraph:
        if "band" in moment.event.facts and moment.stock.group and not moment.stock.beat:
            shifts.setdefault(moment.event.who, []).append(moment)
    found: list[Moment] = []
    for who, (*earlier, last) in shifts.items():
        found += earlier
        if earlier and last.event.facts["band"] == earlier[0].step.before.runners[who].band:
            found.append(last)
    return found


def _worth_telling(paragraph: list[Moment]) -> list[Moment]:
    """Leaves out what goes without saying."""
    told = [
        each
        for each in paragraph
        if not each.superseded and set(each.after).isdisjoint(each.stock.implied_by)
    ]
    silent, ranks = undone(told), paragraph[0].stock.ranks
    told = [moment for moment in told if moment not in silent]
    return _exchange(told, ranks) if ranks else told


def thinned(moments: list[Moment], player: int) -> list[Moment]:
    """A crowded paragraph loses its asides, the last first."""
    asides = [
        each for each in moments if each.stock.aside and player not in (each.event.who, each.event.other)
    ]
    spared = asides[::-1][: max(0, len(moments) - _CROWDED)]
    return [each for each in moments if each not in spared]


def routine(moments: list[Moment], player: int) -> list[Moment]:
    """What others did and suffered that has no bearing on the player, and that the track sums up."""
    aimed_at = {each.event.other for each in moments if each.event.who == player}

    def bears(moment: Moment) -> bool:
        (kind, who, other, facts), lead = moment.event, moment.step.before.lead
        near = player == lead and kind == "closes" and facts["band"] in _NEAR
        own = player in (who, other) or who in aimed_at or (player == lead and moment.by_stunt)
        return not moment.stock.routine or own or near or (moment.stock.beat and who == lead)

    bearing = [each for each in moments if bears(each) and not each.goes_unmissed(player)]
    return [each for each in moments if each not in bearing and not (bearing and each.stock.beat)]


def grouped(paragraph: list[Moment], alone: int) -> list[Moment]:
    """Folds like events together, unless that would tell one runner's events out of order."""
    kept: list[Moment] = []
    latest: dict[int, int] = {}
    open_groups: dict[object, int] = {}
    for moment in _worth_telling(paragraph):
        kind, who, other, facts = moment.event
        touching = facts.get("band") == 0
        rest = [(name, value) for name, value in facts.items() if name not in ("band", "member", "members")]
        chase = moment.step.after
        part = who != NOBODY and (who == chase.lead, chase.pursues(who), chase.runners[who].hazard)
        like = (kind, other, touching, part, moment.members(who), *rest)
        at = open_groups.get(like, -1)
        if moment.stock.group and who != alone and at > latest.get(who, -1):
            kept[at].also.append(moment)
        else:
            at = len(kept)
            kept.append(moment)
            if who != alone:
                open_groups[like] = at
        latest[who] = at
    return kept
