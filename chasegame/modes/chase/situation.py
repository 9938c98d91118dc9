"""Where everyone stands, in words and as a track."""

from collections.abc import Iterable, Sequence

from wcwidth import width

from chasegame.engine.table import NOBODY
from chasegame.modes.chase.labels import described
from chasegame.modes.chase.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.parties.fronting import hindmost
from chasegame.rules.parties.roster import condition, roll_call, sheet
from chasegame.rules.parties.state import LEAD
from chasegame.rules.runner import UNCALLED
from chasegame.rules.scenario import MOST_RUNNERS, Exit, Follower
from chasegame.rules.terms import GONE, HANGING, OUT, WAITING
from chasegame.rules.things import by_owner, counted_thing, owner_of
from chasegame.story.grammar import any_of, together
from chasegame.story.shown import Track
from chasegame.words import capital, counted, listed

_MOST_WEAKNESSES = 3
_LINE = 80
_ABSENT = {OUT: "Out", WAITING: "Not here yet", GONE: "Gone"}


def _heading(chase: Chase, brief: bool, settled: bool) -> str:
    """In brief, it says no more of the way ahead than will fit on the line."""
    place = chase.place.name if settled else described(chase.place)
    here = f"Round {chase.round} of {chase.scenario.rounds} · {place}"
    left, ahead = chase.scenario.rounds - chase.round, ""
    if coming := route.next_place(chase):
        ahead = f"next: {coming.name if brief else described(coming)}" if left > 0 else ""
    elif chase.ahead and chase.stay <= left and not settled:
        ahead = f"in {chase.stay} rounds: {chase.ahead.name}"
    heading = f"{here} · {ahead}"
    return heading if ahead and (not brief or width(heading) <= _LINE) else here


def _things(chase: Chase, player: int) -> tuple[list[str], dict[str, list[str]]]:
    """The player's, and everyone else's by the name of their owner."""
    scenario, own, others = chase.scenario, [], dict[str, list[str]]()
    names = {each.id: each.name for each in (*scenario.cast, *scenario.lead.members)}
    for thing in scenario.things:
        if thing.shown and (count := chase.world.count_of(thing.id)):
            owner, words = owner_of(scenario, thing), counted_thing(thing, count)
            if scenario.ids.get(owner, LEAD) == player:
                own.append(words)
            else:
                others.setdefault(names[owner], []).append(words)
    return own, others


def track(session: Session, chase: Chase, brief: bool = False, settled: bool = False) -> Track:
    """In brief, it keeps to what can be taken in at a glance. A `settled` place has been described."""
    runners, player = chase.runners, session.settings.player

    def named(who: int) -> str:
        runner, name = runners[who], session.narrator.party(who).name
        notes = (
            session.guide.glance(chase, who)
            if brief and not (chase.party and who == chase.lead)
            else condition(chase, who)
        )
        if runner.status == HANGING:
            notes = ["hanging on"]
        elif (
            who not in (chase.lead, player) and not chase.pursues(who) and chase.scenario.catch != "overtake"
        ):
            notes = ["escort"] if chase.round == 1 or not brief else notes[:1]
        elif who != player and (brief or who != chase.lead):
            notes = notes[:1]
        return f"{name} ({', '.join(notes)})" if notes and runner.in_chase else name

    def matters(who: int) -> bool:
        runner = runners[who]
        soon = runner.status != GONE and runner.due <= chase.round + 1
        return runner.due != UNCALLED and (soon or who == player or not brief)

    followers = [who for who in sorted(chase.followers) if matters(who)]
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
    held = by_owner(chase) if session.settings.table or player == NOBODY else _things(chase, player)[0]
    return Track(
        _heading(chase, brief, settled), named(chase.lead), bands, [each for each in absent if each[1]], held
    )


def warnings(session: Session, chase: Chase, about: Iterable[int] | None = None) -> list[str]:
    """Who is near a catch. The player gets a sentence apart where "they" would have to mean "you"."""
    alike: dict[tuple[str, bool], list[int]] = {}
    for who in sorted(chase.followers if about is None else about):
        if key := session.guide.warning(chase, who):
            apart = who == session.settings.player and "$the" in session.wording.warnings[key]
            alike.setdefault((key, apart), []).append(who)
    narrator, found = session.narrator, []
    prey = MOST_RUNNERS + hindmost(chase) if chase.party and chase.party.able else chase.lead
    for (key, _), group in alike.items():
        template, parties = session.wording.warnings[key], [narrator.party(who) for who in group]
        named = any_of(parties) if template.startswith("If $who") else together(parties)
        found.append(narrator.about(template, named, prey))
    return found


def news(session: Session, chase: Chase, viewer: int) -> tuple[list[str], list[str]]:
    """The same, as what is welcome to this runner and what is not."""
    ours = [who for who in chase.followers if chase.runners[who].team == chase.runners[viewer].team]
    theirs = [who for who in chase.followers if who not in ours]
    return warnings(session, chase, ours), warnings(session, chase, theirs)


def ways_out(chase: Chase, exits: Iterable[Exit]) -> list[str]:
    return [f"Exit: {each.name}, to {described(chase.scenario.place_named[each.to])}." for each in exits]


def declared(session: Session, chase: Chase, who: int) -> str:
    return session.guide.declared(chase, who, lambda other: session.narrator.party(other).name)


def intentions(session: Session, chase: Chase, viewer: int) -> list[str]:
    """What the others have declared, what they threaten, and the state that everyone is in."""
    guide, alike = session.guide, dict[str, list[str]]()
    for who in (chase.lead, *sorted(chase.followers)):
        runner = chase.runners[who]
        if runner.status in (GONE, WAITING):
            continue
        words = ([declared(session, chase, who)] if who != viewer else []) + condition(chase, who)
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
    onward = route.next_place(chase)
    aims = [(cutting, f"cut in at {onward.name}" if onward else "cut in farther on")] if cutting else []
    for who in chase.foes(viewer):
        aims += [([who], stunt.deed)] if (stunt := session.guide.declared_stunt(chase, who)) else []
    party, about = session.narrator.party, session.narrator.about
    return [
        f"{about('$who mean[s] to', together([*map(party, who)]), chase.lead)} {aim}." for who, aim in aims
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
    weak = [f"{capital(listed(names))}: {words}" for words, names in list(alike.items())[:_MOST_WEAKNESSES]]
    return "\n".join(filter(None, (*roll_call(scenario), " · ".join(weak))))


def introductions(session: Session) -> list[str]:
    """Who else is in it, and what they are like."""
    alike: dict[tuple[str, bool], list[str]] = {}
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
            alike.setdefault(("".join(words).rstrip("."), who == LEAD), []).append(runner.name)
    return [
        *roll_call(session.scenario),
        *(f"{capital(listed(names))}{words}." for (words, _), names in alike.items()),
    ]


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
        is_party = chase.party and who == chase.lead
        words = [
            where,
            ("disabled" if runner.disabled else ""),
            declared(session, chase, who),
            *([] if is_party else guide.condition(chase, who)),
        ]
        lines.append(f"{capital(session.narrator.party(who).name)}: {', '.join(filter(None, words))}")
        if runner.status != GONE:
            lines += [f"  {line}" for line in sheet(chase, who)]
    return lines


def look(session: Session, chase: Chase) -> list[str]:
    place, scenario = chase.place, session.scenario
    lines = [session.narrator.say(place.text, chase, chase.lead)] if place.text else []
    if card := chase.obstacle:
        lines.append(f"In the way: {card.name} ({session.guide.obstacle(chase, card)}).")
    lines += ways_out(chase, route.open_exits(chase))
    if card := scenario.script.get(chase.round + 1):
        lines.append(f"Next round: {card.name}.")
    if session.settings.player != NOBODY and not session.settings.table:  # else the track has them all
        theirs = _things(chase, session.settings.player)[1]
        lines += [f"With {owner}: {', '.join(things)}." for owner, things in theirs.items()]
    left = scenario.rounds - chase.round
    lines.append(f"{counted(left, 'more round')} after this one." if left else "This is the last round.")
    return lines + introductions(session)
