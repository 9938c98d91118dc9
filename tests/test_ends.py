"""The chance that a move ends the chase, against every face of every die."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from brute_force import TooMany, endings
from generated import questions
from support import ended, scenario

from chasegame.analysis.assumptions import Pressing, pouncing
from chasegame.analysis.ends import KINDS, WHOLE, ends
from chasegame.analysis.pairs import supposing
from chasegame.analysis.walk import plan_of
from chasegame.rules import sets
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import BANDS, CATCHES, STOPPED


def small_sheet(rules, rng):
    """Few dice and little to spare, so that every face can be read and every ending comes up."""
    roll = rng.randint
    if rules == "d20":
        club = {"id": "bow", "name": "bow", "attack": roll(0, 9), "damage": roll(2, 12)}
        skills = {name: roll(2, 14) for name in ("athletics", "drive", "stealth", "notice")}
        return {
            "speed": rng.choice((30, 30, 60)),
            "toughness": roll(-3, 4),
            "skills": skills,
            "weapons": [club],
        }
    if rules == "narrative":
        skills = {name: [1, roll(0, 1)] for name in ("athletics", "piloting", "gunnery")}
        gun = {"id": "gun", "name": "gun", "damage": roll(0, 3)}
        body = {"wounds": roll(1, 4), "strain": roll(1, 2), "top_speed": roll(1, 2), "defense": roll(0, 1)}
        return body | {"skills": skills, "weapons": [gun] if roll(0, 1) else []}
    gun = {"id": "gun", "name": "gun", "damage": "2D+6", "fire_control": "0D+4"}
    codes = {name: f"1D+{roll(0, 2)}" for name in ("speed", "hull", "dexterity", "strength")}
    return codes | {"skills": {"piloting": "1D", "gunnery": "2D"}, "weapons": [gun] if roll(0, 1) else []}


def small(rules, rng, party=False):
    cast = [
        {
            "id": f"r{at}",
            "name": f"R{at}",
            "mode": rng.choice(("foot", "vehicle")),
            rules: small_sheet(rules, rng),
        }
        for at in range(rng.choice((3, 3, 4)))
    ]
    for each in cast[1:]:
        each["range"] = rng.choice((*BANDS[:3], "extreme", "extreme"))
    cast[-1] |= rng.choice(({}, {}, {}, {"side": "rival"}, {"side": "escort"}, {"arrives": 2}))
    place = {"id": "here", "name": "here", "terrain": rng.choice(("open", "close")), "cover": True}
    place["narrative"] = (
        {"difficulty": roll} if (roll := rng.randint(0, 1)) else {"difficulty": 0, "setbacks": 0}
    )
    card = {"id": "cart", "name": "cart", "kind": "traffic", "size": "minor", "d6": {"difficulty": 6}}
    parts = {"places": [place], "obstacles": [card | rng.choice(({}, {"round": 2}))]}
    if party:
        members = [
            {
                "id": f"m{at}",
                "name": f"M{at}",
                "mode": rng.choice(("foot", "mount")),
                "vital": rng.random() < 0.4,
            }
            | {rules: small_sheet(rules, rng)}
            for at in range(rng.choice((2, 2, 3)))
        ]
        cast[0] = {"id": "r0", "name": "R0", "members": members}
    return scenario(
        {
            "title": "T",
            "rounds": 3,
            "catch": rng.choice(CATCHES[:2] if party else CATCHES),
            "lead": cast[0],
            "pursuers": cast[1:],
        }
        | parts
    )


def by_brute_force(chase, move, budget, assume=pouncing):
    found, start = defaultdict(Fraction), supposing(chase, WHOLE)
    for after, _, chance in endings(
        start, move, assume, look_ahead(chase.rules.name).reckoning_ends(chase), budget=budget
    ):
        if after.ending and after.ending.kind in KINDS:
            found[after.ending.kind] += chance
    return found


def by_brute_force_for_a_party(chase, move, budget):
    """On the whole chase, which outlives a loss. The first loss decides, and nobody is carried."""
    found, over = defaultdict(Fraction), look_ahead(chase.rules.name).reckoning_ends(chase)
    members, lost = chase.scenario.lead.members, chase.members_lost()
    for after, _, chance in endings(
        chase, move, pouncing, lambda later: over(later) or later.members_lost() > lost, budget=budget
    ):
        kind, fallen = ended(after), after.party.fallen
        if kind == "wrecked" or (
            not kind and after.members_lost() == lost and any(members[at].vital for at in fallen)
        ):
            caught_first = any(
                new.fate == "taken" != old.fate
                for new, old in zip(after.party.parts, chase.party.parts, strict=True)
            )
            found["caught" if caught_first else "wrecked"] += chance
        elif after.members_lost() > lost or fallen:
            found["caught"] += chance
        elif kind == "escaped":
            found[kind] += chance
    return found


def compare(made, rules, rng, seen, budget=3000):
    for game in questions(made, rules, rng):
        move = rng.choice(game.question.moves)
        try:
            truth = (by_brute_force_for_a_party if game.state.party else by_brute_force)(
                game.state, move, budget
            )
        except TooMany:
            continue
        shown = ends(game.state, game.question, plan_of(game.question, move))
        assert shown.exact and shown.chances == truth, (made.data, move)
        seen.update(kind for kind, chance in truth.items() if chance < 1)


@pytest.mark.parametrize("rules", sets.forms())
@pytest.mark.parametrize("party", [False, True])
def test_ends_equal_brute_force_over_all_the_runners_together(rules, party):
    rng, seen = random.Random(3), Counter()
    for _ in range(200):
        compare(small(rules, rng, party), rules, rng, seen)
        if all(seen[kind] >= 4 for kind in KINDS):
            return
    raise AssertionError(seen)


def with_tricks(made, rng):
    tricks = [
        {"success": {"close": 1}},
        {"success": {"close": 1}, "free": True},
        {"success": {"close": 1, "whom": "pursuers"}},
        {"success": {"close": 2}},
    ]
    stunts = [
        {"id": f"s{at}", "label": f"Trick {at}", "who": "pursuers"} | each
        for at, each in enumerate(rng.sample(tricks, 2))
    ]
    return scenario(made.data | {"stunts": stunts})


@pytest.mark.parametrize("rules", sets.forms())
def test_the_risk_on_the_screen_counts_the_pursuers_tricks_and_equals_brute_force(rules):
    rng, raised = random.Random(4), 0
    for _ in range(200):
        for game in questions(with_tricks(small(rules, rng), rng), rules, rng):
            chase, choice = game.state, game.question
            move, pressing = rng.choice(choice.moves), Pressing(choice.who)
            try:
                truth = by_brute_force(chase, move, 3000, pressing)
            except TooMany:
                continue
            shown = ends(chase, choice, plan_of(choice, move), pressing, escapes=False)
            assert shown.exact and shown.chances == {kind: truth[kind] for kind in STOPPED if kind in truth}
            raised += shown.lost > ends(chase, choice, plan_of(choice, move)).lost
        if raised >= 12:
            return
    raise AssertionError(raised)


def with_props(made, rules, rng):
    """The lead's own stunts: some harmless to it, some not, and one of the pursuers' that hurts it."""
    check = {"d20": {"skill": "athletics", "dc": 15}, "d6": {"skill": "dexterity", "difficulty": 5}}[rules]
    props = [
        {"success": {"fall_back": 1}, "failure": {"close": 1}},
        {"success": {"fall_back": 2, "whom": "pursuers"}, "failure": {"hurt": "major", "whom": "self"}},
        {"success": {"hurt": "major"}, "aimed": True},
        {"success": {"fall_back": 2}, "failure": {"hurt": "major", "whom": "r0"}, "aimed": True},
        {"success": {"hurt": "major", "whom": "lead"}, "who": "pursuers"},
    ]
    stunts = [{"id": f"s{at}", "label": f"Prop {at}", rules: check} | each for at, each in enumerate(props)]
    return scenario(made.data | {"stunts": stunts})


@pytest.mark.parametrize("rules", ["d20", "d6"])
def test_leaving_out_those_who_cannot_matter_changes_no_risk(rules):
    rng, risky = random.Random(5), 0
    for _ in range(200):
        for game in questions(with_props(small(rules, rng), rules, rng), rules, rng):
            chase, choice = game.state, game.question
            move = rng.choice(choice.moves)
            try:
                truth = by_brute_force(chase, move, 3000)
            except TooMany:
                continue
            plan = plan_of(choice, move)
            assert ends(chase, choice, plan).chances == truth
            assert ends(chase, choice, plan, escapes=False).lost == sum(truth[kind] for kind in STOPPED)
            risky += move.verb == "stunt" and 0 < sum(truth[kind] for kind in STOPPED) < 1
        if risky >= 40:
            return
    raise AssertionError(risky)


def staged(rules, ranges, armed=(), **parts):
    """Equal runners on foot in an empty place."""
    if rules == "d20":
        plain = {"speed": 30, "toughness": 0, "skills": {"athletics": 8}}
        weapon = {"id": "bow", "name": "bow", "attack": 18, "damage": 8, "reach": "long"}
    else:
        plain, weapon = {"dexterity": "1D", "strength": "1D"}, {}
    lead, *pursuers = [
        {"id": f"r{at}", "name": f"R{at}", rules: plain | {"weapons": [weapon] * (at in armed)}}
        | ({"range": ranges[at - 1]} if at else {})
        for at in range(len(ranges) + 1)
    ]
    place = {"id": "here", "name": "here", "terrain": "open"}
    return {"title": "T", "rounds": 3, "lead": lead, "pursuers": pursuers, "places": [place]} | parts


def checked(made, rules, wanted):
    """Holds each move of each such question to brute force, and yields their risks."""
    for seed in range(200):
        for game in questions(scenario(made), rules, random.Random(seed)):
            chase, choice = game.state, game.question
            if wanted(chase, choice):
                risks = []
                for move in choice.moves:
                    truth = by_brute_force(chase, move, 20_000, Pressing(choice.who))
                    shown = ends(chase, choice, plan_of(choice, move), Pressing(choice.who), escapes=False)
                    assert shown.chances == {kind: truth[kind] for kind in STOPPED if kind in truth}, move
                    risks.append(shown.lost)
                yield risks


def opening(who, ask):
    def wanted(chase, choice):
        asked = (chase.round, choice.who, choice.ask) == (1, who, ask)
        return asked and not chase.obstacle and list(chase.followers) == sorted(chase.followers)

    return wanted


def test_a_reaction_counts_for_one_whose_action_an_event_has_taken():
    cart = {"id": "cart", "name": "cart", "kind": "traffic", "size": "minor", "round": 1}
    event = {"text": "A cart.", "round": 1, "whom": "pursuers", "face": "cart"}
    made = staged("d20", ["point-blank"], obstacles=[cart], events=[event])

    def wanted(chase, choice):
        return choice.ask == "reaction" and choice.moves[1:] and chase.runners[1].holding

    assert any(len(set(risks)) > 1 for risks in checked(made, "d20", wanted))


def test_carrying_the_fallen_counts_after_the_party_has_acted():
    made = staged("d20", ["long"], armed=[1])
    members = [made["lead"] | {"id": f"m{at}", "name": f"M{at}"} for at in range(2)]
    made["lead"] = {"id": "r0", "name": "R0", "members": members}
    for seed in range(200):
        for game in questions(scenario(made), "d20", random.Random(seed)):
            chase, choice = game.state, game.question
            if choice.ask == "rescue" and choice.moves[1:] and chase.runners[0].acted:
                risks = {move.verb: ends(chase, choice, plan_of(choice, move)).lost for move in choice.moves}
                assert risks["carry"] < risks["leave"] == 1
                return
    raise AssertionError("nobody fell")


def test_one_pursuers_stunt_can_bring_back_another_who_had_a_hold():
    shove = {"id": "shove", "label": "Shove", "success": {"fall_back": 2, "whom": "r1"}}
    rally = {"id": "rally", "label": "Rally", "who": "r2", "success": {"close": 2, "whom": "pursuers"}}
    made = staged("d20", ["point-blank", "extreme"], stunts=[shove, rally])
    next(checked(made, "d20", opening(0, "action")))


def test_a_shot_can_bring_in_one_whom_the_leads_stunt_brought_three_bands_nearer():
    stop = {"id": "stop", "label": "Stop", "success": {"close": 3, "whom": "pursuers"}}
    made = staged("d20", ["extreme", "extreme"], armed=[1], stunts=[stop])
    assert any(next(checked(made, "d20", opening(0, "action"))))


def test_a_second_shot_can_bring_in_one_whom_the_first_brought_near():
    wait = {"id": "wait", "label": "Wait", "success": {"text": "Nothing changes."}}
    made = staged("d20", ["long", "extreme", "medium"], armed=[1, 2], stunts=[wait])

    def wanted(chase, choice):
        ranges = [each.range for each in chase.runners[1:]]
        return opening(1, "action")(chase, choice) and ranges == ["long", "extreme", "medium"]

    assert any(next(checked(made, "d20", wanted)))


def test_a_leap_comes_before_a_later_shots_wreck():
    made = staged("d20", ["short", "long", "medium"], armed=[2])
    made["stunts"] = [{"id": "trip", "label": "Trip", "success": {"close": 1, "whom": "pursuers"}}]
    next(checked(made, "d20", opening(0, "action")))


def test_a_d6_catch_comes_before_the_wreck_from_anothers_stunt():
    rock = {"id": "rock", "label": "Rock", "who": "pursuers", "aimed": True, "success": {"hurt": "minor"}}
    made = staged("d6", ["long", "short"], stunts=[rock])
    assert all(next(checked(made, "d6", opening(1, "heading"))))


@pytest.mark.parametrize("rules", sets.forms())
def test_the_risk_if_everyone_attacks_equals_brute_force_and_only_a_frail_lead_has_much_to_fear(rules):
    rng, seen = random.Random(5), Counter()
    for _ in range(300):
        for game in questions(small(rules, rng), rules, rng):
            chase, choice = game.state, game.question
            armed = tuple(who for who in chase.followers if chase.pursues(who) and who != choice.who)
            move, attacking = rng.choice(choice.moves), Pressing(choice.who, attacks=armed)
            try:
                truth = by_brute_force(chase, move, 3000, attacking)
            except TooMany:
                continue
            worst, shown = (
                ends(chase, choice, plan_of(choice, move), assume, escapes=False)
                for assume in (attacking, Pressing(choice.who))
            )
            assert worst.chances == {kind: truth[kind] for kind in STOPPED if kind in truth}
            much, frail = worst.lost - shown.lost > 0.05, look_ahead(rules).is_frail(chase, armed)
            assert frail or not much
            seen.update(much=much, sturdy=not frail)
        if min(seen["much"], seen["sturdy"]) >= 8:
            return
    raise AssertionError(seen)
