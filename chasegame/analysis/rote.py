"""A player who has learned a chase by heart, and takes no notice of range, harm or round."""

from collections import Counter
from collections.abc import Callable, Hashable

from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import Choice, Move
from chasegame.rules.chase import Chase

_GAMES, _MOST_CHOICES = 200, 15_000  # that it watches
_FIRST_SEED = 10**9  # apart from any that it is likely to play


def _cues(chase: Chase, choice: Choice) -> tuple[Hashable, Hashable]:
    """The question at this card or place, and the same anywhere."""
    question = choice.who, choice.seat, choice.ask
    return (question, chase.obstacle or chase.place), question


class Rote:
    def __init__(self, start: Chase, teacher: Callable[[Chase, Choice], Move]) -> None:
        self.teacher, self.watched = teacher, 0
        self.offered: Counter[tuple[Hashable, Move]] = Counter()
        self.picked: Counter[tuple[Hashable, Move]] = Counter()
        for seed in range(_FIRST_SEED, _FIRST_SEED + _GAMES):
            if self.watched < _MOST_CHOICES:
                self._watch(start.copy(), seed)

    def _watch(self, chase: Chase, seed: int) -> None:
        def note(choice: Choice) -> Move:
            move, self.watched = self.teacher(chase, choice), self.watched + 1
            for cue in _cues(chase, choice):
                self.offered.update((cue, each) for each in choice.moves)
                self.picked[cue, move] += 1
            return move

        chase.run(Sampling(streams(seed)[0], lambda *asked: note(Choice(*asked))))

    def choose(self, chase: Chase, choice: Choice) -> Move:
        cues = _cues(chase, choice)
        return max(
            choice.moves,
            key=lambda move: [self.picked[cue, move] / (self.offered[cue, move] or 1) for cue in cues],
        )
