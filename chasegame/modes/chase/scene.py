"""The words that a chase has shown one runner: who is who, and what lies about."""

from collections.abc import Sequence

from chasegame.modes.chase.session import Session
from chasegame.modes.matching import english, stems
from chasegame.modes.senses import HINT, SPARE, Sense, T
from chasegame.modes.thesaurus import meanings, nouns
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD

_RECENT = 16  # lines of story that are still in mind
_OBJECTS = {"he": "him", "she": "her", "they": "them"}


def words_of(*texts: str) -> set[str]:
    return {word for text in texts for word in stems(text)}


class Scene:
    def __init__(
        self, session: Session, chase: Chase, who: int, offered: set[str], labels: Sequence[str]
    ) -> None:
        self.session, self.chase, self.who, self.offered = session, chase, who, offered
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
        self.shown = self._shown(every.union(*map(nouns, labels)))
        exits = words_of(*(name for exit in place.exits for name in (exit.id, exit.name, *exit.words)))
        exits = set[str]().union(*map(meanings, exits - words_of(place.name)))
        self.scenery = self.shown - (self.verbs - english("scenery")) - exits  # it names no other move

    def others(self, verb: str = "") -> set[str]:
        """The other moves on offer, whose own names are theirs alone."""
        return self.offered - {verb, "take"}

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
        for foe in foes:
            each = self.session.scenario.cast[foe]
            said = words_of(each.use, chase.runners[foe].mode, each.strength, each.weakness)
            found[foe] = {"them", _OBJECTS.get(self.session.narrator.party(foe).pronoun, "them")}
            found[foe] |= (said if foes[1:] else said | story) & english("kinds")
            if chase.distance(self.who, foe) == min(chase.distance(self.who, other) for other in foes):
                found[foe] |= english("nearest")
        hazards = [at for at, each in enumerate(chase.runners) if each.hazard and self.who == chase.lead]
        return {**{at: set[str]() for at in hazards}, **found}
