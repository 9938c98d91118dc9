"""Things that load but play badly, and what a scenario expects."""

import pytest
from authoring_support import DUEL, SHORT, SKIFFS, TRENCH, changed

from chasegame.analysis.simulation.runner import simulate
from chasegame.scenario.library import SHIPPED
from chasegame.scenario.loader import load

ATTIC = '\n[[places]]\nid = "attic"\nname = "the attic"\nterrain = "open"\ncover = true\n'
SNAIL = '\n[[pursuers]]\nid = "snail"\nname = "{}"\n{}\nd20 = {{ speed = {}, skills.athletics = 1 }}\n'
SHORT_TRENCH, SHORT_SKIFFS = (changed(text, "rounds = 6", "rounds = 3") for text in (TRENCH, SKIFFS))
WALL = '\n[[obstacles]]\nid = "wall"\nname = "a wall"\nkind = "barrier"\nsize = "major"\n'


@pytest.mark.parametrize(
    ("text", "source", "words"),
    [
        (DUEL + ATTIC, "[[places]]", "Nothing leads to the attic"),
        (changed(DUEL, "cover", 'rounds = 5\nnext = "attic"\ncover') + ATTIC, "[[places]]", "before round 6"),
        (DUEL + "round = 6", "round = 6", "the last is 5"),
        (DUEL + "round = 2\ncopies = 2", "copies = 2", "Drop copies"),
        (DUEL + "narration.caught = 'Got you.'", "narration.caught = 'Got you.'", "never told"),
        (changed(DUEL, '"barrier"', '"moat"'), "[[obstacles]]", "every obstacle tests Acrobatics alone"),
        (DUEL + SNAIL.format("the snail", "", 7), "d20 = { speed = 7, skills.athletics = 1 }", "set aside"),
        (DUEL + SNAIL.format("the snail", "arrives = 6", 30), "arrives = 6", "the last is 5"),
        (DUEL + SNAIL.format("The Warden", "", 30), 'name = "The Warden"', "Two runners are called"),
        (DUEL + "text = 'Stop! $who opens it.'", "text", '"You opens". Write open[s]'),
        (DUEL + "narration.avoids = '$other is near.'", "narration", "Write <are|is>"),
        (DUEL + "text = '$who crashes.'", "text", "Write crash[es]"),
        (DUEL + "text = '$other lunge[s].'", "text", "agree with $other"),
        (DUEL + "[lead.d6]", "[[pursuers]]", "d6 sheets go unused"),
        (changed(DUEL, "range", 'mode = "mount"\nrange'), "skills = { athletics = 11,", "Ride +0"),
        (changed(DUEL, '"close"\ncover = true', '"open"'), "[[places]]", "no real choice"),
        (SKIFFS, "[[places]]", "Under narrative, the lead has no real choice"),
        (TRENCH, "[[places]]", "Under d6, the lead has no real choice"),
        (
            changed(SHORT_SKIFFS, "speed = 1", "speed = 4").replace("speed = 2", "speed = 1"),
            "speed = 1",
            "settle",
        ),
        (changed(SHORT_SKIFFS, 'mode = "vehicle"', ""), "speed = 1", "Is its mode missing?"),
        (
            changed(SHORT_TRENCH, 'mode = "ship"', "").replace('"ship"', '"vehicle"'),
            'speed = "3D"',
            "Is its mode missing?",
        ),
        (changed(SHORT_TRENCH, "hull", "shields = true\nhull"), "shields = true", "never use shields"),
        (
            changed(SHORT_TRENCH, "hull", 'weapons = [{id="a", name="a", damage="1D"}]\nhull'),
            "weapons",
            "never fire",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_one_fault_gets_one_warning(desk, text, source, words):
    ((line, message),) = desk.problems(text, "warning")
    assert line.startswith(source)
    assert words in message


def test_sound_grammar_gets_no_warning(desk):
    text = "$who always win[s]. $who's legs ache. Behind $who bells ring. $other pass<es>. $who press[es] on."
    assert desk.problems(f'{DUEL}text = "{text}"', "warning") == []


def test_a_card_that_fits_no_place(desk):
    found = desk.problems(DUEL + 'places = ["attic"]' + ATTIC, "warning")
    assert found[0][0] == 'places = ["attic"]'
    assert "fits no place" in found[0][1]


def test_an_obstacle_is_impassable_only_if_the_best_roll_fails(desk):
    # DC 30: Acrobatics 8, +2 for Cautious and a 20 just make it. Under D6, 6D+1 reaches 37.
    d20 = changed(DUEL, '"close"', '"tight"').replace("athletics = 8", "athletics = 0") + WALL
    for text, passable, impassable, words in (
        (
            d20,
            ("acrobatics = 12", "acrobatics = 8"),
            ("acrobatics = 12", "acrobatics = 7"),
            "+9 against DC 30",
        ),
        (SHORT_TRENCH + WALL + "d6.difficulty = N", ("= N", "= 37"), ("= N", "= 38"), "6D+1 cannot reach 38"),
    ):
        assert desk.problems(changed(text, *passable), "warning") == []
        ((_, message),) = desk.problems(changed(text, *impassable), "warning")
        assert words in message


def test_a_shipped_card_that_is_too_hard_is_reported_at_its_place(desk):
    text = changed(DUEL, '"close"', '"tight"\ndeck = "rooftops"').replace(
        "athletics = 8, acrobatics = 12", "athletics = 1"
    )
    assert any(
        source == "[[places]]" and 'without = ["street-gap"]' in message
        for source, message in desk.problems(text, "warning")
    )


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.toml")), ids=lambda path: path.stem)
def test_shipped_scenarios_have_no_warnings(desk, path):
    ran = desk.run("check", str(path))
    assert (ran.status, ran.err) == (0, "")


def test_expectations_are_measured_for_the_side_named(desk):
    table = '[expect.d20]\nside = "pursuers"\nlevel = "random"\nagainst = "autopilot"\nruns = 200\n'
    scenario = load(desk.write(SHORT))
    tally, idle = (simulate(scenario, "d20", "autopilot", level, 200, 1) for level in ("random", "autopilot"))
    wins, median = (200 - tally.wins) / 2, tally.length(0.5)
    met = f"wins = [{int(wins)}, {int(wins) + 1}]\nmedian_rounds = [{median}, {median}]\n"
    ran = desk.run("check", str(desk.write(SHORT + table + met)), "--simulate")
    assert ran.status == 0
    assert f"the random pursuers win {wins:g}% of 200 chases" in ran.out

    missed = f"wins = [0, {int(wins) - 1}]\nmedian_rounds = [{median + 1}, 99]\nover_autopilot = 50\n"
    path = str(desk.write(SHORT + table + missed))
    assert desk.run("check", path).status == 0
    ran = desk.run("check", path, "--simulate")
    assert ran.status == 1
    assert [f"s.toml:{line}: error" in ran.err for line in (14, 15, 16)] == [True] * 3
    assert f"the autopilot wins {(200 - idle.wins) / 2:g}%" in ran.err


def test_simulating_nothing_is_not_a_silent_pass(desk):
    assert "nothing to simulate" in desk.run("check", str(desk.write(DUEL)), "--simulate").err
