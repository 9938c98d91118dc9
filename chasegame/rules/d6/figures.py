"""The D6 rules' numbers."""

MOST_DICE, MOST_PIPS = 30, 99  # in one code on a sheet

TERRAIN_DIFFICULTY = {"open": 5, "close": 10, "tight": 15}
SIZE_DIFFICULTY = {"minor": 0, "moderate": 5, "major": 10}
POINTS_A_DIE = 3  # a collision does 1D, and 1D more for each full step of this size that the roll missed by
COLLISION_CAP = 5

GUNNERY_DIFFICULTY = {"short": 10, "medium": 15, "long": 20}
SHIELDS_DIFFICULTY = {"short": 20, "medium": 15, "long": 10}

DAMAGE_FROM = {"rattled": 0, "light": 4, "heavy": 9, "disabled": 13}  # damage less Hull
DICE_LOST = {"rattled": 1, "light": 1, "heavy": 2}
PIPS_A_DIE = 3  # when pips are taken off a code that has too few
RESULT_DAMAGE = {"minor": 3, "moderate": 4, "major": 5}  # in dice
GREAT_MARGIN = 5  # on a stunt
ASSIST_DIFFICULTY, STAND_DIFFICULTY = 10, 20
ASSIST_PIPS = CARRY_DICE = 1
