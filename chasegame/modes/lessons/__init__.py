"""Lessons and drills, played on the real engine."""
