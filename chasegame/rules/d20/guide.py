"""What a player is told about the d20 rules."""

from collections.abc import Callable, Mapping

from chasegame.engine.table import PILOT
from chasegame.rules.d20 import attacks, checks, figures, menus, obstacles
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.guide import Guide
from chasegame.rules.scenario import Card
from chasegame.rules.terms import BANDS, HANGING, IN, OUT, POINT_BLANK
from chasegame.words import counted, titled


class D20Guide(Guide[Runner]):
    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        crew = zip(runner.sheet.crew, runner.crew_harm, strict=True)
        words = [
            (counted(runner.hurts, "hurt") if runner.hurts else ""),
            ("wounded" if runner.wounded else ""),
            ("out of control" if runner.out_of_control else ""),
            *(f"{member.name} down" for member, (_, _, down) in crew if down),
        ]
        return [word for word in words if word]

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        skills = [f"{checks.skill_name(skill)} {bonus:+}" for skill, bonus in sheet.skills.items()]
        defense = attacks.defense(chase, runner).dc - figures.ATTACK_DC
        body = [f"Speed {sheet.speed}", f"Defense {defense}", f"Toughness {sheet.toughness:+}"]
        body += [f"CMB {sheet.cmb:+}", f"CMD {checks.cmd(sheet).dc}", *map(titled, sheet.feats)]
        body += ([f"shields {sheet.shields:+}"] if sheet.shields else []) + (
            ["minion"] if sheet.minion else []
        )
        body += ["Join spent"] if not runner.joins else []
        owners = [("", sheet.weapons), *((f"{member.name}: ", member.weapons) for member in sheet.crew)]
        arms = [
            f"{owner}{each.name} {each.attack:+}, damage {each.damage:+}, to {titled(BANDS[each.reach])}"
            for owner, weapons in owners
            for each in weapons
        ]
        return [line for line in (", ".join(skills), ", ".join(body), *arms) if line]

    def obstacle(self, chase: Chase, card: Card) -> str:
        obstacle = obstacles.obstacle_in(card, chase.place)
        return f"DC {obstacle.dc.dc}, {obstacle.blow.damage:+} damage"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status == HANGING:
            return "hanging"
        if runner.status != IN or runner.band != POINT_BLANK or not chase.pursues(who):
            return ""
        if chase.scenario.catch == "overtake":
            return "overtaking" if runner.holding else ""
        return "holding" if runner.holding else "" if runner.out_of_control or runner.hazard else "leaping"

    def declared(self, chase: Chase, who: int, name: Callable[[int], str]) -> str:
        return titled(chase.runners[who].attitude)

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        if runner.status == OUT:
            return ["cutting-in" if runner.shortcut else "searching"]
        if runner.status != IN or runner.out_of_control or runner.hazard:
            return []
        seats = [PILOT, *(seat for seat, (_, _, down) in enumerate(runner.crew_harm, 1) if not down)]
        armed = any(len(menus.CREW.moves(chase, who, seat)) > 1 for seat in seats)
        chase = chase.copy()
        chase.obstacle = None
        verbs = {move.verb for move in menus.lead_menu(chase).moves(chase, who)} if who == chase.lead else ()
        return [
            threat
            for threat in ("attack", "ram", "hide")
            if (armed if threat == "attack" else threat in verbs)
        ]

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scenario.cast, chase.runners, strict=True)
        return {"attitudes": {each.id: runner.attitude for each, runner in runners if runner.attitude}}

    def figures(self) -> Mapping[str, object]:
        found: dict[str, object] = {
            "double_margin": 2 * figures.MARGIN,
            "triple_margin": 3 * figures.MARGIN,
            "double_shortcut_bonus": 2 * figures.SHORTCUT_BONUS,
        }
        for name, value in vars(figures).items():
            if name.isupper():
                found[name.lower()] = (
                    dict(zip(BANDS, value, strict=True)) if isinstance(value, tuple) else value
                )
        return found


GUIDE = D20Guide()
