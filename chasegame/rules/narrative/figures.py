"""The narrative-dice rules' numbers."""

FOOT_DIFFICULTY = {"open": 0, "close": 2, "tight": 3}
TERRAIN_SETBACKS = {"open": 0, "close": 0, "tight": 1}
OBSTACLE_UPGRADES = {"minor": 1, "moderate": 2, "major": 3}

UNTRAINED = (2, 0)
THREAT_PER_STRAIN = 2
SPEND_COST = 2  # in advantage

NIMBLE_SILHOUETTE = 4  # the largest that can Punch It or Evade
EVADE_SPEED = 3
COPILOT_DIFFICULTY = 2
REPAIR_DIFFICULTY = {"light": 1, "heavy": 2}
RANGE_DIFFICULTY = {"short": 1, "medium": 2, "long": 3, "extreme": 4}
SIZE_DIFFICULTY = {-2: 1, -1: 2, 0: 2, 1: 2, 2: 3, 3: 4, 4: 5}  # by its silhouette less the target's

FOOT_COLLISION = {"minor": 2, "major": 4}
FOOT_OBSTACLE = {"minor": 0, "moderate": 1, "major": 2}
FOOT_CRITICAL = 2
DEFENSE_CUSHION = {"minor": 10, "major": 5}
OBSTACLE_CRITICAL = {"minor": 0, "moderate": 20, "major": 40}
EARLIER_CRITICAL = 10
CRITICAL_FROM = {"jolted": 1, "battered": 55, "slowed": 82, "stalled": 109, "destroyed": 145}
JOLT_STRAIN = 1
BATTERED_STRAIN = 2
MOST_WAITING = 600  # dice waiting for one check: more than every runner and its crew can buy in a round
GREAT_SUCCESSES = 3  # on a stunt
ASSIST_DIFFICULTY, STAND_DIFFICULTY = 2, 4
CARRY_SETBACKS = 2
