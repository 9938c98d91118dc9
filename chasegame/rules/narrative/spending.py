"""When advantage and Triumph may be spent. Nobody is asked once the chase is as good as over."""

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.narrative import menus
from chasegame.rules.narrative.state import Chase
from chasegame.rules.terms import IN, POINT_BLANK


def at_nearest_band(chase: Chase) -> list[int]:
    runners, found = chase.runners, []
    for who in chase.followers:
        if runners[who].band == POINT_BLANK and runners[who].status == IN:
            found.append(who)
    return found


def decided(chase: Chase) -> bool:
    """Whether the chase will end with this round, in a way that no choice can change."""
    if chase.in_last_round() and not any(each.sheet.armed and each.active for each in chase.runners):
        return not chase.scenario.all_stunts or not chase.pursued()
    return not chase.pursued()


def _as_good_as_caught(chase: Chase) -> bool:
    """Whether a pursuer has reached the lead, with no strain or collision to come that might disable it."""
    for who in at_nearest_band(chase):
        if all(owner != who or rule is spend for rule, owner, _ in chase.coming):
            return chase.scenario.catch != "overtake" and not chase.party
    return False


def spend(chase: Chase, table: Table, who: int, afford: bool) -> None:
    """`afford` is false for a roll that can pay for a cheap critical, and for nothing else."""
    runner = chase.runners[who]
    if runner.active and not decided(chase) and not _as_good_as_caught(chase):
        if runner.mark != NOBODY and chase.runners[runner.mark].active:
            (menus.CRITICAL if afford else menus.CHEAP_CRITICAL).play(chase, table, who)
        elif afford:
            menus.SPEND.play(chase, table, who)
    runner.mark = NOBODY
