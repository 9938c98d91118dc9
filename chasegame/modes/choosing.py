"""Picks one row of a list, by its number or by any of its words."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import pairwise

from chasegame.errors import Refused
from chasegame.modes.doubting import PARTICLES, goes_another_way, is_another_deed, sentence
from chasegame.modes.matching import NotUnderstood, Unsure, Unused, english, number, spelled, stems
from chasegame.modes.reading import amended, read
from chasegame.modes.senses import SPARE, Reading, Sense
from chasegame.modes.shown import Row
from chasegame.modes.thesaurus import deeds, like, nouns


def _sense(row: Row, story: Collection[str]) -> Sense[Row]:
    """A row that comes in a story is a deed, and may be told as one."""
    sense = Sense(row, standing=1)
    sense.label(row.command)
    own, _, source = row.label.replace(" out of ", " from ").partition(" from ")
    sense.label(row.label, claimed=nouns(source) if nouns(own) else ())  # not the peg, but the coat on it
    sense.words(SPARE, [row.note, *english("choosing"), *english("where")])
    if story:
        shown = english("scenery").union(story) - english("slight") - english("contrary")
        sense.nouns = nouns(row.label) - deeds(row.label)
        sense.colour(shown)
        sense.setting(shown, english("where") | english("bound"))
        sense.allow([*like(("take",)), *english("doorways"), *english("entering")])
    return sense


def _is_doubtful(reading: Reading[Row]) -> bool:
    """Any row may be taken, and from anywhere, so the sense alone would let a line turn it about."""
    label, said = reading.sense.meaning.label, sentence(reading)
    if not (said and said.things):
        return False
    verb, words = said.verb.token.own, [each for each in stems(label) if each != "it"]
    own = {word for before, word in pairwise(["and", *words]) if before == "and"}
    if verb & english("taking") and own & english("giving") and verb.isdisjoint(own):
        return True
    if verb.intersection(words[:1]) - english("travelling") and not said.link:  # "leave [by] the door"
        return not (english("where") | english("bound")).difference(PARTICLES).isdisjoint(words[1:2])
    if {said.link, *words[1:2]} == {"up", "down"}:  # to knock someone down is not to knock them up
        return True
    leaves = said.link in ("off", "out", "from") and said.link not in words
    return leaves or is_another_deed(said, reading.sense, label) or goes_another_way(said, label)


def rows_named(rows: Sequence[Row], text: str, story: Collection[str] = ()) -> list[Row]:
    """Those that fit equally well. Raises Refused if there is none."""
    if exact := [row for row in rows if text.strip().casefold() == row.command.casefold()]:
        return exact[:1]
    if (at := number(text, len(rows))) is not None:
        return [rows[at]]
    for name in ("command", "label"):
        if stems(text) and (whole := [row for row in rows if stems(text) == stems(getattr(row, name))]):
            return whole
    senses = [_sense(row, story) for row in rows]
    short = [{word for row in rows for word in stems(getattr(row, name))} for name in ("command", "label")]
    found = read(text, senses, *short)
    if found[1:]:
        named = [each.sense.meaning for readings in found for each in readings]
        raise Unsure("Only one of those", [row for row in rows if row in named])
    ids = [each for each in found[0] if each.forms.issuperset(stems(each.sense.meaning.command))]
    first, *others = ids or found[0]
    if story and not others and _is_doubtful(first):
        row = first.sense.meaning
        raise Unsure.whether(f'Do you mean "{row.label}"?', row.command)
    return [each.sense.meaning for each in (first, *others)]


def chosen(rows: Sequence[Row], text: str, otherwise: str = "", story: Collection[str] = ()) -> Row:
    """`otherwise` says what is possible, for a line that picks nothing."""
    try:
        found = rows_named(rows, text, story)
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
