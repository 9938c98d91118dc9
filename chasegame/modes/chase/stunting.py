"""The words that go with a stunt: its label's and their like, its props, and those of its own prose."""

import re

from chasegame.modes.chase.scene import Scene, words_of
from chasegame.modes.matching import english, stems
from chasegame.modes.senses import HINT, KEY, SPARE, Role, Sense, T
from chasegame.modes.thesaurus import acts, deeds, incidental, is_a_way, like, nouns, verbs
from chasegame.rules.pieces import Stunt

_OBJECT = ("", "up", "down", "out", "off", "over", "away")  # a verb's own object may follow these
_DEED = re.compile(r"(\w+)\[e?s\]")  # in a line of story, a verb whose subject is the runner


def way_of(stunt: Stunt) -> set[str]:
    """Such as "behind", in "Slip behind the water"."""
    verb, *rest = stems(stunt.label) or ("",)
    return set(rest[:2]) & english("where") - english("filler") if verb in english("motion") else set()


def describe(sense: Sense[T], stunt: Stunt, scene: Scene) -> None:
    things, label = scene.session.scenario.thing_named, stems(stunt.label)
    here, given = words_of(scene.chase.place.name), words_of(*stunt.words)
    sense.phrases(stunt.id, *stunt.words)
    sense.label(stunt.label, ["other"], scene.names | here | incidental(stunt.label), english("onward"))
    if not stunt.aimed:  # "call Tansy", for "Signal Tansy"
        sense.words(KEY, scene.names.intersection(label) - scene.theirs, beside=acts(stunt.label))
    sense.words(KEY, here.intersection(label), () if is_a_way(stunt.label) else (*_OBJECT, "to", "on", "at"))
    sense.words(SPARE, here, beside=given - here)  # "flood the gulch"
    sense.words(HINT, ["stunt", "trick"])
    spent = [things[name] for result in stunt.success for name in result.lose]
    sense.words(SPARE, [] if any(each.shown for each in spent) else english("using"))
    spent += [things[stunt.spends]] if stunt.spends else []
    held = words_of(*(each.name for each in spent if each.shown))
    sense.words(SPARE, [*held, *english("where"), *english("doing")])
    props = {*label[1:], *held, *({stunt.id} - set(label)), *(given - verbs())}
    props -= english("slight") | english("filler") | english("motion")
    if (card := scene.chase.obstacle) and stunt in card.stunts:
        props |= way_of(stunt)
        sense.words(KEY, way_of(stunt))
        sense.words(SPARE, [card.name, *card.words, *(english("folk") if card.kind == "traffic" else ())])
        sense.words(SPARE, nouns(card.text) | here, beside=props, role=Role.NOUN)
        sense.words(SPARE, english("motion") if not stunt.free else (), beside=props - words_of(card.name))
    _verbs(sense, stunt, scene, props, held)
    _doers(sense, stunt, scene, held)
    _prose(sense, stunt, scene, props)
    _whom(sense, stunt, scene, props)
    _limits(sense, stunt, scene)


def _limits(sense: Sense[T], stunt: Stunt, scene: Scene) -> None:
    """Words that it would otherwise take, though they ask for something else."""
    sense.nouns |= nouns(stunt.label) & english("contrary")  # a bus stop
    sense.rivals = set[str]().union(*(nouns(label) for _, label in scene.labels))
    sense.rivals -= scene.names | scene.theirs | words_of(scene.chase.place.name, stunt.label)
    if scene.is_chasing("") and "leader" in stems(stunt.label):
        sense.bystanders |= scene.names - scene.theirs - words_of(stunt.label)
    if "barnstorm" in scene.others() and not sense.goes:  # that is the way through
        sense.bystanders |= {"through"} - words_of(stunt.label, *stunt.words)
    if not sense.goes:  # to take a thing is not to throw it, or to knock it down
        parts = stunt.spends or any(each.lose for each in stunt.success)
        sense.unmeant |= (english("taking") if parts else {"take"}) - deeds(stunt.label)


def _verbs(sense: Sense[T], stunt: Stunt, scene: Scene, props: set[str], held: set[str]) -> None:
    """What may be done with its props."""
    own, given = stems(stunt.label)[:1], words_of(*stunt.words)
    others = frozenset[str]().union(*(like(stems(each)) for each in stunt.words if " " not in each))
    others -= english("motion") - english("handling")
    alike = deeds(stunt.label) | others
    unseen = {stunt.id} & verbs() - english("motion")  # to count the sheep is not the stunt called count
    sense.nouns = (nouns(stunt.label) | held | unseen) - alike - given
    sense.allow(each for each in alike - english("contrary") if " " in each or each in deeds(stunt.label))
    sense.words(SPARE, [each for each in others if " " not in each], beside=props)
    sense.words(KEY, held & props, beside=alike - props)  # "dump the honey", for a drum of it
    sense.allow(f"{verb} {each}" for verb in english("uttering") for each in {*own, *given})
    sense.allow(f"{verb} {each}" for verb in english("applying") for each in own)
    sense.allow(f"give {each}" for each in {*own, *(english("sounds") & {stunt.id, *given})})
    if check := stunt.checks.get(scene.session.settings.rules):
        sense.words(HINT, {check.skill} - english("motion"))
        sense.words(SPARE, english(check.skill, "skills"))
    if not held and _is_forceful(stunt.label):
        sense.words(SPARE, english("forcing"), beside=props, role=Role.VERB)
    if is_a_gait(stunt, scene):
        sense.goes = True
        going = {*english("motion"), "take", "follow", "after", "shortcut"}
        sense.words(SPARE, going - scene.others(), beside=props)
    else:
        sense.passed = set()


def _doers(sense: Sense[T], stunt: Stunt, scene: Scene, held: set[str]) -> None:
    """Who may be set to do it."""
    label, urges = stems(stunt.label), english("urges")
    hands = {"others", *english("everyone"), *scene.crew}
    done_to = (
        label[2:] if urges.intersection(label[:1]) else label
    )  # "Have Gran scold it" is not to scold her
    sense.hands = scene.crew.difference(done_to, held)
    sense.words(SPARE, hands)
    sense.words(SPARE, urges, beside=hands)
    named = (words_of(*stunt.words) - verbs()) | nouns(stunt.label)
    sense.allow(f"{verb} {whom} to" for verb in urges for whom in named)
    if label[:1] == ("have",):  # "ask the porter to chain the dock"
        sense.words(SPARE, urges, beside=nouns(stunt.label))
        sense.words(
            SPARE, scene.shown, beside=english("telling") - {"have", "let"}, role=Role.NOUN | Role.FREE
        )


def _is_forceful(label: str) -> bool:
    """It knocks something about. So, most often, does a verb that the thesaurus lacks."""
    own, known = set(stems(label)) - nouns(label), verbs() | english("motion") | english("slight")
    if nouns(label) and known.isdisjoint(own) and "stop" not in own:
        return True
    return any(own.issuperset(stems(each)) for each in english("forcing"))


def is_a_gait(stunt: Stunt, scene: Scene) -> bool:
    """It is a way to go, so it takes the verbs of going."""
    closes = scene.chase.pursues(scene.who) and not stunt.spends and any(each.close for each in stunt.success)
    moving = any(each.skill in english("moving") for each in stunt.checks.values())
    return (closes and moving) or is_a_way(stunt.label)


def _prose(sense: Sense[T], stunt: Stunt, scene: Scene, props: set[str]) -> None:
    """What the story would tell of it. These words are too loose for a line that says no more."""
    lines = [line for result in (*stunt.great, *stunt.success) for line in result.text]
    lines += [text for name, text in scene.chase.place.sights.items() if props.intersection(stems(name))]
    told = " . ".join(lines)
    plain = english("slight") | english("filler") | english("where") | english("contrary")
    others = scene.names | scene.theirs
    things = nouns(_DEED.sub(".", told).replace("$their", "the")) - others - plain
    if not is_a_way(stunt.label):  # "pull the rope", if the story would have it pulled
        own = acts(stunt.label) | (words_of(*stunt.words) & verbs())
        sense.words(KEY, things - scene.crowd, _OBJECT, own, Role.NOUN)
    tools = words_of(*(each.name for each in scene.chase.runners[scene.who].sheet.weapons))
    sense.words(SPARE, things | tools | scene.carrier | english("folk"), beside=props, role=Role.NOUN)
    sense.words(SPARE, english("amounts"), beside=props)
    sense.shown |= things
    shown = ((words_of(told) - scene.verbs) | scene.scenery) - others - plain
    shown -= words_of(*(each.name for each in scene.session.scenario.things)) - things
    named = words_of(stunt.id, stunt.label, *stunt.words) - english("motion") - plain
    towards = english("where") | english("bound") | {"at"}
    sense.setting(english("marks").union(shown, {"him", "her"}), towards, named)
    going = english("motion") - english("handling")
    done = words_of(*_DEED.findall(told)) - plain - scene.others() - going
    sense.words(SPARE, done, beside=props)


def _whom(sense: Sense[T], stunt: Stunt, scene: Scene, props: set[str]) -> None:
    foes = {*scene.crowd, *scene.theirs}
    if "give" not in stems(stunt.label):  # "blind him with the pepper"
        sense.words(SPARE, english("effects"), beside={*foes, "it"} - props)
    sense.words(SPARE, foes - scene.names if stunt.aimed else foes, beside=props)
    if {"it", "him", "her", "them"}.intersection(stems(stunt.label)[1:2]) and not scene.chase.obstacle:
        sense.words(KEY, acts(stunt.label), beside=foes)  # "taunt the deacon", for "Goad them"
    if scene.is_chasing("") or stunt.aimed:  # "ram him", if ram is one of its words
        sense.words(
            SPARE,
            foes - scene.names if stunt.aimed else foes,
            beside=words_of(*stunt.words) & english("assailing"),
        )
    if stunt.aimed:
        scene.aim(sense)
        sense.words(SPARE, ["give", "throw", "feed"] if stunt.spends else [], beside=props)
    else:
        sense.words(SPARE, [*foes, *scene.names], english("where") | english("bound") | {"at", "after"})
        sense.words(SPARE, foes | english("folk"), beside=english("speaking") & deeds(stunt.label))
