"""Reads a line such as `Bolt flies, fire twice at the cutter` into clauses."""

import re
from collections.abc import Hashable, Iterable

from chasegame.errors import Refused
from chasegame.rules.d6.state import Chase
from chasegame.wording import wording

Clause = dict[str, set[Hashable]]  # for each part (verb, count, seat, weapon, target, exit), what it may mean
_Lexicon = dict[tuple[str, ...], Clause]

VERBS = ("away", "toward", "take", "fly", "coast", "hold", "fire", "operate")
EXAMPLE = "fly, fire twice at"
_BREAKS = (",", ";", "and", "then")
_FILLERS = {"the", "a", "an", "at", "on", "with", "to", "of", "my", "head", "time", "times", "shot", "shots"}
_COUNTS = (
    *enumerate(("once", "twice", "thrice"), 1),
    *enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1),
)
_LONGEST = 200  # words


def _words(text: str) -> tuple[str, ...]:
    found = re.findall(r"[,;]|[^\W_]+", text.casefold().replace("’", "").replace("'", ""))
    return tuple(word for word in found if word not in _FILLERS)


def _lexicon(chase: Chase, who: int) -> _Lexicon:
    """Where a phrase has several parts, the likeliest comes first."""
    sheet, cast, moves = chase.runners[who].sheet, chase.scenario.cast, wording("d6").moves
    names: list[tuple[str, Hashable, Iterable[str]]] = [
        *(("target", other, (each.id, each.name)) for other, each in enumerate(cast) if other != who),
        *(("seat", seat, (each.id, each.name)) for seat, each in enumerate(sheet.seats)),
        *(("weapon", each.id, (each.id, each.name)) for each in sheet.arms),
        *(("exit", each.id, (each.id, each.name)) for each in chase.place.exits),
    ]
    fixed: list[tuple[str, Hashable, Iterable[str]]] = [
        *(("verb", verb, (verb, f"{verb}s", *moves[verb].phrases)) for verb in VERBS),
        ("verb", "operate", ("shields",)),
        *(("count", count, (word,)) for count, word in _COUNTS),
        ("seat", 0, ("i", "me", "myself")),
    ]
    whole: _Lexicon = {}
    partial: _Lexicon = {}
    for part, meaning, spellings in (*fixed, *names):
        for phrase in filter(None, map(_words, spellings)):
            whole.setdefault(phrase, {}).setdefault(part, set()).add(meaning)
            for word in phrase if part != "verb" else ():
                partial.setdefault((word,), {}).setdefault(part, set()).add(meaning)
    return partial | whole


def clauses(chase: Chase, who: int, text: str) -> list[Clause]:
    """Empty if the line does not start like a plan. Raises Refused for a later word that is unknown."""
    lexicon, words = _lexicon(chase, who), _words(text)[:_LONGEST]
    found: list[Clause] = [{}]
    at = 0
    while at < len(words):
        end = next((end for end in range(len(words), at, -1) if words[at:end] in lexicon), at + 1)
        word, parts = words[at], lexicon.get(words[at:end], {})
        if number := re.fullmatch(r"x?([0-9]{1,3})x?", word):
            parts = {"count": {int(number[1])}} if end == at + 1 else parts
        if word in _BREAKS and not parts:
            found.append({})
        elif not parts:
            if not any("verb" in clause for clause in found):
                return []
            foe = chase.scenario.cast[next(iter(chase.foes(who)), chase.lead)].id
            raise Refused(f'"{word[:40]}" is not part of a plan. A plan reads like this: {EXAMPLE} {foe}.')
        else:
            _add(found, parts)
        at = end
    return [clause for clause in found if clause]


def _add(found: list[Clause], parts: Clause) -> None:
    """A phrase fills a part that the clause lacks, or says one again, or else starts the next clause."""
    clause = found[-1]
    for part, meanings in parts.items():
        if part not in clause or clause[part] & meanings:
            clause[part] = clause.get(part, meanings) & meanings
            return
    part = next(iter(parts))
    found.append({part: parts[part]})
