"""Answers a whole declaration from one typed line, by putting the real questions to its clauses."""

from collections.abc import Sequence

from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice, Menu, Move, seated
from chasegame.errors import Refused
from chasegame.rules.chase import lead_only
from chasegame.rules.d6 import menus, pools, stations
from chasegame.rules.d6.declaring import DECLARATIONS
from chasegame.rules.d6.maneuvers.gunnery import CANNOT_BEAR
from chasegame.rules.d6.phrasing import Clause, clauses
from chasegame.rules.d6.ruleset import RULESET
from chasegame.rules.d6.state import Chase
from chasegame.rules.route import NO_EXIT
from chasegame.words import counted, listed

_ANSWERS = {"heading": ("take", "away", "toward"), "piloting": ("fly", "coast"), "operator": ("operate",)}
_CANNOT = {
    "heading": "A runner has one heading a round: toward or away.",
    "piloting": "One character flies each round, and needs at least 1D of Piloting left to add it.",
    "fire": "Nobody is free for that shot: one character to a weapon, one weapon to a character, "
    "and 1D of each declared skill left.",
    "operator": "One character works the shields each round, and needs at least 1D of Shields left.",
}


def _verb(clause: Clause, ask: str) -> str:
    if "verb" in clause:
        return str(min(clause["verb"], key=str))
    if "count" in clause or "weapon" in clause or (ask == "fire" and "target" in clause):
        return "fire"
    return "take" if "exit" in clause else ""


def plan(chase: Chase, choice: Choice, text: str, bare: bool) -> list[Move] | None:
    """Whatever the line leaves out is the autopilot's answer, or if `bare` is left out."""
    if chase.next_step[0] not in DECLARATIONS or text.strip().isdecimal():
        return None
    wishes = [(_verb(clause, choice.ask), clause) for clause in clauses(chase, choice.who, text)]
    if not any(verb for verb, _ in wishes):
        return None
    planner = _Planner(chase.copy(), choice.who, wishes)
    planner.run()
    for verb, clause in planner.wishes:
        if verb != "hold" and (verb != "coast" or chase.runners[choice.who].mode != "foot"):
            raise Refused(_why_not(planner.chase, choice, verb, clause))
    return planner.wished if bare and planner.wished else planner.given


class _Planner:
    def __init__(self, chase: Chase, who: int, wishes: list[tuple[str, Clause]]) -> None:
        self.chase, self.who, self.wishes = chase, who, wishes
        self.runner = chase.runners[who]
        self.given: list[Move] = []
        self.wished: list[Move] = []
        self.firing: Clause | None = None

    def run(self) -> None:
        chase, table = self.chase, _Asking(self)
        while chase.next_step[0] in DECLARATIONS and chase.next_step[1] == self.who:
            chase.step(table)

    def answer(self, choice: Choice) -> Move:
        ask, moves, waiting = choice.ask, choice.moves, len(self.wishes)
        if ask == "fire":
            move = self._fire(moves, choice.seat)
        elif ask == "shots":
            move = self._shots(moves)
        else:
            move = self._pick(choice)
        if len(moves) > 1:
            self.given.append(seated(move, choice.seat))
        holds = ask == "fire" and any(
            verb == "hold" and choice.seat in each.get("seat", [choice.seat]) for verb, each in self.wishes
        )
        if len(self.wishes) < waiting or holds or (ask == "shots" and "count" in (self.firing or {})):
            self.wished.append(seated(move, choice.seat))
        return move

    def _pick(self, choice: Choice) -> Move:
        ask, moves = choice.ask, choice.moves
        for verb in _ANSWERS[ask]:
            for wish in self.wishes:
                fitting = [
                    move for move in moves if move.verb == verb == wish[0] and self._fits(move, wish[1])
                ]
                if verb == "take" and len(fitting) > 1:
                    raise Refused(f"Say which exit: {listed([move.what for move in fitting], 'or')}.")
                if fitting:
                    self.wishes.remove(wish)
                    return self.chase.rules.autopilot(self.chase, choice._replace(moves=fitting))
        return self.chase.rules.autopilot(self.chase, choice)

    def _fits(self, move: Move, clause: Clause) -> bool:
        if move.verb == "take":
            return move.what in clause.get("exit", (move.what,))
        if move.verb == "fire":
            return move.what in clause.get("weapon", (move.what,)) and move.target in clause.get(
                "target", (move.target,)
            )
        if "seat" not in clause or move.verb in _ANSWERS["heading"]:
            return True
        return stations.seat_named(self.runner.sheet, move.what) in clause["seat"]

    def _fire(self, moves: Sequence[Move], seat: int) -> Move:
        named = [
            wish for wish in self.wishes if wish[0] in ("fire", "hold") and seat in wish[1].get("seat", ())
        ]
        unnamed = [wish for wish in self.wishes if wish[0] == "fire" and "seat" not in wish[1]]
        for wish in named or unnamed:
            verb, clause = wish
            fitting = [move for move in moves if move.verb == verb == "fire" and self._fits(move, clause)]
            if fitting and (named or self._abler(seat, clause) < len(unnamed)):
                targets = [
                    self.chase.scenario.cast[each].id for each in sorted({move.target for move in fitting})
                ]
                if len(targets) > 1:
                    raise Refused(f"Say whom to fire at: {listed(targets, 'or')}.")
                self.wishes.remove(wish)
                self.firing = clause
                return max(fitting, key=lambda move: stations.firepower(self.chase, self.who, seat, move))
        return moves[0]

    def _abler(self, seat: int, clause: Clause) -> int:
        """How many of the crew still to be asked would make this shot better, and have no other orders."""
        runner, sheet = self.runner, self.runner.sheet
        busy = {
            each for verb, other in self.wishes if verb in ("fire", "hold") for each in other.get("seat", ())
        }
        own = pools.spare(self.chase, runner, seat, "gunnery") - (seat == runner.helm)
        return sum(
            pools.spare(self.chase, runner, other, "gunnery") > own
            and any(name in clause.get("weapon", (name,)) for name in stations.weapons(sheet, other))
            for other in range(seat + 1, len(sheet.seats))
            if other not in busy
        )

    def _shots(self, moves: Sequence[Move]) -> Move:
        if self.firing is None:  # the line was typed at this very question
            wish = next((wish for wish in self.wishes if wish[0] == "fire"), None)
            if wish:
                self.wishes.remove(wish)
            self.firing = wish[1] if wish else {}
        for move in moves:
            if move.times in self.firing.get("count", (1,)):
                return move
        most = counted(len(moves), "shot")
        raise Refused(f"There are dice for {most} at most: each action costs 1D, and a skill needs 1D left.")


class _Asking(Sampling):
    """Puts even a forced question, so that a clause that it answers counts as carried out."""

    def __init__(self, planner: _Planner) -> None:
        self.planner = planner

    def choose(self, who: int, menu: Menu[Chase], moves: Sequence[Move], seat: int) -> Move:
        return self.planner.answer(Choice(who, menu, moves, seat))


def _why_not(chase: Chase, choice: Choice, verb: str, clause: Clause) -> str:
    """For a clause that no question took up. `choice` is where the plan was typed."""
    if not verb:
        return "Give each part of a plan its own verb, such as fly or fire."
    who, order = choice.who, RULESET.menus
    menu = next(each for each in reversed(order) if verb in each.maneuvers)
    if reason := menu.barred(chase, who):
        return reason
    if order.index(menu) < order.index(choice.menu):
        return menus.DECLARED
    if verb != "fire":
        return _CANNOT.get(menu.ask, "") if verb != "take" else lead_only(chase, who) or NO_EXIT
    foes = [foe for foe in chase.foes(who) if foe in clause.get("target", (foe,))]
    arms = chase.runners[who].sheet.arms
    guns = [index for index, gun in enumerate(arms) if gun.id in clause.get("weapon", (gun.id,))]
    if not foes:
        return "You can only fire at someone who is in the chase and not on your side."
    bears = any(stations.might_bear(chase, who, gun, foe) for gun in guns for foe in foes)
    return _CANNOT["fire"] if bears else CANNOT_BEAR
