"""Puts the player's character into a chase, with its things and all that the story so far has changed."""

from collections.abc import Sequence
from itertools import count

from chasegame.forms.changes import altered, without
from chasegame.forms.keys import id_in, list_of, merged, nested, omitting, only, spelled, value_of
from chasegame.forms.spot import Data, Spot
from chasegame.modes.adventure.plot import Change, Held, Leg, Plot, Thing
from chasegame.rules.pieces import SECRET, TRICK
from chasegame.rules.world import OUTFIT, with_things
from chasegame.scenario import mentions
from chasegame.scenario.loader import SCENARIO
from chasegame.scenario.resolving import seats_stunts
from chasegame.words import fold

YOU = "you"  # in a change, the player's runner
# The rest is the character's.
_SEAT = ("id", "mode", "range", "side", "arrives", "intro", "goal", "labels", "narration")


def _unlike(name: str, taken: set[str]) -> str:
    """An id that is not taken, and now is."""
    if name in taken:
        name = next(each for number in count(2) if (each := f"{name[:56]}-{number}") not in taken)
    taken.add(name)
    return name


def with_skills(data: Data, skills: Sequence[str]) -> Data:
    """A scenario that also knows the adventure's skills."""
    own = list_of(data, "skills")
    more = [name for name in skills if name not in own]
    return merged(data, {"skills": [*own, *more]}) if more else data


class Stage:
    """A chase's data with one character in the player's seat."""

    def __init__(self, plot: Plot, leg: Leg, character: Data) -> None:
        data, lead = with_skills(leg.scenario, plot.skills), value_of(leg.scenario, "lead")
        self.plot, self.id = plot, fold(leg.play_as or value_of(data, "play-as") or value_of(lead, "id"))
        brought = omitting(character, "id", "about", "text", "gain", "lose")
        lead, *pursuers = (
            only(runner, *_SEAT) | seats_stunts(runner) | brought if id_in(runner) == self.id else runner
            for runner in (lead, *value_of(data, "pursuers"))
        )
        own: dict[str, object] = {"lead": lead, "pursuers": pursuers, "play-as": self.id, "rules": plot.rules}
        if plot.rules in map(fold, list_of(data, "only") or [plot.rules]):
            own["only"] = [plot.rules]  # so a thing's stunt needs no other set's check
        # What the scenario expected was measured with its own cast.
        self.data = omitting(data, *own, "expect") | own
        self.seat = ("lead",) if id_in(lead) == self.id else ("pursuers", self.id)

    def staged(self, changes: Sequence[Change], held: Held) -> Data:
        """A change to something that is not there has nothing to do, so it is not reported."""
        data: Data = self.data
        spot = Spot((), [])
        for change in changes:
            data = self.changed(data, change, spot)
        return self.equipped(data, [(thing, spot) for thing in self.plot.carried(changes, held)], held)

    def changed(self, data: Data, change: Change, spot: Spot) -> Data:
        for name, keys in (("set", change.set), ("add", change.add)):
            data = altered(data, omitting(keys, YOU), SCENARIO, name == "add", spot.at(name))
            if (yours := value_of(keys, YOU)) is not None:
                data = self._yours(data, yours, name == "add", spot.at(name, spelled(keys, YOU)))
        for index, path in enumerate(change.remove):
            first, *rest = path.split(".")
            names = [*(self.seat if fold(first) == YOU else [first]), *rest]
            data = without(data, names, spot.at("remove", index))
        return data

    def equipped(self, data: Data, things: Sequence[tuple[Thing, Spot]], held: Held) -> Data:
        """They become the last of the scenario's things, and their stunts the last of the player's."""
        if not things:
            return data
        taken = {*map(id_in, list_of(data, "things"))}
        clashing = taken & {thing.id for thing, _ in things}
        taken |= {thing.id for thing, _ in things}
        names = {
            thing.id: _unlike(thing.id, taken) if thing.id in clashing else thing.id for thing, _ in things
        }
        moves = {id_in(each) for owner in (data, self.runner(data)) for each in list_of(owner, "stunts")}
        entries, stunts = [], []
        for thing, spot in things:
            for name, keys in (("set", thing.set), ("add", thing.add)) if thing.id in held else ():
                if start := omitting(keys, *OUTFIT):  # such as range: it cannot be undone
                    data = self._yours(data, start, name == "add", spot.at(name))
            entry = {"id": names[thing.id], "start": int(thing.id in held), "owner": self.id}
            kind = SECRET if thing.kind == TRICK else thing.kind  # it shows as a move
            words = {"name": thing.name, "kind": kind, "about": thing.about}
            changes = self._fitting(data, thing, spot)
            entries.append(entry | {key: value for key, value in {**words, **changes}.items() if value})
            for stunt in thing.stunts:
                own = {"id": _unlike(stunt.id, moves), "when": [*stunt.when, thing.id]}
                stunts.append(mentions.renamed(merged(stunt.written, own), mentions.THINGS, names))
        data = merged(data, {"things": [*list_of(data, "things"), *entries]})
        return self._yours(data, {"stunts": stunts}, True, Spot((), [])) if stunts else data

    def runner(self, data: Data) -> Data:
        cast = [value_of(data, "lead"), *list_of(data, "pursuers")]
        return next((each for each in cast if id_in(each) == self.id), {})

    def _fitting(self, data: Data, thing: Thing, spot: Spot) -> Data:
        """Its add and set, less any part that this character has nothing to apply to."""
        changes = {"add": only(thing.add, *OUTFIT), "set": only(thing.set, *OUTFIT)}
        inside = Spot((), [])
        with_things(self.runner(data), (Thing(id=thing.id, add=changes["add"], set=changes["set"]),), inside)
        for path, message in inside.problems:
            spot.at(*path).report(message)
            changes = without(changes, [*map(str, path)], Spot((), []))
        return changes

    def _yours(self, data: Data, keys: object, adding: bool, spot: Spot) -> Data:
        inside = Spot((), [])
        changed: Data = altered(data, nested(self.seat, keys), SCENARIO, adding, inside)
        for path, message in inside.problems:
            spot.at(*path[len(self.seat) :]).report(message)
        return changed
