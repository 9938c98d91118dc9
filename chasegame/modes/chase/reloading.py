"""Plays a chase's answers again under an edited scenario."""

from chasegame.errors import Refused
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.session import Session
from chasegame.scenario.library import rules_for
from chasegame.scenario.loader import load


def reloaded(old: Session) -> tuple[Session, str]:
    """The new game, and how far the old answers took it."""
    record = old.record
    if record.scenario.path is None:
        raise Refused("Only a game of your own scenario file, played without --with, can be reloaded.")
    scenario = load(record.scenario.path)
    rules_for(scenario, old.settings.rules)
    ids = [runner.id for runner in scenario.cast]
    if any(ids[who : who + 1] != [old.scenario.cast[who].id] for who in old.settings.people):
        raise Refused("Your runner has moved or gone in the file. Start a new game to play the new cast.")
    new, fits = replayed(record, Record(scenario, old.settings))
    if fits:
        return new, "Reloaded, and replayed to the same point."
    return new, f"Reloaded. Your answers stopped fitting in round {max(1, new.chase.round)}."


def replayed(record: Record, blank: Record) -> tuple[Session, bool]:
    """And whether all the answers fitted."""
    new = Session(blank)
    same_hands = _hands(record) == _hands(blank)
    for page in record.pages:
        new.open_round()
        new.standing = page.standing.next_round() if same_hands else page.standing.next_chase()
        fits = True
        for value, typed in page.answers:
            if not (fits := new.game.accepts(value)):
                break
            new.answer(value, typed)
        for _, line in page.lines:
            if line.kind == "note":
                new.note(line.text)
        if not fits or (new.game.question and page is not record.pages[-1]):
            return new, False
    return new, True


def _hands(record: Record) -> list[list[str]]:
    """A standing order names a runner and one of its crew by their places here."""
    rules = record.settings.rules
    return [[each.id, *(hand.id for hand in each.sheets[rules].crew)] for each in record.scenario.everyone]
