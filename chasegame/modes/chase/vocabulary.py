"""Every word that names one of a runner's moves here: the rules' own, the scenario's and the screen's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from chasegame.engine.table import NOBODY, Move
from chasegame.folders import shipped
from chasegame.modes.chase import going, labels, stunting
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.scene import Scene, is_a, words_of
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import english, spelled, stems
from chasegame.modes.senses import HINT, KEY, SPARE, Role, Sense
from chasegame.modes.thesaurus import acts, deeds, incidental, is_a_way, nouns
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD
from chasegame.rules.pieces import Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Exit
from chasegame.rules.turn import SPECIAL, Part

BARRED, POSSIBLE, IN_HAND, LISTED = range(4)  # a move's standing
_IT = re.compile(r"\b(?:it|him|her|them)\b")  # in a label, the obstacle


class Named(NamedTuple):
    verb: str
    what: str = ""  # an exit or a stunt


class Vocabulary:
    def __init__(
        self, session: Session, who: int, parts: Sequence[Part] = (), offers: Sequence[Offer] = ()
    ) -> None:
        """With no `parts`, it is for an order, which may wait for its moment."""
        self.session, self.chase, self.who, self.parts = session, facing(session, parts), who, parts
        self.sheet, self.offers = session.chase.runners[who].sheet, offers
        self.menus = rule_set(session.settings.rules).menus
        self.weapons = [*self.sheet.weapons, *(gun for each in self.sheet.crew for gun in each.weapons)]
        self.offered: dict[Named, tuple[Part, Move]] = {}
        for part in parts:
            for move in part.choice.moves:
                self.offered.setdefault(named_by(move), (part, move))
        self.labels = {named: labels.in_the_scene(session, *each) for named, each in self.offered.items()}
        able = [
            each for each in stunts_of(self.chase, who).values() if Named("stunt", each.id) in self.offered
        ]
        shown = [(named.verb, label) for named, label in self.labels.items()]
        self.scene = Scene(session, self.chase, who, shown, able)
        self.senses = list(self._senses())

    @property
    def short(self) -> list[set[str]]:
        """The words that may be cut short."""
        first = {move.verb for part in self.parts[:1] for move in part.choice.moves}
        able = [each.meaning for each in self.senses if each.standing]
        named = [each.name for each in (*self.chase.place.exits, *self.weapons, *self.sheet.crew)]
        return [
            first,
            words_of(*(each.what or each.verb for each in able), *(each.verb for each in able)),
            words_of(*named, *(self.session.wording.moves[each.verb].label for each in able))
            | self.scene.names,
        ]

    def _senses(self) -> Iterator[Sense[Named]]:
        chase, who = self.chase, self.who
        for verb in self.session.wording.moves:
            if verb == "take" and chase.place.exits:
                yield from map(self._exit, chase.place.exits)
            elif verb == "stunt" and (own := stunts_of(chase, who)):
                yield from map(self._stunt, own.values())
            elif not (is_a("orders", verb) or (is_a("party", verb) and not chase.party)):
                yield self._move(verb)

    def _sense(self, named: Named) -> Sense[Named]:
        """With whatever the screen calls it."""
        offers = [each for each in self.offers if named_by(each.main) == named]
        part, move = self.offered.get(named, (None, None))
        if not self.parts:
            homes = [menu for menu in self.menus if named.verb in menu.maneuvers]
            standing = int(any(not menu.barred(self.chase, self.who) for menu in homes))
        else:
            standing = (
                LISTED if offers else IN_HAND if part is self.parts[0] else POSSIBLE if part else BARRED
            )
        if named.verb == "shots" and standing == POSSIBLE:  # ahead of its question, a count belongs to a shot
            standing = BARRED
        first = next(menu for menu in self.menus if named.verb in menu.maneuvers)
        sense = Sense(named, standing, first.ask in ("attitude", "heading") or is_a("stations", named.verb))
        sense.theirs = self.scene.theirs
        sense.shares &= named.verb not in SPECIAL
        if not sense.shares:  # "balanced" names an attitude, though to balance is a way of going
            sense.bystanders = {"balanced"}.difference(spelled(self.labels.get(named, "")))
        if is_a("ground", named.verb) and named.verb != "hide" or is_a("throttle", named.verb):
            sense.shown = self.scene.scenery
            sense.allow(english("manner"))
            why = [*english("purposes"), *english("gains"), *self.scene.theirs, *self.scene.crowd]
            sense.words(SPARE, why, role=Role.ASIDE)
        elif not sense.shares:
            sense.colour(self.scene.shown, [*self.scene.theirs, *self.scene.crowd, *self.scene.carrier])
        sense.words(
            SPARE,
            ["stop", "pause"] if named.verb == "stunt" or is_a("attacks", named.verb) else (),
            role=Role.EARLY,
        )
        if "cautious" not in self.session.wording.moves and not sense.shares:
            sense.allow(english("care"))
        elif self.parts and Named("cautious") not in self.offered and is_a("answers", named.verb):
            sense.allow(each for each in english("care") if each.endswith("ly"))  # the attitude is settled
        if self.scene.members and not sense.shares:
            sense.words(SPARE, ["by", "have", "everyone", "everybody", "all", "together"])
            sense.allow(f"{verb} {each.id}" for verb in english("urges") for each in self.scene.members)
            sense.agent = "" if named.verb == "stand" else "doer"
            for member in self.scene.members:
                sense.slot("doer", member.id, SPARE, member.id, member.name)
        if part and move:
            self._label(sense, self.labels[named], move)
            roll = (
                None
                if move.target != NOBODY or move.verb == "stunt"
                else part.choice.roll_for(part.chase, move)
            )
            checks = [roll.brief() if roll else "", *(each.numbers[0] for each in offers[:1] if each.numbers)]
            for check in filter(None, checks if not is_a("attacks", move.verb) else ()):
                self._check(sense, check)
        return sense

    def _stunt(self, stunt: Stunt) -> Sense[Named]:
        sense = self._sense(Named("stunt", stunt.id))
        stunting.describe(sense, stunt, self.scene)
        return sense

    def _label(self, sense: Sense[Named], label: str, move: Move) -> None:
        scene, words = self.scene, self.session.wording.moves[move.verb]
        slots = scene.names | words_of(*(each.name for each in self.weapons if move.what == each.id))
        rivalled = is_a("byways", move.verb) or (is_a("answers", move.verb) and move.verb != "press")
        weak = english("onward") if rivalled else ()
        shooting = is_a("attacks", move.verb) or is_a("holds", move.verb)  # to hold fire is not to burn
        swaps, card = not (sense.shares or shooting), None if shooting else self.chase.obstacle
        called = words_of(card.name, *card.words) - english("filler") if card else set()
        claimed = scene.others(move.verb) | scene.names
        if move.verb == "stunt":
            claimed |= words_of(self.chase.place.name) | incidental(label)
        elif move.verb == "scare":  # to ride the donkey is not to shoo it
            claimed |= called
        sense.label(label, slots, claimed, weak, swaps)
        sense.words(SPARE, scene.names.intersection(stems(label)) if is_a("byways", move.verb) else ())
        if not is_a("attacks", move.verb):  # a weapon's name is a verb too
            own = words_of(move.verb, *words.phrases, *english("onward"), *english("haste"))
            sense.nouns = nouns(label) - deeds(label) - own
        passes = {"out", *english("shunning")}.intersection(stems(label))  # as "Run round the well" does
        if skirts := move.verb in ("avoid", "press") or (card and move.verb == "away"):
            sense.phrases(*(f"take {each}" for each in called & english("bends")))
        sense.things, sense.unmeant = nouns(label) - scene.names, {*english("keeping")}
        sense.plurals = {f"{each}s" for each in sense.things}.difference(spelled(label))
        sense.unmeant.update(() if skirts or (passes and is_a_way(label)) else english("avoiding"))
        sense.unmeant.difference_update(() if is_a_way(label) else deeds(label))
        if not (passes or sense.shares or is_a("answers", move.verb)):
            sense.passed = set(stems(label)[1:]) - scene.theirs - english("where")
            sense.passed -= words_of(self.chase.place.name)
        if card:
            sense.words(SPARE, ["take"] if is_a_way(label) else (), beside=sense.things - called)
            # To blow the horn is not to blow the cattle. Nothing is done to what comes after "like".
            things = sense.things & nouns(label.partition(" like ")[0])
            elsewhere = things - called and move.verb in ("scare", "stunt")
            sense.words(KEY, called, beside=() if is_a_way(label) or elsewhere else acts(label))
            if "with" in stems(label) and move.verb == "avoid":  # to go with a part is to go with the whole
                sense.words(KEY, called, ["with"], deeds(label) - english("filler"))
            sense.phrases(*(_IT.sub(each, label) for each in called if _IT.search(label)))

    def _check(self, sense: Sense[Named], check: str) -> None:
        """Such as "Stealth +18" or "speed 4"."""
        check = check.rpartition("'s ")[2]  # less whichever of a party makes it
        if re.fullmatch(r"[a-z]+ \d+", check):
            sense.phrases(check, f"set {check}")
        elif (skill := re.match(r"([A-Z][^\d+-]*) [\d+-]", check)) and sense.meaning.verb != "stunt":
            own = english("-".join(stems(skill[1])), "skills") | english(skill[1].casefold(), "skills")
            own |= words_of(skill[1])
            sense.words(SPARE if sense.meaning.verb == "take" else HINT, own)
            sense.words(KEY, () if sense.meaning.verb == "take" else own - english("motion"))
            sense.words(SPARE, ["use"])

    def _move(self, verb: str) -> Sense[Named]:
        sense, words = self._sense(Named(verb)), self.session.wording.moves[verb]
        stock = [re.sub(r"\$\w+", "", line) for line in self.session.wording.scene.get(verb, {}).values()]
        phrases = [verb, words.label, *words.phrases, *(line for line in stock if stems(line)[1:])]
        if verb == "toward" and self.who == self.chase.lead:  # to follow the road is not to turn and fight
            phrases = [f"{each} them" if each in english("following") else each for each in phrases]
        sense.exact = {*phrases, *english("onward"), *english("haste"), *english("meeting")}
        things = words_of(*(each.name for each in self.session.scenario.things if each.shown))
        sense.carried = things.intersection(phrases).difference(stems(self.labels.get(Named(verb), "")))
        if verb == "take":  # there is none here, and "take" alone says too little
            sense.phrases("exit", "change terrain")
            sense.words(HINT, ["take"])
            return sense
        foes = ["it", *self.scene.crowd, *(name for each in self.scene.loosely.values() for name in each)]
        foes += [name for each in self.session.scenario.cast for name in (each.id, each.name)]
        if (plain := self._is_plain(verb)) and self.scene.is_chasing(verb):
            phrases += english("hunting")
        sense.phrases(
            *phrases, *(each.replace("them", foe) for each in phrases if "them" in each for foe in foes)
        )
        homes = [menu for menu in self.menus if verb in menu.maneuvers]
        if any(menu.ask in ("crew", "fire", "shots") for menu in homes) or is_a("stations", verb):
            sense.slot("doer", "", SPARE, "i", "me", "myself")
            sense.words(SPARE, ["you"])
            for member in self.sheet.crew:
                sense.slot("doer", member.id, SPARE, member.id, member.name)
            sense.allow(f"{urge} {name}" for urge in english("urges") for name in self.scene.crew)
        if is_a("attacks", verb) or verb == "shots":
            self._attack(sense)
        elif is_a("aimed", verb):
            self.scene.aim(sense)
            sense.words(SPARE, ["at", "into", "onto", "off", "in", "down", "against", "from", "by"])
            sense.words(SPARE, [*english("marks"), *self.scene.carrier], beside=self.scene.theirs)
            sense.setting(self.scene.scenery, ("to", "into", "off", "against", "from"), self.scene.theirs)
        elif homes[0].ask != "attitude" and not is_a("stations", verb) and not is_a("holds", verb):
            going.describe(sense, verb, self.scene)
        if plain:
            going.go_on(sense, verb, self.scene)
            sense.bystanders |= {"brake"} - sense.things
            sense.phrases(
                *(english("pacing") if self.parts and Named("balanced") not in self.offered else ())
            )
        if verb == "avoid":
            sense.phrases(*english("threading"), *(f"through {each}" for each in english("breaches")))
        if self.chase.obstacle and (verb == "barnstorm" or is_a("attacks", verb)):
            sense.words(SPARE, english("breaches"), [""], role=Role.NOUN)
        if verb in ("accelerate", "punch") or (plain and "accelerate" not in self.session.wording.moves):
            sense.phrases(*self._haste(verb))
        if verb == "aim":
            sense.words(SPARE, ["at", *self.scene.theirs, *(each.name for each in self.weapons)])
        for part in self.parts if verb == "repair" else ():
            for move in filter(lambda each: each.verb == verb, part.choice.moves):
                sense.slot("what", move.what, HINT, move.what)
        return sense

    def _is_plain(self, verb: str) -> bool:
        """Whether it is the plainest way of going on."""
        if not self.parts:
            return verb == ("toward" if self.scene.is_chasing("") else "away")
        firsts = (part.choice.moves[0].verb for part in self.parts)
        return verb == next((each for each in firsts if is_a("ground", each)), "")

    def _haste(self, verb: str) -> frozenset[str]:
        """Ways to say "faster", or "as fast as can be", that no other move has."""
        moves = self.session.wording.moves
        if "punch" not in moves:
            return english("haste") | english("utmost")
        if verb == "accelerate" and self.parts and Named("punch") not in self.offered:
            return (english("haste") | english("utmost")).difference(moves["steady"].phrases, ["punch it"])
        others = (
            each for name in ("accelerate", "punch", "steady") if name != verb for each in moves[name].phrases
        )
        return english("utmost" if verb == "punch" else "haste").difference(others)

    def _attack(self, sense: Sense[Named]) -> None:
        if "shots" in self.session.wording.moves:
            for count in range(1, 31):
                spoken = shipped("words")["counts"][count - 1 : count]
                names = [str(count), f"x{count}", f"{count}x", *(word for each in spoken for word in each)]
                sense.slot("times", count, HINT, *names)
            sense.words(HINT, ["times", "shots"])
        if sense.meaning.verb == "shots":
            return
        self.scene.aim(sense)
        sense.words(SPARE, english("shooting"))
        sense.words(SPARE, english("marks"), ("at", "in", "for", "on", "over", "across"))
        sense.words(SPARE, english("marks"), beside=self.scene.theirs)
        for weapon in self.weapons:
            sense.slot("what", weapon.id, KEY, weapon.id, weapon.name)
            missiles = [each for word in stems(weapon.name) for each in english(word, "missiles")]
            sense.slot("what", weapon.id, SPARE, *missiles)
        for foe in self.chase.foes(self.who):
            if self.chase.runners[foe].mode == "mount":
                sense.slot("target", foe, SPARE, *english("mounts"))
                sense.theirs = sense.theirs | english("mounts")
            for member in self.chase.runners[foe].sheet.crew:
                sense.slot("victim", member.id, SPARE, member.id, member.name)
        if card := self.chase.obstacle:
            sense.slot(
                "target", NOBODY, SPARE, *words_of(card.name, *card.words, "obstacle") - english("slight")
            )

    def _exit(self, exit: Exit) -> Sense[Named]:
        sense, place = self._sense(Named("take", exit.id)), self.session.scenario.place_named[exit.to]
        here = words_of(self.chase.place.name)
        sense.phrases(exit.id, exit.name, *exit.words, "change terrain")
        sense.words(KEY, words_of(exit.name, *exit.words) - english("slight") - english("filler") - here)
        sense.words(HINT, ["take", "exit", place.name])
        onward = words_of(place.id, place.name, *place.words) - english("slight") - english("filler")
        goal = words_of(*(each.text for each in self.session.record.lines if each.kind == "goal"))
        elsewhere = goal.intersection(stems(place.name)[:-1])  # the church is not Church Hill
        if going.is_bound_for(place.name, self.scene):
            elsewhere = onward
        sense.words(KEY, onward - elsewhere, english("bound"))
        sense.phrases(*(f"{verb} {word}" for verb in ("take", "enter") for word in onward - here))
        others = self.scene.others("take")
        sense.words(
            SPARE,
            [
                *(english("motion") - others - {"cut"}),
                *english("leaving"),
                *english("where"),
                *english("bound"),
            ],
        )
        sense.words(SPARE, [*onward, exit.label, exit.name, "hide"])
        sense.passed |= words_of(exit.name) - here - english("where") if sense.passed else set()
        sense.goes, sense.nouns = True, sense.nouns - words_of(*exit.words)
        sense.allow([*(english("cutting") - {"cut down"}), *english("entering")])
        sense.words(
            SPARE, [*nouns(" . ".join(exit.narration.get("takes-exit", ()))), *self.scene.carrier, "shortcut"]
        )
        sense.setting(self.scene.scenery, english("where"))
        sense.words(SPARE, [*self.scene.theirs, *self.scene.crowd], ["from"])
        return sense


def named_by(move: Move) -> Named:
    return Named(move.verb, move.what if move.verb in ("take", "stunt") else "")


def facing(session: Session, parts: Sequence[Part]) -> Chase:
    """The chase with any obstacle in it that is sure to come this round."""
    return next((part.chase for part in parts if part.chase.obstacle), session.chase)


def stunts_of(chase: Chase, who: int) -> Mapping[str, Stunt]:
    """A party has all its members', whoever is at the front."""
    theirs = stunts.all_belonging(chase.scenario, who, "lead") if chase.party and who == LEAD else ()
    every = (*theirs, *stunts.repertoire(chase, who).values(), *stunts.approaches(chase, who))
    return {each.id: each for each in every}
