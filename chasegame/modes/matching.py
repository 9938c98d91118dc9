"""How typed words are spelled, matched with a name or a number, and refused."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TypeVar

from chasegame.errors import Refused
from chasegame.folders import shipped
from chasegame.modes.shown import Row
from chasegame.words import listed, nearest

T = TypeVar("T")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_MOST_LISTED, _LONGEST_NAME, _LONGEST_QUOTED = 12, 8, 60


class NotUnderstood(Refused):
    """The line names no answer at all, so it may yet be the start of a command."""

    partly = False  # some of it made sense


class Unused(NotUnderstood):
    def __init__(self, text: str, words: Sequence[str], meant: Sequence[object]) -> None:
        typed = {"".join(spelled(each)): each for each in re.findall(r"[^\W_]+(?:['’]\w+)?", text)}
        names = quoted([typed.get(word, word) for word in words])
        super().__init__(f"Could not use {names}." if words else "That says too little.")
        self.text, self.words, self.meant, self.partly = text, words, meant, bool(meant)

    def in_the_story(self, story: Collection[str]) -> str:
        """For a deed that the story invites and the game lacks."""
        plain = not self.partly and english("contrary").isdisjoint(self.words)
        invited = plain and any(word in story for word in stems(" ".join(self.words[1:])))
        return (
            f'This is no time to "{self.text}".' if invited and not self.text[_LONGEST_QUOTED:] else str(self)
        )


class Unsure(Refused):
    """A question back. The next line may pick one of `lines`, by its number or its words."""

    def __init__(self, question: str, lines: Sequence[Row], numbered: bool = True) -> None:
        self.lines, self.numbered = lines[:_MOST_LISTED], numbered
        names = [f"{at}. {row.label or row.command}" for at, row in enumerate(self.lines, 1)]
        more = ["another by name"] if lines[_MOST_LISTED:] else []
        super().__init__(f"{question}: {listed([*names, *more], 'or')}?" if numbered else question)

    @classmethod
    def whether(cls, question: str, line: str) -> "Unsure":
        """Yes stands for this line, and no for none."""
        return cls(f"{question} Type yes or no.", [Row(line, "yes"), Row("", "no")], False)


def quoted(words: Sequence[str]) -> str:
    return listed([f'"{_clipped(word)}"' for word in list(dict.fromkeys(words))[:6]], "or")


def _clipped(text: str) -> str:
    """Between words, where it has several."""
    if not text[_LONGEST_QUOTED:]:
        return text
    return f"{text[:_LONGEST_QUOTED].rsplit(' ', 1)[0]}..."


@cache
def english(name: str, table: str = "") -> frozenset[str]:
    """One of the lists in content/words.toml. An entry that is itself lists is one word from each."""
    words = shipped("words")
    entries = (words[table] if table else words).get(name, ())
    return frozenset(
        phrase
        for each in entries
        for phrase in ([each] if isinstance(each, str) else map(" ".join, product(*each)))
    )


def glossary(word: str) -> list[str]:
    """What one of the screen's own words means."""
    return [
        text
        for names, text in shipped("words")["glossary"]
        if word in (" ".join(stems(each)) for each in names)
    ]


def spelled(text: str, marks: str = "") -> list[str]:
    """Its words, less case, accents and apostrophes, and any of these marks."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    plain = re.sub(r"(?<=\w)['’](?:s\b)?", "", plain.casefold())
    return re.findall(r"[^\W_]+" + (f"|[{marks}]" if marks else ""), plain)


def singular(word: str) -> str:
    word = re.sub(r"(?<=l)ves$", "f", word)
    return re.sub(r"(?<=..)ies$", "y", re.sub(r"(?<=[sc]h|ss)es$|(?<=..[^sue])s$|(?<=.[^i]e)s$", "", word))


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in spelled(text) if word not in english("articles"))


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """A slip seldom changes the first letter."""
    return nearest(word, [each for each in known if word[2:] and each[:1] == word[0]], 0.75)


def number(text: str, count: int) -> int | None:
    """The index that a line picks from a numbered list, if the line is a number."""
    text = text.strip().casefold()
    if ordinal := re.fullmatch(rf"(?:the )?({'|'.join(_ORDINALS)}) (?:one|option)", text):
        text = str(_ORDINALS.index(ordinal[1]) + 1)
    if not (found := re.fullmatch(r"(?:choose |pick )?(?:option |number |#)?(-?)(\d+)[.)]?", text)):
        return None
    if found[1] or found[2][5:] or not 1 <= int(found[2]) <= count:
        raise Refused(f"The options are numbered 1 to {count}.")
    return int(found[2]) - 1


def as_thrown(text: str) -> str:
    """Dice, less such words as "I rolled a"."""
    return re.sub(
        r"(?i)^(?:(?:i|we|he|she|they) )?(?:rolled|rolls|got|gets|threw) (?:an? (?=\d|nat))?", "", text
    )


def matches(text: str, known: Mapping[T, Sequence[str]], numbered: bool = False) -> list[T]:
    """For a bare name. `known` gives each thing's names, its id first. The closest kind of match decides."""
    said, typed = spelled(text), text.strip().casefold()
    if exact := [thing for thing, names in known.items() if typed == names[0].casefold()]:
        return exact[:1]
    if numbered and len(said) == 1 and said[0].isdecimal():
        return [thing for at, thing in enumerate(known, 1) if said == [str(at)] and "-" not in typed]
    written = {thing: [*map(spelled, names)] for thing, names in known.items() if said}
    words = {thing: {word for name in names for word in name} for thing, names in written.items()}
    tiers = (
        [thing for thing, names in written.items() if said in names],
        [thing for thing, names in written.items() if " ".join(names[0]).startswith(" ".join(said))],
        [thing for thing, own in words.items() if own.issuperset(said)],
        [thing for thing, own in words.items() if all(_begins(part, own) for part in said)],
    )
    return next((tier for tier in tiers if len(tier) == 1), None) or next(filter(None, tiers), [])


def leading(
    words: Sequence[str], known: Mapping[T, Sequence[str]], whole: bool = False
) -> Iterator[tuple[list[T], int]]:
    """What some first words may name, and how many they are, the most first. Unless `whole`, cut short."""
    names = {thing: [*map(spelled, own)] for thing, own in known.items()}
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        # Spelling ignores signs, which would make "guard +2" the name of Guard 2.
        if words[length - 1][0] not in "+-=" and all(map(spelled, words[:length])):
            said = spelled(" ".join(words[:length]))
            if found := [
                thing for thing, own in names.items() if any(_opens(said, each, whole) for each in own)
            ]:
                yield found, length


def _opens(said: list[str], name: list[str], whole: bool) -> bool:
    """Word by word and in order, so that "thief the ruby" does not begin with "the thief"."""
    name = name[1:] if name[:1] == ["the"] != said[:1] else name
    return said == name if whole else len(said) <= len(name) and all(map(str.startswith, name, said))


def _begins(part: str, words: Iterable[str]) -> bool:
    return any(each.startswith(part) for each in words)


def one(text: str, known: Mapping[T, Sequence[str]], noun: str) -> T:
    found = matches(text, known)
    if len(found) == 1:
        return found[0]
    ids = [known[thing][0] for thing in found or known]
    choices = listed(ids if len(ids) <= _MOST_LISTED else [*ids[:_MOST_LISTED], "another"], "or")
    if found or not text.strip():
        raise Refused(f"Which {noun}: {choices}?")
    close = nearest(text.casefold(), ids)
    advice = f"Did you mean {close}?" if close else f"Use {choices}."
    raise Refused(f'No {noun} is called "{_clipped(text)}". {advice}')


Word = TypeVar("Word", bound=str)


def word(text: str, words: Iterable[Word], noun: str) -> Word:
    return one(text, {each: [each] for each in words}, noun)
