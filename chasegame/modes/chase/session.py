"""Runs a chase: the computer and the dice answer what they can, and the rest waits for a person."""

from collections.abc import Hashable, Iterator
from typing import Any

from chasegame.analysis.estimate import Estimate
from chasegame.analysis.pairs import supposing
from chasegame.analysis.plans import obeying
from chasegame.analysis.standing import Standing
from chasegame.analysis.study import Matchup, Study
from chasegame.engine.dice import Faces
from chasegame.engine.game import Game, Throw
from chasegame.engine.seeds import Tape, streams
from chasegame.engine.table import Choice, Move
from chasegame.levels import DEFAULT_LEVEL, Policy
from chasegame.modes.chase import checkpoint
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.record import Answer, Page, Record
from chasegame.rules.chase import REAL, Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import LEADS
from chasegame.story.narrator import Narrator
from chasegame.story.shown import Line
from chasegame.wording import wording


class Session:
    def __init__(self, record: Record, study: Study | None = None) -> None:
        self.record, self.scenario, self.settings = record, record.scenario, record.settings
        rules = self.settings.rules
        self.guide, self.wording = guide_to(rules), wording(rules)
        self.study = study or Study(self.scenario, rules)
        self.opponents = self.study.opponents
        self.narrator = Narrator(
            self.scenario, rules, self.settings.seed, self.settings.player, self.settings.seen
        )
        self.dice, self.luck = map(Tape, streams(self.settings.seed))
        self.unread: list[Line] = []
        self.game: Game[Chase] = Game(Chase(self.scenario, rule_set(rules)))
        self.figures: dict[Hashable, dict[Hashable, Any]] = {}  # of the options in hand, or soon to come
        self._expected: dict[Hashable, Move] = {}  # in this round
        self.cut_short = False  # the saved answers of this round did not all fit the rules
        if record.pages:
            self._resume()
        else:
            self._turn_page()
            self._write(self.narrator.opening(self.chase))

    @property
    def chase(self) -> Chase:
        return self.game.state

    @property
    def question(self) -> Choice | Throw | None:
        """What a person must answer now, if anything."""
        question = self.game.question
        if isinstance(question, Choice):
            return question if question.who in self.settings.people and not question.menu.standing else None
        return question if question and self.settings.manual and question.roll.typed else None

    @property
    def hasty(self) -> bool:
        """Nobody should wait for the first prompt while an opponent prepares."""
        return bool(self.settings.people) and self.chase.round == 1 and not any(self.typed())

    @property
    def guessing(self) -> bool:
        """Whether the odds must make do with the opponents' hasty choices."""
        return self.hasty and not self.study.is_ready

    @property
    def standing(self) -> Standing:
        return self.record.pages[-1].standing

    @standing.setter
    def standing(self, standing: Standing) -> None:
        page = self.record.pages[-1]
        if standing != page.standing:
            page.standing, page.text = standing, ""

    @property
    def won(self) -> bool:
        """Whether the player's side has won the finished chase."""
        return bool(
            self.chase.ending and self.chase.ending.team == self.chase.runners[self.settings.player].team
        )

    def matchup(self, who: int) -> Matchup:
        """For this runner's chance: a person's side plays well, and any other as it has been set to."""
        team, settings = self.chase.runners[max(who, 0)].team, self.settings
        levels = [DEFAULT_LEVEL if each == "ace" else each for each in (settings.lead, settings.pursuers)]
        if who in settings.people:
            levels[team != LEADS] = DEFAULT_LEVEL
        return Matchup(levels[0], levels[1], team)

    def estimate(self, who: int) -> Estimate | None:
        """None until it is known."""
        self.study.begin(matchup := self.matchup(who))
        return self.study.estimate(matchup)

    def play_round(self, tell: bool = True) -> None:
        """Go on until a person must answer, or to the end of this round or else the next."""
        self.open_round()
        while self.game.question and not self.question:
            self._give(self.computed(), typed=False)
        if tell:
            self.tell()

    def open_round(self) -> None:
        if self.game.question is None and not self.chase.ending:
            self.tell()
            self._turn_page()

    def advance(self) -> None:
        """Go on until a person must answer, or the chase ends."""
        self.play_round()
        while not self.question and not self.chase.ending:
            self.play_round()

    def answer(self, value: Move | Faces | Override, typed: bool = True) -> None:
        if isinstance(value, Move):
            self.luck.at += 1
        elif not isinstance(value, Override):
            self.dice.at += len(value)
        self._give(value, typed)

    def computed(self) -> Move | Faces:
        """The answer of the computer or the dice to the present question. It uses up their numbers."""
        question, chase = self.game.question, self.chase
        assert question
        if isinstance(question, Throw):
            return question.roll.throw(self.dice)
        if question.menu.standing and question.who in self.settings.people:
            self.luck.at += 1
            return question.moves[0]
        return self._decided(chase, question, self.luck(), self.hasty)

    def expected(self, chase: Chase, choice: Choice) -> Move | None:
        """What the computer will choose if it comes to this, where that can be told."""
        if chase.roles[choice.who] in self.settings.people:
            if choice.ask != "crew":
                return None
        elif self._policy(chase, choice.who) == "random":
            return None
        if (key := (chase.key(), choice.who, choice.menu, self.conditions)) not in self._expected:
            self._expected[key] = self._decided(supposing(chase, REAL), choice, 0.5, self.guessing)
        return self._expected[key]

    def foretold(self, chase: Chase, choice: Choice) -> Move | None:
        """The same, but only of good play, and never a guess, which might hide a threat."""
        sure = self._policy(chase, choice.who) in ("seasoned", "ace") and not self.guessing
        return self.expected(chase, choice) if sure else None

    @property
    def conditions(self) -> Hashable:
        """All but the position that bears on the computer's choices."""
        return self.scenario, self.hasty, self.standing.orders, self.settings.people

    def _policy(self, chase: Chase, who: int) -> Policy:
        team = self.chase.runners[chase.roles[who]].team  # the odds ask about parts of a chase too
        return self.settings.lead if team == LEADS else self.settings.pursuers

    def _decided(self, chase: Chase, choice: Choice, luck: float, hasty: bool) -> Move:
        ordered = self.standing.narrowed(choice._replace(who=(role := chase.roles[choice.who])))
        if ordered or (choice.ask == "crew" and role in self.settings.people):
            return obeying(self.opponents, chase, choice._replace(moves=(ordered or choice).moves), hasty)
        return self.opponents.choose(self._policy(chase, choice.who), chase, choice, luck, hasty)

    def roll_for_me(self) -> None:
        self._give(self.computed(), typed=True)

    def typed(self) -> Iterator[tuple[int, int]]:
        """Where each of a person's answers is, by page and position, the latest first."""
        for number in reversed(range(len(self.record.pages))):
            answers = self.record.pages[number].answers
            yield from ((number, at) for at in reversed(range(len(answers))) if answers[at].typed)

    def undo(self) -> bool:
        latest = next(self.typed(), None)
        if latest:
            self.wind_back(*latest)
        return bool(latest)

    def wind_back(self, number: int, at: int) -> None:
        """Return to just before an answer. The player's notes are kept."""
        standing = self.standing.next_round()
        self._cut(number, at)
        self.standing = standing
        self._resume()

    def reseat(self, player: int) -> None:
        self.settings = self.record.settings = self.settings.seated(player)
        self.narrator.player = player

    def note(self, text: str, kind: str = "note") -> None:
        self._write([Line(kind, text)])

    def read(self) -> list[Line]:
        lines, self.unread = self.unread, []
        return lines

    def _cut(self, number: int, at: int) -> None:
        pages = self.record.pages
        page = pages[number]
        dropped = [line for when, line in page.lines if when > at]
        dropped += [line for later in pages[number + 1 :] for _, line in later.lines]
        del pages[number + 1 :], page.answers[at:]
        page.lines = [(when, line) for when, line in page.lines if when <= at]
        page.lines += [(at, line) for line in dropped if line.kind == "note"]
        page.text = ""

    def _resume(self) -> None:
        pages = self.record.pages
        self.game, fitted = self.record.replay(pages[-1])
        self.cut_short = fitted < len(pages[-1].answers)
        if self.cut_short:
            self._cut(len(pages) - 1, fitted)
        self.game.played.clear()
        values = [answer.value for page in pages for answer in page.answers]
        self.luck.at = sum(isinstance(value, Move) for value in values)
        self.dice.at = sum(len(value) for value in values if not isinstance(value, Move | Override))
        self.scenario = self.narrator.scenario = self.chase.scenario  # an override may have added a runner
        self.narrator.recall(self.record.lines)

    def _turn_page(self) -> None:
        pages = self.record.pages
        pages.append(
            Page(checkpoint.dump(self.chase), standing=self.standing.next_round() if pages else Standing())
        )
        self._expected.clear()
        self.game.next_round()

    def _give(self, value: Move | Faces | Override, typed: bool) -> None:
        self.game.answer(value)
        page = self.record.pages[-1]
        page.answers.append(Answer(value if isinstance(value, Move | Override) else tuple(value), typed))
        page.text = ""

    def tell(self) -> None:
        self._write(list(self.narrator.tell(self.game.played)))
        self.game.played.clear()

    def set_scene(self) -> None:
        told = [line.kind for _, line in self.record.pages[-1].lines if line.kind in ("round", "story")]
        self._write(self.narrator.set_scene(self.chase, silent=told[-1:] == ["round"]))

    def _write(self, lines: list[Line]) -> None:
        if lines:
            page = self.record.pages[-1]
            page.lines += [(len(page.answers), line) for line in lines]
            page.text = ""
            self.unread += lines
