import gc
import json
import weakref
from collections import defaultdict
from random import Random

import pytest
from support import SAMPLES

from chasegame.analysis.judge import Judge
from chasegame.analysis.simulation import playtest, runner
from chasegame.analysis.simulation.bench import Bench
from chasegame.analysis.simulation.findings import how_early
from chasegame.analysis.simulation.runner import simulate
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.scenario.loader import load

DUEL = SAMPLES / "duel.toml"


@pytest.mark.parametrize(
    ("name", "policy", "exact"),
    [
        ("duel", "autopilot", 0.553542),
        ("duel", "random", 0.727886),
        ("skiffs", "autopilot", 0.560875),
        ("trench", "autopilot", 0.678724),
    ],
)
def test_the_samples_have_their_known_win_rates(chasegame, name, policy, exact):
    policies = ("--lead", policy, "--pursuers", policy)
    report = json.loads(
        chasegame("simulate", SAMPLES / f"{name}.toml", "--runs", 12000, *policies, "--json").out
    )
    assert report["lead_wins"] == pytest.approx(exact, abs=0.012)
    assert report["interval"][0] < report["lead_wins"] < report["interval"][1]
    assert sum(report["endings"].values()) == report["runs"] == 12000


def test_the_report_is_the_same_on_any_number_of_cores():
    one, three = (simulate(load(DUEL), "d20", "rookie", "ace", 200, seed=4, cores=cores) for cores in (1, 3))
    assert one == three != simulate(load(DUEL), "d20", "rookie", "ace", 200, seed=5)


def test_each_endings_seed_replays_it(chasegame):
    report = json.loads(chasegame("simulate", DUEL, "--runs", 100, "--quick", "--json").out)
    assert len(report["seeds"]) >= 3
    for ending, seed in report["seeds"].items():
        assert chasegame("play", DUEL, "--watch", "--json", "--seed", seed).of("end")[0]["ending"] == ending


def test_the_boredom_check_names_what_is_wrong(chasegame, tmp_path):
    text = DUEL.read_text().replace("athletics = 11", "athletics = 31").replace("cover = true", "")
    (path := tmp_path / "dull.toml").write_text(
        text + '[[places]]\nid = "moon"\nname = "the moon"\nterrain = "open"\n'
    )
    out = chasegame("simulate", path, "--runs", 200).out
    for finding in (
        "plays itself for the lead",
        "ends too early",
        "in favour of the pursuers",
        "Never seen places: moon",
    ):
        assert finding in out


@pytest.mark.parametrize(
    ("by_round_2", "median", "words"),
    [
        (0.6, 2, "60% of chases are over by round 2"),
        (0.3, 3, "30% of chases are over by round 2, and half by round 3"),
        (0, 3, "half of chases are over by round 3"),
    ],
)
def test_an_early_end_is_said_once(by_round_2, median, words):
    assert how_early(by_round_2, median) == words


def test_all_rule_sets_side_by_side(chasegame):
    policies = ("--lead", "autopilot", "--pursuers", "autopilot")
    out = chasegame("simulate", "rooftops", "--rules", "all", "--runs", 5, *policies).out
    assert out.splitlines()[1].split() == ["rules", "d20", "narrative", "d6"]


def test_ctrl_c_prints_the_report_so_far(chasegame, monkeypatch):
    results = playtest.results

    def interrupted(*args):
        yield next(results(*args))
        raise KeyboardInterrupt

    monkeypatch.setattr(playtest, "results", interrupted)
    ran = chasegame("simulate", DUEL, "--cores", 1, "--json")
    assert 0 < json.loads(ran.out)["runs"] < 1000 and "so far" in ran.err


def duel(tmp_path, more):
    (path := tmp_path / "duel.toml").write_text(DUEL.read_text() + more)
    return path


STUNTS = """
[[stunts]]
id = "trip"
label = "Trip over"
uses = "any"
success = { close = 2 }

[[stunts]]
id = "fly"
label = "Fly away"
from_round = 3
success = { end = "escaped" }

[[stunts]]
id = "late"
label = "Wait for the thaw"
round = 99
success = { fall_back = 1 }
"""


def test_stunts_that_are_never_or_always_the_move_are_findings(chasegame, tmp_path):
    report = json.loads(chasegame("simulate", duel(tmp_path, STUNTS), "--runs", 100, "--json").out)
    trip, fly, late = report["pieces"]["stunts"].values()
    assert trip["offered"] > 0.9 and trip["chosen"] == 0 == late["offered"]
    assert fly["chosen"] > 0.7 and fly["offered"] >= fly["tried"] > 0.3 and fly["worth"] > 0.1
    for finding in ("Never on offer: stunt late.", "Never chosen: stunt trip.", "Always chosen: stunt fly."):
        assert finding in report["findings"]
    assert report["options"]["stunt trip"]["best"] == 0 < report["options"]["stunt trip"]["listed"]


def test_a_piece_that_only_goes_with_winning_is_worth_nothing(chasegame, tmp_path):
    """Waving is offered late, so those who wave mostly win. It changes nothing."""
    wave = (
        '[[stunts]]\nid = "wave"\nlabel = "Wave"\nfree = true\nfrom_round = 4\nsuccess = { text = "Bye." }\n'
    )
    args = ("--runs", 250, "--lead", "rookie", "--json")
    wave = json.loads(chasegame("simulate", duel(tmp_path, wave), *args).out)["pieces"]["stunts"]["wave"]
    assert wave["tried"] > 0.05 and abs(wave["worth"]) < 0.02


def test_a_stunts_worth_is_what_is_lost_without_it(chasegame, tmp_path):
    path = duel(
        tmp_path, '[[stunts]]\nid = "dust"\nlabel = "Kick up dust"\nfree = true\nsuccess.fall_back = 1\n'
    )
    report = json.loads(chasegame("simulate", path, "--runs", 250, "--json").out)
    curve = json.loads(chasegame("simulate", path, "--vary", "stunts.dust", "--runs", 500, "--json").out)
    dust, (present, absent) = report["pieces"]["stunts"]["dust"], curve["points"]
    lost = (present["stars"] - absent["stars"]) / 3
    assert lost > 0.1 and dust["tried"] * dust["worth"] == pytest.approx(lost, abs=0.05)


def test_the_seat_decides_whose_prompts_and_whose_losses_are_counted(chasegame):
    lead, hunter = (
        json.loads(chasegame("simulate", DUEL, "--runs", 100, "--quick", "--json", *seat).out)
        for seat in ((), ("--as", load(DUEL).pursuers[0].id))
    )
    assert lead["stars"] == hunter["stars"] == pytest.approx(3 * lead["lead_wins"])
    assert lead["idle"] is None and 0.2 < hunter["idle"] < 1 and "stay" in hunter["options"]
    for each in (lead, hunter):
        assert 0.5 < each["questions"] < 2.5 and 0 < each["flat"] < 1 and "boredom" not in each
    for mine, theirs in zip(*(each["pieces"]["places"].values() for each in (lead, hunter)), strict=True):
        assert (mine["won"], mine["lost"]) == (theirs["lost"], theirs["won"])


def test_check_and_simulate_agree(chasegame, tmp_path):
    path = duel(tmp_path, "[expect.d20]\nwins = [0, 100]\nover_rote = 90\nflat = 0\nruns = 60\n")
    report = json.loads(chasegame("simulate", path, "--runs", 60, "--json").out)
    ran = chasegame("check", path, "--simulate")
    assert f"wins {round(100 * report['lead_wins'], 1):g}% of 60" in ran.out and "--runs 60" in ran.out
    assert f"takes {round(100 * report['boredom']['gain']['lead'], 1):g} points more" in ran.err
    assert f"{round(100 * report['flat'], 1):g}% of" in ran.err and "2 errors" in ran.err


def test_the_report_fits_a_screen_unless_more_is_asked_for(chasegame):
    short, full = (chasegame("simulate", DUEL, "--runs", 60, *more).out for more in ((), ("--full",)))
    assert len(short.splitlines()) <= 24 < len(full.splitlines())
    assert "Worth to the lead" in short and "--seed N" in full


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("you.d20.skills.athletics=0..30", [0, 5, 10, 15, 20, 25, 30]),
        ("pursuers.guard.range = Long..short", ["short", "medium", "long"]),
        ("lead.d6.dexterity=2D+2..3D+1", ["2D+2", "3D", "3D+1"]),
        ("lead.narrative.skills.athletics=[1, 1], [5, 5]", [[1, 1], [5, 5]]),
        ("pursuers.guard.d20.skills.perception=25,-5", [25, -5]),
    ],
)
def test_vary_sweeps_any_kind_of_number(chasegame, tmp_path, vary, values):
    (path := tmp_path / "lane.toml").write_text(
        'title = "Lane"\nrounds = 4\nlead.use = "thief"\npursuers = [{ use = "guard" }]\n'
        'places = [{ id = "lane", name = "the lane", terrain = "open", cover = true }]\n'
    )
    curve = json.loads(chasegame("simulate", path, "--vary", vary, "--runs", 100, "--cores", 1, "--json").out)
    assert [each["value"] for each in curve["points"]] == values
    assert curve["points"][0]["lead_wins"] < curve["points"][-1]["lead_wins"]


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ("rounds", "needs from 1 to 30 values"),
        ("rouds=3..5", "Did you mean rounds?"),
        ("pursuers.nobody.range=short..long", "There is no nobody in pursuers"),
        ("lead.d20=1..3", "is a table"),
        ("rounds=0..5", "from 1 to 1,000"),
        ("rounds=3..x", "must be a whole number"),
        ("=3", "takes a key and its values"),
        ("things.rope", "It has none"),
        ("title=a..b", "no steps"),
    ],
)
def test_a_bad_sweep_says_why(chasegame, vary, says):
    ran = chasegame("simulate", DUEL, "--vary", vary)
    assert ran.status == 2 and says in ran.err


PACK = (
    'title = "Lane"\nrounds = 4\nlead.use = "thief"\n'
    'pursuers = [{ use = "guard" }, { use = "tracker", arrives = 0 }, { use = "courier" }]\n'
    'places = [{ id = "lane", name = "the lane", terrain = "open", cover = true }]\n'
)


def test_a_sweep_keeps_its_seat_when_another_pursuer_is_taken_out(chasegame, tmp_path):
    (path := tmp_path / "pack.toml").write_text(PACK)
    args = (
        "simulate",
        path,
        "--runs",
        200,
        "--lead",
        "autopilot",
        "--pursuers",
        "autopilot",
        "--as",
        "courier",
    )
    curve = json.loads(chasegame(*args, "--vary", "pursuers.guard", "--json").out)
    assert curve["side"] == "pursuers" and [each["value"] for each in curve["points"]] == ["with", "without"]
    assert curve["points"][0]["lead_wins"] < curve["points"][1]["lead_wins"]
    ran = chasegame(*args, "--vary", "pursuers.courier")
    assert ran.status == 2 and "takes courier out" in ran.err


def test_the_curve_is_drawn_for_the_seats_side_with_values_as_the_file_spells_them(chasegame, tmp_path):
    (path := tmp_path / "pack.toml").write_text(PACK)
    args = ("simulate", path, "--runs", 20, "--as", "guard", "--vary", "places.lane.cover=true,false,true")
    points, rows = (
        json.loads(chasegame(*args, "--json").out)["points"],
        chasegame(*args).out.splitlines()[2:-1],
    )
    assert [row.split("  ")[1] for row in rows] == ["true (now)", "false"]
    assert [row.count("#") for row in rows] == [round(40 * (1 - each["lead_wins"])) for each in points]


def test_a_pursuer_who_never_comes_is_worth_nothing(chasegame, tmp_path):
    (path := tmp_path / "pack.toml").write_text(PACK)
    pursuers = json.loads(chasegame("simulate", path, "--runs", 150, "--json").out)["pieces"]["pursuers"]
    assert (
        pursuers["tracker"]["catches"] == 0
        and abs(pursuers["tracker"]["worth"]) <= pursuers["tracker"]["margin"]
    )
    assert pursuers["courier"]["worth"] < -0.05 and pursuers["courier"]["catches"] > 0


def test_rote_plays_one_move_at_each_question_whatever_the_range_and_round():
    bench, picks = Bench(load(DUEL), "d20"), {"rote": defaultdict(set), "seasoned": defaultdict(set)}
    for policy, seen in picks.items():
        for seed in range(60):
            chase = bench.start.copy()

            def choose(*asked, chase=chase, policy=policy, seen=seen):
                move = bench.opponents.choose(policy, chase, choice := Choice(*asked), 0.5)
                seen[choice.who, choice.ask, chase.obstacle or chase.place, tuple(choice.moves)].add(move)
                return move

            chase.run(Sampling(Random(seed).random, choose))
    assert max(map(len, picks["rote"].values())) == 1 < max(map(len, picks["seasoned"].values()))


def test_what_the_autopilot_never_picks_is_no_finding(chasegame, tmp_path):
    args = ("--runs", 40, "--lead", "autopilot", "--json")
    report = json.loads(chasegame("simulate", duel(tmp_path, STUNTS), *args).out)
    assert report["pieces"]["stunts"]["trip"]["chosen"] == 0
    assert not [each for each in report["findings"] if "Never chosen" in each]


def test_the_advice_fits_the_rule_set(chasegame, tmp_path):
    (path := tmp_path / "pack.toml").write_text(PACK.replace("rounds = 4", "rounds = 1"))
    reports = json.loads(chasegame("simulate", path, "--rules", "all", "--runs", 20, "--json").out)
    for rules, word in {"d20": "running skill", "narrative": "a rank of", "d6": "a pip or two"}.items():
        assert word in reports[rules]["boredom"]["findings"][-1]


def test_every_json_key_is_in_the_manual(chasegame):
    manual = (SAMPLES.parents[1] / "docs/json.md").read_text(encoding="utf-8")
    report = json.loads(chasegame("simulate", DUEL, "--runs", 20, "--json").out)
    curve = json.loads(chasegame("simulate", DUEL, "--runs", 20, "--vary", "rounds=3", "--json").out)
    figures = [key for kind in report["pieces"].values() for piece in kind.values() for key in piece]
    keys = [*report, *report["boredom"], *figures, *curve, *curve["points"][0]]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_a_worker_frees_the_look_ahead_that_it_drops(monkeypatch):
    monkeypatch.setattr(runner, "_worker", lambda rules: Judge(load(DUEL), rules).scope, raising=False)
    scope = weakref.ref(runner._play("d20"))
    gc.collect()
    assert scope() is None
