"""The fixed words that every rule set shares."""

BANDS = ("point-blank", "short", "medium", "long", "extreme")
POINT_BLANK, SHORT, MEDIUM, LONG, EXTREME = range(len(BANDS))

TERRAINS = ("open", "close", "tight")
KINDS = ("barrier", "moat", "traffic")
SIZES = ("minor", "moderate", "major")
MODES = ("foot", "mount", "vehicle", "ship")
SIDES = ("pursuer", "rival", "escort")
CATCHES = ("hold", "board", "overtake")
ENDINGS = ("escaped", "outlasted", "caught", "wrecked")
TEMPERS = ("bold", "wary", "brutal", "cunning")
PRONOUNS = ("he", "she", "they", "it")

# Where a runner stands.
IN, HANGING, OUT, WAITING, GONE = "in", "hanging", "out", "waiting", "gone"
IN_CHASE = (IN, HANGING)
