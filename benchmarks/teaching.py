"""How long the tutorial and the drills take to reply, through the pipes of the real program."""

from random import Random

from common import JsonGame, ms, p95, scratch, show

from chasegame.modes.lessons import lessons
from chasegame.rules import sets

DRILLED = 150  # answers in each rule set


def _replies(random: Random, most: int, *args: object) -> list[float]:
    """Answers at random, so that wrong moves and wrong calls are timed too."""
    game, times = JsonGame(*args), []
    while game.question and len(times) < most:
        times.append(game.reply(random.choice(game.question["options"])["command"]))
    game.close()
    return times


def measure() -> list[tuple[str, str]]:
    random = Random(1)
    with scratch():
        taught = [time for name in lessons.course_of() for time in _replies(random, 500, "tutorial", name)]
        drilled = [
            time
            for rules in sets.forms()
            for time in _replies(random, DRILLED, "drill", "--rules", rules, "--seed", 1)
        ]
    return [
        (f"{label} reply, 95th percentile of {len(times)}", f"{ms(p95(times))} (slowest {ms(max(times))})")
        for label, times in (("Tutorial", taught), ("Drill", drilled))
    ]


if __name__ == "__main__":
    show(measure())
