"""The pieces of story that a screen shows."""

from typing import NamedTuple

from chasegame.rules.chase import Chase
from chasegame.words import listed


class Line(NamedTuple):
    kind: str  # title, story, dice, round, goal or note
    text: str
    marks: tuple[int, ...] = ()  # the templates and events that it used up
    chase: Chase | None = None  # for a round's heading, the state to draw; not saved
    brief: str = ""  # for a line of dice, only what decided things; not saved
    ending: bool = False  # it tells how the chase ends; not saved
    briefer: tuple[str, ...] = ()  # less and less of it, for a screen that is short of room; not saved


class Track(NamedTuple):
    """A round's heading and everyone's place. When people move before the question, these come apart."""

    heading: str  # empty for the places alone
    lead: str  # empty for the heading alone
    bands: list[tuple[str, list[str]]]
    absent: list[tuple[str, list[str]]]
    kit: list[str]  # the things that are held
    same_lead: bool = False  # as on the last track, so that a sentence need not say

    @property
    def sentence(self) -> str:
        groups = [(f"At {band}", names) for band, names in self.bands] + self.absent
        others = [f"{where}: {listed(names)}." for where, names in groups if names]
        return " ".join(
            [
                *([] if self.same_lead and others else [f"In the lead: {self.lead}."]),
                *others,
                *([f"Things: {', '.join(self.kit)}."] if self.kit else []),
            ]
        )
