"""A question's options. Each is a plan of one move or several, and works out its odds when asked."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import TypeVar

from chasegame.analysis import plans
from chasegame.analysis.assumptions import Knowing, Pressing
from chasegame.analysis.ends import Ends, ends
from chasegame.analysis.odds import Odds, odds
from chasegame.analysis.opponent import candidates
from chasegame.analysis.walk import MOST_PATHS
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan, seated
from chasegame.modes.chase import labels
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.terms import GONE, WAITING
from chasegame.rules.turn import turn_for, usual
from chasegame.wording import wording

T = TypeVar("T")
MOST_OFFERS = 30  # any more can still be typed
_PATHS_A_QUESTION, _CROWD, _MOST_CARDS = 15_000, 12, 100
_MOST_CREW, _MOST_WITH_CREW = 3, 5  # with more seats or runners, counting the crew may take over a second
_CLEAR = 0.1  # farther than this from 0 or 1, a sampled risk may be ten points out


def _slowness(session: Session, plan: Plan) -> int:
    """How much longer a path takes than its count allows for."""
    chase, heavy = session.chase, session.opponents.judge.scope.heavy
    fires = any(move.verb in ("fire", "shots") for move in plan)
    crowded = len(chase.runners) > _CROWD and (heavy or fires or chase.party or chase.runners[0].sheet.crew)
    return (2 if heavy else 1) * (3 if crowded else 1)


def _sprawls(chase: Chase) -> bool:
    """Whether more paths, or asking the opponents along each, would be a long wait for nothing."""
    decks = chase.scenario.decks.values() if chase.awaits(chase.rules.obstacle_step) else ()
    return len(chase.runners) > _CROWD or any(len(deck) > _MOST_CARDS for deck in decks)


class Offer:
    def __init__(self, session: Session, option: plans.Option, among: int = 1) -> None:
        self.session, self.option, self.plan = session, option, option.plan
        self.chase, self.choice = option.parts[0]
        self.move = seated(self.plan[0], PILOT)
        slowness = _slowness(session, self.plan)
        self.paths = min(MOST_PATHS, _PATHS_A_QUESTION // among) // slowness
        self.spare = MOST_PATHS if slowness == 1 and not _sprawls(self.chase) else 0
        self._named, self.numbers = turn_for(self.chase.rules.name).gist(option.parts, self.plan)
        self.part, self.main = option.parts[self._named], seated(self.plan[self._named], PILOT)
        asked = self.chase.scenario, self.chase.key(), self.choice.who, self.choice.menu, session.conditions
        self.key = *asked, self.plan, self.paths
        self.known = session.figures.get(self.key, {})

    def figure(self, name: Hashable, work: Callable[[], T]) -> T:
        if name not in self.known:
            self.session.study.deadline.check()
            self.known[name] = work()
        found: T = self.known[name]
        return found

    @property
    def command(self) -> str:
        asked = [
            move for move, part in zip(self.plan, self.option.parts, strict=True) if part.choice.moves[1:]
        ]
        return ", ".join(map(self.chase.command, asked or self.plan))

    @property
    def label(self) -> str:
        return labels.by_the_rules(self.session, self.part, self.main)

    @cached_property
    def scene(self) -> str:
        words = labels.in_the_scene(self.session, self.part, self.main)
        return turn_for(self.chase.rules.name).manner(self.option.parts, self.plan, self.main, words)

    @property
    def with_target(self) -> str:
        """The scene's words, and whom the rest of the plan is aimed at."""
        aimed = [move.target for move in self.plan if move.target not in (NOBODY, self.main.target)]
        return f"{self.scene}; fire at {self.session.narrator.party(aimed[0]).name}" if aimed else self.scene

    @property
    def with_attitude(self) -> str:
        return (
            f"{self.scene}, {self.move.verb}"
            if self.choice.ask == "attitude" and self.plan[1:]
            else self.scene
        )

    @property
    def note(self) -> str:
        """A shot's numbers depend on how many are declared, which comes next."""
        at = self._named + any(move.times for move in self.plan[self._named + 1 :][:1])
        chase, choice = self.option.parts[at]
        return choice.note(chase, seated(self.plan[at], PILOT))

    @property
    def odds(self) -> Odds:
        """Of every follower, as far as the set's own horizon, with the autopilot making any other choice."""
        stakes = _events(self.chase.rules.name)
        return self.figure("odds", lambda: odds(self.chase, self.choice, self.plan, stakes, paths=self.paths))

    @property
    def ends(self) -> Ends:
        """As `--json` defines it."""
        return self.figure(
            "ends", lambda: ends(self.chase, self.choice, self.plan, paths=self.paths, spare=self.spare)
        )

    @property
    def outcome(self) -> Ends:
        """The lead's losses, as people would play."""
        return self.figure("outcome", lambda: self.as_played(self.pressing))

    @property
    def pressing(self) -> Pressing:
        return Pressing(self.choice.who, self.session.foretold, otherwise=self.knowing(wary=True))

    def knowing(self, wary: bool) -> Knowing:
        session, who, leisure = self.session, self.choice.who, bool(self.spare)
        sheet = self.chase.runners[who].sheet
        few = 0 < len(sheet.crew) <= _MOST_CREW and len(self.chase.runners) <= _MOST_WITH_CREW
        crewed = leisure and few and not sheet.in_party  # a party's moves are in the plan
        return Knowing(who, session.expected, session.conditions, wary and leisure, crewed)

    def as_played(self, pressing: Pressing, escapes: bool = False) -> Ends:
        paths = self.paths // 2 if len(self.chase.runners) > _CROWD else self.paths  # it asks the opponents
        count = partial(ends, self.chase, self.choice, self.plan, pressing, paths, escapes)
        found = count(self.spare)
        in_doubt = self.spare and not found.exact and _CLEAR < found.lost < 1 - _CLEAR
        return count(_PATHS_A_QUESTION) if in_doubt else found

    def forecast(self, followers: Sequence[int], shots: bool = False) -> Odds:
        """To the end of the plan's round. Declared shots cost much more, so they must be asked for."""
        name, choice = self.chase.rules.name, self.choice
        brief = choice.ask in ("evasion", "shields")
        until = None if brief else turn_for(name).shown_until
        if shots and any(move.verb in ("fire", "shots") for move in self.plan):
            until = self.chase.rules.closing
        knowing = Knowing(choice.who, self.session.expected, self.session.conditions)
        return odds(self.chase, choice, self.plan, _events(name), knowing, followers, until, self.paths)

    def about(self, who: int | None) -> Odds:
        """The forecast for one follower. The chooser's own stakes can be read from any."""
        follower = self.chase.followers[0] if who is None else who
        return self.figure(follower, lambda: self.forecast([follower]))

    @cached_property
    def detour(self) -> dict[str, Fraction] | None:
        return turn_for(self.chase.rules.name).detour(self.part, self.main)


@cache
def _events(rules: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, stake in wording(rules).stakes.items():
        for event in stake.events:
            found.setdefault(event, []).append(name)
    return found


def offer(session: Session, chase: Chase, choice: Choice, move: Move) -> Offer:
    return Offer(session, plans.single(chase, choice, move))


def one_by_one(session: Session, choice: Choice) -> list[Offer]:
    """The rules' own options."""
    chase, moves = session.chase, choice.moves
    if len(moves) > MOST_OFFERS:
        kept = {usual(chase, choice), *candidates(chase, choice)}
        moves = [move for move in moves if move in kept][:MOST_OFFERS]
    return distinct([Offer(session, plans.single(chase, choice, move), len(moves)) for move in moves])


def whole(session: Session, choice: Choice) -> list[Offer]:
    parts, opponents = plans.parts_from(session.chase, choice), None if session.hasty else session.opponents
    listed = plans.to_ask(parts, opponents, session.standing.narrowed)
    return distinct([Offer(session, option, min(len(listed), 6)) for option in listed])


def distinct(offers: list[Offer]) -> list[Offer]:
    """Those with the same words in the scene go by their targets, the rules' words, or their commands."""
    for field in ("with_target", "with_attitude", "label", "command"):
        scenes = Counter(each.scene for each in offers)
        for each in offers:
            if scenes[each.scene] > 1:
                each.scene = getattr(each, field)
    return offers


def by_interest(chase: Chase, chooser: int) -> list[int]:
    """The followers still about: the chooser, then pursuers from the nearest."""
    runners = chase.runners
    return sorted(
        (who for who in chase.followers if runners[who].status not in (GONE, WAITING)),
        key=lambda who: (
            who != chooser,
            not chase.pursues(who),
            not runners[who].in_chase,
            runners[who].band,
            who,
        ),
    )
