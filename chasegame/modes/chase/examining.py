"""What there is to examine in a chase, and what the player carries and has achieved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from chasegame import rulebook
from chasegame.analysis.plans import parts_from
from chasegame.engine.table import NOBODY, Choice
from chasegame.errors import Refused
from chasegame.modes.chase import situation
from chasegame.modes.chase.forecast import in_full
from chasegame.modes.chase.labels import described
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.parsing import Parser, Wish, listed_offer, possible
from chasegame.modes.chase.scene import pronouns
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.vocabulary import facing, stunts_of
from chasegame.modes.examining import Subject, Surroundings
from chasegame.modes.matching import stems
from chasegame.modes.mode import Mode
from chasegame.modes.thesaurus import nouns
from chasegame.rules import route, stunts
from chasegame.rules.chase import most_tries
from chasegame.rules.parties import roster
from chasegame.rules.parties.state import LEAD
from chasegame.rules.pieces import MOST_STARS, Result, Stunt, Thing
from chasegame.rules.scenario import Card, Exit, Place
from chasegame.rules.terms import GONE
from chasegame.rules.things import counted_thing
from chasegame.words import capital, counted, listed

_MOST_OPTIONS = 2  # told of at once
_USUAL_GOALS = (
    "The lead wins by losing every pursuer or lasting to the end; the pursuers, by a catch or a wreck."
)
_GROUPS = {
    "self": "you",
    "lead": "the lead",
    "target": "the target",
    "pursuers": "the pursuers",
    "near": "those near",
}


class InAChase(Surroundings):
    def __init__(self, mode: Mode, session: Session, offers: Callable[[Choice], Sequence[Offer]]) -> None:
        super().__init__(mode.info, self._story, session.settings.rules)
        self.mode, self.session, self._offers = mode, session, offers
        self.choice = session.question if isinstance(session.question, Choice) else None
        self.chase = facing(session, parts_from(session.chase, self.choice) if self.choice else ())
        player = session.settings.player
        self.who = self.choice.who if self.choice else self.chase.lead if player == NOBODY else player

    def _story(self) -> list[str]:
        told = [line.text for line in self.session.record.lines if line.kind in ("story", "goal")]
        return list(dict.fromkeys([*self.mode.seen, *told]))

    def mentions(self, text: str) -> list[str]:
        """Failing the story, an option."""
        offers = self._offers(self.choice) if self.choice and stems(text) else ()
        named = [f"{each.scene}." for each in offers if nouns(each.scene).issuperset(stems(text))]
        return super().mentions(text) or named[:1]

    def possible(self) -> str:
        return possible(self._offers(self.choice)) if self.choice else ""

    def subjects(self) -> list[Subject]:
        return list(self._subjects())

    def _subjects(self) -> Iterator[Subject]:
        chase, scenario = self.chase, self.session.scenario
        for who, each in enumerate(scenario.cast):
            if who in scenario.on_call and chase.runners[who].status == GONE:
                continue
            own = ["me", "myself", "self", "you"] if who == self.session.settings.player else []
            if who in chase.foes(self.who):
                own += pronouns(self.session, who)
            yield Subject(each.name, [each.id, *own], partial(self._runner, who))
            sheet = chase.runners[who].sheet
            for member in sheet.crew:
                tell = partial(self._aboard, who, member.name)
                if chase.party and who == LEAD:
                    tell = partial(roster.sheet, chase, who, member.id)
                yield Subject(member.name, [member.id], tell)
            for gun in (*sheet.weapons, *(gun for member in sheet.crew for gun in member.weapons)):
                yield Subject(
                    f"the {gun.name}", [gun.id], partial(self._aboard, who, gun.name), who == self.who
                )
        for thing in self._things():
            yield Subject(thing.name, [thing.id], partial(self._thing, thing))
        for name, text in chase.place.sights.items():
            yield Subject(f"the {name.replace('-', ' ')}", [], partial(self._say, text))
        story = {word for text in self._story() for word in stems(text)}
        for card in dict.fromkeys(
            filter(None, (chase.obstacle, chase.scripted, scenario.script.get(chase.round + 1)))
        ):
            yield Subject(card.name, [card.id, *card.words, "obstacle", "card"], partial(self._card, card))
        for card in scenario.obstacles:
            if (
                card is not chase.obstacle
                and any(card is each for each, _ in chase.drawn)
                and story.issuperset(stems(card.name)[-1:])
            ):
                yield Subject(card.name, card.words, partial(self._card, card), False)
        for exit in route.open_exits(chase):
            yield Subject(exit.name, [exit.id, *exit.words, "exit"], partial(self._exit, exit))
        for stunt in stunts_of(self.chase, self.who).values():
            if stunts.moves_of(chase, self.who, stunt) or stunt.spends in chase.world.held:
                yield Subject(stunt.label, [stunt.id, *stunt.words], partial(self._stunt, stunt))
        for place in scenario.places:
            here = place.id == chase.place.id
            words = [*place.words, *(["here", "around", "place"] if here else [])]
            yield Subject(place.name, words, partial(self._place, chase.place if here else place), here)

    def _things(self) -> list[Thing]:
        return [
            each for each in self.chase.scenario.things if each.shown and each.id in self.chase.world.held
        ]

    def _say(self, text: str) -> list[str]:
        return [self.session.narrator.say(text, self.chase, self.chase.lead)] if text else []

    def _runner(self, who: int) -> list[str]:
        each = self.session.scenario.cast[who]
        traits = "; but ".join(words.rstrip(".") for words in (each.strength, each.weakness) if words)
        return [
            *(self.mentions(each.name)[:1] if self.chase.runners[who].hazard else []),
            *([f"{each.name}: {traits}."] if traits else []),
            *situation.status(self.session, self.chase, [who]),
        ]

    def _aboard(self, who: int, name: str) -> list[str]:
        """A weapon or one of the crew, as the sheet has it."""
        lines = [line.strip() for line in self.session.guide.sheet(self.chase, who) if name in line]
        owner = self.session.narrator.party(who).name
        return [*self.mentions(name)[:1], *(f"With {owner}: {line}." for line in lines)] or [
            f"{name} is with {owner}."
        ]

    def _thing(self, thing: Thing) -> list[str]:
        name = counted_thing(thing, self.chase.world.count_of(thing.id))
        return [f"{name}: {thing.about.rstrip('.')}." if thing.about else f"{name}."]

    def _card(self, card: Card) -> list[str]:
        numbers = self.session.guide.obstacle(self.chase, card)
        return [*self._say(card.text), f"{card.name}: {card.size} {card.kind}, {numbers}."]

    def _place(self, place: Place) -> list[str]:
        seen = self._say(place.text) if place.id == self.chase.place.id else []
        return [
            f"{described(place)}.",
            *seen,
            *([f"To examine: {listed([*place.sights])}."] if seen and place.sights else []),
        ]

    def _exit(self, exit: Exit) -> list[str]:
        onward = self.session.scenario.place_named[exit.to]
        return [f"{exit.name} leads to {described(onward)}.", *self._figures(Wish("take", [exit.id]))]

    def _stunt(self, stunt: Stunt) -> list[str]:
        chase, terms = self.chase, ["it leaves you your move"] if stunt.free else []
        if stunt.spends and (thing := chase.scenario.thing_named[stunt.spends]).shown:
            terms.append(f"it spends one of: {thing.name}")
        if most := most_tries(chase.scenario, stunt):
            terms.append(f"{counted(most - chase.world.tried(stunt, self.who), 'try', 'tries')} left")
        if stunt.within is not None:
            terms.append(f"only at {self.session.guide.band_name(chase, stunt.within)} or nearer")
        roll = stunts.roll_for(chase, self.who, stunt)
        outcomes = {"Great success": stunt.great, "Success": stunt.success, "Failure": stunt.failure}
        lines = [f"{stunt.label}: {'; '.join([roll.needs() if roll else 'no roll', *terms])}."]
        for name, results in outcomes.items():
            effects = [words for result in results for words in self._effects(result)]
            if results or (name == "Failure" and roll):
                crash = name == "Failure" and stunt in chase.scenario.approaches and not stunt.free
                nothing = "you do not get clear" if crash else "nothing comes of it"
                lines.append(f"  {name}: {listed(effects) or nothing}.")
        return lines

    def _effects(self, result: Result) -> Iterator[str]:
        scenario = self.session.scenario

        def called(names: Sequence[str]) -> str:
            return listed([_GROUPS.get(each) or scenario.cast[scenario.ids[each]].name for each in names])

        whom = called(result.whom)
        for verb, names in (("lose", result.lose), ("gain", result.gain)):
            if things := [each.name for each in map(scenario.thing_named.__getitem__, names) if each.shown]:
                yield f"you {verb} {listed(things)}"
        if any(not scenario.thing_named[each].shown for each in (*result.gain, *result.lose)):
            yield "it will matter later"
        to = f" for {whom}" if whom else ""
        if result.hurt:
            yield f"{result.hurt} damage{to}"
        if result.face:
            yield f"{scenario.card_named[result.face].name} in the way{to}"
        if result.fall_back:
            yield f"the gap opens by {counted(result.fall_back, 'band')}{to}"
        if result.close:
            yield f"the gap closes by {counted(result.close, 'band')}{to}"
        if result.obstacle in scenario.card_named:
            yield f"the next obstacle is {scenario.card_named[result.obstacle].name}"
        if result.arrives:
            yield f"the chase is joined by {called(result.arrives)}"
        if result.leaves:
            yield f"that is the last of {called(result.leaves)}"
        if result.to:
            yield f"the chase goes to {scenario.place_named[result.to].name}"
        if result.end:
            yield f"the chase ends ({result.end})"

    def _figures(self, wish: Wish) -> list[str]:
        offers = self._offers(self.choice) if self.choice else ()
        lines = []
        for offer in [each for each in offers if wish.fits(each.main, each.part.choice.seat)][:_MOST_OPTIONS]:
            lines.append(" · ".join(filter(None, (offer.scene, offer.note))))
            lines += [f"  {line}" for line in in_full(offer)]
        return lines

    def of_move(self, text: str) -> list[str]:
        if not self.choice:
            return []
        parser, lines = Parser(self.session, self.choice, self._offers(self.choice)), []
        if picked := listed_offer(text, parser.offers, scenic=False):
            text = self.chase.command(picked.main)
        with suppress(Refused):
            for wish in [each for ways in parser.wishes(text) for each in ways][:_MOST_OPTIONS]:
                if self._rule_called(text) and not wish.literal:  # a crash is not a way to say Ram
                    continue
                able = parser.first(wish)
                if able and wish.verb == "stunt":
                    lines += self._stunt(stunts_of(self.chase, self.who)[able[1].what])
                elif able or (wish.verb not in ("stunt", "take") and not self.mentions(text)):
                    lines += [self._rule_for(wish.verb), *self._figures(wish)]
                    lines += [] if able else [f"Not now: {parser.why_not(wish)}"]
        return lines

    def _rule_for(self, verb: str) -> str:
        words = self.session.wording.moves[verb]
        entries, name = rulebook.topics(self.rules)[words.rule].rules, stems(words.label)[0]
        own = [each for each in entries if each.id == verb] or [
            each for each in entries if name in stems(each.gist)
        ]
        return (own or entries)[0].gist

    def talk(self, text: str) -> str:
        words = super().talk(text)
        chase, names = self.chase, {each.name for each in self.named(text)}
        friends = [*chase.runners[self.who].sheet.crew]
        friends += [
            each
            for who, each in enumerate(chase.scenario.cast)
            if who != self.who and chase.runners[who].team == chase.runners[self.who].team
        ]
        for friend in (each for each in friends if each.name in names):
            return f"{capital(friend.name)} has time only for an order, such as: {friend.id}, hold fire."
        return words

    def inventory(self, _: str) -> None:
        sheet, ids = self.chase.runners[self.who].sheet, self.session.scenario.ids
        own = [each for each in self._things() if not each.owner or ids.get(each.owner) == self.who]
        lines = [capital(line) for each in own for line in self._thing(each)]
        party = self.chase.party if self.who == LEAD else None
        for one in [self.chase.scenario.lead.members[at] for at in party.present] if party else ():
            theirs = [each for each in self._things() if each.owner == one.id]
            lines += [f"{capital(one.name)} has {line}" for each in theirs for line in self._thing(each)]
        if sheet.weapons and not party:
            lines.append(f"Weapons: {listed([each.name for each in sheet.weapons])}.")
        aboard = []
        for member in [sheet.crew[at] for at in party.present] if party else sheet.crew:
            arms = listed([each.name for each in member.weapons])
            aboard.append(f"{member.name} ({arms})" if arms else member.name)
        lines += [f"With you: {listed(aboard)}."] if aboard else []
        tricks = self.chase.scenario.cast[self.who].stunts
        if left := [
            each.deed
            for each in tricks
            if self.chase.affords(each, self.who) and each.fits(self.chase.world.held)
        ]:
            lines.append(f"Tricks: {' · '.join(left)}.")
        self.say(*lines or ["You have nothing that will help."])

    def score(self, _: str) -> None:
        chase, scenario = self.chase, self.session.scenario
        goals = [f"Your goal: {line.text}" for line in self.session.record.lines if line.kind == "goal"]
        where = situation.track(self.session, chase).sentence
        lines = [
            *(goals if goals or chase.lead_changes() else [_USUAL_GOALS]),
            f"It is round {chase.round} of {scenario.rounds}. {where}",
        ]
        if scenario.endings:
            lines.append(
                f"There are {counted(len(scenario.endings), 'ending')}, worth up to {MOST_STARS} stars."
            )
        self.say(*lines, "Type review for your chance of winning, round by round.")
