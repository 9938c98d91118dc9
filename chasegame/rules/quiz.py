"""A call that a game master must make, and the stretch of play that it is made from."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from chasegame.engine.game import Chose, Event, Played, Rolled
from chasegame.engine.table import Move, Rule
from chasegame.folders import shipped
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.terms import BANDS, GONE, HANGING, IN, OUT
from chasegame.words import capital, fold

YES_OR_NO = {"yes": "", "no": ""}
_ELSEWHERE = {HANGING: "hanging on", OUT: "out for now", GONE: "gone for good"}


class Call(NamedTuple):
    """It states every fact that its answer needs, so that it stands alone in a drill."""

    kind: str
    who: int  # whom it is about
    given: Sequence[str]
    text: str
    answer: int | str | frozenset[str]  # a number, one of the options, or any number of them
    working: Sequence[str]
    rules: Sequence[str]  # the rulebook entries that settle it, the main one first
    options: Mapping[str, str] = {}  # what to type, and what it means


class Beat:
    """One step of a round, with what came before it and what it led to."""

    def __init__(self, steps: Sequence[Played[Chase[Any]]], at: int) -> None:
        self._steps, self._at = steps, at
        self.before, self.entries, self.after = steps[at]
        self.rolls = [entry for entry in self.entries if isinstance(entry, Rolled)]
        self.events = {entry.kind: entry for entry in self.entries if isinstance(entry, Event)}
        self.chose = next((entry for entry in self.entries if isinstance(entry, Chose)), None)
        self.rule: Rule | None
        self.arg: Hashable
        self.rule, self.who, self.arg = self.before.next_step
        self.guide = guide_to(self.before.rules.name)

    @property
    def earlier(self) -> list["Beat"]:
        return [Beat(self._steps, at) for at in range(self._at)]

    def sequel(self) -> list["Beat"]:
        """This step and all that it queued; nothing if some of those have yet to be played."""
        for last in range(self._at, len(self._steps)):
            if len(self._steps[last].after.coming) < len(self.before.coming):
                return [Beat(self._steps, at) for at in range(self._at, last + 1)]
        return []

    def name(self, who: int) -> str:
        return self.before.scenario.cast[who].name

    def subject(self, who: int) -> str:
        return capital(self.name(who))

    def id(self, who: int) -> str:
        return self.before.scenario.cast[who].id

    def people(self, runners: Iterable[int]) -> dict[str, str]:
        return {self.id(who): "" for who in sorted(runners)}

    def label(self, move: Move) -> str:
        return str(shipped(f"moves/{self.before.rules.name}")["moves"][move.verb]["label"])

    def standing(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status == IN:
            return f"at {self.guide.band_name(chase, runner.band)}"
        return _ELSEWHERE.get(runner.status, "not here yet")

    def where(
        self,
        who: int,
        after: Chase,
        given: Sequence[str],
        working: Sequence[str],
        rules: Sequence[str],
        elsewhere: Sequence[str] = (GONE,),
    ) -> Call:
        """Where a follower ends up. `elsewhere` is what it could be besides at a band."""
        names = {BANDS[band]: fold(self.guide.band_name(after, band)) for band in self.guide.bands()}
        options = dict.fromkeys([*names.values(), *elsewhere], "")
        was, now = self.standing(self.before, who), self.standing(after, who)
        moved = f"{self.subject(who)} " + (f"stays {was}." if was == now else f"was {was}, and is now {now}.")
        found = after.runners[who].range
        text = f"{self.subject(who)} was {was}. Where now?"
        return Call("range", who, given, text, names.get(found, found), [*working, moved], rules, options)


Maker = Callable[[Beat], Iterator[Call]]


class Quiz(NamedTuple):
    """What a rule set's `quiz.py` adds to the questions that suit any set."""

    makers: Sequence[Maker]
    phases: Mapping[Rule | None, tuple[str, str]]  # the step that begins each part of a round, and its names
    order: Sequence[str]  # the rules that give the order of a round
    catch: Sequence[str]  # and those that say what a catch is
    decisive: Mapping[str, str]  # events that bear on the catch, which a range does not show
    limits: Mapping[str, str]  # moves whose limits need no sheet to see, and the rule that sets each
    runs: Callable[[Beat], bool]  # whether this is the lead's plain roll for range
    skill: Callable[[Any], str] = lambda roll: roll.brief()  # what that roll is made with
    catches: Mapping[str, str] = {}  # what to say of a scenario's kind of catch, where that changes the rule
    bars: Callable[[Chase[Any], int], Sequence[str]] = lambda chase, who: ()  # rules that narrow a choice now


def quiz(rules: str) -> Quiz:
    found: Quiz = sets.part(rules, "quiz")
    return found


def yes_or_no(truth: object) -> str:
    return "yes" if truth else "no"
