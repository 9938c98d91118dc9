"""A chase that is being played for keeps: it is saved, and can be undone, retried and annotated."""

from collections.abc import Mapping
from functools import partial

from chasegame.engine.table import NOBODY, Choice
from chasegame.errors import Refused
from chasegame.modes.chase import ordering, orders
from chasegame.modes.chase.anticipating import anticipate
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.vocabulary import stunts_of
from chasegame.modes.commands import Command, Run, confirmed, times, undone
from chasegame.modes.matching import word
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Info, Prompt
from chasegame.rules.effects import End, Remove
from chasegame.rules.terms import GONE
from chasegame.saves import seen


class Sitting:
    def __init__(self, mode: Mode, session: Session, saver: Saver) -> None:
        self.mode, self.view, self.saver = mode, Presenter(mode, session), saver
        self.view.whole = not (mode.audience.scripted or session.settings.table)
        self._returned = False
        self._set_off: Session | None = None  # the game whose party has had its first orders
        self._first_use = ""  # what is still to be said of standing orders
        self._suggested: set[str] = set()
        self._skipped: tuple[tuple[int, int], Choice] | None = (
            None  # the first that a standing order answered
        )

    @property
    def session(self) -> Session:
        return self.view.session

    def switch(self, session: Session) -> None:
        """Go on with another game, and leave this one's save as it is."""
        self.saver.branch()
        self.view.switch(session)

    def next_question(self, commands: Mapping[str, Command]) -> Script[bool]:
        """Plays on to the next question and asks it, or else to the end of a round. False at the ending."""
        session, view, live = self.session, self.view, self.mode.audience.live
        if view.whole and self._set_off is not session and orders.setting_off(session):
            session.tell()
            view.show(session.read())
            yield self._with_orders(Ask(orders.pause(session), self._start, self._advising(commands)))
            return True
        session.play_round(tell=False)
        while not self._insists() and self._follows():
            session.play_round(tell=False)
        if session.game.played and not session.question:  # a round has just ended
            self._forgo()
        session.tell()  # all at once, so that a standing order does not cut a paragraph in two
        question = session.question
        if view.whole and isinstance(question, Choice):
            session.set_scene()
        view.show(session.read())
        if question or session.chase.ending or live:
            self.saver.autosave()
        if session.chase.ending:
            self.remember()
            return False
        if isinstance(question, Choice):
            if view.whole and (news := orders.of_a_party(session)):
                session.standing = session.standing._replace(explained=True)
                self.mode.info(news)
            elif self._first_use and not session.hasty:
                self.mode.info(self._first_use)
                self._first_use = ""
            yield self.thinking(self._with_orders(view.ask_choice(question, commands, view.make)))
        elif question:
            yield self.thinking(self._with_orders(view.ask_throw(question, commands)))
        elif live and not session.settings.people:
            yield Ask(Prompt("pause", "Next round", default="Enter"), lambda text: None, commands)
        elif view.whole and (order := orders.overdue(session)) and order not in self._suggested:
            self._suggested.add(order)
            yield self._with_orders(Ask(orders.pause(session), orders.none_given, self._advising(commands)))
        return True

    def _forgo(self) -> None:
        """A planned stunt that an obstacle or the like has forestalled must not vanish without a word."""
        session = self.session
        for who, plan in session.standing.plans:
            own = stunts_of(session.chase, who)
            for stunt in (own[each.what] for each in plan if each.verb == "stunt" and each.what in own):
                session.note(f"You get no chance to {stunt.deed}.", "story")

    def _advising(self, commands: Mapping[str, Command]) -> Mapping[str, Command]:
        def hint(_: str) -> None:
            order = ordering.suggested(self.session.chase)
            why = "It would make the party faster." if order else "The orders are good as they stand."
            self.mode.shown.append(Info(f"Best: {order or 'none'}. {why}", {"best": order or "none"}))

        return {name: each._replace(run=hint) if name == "hint" else each for name, each in commands.items()}

    def _start(self, text: str) -> None:
        orders.none_given(text)
        self._set_off = self.session

    def remember(self) -> None:
        """So that later games prefer other lines."""
        seen.add(mark for line in self.session.record.lines for mark in line.marks)

    def _follows(self) -> bool:
        """Notes the first time that it is a standing order and not a plan that answers."""
        session, choice = self.session, self.session.question
        news = isinstance(choice, Choice) and self.view.whole and orders.first_use(session, choice)
        where = len(session.record.pages) - 1, len(session.record.pages[-1].answers)
        if not self.view.follows_plan():
            return False
        if news and isinstance(choice, Choice) and not self.mode.audience.live:
            self._skipped = where, choice
        if news:
            session.standing = session.standing._replace(explained=True)
            self._first_use = "" if session.standing.orders else news  # whoever has given one knows
        return True

    def _with_orders(self, ask: Ask) -> Ask:
        words = [*ask.prompt.words, *orders.completions(self.session)]
        return ask._replace(prompt=ask.prompt._replace(words=words), aside=self._order)

    def _goes_back(self, text: str) -> bool:
        """A pipe's first line may be for a small question that came before the first plan."""
        session, now = self.session, self.session.question
        if not (self._skipped and isinstance(now, Choice)) or any(session.typed()):
            return False
        where, choice = self._skipped
        named = [each for each in choice.moves if text.casefold() in (each.verb, session.chase.command(each))]
        if not named or any(each.verb == named[0].verb for each in now.moves):
            return False
        session.wind_back(*where)
        session.standing = session.standing._replace(stepping=True)
        self.view.make((named[0],))
        return True

    def _order(self, text: str) -> bool | None:
        session = self.session
        if self._goes_back(text):
            return True
        before, party = session.standing, session.chase.party
        if not (words := orders.obey(session, text, self.view.offers if self.view.whole else None)):
            return None
        self.mode.info(words)
        self.saver.autosave()
        changed = set(before.orders) ^ set(session.standing.orders)
        own = any(order.who == session.settings.player for order in changed)
        return own or party != session.chase.party  # so the plans may differ

    def _orders(self, text: str) -> bool:
        session = self.session
        if session.settings.player == NOBODY:
            raise Refused("You are only watching, and have nobody to give orders to.")
        if text:
            asks = word(text, ("ask", "usual"), "way to take orders") == "ask"
            session.standing = session.standing._replace(asks=asks, stepping=False, explained=True)
        lines = orders.listing(session)
        self.mode.info(*([orders.asking(session)] if text else lines))
        return bool(text)

    def _surrender(self, text: str) -> bool:
        session = self.session
        chase, who = session.chase, session.settings.player
        if who == NOBODY or chase.ending or chase.runners[who].status == GONE:
            raise Refused("You have no chase to give up.")
        captor = min(chase.foes(who), key=lambda each: chase.runners[each].band, default=NOBODY)
        if who == chase.lead and captor == NOBODY:
            raise Refused("Nobody is near enough to take your surrender.")
        if chase.lead_changes():
            raise Refused("Nobody takes prisoners in a race. Type restart or quit.")
        if not confirmed("surrender", text, "Give up the chase?"):
            self.mode.info("You keep going.")
            return False
        if not chase.round:
            raise Refused("The chase has not begun.")
        session.answer(Override(End("caught"), captor) if who == chase.lead else Override(Remove(), who))
        self.mode.info("You give up.")
        return True

    def _insists(self) -> bool:
        """A question that the player has gone back to is put again, whatever the standing orders."""
        insists, self._returned = self._returned, False
        return insists

    def thinking(self, ask: Ask) -> Ask:
        """Lets the opponents prepare while this is being asked."""
        session, choice = self.session, self.session.question
        if isinstance(choice, Choice):
            session.study.limber_up(session.chase, Mode.answered_at)
        session.study.begin(session.matchup(session.settings.player))
        if not isinstance(choice, Choice) or session.settings.table:
            return ask
        return ask._replace(meanwhile=partial(session.study.pondering, partial(anticipate, self.view)))

    @property
    def commands(self) -> dict[str, Run]:
        own: dict[str, Run] = {"undo": self.undo, "retry": self.retry, "note": self._note}
        if not self.session.settings.table:
            own |= {"orders": self._orders, "surrender": self._surrender, "again": self.mode.repeat}
        return self.view.commands | self.saver.commands | own

    def undo(self, text: str) -> bool:
        wanted = times(text)
        words = undone(sum(self.session.undo() for _ in range(wanted)), wanted)
        self._returned = True
        return self.view.rewound(f"{words} The dice to come are the same.")

    def retry(self, number: str) -> bool:
        self.switch(self.view.coach.retry(number or "1"))
        self._returned = True
        return self.view.rewound("Back to that moment, with fresh dice.")

    def _note(self, text: str) -> None:
        self.session.note(noted(self.mode, text))
        self.session.read()
        self.saver.autosave()


def noted(mode: Mode, text: str) -> str:
    if not text:
        raise Refused("Type note and then your text. It is kept in the story.")
    mode.info(f"Noted: {text}")
    return text
