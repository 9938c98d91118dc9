"""What the rule sets share: how one is loaded and checked, how a round opens, and why a move is refused."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from chasegame.engine.table import NOBODY, Choice, Maneuver, Menu, Rule, Table
from chasegame.folders import shipped
from chasegame.rules import route, sets
from chasegame.rules.chase import Chase, Mechanics
from chasegame.rules.endings import finish_line, settle
from chasegame.rules.parties import orders
from chasegame.rules.parties.rules import Parties
from chasegame.rules.results import happen
from chasegame.rules.runner import R
from chasegame.rules.terms import GONE, IN, WAITING
from chasegame.words import listed


class Unfinished(Exception):
    """A maneuver lacks a piece of its content, or the other way round. This is our fault, not a user's."""


class RuleSet(Mechanics[R]):
    parties = Parties()

    def __init__(self, menus: ModuleType, obstacle_step: Rule, closing: Rule) -> None:
        """`menus` has the set's menus, in the order of a round. Its maneuvers are found beside it."""
        self.menus: list[Menu[Chase[R]]] = [each for each in vars(menus).values() if isinstance(each, Menu)]
        self.obstacle_step, self.closing = obstacle_step, closing
        package = import_module(f"{menus.__package__}.maneuvers")
        modules = [
            import_module(each.name) for each in iter_modules(package.__path__, f"{package.__name__}.")
        ]
        values = [value for module in modules for value in vars(module).values()]
        maneuvers = list(dict.fromkeys(each for each in values if isinstance(each, Maneuver)))
        if gaps := list(self._gaps(maneuvers)):
            raise Unfinished("\n".join(dict.fromkeys(gaps)))
        verbs = list(shipped(f"moves/{self.name}")["moves"])
        maneuvers.sort(key=lambda each: verbs.index(each.verb))
        for menu in self.menus:
            menu.fill([each for each in maneuvers if menu in each.menus])

    def _gaps(self, maneuvers: Sequence[Maneuver[Chase[R]]]) -> Iterator[str]:
        name = self.name
        words = shipped(f"moves/{name}")["moves"]
        events = {*shipped("narration/common"), *shipped(f"narration/{name}")}
        topics = {*shipped("rulebook/common"), *shipped(f"rulebook/{name}")}
        for verb in words.keys() - {each.verb for each in maneuvers}:
            yield f"{verb} is in content/moves/{name}.toml, but no file in rules/{name}/maneuvers defines it."
        for each in maneuvers:
            if not each.menus:
                yield f"{each.verb} is on no menu. Name one from rules/{name}/menus.py."
            if each.roll and not each.resolve:
                yield f"{each.verb} has a roll, and needs a resolve to read it."
            if lacking := {"label", "rule", "phrases"}.difference(words.get(each.verb, ())):
                yield f"{each.verb} needs its {listed(sorted(lacking))} in content/moves/{name}.toml."
            elif (topic := words[each.verb]["rule"]) not in topics:
                yield f"{each.verb} needs the topic [{topic}] in content/rulebook/{name}.toml."
            for event in each.tells:
                if event not in events:
                    yield f"{each.verb} needs the event [{event}] in content/narration/{name}.toml."

    @abstractmethod
    def start(self, chase: Chase[R], table: Table) -> None:
        """Whatever happens once, before the first round, such as initiative."""

    @abstractmethod
    def play_round(self, chase: Chase[R], table: Table) -> None:
        """Queue a round's steps. The last of them tests the endings and clears what lasts one round."""

    def come_in(self, chase: Chase[R], table: Table, who: int) -> None:
        chase.runners[who].status = IN
        table.tell("comes-in", who, band=chase.runners[who].band)

    def next_round(self, chase: Chase[R], table: Table) -> None:
        if not chase.round:
            self.start(chase, table)
        route.move_on(chase, table)
        if not chase.pursued(absent=(WAITING, GONE)):  # as the last round left things, whatever events do now
            for runner in chase.runners:
                if runner.status == WAITING:
                    runner.due = chase.round
        if chase.scenario.events:
            chase.then(happen, NOBODY, 0)
            chase.then(self.after_events)
        else:
            self.begin(chase, table)

    def after_events(self, chase: Chase[R], table: Table, who: int, _: None) -> None:
        settle(chase, table)
        if not chase.ending:
            self.begin(chase, table)

    def begin(self, chase: Chase[R], table: Table) -> None:
        for runner in chase.runners:
            if runner.status == WAITING:
                self._call_latecomers(chase, table)
                break
        if chase.party:
            orders.open_round(chase)
        self.open_round(chase, table)

    def open_round(self, chase: Chase[R], table: Table) -> None:
        self.play_round(chase, table)
        chase.then(finish_line)

    def _call_latecomers(self, chase: Chase[R], table: Table) -> None:
        runners = chase.runners
        for who in chase.followers:
            if runners[who].status == WAITING and 0 < runners[who].due <= chase.round:
                runners[who].due = 0
                self.come_in(chase, table, who)

    def refusal(self, chase: Chase[R], choice: Choice, verb: str) -> str:
        """Why a maneuver is not among this choice's moves."""
        menu, who = choice.menu, choice.who
        if (maneuver := menu.maneuvers.get(verb)) and maneuver.options:
            return str(maneuver.options(chase, who, choice.seat))
        homes = [each for each in self.menus if verb in each.maneuvers]
        if all(each.maneuvers[verb].party for each in homes) and (reason := orders.party_only(chase, who)):
            return reason
        home = min(homes, key=lambda each: bool(each.barred(chase, who)))
        early = home.early if self.menus.index(home) > self.menus.index(menu) else ""
        return home.barred(chase, who) or early or menu.pressing or home.absent


def rule_set(name: str) -> RuleSet:
    found: RuleSet = sets.part(name, "ruleset")
    return found
