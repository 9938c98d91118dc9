import re
import shutil
from pathlib import Path

import pytest
from support import ended
from teaching_support import Learner

from chasegame.folders import CONTENT, shipped
from chasegame.modes.commands import Quit
from chasegame.modes.lessons import lessons, marking
from chasegame.modes.lessons.report_card import ReportCard

NAMES = list(lessons.course_of())

# Worked out from the rulebook, apart from the engine. The lessons' prose depends on these.
CALLS = {
    "scene": "1",
    "round": "orrin, lead",
    "deck": "yes, no",
    "dcs": "20, 10, 18",
    "results": "extreme, 7, wounded",
    "pack": "hask hound, point-blank, hound",
    "choosing": "20, short, hanging",
    "ending": "no",
    "source": "14, 15, point-blank",
    "gm-narrative": "check, 3, long",
    "narrative-pools": "2, 3, 2, 2",
    "narrative-costs": "1, yes, 4",
    "narrative-turns": "4, 5, battered",
    "narrative-ending": "caught",
    "gm-d6": "speed, 21, medium",
    "d6-actions": "3, 5",
    "d6-walls": "15, 2",
    "d6-fire": "21, light",
    "d6-ending": "no",
    **dict.fromkeys(("party", "narrative-party", "d6-party"), "gran, gran"),
}
PLAYED = [name for name in NAMES if lessons.lesson(name).seat]


def story(learner):
    return [line.text for line in learner.lines if line.kind in ("story", "dice")]


def test_every_lesson_file_is_in_one_course():
    assert sorted(path.stem for path in (CONTENT / "lessons").glob("*/*.toml")) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_ends_alike_by_the_right_path_and_after_every_wrong_move(name):
    careful = Learner().learn(name)
    lesson, session = careful.tutor.lesson, careful.session
    assert careful.tutor.outcome["right"] == len(careful.calls) and not careful.errors
    assert not any(session.script_dice.values()) and not any(session.script_moves.values())
    assert careful.lines[-1].text.endswith(lesson.recap)
    if lesson.seat:
        assert ended(session.chase)
        assert session.chase.ending.team == session.chase.runners[session.settings.player].team
    elif name != "whole-chase":
        assert ", ".join(marking.spelled(call.answer) for call in careful.calls) == CALLS.get(name, "")

    clumsy = Learner(clumsy=True).learn(name)
    assert story(clumsy) == story(careful)
    assert len(clumsy.typed) > len(careful.typed) or clumsy.calls
    assert clumsy.tutor.outcome["right"] == 0 and clumsy.tutor.outcome["asked"] == len(careful.calls)
    assert len(clumsy.errors) == clumsy.wrong_moves
    reasons = [reason for step in lesson.steps for reason in step.wrong.values()]
    assert lesson.people or all(error.startswith(tuple(reasons)) for error in clumsy.errors)
    verdicts = [line.text for line in clumsy.lines if line.kind == "wrong"]
    for call, verdict in zip(clumsy.calls, verdicts, strict=True):
        assert marking.solution(call) in verdict
        assert all(marking.cite(lesson.rules, rule) in verdict for rule in call.rules)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_no_rule_number_typed_into_its_prose(name):
    data = shipped(f"lessons/{lessons.course_of()[name]}/{name}")
    prose = [data.get("goal", ""), data.get("recap", "")]
    for step in data["steps"]:
        prose += [step.get("say", ""), step.get("then", ""), *step.get("wrong", {}).values()]
    assert not re.findall(
        r".{0,20}(?<![dD\d])\d+", re.sub(r"\$\w+|\b[1-3]D(\+1)?|2s 1a|a 6", "", " ".join(prose))
    )


@pytest.mark.parametrize("name", PLAYED)
def test_a_person_is_asked_once_a_round_and_a_script_plays_the_same_chase_in_parts(name):
    person, script = Learner().learn(name), Learner(clumsy=True, scripted=True).learn(name)
    assert len(set(person.rounds)) == len(person.rounds) == len(person.tutor.lesson.steps)
    answers = [
        [each.value for page in one.session.record.pages for each in page.answers] for one in (person, script)
    ]
    assert answers[0] == answers[1]
    assert not any("dice are set" in error for error in script.errors)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("range", ["1", "hint", "leg it", "undo", "sprint", "why", "examine Hask", ""]),
        ("range", ["run", "extend", "extend"]),
        ("attitude", ["1", "1", "run carefully"]),
        ("attitude", ["reckless", "cautious", "cautious"]),
        ("obstacles", ["avoid", "shout at it", "charge it"]),
        ("hiding", ["map", "take chute", "cautious", "hide"]),
        ("pursuit", ["stay on her", "cut her off", "tackle her"]),
        ("vehicles", ["ram the red bike", "orders", "floor it"]),
        ("throttle", ["floor it", "slow down"]),
        ("turns", ["evade", "take the gate", "aim, then shoot"]),
        ("turns", ["evade", "take the gate", "3", "shoot"]),
        ("actions", ["1", "fire once"]),
        ("reactions", ["fly", "shields"]),
    ],
)
def test_the_words_that_a_lesson_suggests_work(chasegame, name, typed):
    out = chasegame("tutorial", name, typed=typed).out
    assert "Lesson done" in out and "Try again" not in out and "Could not" not in out


def test_a_plan_that_the_lesson_has_no_dice_for_costs_nothing(chasegame):
    out = chasegame("tutorial", "range", typed=["run carefully", "hint", "1", "1", "1"]).out
    assert (
        "dice are set for: run for it" in out and "Best: run for it. You are" in out and "Lesson done" in out
    )


@pytest.mark.parametrize("name", [*PLAYED, "scene", "results", "rehearsal", "whole-chase"])
def test_a_lesson_resumes_where_it_was_left(name):
    whole = Learner().learn(name)
    done = min(2, len(whole.typed) - 1)
    with pytest.raises(Quit):
        Learner(stop_after=done).learn(name)
    marks = ReportCard(print).tables.get("topics")
    with pytest.raises(Quit):
        Learner(stop_after=0).learn(name)
    assert ReportCard(print).tables.get("topics") == marks  # going back over calls does not mark them again
    rest = Learner().learn(name)
    assert rest.typed == whole.typed[done:] and rest.tutor.outcome == whole.tutor.outcome
    assert story(rest) == story(whole)[-len(story(rest)) :]


def test_kept_answers_that_no_longer_fit_are_dropped():
    ReportCard(print).keep("range", ["extend", "juggle", "extend"])
    assert len(Learner().learn("range").typed) == 1


def test_an_old_answer_is_not_marked_against_a_new_question():
    ReportCard(print).keep("results", ["long", "medium"])
    learner = Learner().learn("results")
    assert learner.tutor.outcome == {"right": 3, "asked": 3} and len(learner.typed) == 3


OLD = Path(__file__).with_name("progress-1.0.0.toml")  # every lesson, left half-way
# How many of today's questions the kept answers settle.
KEPT = {
    **dict.fromkeys(("choosing", "ending", "whole-chase"), 0),
    **dict.fromkeys(
        ("hiding", "vehicles", "symbols", "throttle", "actions", "reactions", "round", "deck"), 1
    ),
    **dict.fromkeys(("describing", "source", "gm-d6"), 1),
    **dict.fromkeys(("range", "attitude", "obstacles", "pursuit", "turns", "scene", "dcs", "results"), 2),
    **dict.fromkeys(("pack", "gm-narrative"), 2),
}


@pytest.mark.parametrize("name", KEPT)
def test_a_lesson_left_half_way_in_the_first_release_goes_on(name, home):
    whole = Learner().learn(name)
    shutil.copy(OLD, home / "progress.toml")
    assert ReportCard(print).state(name) == "begun"
    rest = Learner().learn(name)
    assert rest.typed == whole.typed[KEPT[name] :] and not rest.errors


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
    ran = chasegame("tutorial", "scene", typed=["close", "point blank", "long", "look", "1"])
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
    typed = Learner(scripted=True).learn(name).typed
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
    ran = chasegame("tutorial", "dcs", "--json", typed=["29", "undo", "20", "10", "18"])
    assert ran.messages[-1].items() >= {"right": 3, "asked": 3}.items()
    assert ReportCard(print).tally("d20", "obstacles") == {"right": 1, "wrong": 0, "weakness": 0}
