"""The keys that the d20 rules add to a scenario file."""

from collections.abc import Mapping
from dataclasses import dataclass

from chasegame.forms.form import Form, key
from chasegame.forms.kinds import Flag, Id, ListOf, MapOf, Skill, Text, Whole, Word
from chasegame.rules.d20.figures import SPEED_CATEGORY, VEHICLE_SIZE
from chasegame.rules.parties.state import Shared
from chasegame.rules.sets import Forms
from chasegame.rules.terms import BANDS, LONG

SKILLS = (
    "athletics", "acrobatics", "stealth", "notice", "knowledge-local", "intimidate", "handle-animal",
    "ride", "drive", "pilot", "bluff", "diplomacy", "climb", "swim", "sail", "survival",
)  # fmt: skip
FEATS = ("fast-stealth", "move-by-action", "firearms-training", "vehicular-combat")

_BONUS, _TARGET, _SKILL = Whole(-50, 100), Whole(0, 150), Skill(*SKILLS)
_FEATS = ListOf(Word(*FEATS), 10)


@dataclass(frozen=True, eq=False, kw_only=True)
class Weapon:
    """A weapon under d20."""

    id: str = key(Id(), "What players type to pick it.")
    name: str = key(Text(), 'Its name with no article, such as "crossbow".')
    attack: int = key(_BONUS, "Its attack bonus.")
    damage: int = key(_BONUS, "Its damage bonus: the target saves against 15 + this.")
    reach: int = key(
        Word(*BANDS[: LONG + 1], numbered=True), "How far it fires; point-blank makes it melee.", LONG
    )
    mounted: bool | None = key(Flag(), "Whether it needs Firearms Training. True by default on a ship.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Crew:
    """Someone aboard, besides the pilot."""

    id: str = key(Id(), "What players type to name this crew member.")
    name: str = key(Text(), "One person's name, in mid-sentence.")
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "What they attack with.", ())
    feats: tuple[str, ...] = key(_FEATS, "Their own feats.", ())
    exposed: bool = key(Flag(), "Whether melee attacks can be aimed at them.", False)
    defense: int = key(_TARGET, "Their own Defense, if exposed.", 10)
    toughness: int = key(_BONUS, "Their own Toughness bonus, if exposed.", 0)
    minion: bool = key(Flag(), "Whether any failed save disables them.", False)
    modifier: int = key(Whole(-50, 50), "Added to their own attacks, besides the sheet's.", 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(Shared):
    """A runner under d20."""

    speed: int = key(Whole(1, 10**9), "In any unit: only the ratio between runners counts.")
    initiative: int = key(_BONUS, "The initiative bonus.", 0)
    defense: int = key(_TARGET, "Defense, or a vehicle's base Defense.", 10)
    toughness: int = key(_BONUS, "The Toughness bonus.", 0)
    cmb: int = key(_BONUS, "The bonus to barnstorm and to shake someone off.", 0)
    cmd: int | None = key(_TARGET, "The DC to ram it or shake it off; 10 + cmb if absent.", None)
    skills: Mapping[str, int] = key(MapOf(_BONUS, SKILLS, "skill"), "Bonuses; a missing skill is +0.", {})
    modifier: int = key(Whole(-50, 50), "Added to every check and attack, as for a blessing or a burden.", 0)
    control: str = key(_SKILL, "Its control skill when not on foot, if not Ride, Drive or Pilot.", "")
    feats: tuple[str, ...] = key(_FEATS, "The pilot's feats.", ())
    minion: bool = key(Flag(), "Whether any failed save disables it.", False)
    shields: int = key(Whole(0, 100), "Added to Toughness saves against attacks.", 0)
    size: str = key(Word(*VEHICLE_SIZE), "A vehicle's size, which modifies attacks from it.", "medium")
    speed_category: str = key(Word(*SPEED_CATEGORY), "Adds to a vehicle's Defense.", "slow")
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "What the pilot attacks with.", ())
    crew: tuple[Crew, ...] = key(ListOf(Form(Crew), 10), "Who else is aboard.", ())


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaceNumbers:
    """A place under d20."""

    skill: str = key(_SKILL, "The skill for running through it on foot.", "athletics")
    dc: int | None = key(_TARGET, "Its base DC, in place of its terrain's.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class CardNumbers:
    """An obstacle under d20."""

    dc: int | None = key(_TARGET, "Its whole DC, in place of the terrain's and its size's.", None)
    damage: int | None = key(_BONUS, "Its base damage, in place of its kind's.", None)
    will: int | None = key(_TARGET, "Its Will against Scare Away, in place of its size's.", None)
    skill: str = key(_SKILL, "The skill that avoids it, in place of the control skill.", "")
    scare: str = key(_SKILL, "The skill that clears it, in place of Intimidate or Handle Animal.", "")
    toughness: int | None = key(_BONUS, "A barrier with a Toughness bonus can be shot away.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class ExitNumbers:
    """An exit under d20."""

    skill: str = key(_SKILL, "The skill that takes it; the running skill if absent.", "")
    dc: int | None = key(_TARGET, "The least that the lead must roll, if there is a least.", None)
    closes: int = key(Whole(1, 4), "How many bands everyone closes if the lead misses the DC.", 1)
    damage: int | None = key(_BONUS, "The damage that the lead takes if it misses the DC.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class StuntCheck:
    """A stunt's roll under d20."""

    skill: str = key(Skill(*SKILLS, "cmb"), "The skill, or cmb.")
    dc: int = key(_TARGET, "What the check must meet.")


FORMS = Forms(
    rank=0, runner=Sheet, check=StuntCheck, place=PlaceNumbers, obstacle=CardNumbers, exit=ExitNumbers
)
