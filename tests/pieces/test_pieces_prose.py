"""How set pieces are told."""

import random

import pytest
from generated import questions
from generated_pieces import generate_pieces
from pieces_support import FAILURE, LOG, SUCCESS, Piece, every_set, runner, stunt

from chasegame.story import stock, tags
from chasegame.story.moments import grouped, paragraphs
from chasegame.story.narrator import Narrator

RANGE = ("closes", "holds", "falls-back", "comes-in")


def told(play, kind="story", player=0):
    lines = Narrator(play.scenario, play.rules, 0, player).tell(play.game.played)
    return " ".join(line.text for line in lines if line.kind == kind)


def lines_tagged(rules, event, tag):
    return [line for needs, line in stock.events(rules)[event].lines if tag in needs]


@every_set
@pytest.mark.parametrize(("player", "sentence"), [(0, "You kick it at Bob."), (1, "Ann kicks it at you.")])
def test_a_stunts_text_is_told_from_either_side(rules, player, sentence):
    play = Piece(rules, stunts=[stunt(success={"text": "$who kick[s] it at $other."})]).tries("ann")
    assert sentence in told(play, player=player) and "to go" not in told(play, player=player)


@every_set
@pytest.mark.parametrize("results", [{}, {"failure": {"text": "The pawl holds."}}])
def test_a_stunt_whose_text_names_nobody_is_told_from_its_label(rules, results):
    jam = stunt(checked=True, who="bob", label="Jam the winch", **results)
    prose = told(Piece(rules, stunts=[jam]).tries("bob", grade=FAILURE))
    assert prose.count("to jam the winch") == 1 and ("winch. The pawl holds." in prose) == bool(results)


@every_set
def test_each_table_of_a_result_is_told_and_variants_take_turns(rules):
    result = [{"text": ["$who, one.", "$who, two."]}, {"text": "Then this."}]
    play = Piece(rules, stunts=[stunt(checked=True, uses=2, success=result)])
    prose = told(play.tries("ann", grade=SUCCESS).tries("ann", grade=SUCCESS))
    assert [prose.count(each) for each in ("You, one. Then this.", "You, two. Then this.")] == [1, 1]


@every_set
@pytest.mark.parametrize(("start", "line"), [(1, "Laden."), (0, "Light.")])
def test_a_line_whose_conditions_hold_comes_first(rules, start, line):
    lines = ["Light.", {"text": "Laden.", "when": "loot"}]
    keys = {"things": [{"id": "loot", "start": start}], "narration": {"holds": lines}}
    assert told(Piece(rules, **keys).rounds()).endswith(line)
    keys = {"things": keys["things"], "events": [{"text": lines, "lose": "loot"}]}
    assert line in told(Piece(rules, **keys).rounds())


@every_set
def test_things_and_leavers_are_on_the_line_of_dice(rules):
    things = [{"id": "pot", "name": "smoke pots", "start": 2}, {"id": "wind", "name": "a wind", "lasts": 1}]
    stunts = [stunt(spends="pot", success={"gain": "wind", "leaves": "cy"})]
    play = Piece(rules, things=things, stunts=stunts, pursuers=[runner("bob"), runner("cy")]).tries("ann")
    dice = told(play, "dice").lower()
    assert all(each in dice for each in ("smoke pots: 1 left", "a wind", "cy is gone", "gone: a wind"))
    assert "the wind" in told(play)


@every_set
def test_a_stunts_price_is_not_on_a_short_line_before_its_prose(rules):
    things, stunts = (
        [{"id": "ore", "name": "ore", "start": 1}],
        [stunt(spends="ore", success={"text": "Off."})],
    )
    play = Piece(rules, things=things, stunts=stunts).tries("ann")
    lines = Narrator(play.scenario, rules, 0, 0).tell(play.game.played)
    shown = " ".join(line.brief if line.kind == "dice" else line.text for line in lines)
    before, prose, after = shown.partition("Off.")
    assert prose and "Gone" not in before and ("Gone" in after or rules == "d6")


@every_set
def test_a_warning_then_the_event_then_a_named_ending(rules):
    events = [{"round": 2, "warning": "Soon.", "text": "Now.", "end": "escaped"}]
    endings = [{"id": "away", "title": "Away", "text": "$who wave[s]."}]
    play = Piece(rules, events=events, endings=endings).rounds(2)
    assert "Soon." in told(play) and told(play).endswith("Now. You wave.") and told(play, "title") == "Away"


@every_set
@pytest.mark.parametrize("kind", ["caught", "escaped"])
def test_an_ending_that_a_result_brings_claims_nothing_about_the_range(rules, kind):
    play = Piece(rules, events=[{"end": kind}]).rounds()
    narrator = Narrator(play.scenario, rules, 0)
    moment = paragraphs(play.game.played, narrator.stock)[-1][0]
    assert {line for line, _ in narrator._templates(moment)} == {*lines_tagged(rules, kind, "scripted")}


@every_set
@pytest.mark.parametrize("part", ["hazard", "escort"])
def test_hazards_and_escorts_have_variants_of_their_own(rules, part):
    for kind in RANGE:
        assert len(tags.fitting(stock.events(rules)[kind], {part, "one"})) >= 5, kind
        assert len(lines_tagged(rules, kind, part)) >= 5, kind


@every_set
def test_no_hunters_line_fits_a_hazard_or_a_friend(rules):
    rng, seen = random.Random(3), set()
    for _ in range(60):
        scene = generate_pieces(rules, rng)
        *_, game = (None, *questions(scene, rules, rng))
        narrator = Narrator(scene, rules, 0)
        for paragraph in paragraphs(game.played if game else (), narrator.stock):
            for moment in grouped(paragraph, -1) if paragraph[0].event.kind else ():
                kind, who, other, _ = moment.event
                chase, lines = moment.step.after, {line for line, _ in narrator._templates(moment)}
                if chase.runners[who].hazard:
                    part = "hazard"
                elif kind == "caught" and chase.runners[other].hazard and not moment.event.facts["how"]:
                    part, lines = "vs-hazard", lines if not chase.ending.named else set()
                elif tags.is_apart(chase, who) and (kind in RANGE or "join" in kind or "shortcut" in kind):
                    part = "escort"
                else:
                    continue
                assert lines <= {*lines_tagged(rules, kind, part)} or kind == "wears-off", (part, kind)
                assert all(
                    each.step.after.runners[each.event.who].hazard == (part == "hazard")
                    for each in moment.also
                )
                seen.add(part)
    assert seen >= {"hazard", "escort"}


@every_set
def test_a_scenarios_general_lines_are_for_its_hazard_only_if_it_has_no_hunter(rules):
    keys, tide = {"narration": {"holds": ["$who sniff[s] the air."]}}, runner("tide", hazard=True)
    assert "Tide sniffs" in told(Piece(rules, pursuers=[tide], **keys).rounds())
    prose = told(Piece(rules, pursuers=[tide, runner("bob")], **keys).rounds())
    assert "Bob sniffs" in prose and "Tide sniffs" not in prose


@every_set
def test_someone_who_was_never_called_is_never_named(rules):
    cast = [runner("cy", arrives=0, range="short"), runner("bob")]
    play = Piece(rules, rounds=1, pursuers=cast, narration={"outlasted": "$other give<s> up."}).rounds()
    assert told(play).endswith("Bob gives up.")


@pytest.mark.parametrize("rules", ["narrative", "d6"])
def test_a_card_faced_by_one_who_has_since_taken_the_lead_is_named(rules):
    play = Piece(rules, obstacles=[LOG], narration={"avoids": "Over $the_obstacle."}).rounds()
    play["ann"].facing = "log"
    assert "Over the log." in told(play.rounds())
