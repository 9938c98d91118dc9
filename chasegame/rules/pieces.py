"""Set pieces as checked, frozen values. These classes also define their keys in a scenario file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from chasegame.forms.changes import Keys
from chasegame.forms.form import Form, cross_check, key, subtables
from chasegame.forms.kinds import Base, Flag, Id, Kind, ListOf, Prose, Text, Whole, Word
from chasegame.forms.spot import Data, Spot
from chasegame.rules import sets
from chasegame.rules.terms import BANDS, ENDINGS, SIDES, SIZES, EndingKind, Side, Size
from chasegame.words import uncapital

MOST_ROUNDS, MOST_THINGS, MOST_STUNTS, MOST_EVENTS, MOST_ENDINGS = 1000, 250, 200, 200, 50
MOST_OF_A_THING, MOST_STARS = 9, 3
ANY = 0  # a stunt's uses, if there is no limit
SECRET, TRICK = "secret", "trick"
KINDS = {
    "gear": "Gear",
    TRICK: "Tricks",
    "favour": "Favours",
    "wound": "Wounds",
    "burden": "Burdens",
}  # those that are shown
GROUPS = ("self", "lead", "target", "pursuers", "near")

IDS, ROUND, WORDS = ListOf(Id(), 50), Whole(1, MOST_ROUNDS), ListOf(Text(60), 20)
_BANDS = Whole(1, len(BANDS) - 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Conditional:
    """It applies only while certain things are held, or are not."""

    when: tuple[str, ...] = key(IDS, "Only with all of these things.", ())
    either: tuple[str, ...] = key(IDS, "Only with at least one of these.", ())
    unless: tuple[str, ...] = key(IDS, "Only with none of these.", ())

    def fits(self, held: frozenset[str]) -> bool:
        some = not self.either or not held.isdisjoint(self.either)
        return some and held.issuperset(self.when) and held.isdisjoint(self.unless)

    @cached_property
    def asks(self) -> tuple[str, ...]:
        return (*self.when, *self.either, *self.unless)


@dataclass(frozen=True, eq=False, kw_only=True)
class Conditions(Conditional):
    """In a chase."""

    places: tuple[str, ...] = key(ListOf(Id(), 200, 1), "Only in one of these places.", ())
    round: int = key(ROUND, "Only in this round.", 0)
    from_round: int = key(ROUND, "Only in this round or later.", 0)
    until_round: int = key(ROUND, "Only in this round or earlier.", 0)
    within: int | None = key(Word(*BANDS, numbered=True), "Only with a pursuer at this band or nearer.", None)

    @cached_property
    def rounds(self) -> range:
        last = min(self.round or MOST_ROUNDS, self.until_round or MOST_ROUNDS)
        return range(max(self.round, self.from_round, 1), last + 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class _ConditionalLine(Conditions):
    """A line of narration, written as a table."""

    text: str = key(Prose(), "The line.")


class Said(str):
    """A line of prose that is told only when its conditions hold."""

    needs: Conditions


class Sentence(Prose):
    _table = Form(_ConditionalLine)
    _keys = {"properties": {each.name: {} for each in _table.keys.values()}, "additionalProperties": False}
    schema = {"anyOf": [{"type": "string"}, {"type": "object", "required": ["text"], **_keys}]}

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, dict):
            return super().read(value, spot)
        if (needs := self._table.read(value, spot)).text is None:
            return None
        line = Said(needs.text)
        line.needs = needs
        return line


class Sentences(ListOf):
    def __init__(self) -> None:
        super().__init__(Sentence(), most=200, least=1)

    def read(self, value: object, spot: Spot) -> Any:
        return (self.kind.read(value, spot),) if isinstance(value, dict) else super().read(value, spot)


@dataclass(frozen=True, eq=False, kw_only=True)
class Item:
    """What a scenario's things and an adventure's have in common."""

    id: str = key(Id(), "What gain, lose and conditions call it.")
    name: str = key(
        Text(), 'Its name in mid-sentence, such as "the strongbox". Without one it is never listed.', ""
    )
    kind: str = key(Word(*KINDS, SECRET), "Where it is listed. A secret is never shown.", "gear")
    about: str = key(Text(500), "What it is or does, in a few words.", "")
    add: Data = key(Keys(), "What it adds to its owner's numbers, such as d20.skills.athletics = -3.", {})
    set: Data = key(Keys(), 'What it replaces in its owner, such as mode = "mount".', {})

    @property
    def shown(self) -> bool:
        return bool(self.name) and self.kind != SECRET


@dataclass(frozen=True, eq=False, kw_only=True)
class Thing(Item):
    """An item, a count or a fact that a chase keeps."""

    start: int = key(Whole(0, MOST_OF_A_THING), "How many there are as the chase begins.", 0)
    owner: str = key(Id(), "The runner whose sheet it changes; the lead as the chase began, if absent.", "")
    lasts: int = key(ROUND, "It is lost at the end of so many rounds, counting the one it came in.", 0)
    improvised: bool = False  # not a key: a game master made it, and its name is not for reading aloud


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """What a stunt or an event does."""

    text: tuple[str, ...] = key(Sentences(), "What the story says. A list gives variants.", ())
    lose: tuple[str, ...] = key(IDS, "One less of each of these things.", ())
    gain: tuple[str, ...] = key(IDS, "One more of each.", ())
    whom: tuple[str, ...] = key(
        IDS, "Whom hurt, face, fall_back and close touch: self, lead, target, pursuers, near, or ids.", ()
    )
    hurt: Size | None = key(Word(*SIZES), "They take this much damage.", None)
    face: str = key(Id(), "A card that they must get past.", "")
    fall_back: int = key(_BANDS, "They fall back so many bands.", 0)
    close: int = key(_BANDS, "They close so many bands.", 0)
    obstacle: str = key(Id(), "The card that replaces the next obstacle roll.", "")
    arrives: tuple[str, ...] = key(IDS, "Latecomers who now come in next round.", ())
    leaves: tuple[str, ...] = key(IDS, "Followers who are gone.", ())
    to: str = key(Id(), "The chase goes to this place next round.", "")
    end: EndingKind | None = key(Word(*ENDINGS), "Ends the chase at once.", None)

    @property
    def moves(self) -> bool:
        return bool(self.face or self.fall_back or self.close)


class Uses(Kind):
    wants = 'a whole number from 1 to 99, or "any"'
    schema = {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 99}, {"enum": ["any"]}]}

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, str) and value.casefold() == "any":
            return ANY
        return value if type(value) is int and 1 <= value <= 99 else self.reject(value, spot)


_RESULTS = ListOf(Form(Result), 10, lone=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Stunt(Conditions):
    """A move that a scenario adds."""

    use: str = key(Base("stunt in a kit", tuple, "stunt"), "Supplies every key that you leave out.", "")
    id: str = key(Id(), "What players type to try it.")
    label: str = key(Text(), 'The move in the story\'s words, such as "Throw a smoke pot".')
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())
    who: tuple[str, ...] = key(
        IDS, "Who may try it: lead (whoever leads, and the default), pursuers, or ids.", ()
    )
    spends: str = key(Id(), "It needs one of this thing, and uses it up whatever the result.", "")
    uses: int | None = key(Uses(), "Tries for each runner: 1, or any with spends or on a card.", None)
    free: bool = key(Flag(), "Whether it leaves the runner's action unspent.", False)
    aimed: bool = key(Flag(), "Whether it is aimed at one foe, whom within then tests.", False)
    great: tuple[Result, ...] = key(
        _RESULTS, "In place of success: by 5, or with 3 successes or a Triumph.", ()
    )
    success: tuple[Result, ...] = key(_RESULTS, "What comes of a success.", ())
    failure: tuple[Result, ...] = key(_RESULTS, "What comes of a failure.", ())
    checks: Mapping[str, Any] = subtables(partial(sets.shapes, "check"), "Its check in this rule set.")
    written: Data = field(default_factory=dict, repr=False)

    @property
    def deed(self) -> str:
        """Its label in mid-sentence, after "to"."""
        return uncapital(self.label)

    @property
    def results(self) -> tuple[Result, ...]:
        return (*self.great, *self.success, *self.failure)

    @cross_check("checks", "great", "failure")
    def _can_go_either_way(self, spot: Spot) -> None:
        for name in ("great", "failure"):
            if getattr(self, name) and not self.checks:
                spot.at(name).report(
                    f"With no check it always succeeds, so {name} is never used. Add a check."
                )


@dataclass(frozen=True, eq=False, kw_only=True)
class Event(Conditions, Result):
    """What happens as a round begins."""

    id: str = key(Id(), "What simulate and an adventure's changes call it.", "")
    warning: tuple[str, ...] = key(Sentences(), "Told a round ahead of its round or from_round.", ())
    again: bool = key(Flag(), "Whether it happens in every round that fits, and not just the first.", False)


@dataclass(frozen=True, eq=False, kw_only=True)
class NamedEnding(Conditions):
    """An ending with a title and stars of its own."""

    id: str = key(Id(), "What an adventure and the player's record call it.")
    title: str = key(Text(), "Its heading.", "")
    on: tuple[EndingKind, ...] = key(
        ListOf(Word(*ENDINGS), 4, 1), "The ways of ending that it fits.", ENDINGS
    )
    winner: Side | None = key(Word(*SIDES), "Only if this side wins, which matters in a race.", None)
    stars: int | None = key(
        Whole(0, MOST_STARS), "Its worth to the side that began in the lead: by default 3 or 0.", None
    )
    text: tuple[str, ...] = key(Sentences(), "Told in place of the usual line.", ())
