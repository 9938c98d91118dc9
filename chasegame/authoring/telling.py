"""Tells a line to a player on each side, and reads what comes out."""

import re
from collections.abc import Iterator
from functools import cache

from chasegame.rules import sets
from chasegame.story.grammar import PARTY_WORDS, YOU, Party, fill
from chasegame.story.stock import events

_NAMED = Party("Ash", "she", False)
_MARKS = {"who": "[]", "other": "<>"}
_IRREGULAR = {"are": "is", "have": "has", "were": "was", "do": "does", "go": "goes"}
_SINGULAR = {one: many for many, one in _IRREGULAR.items()}
_ENDING = re.compile(r"(?<=ch|sh|ss|zz)es$|(?<=[xo])es$|(?<![su])s$")
_NOT_VERBS = ("always", "sometimes", "perhaps", "as", "afterwards", "nevertheless", "its", "his", "this")
_NEED_NO_ENDING = (
    "will", "were", "need", "dare", "hit", "put", "cut", "let", "set", "shut", "hurt", "burst", "split",
    "spread", "beat",
)  # fmt: skip
_ADVERBS = (
    r"(?:(?:(?!rally|apply|reply|supply|rely|fly\b)[a-z]+ly|just|still|never|always|almost|also|now|then) )*"
)
# Only at the start of a clause is a runner sure to be the subject of the next word.
_CLAUSE = r"(?:^|[.!?;:]\s+|, (?:and |so |then )?|\b(?i:as|when|while|because|if) )"
_SUBJECT = re.compile(rf"{_CLAUSE}(?P<subject>[Yy]ou|Ash|[Ss]he) {_ADVERBS}(?P<verb>[a-z]+)(?![\w'’-])")
_PARTICLES = "up|down|off|on|out|over|away|back|through|past|aside|again|hard|[a-z]+ly"
# A second verb is told from a noun by what stands on each side of it.
_NEXT_VERB = re.compile(
    rf"(?:(?: (?:{_PARTICLES}))*|[^.!?;:,]*[^s.!?;:,](?=(?:,? and|, then) [a-z]+ (?:the|an?|for|into)\b))"
    rf"(?:,? and|, then) {_ADVERBS}(?P<verb>[a-z]+)(?=[.!?,;]|$| (?:{_PARTICLES}|the|an?|for|into|to)\b)"
)
_HELPERS = ("can", "cannot", "will", "would", "must", "may", "could", "should", "might", "did")
_ANOTHER_CLAUSE = re.compile(rf"\b(?:you|Ash|she|to|who|which|that|{'|'.join(_HELPERS)})\b")
_SPEECH = re.compile(r'"[^"]*"|“[^”]*”')
_SLOTS = "|".join((*PARTY_WORDS, "place", "obstacle", "exit", "weapon"))
_MISSPELT = re.compile(
    rf"\$?\{{+ *\$?({_SLOTS}) *\}}+|[%@]({_SLOTS})\b%?|[<\[]({_SLOTS})[>\]]", re.IGNORECASE
)
_BROKEN = re.compile(
    r"\w+(?:[\[<(]e?s\b[\]>)]?|\{e?s\})|\w\we?s[\]>]|\w*[\[<(][\w' ]+[/\\|][\w' ]+[\]>)]|\w+\|\w+"
)


@cache
def _verbs() -> frozenset[str]:
    """Those that the stock lines use, in the form for "you"."""
    lines = [line for name in sets.forms() for stock in events(name).values() for _, line in stock.lines]
    marked = re.finditer(r"([a-z]*)[\[<](?:e?s|([a-z]+)\|\w+)[\]>]", " ".join(lines))
    return frozenset(found[1] + (found[2] or "") for found in marked)


def _for_you(verb: str) -> str:
    """The form for "you" of a verb that is in the form for a name, or else nothing."""
    if verb in _SINGULAR or verb in _NOT_VERBS:
        return _SINGULAR.get(verb, "")
    if len(verb) > 4 and verb.endswith("ies"):
        return verb[:-3] + "y"
    return verb[: ending.start()] if (ending := _ENDING.search(verb)) else ""


def _marked(verb: str, role: str) -> str:
    start, end = _MARKS[role][0], _MARKS[role][1]
    if verb in ("are", "have", "were"):
        return f"{start}{verb}|{_IRREGULAR[verb]}{end}"
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}{start}y|ies{end}"
    return f"{verb}{start}{'es' if re.search(r'(ch|sh|[sxzo])$', verb) else 's'}{end}"


def _clauses(told: str) -> Iterator[tuple[str, str, bool]]:
    """Each subject with a word that follows it, and whether that is sure to be its verb."""
    for found in _SUBJECT.finditer(told):
        yield found["subject"], found["verb"], True
        at = found.end()
        while more := _NEXT_VERB.match(told, at):
            if _ANOTHER_CLAUSE.search(told, at, more.start("verb")) or found["verb"] in _HELPERS:
                break
            yield found["subject"], more["verb"], False
            at = more.end()


def _disagreements(line: str, you: str) -> Iterator[str]:
    named = "other" if you == "who" else "who"
    who, other = (YOU, _NAMED) if you == "who" else (_NAMED, YOU)
    spoken = _SPEECH.sub('"..."', line)
    for subject, verb, sure in _clauses(fill(spoken, who, other, {})):
        if subject.lower() == "you":
            if (plain := _for_you(verb)) and (sure or plain in _verbs()):
                yield _advice(line, f'The player would read "You {verb}".', plain, you)
        elif (
            verb in _verbs() and verb not in _NEED_NO_ENDING and (subject == "Ash" or "$they" in line.lower())
        ):
            yield _advice(line, f'Of a runner called Ash, this reads "{subject} {verb}".', verb, named)


def _advice(line: str, reading: str, verb: str, role: str) -> str:
    right, swapped = _marked(verb, role), _marked(verb, "other" if role == "who" else "who")
    if swapped in line:
        return f"{reading} To agree with ${role}, write {right}."
    backwards = re.search(rf"[\[<]\w*s\|({verb}|y)[\]>]", line)
    return f"{reading} {'The form for you comes first. ' if backwards else ''}Write {right}."


def faults_in(line: str, seats: tuple[str, ...] = ("who", "other")) -> list[str]:
    """`seats` are the placeholders that the player may be."""
    told = fill(line, _NAMED, _NAMED, {})
    found = []
    for slip in _MISSPELT.finditer(told):
        found.append(f"{slip[0]} would be shown as it is. Write ${slip[slip.lastindex or 0].lower()}.")
    if broken := _BROKEN.search(told):
        found.append(
            f"{broken[0]} would be shown as it is. A verb is written as in run[s] or [are|is],"
            " or with < and > for $other."
        )
    if "$" in line and not found:
        found += [message for you in seats for message in _disagreements(line, you)]
    # One verb that is wrong for both readers is one fault.
    return list({message.rpartition("rite ")[2]: message for message in reversed(found)}.values())[::-1]


def unspoken(line: str) -> str:
    """What the narrator says, less what anyone says aloud."""
    return _SPEECH.sub("", line)
