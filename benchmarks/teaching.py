"""How long each game master's path is, and how long the tutorial and the drills take to reply."""

import subprocess
from random import Random

from common import GAME, JsonGame, ms, p95, scratch, show

from chasegame.modes.lessons import lessons, marking
from chasegame.modes.lessons.tutorial import Tutorial
from chasegame.modes.shown import Audience
from chasegame.rules import sets

DRILLED = 150  # answers in each rule set


def _replies(random: Random, most: int, *args: object) -> list[float]:
    """Answers at random, so that wrong moves and wrong calls are timed too."""
    game, times = JsonGame(*args), []
    while game.question and len(times) < most:
        times.append(game.reply(random.choice(game.question["options"])["command"]))
    game.close()
    return times


def _right_answers(course: str) -> list[str]:
    mode, typed = Tutorial(Audience(), course), []
    while (prompt := mode.prompt()) and prompt.ask != "lesson":
        task = mode.tutor.task
        if task.call:
            typed.append(marking.spelled(mode.tutor.examiner.asking.answer))
        else:
            typed.append(task.line or next(iter(task.right), "pass"))
        mode.take(typed[-1])
    return typed


def _length(course: str) -> str:
    """Every word that --plain prints, prompts and answers included, when every answer is right."""
    with scratch():
        typed = _right_answers(course)
    with scratch():
        lines = "".join(f"{line}\n" for line in typed)
        ran = subprocess.run(
            [*GAME, "tutorial", course], input=lines, capture_output=True, text=True, check=True
        )
    return f"{len(ran.stdout.split()):,} words, {len(typed)} answers"


def measure() -> list[tuple[str, str]]:
    random = Random(1)
    with scratch():
        taught = [time for name in lessons.course_of() for time in _replies(random, 500, "tutorial", name)]
        drilled = [
            time
            for rules in sets.forms()
            for time in _replies(random, DRILLED, "drill", "--rules", rules, "--seed", 1)
        ]
    paths = [
        (f"The {each.rules} path", _length(name)) for name, each in lessons.courses().items() if each.path
    ]
    return paths + [
        (f"{label} reply, 95th percentile of {len(times)}", f"{ms(p95(times))} (slowest {ms(max(times))})")
        for label, times in (("Tutorial", taught), ("Drill", drilled))
    ]


if __name__ == "__main__":
    show(measure())
