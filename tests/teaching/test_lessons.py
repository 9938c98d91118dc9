import re
from collections import defaultdict

import pytest
from support import ended
from teaching_support import Learner

from chasegame import rulebook
from chasegame.folders import CONTENT, shipped
from chasegame.modes.commands import Quit
from chasegame.modes.lessons import lessons, marking
from chasegame.modes.lessons.report_card import ReportCard

NAMES = list(lessons.course_of())

# Worked out from the rulebook, apart from the engine. The lessons' prose depends on these.
CALLS = {
    "scene": "1",
    "round": "orrin, ilse, obstacle, lead, followers",
    "deck": "no, yes, yes, yes, no",
    "dcs": "20, 10, 19, 18, 20",
    "results": "extreme, long, medium, 7, wounded, out, 25",
    "pack": "hask hound, medium, point-blank, no, medium, yes",
    "choosing": "reckless",
    "describing": "short, medium",
    "ending": "no, no, caught",
    "source": "15, 14, ruling, house",
    "gm-narrative": "check, 3, 3, long, symbols",
    "gm-d6": "speed, 5, medium, 2, 23",
}


def story(learner):
    return [line.text for line in learner.lines if line.kind in ("story", "dice")]


def test_every_lesson_file_is_in_one_course():
    assert sorted(path.stem for path in (CONTENT / "lessons").glob("*/*.toml")) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_ends_alike_by_the_right_path_and_after_every_wrong_move(name):
    careful = Learner().learn(name)
    tutor, session = careful.tutor, careful.tutor.session
    assert tutor.examiner.right == tutor.examiner.asked and not careful.errors
    assert not any(session.script_dice.values()) and not any(session.script_moves.values())
    assert careful.lines[-1].text.endswith(tutor.lesson.recap)
    if tutor.lesson.seat:
        assert ended(session.chase)
        assert session.chase.ending.team == session.chase.runners[session.settings.player].team
    elif name != "whole-chase":
        assert ", ".join(marking.spelled(call.answer) for call in careful.calls) == CALLS[name]

    clumsy = Learner(clumsy=True).learn(name)
    assert story(clumsy) == story(careful)
    assert len(clumsy.typed) > len(careful.typed) or clumsy.calls
    assert clumsy.tutor.examiner.right == 0 and clumsy.tutor.examiner.asked == tutor.examiner.asked
    reasons = [reason for step in tutor.lesson.steps for reason in step.wrong.values()]
    assert len(clumsy.errors) == clumsy.wrong_moves
    assert all(any(error.startswith(reason) for reason in reasons) for error in clumsy.errors)
    assert all(any(error.startswith(reason) for error in clumsy.errors) for reason in reasons)
    verdicts = [line.text for line in clumsy.lines if line.kind == "wrong"]
    for call, verdict in zip(clumsy.calls, verdicts, strict=True):
        assert marking.solution(call) in verdict
        assert all(marking.cite(tutor.lesson.rules, rule) in verdict for rule in call.rules)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_no_rule_number_typed_into_its_prose(name):
    data = shipped(f"lessons/{lessons.course_of()[name]}/{name}")
    prose = [data["goal"], data["recap"]]
    for step in data["steps"]:
        prose += [step.get("say", ""), step.get("then", ""), *step.get("wrong", {}).values()]
    assert not re.findall(r".{0,20}(?<![dD\d])\d+", re.sub(r"\$\w+", "", " ".join(prose)))


# Each only spells out another rule, which a lesson does own up to.
COVERED_BY = {
    "obstacle-first": "obstacle-roll",
    "autopilot-lead": "autopilot",
    "autopilot-follower": "autopilot",
}


def test_the_game_masters_course_says_which_rules_are_ours_as_it_teaches_them():
    owned = defaultdict(set)
    for name in lessons.courses()["gm"].lessons[:-1]:  # the last is practice, and teaches nothing
        lesson, data = lessons.lesson(name), shipped(f"lessons/gm/{name}")
        book, known = rulebook.entries(lesson.rules), owned[lesson.rules]
        known |= {rule.replace("_", "-") for rule in re.findall(r"\$whose_(\w+)", str(data))}
        known |= {rule for step in lesson.steps for rule in (*step.cite, step.tag)}
        used = {rule for call in Learner().learn(name).calls for rule in call.rules}
        ours = {rule for rule in used if book[rule].tag in ("ruling", "house")}
        assert {rule for rule in ours - known if COVERED_BY.get(rule) not in known} == set(), name


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dcs", "Take off the range penalty (our ruling)"),
        ("results", "meets the lead's total holds its range (our ruling)"),
        ("choosing", "used on a runner (a house rule)"),
        ("gm-narrative", "roll for an obstacle (a house rule)"),
        ("gm-d6", "roll for an obstacle (a house rule)"),
        ("ending", "a pursuer can close and tackle her in one"),
    ],
)
def test_the_course_does_not_pass_our_rules_off_as_written_or_promise_a_warning(name, words):
    told = " ".join(line.text for line in Learner().learn(name).lines)
    assert words in told and "round's warning" not in told


@pytest.mark.parametrize("name", ["range", "scene", "actions", "describing", "whole-chase"])
def test_a_lesson_resumes_where_it_was_left(name):
    whole = Learner().learn(name)
    with pytest.raises(Quit):
        Learner(stop_after=2).learn(name)
    marks = ReportCard(print).tables.get("topics")
    with pytest.raises(Quit):
        Learner(stop_after=0).learn(name)
    assert ReportCard(print).tables.get("topics") == marks  # going back over calls does not mark them again
    rest = Learner().learn(name)
    assert rest.typed == whole.typed[2:]
    assert (
        story(rest) == story(whole)[-len(story(rest)) :]
        and rest.tutor.examiner.asked == whole.tutor.examiner.asked
    )


def test_kept_answers_that_no_longer_fit_are_dropped():
    ReportCard(print).keep("range", ["extend", "fly", "extend"])
    assert Learner().learn("range").typed == ["extend", "extend"]


def test_the_whole_chase_is_new_each_time_and_always_runs_to_an_ending():
    report, stories = ReportCard(print), set()
    for _ in range(3):
        learner = Learner().learn("whole-chase", report)
        report.finish("whole-chase")
        assert learner.calls[-1].answer == ended(learner.tutor.session.chase)
        assert not any(" DC " in text for text in story(learner))  # the story gives no answer away
        stories.add(tuple(story(learner)))
    assert len(stories) == 3


def states(chasegame):
    return {row["id"]: row["state"] for row in chasegame("tutorial", "--list", "--json").messages[0]}


def test_a_bare_tutorial_goes_through_the_course(chasegame, home):
    first = chasegame("tutorial", "--json", typed=["hide", "extnd", "why", "odds", "1", "run", "extend"])
    assert first.status == 0 and len(first.of("error")) == 2 and len(first.of("info")) == 2
    assert first.messages[-1].items() >= {"type": "end", "lesson": "range", "ending": "outlasted"}.items()
    for at, message in enumerate(first.messages):
        assert message["type"] not in ("info", "error") or first.messages[at + 1]["type"] == "question"
    assert chasegame("tutorial", "--json", typed=["skip", "avoid"]).status == 0
    assert list(states(chasegame).values())[:4] == ["done", "skipped", "begun", "new"]
    assert "Going on from your last answer" in chasegame("tutorial").out
    assert not (home / "saves").exists()


def test_repeat_and_undo_go_back(chasegame):
    ran = chasegame("tutorial", "range", "--json", typed=["1", "1", "undo", "repeat"])
    assert [question["round"] for question in ran.of("question")] == [1, 2, 3, 2, 1]


def test_the_course_that_was_begun_is_the_one_that_goes_on(chasegame):
    chasegame("tutorial", "gm", "--json", typed=["close", "long", "1"])
    assert "Order the round" in chasegame("tutorial").out


def test_the_learners_set_up_is_the_one_played(chasegame):
    ran = chasegame("tutorial", "scene", typed=["close", "point blank", "long", "1"])
    assert "At Long: Hask and the hound" in ran.out and "(close)" in ran.out
    hasty, roomy = map(int, re.findall(r"(\d+)% of \d+ trial chases", ran.out))
    assert hasty > 50 > roomy


def test_a_plan_on_one_line_is_checked_part_by_part(chasegame):
    ran = chasegame(
        "tutorial", "actions", "--json", typed=["away, fly, fire once", "hold", "away, fly, fire once"]
    )
    assert [question["ask"] for question in ran.of("question")] == ["heading", "fire", "heading"]
    assert "Get some room first" in ran.of("error")[0]["text"] and ran.of("end")


@pytest.mark.parametrize("name", NAMES)
def test_a_script_can_finish_any_lesson_with_the_options_offered(name, chasegame):
    typed = Learner().learn(name).typed
    ran = chasegame("tutorial", name, "--json", typed=typed)
    assert ran.of("end")[0]["lesson"] == name and not ran.of("error")
    for question, answer in zip(ran.of("question"), typed, strict=True):
        offered = [set(option["command"].split()) for option in question["options"]]
        assert set(answer.split()) in offered or question["ask"] == "describe" or answer == "1"


def test_mistakes_on_the_command_line_are_named(chasegame):
    ran = chasegame("tutorial", "hidng")
    assert ran.status == 2 and "Did you mean hiding?" in ran.err


def test_a_damaged_progress_file_is_left_alone_and_the_lesson_goes_on(chasegame, home):
    home.mkdir()
    (home / "progress.toml").write_text("not toml [")
    ran = chasegame("tutorial", "--json", typed=["1"] * 3)
    assert ran.of("end") and ran.err.count("progress is not kept") == 1
    assert (home / "progress.toml").read_text() == "not toml ["


def test_undo_takes_back_the_mark_of_a_slip(chasegame):
    ran = chasegame("tutorial", "dcs", "--json", typed=["29", "undo", "20", "10", "19", "18", "20"])
    assert ran.messages[-1].items() >= {"right": 5, "asked": 5}.items()
    assert ReportCard(print).tally("d20", "obstacles") == {"right": 1, "wrong": 0, "weakness": 0}
