"""Plays one chase on a screen: shows the story, asks each question, and saves after each answer."""

from collections.abc import Callable, Sequence

from chasegame.coach.review import Coach
from chasegame.engine.game import Choice, Throw
from chasegame.engine.table import NOBODY, Move
from chasegame.errors import Refused
from chasegame.play import situation
from chasegame.play.habits import habit
from chasegame.play.offers import Offer, offer
from chasegame.play.parsing import NotUnderstood, pick
from chasegame.play.session import Session
from chasegame.rules.endings import winner
from chasegame.saves.keeper import Keeper
from chasegame.saves.notebook import Notebook
from chasegame.story.shown import Line
from chasegame.ui import keeping, questions
from chasegame.ui.asides import ASIDES
from chasegame.ui.screens.screen import Prompt, Screen, cleaned
from chasegame.words import counted

_RECAP = 6  # lines of story shown on coming back to a game


class Play:
    """Subclasses teach, referee or link chases by overriding the small methods."""

    asides = ASIDES

    def __init__(self, screen: Screen, session: Session, keeper: Keeper) -> None:
        self.screen: Screen = screen
        self.session: Session = session
        self.keeper = keeper
        self.coach = Coach(session)
        self.offers: list[Offer] = []
        self.moved = False  # an aside has taken the game somewhere else
        self._planned: list[Move] = []
        self._notebook = Notebook(session)
        self._shown: Sequence[str] = ()
        self._footers: set[str] = set()

    def run(self) -> None:
        """To the end of the chase. Raises Quit."""
        while True:
            self.session.play_round()
            question = self.session.question
            if self._follows_plan(question):
                continue
            self.show(self.session.read())
            if question or self.session.chase.ending or self.screen.live:
                self.autosave()
            if self.session.chase.ending:
                self._notebook.write()
                return
            if isinstance(question, Choice):
                self.choose(question)
            elif question:
                self.throw(question)
            elif self.screen.live and not self.session.settings.people:
                self.ask(Prompt("pause", "Next round", default="Enter"), lambda text: None)

    def _follows_plan(self, question: Choice | Throw | None) -> bool:
        if self._planned and question and self.session.game.accepts(self._planned[0]):
            self.session.answer(self._planned.pop(0), typed=False)  # so that one undo takes back the plan
            return True
        self._planned = []
        return False

    def show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.chase:
                self._shown = ()
                if line.chase.round == 1 and (cast := situation.introductions(self.session)):
                    self.screen.story(Line("cast", "\n".join(cast)))
                self.screen.track(situation.track(self.session, line.chase))
            else:
                self.screen.story(line)

    def recap(self) -> None:
        """Set the scene again for a loaded game."""
        session = self.session
        self.screen.story(Line("title", session.scene.title))
        self.show([line for line in session.record.lines[1:] if line.kind in ("story", "note")][-_RECAP:])
        self.screen.track(situation.track(session, session.chase))
        if session.cut_short:
            self.screen.error(
                "A rule has changed since this save, so its last round goes on from where they part."
            )

    def rewound(self, message: str) -> None:
        self.moved, self._shown = True, ()
        self.screen.info(message)
        self.screen.track(situation.track(self.session, self.session.chase))

    def switch(self, session: Session) -> None:
        """Go on with another game, and leave this one's save as it is."""
        self.session, self.coach, self.keeper = session, Coach(session), Keeper(session.record.scenario.id)

    def autosave(self) -> None:
        keeping.autosave(self.keeper, self.keeper.contents(self.session))

    def choose(self, choice: Choice) -> None:
        session = self.session
        self.offers = [offer(session, session.chase, choice, move) for move in choice.moves]
        usual = habit(session, choice)
        prompt = questions.for_choice(session, choice, self.offers, usual)
        if not self.screen.scripted:
            # Say each thing about the position once a round, and each question's caveat once a game.
            shown, self._shown = self._shown, (*prompt.context, *prompt.warnings)
            news = " · ".join(line for line in prompt.context if line not in shown)
            prompt = prompt._replace(
                context=[news] * bool(news),
                warnings=[line for line in prompt.warnings if line not in shown],
                footer="" if choice.ask in self._footers else prompt.footer,
            )
            if prompt.footer:
                self._footers.add(choice.ask)
        self.ask(prompt, lambda text: self.make(self.read_moves(choice, text) if text else usual))

    def read_moves(self, choice: Choice, text: str) -> Sequence[Move]:
        session = self.session
        guide, chase, wording = session.guide, session.chase, session.wording
        exact = text.isdecimal() or any(text.casefold() == option.command for option in self.offers)
        if not exact and (plan := guide.plan(chase, choice, text)):
            return plan

        def refusal(verb: str) -> str:
            return wording.refusals[guide.refusal(chase, choice, verb)]

        return [pick(text, self.offers, wording.moves, refusal, self.asides)]

    def make(self, moves: Sequence[Move]) -> None:
        if not moves:
            raise Refused("Type a number or a move, or help.")
        self.session.answer(moves[0])
        self._planned = list(moves[1:])

    def throw(self, throw: Throw) -> None:
        def take(text: str) -> None:
            if text.casefold() in ("", "roll"):
                self.session.roll_for_me()
            else:
                self.session.answer(throw.roll.parse(text))

        self.ask(questions.for_throw(self.session, throw), take)

    def ask(self, prompt: Prompt, take: Callable[[str], None]) -> None:
        """Until `take` accepts a line, or an aside moves the game. `take` raises Refused for a mistake."""
        prompt = prompt._replace(words=[*prompt.words, *(name for name in self.asides if name.isalpha())])
        self.moved = again = False
        self.think_ahead()
        while not self.moved:
            text = self.screen.ask(prompt, again)
            again = True
            try:
                if self._handle(cleaned(text), take):
                    return
            except Refused as mistake:
                self.screen.error(str(mistake))

    def think_ahead(self) -> None:
        if self._notebook.judge is not self.session.opponents.judge:
            self._notebook = Notebook(self.session)
        self._notebook.prepare(self.session)

    def _handle(self, text: str, take: Callable[[str], None]) -> bool:
        word, _, rest = text.partition(" ")
        word, rest = word.casefold(), rest.strip()
        if word not in self.asides:
            try:
                take(text)
                return True
            except NotUnderstood:
                # The first letters of a move come first, then those of a command.
                begun = [name for name in self.asides if name.startswith(word) and name != "overwrite"]
                if len(begun) != 1:
                    raise
                word = begun[0]
        self.asides[word].run(self, rest)
        return False

    def announce(self) -> None:
        chase, cast = self.session.chase, self.session.scene.cast
        data: dict[str, object] = {"winner": winner(chase), "ending": chase.ending, "rounds": chase.round}
        if chase.by != NOBODY or (chase.scene.catch == "overtake" and chase.ending != "wrecked"):
            data["by"] = cast[chase.lead if chase.by == NOBODY else chase.by].id
        if self.session.settings.player == NOBODY:
            verdict = "The lead's side wins" if data["winner"] == "lead" else "The pursuers win"
        else:
            verdict = "You win" if self.session.won else "You lose"
        self.screen.end(f"{verdict}, after {counted(chase.round, 'round')}.", data)
