"""What a player is told about the D6 rules."""

from collections.abc import Mapping, Sequence

from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.d6 import declaring, notes, planning, pools, tables
from chasegame.rules.d6.sheet import Weapon
from chasegame.rules.d6.state import AWAY, TOWARD, Chase, Runner
from chasegame.rules.protocol import Guide, runner_slot
from chasegame.rules.scene import Card
from chasegame.rules.terms import BANDS, IN, LONG, SHORT
from chasegame.words import counted, titled


def _times(shots: int) -> str:
    return {1: "once", 2: "twice"}.get(shots, f"{shots} times")


def _weapon(weapon: Weapon) -> str:
    parts = [f"damage {weapon.damage}", f"fire control {weapon.fire_control}" * any(weapon.fire_control)]
    parts += [f"to {titled(weapon.reach)}" * (weapon.reach != BANDS[LONG]), "fixed" * weapon.fixed]
    return f"{weapon.name}: {', '.join(filter(None, parts))}"


class D6Guide(Guide[Runner]):
    def note(self, chase: Chase, choice: Choice, move: Move) -> str:
        return notes.note(chase, choice, move)

    def refusal(self, chase: Chase, choice: Choice, verb: str) -> str:
        key = planning.refusal(chase, choice, verb)
        return "cannot-bear" if (key, choice.ask, verb) == ("fire-later", "fire", "fire") else key

    def plan(self, chase: Chase, choice: Choice, text: str) -> Sequence[Move] | None:
        return planning.plan(chase, choice, text)

    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        damage = f"{'heavy' if runner.heavy else 'light'} damage -{runner.lost}D"
        return [damage] * bool(runner.lost) + ["rattled"] * runner.rattled

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        if runner.mode == "foot":
            body = [f"Dexterity {sheet.dexterity}", f"Strength {sheet.strength}"]
        else:
            body = [f"Speed {sheet.speed}", f"Maneuverability {sheet.maneuverability}", f"Hull {sheet.hull}"]
        short = pools.missing(chase, runner)
        body += ["shields"] * sheet.shields + [f"short-handed -{short}D"] * bool(short)
        lines = [", ".join(body)]
        for member in sheet.seats:
            skills = ", ".join(f"{titled(skill)} {code}" for skill, code in member.skills.items())
            lines.append(f"{member.name}: {skills}" if member.name and skills else skills)
        return [line for line in (*lines, *map(_weapon, sheet.arms)) if line]

    def obstacle(self, chase: Chase, card: Card) -> str:
        hazard = pools.hazard(chase.place, card)
        return f"difficulty {hazard.difficulty}, {hazard.flat or f'up to {hazard.cap}D'} damage"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status != IN or runner.band != SHORT or runner.heading == AWAY or not chase.pursues(who):
            return ""
        if chase.queue and not any(rule in declaring.QUESTIONS for rule, _, _ in chase.queue):
            return "level" if runner.catching else ""
        return "overtaking" if chase.scene.catch == "overtake" else "closing"

    def declared(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        usual = AWAY if who == chase.lead else TOWARD
        parts = [f"heading {runner.heading}"] * (runner.heading not in ("", usual))
        parts += [str(pools.speed(chase, runner))] * bool(runner.heading and runner.piloting)
        parts += [
            f"{counted(order.shots, 'shot')} at {runner_slot(order.target)}"
            for order in runner.orders
            if order.shots and order.target != NOBODY
        ]
        return ", ".join(parts)

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        guns = [
            gun
            for seat in declaring.skilled(runner.sheet, "gunnery")
            for gun in declaring.weapons(runner.sheet, seat).values()
        ]
        foes = chase.foes(who) if runner.status == IN and not runner.orders else []
        return ["fire"] * any(declaring.might_bear(chase, who, gun, foe) for gun in guns for foe in foes)

    def bands(self) -> range:
        return range(SHORT, LONG + 1)

    def label(self, chase: Chase, choice: Choice, move: Move) -> str:
        sheet = chase.runners[choice.who].sheet
        if move.verb == "fire":
            return sheet.arms[declaring.weapons(sheet, declaring.seat_asked(chase))[move.what]].name
        if move.verb == "shots":
            return _times(int(move.what))
        if choice.ask in ("piloting", "operator"):
            return sheet.seats[declaring.seat_named(sheet, move.what)].name
        return ""

    def asking(self, chase: Chase, choice: Choice) -> str:
        runner = chase.runners[choice.who]
        if choice.ask in ("fire", "shots"):
            return runner.sheet.seats[declaring.seat_asked(chase)].name
        return runner.sheet.seats[
            {"evasion": runner.helm, "shields": runner.operator}.get(choice.ask, 0)
        ].name

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scene.cast, chase.runners, strict=True)
        return {"headings": {each.id: runner.heading for each, runner in runners if runner.heading}}

    def figures(self) -> Mapping[str, object]:
        found = {name.lower(): value for name, value in vars(tables).items() if name.isupper()}
        names, starts = list(tables.DAMAGE_FROM), list(tables.DAMAGE_FROM.values())
        return found | {
            "damage_to": {name: start - 1 for name, start in zip(names, starts[1:], strict=False)}
        }


GUIDE = D6Guide()
