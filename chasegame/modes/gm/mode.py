"""A chase at a real table. The game master types for everyone, and may overrule anything."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from chasegame.analysis.walk import plan_of
from chasegame.engine.game import Chose, Throw
from chasegame.engine.table import NOBODY, Choice, Move, Plan
from chasegame.errors import Refused
from chasegame.modes.chase import prompts, situation
from chasegame.modes.chase.habits import habit
from chasegame.modes.chase.labels import by_the_rules
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.saving import Writer
from chasegame.modes.chase.sitting import Sitting
from chasegame.modes.commands import USAGE, Run, bound, listing
from chasegame.modes.gm import board, naming
from chasegame.modes.gm.correcting import correction
from chasegame.modes.gm.results import Round, read_dice
from chasegame.modes.gm.rulings import READERS, Ruling
from chasegame.modes.gm.session import GmSession
from chasegame.modes.gm.setup import Wishes, set_up
from chasegame.modes.matching import NotUnderstood
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Audience, Mistake, Prompt, Row
from chasegame.rules.chase import Chase
from chasegame.rules.turn import Part
from chasegame.story.shown import Line

_WELCOME = "Lines that start with {} are for reading aloud. Type help for what you can override."
_WITH_DICE = re.compile(r"([^=]{1,200}?),? (=.+|\d[\d ]*)")
_SHORTEST = 3  # letters that stand for a command where dice or nothing are expected


class GmMode(Mode):
    def __init__(self, audience: Audience, start: Wishes | GmSession, resumed: Path | None = None) -> None:
        super().__init__(audience)
        self._start, self._resumed = start, resumed
        self._saver: Saver | None = None
        self._explained: set[bool] = set()  # how to type a pool, and how to type one die
        self._called: tuple[int, str] | None = None  # whose dice came with their move, and the dice
        self._asked: tuple[str, Sequence[Row]] = ("", ())
        self._ruled = False
        self._correcting: Script[Ruling | None] | None = None

    @property
    def session(self) -> GmSession:
        assert isinstance(self.view.session, GmSession)
        return self.view.session

    def script(self) -> Script[None]:
        if isinstance(session := self._start, Wishes):
            session = yield from set_up(session)
            if not self.audience.scripted:
                self.info(_WELCOME.format(self.audience.aloud))
        saver = self._seat(session)
        while True:
            self.session.go_on()
            if self.view.follows_plan() or self._takes_called():
                continue
            self._show(self.session.read())
            saver.autosave()
            if self.session.chase.ending:
                self.view.announce()
                if self.audience.scripted:
                    return
            yield self.sitting.thinking(self._question())
            if correcting := self._correcting:
                self._correcting = None
                if ruling := (yield from correcting):
                    try:
                        self._rule(ruling)
                    except Refused as problem:
                        self.shown.append(Mistake(str(problem)))

    def leave(self) -> None:
        if self._saver and not self.session.chase.ending:
            self._saver.farewell()

    def _seat(self, session: GmSession) -> Saver:
        writer = Writer()
        saver = Saver(self, session.record.scenario.id, lambda: writer.contents(self.session), self._resumed)
        self.sitting = Sitting(self, session, saver)
        self.view, self._saver = self.sitting.view, saver
        own: dict[str, Run] = {name: partial(self._override, name) for name in READERS}
        self.commands = bound(
            self.sitting.commands | own | {"result": self._result, "undo": self._undo, "help": self._help},
            undo="take back your last answer or override",
            review="how the chase has gone for the lead's side",
        )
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
        question = self.session.question
        if self.session.chase.ending:
            ways = "The chase is over. Type quit, or review; undo or result goes back into it."
            return Ask(Prompt("over", "Finished", context=[ways]), _only_commands, self.commands)
        if isinstance(question, Choice):
            return self._choose(question)
        return self._throw(question) if question else self._pause()

    def _pause(self) -> Ask:
        session, chase = self.session, self.session.chase

        def take(text: str) -> None:
            if text.casefold() not in ("", "next"):
                _only_commands(text)
            session.play_round()

        lines = [f"After round {chase.round}:", *board.order(session, chase)]
        said, self.view.said = self.view.said, lines
        context = lines if self.audience.scripted or said != lines else []
        data = {**prompts.position(session, NOBODY), "options": [{"command": "next", "label": "Next round"}]}
        return self._put(
            Prompt("round", f"Round {chase.round + 1}", default="next", context=context, data=data), take
        )

    def _choose(self, choice: Choice) -> Ask:
        session, chase = self.session, self.session.chase
        usual = habit(session, choice) or plan_of(choice, chase.rules.autopilot(chase, choice))
        offers, default = self.view.offers(choice), ", ".join(map(chase.command, usual))
        if self.audience.scripted:
            prompt = prompts.for_scripts(session, choice, offers, default)
        else:  # a table wants the numbers to call out; the odds are there for the asking
            rows = [
                Row(each.command, (each.label if each.label.casefold() != each.command else ""), each.note)
                for each in offers
            ]
            context, warnings = (
                situation.intentions(session, chase, choice.who),
                situation.warnings(session, chase),
            )
            prompt = self.view.news(Prompt(choice.ask, "", rows, default, context, warnings))
        crew, asked = session.guide.asking(chase, choice), session.wording.asks[choice.ask]
        name = f"{session.name(choice.who)} ({crew})" if crew else session.name(choice.who)
        labelled = {each.label.casefold(): each.command for each in offers}

        def take(text: str) -> None:
            text = labelled.get(text.casefold(), text)
            self.view.make(self._moves_and_dice(choice, offers, text) if text else usual)

        ask = self._put(prompt._replace(label=f"{name}, {asked[0].lower()}{asked[1:]}"), take)
        return ask._replace(claims=lambda text: text.casefold() in labelled)

    def _moves_and_dice(self, choice: Choice, offers: Sequence[Offer], text: str) -> Plan:
        """A move may come with its roll, as in "extend 14". After a target's name, dice need an =."""
        if both := _WITH_DICE.fullmatch(text):
            with suppress(Refused):
                moves = self.view.read(choice, offers, both[1], self.commands)
                if both[2].startswith("=") or all(move == Move(move.verb) for move in moves):
                    self._called = choice.who, both[2]
                    return moves
        return self.view.read(choice, offers, text, self.commands)

    def _takes_called(self) -> bool:
        called, self._called, question = self._called, None, self.session.question
        if not called:
            return False
        try:
            if not isinstance(question, Throw) or question.who != called[0]:
                raise Refused("No roll of theirs was asked for next.")
            self.session.answer(read_dice(question.roll, called[1]), typed=False)  # one undo for the line
        except Refused as problem:
            self.shown.append(Mistake(f"The move stands, but {called[1][:60]} was not used. {problem}"))
            return False
        return True

    def _throw(self, throw: Throw) -> Ask:
        session, roll = self.session, throw.roll

        def take(text: str) -> None:
            if text.casefold() in ("", "roll"):
                session.roll_for_me()
                return
            try:
                session.answer(read_dice(roll, text))
            except Refused as problem:
                raise (NotUnderstood(str(problem)) if _may_be_command(text) else problem) from None

        prompt = prompts.for_throw(session, throw)
        if not self.audience.scripted:
            name = "" if throw.who == NOBODY else f"{session.name(throw.who)}, "
            for entry in session.game.begun:  # where nobody was asked, say what the move is
                if isinstance(entry, Chose) and entry.choice.who == throw.who and not entry.choice.moves[1:]:
                    name += f"{by_the_rules(session, Part(session.chase, entry.choice), entry.move)}: "
            against = roll.explain([1] * len(roll.dice)).against
            how = f"Throw {roll.wanted()}. Or type the total, like ={roll.total_like()}. Enter rolls for you."
            pool = len(roll.dice) > 1
            prompt = prompt._replace(
                label=f"{name}{roll.label}{against and f' against {against}'} ({roll.handful()})",
                context=[] if pool in self._explained else [how],
            )
            self._explained.add(pool)
        return self._put(prompt, take)

    def _put(self, prompt: Prompt, take: Callable[[str], None]) -> Ask:
        """Says what comes next. Options that an override left alone are not listed again."""
        coming = board.coming(self.session)
        data = {**prompt.data, "next": coming, "order": board.standing(self.session, self.session.chase)}
        last, self._asked = self._asked, (prompt.label, prompt.rows)
        if self._ruled and last == self._asked and not self.audience.scripted:
            prompt = prompt._replace(rows=(), words=[row.command for row in prompt.rows])
        self._ruled = False
        if prompt.rows or self.audience.scripted:
            prompt = prompt._replace(footer=coming)
        else:
            prompt = prompt._replace(context=[*prompt.context, coming])
        return Ask(prompt._replace(data=data), take, self.commands)

    def _rule(self, ruling: Ruling) -> bool:
        self.session.override(*ruling)
        self._ruled = True
        return True

    def _override(self, name: str, text: str) -> bool:
        if name == "order" and not text:
            self._show_order(self.session.chase)
            return False
        try:
            return self._rule(READERS[name](self.session, text))
        except Refused as problem:
            raise Refused(str(problem) if text else f"{problem}\nType: {name} {USAGE[name].takes}") from None

    def _result(self, text: str) -> bool:
        """With dice, the runner's last roll. Without, it asks which roll and what should come of it."""
        round = Round(self.session)
        made, dice = round.made, ""
        if text:
            who, dice = naming.runner_and_rest(self.session.scenario, text)
            made = [each for each in made if each.rolled.who == who]
        if not made:
            raise Refused(
                f"There is no {'such ' if text else ''}roll this round yet. For an earlier one, undo."
            )
        if dice:
            return self._rule(round.ruling(made[-1], read_dice(made[-1].rolled.roll, dice)))
        self._correcting, self._ruled = correction(round, made), True
        return True

    def _undo(self, _: str) -> bool:
        session = self.session
        latest = next(session.typed(), None)
        if latest is None:
            raise Refused("There is nothing to undo.")
        page, at = session.record.pages[latest[0]], latest[1]
        said = [line.text for when, line in page.lines if when > at and line.kind in ("override", "table")]
        session.wind_back(*latest)
        return self.view.rewound(f'Undone: "{said[0]}"' if said else "Undone. The dice to come are the same.")

    def _help(self, topic: str) -> None:
        if topic and topic not in self.commands:
            self.commands["rules"].run(topic)
        elif lines := listing({topic: self.commands[topic]} if topic else {}, 38):
            self.info(*lines)
        else:
            rulings = {name: each for name, each in self.commands.items() if name in (*READERS, "result")}
            others = [
                f"{name} {each.takes}".strip()
                for name, each in self.commands.items()
                if each.about and name not in rulings
            ]
            how = "At any prompt. Names and words can be cut short, and undo takes back any of these."
            self.info(how, *listing(rulings, 38), f"Also: {', '.join(others)}.")


def _may_be_command(text: str) -> bool:
    return len(text.partition(" ")[0]) >= _SHORTEST


def _only_commands(text: str) -> None:
    kind = NotUnderstood if _may_be_command(text) else Refused
    raise kind("Nobody has a move to make just now. Type help for the commands.")
