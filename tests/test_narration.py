"""The stock lines of every rule set, and the narrator that chooses among them."""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest
from support import Script, scenario

from chasegame.engine.game import Event, Game, Played
from chasegame.engine.table import NOBODY, Choice
from chasegame.folders import CONTENT, shipped
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import KINDS, MODES, TEMPERS
from chasegame.story import stock, tags
from chasegame.story.grammar import YOU, Party, fill, placeholders, with_pronouns
from chasegame.story.moments import grouped, paragraphs
from chasegame.story.narrator import Narrator

SETS = sorted(path.stem for path in (CONTENT / "narration").glob("*.toml"))
FREQUENT = (
    "extends",
    "closes",
    "holds",
    "falls-back",
    "unhurt",
    "hurt",
    "hits",
    "misses",
    "avoids",
    "obstacle",
)
WORDLESS = {
    "round",
    "event",
    "warning",
    "told",
    "leaves",
    "gains",
    "loses",
    "fates",
}  # or in the author's words
PEOPLE = (
    ("Hask", "he"),
    ("Orrin", "she"),
    ("the warden", ""),
    ("Pell", "he"),
    ("Dace", "she"),
    ("the hound", "it"),
)
CRAFT = (
    ("Hask", "he"),
    ("the Magpie", ""),
    ("Orrin", "she"),
    ("the grey one", ""),
    ("Dace", "she"),
    ("the Tern", ""),
)
SKILLS = ("athletics", "acrobatics", "stealth", "notice", "ride", "drive", "pilot", "intimidate")


def cast(mode, pursuers, catch="hold"):
    """A ten-round scenario in which every maneuver can come up."""

    def runner(index, name, pronoun, bonus):
        weapons = [
            {"id": "gun", "name": "harpoon gun", "attack": 10, "damage": 1},
            {"id": "hook", "name": "boat hook", "attack": 8, "damage": 1, "reach": "point-blank"},
        ]
        sheet = {"speed": 30, "defense": 12, "toughness": 8, "cmb": 6, "weapons": weapons}
        sheet["skills"] = dict.fromkeys(SKILLS, bonus)
        told = {"id": f"r{index}", "name": name, "mode": mode, "temper": TEMPERS[index % 4], "d20": sheet}
        gun, mate = {"id": "gun", "name": "harpoon gun"}, {"id": "mate", "name": f"the mate of {name}"}
        crewed = mode in ("vehicle", "ship") and index < 2
        arms = {"weapons": [gun | {"damage": 1, "reach": "extreme"}]}
        told["narrative"] = {
            "wounds": 30,
            "strain": 20,
            "top_speed": 2,
            **arms,
            "crew": [mate | arms] * crewed,
        }
        told["narrative"]["skills"] = dict.fromkeys(
            ("piloting", "athletics", "gunnery"), [3, 1 + (not index)]
        )
        skills = dict.fromkeys(("piloting", "gunnery", "shields"), "4D")
        told["d6"] = {"hull": "4D", "strength": "4D", "skills": skills, "shields": mode == "ship"}
        told["d6"] |= {"weapons": [gun | {"damage": "2D"}], "crew": [mate | {"skills": skills}] * crewed}
        if not index:
            told["d6"] |= {"speed": "2D+2", "dexterity": "2D+1"}
        return told | ({"pronoun": pronoun} if pronoun else {})

    def place(name, terrain, to):
        exits = [{"id": "gap", "name": "the side channel", "to": to, "d20": {"dc": 18}}]
        route = {"rounds": 3, "next": [to], "exits": exits}
        return {"id": terrain, "name": name, "terrain": terrain, "cover": terrain != "open", **route}

    names = (PEOPLE if mode in ("foot", "mount") else CRAFT)[:pursuers]
    cards = (("loose barrels", "barrier"), ("a deep rift", "moat"), ("a line of pilgrims", "traffic"))
    return {
        "title": "Test",
        "catch": catch,
        "lead": runner(0, "Ilse", "she", 12),
        "pursuers": [runner(index, *each, 10) for index, each in enumerate(names, 1)],
        "places": [
            place("the salt market", "close", "open"),
            place("the flats", "open", "tight"),
            place("the Needles", "tight", "close"),
        ],
        "obstacles": [{"id": kind, "name": name, "kind": kind, "size": "minor"} for name, kind in cards],
    }


def story(source, seed, player=NOBODY, rules="d20"):
    """Every line of a chase in which each choice is the autopilot's or, as often, any at all."""
    scene, random = scenario(source), Random(seed)
    game, narrator = Game(Chase(scene, rule_set(rules))), Narrator(scene, rules, seed, player)
    while not game.state.ending:
        question, chase = game.question, game.state
        if question is None:
            game.proceed()
        elif not isinstance(question, Choice):
            game.answer(question.roll.throw(random.random))
        elif random.random() < 0.5:
            game.answer(random.choice(question.moves))
        else:
            game.answer(chase.rules.autopilot(chase, question))
    return list(narrator.tell(game.played))


def own_lines(name):
    """Each line of one file, with its event as the narrator sees it."""
    events = stock.events(name)
    for kind, table in shipped(f"narration/{name}").items():
        for key in table.keys() - stock.Stock._fields:
            for line in table[key]:
                yield kind, events[kind], key.split(), line


def fitting(event, *true):
    return [line for needs, line in event.lines if needs <= {"one", "shared", "together", *true}]


def sentences(lines):
    return [each for line in lines if line.kind == "story" for each in re.split(r"(?<=[.!?]) ", line.text)]


@pytest.mark.parametrize("name", SETS)
def test_lines_use_only_their_events_placeholders(name):
    for kind, event, _, line in own_lines(name):
        assert set(placeholders(line)) <= set(event.placeholders), (kind, line)
    for kind, event in stock.events(name).items():
        assert set(placeholders(event.effect)) <= set(event.placeholders), kind


@pytest.mark.parametrize("name", SETS)
def test_lines_use_only_known_tags(name):
    events = stock.events(name)
    known = tags.known(events) | {"any"}
    for kind, event, needs, _ in own_lines(name):
        its_own = re.findall(r"[\w-]+", event.about.lower().partition("tagged")[2])
        assert set(needs) <= known | set(its_own), f"{kind}: name its own tags in `about`, after 'tagged'"
        assert set(event.implied_by) <= set(events), kind


@pytest.mark.parametrize("name", SETS)
def test_lines_fill_cleanly_for_every_person(name):
    hask, twins = Party("Hask", "he", False), Party("the twins", "they", True)
    for _, event, needs, line in own_lines(name):
        facts = dict.fromkeys(event.placeholders, "thing")
        for who, other in ((YOU, hask), (hask, YOU), (twins, hask), (hask, twins)):
            if not who.plural and {"apart", "together", "many"}.intersection(needs):
                continue
            for template in (line, with_pronouns(with_pronouns(line, "who"), "other")):
                text = fill(template, who, other, facts)
                assert not re.search(r"[][<>|$]|  ", text), text
                assert re.fullmatch(r"\"?[A-Z].*[.!?]\"?", text), text
                assert not re.search(
                    r"(?:^|\. )(?:You (?:is|has|was|does)|Hask (?:are|have|were))\b", text
                ), text


@pytest.mark.parametrize("name", SETS)
def test_a_verb_after_a_runner_has_that_runners_brackets(name):
    for _, _, _, line in own_lines(name):
        assert not re.search(r"(?:^|[.,] )\$(?:who|they) \w*<|(?:^|[.,] )\$other(?:_they)? \w*\[", line), line
        assert not re.search(r"(?:^|\. )\$(?:who|they|other) (?!always)[a-z]+[^s\W]s\b(?![<[])", line), line


@pytest.mark.parametrize("name", SETS)
def test_names_that_may_be_plural_are_never_subjects(name):
    for _, _, _, line in own_lines(name):
        assert not re.search(
            r"(?:^|[.!?] )(?:The )?\$(?:the_obstacle|obstacle|place|weapon|exit) \w+s\b", line
        ), line


@pytest.mark.parametrize("name", SETS)
def test_no_line_is_given_twice(name):
    lines = Counter(line for event in stock.events(name).values() for _, line in event.lines)
    assert [line for line, count in lines.items() if count > 1] == []


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("mode", MODES)
def test_common_events_have_five_variants(name, mode):
    events = stock.events(name)
    for kind in shipped("narration/common").keys() - WORDLESS:
        for occasion in (("first", "hunt"), ("onward", "race"), ("onward", "flight")):
            assert len(fitting(events[kind], mode, *occasion)) >= 5, kind


@pytest.mark.parametrize("mode", MODES)
def test_d20_events_have_five_variants_and_frequent_ones_twelve(mode):
    for kind, event in stock.events("d20").items():
        for case in product(("melee", "ranged"), KINDS):
            found = fitting(event, mode, "onward", "hunt", *case)
            assert len(found) >= (12 if kind in FREQUENT else 5 if event.lines else 0), (kind, case)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("pursuers", "catch"), [(1, "board"), (3, "hold"), (3, "overtake"), (6, "board")])
@pytest.mark.parametrize("rules", [name for name in SETS if name != "common"])
def test_no_sentence_repeats_in_a_chase(rules, mode, pursuers, catch):
    for seed in range(4):
        told = Counter(sentences(story(cast(mode, pursuers, catch), seed, seed % 2, rules)))
        assert told
        assert [sentence for sentence, count in told.items() if count > 1] == []


def test_the_seed_alone_decides_the_words():
    source = cast("foot", 3)
    assert sentences(story(source, 1)) == sentences(story(source, 1))
    assert len({sentences(story(source, seed))[1] for seed in range(12)}) > 6


def first_round(source, *answers, player=0):
    """The last paragraph and its dice, once everyone is Balanced and the answers have been given."""
    script = Script(source)
    while not isinstance(script.question, Choice):
        script.feed(10)
    script.feed(*["balanced"] * len(script.scenario.cast), *answers)
    *_, prose, dice = Narrator(script.scenario, "d20", 0, player).tell(script.game.played)
    return prose.text, dice.text


def test_six_pursuers_who_fare_alike_take_one_sentence():
    source = cast("foot", 6) | {"narration": {"extends": ["Go."], "falls-back": ["$who lag[s]."]}}
    prose, dice = first_round(source, 1, "extend", 10, *[11] * 6)
    assert prose == "Go. All six pursuers lag."
    assert dice == (
        "You: Athletics 10 + 12 = 22 · Hask (21), Orrin (21), the warden (21), Pell (21), Dace (21) "
        "and the hound (21) fall back to Long"
    )


def test_the_player_is_never_lost_in_the_crowd():
    source = cast("foot", 6) | {"narration": {"extends": ["Go."], "holds": ["$who keep[s] up."]}}
    source["stock_lines"] = "needed"
    prose, dice = first_round(source, 1, "extend", 10, *[12] * 6, player=1)
    assert prose == "Go. You keep up. Orrin and four others keep up."
    assert "You: Athletics 12 + 10 = 22 against 22, hold at Medium" in dice


def test_a_runners_own_line_beats_the_places_and_the_scenarios():
    source = cast("foot", 1) | {"narration": {"extends": ["Scenario."], "holds": ["Scenario holds."]}}
    source["places"][0]["narration"] = {"extends": ["Place."], "holds": ["Place holds."]}
    source["lead"]["narration"] = {"extends": ["Runner."]}
    assert first_round(source, 1, "extend", 10, 12)[0] == "Runner. Place holds."


def test_getting_past_an_obstacle_implies_holding_pace():
    source = cast("foot", 1) | {"narration": {"avoids": ["Over."], "follows": ["Also over."]}}
    source["pursuers"][0]["range"] = "short"
    prose, dice = first_round(source, 20, 1, "avoid", 5, 6)
    assert prose == "Over. Also over."
    assert dice.endswith("holds at Short")


def test_falling_back_and_closing_again_is_left_to_the_dice():
    source = cast("foot", 1) | {"narration": {"avoids": ["Over."], "follows": ["Also over."]}}
    source["pursuers"][0]["range"] = "short"
    prose, dice = first_round(source, 20, 1, "avoid", 20, 20)
    assert prose == "Over. Also over."
    assert "falls back to Medium" in dice and dice.endswith("closes to Short")


@pytest.mark.parametrize(("pronoun", "expected"), [("he", "He drops back."), ("she", "Hask drops back.")])
def test_a_pronoun_is_used_only_when_it_is_unambiguous(pronoun, expected):
    source = cast("foot", 1) | {"narration": {"misses": ["$who miss[es] $other."]}}
    source["pursuers"][0]["pronoun"] = pronoun
    script = Script(source).feed(10, 10, "balanced", "balanced", 1, "extend", 10, 12, "attack r0 gun", 1)
    narrator = Narrator(script.scenario, "d20", 0)
    only = stock.Stock(lines=((frozenset(), "$who drop[s] back."),))
    narrator.stock = narrator.stock | {"falls-back": only}
    assert list(narrator.tell(script.game.played))[-2].text == f"Hask misses Ilse. {expected}"


def test_a_wound_is_not_told_when_the_same_blow_disables():
    chase = Script(cast("foot", 1)).chase
    events = [Event(kind, 1, NOBODY, {}) for kind in ("wounded", "disabled")]
    (paragraph,) = paragraphs([Played(chase, events, chase)], stock.events("d20"))
    assert [moment.event.kind for moment in grouped(paragraph, NOBODY)] == ["disabled"]


def test_a_line_may_leave_out_the_name_only_for_the_target_of_the_blow():
    chase = Script(cast("foot", 1)).chase
    for victim, expected in ((0, True), (1, False)):
        events = [Event("hits", 1, 0, {}), Event("hurt", victim, NOBODY, {})]
        ((_, hurt),) = paragraphs([Played(chase, events, chase)], stock.events("d20"))
        assert ("sequel" in tags.of(hurt, 1 - victim, None, NOBODY, ())) == expected


def test_tags_notice_a_near_miss_and_a_second_time():
    script = Script(cast("ship", 1)).feed(10, 10, "balanced", "balanced", 1, "extend", 10, 11)
    moment = paragraphs(script.game.played, stock.events("d20"))[-1][-1]
    found = tags.of(moment, 0, None, 0, past={"falls-back"})
    assert {
        "narrow",
        "again",
        "since-falls-back",
        "after-extends",
        "ship",
        "long",
        "wary",
        "pursuer",
    } <= found
    assert found <= tags.known(stock.events("d20"))
    assert not {"again", "person", "last", "wary"} & tags.of(moment, 0, None, 1, past=())
