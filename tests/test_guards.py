"""What a new rule could break in silence: the odds, the cut into pairs, and the opponents' look-ahead."""

import random
from collections import Counter, defaultdict
from dataclasses import fields, replace
from fractions import Fraction

import pytest
import tomli
from brute_force import TooMany, endings
from generated import full_sample, generate, questions
from support import SAMPLES, Script, ended, scenario

from chasegame.analysis.estimate import features
from chasegame.analysis.foresight.scope import Scope
from chasegame.analysis.judge import Judge, Sight
from chasegame.analysis.odds import odds
from chasegame.analysis.pairs import part_of, supposing
from chasegame.analysis.study import Matchup, Study
from chasegame.analysis.walk import plan_of
from chasegame.engine.game import Chose, Game, Rolled
from chasegame.engine.table import NOBODY
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.ruleset import rule_set
from chasegame.scenario import library
from chasegame.wording import wording

GOOD = Matchup("seasoned", "seasoned", 0)
every_set = pytest.mark.parametrize("rules", sets.forms())
DUEL = tomli.loads((SAMPLES / "duel.toml").read_text())


def by_brute_force(chase, choice, move, watched):
    start = supposing(chase)
    if (until := look_ahead(chase.rules.name).horizon(choice)) is None:
        start.drop_later()
    ranges, stakes = {who: defaultdict(Fraction) for who in chase.followers}, defaultdict(Fraction)
    for after, seen, chance in endings(
        start, move, chase.rules.autopilot, lambda state: state.next_step[0] is until, watched
    ):
        for who in ranges:
            ranges[who][
                ended(after) if ended(after) in ("caught", "wrecked") else after.runners[who].range
            ] += chance
        for stake in seen:
            stakes[stake] += chance
    return ranges, stakes


@every_set
def test_shown_odds_and_stakes_equal_brute_force(rules):
    rng, checked, watched = (
        random.Random(6),
        Counter(),
        {event for each in wording(rules).stakes.values() for event in each.events},
    )
    for _ in range(60):
        made = generate(rules, rng)
        for game in questions(made, rules, rng) if len(made.pursuers) <= 2 else ():
            move = rng.choice(game.question.moves)
            if checked[move.verb] >= 4:
                continue
            try:
                ranges, stakes = by_brute_force(game.state, game.question, move, watched)
            except TooMany:
                checked[move.verb] += 0.5
                continue
            shown = odds(
                game.state, game.question, plan_of(game.question, move), {kind: [kind] for kind in watched}
            )
            if (
                len(ranges) > 1
                and shown.ranges != ranges
                and any("caught" in each for each in ranges.values())
            ):
                # Where everyone moves at once, a follower's odds count its own catch and not another's.
                assert all(
                    each.get("caught", 0) <= ranges[who]["caught"] for who, each in shown.ranges.items()
                )
                continue
            assert (shown.ranges, shown.stakes) == (ranges, stakes), move
            checked.update([move.verb, "all", *(["stakes"] if stakes else [])])
    assert checked["all"] >= 15 and checked["stakes"] >= 3


def test_the_leads_stakes_count_once_however_many_follow():
    pack = [DUEL["pursuers"][0] | {"id": name} for name in "abc"]
    play = Script(DUEL | {"pursuers": pack, "obstacles": [DUEL["obstacles"][1] | {"round": 1}]})
    play.feed(1, 2, 3, 4, *["balanced"] * 3)
    stakes = odds(
        play.chase, play.question, plan_of(play.question, play.question.moves[1]), {"crashes": ["crashes"]}
    ).stakes
    assert play.question.ask == "attitude" and stakes == {("crashes", 0): Fraction(7, 20)}


def shared(chase):
    return chase.place, chase.turning, chase.obstacle, chase.scripted, chase.drawn, chase.round


def own(runner):
    """Less what a pair renumbers, and the speed bonus that a latecomer resets for everyone."""
    skipped = ("team", "mark", "orders", "faster")
    found = {slot.name: getattr(runner, slot.name) for slot in fields(runner) if slot.name not in skipped}
    return found | {"hits": [hit._replace(by=0) for hit in found.get("hits", ())]}  # `by` is a team


@every_set
def test_a_followers_step_keeps_the_contract_that_lets_odds_treat_it_apart(rules):
    rng, checked = random.Random(7), 0
    for _ in range(60):
        *_, game = (None, *questions(generate(rules, rng), rules, rng))
        for before, entries, after in game.played if game else ():
            who, lead = before.next_step[1], before.lead
            if who in (NOBODY, lead) or after.ending or after.lead != lead:
                continue
            aims = {entry.move.target for entry in entries if isinstance(entry, Chose)}
            aims |= {order.target for order in getattr(before.runners[who], "orders", ())}
            assert shared(before) == shared(after)
            for other in set(before.followers) - {who} - aims:
                assert own(before.runners[other]) == own(after.runners[other])
            if entries and aims <= {NOBODY, lead}:
                pair = alone(part_of(before, [who]), entries)
                assert [own(each) for each in pair.runners] == [own(after.runners[at]) for at in (lead, who)]
                checked += 1
    assert checked > 500


def alone(pair, entries):
    given = iter([entry for entry in entries if isinstance(entry, Chose | Rolled)])

    class Again:
        decided = None

        def roll(self, who, roll):
            return roll.read(next(each for each in given if isinstance(each, Rolled)).faces)

        def choose(self, who, menu, moves, seat):
            move = next(given).move
            return move._replace(target=min(move.target, 0))

        def tell(self, *_, **facts):
            pass

    pair.step(Again())
    return pair


def opening(made, rules):
    game = Game(Chase(made, rule_set(rules)))
    game.proceed()
    while not game.state.round:
        game.answer(game.question.roll.throw(random.Random(1).random))
    return game.state


@pytest.mark.parametrize(("rules", "most"), [("d20", 6100), ("narrative", 5400), ("d6", 6200)])
def test_look_ahead_stays_within_its_size(rules, most):
    """One more field that blurring leaves alone can double it."""
    judge = Judge(made := scenario(full_sample(rules)), rules)
    judge.worth(opening(made, rules), 0)
    assert most / 4 < len(judge.outlook.far.nodes) < most


@every_set
def test_look_ahead_knows_every_step_that_offers_a_stunt(rules):
    rng, offering = random.Random(8), set()
    for name in ("rooftops", "highway") * 15:
        for game in questions(library.find(name), rules, rng):
            if any(move.verb == "stunt" for move in game.question.moves):
                offering.add(game.state.next_step[0])
    assert offering == set(look_ahead(rules).stunting)


def test_what_a_pair_forgets_of_the_world_changes_no_worth(monkeypatch):
    made, rng = library.find("rooftops"), random.Random(9)
    asked = [(game.state, game.question) for _ in range(12) for game in questions(made, "d20", rng)]

    def worths():
        judge = Study(made, "d20").judge
        return [worth for each in asked for worth in judge.worths(*each, Sight.FAR)]

    forgetful = worths()
    monkeypatch.setattr(Scope, "bearing_on", lambda self, roles, world, *_: world)
    exact = worths()
    assert forgetful == pytest.approx(exact, abs=1e-8) and any(each.world.tries for each, _ in asked)


def test_a_pursuer_is_judged_alike_in_a_part_of_the_chase():
    """Its number there is not its place in the cast, by which its tries are kept."""
    made = library.find("rooftops")
    judge, chase = Study(made, "d20").judge, opening(made, "d20")
    fresh = judge.worth(part_of(chase, [3]), 0)
    for stunt in [each for each, owners in judge.scope.owners.items() if owners == {3}]:
        chase.world = chase.world.after_trying(stunt, 3)
    assert judge.worth(part_of(chase, [3]), 0) > fresh


def test_beside_a_rival_a_pursuers_chance_heeds_the_leads():
    """A wreck falls to the pursuers, even if the judge gives them no share of it."""
    pack = [DUEL["pursuers"][0] | {"id": "a"}, DUEL["pursuers"][0] | {"id": "b", "side": "rival"}]
    judge = Judge(made := scenario(DUEL | {"pursuers": pack}), "d20")
    near, far = opening(made, "d20"), opening(made, "d20")
    near.runners[2].band, far.runners[2].band = 1, 4
    assert features(judge, near, 1, 0.0) != features(judge, far, 1, 0.0)


def test_two_scenarios_do_not_share_a_cache():
    easy = scenario(DUEL)
    hard = scenario(DUEL | {"places": [DUEL["places"][0] | {"cover": False}]})
    Study(easy, "d20").make(GOOD, at_once=True)
    assert Study(easy, "d20").estimate(GOOD) and not Study(hard, "d20").estimate(GOOD)


def test_the_judge_sees_where_the_next_round_is():
    bare = {"id": "bare", "name": "the bare", "terrain": "close"}
    made = scenario(DUEL | {"places": [bare, DUEL["places"][0]]})
    judge, staying = Judge(made, "d20"), opening(made, "d20")
    leaving = staying.copy()
    leaving.stay, leaving.ahead = 1, made.places[1]
    assert judge.worth(leaving, 0) > judge.worth(staying, 0) + 0.05


def vehicles(**keys):
    runners = [{"id": name, "name": name, "mode": "vehicle", "d20": {"speed": 30}} for name in "abc"]
    return DUEL | {"lead": runners[0], "pursuers": runners[1:], "obstacles": []} | keys


def test_moves_measured_from_a_wrecked_lead_lapse():
    play = Script(vehicles(catch="overtake")).feed(3, 2, 1, *["balanced"] * 3, "hide", 1)
    play["a"].sheet = replace(play["a"].sheet, minion=True)
    play.feed(1)
    assert play.chase.lead == play.index("b") and play["c"].range == "medium"


def test_a_rammed_runner_takes_its_damage_and_then_falls_back():
    data = vehicles()
    data["pursuers"][0]["range"] = "point-blank"
    play = Script(data).feed(3, 2, 1, *["balanced"] * 3, "ram b", 20, 19)
    assert play.events[-3:] == [("rams", "a"), ("hurt", "b"), ("falls-back", "b")]
