"""A limit on a search. It is a count and never a time, so a seed gives the same game on any machine."""


class Overrun(Exception):
    """A search has used up its budget."""


class Budget:
    def __init__(self, left: float) -> None:
        self.left = left

    def spend(self, amount: float = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise Overrun
