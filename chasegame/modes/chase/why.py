"""Itemises the last rolls, with the rule and the tag behind each part."""

from collections.abc import Iterator

from chasegame import rulebook
from chasegame.engine.game import Chose, Event, Played, Rolled
from chasegame.engine.table import NOBODY
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.words import capital


def why(session: Session) -> list[str]:
    book = rulebook.entries(session.settings.rules)
    lines: list[str] = []
    cited: dict[str, None] = {}
    for step in _last_steps(session):
        for entry in step.entries:
            if isinstance(entry, Rolled):
                working = entry.roll.explain(entry.faces)
                name = "" if entry.who == NOBODY else f"{capital(session.narrator.party(entry.who).name)}: "
                lines.append(name + working.line)
                for item in () if entry.roll.quiet else working.items:
                    lines.append(f"  {item.text}" + (f" ({book[item.rule].tag})" if item.rule else ""))
                cited |= dict.fromkeys(item.rule for item in working.items)
            elif isinstance(entry, Event):
                cited[str(entry.facts.get("rule", session.narrator.stock[entry.kind].rule))] = None
    if not lines:
        return ["No dice have been rolled yet."]
    return [*lines, "", *(f"{capital(book[rule].tag)}: {book[rule].text}" for rule in cited if rule)]


def _last_steps(session: Session) -> list[Played[Chase]]:
    """Back to the player's last move that led to a roll, and no farther than the start of the last round."""
    found: list[Played[Chase]] = []
    rolled = False
    for step in _backwards(session):
        found.append(step)
        rolled = rolled or any(isinstance(entry, Rolled) and not entry.roll.quiet for entry in step.entries)
        chose = any(
            isinstance(entry, Chose) and entry.choice.who in session.settings.people for entry in step.entries
        )
        if rolled and (chose or step.before.resting):
            break
    return found[::-1]


def _backwards(session: Session) -> Iterator[Played[Chase]]:
    for page in reversed(session.record.pages[-2:]):
        yield from reversed(session.record.replay(page)[0].played)
