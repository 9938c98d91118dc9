"""The d20 maneuver rules."""
