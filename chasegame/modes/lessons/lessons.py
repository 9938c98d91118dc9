"""The courses and their lessons, from `content/lessons`. docs/learning.md describes the keys."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cache
from string import Template
from typing import Any, NamedTuple

from chasegame import rulebook
from chasegame.analysis.simulation.bench import Bench
from chasegame.errors import Misuse
from chasegame.folders import shipped
from chasegame.forms.spot import Data
from chasegame.levels import Policy
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.rules.scenario import Scenario
from chasegame.scenario.loader import from_data
from chasegame.words import fold, nearest, percent

_TRIALS = 150
_SHORT_CHASE = 2  # rounds
TAUGHT = re.compile(r" \[([a-z0-9 -]+)\]")  # after the words that teach those rules
_figures = cache(rulebook.figures)


class Task(NamedTuple):
    """One thing for the learner to do: a plan, a call, a pick, a description, a table's line or a run."""

    say: str = ""  # before it
    then: str = ""  # once its result has been told
    who: str = ""  # the runner that the move or the call must be about
    round: int = 0
    move: Sequence[str] = ()  # the parts of the round's plan that matter
    because: str = ""  # the hint's reason
    call: str = ""
    about: str = ""  # a rule that the call must turn on, or its answer if that is a part of the round
    pick: str = ""
    needs: Sequence[str] = ()  # the rules that a pick turns on
    describe: str = ""
    hear: str = ""  # what the players say, at a table
    line: str = ""  # what to type for it; any line with the same result will do
    run: Sequence[str] = ()  # kinds of call to make, and of question to answer for the pursuers
    choices: Mapping[str, str] = {}
    right: Sequence[str] = ()
    wrong: Mapping[str, str] = {}  # a reason for each wrong command, maneuver or choice
    sets: str = ""  # the pick becomes the scenario's terrain or starting range


class Lesson(NamedTuple):
    id: str
    course: str
    title: str
    scenario: Data
    steps: Sequence[Task]
    goal: str = ""
    recap: str = ""
    edition: int = 1  # a kept answer from another is used only where it is right
    rules: str = "d20"
    seat: str = ""  # the runner that the learner plays; a game master has none
    watch: bool = False  # a game master sees the whole story, as a player does
    people: Sequence[str] = ()  # the players, if it is a rehearsal in table mode
    policy: Policy = "autopilot"  # how the computer plays once its scripted moves run out
    dice: Mapping[str, Sequence[int | str]] = {}
    moves: Mapping[str, Sequence[str]] = {}

    def staged(self, settings: Mapping[str, str]) -> Scenario:
        """Its scenario, as the learner has set it up."""
        data = deepcopy({"title": self.title, "rules": self.rules, **self.scenario})
        for key, value in settings.items():
            for table in data["places"][:1] if key == "terrain" else data["pursuers"]:
                table[key] = value
        return from_data(self.id, data)

    def trial(self, settings: Mapping[str, str]) -> str:
        """How a set-up plays out with everyone on autopilot."""
        tally = Bench(self.staged(settings), self.rules).play("autopilot", "autopilot", range(_TRIALS))
        quick = sum(count for rounds, count in tally.lengths.items() if rounds <= _SHORT_CHASE)
        return f"{percent(quick / tally.runs)} of {tally.runs} trial chases were over by round {_SHORT_CHASE}"


class Course(NamedTuple):
    title: str
    lessons: Sequence[str]
    rules: str = "d20"
    path: bool = False  # a game master's, in which one lesson runs straight into the next


@cache
def courses() -> dict[str, Course]:
    return {name: Course(**table) for name, table in shipped("lessons/courses").items()}


def course_of() -> dict[str, str]:
    """Every lesson, in order."""
    return {name: course for course, each in courses().items() for name in each.lessons}


def _filled(value: Any, rules: str) -> Any:
    """A `$placeholder` is a number, as in the rulebook. A `[rule-id]` says whether that rule is ours."""

    def owned(found: re.Match[str]) -> str:
        tags = [rulebook.entries(rules)[rule].tag for rule in found[1].split()]
        ours = ", ".join(tag for tag in rulebook.OURS if tag in tags)
        return f" ({ours})" if ours else ""

    if isinstance(value, dict):
        return {key: _filled(each, rules) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    return TAUGHT.sub(owned, Template(value).substitute(_figures(rules)))


@cache
def lesson(name: str) -> Lesson:
    course = course_of()[name]
    data, rules = shipped(f"lessons/{course}/{name}"), courses()[course].rules
    steps = [Task(**_filled(step, rules)) for step in data["steps"]]
    recap = _filled(data.get("recap", ""), rules)
    return Lesson(name, course, rules=rules, **data)._replace(steps=steps, recap=recap)


def title(name: str) -> str:
    return str(shipped(f"lessons/{course_of()[name]}/{name}")["title"])


def upcoming(card: ReportCard, after: str = "") -> str:
    """The next unfinished lesson, in the course of the lesson `after` if it has one left."""
    names = list(course_of())
    start = names.index(after) + 1 if after else 0
    left = [name for name in names[start:] + names[:start] if not card.is_behind(name)]
    course = course_of().get(after or card.latest)
    return min(left, key=lambda name: course_of()[name] != course, default="")


def under(rules: str, wanted: str) -> str:
    """That rule set's own version of a course."""
    own = [name for name, each in courses().items() if each.rules == rules]
    asked = courses().get(fold(wanted) or own[0])
    if asked is None:
        raise Misuse("--rules goes with a course, as in: chasegame tutorial gm --rules d6")
    return next(name for name in own if courses()[name].path == asked.path)


def find(card: ReportCard, wanted: str) -> str:
    """A lesson by its name or number, or a course's next. With nothing wanted, "" means all are done."""
    word, names = fold(wanted), list(course_of())
    if not wanted:
        return card.latest if card.latest in names and card.answers(card.latest) else upcoming(card)
    if word in courses():
        own = courses()[word].lessons
        return next((name for name in own if not card.is_behind(name)), own[0])
    for number, name in enumerate(names, 1):
        if word in (name, str(number), fold(title(name))):
            return name
    close = nearest(word, [*names, *courses()])
    advice = f"Did you mean {close}?" if close else "`chasegame tutorial --list` shows them."
    raise Misuse(f'There is no lesson called "{wanted[:60]}". {advice}')


def syllabus(card: ReportCard) -> str:
    lines, number = [], 0
    for name, course in courses().items():
        lines.append(f"{course.title} (chasegame tutorial {name})")
        for each in course.lessons:
            number += 1
            state = card.state(each)
            lines.append(
                f"  {number:>2} {each:<19}  {title(each)}" + (f" ({state})" if state != "new" else "")
            )
    return "\n".join(lines)
