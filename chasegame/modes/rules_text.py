"""The rulebook as plain text, for the prompt and the command line."""

from chasegame import rulebook
from chasegame.errors import Misuse
from chasegame.rules import sets
from chasegame.words import fold, listed, nearest


def index(rules: str) -> str:
    topics = rulebook.topics(rules)
    tags = "\n".join(f"  {tag}: {meaning}" for tag, meaning in rulebook.TAGS.items())
    opening = f"The {rules} rules. Ask for a topic, a move, a tag or any words."
    return f"{opening}\n  {', '.join(topics)}\nEvery rule has a tag.\n{tags}"


def _elsewhere(query: str, names: list[str]) -> str:
    commands = f"chasegame rules {fold(query)[:60].replace('-', ' ')} --rules {names[0]}"
    return f"It is in the {listed(names)} rules: {commands}"


def found(rules: str, query: str) -> list[rulebook.Topic]:
    if topics := rulebook.search(rules, query):
        return topics
    if others := [name for name in sets.forms() if rulebook.search(name, query)]:
        advice = _elsewhere(query, others)
    elif close := nearest(fold(query), rulebook.topics(rules)):
        advice = f"Did you mean {close}?"
    else:
        advice = "Ask for rules alone to see the topics."
    raise Misuse(f'The {rules} rules say nothing of "{query[:60]}". {advice}')


def look_up(rules: str, query: str) -> str:
    if not fold(query):
        return index(rules)
    blocks = [
        "\n".join([topic.title, *(f"  {entry.text} ({entry.tag})" for entry in topic.rules)])
        for topic in found(rules, query)
    ]
    if not rulebook.named(rules, query):
        others = [name for name in sets.forms() if fold(query) in rulebook.topics(name)]
        blocks += [f"These only mention that topic. {_elsewhere(query, others)}"] if others else []
    return "\n\n".join(blocks)
