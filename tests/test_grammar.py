"""One template must serve every person, and leave names alone."""

import pytest

from chasegame.story.grammar import YOU, Party, crowd, definite, fill, placeholders, together, with_pronouns

HASK = Party("Hask", "he", False)
ILSE = Party("Ilse", "she", False)
ASH = Party("Ash", "they", False)
SKIFF = Party("the skiff", "it", False)
TWINS = Party("the twins", "they", True)
AWKWARD = ["Jax [/x] :skull: & <b> $name {0}", "$other", "$$", "Bo[s] <are|is>", r"\1 \g<0> %s", "Zoë 猫"]


@pytest.mark.parametrize(
    ("party", "expected"),
    [
        (YOU, "You try. You are sure of yourself, and your luck saves you. Your move."),
        (HASK, "Hask tries. He is sure of himself, and his luck saves him. Hask's move."),
        (ILSE, "Ilse tries. She is sure of herself, and her luck saves her. Ilse's move."),
        (ASH, "Ash tries. They are sure of themselves, and their luck saves them. Ash's move."),
        (SKIFF, "The skiff tries. It is sure of itself, and its luck saves it. The skiff's move."),
        (TWINS, "The twins try. They are sure of themselves, and their luck saves them. The twins' move."),
    ],
)
def test_either_party_may_be_any_person(party, expected):
    first = "$who tr[y|ies]. $they [are|is] sure of $themself, and $their luck saves $them. $who's move."
    second = (
        "$other tr<y|ies>. $other_they <are|is> sure of $other_themself, "
        "and $other_their luck saves $other_them. $other's move."
    )
    assert fill(first, party, HASK, {}) == expected
    assert fill(second, HASK, party, {}) == expected


def test_each_verb_agrees_with_its_own_party():
    template = "$who duck[s] as $other lunge<s>, and then $who crash[es]."
    assert fill(template, YOU, HASK, {}) == "You duck as Hask lunges, and then you crash."
    assert fill(template, HASK, YOU, {}) == "Hask ducks as you lunge, and then Hask crashes."


def test_a_verb_follows_the_latest_mention():
    assert fill("$they run[s]; $who run[s].", ASH, HASK, {}) == "They run; Ash runs."


def test_capitals_come_only_at_the_start_of_a_sentence():
    assert fill('$who! "$who?" $who, $who: $Who', SKIFF, YOU, {}) == (
        'The skiff! "The skiff?" The skiff, the skiff: The skiff'
    )
    assert fill("$who stop[s]", SKIFF, YOU, {}, sentence=False) == "the skiff stops"


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(name):
    party = Party(name, "he", False)
    told = fill("Now $who pass[es] $other at $place.", party, party, {"place": name})
    assert told == f"Now {name} passes {name} at {name}."


def test_other_brackets_and_dollars_stay_text():
    assert fill("A [sign] says <stop>: $$5, $5.", YOU, HASK, {}) == "A [sign] says <stop>: $5, $5."
    assert placeholders("$Who pays $$5 for $other's $weapon") == ["who", "other", "weapon"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a melon cart", "the melon cart"),
        ("an awning", "the awning"),
        ("some geese", "the geese"),
        ("loose barrels", "the loose barrels"),
        ("the weir", "the weir"),
        ("somebody's washing", "somebody's washing"),
        ("Widow Gap", "Widow Gap"),
    ],
)
def test_definite(name, expected):
    assert definite(name) == expected


def test_groups_are_plural_and_big_ones_are_counted():
    assert fill("$who gain[s].", together([HASK, ILSE]), YOU, {}) == "Hask and Ilse gain."
    assert crowd([HASK, ILSE], everyone=True).name == "Hask and Ilse"
    assert crowd([HASK, ILSE, ASH], everyone=False).name == "Hask, Ilse and Ash"
    assert crowd([HASK, ILSE, ASH], everyone=True).name == "all three pursuers"
    assert crowd([HASK, ILSE, ASH, SKIFF], everyone=False).name == "Hask and three others"
    assert crowd([HASK] * 40, everyone=True).name == "all 40 pursuers"


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("$who drop[s] back.", "He drops back."),
        ("$who cannot keep up.", "He cannot keep up."),
        ("$who's stride breaks.", "His stride breaks."),
        ("The gap opens on $who.", "The gap opens on him."),
        ("It costs $who distance.", "It costs him distance."),
        ("There is a crash, and it is $who.", "There is a crash, and it is Hask."),
    ],
)
def test_pronouns_take_the_right_case(template, expected):
    assert fill(with_pronouns(template, "who"), HASK, YOU, {}) == expected
    mirrored = template.replace("$who", "$other").replace("[s]", "<s>")
    assert fill(with_pronouns(mirrored, "other"), YOU, HASK, {}) == expected


def test_a_possessive_can_stand_alone():
    assert fill("It is $who's, not $other's.", YOU, HASK, {}) == "It is yours, not Hask's."
