"""Shows a chase and puts its questions. Every mode that has a chase on show holds one of these."""

from collections.abc import Callable, Mapping, Sequence

from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.errors import Refused
from chasegame.modes import rules_text
from chasegame.modes.chase import prompts, situation
from chasegame.modes.chase.forecast import in_full
from chasegame.modes.chase.habits import habit
from chasegame.modes.chase.hint import hint
from chasegame.modes.chase.offers import Offer, offer
from chasegame.modes.chase.parsing import pick
from chasegame.modes.chase.review import Coach
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.why import why
from chasegame.modes.commands import Command, Run, listing
from chasegame.modes.mode import Ask, Mode
from chasegame.modes.shown import Chart, End, Mistake, Prompt
from chasegame.rules.ruleset import rule_set
from chasegame.story.shown import Line
from chasegame.words import counted

_RECAP = 6  # lines of story shown on coming back to a game


class Presenter:
    def __init__(self, mode: Mode, session: Session) -> None:
        self.mode, self.session, self.coach = mode, session, Coach(session)
        self.planned: list[Move] = []  # the rest of a line that answered several questions
        self.said: Sequence[str] = ()  # of the position, this round
        self._footers: set[str] = set()

    def switch(self, session: Session) -> None:
        self.session, self.coach = session, Coach(session)

    def show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.chase:
                self.said = ()
                if line.chase.round == 1 and (cast := situation.introductions(self.session)):
                    self.mode.shown.append(Line("cast", "\n".join(cast)))
            self.mode.shown.append(situation.track(self.session, line.chase) if line.chase else line)

    def recap(self) -> None:
        """For a loaded game."""
        session = self.session
        told = [line for line in session.record.lines[1:] if line.kind in ("story", "note")]
        self.mode.shown += [Line("title", session.scenario.title), *told[-_RECAP:]]
        self.mode.shown.append(situation.track(session, session.chase))
        if session.cut_short:
            changed = "A rule has changed since this save, so its last round goes on from where they part."
            self.mode.shown.append(Mistake(changed))

    def rewound(self, message: str) -> bool:
        self.said = ()
        self.mode.info(message)
        self.mode.shown.append(situation.track(self.session, self.session.chase))
        return True

    def announce(self) -> None:
        session, chase = self.session, self.session.chase
        ending = chase.ending
        assert ending
        data: dict[str, object] = {"winner": ending.winner, "ending": ending.kind, "rounds": chase.round}
        if ending.by != NOBODY or (chase.lead_changes() and ending.kind != "wrecked"):
            data["by"] = session.scenario.cast[chase.lead if ending.by == NOBODY else ending.by].id
        if session.settings.player == NOBODY:
            verdict = "The lead's side wins" if ending.winner == "lead" else "The pursuers win"
        else:
            verdict = "You win" if session.won else "You lose"
        self.mode.shown.append(End(f"{verdict}, after {counted(chase.round, 'round')}.", data))

    def follows_plan(self) -> bool:
        if self.planned and self.session.question and self.session.game.accepts(self.planned[0]):
            self.session.answer(self.planned.pop(0), typed=False)  # so that one undo takes back the plan
            return True
        self.planned = []
        return False

    def offers(self, choice: Choice) -> list[Offer]:
        return [offer(self.session, self.session.chase, choice, move) for move in choice.moves]

    def news(self, prompt: Prompt) -> Prompt:
        """Says each thing about the position once a round."""
        said, self.said = self.said, (*prompt.context, *prompt.warnings)
        news = " · ".join(line for line in prompt.context if line not in said)
        warnings = [line for line in prompt.warnings if line not in said]
        return prompt._replace(context=[news] if news else [], warnings=warnings)

    def ask_choice(
        self, choice: Choice, commands: Mapping[str, Command], make: Callable[[Sequence[Move]], None]
    ) -> Ask:
        offers, usual = self.offers(choice), habit(self.session, choice)
        prompt = prompts.for_choice(self.session, choice, offers, usual)
        if not self.mode.audience.scripted:
            prompt = self.news(prompt)._replace(footer="" if choice.ask in self._footers else prompt.footer)
            if prompt.footer:  # each question's caveat is given once a game
                self._footers.add(choice.ask)
        return Ask(
            prompt, lambda text: make(self.read(choice, offers, text, commands) if text else usual), commands
        )

    def read(
        self, choice: Choice, offers: Sequence[Offer], text: str, others: Mapping[str, Command]
    ) -> Sequence[Move]:
        session, chase = self.session, self.session.chase
        exact = text.isdecimal() or any(text.casefold() == option.command for option in offers)
        if not exact and (plan := session.guide.plan(chase, choice, text)):
            return plan
        rules = rule_set(chase.rules.name)
        return [
            pick(text, offers, session.wording.moves, lambda verb: rules.refusal(chase, choice, verb), others)
        ]

    def make(self, moves: Sequence[Move]) -> None:
        if not moves:
            raise Refused("Type a number or a move, or help.")
        self.session.answer(moves[0])
        self.planned = list(moves[1:])

    def ask_throw(self, throw: Throw, commands: Mapping[str, Command]) -> Ask:
        def take(text: str) -> None:
            if text.casefold() in ("", "roll"):
                self.session.roll_for_me()
            else:
                self.session.answer(throw.roll.parse(text))

        return Ask(prompts.for_throw(self.session, throw), take, commands)

    @property
    def commands(self) -> dict[str, Run]:
        """Those that change nothing."""
        return {
            "look": self._look,
            "status": self.status,
            "odds": self._odds,
            "why": lambda _: self.mode.info(*why(self.session)),
            "hint": self._hint,
            "rules": lambda topic: self.mode.info(rules_text.look_up(self.session.settings.rules, topic)),
            "review": self.review,
        }

    def help(self, topic: str, commands: Mapping[str, Command]) -> None:
        if topic:
            self.commands["rules"](topic)
            return
        how = "Choose by number, by word or its first letters, or in plain words."
        self.mode.info(f"{how} Enter takes what is in brackets.", *listing(commands))

    def _look(self, _: str) -> None:
        track = situation.track(self.session, self.session.chase)
        self.mode.info(track.heading, track.sentence, *situation.look(self.session, self.session.chase))

    def status(self, _: str) -> None:
        session = self.session
        heading = situation.track(session, session.chase).heading
        self.mode.info(heading, *situation.status(session, session.chase), f"Seed {session.settings.seed}.")

    def _choice(self) -> Choice:
        if not isinstance(choice := self.session.question, Choice):
            raise Refused("There is no choice to make just now.")
        return choice

    def _odds(self, _: str) -> None:
        choice, lines = self._choice(), []
        for option in self.offers(choice):
            lines.append(" · ".join(filter(None, (option.command, option.note))))
            lines += [f"  {line}" for line in in_full(self.session, self.session.chase, choice, option)]
        self.mode.info(*lines)

    def _hint(self, _: str) -> None:
        choice = self._choice()
        self.mode.shown.append(hint(self.session, self.session.chase, choice, self.offers(choice)))

    def review(self, _: str = "") -> None:
        session, review = self.session, self.coach.review()
        whose = f"The chance of {session.scenario.lead.name}'s side"
        if review.chart:
            self.mode.shown.append(
                Chart(whose if session.settings.player == NOBODY else "Your chance of winning", review.chart)
            )
        self.mode.info(*review.remarks)

    def await_chances(self) -> None:
        self.session.study.make(self.session.matchup(self.session.settings.player), at_once=True)
