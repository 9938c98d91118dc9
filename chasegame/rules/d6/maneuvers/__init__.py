"""One file for each maneuver, or for a few that belong together. The rule set finds them here."""
