"""Whether a line says what its move does, or only shares words with it.

The reader finds the move that has a use for every word. That is not enough: a move that has a use for
"drop" and for "the rope" need not be to drop the rope. So the line's verb, its object and its direction
are each held to the move's own. A line that fails is asked about, which costs nothing.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from chasegame.modes.chase.scene import Scene, is_a, words_of
from chasegame.modes.chase.stunting import is_a_gait
from chasegame.modes.chase.vocabulary import Named, Vocabulary, stunts_of
from chasegame.modes.matching import english, stems
from chasegame.modes.senses import KEY, SPARE, Reading, Role, Token
from chasegame.modes.thesaurus import deeds, has_a_group, like, meanings, nouns
from chasegame.rules.pieces import Stunt

_PARTICLES = ("up", "down", "out", "off", "away")


class _Word(NamedTuple):
    token: Token
    force: int


class _Sentence(NamedTuple):
    verb: _Word
    link: str  # the particle or preposition after the verb
    things: Sequence[_Word]  # the name that comes next
    words: Sequence[_Word]


def _names(word: _Word) -> bool:
    ends = ("where", "bound", "slight", "filler", "manner", "care")
    plain = not any(word.token.text in english(each) for each in ends)
    going = any(word.token.own & english(each) for each in ("motion", "haste"))
    return plain and (Role.NOUN in word.token.role or not (going or word.token.text.endswith("ing")))


def _sentence(reading: Reading[Named], scene: Scene) -> _Sentence | None:
    """Its deed, less who does it, what leads up to it and why."""
    words = [_Word(token, reading.used[at]) for at, token in reading.tokens.items() if at in reading.used]
    words = [each for each in words if Role.ASIDE not in each.token.role]
    words = [each for each in words if Role.EARLY not in each.token.role] or words
    before = english("filler") | english("manner") | scene.crew
    start = next((at for at, each in enumerate(words) if each.token.text not in before), len(words))
    if not words[start:] or Role.NOUN in words[start].token.role:
        return None
    verb, *rest = words[start:]
    link = rest.pop(0).token.text if rest and not _names(rest[0]) else ""
    if rest and not link and rest[0].token.after in english("filler") - {verb.token.after}:
        link = rest[0].token.after  # such as "for", which no move needs a use for
    things = [*takewhile(_names, rest)]
    is_a_verb = Role.VERB in verb.token.role or verb.token.text in english("motion")
    if not (is_a_verb or link or (things and Role.NOUN in things[0].token.role)):
        return None
    return _Sentence(verb, link, things, words)


def _says(words: Sequence[_Word], known: set[str] | frozenset[str]) -> bool:
    return any(each.token.forms & known for each in words)


def _goes_another_way(said: _Sentence, own: set[str]) -> bool:
    """As "fly over the cable" does, where the move is to dip under it."""
    ways = {name: english(name, "ways") for name in ("over", "under", "through", "behind")}
    its = {name for name, words in ways.items() if own & words}
    typed = {name for name, words in ways.items() if _says([said.verb], words) or said.link in words}
    return bool(its and typed & {"over", "under"} and its.isdisjoint(typed))


def _is_another_deed(said: _Sentence, reading: Reading[Named], own: set[str]) -> bool:
    """To blow out a lantern is not to blow it, nor is to drink from a bowl to spill it."""
    verb, link = said.verb.token, said.link
    if not link or reading.sense.has(verb.own, {link}):
        return False
    if link in ("out", "off") and verb.text in english("mounting") and not said.words[2:]:
        return True
    if link == "here" and verb.text not in english("motion"):  # "stay here"
        return reading.sense.meaning.verb != "hide"
    if link in ("from", "behind") and link not in own and said.things:
        return said.things[-1].force == KEY and reading.sense.meaning.verb != "hide"
    phrasal = link in _PARTICLES and has_a_group(f"{verb.text} {link}")
    return phrasal and bool(said.things) and verb.text not in english("motion")


def _is_no_way_to_go(said: _Sentence, reading: Reading[Named], label: str, scene: Scene) -> bool:
    """The move goes somewhere, but the line does something to a thing."""
    verb, things, name = said.verb, said.things, reading.sense.meaning.verb
    if not things or reading.sense.has(verb.token.own, things[-1].token.forms):
        return False
    card, own = scene.chase.obstacle, stems(label)
    in_the_way = words_of(card.name, *card.words, *english("breaches")) if card else set()
    if said.link:
        # "Run over the gull" and "wind up the window" do not say where, as "run over the roofs" does.
        strikes = f"{verb.token.text} {said.link}" in english("striking")
        ground = english("scenery" if strikes else "outdoors") | in_the_way
        ground |= words_of(scene.chase.place.name, card.text if card else "")
        done_to = strikes or own == (verb.token.text, "it", said.link)
        return done_to and things[-1].force != KEY and not _says(things, ground | scene.carrier)
    besides = english(name, "besides") - english("taking")
    if is_a("answers", name) and _says(things, in_the_way):
        return not (verb.force == KEY or _says([verb], besides | deeds(label)))
    if english("where").union(english("bound"), ["at"]).isdisjoint(own[1:2]):
        fits = verb.force == KEY or _says([verb], deeds(label))
    else:  # the label's own verb is done to nothing: to drop into the wash is not to drop it
        theirs = things[-1].force == KEY and not _says(things, set(own))
        fits = verb.force == KEY and (own[0] not in verb.token.own or theirs)
    return not (fits or _says([verb], english("travelling") | english("urging") | besides))


def _is_not_the_stunt(said: _Sentence, stunt: Stunt, scene: Scene) -> bool:
    spent = [stunt.spends, *(name for each in stunt.success for name in each.lose)]
    held = words_of(*(scene.session.scenario.thing_named[each].name for each in spent if each))
    verb, shown, given = said.verb, words_of(stunt.label, stunt.id) | held, words_of(*stunt.words)
    deed = set(stems(stunt.label)[:1])
    people = (scene.theirs | scene.crowd | scene.names) - shown
    if _says(said.things[:1], people):  # "give the thief the oats", which are for the horse
        return "give" in deed and not stunt.aimed and shown.isdisjoint(("him", "her", "them"))
    named = [each for each in said.words if each is not verb and _names(each)]
    definite = [each for each in named if Role.DEFINITE in each.token.role and not _says([each], people)]
    # Its own verb names its thing in "blow the whistle", but not in "take the ring".
    things = (shown | given) - deed
    things |= deed if _says(definite, deed) and verb.token.text not in english("uttering") else set()
    if not held:  # a prop may go by any name that the story gives it, but not what is thrown away
        things |= {each.token.text for each in definite if each.force == KEY} - deed
    if definite and nouns(stunt.label) and not (_says(named, things) or _says([verb], nouns(stunt.label))):
        return True
    if not said.things:
        return False
    if said.link not in ("", *_PARTICLES):  # "drive into the ditch", where the stunt only floods it
        return verb.force == SPARE and verb.token.text in english("motion") and not _says(named, shown)
    # A skill's verbs need not be the stunt's: to calm the horses is not to turn them out.
    loose = {word for each in stunt.checks.values() for word in english(each.skill, "skills")} - given
    if held and "throw" in deeds(stunt.label):  # nor is to light a lantern to throw it
        loose |= (like(tuple(sorted(given))) - given - like(("throw",))) | english("consuming")
    return not verb.token.own.isdisjoint(loose - deeds(stunt.label))


def is_doubtful(reading: Reading[Named], words: Vocabulary) -> bool:
    named, scene = reading.sense.meaning, words.scene
    label, said = words.labels.get(named), _sentence(reading, scene)
    if not (label and said) or (reading.sense.shares and not is_a("ground", named.verb)):
        return False
    if is_a("attacks", named.verb):
        return False
    stunt = stunts_of(words.chase, words.who)[named.what] if named.verb == "stunt" else None
    own = {each for word in stems(label) for each in meanings(word)}
    if _is_another_deed(said, reading, own):
        return True
    if stunt and not is_a_gait(stunt, scene):
        return _is_not_the_stunt(said, stunt, scene)
    return _goes_another_way(said, own) or _is_no_way_to_go(said, reading, label, scene)
