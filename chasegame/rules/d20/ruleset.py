"""The d20 round."""

from chasegame.engine.table import Choice, Move, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.movement import lapses, shift
from chasegame.rules.d20.obstacles import avoid_roll, crash, get_past, obstacle_in, try_grips
from chasegame.rules.d20.sheet import Sheet, StuntCheck
from chasegame.rules.d20.state import FRESH, Chase, Runner
from chasegame.rules.endings import settle
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.ruleset import RuleSet
from chasegame.rules.scenario import Card
from chasegame.rules.stunts import is_free
from chasegame.rules.terms import BANDS, GONE, IN_CHASE, OUT, POINT_BLANK, WAITING, Mode, Size

_AUTOPILOT = (
    "reckless",
    "avoid",
    "regain",
    "shake",
    "extend",
    "join",
    "climb",
    "stay",
    "hold",
    "keep",
    "leave",
)


class D20Rules(RuleSet[Runner]):
    name = "d20"
    bands, alongside, escapes_at_once = range(len(BANDS)), POINT_BLANK, True

    def enter(self, sheet: Sheet, mode: Mode, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, band, crew_harm=(FRESH,) * len(sheet.crew))

    def start(self, chase: Chase, table: Table) -> None:
        for who in checks.outclassed(chase):
            chase.runners[who].status, chase.runners[who].due = WAITING, 0
        checks.compare_speeds(chase)
        ranks = []
        for who, runner in enumerate(chase.runners):
            bonus = runner.sheet.initiative
            ranks.append((-table.roll(who, dice.initiative(bonus)), -bonus, who))
        chase.line_up([who for _, _, who in sorted(ranks)])

    def come_in(self, chase: Chase, table: Table, who: int) -> None:
        runner = chase.runners[who]
        if runner.hazard:  # it has no action to Join with
            super().come_in(chase, table, who)
            checks.compare_speeds(chase)
        else:
            runner.status = OUT
            runner.joins += 1

    def play_round(self, chase: Chase, table: Table) -> None:
        runners, lead = chase.runners, chase.lead
        for who in reversed(chase.order):  # the lowest initiative declares first
            runner = runners[who]
            if runner.status != GONE and runner.status != WAITING:
                if not runner.hazard:
                    chase.then(declare, who)
                if who != lead and _at_point_blank(runner):
                    runner.holding = (chase.scenario.catch != "board" or runner.hazard) and chase.pursues(who)
        chase.then(roll_for_obstacle)
        chase.then(lead_turn, lead)
        chase.then(follower_turns)

    def autopilot(self, chase: Chase, choice: Choice) -> Move:
        return next(move for move in choice.moves if move.verb in _AUTOPILOT)

    def check(self, chase: Chase, who: int, numbers: StuntCheck) -> dice.D20[int]:
        return dice.against(
            checks.best(chase, who, (numbers.skill,)), checks.stunt_dc(numbers.dc), "stunt-check"
        )

    def shift(self, chase: Chase, table: Table, who: int, bands: int) -> None:
        shift(chase, table, who, bands)

    def harm(self, chase: Chase, table: Table, who: int, size: Size, by: int) -> None:
        take_damage(chase, table, who, Blow(figures.SIZE_DAMAGE[size], "result-hurt", by=by))

    def face(self, chase: Chase, table: Table, who: int, card: Card) -> None:
        obstacle = obstacle_in(card, chase.place)
        roll = avoid_roll(chase, who, obstacle)
        get_past(chase, table, who, obstacle, table.roll(who, roll) if roll else None, smashing=False)
        chase.runners[who].acted = True

    def take_lead(self, chase: Chase, who: int) -> None:
        runner = chase.runners[who]
        latecomer = runner.status == WAITING or runner.joins > 1
        super().take_lead(chase, who)
        runner.joins, runner.shortcut = min(runner.joins, 1), 0
        if latecomer:
            checks.compare_speeds(chase)

    def approached(self, chase: Chase, table: Table, passed: bool, spared: bool) -> None:
        if passed:
            try_grips(chase)
        elif not spared:
            crash(chase, table, "crashes")

    def refit(self, chase: Chase, who: int, sheet: Sheet, mode: Mode) -> None:
        runner = chase.runners[who]
        old, runner.sheet, runner.mode = runner.sheet, sheet, mode
        harm = {member.id: each for member, each in zip(old.crew, runner.crew_harm, strict=True)}
        runner.crew_harm = tuple(harm.get(member.id, FRESH) for member in sheet.crew)
        runner.out_of_control &= mode != "foot"
        if old.speed != sheet.speed:
            checks.compare_speeds(chase)


def declare(chase: Chase, table: Table, who: int, _: None) -> None:
    menus.ATTITUDE.play(chase, table, who)


@lapses
def lead_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.obstacle and chase.runners[who].out_of_control:
        crash(chase, table, "crashes", "out-of-control")
    elif is_free(chase, who, menus.lead_menu(chase).play(chase, table, who)):
        chase.then(lead_turn, who)
        return
    chase.runners[who].acted = True


def follower_turns(chase: Chase, table: Table, who: int, _: None) -> None:
    """The lead's crew act, then each follower and its crew from the highest initiative down."""
    chase.obstacle = None
    for who in (chase.lead, *chase.followers):
        runner = chase.runners[who]
        if runner.status != WAITING and runner.status != GONE and not runner.hazard:
            if not runner.acted and who != chase.lead:
                chase.then(follower_turn, who)
            if runner.sheet.crew:
                for seat, member in enumerate(runner.sheet.crew, 1):
                    if member.weapons:
                        chase.then(crew_turn, who, seat)
    chase.then(end_round)


def follower_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if not runner.acted and runner.status != GONE:
        if is_free(chase, who, menus.follower_menu(runner).play(chase, table, who)):
            chase.then(follower_turn, who)
        else:
            runner.acted = True


def crew_turn(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    if runner.in_chase and seat <= len(runner.crew_harm) and not runner.crew_harm[seat - 1][2]:
        moves = menus.CREW.moves(chase, who, seat)
        if len(moves) > 1:
            menus.CREW.play(chase, table, who, seat, moves)


def end_round(chase: Chase, table: Table, who: int, _: None) -> None:
    runners = chase.runners
    catchers = [who for who in chase.followers if runners[who].holding and _at_point_blank(runners[who])]
    for runner in runners:
        runner.attitude = ""
        runner.acted = runner.holding = False
    settle(chase, table, catchers)


def _at_point_blank(runner: Runner) -> bool:
    return runner.band == POINT_BLANK and runner.status in IN_CHASE


RULESET = D20Rules(menus, obstacle_step=roll_for_obstacle, closing=end_round)
