"""Whatever is typed, in any chase: a mistake costs nothing, and anything else saves, loads and undoes."""

import os
import random

import pytest
from generated import assert_legal, generate
from generated_parties import generate_party
from generated_pieces import generate_pieces
from table_support import Sat, loaded, state

from chasegame.engine.game import Throw
from chasegame.modes.gm import players
from chasegame.rules import sets
from chasegame.rules.terms import BANDS

CHASES = int(os.environ.get("TABLE_CHASES", 2))  # of each kind; raise it for a longer search
SPARE = 6  # more, if those were over too soon to try much
FIRST = int(os.environ.get("TABLE_SEED", 0))
VALUES = {"d20": "7", "narrative": "3/2", "d6": "4D+1"}


def a_ruling(sat, rng):
    session, pick = sat.session, rng.choice
    ids, value = [own[0] for own in session.people.values()], VALUES[session.settings.rules]
    who, other, new = pick(ids), pick(ids), f"N{rng.randrange(99)}x"
    thing = pick([each.name or each.id for each in session.scenario.things] or ["a key"])
    foe, skill = pick(session.scenario.pursuers).id, "dodge" if "D" in value else "athletics"
    return pick(
        [
            f"check {who} {pick(['arcana', 'athletics', 'piloting'])} 3 {pick(['', '+1', '=3'])}",
            "check all notice 2", "roll 2d6+3", f"bonus {who} {pick(['+1', '-2'])}", f"bonus {who} +1",
            f"effect {pick([who, 'all'])} -1 {pick(['for 1 round', 'for 2 rounds', ''])} Slow",
            f"set {who} {pick([f'arcana {value}', 'speed 3', 'speed 3D', 'wounds 1', 'damage 3'])}",
            f"mount {who}", f"dismount {who}", f"give {who} {pick([thing, 'a key'])}", f"drop {thing}",
            f"take {thing} from {who}", f"take {who} {thing}", f"lead {who}", f"lead {foe}",
            f"split {who} with {pick([foe, 'none'])}",
            f"add {new} {skill} {value} {pick(['', 'member', 'pursuer'])}",
            f"add {pick([who, 'guard'])} {pick(['', 'member', 'short escort'])}",
            "reroll", "reroll", f"reroll {who}", f"reroll {who}", "result", f"result {who} 3",
            f"damage {who} {pick(['+1', 'none', 'disabled'])}", f"remove {who}", f"range {who} {pick(BANDS)}",
            f"carry {who} {other}", f"{who} fight", f"assist {who}",
            f"obstacle {pick(['now ', ''])}minor moat",
            f"{pick(['person', 'computer'])} {who}", f"dice {pick(['manual', 'players'])}", "terrain tight",
            f"rounds {pick(['+1', '-1'])}", f"place {pick(session.scenario.places).id}",
        ]
    )  # fmt: skip


def an_answer(sat, rng):
    """For some of those who are being asked, by name and in any order."""
    parts = []
    for each in rng.sample(sat.mode._group, rng.randint(0, min(3, len(sat.mode._group)))):
        name = sat.session.people.get(each.person, [""])[0]
        if isinstance(each.question, Throw):
            parts.append(f"{name} {rng.choice(['roll', '=' + each.question.roll.total_like()])}")
        else:
            parts.append(f"{name} {each.session.chase.command(rng.choice(each.question.moves))}")
    return ", ".join(parts)


@pytest.mark.parametrize("make", [generate, generate_pieces, generate_party])
@pytest.mark.parametrize("rules", sets.forms())
def test_any_line_at_any_moment(rules, make):
    done = set()
    for seed in range(FIRST, FIRST + CHASES + SPARE):
        if seed >= FIRST + CHASES and len(done) > 8:
            break
        rng = random.Random(seed)
        scene = make(rules, rng)
        people = ",".join(each.id for each in scene.cast if rng.random() < 0.8) or "all"
        sat = Sat(scene, rules, people, seed, level="seasoned")
        while not sat.chase.ending:
            ruling = sat.lines < 70 and rng.random() < 0.5
            before, line = state(sat.session), a_ruling(sat, rng) if ruling else an_answer(sat, rng)
            print(seed, sat.prompt.label, ">", line)
            mistake = sat.attempt(line)
            while sat.prompt.ask in ("dice", "which-roll", "which-result"):
                sat.attempt(rng.choice(["", "1"]))
            if mistake:
                assert state(sat.session) == before
            elif state(sat.session) != before:
                done.add(line.partition(" ")[0])
                if sat.chase.round:
                    assert_legal(sat.chase)
                if rng.random() < 0.15:
                    assert state(loaded(sat.session)) == state(sat.session)
                    assert not sat.chase.round or len(players.summary(sat.session, "")) <= players.CHAT
                    players.position(sat.session)
                if rng.random() < 0.1:
                    sat.attempt("hint")
                if ruling and rng.random() < 0.15:
                    assert state(sat.type("undo").session) == before
            assert sat.lines < 2000
        again = loaded(sat.session)
        assert state(again) == state(sat.session) and not again.cut_short
        assert not [line for line in players.final(again.record) if line.kind == "override"]
    assert len(done) > 8
