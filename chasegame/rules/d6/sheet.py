"""The keys that the D6 rules add to a scenario file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from chasegame.forms.form import Form, key
from chasegame.forms.kinds import Flag, Id, ListOf, MapOf, Parsed, Skill, Text, Whole, Word
from chasegame.rules.d6.codes import Code, parse
from chasegame.rules.d6.figures import MOST_DICE, MOST_PIPS, PIPS_A_DIE
from chasegame.rules.parties.state import Shared
from chasegame.rules.sets import Forms
from chasegame.rules.terms import BANDS, LONG, POINT_BLANK, SHORT

SKILLS = ("piloting", "gunnery", "shields", "dodge")


class _Code(Parsed):
    def plus(self, old: object, new: object) -> object:
        """Adds dice and pips apart. A number is pips, and a code may start with a sign."""
        try:
            text = f"0D+{new}".replace("0D+-", "-0D+") if type(new) is int else str(new).strip()
            base, more, sign = parse(str(old)), parse(text.lstrip("+-")), -1 if text[:1] == "-" else 1
        except ValueError:
            return None
        dice, pips = base.dice + sign * more.dice, base.pips + sign * more.pips
        while pips < 0 < dice:
            dice, pips = dice - 1, pips + PIPS_A_DIE
        return str(Code(max(0, min(MOST_DICE, dice)), max(0, min(MOST_PIPS, pips))))

    def stepped(self, old: object, by: int) -> object:
        """By pips, three to a die."""
        code = parse(str(old))
        dice, pips = divmod(code.dice * PIPS_A_DIE + code.pips + by, PIPS_A_DIE)
        return str(Code(dice, pips)) if 0 <= dice <= MOST_DICE else None


_CODE = _Code(
    parse,
    'a dice code in quotes, such as "3D+1"',
    {"type": "string", "pattern": r"^\s*[0-9]+\s*[dD]6?\s*(\+\s*[0-9]+\s*)?$"},
)
_SKILLS = MapOf(_CODE, SKILLS, "skill", "0D")
_DIFFICULTY = Whole(1, 400)
ORDINARY = Code(2)


@dataclass(frozen=True, eq=False, kw_only=True)
class Weapon:
    """A weapon under D6."""

    id: str = key(Id(), "What players type to pick it.")
    name: str = key(Text(), 'Its name with no article, such as "tail gun".')
    damage: Code = key(_CODE, "Rolled against the target's Hull, or on foot its Strength.")
    fire_control: Code = key(_CODE, "Added to Gunnery.", Code(0))
    reach: str = key(
        Word(*BANDS[: LONG + 1]), "How far it fires; point-blank is melee, from Short.", BANDS[LONG]
    )
    fixed: bool = key(Flag(), "Whether it fires only ahead, so that the lead must turn to use it.", False)

    @cached_property
    def farthest(self) -> int:
        return max(SHORT, BANDS.index(self.reach))

    @property
    def melee(self) -> bool:
        return self.reach == BANDS[POINT_BLANK]


@dataclass(frozen=True, eq=False, kw_only=True)
class Crew:
    """Someone aboard, besides the pilot."""

    id: str = key(Id(), "What players type to name this crew member.")
    name: str = key(Text(), "The name of one person or robot, in mid-sentence.")
    skills: Mapping[str, Code] = key(_SKILLS, "They can take any station that they have the skill for.", {})
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "Weapons that only they can fire.", ())
    modifier: int = key(Whole(-30, 30), "Added to their own totals, besides the sheet's.", 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(Shared):
    """A runner under D6."""

    speed: Code = key(_CODE, "The Speed code of a mount, vehicle or ship.", ORDINARY)
    maneuverability: Code = key(_CODE, "Added to Piloting to evade; not used on foot.", Code(0))
    hull: Code = key(_CODE, "What a mount, vehicle or ship rolls against damage.", ORDINARY)
    dexterity: Code = key(_CODE, "On foot, the Speed code, and what evades if there is no Dodge.", ORDINARY)
    strength: Code = key(_CODE, "On foot, what is rolled against damage.", ORDINARY)
    skills: Mapping[str, Code] = key(_SKILLS, "The pilot's own skills; a missing one cannot be used.", {})
    modifier: int = key(Whole(-30, 30), "Added to every total but Hull's, as for a blessing or a burden.", 0)
    shields: bool = key(Flag(), "Whether it has shields. Someone aboard needs the Shields skill too.", False)
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "Anyone aboard with Gunnery fires these.", ())
    crew: tuple[Crew, ...] = key(ListOf(Form(Crew), 10), "Who else is aboard, robots included.", ())
    minimum_crew: int = key(Whole(1, 30), "How many it needs, the pilot included. See short_handed.", 1)

    @cached_property
    def seats(self) -> tuple[Crew, ...]:
        """Everyone aboard. The runner's own pilot is seat 0, and has no id or name."""
        return (Crew(id="", name="", skills=self.skills), *self.crew)

    @cached_property
    def arms(self) -> tuple[Weapon, ...]:
        """Every weapon aboard, the shared ones first."""
        shared = () if self.in_party else self.weapons  # a member's are at its seat too
        return (*shared, *(weapon for member in self.crew for weapon in member.weapons))


@dataclass(frozen=True, eq=False, kw_only=True)
class Danger:
    """A place's numbers, or a card's."""

    difficulty: int | None = key(
        _DIFFICULTY, "What Speed rolls must reach: every round in a place, or to pass a card.", None
    )
    damage: Code | None = key(_CODE, "A flat damage code for collisions, in place of the scale.", None)
    max_damage: int | None = key(Whole(1, MOST_DICE), "The most dice that a scaled collision does.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Options:
    """The optional rules of D6."""

    passive_maneuverability: bool = key(
        Flag(), "Whether a target that does not evade still adds a roll of its Maneuverability.", False
    )
    short_handed: bool = key(Flag(), "Whether Piloting loses 1D for each of a minimum crew missing.", False)


@dataclass(frozen=True, eq=False, kw_only=True)
class StuntCheck:
    """A stunt's roll under D6."""

    skill: str = key(Skill(*SKILLS, "dexterity", "strength"), "The skill, or dexterity or strength.")
    difficulty: int = key(_DIFFICULTY, "What the roll must reach.")


FORMS = Forms(rank=2, runner=Sheet, check=StuntCheck, place=Danger, obstacle=Danger, scenario=Options)
