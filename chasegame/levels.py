"""The names of the ways that the computer can play. Kept apart so that `--help` imports nothing else."""

from typing import Final, Literal, get_args

Level = Literal["rookie", "seasoned", "ace"]
Policy = Literal["random", "autopilot", "rote", Level]
LEVELS: tuple[Level, ...] = get_args(Level)
POLICIES: tuple[Policy, ...] = get_args(Policy)
DEFAULT_LEVEL: Final = "seasoned"
DEFAULT_SEED: Final = 1  # of a simulation
