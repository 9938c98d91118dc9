"""`rules`: searching, and the sheets."""

import json
from pathlib import Path

import pytest
from support import scenario

from chasegame import rulebook
from chasegame.modes.gm import sheets
from chasegame.modes.gm.prep import Prep
from chasegame.rules import sets


def found(chasegame, *args):
    return json.loads(chasegame("rules", *args, "--json").out)["topics"]


@pytest.mark.parametrize(
    ("words", "topic"),
    [("lose them", "hide"), ("Obstacle", "obstacles"), ("barnstorm", "obstacles"), ("route", "route")],
)
def test_a_topic_is_found_by_its_name_or_a_move(chasegame, words, topic):
    assert [each["id"] for each in found(chasegame, words)] == [topic]


@pytest.mark.parametrize("rules", sets.forms())
def test_a_tag_finds_exactly_the_rules_that_bear_it(chasegame, rules):
    ids = {rule["id"] for topic in found(chasegame, "rulings", "--rules", rules) for rule in topic["rules"]}
    assert ids == {entry.id for entry in rulebook.entries(rules).values() if entry.tag == "ruling"}


def test_words_match_from_their_start(chasegame):
    assert chasegame("rules", "ammer").status == chasegame("rules", "oughness").status == 2
    assert "(house)" in chasegame("rules", "minion", "--plain").out


def test_a_topic_of_another_set_says_which(chasegame):
    ran = chasegame("rules", "despair")
    assert ran.status == 2 and "chasegame rules despair --rules narrative" in ran.err
    assert "--rules d20" in chasegame("rules", "barnstorm", "--rules", "d6").err


def test_two_things_at_once_is_bad_usage(chasegame):
    assert chasegame("rules", "--reference", "d6").status == 2


@pytest.mark.parametrize(
    ("rules", "numbers"), [("d20", "DC 25, +7 damage"), ("narrative", "2 upgrades"), ("d6", "difficulty 20")]
)
def test_a_prep_sheet_gives_each_cards_numbers_and_keeps_text_as_text(rules, numbers):
    card = {
        "id": "a",
        "name": "a | b",
        "kind": "barrier",
        "size": "moderate",
        "text": "$who see[s]\n\n# <it>",
    }
    data = {
        "title": "*Run*",
        "lead": {"use": "thief", "name": "[Ann](x)"},
        "pursuers": [{"use": "guard"}],
        "places": [{"id": "p", "name": "the pit", "terrain": "tight"}],
        "obstacles": [card],
    }
    sheet = Prep(scenario(data), rules).sheet()
    assert sheet.startswith("# \\*Run\\*\n")
    row = next(line for line in sheet.splitlines() if line.startswith("| 1 |"))
    assert row.startswith(rf"| 1 | a \| b | moderate barrier, {numbers}")
    assert row.endswith(r"| \[Ann\](x) sees \# \<it\> |")


def test_a_shipped_prep_sheet_has_no_placeholder_left(chasegame):
    out = chasegame("rules", "--prep", "rooftops").out
    assert "## Route" in out and "$" not in out


def test_the_rules_page_is_current_and_has_every_rule():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == sheets.everything() + "\n", "Run: chasegame rules --all > docs/rules.md"
    plain = page.replace("\\", "")
    assert all(entry.text in plain for rules in sets.forms() for entry in rulebook.entries(rules).values())
