"""The d20 rules' numbers."""

RANGE_PENALTY = (0, 2, 5, 10, 15)
TERRAIN_DC = {"open": 10, "close": 15, "tight": 20}
SIZE_DC = {"minor": 0, "moderate": 5, "major": 10}
SIZE_DAMAGE = {"minor": 0, "moderate": 2, "major": 4}
SIZE_WILL = {"minor": 12, "moderate": 14, "major": 16}
KIND_DAMAGE = {"barrier": 5, "traffic": 2, "moat": 0}

PUSHING = {"cautious": -2, "balanced": 0, "reckless": 2}  # every other check gets the opposite
WOUNDED = -2
WIDEST_SPEED_GAP = 4

CONTROL_SKILL = {"mount": "ride", "vehicle": "drive", "ship": "pilot"}
VEHICLE_SIZE = {"small": 1, "medium": 0, "large": -1, "huge": -2, "gargantuan": -4, "colossal": -8}
SPEED_CATEGORY = {"slow": 0, "street": 1, "highway": 2, "all-out": 4}

MARGIN = 5  # "by 5"
PASSIVE = 10  # Notice Defense, CMD and Vehicular Combat all start here
HIDE_DC = 10  # over Notice Defense
ATTACK_DC = 5  # over Defense
SCARE_DC = 5  # over Will
SHORTCUT_DC = LEAP_DC = 5  # over the terrain's DC
BARRIER_DEFENSE = 15
REGAIN_DC = 20
SAVE_DC = 15
SHORTCUT_BONUS = 5  # doubled by 5
FEAT_BONUS = 5
UNTRAINED = -4
RAM_DAMAGE = 5
COLLISION_DAMAGE = 2
ASSIST_BONUS = 2
STAND_DC = 10  # over the terrain's DC
