"""The words that a chase has shown one runner: who is who, and what lies about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from chasegame.modes.chase.session import Session
from chasegame.modes.matching import english, singular, spelled, stems
from chasegame.modes.senses import HINT, SPARE, Sense, T
from chasegame.modes.thesaurus import meanings
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Scenario

_RECENT = 16  # lines of story that are still in mind
_MOST_READ = 100_000  # characters of a scenario
_OBJECTS = {"he": "him", "she": "her", "they": "them"}


def is_a(kind: str, verb: str) -> bool:
    return verb in english(kind, "moves")


def _prose(data: object) -> Iterator[str]:
    if isinstance(data, str) and " " in data:
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for each in data.values() if isinstance(data, Mapping) else data:
            yield from _prose(each)


@lru_cache(maxsize=2)
def _written(scenario: Scenario) -> set[str]:
    """The words of its whole world. A player may well guess at one before it is shown."""
    text = " ".join(_prose(scenario.data))[:_MOST_READ]
    return {singular(word) for word in spelled(" ".join(set(text.split()))) if word[2:]}


def words_of(*texts: str) -> set[str]:
    return {word for text in texts for word in stems(text)}


def pronouns(session: Session, who: int) -> set[str]:
    return {"them", _OBJECTS.get(session.narrator.party(who).pronoun, "them")}


class Scene:
    def __init__(
        self,
        session: Session,
        chase: Chase,
        who: int,
        labels: Sequence[tuple[str, str]],
        stunts: Sequence[Stunt],
    ) -> None:
        """`labels` has each move that is on offer, with its words; `stunts` are those among them."""
        self.session, self.chase, self.who, self.labels, self.stunts = session, chase, who, labels, stunts
        cast, place = session.scenario.cast, chase.place
        told = [line.text for line in session.record.lines if line.kind in ("story", "goal")]
        self.story, every = words_of(*told[:4], *told[-_RECENT:]), words_of(*told)
        self.members = session.scenario.lead.members if session.chase.party and who == LEAD else ()
        self.names = words_of(*(f"{each.id} {each.name}" for each in (*cast, *self.members)))
        self.loosely = self._loose_names(every)  # by foe
        self.theirs = words_of(*(f"{cast[foe].id} {cast[foe].name}" for foe in self.loosely))
        self.theirs.update(*self.loosely.values())
        mode = chase.runners[who].mode
        self.carrier = set(english(mode, "carriers"))
        kinds = every & english("kinds") if who == chase.lead else set()
        self.crowd = english("crowd") | (kinds - (self.carrier - self.theirs))
        self.crew = words_of(*(f"{each.id} {each.name}" for each in chase.runners[who].sheet.crew))
        moves = {verb: each for verb, each in session.wording.moves.items() if each.rule != "parties"}
        self.verbs = {
            word for verb, each in moves.items() for word in (verb, *each.phrases) if " " not in word
        }
        self.shown = self._shown(every | _written(session.scenario))
        self.exits = words_of(*(name for exit in place.exits for name in (exit.id, exit.name, *exit.words)))
        self.scenery = self.less(self.shown - (self.verbs - english("scenery")), self.exits)

    def less(self, words: frozenset[str], names: Iterable[str]) -> frozenset[str]:
        """Without any that could mean one of these, unless this place is so called too."""
        return words.difference(*map(meanings, words_of(*names) - words_of(self.chase.place.name)))

    def is_chasing(self, verb: str) -> bool:
        return verb == "toward" or (self.chase.pursues(self.who) and verb != "away")

    def others(self, verb: str = "") -> set[str]:
        """The other moves on offer, whose own names are theirs alone."""
        return {name for name, _ in self.labels} - {verb, "take"}

    def aim(self, sense: Sense[T]) -> None:
        """Lets it name a target."""
        for other, each in enumerate(self.session.scenario.cast):
            if other != self.who:
                sense.slot("target", other, HINT, each.id, each.name)
                sense.slot("target", other, SPARE, *self.loosely.get(other, ()))

    def _shown(self, told: set[str]) -> frozenset[str]:
        """All that is to be seen, less names and any word that could turn a line about."""
        place, card = self.chase.place, self.chase.obstacle
        seen = [place.name, place.text, *place.words, *place.sights, *place.sights.values()]
        seen += [card.name, card.text] if card else []
        turning = english("slight") | english("contrary") | english("where")
        return english("scenery").union(told, words_of(*seen)) - turning - self.names - self.others()

    def _loose_names(self, story: set[str]) -> dict[int, set[str]]:
        """For each foe, such words as "her", "the truck" and "the nearest"."""
        chase, found = self.chase, dict[int, set[str]]()
        foes = chase.foes(self.who) if self.who == chase.lead or not chase.pursues(self.who) else [chase.lead]
        wheeled = english("vehicle", "carriers") - english("mount", "carriers")
        for foe in foes:
            each = self.session.scenario.cast[foe]
            mode = chase.runners[foe].mode
            said = words_of(each.use, mode, each.strength, each.weakness)
            kinds = english("kinds") - (wheeled if mode in ("foot", "mount") else set())
            found[foe] = pronouns(self.session, foe)
            found[foe] |= (said if foes[1:] else said | story) & kinds
            found[foe] |= set() if foes[1:] else english("foe")
            if chase.distance(self.who, foe) == min(chase.distance(self.who, other) for other in foes):
                found[foe] |= english("nearest")
        hazards = [at for at, each in enumerate(chase.runners) if each.hazard and self.who == chase.lead]
        return {**{at: set[str]() for at in hazards}, **found}
