"""What a player is told about the narrative-dice rules."""

from collections.abc import Mapping
from dataclasses import replace

from chasegame.engine.game import Choice
from chasegame.engine.table import Move
from chasegame.rules import route
from chasegame.rules.narrative import actions, checks, maneuvers, tables
from chasegame.rules.narrative.checks import PILOT
from chasegame.rules.narrative.damage import critical_roll
from chasegame.rules.narrative.movement import bands_won, lead_check
from chasegame.rules.narrative.pool import FACES
from chasegame.rules.narrative.sheet import Crew, Options, Sheet
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.protocol import Guide
from chasegame.rules.scene import Card
from chasegame.rules.terms import BANDS, IN, POINT_BLANK
from chasegame.words import counted, titled

_NEAREST = {"personal": "Engaged", "planetary": "Close"}
_ASKED_AT = {
    **dict.fromkeys(("steady", "accelerate", "decelerate", "punch", "take", "evade", "aim"), ("maneuver",)),
    **dict.fromkeys(("attack", "repair", "breathe", "copilot"), ("action", "crew")),
    **dict.fromkeys(("edge", "hinder", "recover", "critical"), ("spend", "critical")),
}
_NOTES = {
    "aim": "a Boost die on this turn's attack",
    "evade": "upgrades attacks on you and by you, through your next turn",
    "edge": "a Boost die on your next check",
    "hinder": "a Setback die on their next check",
}


def _station(chase: Chase, choice: Choice) -> actions.Station:
    station = chase.queue[-1][2]
    return station if choice.ask in ("action", "crew") and isinstance(station, tuple) else (PILOT, False)


def _speed_to_beat(chase: Chase, who: int) -> int:
    """The lead's speed, or for the lead its nearest pursuer's; 0 if none is in the chase."""
    runners = chase.runners
    if who != chase.lead:
        return runners[chase.lead].speed
    nearest = min(
        chase.foes(who), key=lambda other: (runners[other].band, -runners[other].speed), default=None
    )
    return 0 if nearest is None else runners[nearest].speed


def _throttle_note(chase: Chase, who: int, move: Move) -> str:
    runner = chase.runners[who]
    if not actions.checks_left(chase):
        return ""
    place = route.next_place(chase) or chase.place
    if move.verb == "take":
        place = chase.scene.place_named[route.exit_named(chase, move.what).to]
    speed = maneuvers.speed_after(runner, move)
    pool = checks.chase_check(
        replace(runner, speed=speed), place, chase.scene.script.get(chase.round + 1)
    ).pool
    words = [f"speed {speed}"] * (runner.mode != "foot")
    if (theirs := _speed_to_beat(chase, who)) and theirs != speed:
        won, lost = bands_won(speed, theirs), bands_won(theirs, speed)
        words.append(f"win {counted(won, 'band')} or lose {lost}")
    words += [f"{speed - runner.speed} strain"] * (move == maneuvers.PUNCH)
    return ", ".join([*words, f"against {pool.opposing}" if any(pool.opposing) else "no difficulty"])


def _skills(roller: Sheet | Crew) -> list[str]:
    return [f"{titled(skill)} [{dice[0]}, {dice[1]}]" for skill, dice in roller.skills.items()]


class NarrativeGuide(Guide[Runner]):
    def note(self, chase: Chase, choice: Choice, move: Move) -> str:
        runner, station = chase.runners[choice.who], _station(chase, choice)
        match move.verb:
            case "steady" | "accelerate" | "decelerate" | "punch" | "take":
                return _throttle_note(chase, choice.who, move)
            case "attack":
                return str(actions.attack_roll(chase, choice.who, move, station).check)
            case "repair":
                once = ", once a chase" * (move == actions.REPAIR_WOUNDS)
                return f"{actions.repair_roll(runner, move, station[0]).check}{once}"
            case "copilot":
                return str(actions.copilot_roll(runner, station[0]).check)
            case "recover" | "breathe":
                return f"strain {runner.strain} to {runner.strain - 1}"
            case "critical":
                target = chase.runners[move.target]
                if target.mode == "foot":
                    return f"{tables.FOOT_CRITICAL} more wounds"
                return f"d100{critical_roll(target).bonus:+}".removesuffix("+0") + " on the critical table"
        return _NOTES.get(move.verb, "")

    def refusal(self, chase: Chase, choice: Choice, verb: str) -> str:
        runner = chase.runners[choice.who]
        seat = _station(chase, choice)[0]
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
        return "overtaking" if chase.scene.catch == "overtake" else "catching"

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
        return actions.weapon_for(chase.runners[choice.who], _station(chase, choice)[0], move).name

    def asking(self, chase: Chase, choice: Choice) -> str:
        seat = _station(chase, choice)[0]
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
