"""Plays a batch of chases in this process."""

from collections.abc import Sequence

from chasegame.analysis.opponent import Opponents
from chasegame.analysis.simulation.person import Person
from chasegame.analysis.simulation.tally import Tally
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import NOBODY, Choice, Menu, Move
from chasegame.levels import Policy
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import LEADS
from chasegame.wording import wording


class Bench:
    """Keeps what the opponents have worked out, from one batch to the next."""

    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.start = Chase(scenario, rule_set(rules))
        self.opponents = Opponents(scenario, rules)

    def play(self, lead: Policy, pursuers: Policy, seeds: range, seat: int = NOBODY) -> Tally:
        """The runner in `seat` is played as a person would be asked to play it."""
        tally = Tally()
        for seed in seeds:
            chase = self.start.copy()
            table = _Counting(chase, self.opponents, {"lead": lead, "pursuers": pursuers}, seed, tally, seat)
            chase.run(table)
            tally.actions.update(table.turns.values())
            tally.runs += 1
            ending = chase.ending
            assert ending
            tally.wins += ending.winner == "lead"
            tally.stars += ending.stars
            tally.lengths[chase.round] += 1
            tally.endings[ending.kind] += 1
            tally.seeds.setdefault(ending.kind, seed)
            tally.pieces.update(table.pieces | ({("endings", ending.named.id)} if ending.named else set()))
        return tally


class _Counting(Sampling):
    def __init__(
        self,
        chase: Chase,
        opponents: Opponents,
        policies: dict[str, Policy],
        seed: int,
        tally: Tally,
        seat: int,
    ) -> None:
        dice, self.luck = streams(seed)
        super().__init__(dice, self._decide)
        self.chase, self.opponents, self.policies, self.tally = chase, opponents, policies, tally
        self.seat, self.person, self.pieces = seat, Person(opponents, tally), set[tuple[str, str]]()
        self.actions = wording(chase.rules.name).actions
        self.turns: dict[tuple[int, int], tuple[str, str]] = {}  # by round and runner: its side and action

    def _decide(self, who: int, menu: Menu[Chase], moves: Sequence[Move], seat: int) -> Move:
        choice, ask = Choice(who, menu, moves, seat), menu.ask
        side = "lead" if self.chase.runners[who].team == LEADS else "pursuers"
        luck = self.luck()
        if who == self.seat:
            move = self.person.choose(self.chase, choice)
        else:
            move = self.opponents.choose(self.policies[side], self.chase, choice, luck)
        self.tally.moves[side, ask, move.verb] += 1
        if ask in self.actions:
            # Of a turn's several answers, the last that is not a matter of course names it.
            turn = self.chase.round, who
            if turn not in self.turns or move != self.chase.rules.autopilot(self.chase, choice):
                self.turns[turn] = side, move.verb
        return move

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        if kind == "arrives":
            self.tally.places.add(self.chase.place.id)
        elif kind == "obstacle" and self.chase.obstacle:
            self.tally.cards.add(self.chase.obstacle.id)
        elif kind == "event":
            number = int(str(facts["number"]))
            self.pieces.add(("events", self.chase.scenario.events[number].id or str(number + 1)))
        elif isinstance(stunt := facts.get("stunt"), Stunt):
            self.pieces.add(("stunts", self.chase.scenario.all_stunts[stunt]))
