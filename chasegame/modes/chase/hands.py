"""Who can be spoken to, and to whom a typed line speaks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chasegame.engine.table import PILOT
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import english, spelled, stems
from chasegame.rules.terms import GONE

_LONGEST_NAME = 5  # words


class Hand(NamedTuple):
    """Someone who can be spoken to."""

    who: int
    seat: int
    id: str
    name: str


def hands_of(session: Session) -> Iterator[Hand]:
    """Everyone but the player, the player's own crew first."""
    player = session.settings.player
    for seat, member in enumerate(session.chase.runners[player].sheet.crew, 1):
        yield Hand(player, seat, member.id, member.name)
    yield from (
        Hand(who, PILOT, each.id, each.name)
        for who, each in enumerate(session.scenario.cast)
        if who != player
    )


def is_friend(session: Session, hand: Hand) -> bool:
    runner = session.chase.runners[hand.who]
    return runner.team == session.chase.runners[session.settings.player].team and not runner.hazard


def followers(session: Session) -> list[Hand]:
    return [
        each
        for each in hands_of(session)
        if is_friend(session, each) and session.chase.runners[each.who].status != GONE
    ]


def _called(session: Session, words: Sequence[str]) -> list[Hand]:
    said = set(stems(" ".join(words))) - english("filler")
    if said and said <= english("everyone"):
        return followers(session)
    found = [each for each in hands_of(session) if said and said <= {*stems(each.id), *stems(each.name)}]
    return [each for each in found if said == set(stems(each.id))] or found


def addressed(session: Session, text: str) -> tuple[list[Hand], str] | None:
    """To whom a line speaks, and what it says, if it begins by speaking to someone."""
    words = spelled(text.replace(":", ","), ",")
    if words[:1] in (["always"], ["never"]):
        return [Hand(session.settings.player, PILOT, "", "you")], " ".join(words)
    told = words[:1] and words[0] in english("telling") and words[0] != "let"
    words = words[1:] if told else words
    for end in range(min(len(words) - 1, 2 * _LONGEST_NAME), 0, -1):
        groups = [_called(session, part.split()) for part in " ".join(words[:end]).split(" and ")]
        hands = [each for group in groups for each in group]
        if all(groups) and "," not in words[:end]:
            ally = all(each.seat == PILOT and is_friend(session, each) for each in hands)
            if told or ally or words[end] == ",":
                return hands, " ".join(words[end:]).strip(", ")
    return None
