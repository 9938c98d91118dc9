"""Which words may stand for which: a word's own forms, and the groups in content/thesaurus.toml."""

import re
from functools import cache, lru_cache

from chasegame.folders import shipped
from chasegame.modes.matching import english, singular, spelled, stems


def forms(word: str) -> set[str]:
    found = {word, singular(word), word.removesuffix("s") if word[3:] else word}
    if root := re.fullmatch(r"(.{3,})(?:ing|ed|ly)", word):
        found |= {root[1], f"{root[1]}e", re.sub(r"(.)\1$", r"\1", root[1])}
    return found


@cache
def _groups(name: str) -> dict[tuple[str, ...], set[str]]:
    found: dict[tuple[str, ...], set[str]] = {}
    for group in shipped("thesaurus")[name]:
        for each in group:
            found.setdefault(stems(each), set()).update(group)
    for verb, others in shipped("thesaurus")["looser"].items() if name == "alike" else ():
        found.setdefault(stems(verb), set()).update(others)
    return found


@lru_cache(maxsize=1024)
def like(label: tuple[str, ...]) -> frozenset[str]:
    """What may stand in for a label's verbs. To "put out" is not to put, so a whole phrase comes first."""
    alike, words = _groups("alike"), set(label)
    whole = [each for each in alike if each[1:] and words.issuperset(each)]
    single = {form for word in words.difference(*whole) for form in forms(word)}
    return frozenset(single).union(*(alike.get(each, ()) for each in (*whole, *zip(single))))


@lru_cache(maxsize=4096)
def meanings(word: str) -> frozenset[str]:
    """Its own forms, and each word that it may be read as."""
    own, wider = forms(word), shipped("thesaurus")["wider"]
    others = (each for form in own for each in (*_groups("same").get((form,), ()), *wider.get(form, ())))
    return frozenset(own).union(map(singular, others))


@cache
def verbs() -> frozenset[str]:
    return english("verbs").union(each[0] for each in _groups("alike"))


def nouns(text: str) -> set[str]:
    """The words that an article governs, as "heavy" and "roller" in "Let off the heavy roller"."""
    ends = english("filler") | english("where") | english("slight") | english("breaks")
    found, governed = set(), False
    for word in spelled(text, ",;."):
        governed = word in english("articles") or (governed and word not in ends)
        if governed and word not in english("articles") and not word.endswith("ed"):
            found.add(singular(word))
    return found


@lru_cache(maxsize=1024)
def deeds(label: str) -> frozenset[str]:
    """The verbs that mean what a label's own do."""
    label = ",".join(each for each in label.split(",") if stems(each)[-1:] != ("star",)) or label  # its price
    things, words = nouns(label), stems(label)
    whole = (each for each in _groups("alike") if each[1:] and set(words).issuperset(each))
    kept = set(words).difference(things).union(*whole)  # to "stop the ears" is one deed
    found = like(tuple(word for word in words if word in kept))
    gentle = is_a_way(label) and "through" not in words  # to walk a rope is not to cut it
    return found - english("forcing").difference(words) if gentle else found


def acts(label: str) -> frozenset[str]:
    """The same, less any that says too little to choose it."""
    return (
        (deeds(label) & verbs()).union(stems(label)[:1])
        - english("slight")
        - english("motion")
        - english("where")
    )


def lead_up(label: str) -> set[str]:
    """Words that only make ready for its deed, as the first two of "Slow down and radio Dot" do."""
    first, _, deed = label.partition(" and ")
    going = english("motion") | english("halting") | english("where") | english("slight")
    ready, rest = set(stems(first)), set(stems(deed))
    return ready - rest if ready <= going and not is_a_way(deed) and rest else set()


def is_a_way(label: str) -> bool:
    """It tells of going somewhere, as "Run the ridge" does and "Cut the rope" does not."""
    verb, *rest = stems(label) or ("",)
    handles = verb in english("handling") and english("where").isdisjoint(rest[:2])
    return verb in english("motion") and not handles
