"""`show`, a round's summary, the export and the printed page."""

import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
import tomli_w
from support import SAMPLES
from table_support import FOUR, PARTY, Sat, lane

from chasegame.commands.show import _Window
from chasegame.modes.gm import players
from chasegame.rules import sets
from chasegame.saves import folder
from chasegame.scenario import library
from chasegame.story.shown import Line, Track

HOSTILE = "</title><script>x()</script> | **b** ![a](b.png) &amp; $name {0} 追手"
SECRETS = {
    "pursuers": [*FOUR, {"use": "hound", "name": "the ambush", "arrives": 5}],
    "things": [{"id": "curse", "name": "the curse", "kind": "secret", "start": 1}],
}


def played(*lines):
    sat = Sat(lane(**SECRETS), people="sable,brin,wyn,odo").type("all roll", "")
    return sat.type("note Brin is the traitor", "roll d100", "effect odo -2 Slow", "all 12", *lines)


def test_show_gives_the_story_and_the_track_and_no_spoilers(chasegame):
    sat = played("place yard", "obstacle next major barrier a trap", "check wyn notice 17 3")
    out = chasegame("show").out
    assert all(line.text in out for line in sat.session.record.lines if line.kind == "story")
    assert "Round 1 of 9" in out and "In the lead: the thief" in out and "Slow -2 (Odo)" in out
    assert not [
        word
        for word in ("ambush", "curse", "traitor", "d100", "yard", "trap", "17", "against")
        if word in out
    ]
    assert chasegame("show", "--json").messages[-1]["kind"] in ("round", "kit")


def test_show_looks_past_a_solo_game_and_says_when_there_is_no_table(chasegame):
    chasegame("play", "rooftops", "--json")
    assert "No table has been saved" in chasegame("show").err
    assert "not a table's save" in chasegame("show", folder.find(None)).err
    played()
    chasegame("play", "rooftops", "--json")
    assert "Lane" in chasegame("show").out


def test_show_follows_the_table_as_it_goes_on_and_back():
    sat = played()
    command = [sys.executable, "-m", "chasegame", "show", "--follow"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ) as child:
        try:
            for line, wanted in (
                ("look", "Slow -2"),
                ("give wyn a rope", "a rope (Wyn)"),
                ("undo 2", "goes back"),
            ):
                sat.type(line)
                assert any(wanted in shown for shown in child.stdout)
        finally:
            child.terminate()


def test_show_does_not_repeat_a_track_that_has_not_changed():
    sat, shown = played(), []
    window = _Window(SimpleNamespace(show=shown.append, flush=lambda: None))
    window.update(sat.session)
    shown.clear()
    sat.session.record.pages[-1].lines.append((99, Line("story", "A bell rings.")))
    window.update(sat.session)
    assert shown == [Line("story", "A bell rings.")]
    window.update(sat.type("terrain tight").session)
    assert any(isinstance(each, Track) for each in shown)


def test_the_final_export_is_the_story_as_if_the_dice_had_been_right(chasegame):
    sat = played("check wyn notice 17 3", "result wyn notice 19", "result odo 20")
    whole, final = (chasegame("export", "--dice", *flags).out for flags in ([], ["--final"]))
    assert "Notice 3" in whole and whole.count("The thief: ") == 1 and "Override" in whole
    assert "Notice 3" not in final and "Notice 19" in final and "Override" not in final
    assert "traitor" in final and final.count("# Lane") == final.count("## Round 1") == 1
    assert sat.ranges["odo"] != sat.ranges["brin"] and final.count("Odo (") + final.count("Odo: ") == 1


@pytest.mark.parametrize("rules", sets.forms())
def test_a_summary_fits_a_chat_message_however_many_run(rules):
    crowd = [{"use": "guard", "id": f"g{n}", "name": f"Guard number {n} of the watch"} for n in range(30)]
    for pursuers in (FOUR, crowd):
        said = players.summary(Sat(lane(pursuers=pursuers), rules, "none").session, "")
        assert said.startswith("Round 1 of 9, the lane.") and len(said) <= players.CHAT and "\n" not in said
        assert pursuers is crowd or all(each["name"] in said for each in FOUR)


def test_a_summary_says_what_happened_and_keeps_secrets():
    said = played("wyn shortcut 20").type("summary").shown[0].text
    assert "Wyn: Find Shortcut." in said and "Wyn out." in said and "ambush" not in said


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(dict(attrs).get("class") or tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("rules", sets.forms())
def test_the_page_has_every_part_and_keeps_text_as_text(chasegame, tmp_path, rules):
    names = [f'{{ use = "thief", id = "{id}", name = "{id} {HOSTILE}" }}' for id in ("ann", "ben")]
    (party := tmp_path / "party.toml").write_text(f"runners = [{', '.join(names)}]", encoding="utf-8")
    chasegame("rules", "--prep", "rooftops", "--with", party, "--rules", rules, "-o", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert {"prep", "reference", "track", "cards"} <= {*page.tags} and page.tags.count("article") == 2
    assert {"script", "img", "a", "link"}.isdisjoint(page.tags) and f"Ben {HOSTILE}" in page.text
    assert (
        Page(chasegame("rules", "--prep", party, "--rules", rules, "--html").out).tags.count("article") == 2
    )


@pytest.mark.parametrize(
    "listing", [each for each in library.catalogue() if each.path.parent == library.SHIPPED]
)
def test_every_shipped_scenario_has_a_card_for_everyone(chasegame, listing):
    scenario = library.find(listing.id)
    for rules in scenario.supported:
        page = Page(
            chasegame("rules", "--prep", listing.id, "--rules", rules, "--people", "all", "--html").out
        )
        hazards = sum(each.hazard for each in scenario.pursuers)
        assert page.tags.count("article") == len(scenario.everyone) - hazards and "$" not in page.text


def test_prep_takes_a_save_as_it_stands_and_a_party(chasegame):
    played("set brin speed 60", "add Pim speed 30 athletics 3", "save tonight")
    out = chasegame("rules", "--prep", "tonight").out
    assert "it is round 1" in out and "Speed 60" in out and "**Pim**" in out
    assert Page(chasegame("rules", "--prep", "tonight", "--html").out).tags.count("article") == 5
    cards = chasegame("rules", "--prep", SAMPLES / "friends.toml", "--people", "all").out.partition(
        "## Cards"
    )[2]
    assert "### Gran" in cards and "| Scare Away | Intimidate +14 |" in cards and "| Carry |" in cards


def test_show_goes_back_only_when_the_story_does():
    sat, shown = Sat(lane()).until("round").type("next"), []
    window = _Window(SimpleNamespace(show=shown.append, flush=lambda: None))
    window.update(sat.until("round").type("obstacle now minor moat").session)
    for line in ("rounds +1", "", "", "", "", "rounds -1"):
        window.update(sat.type(line).session)
    assert sat.chase.round > 2 and "goes back" not in repr(shown)
    window.update(sat.type("undo 6").session)
    assert "goes back" in repr(shown)


def test_only_the_members_who_are_named_get_a_card(chasegame, tmp_path):
    (path := tmp_path / "lane.toml").write_text(
        tomli_w.dumps(lane(lead=PARTY, pursuers=[{"use": "hound"}])), encoding="utf-8"
    )
    for people, wanted in (("wyn,hound", ["Wyn", "The hound"]), ("party", ["Sable", "Brin", "Wyn", "Odo"])):
        cards = chasegame("rules", "--prep", path, "--people", people).out.partition("## Cards")[2]
        assert re.findall(r"^### (.*)", cards, re.M) == wanted
    assert chasegame("rules", "--prep", path, "--people", "zed").status == 2
