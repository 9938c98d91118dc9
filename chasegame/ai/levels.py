"""The names of the ways that the computer can play. Kept apart so that `--help` imports nothing else."""

LEVELS = ("rookie", "seasoned", "ace")
POLICIES = ("random", "autopilot", *LEVELS)
DEFAULT_LEVEL = "seasoned"
