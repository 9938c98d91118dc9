"""Toughness saves."""

from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import Table
from chasegame.rules.d20 import dice, figures
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.movement import LAPSING, drop_off, leave
from chasegame.rules.d20.state import Chase
from chasegame.rules.endings import settle
from chasegame.rules.terms import GONE, HANGING

UNHURT, HURT, WOUNDED, OUT_OF_CONTROL, DISABLED = range(5)


def _any_failure_disables(margin: int) -> int:
    return DISABLED if dice.harm(margin) else UNHURT


class Blow(NamedTuple):
    damage: int
    rule: str  # which gives that amount
    attack: bool = False  # so shields help
    by: int = 0  # the team of any rival who dealt it


@lru_cache(maxsize=4096)
def save(
    toughness: int,
    blow: Blow,
    hurts: int = 0,
    shields: int = 0,
    minion: bool = False,
    name: str = "Toughness",
    rule: str = "damage",
) -> dice.D20[int]:
    made = dice.check(name, toughness, Term(-hurts, "hurt", "damage"), Term(shields, "shields", "shields"))
    dc = dice.target(Term(figures.SAVE_DC, "to save", "damage"), Term(blow.damage, "damage", blow.rule))
    return dice.against(made, dc, *(("minion", _any_failure_disables) if minion else (rule, dice.harm)))


def take_damage(chase: Chase, table: Table, who: int, blow: Blow) -> None:
    runner = chase.runners[who]
    if runner.status == GONE or runner.hazard:
        return
    sheet = runner.sheet
    harm = table.roll(
        who, save(sheet.toughness, blow, runner.hurts, sheet.shields if blow.attack else 0, sheet.minion)
    )
    if harm == UNHURT:
        table.tell("unhurt", who)
        return
    runner.hurts += 1
    if harm == DISABLED:
        runner.downed_by = blow.by
        _disable(chase, table, who)
        return
    if harm >= WOUNDED and not runner.wounded:
        runner.wounded = True
        table.tell("wounded", who)
    else:
        table.tell("hurt", who)
    if harm == OUT_OF_CONTROL and runner.mode != "foot" and not runner.out_of_control:
        runner.out_of_control = True
        table.tell("loses-control", who)
    if runner.status == HANGING:
        drop_off(chase, table, who, "loses-grip")


def _disable(chase: Chase, table: Table, who: int) -> None:
    chase.runners[who].disabled = True
    if who != chase.lead:
        leave(chase, table, who, "disabled", "disabled")
    elif settle(chase, table):
        _void_maneuver(chase)


def _void_maneuver(chase: Chase) -> None:
    """A race has a new lead, so moves measured from the old one lapse. The round's turns go on."""
    chase.drop(lambda rule, _: rule in LAPSING)
    chase.runners[chase.lead].acted = True
    for runner in chase.runners:
        runner.holding = False


def hit_crew(chase: Chase, table: Table, who: int, aimed: tuple[int, Blow]) -> None:
    at, blow = aimed
    runner = chase.runners[who]
    member, (hurts, wounded, _) = runner.sheet.crew[at], runner.crew_harm[at]
    harm = table.roll(
        who, save(member.toughness, blow, hurts, 0, member.minion, f"{member.name}'s Toughness")
    )
    after = (hurts + (harm > UNHURT), wounded or harm >= WOUNDED, harm == DISABLED)
    runner.crew_harm = (*runner.crew_harm[:at], after, *runner.crew_harm[at + 1 :])
    event = "crew-down" if harm == DISABLED else "crew-hurt" if harm else "crew-unhurt"
    table.tell(event, who, crew=member.name)
