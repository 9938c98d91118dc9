"""Random scenarios, and random play that checks the state after every step."""

import copy
from functools import cache

import tomli
from support import SAMPLES, scenario

from chasegame.engine.game import Game
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import NOBODY, Choice
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import BANDS, CATCHES, ENDINGS, GONE, IN, MODES, ROLES, TERRAINS


@cache
def full_sample(rules):
    return tomli.loads((SAMPLES / f"full-{rules}.toml").read_text(encoding="utf-8"))


def generate(rules, rng):
    return scenario(generated_data(rules, rng))


def generated_data(rules, rng):
    """Deals the sheets, places and cards of the set's full sample into a new scenario."""
    data = copy.deepcopy(full_sample(rules))
    sheets = [runner[rules] for runner in (data["lead"], *data["pursuers"])]

    def runner(number):
        return {
            "id": f"r{number}",
            "name": f"R{number}",
            "mode": rng.choice(MODES),
            rules: rng.choice(sheets),
        }

    data |= {"catch": rng.choice(CATCHES), "rounds": rng.randint(1, 12), "lead": runner(0), "pursuers": []}
    for number in range(1, rng.randint(2, 7)):
        side = rng.choice(ROLES + ("pursuer",) * 2) if number > 1 else rng.choice(("pursuer", "rival"))
        late = {"arrives": rng.randint(1, data["rounds"])} if rng.random() < 0.2 else {}
        data["pursuers"].append(runner(number) | {"side": side, "range": rng.choice(BANDS)} | late)
    rng.shuffle(data["places"])
    for place in data["places"]:
        place |= {"terrain": rng.choice(TERRAINS), "cover": rng.random() < 0.5}
    data["obstacles"] = [
        card for card in data["obstacles"] if rng.random() < 0.8 and card.get("round", 0) <= data["rounds"]
    ]
    data.pop("play_as", None)
    return data


def assert_legal(chase):
    runners = chase.runners
    assert sorted((chase.lead, *chase.followers)) == sorted(chase.order) == list(range(len(runners)))
    assert runners[chase.lead].status == IN
    assert 1 <= chase.round <= chase.scenario.rounds
    for who in chase.followers:
        assert 0 <= runners[who].band < len(BANDS)
        assert not runners[who].disabled or runners[who].status == GONE
    if (party := chase.party) and not chase.ending:
        members = chase.scenario.lead.members
        assert party.front in party.running if party.able else not chase.resting
        assert runners[0].disabled == (not party.able)
        assert {each.id for each in members} & chase.world.held == {members[at].id for at in party.present}
        assert not any(members[at].vital for at in party.lost)
        loads = [part.load for part in party.parts if part.order == "carry"]
        assert len(set(loads)) == len(loads) and set(loads) <= set(party.present)
        assert all(at in party.running for at, part in enumerate(party.parts) if part.load != NOBODY)
    kind = chase.ending and chase.ending.kind
    assert kind in (None, *ENDINGS)
    if kind == "caught":
        if (by := chase.ending.by) == NOBODY:  # a result made the catch, with no pursuer left to credit
            assert not chase.pursued()
        else:
            assert chase.pursues(by) and not runners[by].disabled
    if kind == "escaped":
        assert all(runners[who].status == GONE for who in chase.followers if chase.pursues(who))


def play_at_random(scene, rules, rng):
    chase = Chase(scene, rule_set(rules))

    def choose(who, menu, moves, seat):
        assert len(set(moves)) == len(moves) and chase.runners[who].status != GONE
        return rng.choice(moves)

    table = Sampling(rng.random, choose)
    for _ in range(200 * len(chase.runners) * scene.rounds):
        chase.step(table)
        assert_legal(chase)
        if chase.ending:
            return chase
    raise AssertionError("the chase never ended")


def questions(scene, rules, rng):
    """Plays at random, and yields the game at each choice."""
    game = Game(Chase(scene, rule_set(rules)))
    while not game.state.ending:
        if game.question is None:
            game.proceed()
        elif isinstance(game.question, Choice):
            yield game
            game.answer(rng.choice(game.question.moves))
        else:
            game.answer(game.question.roll.throw(rng.random))
