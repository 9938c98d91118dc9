"""Chases linked by scenes with choices. No terminal code, and nothing of any one rule set."""
