"""Plays a scenario many times over, and reports what happened."""
