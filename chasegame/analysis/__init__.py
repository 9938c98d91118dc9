"""Odds, opponents and the simulator. They learn the rules only by running them."""
