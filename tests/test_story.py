"""Kinds of bad prose, each mended at its root."""

import re
from collections import Counter
from itertools import groupby

import pytest
from support import Script, scenario
from test_narration import SETS, cast, own_lines, sentences, story

from chasegame.engine.game import Event, Played
from chasegame.engine.table import NOBODY
from chasegame.modes.chase import review, situation
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.saves import seen
from chasegame.scenario import library
from chasegame.story import stock, tags
from chasegame.story.grammar import YOU, Party, fill
from chasegame.story.moments import paragraphs
from chasegame.story.narrator import Narrator

HASK = Party("Hask", "he", False)


def told(source, *events, rules="d20", player=NOBODY, seed=0, arrange=None):
    chase = Script(source, rules).chase
    if arrange:
        arrange(chase)
    steps = [Played(chase, [Event(*each, *(NOBODY, {})[len(each) - 2 :]) for each in events], chase)]
    return " ".join(sentences(Narrator(chase.scenario, rules, seed, player).tell(steps)))


@pytest.mark.parametrize(
    ("template", "facts", "expected"),
    [
        ('"Bailiffs!" $who shout[s].', {}, '"Bailiffs!" you shout.'),
        ('"Who goes there?" $who cr[y|ies].', {}, '"Who goes there?" you cry.'),
        ('"Bailiffs!" $who vault[s] the wall.', {}, '"Bailiffs!" You vault the wall.'),
        ("And here is $place again.", {"place": "the smokehouses"}, "And here are the smokehouses again."),
        ("There is $place.", {"place": "the hall of mirrors"}, "There is the hall of mirrors."),
        ("Here is $place.", {"place": "the pass"}, "Here is the pass."),
        ("$other <have|has> picked out $who.", {}, "Hask has picked you out."),
        ("$who pick[s] out $other.", {}, "You pick out Hask."),
        ("$other run<s> up $who's back.", {}, "Hask runs up your back."),
    ],
)
def test_a_sentence_agrees_with_the_words_that_fill_it(template, facts, expected):
    assert fill(template, YOU, HASK, facts) == expected


def news(catch, player):
    source = cast("vehicle", 3, catch)
    for each in source["pursuers"]:
        each["range"] = "short"
    session = Session(Record(scenario(source), Settings("narrative", 1).seated(player)))
    return situation.news(session, session.chase, player)


def test_one_warning_serves_the_whole_pack_and_any_one_winner_is_enough():
    assert news("hold", 1)[0] == ["If you, the Magpie or Orrin wins the next chase check, Ilse is caught."]


def test_good_news_is_no_warning():
    assert news("hold", 1)[1] == [] and news("hold", 0)[0] == [] and len(news("hold", 0)[1]) == 1


def test_a_first_injury_does_not_remember_others():
    lines = [line for needs, line in stock.events("narrative")["wounded"].lines if "since-hurt" in needs]
    hurts = [(kind, 1, NOBODY, {"amount": "3 wounds", "total": "3/9"}) for kind in ("hurt", "wounded")]
    said = {told(cast("foot", 1), *hurts, rules="narrative", seed=seed) for seed in range(40)}
    assert lines and not [text for text in said for line in lines if line.split(".")[0] in text]


@pytest.mark.parametrize("kind", ["evades", "runs", "scrapes"])
def test_whoever_has_the_helm_does_the_flying(kind):
    def hand_over(chase):
        chase.runners[0].helm = 1

    source = cast("ship", 1) | {"narration": {kind: ["$who corkscrew[s]."]}}
    assert told(source, (kind, 0), rules="d6", player=0) == "You corkscrew."
    flown = told(source, (kind, 0), rules="d6", player=0, arrange=hand_over)
    assert "corkscrew" not in flown and flown.casefold().count("the mate of ilse") == 2


def test_a_gunner_is_named_before_he_acts_and_only_once():
    source = cast("ship", 1) | {
        "narration": {"aboard": ["$who carr[y|ies] $crew."], "crew-hits": ["Bang.", "Boom."]}
    }
    shot = ("crew-hits", 1, 0, {"crew": "Pell", "weapon": "gun"})
    assert re.fullmatch(r"Hask carries Pell\. B\w+\. B\w+\.", told(source, shot, shot))


def test_stay_on_them_is_told():
    source = cast("foot", 1) | {"narration": {"stays": ["$who stick[s] with it."]}}
    script = Script(source).feed(20, 1, "balanced", "balanced", 1, "extend", 10, 12)
    script.game.played.clear()
    script.feed("stay")
    assert sentences(Narrator(script.scenario, "d20", 0, 1).tell(script.game.played)) == [
        "You stick with it."
    ]


@pytest.mark.parametrize("rules", [name for name in SETS if name != "common"])
def test_one_name_never_opens_three_sentences_running(rules):
    source = cast("vehicle", 2)
    source["narration"] = {
        kind: [f"$who take[s] turn {number} at {kind}." for number in range(9)]
        for kind in ("closes", "holds", "falls-back", "hurt", "unhurt", "hits", "misses")
    }
    for seed in range(6):
        names = [re.match(r"(The )?\W*\w*", each)[0] for each in sentences(story(source, seed, 0, rules))]
        assert [name for name, run in groupby(names) if len(list(run)) > 2 and name != "You"] == []


def test_two_people_in_different_places_do_not_try_one_door():
    source = cast("foot", 2) | {"narration": {"misses-shortcut": ["$who tr[y|ies] a door."]}}
    events = [("misses-shortcut", who) for who in (1, 2)]
    assert told(source, *events) == "Hask and Orrin try a door."
    source["pursuers"][1]["range"] = "long"
    apart = [line for needs, line in stock.events("d20")["misses-shortcut"].lines if "apart" in needs]
    both = Party("Hask and Orrin", "they", True)
    assert told(source, *events) in [fill(line, both, Party("Ilse", "she", False), {}) for line in apart]


def test_open_ground_has_no_corners():
    source = cast("vehicle", 2) | {"obstacles": []}
    source["places"] = [{"id": "flats", "name": "the flats", "terrain": "open"}]
    for rules in ("d20", "narrative", "d6"):
        text = " ".join(each for seed in range(8) for each in sentences(story(source, seed, 0, rules)))
        assert not re.search(r"\b(corners?(?! of)|bend|the turn)\b", text)


def test_a_hunter_does_not_hear_a_packmate_coming_up_behind():
    chase = Script(cast("foot", 2)).chase
    ((moment,),) = paragraphs([Played(chase, [Event("closes", 1, NOBODY, {})], chase)], stock.events("d20"))
    assert ["behind-you" in tags.of(moment, 0, None, player, ()) for player in (0, 2)] == [True, False]
    for _, _, needs, line in own_lines("common"):
        assert "not-you" not in needs or not re.search(r"Behind,|astern|louder", line), line


def test_no_setting_of_an_event_is_also_a_tag():
    assert tags.known(()).isdisjoint(stock.Stock._fields)


def test_a_review_gives_no_reason_twice_and_no_luck_in_points(chasegame):
    out = chasegame("play", "constance", "--plain", "--seed", 4, typed=[*["1"] * 9, "review"]).out
    slips = re.findall(r"(?m)^\d\. In round .*?\. (.*?) ?That cost you", out)
    assert len(slips) > 1 and max(Counter(filter(None, slips)).values()) == 1
    assert (
        review._verdict([0.6, 1.0], [0.5, 0.4, 0.0]) == "You chose well 1 of 3 times, and the dice were kind."
    )


def lines_of(ran):
    return [each["text"] for each in ran.of("story") if each["kind"] == "story"]


@pytest.fixture
def same_dice(monkeypatch):
    monkeypatch.setattr("chasegame.commands.flags.fresh_seed", lambda: 5)


def test_a_game_without_a_seed_prefers_lines_not_yet_seen(chasegame, same_dice):
    def game(*flags):
        return lines_of(chasegame("play", "rooftops", "--json", *flags, typed=["1"] * 60))

    first, second = game(), game()
    assert game("--seed", 5) == first
    place = library.find("rooftops").places[0]
    assert first[:2] == second[:2]  # the opening
    assert first[2] == place.text and second[2] in place.narration["arrives"]
    assert len(first) > 12 and len(set(first) & set(second)) < len(first) / 2


def test_a_save_and_an_undo_tell_the_same_story_whatever_is_seen_meanwhile(chasegame, same_dice, home):
    chasegame("play", "rooftops", "--json", typed=["1"] * 60)
    before = (home / "seen.json").read_text()
    whole = lines_of(chasegame("play", "rooftops", "--json", typed=["1"] * 60))
    (home / "seen.json").write_text(before)
    start = lines_of(chasegame("play", "rooftops", "--json", typed=["1"] * 3))
    rest = lines_of(chasegame("load", "--json", typed=["1", "undo", *["1"] * 60]))
    assert rest[len(start) - len(whole) :] == whole[len(start) :]


@pytest.mark.parametrize("text", ["", "{", "7", '["a", -1, 1.5, null]', "[" * 100_000], ids=len)
def test_a_damaged_record_of_lines_seen_counts_as_none(home, text):
    home.mkdir()
    (home / "seen.json").write_text(text)
    assert seen.read() == ()
    seen.add([1, 2])
    seen.add([1])
    assert seen.read() == (2, 1)
