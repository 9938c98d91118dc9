"""Explains the last rolls on one screen: the one that decided things first, each rule with its own tag."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple

from chasegame import rulebook
from chasegame.engine.dice import Working
from chasegame.engine.game import Chose, Event, Played, Rolled
from chasegame.engine.table import NOBODY
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.story.moments import speaker
from chasegame.words import capital, counted

_ROWS, _COLUMNS = 20, 76  # 80 by 24, less the prompts on either side, the last line and any margin
_GOES_WITHOUT_SAYING = ("", "range", "route", "obstacle-deck")
# What is kept when there is not room for all, the first before the rest.
_DECIDING, _ROLL, _ITS_RULES, _OWN_ROLL, _OTHER_ROLL, _QUIET_ROLL, _SMALL_PRINT = range(7)

_Step = Played[Chase]


@dataclass
class Cause:
    """A roll and the rules that bore on it. One with no working has the rules that no roll called on."""

    who: int = NOBODY
    working: Working | None = None
    quiet: bool = False
    round: int = 0
    rules: list[str] = field(default_factory=list)  # those that graded it or gave its results
    speaker: int = NOBODY  # `who`, or one of its members

    def small_print(self, book: Mapping[str, rulebook.Entry]) -> list[str]:
        """Our own rules behind its terms, and the rules that qualify any that it cites."""
        terms = [item.rule for item in (self.working.items if self.working else ()) if item.rule]
        ours = [rule for rule in terms if book[rule].tag in rulebook.OURS]
        ours += ["who-rolls", "party-damage"] if self.speaker != self.who else []
        return [*ours, *(each for rule in (*self.rules, *terms) for each in book[rule].see)]


class _Part(NamedTuple):
    need: int
    text: str
    rule: str = ""
    of: int = NOBODY  # the part that it makes no sense without


def why(session: Session) -> list[str]:
    steps = _last_steps(session)
    *rolls, loose = causes(steps, {kind: stock.rule for kind, stock in session.narrator.stock.items()})
    if not rolls:
        return ["No dice have been rolled yet."]
    first = _deciding(rolls, steps, session.settings.people)
    rest = sorted((each for each in rolls if each is not first), key=lambda each: each.quiet)
    parts = _parts(session, [first, loose, *rest], steps[-1].after.lead)
    kept, book = _fitting(parts), rulebook.entries(session.settings.rules)
    unshown = sum(part.need == _ROLL for at, part in enumerate(parts) if at not in kept)
    topics = dict.fromkeys(
        book[part.rule].topic for at, part in enumerate(parts) if part.rule and at not in kept
    )
    more = [f"And {counted(unshown, 'more roll')}."] if unshown else []
    more += [f"More: {', '.join(f'rules {topic}' for topic in [*topics][: 3 - len(more)])}"] if topics else []
    return [parts[at].text for at in sorted(kept)] + ([" ".join(more)] if more else [])


def causes(steps: Sequence[_Step], usual: Mapping[str, str]) -> list[Cause]:
    """Each roll in turn, and last the rules that belong to none. `usual` has each kind of event's rule."""
    found: list[Cause] = []
    loose = Cause()
    open_: list[tuple[int, Cause]] = []  # rolls whose results are still being played out, by depth
    for before, entries, after in steps:
        depth = len(before.coming)
        open_ = [each for each in open_ if each[0] <= depth]
        for entry in entries:
            if isinstance(entry, Rolled):
                working = entry.roll.explain(entry.faces)
                whose = speaker(before, entry.who, entry.roll)
                found.append(
                    Cause(entry.who, working, entry.roll.quiet, after.round, [*working.rules], whose)
                )
                open_ += [] if entry.roll.quiet else [(depth, found[-1])]
            elif isinstance(entry, Event) and (open_ or entry.facts.get("rule")):
                rule = str(entry.facts.get("rule") or usual[entry.kind])
                if rule not in _GOES_WITHOUT_SAYING:
                    (open_[-1][1] if open_ else loose).rules.append(rule)
    return [*found, loose]


def _deciding(rolls: list[Cause], steps: Sequence[_Step], people: Sequence[int]) -> Cause:
    """The roll that ended the chase or took the lead; or else the player's own; or else the lead's."""
    rolls = [each for each in rolls if not each.quiet] or rolls
    end, old, lead = steps[-1].after, steps[0].before.lead, steps[-1].after.lead
    if end.ending and end.ending.kind == "escaped" and lead == old:
        return rolls[-1]
    taker = lead if lead != old else end.ending.by if end.ending else NOBODY
    maker = next((who for who in (lead, old) if end.runners[who].disabled), taker)
    if made := [each for each in rolls if each.who == maker != NOBODY]:
        return made[-1]
    return min(rolls, key=lambda each: (each.who not in people, -each.round, each.who != lead))


def _parts(session: Session, shown: Sequence[Cause], lead: int) -> list[_Part]:
    book = rulebook.entries(session.settings.rules)
    parts: list[_Part] = []
    quoted: set[str] = set()
    explained = shown[0].working.items if shown[0].working else ()

    def quote(rules: Sequence[str], need: int, of: int) -> None:
        for entry in (book[rule] for rule in dict.fromkeys(rules) if rule not in quoted):
            quoted.add(entry.id)
            text = f"{capital(entry.tag)}: {entry.text if need == _DECIDING else entry.gist}"
            parts.append(_Part(need, text if of == NOBODY else f"  {text}", entry.id, of))

    for cause in shown:
        if not cause.working:
            quote(cause.rules, _ITS_RULES, NOBODY)
            continue
        first, at, main = cause is shown[0], len(parts), book[cause.rules[0]]
        own = cause.who == lead or cause.who in session.settings.people
        need = _DECIDING if first else _QUIET_ROLL if cause.quiet else _OWN_ROLL if own else _OTHER_ROLL
        name = "" if cause.who == NOBODY else f"{capital(session.narrator.party(cause.speaker).name)}: "
        line = f"{name}{cause.working.line} ({main.id.replace('-', ' ')}: {main.tag})"
        parts.append(_Part(need if first or cause.quiet else _ROLL, line))
        if first or not cause.quiet:
            terms = [
                item.text + (f" ({book[item.rule].tag})" if item.rule else "")
                for item in cause.working.items
                if first or item not in explained
            ]
            parts += [_Part(need, f"  {'; '.join(terms)}", of=at)] if terms else []
            quote(cause.rules[:1], need, at)
            results = [rule for rule in cause.rules if first or book[rule].tag in rulebook.OURS]
            quote(results, _ITS_RULES if first else need, at)
        if first:
            later = {rule for each in shown[1:] for rule in each.rules}  # quoted under their own rolls
            quote([rule for rule in cause.small_print(book) if rule not in later], _SMALL_PRINT, at)
    return parts


def _fitting(parts: Sequence[_Part]) -> set[int]:
    kept, room = {NOBODY}, _ROWS
    for at, part in sorted(enumerate(parts), key=lambda each: each[1].need):
        rows = len(wrap(part.text, _COLUMNS, subsequent_indent="    ", break_on_hyphens=False))
        if part.need == _DECIDING or (rows <= room and part.of in kept):
            kept.add(at)
            room -= rows
    return kept - {NOBODY}


def _last_steps(session: Session) -> list[_Step]:
    """Back to the player's last real choice that led to a roll, and to any roll that it was a reaction to."""
    people, found = session.settings.people, list[_Step]()
    rolled, steps = False, _backwards(session)
    for step in steps:
        found.append(step)
        rolled = rolled or _rolls(step)
        choices = [entry.choice for entry in step.entries if isinstance(entry, Chose)]
        chose = any(choice.who in people and len(choice.moves) > 1 for choice in choices)
        if rolled and (chose if people else step.before.resting):
            break
    between, depth = [], len(found[-1].before.coming) if found else 0
    for step in steps if depth else ():
        between.append(step)
        if len(step.before.coming) <= depth:  # the step that queued that choice
            found += between if _rolls(step) else []
            break
    return found[::-1]


def _rolls(step: _Step) -> bool:
    return any(isinstance(entry, Rolled) and not entry.roll.quiet for entry in step.entries)


def _backwards(session: Session) -> Iterator[_Step]:
    for page in reversed(session.record.pages[-2:]):
        yield from reversed(session.record.replay(page)[0].played)
