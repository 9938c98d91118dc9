"""The rulebook as plain text, for the prompt and the command line."""

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.words import fold, nearest


def index(rules: str) -> str:
    topics = rulebook.topics(rules)
    tags = "\n".join(f"  {tag}: {meaning}" for tag, meaning in rulebook.TAGS.items())
    opening = f"The {rules} rules. Ask for a topic, a move or any word."
    return f"{opening}\n  {', '.join(topics)}\nEvery rule has a tag.\n{tags}"


def look_up(rules: str, query: str) -> str:
    if not fold(query):
        return index(rules)
    if not (found := rulebook.search(rules, query)):
        close = nearest(fold(query), rulebook.topics(rules))
        advice = f"Did you mean {close}?" if close else "Ask for rules alone to see the topics."
        raise Refused(f'The {rules} rules say nothing of "{query[:60]}". {advice}')
    return "\n\n".join(
        "\n".join([topic.title, *(f"  {entry.text} ({entry.tag})" for entry in topic.rules)])
        for topic in found
    )
