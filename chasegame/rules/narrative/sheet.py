"""The keys that the narrative-dice rules add to a scenario file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from chasegame.forms.form import Form, cross_check, key
from chasegame.forms.kinds import Id, ListOf, MapOf, Skill, Text, Whole, Word
from chasegame.forms.spot import Spot
from chasegame.rules.narrative.figures import UNTRAINED
from chasegame.rules.parties.state import Shared
from chasegame.rules.sets import Forms
from chasegame.rules.terms import BANDS, MEDIUM

SKILLS = ("piloting", "athletics", "gunnery", "mechanics", "vigilance")
Skills = Mapping[str, tuple[int, int]]

_SKILLS = MapOf(ListOf(Whole(0, 7), 2, 2), SKILLS, "skill", list(UNTRAINED))
MOST_SPEED, MOST_DEFENSE = 6, 4
_SPEED, _THRESHOLD = Whole(1, MOST_SPEED), Whole(1, 500)


@dataclass(frozen=True, eq=False, kw_only=True)
class Weapon:
    """A weapon under narrative dice."""

    id: str = key(Id(), "What players type to pick it.")
    name: str = key(Text(), 'Its name with no article, such as "harpoon gun".')
    damage: int = key(Whole(0, 100), "A hit does this + net successes - armor, as wounds.")
    crit: int = key(Whole(1, 10), "The advantage that a critical costs.", 3)
    reach: int = key(
        Word(*BANDS, numbered=True),
        "The farthest band that it reaches; point-blank is melee, from Short.",
        MEDIUM,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Crew:
    """Someone aboard, besides the pilot."""

    id: str = key(Id(), "What players type to name this crew member.")
    name: str = key(Text(), "One person's name, in mid-sentence.")
    skills: Skills = key(_SKILLS, "Their own [characteristic, rank]; a missing skill is [2, 0].", {})
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "What they attack with.", ())
    modifier: int = key(Whole(-5, 5), "Boost dice on their own checks, or Setback dice if negative.", 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(Shared):
    """A runner under narrative dice."""

    skills: Skills = key(_SKILLS, "Each is [characteristic, rank]; a missing skill is [2, 0].", {})
    wounds: int = key(_THRESHOLD, "Its wound threshold: any more disables it.", 10)
    strain: int = key(_THRESHOLD, "Its strain threshold: any more disables it.", 10)
    armor: int = key(Whole(0, 100), "Taken off the damage of every hit.", 0)
    defense: int = key(
        Whole(0, MOST_DEFENSE), "Setback dice on attacks against it. It softens collisions too.", 0
    )
    silhouette: int = key(Whole(0, 10), "Its size: 2 is a bike or a horse, 4 a barge. Always 1 on foot.", 2)
    speed: int = key(_SPEED, "Its speed as the chase begins. Always 1 on foot.", 1)
    top_speed: int = key(_SPEED, "The fastest that it can go; its starting speed if absent.", 0)
    handling: int = key(Whole(-5, 5), "Boost dice on its chase checks, or Setback dice if negative.", 0)
    modifier: int = key(Whole(-5, 5), "The same on every check, as for a blessing or a burden.", 0)
    weapons: tuple[Weapon, ...] = key(ListOf(Form(Weapon), 10), "What the pilot attacks with.", ())
    crew: tuple[Crew, ...] = key(ListOf(Form(Crew), 10), "Who else is aboard.", ())

    @cross_check("speed", "top_speed")
    def _within_top_speed(self, spot: Spot) -> None:
        if 0 < self.top_speed < self.speed:
            spot.at("speed").report(
                f"speed is above top_speed, {self.top_speed}. Lower one or raise the other."
            )

    @cached_property
    def armed(self) -> bool:
        return bool(self.weapons) or any(member.weapons for member in self.crew)


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaceNumbers:
    """A place under narrative dice."""

    difficulty: int | None = key(Whole(0, 5), "Difficulty dice on foot, in place of its terrain's.", None)
    setbacks: int | None = key(Whole(0, 4), "Setback dice for everyone, in place of its terrain's.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Options:
    """A scenario's settings under narrative dice."""

    scale: str = key(
        Word("personal", "planetary"), "Which range words to use; planetary by default if a ship leads.", ""
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class StuntCheck:
    """A stunt's roll under narrative dice."""

    skill: str = key(Skill(*SKILLS), "The skill.")
    difficulty: int = key(Whole(0, 5), "How many Difficulty dice.")


FORMS = Forms(rank=1, runner=Sheet, check=StuntCheck, place=PlaceNumbers, scenario=Options)
