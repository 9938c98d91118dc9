"""A limit on a search. It is a count and never a time, so a seed gives the same game on any machine."""

from math import inf
from time import process_time


class Overrun(Exception):
    """A search has used up its budget."""


class Budget:
    def __init__(self, left: float) -> None:
        self.left, self._paid = left, set[object]()

    def spend_once(self, on: object, amount: float) -> None:
        """For work that is kept. It is charged even if an earlier search did it."""
        if on not in self._paid:
            self._paid.add(on)
            self.spend(amount)

    def spend(self, amount: float = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise Overrun


class Deadline:
    """For work that is only being done early, and so changes no result."""

    at = inf  # in processor time

    def check(self) -> None:
        if self.at < inf and process_time() > self.at:
            raise Overrun
