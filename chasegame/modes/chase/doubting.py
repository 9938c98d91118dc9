"""What a chase knows of its moves, for doubting a line: which are ways to go, and what a stunt is done to."""

from chasegame.modes.chase.scene import Scene, is_a, words_of
from chasegame.modes.chase.stunting import is_a_gait
from chasegame.modes.chase.vocabulary import Named, Vocabulary, stunts_of
from chasegame.modes.doubting import (
    PARTICLES,
    Sentence,
    goes_another_way,
    is_a_name,
    is_another_deed,
    says,
    sentence,
)
from chasegame.modes.matching import english, stems
from chasegame.modes.senses import KEY, SPARE, Reading, Role
from chasegame.modes.thesaurus import deeds, like, nouns
from chasegame.rules.pieces import Stunt


def _is_no_way_to_go(said: Sentence, reading: Reading[Named], label: str, scene: Scene) -> bool:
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
        return done_to and things[-1].force != KEY and not says(things, ground | scene.carrier)
    besides = english(name, "besides") - english("taking")
    if is_a("answers", name) and says(things, in_the_way):
        return not (verb.force == KEY or says([verb], besides | deeds(label)))
    if english("where").union(english("bound"), ["at"]).isdisjoint(own[1:2]):
        fits = verb.force == KEY or says([verb], deeds(label))
    else:  # the label's own verb is done to nothing: to drop into the wash is not to drop it
        theirs = things[-1].force == KEY and not says(things, set(own))
        fits = verb.force == KEY and (own[0] not in verb.token.own or theirs)
    return not (fits or says([verb], english("travelling") | english("urging") | besides))


def _is_not_the_stunt(said: Sentence, stunt: Stunt, scene: Scene) -> bool:
    spent = [stunt.spends, *(name for each in stunt.success for name in each.lose)]
    held = words_of(*(scene.session.scenario.thing_named[each].name for each in spent if each))
    verb, shown, given = said.verb, words_of(stunt.label, stunt.id) | held, words_of(*stunt.words)
    deed = set(stems(stunt.label)[:1])
    people = (scene.theirs | scene.crowd | scene.names) - shown
    if says(said.things[:1], people):  # "give the thief the oats", which are for the horse
        return "give" in deed and not stunt.aimed and shown.isdisjoint(("him", "her", "them"))
    named = [each for each in said.words if each is not verb and is_a_name(each)]
    definite = [each for each in named if Role.DEFINITE in each.token.role and not says([each], people)]
    # Its own verb names its thing in "blow the whistle", but not in "take the ring".
    things = (shown | given) - deed
    things |= deed if says(definite, deed) and verb.token.text not in english("uttering") else set()
    if not held:  # a prop may go by any name that the story gives it, but not what is thrown away
        things |= {each.token.text for each in definite if each.force == KEY} - deed
    if definite and nouns(stunt.label) and not (says(named, things) or says([verb], nouns(stunt.label))):
        return True
    if not said.things:
        return False
    if said.link not in ("", *PARTICLES):  # "drive into the ditch", where the stunt only floods it
        return verb.force == SPARE and verb.token.text in english("motion") and not says(named, shown)
    # A skill's verbs need not be the stunt's: to calm the horses is not to turn them out.
    loose = {word for each in stunt.checks.values() for word in english(each.skill, "skills")} - given
    if held and "throw" in deeds(stunt.label):  # nor is to light a lantern to throw it
        loose |= (like(tuple(sorted(given))) - given - like(("throw",))) | english("consuming")
    return not verb.token.own.isdisjoint(loose - deeds(stunt.label))


def is_doubtful(reading: Reading[Named], words: Vocabulary) -> bool:
    named, scene = reading.sense.meaning, words.scene
    label, said = words.labels.get(named), sentence(reading, scene.crew)
    if not (label and said) or (reading.sense.shares and not is_a("ground", named.verb)):
        return False
    if is_a("attacks", named.verb):
        return False
    stunt = stunts_of(words.chase, words.who)[named.what] if named.verb == "stunt" else None
    hides = named.verb == "hide" and said.link in ("here", "from", "behind")
    if not hides and is_another_deed(said, reading.sense, label):
        return True
    if stunt and not is_a_gait(stunt, scene):
        return _is_not_the_stunt(said, stunt, scene)
    return goes_another_way(said, label) or _is_no_way_to_go(said, reading, label, scene)
