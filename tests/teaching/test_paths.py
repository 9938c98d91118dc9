"""The game master's path through each rule set."""

import re
from functools import cache

import pytest
from teaching_support import Learner

from chasegame import rulebook
from chasegame.folders import shipped
from chasegame.modes.gm.usage import RULINGS
from chasegame.modes.lessons import lessons
from chasegame.rules import sets
from chasegame.wording import wording

PATHS = {each.rules: name for name, each in lessons.courses().items() if each.path}
each_path = pytest.mark.parametrize("rules", sets.forms())
MOST_WORDS, MOST_ANSWERS = 4000, 45


@cache
def taken(rules):
    return [Learner().learn(name) for name in lessons.courses()[PATHS[rules]].lessons]


def numbers(text):
    """The smallest are often spelled out."""
    return set(re.findall(r"(?<![\dd])\d+", text)) - {"0", "1", "2", "3", "4"}


def untaught(rules, learners):
    """What is asked about before the screen has shown a passage that teaches it, with the rule's numbers."""
    book, passages, screen = rulebook.entries(rules), [], ""
    for learner in learners:
        lesson = learner.tutor.lesson
        written = shipped(f"lessons/{lesson.course}/{lesson.id}")["steps"]
        for raw, step in zip(written, lesson.steps, strict=True):
            for key in ("say", "then"):
                taught = " ".join(lessons.TAUGHT.findall(raw.get(key, ""))).split()
                passages.append((getattr(step, key), taught))
        for at, call, said in learner.asked:
            step = lesson.steps[at]
            assert call or step.needs or step.line or step.describe
            for rule in call.rules if call else step.needs:
                seen = [text for text, taught in passages if rule in taught and text in screen + said]
                if not seen or numbers(book[rule].gist) - numbers(" ".join(seen)):
                    yield lesson.id, rule
            if (word := step.line.partition(" ")[0]) in RULINGS and not re.search(rf"\b{word}, ", said):
                yield lesson.id, word
        screen += " ".join(line.text for line in learner.lines)


@each_path
def test_nothing_is_asked_before_it_is_taught(rules):
    assert list(untaught(rules, taken(rules))) == []


@each_path
def test_a_path_taken_backwards_does_ask_what_it_has_not_taught(rules):
    assert list(untaught(rules, taken(rules)[::-1]))


@each_path
def test_a_path_is_half_an_hour_and_ends_with_four_players_at_a_table(rules, chasegame, home):
    typed = [line for learner in taken(rules) for line in learner.typed]
    (home / "progress.toml").unlink(missing_ok=True)
    ran = chasegame("tutorial", "gm", "--rules", rules, typed=typed)
    assert "You have run a table" in ran.out and "Not quite" not in ran.out and "undone" not in ran.out
    assert len(ran.out.split()) <= MOST_WORDS and len(typed) <= MOST_ANSWERS
    assert len(taken(rules)[-1].session.settings.people) == 4 and not (home / "saves").exists()
    assert {"roller", "taken"} <= {call.kind for learner in taken(rules) for call in learner.calls}


@each_path
def test_a_path_teaches_every_maneuver(rules):
    said = " ".join(line.text for each in taken(rules) for line in each.lines if line.kind == "lesson")
    labels = {verb: re.sub(" (at|on)$", "", move.label) for verb, move in wording(rules).moves.items()}
    if rules == "d20":
        labels["take"] = "Change Terrain"
    missing = {verb for verb, label in labels.items() if not re.search(rf"\b{label}\b", said)}
    assert missing == {"keep", "leave"}  # which are only ways to decline a party's order


@each_path
def test_each_rule_of_ours_is_marked_where_it_is_taught(rules):
    book, marked = rulebook.entries(rules), 0
    for name in lessons.courses()[PATHS[rules]].lessons:
        written = shipped(f"lessons/{PATHS[rules]}/{name}")["steps"]
        for raw, step in zip(written, lessons.lesson(name).steps, strict=True):
            for key in ("say", "then"):
                for tag in rulebook.OURS:
                    groups = [each.split() for each in lessons.TAUGHT.findall(raw.get(key, ""))]
                    ours = sum(any(book[rule].tag == tag for rule in group) for group in groups)
                    assert len(re.findall(rf"[(, ]{tag}(?:, house)?\)", getattr(step, key))) >= ours
                    marked += ours
    assert marked > 15


def rehearse(chasegame, typed):
    return chasegame("tutorial", "rehearsal", typed=typed).out


LINES = [step.line for step in lessons.lesson("rehearsal").steps]


def test_a_rehearsal_takes_any_lines_that_come_to_the_same_thing(chasegame):
    out = rehearse(
        chasegame,
        [
            *("odo 9", "wyn 11 brin 4", "sable 13"),
            *("status", "c r r r"),
            "8 10 14 3",
            "result brin =18",
            *("check wyn arcana 20", "=22"),
            "range wyn short",
            *("", "", "odo 12 brin 8 sable 2 wyn 5"),
            *("odo leap", "20"),
        ],
    )
    assert "undone" not in out and "You have run a table" in out
    assert "What next" in out  # the path does not run on into its own first lesson


@pytest.mark.parametrize(
    ("at", "line"),
    [(1, "all reckless"), (2, "odo 4 wyn 10 brin 3 sable =18"), (4, "check wyn arcana 15 =22"),
     (4, "check odo arcana 20 =22"), (5, "range wyn back"), (5, "end caught odo"), (6, "brin shortcut")],
)  # fmt: skip
def test_a_wrong_line_in_a_rehearsal_is_undone(chasegame, at, line):
    out = rehearse(chasegame, [*LINES[:at], line, *LINES[at:]])
    assert out.count("so it is undone") == 1 and "You have run a table" in out


@pytest.mark.parametrize(("dice", "undone"), [("1s", 0), ("1f", 1)])
def test_a_made_up_check_may_be_given_in_two_lines(chasegame, dice, undone):
    lines = [step.line for step in lessons.lesson("narrative-rehearsal").steps]
    out = chasegame("tutorial", "narrative-rehearsal", typed=[*lines[:4], "check wyn arcana hard", dice]).out
    assert out.count("so it is undone") == undone and ("So do I gain" in out) != undone


def test_a_rehearsal_writes_nothing_and_undo_goes_back_a_line(chasegame, home):
    out = rehearse(chasegame, [*LINES[:2], "save mine", "sa mine", "help", "undo", *LINES[1:]])
    assert "A rehearsal keeps only your place" in out and "You have run a table" in out
    assert {path.name for path in home.iterdir()} <= {"progress.toml", ".progress.lock"}
