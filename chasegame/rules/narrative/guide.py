"""What a player is told about the narrative-dice rules."""

from collections.abc import Mapping

from chasegame.rules.guide import Guide
from chasegame.rules.narrative import figures
from chasegame.rules.narrative.maneuvers.attack import in_reach, reach
from chasegame.rules.narrative.movement import bands_won, lead_check
from chasegame.rules.narrative.pool import FACES
from chasegame.rules.narrative.sheet import Crew, Options, Sheet
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.scenario import Card
from chasegame.rules.terms import IN, POINT_BLANK, SHORT
from chasegame.words import counted, titled

_NEAREST = {"personal": "Engaged", "planetary": "Close"}


def _skills(roller: Sheet | Crew) -> list[str]:
    return [f"{titled(skill)} [{dice[0]}, {dice[1]}]" for skill, dice in roller.skills.items()]


class NarrativeGuide(Guide[Runner]):
    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        boosts = runner.boosts + runner.assists
        words = [
            (f"speed {runner.speed}/{runner.top_speed}", runner.mode != "foot"),
            (f"wounds {runner.wounds}/{runner.sheet.wounds}", runner.wounds),
            ("already patched", runner.wounds and runner.patched),
            (f"strain {runner.strain}/{runner.sheet.strain}", runner.strain),
            (counted(runner.criticals, "critical"), runner.criticals),
            (f"+{boosts} Boost", boosts),
            (f"+{runner.setbacks} Setback", runner.setbacks),
            ("evading", runner.evading),
        ]
        return [word for word, holds in words if holds]

    def glance(self, chase: Chase, who: int) -> list[str]:
        runner, sheet = chase.runners[who], chase.runners[who].sheet
        words = [
            (f"speed {runner.speed}", runner.mode != "foot"),
            (f"wounds {runner.wounds}/{sheet.wounds}", 2 * runner.wounds >= sheet.wounds),
            (f"strain {runner.strain}/{sheet.strain}", 2 * runner.strain >= sheet.strain),
        ]
        return [word for word, holds in words if holds]

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        body = [f"Wounds {sheet.wounds}", f"Strain {sheet.strain}"]
        body += [f"Armor {sheet.armor}", f"Defense {runner.defense}"]
        if runner.mode != "foot":
            body += [f"Silhouette {runner.silhouette}", f"Top speed {runner.top_speed}"]
        body += [f"Handling {sheet.handling:+}"] if sheet.handling else []
        lines = [", ".join(_skills(sheet)), ", ".join(body), *self._arms(chase, sheet)]
        for member in sheet.crew:
            lines.append(f"{member.name}: {'; '.join(_skills(member) + self._arms(chase, member)) or 'crew'}")
        return [line for line in lines if line]

    def _arms(self, chase: Chase, roller: Sheet | Crew) -> list[str]:
        return [
            f"{each.name}, damage {each.damage}, crit {each.crit}, to {self.band_name(chase, reach(each))}"
            for each in roller.weapons
        ]

    def obstacle(self, chase: Chase, card: Card) -> str:
        return f"{counted(figures.OBSTACLE_UPGRADES[card.size], 'upgrade')} to everyone's difficulty"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status != IN or not chase.pursues(who):
            return ""
        if not 0 < runner.band <= bands_won(runner.speed, chase.runners[chase.lead].speed):
            return ""
        if chase.in_last_round() and not chase.awaits(lead_check):
            return ""
        key = "overtaking" if chase.scenario.catch == "overtake" else "catching"
        return key if runner.band == SHORT else f"{key}-by-speed"

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        seats = range(len(runner.sheet.crew) + 1)
        armed = runner.active and any(in_reach(chase, who, seat) for seat in seats)
        return (["attack"] if armed else []) + (["punch"] if runner.top_speed > runner.speed + 1 else [])

    def band_name(self, chase: Chase, band: int) -> str:
        if band != POINT_BLANK:
            return super().band_name(chase, band)
        scale = (chase.scenario.options.get("narrative") or Options()).scale
        return _NEAREST[scale or ("planetary" if chase.scenario.lead.mode == "ship" else "personal")]

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scenario.cast, chase.runners, strict=True)
        return {"speeds": {each.id: runner.speed for each, runner in runners}}

    def figures(self) -> Mapping[str, object]:
        found = {name.lower(): value for name, value in vars(figures).items() if name.isupper()}
        found["size_difficulty"] = {
            f"{'under' if gap < 0 else 'over'}-{abs(gap)}": dice
            for gap, dice in figures.SIZE_DIFFICULTY.items()
        }
        found["untrained"] = list(figures.UNTRAINED)
        return found | {f"{name.lower()}_faces": " ".join(faces) for name, faces in FACES.items()}


GUIDE = NarrativeGuide()
