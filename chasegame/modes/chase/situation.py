"""Where everyone stands, in words and as a track."""

from collections.abc import Sequence

from chasegame.modes.chase.labels import described
from chasegame.modes.chase.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.runner import UNCALLED
from chasegame.rules.scenario import Follower
from chasegame.rules.terms import GONE, HANGING, OUT, WAITING
from chasegame.rules.things import counted_thing
from chasegame.story.grammar import together
from chasegame.story.shown import Track
from chasegame.words import capital, counted, listed

_MOST_WEAKNESSES = 3
_ABSENT = {OUT: "Out", WAITING: "Not here yet", GONE: "Gone"}


def _route(chase: Chase) -> list[str]:
    left = chase.scenario.rounds - chase.round
    if coming := route.next_place(chase):
        return [f"next: {described(coming)}"] if left > 0 else []
    return [f"in {chase.stay} rounds: {chase.ahead.name}"] if chase.ahead and chase.stay <= left else []


def kit(chase: Chase) -> list[str]:
    held = [(thing, chase.world.count_of(thing.id)) for thing in chase.scenario.things if thing.shown]
    return [counted_thing(thing, count) for thing, count in held if count]


def track(session: Session, chase: Chase) -> Track:
    runners = chase.runners

    def named(who: int) -> str:
        runner, notes = runners[who], session.guide.condition(chase, who)
        escort = who != chase.lead and not chase.pursues(who) and chase.scenario.catch != "overtake"
        notes = (
            ["hanging on"]
            if runner.status == HANGING
            else ["escort"]
            if escort
            else notes
            if who in (chase.lead, session.settings.player)
            else notes[:1]
        )
        name = session.narrator.party(who).name
        return f"{name} ({', '.join(notes)})" if notes and runner.in_chase else name

    followers = [who for who in sorted(chase.followers) if runners[who].due != UNCALLED]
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
    return Track(heading, named(chase.lead), bands, [group for group in absent if group[1]], kit(chase))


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


def declared_aims(session: Session, chase: Chase, viewer: int) -> list[str]:
    """Only what the story has not just told, and can be countered."""
    cutting = [
        who for who in chase.followers if who != viewer and "cutting-in" in session.guide.threats(chase, who)
    ]
    if not cutting:
        return []
    who, onward = (
        together([session.narrator.party(each) for each in cutting]),
        route.next_place(chase) or chase.place,
    )
    return [
        f"{session.narrator.about('$who [are|is] making for', who, chase.lead)} {onward.name}, to cut in."
    ]


def weaknesses(session: Session) -> str:
    """The cast in a line or two: what there is to exploit."""
    alike: dict[str, list[str]] = {}
    scenario, player = session.scenario, max(session.settings.player, 0)
    for who, runner in enumerate(scenario.cast):
        foe = scenario.side_of(who) != scenario.side_of(player) or (
            who != player and scenario.catch == "overtake"
        )
        if foe and runner.weakness and who not in scenario.on_call:
            alike.setdefault(runner.weakness.rstrip("."), []).append(runner.name)
    return " · ".join(
        f"{capital(listed(names))}: {words}" for words, names in list(alike.items())[:_MOST_WEAKNESSES]
    )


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


def status(session: Session, chase: Chase, only: Sequence[int] = ()) -> list[str]:
    """Every runner in turn order, with its sheet."""
    guide, lines = session.guide, []
    for who in only or chase.order:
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
