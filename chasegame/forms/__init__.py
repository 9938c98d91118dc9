"""Describes a TOML file once, for checking it, for its JSON Schema and for its reference page."""
