"""`gauntlet`."""

from datetime import UTC, datetime
from functools import cache

import pytest
import tomli_w

from chasegame.analysis.foresight.scope import Scope
from chasegame.commands import gauntlet as command
from chasegame.dealing.gauntlet import hands
from chasegame.dealing.gauntlet.run import Run
from chasegame.dealing.shelf import Shelf
from chasegame.forms.source import Source
from chasegame.modes.adventure import flow, loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.plot import PLOT
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import sets
from chasegame.saves import progress

SHELF = Shelf(own=False)
QUICK = ("--lead", "autopilot", "--pursuers", "autopilot")


@cache
def dealt(rules="d20", seed=1):
    return loader.from_data("gauntlet", Run(SHELF, rules, seed).adventure())


def through(name, held):
    """What is held after a scene, and where it leads."""
    visit = flow.visit(dealt().plot.stops[name], frozenset(held))
    return visit.held, visit.to


def test_no_way_through_a_run_is_a_dead_end(tmp_path):
    (path := tmp_path / "run.toml").write_text(tomli_w.dumps(dealt().data), encoding="utf-8")
    examined = loader.examine(Source(path, PLOT), 2)
    assert examined.adventure and examined.errors == []


@pytest.mark.parametrize(("seed", "rules"), [*enumerate(sets.forms())])
def test_every_chase_can_be_played_with_everything_at_once(seed, rules):
    adventure = dealt(rules, seed)
    held = frozenset(["hob", *(each.id for each in adventure.plot.things)])
    for leg in adventure.plot.chases:
        record = Journey(adventure, Settings(rules, 0, lead="random", pursuers="random")).open(
            leg, held, seed
        )
        (session := Session(record)).advance()
        assert session.chase.ending and record.scenario.cast[record.scenario.seat].name == "Hob"


@pytest.mark.parametrize("seed", range(4))
def test_every_road_has_both_sides_and_seven_settings(seed):
    stages = Run(SHELF, "d20", seed).stages
    roads = [[door] for door in stages[0]]
    for stage in stages[1:]:
        roads = [
            [*road, door] for road in roads for door in stage if road[-1].id in (door.after or [road[-1].id])
        ]
    assert len(roads) == 16 and len({stage[0].setting.name for stage in stages}) == 7
    assert all({door.side for door in road} == {"lead", "pursuers"} for road in roads)


@pytest.mark.parametrize("seed", range(hands.TURNS))
def test_two_runs_in_a_row_draw_on_different_halves(seed):
    def drawn(run):
        return {*run.hand, *(place for stage in run.stages for place in stage[0].setting.places)}

    one, other = (drawn(Run(SHELF, "d20", each)) for each in (seed, seed + 1))
    assert len(one & other) <= len(one) / 5


def test_a_loss_costs_a_wound_and_the_third_ends_the_run():
    once, to = through("lost-1", ["hob"])
    assert (once, to) == ({"hob", "knee", "loss-1"}, "spoils-1")
    twice, to = through("lost-2", once)
    assert (twice - once, to) == ({"head", "loss-2"}, "spoils-2")
    rested = dealt().plot.stops["spoils-2"].choices[-1].leaves(twice)
    assert rested == {"hob", "loss-1", "loss-2", "rested"} and through("lost-3", rested)[1] == "kept"


def test_three_tricks_of_a_style_bring_a_knack_and_then_a_masterstroke():
    plot = dealt().plot
    held, gained = plot.characters[0].leaves(frozenset(["wisp"])), []
    for number in (1, 3):
        trick, gear, rest = flow.offered(plot.stops[f"spoils-{number}"], held)
        after, _ = through(trick.to, trick.leaves(held))
        gained, held = [*gained, after - held - {*trick.gain}], after
    assert gained == [{"shadow-knack"}, {"vanish"}]
    scenario = dealt().stage(plot.stops["7-open"], held)
    assert (
        Session(Journey(dealt(), Settings("d20", 0)).open(plot.stops["7-open"], held, 0))
        .chase.runners[0]
        .sheet.skills["stealth"]
        == 6 + 3 + 3
    )
    assert {"shadow-knack", "vanish"} <= Scope(scenario, "d20").worn  # the opponents allow for them


def test_the_nemesis_answers_the_way_that_you_got_away():
    adventure, plot = dealt(), dealt().plot
    ways = {each.id: each.leaves(frozenset(["hob"])) for each in plot.stops["3-open"].endings}
    assert [*ways] == [each.id for each in adventure.stage(plot.stops["3-open"], ways["ran"]).endings][:4]
    plain = adventure.stage(plot.stops["5-open"], frozenset(["hob"]))
    hid, ran, lasted, dropped = (adventure.stage(plot.stops["5-open"], held) for held in ways.values())
    sheets = [each.pursuers[0].sheets["d20"] for each in (plain, hid, ran)]
    assert plain.pursuers[0].name == "the Locksmith"
    assert sheets[1].skills["notice"] == sheets[0].skills["notice"] + 6 and sheets[2].modifier == 2
    assert lasted.rounds == plain.rounds + 2
    assert {each.id for each in plain.stunts} - {each.id for each in dropped.stunts} == {"drop"}


def test_a_run_ends_with_a_score_that_is_kept_and_a_story(chasegame):
    ran = chasegame("gauntlet", "--seed", 2, "--plain", *QUICK, typed=["hob", "map", "score", *["1"] * 400])
    (best,) = progress.read()["scores"]["gauntlet"]["best"]
    assert f"Your score is {best['points']:,}." in ran.out and "seed 2 (this run)" in ran.out
    assert "Door 7" in ran.out and "Your score is 0." in ran.out
    assert chasegame("export").out.startswith("# Seven Doors") and "The First Door" in chasegame("export").out
    assert f"best {best['points']:,}" in chasegame("--plain").out


def test_only_the_best_scores_are_kept():
    for points in (100, 700, -50, 300, 500, 200, 700):
        best = progress.count_score("gauntlet", points, "a run")
    assert [points for points, _ in best] == [700, 500, 300, 200, 100]


def test_a_saved_run_goes_on_as_if_unbroken(chasegame):
    flags = ("gauntlet", "--seed", 3, "--json", "--as", "fenn", *QUICK)
    whole = chasegame(*flags, typed=["1"] * 30).of("question")[-1]
    chasegame(*flags, typed=["1"] * 12)
    assert chasegame("load", "--json", typed=["1"] * 18).of("question")[-1] == whole


def test_the_daily_run_comes_from_the_date_and_the_shipped_pools(chasegame, home, monkeypatch):
    class Clock:
        @staticmethod
        def now(zone):
            return datetime(2030, 5, 1, 23, 59, tzinfo=UTC).astimezone(zone)

    monkeypatch.setattr(command, "datetime", Clock)
    (home / "content" / "pools").mkdir(parents=True)
    (home / "content" / "pools" / "broken.toml").write_text("tricks = [{}]")
    ran = chasegame("gauntlet", "--daily", "--plain", typed=["status"])
    assert "Seven Doors, 2030-05-01" in ran.out and f"Seed {datetime(2030, 5, 1).toordinal()}." in ran.out
    assert "broken.toml" in chasegame("gauntlet").err
    assert chasegame("gauntlet", "--daily", "--seed", 1).status == 2


def test_a_run_with_no_seed_follows_on_from_the_last():
    assert command._follow(35) == 35
    assert [command._follow(None) % hands.TURNS for _ in range(2)] == [0, 1]


def test_in_a_chase_the_seed_shown_is_the_one_that_deals_the_run_again(chasegame):
    out = chasegame("gauntlet", "--seed", 41, *QUICK, typed=["1", "1", "status", "score"]).out
    assert out.count("Seed ") == out.count("Seed 41.") == 1 and "No chase has ended yet." in out
