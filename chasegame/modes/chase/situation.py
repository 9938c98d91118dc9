"""Where everyone stands, in words and as a track."""

from chasegame.modes.chase.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Follower, Place
from chasegame.rules.terms import GONE, HANGING, OUT, WAITING
from chasegame.story.grammar import together
from chasegame.story.shown import Track
from chasegame.words import capital, counted, listed

_ABSENT = {OUT: "Out", WAITING: "Not here yet", GONE: "Gone"}


def described(place: Place) -> str:
    return f"{place.name} ({place.terrain}{', cover' if place.cover else ''})"


def _route(chase: Chase) -> list[str]:
    left = chase.scenario.rounds - chase.round
    if coming := route.next_place(chase):
        return [f"next round: {described(coming)}"] if left > 0 else []
    return [f"in {chase.stay} rounds: {described(chase.ahead)}"] if chase.ahead and chase.stay <= left else []


def track(session: Session, chase: Chase) -> Track:
    runners = chase.runners

    def named(who: int) -> str:
        escort = who != chase.lead and not chase.pursues(who) and runners[who].status != GONE
        return (
            session.narrator.party(who).name
            + (" (hanging on)" if runners[who].status == HANGING else "")
            + (" (escort)" if escort else "")
        )

    followers = sorted(chase.followers)
    bands = [
        (
            session.guide.band_name(chase, band),
            [named(who) for who in followers if runners[who].in_chase and runners[who].band == band],
        )
        for band in session.guide.bands()
    ]
    absent = [
        (words, [named(who) for who in followers if runners[who].status == status])
        for status, words in _ABSENT.items()
    ]
    heading = " · ".join(
        [f"Round {chase.round} of {session.scenario.rounds}", described(chase.place), *_route(chase)]
    )
    return Track(heading, named(chase.lead), bands, [group for group in absent if group[1]])


def warnings(session: Session, chase: Chase) -> list[str]:
    alike: dict[str, list[int]] = {}
    for who in chase.followers:
        if key := session.guide.warning(chase, who):
            alike.setdefault(key, []).append(who)
    narrator = session.narrator
    return [
        narrator.about(
            session.wording.warnings[key], together([narrator.party(who) for who in group]), chase.lead
        )
        for key, group in alike.items()
    ]


def declared(session: Session, chase: Chase, who: int) -> str:
    return session.guide.declared(chase, who, lambda other: session.narrator.party(other).name)


def intentions(session: Session, chase: Chase, viewer: int) -> list[str]:
    """What the others have declared, what they threaten, and the state that everyone is in."""
    guide, alike = session.guide, dict[str, list[str]]()
    for who in (chase.lead, *sorted(chase.followers)):
        runner = chase.runners[who]
        if runner.status in (GONE, WAITING):
            continue
        words = ([declared(session, chase, who)] if who != viewer else []) + guide.condition(chase, who)
        if runner.team != chase.runners[viewer].team:
            words += [session.wording.threats[key] for key in guide.threats(chase, who)]
        if any(words):
            alike.setdefault(", ".join(filter(None, words)), []).append(session.narrator.party(who).name)
    return [f"{capital(listed(names))}: {words}" for words, names in alike.items()]


def introductions(session: Session) -> list[str]:
    """Who else is in it, and what they are like."""
    alike: dict[str, list[str]] = {}
    for who, runner in enumerate(session.scenario.cast):
        side = runner.side if isinstance(runner, Follower) and runner.side != "pursuer" else ""
        traits = ", ".join(filter(None, (side, "you" if who == session.settings.player else runner.temper)))
        words = [(f" ({traits})" if traits else ""), (":" if runner.strength or runner.weakness else "")]
        words += [
            (f" {runner.strength}" if runner.strength else ""),
            (";" if runner.strength and runner.weakness else ""),
        ]
        words += [(f" {'but ' if runner.strength else ''}{runner.weakness}" if runner.weakness else "")]
        if any(words) and (traits != "you" or any(words[1:])):
            alike.setdefault("".join(words).rstrip("."), []).append(runner.name)
    return [f"{capital(listed(names))}{words}." for words, names in alike.items()]


def status(session: Session, chase: Chase) -> list[str]:
    """Every runner in turn order, with its sheet."""
    guide, lines = session.guide, []
    for who in chase.order:
        runner = chase.runners[who]
        where = "in the lead" if who == chase.lead else _ABSENT.get(runner.status, runner.status).lower()
        if where == "in":
            where = f"at {guide.band_name(chase, runner.band)}"
        elif runner.status == WAITING and runner.due:
            where = f"due in round {runner.due}"
        words = [
            where,
            ("disabled" if runner.disabled else ""),
            declared(session, chase, who),
            *guide.condition(chase, who),
        ]
        lines.append(f"{capital(session.narrator.party(who).name)}: {', '.join(filter(None, words))}")
        if runner.status != GONE:
            lines += [f"  {line}" for line in guide.sheet(chase, who)]
    return lines


def look(session: Session, chase: Chase) -> list[str]:
    place, scenario = chase.place, session.scenario
    lines = [session.narrator.say(place.text, chase, chase.lead)] if place.text else []
    if card := chase.obstacle:
        lines.append(
            f"In the way: {card.name} ({card.size} {card.kind}, {session.guide.obstacle(chase, card)})."
        )
    lines += [
        f"Exit: {exit.name}, to {described(scenario.place_named[exit.to])}."
        for exit in route.open_exits(chase)
    ]
    if card := scenario.script.get(chase.round + 1):
        lines.append(f"Next round: {card.name}.")
    left = scenario.rounds - chase.round
    lines.append(f"{counted(left, 'more round')} after this one." if left else "This is the last round.")
    return lines + introductions(session)
