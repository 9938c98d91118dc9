from collections import defaultdict
from functools import cache

import pytest
from teaching_support import Learner

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.modes.lessons import lessons, marking
from chasegame.modes.lessons.deck import Deck
from chasegame.modes.lessons.report_card import ReportCard, topic_of
from chasegame.rules import sets
from chasegame.rules.quiz import Call
from chasegame.wording import wording

UNTAUGHT = {"parties"}
SETS = list(sets.forms())


@cache
def cards(rules):
    deck = Deck(rules, 1, ReportCard(print))
    return [card for _ in range(140) for card in deck.play()]


def shown(question):
    return " ".join([*question.given, question.text, *question.working, marking.solution(question)])


@pytest.mark.parametrize("rules", SETS)
def test_every_maneuver_and_topic_is_taught(rules):
    """A maneuver counts if a lesson has it made or says why not, or a question made from it names it.

    A topic counts if a question's working quotes one of its rules.
    """
    moves, book = wording(rules).moves, rulebook.entries(rules)
    verbs, topics = set(), set()
    for name in lessons.course_of():
        if (lesson := lessons.lesson(name)).rules == rules and lesson.seat:
            verbs |= {command.split()[0] for command in Learner(clumsy=True).learn(name).typed}
    for question, beat, _ in cards(rules):
        topics |= {book[rule].topic for rule in question.rules}
        if question.kind != "autopilot":
            chosen = {each.chose.move.verb for each in beat.sequel()[:8] if each.chose}
            verbs |= {verb for verb in chosen if moves[verb].label in shown(question)}
    assert {moves[verb].rule for verb in set(moves) - verbs} == UNTAUGHT
    assert set(rulebook.topics(rules)) - topics == UNTAUGHT


@pytest.mark.parametrize("rules", SETS)
def test_a_question_gives_all_that_its_answer_depends_on(rules):
    answers = defaultdict(set)
    for question, _, _ in cards(rules):
        key = (*question.given, question.text, *question.options)
        answers[key].add(question.answer)
    assert {key: found for key, found in answers.items() if len(found) > 1} == {}


@pytest.mark.parametrize("rules", SETS)
def test_exactly_one_of_the_options_offered_is_right(rules):
    for question, _, _ in cards(rules)[::7]:
        read = [marking.read(question, text) for text in marking.whole_answers(question)]
        assert read.count(question.answer) == 1, question


@pytest.mark.parametrize("rules", SETS)
def test_any_topic_or_listed_call_can_be_drilled_alone(rules):
    report, book = ReportCard(print), rulebook.entries(rules)
    for wanted in [*sorted(set(rulebook.topics(rules)) - UNTAUGHT), *Deck(rules, 0, report).calls]:
        question = Deck(rules, 2, report, wanted).draw().question
        assert wanted in (question.kind, *(book[rule].topic for rule in question.rules))


def test_a_weak_topic_comes_back_more_often_until_it_is_mended():
    def share(report):
        deck = Deck("d20", 3, report)
        return [topic_of("d20", deck.draw().question) for _ in range(30)].count("hide") / 30

    report = ReportCard(print)
    usual = share(report)
    for _ in range(2):
        report.mark("d20", "hide", False)
    assert share(ReportCard(print)) > usual + 0.2
    for _ in range(4):
        report.mark("d20", "hide", True)
    assert share(ReportCard(print)) == usual


NUMBER = Call("dc", 0, [], "", 20, [], [])
WORD = Call("range", 0, [], "", "short", [], [], dict.fromkeys(("point-blank", "short", "long", "gone"), ""))
SEVERAL = Call("who", 0, [], "", frozenset({"hask"}), [], [], dict.fromkeys(("hask", "hound"), ""))


@pytest.mark.parametrize(
    ("question", "text", "answer"),
    [
        (NUMBER, "DC 20", 20), (NUMBER, "+20", 20), (NUMBER, "4D+2", 4), (NUMBER, "-2", -2),
        (WORD, "Point Blank", "point-blank"), (WORD, "sh", "short"), (WORD, "2", "short"),
        (SEVERAL, "the hound and Hask", {"hask", "hound"}), (SEVERAL, "none", set()),
        (SEVERAL, "both", {"hask", "hound"}),
    ],
)  # fmt: skip
def test_an_answer_may_be_typed_in_several_ways(question, text, answer):
    assert marking.read(question, text) == answer


@pytest.mark.parametrize(
    ("question", "text"),
    [
        *((NUMBER, text) for text in ("", "2o", "200", "220", "2 0", "twenty", "2.0", "²", "9" * 5000)),
        *((WORD, text) for text in ("", "shrot", "9", "-2", "short long", "²")),
        *((SEVERAL, text) for text in ("", "hask hund", "h", "hask nobody")),
    ],
)
def test_a_typing_mistake_is_not_an_answer(question, text):
    with pytest.raises(Refused):
        marking.read(question, text)


def test_a_number_is_not_taken_for_an_option_that_had_none():
    with pytest.raises(Refused):
        marking.read(WORD, "1", numbered=False)


def test_a_drill_marks_answers_but_not_slips(chasegame):
    deck = Deck("d20", 5, ReportCard(print), "dc")
    first, second = deck.draw().question, deck.draw().question
    typed = ["2o", "hint", "status", first.answer, second.answer + 1, "skip"]
    ran = chasegame("drill", "dc", "--seed", 5, "--json", typed=typed)
    assert ran.status == 0 and len(ran.of("error")) == 1 and len(ran.of("info")) == 2
    assert ran.messages[-1].items() >= {"type": "end", "right": 1, "asked": 2}.items()
    wrong = next(message["text"] for message in ran.of("story") if message["kind"] == "wrong")
    assert second.working[0] in wrong
    assert rulebook.topics("d20")[topic_of("d20", second)].title in ran.messages[-1]["text"]


@pytest.mark.parametrize("args", [["hidde"], ["--rules", "d12"], ["ram", "--rules", "d6"]])
def test_mistakes_on_the_command_line_are_named(chasegame, args):
    ran = chasegame("drill", *args)
    assert ran.status == 2 and ran.err and not ran.out


def test_undo_takes_back_the_mark_of_a_slip(chasegame):
    ran = chasegame("drill", "dc", "--seed", 5, "--json", typed=["undo", "1", "undo", "undo"])
    assert len(ran.of("error")) == 2 and ran.messages[-1]["text"] == "0 right out of 0."
