"""One thing that a line might mean, and which of the line's words it can use."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from enum import Flag, auto
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Generic, NamedTuple, TypeVar

from chasegame.modes.matching import english, stems
from chasegame.modes.thesaurus import deeds, has_a_group, meanings, verbs

T = TypeVar("T")
SPARE, HINT, KEY = range(3)  # a word may go with a meaning; chooses it if said alone; chooses it
_PARTICLES = ("", "of", "up", "down", "off", "over")  # what a verb is done to may follow these
_REPLIES = frozenset({"yes", "no"})  # they mean a move only when said alone


class Role(Flag):
    """What a word's place in its line says of it."""

    ANY = 0
    VERB = auto()  # it opens its clause, and more follows
    NOUN = auto()  # an article governs it
    DEFINITE = auto()  # it comes straight after "the"
    OBJECT = auto()  # it comes straight after a verb that is done to it
    OURS = auto()  # it follows such a word as "my"
    PASSED = auto()  # it names what is gone past, or left behind
    EARLY = auto()  # it leads up to the deed: "grab the net and throw it"
    ASIDE = auto()  # it says why, or when: "throw a bun to distract them"
    FREE = auto()  # it chooses nothing that is on offer


class Token(NamedTuple):
    text: str
    own: set[str]  # its forms
    forms: frozenset[str]  # those, and all that it may be read as
    after: str  # the last preposition before it in its clause
    role: Role


def _places(phrase: Sequence[str], tokens: Mapping[int, Token], taken: Collection[int] = ()) -> list[int]:
    """Where its words come, if they all do, and in order."""
    free = (at for at in tokens if at not in taken)
    places = [next((at for at in free if word in tokens[at].forms), -1) for word in phrase]
    return [] if -1 in places else places


class _Group(NamedTuple):
    words: frozenset[str]
    force: int
    after: Collection[str] = ()
    beside: Collection[str] | None = None
    role: Role = Role.ANY


class Sense(Generic[T]):
    def __init__(self, meaning: T, standing: int = 0, shares: bool = False) -> None:
        """Of two senses that use the same words, the one with the higher standing is meant."""
        self.meaning, self.standing = meaning, standing
        self.shares = shares  # it may be said in one breath with another, as an adverb is
        self.goes = False  # it is a way to go, so "and ride it" asks for nothing more
        self.theirs: set[str] = set()  # words for the other side, which "my" or "let" turns about
        self.agent = ""  # a slot whose words come before the deed, or after "by"
        self.passed: set[str] = set()  # its own names, which do not choose it in "run past the store"
        self.nouns: set[str] = set()  # no verbs of its own: to "load the ore" is not to drop a load of it
        self.exact: set[str] = set()  # phrases that nothing stands in for: a bomb is no order to charge
        self.carried: set[str] = set()  # its own only as verbs: to "use the charge" is not to charge
        self.hands: set[str] = set()  # they may do it, but it is not done to them
        self.things: set[str] = set()  # what its label says that it is done to
        self.plurals: set[str] = set()  # of those, where it has but one: "tracks" fits "a track" less well
        self.rivals: set[str] = set()  # other options' things, which it is not done to
        self.bystanders: set[str] = set()  # words that it has nothing to do with
        self.unmeant: set[str] = set()  # verbs that would leave its own things alone
        self.shown: frozenset[str] = frozenset()  # any of these may describe a word that it uses
        self._against: set[str] = set()  # "up", if it is to pull something down
        self._phrases: set[tuple[str, ...]] = set()
        self._idioms: set[tuple[str, ...]] = set()
        self._groups: list[_Group] = []
        self._slots: dict[str, dict[str, dict[Hashable, int]]] = {}
        self._names: dict[tuple[str, Hashable], set[tuple[str, ...]]] = {}

    def phrases(self, *texts: str) -> None:
        """Each chooses it. Other words may come between a phrase's own."""
        self._phrases.update(stems(each) for each in texts if stems(each) and each not in _REPLIES)
        self._groups.append(_Group(_REPLIES.intersection(texts), HINT))

    def words(
        self,
        force: int,
        texts: Iterable[str],
        after: Collection[str] = (),
        beside: Collection[str] | None = None,
        role: Role = Role.ANY,
    ) -> None:
        """Given `after` or `beside`, they need one of those prepositions, or one of those words."""
        found = frozenset(word for text in texts for word in stems(text))
        self._groups.append(
            _Group(found if role else found - english("contrary"), force, after, beside, role)
        )

    def setting(
        self,
        shown: frozenset[str],
        after: Collection[str],
        beside: Collection[str] | None = None,
        role: Role = Role.ANY,
    ) -> None:
        """Words of the scene that may say where it is done."""
        self._groups.append(_Group(shown, SPARE, after, beside, role))

    def colour(self, shown: frozenset[str], whom: Iterable[str] = ()) -> None:
        """A line may say how and why a deed is done, and what leads up to it."""
        self.shown = shown
        self.allow(english("manner"))
        self.words(SPARE, english("readying"), role=Role.EARLY)
        self.words(SPARE, [*english("purposes"), *english("aims"), *english("gains"), *whom], role=Role.ASIDE)
        self.words(SPARE, [*english("where"), *english("slight"), *english("reasons")], role=Role.ASIDE)
        self._groups.append(_Group(shown, SPARE, role=Role.ASIDE | Role.FREE))

    def allow(self, texts: Iterable[str]) -> None:
        """Each may go with it, but only whole."""
        self._idioms.update(filter(None, map(stems, texts)))

    def label(
        self,
        text: str,
        without: Collection[str] = (),
        claimed: Collection[str] = (),
        weak: Collection[str] = (),
        swaps: bool = True,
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
        self.allow(deeds(text) - english("contrary") if swaps else ())
        self.allow(f"stop {word}" for word in (*own[-1:], "at") if stops)
        self.allow(f"{word} stop" for word in own[:-1] if own[-1] == "stop")  # a bus stop
        self._against.update(*(english(word, "opposites").difference(own) for word in own))
        if english("skirting").intersection(own[1:2]) and "through" not in own:
            self._against.update(meanings("through"))
        particles = {*own[1:2], *(each.partition(" ")[2] for each in deeds(text) if own)}
        if "up" not in own and english("downward").intersection(own[1:3]):
            self._against.add("up")
        elif "up" in particles and "down" not in own and (own[1:2] == ["up"] or "down" not in particles):
            opposite = english("downward").difference(own) if own[1:2] == ["up"] else ["down"]
            self._against.update(() if own[0] in english("leaving") | english("motion") else opposite)

    def slot(self, slot: str, value: Hashable, force: int, *names: str) -> None:
        """Words that say which target, weapon or the like."""
        for name in map(stems, names):
            self._names.setdefault((slot, value), set()).add(name)
            for word in name:
                values = self._slots.setdefault(word, {}).setdefault(slot, {})
                values[value] = max(force, values.get(value, SPARE))

    @cached_property
    def keys(self) -> set[str]:
        """The words that help to choose it."""
        sure = (each.words for each in self._groups if each.force and each.beside is None)
        return set(self._slots).union(*self._phrases, *sure)

    @cached_property
    def claims(self) -> set[str]:
        """Those that do so with no other."""
        sure = (each.words for each in self._groups if each.force == KEY and each.beside is None)
        return set(self._slots).union(*(each for each in self._phrases if not each[1:]), *sure)

    def knows(self, words: Collection[str]) -> bool:
        mine = (self.keys, *self._idioms, *(each.words for each in self._groups))
        return any(word in each for word in words for each in mine)

    def has(self, first: Collection[str], then: Collection[str]) -> bool:
        """Whether one of its phrases has such words side by side."""
        pairs = (pair for each in (*self._phrases, *self._idioms) for pair in pairwise(each))
        return any(one in first and other in then for one, other in pairs)

    def read(self, tokens: Mapping[int, Token]) -> "Reading[T]":
        used: dict[int, int] = {}
        tokens = {at: each for at, each in tokens.items() if not self._is_turned(each)}
        said = set[str]().union(*(each.forms for each in tokens.values()))
        borrowed = self.exact.difference(
            *({each.text} if Role.NOUN in each.role else each.own for each in tokens.values())
        )
        fitting = (
            each for each in self._phrases if said.issuperset(each) and (each[1:] or each[0] not in borrowed)
        )
        for phrase in sorted(fitting, key=lambda each: (-len(each), each)):
            used |= dict.fromkeys(_places(phrase, tokens, used), KEY)
        slots: dict[str, set[Hashable]] = {}
        naming: dict[str, list[Token]] = {}
        for at, token in tokens.items():
            if token.text in english("filler") and not token.forms & self._slots.keys():
                continue
            forces = [group.force for group in self._groups if self._is_in(group, token, said)]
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
        for at in reversed([*tokens]):
            if at not in used and at + 1 in used and self._describes(tokens[at], tokens[at + 1]):
                used[at] = SPARE
        for at, token in tokens.items():  # "the sluice gate"
            if (
                at not in used
                and used.get(at - 1) == KEY
                and Role.NOUN in tokens[at - 1].role
                and tokens[at - 1].text not in self.exact  # but a fire door is no kind of fire
                and self._is_seen(token)
                and not has_a_group(token.text)  # nor is to let the mare rest to let her run
            ):
                used[at] = SPARE
        for name, names in naming.items():  # "rider" is the one so called, and not also "the second rider"
            slots[name] = {each for each in slots[name] if self._is_called(name, each, names)} or slots[name]
        return Reading(self, used, slots, tokens)

    def is_its_thing(self, token: Token) -> bool:
        named = Role.NOUN in token.role and token.own.isdisjoint(verbs())  # a swig is a deed
        return bool(token.forms & self.things) or (named and token.own.isdisjoint(self.theirs))

    def _is_turned(self, token: Token) -> bool:
        """Its place in the line gives it a meaning that is not this one."""
        done_to = token.after in _PARTICLES and Role.ASIDE not in token.role
        if done_to and token.own & self.rivals and token.own.isdisjoint(self.keys):
            return True
        if token.own & self.carried and (token.role & (Role.NOUN | Role.OBJECT) or token.after == "with"):
            return True
        turned = {
            Role.ANY: self.bystanders,
            Role.OURS: self.theirs,
            Role.PASSED: self.passed,
            Role.VERB: self.nouns,
            Role.OBJECT: self.hands,
        }
        return any(role in token.role and token.forms & words for role, words in turned.items())

    def _is_in(self, group: _Group, token: Token, said: set[str]) -> bool:
        return (
            bool(token.forms & group.words)
            and group.role in token.role
            and (token.after in group.after if group.after else token.text not in self._against)
            and (group.beside is None or not (said - token.forms).isdisjoint(group.beside))
        )

    def _describes(self, token: Token, noun: Token) -> bool:
        if not self.shown or any(noun.text in english(each) for each in ("where", "slight", "manner")):
            return False
        if token.text == "her":  # as in "her wire"
            return noun.text not in english("motion")
        if token.text in english("adjectives"):
            return Role.NOUN in token.role or token.text not in english("slight")
        doing = (
            Role.NOUN in token.role
            and token.text.endswith(("ing", "ed"))
            and token.own & (verbs() | self.shown)
        )
        return bool(doing or self._is_seen(token)) and noun.text not in english("motion")

    def _is_seen(self, token: Token) -> bool:
        return Role.NOUN | Role.FREE in token.role and bool(token.forms & self.shown)

    def _options(self, token: Token) -> dict[str, dict[Hashable, int]]:
        found: dict[str, dict[Hashable, int]] = {}
        for form in sorted(token.own & self._slots.keys() or token.forms):
            for name, values in self._slots.get(form, {}).items():
                found.setdefault(name, {}).update(values)
        return found

    def _is_called(self, slot: str, value: Hashable, said: Sequence[Token]) -> bool:
        return any(
            len(name) == len(said) and all(word in each.forms for word, each in zip(name, said, strict=True))
            for name in self._names[slot, value]
        )


class Reading(NamedTuple, Generic[T]):
    sense: Sense[T]
    used: Mapping[int, int]  # by place in the line, each word's force
    slots: Mapping[str, set[Hashable]]
    tokens: Mapping[int, Token]

    @property
    def forms(self) -> frozenset[str]:
        return frozenset().union(*(self.tokens[at].own for at in self.used))
