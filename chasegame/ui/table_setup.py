"""The few questions before a table's chase."""

from collections.abc import Sequence
from pathlib import Path

from chasegame.errors import Refused
from chasegame.folders import shipped
from chasegame.forms.source import Source
from chasegame.referee import instant, naming
from chasegame.referee.recruiting import Entry, recruit
from chasegame.rules.scene import MOST_RUNNERS, Scene
from chasegame.scenario import party
from chasegame.scenario.loader import Scenario
from chasegame.ui.screens.menus import answered, select
from chasegame.ui.screens.screen import Prompt, Row, Screen


def ask_rules(screen: Screen, scene: Scene) -> str:
    names = scene.supported
    return select(screen, Prompt("rules", "Which rules", [Row(name) for name in names], names[0]))


def ask_people(screen: Screen, scene: Scene, usual: Sequence[int]) -> list[int]:
    sides = ["the lead", *(each.side for each in scene.pursuers)]
    rows = [Row(runner.id, runner.name, side) for runner, side in zip(scene.cast, sides, strict=True)]

    def read(text: str) -> list[int]:
        ids = {str(number): row.command for number, row in enumerate(rows, 1)}
        ids |= {row.command: row.command for row in rows}  # an id may itself be a number
        return naming.runners(
            scene, " ".join(ids.get(word, word) for word in text.replace(",", " , ").split())
        )

    prompt = Prompt(
        "people",
        "Who is played by a person",
        rows,
        ", ".join(scene.cast[who].id for who in usual),
        footer="Any number of them, or all, or none. The computer plays the rest.",
    )
    return answered(screen, prompt, read)


def _ask_runners(screen: Screen, deck: str, taken: Sequence[str], leading: bool, listed: bool) -> list[Entry]:
    models = instant.models(deck)

    def read(text: str) -> list[Entry]:
        found: list[Entry] = []
        for part in filter(str.strip, text.split(",")[:MOST_RUNNERS]):
            found.append(recruit(part, models, [*taken, *(each["id"] for each in found)]))
        if leading and (len(found) != 1 or {"range", "side"} & found[0].keys()):
            raise Refused("Name one runner, with no range or side. Its friends can follow as escorts.")
        if not leading and all(each.get("side") == "escort" for each in found):
            raise Refused("At least one must give chase.")
        if len(found) + len(taken) > MOST_RUNNERS:
            raise Refused(f"A chase has at most {MOST_RUNNERS} runners.")
        return found

    rows = [Row(each["id"], each["strength"]) for each in models] * (not listed)
    first, last = models[0]["id"], models[-1]["id"]
    if leading:
        prompt = Prompt("lead", "Who is in the lead", rows, first, footer=f"To name it: {first} as Mira")
    else:
        how = f"Commas between. Each may have a range, a side and a name: {last} long, {first} escort as Bo"
        prompt = Prompt("followers", "Who follows", rows, instant.settings()[deck]["pursuers"], [how])
    return answered(screen, prompt, read)


def ask_chase(screen: Screen, brought: Path | None) -> Scenario:
    """A party takes one side, and only the other is asked for."""
    members = party.from_source(Source(brought, party.PARTY)).runners if brought else ()
    taken, modes = [each.id for each in members], {each.mode for each in members}
    fitting = {
        deck: suited
        for deck in instant.settings()
        if (suited := [each for each in instant.models(deck) if modes <= {each.get("mode", "foot")}])
    }
    if not fitting:
        raise Refused("For an instant chase, a party must all travel the same way. Name a scenario instead.")
    rows = [Row(deck, shipped(f"decks/{deck}")["about"]) for deck in fitting]
    deck = select(screen, Prompt("deck", "Where is the chase", rows, rows[0].command))
    if not brought:
        (lead,) = _ask_runners(screen, deck, [], leading=True, listed=False)
        return instant.chase(deck, lead, _ask_runners(screen, deck, [lead["id"]], leading=False, listed=True))
    rows = [Row("flee", "The first leads, and the rest escort"), Row("pursue", "They all give chase")]
    fleeing = select(screen, Prompt("side", "Does the party flee or pursue", rows, "flee")) == "flee"
    others = _ask_runners(screen, deck, taken, leading=not fleeing, listed=False)
    seat = fitting[deck][0] | {"id": taken[0]}  # held for the party
    scenario = instant.chase(deck, seat, others) if fleeing else instant.chase(deck, others[0], [seat])
    return party.bring(scenario, brought, taken[0])
