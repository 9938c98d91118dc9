"""The debrief: how the chase swung, and which choices cost the most."""

from dataclasses import replace
from typing import NamedTuple

from chasegame.analysis.judge import FAR
from chasegame.engine.seeds import fresh_seed
from chasegame.engine.table import Choice, Move
from chasegame.errors import Refused
from chasegame.modes.chase.hint import estimate, prospects, reason
from chasegame.modes.chase.offers import offer
from chasegame.modes.chase.record import Page
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.words import counted

_SLIP = 0.01  # a choice that costs less winning chance than this counts as sound
_MOST_SLIPS = 3
_MOST_BARS = 12


class Slip(NamedTuple):
    cost: float
    page: int
    at: int
    chase: Chase
    choice: Choice
    made: Move
    better: Move


class Review(NamedTuple):
    chart: list[tuple[str, float]]
    remarks: list[str]
    slips: list[Slip]


class Coach:
    """Remembers what it has made of each finished round."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.team = session.chase.runners[max(session.settings.player, 0)].team
        self._studied: dict[int, tuple[list[object], float, list[Slip]]] = {}

    def study(self) -> list[tuple[float, list[Slip]]]:
        """For each round, the winning chance as it began and the cost of each choice in it."""
        pages = self.session.record.pages
        for number, page in enumerate(pages):
            if number not in self._studied or self._studied[number][0] != [page.start, *page.answers]:
                self._studied[number] = [page.start, *page.answers], *self._study(number, page)
        return [self._studied[number][1:] for number in range(len(pages))]

    def _chance(self, chase: Chase) -> float:
        if chase.ending:
            return float(chase.ending.team == self.team)
        chance = self.session.opponents.judge.chance(chase)
        return chance if chase.runners[chase.lead].team == self.team else 1 - chance

    def _study(self, number: int, page: Page) -> tuple[float, list[Slip]]:
        game, slips = self.session.record.reopen(page), []
        opening = None
        for at, (value, typed) in enumerate(page.answers):
            if not game.accepts(value):
                break
            if opening is None and not game.state.resting:
                opening = game.state
            choice = game.question
            ours = isinstance(choice, Choice) and game.state.runners[choice.who].team == self.team
            if typed and ours and isinstance(value, Move) and isinstance(choice, Choice):
                chances = prospects(self.session, game.state, choice, FAR)
                best = max(chances)
                cost = best - chances[choice.moves.index(value)]
                slips.append(
                    Slip(cost, number, at, game.state, choice, value, choice.moves[chances.index(best)])
                )
            game.answer(value)
        return self._chance(opening or game.state), slips

    def review(self) -> Review:
        chase, rounds = self.session.chase, self.study()
        chances = [chance for chance, _ in rounds] + [self._chance(chase)]
        names = [f"Round {number}" for number in range(1, len(chances))] + ["End" if chase.ending else "Now"]
        every = -(-len(rounds) // _MOST_BARS)
        chart = list(zip(names, chances, strict=True))
        choices = [slip for _, slips in rounds for slip in slips]
        slips = sorted((slip for slip in choices if slip.cost >= _SLIP), key=lambda slip: -slip.cost)[
            :_MOST_SLIPS
        ]
        remarks = [self._turning_point(chances), self._luck(chances, choices)]
        remarks += [f"{number}. {self._slip(slip)}" for number, slip in enumerate(slips, 1)]
        return Review(chart[:-1:every] + chart[-1:], remarks, slips)

    def _turning_point(self, chances: list[float]) -> str:
        before, after, number = max(
            ((chances[at], chances[at + 1], at) for at in range(len(chances) - 1)),
            key=lambda swing: abs(swing[1] - swing[0]),
        )
        result = {0.0: "a loss", 1.0: "a win"}.get(after) or estimate(after)
        if result == estimate(before):
            return "No round has changed the chances much."
        return f"The turning point was round {number + 1}: from {estimate(before)} to {result}."

    def _luck(self, chances: list[float], choices: list[Slip]) -> str:
        lost = round(100 * sum(slip.cost for slip in choices))
        luck = round(100 * (chances[-1] - chances[0])) + lost
        dice = f"The dice {'gave you' if luck >= 0 else 'cost you'} {counted(abs(luck), 'point')}"
        if not choices:
            return f"{dice}."
        sound = sum(slip.cost < _SLIP for slip in choices)
        decisions = f"your decisions cost {lost}" if lost else "your decisions cost nothing"
        return f"{dice}, and {decisions}: {sound} of {len(choices)} matched the best."

    def _slip(self, slip: Slip) -> str:
        session, chase, choice = self.session, slip.chase, slip.choice
        made, better = (offer(session, chase, choice, move) for move in (slip.made, slip.better))
        return (
            f"In round {chase.round}, {made.command} cost about {counted(round(100 * slip.cost), 'point')}. "
            f"Better was {better.command}. {reason(session, chase, choice, better, made)}"
        )

    def retry(self, number: str) -> Session:
        """A new game at the moment of a listed choice, with fresh dice."""
        slips = self.review().slips
        if not slips:
            raise Refused("The review lists no costly choice to go back to.")
        if number not in [str(each + 1) for each in range(len(slips))]:
            raise Refused(f"Type retry and a number from the review, 1 to {len(slips)}.")
        record = self.session.record.copy()
        record.settings = replace(record.settings, seed=fresh_seed())
        session = type(self.session)(record, self.session.opponents)
        slip = slips[int(number) - 1]
        session.wind_back(slip.page, slip.at)
        return session
