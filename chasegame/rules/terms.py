"""The fixed words that every rule set shares."""

from typing import Final, Literal, get_args

BANDS = ("point-blank", "short", "medium", "long", "extreme")
POINT_BLANK, SHORT, MEDIUM, LONG, EXTREME = range(len(BANDS))

Terrain = Literal["open", "close", "tight"]
Kind = Literal["barrier", "moat", "traffic"]
Size = Literal["minor", "moderate", "major"]
Mode = Literal["foot", "mount", "vehicle", "ship"]
Role = Literal["pursuer", "rival", "escort"]
Side = Literal["lead", "pursuers"]  # as the chase began
Catch = Literal["hold", "board", "overtake"]
EndingKind = Literal["escaped", "outlasted", "caught", "wrecked"]
Status = Literal["in", "hanging", "out", "waiting", "gone"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
KINDS: tuple[Kind, ...] = get_args(Kind)
SIZES: tuple[Size, ...] = get_args(Size)
MODES: tuple[Mode, ...] = get_args(Mode)
ROLES: tuple[Role, ...] = get_args(Role)
SIDES: tuple[Side, ...] = get_args(Side)
CATCHES: tuple[Catch, ...] = get_args(Catch)
ENDINGS: tuple[EndingKind, ...] = get_args(EndingKind)
GOT_AWAY, STOPPED = ENDINGS[:2], ENDINGS[2:]  # the lead's wins, and its losses
TEMPERS = ("bold", "wary", "brutal", "cunning")
PRONOUNS = ("he", "she", "they", "it")

IN: Final = "in"
HANGING: Final = "hanging"
OUT: Final = "out"
WAITING: Final = "waiting"
GONE: Final = "gone"
IN_CHASE = (IN, HANGING)

LEADS, PURSUERS = 0, 1  # teams; each rival has a higher number to itself
