"""Every word that names one of a runner's moves here: the rules' own, the scenario's and the screen's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from chasegame.engine.table import NOBODY, Move
from chasegame.folders import shipped
from chasegame.modes.chase import labels
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import HINT, KEY, PURPOSE, SPARE, Sense, english, like, stems
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD
from chasegame.rules.pieces import Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Exit
from chasegame.rules.turn import SPECIAL, Part

BARRED, POSSIBLE, IN_HAND, LISTED = range(4)  # a move's standing
_RECENT = 16  # lines of story whose words count as scenery
_OBJECTS = {"he": "him", "she": "her", "they": "them"}
_UP_AND_DOWN = frozenset({"up", "down", "off"})  # they turn a move of the throttle about
_DEED = re.compile(r"(\w+)\[e?s\]")  # in a line of story, a verb whose subject is the runner
_CUTS = [f"cut {each}" for each in ("across", "through", "down", "along", "into", "over", "round", "to")]


class Named(NamedTuple):
    verb: str
    what: str = ""  # an exit or a stunt


def is_a(kind: str, verb: str) -> bool:
    return verb in english(kind, "moves")


def _words(*texts: str) -> set[str]:
    return {word for text in texts for word in stems(text)}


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
        told = [line.text for line in session.record.lines if line.kind in ("story", "goal")]
        self.story = _words(*told[:4], *told[-_RECENT:])
        self.names = _words(*(name for each in session.scenario.cast for name in (each.id, each.name)))
        self.members = session.scenario.lead.members if session.chase.party and who == LEAD else ()
        self.names |= _words(*(name for each in self.members for name in (each.id, each.name)))
        self.loosely = self._loose_names(_words(*told))
        foes = [session.scenario.cast[foe] for foe in self.loosely]
        self.theirs = _words(*(f"{each.id} {each.name}" for each in foes)).union(*self.loosely.values())
        self.crowd = [*english("crowd"), *(self.story & english("kinds") if who == self.chase.lead else ())]
        self.scenery = self._scenery()
        self.senses = list(self._senses())

    @property
    def short(self) -> list[set[str]]:
        """The words that may be cut short."""
        first = {move.verb for part in self.parts[:1] for move in part.choice.moves}
        able = [each.meaning for each in self.senses if each.standing]
        named = [each.name for each in (*self.chase.place.exits, *self.weapons, *self.sheet.crew)]
        return [
            first,
            _words(*(each.what or each.verb for each in able), *(each.verb for each in able)),
            _words(*named, *(self.session.wording.moves[each.verb].label for each in able)) | self.names,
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
        sense.theirs = self.theirs
        sense.shares &= named.verb not in SPECIAL
        if not sense.shares:
            sense.allow(english("manner"))
            sense.words(SPARE, [*english("purposes"), *english("gains"), *self.theirs], [PURPOSE])
        if self.members and not sense.shares:
            sense.words(SPARE, ["by", "have", "everyone", "everybody", "all", "together"])
            sense.allow(f"{verb} {each.id}" for verb in english("urges") for each in self.members)
            sense.agent = "" if named.verb == "stand" else "doer"
            for member in self.members:
                sense.slot("doer", member.id, SPARE, member.id, member.name)
        if part and move:
            slots = self.names | _words(*(each.name for each in self.weapons if move.what == each.id))
            label, weak = labels.in_the_scene(self.session, part, move), is_a("byways", move.verb)
            sense.label(label, slots, self._others(move.verb) | self.names, english("onward") if weak else ())
            passes = {"out", *english("shunning")}.intersection(stems(label))  # as "Run round the well" does
            if not (passes or sense.shares or is_a("answers", move.verb)):
                here = _words(self.chase.place.name)
                sense.passed = set(stems(label)[1:]) - self.theirs - english("where") - here
            roll = (
                None
                if move.target != NOBODY or move.verb == "stunt"
                else part.choice.roll_for(part.chase, move)
            )
            checks = [roll.brief() if roll else "", *(each.numbers[0] for each in offers[:1] if each.numbers)]
            for check in filter(None, checks if not is_a("attacks", move.verb) else ()):
                self._check(sense, check)
        return sense

    def _check(self, sense: Sense[Named], check: str) -> None:
        """Such as "Stealth +18" or "speed 4"."""
        check = check.rpartition("'s ")[2]  # less whichever of a party makes it
        if re.fullmatch(r"[a-z]+ \d+", check):
            sense.phrases(check, f"set {check}")
        elif (skill := re.match(r"([A-Z][^\d+-]*) [\d+-]", check)) and sense.meaning.verb != "stunt":
            own = english("-".join(stems(skill[1])), "skills") | english(skill[1].casefold(), "skills")
            own |= _words(skill[1])
            sense.words(SPARE if sense.meaning.verb == "take" else HINT, own)
            sense.words(KEY, () if sense.meaning.verb == "take" else own - english("motion"))
            sense.words(SPARE, ["use"])

    def _move(self, verb: str) -> Sense[Named]:
        sense, words = self._sense(Named(verb)), self.session.wording.moves[verb]
        stock = [re.sub(r"\$\w+", "", line) for line in self.session.wording.scene.get(verb, {}).values()]
        phrases = [verb, words.label, *words.phrases, *(line for line in stock if stems(line)[1:])]
        if (
            verb == "take"
        ):  # there is none here, and "take" alone says too little to be sure that one is meant
            sense.phrases("exit", "change terrain")
            sense.words(HINT, ["take"])
            return sense
        foes = [*self.crowd, *(name for each in self.loosely.values() for name in each)]
        foes += [name for each in self.session.scenario.cast for name in (each.id, each.name)]
        sense.phrases(
            *phrases, *(each.replace("them", foe) for each in phrases if "them" in each for foe in foes)
        )
        homes = [menu for menu in self.menus if verb in menu.maneuvers]
        if any(menu.ask in ("crew", "fire", "shots") for menu in homes) or is_a("stations", verb):
            sense.slot("doer", "", SPARE, "i", "me", "myself")
            for member in self.sheet.crew:
                sense.slot("doer", member.id, SPARE, member.id, member.name)
        if is_a("attacks", verb) or verb == "shots":
            self._attack(sense)
        elif is_a("aimed", verb):
            self._targets(sense)
            sense.words(SPARE, ["at", "into", "off", "in"])
        elif homes[0].ask != "attitude" and not is_a("stations", verb) and not is_a("holds", verb):
            self._ground(sense)
        if verb == "aim":
            sense.words(SPARE, [each.name for each in self.weapons])
        for part in self.parts if verb == "repair" else ():
            for move in filter(lambda each: each.verb == verb, part.choice.moves):
                sense.slot("what", move.what, HINT, move.what)
        return sense

    def _attack(self, sense: Sense[Named]) -> None:
        if "shots" in self.session.wording.moves:
            for count in range(1, 31):
                spoken = shipped("words")["counts"][count - 1 : count]
                names = [str(count), f"x{count}", f"{count}x", *(word for each in spoken for word in each)]
                sense.slot("times", count, HINT, *names)
            sense.words(HINT, ["times", "shots"])
        if sense.meaning.verb == "shots":
            return
        self._targets(sense)
        sense.words(SPARE, english("shooting"))
        sense.words(SPARE, english("marks"), ("at", "in"))
        for weapon in self.weapons:
            sense.slot("what", weapon.id, KEY, weapon.id, weapon.name)
            missiles = [each for word in stems(weapon.name) for each in english(word, "missiles")]
            sense.slot("what", weapon.id, SPARE, *missiles)
        for foe in self.chase.foes(self.who):
            for member in self.chase.runners[foe].sheet.crew:
                sense.slot("victim", member.id, SPARE, member.id, member.name)
        if card := self.chase.obstacle:
            sense.slot(
                "target", NOBODY, SPARE, *_words(card.name, *card.words, "obstacle") - english("slight")
            )

    def _targets(self, sense: Sense[Named]) -> None:
        for other, each in enumerate(self.session.scenario.cast):
            if other != self.who:
                sense.slot("target", other, HINT, each.id, each.name)
                sense.slot("target", other, SPARE, *self.loosely.get(other, ()))

    def _loose_names(self, story: set[str]) -> dict[int, set[str]]:
        """For each foe, such words as "her", "the truck" and "the nearest"."""
        chase, found = self.chase, dict[int, set[str]]()
        foes = chase.foes(self.who) if self.who == chase.lead or not chase.pursues(self.who) else [chase.lead]
        for foe in foes:
            each = self.session.scenario.cast[foe]
            said = _words(each.use, chase.runners[foe].mode, each.strength, each.weakness) | (
                set() if foes[1:] else story
            )
            found[foe] = {"them", _OBJECTS.get(self.session.narrator.party(foe).pronoun, "them")}
            found[foe] |= said & english("kinds")
            if chase.distance(self.who, foe) == min(chase.distance(self.who, other) for other in foes):
                found[foe] |= english("nearest")
        return found

    def _ground(self, sense: Sense[Named]) -> None:
        """For a move that is aimed at nobody: how it goes, where, and from or after whom."""
        chase, verb, cast = self.chase, sense.meaning.verb, self.session.scenario.cast
        others = self._others(verb)
        far = is_a("ground", verb) or is_a("answers", verb)
        going = english("motion") if far else {each for each in english("onward") if " " not in each}
        where = english("where") - (frozenset() if far else _UP_AND_DOWN)
        if verb != "shortcut" and not is_a(
            "answers", verb
        ):  # to get off the horse, or the road, is not to go on
            where -= {"off"}
            sense.allow(
                f"{each} off" for each in going - {"get", "jump", "leap", "hop", "climb", "slide", "step"}
            )
        if chase.obstacle and is_a("answers", verb):
            where -= {word for each in chase.obstacle.stunts for word in _way_of(each)}
        if chasing := verb == "toward" or (chase.pursues(self.who) and verb != "away"):
            where, going = where - {"from"}, going - {"flee", "escape"}
        foes = [name for foe, own in self.loosely.items() for name in (cast[foe].id, cast[foe].name, *own)]
        sense.words(
            SPARE, [*(going - others - {"cut"}), *where, *(english("leaving") if verb == "shortcut" else ())]
        )
        sense.allow(_CUTS if far else ())
        sense.words(SPARE, () if is_a("answers", verb) else english(verb, "besides"))
        listed = [
            each for each in stunts_of(chase, self.who).values() if Named("stunt", each.id) in self.offered
        ]
        theirs = {word for each in listed for word in _way_of(each)} - english("along")
        taken = _words(*(each.label for each in listed)) if is_a("answers", verb) else set()
        sense.words(SPARE, self.scenery - taken, (where - theirs) | english("urging"))
        if chase.runners[self.who].mode != "foot":  # whatever carries you
            sense.words(SPARE, {"him", "her"} - self.theirs, english("urging"))
            sense.allow(f"let {each}" for each in ("him", "her") if not chasing)
        if chasing:
            sense.words(SPARE, [*foes, *english("trailing")])
        else:
            sense.words(SPARE, ["away", "at"] if far else [])
            sense.words(SPARE, [*foes, *self.crowd], ("from", "of"))
        if (card := chase.obstacle) and (is_a("answers", verb) or (far and sense.standing)):
            own = _words(card.name, card.text, *card.words) - english("slight") - self._verbs()
            own -= others | (_words(*(each.label for each in card.stunts)) - _words(card.name))
            own |= english("folk") if card.kind == "traffic" else set()
            own |= english(verb, "besides")
            sense.allow([card.name])
            sense.words(SPARE, [*own, "obstacle", "them", "him", "her", "at", "away"])
        firsts = [
            part.choice.moves[0].verb for part in self.parts if is_a("ground", part.choice.moves[0].verb)
        ]
        if verb in (firsts[:1] if self.parts else ["toward" if chasing else "away"]):
            sense.phrases(*(english("onward") - others))
            sense.phrases(*(() if "accelerate" in self.session.wording.moves else english("haste")))
            ends = [self.session.scenario.place_named[exit.to].name for exit in chase.place.exits]
            goals = self.scenery - _words(*ends, *(each.label for each in listed))
            sense.words(SPARE, goals, english("bound"))
            sense.words(SPARE, english("bound"), beside=goals)
            if chase.ahead and all(exit.to != chase.ahead.id for exit in chase.place.exits):
                sense.words(SPARE, [chase.ahead.name, *english("bound")])

    def _others(self, verb: str) -> set[str]:
        """The other moves on offer, whose own names are theirs alone."""
        return {named.verb for named in self.offered} - {verb, "take"}

    def _verbs(self) -> set[str]:
        moves = {verb: each for verb, each in self.session.wording.moves.items() if each.rule != "parties"}
        return {word for verb, each in moves.items() for word in (verb, *each.phrases) if " " not in word}

    def _scenery(self) -> set[str]:
        """What has been shown, less any word that could mean another move."""
        place = self.chase.place
        exits = _words(*(name for exit in place.exits for name in (exit.id, exit.name, *exit.words)))
        shown = self.story | _words(place.name, place.text, *place.words, *place.sights, *english("scenery"))
        return (
            shown
            - self._others("")
            - (exits - _words(place.name))
            - self.names
            - self._verbs()
            - english("slight")
        )

    def _exit(self, exit: Exit) -> Sense[Named]:
        sense, place = self._sense(Named("take", exit.id)), self.session.scenario.place_named[exit.to]
        here = _words(self.chase.place.name)
        sense.phrases(exit.id, exit.name, *exit.words, "change terrain")
        sense.words(KEY, _words(exit.name, *exit.words) - english("slight") - english("filler") - here)
        sense.words(HINT, ["take", "exit", place.name])
        onward = _words(place.id, place.name, *place.words) - english("slight") - english("filler")
        sense.words(KEY, onward, english("bound"))
        sense.phrases(*(f"{verb} {word}" for verb in ("take", "enter") for word in onward - here))
        others = self._others("take")
        sense.words(
            SPARE,
            [
                *(english("motion") - others - {"cut"}),
                *english("leaving"),
                *english("where"),
                *english("bound"),
            ],
        )
        sense.words(SPARE, [*onward, exit.label, exit.name, *(["hide"] if place.cover else [])])
        sense.passed |= _words(exit.name) - here - english("where") if sense.passed else set()
        sense.allow([*_CUTS, "leave by", "leave through", "leave via"])
        sense.words(SPARE, self.scenery, english("where"))
        return sense

    def _stunt(self, stunt: Stunt) -> Sense[Named]:
        sense, things = self._sense(Named("stunt", stunt.id)), self.session.scenario.thing_named
        sense.phrases(stunt.id, *stunt.words)
        sense.label(stunt.label, ["other"], self.names, english("onward"))
        sense.words(HINT, ["stunt", "trick"])
        spent = [things[name] for result in stunt.success for name in result.lose]
        sense.words(SPARE, [] if any(each.shown for each in spent) else ["use"])
        spent += [things[stunt.spends]] if stunt.spends else []
        held = _words(*(each.name for each in spent if each.shown))
        label = stems(stunt.label)
        sense.allow(f"give {verb}" for verb in label[:1])  # "give a shout"
        sense.words(SPARE, [*held, *english("where"), *english("doing")])
        sense.allow(
            f"{verb} {whom}"
            for verb in english("urges")
            for whom in english("everyone") | {"others", *(each.id for each in self.sheet.crew)}
        )
        for check in filter(None, [stunt.checks.get(self.session.settings.rules)]):
            sense.words(HINT, [check.skill])
            sense.words(SPARE, english(check.skill, "skills"))
        sense.words(SPARE, [name for each in self.sheet.crew for name in (each.id, each.name)])
        props = (
            {*label[1:], *held, *({stunt.id} - set(label))}
            - english("slight")
            - english("filler")
            - english("motion")
        )
        sense.words(KEY, held & props, beside=like(label[:2]) - props)  # "dump the honey", for a drum of it
        if (card := self.chase.obstacle) and stunt in card.stunts:
            sense.words(SPARE, [card.name, *card.words])
            sense.words(KEY, _way_of(stunt))
            props |= _way_of(stunt)
            sense.words(SPARE, english("motion") if not stunt.free else (), beside=props)
        self._setting(sense, stunt, props)
        return sense

    def _setting(self, sense: Sense[Named], stunt: Stunt, props: set[str]) -> None:
        """Where, how and at whom. These words are too loose for a line that does not name the stunt."""
        named = _words(stunt.id, stunt.label, *stunt.words) - english("motion") - english("slight")
        named -= english("filler") | english("where")
        prose = (
            _words(*(line for result in stunt.success for line in result.text))
            - self.names
            - english("slight")
        )
        towards = english("where") | english("bound") | {"at"}
        others = _words(*(each.name for each in self.session.scenario.things))
        sense.words(
            SPARE, ((prose - self._verbs()) | self.scenery | english("marks")) - others, towards, named
        )
        deeds = _words(
            *(verb for result in stunt.success for line in result.text for verb in _DEED.findall(line))
        )
        sense.words(SPARE, self._gait(stunt) | (deeds - english("slight") - self._verbs()), beside=props)
        if stunt.aimed:
            self._targets(sense)
            sense.words(SPARE, ["give", "throw"] if stunt.spends else [], beside=props)
        else:
            foes = [*english("crowd"), *self.theirs]
            sense.words(SPARE, [*foes, *self.names], ("at", "on", "onto", "into", "over", "from", "behind"))
            sense.words(SPARE, [*foes, *self.names], ("to", "for", "of", "after", "in"), named)
            sense.words(SPARE, foes, beside=props)

    def _gait(self, stunt: Stunt) -> set[str]:
        """The verbs that a stunt takes for being a way to go."""
        closes = (
            self.chase.pursues(self.who) and not stunt.spends and any(each.close for each in stunt.success)
        )
        moving = any(each.skill in english("moving") for each in stunt.checks.values())
        if (closes and moving) or _way_of(stunt):
            return {*english("motion"), "take", "follow", "after"} - self._others("")
        return {"follow"} if closes else set()


def _way_of(stunt: Stunt) -> set[str]:
    """Such as "behind", in "Slip behind the water"."""
    verb, *rest = stems(stunt.label) or ("",)
    return set(rest[:2]) & english("where") - english("filler") if verb in english("motion") else set()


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
