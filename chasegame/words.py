"""Small pieces of English that every layer needs."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

_GAPS = re.compile(r"[\s_()-]+")
# Control characters, direction overrides and lone surrogates. A line break is kept.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The one spelling of a key or fixed word: `Point Blank` and `point_blank` are `point-blank`."""
    return _GAPS.sub("-", text.casefold()).strip("-")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def titled(word: str) -> str:
    return word.replace("-", " ").title()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda found: " " if found[0] == "\t" else "", text)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches
    from unicodedata import normalize

    return next(iter(get_close_matches(normalize("NFKC", word[:60]), list(known), n=1, cutoff=cutoff)), None)


def percent(chance: Fraction | float) -> str:
    """Never rounds a chance to a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 200 + 1) // 2}%"


def points(share: float) -> str:
    return f"{round(100 * share):+}".replace("+0", "0")


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first is set to the left, and the figures to the right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, rest)]).rstrip() for name, *cells in rows]
