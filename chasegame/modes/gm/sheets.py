"""Markdown to print: its parts, and the whole rulebook."""

from collections.abc import Iterable, Iterator, Sequence

from chasegame import rulebook
from chasegame.modes.chase.export import escaped
from chasegame.modes.gm import reference
from chasegame.rules import sets
from chasegame.words import listed


def inline(text: object) -> str:
    return escaped(str(text))


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[*map(inline, heading)], ["---"] * len(heading), *([*map(inline, row)] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def everything() -> str:
    """docs/rules.md."""
    names = list(sets.forms())
    books = {name: rulebook.entries(name) for name in names}
    shared = set.intersection(*(set(book.values()) for book in books.values()))

    def section(title: str, rules: str, common: bool) -> Iterator[str]:
        yield f"## {title}"
        yield "" if common else reference.table(rules)
        for topic in rulebook.topics(rules).values():
            if own := [entry for entry in topic.rules if (entry in shared) == common]:
                yield f"### {topic.title}"
                yield "\n".join(f"- **{entry.tag}** {escaped(entry.text)}" for entry in own)

    counts = [
        (tag, meaning, *(sum(entry.tag == tag for entry in book.values()) for book in books.values()))
        for tag, meaning in rulebook.TAGS.items()
    ]
    links = listed([f"[{name}](#the-{name}-rules)" for name in names])
    blocks = [
        "# The rules",
        f"There are three rule sets, {links}, over [a common core](#common-to-all). "
        "Each rule has a tag that says where it comes from, and the table counts them.",
        table(("Tag", "Meaning", *names), counts),
        "`chasegame rules WORDS --rules SET` searches a set, and `chasegame rules ruling` lists its rulings. "
        "This page is generated from `content/rulebook/`, `content/reference/` and the engine's numbers: "
        "`chasegame rules --all > docs/rules.md`.",
        *section("Common to all", names[0], common=True),
    ]
    return page(blocks + [block for name in names for block in section(f"The {name} rules", name, False)])
