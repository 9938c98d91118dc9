"""The shipped scenarios read well from every seat, under every rule set that they support."""

import re
from collections import Counter

import pytest

from chasegame.analysis.study import Study
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules.terms import ENDINGS
from chasegame.scenario import library
from chasegame.story.grammar import YOU, fill, party

SCENARIOS = {
    listing.id: library.find(listing.id)
    for listing in library.catalogue()
    if listing.path.parent == library.SHIPPED
}
GAMES = [(name, rules) for name, scenario in SCENARIOS.items() for rules in scenario.supported]

SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[.!?]\")\s+")
MARKUP = re.compile(r"[$\[\]<>|]")
# A speech tag turned round, a verb meant for a name, or a possessive with nothing to own.
BAD_ENGLISH = re.compile(
    r"\b(?:say|says|said|shout|cry|call|ask|mutter) you\b(?! [a-z])|[,!?]\" [a-z]+ you\b"
    r"|(?:^|[.!?] )You (?:is|was|has|does|says)\b|\byour (?:is|gets|has|and)\b|\byou's\b"
)


def faults(text):
    return MARKUP.findall(text) + BAD_ENGLISH.findall(text)


def written(scene):
    """Every line of the scenario's own that more than one seat can read."""
    exits = [exit for place in scene.places for exit in place.exits]
    yield from (each.text for each in (*scene.places, *scene.obstacles))
    for owner in (scene, *scene.cast, *scene.places, *exits, *scene.obstacles):
        for event, lines in owner.narration.items():
            if event not in ENDINGS or owner is scene:
                yield from lines


@pytest.mark.parametrize(
    "text",
    [
        '"Stop," say you.',
        "You vault[s] it.",
        "$who runs.",
        "Hask lunge<s>.",
        "You is late.",
        "And your gets by.",
    ],
)
def test_faulty_prose_is_noticed(text):
    assert faults(text)


@pytest.mark.parametrize(("name", "rules"), GAMES)
def test_a_chase_is_told_cleanly_and_repeats_no_sentence(name, rules):
    scenario = SCENARIOS[name]
    opponents = Study(scenario, rules)
    for seat in range(len(scenario.cast)):
        settings = Settings(rules, seed=seat, player=seat, lead="rookie", pursuers="rookie")
        session = Session(Record(scenario, settings), opponents)
        session.advance()
        story = [line.text for line in session.record.lines if line.kind in ("story", "goal")]
        assert session.chase.ending and len(story) > 3
        assert [text for text in story if faults(text)] == [], settings
        said = Counter(sentence for text in story for sentence in SENTENCE_BREAK.split(text))
        assert [sentence for sentence, times in said.items() if times > 1] == [], settings


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_line_can_be_said_to_the_player(name):
    """A few chases reach only some of the lines."""
    scene = SCENARIOS[name]
    someone = party(scene.cast[0])
    facts = dict.fromkeys(
        ("place", "obstacle", "the_obstacle", "exit", "destination", "weapon", "crew", "member"), "it"
    )
    told = [fill(line, *pair, facts) for line in written(scene) for pair in ((YOU, someone), (someone, YOU))]
    assert len(told) > 100
    assert [text for text in told if faults(text)] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_seat_has_an_opening_and_a_goal_with_the_right_rounds(name):
    scene = SCENARIOS[name]
    assert [runner.id for runner in scene.pursuers if not runner.intro] == []
    for runner in scene.cast:
        assert re.findall(r"end of round (\d+)", runner.goal) == [str(scene.rounds)], runner.id
    for runner in scene.pursuers:
        assert set(re.findall(r"in at round (\d+)", runner.goal)) <= {str(runner.arrives)}, runner.id
