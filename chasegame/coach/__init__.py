"""Advice during a chase, and the debrief after it."""
