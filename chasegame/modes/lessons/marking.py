"""Reads an answer, and explains the right one. A line that is not clearly an answer is never marked."""

import re
from itertools import combinations

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.modes.matching import NotUnderstood, matches
from chasegame.rules.quiz import Call
from chasegame.words import fold, listed, nearest

Answer = int | str | frozenset[str]
NOBODY = "nobody"
_NUMBER = re.compile(
    r"(?:dc)? *([+-]?) *([0-9]{1,6}) *(?:d(?: *\+ *[0-9])?|dice|die|wounds?|strain|damage)?\.?"
)
_SLIP = 40  # a number so far out is a doubled or stray digit


def options(question: Call) -> dict[str, str]:
    return {**question.options, **({NOBODY: ""} if isinstance(question.answer, frozenset) else {})}


def option_named(known: dict[str, str], text: str) -> str:
    """By its number, its word, or enough letters to tell it from the rest."""
    found = matches(text, {word: (word, label) for word, label in known.items()}, numbered=text.isascii())
    if len(found) == 1:
        return found[0]
    if text.strip(" -+.").isdecimal():
        raise Refused(f"The options are numbered 1 to {len(known)}.")
    close = nearest(fold(text), known)
    raise NotUnderstood(
        f"Did you mean {close}?" if close else f"Answer {listed([*known], 'or')}, or type help."
    )


def read(question: Call, text: str, numbered: bool = True) -> Answer:
    """Raises Refused for a typing mistake. `numbered` says that the options were shown with numbers."""
    if question.options and not numbered and re.search("[0-9]", text):
        raise Refused(f"Answer in words: {listed(list(options(question)), 'or')}.")
    if isinstance(question.answer, str):
        return option_named(options(question), text)
    if isinstance(question.answer, frozenset):
        return _several(question, text)
    if not (found := _NUMBER.fullmatch(text.casefold().replace("−", "-"))):
        raise NotUnderstood("Answer with a number, or type help.")
    number = int(found[1] + found[2])
    if abs(number - question.answer) > _SLIP:
        raise Refused(f"{number} looks like a slip of the finger. Try again.")
    return number


def _several(question: Call, text: str) -> frozenset[str]:
    parts = [part for part in re.split(r"[\s,]+", text.casefold()) if part not in ("", "and", "the")]
    if parts in (["all"], ["everyone"], ["both"]):
        return frozenset(question.options)
    named = {option_named(options(question), NOBODY if part == "none" else part) for part in parts or [""]}
    if NOBODY in named and len(named) > 1:
        raise Refused("Name the runners, or say nobody, but not both.")
    return frozenset(named - {NOBODY})


def spelled(answer: Answer) -> str:
    """As it is typed."""
    return (" ".join(sorted(answer)) or NOBODY) if isinstance(answer, frozenset) else str(answer)


def whole_answers(question: Call) -> list[str]:
    """Complete answers for a script to pick from, the right one among them."""
    if isinstance(question.answer, int):
        # A fixed block of numbers, so that the right one has no telltale place in it.
        start = question.answer // 10 * 10
        return [str(number) for number in range(start, start + 10)]
    if isinstance(question.answer, str):
        return list(question.options)
    sizes = range(len(question.options) + 1)
    return [spelled(frozenset(some)) for size in sizes for some in combinations(question.options, size)]


def cite(rules: str, rule: str) -> str:
    entry = rulebook.entries(rules)[rule]
    return f"{entry.text} ({entry.tag})"


def solution(question: Call) -> str:
    answer = question.answer
    if isinstance(answer, frozenset):
        return listed(sorted(answer)) or NOBODY
    label = question.options.get(str(answer))
    return f"{answer} ({label})" if label else str(answer)


def working(rules: str, question: Call) -> list[str]:
    return [*question.working, *(cite(rules, rule) for rule in dict.fromkeys(question.rules))]
