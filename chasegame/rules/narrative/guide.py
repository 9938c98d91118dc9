"""What a player is told about the narrative-dice rules."""

from collections.abc import Mapping

from chasegame.engine.game import Choice
from chasegame.engine.table import Move
from chasegame.rules.narrative import actions, checks, maneuvers, notes, tables
from chasegame.rules.narrative.checks import PILOT
from chasegame.rules.narrative.movement import bands_won, lead_check
from chasegame.rules.narrative.pool import FACES
from chasegame.rules.narrative.sheet import Crew, Options, Sheet
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.protocol import Guide
from chasegame.rules.scene import Card
from chasegame.rules.terms import BANDS, IN, POINT_BLANK, SHORT
from chasegame.words import counted, titled

_NEAREST = {"personal": "Engaged", "planetary": "Close"}
_ASKED_AT = {
    **dict.fromkeys(("steady", "accelerate", "decelerate", "punch", "take", "evade", "aim"), ("maneuver",)),
    **dict.fromkeys(("attack", "repair", "breathe", "copilot"), ("action", "crew")),
    **dict.fromkeys(("edge", "hinder", "recover", "critical"), ("spend", "critical")),
}


def _skills(roller: Sheet | Crew) -> list[str]:
    return [f"{titled(skill)} [{dice[0]}, {dice[1]}]" for skill, dice in roller.skills.items()]


class NarrativeGuide(Guide[Runner]):
    def note(self, chase: Chase, choice: Choice, move: Move) -> str:
        return notes.note(chase, choice, move)

    def refusal(self, chase: Chase, choice: Choice, verb: str) -> str:
        runner = chase.runners[choice.who]
        seat = notes.station_asked(chase, choice)[0]
        if choice.ask not in _ASKED_AT.get(verb, ()):
            return f"{choice.ask}-first"
        if verb in ("accelerate", "decelerate", "punch", "repair") and runner.mode == "foot":
            return "repair-on-foot" if verb == "repair" else "on-foot"
        if verb == "take" and choice.who != chase.lead:
            return "lead-only"
        if verb == "copilot" and seat == PILOT:
            return "crew-only"
        if verb in ("accelerate", "decelerate", "punch", "take", "copilot") and not actions.checks_left(
            chase
        ):
            return "last-round"
        if verb in ("punch", "evade") and not maneuvers.nimble(runner):
            return "too-big"
        if verb == "punch" and runner.speed == runner.top_speed:
            return "cannot-accelerate"
        if verb == "evade" and maneuvers.can_evade(runner):
            return "nobody-armed"
        if verb in ("attack", "aim"):
            return "out-of-reach" if checks.seated(runner, seat).weapons else "no-weapon"
        if verb in ("edge", "hinder", "recover") and not chase.queue[-1][2]:
            return "cannot-afford"
        return f"cannot-{verb}"

    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        boosts = runner.boosts + runner.assists
        words = [
            (f"speed {runner.speed}/{runner.top_speed}", runner.mode != "foot"),
            (f"wounds {runner.wounds}/{runner.sheet.wounds}", runner.wounds),
            (f"strain {runner.strain}/{runner.sheet.strain}", runner.strain),
            (counted(runner.criticals, "critical"), runner.criticals),
            (f"+{boosts} Boost", boosts),
            (f"+{runner.setbacks} Setback", runner.setbacks),
            ("evading", runner.evading),
        ]
        return [word for word, holds in words if holds]

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        body = [f"Wounds {sheet.wounds}", f"Strain {sheet.strain}"]
        body += [f"Armor {sheet.armor}", f"Defense {runner.defense}"]
        if runner.mode != "foot":
            body += [f"Silhouette {runner.silhouette}", f"Top speed {runner.top_speed}"]
        body += [f"Handling {sheet.handling:+}"] * bool(sheet.handling) + ["wounds patched"] * runner.patched
        lines = [", ".join(_skills(sheet)), ", ".join(body), *self._arms(chase, sheet)]
        for member in sheet.crew:
            lines.append(f"{member.name}: {'; '.join(_skills(member) + self._arms(chase, member)) or 'crew'}")
        return [line for line in lines if line]

    def _arms(self, chase: Chase, roller: Sheet | Crew) -> list[str]:
        return [
            f"{each.name}, damage {each.damage}, crit {each.crit}, "
            f"to {self.band_name(chase, actions.reach(each))}"
            for each in roller.weapons
        ]

    def obstacle(self, chase: Chase, card: Card) -> str:
        return f"{counted(tables.OBSTACLE_UPGRADES[card.size], 'upgrade')} to everyone's difficulty"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status != IN or not chase.pursues(who):
            return ""
        if not 0 < runner.band <= bands_won(runner.speed, chase.runners[chase.lead].speed):
            return ""
        if chase.round == chase.scene.rounds and not any(rule is lead_check for rule, _, _ in chase.queue):
            return ""
        key = "overtaking" if chase.scene.catch == "overtake" else "catching"
        return key if runner.band == SHORT else f"{key}-by-speed"

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        seats = range(PILOT, len(runner.sheet.crew))
        return ["attack"] * (runner.active and any(actions.attack_moves(chase, who, seat) for seat in seats))

    def catches_at(self, chase: Chase, who: int) -> str:
        return BANDS[POINT_BLANK] if chase.pursues(who) else ""

    def band_name(self, chase: Chase, band: int) -> str:
        if band != POINT_BLANK:
            return super().band_name(chase, band)
        scale = (chase.scene.options.get("narrative") or Options()).scale
        return _NEAREST[scale or ("planetary" if chase.scene.lead.mode == "ship" else "personal")]

    def label(self, chase: Chase, choice: Choice, move: Move) -> str:
        if move.verb != "attack":
            return move.what if move.verb == "repair" else ""
        return actions.weapon_for(chase.runners[choice.who], notes.station_asked(chase, choice)[0], move).name

    def asking(self, chase: Chase, choice: Choice) -> str:
        seat = notes.station_asked(chase, choice)[0]
        return "" if seat == PILOT else chase.runners[choice.who].sheet.crew[seat].name

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scene.cast, chase.runners, strict=True)
        return {"speeds": {each.id: runner.speed for each, runner in runners}}

    def figures(self) -> Mapping[str, object]:
        found = {name.lower(): value for name, value in vars(tables).items() if name.isupper()}
        found["size_difficulty"] = {
            f"{'under' if gap < 0 else 'over'}-{abs(gap)}": dice
            for gap, dice in tables.SIZE_DIFFICULTY.items()
        }
        found["untrained"] = list(tables.UNTRAINED)
        return found | {f"{name.lower()}_faces": " ".join(faces) for name, faces in FACES.items()}


GUIDE = NarrativeGuide()
