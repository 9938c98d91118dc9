"""The opponents and the coach."""

import random
import re
import sys
from pathlib import Path

import pytest
import tomli
from support import SAMPLES, Script, scenario

from chasegame.analysis import study
from chasegame.analysis.foresight.graph import Graph
from chasegame.analysis.judge import Sight
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.simulation.bench import Bench
from chasegame.analysis.study import Study
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.review import Coach
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.scenario import library

sys.path.insert(0, str(Path(__file__).parent.parent / "benchmarks"))
from exact import Solver  # noqa: E402

DUEL = SAMPLES / "duel.toml"


def duel(**keys):
    return tomli.loads(DUEL.read_text()) | keys


@pytest.mark.parametrize("seed", range(3))
def test_ace_is_within_a_point_of_perfect_on_short_random_duels(seed):
    data, rng = duel(rounds=2), random.Random(seed)
    for sheet in (data["lead"]["d20"], data["pursuers"][0]["d20"]):
        sheet["skills"] = {skill: rng.randint(4, 15) for skill in sheet["skills"]}
    solver = Solver(scenario(data), "d20")
    for other in ("autopilot", "perfect"):
        assert solver.lead_wins("ace", other) == pytest.approx(solver.lead_wins("perfect", other), abs=0.01)
        assert solver.lead_wins(other, "ace") == pytest.approx(solver.lead_wins(other, "perfect"), abs=0.01)


def test_balanced_is_left_unweighed_only_where_it_is_not_the_best():
    made, seen = library.find("house-detective"), set()
    opponents = Study(made, "d20").opponents
    judge = opponents.judge

    def choose(*asked):
        choice = Choice(*asked)
        if choice.ask == "attitude":
            worths = dict(zip(choice.moves, judge.worths(chase, choice, Sight.FAR), strict=True))
            kept = judge.contenders(chase, choice).moves
            assert max(map(worths.get, kept)) == max(worths.values())
            seen.add((len(kept), max(worths, key=worths.get).verb == "balanced"))
        return opponents.choose("seasoned", chase, choice, 0.0)

    for seed in range(5):
        chase = Chase(made, rule_set("d20"))
        chase.run(Sampling(random.Random(seed).random, choose))
    assert seen >= {(2, False), (3, True)}


def test_seasoned_beats_the_weaker_policies_on_both_sides():
    bench, seeds = Bench(library.find("rooftops"), "d20"), range(60)
    good = bench.play("seasoned", "seasoned", seeds).stars
    for weak in ("rookie", "random", "autopilot"):
        lead, pursuers = bench.play(weak, "seasoned", seeds), bench.play("seasoned", weak, seeds)
        assert lead.stars < good < pursuers.stars
        assert (pursuers.stars - lead.stars) / 3 / len(seeds) / 2 > 0.05


def test_a_decision_does_not_depend_on_the_dice_to_come_or_on_earlier_games():
    made = scenario(duel())
    used = Study(made, "d20")
    for seed in range(20):
        Session(Record(made, Settings("d20", seed, lead="ace")), used).advance()
    first_moves = set()
    for seed in range(20):
        session = Session(Record(made, Settings("d20", seed, lead="ace")), used if seed % 2 else None)
        session.advance()
        first_moves.add(session.record.pages[0].answers[2].value)
    assert len(first_moves) == 1


@pytest.mark.parametrize("level", ["rookie", "seasoned"])
def test_temper_changes_how_a_runner_plays(level):
    def reckless(temper):
        data = duel()
        data["pursuers"][0]["temper"] = temper
        tally = Bench(scenario(data), "d20").play("autopilot", level, range(150))
        return tally.shares("pursuers", "attitude").get("reckless", 0)

    assert reckless("bold") > reckless("wary") + 0.15


def test_one_of_a_pack_cuts_ahead_while_another_presses():
    data = duel(rounds=8)
    warden = data["pursuers"][0] | {"range": "medium"}
    warden["d20"]["skills"]["notice"] = 7
    data["pursuers"] = [warden, warden | {"id": "twin"}]
    made, splits = scenario(data), []
    opponents = Study(made, "d20")
    for seed in range(60):
        session = Session(Record(made, Settings("d20", seed, lead="autopilot")), opponents)
        session.play_round()
        verbs = [getattr(answer.value, "verb", "") for answer in session.record.pages[0].answers]
        splits.append((verbs.count("shortcut"), verbs.count("stay")))
    assert splits.count((1, 1)) > splits.count((2, 0))


def test_an_opponent_takes_the_only_move_that_can_win():
    script = Script(duel(rounds=1)).feed(10, 10, "balanced", "balanced", 1, "extend", 1, 20)
    move = Opponents(script.scenario, "d20").choose("seasoned", script.chase, script.question, 0.0)
    assert move.verb == "leap"


def test_a_hint_names_the_move_its_numbers_and_an_estimate(chasegame, tmp_path):
    (path := tmp_path / "sly.toml").write_text(DUEL.read_text().replace("stealth = 14", "stealth = 22"))
    ran = chasegame("play", path, "--json", "--dice", "manual", typed=["10", "10", "cautious", "1", "hint"])
    hint = ran.of("info")[0]
    assert re.match(r"Best: hide\. You pull away for certain, against 34% if you run", hint["text"])
    assert (hint["best"], hint["chance"]) == ("hide", None) and "winning" not in hint["text"]


def test_the_review_finds_a_blunder_and_retry_returns_to_it():
    data = duel()
    data["lead"]["d20"]["skills"]["stealth"] = 0
    session = Session(Record(scenario(data), Settings("d20", 3).seated(0)))
    session.advance()
    while not session.chase.ending:
        session.answer(session.question.moves[-1])
        session.advance()
    session.study.make(session.matchup(0), at_once=True)
    coach = Coach(session)
    review = coach.review(reasons=True)
    assert (review.slips[0].made.verb, review.slips[0].better.verb) == ("hide", "extend")
    assert review.chart[-1] == ("End", float(session.chase.ending.kind != "caught"))
    assert "better to run for it" in review.remarks[2]
    again = coach.retry("1")
    assert again.chase.key() == review.slips[0].chase.key() and again.settings.seed != 3
    assert session.chase.ending


def test_a_study_changes_no_move_and_spares_the_look_ahead(chasegame, monkeypatch, tmp_path):
    def game():
        return chasegame("play", "cordon", "--json", "--seed", 2, typed=["1"] * 80).messages

    with monkeypatch.context() as patch:
        patch.setattr(study, "SHIPPED", tmp_path)
        cold = game()
    monkeypatch.setattr(Graph, "open", None)  # now nothing past the present round may be worked out
    assert game() == cold


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        (each.id, rules)
        for each in library.catalogue()
        if each.path.parent == library.SHIPPED
        for rules in each.rules
    ],
)
def test_a_shipped_study_is_not_stale(name, rules):
    bench = Bench(made := library.find(name), rules)
    bench.opponents.judge.outlook.known = lambda name: {}
    bench.play("seasoned", "seasoned", range(1))
    fresh, shipped = bench.opponents.judge.outlook.pages(), Study(made, rules).findings
    pairs = [
        (value, known.get(rest))
        for page in fresh
        for known in [shipped.page(page)]
        for rest, value in fresh[page].items()
    ]
    same = [value == known for value, known in pairs if known is not None]  # a rare position may be missing
    assert len(same) > 0.98 * len(pairs) and all(same), "Run: python -m chasegame.analysis.studying"
