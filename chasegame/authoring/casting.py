"""Runners who are no match for each other, or not what their author takes them for."""

from chasegame.forms.keys import value_of
from chasegame.forms.spot import Data, Spot
from chasegame.levels import DEFAULT_LEVEL
from chasegame.rules.scenario import Follower, Scenario
from chasegame.scenario.members import may_join
from chasegame.scenario.references import each
from chasegame.words import capital, fold

_TRIED, _ONE_SIDED = 60, 3  # chases; and the most that the losers win, in a set that is badly lopsided
_MOST_TURNS = 120  # runners times rounds, past which a trial would keep the author waiting
_TRAVELS = {"foot": "on foot", "mount": "mounted", "vehicle": "a vehicle", "ship": "a ship"}


def warn_of_followers(scenario: Scenario, spot: Spot) -> None:
    lead = scenario.characters(0)[0]
    changes_mode = any(value_of(thing.set, "mode") for thing in scenario.things)
    for follower, here in each(scenario.pursuers, spot.at("pursuers")):
        modes = {follower.mode, lead.mode}
        if "ship" in modes and modes & {"foot", "mount"} and not (follower.hazard or changes_mode):
            here.at("mode").report(
                f"{capital(follower.name)} is {_TRAVELS[follower.mode]}, and {lead.name} is"
                f" {_TRAVELS[lead.mode]}. Their numbers are on different scales: give them the same mode."
            )
        if scenario.catch != "overtake" and may_join(lead) and _is_a_passenger(scenario, follower):
            here.at("side").report(
                f"An escort follows as a pursuer does, and with no weapon or stunt {follower.name} is no"
                " help. For friends who flee together, make them members of [lead]."
            )


def _is_a_passenger(scenario: Scenario, follower: Follower) -> bool:
    armed = any(sheet.weapons for sheet in follower.sheets.values())
    able = follower.stunts or any(follower.id in stunt.who for stunt in scenario.stunts)
    return follower.side == "escort" and may_join(follower) and not (armed or able)


def _mentions(value: object, name: str) -> bool:
    if isinstance(value, dict):
        return any(fold(key) == name or _mentions(inner, name) for key, inner in value.items())
    return isinstance(value, list) and any(_mentions(inner, name) for inner in value)


def warn_of_enrolment(scenario: Scenario, written: Data, spot: Spot) -> None:
    """Ready-mades bring sheets for every set, so a file may play under one that its author never tried."""
    from chasegame.analysis.simulation.runner import simulate

    if scenario.only or len(scenario.cast) * scenario.rounds > _MOST_TURNS:
        return

    def winners(rules: str) -> str:
        """Good play is slow to prepare, so it is tried only if the autopilot's is one-sided."""
        for policy in ("autopilot", DEFAULT_LEVEL):
            wins = simulate(scenario, rules, policy, policy, _TRIED, cores=1).wins
            if _ONE_SIDED < wins < _TRIED - _ONE_SIDED:
                return ""
        return "the lead wins" if wins > _ONE_SIDED else "the lead loses"

    default, *others = scenario.supported
    for rules in others:
        if not _mentions(written, rules) and (verdict := winners(rules)) and verdict != winners(default):
            kept = ", ".join(f'"{name}"' for name in scenario.supported if name != rules)
            spot.at("lead", "use").report(
                f"Its ready-mades let it play under {rules} too, where {verdict} nearly"
                f" every chase. Try simulate --rules {rules}, and write {rules} numbers or put"
                f" only = [{kept}] at the top."
            )
