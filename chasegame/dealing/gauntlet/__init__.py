"""Deals a gauntlet: an ordinary adventure, made from the pools and content/gauntlet.toml."""
