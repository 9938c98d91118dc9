"""`add` and `split`: people who come into the chase, and people who go off to one of their own."""

import re
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from chasegame.errors import Refused
from chasegame.folders import expanded
from chasegame.forms.keys import list_of, merged, omitting, value_of
from chasegame.modes.chase.overrides import Override, PlayedBy
from chasegame.modes.gm import naming
from chasegame.modes.gm.belongings import in_play
from chasegame.modes.gm.recruiting import Entry, id_for, recruit, seated, unused
from chasegame.modes.gm.rulings import Ruling, joined, ruled
from chasegame.modes.gm.session import GmSession, all_gone
from chasegame.modes.gm.stats import Keys
from chasegame.rules import effects, readymade
from chasegame.rules.improvising import Learn, TakeLead, mid_pace
from chasegame.rules.mustering import Depart, Join
from chasegame.rules.referee import Person
from chasegame.rules.scenario import MOST_RUNNERS
from chasegame.rules.terms import BANDS, GONE
from chasegame.scenario import party
from chasegame.scenario.loader import from_data
from chasegame.scenario.resolving import based
from chasegame.words import fold, listed

_FILE = re.compile(r"(?:(.+?)\s+from\s+)?['\"]?(.+\.toml)['\"]?(\s.*)?", re.IGNORECASE)
_FOLLOWERS = ("side", "hazard", "relentless")
_SEED = 7919  # added to a seed, so that the two halves of a split do not throw the same dice


class Arrivals(NamedTuple):
    entries: list[Entry]
    skills: tuple[str, ...] = ()
    new: bool = False  # no copies, so they join whichever side people are playing


def add(session: GmSession, text: str) -> Ruling:
    file = _FILE.fullmatch(text)
    entries, skills, new = _loaded(session, *file.groups("")) if file else _typed(session, joined(text))
    scenario, chase, people = session.scenario, session.chase, session.settings.people
    if len(scenario.cast) + len(entries) > MOST_RUNNERS:
        raise Refused(f"A chase has at most {MOST_RUNNERS} runners.")
    overrides, words = [Override(Learn(skills))] if skills else [], []
    scenario = overrides[0].recast(scenario) if skills else scenario
    played = {"escort" if scenario.side_of(who) == "lead" else "pursuer" for who in people}
    usual = "pursuer" if not new or played != {"escort"} else "member" if chase.party else "escort"
    for entry in entries:
        if (
            side := entry.get("side", usual if "range" not in entry or usual != "member" else "escort")
        ) == "member":
            if "range" in entry:
                raise Refused("A member goes with the party, and has no range of its own.")
            overrides.append(Override(Join.of(omitting(entry, *_FOLLOWERS), scenario)))
            where = "the party"
        else:
            band = max(
                chase.rules.bands[0], min(chase.rules.bands[-1], BANDS.index(entry.get("range", "medium")))
            )
            entry = omitting(entry, "vital") | {"range": BANDS[band], "side": side}
            overrides.append(Override(effects.Enlist.of(entry, scenario)))
            article = "an" if side == "escort" else "a"
            where = f"the chase at {session.guide.band_name(chase, band)}, as {article} {side}"
        scenario = overrides[-1].recast(scenario)
        overrides += [Override(PlayedBy(True), len(scenario.cast) - 1)] if new and side in played else []
        words.append(f"{value_of(entry, 'name')} is now in {where}")
    if file:
        from_data(file[2], scenario.data)  # its stunts may name things and places that are not here
    return ruled("; ".join(words), *overrides)


def _taken(session: GmSession) -> list[str]:
    return [*chain(*session.people.values()), *session.outsiders]


def _typed(session: GmSession, text: str) -> Arrivals:
    """A copy of a runner or a ready-made, or a new character; and any numbers after it."""
    scenario, rules, keys = session.scenario, session.settings.rules, Keys(session)
    head, stats, tail = keys.among(text)
    head, (extra, seat) = head.strip(" ,:"), seated(tail, 0)
    if extra:
        raise keys.unnumbered(extra)
    shelf = [based({"use": name}, readymade.runners, scenario.tricks) for name in readymade.runners()]
    shelf.sort(key=lambda each: each.get("mode", "foot") != scenario.lead.mode)
    # The lead's own stunts are written for the front, unless they say otherwise.
    lead = value_of(scenario.data, "lead")
    stunts = [each for each in list_of(lead, "stunts") if value_of(each, "who")]
    leaders = [omitting(each, "vital") for each in list_of(lead, "members")]
    models = [*(leaders or [merged(lead, {"stunts": stunts})]), *value_of(scenario.data, "pursuers"), *shelf]
    name, own = seated(head)
    if (
        stats.typed
        and not re.search(r"(?i)\sas\s", head)
        and fold(name) not in [value_of(each, "id") for each in shelf]
    ):
        runner = session.chase.runners[session.chase.lead]
        pace = {key: getattr(runner.sheet, key) for key in session.referee.on_foot}
        entry = {"id": id_for(name), "name": unused(name, _taken(session)), "mode": runner.mode, rules: pace}
        return Arrivals([merged(entry, {rules: stats.sheet}) | own | seat], stats.skills, new=True)
    try:
        entry = recruit(head, models, _taken(session))
    except Refused as problem:
        new = f" Or type a new one: add Jax {keys.example}" if "to copy" in str(problem) else ""
        raise Refused(f"{problem}{new}") from None
    return Arrivals([merged(entry, {rules: stats.sheet}) | seat if stats.typed else entry], stats.skills)


def _loaded(session: GmSession, names: str, path: str, rest: str) -> Arrivals:
    extra, seat = seated(rest, 0)
    if extra:
        raise Refused(f'After the file, give only a range and a side, and not "{extra[:60]}".')
    brought = party.load(expanded(path), session.scenario)
    known = {at: (each.id, each.name) for at, each in enumerate(brought.runners)}
    taken = _taken(session)
    absent = [at for at, (id, _) in known.items() if id not in taken]
    chosen = naming.each_of(known, names, [*known]) if names else absent or [*known]
    for at in chosen:
        taken += [unused(each, taken) for each in known[at]]
    entries = [omitting(brought.entries[at], "replaces") | seat for at in chosen]
    if not entries:
        raise Refused(f"Name who is to come in: {listed([id for id, _ in known.values()], 'or')}.")
    return Arrivals(entries, brought.skills, new=True)


def split(session: GmSession, text: str) -> tuple[Ruling, GmSession]:
    """What it does to this game, and the second game."""
    chase, names = session.chase, session.people
    said, *after = re.split(r"\s+(?:with|chased by)\s+", text, maxsplit=1, flags=re.IGNORECASE)
    fleeing = [
        each
        for each in session.characters
        if not chase.pursues(each.who) and chase.runners[each.who].in_chase
    ]
    going = naming.each_of(names, said, ())
    if not going or not set(going) <= set(fleeing):
        others = [f"{session.name(*each)} is not fleeing now. " for each in going if each not in fleeing]
        raise Refused(f"{''.join(others[:1])}Name some who are, and then their pursuers: split WHO with WHO")
    staying = [each for each in fleeing if each not in going]
    if not staying or (
        chase.party and not (any(map(session.member, going)) and any(map(session.member, staying)))
    ):
        raise Refused("Each half needs somebody to flee, and of a party at least one member.")
    present = [Person(who) for who in chase.order if chase.runners[who].status != GONE and who != chase.lead]
    foes = [each for each in present if chase.pursues(each.who)]
    if not after:
        raise Refused(
            f"Say who goes after them, or none: split {said} with {names[foes[-1]].id if foes else 'none'}"
        )
    going += naming.each_of({each: names[each] for each in foes}, after[0], foes)
    staying += [each for each in present if each not in going and each not in staying]
    if not chase.round or mid_pace(chase):
        raise Refused("A split must wait until everyone has rolled.")
    second = GmSession(session.record.copy(), session.study)
    second.override(*_without(session, staying, going[0]))
    second.go_on()
    second.record.settings = replace(second.record.settings, seed=second.settings.seed + _SEED)
    return _without(session, going, staying[0]), second


def _without(session: GmSession, leaving: list[Person], heir: Person) -> Ruling:
    chase = session.chase
    overrides = [Override(TakeLead(), heir.who)] if Person(chase.lead) in leaving else []
    theirs = [each for each in in_play(session) if each.shown and session.holder_of(each) in leaving]
    overrides += map(all_gone, theirs)
    members = tuple(filter(None, map(session.member, leaving)))
    overrides += [Override(Depart(members))] if members else []
    runners = sorted((who for who, seat in leaving if not seat), key=chase.pursues)
    overrides += [Override(effects.Remove(), who) for who in runners]
    return ruled(f"the chase splits, and goes on without {session.names(leaving)}", *overrides)
