"""The debrief: how the chase swung, and which choices cost the most."""

from dataclasses import replace
from typing import NamedTuple

from chasegame.analysis import plans
from chasegame.analysis.estimate import Estimate
from chasegame.analysis.judge import Sight
from chasegame.analysis.opponent import candidates
from chasegame.engine.seeds import fresh_seed
from chasegame.engine.table import NOBODY, Choice, Move, Plan, seated
from chasegame.errors import Refused
from chasegame.modes.chase.hint import called, reason, rounded
from chasegame.modes.chase.offers import Offer, distinct, offer
from chasegame.modes.chase.record import Page
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.turn import Part, turn_for
from chasegame.words import counted

_SLIP = 0.01  # a choice that costs less winning chance than this counts as sound
_LUCKY = 0.15  # of winning chance
_MOST_SLIPS = 3
_MOST_BARS = 12


class Slip(NamedTuple):
    page: int
    at: int
    chase: Chase
    choice: Choice
    made: Move
    better: Move
    worths: tuple[float, float]  # of the better move, and of the one made
    start: Part  # the question at which its plan was given
    plan: Plan

    def cost(self, estimate: Estimate | None) -> float:
        best, made = (estimate.chance(self.chase, each) if estimate else each for each in self.worths)
        return max(0.0, best - made)


class Review(NamedTuple):
    chart: list[tuple[str, float]]
    remarks: list[str]
    slips: list[Slip]
    summary: str = ""  # for under an ending


def _verdict(chances: list[float], costs: list[float]) -> str:
    """On the player's choices, and on luck: whatever of the change in their chance is not down to those."""
    luck, slips = chances[-1] - chances[0] + sum(costs), sum(cost >= _SLIP for cost in costs)
    dice = "were kind" if luck > _LUCKY else "were against you" if luck < -_LUCKY else "were fair"
    if not costs:
        return f"The dice {dice}."
    if not slips:
        return f"You chose well every time, {'but' if luck < -_LUCKY else 'and'} the dice {dice}."
    if slips == len(costs):
        return f"You had better choices, and the dice {dice}."
    return f"You chose well {len(costs) - slips} of {counted(len(costs), 'time')}, and the dice {dice}."


class Coach:
    """Remembers what it has made of each finished round."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.team = session.chase.runners[max(session.settings.player, 0)].team
        self._studied: dict[int, tuple[list[object], Chase, list[Slip]]] = {}

    def study(self) -> list[tuple[Chase, list[Slip]]]:
        """For each round, how things stood at its first choice, and each of the player's choices."""
        pages = self.session.record.pages
        for number, page in enumerate(pages):
            if number not in self._studied or self._studied[number][0] != [page.start, *page.answers]:
                self.session.study.deadline.check()  # it may be running while a prompt waits
                self._studied[number] = [page.start, *page.answers], *self._study(number, page)
        return [self._studied[number][1:] for number in range(len(pages))]

    def _study(self, number: int, page: Page) -> tuple[Chase, list[Slip]]:
        game, slips = self.session.record.reopen(page), list[Slip]()
        planned = turn_for(self.session.settings.rules).planned
        opening = game.state if game.state.round else None
        for at, (value, typed) in enumerate(page.answers):
            if not game.accepts(value):
                break
            chase, choice = game.state, game.question
            if isinstance(choice, Choice) and (opening is None or not (opening.resting or slips)):
                opening = chase
            ours = isinstance(choice, Choice) and choice.who in self.session.settings.people
            if (
                ours
                and isinstance(choice, Choice)
                and isinstance(value, Move)
                and chase.runners[choice.who].team == self.team
            ):
                follows = not typed and choice.ask in planned and slips and slips[-1].choice.ask in planned
                if typed or follows:
                    slip = self._weighed(number, at, Part(chase, choice), value)
                    if follows:  # a plan counts once, by its worst part
                        first = slips.pop()
                        slip = max(first, slip, key=lambda each: each.cost(None))
                        slip = slip._replace(at=first.at, start=first.start, plan=first.plan + slip.plan)
                    slips.append(slip)
            game.answer(value)
        return opening or game.state, slips

    def _weighed(self, number: int, at: int, part: Part, made: Move) -> Slip:
        (chase, choice), judge = part, self.session.opponents.judge
        moves = list(dict.fromkeys([made, *candidates(chase, choice)]))
        worths = judge.ranked(chase, choice._replace(moves=moves), Sight.FAR, pack=True)
        (own,) = judge.worths(chase, choice._replace(moves=[made]), Sight.FAR, pack=True)
        better, plan = moves[worths.index(max(worths))], (seated(made, choice.seat),)
        return Slip(number, at, chase, choice, made, better, (max(worths), own), part, plan)

    def review(self, reasons: bool = False) -> Review:
        """It has no figures until the chances are known. The reasons for its slips take a moment."""
        session, rounds = self.session, self.study()
        estimate = session.estimate(session.settings.player)
        costs = [(slip.cost(estimate), slip) for _, slips in rounds for slip in slips]
        worst = sorted((each for each in costs if each[0] >= _SLIP), key=lambda each: -each[0])[:_MOST_SLIPS]
        slips, said = [slip for _, slip in worst], list[str]()
        for number, (cost, slip) in enumerate(worst if reasons else (), 1):
            said.append(f"{number}. {self._slip(slip, cost if estimate else None, said)}")
        if not estimate:
            return Review([], ["The chances for this chase are still being worked out.", *said], slips)
        chances = [estimate.chance(each) for each in (*(opening for opening, _ in rounds), session.chase)]
        names = [f"Round {number}" for number in range(1, len(chances))] + [
            "End" if session.chase.ending else "Now"
        ]
        chart, every = list(zip(names, chances, strict=True)), -(-len(rounds) // _MOST_BARS)
        remarks = [self._turning_point(chances)]
        remarks += (
            [] if session.settings.player == NOBODY else [_verdict(chances, [cost for cost, _ in costs])]
        )
        summary = [remarks[-1], self._advice(slips[0]), "Type review for more."] if slips else remarks
        return Review(chart[:-1:every] + chart[-1:], [*remarks, *said], slips, " ".join(summary))

    def _turning_point(self, chances: list[float]) -> str:
        before, after, number = max(
            ((chances[at], chances[at + 1], at) for at in range(len(chances) - 1)),
            key=lambda swing: abs(swing[1] - swing[0]),
        )
        result = {0.0: "a loss", 1.0: "a win"}.get(after) or rounded(after)
        if result == rounded(before):
            return "No round has changed the chances much."
        return f"Round {number + 1} was the turning point, from {rounded(before)} to {result}."

    def _offers(self, slip: Slip) -> list[Offer]:
        """What was chosen and what was better: as whole plans if that tells them apart, or else as moves."""
        session, parts = self.session, plans.parts_from(*slip.start)
        made, left = plans.completed(parts, slip.plan, None)
        wanted, attitude = [seated(slip.better, slip.choice.seat)], slip.choice.ask == "attitude"
        # Nobody picked an attitude by itself, so it is named by the move that it would have been for.
        better, more = (
            plans.at_best(parts, wanted, session.opponents)
            if attitude
            else plans.completed(parts, wanted, None)
        )
        whole = [Offer(session, made), Offer(session, better)]
        if left or more or whole[0].scene == whole[1].scene or not (attitude or whole[1].main == slip.better):
            return distinct(
                [offer(session, slip.chase, slip.choice, each) for each in (slip.made, slip.better)]
            )
        return whole

    def _advice(self, slip: Slip) -> str:
        made, better = self._offers(slip)
        if slip.choice.ask == "attitude" and not better.plan[1:]:  # in the words of the list
            return f"In round {slip.chase.round}, better to be {slip.better.verb} than {slip.made.verb}."
        pause = "," * ("," in called(better))  # "soak the mask, for a star"
        return f"In round {slip.chase.round}, better to {called(better)}{pause} than to {called(made)}."

    def _slip(self, slip: Slip, cost: float | None, said: list[str]) -> str:
        made, better = self._offers(slip)
        why = reason(better, made)
        price = [f"That cost you about {counted(round(100 * cost), 'point')}."] if cost else []
        return " ".join([self._advice(slip), *([] if any(why in each for each in said) else [why]), *price])

    def retry(self, number: str) -> Session:
        """A new game at the moment of a listed choice, with fresh dice."""
        slips = self.review().slips
        if not slips:
            raise Refused("The review lists no costly choice to go back to.")
        if number not in [str(each + 1) for each in range(len(slips))]:
            raise Refused(f"Type retry and a number from the review, 1 to {len(slips)}.")
        record = self.session.record.copy()
        record.settings = replace(record.settings, seed=fresh_seed())
        session = type(self.session)(record, self.session.study)
        slip = slips[int(number) - 1]
        session.wind_back(slip.page, slip.at)
        return session
