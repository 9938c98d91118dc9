"""Deals whole scenarios from pools of places, runners, premises and tricks."""
