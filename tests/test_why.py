"""`why` names the rule that decided a roll, with that rule's own tag, and fits on a screen."""

import random
import re
from textwrap import wrap

import pytest
import tomli
from d6.d6_support import ARMED, Play
from d6.d6_support import runner as ship
from d20.d20_support import BOW, Run, at, card
from generated import generate, questions
from generated_parties import generate_party
from narrative.narrative_support import Table, follower
from support import SAMPLES, scenario

from chasegame import rulebook
from chasegame.engine.table import Choice
from chasegame.folders import shipped
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.why import causes, why
from chasegame.rules import sets
from chasegame.scenario import library
from chasegame.story import stock

D20 = rulebook.entries("d20")


def asked(scene, *answers, rules="d20", seat=0):
    """What `why` says after these commands and faces. Everyone else is on autopilot."""
    if isinstance(scene, str):
        scene = scenario((SAMPLES / f"{scene}.toml").read_text(encoding="utf-8"))
    settings = Settings(rules, 1, lead="autopilot", pursuers="autopilot", manual=True).seated(seat)
    session = Session(Record(scene, settings))
    for answer in answers:
        session.advance()
        if isinstance(answer, str) and isinstance(session.question, Choice):
            answer = next(move for move in session.question.moves if session.chase.command(move) == answer)
        else:
            answer = session.question.roll.parse(str(answer))
        session.answer(answer)
    session.advance()
    return why(session)


def duel(pursuer, *answers, seat=0, **scene):
    return asked(Run(pursuer, **scene).scenario, 20, 1, "balanced", *answers, seat=seat)


BARNSTORM = (20, 1, "balanced", "barnstorm", 8, 20)  # by 3, and unhurt
CLEAR = (*BARNSTORM, 9, "hold", "balanced")  # the hound avoids by 2, and round 2 has no obstacle


def test_a_barnstorm_is_checked_by_a_ruling_and_a_barriers_damage_is_written():
    lines = asked("why-tags", *BARNSTORM)
    assert lines[0] == "You: CMB 8 + 10 = 18 against 15 (barnstorm check: ruling)"
    assert lines[1].endswith("margin +3 (written)") and lines[2] == f"  Ruling: {D20['barnstorm-check'].text}"
    assert any("+7 damage (written)" in line for line in lines)


def test_only_a_tie_is_put_down_to_our_ruling_on_ties():
    tie, beaten = (asked("why-tags", *CLEAR, "ram hound", face) for face in (5, 6))
    assert f"  Ruling: {D20['check'].gist}" in tie and "margin +0 (written)" in tie[1]
    assert D20["check"].gist not in " ".join(beaten)


def test_a_ram_cites_the_ruling_on_its_dc_and_on_pushing():
    lines = asked("why-tags", *CLEAR[:-1], "reckless", "ram hound", 1)
    assert "+2 reckless (written); this is pushing (ruling); DC: 15 CMD (ruling)" in lines[1]
    assert {f"  Ruling: {D20[rule].gist}" for rule in ("ram-dc", "pushing")} <= set(lines)


def test_a_natural_20_that_hits_is_put_down_to_the_house_rule():
    lines = asked("why-tags", *CLEAR, "attack hound gun", 20)
    assert lines[0].endswith("= 20 against 25, a natural 20 (naturals: house)")
    assert f"  House: {D20['naturals'].text}" in lines


def test_hitting_the_lead_by_5_cites_its_ruling():
    lines = duel(at("short", weapons=[BOW]), 10, 8, "attack lead bow", 19, 20, lead={"defense": 0}, seat=1)
    assert lines[0].startswith("You: Attack 19") and f"  Ruling: {D20['hitting-the-lead'].gist}" in lines


def test_a_crew_members_roll_carries_their_own_name():
    lines = asked("crew-save", 20, 1, "balanced", 10, 12, "attack fox axe wen", 15, 10, seat=1)
    assert any("Wen's Toughness 10 + 1" in line for line in lines)
    gunner = {"id": "bolt", "name": "Bolt", "skills": {"gunnery": "4D"}}
    play = Play(ship("wren", weapons=ARMED["weapons"], crew=[gunner]))
    assert (
        play.say("away, bolt fires at cutter once").feed("toward").roll(10, 10).rolling == "Bolt's Gunnery 4D"
    )


def test_each_dc_for_lose_them_says_whose_it_is():
    scene = Run(at("short", skills={"notice": 3}), at("long")).scenario
    terms = asked(scene, 20, 2, 1, "balanced", "hide", 10)[1]
    assert "DC for a: 13 Notice Defense" in terms and "DC for b: 10 Notice Defense" in terms


def test_after_a_forced_reaction_the_leads_roll_is_still_there():
    lines = duel(at("short"), 14, 12, obstacles=[card()], seat=1)
    assert lines[0].startswith("You: Athletics 12") and any(" Athletics 14 " in line for line in lines)


def test_so_it_is_after_a_chosen_reaction():
    scene = Run(at("short"), obstacles=[card()]).scenario
    session = Session(Record(scene, Settings("d20", 1, people=(0, 1), manual=True)))
    for answer in (20, 1, "balanced", "balanced", "barnstorm", 14, 20, "avoid", 12):
        session.advance()
        moves = getattr(session.question, "moves", ())
        session.answer(next((move for move in moves if move.verb == answer), [answer]))
    session.advance()
    assert any("CMB 14 " in line for line in why(session))


def test_it_starts_with_the_roll_that_ended_the_chase():
    caught = duel(at("point-blank"), "extend", 12, 11)
    assert caught[0].startswith("A: Athletics 11") and f"House: {D20['catch'].text}" in caught
    assert duel({}, "avoid", 1, 1, obstacles=[card()])[0].startswith("You: Toughness 1 ")


@pytest.mark.parametrize(
    ("follower", "answers", "rule"),
    [
        ({}, ("hide", 20), "hide-by-5"),
        ({}, ("hide", 20, "balanced", 20), "nobody-behind"),
        (at("extreme"), ("extend", 20, 1, "balanced", 20), "nobody-behind"),
    ],
)
def test_a_ruling_that_settles_a_result_is_quoted(follower, answers, rule):
    lines = duel(follower, *answers, lead={"skills": {"stealth": 5}})
    assert f"Ruling: {D20[rule].gist}" in map(str.strip, lines)


def test_a_d6_difficulty_has_the_tag_of_the_rule_that_set_it():
    def terms(**keys):
        return asked(Play(**keys).scenario, "away", "4 4 4", "4 4 4", rules="d6")[1]

    assert "difficulty 9 (written)" in terms(place={"d6": {"difficulty": 9}})
    assert "difficulty 10 (house)" in terms(obstacles=[{k: v for k, v in card().items() if k != "d20"}])


def test_a_draw_with_narrative_dice_cites_our_ruling():
    lines = asked(Table(follower()).scenario, *["- -"] * 4, rules="narrative")
    assert "  Ruling: A draw moves nobody." in lines


@pytest.mark.parametrize(
    ("name", "rules"), [("rooftops", "d20"), ("highway", "d20"), ("highway", "narrative"), ("dogfight", "d6")]
)
def test_it_fits_80_by_24_and_opens_with_a_roll(name, rules):
    scene, chance, asks = library.find(name), random.Random(1), 0
    for seed in range(4):
        session = Session(
            Record(scene, Settings(rules, seed, lead="random", pursuers="random").seated(seed % 2))
        )
        while not session.chase.ending:
            session.advance()
            lines, asks = why(session), asks + 1
            assert sum(len(wrap(line, 78, subsequent_indent="    ")) for line in lines) <= 21
            assert re.search(r"\([a-z0-9 ]+: \w+\)$|^No dice", lines[0])
            if session.question:
                session.answer(chance.choice(session.question.moves))
    assert asks > 5


# Rules that no roll turns on: advice, definitions, the order of play, and what may be tried at all.
COMMON = """
    party hindmost party-autopilot orders fighting
    range range-between places endless-place exits change-of-place empty-deck obstacle-kinds scripted-obstacle
    obstacle-lasts ending-order escape sides one-runner latecomers latecomers-early overtaken race-sides
    free-stunts results stunt-timing approaches result-face events stars autopilot
"""
NO_ROLL = {
    "d20": """
        round one-action declaring reaction-order prose-first scale distance closing control-skill speed-gap
        set-aside script-warning obstacle-first hide-escorts melee weapons stay while-out hanger-first
        catch-by-boarding ending-when lead-changes race-mid-round autopilot-lead
        autopilot-follower hazard-catch party-control
    """,
    "narrative": """
        helping-dice opposing-dice narration round always-turns round-order turn no-movement take
        throttle punch gamble pursuer-attacks melee repair breathe crew
        bands scale scale-words autopilot-moves
    """,
    "d6": """
        adding-codes no-wild-die actions-count unusable-skill segments obstacle-first endings-tested declare
        declare-order exit-action collision-reactions one-gunner lost-shot fixed stations stations-declared
        minimum-crew starting-bands d6-autopilot
    """,
}


def scenes(rules, rng):
    drills = [each for each in shipped("lessons/drills")["scenarios"] if rules in each["sets"]]
    drills = [each for each in drills if "members" not in each["lead"]]  # parties are dealt below
    yield from [scenario({key: each[key] for key in each if key != "sets"}) for each in drills] * 4
    yield from (generate(rules, rng) for _ in range(120))
    yield from (generate_party(rules, random.Random(seed), pieces=False) for seed in range(30))
    data = tomli.loads((SAMPLES / f"full-{rules}.toml").read_text(encoding="utf-8"))
    data["things"] = [{"id": "luck", "start": 1, "add": {rules: {"modifier": 1}}}]
    data["events"] = [{"again": True, "whom": "lead", "hurt": "moderate"}]
    slow = {"d20": {"speed": 1, "modifier": -20}, "narrative": {}, "d6": {"speed": "1D"}}[rules]
    data["pursuers"].append({"id": "mud", "name": "mud", "hazard": True, "range": "extreme", rules: slow})
    data["places"][0] |= {"d20": {"dc": 12}} if rules == "d20" else {}
    yield from [scenario(data)] * 10
    if rules == "d20":  # a pack that leaps, and catches together
        pack = [at("point-blank", skills={"athletics": 3})] * 2
        yield from [Run(*pack, catch=catch).scenario for catch in ("hold", "board")] * 20


@pytest.mark.parametrize("rules", sets.forms())
def test_every_rule_that_can_decide_a_roll_is_cited_by_one(rules):
    rng, book, cited = random.Random(2), rulebook.entries(rules), set()
    usual = {kind: event.rule for kind, event in stock.events(rules).items()}
    games = [[None, *questions(scene, rules, rng)][-1] for scene in scenes(rules, rng)]
    if rules == "d20":  # too rare to wait for
        hanger = Run(at("point-blank"), obstacles=[card()]).set("a", status="hanging")
        games.append(hanger.round("avoid", 15, 10).game)
    for game in games:
        for cause in causes(game.played if game else [], usual):
            cited |= {*cause.rules, *cause.small_print(book)}
            cited |= {item.rule for item in (cause.working.items if cause.working else ())}
    assert cited <= set(book)
    assert set(book) - cited - {*COMMON.split(), *NO_ROLL[rules].split()} == set()
