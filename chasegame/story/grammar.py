"""One template serves "you vault", "Hask vaults" and "they vault".

A template has two parties. `[s]` and `[are|is]` agree with `$who`; `<s>` and `<are|is>` with `$other`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from chasegame.rules.scenario import Entrant
from chasegame.words import capital, listed

_PRONOUNS = {
    "you": ("you", "you", "your", "yourself"),
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themselves"),
    "it": ("it", "it", "its", "itself"),
}
_CASES = ("they", "them", "their", "themself")
PARTY_WORDS = ("who", *_CASES, "other", *(f"other_{case}" for case in _CASES))

_VERB = r"(?:(?<=\w.)e?s|[\w'’ ]*\|[\w'’ ]*)"
_SLOT = re.compile(
    r"\$\$|\$(?P<name>[A-Za-z_]+)(?P<owns>['’]s\b)?" rf"|\[(?P<who>{_VERB})\]|<(?P<other>{_VERB})>"
)
_SENTENCE_START = re.compile(r"""(?:^|[.!?]["”’']?\s+|\n)["“‘]?$""")
_SPEECH_TAG = re.compile(
    r" (?:say|shout|yell|call|cr[y\[<]|ask|roar|bellow|whisper|mutter|gasp|scream|add|snap|hiss|pant|tell"
    r"|bark|growl|howl|shriek|wail|sing|boom|plead|wheeze)"
    r"(?:[\[<]|(?<=[\[<])|\b)"
)
_PARTING_VERBS = "pick|single|cut|head|shake|throw|knock|run|ride|track|wear"
_PARTED = rf"\b((?:{_PARTING_VERBS})\S*) (out|up|off|down) (\${{}})\b(?!['’_])"
_THERE_IS = re.compile(r"\b([Hh]ere|[Tt]here) is (?=\$(\w+))")
_PLURAL = re.compile(r"(?:(?! of ).)*[^\Wisu]s(?: of .*)?")
_AS_SUBJECT = r"(?= (?:(?:only |just |almost |very nearly )?[a-z]*[\[<]|(?:can|cannot|will|would|had|did)\b))"
_AS_OBJECT = r"\b(to|for|on|of|from|with|costs?) \${}(?=[.,:]| (?:distance|speed|several)\b)"
_NUMBERS = dict(enumerate(("three", "four", "five", "six", "seven", "eight", "nine", "ten"), 3))
_DETERMINED = re.compile(r"(?:the|this|that|these|those|his|her|its|their|your|another|half|\S+['’]s?) ")


class Party(NamedTuple):
    name: str
    pronoun: str
    plural: bool

    @property
    def possessive(self) -> str:
        if self.pronoun == "you":
            return "your"
        return self.name + ("'" if self.plural and self.name.endswith("s") else "'s")


YOU = Party("you", "you", True)


def party(entrant: Entrant) -> Party:
    person = entrant.plural or (entrant.mode in ("foot", "mount") and not getattr(entrant, "hazard", False))
    return Party(entrant.name, entrant.pronoun or ("they" if person else "it"), entrant.plural)


def together(parties: Sequence[Party]) -> Party:
    if len(parties) == 1:
        return parties[0]
    return Party(listed([each.name for each in parties]), "you" if YOU in parties else "they", True)


def any_of(parties: Sequence[Party]) -> Party:
    if len(parties) == 1:
        return parties[0]
    return Party(listed([each.name for each in parties], "or"), "they", parties[-1].plural)


def crowd(parties: Sequence[Party], everyone: bool) -> Party:
    """A group as the story names it. `everyone` is whether these are all the pursuers in the chase."""
    count = len(parties)
    if everyone and count > 2:
        return Party(f"all {_NUMBERS.get(count, count)} pursuers", "they", True)
    if count > 3:
        return Party(f"{parties[0].name} and {_NUMBERS.get(count - 1, count - 1)} others", "they", True)
    return together(parties)


def with_pronouns(template: str, role: str) -> str:
    """For `who` or `other`, when it has just been named. A mention whose case is not plain is left alone."""
    prefix = "$" if role == "who" else "$other_"
    template = re.sub(rf"\${role}'s(?= )", f"{prefix}their", template)
    template = re.sub(_AS_OBJECT.format(role), rf"\1 {prefix}them", template)
    return re.sub(rf"\${role}{_AS_SUBJECT}", f"{prefix}they", template)


def definite(name: str) -> str:
    """Gives "a cart" and "loose barrels" their "the". A proper name, or one with an owner, stays as it is."""
    if not name[:1].islower() or _DETERMINED.match(name):
        return name
    return "the " + re.sub(r"^(?:an?|some) ", "", name)


@lru_cache(maxsize=1024)
def placeholders(template: str) -> Sequence[str]:
    return [slot["name"].lower() for slot in _SLOT.finditer(template) if slot["name"]]


def _agreed(template: str, who: Party, other: Party, facts: Mapping[str, str]) -> str:
    """Mends what depends on the words to come: "picks you out", and "here are the smokehouses"."""
    if YOU in (who, other):
        template = re.sub(_PARTED.format("who" if who == YOU else "other"), r"\1 \3 \2", template)
    return _THERE_IS.sub(
        lambda found: f"{found[1]} are " if _PLURAL.fullmatch(facts.get(found[2], "")) else found[0], template
    )


def fill(template: str, who: Party, other: Party, facts: Mapping[str, str], sentence: bool = True) -> str:
    """Names are put in once and never read again, so whatever they contain stays text."""
    parties, template = {"who": who, "other": other}, _agreed(template, who, other, facts)
    plural = {"who": who.plural, "other": other.plural}

    def replace(slot: re.Match[str]) -> str:
        if not slot["name"]:
            role = "who" if slot["who"] is not None else "other" if slot["other"] is not None else ""
            if not role:
                return "$"
            many, _, one = slot[role].rpartition("|")
            return many if plural[role] else one
        name, owns = slot["name"].lower(), slot["owns"] or ""
        role, case = ("other", name[6:]) if name.startswith("other_") else ("who", name)
        if name in parties:
            if not owns:
                plural[name] = parties[name].plural
            word = parties[name].possessive if owns else parties[name].name
            if owns and parties[name] == YOU and template.startswith(tuple(".,;:!?"), slot.end()):
                word = "yours"
        elif case in _CASES:
            pronoun = parties[role].pronoun
            if case == "they":
                plural[role] = pronoun in ("you", "they")
            word = _PRONOUNS[pronoun][_CASES.index(case)] + owns
        else:
            word = facts.get(name, slot[0]) + owns
        opens = sentence and bool(_SENTENCE_START.search(template, max(0, slot.start() - 8), slot.start()))
        if opens and template.endswith(('!" ', '?" ', "!” ", "?” "), 0, slot.start()):
            opens = not _SPEECH_TAG.match(template, slot.end())
        return capital(word) if opens or slot["name"][0].isupper() else word

    return _SLOT.sub(replace, template)
