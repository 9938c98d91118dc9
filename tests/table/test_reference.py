"""`rules --reference`, read back from the printed page and played against the engine."""

import re
import textwrap
from dataclasses import replace
from functools import cache

import pytest
from d6.d6_support import ARMED, Play
from d6.d6_support import runner as ship
from d20.d20_support import BOW, SAVED, Run, at, card, place
from narrative.narrative_support import GUN, Table, follower
from support import ended

from chasegame import rulebook
from chasegame.engine.game import Chose, Throw
from chasegame.folders import shipped
from chasegame.modes.gm.reference import reference
from chasegame.rules import sets
from chasegame.rules.d20 import figures
from chasegame.rules.d20.obstacles import react
from chasegame.rules.d20.ruleset import follower_turns
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import BANDS
from chasegame.wording import wording

PAGE_LINES, PAGE_COLUMNS = 64, 115  # A4 or Letter, at 9 points
every_set = pytest.mark.parametrize("rules", sets.forms())


@cache
def printed(rules):
    """Each row's cells, by its section and its move; and the notes."""
    _, table, notes = reference(rules).split("\n\n")
    rows, section = [], ""
    for line in table.split("\n")[2:]:
        cells = [cell.strip() for cell in line.split("|")[1:]]
        if cells[0].isupper():
            section = cells[0].lower()
        elif cells[0][:1].isupper() and not (rows and rows[-1][1] == "Work the"):
            rows.append([section, *cells])
        else:
            rows[-1][1:] = [f"{old} {new}".strip() for old, new in zip(rows[-1][1:], cells, strict=True)]
    return {(section, move.rstrip("†‡§")): [move, *rest] for section, move, *rest in rows}, " ".join(
        notes.split()
    )


def row(rules, section, move):
    return [re.sub("[†‡§]", "", cell) for cell in printed(rules)[0][section, move][1:]]


@every_set
def test_it_is_one_table_that_fits_80_columns_and_one_page(chasegame, rules):
    out = chasegame("rules", "--reference", "--rules", rules).out
    assert max(map(len, out.splitlines())) <= 80 and out.count("\n|---") == 1
    reflowed = out.replace("\n  ", " ").splitlines()
    assert sum(len(textwrap.wrap(line, PAGE_COLUMNS)) or 1 for line in reflowed) <= PAGE_LINES


@every_set
def test_every_maneuver_is_on_it(rules):
    rows, notes = printed(rules)
    verbs = {verb for menu in rule_set(rules).menus for verb in menu.maneuvers}
    verbs = {verb for verb in verbs if wording(rules).moves[verb].rule != "parties"}  # see `rules parties`
    unrolled = {"cautious", "balanced", "reckless", "hold"} if rules == "d20" else set()  # in the notes
    for verb in verbs:
        label = wording(rules).moves[verb].label
        assert label in notes if verb in unrolled else any(
            move.startswith(label) or (verb, move) == ("take", "Change Terrain") for _, move in rows
        ), f"Give {verb} a row in content/reference/{rules}.toml."  # fmt: skip


@every_set
def test_every_row_and_sentence_names_its_rule_so_that_unmarked_means_written(rules):
    page = shipped(f"reference/{rules}")
    assert all(re.search(r"\{[\w-]+\}$", each[0]) for each in page["rows"] if each[1:])
    assert not [note for note in page["notes"] if re.search(r"\.( |$)", note)]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("d20", "ND+10 - range‡"),
        ("d20", "CMD‡"),
        ("d20", "Barnstorm CMB‡ T+S‡"),
        ("d20", "Shake Off†"),
        ("d20", "Speed counts for nothing in tight terrain.†"),
        ("narrative", "On foot: Open 0, Close 2, Tight 3.†"),
        ("narrative", "19+ in open terrain, 15+ in close and 12+ in tight.†"),
        ("d6", "Open 5, Close 10, Tight 15, and S Minor 0, Moderate 5, Major 10.†"),
    ],
)
def test_what_is_ours_is_marked(rules, words):
    rows, notes = printed(rules)
    assert any(words in text for text in (notes, *map(" ".join, rows.values())))


def test_it_takes_its_numbers_from_the_engine(monkeypatch):
    rulebook.topics("d20")  # cached before the change, so that it does not outlive this test
    monkeypatch.setitem(figures.TERRAIN_DC, "tight", 77)
    assert "Tight 77" in reference("d20")


# Under d20, each row is played at each margin. Follower "a" is watched, and a DC's terms are those below.
TERMS = {"T": 15, "S": 5, "ND": 13, "CMD": 12, "Defense": 9, "Will": 14, "the pace": 11}
LEVEL = ("extend", 11, 11)
LEAD, FOLLOWER = "the lead", "a follower"
DOOR = {"id": "door", "name": "door", "to": "here", "d20": {"skill": "stealth", "dc": 11}}
STUNT = {"id": "hop", "label": "Hop", "d20": {"skill": "bluff", "dc": 11}, "success": {"text": "Hop."}}


def d20(range, *answers, kind="", state=None, bystander=False, **scene):
    sheet = {"mode": "vehicle", "defense": 9, "cmd": 12, "weapons": [BOW]}
    scene = {"places": [place(terrain="close")], "catch": "board"} | scene
    scene["obstacles"] = [card(kind, "moderate", toughness=0)] if kind else []
    followers = [at(range, skills={"notice": 3}, **sheet), *[at("long")] * bystander]
    return Run(*followers, lead=sheet, **scene).set("a", **state or {}).round(*answers)


HANGS = {"status": "hanging"}
PLAYS = {
    (LEAD, "Extend Range"): lambda: d20("medium", "extend"),
    (LEAD, "Change Terrain"): lambda: d20("short", "take door", places=[place(exits=[DOOR])]),
    (LEAD, "Lose Them"): lambda: d20("long", "hide"),
    (LEAD, "Ram"): lambda: d20("point-blank", "ram a", bystander=True),
    (LEAD, "Attack"): lambda: d20("short", "attack a bow"),
    (LEAD, "Shake Off"): lambda: d20("point-blank", "shake a", state=HANGS),
    (LEAD, "Avoid Obstacle"): lambda: d20("short", "avoid", kind="barrier"),
    (LEAD, "Barnstorm"): lambda: d20("short", "barnstorm", kind="traffic"),
    (LEAD, "Scare Away"): lambda: d20("short", "scare", kind="traffic"),
    (LEAD, "Shoot barrier"): lambda: d20("short", "attack bow", kind="barrier"),
    (FOLLOWER, "Keep pace"): lambda: d20("medium", "extend", 11),
    (FOLLOWER, "Avoid Obstacle"): lambda: d20("short", "avoid", 20, kind="barrier"),
    (FOLLOWER, "Barnstorm"): lambda: d20("short", "barnstorm", 20, SAVED, "barnstorm", kind="traffic"),
    (FOLLOWER, "Keep a grip"): lambda: d20("point-blank", "avoid", 20, kind="barrier", state=HANGS),
    (FOLLOWER, "Attack"): lambda: d20("short", *LEVEL, "attack lead bow"),
    (FOLLOWER, "Find Shortcut"): lambda: d20("short", *LEVEL, "shortcut"),
    (FOLLOWER, "Join Chase"): lambda: d20("medium", state={"status": "out"}),
    (FOLLOWER, "Leap Aboard"): lambda: d20("point-blank", *LEVEL, "leap"),
    ("either", "Regain Control"): lambda: d20("short", "extend", 11, state={"out_of_control": True}),
    ("either", "Stunt"): lambda: d20("short", "stunt hop", stunts=[STUNT]),
}
UNROLLED = {
    (FOLLOWER, "Fall Back"): (lambda: d20("short", "barnstorm", 20, SAVED, kind="traffic"), "fall"),
    (FOLLOWER, "Stay on Them"): (lambda: d20("short", *LEVEL), "stay"),
    (FOLLOWER, "Climb Aboard"): (lambda: d20("point-blank", "shake a", state=HANGS), 1),
}


def promised(cell):
    """What a cell says will happen to the follower, and whether anyone takes damage."""
    back = re.findall(r"\b(?:back|loses) (\d)", cell)[:1]
    closer = re.findall(r"(?:closes?|gains) (\d)", cell) + ["1"] * ("crash" in cell)
    found = {"bands": sum(map(int, back)) - sum(map(int, closer)) + ("to Short" in cell)}
    found["damage"] = "damage" in cell or "crash" in cell
    found["amount"] = [int(each) for each in re.findall(r"\+(\d+) damage", cell)]
    found["join"] = sum(map(int, re.findall(r"\+(\d+) to Join", cell)))
    states = {r"\bout\b": "out", "gone": "gone", "hangs on": "hanging", "aboard": "aboard"}
    return found | {
        "status": next((state for words, state in states.items() if re.search(words, cell)), "in")
    }


def happened(run, answer, watched="a", until=None):
    """Once the answer is played out, with every save made, or else just before the step `until`."""
    start, band, damage = len(run.game.played), run[watched].band, []
    run.feed(answer)
    while isinstance(question := run.game.question, Throw) and question.roll.label.startswith("Toughness"):
        damage += [run.dc - figures.SAVE_DC] if question.who >= 0 else []
        run.feed(SAVED)
    states = [step.before for step in run.game.played[start:]]
    after = next((state for state in states if until and state.next_step[0] is until), run.chase)
    runner = after.runners[run.index(watched)]
    status = "aboard" if ended(after) == "caught" else runner.status
    return {"bands": runner.band - band, "damage": damage, "join": runner.shortcut, "status": status}


def assert_as_promised(cell, seen):
    said = promised(cell)
    assert said.pop("amount") in ([], seen["damage"]), cell
    assert said == seen | {"damage": bool(seen["damage"])}, cell


@pytest.mark.parametrize("name", PLAYS, ids=" ".join)
def test_a_d20_row_has_the_engines_roll_and_dc(name):
    run, (skill, dc, *_) = PLAYS[name](), row("d20", *name)
    roll, penalty = run.question.roll, figures.RANGE_PENALTY[run["a"].band]
    own = {"control": "Drive", "attack": "Attack", "as": "Stealth", "its": "Bluff"}
    assert roll.check.name == own.get(skill.split()[0], skill.split()[0])
    assert ("- range" in skill) == any(term.rule == "range-penalty" for term in roll.check.terms)
    if dc in ("", "any that it sets", "its own"):
        assert [each.dc for each in roll.targets] == [11] * bool(dc)
        return
    terms = re.findall(r"([+-]?) ?(the pace|\w+)", dc)
    values = TERMS | {"range": penalty}
    assert run.dc == sum(int(f"{sign}{values.get(term, term)}") for sign, term in terms)


@pytest.mark.parametrize("name", [name for name in PLAYS if name[1] != "Extend Range"], ids=" ".join)
@pytest.mark.parametrize("margin", [-5, -1, 0, 4, 5])
def test_a_d20_row_has_the_engines_results(name, margin):
    run, (_, _, failure, success, by_5) = PLAYS[name](), row("d20", *name)
    failure = failure.split("; by 5,")[-(margin <= -5)]
    cell = failure if margin < 0 else success if margin < 5 else by_5 or success
    if name == (LEAD, "Lose Them") and margin < 0:
        assert "Fooling nobody is +0 damage" in printed("d20")[1]
        cell += ", +0 damage"
    roll = run.question.roll
    # A bonus lifts the total to where a d20 can reach it, without a natural 1 or 20.
    runner = run.chase.runners[run.question.who]
    face = run.dc + margin - roll.check.bonus
    if not 1 < face < 20:
        runner.sheet = replace(runner.sheet, modifier=face - 10)
        run.game.proceed()
        face = 10
    watched = "b" if name == (LEAD, "Ram") and margin < 0 else "a"  # its target can come no closer
    seen = happened(run, face, watched, until=follower_turns)
    assert_as_promised(cell, seen)
    assert ("react" in cell) <= any(step[0] is react for step in run.chase.coming)


@pytest.mark.parametrize("name", UNROLLED, ids=" ".join)
def test_a_d20_move_with_no_roll_has_the_engines_result(name):
    (play, answer), (roll, dc, _, success, _) = UNROLLED[name], row("d20", *name)
    assert (roll, dc) == ("", "")
    assert_as_promised(success, happened(play(), answer))


def test_every_d20_row_is_played_and_so_is_every_maneuver():
    assert {*PLAYS, *UNROLLED} == set(printed("d20")[0])
    runs = [play() for play in PLAYS.values()] + [play().feed(last) for play, last in UNROLLED.values()]
    entries = [entry for run in runs for step in run.game.played for entry in step.entries]
    entries += [entry for run in runs for entry in run.game.begun]
    made = {entry.choice.menu.maneuvers[entry.move.verb] for entry in entries if isinstance(entry, Chose)}
    every = {each for menu in rule_set("d20").menus for each in menu.maneuvers.values()}
    every = {each for each in every if wording("d20").moves[each.verb].rule != "parties"}
    assert {each.verb for each in every - made} <= {"cautious", "reckless", "hold", "stunt"}


def number(cell):
    return int(re.search(r"[+-]?\d+", cell)[0])


def test_the_narrative_rows_are_the_engines():
    def cell(section, move, column=3):
        return row("narrative", section, move)[column]

    def turn(*moves, strain=0, check=("", ""), **lead):
        table = Table(follower(weapons=[GUN]), **{"speed": 3, "top_speed": 5, "weapons": [GUN]} | lead)
        table["fox"].strain = strain
        return table.roll(*check).feed(*moves)

    def moved(*check):
        return Table(follower(range="medium")).roll(*check)["hound"].band - BANDS.index("medium")

    assert moved("S", "") == number(cell("each round", "Chase check", 2))
    assert moved("", "S") == -number(cell("each round", "Chase check"))
    for move in ("Accelerate", "Decelerate"):
        assert turn(move.lower())["fox"].speed == 3 + number(cell("a maneuver", move))
    assert turn("punch")["fox"].strain == 2 * number(cell("a maneuver", "Punch It"))
    largest = number(cell("a maneuver", "Punch It", 4))
    assert ["punch" in turn(silhouette=each).options for each in (largest, largest + 1)] == [True, False]
    slowest = number(cell("a maneuver", "Evade", 4))
    assert ["evade" in turn(speed=each).options for each in (slowest, slowest - 1)] == [True, False]
    assert turn("evade", "attack hound gun").pool.count("r") == number(cell("a maneuver", "Evade"))
    assert turn("aim", "attack hound gun").pool.count("b") == number(cell("a maneuver", "Aim"))
    assert turn("steady", "attack hound gun").roll("SS")["hound"].wounds == GUN["damage"] + 2
    difficulties = [turn("steady", "repair strain", strain=each).pool.count("p") for each in (4, 5)]
    assert difficulties == [*map(int, re.findall(r"\d", cell("an action", "Repair", 1)))]
    mended = 4 - turn("steady", "repair strain", strain=4).roll("SS")["fox"].strain
    assert mended == 2 * number(cell("an action", "Repair"))
    rested = turn("steady", "breathe", strain=4, mode="foot", speed=1, top_speed=1)
    assert rested["fox"].strain == 4 + number(cell("an action", "Catch Breath"))
    helped = turn("steady", "pass", "copilot", crew=[{"id": "mate", "name": "mate"}])
    assert helped.pool.count("p") == number(cell("an action", "Copilot", 1))
    assert helped.roll("S")["fox"].assists == number(cell("an action", "Copilot"))
    paid = {"check": ("A" * number(cell("spending", "Gain an Edge", 4)), ""), "strain": 4}
    assert "edge" not in turn(check=("A", "")).options
    assert turn("edge", **paid)["fox"].boosts == number(cell("spending", "Gain an Edge"))
    assert turn("hinder hound", **paid)["hound"].setbacks == number(cell("spending", "Hinder"))
    assert turn("recover", **paid)["fox"].strain == 4 + number(cell("spending", "Recover"))


@pytest.mark.parametrize("band", range(3))
def test_the_d6_rows_are_the_engines(band):
    def cell(section, move, column):
        return row("d6", section, move)[column]

    def play(start="medium", **keys):
        return Play(ship("wren", shields=True, **ARMED), ship("cutter", range=start, **ARMED), **keys)

    def moved(total):
        return play().say("away, coast, hold", "toward, coast, hold").roll(10, total)["cutter"].band - 2

    lost, won = (number(cell("speed segment", "Keep pace", column)) for column in (2, 3))
    assert [moved(total) for total in (9, 10, 11)] == [lost, 0, -won]
    exits = {"exits": [{"id": "gap", "name": "gap", "to": "there"}]}
    for plan, move in (("fly", "Add Piloting"), ("coast", "Coast"), ("take gap, coast", "Take an exit")):
        spent = play(place=exits).say(f"away, {plan}, hold")["wren"].taken(0)
        assert spent == number(cell("declare", move, 4))
    fight = play(BANDS[band + 1]).say("away, coast, hold", "toward, coast, fire twice").roll(10, 10)
    assert fight["cutter"].taken(0) == 2 * number(cell("fire segments", "Fire at", 4))
    fight.feed("evade").roll(8)
    assert fight["wren"].taken(0) == number(cell("fire segments", "Evade", 4))
    assert fight.question.roll.margins == (int(cell("fire segments", "Fire at", 1).split("/")[band]),)
    fight.roll(30).feed("shields")
    assert fight.question.roll.margins == (int(cell("fire segments", "Shields", 1).split("/")[band]),)
    spent = sum(number(cell("fire segments", move, 4)) for move in ("Evade", "Shields"))
    assert fight.roll(30)["wren"].taken(0) == spent
