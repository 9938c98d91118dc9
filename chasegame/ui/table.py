"""A chase at a real table. The game master types for everyone, and may overrule anything."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from chasegame.engine.game import Choice, Chose, Throw
from chasegame.engine.table import NOBODY, Move
from chasegame.errors import Refused
from chasegame.odds import Odds
from chasegame.play import situation
from chasegame.play.habits import habit
from chasegame.play.offers import Offer, label, offer
from chasegame.play.parsing import NotUnderstood
from chasegame.referee import board
from chasegame.referee.calls import Call
from chasegame.referee.results import read_dice
from chasegame.referee.session import TableSession
from chasegame.rules.chase import Chase
from chasegame.story.shown import Line
from chasegame.ui import questions
from chasegame.ui.evening import farewell
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Prompt, Quit, Row
from chasegame.ui.table_asides import TABLE_ASIDES

_NO_ODDS = Odds({}, {}, ())
_WITH_DICE = re.compile(r"([^=]{1,200}?),? (=.+|\d[\d ]*)")
_SHORTEST = 3  # letters that stand for a command where dice or nothing are expected


class TablePlay(Play):
    asides = TABLE_ASIDES
    session: TableSession
    _explained: frozenset[bool] = frozenset()  # how to type a pool, and how to type one die
    _called: tuple[int, str] | None = None  # whose dice came with their move, and the dice
    _asked: tuple[str, Sequence[Row]] = ("", ())
    _ruled = False

    def host(self) -> None:
        """Until the game master leaves, or a script's chase ends."""
        try:
            while True:
                self.run()
                self.announce()
                if self.screen.scripted:
                    return
                ways = "Type quit, or review; undo or result goes back into it."
                self.ask(Prompt("over", "Finished", context=[f"The chase is over. {ways}"]), _only_commands)
        except (Quit, KeyboardInterrupt):
            farewell(self)

    def run(self) -> None:
        while True:
            session = self.session
            session.go_on()
            question = session.question
            if self._follows_plan(question) or self._takes_called(question):
                continue
            self.show(session.read())
            self.autosave()
            if session.chase.ending:
                return
            if isinstance(question, Choice):
                self.choose(question)
            elif question:
                self.throw(question)
            else:
                self.pause()

    def show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.kind == "story" and not self.screen.scripted:
                line = line._replace(text=f"{self.screen.aloud} {line.text}")
            super().show([line])
            if line.chase and line.chase.round == 1:
                self.show_order(line.chase)

    def show_order(self, chase: Chase[Any]) -> None:
        self.screen.info("\n".join(["The order:", *board.order(self.session, chase)]))

    def recap(self) -> None:
        super().recap()
        if (
            self.session.chase.round and self.session.game.question
        ):  # the pause between rounds shows it anyway
            self.show_order(self.session.chase)

    def rule(self, call: Call) -> None:
        self.session.override(*call)
        self.moved = self._ruled = True

    def pause(self) -> None:
        session, chase = self.session, self.session.chase

        def take(text: str) -> None:
            if text.casefold() not in ("", "next"):
                _only_commands(text)
            session.play_round()

        lines = [f"After round {chase.round}:", *board.order(session, chase)]
        shown, self._shown = self._shown, lines
        context = lines if self.screen.scripted or shown != lines else []
        data = {
            **questions.position(session, NOBODY),
            "options": [{"command": "next", "label": "Next round"}],
        }
        self.put(
            Prompt("round", f"Round {chase.round + 1}", default="next", context=context, data=data), take
        )

    def choose(self, choice: Choice) -> None:
        session, chase = self.session, self.session.chase
        usual = habit(session, choice) or [chase.rules.autopilot(chase, *choice)]
        if self.screen.scripted:
            self.work_out_odds()
            prompt = questions.for_choice(session, choice, self.offers, usual)
        else:
            prompt = self._without_odds(choice)._replace(
                default=", ".join(chase.command(move) for move in usual)
            )
        crew, asked = session.guide.asking(chase, choice), session.wording.asks[choice.ask]
        name = session.name(choice.who) + f" ({crew})" * bool(crew)
        prompt = prompt._replace(label=f"{name}, {asked[0].lower()}{asked[1:]}")
        self.put(prompt, lambda text: self.make(self._moves_and_dice(choice, text) if text else usual))

    def _without_odds(self, choice: Choice) -> Prompt:
        """A table wants the numbers to call out. The odds are there for the asking."""
        session, chase = self.session, self.session.chase
        self.offers = [
            Offer(
                move,
                chase.command(move),
                label(session, chase, choice, move),
                session.guide.note(chase, choice, move),
                _NO_ODDS,
            )
            for move in choice.moves
        ]
        rows = [
            Row(each.command, each.label * (each.label.casefold() != each.command), each.note)
            for each in self.offers
        ]
        context, warnings = (
            situation.intentions(session, chase, choice.who),
            situation.warnings(session, chase),
        )
        shown, self._shown = self._shown, (*context, *warnings)
        news = " · ".join(line for line in context if line not in shown)
        return Prompt(
            choice.ask, "", rows, "", [news] * bool(news), [line for line in warnings if line not in shown]
        )

    def _moves_and_dice(self, choice: Choice, text: str) -> Sequence[Move]:
        """A move may come with its roll, as in "extend 14". After a target's name, dice need an =."""
        if both := _WITH_DICE.fullmatch(text):
            with suppress(Refused):
                moves = self.read_moves(choice, both[1])
                if both[2].startswith("=") or all(move == Move(move.verb) for move in moves):
                    self._called = choice.who, both[2]
                    return moves
        return self.read_moves(choice, text)

    def _takes_called(self, question: Choice | Throw | None) -> bool:
        called, self._called = self._called, None
        if not called:
            return False
        try:
            if not isinstance(question, Throw) or question.who != called[0]:
                raise Refused("No roll of theirs was asked for next.")
            self.session.answer(read_dice(question.roll, called[1]), typed=False)  # one undo for the line
        except Refused as problem:
            self.screen.error(f"The move stands, but {called[1][:60]} was not used. {problem}")
            return False
        return True

    def work_out_odds(self) -> None:
        if isinstance(choice := self.session.question, Choice):
            self.offers = [offer(self.session, self.session.chase, choice, move) for move in choice.moves]

    def throw(self, throw: Throw) -> None:
        session, roll = self.session, throw.roll

        def take(text: str) -> None:
            if text.casefold() in ("", "roll"):
                session.roll_for_me()
                return
            try:
                session.answer(read_dice(roll, text))
            except Refused as problem:
                raise (NotUnderstood(str(problem)) if _may_be_command(text) else problem) from None

        prompt = questions.for_throw(session, throw)
        if not self.screen.scripted:
            name = "" if throw.who == NOBODY else f"{session.name(throw.who)}, "
            for entry in session.game.begun:
                if isinstance(entry, Chose) and entry.choice.who == throw.who and not entry.choice.moves[1:]:
                    name += (
                        f"{label(session, session.chase, *entry)}: "  # nobody was asked, so say what it is
                    )
            against = "".join(roll.explain([1] * len(roll.dice)).brief.partition(" against ")[1:])
            how = f"Throw {roll.wanted()}. Or type the total, like ={roll.total_like()}. Enter rolls for you."
            pool = len(roll.dice) > 1
            prompt = prompt._replace(
                label=f"{name}{roll.label}{against} ({roll.wanted().partition(':')[0].removeprefix('one ')})",
                context=[how] * (pool not in self._explained),
            )
            self._explained |= {pool}
        self.put(prompt, take)

    def put(self, prompt: Prompt, take: Callable[[str], None]) -> None:
        """Asks, and says what comes next. Options that an override left alone are not listed again."""
        coming = board.coming(self.session)
        data = {**prompt.data, "next": coming, "order": board.standing(self.session, self.session.chase)}
        last, self._asked = self._asked, (prompt.label, prompt.rows)
        if self._ruled and last == self._asked and not self.screen.scripted:
            prompt = prompt._replace(rows=(), words=[row.command for row in prompt.rows])
        self._ruled = False
        if prompt.rows or self.screen.scripted:
            prompt = prompt._replace(footer=coming)
        else:
            prompt = prompt._replace(context=[*prompt.context, coming])
        self.ask(prompt._replace(data=data), take)

    def _handle(self, text: str, take: Callable[[str], None]) -> bool:
        """A move's full label comes before a command that starts with the same word."""
        if isinstance(self.session.question, Choice):
            text = next(
                (each.command for each in self.offers if each.label.casefold() == text.casefold()), text
            )
        return super()._handle(text, take)


def _may_be_command(text: str) -> bool:
    return len(text.partition(" ")[0]) >= _SHORTEST


def _only_commands(text: str) -> None:
    kind = NotUnderstood if _may_be_command(text) else Refused
    raise kind("Nobody has a move to make just now. Type help for the commands.")
