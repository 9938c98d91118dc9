"""The two rolls of a competitive check: the lead's, and each follower's against it."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from statistics import fmean

from chasegame.engine.dice import Chance, Faces, Item, Outcomes, Working, tally
from chasegame.rules.narrative.counting import FAILED, Scores, nets, score, scored, scores_by_despair
from chasegame.rules.narrative.dice import Check, PoolRoll, Symbols, symbols
from chasegame.rules.narrative.pool import FACES, Net, Pool, cancel, worth

WIN, DRAW, LOSE = RESULTS = (1, 0, -1)
Pace = int | Scores  # the lead's score; while odds are worked out, every score that it might be
Kept = tuple[Symbols, int, int]  # with the result and its own score, which odds leave at 0

_MEAN_ADVANTAGE = [fmean(worth(face).advantage for face in faces) for faces in FACES.values()]


@lru_cache(maxsize=8192)
def _standing(net: Net) -> tuple[Symbols, int]:
    return symbols(net), score(net.successes, net.triumphs, net.advantage)


@lru_cache(maxsize=64)
def _scores_by_symbols(pool: Pool) -> dict[Symbols, Scores]:
    found: dict[Symbols, Counter[int]] = defaultdict(Counter)
    for net, ways in nets(pool):
        shown, value = _standing(net)
        found[shown][value] += ways
    return {shown: Scores(*zip(*sorted(ways.items()), strict=True)) for shown, ways in found.items()}


@lru_cache(maxsize=4096)
def _stand_in(pool: Pool, success: bool, despairs: int) -> Symbols:
    """Typical symbols, for those who stop at the move or want only a sketch of what follows it."""
    advantage = sum(number * mean for number, mean in zip(pool, _MEAN_ADVANTAGE, strict=True))
    return symbols(Net(success, min(0, round(advantage - 0.5)), 0, despairs))


def _mostly_succeeds(pace: Scores) -> bool:
    return pace.values[0] != FAILED or 2 * pace.ways[0] < pace.total


class SetsPace(PoolRoll[tuple[Symbols, Pace]]):
    rule, strains = "competitive-check", True

    def grade(self, net: Net) -> tuple[Symbols, Pace]:
        return _standing(net)

    def count(self) -> Outcomes[tuple[Symbols, Pace]]:
        return tuple(
            ((shown, pace), pace.total) for shown, pace in _scores_by_symbols(self.check.pool).items()
        )

    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[tuple[Symbols, Pace]]:
        pool = self.check.pool
        return tuple(
            ((_stand_in(pool, _mostly_succeeds(pace), despairs), pace), pace.total)
            for despairs, pace in enumerate(scores_by_despair(pool))
        )

    def roughly(self) -> Outcomes[tuple[Symbols, Pace]]:
        return self.outcomes_to_horizon


sets_pace = lru_cache(maxsize=1024)(SetsPace)


class KeepsPace(PoolRoll[Kept]):
    strains = True

    def __init__(self, check: Check, pace: Pace) -> None:
        super().__init__(check)
        self.pace, self.alone = pace, sets_pace(check)

    def grade(self, net: Net) -> Kept:
        return self._compared(self.alone.grade(net))

    def sample(self, chance: Chance) -> Kept:
        return self._compared(self.alone.sample(chance))

    def _compared(self, standing: tuple[Symbols, Pace]) -> Kept:
        (shown, own), pace = standing, self.pace
        assert isinstance(own, int) and isinstance(pace, int)
        return shown, WIN if own > pace else LOSE if own < pace else DRAW, own

    @property
    def _paces(self) -> Scores:
        return Scores([self.pace], [1]) if isinstance(self.pace, int) else self.pace

    def count(self) -> Outcomes[Kept]:
        return tally(
            ((shown, result, 0), ways)
            for shown, own in _scores_by_symbols(self.check.pool).items()
            for result, ways in zip(RESULTS, own.against(self._paces), strict=True)
        )

    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[Kept]:
        pool = self.check.pool
        return tally(
            ((_stand_in(pool, _mostly_succeeds(own), despairs), result, 0), ways)
            for despairs, own in enumerate(scores_by_despair(pool))
            for result, ways in zip(RESULTS, own.against(self._paces), strict=True)
        )

    def roughly(self) -> Outcomes[Kept]:
        """Keeps the chance of each result and of Despair, but puts every Despair with the worst results."""
        shown = {each.despairs: each for (each, _, _), _ in self.outcomes_to_horizon}
        left = sum(ways for (each, _, _), ways in self.outcomes_to_horizon if each.despairs)
        found = []
        for result, ways in sorted(
            tally((result, ways) for (_, result, _), ways in self.outcomes_to_horizon)
        ):
            despairing = min(left, ways)
            left -= despairing
            found += [
                ((shown[n], result, 0), part)
                for n, part in enumerate((ways - despairing, despairing))
                if part
            ]
        return tuple(found)

    def explain(self, faces: Faces) -> Working:
        assert isinstance(self.pace, int)
        working, lead = super().explain(faces), scored(self.pace)
        own = cancel(self.shown(faces))
        verdict = {WIN: "wins", DRAW: "draws", LOSE: "loses"}[self.grade(own)[1]]
        tied = own.successes == lead.successes > 0
        rule = "tie-break" if tied or verdict == "draws" else "competitive-check"
        compared = Item(f"the lead rolled {lead}, so this {verdict}", rule)
        line = working.line + (f", {verdict} the tie-break" if tied and verdict != "draws" else "")
        rules = (rule, *(["draw"] if verdict == "draws" else []), *working.rules[1:])
        return Working(working.brief, line, (*working.items, compared), tied, working.total, rules=rules)


keeps_pace = lru_cache(maxsize=16384)(KeepsPace)
