import re
from collections import defaultdict
from functools import cache

import pytest

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.modes.lessons import marking
from chasegame.modes.lessons.deck import Deck
from chasegame.modes.lessons.drill import Drill
from chasegame.modes.lessons.report_card import ReportCard, topic_of
from chasegame.modes.shown import Audience
from chasegame.rules import sets
from chasegame.rules.quiz import Call

SETS = list(sets.forms())


@cache
def cards(rules):
    deck = Deck(rules, 1, ReportCard(print))
    return [card for _ in range(140) for card in deck.play()]


@pytest.mark.parametrize("rules", SETS)
def test_every_topic_is_drilled(rules):
    book = rulebook.entries(rules)
    assert {book[rule].topic for card in cards(rules) for rule in card.question.rules} == set(
        rulebook.topics(rules)
    )


@pytest.mark.parametrize("rules", SETS)
def test_each_number_in_a_sum_is_in_the_question_or_in_the_rules_that_it_teaches(rules):
    book, checked, missing = rulebook.entries(rules), 0, {}
    for question, _, _ in cards(rules):
        if question.kind in ("dc", "bonus", "damage") and question.working:
            told = " ".join([*question.given, *(book[rule].gist for rule in question.rules)])
            terms = set(re.findall(r"\d+", question.working[0].partition(" = ")[0]))
            checked += 1
            if terms - set(re.findall(r"\d+", told)) and "=" in question.working[0]:
                missing[tuple(question.rules)] = told, question.working[0]
    assert checked > 20 and missing == {}


@pytest.mark.parametrize("rules", SETS)
def test_a_drill_teaches_each_rule_before_it_asks_until_it_is_used_rightly(rules):
    book, known, spared = rulebook.entries(rules), set(), 0
    drill = Drill(Audience(), rules, 4, "")
    for number in range(40):
        drill.prompt()
        question = drill.card.question
        said = " ".join(line.text for line in drill.shown if line.kind == "lesson")
        assert {rule for rule in question.rules if book[rule].gist in said} == set(question.rules) - known
        spared += bool(known.intersection(question.rules))
        right = marking.spelled(question.answer)
        wrong = next(
            each for each in marking.whole_answers(question) if set(each.split()) != set(right.split())
        )
        drill.shown.clear()
        drill.take(right if number % 5 else wrong)
        known = known.union(question.rules) if number % 5 else known.difference(question.rules)
    drill.prompt()
    assert spared and ReportCard(print).known(rules) == known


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
    for wanted in [*rulebook.topics(rules), *Deck(rules, 0, report).calls]:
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
    assert len(ran.of("error")) == 2 and ran.messages[-1]["text"] == "No calls made."
