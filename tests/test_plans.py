"""Whole plans and standing orders, against what good play would do in the real chase."""

import random
from copy import copy
from functools import cache
from itertools import islice

import pytest
from generated import questions

from chasegame.analysis import plans
from chasegame.analysis.judge import Sight
from chasegame.analysis.standing import Standing
from chasegame.analysis.study import Study
from chasegame.engine.table import Move
from chasegame.rules.turn import SPECIAL, Part, turn_for, usual
from chasegame.scenario import library


@cache
def study_of(name, rules):
    return Study(library.find(name), rules)


def asked(study, wanted, games=40):
    for seed in range(games):
        for game in questions(study.scenario, study.rules, random.Random(seed)):
            if wanted(game.state, game.question):
                yield game.state, game.question


def test_a_leap_at_one_of_a_party_is_not_taken_for_the_whole_catch():
    study = study_of("wassail", "d20")
    chase, choice = next(asked(study, lambda chase, choice: Move("leap") in choice.moves))
    listed = plans.options(plans.parts_from(chase, choice), study.opponents)
    real = study.judge.worths(
        chase, choice._replace(moves=[each.plan[0] for each in listed]), Sight.FAR, True
    )
    assert plans.worths(study.judge, listed) == pytest.approx(real)


def test_a_d6_list_has_good_plays_own_plan_in_every_detail():
    study, unusual = study_of("asteroid-field", "d6"), 0

    def is_good(option):
        made = zip(option.parts, option.plan, strict=True)
        return all(
            study.opponents.choose("seasoned", *part, 0.0) == move._replace(seat=0) for part, move in made
        )

    for chase, choice in islice(asked(study, lambda chase, choice: choice.ask == "heading"), 8):
        parts = plans.parts_from(chase, choice)
        (best,) = filter(is_good, plans.options(parts, study.opponents))
        unusual += best.plan not in [each.plan for each in plans.options(parts, None)]
    assert unusual


def test_good_plays_plan_reads_like_no_other_and_hides_no_second_stunt():
    for name, player in (("dogfight", 1), ("asteroid-field", 0)):
        study, turn = study_of(name, "d6"), turn_for("d6")

        def own(chase, choice, player=player):
            return (choice.who, choice.ask) == (player, "heading")

        for chase, choice in islice(asked(study, own), 30):
            listed = plans.options(plans.parts_from(chase, choice), study.opponents)
            named = [(each, each.plan[turn.gist(each.parts, each.plan)[0]]) for each in listed]
            manners = [turn.manner(each.parts, each.plan, main._replace(seat=0), "") for each, main in named]
            assert manners.count("Coast, and fire") <= 1
            assert all(sum(move.verb in SPECIAL for move in each.plan) <= 1 for each in listed)


def test_a_stunt_that_goes_with_turning_about_says_so():
    study, turn = study_of("asteroid-field", "d6"), turn_for("d6")
    ore = Move("stunt", what="ore")
    parts = plans.parts_from(*next(asked(study, lambda chase, choice: ore in choice.moves)))
    said = {}
    for heading in ("away", "toward"):
        option, _ = plans.completed(parts, [ore, Move(heading)], None)
        said[heading] = turn.manner(option.parts, option.plan, ore, "Ore")
    assert said == {"away": "Ore", "toward": "Ore, turning on them"}


def test_keeping_pace_names_its_check_only_while_that_is_still_to_roll():
    study, numbers = study_of("cordon", "d20"), {}
    for ask in ("action", "attitude"):
        chase, choice = next(
            asked(study, lambda chase, choice, ask=ask: (choice.who, choice.ask) == (1, ask))
        )
        option, _ = plans.completed(plans.parts_from(chase, choice), [Move("stay")], None)
        numbers[ask] = turn_for("d20").gist(option.parts, option.plan)[1]
    assert not numbers["action"] and numbers["attitude"][0].startswith("Ride +")


def test_a_standing_order_takes_an_everyday_move_that_is_a_little_better():
    study = study_of("asteroid-field", "d6")
    for chase, choice in asked(study, lambda chase, choice: choice.ask == "evasion"):
        move, _ = Standing().answer(study.opponents, chase, choice)
        if move and move != usual(chase, choice):
            both = choice._replace(moves=[move, usual(chase, choice)])
            taken, passed = study.judge.worths(chase, both, Sight.FAR)
            assert taken > passed
            return
    raise AssertionError("it always took the usual move")


def test_hunches_pass_over_no_move_that_is_the_best():
    study, spared = study_of("highway", "d6"), 0
    full = Study(study.scenario, "d6").judge
    full.outlook.near.look_ahead = unhurried = copy(full.look_ahead)
    unhurried.replying = ()
    for chase, choice in islice(asked(study, lambda chase, choice: choice.who == 0), 40):
        ranked, worths = study.judge.ranked(chase, choice, Sight.FAR), full.worths(chase, choice, Sight.FAR)
        assert max(ranked) == pytest.approx(max(worths)) == worths[ranked.index(max(ranked))]
        assert all(hope > worth - 1e-6 for hope, worth in zip(ranked, worths, strict=True))
        spared += ranked != pytest.approx(worths)
    assert spared


def test_a_plan_is_put_again_when_a_later_attitude_undercuts_it_and_not_when_it_was_always_poor():
    study, turn, seen = study_of("midwife", "d20"), turn_for("d20"), set()
    for chase, choice in asked(study, lambda chase, choice: (choice.who, choice.ask) == (0, "action")):
        foreseen = turn.as_foreseen(Part(chase, choice))
        for move in choice.moves if foreseen and not chase.obstacle else ():
            planned = Standing().decided(chase, choice, (move,))
            assert planned.answer(study.opponents, foreseen, choice)[0] == move
            seen.add(planned.answer(study.opponents, chase, choice)[0] == move)
        if len(seen) == 2:
            return
    raise AssertionError(seen)
