"""A d20 turn is an action, and the attitude that suits it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from chasegame.engine.sampling import SILENT
from chasegame.engine.table import Move
from chasegame.rules import route, stunts
from chasegame.rules.d20 import checks, menus
from chasegame.rules.d20.dice import D20, FACES
from chasegame.rules.d20.maneuvers.attitudes import CAUTIOUS, RECKLESS
from chasegame.rules.d20.maneuvers.shortcut import JOIN, SHORTCUT, join_roll
from chasegame.rules.d20.ruleset import end_round
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.endings import finish_line
from chasegame.rules.terms import OUT
from chasegame.rules.turn import Part, Turn, usual, worth_listing


def _in(attitude: Move, chase: Chase, who: int) -> Chase:
    chase = chase.copy()
    chase.runners[who].attitude = attitude.verb
    return chase


class D20Turn(Turn[Runner]):
    asks_early = True
    decisions, planned, alone = (
        ("attitude", "action", "reaction", "rescue"),
        ("attitude", "action"),
        ("attitude",),
    )
    shown_until = staticmethod(finish_line)
    until = staticmethod(end_round)

    def outlines(self, parts: Sequence[Part[Runner]]) -> Iterator[Sequence[Move]]:
        chase, choice = parts[0]
        if choice.menu is not menus.ATTITUDE:
            yield from super().outlines(parts)
            return
        action = next((part for part in parts if part.choice.ask == "action"), None)
        moves = worth_listing(*action) if action else []
        yield from ([move] for move in moves) if moves else [[]]

    def variants(self, parts: Sequence[Part[Runner]], outline: Sequence[Move]) -> list[Sequence[Move]]:
        choice = parts[0].choice
        unsaid = choice.menu is menus.ATTITUDE and not set(outline).intersection(choice.moves)
        ways = super().variants(parts, outline)
        return [[move, *way] for way in ways for move in choice.moves[::-1]] if unsaid else ways

    def as_foreseen(self, part: Part[Runner]) -> Chase | None:
        chase, choice = part
        later = chase.order[: chase.order.index(choice.who)] if choice.ask == "action" else ()
        foreseen = chase
        for who in later:
            if chase.runners[who].attitude not in ("", RECKLESS.verb):
                foreseen = _in(RECKLESS.move, foreseen, who)
        return None if foreseen is chase else foreseen

    def filling(
        self, part: Part[Runner], wanted: Sequence[Move], parts: Sequence[Part[Runner]]
    ) -> Move | None:
        if part.choice.ask == "action" and self.is_open(parts, wanted):
            return None
        action = next((each for each in parts if each.choice.ask == "action"), None)
        if part.choice.menu is not menus.ATTITUDE or not action:
            return usual(*part)
        chase, choice = action
        moves = [
            each for each in wanted if each in choice.moves and not stunts.is_free(chase, choice.who, each)
        ]
        move = moves[-1] if moves else usual(*action)
        if move.verb == "stay":
            return RECKLESS.move
        rolls = [choice.roll_for(_in(each.move, chase, choice.who), move) for each in (CAUTIOUS, RECKLESS)]
        careful, hasty = (roll.check.bonus if isinstance(roll, D20) else 0 for roll in rolls)
        return RECKLESS.move if hasty > careful else CAUTIOUS.move

    def gist(self, parts: Sequence[Part[Runner]], plan: Sequence[Move]) -> tuple[int, list[str]]:
        named = [at for at, move in enumerate(plan) if move.verb == "stunt"] or [
            at for at, part in enumerate(parts) if part.choice.ask != "crew" or not at
        ][-1:]
        (chase, choice), move = parts[named[0]], plan[named[0]]
        roll = choice.roll_for(chase, move)
        if parts[0].choice.menu is menus.ATTITUDE and (move.verb == "stay" or choice.menu is menus.ATTITUDE):
            return named[0], [
                str(
                    checks.running(
                        _in(plan[0], chase, choice.who) if choice.menu is menus.ATTITUDE else chase,
                        choice.who,
                    )
                )
            ]
        return named[0], [roll.brief()] if roll else []

    def rule_name(self, part: Part[Runner], move: Move) -> str:
        on_foot = part.chase.runners[part.chase.lead].mode == "foot"
        return (
            "Change Terrain" if move.verb == "take" else "Tackle" if move.verb == "leap" and on_foot else ""
        )

    def detour(self, part: Part[Runner], move: Move) -> dict[str, Fraction] | None:
        if move != SHORTCUT.move:
            return None
        found: dict[str, Fraction] = defaultdict(Fraction)
        (chase, choice), who = part, part.choice.who
        search = choice.roll_for(chase, move)
        assert search and SHORTCUT.resolve and JOIN.resolve
        for result, ways in search.outcomes:
            away = _in(CAUTIOUS.move, chase, who)
            away.place = route.next_place(chase) or chase.place
            SHORTCUT.resolve(away, SILENT, who, move, result)
            for joined, more in join_roll(away, who, move).outcomes:
                back = away.copy()
                if back.runners[who].status == OUT:
                    JOIN.resolve(back, SILENT, who, JOIN.move, joined)
                found[back.runners[who].range] += Fraction(ways * more, len(FACES) ** 2)
        return found


TURN = D20Turn()
