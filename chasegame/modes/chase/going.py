"""The words that go with a move that is aimed at nobody: how it goes, where, and from or after whom."""

from collections.abc import Iterable

from chasegame.modes.chase.scene import Scene, is_a, words_of
from chasegame.modes.chase.stunting import is_a_gait, way_of
from chasegame.modes.matching import english, stems
from chasegame.modes.senses import SPARE, Role, Sense, T
from chasegame.modes.thesaurus import deeds, is_a_way, meanings
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Card

_UP_AND_DOWN = frozenset({"up", "down", "off"})  # they turn a move of the throttle about
_INSIDE = frozenset({"into", "onto", "inside"})
_OFF = {"get", "jump", "leap", "hop", "climb", "slide", "step"}  # to get off the horse is not to go on


def _claimed(stunts: Iterable[Stunt]) -> set[str]:
    """The prepositions that these have made their own."""
    return {word for stunt in stunts for each in way_of(stunt) for word in meanings(each)}


def describe(sense: Sense[T], verb: str, scene: Scene) -> None:
    chase, answers = scene.chase, is_a("answers", verb)
    far = answers or is_a("ground", verb)
    going = english("motion") if far else {each for each in english("onward") if " " not in each}
    where = english("where") - (frozenset() if far else _UP_AND_DOWN)
    if verb != "shortcut" and not answers:
        where -= {"off"} if verb == "hide" else {"off", "inside"}
        sense.allow(f"{each} off" for each in going - _OFF if not scene.is_chasing(verb))
    if verb not in ("hide", "shortcut") and not chase.obstacle:  # to climb on a thing is not to go on
        going = going - english("mounting")
    if chase.runners[scene.who].mode != "foot" and not answers:  # nor is to get out of the car
        going = going - {"get"}
    if chase.obstacle and answers:
        where -= _claimed(chase.obstacle.stunts)
    if chasing := scene.is_chasing(verb):
        where, going = where - {"from"}, going - {"flee", "escape"}
    sense.words(SPARE, [*(going - scene.others(verb) - {"cut"}), *where])
    sense.words(SPARE, english("leaving") if verb == "shortcut" else ())
    sense.goes = verb == "shortcut"
    sense.allow(english("cutting") if far else ())
    if chase.obstacle or not answers:
        sense.words(SPARE, english(verb, "besides"))
        sense.words(SPARE, scene.carrier - scene.theirs, {"", "on", "with", "up", "down", *english("urging")})
    _place(sense, verb, scene, where)
    if chase.runners[scene.who].mode != "foot":  # whatever carries you
        sense.words(SPARE, {"him", "her"} - scene.theirs, english("urging"))
        sense.allow(f"{each} {whom}" for each in ("let", "give") for whom in ("him", "her") if not chasing)
    if chasing:
        sense.words(SPARE, [*scene.theirs, *english("trailing")])
        sense.words(SPARE, english("marks"), ("on", "in", "at"))
    else:
        sense.words(SPARE, ["away", "at"] if far else [])
        sense.words(SPARE, [*scene.theirs, *scene.crowd], ("from", "of"))
    if chase.obstacle and (answers or (far and sense.standing)):
        _meet(sense, verb, scene, chase.obstacle)


def _place(sense: Sense[T], verb: str, scene: Scene, where: frozenset[str]) -> None:
    """Where it may go, without going where another option would."""
    claimed = _claimed(scene.stunts) - english("along")
    where = (where - claimed) | english("urging") | {"from"}
    if verb == "hide":
        sense.setting(scene.shown | scene.exits, where | english("bound"))
        sense.words(SPARE, scene.shown, beside=english("posing"), role=Role.NOUN)
        return
    others = [label for name, label in scene.labels if name != verb]
    if is_a("answers", verb):  # to jump on the train is not to jump what is in the way
        where -= {"on", "in"}
    else:  # to go into the mill is not to go on
        sense.setting(scene.less(english("outdoors"), others), _INSIDE)
    where -= _INSIDE
    rivals = [each for each in others if is_a("answers", verb) or is_a_way(each) or "run into" in deeds(each)]
    rivals += [each.label for each in scene.stunts if is_a_gait(each, scene)]
    sense.setting(scene.less(scene.scenery, rivals), where & english("passing"))
    sense.setting(
        scene.less(scene.scenery, [*others, *(word for each in scene.stunts for word in each.words)]), where
    )


def _meet(sense: Sense[T], verb: str, scene: Scene, card: Card) -> None:
    own = words_of(card.text) - scene.verbs - words_of(*(each.label for each in card.stunts))
    own = (own | words_of(card.name, *card.words)) - english("slight") - scene.others(verb)
    own |= english("folk") if card.kind == "traffic" else set()
    onto = set() if verb in ("barnstorm", "press", "away") else {"on", *_INSIDE}  # that is no way past it
    sense.words(SPARE, own, {"", "at", *english("where"), *english("bound")} - onto)
    sense.allow([card.name] if stems(card.name)[1:] else ())
    sense.words(SPARE, ["obstacle", "them", "him", "her", "at", "away"])
    if "avoid" not in scene.session.wording.moves and verb in ("press", "away"):  # it is the one way past
        sense.phrases(*(english("meeting") - _claimed(card.stunts)))
        sense.words(SPARE, [*english("avoid", "besides"), *english("barnstorm", "besides"), "fly"])


def is_bound_for(place: str, scene: Scene) -> bool:
    """Whether a plain move's label names it, as "Run for the stable" does the livery stable."""
    return any(
        is_a("ground", verb) and stems(label)[-1:] == stems(place)[-1:] for verb, label in scene.labels
    )


def go_on(sense: Sense[T], verb: str, scene: Scene) -> None:
    """For the plainest way of going on."""
    chase, places = scene.chase, scene.session.scenario.places
    others = [label for name, label in scene.labels if name != verb]
    taken = {" ".join(stems(label)[:2]) for label in others} | scene.others(verb)
    sense.phrases(*(english("onward") - taken), *(() if scene.is_chasing(verb) else english("fleeing")))
    sense.words(SPARE, english("power"))
    ways = {exit.to for exit in chase.place.exits}
    elsewhere = [each.name for each in places if each.id in ways]
    goals = scene.less(scene.scenery, [*others, *elsewhere]) - scene.crowd
    sense.setting(goals, english("bound") - _INSIDE, role=Role.NOUN)  # to "go to bed" is something else
    sense.setting(goals & english("scenery"), english("bound") - _INSIDE)
    sense.words(SPARE, english("bound"), beside=goals)
    if chase.ahead and (chase.ahead.id not in ways or is_bound_for(chase.ahead.name, scene)):
        sense.words(SPARE, [chase.ahead.name, *english("bound")])
