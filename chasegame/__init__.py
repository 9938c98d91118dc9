"""A solo text adventure of chases, played by full tabletop rules."""

__version__ = "2.0.0"
