"""A turn under narrative dice is a maneuver, and a stunt or else by standing order the usual action."""

from collections.abc import Iterator, Sequence

from chasegame.engine.table import Move
from chasegame.rules.narrative import menus
from chasegame.rules.narrative.maneuvers.throttle import next_pool, speed_after
from chasegame.rules.narrative.ruleset import end_round, other_symbols
from chasegame.rules.narrative.state import Runner
from chasegame.rules.turn import SPECIAL, Part, Turn, worth_listing

_MANNERS = {
    "accelerate": "faster",
    "decelerate": "slower",
    "punch": "flat out",
    "evade": "weaving",
    "aim": "aiming",
}
_FOR_A_FIGHT = ("evade", "aim")


class NarrativeTurn(Turn[Runner]):
    decisions, planned = ("approach", "maneuver", "rescue"), ("maneuver",)
    unasked = ("action",)
    shown_until = staticmethod(other_symbols)
    until = staticmethod(end_round)

    def outlines(self, parts: Sequence[Part[Runner]]) -> Iterator[Sequence[Move]]:
        found = list(super().outlines(parts))
        for part in parts[1:] if parts[0].choice.menu is menus.MANEUVER else ():
            if part.choice.menu is menus.ACTION:
                found += [[move] for move in worth_listing(*part) if move.verb in SPECIAL]
        yield from sorted(found, key=lambda outline: outline[0].verb in _FOR_A_FIGHT)

    def variants(self, parts: Sequence[Part[Runner]], outline: Sequence[Move]) -> list[Sequence[Move]]:
        choice = parts[0].choice
        unsaid = choice.menu is menus.MANEUVER and not set(outline).intersection(choice.moves)
        if not unsaid or not any(move.verb in SPECIAL for move in outline):
            return [outline]
        return [[move, *outline] for move in choice.moves if move.verb not in SPECIAL]

    def filling(
        self, part: Part[Runner], wanted: Sequence[Move], parts: Sequence[Part[Runner]]
    ) -> Move | None:
        """Nobody starts a chase at the speed that they want."""
        sets_off = part.choice.menu is menus.MANEUVER and part.chase.round == 1 and wanted
        return part.chase.rules.autopilot(*part) if sets_off else super().filling(part, wanted, parts)

    def manner(self, parts: Sequence[Part[Runner]], plan: Sequence[Move], named: Move, words: str) -> str:
        how = _MANNERS.get(plan[0].verb) if named.verb in SPECIAL else None
        return f"{words}, {how}" if how else words

    def gist(self, parts: Sequence[Part[Runner]], plan: Sequence[Move]) -> tuple[int, list[str]]:
        (chase, choice), move = parts[-1], plan[-1]
        if choice.menu is not menus.MANEUVER:
            return super().gist(parts, plan)
        runner = chase.runners[choice.who]
        if fixed := {"aim": "+1 Boost to hit", "evade": "harder to hit"}.get(move.verb):
            return len(plan) - 1, [fixed]
        speed, words = speed_after(runner, move.verb), []
        if not chase.in_last_round():
            words.append(f"difficulty {sum(next_pool(chase, choice.who, move).opposing)}")
        if runner.mode != "foot" and move.verb != "take":
            words.insert(0, f"speed {speed}")
        if move.verb == "punch":
            words.insert(1, f"{speed - runner.speed} strain")
        return len(plan) - 1, words


TURN = NarrativeTurn()
