"""A chase at a real table. The game master types for everyone, and may overrule anything."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import islice
from pathlib import Path

from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.errors import Refused
from chasegame.modes.chase import ordering, orders, prompts
from chasegame.modes.chase.offers import one_by_one
from chasegame.modes.chase.overrides import Ahead, Override
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.saving import Writer
from chasegame.modes.chase.sitting import Sitting
from chasegame.modes.commands import Command, Run, bound, times
from chasegame.modes.gm import (
    answering,
    asking,
    belongings,
    board,
    checking,
    correcting,
    joining,
    modifiers,
    naming,
    players,
    rulings,
)
from chasegame.modes.gm.asking import Asker
from chasegame.modes.gm.calling import Caller
from chasegame.modes.gm.prep import Prep
from chasegame.modes.gm.rehearsal import Asked, gathered
from chasegame.modes.gm.rulings import Ruling, no_more
from chasegame.modes.gm.session import GmSession
from chasegame.modes.gm.setup import Wishes, set_up
from chasegame.modes.gm.usage import RULINGS, help_at_table
from chasegame.modes.matching import NotUnderstood, spelled
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Audience, Mistake, Prompt
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import ORDERS
from chasegame.story.shown import Line

_WELCOME = "Lines that start with {} are for reading aloud. Type help for the rulings that you can make."
_SHORTEST = 3  # letters that stand for a command where dice or nothing are expected

READERS: Mapping[str, Callable[[GmSession, str], Ruling]] = {
    "range": rulings.range_, "damage": rulings.damage, "obstacle": rulings.obstacle, "place": rulings.place,
    "terrain": rulings.terrain, "remove": rulings.remove, "order": rulings.order, "outside": rulings.outside,
    "rounds": rulings.rounds, "end": rulings.end, "person": rulings.person, "computer": rulings.computer,
    "dice": rulings.dice, "lead": rulings.lead, "add": joining.add, "roll": checking.roll,
    "effect": modifiers.effect, "bonus": modifiers.bonus, "set": modifiers.set_, "mount": modifiers.mount,
    "dismount": modifiers.dismount, "give": belongings.give, "drop": belongings.drop, "take": belongings.take,
    "heal": rulings.heal,
}  # fmt: skip
# These may have a question of their own to ask first.
ASKERS: Mapping[str, Callable[[GmSession, str], Script[Ruling | None]]] = {
    "check": checking.check, "result": correcting.result, "reroll": correcting.reroll,
}  # fmt: skip


class GmMode(Mode):
    saver = Saver

    def __init__(self, audience: Audience, start: Wishes | GmSession, resumed: Path | None = None) -> None:
        super().__init__(audience)
        self._start, self._resumed = start, resumed
        self._saver: Saver | None = None
        self._attended = audience.live  # from a pipe, once a line has spoken for people by name
        self._group: Sequence[Asked] = ()
        self._asked: Prompt | None = None
        self._ruled = self._set_off = False
        self._aside: Script[Ruling | None] | None = None

    @property
    def session(self) -> GmSession:
        assert isinstance(self.view.session, GmSession)
        self.view.session.attended = self._attended
        return self.view.session

    @property
    def _together(self) -> bool:
        return self._attended and not self.audience.scripted

    def script(self) -> Script[None]:
        if isinstance(session := self._start, Wishes):
            session = yield from set_up(session)
            if not self.audience.scripted:
                self.info(_WELCOME.format(self.audience.aloud))
        saver = self._seat(session)
        while True:
            mustering = not (self._set_off or self.audience.scripted) and orders.setting_off(self.session)
            if mustering:
                self.session.tell()
            else:
                self.session.go_on()
            self._show(self.session.read())
            saver.autosave()
            if self.session.chase.ending:
                self.view.announce()
                if self.audience.scripted:
                    return
            yield self.sitting.thinking(self._muster() if mustering else self._question())
            if aside := self._aside:
                self._aside, self._ruled = None, True
                try:
                    if ruling := (yield from aside):
                        self._rule(ruling)
                except Refused as problem:
                    self.shown.append(Mistake(str(problem)))

    def leave(self) -> None:
        if self._saver and not self.session.chase.ending:
            self._saver.farewell()

    def _seat(self, session: GmSession) -> Saver:
        writer = Writer()
        saver = self.saver(
            self, session.record.scenario.id, lambda: writer.contents(self.session), self._resumed
        )
        self.sitting = Sitting(self, session, saver)
        self.view, self._saver = self.sitting.view, saver
        self.asker = Asker(self.view)
        own: dict[str, Run] = {name: partial(self._override, name) for name in (*READERS, *ASKERS)}
        own |= {order: partial(self._order, order) for order in ORDERS}
        own |= {"split": self._split, "stunts": self._stunts, "summary": self._summary}
        shared: dict[str, Run] = {name: partial(self._advise, name) for name in ("odds", "hint")}
        self.commands = bound(
            self.sitting.commands | shared | {"undo": self._undo, "help": self._help},
            undo="take back your last line, or so many",
            review="how the chase has gone for the lead's side",
        ) | {name: Command(own[name], usage.about, usage.takes) for name, usage in RULINGS.items()}
        self.commands |= {name: self.commands[name]._replace(takes="[WHO]") for name in shared}
        if self._resumed:
            self.view.recap()
            if session.chase.round and session.game.question:  # the pause between rounds shows it anyway
                self._show_order(session.chase)
        return saver

    def _show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.kind == "story" and not self.audience.scripted:
                line = line._replace(text=f"{self.audience.aloud} {line.text}")
            self.view.show([line])
            if line.chase and line.chase.round == 1:
                self._show_order(line.chase)

    def _show_order(self, chase: Chase) -> None:
        self.info("The order:", *board.order(self.session, chase))

    def _question(self) -> Ask:
        session = self.session
        self._group = () if session.chase.ending else gathered(session)
        if session.chase.ending:
            ways = "The chase is over. Type quit, or review; undo or result goes back into it."
            return Ask(Prompt("over", "Finished", context=[ways]), _only_commands, self.commands)
        if not session.question:
            return self._pause()
        return self._put(self.asker.prompt(self._group, self._together), self._called)

    def _muster(self) -> Ask:
        """For a party's first orders, where nothing is asked before round 1."""

        def take(text: str) -> None:
            if not self._gives_order(text):
                orders.none_given(text)
                self._set_off = True

        return Ask(orders.pause(self.session), take, self.commands)

    def _pause(self) -> Ask:
        session, chase = self.session, self.session.chase
        group = self._group = self._group if asking.is_routine(self._group) else ()

        def take(text: str) -> None:
            if text.casefold() == "next" or not (text or (group and self._together)):
                session.play_round()
            elif group:
                self._called(text)
            elif not self._gives_order(text):
                _only_commands(text)

        context = [f"After round {chase.round}:", *board.order(session, chase)]
        data = {**prompts.position(session, NOBODY), "options": [{"command": "next", "label": "Next round"}]}
        prompt = Prompt("round", f"Round {chase.round + 1}", default="next", context=context, data=data)
        if not group or self.audience.scripted:
            return self._put(prompt, take)
        after = [
            f"{session.wording.asks[group[0].topic.about]}s: {asking.standing(group)}.",
            *self.asker.how_to_choose(group),
        ]
        return self._put(prompt._replace(default="same" if self._together else "next"), take, after)

    def _gives_order(self, text: str) -> bool:
        """To a member, by name: `bo carry gran`."""
        return bool(ordering.read(self.session.chase, text)) and self._rule(
            rulings.orders(self.session, text)
        )

    def _called(self, text: str) -> None:
        if self._gives_order(text):
            return
        caller = Caller(self.session, self._group, self._read)
        try:
            calls = caller.split(text, self._together)
            answers = answering.answers(self._group, calls, self._read)
        except Refused as problem:
            unread = caller.rolling and _may_be_command(text) and not isinstance(problem, NotUnderstood)
            raise (NotUnderstood(str(problem)) if unread else problem) from None
        self._attended |= calls.several
        self.session.call(answers)

    def _view_of(self, asked: Asked) -> Presenter:
        view = copy(self.view)
        view.session = asked.session
        return view

    def _read(self, asked: Asked, text: str) -> Sequence[Move]:
        choice, view = asked.question, self._view_of(asked)
        assert isinstance(choice, Choice)
        offers = view.offers(choice)
        text = next((each.command for each in offers if spelled(each.label) == spelled(text)), text)
        return answering.as_it_stands(asked, view.read(choice, offers, text), text)

    def _claims(self, text: str) -> bool:
        """Whether a line that begins like a ruling is an answer."""
        word, _, rest = text.casefold().partition(" ")
        choice = self._group[0].question if self._group else None
        if not isinstance(choice, Choice):
            return bool(choice) and word == "roll" and not rest
        if any(
            each.label.casefold() == text.casefold() for each in one_by_one(self._group[0].session, choice)
        ):
            return True
        if word not in RULINGS or (word in ("take", "drop") and belongings.names_a_thing(self.session, rest)):
            return False
        if word in ORDERS and self.session.chase.party:
            return text.casefold() == "carry on"
        phrases = [
            each for verb, move in self.session.wording.moves.items() for each in (verb, *move.phrases)
        ]
        return any(f"{text.casefold()} ".startswith(f"{each} ") for each in phrases)

    def _put(self, prompt: Prompt, take: Callable[[str], None], after: Sequence[str] = ()) -> Ask:
        """Says what comes next. Whatever a ruling has left alone is not listed again."""
        coming, scripted = board.coming(self.session), self.audience.scripted
        data = {**prompt.data, "next": coming, "order": board.standing(self.session, self.session.chase)}
        if prompt.rows or scripted:
            prompt = prompt._replace(footer=coming)
        elif prompt.ask == "round":
            prompt = prompt._replace(context=[*prompt.context, coming, *after])
        last, self._asked = self._asked, prompt
        if self._ruled and last and last.label == prompt.label and not scripted:
            same = prompt.rows == last.rows
            prompt = prompt._replace(
                rows=() if same else prompt.rows,
                footer="" if same else prompt.footer,
                context=[line for line in prompt.context if line not in last.context],
                words=[*prompt.words, *(row.command for row in prompt.rows)],
            )
        self._ruled = False
        return Ask(prompt._replace(data=data), take, self.commands, self._claims)

    def _rule(self, ruling: Ruling) -> bool:
        self.session.override(*ruling)
        self._ruled = True
        return True

    def _override(self, name: str, text: str) -> bool:
        if name == "order" and not text:
            self._show_order(self.session.chase)
            return False
        if name in ASKERS:
            self._aside = ASKERS[name](self.session, text)
            return True
        try:
            return self._rule(READERS[name](self.session, text))
        except Refused as problem:
            raise Refused(
                str(problem) if text else f"{problem}\nType: {name} {RULINGS[name].takes}"
            ) from None

    def _order(self, order: str, text: str) -> bool:
        return self._rule(rulings.orders(self.session, f"{order} {text}"))

    def _split(self, text: str) -> bool:
        ruling, second = joining.split(self.session, text)
        self.session.allow(ruling.overrides)
        saver = Saver(self, second.record.scenario.id, partial(Writer().contents, second), None)
        saver.file.write(*saver.contents())
        self._rule(ruling)
        self.session.tell_table(f"The others' chase is saved. To run it: chasegame load {saver.saved_as}")
        return True

    def _advise(self, name: str, text: str) -> None:
        """For the first who has a choice to make, or for the one who is named."""
        choosing = {each.person: each for each in reversed(self._group) if isinstance(each.question, Choice)}
        if not choosing:
            raise Refused("There is no choice to make just now.")
        first = next(each.person for each in self._group if each.person in choosing)
        person, rest = naming.first_of(self.session.people, text) if text else (first, "")
        no_more(rest)
        if person not in choosing:
            raise Refused(f"There is no choice to make for {self.session.people[person][1]} just now.")
        if len(choosing) > 1 and not (text or self.audience.scripted):
            self.info(f"For {self.session.people[person].name}. For anyone else, type {name} and a name.")
        self._view_of(choosing[person]).commands[name]("")

    def _stunts(self, text: str) -> None:
        no_more(text)
        self.info(*Prep(self.session.scenario, self.session.settings.rules).stunts())

    def _summary(self, text: str) -> None:
        self.info(players.summary(self.session, text))

    def _undo(self, text: str) -> bool:
        session = self.session
        found = list(islice(session.typed(), wanted := times(text)))
        if len(found) < wanted:
            raise Refused(f"There are only {len(found)} to undo." if found else "There is nothing to undo.")
        page, at = session.record.pages[found[-1][0]], found[-1][1]
        value = page.answers[at].value
        ruled = isinstance(value, Override) and not isinstance(value.what, Ahead)
        said = [
            line.text
            for when, line in page.lines
            if when > at and line.kind in ("override", "table", "check")
        ]
        session.wind_back(*found[-1])
        self.view.rewound(
            f'Undone: "{said[0]}"'
            if said and ruled and not found[1:]
            else "Undone. The dice to come are the same."
        )
        return True

    def _help(self, topic: str) -> None:
        if topic:
            self.view.help(topic, self.commands)
        else:
            self.info(*help_at_table(self.commands))


def _may_be_command(text: str) -> bool:
    return len(text.partition(" ")[0]) >= _SHORTEST


def _only_commands(text: str) -> None:
    kind = NotUnderstood if _may_be_command(text) else Refused
    raise kind("Nobody has a move to make just now. Type help for the commands.")
