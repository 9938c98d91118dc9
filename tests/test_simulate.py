import json

import pytest
from support import SAMPLES

from chasegame.analysis.simulation.runner import simulate
from chasegame.commands import simulate as command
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


def test_all_rule_sets_side_by_side(chasegame):
    policies = ("--lead", "autopilot", "--pursuers", "autopilot")
    out = chasegame("simulate", "rooftops", "--rules", "all", "--runs", 50, *policies).out
    assert out.splitlines()[1].split() == ["rules", "d20", "narrative", "d6"]


def test_ctrl_c_prints_the_report_so_far(chasegame, monkeypatch):
    results = command.results

    def interrupted(*args):
        yield next(results(*args))
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "results", interrupted)
    ran = chasegame("simulate", DUEL, "--cores", 1, "--json")
    assert 0 < json.loads(ran.out)["runs"] < 1000 and "so far" in ran.err
