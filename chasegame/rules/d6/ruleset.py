"""The D6 round."""

from chasegame.engine.table import Choice, Move, Table
from chasegame.rules.approaching import approach
from chasegame.rules.d6 import dice, figures, menus, pools
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.damage import suffer, take_damage
from chasegame.rules.d6.declaring import declare_heading
from chasegame.rules.d6.fire import fire_segment
from chasegame.rules.d6.sheet import Sheet, StuntCheck
from chasegame.rules.d6.speed import end_speed, lead_speed, shift
from chasegame.rules.d6.state import Chase, Hit, Runner
from chasegame.rules.d6.stations import ablest, stations
from chasegame.rules.endings import settle
from chasegame.rules.parties.orders import LEAVE
from chasegame.rules.parties.rolling import assist_pace
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.ruleset import RuleSet
from chasegame.rules.terms import IN, LONG, SHORT, Mode, Size


class D6Rules(RuleSet[Runner]):
    name, catch_rule, needs_skill = "d6", "the-catch", True
    bands, alongside = range(SHORT, LONG + 1), SHORT

    def enter(self, sheet: Sheet, mode: Mode, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, min(max(band, SHORT), LONG))

    def start(self, chase: Chase, table: Table) -> None:
        """There is no initiative: everyone goes in the order of the file."""

    def play_round(self, chase: Chase, table: Table) -> None:
        chase.then(piloting_segment)
        chase.then(end_speed)
        chase.then(fire_segment)
        chase.then(end_round)

    def autopilot(self, chase: Chase, choice: Choice) -> Move:
        """Every menu lists the autopilot's answer first, but for the shields and a rescue."""
        if choice.menu is menus.OPERATOR:
            return ablest(chase, choice.who, "shields", choice.moves)
        return LEAVE if choice.menu is menus.RESCUE else choice.moves[0]

    def check(self, chase: Chase, who: int, numbers: StuntCheck) -> dice.Feat | str:
        runner = chase.runners[who]
        seat, code = pools.stunt_code(runner.sheet, numbers.skill)
        actions = runner.taken(seat) + (not runner.stunt)  # it counts itself, once declared
        if code.dice < max(1, actions):
            return "A skill that a sheet lacks, or that would fall below 1D, cannot be used."
        return dice.feat(pools.stunt(runner.sheet, numbers.skill, actions), numbers.difficulty)

    def shift(self, chase: Chase, table: Table, who: int, bands: int) -> None:
        shift(chase, table, who, bands)

    def harm(self, chase: Chase, table: Table, who: int, size: Size, by: int) -> None:
        take_damage(chase, table, who, Hit(Code(figures.RESULT_DAMAGE[size]), 0, "result-hurt", by))

    def refit(self, chase: Chase, who: int, sheet: Sheet, mode: Mode) -> None:
        runner, old = chase.runners[who], chase.runners[who].sheet
        if restaffed := stations(old) != stations(sheet):  # its orders no longer make sense
            runner.actions = (runner.taken(0), *[0] * len(sheet.crew)) if runner.actions else ()
            runner.operator, runner.orders = 0, ()
        if restaffed or mode == "foot":
            runner.helm, runner.piloting = 0, False
        runner.sheet, runner.mode = sheet, mode


def piloting_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    roll_for_obstacle(chase, table, who, None)
    table.tell("declarations", chase.lead)
    present = [chase.lead, *[other for other in chase.followers if chase.runners[other].status == IN]]
    present = [who for who in present if not chase.runners[who].hazard]
    if chase.obstacle and chase.obstacle.stunts:
        chase.then(approach, chase.lead, menus.APPROACH)
    chase.each(present, declare_heading)
    if chase.party:
        chase.then(assist_pace, chase.lead)
    chase.then(lead_speed, chase.lead)
    if (
        chase.scenario.all_stunts
        or chase.scenario.events
        or pools.peril(chase.place, chase.obstacle).difficulty
    ):
        chase.each(present, suffer)


def end_round(chase: Chase, table: Table, who: int, _: None) -> None:
    settle(chase, table)


RULESET = D6Rules(menus, obstacle_step=piloting_segment, closing=end_round)
