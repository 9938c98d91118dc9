"""Makes a journey's choices and answers again under an edited adventure."""

from dataclasses import replace
from itertools import zip_longest

from chasegame.errors import Refused
from chasegame.forms.source import Source
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.journey import Journey, Waypoint
from chasegame.modes.adventure.plot import PLOT
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.reloading import replayed


def reloaded(old: Journey) -> tuple[Journey, str]:
    """The new journey, and how far the old one's answers took it."""
    if old.adventure.path is None:
        raise Refused("Only a game of your own adventure file can be reloaded.")
    adventure = loader.from_source(Source(old.adventure.path, PLOT))
    if adventure.plot.rules != old.plot.rules:
        raise Refused(
            f"The file's rules are now {adventure.plot.rules}. Start a new game to play under them."
        )
    new = Journey(adventure, old.settings)
    for step, following in zip_longest(old.steps, old.steps[1:]):
        if not _retraced(new, step, following):
            where = f"at {new.step.at}" if new.step.at else "at the start"
            return new, f"Reloaded. Your answers stopped fitting {where}, so play is there."
    return new, "Reloaded, and replayed to the same point."


def _retraced(new: Journey, step: Waypoint, following: Waypoint | None) -> bool:
    staged = new.step.record
    if new.step.at != step.at or bool(staged) != bool(step.record):
        return False
    new.step.lines += [line for line in step.lines if line.kind == "note"]
    if staged and step.record:
        settings = replace(staged.settings, seed=step.record.settings.seed)  # a retry has its own
        session, fits = replayed(step.record, Record(staged.scenario, settings))
        new.step.record = session.record
        if fits and following and session.chase.ending:
            new.finish(session)
        return fits and not (following and not session.chase.ending)
    for option in new.options if following else ():
        if following and option.id == following.chosen:
            new.choose(option)
            return True
    return not following
