"""The one matcher of typed words. Every word of a line is used, or the line is refused."""

import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from chasegame.errors import Refused
from chasegame.folders import shipped
from chasegame.modes.shown import Row
from chasegame.words import listed, nearest

T = TypeVar("T")
SPARE, HINT, KEY = range(3)  # a word may go with a meaning; chooses it if said alone; chooses it
_REPLIES = frozenset({"yes", "no"})  # they mean a move only when said alone
PURPOSE = "in order to"  # stands for the preposition in "throw a bun to distract them"
_MOST_LISTED, _MOST_WORDS, _LONGEST_NAME = 12, 60, 8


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
        invited = not self.partly and any(word in story for word in stems(" ".join(self.words[1:])))
        return f'This is no time to "{self.text[:60]}".' if invited and not self.text[60:] else str(self)


class Unsure(Refused):
    """A question back. The next line may pick one of `lines`, by its number or its words."""

    def __init__(self, question: str, lines: Sequence[Row], numbered: bool = True) -> None:
        self.lines, self.numbered = lines[:_MOST_LISTED], numbered
        names = [f"{at}. {row.label or row.command}" for at, row in enumerate(self.lines, 1)]
        more = ["another by name"] if lines[_MOST_LISTED:] else []
        super().__init__(f"{question}: {listed([*names, *more], 'or')}?" if numbered else question)


def quoted(words: Sequence[str]) -> str:
    return listed([f'"{word[:30]}"' for word in list(dict.fromkeys(words))[:6]], "or")


@cache
def english(name: str, table: str = "") -> frozenset[str]:
    """One of the lists in content/words.toml."""
    words = shipped("words")
    return frozenset((words[table] if table else words).get(name, ()))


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


def _singular(word: str) -> str:
    word = re.sub(r"(?<=l)ves$", "f", word)
    return re.sub(r"(?<=..)ies$", "y", re.sub(r"(?<=[sc]h|ss)es$|(?<=..[^sue])s$|(?<=.[^i]e)s$", "", word))


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    return tuple(_singular(word) for word in spelled(text) if word not in english("articles"))


def _forms(word: str) -> set[str]:
    found = {word, _singular(word), word.removesuffix("s") if word[3:] else word}
    if root := re.fullmatch(r"(.{3,})(?:ing|ed|ly)", word):
        found |= {root[1], f"{root[1]}e", re.sub(r"(.)\1$", r"\1", root[1])}
    return found


@cache
def _thesaurus(name: str) -> dict[tuple[str, ...], set[str]]:
    found: dict[tuple[str, ...], set[str]] = {}
    for group in shipped("words")[name]:
        for each in group:
            found.setdefault(stems(each), set()).update(group)
    return found


@lru_cache(maxsize=1024)
def like(label: tuple[str, ...]) -> frozenset[str]:
    """What may stand in for a label's words. To "put out" is not to put, so a whole phrase comes first."""
    alike, words = _thesaurus("alike"), set(label)
    whole = [each for each in alike if each[1:] and words.issuperset(each)]
    single = {form for word in words.difference(*whole) for form in _forms(word)}
    return frozenset(single).union(*(alike.get(each, ()) for each in (*whole, *zip(single))))


class _Token(NamedTuple):
    text: str
    forms: set[str]
    after: str  # the last preposition before it in its clause
    ours: bool  # it follows such a word as "my"
    passed: bool  # it names what is gone past, or left behind


def _places(phrase: Sequence[str], tokens: Mapping[int, _Token], taken: Collection[int] = ()) -> list[int]:
    """Where its words come, if they all do, and in order."""
    free = (at for at in tokens if at not in taken)
    places = [next((at for at in free if word in tokens[at].forms), -1) for word in phrase]
    return [] if -1 in places else places


class _Group(NamedTuple):
    words: frozenset[str]
    force: int
    after: Collection[str]
    beside: Collection[str] | None = None


class Sense(Generic[T]):
    """One thing that a line might mean, and all the words that go with it."""

    def __init__(self, meaning: T, standing: int = 0, shares: bool = False) -> None:
        """Of two senses that use the same words, the one with the higher standing is meant."""
        self.meaning, self.standing = meaning, standing
        self.shares = shares  # it may be said in one breath with another, as an adverb is
        self.theirs: set[str] = set()  # words for the other side, which "my" or "let" turns about
        self.agent = ""  # a slot whose words come before the deed, or after "by"
        self.passed: set[str] = set()  # its own names, which do not choose it in "run past the store"
        self._against: set[str] = set()  # "up", if it is to pull something down
        self._phrases: set[tuple[str, ...]] = set()
        self._idioms: set[tuple[str, ...]] = set()
        self._groups: list[_Group] = []
        self._slots: dict[str, dict[str, dict[Hashable, int]]] = {}
        self._names: dict[tuple[str, Hashable], set[tuple[str, ...]]] = {}

    def phrases(self, *texts: str) -> None:
        """Each chooses it. Other words may come between a phrase's own."""
        self._phrases.update(stems(each) for each in texts if stems(each) and each not in _REPLIES)
        self._groups.append(_Group(_REPLIES.intersection(texts), HINT, ()))

    def words(
        self,
        force: int,
        texts: Iterable[str],
        after: Collection[str] = (),
        beside: Collection[str] | None = None,
    ) -> None:
        """Given `after` or `beside`, they need one of those prepositions, or one of those words."""
        found = frozenset(word for text in texts for word in stems(text))
        self._groups.append(_Group(found - english("contrary"), force, after, beside))

    def allow(self, texts: Iterable[str]) -> None:
        """Each may go with it, but only whole."""
        self._idioms.update(filter(None, map(stems, texts)))

    def label(
        self,
        text: str,
        without: Collection[str] = (),
        claimed: Collection[str] = (),
        weak: Collection[str] = (),
    ) -> None:
        """Words that the screen gives it, `without` those for a slot.

        Those `claimed` do not choose it, and the `weak` only when said alone.
        """
        own = [word for word in stems(text) if word not in without and word not in english("breaks")]
        stops = own[:1] == ["stop"]  # as a label's own verb, it turns nothing about
        said = set(takewhile(lambda word: word not in english("contrary"), own[stops:])) - english("filler")
        said.difference_update(claimed)
        if own[1:] and not english("filler").issuperset(own):
            self._phrases.add(tuple(own))
        self.words(KEY, said.difference(english("slight"), weak))
        self.words(HINT, said)
        self.words(SPARE, own)
        self.allow(() if self.shares else like(tuple(own)) - english("contrary"))
        self.allow(f"stop {word}" for word in own[-1:] if stops)
        self.allow(f"{word} stop" for word in own[:-1] if own[-1] == "stop")  # a bus stop
        if "up" not in own and english("downward").intersection(own[1:3]):
            self._against.add("up")
        elif (
            own[1:2] == ["up"] and "down" not in own and own[0] not in english("leaving") | english("motion")
        ):
            self._against.add("down")

    def slot(self, slot: str, value: Hashable, force: int, *names: str) -> None:
        """Words that say which target, weapon or the like."""
        for name in map(stems, names):
            self._names.setdefault((slot, value), set()).add(name)
            for word in name:
                values = self._slots.setdefault(word, {}).setdefault(slot, {})
                values[value] = max(force, values.get(value, SPARE))

    @property
    def keys(self) -> set[str]:
        """The words that help to choose it."""
        return set(self._slots).union(*self._phrases, *(each.words for each in self._groups if each.force))

    @property
    def vocabulary(self) -> set[str]:
        return set(self._slots).union(*self._phrases, *self._idioms, *(each.words for each in self._groups))

    def read(self, tokens: Mapping[int, _Token]) -> "Reading[T]":
        used: dict[int, int] = {}
        tokens = {at: each for at, each in tokens.items() if not (each.ours and each.forms & self.theirs)}
        tokens = {at: each for at, each in tokens.items() if not (each.passed and each.forms & self.passed)}
        said = set[str]().union(*(each.forms for each in tokens.values()))
        for phrase in sorted(filter(said.issuperset, self._phrases), key=lambda each: (-len(each), each)):
            used |= dict.fromkeys(_places(phrase, tokens, used), KEY)
        slots: dict[str, set[Hashable]] = {}
        naming: dict[str, list[_Token]] = {}
        for at, token in tokens.items():
            if token.text in english("filler") and not token.forms & self._slots.keys():
                continue
            forces = [
                group.force
                for group in self._groups
                if token.forms & group.words
                and (token.after in group.after if group.after else token.text not in self._against)
                and (group.beside is None or not said.isdisjoint(group.beside))
            ]
            options = self._options(token)
            if token.after != "by" and any(force == KEY and each < at for each, force in used.items()):
                options.pop(self.agent, None)
            fits = [name for name, own in options.items() if own.keys() & slots.get(name, own)]
            if fits and (at not in used or KEY in options[fits[0]].values()):
                slots[fits[0]] = options[fits[0]].keys() & slots.get(fits[0], options[fits[0]])
                naming.setdefault(fits[0], []).append(token)
                forces.append(max(options[fits[0]].values()))
            if forces and at not in used:
                used[at] = max(forces)
        for idiom in filter(said.issuperset, self._idioms):
            used = dict.fromkeys(_places(idiom, tokens), SPARE) | used
        for name, names in naming.items():  # "rider" is the one so called, and not also "the second rider"
            slots[name] = {each for each in slots[name] if self._is_called(name, each, names)} or slots[name]
        return Reading(self, used, slots, frozenset().union(*(tokens[at].forms for at in used)))

    def _options(self, token: _Token) -> dict[str, dict[Hashable, int]]:
        found: dict[str, dict[Hashable, int]] = {}
        for form in sorted(token.forms):
            for name, values in self._slots.get(form, {}).items():
                found.setdefault(name, {}).update(values)
        return found

    def _is_called(self, slot: str, value: Hashable, said: Sequence[_Token]) -> bool:
        return any(
            len(name) == len(said) and all(word in each.forms for word, each in zip(name, said, strict=True))
            for name in self._names[slot, value]
        )


class Reading(NamedTuple, Generic[T]):
    sense: Sense[T]
    used: Mapping[int, int]  # by place in the line, each word's force
    slots: Mapping[str, set[Hashable]]
    forms: frozenset[str]


def _clauses(
    text: str, senses: Sequence[Sense[T]], short: Sequence[Collection[str]]
) -> list[dict[int, _Token]]:
    words, known = spelled(text, ",;."), set[str]().union(*(sense.vocabulary for sense in senses))
    if words[_MOST_WORDS:]:
        raise Refused(f"That is too much to do at once: the limit is {_MOST_WORDS} words.")
    at_hand = set[str]().union(*(sense.vocabulary for sense in senses if sense.standing))
    found: list[dict[int, _Token]] = [{}]
    after = ""
    for at, word in enumerate(words):
        if word in english("breaks"):
            found.append({})
            after = ""
        elif word not in english("articles") or not words[1:]:
            forms = _forms(word)
            if not forms & at_hand:
                forms |= {each for form in forms for each in _thesaurus("same").get((form,), ())}
            if word in english("purposes") and words[at - 1] == "to" and _telling(found[-1]):
                after = PURPOSE
            if not (forms & known or word in english("filler") or word in english("contrary")):
                tiers = short if words[1:] or word[2:] else short[:-1]
                begun = ({each for each in tier if each.startswith(word)} for tier in tiers)
                forms |= next(filter(None, begun), set())
            ours = bool(at) and words[at - 1] in english("ours")
            going = any(each.forms & english("motion") - {"out"} for each in found[-1].values())
            found[-1][at] = _Token(word, forms, after, ours, going and after in english("shunning"))
            if word == "at" or any(word in english(each) for each in ("where", "bound", "urging")):
                after = "from" if words[at - 1 : at + 1] == ["out", "of"] else word
    return [clause for clause in found if clause]


def _telling(tokens: Mapping[int, _Token]) -> set[int]:
    return {at for at, token in tokens.items() if token.text not in english("filler")}


def _best(tokens: Mapping[int, _Token], senses: Sequence[Sense[T]], alone: bool) -> list[Reading[T]]:
    """Those that use the most words, if several do equally well with the same ones."""
    telling = _telling(tokens)

    def chooses(reading: Reading[T]) -> bool:
        hinted = alone and telling and all(reading.used.get(at) == HINT for at in telling)
        return bool(hinted or KEY in reading.used.values())

    def rank(reading: Reading[T]) -> tuple[int, int, int]:
        return len(telling & reading.used.keys()), reading.sense.standing, sum(reading.used.values())

    found = sorted(filter(chooses, (sense.read(tokens) for sense in senses)), key=rank, reverse=True)
    return [
        each
        for each in found
        if rank(each) == rank(found[0]) and telling & each.used.keys() == telling & found[0].used.keys()
    ]


def _joined(clauses: Sequence[dict[int, _Token]], senses: Sequence[Sense[T]]) -> list[Reading[T]]:
    """Several clauses that are all one thing, such as "duck and weave"."""
    tokens = {at: token for clause in clauses for at, token in clause.items()}
    telling = _telling(tokens)
    said = [tokens[at].text for at in telling if tokens[at].text not in english("slight")]
    if len(set(said)) < len(said):  # to say it again is to do it again
        return []
    return [
        each
        for each in _best(tokens, senses, True)
        if telling <= each.used.keys() and all(any(map(each.used.get, clause)) for clause in clauses)
    ]


def read(text: str, senses: Sequence[Sense[T]], *short: Collection[str]) -> list[list[Reading[T]]]:
    """Each thing that a line says, as the readings that fit it equally well. Raises Unused.

    A word that no sense has may be the first letters of one in `short`, whose earlier lists come first.
    A letter or two alone is too little for the last list.
    """
    clauses, found, unused = _clauses(text, senses, short), list[list[Reading[T]]](), list[str]()
    alone = not clauses[1:]
    while clauses:
        spans = ((size, _joined(clauses[:size], senses)) for size in range(min(4, len(clauses)), 1, -1))
        size, readings = next((span for span in spans if span[1]), (1, []))
        tokens, clauses = {} if readings else clauses[0], clauses[size:]
        found += [readings] if readings else []
        able = senses
        while tokens and (readings := _best(tokens, able, alone and not found)):
            found.append(readings)
            tokens = {at: token for at, token in tokens.items() if at not in readings[0].used}
            able = able if readings[0].sense.shares else [each for each in senses if each.shares]
        unused += [tokens[at].text for at in sorted(_telling(tokens))]
    if unused or not found:
        raise Unused(text, unused, [each.sense.meaning for readings in found for each in readings])
    return found


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """A slip seldom changes the first letter."""
    return nearest(word, [each for each in known if word[2:] and each[:1] == word[0]], 0.75)


def amended(text: str, unused: Sequence[str], known: Iterable[str], works: Callable[[str], object]) -> str:
    """The line with its misspellings mended, if it would then work."""
    words = sorted(known)
    sound = english("contrary") | english("slight")  # they are no slips, and to mend one changes the meaning
    mends = {
        word: misspelt(word, words)
        for word in unused[:3]
        if not (word in sound or like((word,)) - _forms(word))
    }
    if unused and all(mends.get(word) not in (None, word) for word in unused):
        line = " ".join(mends.get(word) or word for word in spelled(text, ",")).replace(" ,", ",")
        with suppress(Refused):
            with suppress(Unsure):
                works(line)
            return line
    return ""


def number(text: str, count: int) -> int | None:
    """The index that a line picks from a numbered list, if the line is a number."""
    if not (found := re.fullmatch(r"(?:option |number |#)?(-?)(\d+)[.)]?", text.strip().casefold())):
        return None
    if found[1] or found[2][5:] or not 1 <= int(found[2]) <= count:
        raise Refused(f"The options are numbered 1 to {count}.")
    return int(found[2]) - 1


def rows_named(rows: Sequence[Row], text: str) -> list[Row]:
    """Those that fit equally well. Raises Refused if there is none."""
    if exact := [row for row in rows if text.strip().casefold() == row.command.casefold()]:
        return exact[:1]
    if (at := number(text, len(rows))) is not None:
        return [rows[at]]
    for name in ("command", "label"):
        if stems(text) and (whole := [row for row in rows if stems(text) == stems(getattr(row, name))]):
            return whole
    senses = [Sense(row) for row in rows]
    for sense, row in zip(senses, rows, strict=True):
        sense.label(row.command)
        sense.label(row.label)
        sense.words(SPARE, [row.note, *english("choosing"), *english("where")])
    short = [{word for row in rows for word in stems(getattr(row, name))} for name in ("command", "label")]
    found = read(text, senses, *short)
    if found[1:]:
        named = [each.sense.meaning for readings in found for each in readings]
        raise Unsure("Only one of those", [row for row in rows if row in named])
    ids = [each for each in found[0] if each.forms.issuperset(stems(each.sense.meaning.command))]
    return [each.sense.meaning for each in ids or found[0]]


def chosen(rows: Sequence[Row], text: str, otherwise: str = "", story: Collection[str] = ()) -> Row:
    """`otherwise` says what is possible, for a line that picks nothing."""
    try:
        found = rows_named(rows, text)
    except Unused as unused:
        known = {word for row in rows for word in spelled(f"{row.command} {row.label}")}
        close = amended(text, unused.words, known, lambda line: rows_named(rows, line))
        usual = otherwise or f"Type a number from 1 to {len(rows)}, a name, or quit."
        words = f"{unused} Did you mean {close}?" if close else f"{unused.in_the_story(story)} {usual}"
        raise NotUnderstood(words) from None
    if found[1:]:
        raise Unsure("Which one", found)
    return found[0]


def row_named(rows: Sequence[Row], text: str) -> Row | None:
    with suppress(Refused):
        return chosen(rows, text)
    return None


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
    raise Refused(f'No {noun} is called "{text[:60]}". {advice}')


Word = TypeVar("Word", bound=str)


def word(text: str, words: Iterable[Word], noun: str) -> Word:
    return one(text, {each: [each] for each in words}, noun)
