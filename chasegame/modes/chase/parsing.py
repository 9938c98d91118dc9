"""Reads a typed line as moves, by putting the round's real questions to what it says."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from chasegame.analysis import plans
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan, seated
from chasegame.errors import Refused
from chasegame.modes import matching
from chasegame.modes.chase import labels
from chasegame.modes.chase.doubting import is_doubtful
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.scene import is_a
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.vocabulary import Named, Vocabulary, named_by, stunts_of
from chasegame.modes.matching import NotUnderstood, Unsure, Unused, english, singular, stems
from chasegame.modes.reading import amended, read
from chasegame.modes.senses import Reading
from chasegame.modes.shown import Row
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.parties.rolling import Offered
from chasegame.rules.parties.state import LEAD
from chasegame.rules.ruleset import rule_set
from chasegame.rules.turn import Part, turn_for
from chasegame.words import capital, counted, listed, nearest, uncapital

_MOST_WISHES, _MOST_TRIES, _MOST_NAMED = 24, 24, 4


class Wish(NamedTuple):
    """One thing that a line asks for. An empty set leaves that detail open."""

    verb: str
    whats: Collection[Hashable] = ()
    targets: Collection[Hashable] = ()
    victims: Collection[Hashable] = ()
    times: Collection[Hashable] = ()
    seats: Collection[int] = ()
    literal: bool = False  # it was said with the rule's own word
    whichever: bool = False  # it was said of the whole other side, so any of them will do
    doubtful: bool = False  # the line may only share words with it

    def fits(self, move: Move, seat: int) -> bool:
        wanted = (self.whats, self.targets, self.seats, self.times if self.verb == "shots" else ())
        found = (move.what, move.target, seat, move.times)
        return (
            move.verb == self.verb
            and (move.victim in self.victims if self.victims else not move.victim)
            and all(not some or one in some for some, one in zip(wanted, found, strict=True))
        )

    def among(self, part: Part) -> list[Move]:
        """One of a party who is named makes the party's move, perhaps with a weapon that is not listed."""
        chase, choice = part
        if self.seats and choice.seat == PILOT and isinstance(choice.moves, Offered):
            named = [chase.scenario.lead.members[seat - 1].id for seat in self.seats if seat]
            own = [move._replace(by=each) for each in named for move in choice.moves.open_to(each, self.verb)]
            if named:
                return [move for move in own if self._replace(seats=()).fits(move, PILOT)]
        return [move for move in choice.moves if self.fits(move, choice.seat)]


def wish_of(reading: Reading[Named], chase: Chase, who: int) -> Wish:
    (verb, what), slots = reading.sense.meaning, reading.slots
    whats, doers = {what} if what else slots.get("what", set()), slots.get("doer", set())
    aboard = ["", *(member.id for member in chase.runners[who].sheet.crew)]
    if is_a("stations", verb) or verb == "stand":
        whats, doers = doers, set()
    seats = {seat for seat, name in enumerate(aboard) if name in doers}
    details = (slots.get(name, ()) for name in ("target", "victim", "times"))
    wish = Wish(verb, whats, next(details), next(details), next(details), seats, verb in reading.forms)
    return wish._replace(whichever=any(map(_is_a_group, reading.forms)))


def _is_a_group(word: str) -> bool:
    """As "them" and "wolves" are."""
    many = singular(word) != word and singular(word) in english("kinds") | english("crowd")
    return many or word in english("groups")


def listed_offer(text: str, offers: Sequence[Offer], scenic: bool = True) -> Offer | None:
    """By its number, or by all the words that the list gives it."""
    if (at := matching.number(text, len(offers))) is not None:
        return offers[at]
    found = [each for each in offers if text.casefold() == each.command]
    found = found or [each for each in offers if scenic and stems(text) and stems(text) == stems(each.scene)]
    return found[0] if len({each.main for each in found}) == 1 else None


def possible(offers: Sequence[Offer]) -> str:
    scenes = list(dict.fromkeys(uncapital(each.scene) for each in offers))
    few = (
        [*scenes[: _MOST_NAMED - 1], f"{len(scenes) - _MOST_NAMED + 1} more"]
        if scenes[_MOST_NAMED:]
        else scenes
    )
    return f"You can: {' · '.join(few)}."


class Understood(NamedTuple):
    wishes: Sequence[Wish]
    wanted: Plan  # the moves that they come to
    parts: Sequence[Part]  # the question that each answers
    declared: Plan  # the same, with the autopilot's answers to a plan's other questions


class _Attempt(NamedTuple):
    understood: Understood
    left: Sequence[Wish]


class Parser:
    def __init__(self, session: Session, choice: Choice, offers: Sequence[Offer]) -> None:
        self.session, self.chase, self.choice, self.offers = session, session.chase, choice, offers
        self.parts, self.turn = plans.parts_from(session.chase, choice), turn_for(session.settings.rules)
        self.words = Vocabulary(session, choice.who, self.parts, offers)

    def read(self, text: str) -> Understood:
        """Raises Refused, with the cause and what is possible."""
        exact = [move for move in self.choice.moves if text.casefold() == self.chase.command(move)]
        if exact:
            move = exact[0]
            wish = Wish(
                move.verb, [move.what], [move.target], [move.victim] if move.victim else (), literal=True
            )
            plan = (seated(exact[0], self.choice.seat),)
            return Understood([wish], plan, [Part(self.chase, self.choice)], plan)
        try:
            return self._understand(text)
        except Unused as unused:
            refusal = NotUnderstood(self._unusable(text, unused))
            refusal.partly = unused.partly
            raise refusal from None

    def wishes(self, text: str) -> list[list[Wish]]:
        """Each thing that the line says, in each way that it can be taken."""
        name, comma, rest = text.partition(",")
        crew = {word for each in self.words.sheet.crew for word in stems(f"{each.id} {each.name}")}
        text = f"{name} {rest}" if comma and stems(name) and crew.issuperset(stems(name)) else text
        found = read(text, self.words.senses, *self.words.short)
        if found[_MOST_WISHES:]:
            raise Refused("That is too much for one round.")
        return [[*map(self._wish, readings)] for readings in found]

    def _wish(self, reading: Reading[Named]) -> Wish:
        wish = wish_of(reading, self.chase, self.choice.who)
        return wish._replace(doubtful=is_doubtful(reading, self.words))

    def _understand(self, text: str) -> Understood:
        said = [[each for each in ways if each.literal] or ways for ways in self.wishes(text)]
        jobs = [ways[0]._replace(literal=False) for ways in said]
        said = [
            said[at] for at, job in enumerate(jobs) if not (is_a("stations", job.verb) and job in jobs[:at])
        ]
        wishes = [ways[0] for ways in said]
        for at, ways in enumerate(said):
            able = [each for each in ways if ways[1:] and self.first(each)]
            if able[1:]:
                rows = [
                    Row(self._line(wishes[:at], [each], wishes[at + 1 :]), self.called(each)) for each in able
                ]
                raise Unsure("Which one", rows)
            wishes[at] = (able or ways)[0]
        understood, left = self._placed(wishes)
        if left:
            raise self._objection(wishes, left[0])
        if any(each.doubtful for each in wishes) and text != (line := self._line(wishes)):
            raise Unsure.whether(f"Do you mean {listed([*map(self.called, wishes)])}?", line)
        return understood

    def first(self, wish: Wish) -> tuple[Part, Move] | None:
        every = ((part, move) for part in self.parts for move in wish.among(part))
        return next(every, None)

    def called(self, wish: Wish) -> str:
        found = self.first(wish)
        words = labels.in_the_scene(self.session, *found) if found else self._line([wish])
        return uncapital(words)

    def _line(self, *groups: Iterable[Wish]) -> str:
        """Words that say just this."""
        cast, crew, clauses = self.session.scenario.cast, self.chase.runners[self.choice.who].sheet.crew, []
        for wish in (each for group in groups for each in group):
            doers = [crew[seat - 1].id if seat else "i" for seat in wish.seats]
            targets = [each.id for who, each in enumerate(cast) if who in wish.targets]
            details = (doers, [wish.verb], targets, wish.whats, wish.victims, wish.times)
            clauses.append(" ".join(str(*each) for each in details if len(each) == 1).strip())
        return ", ".join(clauses)

    def _placed(self, wishes: Sequence[Wish]) -> _Attempt:
        """Gives each attack that names nobody to the ablest who is free for it."""
        loose = [at for at, each in enumerate(wishes) if is_a("attacks", each.verb) and not each.seats]
        if not (loose and self.turn.hands(self.parts)):
            return self._attempt(wishes)
        asked: list[Part] = []
        self._attempt([each for each in wishes if not is_a("attacks", each.verb)], asked)
        busy = {seat for each in wishes for seat in each.seats}
        free = [seat for seat in self.turn.hands(asked) if seat not in busy]
        for seats in islice(permutations(free, len(loose)), _MOST_TRIES):
            given = dict(zip(loose, seats, strict=True))
            seated_wishes = [
                each._replace(seats=[given[at]]) if at in given else each for at, each in enumerate(wishes)
            ]
            if not (attempt := self._attempt(seated_wishes)).left:
                return attempt._replace(understood=attempt.understood._replace(wishes=wishes))
        return self._attempt(wishes)

    def _attempt(self, wishes: Sequence[Wish], asked: list[Part] | None = None) -> _Attempt:
        # A stunt or an exit comes first, since the question may be asked again after it.
        left = sorted(
            wishes, key=lambda each: (each.verb not in ("stunt", "take"), is_a("attacks", each.verb))
        )
        wanted, parts, declared = list[Move](), list[Part](), list[Move]()
        asked = [] if asked is None else asked

        def pick(part: Part) -> Move:
            choice = part.choice
            asked.append(part)
            holds = [each for each in wishes if is_a("holds", each.verb) and not each.seats]
            for wish in (*left, *holds):
                if fitting := wish.among(part):
                    move = self._one_of(part, fitting, wishes, wish)
                    if wish in left:
                        left.remove(wish)
                    if wish.times and wish.verb != "shots":
                        left.append(Wish("shots", times=wish.times, seats=[choice.seat]))
                    wanted.append(seated(move, choice.seat))
                    parts.append(part)
                    break
            else:
                move = self.chase.rules.autopilot(*part)
            if not declared or (choice.moves[1:] and choice.ask in self.turn.planned):
                declared.append(seated(move, choice.seat))
            return move

        plans.rehearse(self.chase, self.choice.who, pick)
        if not asked:  # the question comes in the middle of a step
            pick(self.parts[0])
        idle = [
            each for each in left if wanted and is_a("holds", each.verb)
        ]  # with nothing to fire, it holds
        understood = Understood(wishes, tuple(wanted), parts, tuple(declared))
        return _Attempt(understood, [each for each in left if each not in idle])

    def _one_of(self, part: Part, fitting: Sequence[Move], wishes: Sequence[Wish], wish: Wish) -> Move:
        chase, choice = part
        if wish.whichever and wish.verb == "stunt" and fitting[0].target != NOBODY:
            # The nearest, and of those the first on the list.
            shown = [each.main for each in self.offers if each.main in fitting]
            return min(shown or fitting, key=lambda move: chase.distance(choice.who, move.target))
        if len(targets := {move.target: None for move in fitting}) > 1:
            at, name = wishes.index(wish), self.session.narrator.party
            lines = (
                self._line(wishes[:at], [wish._replace(targets=[each])], wishes[at + 1 :]) for each in targets
            )
            raise Unsure(
                "Which one", [Row(line, name(each).name) for line, each in zip(lines, targets, strict=True)]
            )
        if not fitting[1:] or fitting[0].by:
            return fitting[0]
        if wish.verb == "stand":
            at, called = wishes.index(wish), self.session.scenario.called
            lines = (
                self._line(wishes[:at], [wish._replace(whats=[each.what])], wishes[at + 1 :])
                for each in fitting
            )
            raise Unsure(
                "Who stands",
                [Row(line, called[each.what]) for line, each in zip(lines, fitting, strict=True)],
            )
        if is_a("attacks", wish.verb) and fitting[0].target != NOBODY:
            return look_ahead(chase.rules.name).best_attack(chase, choice._replace(moves=fitting))
        return (
            chase.rules.autopilot(chase, choice._replace(moves=fitting))
            if is_a("stations", wish.verb)
            else fitting[0]
        )

    def _objection(self, wishes: Sequence[Wish], wish: Wish) -> Refused:
        for rival in (each for each in wishes if each is not wish and wish in wishes):
            without = [[each for each in wishes if each is not gone] for gone in (wish, rival)]
            if not self._placed(without[1]).left and self.first(wish) and self.first(rival):
                rows = [
                    Row(self._line(kept), self.called(each))
                    for kept, each in zip(without, (rival, wish), strict=True)
                ]
                return Unsure("There is room for only one of those", rows)
        if (
            wishes[1:]
            and wish in wishes
            and not self.session.wording.moves[wish.verb].limit
            and self.first(wish)
        ):
            return Refused(f"There is no room to {self.called(wish)} as well. {possible(self.offers)}")
        return Refused(f"{self.why_not(wish)} {possible(self.offers)}")

    def why_not(self, wish: Wish) -> str:
        chase, who, verb = self.chase, self.choice.who, wish.verb
        homes = [part for part in self.parts if verb in part.choice.menu.maneuvers]
        if chase.party and who == LEAD and any(wish.seats) and self.first(wish._replace(seats=())):
            name = capital(chase.scenario.lead.members[max(wish.seats) - 1].name)
            if is_a("attacks", verb):
                return f"{name} cannot make that attack. Name another, or leave out the name."
            return f"{name} cannot do that alone. Leave out the name, and the party does it."
        homes = [part for part in homes if not wish.seats or part.choice.seat in wish.seats]
        offering = [part for part in homes if any(move.verb == verb for move in part.choice.moves)]
        if verb == "stunt" and wish.whats:
            return self._no_stunt(str(*wish.whats))
        if verb == "shots" and wish.seats:
            return "There are not dice for so many shots: each action costs 1D, and a skill needs 1D left."
        named = [each for each in range(len(chase.runners)) if each in wish.targets]
        if len(named) == 1 and named[0] not in chase.foes(who):
            friend = chase.runners[named[0]].team == chase.runners[who].team
            how = "on your side" if friend else "not someone that you can reach now"
            return self._about(named[0], f"$who [are|is] {how}.")
        if not offering:
            acting = [part for part in self.parts if part.choice.ask in self.session.wording.actions]
            rules = rule_set(chase.rules.name)
            reason = rules.refusal(*(homes or acting or self.parts)[0], verb)
            taken = (
                ""
                if wish.literal
                else f"That would be {self.session.wording.moves[verb].label.removesuffix(' at')}. "
            )
            return taken + (reason if reason.endswith(".") else "You cannot do that just now.")
        if verb == "take":
            return "That way is not open to you now."
        if limit := self.session.wording.moves[verb].limit:
            return limit
        if len(named) == 1:
            band = self.session.guide.band_name(chase, chase.distance(who, named[0]))
            return self._about(named[0], f"$who [are|is] at {band}, and out of reach for that.")
        return "That cannot be done in that way just now."

    def _about(self, who: int, template: str) -> str:
        return self.session.narrator.about(template, self.session.narrator.party(who), self.choice.who)

    def _no_stunt(self, name: str) -> str:
        chase, who = self.chase, self.choice.who
        stunt = stunts_of(self.words.chase, who)[name]
        label = f'"{stunt.label}"'  # it is not on the screen, so it needs naming
        if stunt.spends and stunt.spends not in chase.world.held:
            return f"You have nothing left for {label}."
        if not chase.affords(stunt, who):
            return f"You have had your {counted(chase.world.tried(stunt, who), 'try', 'tries')} at {label}."
        if chase.round < stunt.rounds.start:
            return f"{label} must wait until round {stunt.rounds.start}."
        if stunt.within is not None and not chase.stands(stunt, who) and not stunt.places:
            band = self.session.guide.band_name(chase, stunt.within)
            return f"{label} must wait until the gap is down to {band}."
        return f"This is not the time or the place for {label}."

    def _unusable(self, text: str, unused: Unused) -> str:
        able = set[str]().union(
            english("care"), *self.words.short, *(each.keys for each in self.words.senses if each.standing)
        )
        if close := amended(text, unused.words, able, self._understand):
            return f"{unused} Did you mean {close}?"
        barred = [each.meaning.verb for each in self.words.senses if not (each.standing or each.meaning.what)]
        if not text.split()[1:] and text[5:] and (verb := nearest(text.casefold(), barred, 0.85)):
            why = self.why_not(Wish(verb, literal=True))
            return f'"{text}" looks like {verb}. {why} {possible(self.offers)}'
        likeliest = sorted(self.offers, key=lambda each: named_by(each.main) not in unused.meant)
        return f"{unused.in_the_story(self.words.scene.story)} {possible(likeliest)}"


def for_crew(understood: Understood, choice: Choice, planned: Collection[str]) -> bool:
    """Whether it says only what the crew are to do later, and nothing of this question."""
    asked = [part.choice for part in understood.parts]
    return choice.seat == PILOT and all(each.seat != PILOT and each.ask not in planned for each in asked)
