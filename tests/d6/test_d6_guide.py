from fractions import Fraction
from random import Random

import icepool
import pytest
from d6_support import ARMED, GUN, Play, runner
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from support import SAMPLES, Script, ended

from chasegame import rulebook
from chasegame.analysis.odds import odds
from chasegame.analysis.walk import plan_of
from chasegame.engine.game import Event, Rolled
from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.rules.d6 import fire, pools
from chasegame.rules.d6.lint import LINT
from chasegame.rules.d6.lookahead import LOOKAHEAD
from chasegame.rules.lookahead import Detail
from chasegame.story.stock import events
from chasegame.wording import wording

FULL = (SAMPLES / "full-d6.toml").read_text()
LANCE = {"id": "lance", "name": "bow lance", "damage": "6D", "fixed": True}
CREW = [
    {"id": "bolt", "name": "Bolt", "skills": {"piloting": "4D", "shields": "5D"}},
    {"id": "mara", "name": "Mara Voss", "skills": {"gunnery": "6D"}},
]
EXITS = {"exits": [{"id": "chute", "name": "the ore chute", "to": "there"}]}


def crewed():
    lead = runner("wren", shields=True, crew=CREW, **ARMED | {"weapons": [GUN, LANCE]})
    return Play(lead, runner("red-cutter"), runner("skiff"), runner("tug", side="escort"), place=EXITS)


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("fly, fire twice at the cutter", "away, fly, fire cutter gun, shots 2"),
        ("FIRE 3 times and coast", "away, coast, fire cutter gun, shots 3"),
        ("turn back then shoot", "toward, fly, fire cutter gun, shots 1"),
        ("fly away", "away, fly, hold"),
        ("run, hold fire", "away, fly, hold"),
        ("fly fire x2", "away, fly, fire cutter gun, shots 2"),
    ],
)
def test_one_line_answers_every_question(line, commands):
    assert Play(runner("wren", **ARMED)).plan(line) == commands.split(", ")


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("fire twice at the cutter", "away, fly, hold, fire red-cutter gun, shots 2, operate"),
        (
            "Bolt flies, I fire at the skiff, Bolt shields",
            "away, fly bolt, fire skiff gun, shots 1, operate bolt",
        ),
        ("take the ore chute", "take chute, away, fly, hold, hold, operate bolt"),
        (
            "toward; fire the lance at skiff; Voss fires twice at red",
            "toward, fly, fire skiff lance, shots 1, fire red-cutter gun, shots 2, operate bolt",
        ),
    ],
)
def test_a_plan_gives_out_the_stations(line, commands):
    assert crewed().plan(line) == commands.split(", ")


def test_a_plan_can_start_at_a_later_question():
    play = Play(runner("wren", **ARMED)).feed("away", "fly")
    assert play.plan("twice") == ["fire cutter gun", "shots 2"]
    assert play.feed("fire cutter gun").plan("three times") == ["shots 3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fire", "Which one: 1. Red-Cutter or 2. Skiff"),
        ("fire at the tug", "Tug is on your side"),
        ("fire the lance at the skiff", "head toward"),
        ("I fire 9 times at the skiff", "not dice for so many shots"),
        ("fire gun at skiff, fire gun at red", "room for only one"),
        ("mara flies", "1D of Piloting"),
        ("fly, sing", 'Could not use "sing"'),
        ("fly, skiff", 'Could not use "skiff"'),
        ("away, toward", "room for only one"),
    ],
)
def test_a_plan_that_cannot_be_carried_out_says_why(line, cause):
    with pytest.raises(Refused, match=cause):
        crewed().plan(line)


WORDS = "fly coast fire hold twice 0 9 , away toward take chute bolt mara i gun lance skiff red tug shields"


@seed(6)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join), st.integers(0, 4))
def test_any_text_is_a_legal_plan_or_refused(text, answered):
    play = crewed().feed(*["toward", "fly", "fire skiff lance", "shots 2"][:answered])
    try:
        commands = play.plan(text)
    except Refused:
        return
    alone = commands[0] in play.options and not commands[1:]  # an answer to this question only
    assert play.feed(*commands).question.who == 1 or alone


def test_the_penalty_is_shown_first():
    play = Play(runner("wren", **ARMED), runner("cutter", skills={"piloting": "1D"}, maneuverability="0D"))
    play.feed("away", "fly", "fire cutter gun")
    assert play.note("shots 2") == "Speed 7D and Gunnery 4D (after -2D)"


def test_piloting_shows_the_evasion_that_it_leaves():
    play = Play(runner("wren", **ARMED), runner("cutter", **ARMED)).feed("away")
    assert play.note("fly") == "Speed 9D for one action, and Evasion 7D in hand"
    assert play.note("coast") == "Speed 3D for no action, and Evasion 8D in hand"


def test_two_shots_share_one_evasion_roll():
    gunner = {"skills": {"gunnery": "6D"}, "weapons": [GUN]}
    play = Play(runner("wren", skills={"piloting": "2D"}), runner("a", **gunner), runner("b", **gunner))
    chase = play.say("fly", "fire", "fire").roll(10, 10, 10).chase
    shots = [(who, chase.runners[who].orders[0]) for who in (1, 2)]
    best = icepool.highest(6 @ icepool.d6, 6 @ icepool.d6)
    chance = (best >= 3 @ icepool.d6 + 15).probability(True)
    assert fire.hit_chance(chase, shots, pools.evasion(chase, play["wren"])) == chance


def test_a_declarations_odds_run_through_the_collisions():
    play = Play(None, runner("cutter", range="short"), place={"d6": {"difficulty": 10, "damage": "3D"}})
    found = odds(
        play.chase, play.question, plan_of(play.question, play.question.moves[0]), {"scrapes": ["scrapes"]}
    )
    three = 3 @ icepool.d6
    disables = (three - three >= 13).probability(True)
    rolls = icepool.map(lambda a, b: (b > a, a < 10, b < 10), three, three)
    caught = sum(
        rolls.probability(each) * (1 - disables * each[1]) * (1 - disables * each[2])
        for each in rolls.outcomes()
        if each[0]
    )
    assert found.stakes["scrapes", 0] == Fraction(3, 8)
    assert (found.ranges[1]["caught"], found.ranges[1]["wrecked"]) == (caught, Fraction(3, 8) * disables)


@pytest.mark.parametrize("catch", ["hold", "overtake"])
def test_random_games_are_worded_cited_and_tidy(catch):
    book, words, stock = rulebook.entries("d6"), wording("d6"), events("d6")
    for number in range(12):
        random, game = Random(number), Script(f'catch = "{catch}"\n{FULL}').game
        while not ended(game.state):
            chase, question = game.state, game.question
            if question is None:
                assert not any(
                    each.actions or each.orders or each.hits or each.evasion or each.moved
                    for each in chase.runners
                )
                game.proceed()
            elif isinstance(question, Choice):
                offered = {move.verb for move in question.moves}
                assert all(
                    chase.rules.refusal(chase, question, verb).endswith(".")
                    for verb in words.moves.keys() - offered
                )
                assert question.ask == "heading" or any(question.note(chase, move) for move in question.moves)
                assert set(LOOKAHEAD.shortlist(chase, question, Detail.USUAL)) <= set(question.moves)
                game.answer(random.choice(question.moves))
            else:
                game.answer(question.roll.throw(random.random))
        for entry in (entry for step in game.played for entry in step.entries):
            if isinstance(entry, Rolled):
                assert {item.rule for item in entry.roll.explain(entry.faces).items} <= set(book)
            elif isinstance(entry, Event):
                assert stock[entry.kind].rule in ("", *book)


def test_check_remarks_on_a_speed_code_left_to_its_default():
    play = Play(runner("wren", speed="2D"), runner("cutter") | {"d6": {"dexterity": "4D"}})
    assert [(remark.who, remark.key) for remark in LINT.sheets(play.chase)] == [(1, "speed")]


def test_why_explains_a_collisions_damage():
    roll = Play(place={"d6": {"difficulty": 15}}).feed("away", "toward").roll(9).question.roll
    working = roll.explain([1, 2, 4])
    assert working.line == "Speed 3D = 7 against 9, difficulty 15"
    assert working.items[-1] == ("missed by 8: a collision of 3D", "collision-damage")
