"""Plays a batch of chases in this process."""

from collections.abc import Sequence

from chasegame.analysis.simulation.person import Person
from chasegame.analysis.simulation.tally import OWN_MOVES, Decide, Piece, Tally, piece_of
from chasegame.analysis.simulation.worth import Scales
from chasegame.analysis.study import Study
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import NOBODY, Choice, Menu, Move
from chasegame.levels import Policy
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Scenario
from chasegame.rules.terms import GONE, LEADS
from chasegame.wording import wording

_FACING = ("faces", "follows", "blunders")  # under d20 a follower faces a card at once, with no notice


class Bench:
    """Keeps what the opponents have worked out, from one batch to the next."""

    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.start = Chase(scenario, rule_set(rules))
        self.opponents = Study(scenario, rules).opponents

    def play(
        self,
        lead: Policy,
        pursuers: Policy,
        seeds: range,
        seat: int = NOBODY,
        weighs: bool = False,
        without: int = NOBODY,
    ) -> Tally:
        """The rest are as in a `Match`."""
        tally, start = Tally(), self.start.copy()
        if without != NOBODY:
            start.runners[without].status, start.runners[without].due = GONE, 0

        policy = self._policy(lead, pursuers)
        for seed in seeds:
            chase = start.copy()
            if weighs:
                scales = Scales(self.opponents.judge, policy, seed, tally)
                scales.run(chase, table := _Counting(chase, scales.choose, seed, tally))
            else:
                decide = policy if seat == NOBODY else Person(self.opponents, seat, policy, tally).choose
                chase.run(table := _Counting(chase, decide, seed, tally))
            table.close(seed)
        return tally

    def played(self, lead: Policy, pursuers: Policy, seed: int) -> Chase:
        chase = self.start.copy()
        chase.run(_Counting(chase, self._policy(lead, pursuers), seed, Tally()))
        return chase

    def _policy(self, lead: Policy, pursuers: Policy) -> Decide:
        def policy(chase: Chase, choice: Choice, luck: float) -> Move:
            side = lead if chase.runners[choice.who].team == LEADS else pursuers
            return self.opponents.choose(side, chase, choice, luck)

        return policy


class _Counting(Sampling):
    def __init__(self, chase: Chase, decide: Decide, seed: int, tally: Tally) -> None:
        self.chance, self.luck = streams(seed)
        self.chase, self.decide, self.tally, self.words = chase, decide, tally, wording(chase.rules.name)
        self.met: set[Piece] = set()
        self.card = (0, "")  # the latest, with its round
        # All by round and runner:
        self.turns: dict[tuple[int, int], tuple[str, str]] = {}  # its side and its action
        self.idle: dict[tuple[int, int], bool] = {}
        self.offers: dict[tuple[int, int, Piece], bool] = {}  # whether it was taken up

    def choose(self, who: int, menu: Menu[Chase], moves: Sequence[Move], seat: int) -> Move:
        chase = self.chase
        move = self._decide(Choice(who, menu, moves, seat)) if len(moves) > 1 else moves[0]
        if move.verb in OWN_MOVES:
            self.met.add(piece_of(chase, who, move))
        if (menu.ask in self.words.actions or move.verb == "stunt") and chase.pursues(who):
            turn = chase.round, who
            self.idle[turn] = move.verb in self.words.idle and self.idle.get(turn, True)
        return move

    def _decide(self, choice: Choice) -> Move:
        chase, who, ask = self.chase, choice.who, choice.ask
        side = "lead" if chase.runners[who].team == LEADS else "pursuers"
        move = self.decide(chase, choice, self.luck())
        self.tally.moves[side, ask, move.verb] += 1
        for each in choice.moves:
            if each.verb in OWN_MOVES:
                offer = chase.round, who, piece_of(chase, who, each)
                self.offers[offer] = each == move or self.offers.get(offer, False)
        if ask in self.words.actions:
            # Of a turn's several answers, the last that is not a matter of course names it.
            turn = chase.round, who
            if turn not in self.turns or move != chase.rules.autopilot(chase, choice):
                self.turns[turn] = side, move.verb
        return move

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        chase = self.chase
        if kind == "arrives":
            self.met.add(Piece("place", chase.place.id))
        elif kind == "obstacle" and chase.obstacle:
            self.card = chase.round, chase.obstacle.id
            self.met.add(Piece("card", chase.obstacle.id))
        elif kind in _FACING and isinstance(card := facts.get("obstacle"), Card):
            self.met.add(Piece("card", card.id))
        elif kind == "event":
            number = int(str(facts["number"]))
            self.met.add(Piece("event", chase.scenario.events[number].id or str(number + 1)))

    def close(self, seed: int) -> None:
        chase, tally, ending = self.chase, self.tally, self.chase.ending
        assert ending
        tally.runs += 1
        tally.wins += ending.winner == "lead"
        tally.stars += ending.stars
        tally.squares += ending.stars**2
        tally.lengths[chase.round] += 1
        tally.endings[ending.kind] += 1
        tally.seeds.setdefault(ending.kind, seed)
        tally.actions.update(self.turns.values())
        tally.hunts.update([(who, idle) for (_, who), idle in self.idle.items()])
        tally.pieces.update(self.met)
        tally.ends[Piece("place", chase.place.id), ending.winner] += 1
        if self.card[0] == chase.round:
            tally.ends[Piece("card", self.card[1]), ending.winner] += 1
        if ending.by != NOBODY:
            tally.ends[Piece("pursuer", chase.scenario.cast[ending.by].id), ending.winner] += 1
        if ending.named:
            tally.pieces[Piece("ending", ending.named.id)] += 1
        tally.offered.update([piece for *_, piece in self.offers])
        tally.chosen.update([piece for (*_, piece), taken in self.offers.items() if taken])
        forced = {piece for piece in self.met if piece.kind in ("stunt", "exit")}
        tally.within_reach.update(forced.union([piece for *_, piece in self.offers]))
