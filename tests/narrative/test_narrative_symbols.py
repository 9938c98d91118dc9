import pytest
from narrative_support import GUN, Table, card, follower
from support import ended

from chasegame.engine.game import Event


def tight_spot(**lead):
    """The lead rolls gg against r."""
    return Table(terrain="close", **lead)


@pytest.mark.parametrize(("throw", "strain"), [("T", 0), ("TT", 1), ("TT T", 1), ("TT TT", 2), ("A TT", 0)])
def test_every_two_threat_cost_a_strain(throw, strain):
    assert Table(mode="foot", terrain="close").roll(throw, "").idle()["fox"].strain == strain


def test_strain_disables_only_past_the_threshold():
    table = tight_spot(strain=1).roll("TT", "").idle()
    assert not ended(table.chase)
    assert ended(table.roll("TT", "").chase) == "wrecked"


def test_a_pursuer_who_wrecks_itself_makes_no_catch():
    table = Table(follower(range="short"), terrain="close").roll("", "SS Despair").feed(100)
    assert ended(table.chase) == "caught"
    table = Table(follower(range="short"), terrain="close", top={"obstacles": card("moderate")})
    assert ended(table.roll("", "SS Despair").feed(100).chase) == "escaped"


def test_a_wrecked_lead_loses_with_no_pursuer_left():
    table = Table(follower(range="extreme"), terrain="close", top={"obstacles": card("major")})
    assert ended(table.roll("SS Despair", "").feed(100).chase) == "wrecked"


@pytest.mark.parametrize(
    ("throw", "size", "wounds"),
    [
        ("SS Despair", "minor", 2),
        ("Despair", "minor", 4),
        ("SS Despair", "moderate", 3),
        ("Despair Despair", "major", 12),
    ],
)
def test_collisions_on_foot(throw, size, wounds):
    table = Table(mode="foot", wounds=20, armor=3, terrain="close", top={"obstacles": card(size)})
    assert table.roll(throw, "")["fox"].wounds == wounds


@pytest.mark.parametrize(
    ("throw", "size", "bonus"),
    [
        ("SS Despair", "minor", -20),
        ("Despair", "minor", -10),
        ("Despair", "moderate", 10),
        ("SS Despair", "major", 20),
    ],
)
def test_what_modifies_a_collision(throw, size, bonus):
    assert tight_spot(defense=2, top={"obstacles": card(size)}).roll(throw, "").question.roll.bonus == bonus


@pytest.mark.parametrize(
    ("face", "defense", "after"),
    [
        (5, 1, {"criticals": 0, "strain": 0}),
        (6, 1, {"criticals": 1, "strain": 1, "setbacks": 1}),
        (54, 0, {"strain": 1, "setbacks": 1}),
        (55, 0, {"strain": 2, "setbacks": 0}),
        (86, 1, {"strain": 0, "defense": 0, "top_speed": 3}),
        (82, 0, {"top_speed": 2, "speed": 2}),
    ],
)
def test_the_critical_table(face, defense, after):
    fox = tight_spot(speed=3, defense=defense).roll("Despair", "").feed(face)["fox"]
    assert {name: getattr(fox, name) for name in after} == after


@pytest.mark.parametrize(
    ("face", "event"), [(58, "slowed"), (59, "stalled"), (94, "stalled"), (95, "destroyed")]
)
def test_earlier_criticals_make_the_next_worse(face, event):
    table = tight_spot(top={"obstacles": card("major")}).roll("Despair Despair", "").feed(1, face)
    assert (event, "fox") in table.events
    assert table["fox"].top_speed == 1
    assert ended(table.chase) == ("" if event == "slowed" else "wrecked")


@pytest.mark.parametrize("throw", ["AA", "Triumph"])
def test_an_edge_lasts_one_check(throw):
    table = Table(skills={"piloting": [2, 1]}).roll(throw, "")
    assert table.options == ["edge", "hinder hound", "pass"]
    assert table.feed("edge").pool == "ygb"
    assert table.roll("", "S").pool == "yg"


def test_one_advantage_buys_nothing():
    assert Table().roll("A", "").pool == "gg"


def test_hinder_lasts_one_check():
    table = Table().roll("AA", "").feed("hinder hound").roll("")
    assert table.pool == "ggk"
    assert table.roll("", "").pool == "gg"


def test_threat_comes_before_spending():
    table = tight_spot(skills={"piloting": [1, 1]}).roll("Triumph TT", "")
    assert table["fox"].strain == 1
    assert table.feed("recover")["fox"].strain == 0


def test_everyone_moves_and_then_spends_in_initiative_order():
    table = Table(initiative=["", "S"]).roll("AA", "S AA")
    assert (table["hound"].range, table.asked) == ("medium", ("hound", "spend"))
    assert table.feed("pass").asked == ("fox", "spend")


def test_nobody_is_asked_to_spend_once_the_ending_is_certain():
    assert ended(Table(follower(range="short")).roll("AA", "S AA").chase) == "caught"
    assert ended(Table(follower(range="extreme")).roll("S AA", "").chase) == "escaped"
    assert ended(Table(top={"rounds": 1}).roll("AA", "").chase) == "outlasted"
    assert Table(follower(weapons=[GUN]), top={"rounds": 1}).roll("AA", "").asked == ("fox", "spend")


def test_mixed_results_are_told_as_such():
    table = tight_spot().roll("S T", "A")
    entries = [entry for step in table.game.played for entry in step.entries if isinstance(entry, Event)]
    told = {event.kind: event.facts.get("how") for event in entries}
    assert (told["runs"], told["gives-chase"]) == ("success-threat", "failure-advantage")
