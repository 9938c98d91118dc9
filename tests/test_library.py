"""What the shipped scenarios offer between them. `check --simulate` holds their balance."""

import pytest

from chasegame.rules import sets
from chasegame.rules.terms import ENDINGS, MODES
from chasegame.scenario import library

LISTINGS = [listing for listing in library.catalogue() if listing.path.parent == library.SHIPPED]
SCENES = {listing.id: library.find(listing.id) for listing in LISTINGS}


def test_the_library_has_something_of_everything():
    scenes = SCENES.values()
    followers = [follower for scene in scenes for follower in scene.pursuers]
    assert len(scenes) >= 12
    assert {runner.mode for scene in scenes for runner in scene.cast} == set(MODES)
    assert sum(scene.side_of(scene.seat) == "pursuers" for scene in scenes) >= 4
    assert {scene.catch for scene in scenes} == {"hold", "board", "overtake"}
    assert {follower.side for follower in followers} == {"pursuer", "rival", "escort"}
    assert any(follower.arrives for follower in followers)
    assert any(len(scene.pursuers) == 6 for scene in scenes)
    for rules in sets.forms():
        assert sum(scene.supported[0] == rules for scene in scenes) >= 2
        assert sum(rules in scene.supported for scene in scenes) >= 5


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.id)
def test_each_scenario_is_complete_and_states_its_balance(listing):
    scene = SCENES[listing.id]
    assert listing[1:5] == (scene.title, scene.blurb, scene.difficulty, scene.supported) and all(listing[1:5])
    assert len(scene.places) >= 4
    assert any(len({*place.next, *(exit.to for exit in place.exits)}) > 1 for place in scene.places)
    assert sum(bool(card.text) for card in scene.obstacles) >= 12
    endings = set(ENDINGS) - ({"caught"} if scene.catch == "overtake" else set())
    named = {kind for ending in scene.endings for kind in ending.on}
    assert endings <= {*named, *scene.narration, *scene.cast[scene.seat].narration}
    assert all(scene.expect[rules].wins == (50, 75) for rules in scene.supported)
    default, d20 = scene.expect[scene.supported[0]], scene.supported[0] == "d20"
    assert default.over_autopilot >= (15 if d20 else 8) and default.median_rounds == (5, 9)
    assert (default.over_by_round_2, default.commonest_action, default.all_seen) == (10, 60 * d20, True)


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.id)
def test_the_menu_skims_what_the_loader_reads(listing):
    scene = SCENES[listing.id]
    whole = library.listing_of(scene.id, scene, scene.difficulty, scene.supported, scene.path)
    assert library._skimmed(listing.id, listing.path) == whole._replace(endings=len(scene.endings))
