"""What a line's placeholders stand for, in play and in a preview or a prep sheet."""

from collections.abc import Mapping

from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Card, Exit
from chasegame.story.grammar import definite


def facts_of(chase: Chase, card: Card | None, told: Mapping[str, object] = {}) -> dict[str, str]:
    """Where the chase is, with that card in the way. `told` is an event's own facts."""
    scenario, guide = chase.scenario, guide_to(chase.rules.name)
    facts = {"place": chase.place.name, "member": scenario.lead.name}
    for name, value in told.items():
        if isinstance(value, Exit):
            facts |= {"exit": value.name, "destination": scenario.place_named[value.to].name}
        elif name == "band" and isinstance(value, int):
            facts[name] = guide.band_name(chase, value)
        elif name == "member" and isinstance(value, int):
            facts[name] = scenario.lead.members[value].name
        elif isinstance(value, Stunt):
            facts[name] = value.deed
        elif isinstance(value, str | int):
            facts[name] = str(value)
    if "thing" in facts:
        facts["the_thing"] = definite(facts["thing"])
    if card:
        facts |= {"obstacle": card.name, "the_obstacle": definite(card.name)}
        facts["danger"] = guide.obstacle(chase, card)
    return facts
