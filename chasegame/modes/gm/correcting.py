"""`result` and `reroll`: which of this round's rolls, and what should come of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from chasegame.engine.dice import Faces
from chasegame.engine.game import Early, Throw, topic
from chasegame.engine.table import NOBODY, Move
from chasegame.errors import Refused
from chasegame.modes.chase.overrides import Ahead, Override
from chasegame.modes.gm import checking, naming
from chasegame.modes.gm.answering import DICE
from chasegame.modes.gm.checking import Earlier
from chasegame.modes.gm.rehearsal import Rehearsal
from chasegame.modes.gm.results import Made, Round, read_dice, signed
from chasegame.modes.gm.rulings import Ruling
from chasegame.modes.gm.session import GmSession
from chasegame.modes.matching import matches, number
from chasegame.modes.mode import Script, answered
from chasegame.modes.shown import Prompt, Row
from chasegame.rules.referee import Person
from chasegame.story.shown import Line

T = TypeVar("T")
Thrown = Made | Earlier


def result(session: GmSession, text: str) -> Script[Ruling | None]:
    if ruling := text and _still_waiting(session, text):
        return ruling
    round, found, dice = _meant(session, text)
    if dice.startswith("=") and not session.attended:
        found = found[-1:]  # nobody is there to say which
    chosen = yield from _which_roll(round, _fitting(found, dice) if dice else found)
    if isinstance(chosen, Earlier):
        return (yield from checking.again(session, chosen, dice))
    faces = chosen and (
        read_dice(chosen.rolled.roll, dice) if dice else (yield from _which_result(round, chosen))
    )
    return round.ruling(chosen, faces) if chosen and faces else None


def reroll(session: GmSession, text: str) -> Script[Ruling | None]:
    """The latest roll: of the one who is named, or else of anyone who throws real dice."""
    round, found, dice = _meant(session, text)
    chosen = ([each for each in found if session.throws(each.person)] or found)[-1]
    if isinstance(chosen, Earlier):
        return (yield from checking.again(session, chosen, dice))
    roll, person = chosen.rolled.roll, chosen.person
    if not dice and person.who != NOBODY and session.throws(person):
        label, was = f"The new dice ({roll.handful()})", f"It was {round.describe(chosen)}"
        given = yield from checking.thrown(label, {person: partial(read_dice, roll)}, session.people, was)
        if given is None:
            return None
        dice = given[person]
    return round.ruling(chosen, read_dice(roll, dice) if dice else roll.throw(session.spare_dice()))


def _still_waiting(session: GmSession, text: str) -> Ruling | None:
    """For dice that were called out before their turn, and have not been used yet."""
    person, dice = naming.first_of(session.people, text)
    rehearsal, held = Rehearsal(session), session.game.waiting
    rehearsal.game.waiting = [
        each
        for each in held
        if not (
            isinstance(each, Early) and not isinstance(each.answer, Move) and each.topic.who == person.who
        )
    ]
    called = [each.topic for each in held if isinstance(each, Early) and not each.kept]
    for throw in rehearsal.questions() if DICE.match(dice) and rehearsal.game.waiting != held else ():
        if isinstance(throw, Throw) and topic(throw) in called and rehearsal.session.asked(throw) == person:
            early = Early(topic(throw), tuple(read_dice(throw.roll, dice)))
            said = Line("table", f"{signed(session.name(*person), throw.roll.name)} is now {dice}.")
            return Ruling([Override(Ahead((early,), instead=True))], said)
    return None


def _meant(session: GmSession, text: str) -> tuple[Round, list[Thrown], str]:
    """The rolls that a line may mean, in order, and any dice that it gives."""
    round, checks, dice = Round(session), checking.earlier(session), ""
    found: list[Thrown] = sorted([*checks, *round.made], key=lambda each: each.number)
    if text:
        person, dice = naming.first_of(session.people, text)
        own = [each for each in found if each.person == person]
        made = [each for each in round.made if Person(each.rolled.who) == person]  # by anyone aboard
        found = own if own and (session.attended or not dice.startswith("=")) else [*made] or own
        first, _, rest = dice.partition(" ")
        if len(first) > 2 and (named := [each for each in found if _is_called(each, first)]):
            found, dice = named, rest.strip()
        elif first.isalpha() and rest.removeprefix("=").isdecimal() and not DICE.match(dice):
            found = []  # it names a roll that has not been made
        elif dice:  # initiative is long past, unless it is named or there is nothing else
            found = [
                each
                for each in found
                if isinstance(each, Earlier) or each.rolled.roll.assists or not each.rolled.roll.quiet
            ] or found
    if not found:
        raise Refused(f"There is no {'such ' if text else ''}roll this round yet. For an earlier one, undo.")
    return round, found, dice


def _is_called(thrown: Thrown, word: str) -> bool:
    name = thrown.check.skill if isinstance(thrown, Earlier) else thrown.rolled.roll.name
    return word[0].isalpha() and bool(matches(word, {name: [name]}))


def _fitting(found: Sequence[Thrown], dice: str) -> Sequence[Thrown]:
    fitting: list[Thrown] = []
    for each in found:
        with suppress(Refused):
            fitting += [each] if isinstance(each, Earlier) or read_dice(each.rolled.roll, dice) else []
    return fitting or found[-1:]


def _numbered(text: str, things: Sequence[T]) -> T | None:
    if text.casefold() == "cancel":
        return None
    if (at := number(text, len(things))) is None:
        raise Refused(f"Type a number from 1 to {len(things)}, or cancel.")
    return things[at]


def _listing(prompt: Prompt, lines: list[str]) -> Prompt:
    options = [{"command": str(at), "label": line} for at, line in enumerate(lines, 1)]
    return prompt._replace(rows=[Row(line) for line in lines], data={"options": options})


def _which_roll(round: Round, found: Sequence[Thrown]) -> Script[Thrown | None]:
    if not found[1:]:
        return found[0]
    lines = [each.check.outcome if isinstance(each, Earlier) else round.describe(each) for each in found]
    prompt = _listing(Prompt("which-roll", "Which roll", default=str(len(found))), lines)
    return (yield from answered(prompt, lambda text: _numbered(text, found)))


def _which_result(round: Round, made: Made) -> Script[Faces | None]:
    roll, results = made.rolled.roll, round.alternatives(made)

    def read(text: str) -> Faces | None:
        if text.startswith("=") or not (results or text.casefold() == "cancel"):
            return read_dice(roll, text)
        return _numbered(text, [faces for faces, _ in results])

    how = f"{'Pick one' if results else 'Type the dice'}, or give a total, like ={roll.total_like()}."
    prompt = Prompt("which-result", "Make it", (), "cancel", [f"It was {round.describe(made)}"], footer=how)
    return answered(_listing(prompt, [words for _, words in results]), read)
