"""Answers a whole declaration from one typed line, by putting the real questions to its clauses."""

from collections.abc import Sequence

from chasegame.engine.game import Choice
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Move
from chasegame.errors import Refused
from chasegame.rules.d6 import declaring, pools
from chasegame.rules.d6.phrasing import Clause, clauses
from chasegame.rules.d6.state import Chase
from chasegame.wording import wording
from chasegame.words import counted, listed

_ANSWERS = {"heading": ("take", "away", "toward"), "piloting": ("fly", "coast"), "operator": ("operate",)}


def _verb(clause: Clause, ask: str) -> str:
    if "verb" in clause:
        return str(min(clause["verb"], key=str))
    if "count" in clause or "weapon" in clause or (ask == "fire" and "target" in clause):
        return "fire"
    return "take" if "exit" in clause else ""


def plan(chase: Chase, choice: Choice, text: str) -> list[Move] | None:
    """Whatever the line leaves out is the autopilot's answer."""
    if chase.queue[-1][0] not in declaring.QUESTIONS or text.strip().isdecimal():
        return None
    wishes = [(_verb(clause, choice.ask), clause) for clause in clauses(chase, choice.who, text)]
    if not any(verb for verb, _ in wishes):
        return None
    planner = _Planner(chase.copy(), choice.who, wishes)
    planner.run()
    for verb, clause in planner.wishes:
        if verb != "hold" and (verb != "coast" or chase.runners[choice.who].mode != "foot"):
            key = refusal(chase, choice, verb) if verb else "no-verb"
            if verb == "fire" and key == "fire-later":
                key = _why_no_shot(planner.chase, choice.who, clause)
            raise Refused(wording("d6").refusals[key.replace("-later", "-cannot")])
    return planner.given


class _Planner:
    def __init__(self, chase: Chase, who: int, wishes: list[tuple[str, Clause]]) -> None:
        self.chase, self.who, self.wishes = chase, who, wishes
        self.runner = chase.runners[who]
        self.given: list[Move] = []
        self.firing: Clause | None = None

    def run(self) -> None:
        chase, table = self.chase, _Asking(self)
        while chase.queue[-1][0] in declaring.QUESTIONS and chase.queue[-1][1] == self.who:
            chase.step(table)

    def answer(self, ask: str, moves: Sequence[Move]) -> Move:
        if ask == "fire":
            move = self._fire(moves)
        elif ask == "shots":
            move = self._shots(moves)
        else:
            move = self._pick(ask, moves)
        if len(moves) > 1:
            self.given.append(move)
        return move

    def _pick(self, ask: str, moves: Sequence[Move]) -> Move:
        for verb in _ANSWERS[ask]:
            for wish in self.wishes:
                fitting = [
                    move for move in moves if move.verb == verb == wish[0] and self._fits(move, wish[1])
                ]
                if verb == "take" and len(fitting) > 1:
                    raise Refused(f"Say which exit: {listed([move.what for move in fitting], 'or')}.")
                if fitting:
                    self.wishes.remove(wish)
                    return self.chase.rules.autopilot(self.chase, self.who, ask, fitting)
        return self.chase.rules.autopilot(self.chase, self.who, ask, moves)

    def _fits(self, move: Move, clause: Clause) -> bool:
        if move.verb == "take":
            return move.what in clause.get("exit", (move.what,))
        if move.verb == "fire":
            return move.what in clause.get("weapon", (move.what,)) and move.target in clause.get(
                "target", (move.target,)
            )
        if "seat" not in clause or move.verb in _ANSWERS["heading"]:
            return True
        return declaring.seat_named(self.runner.sheet, move.what) in clause["seat"]

    def _fire(self, moves: Sequence[Move]) -> Move:
        seat = declaring.seat_asked(self.chase)
        named = [
            wish for wish in self.wishes if wish[0] in ("fire", "hold") and seat in wish[1].get("seat", ())
        ]
        unnamed = [wish for wish in self.wishes if wish[0] == "fire" and "seat" not in wish[1]]
        for wish in named or unnamed:
            verb, clause = wish
            fitting = [move for move in moves if move.verb == verb == "fire" and self._fits(move, clause)]
            if fitting and (named or self._abler(seat, clause) < len(unnamed)):
                targets = [
                    self.chase.scene.cast[each].id for each in sorted({move.target for move in fitting})
                ]
                if len(targets) > 1:
                    raise Refused(f"Say whom to fire at: {listed(targets, 'or')}.")
                self.wishes.remove(wish)
                self.firing = clause
                return max(fitting, key=lambda move: declaring.firepower(self.chase, self.who, seat, move))
        return declaring.HOLD

    def _abler(self, seat: int, clause: Clause) -> int:
        """How many of the crew still to be asked would make this shot better, and have no other orders."""
        runner, sheet = self.runner, self.runner.sheet
        busy = {
            each for verb, other in self.wishes if verb in ("fire", "hold") for each in other.get("seat", ())
        }
        own = pools.spare(self.chase, runner, seat, "gunnery") - (seat == runner.helm)
        return sum(
            pools.spare(self.chase, runner, other, "gunnery") > own
            and any(name in clause.get("weapon", (name,)) for name in declaring.weapons(sheet, other))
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
            if int(move.what) in self.firing.get("count", (1,)):
                return move
        most = counted(len(moves), "shot")
        raise Refused(f"There are dice for {most} at most: each action costs 1D, and a skill needs 1D left.")


class _Asking(Sampling):
    """Puts even a forced question, so that a clause that it answers counts as carried out."""

    def __init__(self, planner: _Planner) -> None:
        self.planner = planner

    def choose(self, who: int, ask: str, moves: Sequence[Move]) -> Move:
        return self.planner.answer(ask, moves)


_STAGES = ("heading", "piloting", "fire", "shots", "operator", "evasion", "shields")
_STAGE_OF = {
    **{verb: ask for ask, verbs in _ANSWERS.items() for verb in verbs},
    **{"fire": "fire", "hold": "fire", "shots": "shots"},
    **{"evade": "evasion", "steady": "evasion", "shields": "shields", "brace": "shields"},
}


def refusal(chase: Chase, choice: Choice, verb: str) -> str:
    """Why a maneuver is not on offer at this question: a key of `[refusals]`."""
    runner, stage = chase.runners[choice.who], _STAGE_OF[verb]
    sheet = runner.sheet
    if stage in ("operator", "shields") and not (sheet.shields and declaring.skilled(sheet, "shields")):
        return "no-shields"
    if stage in ("fire", "shots") and not (sheet.arms and declaring.skilled(sheet, "gunnery")):
        return "no-gunnery" if sheet.arms else "no-weapon"
    if stage == "piloting" and runner.mode == "foot":
        return "on-foot"
    if verb == "take" and (choice.ask == "heading" or choice.who != chase.lead):
        return "no-exit" if choice.who == chase.lead else "lead-only"
    if stage in ("evasion", "shields"):
        return f"not-{stage}"
    if _STAGES.index(stage) < _STAGES.index(choice.ask):
        return "declared"
    if stage == choice.ask:
        return "fire-later" if stage == "fire" else f"{stage}-cannot"
    return "fire-later" if stage == "shots" else f"{stage}-later"


def _why_no_shot(chase: Chase, who: int, clause: Clause) -> str:
    foes = [foe for foe in chase.foes(who) if foe in clause.get("target", (foe,))]
    arms = chase.runners[who].sheet.arms
    guns = [index for index, gun in enumerate(arms) if gun.id in clause.get("weapon", (gun.id,))]
    if not foes:
        return "not-a-foe"
    if any(declaring.might_bear(chase, who, gun, foe) for gun in guns for foe in foes):
        return "no-gunner"
    return "cannot-bear"
