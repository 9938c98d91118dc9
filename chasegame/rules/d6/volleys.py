"""A pair's fire segments, for look-ahead. It forgets damage as it lands, so one path stands for them all.

On that path every shot hits and none hurts, and the table adds up what each would really have done.
"""

from collections import defaultdict
from functools import lru_cache
from typing import Any, cast

from chasegame.engine.dice import Roll, T
from chasegame.engine.sampling import SILENT, Sampling
from chasegame.rules.d6.damage import disable, suffer, take_damage
from chasegame.rules.d6.dice import PRICE, Harm, Reaches, Resists
from chasegame.rules.d6.fire import evade, fire_segment, shoot
from chasegame.rules.d6.state import Chase
from chasegame.rules.lookahead import Outcome

_FIRING = frozenset({fire_segment, evade, shoot, suffer, take_damage})
_RARE = 1e-4


@lru_cache(maxsize=4096)
def _shares(roll: Roll[Any]) -> dict[Any, float]:
    whole = sum(ways for _, ways in roll.rough_outcomes)
    return {result: ways / whole for result, ways in roll.rough_outcomes}


class _Reckoner(Sampling):
    def __init__(self, pair: Chase) -> None:
        super().__init__(SILENT.chance, SILENT.chooser)
        self.pair = pair
        self.hits: tuple[list[float], ...] = [], []  # for each runner, the chance of each that is yet to land
        self.disabled, self.spared = [0.0, 0.0], [0.0, 0.0]
        self.wounds = {0: 1.0}  # if neither is disabled: by how many more the second has taken than the first

    def roll(self, who: int, roll: Roll[T]) -> T:
        if type(roll) is Resists:
            self._land(who, self.hits[who].pop(0), _shares(roll))
            return cast(T, Harm.NOTHING)
        if type(roll) is not Reaches:
            return roll.rough_outcomes[0][0]  # all the totals that it might be
        chance = _shares(roll).get(True, 0)
        if roll.rule != "to-hit":
            self._shield(who, chance)
            return cast(T, False)
        if chance:
            self.hits[1 - who].append(chance)
        return cast(T, bool(chance))

    def _shield(self, who: int, holds: float) -> None:
        """A miss would have cost the operator no action, so as many are given back as are likely."""
        self.spared[who] += 1 - self.hits[who][0]
        if self.spared[who] >= 0.5:
            self.spared[who] -= 1
            self.pair.runners[who].act(self.pair.runners[who].operator, -1)
        self.hits[who][0] *= 1 - holds

    def _land(self, who: int, hit: float, harms: dict[Harm, float]) -> None:
        fatal, heavy = hit * harms.get(Harm.DISABLED, 0), hit * harms.get(Harm.HEAVY, 0)
        before, self.wounds = self.wounds, defaultdict(float)
        for wounds, chance in before.items():
            self.disabled[who] += chance * fatal
            self.wounds[wounds] += chance * (1 - fatal - heavy)
            if chance * heavy > _RARE:
                self.wounds[wounds + (1 if who else -1)] += chance * heavy
            else:
                self.wounds[wounds] += chance * heavy


def volleys(pair: Chase) -> list[Outcome]:
    """Takes over `pair`, whose next step is a fire segment."""
    table = _Reckoner(pair)
    while pair.next_step[0] in _FIRING:
        pair.step(table)
    found = [Outcome(pair, [(chance, wounds * PRICE[Harm.HEAVY]) for wounds, chance in table.wounds.items()])]
    for who, chance in enumerate(table.disabled):
        if chance:
            disable(wrecked := pair.copy(), SILENT, who, 0)
            found.append(Outcome(wrecked, [(chance, 0.0)]))
    return found
