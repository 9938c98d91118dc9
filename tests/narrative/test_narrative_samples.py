import random
from fractions import Fraction
from functools import partial
from itertools import chain, islice

import pytest
from narrative_support import Table
from support import SAMPLES, Script, ended, scenario

from chasegame import rulebook
from chasegame.analysis.odds import odds
from chasegame.analysis.walk import plan_of
from chasegame.engine.branching import Branching
from chasegame.engine.game import Rolled
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.rules.chase import Chase
from chasegame.rules.narrative.ruleset import other_symbols
from chasegame.rules.ruleset import rule_set
from chasegame.story import stock
from chasegame.wording import wording

RULESET = rule_set("narrative")
FULL = (SAMPLES / "full-narrative.toml").read_text()


def test_skiffs_exactly():
    chase = Chase(scenario((SAMPLES / "skiffs.toml").read_text()), RULESET)
    chase.step(
        Sampling(random.Random(0).random, partial(RULESET.autopilot, chase))
    )  # initiative cannot matter
    table, known = Branching(lambda *asked: [RULESET.autopilot(*asked)]), {}

    def mean(fork, values):
        weights = [weight for _, weight in fork.outcomes]
        return sum(weight * value for weight, value in zip(weights, values, strict=True)) / sum(weights)

    def value(state, _=None):
        if ended(state):
            return state.ending.winner == "lead"
        if (key := state.key()) not in known:
            known[key] = table.unfold(state, value, mean)
        return known[key]

    assert value(chase) == pytest.approx(0.560875, abs=5e-7)


def questions(seed):
    """Plays the full sample at random."""
    script, luck = Script(FULL), random.Random(seed)
    while question := script.question:
        yield script, question
        choosing = isinstance(question, Choice)
        script.game.answer(luck.choice(question.moves) if choosing else question.roll.throw(luck.random))


def test_outlines_give_the_same_odds_as_whole_spreads(monkeypatch):
    asked = [(script.chase, each) for script, each in questions(3) if getattr(each, "ask", "") == "maneuver"]
    chase, choice = next((chase, choice) for chase, choice in asked if chase.round == 2)
    stakes = ["despairs"]
    quick = odds(chase, choice, plan_of(choice, choice.moves[1]), {kind: [kind] for kind in stakes})
    monkeypatch.setattr("chasegame.analysis.odds._Walk.read", lambda walk, roll: roll.outcomes)
    monkeypatch.setattr("chasegame.analysis.odds.known_paths", lambda *_: {})
    assert quick.stakes
    plan = plan_of(choice, choice.moves[1])
    assert odds(chase, choice, plan, {kind: [kind] for kind in stakes}, paths=10**6) == quick


def test_odds_that_forget_the_harm_of_an_attack_are_the_same(monkeypatch):
    def attacks():
        for script, choice in chain(questions(1), questions(2)):
            for move in [each for each in getattr(choice, "moves", ()) if each.verb == "attack"][:1]:
                plan, stakes = plan_of(choice, move), {"despairs": ["despairs"], "hurt": ["hurt"]}
                yield odds(script.chase, choice, plan, stakes, until=other_symbols, paths=10**6)

    monkeypatch.setattr("chasegame.analysis.odds.known_paths", lambda *_: {})
    quick = [*islice(attacks(), 3)]
    monkeypatch.setattr("chasegame.rules.narrative.lookahead._CHECKING", ())
    assert len(quick) == 3 and all(each.exact for each in quick) and quick == [*islice(attacks(), 3)]


def test_odds_weigh_the_deck_by_size():
    sizes = {"cart": "minor", "gate": "moderate", "wall": "moderate"}
    cards = [{"id": name, "name": name, "kind": "barrier", "size": size} for name, size in sizes.items()]
    table = Table(top_speed=2, top={"obstacles": cards}).feed(1).roll("", "")
    found = odds(
        table.chase,
        table.question,
        plan_of(table.question, table.question.moves[0]),
        {"despairs": ["despairs"]},
    )
    # An obstacle, then a moderate one, whose single Challenge die shows its Despair.
    assert found.stakes["despairs", 0] == Fraction(2, 20) * Fraction(2, 3) * Fraction(1, 12)


def test_everything_cited_is_in_the_rulebook_and_every_refusal_has_words():
    book, words, events = rulebook.entries("narrative"), wording("narrative"), stock.events("narrative")
    cited = {event.rule for event in events.values()} - {""}
    for seed in range(15):
        for script, question in questions(seed):
            if isinstance(question, Choice):
                for verb in set(words.moves) - {move.verb for move in question.moves}:
                    assert script.chase.rules.refusal(script.chase, question, verb)
        rolls = [entry for step in script.game.played for entry in step.entries if isinstance(entry, Rolled)]
        cited |= {item.rule for _, roll, faces in rolls for item in roll.explain(faces).items}
    assert cited <= set(book)
    assert {move.rule for move in words.moves.values()} <= set(rulebook.topics("narrative"))
