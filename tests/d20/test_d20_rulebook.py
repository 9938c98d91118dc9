"""The d20 rulebook covers everything that cites it."""

import random

import pytest
from support import SAMPLES, Script

from chasegame import rulebook
from chasegame.engine.game import Rolled
from chasegame.engine.table import Choice
from chasegame.folders import shipped
from chasegame.story import stock
from chasegame.wording import wording

ENTRIES = rulebook.entries("d20")


def test_every_entry_has_one_known_tag_and_an_id_of_its_own():
    listed = [entry for topic in rulebook.topics("d20").values() for entry in topic.rules]
    assert len(listed) == len(ENTRIES)
    assert {entry.tag for entry in listed} == set(rulebook.TAGS)


def test_a_ruling_says_what_the_source_left_open():
    assert [each.id for each in ENTRIES.values() if each.tag == "ruling" and "source" not in each.text] == []


def test_the_common_rules_are_all_house_rules():
    assert {rule["tag"] for topic in shipped("rulebook/common").values() for rule in topic["rules"]} == {
        "house"
    }


def test_events_cite_entries_and_moves_cite_topics():
    assert {event.rule for event in stock.events("d20").values()} - set(ENTRIES) == {""}
    assert {move.rule for move in wording("d20").moves.values()} <= set(rulebook.topics("d20"))


def test_every_term_of_every_roll_cites_an_entry():
    source, cited = (SAMPLES / "full-d20.toml").read_text(encoding="utf-8"), set()
    for seed in range(30):
        script, chance = Script(source), random.Random(seed)
        while question := script.question:
            choosing = isinstance(question, Choice)
            script.game.answer(
                chance.choice(question.moves) if choosing else question.roll.throw(chance.random)
            )
        rolls = [entry for step in script.game.played for entry in step.entries if isinstance(entry, Rolled)]
        cited |= {item.rule for each in rolls for item in each.roll.explain(each.faces).items}
    assert len(cited) > 35
    assert cited <= set(ENTRIES)


@pytest.mark.parametrize(
    ("id", "tag", "words"),
    [
        ("range-penalty", "written", "Point Blank 0, Short 2, Medium 5, Long 10, Extreme 15"),
        ("obstacle-roll", "written", "19 or more in open terrain, 15 in close and 12 in tight"),
        ("attitude-other", "written", "Cautious is +2, Balanced +0 and Reckless -2"),
        ("damage", "house", "By 10: out of control"),
    ],
)
def test_entries_carry_the_engines_numbers(id, tag, words):
    assert ENTRIES[id].tag == tag
    assert words in ENTRIES[id].text
