"""The full line of dice under a paragraph: all that was rolled, and what it did."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from chasegame.engine.dice import Working
from chasegame.engine.table import NOBODY
from chasegame.rules.parties.state import LEAD
from chasegame.rules.scenario import MOST_RUNNERS
from chasegame.story.grammar import Party, fill, together
from chasegame.story.moments import Moment
from chasegame.words import capital

_CROWD = 3  # with more runners than this in a paragraph, those who fared alike share one entry
_MANY_ROLLS = 4  # with more rolls than this, only the first and the player's are worked in full
SUBJECT, IS = "$who ", "[are|is] "


class Effect(NamedTuple):
    """What an event did, with everything settled but who it befell."""

    template: str
    other: Party
    facts: tuple[tuple[str, str], ...]

    def of(self, who: Party, named: bool, listed: bool = True) -> str:
        """`listed` leaves out an "is" that has gone before."""
        template = self.template if named else self.template.removeprefix(SUBJECT)
        template = template.removeprefix(IS) if listed else template
        return fill(template, who, self.other, dict(self.facts), sentence=False)


_Entry = tuple[int, Working | Effect]


def is_own(who: int, player: int) -> bool:
    return who == player or (who >= MOST_RUNNERS and player == LEAD)


def bare(roll: str, roller: Party) -> str:
    """A member's roll is labelled with its name, which the line gives anyway."""
    return roll.removeprefix(f"{roller.name}'s ")


def line(
    paragraph: list[Moment],
    effect: Callable[[Moment, str], Effect],
    party: Callable[[int], Party],
    player: int,
) -> str:
    entries: list[_Entry] = []
    concerns: list[int] = []  # a roll that nobody makes, such as damage, goes with the event's runner
    for moment in paragraph:
        own: list[_Entry] = [*moment.rolls]
        if moment.stock.effect:
            own.append((moment.subject, effect(moment, moment.stock.effect)))
        entries += own
        concerns += [moment.subject if who == NOBODY else who for who, _ in own]
    crowd: set[int] = set()
    if len(set(concerns)) > _CROWD:
        crowd = set(concerns) - {concerns[0], paragraph[0].step.after.lead, player, NOBODY}
        crowd -= {who for who in crowd if who >= MOST_RUNNERS}  # a party's members
        crowd -= {
            who for who, entry in entries if isinstance(entry, Effect) and SUBJECT not in entry.template
        }
    apart = [entry for who, entry in zip(concerns, entries, strict=True) if who not in crowd]
    shared = [(who, entry) for who, (_, entry) in zip(concerns, entries, strict=True) if who in crowd]
    first = next((entry for _, entry in apart if isinstance(entry, Working)), Working("", ""))
    summary = _summary(shared, party, [first.total, first.against])
    return " · ".join([*_in_turn(apart, party, player), *summary])


def _in_turn(entries: list[_Entry], party: Callable[[int], Party], player: int) -> list[str]:
    brief = sum(isinstance(entry, Working) for _, entry in entries) > _MANY_ROLLS
    parts: list[str] = []
    speaking = NOBODY
    for who, entry in entries:
        if isinstance(entry, Working):
            name = "" if who in (NOBODY, speaking) else f"{capital(party(who).name)}: "
            worked = is_own(who, player) or not (brief and parts)
            parts.append(name + bare(entry.line if worked else entry.brief, party(who)))
        elif who == speaking and not entry.template[0].isupper():
            parts[-1] += f", {entry.of(party(who), named=False)}"
        else:
            parts.append(capital(entry.of(party(who), named=True)))
        speaking = who
    return parts


def _summary(entries: list[_Entry], party: Callable[[int], Party], shown: list[str]) -> Iterator[str]:
    """`shown` is the numbers in the paragraph's first roll, which need not be given again as a target."""
    alike: dict[tuple[Effect, ...], list[Party]] = {}
    for who in dict.fromkeys(who for who, _ in entries):
        own = [entry for each, entry in entries if each == who]
        rolls = [entry for entry in own if isinstance(entry, Working)]
        totals = "; ".join(roll.result if roll.against in shown else roll.brief for roll in rolls)
        runner = party(who)
        named = runner._replace(name=f"{runner.name} ({totals})") if totals else runner
        alike.setdefault(tuple(entry for entry in own if isinstance(entry, Effect)), []).append(named)
    for effects, runners in alike.items():
        group = together(runners)
        told = [effect.of(group, named=not index) for index, effect in enumerate(effects)]
        yield capital(", ".join(told) or group.name)
