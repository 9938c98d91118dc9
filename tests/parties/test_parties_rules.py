"""Each rule of a party, with scripted dice."""

import random
from copy import deepcopy

import pytest
import tomli
from pieces_faults import reloaded
from support import SAMPLES, Script, ended, scenario

from chasegame.analysis.simulation.bench import Bench
from chasegame.engine.game import Throw
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.modes.chase import situation
from chasegame.modes.chase.ordering import suggested
from chasegame.modes.chase.orders import obey
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.parsing import Parser
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import effects
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting
from chasegame.rules.ruleset import rule_set

FRIENDS = tomli.loads((SAMPLES / "friends.toml").read_text(encoding="utf-8"))


def member(name, run, d20=(), **keys):
    """`run` is its Athletics under d20, and sets its running in the other sets too."""
    arms = [{"id": "sling", "name": "sling"}] if keys.pop("armed", False) else []
    aim = keys.pop("aim", 0)
    sheets = {
        "d20": {
            "speed": 30,
            "skills": {"athletics": run},
            "weapons": [each | {"attack": aim, "damage": 0} for each in arms],
        }
        | dict(d20),
        "narrative": {
            "skills": {"athletics": [1 + run // 4, 0], "gunnery": [2 + aim, 0]},
            "weapons": [each | {"damage": 1} for each in arms],
        },
        "d6": {
            "dexterity": f"{1 + run // 4}D",
            "skills": {"gunnery": f"{2 + aim}D"},
            "weapons": [each | {"damage": "2D"} for each in arms],
        },
    }
    return {"id": name, "name": name.title(), **sheets, **keys}


def data(*members, pack=({},), **keys):
    members = members or (member("ana", 8), member("bo", 12), member("gran", 0))
    return {
        "title": "T",
        "lead": {"id": "us", "name": "the friends", "plural": True, "members": list(members)},
        "pursuers": [member(f"p{at}", 8, **each) for at, each in enumerate(pack)],
        "places": [{"id": "wood", "name": "the wood", "terrain": "close", "cover": True}],
    } | keys


class Run(Script):
    """At the first choice, with everyone in the order of the file."""

    def __init__(self, *members, rules="d20", **keys):
        super().__init__(data(*members, **keys), rules)
        while isinstance(self.question, Throw) and not self.chase.round:
            self.feed(
                [1] * len(self.question.roll.dice)
                if self.question.who
                else [6] * len(self.question.roll.dice)
            )

    def begin(self, *orders):
        """Past the orders, and any attitudes."""
        self.feed(*orders)
        while isinstance(self.question, Choice) and self.question.ask in ("orders", "attitude"):
            self.feed("keep" if self.question.ask == "orders" else "balanced")
        return self

    @property
    def label(self):
        return self.question.roll.label

    @property
    def fates(self):
        return {
            each.id: part.fate
            for each, part in zip(self.scenario.lead.members, self.chase.party.parts, strict=True)
            if part.fate
        }

    def harm(self, name):
        return fronting.alone(self.chase, self.scenario.member_ids[name])

    def hold(self):
        """A d20 round in which each pursuer just keeps pace and stays."""
        self.begin().feed("extend")
        while self.game.question:
            question = self.question
            if isinstance(question, Choice):
                self.feed("stay")
            else:
                self.feed(1 if question.who == 0 else 20)
        return self


def test_the_weakest_rolls_after_the_two_best_have_assisted():
    run = Run(member("ana", 8), member("bo", 12), member("cy", 6), member("gran", 0)).begin().feed("extend")
    assert (run.label, run.question.roll.member) == ("Bo's Athletics +12 to assist", "bo")
    assert run.feed(3).label == "Ana's Athletics +8 to assist"  # DC 15: Bo makes it, and Ana does not
    assert (run.feed(6).label, run.question.roll.member) == ("Gran's Athletics +2", "gran")


def test_assists_never_lift_the_roller_above_the_better_assistant():
    run = Run(member("ana", 2), member("bo", 3), member("gran", 0)).begin().feed("extend", 20, 20)
    assert run.label == "Gran's Athletics +3"


def test_the_weakest_is_found_check_by_check_and_of_equals_is_the_last():
    quiet = {"skills": {"athletics": 0, "stealth": 9}}
    run = Run(member("ana", 8), member("bo", 12), member("gran", 0, quiet)).begin().feed("hide")
    assert run.label == "Gran's Stealth +9 to assist" and run.feed(20).label == "Bo's Stealth +2"


@pytest.mark.parametrize(
    ("carrier", "load", "roll"), [("bo", "gran", "Bo's Athletics +6"), ("gran", "bo", "Gran's Athletics +1")]
)
def test_a_carrier_runs_at_the_average_and_never_above_its_own(carrier, load, roll):
    run = Run(member("bo", 12), member("gran", 1)).begin(f"carry {carrier} {load}").feed("extend")
    assert run.label == roll


def test_the_party_has_the_best_initiative_and_the_speed_of_the_slowest_who_is_not_carried():
    members = member("bo", 12, {"speed": 60}), member("gran", 0, {"speed": 15, "initiative": 4})
    assert Script(data(*members), "d20").question.roll.label == "Gran's Initiative +4"
    run = Run(*members)
    assert (run["us"].faster, run["p0"].faster) == (0, 2)
    assert (run.feed("carry bo gran")["us"].faster, run["p0"].faster) == (2, 0)


def test_damage_goes_to_the_roller_and_an_attack_to_the_hindmost():
    weak = member("bo", 12, {"cmb": -5})
    log = {"id": "log", "name": "a log", "kind": "barrier", "size": "minor", "round": 1}
    run = Run(weak, member("gran", 0), pack=[{"armed": True}], obstacles=[log]).begin()
    assert run.feed("barnstorm", 1, 1).label == "Bo's Toughness +0"
    assert run.feed(19, "attack us sling", 20).label == "Gran's Toughness +0"
    run.feed(9)
    assert [(run.harm(each).hurts, run.harm(each).wounded) for each in ("bo", "gran")] == [
        (1, False),
        (1, True),
    ]


def minion(name, run, **keys):
    return member(name, run, {"minion": True, "skills": {"athletics": run, "stealth": 20}}, **keys)


def fallen(**keys):
    run = Run(member("bo", 12), minion("gran", 0, **keys), pack=[{"armed": True}]).begin()
    return run.feed("extend", 1, 10, 3, "attack us sling", 20, 1)


def test_a_disabled_member_is_carried_at_once_or_lost_as_the_round_ends():
    assert fallen().options == ["carry bo gran", "leave"]
    assert fallen().feed("carry bo gran").fates == {}
    left = fallen().feed("leave")
    assert (left.fates, ended(left.chase)) == ({"gran": "left"}, "")
    assert ended(fallen(vital=True).feed("leave").chase) == "wrecked"


def test_it_is_wrecked_when_none_is_able():
    run = Run(minion("bo", 12), minion("gran", 0), events=[{"whom": ["bo", "gran"], "hurt": "major"}])
    assert ended(run.feed(1, "leave", 1).chase) == "wrecked"


def test_a_catcher_is_gone_with_its_prisoner_but_the_last_one_comes_on_again():
    run = Run(pack=[{"range": "point-blank"}] * 2).hold()
    assert (run.fates, ended(run.chase)) == ({"gran": "taken", "ana": "taken"}, "")
    assert (run["p0"].range, run["p1"].range) == ("gone", "medium")


@pytest.mark.parametrize("kind", ["relentless", "hazard"])
def test_some_catchers_always_come_on_again(kind):
    run = Run(pack=[{"range": "point-blank", kind: True}, {"range": "extreme"}]).hold()
    assert (run.fates, run["p0"].range) == ({"gran": "taken"}, "medium")


def test_a_catch_takes_a_load_too_and_ends_the_chase_with_a_vital_member_or_the_last():
    members = member("ana", 20), member("bo", 12), member("gran", 0)
    run = Run(*members, pack=[{"range": "point-blank"}]).feed("carry bo gran").hold()
    assert (run.fates, ended(run.chase)) == ({"bo": "taken", "gran": "taken"}, "")
    assert ended(Run(*members[1:], pack=[{"range": "point-blank"}] * 2).hold().chase) == "caught"
    run = Run(members[0], member("gran", 0, vital=True), pack=[{"range": "point-blank"}]).hold()
    assert (ended(run.chase), run.chase.ending.by, run.chase.ending.stars) == ("caught", 1, 0)


@pytest.mark.parametrize(("catchers", "stars"), [(0, 3), (1, 2), (2, 1), (3, 1)])
def test_a_win_is_worth_a_star_less_for_each_member_lost(catchers, stars):
    members = [member(f"m{at}", 0) for at in range(4)]
    run = Run(*members, pack=[{"range": "point-blank"}] * catchers or [{"range": "extreme"}], rounds=1).hold()
    assert (ended(run.chase), run.chase.ending.stars) == ("outlasted", stars)


def test_a_stand_drives_back_those_near_but_no_hazard_and_risks_the_member():
    pack = [{"range": "short"}, {"range": "short", "hazard": True}, {"range": "medium"}]
    fierce = member("bo", 12, {"skills": {"intimidate": 9}})
    for face, fates in ((16, {}), (15, {"bo": "stood"})):
        run = Run(fierce, member("gran", 0), pack=pack).begin().feed("stand bo")
        assert run.question.roll.needs() == "Intimidate +9 against 25"
        assert run.feed(face).fates == fates
        assert [run[each].range for each in ("p0", "p1", "p2")] == ["long", "short", "medium"]
    assert "stand bo" not in Run(fierce, member("gran", 0)).begin().options
    vital = Run(member("bo", 0), member("gran", 0, vital=True), pack=pack).begin()
    assert ended(vital.feed("stand gran", 1).chase) == "caught"


def test_the_only_one_who_is_able_cannot_stand():
    run = fallen().feed("carry bo gran")
    run["p0"].band = 1
    assert run.begin().options == ["extend", "hide"]


def test_the_best_attacks_unless_another_is_named_and_a_fighter_attacks_as_crew_do():
    members = member("ana", 8, armed=True, aim=1), member("bo", 12, armed=True, aim=3), member("gran", 0)
    run = Run(*members).begin()
    assert run.options.count("attack p0 sling") == 1
    move = run.question.moves[run.options.index("attack p0 sling")]
    assert not run.game.accepts(move._replace(by="gran"))
    run.game.answer(move._replace(by="ana"))
    assert run.label == "Ana's Attack -4"
    assert Run(*members).begin().feed("attack p0 sling").label == "Bo's Attack -2"
    run = Run(*members).begin("fight bo").feed("extend")
    assert run.label == "Ana's Athletics +8 to assist" and run.feed(1).label == "Gran's Athletics +0"
    assert run.feed(10, 2, "attack p0 sling").label == "Bo's Attack -2"
    assert run.feed(1)["p0"].range == "medium"  # a miss moves nobody


def test_things_change_every_member_or_their_owner_and_members_count_in_conditions():
    things = [
        {"id": "fear", "start": 1, "add": {"d20": {"modifier": 1}}},
        {"id": "stick", "start": 1, "owner": "gran", "add": {"d20": {"skills": {"athletics": 3}}}},
    ]
    endings = [{"id": "all", "when": "gran"}, {"id": "sad", "unless": "gran"}]
    run = Run(things=things).begin().feed("extend")
    assert [run.label, run.feed(1, 1).label] == ["Bo's Athletics +13 to assist", "Gran's Athletics +4"]
    for band, name in (("extreme", "all"), ("point-blank", "sad")):
        assert Run(pack=[{"range": band}], rounds=1, endings=endings).hold().chase.ending.named.id == name


def test_a_members_own_stunt_is_rolled_by_that_member():
    trick = {"id": "yell", "label": "Yell", "d20": {"skill": "athletics", "dc": 9}}
    run = Run(member("bo", 12), member("gran", 0, stunts=[trick]), only="d20").begin()
    assert run.feed("stunt yell").label == "Gran's Athletics +0"


def test_a_scripted_catch_takes_the_whole_party():
    run = Run(events=[{"end": "caught"}])
    assert ended(run.chase) == "caught" and [kind for kind, _ in run.events][-2:] == ["fates", "fate-taken"]


def test_under_narrative_dice_an_assist_is_a_boost_die_and_a_load_two_setbacks():
    run = Run(rules="narrative").feed("keep")
    assert (run.label, str(run.question.roll.check.pool)) == (
        "Bo's Athletics to assist",
        "4 Ability + 2 Difficulty",
    )
    run.feed([4] * 4 + [1] * 2, [1] * 5)
    assert (run.label, str(run.question.roll.check.pool)) == (
        "Gran's Athletics",
        "1 Ability + 1 Boost + 2 Difficulty",
    )
    run = Run(member("bo", 12), member("gran", 0), rules="narrative").begin("carry bo gran")
    assert str(run.question.roll.check.pool) == "4 Ability + 2 Difficulty + 2 Setback"


def test_under_narrative_dice_a_stand_is_a_running_check_at_difficulty_4():
    run = Run(member("bo", 0), member("gran", 0), rules="narrative", pack=[{"range": "short"}])
    run.feed("keep", [1] * 3, [1] * 5, "stand bo")
    assert str(run.question.roll.check.pool) == "1 Ability + 4 Difficulty"
    assert (run.feed([1] * 5).fates, run["p0"].range) == ({"bo": "stood"}, "long")


def test_under_d6_an_assist_is_a_pip_and_a_load_a_die():
    run = Run(rules="d6").feed("keep", "away", "toward")
    assert run.label == "Bo's Dexterity 4D to assist"
    assert run.feed([3, 3, 2, 2], [3, 3, 3]).label == "Gran's Dexterity 1D+1"
    run = Run(member("bo", 12), member("gran", 0), rules="d6").begin("carry bo gran").feed("away", "toward")
    assert run.label == "Bo's Dexterity 3D"


def test_under_d6_a_stand_comes_after_the_speed_segment():
    run = Run(member("bo", 12), member("gran", 12), rules="d6", pack=[{"range": "short"}])
    run.feed("keep", "stand bo", "away", "toward", [3] * 4, [4] * 3)
    assert (run.label, run.question.roll.needs()) == ("Bo's Dexterity 4D", "Dexterity 4D against 20")
    assert (run.feed([5] * 4).fates, run["p0"].range) == ({}, "long")


def test_under_d6_the_partys_shots_are_the_best_gunners_and_a_fighter_has_its_own_count():
    members = (
        member("ana", 8, armed=True, aim=1),
        member("bo", 8, armed=True, aim=3),
        member("cy", 8, armed=True),
    )
    run = Run(*members, rules="d6").feed("fight ana", "keep", "away", "fire p0 sling", "shots 2")
    run.feed("fire p0 sling", "shots 1", "toward", [3] * 3, [3] * 3)
    while isinstance(run.question, Choice):
        run.feed("steady")
    assert [run.label, run.feed([1] * 4).label] == ["Bo's Gunnery 4D", "Ana's Gunnery 3D"]


def seated(source, rules="d20"):
    session = Session(Record(scenario(source), Settings(rules, 1, 0, (0,), pursuers="autopilot")))
    session.advance()
    return session


def give_order(session, text):
    return obey(session, text, None)


@pytest.mark.parametrize("rules", ["d20", "narrative", "d6"])
def test_a_person_is_never_asked_for_orders_and_a_typed_one_saves_and_undoes(rules):
    session = seated(data(member("bo", 12), member("gran", 4, armed=True), pack=[{"range": "long"}]), rules)
    assert suggested(session.chase) == "bo, carry gran"
    said = give_order(session, "carry Bo gr")
    assert said == f"Bo will carry Gran, from {'now' if rules == 'd20' else 'next round'}."
    assert not suggested(session.chase)
    session = reloaded(session)
    while session.chase.round < 2:
        assert session.question.ask != "orders"
        session.answer(session.chase.rules.autopilot(session.chase, session.question))
        session.advance()
    session = reloaded(session)
    assert "  Bo: hindmost, carrying Gran" in situation.status(session, session.chase)
    while session.undo():
        pass
    assert "  Gran: hindmost" in situation.status(session, session.chase)


@pytest.mark.parametrize(
    ("order", "names", "reason"),
    [
        ("fight", "ana", "Ana has nothing to fight with"),
        ("carry", "ana bo gran", "Name who carries, and then whom"),
        ("carry", "ana ana", "one of the others"),
        ("carry", "ana bo", "Bo is carrying someone"),
        ("assist", "gran", "Gran is being carried"),
        ("assist", "", "Say who: ana, bo or gran"),
    ],
)
def test_an_order_that_cannot_be_given_says_why(order, names, reason):
    session = seated(data())
    give_order(session, "carry bo gran")
    with pytest.raises(Refused, match=reason):
        give_order(session, f"{order} {names}".strip())


def test_a_named_member_survives_a_save():
    session = seated(data(member("ana", 8, armed=True), member("bo", 8, armed=True, aim=3), member("cy", 8)))
    session.answer(session.question.moves[1])
    session.advance()
    parser = Parser(session, session.question, ())
    with pytest.raises(Refused, match="Cy cannot make that attack"):
        parser.read("cy attack")
    session.answer(*parser.read("attack by ana").wanted)
    session.advance()
    session = reloaded(session)
    assert any(line.text.startswith("Ana: Attack") for line in session.record.lines)
    assert any(getattr(each.value, "by", "") == "ana" for each in session.record.pages[0].answers)


def test_an_effect_can_befall_any_one_member():
    run = Run().begin()
    run.game.answer(Override(effects.Upon("bo", effects.SetHarm("hurts", 3)), 0))
    assert [run.harm(each).hurts for each in ("ana", "bo", "gran")] == [0, 3, 0]
    run.game.answer(Override(effects.Upon("ana", effects.Disable()), 0))
    assert run.options == ["carry bo ana", "carry gran ana", "leave"]


def friends(athletics):
    source = deepcopy(FRIENDS)
    source["lead"]["members"][2]["d20"]["skills"]["athletics"] = athletics
    return scenario(source)


@pytest.mark.parametrize(("athletics", "wins"), [(-5, 0.12), (1, 0.41), (12, 0.98)])
def test_the_slowest_matters(athletics, wins):
    start, chance, won = Chase(friends(athletics), rule_set("d20")), random.Random(1).random, 0
    for _ in range(1000):
        chase = start.copy()
        chase.run(Sampling(chance, lambda *asked, chase=chase: chase.rules.autopilot(chase, Choice(*asked))))
        won += chase.ending.winner == "lead"
    assert won / 1000 == pytest.approx(wins, abs=0.04)


def test_good_play_of_a_party_and_against_one_beats_the_autopilot():
    bench = Bench(friends(1), "d20")

    def points(lead, pursuers):
        return bench.play(lead, pursuers, range(120)).stars / 3.6

    good = points("seasoned", "seasoned")
    assert good > points("autopilot", "seasoned") + 10
    assert good < points("seasoned", "rookie")
