"""The narrative-dice rules."""
