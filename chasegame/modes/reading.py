"""The one reader of typed lines. Every word of a line is used, or the line is refused."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple, TypeVar

from chasegame.errors import Refused
from chasegame.modes.matching import NotUnderstood, Unsure, Unused, english, misspelt, singular, spelled
from chasegame.modes.senses import HINT, KEY, SPARE, Reading, Role, Sense, Token
from chasegame.modes.thesaurus import forms, meanings, verbs

T = TypeVar("T")
Clause = dict[int, Token]  # by place in the line
_MOST_WORDS, _MOST_JOINED = 60, 4
_PAIRS = {("out", "of"): "from", ("go", "of"): "let go of"}  # each is a preposition of its own
_SHORTEST_HALF, _LONGEST = 4, 20  # letters of a compound word


def _telling(tokens: Mapping[int, Token]) -> set[int]:
    return {at for at, token in tokens.items() if token.text not in english("filler")}


def _is_unopened(clause: Clause) -> bool:
    return all(clause[at].own & english("manner") for at in _telling(clause))


def _is_aside(before: str, word: str, then: str) -> bool:
    """Whether the reason for a deed starts here."""
    aim = before == "to" and (word in english("purposes") or word in english("aims"))
    return aim or word in english("because") or (word == "as" and then in english("subjects"))


def _role(clause: Clause, before: str, word: str, then: str) -> Role:
    role, earlier = Role.ANY, [*clause.values()]
    last = earlier[-1] if earlier else Token("", set(), frozenset(), "", Role.ANY)
    ends = any(word in english(each) for each in ("where", "filler", "slight"))
    if before in english("articles") or (Role.NOUN in last.role and not ends):
        role |= Role.NOUN
    elif (then or word in english("contrary")) and word in verbs() and _is_unopened(clause):
        role |= Role.VERB
    if before == "use" or (Role.VERB in last.role and last.text == before and before not in english("urges")):
        role |= Role.OBJECT
    if Role.ASIDE in last.role or (_telling(clause) and _is_aside(before, word, then)):
        role |= Role.ASIDE
    if before == "the":
        role |= Role.DEFINITE
    if before in english("ours"):
        role |= Role.OURS
    return role


def _completed(word: str, tiers: Iterable[Collection[str]]) -> set[str]:
    return next(filter(None, ({each for each in tier if each.startswith(word)} for tier in tiers)), set())


def _halves(word: str, knows: Callable[[Collection[str]], bool]) -> set[str]:
    """A snowdrift is a drift, where there is snow."""
    pairs = (
        (word[:at], forms(word[at:]))
        for at in range(_SHORTEST_HALF, min(len(word), _LONGEST) - _SHORTEST_HALF + 1)
    )
    return next((last for first, last in pairs if knows([first]) and knows(last)), set())


def _clauses(text: str, senses: Sequence[Sense[T]], short: Sequence[Collection[str]]) -> list[Clause]:
    words = spelled(text, ",;.")
    words = words[:-1] if words[1:] and words[-1] == "instead" else words  # last, it turns nothing about
    if words[_MOST_WORDS:]:
        raise Refused(f"That is too much to do at once: the limit is {_MOST_WORDS} words.")
    if not english("questions").isdisjoint([*words[:1], " ".join(words[:2])]) and words[1:]:
        raise NotUnderstood("That reads as a question. End it with ? for an answer.")
    if words and words[0] in english("articles") and (says := [*{"is", "are"}.intersection(words)]):
        raise Unused(text, sorted(says), [])  # a remark
    claimed = set[str]().union(*(sense.claims for sense in senses if sense.standing))

    def knows(words: Collection[str]) -> bool:
        return any(sense.knows(words) for sense in senses)

    found: list[Clause] = [{}]
    after = ""
    for at, (before, word, then) in enumerate(zip(["", *words], words, [*words[1:], ""], strict=False)):
        if word in english("breaks"):
            found.append({})
            after = ""
        elif word not in english("articles") or not words[1:]:
            clause, own, meant = found[-1], forms(word), meanings(word)
            if not (word in english("filler") or word in english("contrary") or knows(meant)):
                own |= _completed(word, short if words[1:] or word[2:] else short[:-1]) or _halves(
                    word, knows
                )
            role = _role(clause, before, word, "" if then in english("breaks") else then)
            if own.isdisjoint(claimed):
                role |= Role.FREE
            going = any(each.own & english("motion") - {"out"} for each in clause.values())
            if going and after in english("shunning"):
                role |= Role.PASSED
            if Role.ASIDE in role and not any(Role.ASIDE in each.role for each in clause.values()):
                clause.update(_early(clause))
                after = word  # "to" was no preposition
            clause[at] = Token(word, own, meant | own, after, role)
            if word == "at" or any(word in english(each) for each in ("where", "bound", "urging")):
                after = _PAIRS.get((before, word), word)
    return [clause for clause in found if clause]


def _early(clause: Clause) -> Clause:
    return {at: token._replace(role=token.role | Role.EARLY) for at, token in clause.items()}


class _Deed(NamedTuple):
    """The verb that opens a clause, and what it is done to, by their places in the line."""

    words: str = ""
    verb: Sequence[int] = ()
    things: Sequence[int] = ()


def _deed(tokens: Clause) -> _Deed:
    places, texts = [*tokens], [each.text for each in tokens.values()]
    ends = english("where") | english("bound") | english("slight") | english("filler")
    for start, token in enumerate(tokens.values()):
        # A verb's last word may come after the thing: "put the net away".
        spans = [places[start : start + size] for size in (4, 3, 2)] + [[places[start], places[-1]]]
        named = {" ".join(tokens[at].text for at in span): span for span in (*spans, [places[start]])}
        known = (each for each in named if each in english("avoiding") or each in english("keeping"))
        if words := next(known, texts[start] if Role.VERB in token.role else ""):
            rest = (at for at in places[start:] if at not in named[words])
            things = [*takewhile(lambda at: tokens[at].text not in ends, rest)]
            governed = things and Role.NOUN in tokens[things[0]].role
            return _Deed(words, named[words], things if governed else things[:1])
        if token.text not in english("filler") and not token.own & english("manner"):
            break
    return _Deed()


def _heeding(deed: _Deed, tokens: Clause, reading: Reading[T]) -> Reading[T]:
    """Less a verb that leaves alone the very thing that chooses it, as in "keep off the ramp"."""
    sense, used = reading.sense, reading.used
    if deed.words not in sense.unmeant or Role.EARLY in tokens[deed.verb[0]].role:
        return reading
    things = (tokens[at] for at in deed.things if used.get(at, SPARE) != SPARE)
    if all(map(used.get, deed.verb)) or not any(map(sense.is_its_thing, things)):
        return reading
    return reading._replace(used={at: force for at, force in used.items() if at not in deed.verb})


def _parted(tokens: Clause, readings: Sequence[Reading[T]]) -> set[int]:
    """A verb that one move took, and its thing another: "dodge the ramp" is not two moves."""
    verb = _telling(tokens).intersection(_deed(tokens).verb)
    for each in readings:
        chosen = [Role.NOUN in tokens[at].role for at, force in each.used.items() if force == KEY]
        if chosen and all(chosen) and not each.sense.shares and verb.isdisjoint(each.used):
            return verb
    return set()


def _best(tokens: Clause, senses: Sequence[Sense[T]], alone: bool) -> list[Reading[T]]:
    """Those that use the most words, if several do equally well with the same ones."""
    telling = _telling(tokens)
    first, deed = min(telling, default=0), _deed(tokens)
    things = [at for at in deed.things if Role.NOUN in tokens[at].role]

    def chooses(reading: Reading[T]) -> bool:
        hinted = alone and telling and all(reading.used.get(at) == HINT for at in telling)
        start = min(telling & reading.used.keys(), default=first)
        # In "run over the boy", he is no deed of his own.
        led = start - 1 in tokens and tokens[start - 1].text in english("motion")
        placed = start in tokens and (tokens[start].text if led else tokens[start].after)
        adrift = not reading.sense.shares and placed in english("where") - english("filler")
        return bool(hinted or KEY in reading.used.values()) and not adrift

    def rank(reading: Reading[T]) -> tuple[int, ...]:
        """A word of its own counts for more than one from the thesaurus: its thing most, then the first."""
        sense, used = reading.sense, reading.used
        own = {at: force for at, force in used.items() if tokens[at].own & sense.keys}
        forces = sum(own.values()), sum(own.get(at, 0) for at in things), sum(used.values())
        agrees = sense.plurals.isdisjoint(tokens[at].text for at in used)
        return len(telling & used.keys()), sense.standing, *forces, used.get(first, 0), agrees

    def is_vague(reading: Reading[T]) -> bool:
        """It is chosen by one thing that is nobody's own, as "a bag" is where there are two."""
        chosen = [tokens[at] for at in things if reading.used.get(at) == KEY]
        return len(chosen) == 1 and Role.FREE in chosen[0].role

    every = (_heeding(deed, tokens, sense.read(tokens)) for sense in senses)
    found = sorted(filter(chooses, every), key=rank, reverse=True)
    return [
        each
        for each in found
        if telling & each.used.keys() == telling & found[0].used.keys()
        and (rank(each) == rank(found[0]) or (is_vague(each) and is_vague(found[0])))
    ]


def _joined(clauses: Sequence[Clause], senses: Sequence[Sense[T]]) -> list[Reading[T]]:
    """Several clauses that are all one thing, such as "duck and weave"."""
    tokens = {at: token for each in (*map(_early, clauses[:-1]), clauses[-1]) for at, token in each.items()}
    telling = _telling(tokens)
    said = [tokens[at].text for at in telling if tokens[at].text not in english("slight")]
    if len(set(said)) < len(said):  # to say it again is to do it again
        return []

    def is_a_move(clause: Clause) -> bool:
        able = (each for each in _best(clause, senses, False) if each.sense.standing)
        return any(_telling(clause) <= each.used.keys() for each in able)

    return [
        each
        for each in _best(tokens, senses, True)
        if telling <= each.used.keys()
        and (each.sense.goes or all(any(map(each.used.get, one)) or not is_a_move(one) for one in clauses))
    ]


def read(text: str, senses: Sequence[Sense[T]], *short: Collection[str]) -> list[list[Reading[T]]]:
    """Each thing that a line says, as the readings that fit it equally well. Raises Unused.

    A word that no sense has may be the first letters of one in `short`, whose earlier lists come first.
    A letter or two alone is too little for the last list.
    """
    clauses, found, unused = _clauses(text, senses, short), list[list[Reading[T]]](), list[str]()
    alone = not clauses[1:]
    while clauses:
        sizes = range(min(_MOST_JOINED, len(clauses)), 1, -1)
        spans = ((size, _joined(clauses[:size], senses)) for size in sizes)
        size, readings = next((span for span in spans if span[1]), (1, []))
        tokens, clauses = {} if readings else clauses[0], clauses[size:]
        found += [readings] if readings else []
        able, whole, start = senses, tokens, len(found)
        while tokens and (readings := _best(tokens, able, alone and not found)):
            found.append(readings)
            tokens = {at: token for at, token in tokens.items() if at not in readings[0].used}
            able = able if readings[0].sense.shares else [each for each in senses if each.shares]
        left = _telling(tokens) | _parted(whole, [each[0] for each in found[start:]])
        unused += [whole[at].text for at in sorted(left)]
    if unused or not found:
        raise Unused(text, unused, [each.sense.meaning for readings in found for each in readings])
    return found


def amended(text: str, unused: Sequence[str], known: Iterable[str], works: Callable[[str], object]) -> str:
    """The line with its misspellings mended, if it would then work."""
    words = sorted(each for each in known if each[2:])
    # These are no slips, and to mend one changes the meaning.
    sound = english("contrary") | english("slight") | english("scenery") | verbs()
    mends = {
        word: misspelt(word, words) or misspelt(singular(word), words)
        for word in unused[:3]
        if word not in sound and meanings(word) <= forms(word)
    }
    if unused and all(mends.get(word) not in (None, word) for word in unused):
        line = " ".join(mends.get(word) or word for word in spelled(text, ",")).replace(" ,", ",")
        with suppress(Refused):
            with suppress(Unsure):
                works(line)
            return line
    return ""
