import pytest
from d6_support import ARMED, GUN, Play, runner
from support import ended

from chasegame.analysis.pairs import part_of

GUNNER = {"skills": {"gunnery": "6D"}, "weapons": [GUN]}
CREW = [
    {"id": "bolt", "name": "Bolt", "skills": {"piloting": "4D", "shields": "5D"}},
    {"id": "mara", "name": "Mara", "skills": {"gunnery": "5D"}},
]


def shot_at(cutter=None, plan="fire", **keys):
    """The lead has fired, and the range has held."""
    play = Play(runner("wren", **GUNNER), cutter or runner("cutter"), **keys).say(plan).say("toward, coast")
    return play.roll(10, 10)


def under_fire(lead, plan, shots="fire", **keys):
    return Play(lead, runner("cutter", **GUNNER), **keys).say(plan, shots).roll(15, 15)


@pytest.mark.parametrize(("band", "needs"), [("short", 10), ("medium", 15), ("long", 20)])
def test_gunnery_must_reach_the_range(band, needs):
    assert shot_at(runner("cutter", range=band)).roll(needs).events[-1] == ("hits", "wren")
    assert shot_at(runner("cutter", range=band)).roll(needs - 1).events[-1] == ("misses", "wren")


@pytest.mark.parametrize(("band", "needs"), [("short", 20), ("medium", 15), ("long", 10)])
def test_shields_must_reach_the_range(band, needs):
    cutter = runner("cutter", range=band, shields=True, skills={"shields": "4D"})
    assert shot_at(cutter).roll(30).feed("shields").roll(needs).events[-1] == ("deflects", "cutter")
    assert shot_at(cutter).roll(30).feed("shields").roll(needs - 1).rolling == "Damage 4D"


def test_the_skill_is_no_use_without_shields():
    assert shot_at(runner("cutter", skills={"shields": "4D"})).roll(30).rolling == "Damage 4D"


def test_fire_control_is_added_and_never_reduced():
    lead = runner("wren", skills={"gunnery": "2D+1"}, weapons=[GUN | {"fire_control": "3D"}])
    play = Play(lead).feed("away", "fire cutter gun")
    assert play.options == ["shots 1", "shots 2"]
    assert play.feed("shots 2", "toward").roll(10, 10).rolling == "Gunnery 4D+1"


def test_three_shots_and_a_reaction():
    play = under_fire(runner("wren", shields=True, **ARMED), "coast, fire three times").feed("steady")
    assert play.rolling == "Gunnery 4D"
    assert play.roll(4, 30).feed("shields").rolling == "Shields 3D"
    assert play.roll(15).rolling == "Gunnery 3D"
    assert play.roll(3).rolling == "Gunnery 3D"
    assert play.roll(3).question.ask == "heading"


def test_shots_cost_piloting_but_not_the_ships_speed():
    assert Play(runner("wren", **ARMED)).say("fly, fire twice", "toward").rolling == "Speed 7D"


def test_declared_piloting_keeps_a_die():
    lead = runner("wren", skills={"piloting": "3D", "gunnery": "6D"}, weapons=[GUN])
    assert Play(lead).feed("away", "fly", "fire cutter gun").options == ["shots 1", "shots 2"]


def test_evasion_adds_to_every_shot_of_its_segment_only():
    play = Play(runner("wren", **ARMED), runner("a", **GUNNER), runner("b", **GUNNER))
    play.say("fly", "fire twice", "fire").roll(12, 12, 12)
    assert play.feed("evade").rolling == "Evasion 7D"
    assert play.roll(8, 22, 22).events[-3:-1] == [("misses", "a"), ("misses", "b")]
    assert play.feed("steady").roll(15).events[-1] == ("hits", "a")


def test_a_reaction_can_use_up_a_declared_shot():
    lead = runner("wren", skills={"piloting": "4D", "gunnery": "1D"}, weapons=[GUN])
    play = under_fire(lead, "coast, fire").feed("evade").roll(10)
    assert play.events[-1] == ("loses-shot", "wren")


def test_no_evasion_below_one_die():
    assert under_fire(runner("wren", skills={"piloting": "1D+2"}), "fly").rolling == "Gunnery 6D"


@pytest.mark.parametrize(("skills", "code"), [({"dodge": "5D"}, "Dodge 4D"), ({}, "Dodge 2D+1")])
def test_on_foot_dodge_or_dexterity_evades_and_strength_resists(skills, code):
    lead = runner(
        "wren", "foot", dexterity="3D+1", strength="2D+2", skills=skills | {"gunnery": "2D"}, weapons=[GUN]
    )
    play = under_fire(lead, "fire").feed("evade")
    assert play.rolling == code
    assert play.roll(5, 1, 30, 10).rolling == "Strength 2D+2"


def test_passive_maneuverability_is_optional():
    play = shot_at(d6={"passive_maneuverability": True})
    assert play.rolling == "Maneuverability 2D"
    assert play.roll(7, 21).events[-1] == ("misses", "wren")


def test_shots_in_a_segment_are_simultaneous_and_later_ones_are_lost():
    play = under_fire(runner("wren", **GUNNER), "fire", "fire twice").roll(30, 30)
    assert play.events[-2:] == [("hits", "wren"), ("hits", "cutter")]
    assert ended(play.roll(4, 18, 24, 3).chase) == "escaped"


def test_a_shot_out_of_reach_is_lost():
    lead = runner("wren", skills={"gunnery": "6D"}, weapons=[GUN | {"reach": "short"}])
    assert Play(lead).say("fire", "toward").roll(10, 10).events[-1] == ("loses-shot", "wren")
    assert Play(lead).say("fire", "toward").roll(10, 11).rolling == "Gunnery 6D"


FIXED = {"skills": {"gunnery": "6D"}, "weapons": [GUN | {"fixed": True}]}


def test_the_lead_must_turn_to_use_a_fixed_weapon():
    assert Play(runner("wren", **FIXED)).feed("away").question.who == 1
    assert Play(runner("wren", **FIXED)).feed("toward").options == ["hold", "fire cutter gun"]


@pytest.mark.parametrize(
    ("heading", "band", "total", "fires"),
    [("toward", "short", 10, True), ("toward", "medium", 10, False), ("toward", "long", 10, False)]
    + [("away", "long", 10, False)],
)
def test_a_followers_fixed_weapon_fires_only_ahead(heading, band, total, fires):
    play = Play(None, runner("cutter", **FIXED), runner("tug", range=band, side="escort"))
    play.say("away", f"{heading}, fire at tug", "toward").roll(10, total, 10)
    assert (("loses-shot", "cutter") not in play.events) == fires


def test_a_followers_fixed_weapon_heading_away_fires_farther_back():
    play = Play(None, runner("cutter", range="short", **FIXED), runner("tug", range="long", side="escort"))
    assert play.feed("away", "away").options == ["hold", "fire tug gun"]
    assert play.say("fire", "toward").roll(10, 10, 10).rolling == "Gunnery 6D"


def test_each_of_a_crew_counts_their_own_actions():
    lead = runner("wren", shields=True, crew=CREW, **ARMED)
    play = Play(lead, runner("cutter", **GUNNER)).feed("away")
    assert play.options == ["fly", "fly bolt", "coast", "coast bolt"]
    play.feed("fly bolt", "fire cutter gun", "shots 2")
    assert play.options == ["operate", "operate bolt"]  # Mara is not asked: the one gun is taken
    assert play.feed("operate bolt").say("fire").rolling == "Speed 7D"
    assert play.roll(10, 10).feed("evade").rolling == "Bolt's Evasion 5D"
    assert play.roll(5).rolling == "Gunnery 5D"
    assert play.roll(5, 30).feed("shields").rolling == "Bolt's Shields 3D"


@pytest.mark.parametrize(
    ("margin", "event", "speed"),
    [(-1, "unhurt", 3), (0, "rattled", 2), (3, "rattled", 2), (4, "hurt", 2), (8, "hurt", 2)]
    + [(9, "wounded", 1), (12, "wounded", 1)],
)
def test_damage_slows(margin, event, speed):
    play = shot_at().roll(30, 10 + margin, 10)
    assert (event, "cutter") in play.events[-2:]
    assert play.say("hold", "toward").roll(10).rolling == f"Speed {speed}D"


def test_thirteen_disables_and_so_does_a_second_heavy_result():
    assert shot_at().roll(30, 23, 10)["cutter"].disabled
    assert shot_at(plan="fire twice").roll(30, 19, 10, 30, 19, 10)["cutter"].disabled


def test_rattled_lasts_one_round_and_does_not_stack():
    play = shot_at(plan="fire twice").roll(30, 10, 10, 30, 10, 10).say("hold", "toward").roll(10)
    assert play.rolling == "Speed 2D"
    assert play.roll(10).say("hold", "toward").roll(10).rolling == "Speed 3D"


def test_light_damage_stacks_down_to_no_dice_and_leaves_the_pips():
    cutter = runner("cutter", speed="1D+5", maneuverability="3D", skills={"piloting": "4D"})
    play = shot_at(cutter, "fire twice").feed("steady").roll(30, 14, 10).feed("steady").roll(30, 14, 10)
    assert play.say("fire", "fly").roll(10).rolling == "Speed 4D+5"
    assert play.roll(10).feed("evade").rolling == "Evasion 4D"


def test_a_shot_at_someone_absent_from_a_pair_still_counts():
    play = Play(runner("wren", **ARMED), runner("a"), runner("b")).say("fly, fire twice at b")
    kept, cut = part_of(play.chase, [2]).runners[0], part_of(play.chase, [1]).runners[0]
    assert (kept.orders[0].target, cut.orders[0].target, cut.taken(0)) == (1, -1, 3)


@pytest.mark.parametrize(("shots", "asked"), [(4, True), (5, False)])
def test_nobody_is_asked_to_evade_a_shot_that_cannot_hit(shots, asked):
    play = under_fire(runner("wren", **ARMED), "fly", f"fire {shots} times")
    assert (play.question.who == 0) == asked
