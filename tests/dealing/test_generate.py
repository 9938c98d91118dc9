"""`generate`, and the pools that it deals from."""

import re
from itertools import product
from pathlib import Path

import pytest
import tomli

from chasegame.analysis.simulation.runner import simulate
from chasegame.authoring.checking import check_file
from chasegame.dealing import fairness
from chasegame.dealing.dealer import Dealer, Order, entry
from chasegame.dealing.generating import generate
from chasegame.dealing.shelf import SHIPPED, Shelf
from chasegame.dealing.writing import as_toml
from chasegame.rules import sets
from chasegame.rules.terms import MODES, SIDES
from chasegame.scenario.loader import from_data

SHELF = Shelf(own=False)
DOCS = (Path(__file__).parents[2] / "docs" / "generating.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", DOCS, re.S)


@pytest.fixture
def pool(home):
    def write(name, text):
        (folder := home / "content" / "pools").mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    return write


@pytest.mark.parametrize(("number", "kind"), [*enumerate(product(SHELF.settings, sets.forms(), SIDES))])
def test_every_kind_of_chase_passes_check_and_can_be_played_out(tmp_path, number, kind):
    name, rules, side = kind
    scenario = generate(SHELF, number, rules, side, name=name)
    (path := tmp_path / "dealt.toml").write_text(as_toml(scenario.data), encoding="utf-8")
    assert tomli.loads(path.read_text(encoding="utf-8")) == scenario.data
    assert check_file(path).findings == []
    assert (scenario.supported, scenario.side_of(scenario.seat)) == ((rules,), side)
    assert scenario.cast[scenario.seat].goal and scenario.events and len(scenario.places) == 5
    assert simulate(scenario, rules, "random", "random", 10, cores=1).runs == 10
    odds = fairness.lead_odds(scenario) * (1 if side == "lead" else -1)
    assert fairness.log_odds(0.52) < odds < fairness.log_odds(0.75)


@pytest.mark.parametrize("path", sorted(SHIPPED.iterdir()), ids=lambda path: path.name)
def test_a_shipped_pool_is_sound(path):
    assert check_file(path).findings == []


def test_a_pools_prose_is_read_from_both_sides(chasegame, pool):
    ran = chasegame("check", pool("market.toml", EXAMPLE.replace("send[s]", "sends")))
    assert ran.status == 0 and "market.toml:1: warning" in ran.err and "send[s]" in ran.err


def test_the_pools_are_deep():
    assert {each.mode for each in SHELF.settings.values()} == set(MODES) and len(SHELF.tricks()) >= 40
    for setting in SHELF.settings.values():
        assert len(setting.places) >= 12 and all(each.prop and each.cut for each in setting.places)
        assert {each.against for each in setting.twists} == set(SIDES)


def test_a_seed_gives_one_file_and_the_file_says_how_to_make_it(chasegame):
    first = chasegame("generate", "--mode", "Ship", "--side", "pursuers").out
    assert chasegame(*first.splitlines()[0].split()[3:]).out == first
    assert tomli.loads(first)["lead"]["mode"] == "ship"
    assert len({chasegame("generate", "--seed", seed).out.partition("\n")[2] for seed in (0, 1, -1)}) == 3


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--mode", "shp"], "Did you mean ship?"),
        (["--rules", "d8"], 'There is no rule set called "d8"'),
        (["--setting", "markt"], "Did you mean market?"),
        (["--setting", "market", "--mode", "ship"], "not for --mode ship"),
    ],
)
def test_a_bad_flag_is_refused(chasegame, flags, said):
    ran = chasegame("generate", *flags)
    assert ran.status == 2 and said in ran.err and not ran.out


@pytest.mark.parametrize("rules", sets.forms())
def test_a_harder_order_gets_faster_pursuers_and_leaves_a_brought_sheet_alone(rules):
    setting = SHELF.settings["wilds"]
    lead = entry(setting.leads[0])
    easy, hard = (
        Dealer(
            setting, SHELF.tricks("mount"), Order(rules, "lead", 1, lead, brought=True, chance=each)
        ).deal()
        for each in (0.85, 0.35)
    )
    paces = [fairness.features(from_data("dealt", each))["first-pace"] for each in (easy, hard)]
    assert paces[0] < paces[1]
    assert easy["lead"][rules] == hard["lead"][rules] == lead[rules]


def test_the_manuals_example_adds_to_a_setting(chasegame, pool):
    assert "a pool: 1 place, 1 trick" in chasegame("check", pool("market.toml", EXAMPLE)).out
    shelf = Shelf()
    dealt = [generate(shelf, seed, "d20", "lead", name="market") for seed in range(8)]
    assert any("wells" in each.place_named for each in dealt)
    assert "marbles" in [each.id for each in shelf.tricks("foot")]
    assert "marbles" not in [each.id for each in (*shelf.tricks("ship"), *Shelf(own=False).tricks("foot"))]
    assert "market" not in chasegame("list").out.partition("Your own")[0].replace("market ", "")


def test_a_new_setting_is_dealt_from(chasegame, pool):
    text = (
        (SHIPPED / "wilds.toml").read_text(encoding="utf-8").replace('prize = "the', 'prize = "the $5 [/x]')
    )
    pool("Fen Edge.toml", text)
    files = [chasegame("generate", "--setting", "fen-edge", "--seed", seed) for seed in range(2)]
    assert {each.status for each in files} == {0} and all("the $5 [/x]" in each.out for each in files)


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "said"),
    [
        ("market.toml", "$who send", "$whom send", 1, "$whom stands for nothing"),
        ("market.toml", 'terrain = "tight"', 'terain = "tight"', 4, "Did you mean terrain?"),
        ("market.toml", 'terrain = "tight"', 'terrain = "tight"\ndeck = "market"', 5, "are dealt"),
        ("market.toml", "fall_back = 2", 'face = "pit"', 10, 'No card has the id "pit"'),
        ("market.toml", "[[places]]", 'leads = [{ use = "outlaw" }]\n[[places]]', 1, "mode is foot"),
        ("mine.toml", "", "", 1, "A setting needs at least 1 [[leads]]"),
    ],
)
def test_a_mistake_in_a_pool_is_reported_at_its_entry(chasegame, pool, name, old, new, line, said):
    path = pool(name, EXAMPLE.replace(old, new, 1))
    for ran in (chasegame("check", path), chasegame("generate")):
        assert ran.status == 1 and f"{name}:{line}: error" in ran.err and said in " ".join(ran.err.split())


@pytest.mark.parametrize("flag", ["--mode", "--setting", "--rules"])
def test_an_empty_flag_is_refused(chasegame, flag):
    ran = chasegame("generate", flag, "")
    assert (ran.status, ran.out) == (2, "") and 'called ""' in ran.err
