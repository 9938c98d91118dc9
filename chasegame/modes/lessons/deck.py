"""Endless questions, from chases played at random."""

from collections import deque
from random import Random
from typing import NamedTuple

from chasegame import rulebook
from chasegame.engine.game import Game
from chasegame.engine.seeds import pick, pick_weighted, shuffled
from chasegame.engine.table import Choice
from chasegame.errors import Misuse
from chasegame.folders import shipped
from chasegame.modes.lessons.calls import questions
from chasegame.modes.lessons.report_card import ReportCard, topic_of
from chasegame.rules.chase import Chase
from chasegame.rules.quiz import Beat, Call
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Scenario
from chasegame.scenario.loader import from_data
from chasegame.wording import wording
from chasegame.words import fold, nearest

_STOCK = 6  # questions kept of each sort
_PATIENCE = 300  # chases to play for a topic before deciding that it never comes up
_LOOK = 2  # chases to play for a weak topic, each time a question is picked
_RECENT = 30
_WEAK_SHARE, _MOST_WEAK = 0.1, 0.5  # of the questions: for each point of weakness, and at most
_SIDELINE = 0.3  # the weight of a kind of call that the drills do not list


class Flashcard(NamedTuple):
    question: Call
    beat: Beat
    scenario: Scenario


class _Sort(NamedTuple):
    """Within a kind of call, each sort is equally likely, so that rare moves and results come up too."""

    kind: str
    topic: str
    rule: str
    verb: str
    answer: str


class Deck:
    """`wanted` narrows it to a rulebook topic, a move or a kind of call."""

    def __init__(self, rules: str, seed: int, report: ReportCard, wanted: str = "") -> None:
        self.rules, self.report, self.chance = rules, report, Random(str(seed)).random
        fitting = [data for data in shipped("lessons/drills")["scenarios"] if rules in data["sets"]]
        self.scenarios = shuffled(fitting, self.chance)
        self.calls: dict[str, int] = shipped("lessons/drills")["calls"][rules]
        self._built: dict[int, Scenario] = {}
        self._played = 0
        self._stock: dict[_Sort, list[Flashcard]] = {}
        self._recent: deque[tuple[str, ...]] = deque(maxlen=_RECENT)
        self._last = _Sort("", "", "", "", "")
        self._source: dict[str, int] = {}  # the scenario that last had a question on each topic
        self.wanted = self._named(wanted) if wanted else ""

    def _named(self, wanted: str) -> str:
        word, words = fold(wanted), wording(self.rules)
        names: dict[str, str] = {}
        for verb, move in words.moves.items():
            names |= dict.fromkeys((verb, fold(move.label)), move.rule)
        for topic in rulebook.topics(self.rules).values():
            names |= dict.fromkeys((topic.id, fold(topic.title)), topic.id)
        names |= {kind: kind for kind in self.calls}
        if word not in names:
            close = nearest(word, names)
            known = [*self.calls, *rulebook.topics(self.rules)]
            advice = f"Did you mean {close}?" if close else f"Try one of: {', '.join(dict.fromkeys(known))}."
            raise Misuse(f'The {self.rules} drills have no topic "{wanted[:60]}". {advice}')
        return names[word]

    def play(self, number: int | None = None) -> list[Flashcard]:
        """Every question in one more chase."""
        if number is None:
            number, self._played = self._played % len(self.scenarios), self._played + 1
        if number not in self._built:
            data = {key: value for key, value in self.scenarios[number].items() if key != "sets"}
            self._built[number] = from_data("drill", data)
        scenario = self._built[number]
        game, cards = Game(Chase(scenario, rule_set(self.rules))), []
        while not game.state.ending:
            game.played = []
            game.proceed()
            while asked := game.question:
                chance = self.chance
                game.answer(
                    pick(asked.moves, chance()) if isinstance(asked, Choice) else asked.roll.throw(chance)
                )
            beats = [Beat(game.played, at) for at in range(len(game.played))]
            cards += [Flashcard(question, beat, scenario) for beat in beats for question in questions(beat)]
        self._file(cards, number)
        return cards

    def _file(self, cards: list[Flashcard], number: int) -> None:
        book = rulebook.entries(self.rules)
        for card in cards:
            question, chose = card.question, card.beat.chose
            if self.wanted in ("", question.kind, *(book[rule].topic for rule in question.rules)):
                topic, verb = topic_of(self.rules, question), chose.move.verb if chose else ""
                self._source[topic] = number
                worded = isinstance(question.answer, str) and question.kind != "range"
                answer = str(question.answer) if worded else ""
                sort = _Sort(question.kind, topic, question.rules[0], verb, answer)
                pile = self._stock.setdefault(sort, [])
                pile.insert(pick(range(len(pile) + 1), self.chance()), card)
                del pile[_STOCK:]

    def draw(self) -> Flashcard:
        for tries in range(_PATIENCE):
            # For a rare topic, go back to a scenario that is known to have it.
            self.play(next(iter(self._source.values()), None) if tries else None)
            while self._stock:
                card = self._take(self._weak_sorts() or list(self._stock))
                if (mark := (*card.question.given, card.question.text)) not in self._recent:
                    self._recent.append(mark)
                    return card
            # A narrow topic has only so many questions.
            if self._recent:
                self._recent.popleft()
        raise Misuse(f"No drill asks about {self.wanted}. Try `chasegame rules {self.wanted}`.")

    def _weak_sorts(self) -> list[_Sort]:
        """Now and then, the questions on one weak topic."""
        topics = rulebook.topics(self.rules)
        weakness = [self.report.tally(self.rules, topic)["weakness"] for topic in topics]
        if self.wanted or self.chance() >= min(_MOST_WEAK, _WEAK_SHARE * sum(weakness)):
            return []
        topic = pick_weighted(list(topics), weakness, self.chance())
        for _ in range(_LOOK):
            if not any(sort.topic == topic for sort in self._stock):
                self.play(self._source.get(topic))
        return [sort for sort in self._stock if sort.topic == topic and sort != self._last]

    def _take(self, sorts: list[_Sort]) -> Flashcard:
        kinds = list(dict.fromkeys(sort.kind for sort in sorts))
        kinds = [kind for kind in kinds if kind != self._last.kind] or kinds
        kind = pick_weighted(kinds, [self.calls.get(kind, _SIDELINE) for kind in kinds], self.chance())
        self._last = sort = pick([sort for sort in sorts if sort.kind == kind], self.chance())
        card = self._stock[sort].pop()
        if not self._stock[sort]:
            del self._stock[sort]
        return card
