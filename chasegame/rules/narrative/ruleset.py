"""The narrative-dice round."""

from chasegame.engine.table import PILOT, Choice, Move, Table
from chasegame.rules.approaching import approach
from chasegame.rules.endings import settle
from chasegame.rules.narrative import checks, dice, menus
from chasegame.rules.narrative.damage import collapse, collide, take_strain
from chasegame.rules.narrative.movement import lead_check, shift
from chasegame.rules.narrative.sheet import Sheet, StuntCheck
from chasegame.rules.narrative.spending import at_nearest_band, decided, spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.parties.orders import KEEP, LEAVE
from chasegame.rules.parties.rolling import assist_pace
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.ruleset import RuleSet
from chasegame.rules.stunts import is_free
from chasegame.rules.terms import BANDS, IN, SHORT, Mode, Size

_PASS, _STEADY, _ACCELERATE = map(Move, ("pass", "steady", "accelerate"))
_IDLE = {menus.APPROACH: Move("press"), menus.ORDERS: KEEP, menus.RESCUE: LEAVE}


class NarrativeRules(RuleSet[Runner]):
    name = "narrative"
    bands, alongside = range(SHORT, len(BANDS)), SHORT  # the nearest band is the catch itself

    def enter(self, sheet: Sheet, mode: Mode, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, band, speed=1 if mode == "foot" else sheet.speed)

    def start(self, chase: Chase, table: Table) -> None:
        ranks = []
        for who, runner in enumerate(chase.runners):
            if who != chase.lead:
                runner.band = max(runner.band, SHORT)
            successes, advantage = table.roll(who, dice.initiative(checks.initiative(runner)))
            ranks.append((-successes, -advantage, who))
        chase.line_up([who for _, _, who in sorted(ranks)])

    def play_round(self, chase: Chase, table: Table) -> None:
        chase.then(roll_for_obstacle)
        if chase.scenario.approaches:
            chase.then(approach, chase.lead, menus.APPROACH)
        if chase.party:
            chase.then(assist_pace, chase.lead)
        chase.then(lead_check, chase.lead)
        chase.then(other_symbols)

    def autopilot(self, chase: Chase, choice: Choice) -> Move:
        if choice.menu is not menus.MANEUVER:
            return _IDLE.get(choice.menu, _PASS)
        return _ACCELERATE if _ACCELERATE in choice.moves else _STEADY

    def check(self, chase: Chase, who: int, numbers: StuntCheck) -> dice.Feat:
        return dice.feat(checks.stunt_check(chase.runners[who], numbers))

    def shift(self, chase: Chase, table: Table, who: int, bands: int) -> None:
        shift(chase, table, who, bands, SHORT, "results")

    def harm(self, chase: Chase, table: Table, who: int, size: Size, by: int) -> None:
        collide(chase, table, who, ("minor", size), by, "result-hurt")

    def refit(self, chase: Chase, who: int, sheet: Sheet, mode: Mode) -> None:
        """Someone who mounts starts at the sheet's speed. Otherwise a change to that speed is added on."""
        runner = chase.runners[who]
        speed = sheet.speed if runner.mode == "foot" else runner.speed + sheet.speed - runner.sheet.speed
        runner.sheet, runner.mode = sheet, mode
        runner.speed = max(1, min(speed, runner.top_speed))
        if runner.overcome:
            chase.then(collapse, who)


def other_symbols(chase: Chase, table: Table, who: int, _: None) -> None:
    """Everyone has moved. In initiative order, each takes its threat and Despair, and may spend."""
    chase.obstacle = None
    for who in chase.order:
        if owed := chase.runners[who].owed:
            chase.runners[who].owed = None
            if owed.strain:
                chase.then(take_strain, who, owed.strain)
            for collision in owed.collisions:
                chase.then(collide, who, collision)
            if owed.spends:
                chase.then(spend, who, True)
    chase.then(turns)


def turns(chase: Chase, table: Table, who: int, _: None) -> None:
    settle(chase, table, at_nearest_band(chase))
    if not chase.ending:
        table.tell("turns", chase.lead)
        for who in chase.order:
            if chase.runners[who].status == IN and not chase.runners[who].hazard:
                chase.then(take_turn, who)
        chase.then(end_round)


def take_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if not runner.active or decided(chase):
        return
    punched = menus.MANEUVER.play(chase, table, who).verb == "punch"
    if (
        punched or chase.scenario.all_stunts or len(menus.ACTION.moves(chase, who)) > 1
    ):  # strain can be repaired
        chase.then(act, who, PILOT)
    for seat in range(len(runner.sheet.crew)):
        chase.then(act, who, seat + 1)
    if runner.evading:
        chase.then(end_turn, who)


def act(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner, menu = chase.runners[who], menus.ACTION if seat == PILOT else menus.CREW
    able = runner.active and seat <= len(runner.sheet.crew)
    asked = able and len(moves := menu.moves(chase, who, seat)) > 1 and not decided(chase)
    if asked and is_free(chase, who, menu.play(chase, table, who, seat, moves)):
        chase.then(act, who, seat)
    else:
        runner.aiming = False


def end_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.runners[who].evading -= 1


def end_round(chase: Chase, table: Table, who: int, _: None) -> None:
    settle(chase, table)


RULESET = NarrativeRules(menus, obstacle_step=roll_for_obstacle, closing=end_round)
