"""Dice, tables and the game loop. Nothing here knows a rule."""
