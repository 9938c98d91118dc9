"""What a player is told about the D6 rules."""

from collections.abc import Callable, Mapping

from chasegame.engine.table import NOBODY
from chasegame.rules import stunts
from chasegame.rules.d6 import figures, pools, stations
from chasegame.rules.d6.declaring import DECLARATIONS
from chasegame.rules.d6.sheet import Weapon
from chasegame.rules.d6.state import AWAY, TOWARD, Chase, Runner
from chasegame.rules.guide import Guide
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Card
from chasegame.rules.terms import BANDS, IN, LONG, SHORT
from chasegame.words import counted, titled


def _weapon(weapon: Weapon) -> str:
    parts = [
        f"damage {weapon.damage}",
        (f"fire control {weapon.fire_control}" if any(weapon.fire_control) else ""),
    ]
    parts += [
        (f"to {titled(BANDS[weapon.farthest])}" if weapon.reach != BANDS[LONG] else ""),
        ("fixed" if weapon.fixed else ""),
    ]
    return f"{weapon.name}: {', '.join(filter(None, parts))}"


class D6Guide(Guide[Runner]):
    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        damage = f"{'heavy' if runner.heavy else 'light'} damage -{runner.lost}D"
        return ([damage] if runner.lost else []) + (["rattled"] if runner.rattled else [])

    def glance(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        return ([f"-{runner.lost}D"] if runner.lost else []) + (["rattled"] if runner.rattled else [])

    def steering(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        return runner.sheet.seats[runner.helm].name if runner.helm else ""

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        if runner.mode == "foot":
            body = [f"Dexterity {sheet.dexterity}", f"Strength {sheet.strength}"]
        else:
            body = [f"Speed {sheet.speed}", f"Maneuverability {sheet.maneuverability}", f"Hull {sheet.hull}"]
        short = pools.missing(chase, runner)
        body += (["shields"] if sheet.shields else []) + ([f"short-handed -{short}D"] if short else [])
        lines = [", ".join(body)]
        for member in sheet.seats:
            skills = ", ".join(f"{titled(skill)} {code}" for skill, code in member.skills.items())
            lines.append(f"{member.name}: {skills}" if member.name and skills else skills)
        return [line for line in (*lines, *map(_weapon, sheet.arms)) if line]

    def obstacle(self, chase: Chase, card: Card) -> str:
        peril = pools.peril(chase.place, card)
        return f"difficulty {peril.difficulty}, {peril.flat or f'up to {peril.cap}D'} damage"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status != IN or runner.band != SHORT or runner.heading == AWAY or not chase.pursues(who):
            return ""
        if not chase.resting and not chase.awaits(*DECLARATIONS):
            return "level" if runner.catching else ""
        return "overtaking" if chase.scenario.catch == "overtake" else "closing"

    def declared(self, chase: Chase, who: int, name: Callable[[int], str]) -> str:
        runner = chase.runners[who]
        usual = AWAY if who == chase.lead else TOWARD
        parts = [f"heading {runner.heading}"] if runner.heading not in ("", usual) else []
        parts += [str(pools.speed(chase, runner))] if runner.heading and runner.piloting else []
        parts += [
            f"{counted(order.shots, 'shot')} at {name(order.target)}"
            for order in runner.orders
            if order.shots and order.target != NOBODY
        ]
        parts += [f"about to {stunt.deed}"] if (stunt := self.declared_stunt(chase, who)) else []
        return ", ".join(parts)

    def declared_stunt(self, chase: Chase, who: int) -> Stunt | None:
        return stunts.repertoire(chase, who).get(chase.runners[who].stunt)

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        guns = [
            gun
            for seat in stations.skilled(runner.sheet, "gunnery")
            for gun in stations.weapons(runner.sheet, seat).values()
        ]
        foes = chase.foes(who) if runner.status == IN and not runner.orders else []
        return (
            ["fire"] if any(stations.might_bear(chase, who, gun, foe) for gun in guns for foe in foes) else []
        )

    def bands(self) -> range:
        return range(SHORT, LONG + 1)

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scenario.cast, chase.runners, strict=True)
        return {"headings": {each.id: runner.heading for each, runner in runners if runner.heading}}

    def figures(self) -> Mapping[str, object]:
        found = {name.lower(): value for name, value in vars(figures).items() if name.isupper()}
        names, starts = list(figures.DAMAGE_FROM), list(figures.DAMAGE_FROM.values())
        return found | {
            "damage_to": {name: start - 1 for name, start in zip(names, starts[1:], strict=False)}
        }


GUIDE = D6Guide()
