"""Plays an adventure on a screen: its scenes, its chases and its ending."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chasegame.adventure.journey import Journey
from chasegame.adventure.plot import Character, Interlude, Option
from chasegame.adventure.saving import JourneyKeeper
from chasegame.errors import Refused
from chasegame.play.record import Record
from chasegame.play.session import Session
from chasegame.saves import progress
from chasegame.story.shown import Line
from chasegame.ui import keeping, rules_text
from chasegame.ui.adventure_chase import AdventureChase, Left
from chasegame.ui.asides import ASIDES
from chasegame.ui.screens import output
from chasegame.ui.screens.menus import matching
from chasegame.ui.screens.screen import Prompt, Quit, Row, Screen, cleaned
from chasegame.words import listed, nearest

# What each command does in a scene. In a chase it does what it always does.
_IN_SCENES = {
    "look": "read the scene again",
    "status": "your sheet, gear, favours and wounds",
    "why": "the last chase's last rolls, rule by rule",
    **{name: ASIDES[name].about for name in ("rules", "undo")},
    "review": "how the last chase went, and your costliest choices",
    **{
        name: ASIDES[name].about
        for name in ("retry", "note", "save", "overwrite", "help", "?", "quit", "exit")
    },
}


class Telling:
    def __init__(self, screen: Screen, journey: Journey, resumed: Path | None = None) -> None:
        self.screen, self.journey = screen, journey
        self.keeper = JourneyKeeper(journey, resumed)
        self._returning = bool(resumed)  # the player needs reminding where they are

    def run(self) -> None:
        """Until the ending, or until the player leaves."""
        journey, counted = self.journey, bool(self.journey.ending)
        try:
            if self._returning and len(journey.steps) > 1:
                self._show([Line("title", journey.plot.title)])
            while True:
                self._show(journey.read())
                if journey.step.record:
                    self._chase()
                    continue
                if self._returning:
                    self._look("")
                self._returning = False
                self._autosave()
                if journey.ending:
                    self._end(journey.ending, counted)
                    return
                self._scene()
        except (Quit, KeyboardInterrupt):
            keeping.farewell(self.screen, self.keeper)

    def _show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.kind != "choice" or self._returning or not self.journey.settings.people:
                self.screen.story(line)  # a player does not need telling what they have just typed

    def _autosave(self) -> None:
        keeping.autosave(self.keeper, self.keeper.contents())

    def _chase(self) -> None:
        play = AdventureChase(self.screen, self.keeper, len(self.journey.steps) - 1)
        if self._returning and not play.session.unread:
            play.recap()
        self._returning = False
        try:
            play.run()
        except Left:
            self._undone()
            return
        try:
            self.journey.finish(play.session)
        except Refused as dead_end:
            if not self.journey.settings.people:
                raise
            self.screen.error(str(dead_end))
            self._stuck()

    def _stuck(self) -> None:
        """The adventure has no way on from this chase's ending, but the player can still go back."""
        prompt = Prompt("scene", "What do you do", [Row("undo", "Take back your last answer")])
        step, record, again = self.journey.step, self.journey.step.record, False
        while not self._returning and step.record is record:
            text, again = self.screen.ask(prompt, again), True
            try:
                if self._read(cleaned(text), prompt.rows):
                    self._undo("")
            except Refused as mistake:
                self.screen.error(str(mistake))

    def _undone(self) -> None:
        self.screen.info("Undone.")
        self._returning = True

    def _scene(self) -> None:
        journey, step = self.journey, self.journey.step
        if not journey.settings.people:
            journey.choose(journey.computed())
            return
        options: dict[str, Character | Option] = {option.id: option for option in journey.options}
        prompt, again = self._prompt(), False
        while journey.step is step:
            text = self.screen.ask(prompt, again)
            again = True
            try:
                if row := self._read(cleaned(text) or prompt.default, prompt.rows):
                    journey.choose(options[row.command])
            except Refused as mistake:
                self.screen.error(str(mistake))

    def _prompt(self) -> Prompt:
        journey = self.journey
        rows = [
            Row(each.id, each.label, each.note)
            if isinstance(each, Option)
            else Row(each.id, ", ".join(filter(None, (each.name, each.about))))
            for each in journey.options
        ]
        data: dict[str, Any] = {
            "scene": journey.step.at or None,
            "things": [thing.id for thing in journey.plot.shown(journey.step.held)],
            "options": [{"command": row.command, "label": row.label, "note": row.note} for row in rows],
        }
        ask, label = ("scene", "What do you do") if journey.character else ("character", "Who are you")
        default = rows[0].command if len(rows) == 1 else ""
        return Prompt(ask, label, rows, default, words=[*filter(str.isalpha, _IN_SCENES)], data=data)

    def _read(self, text: str, rows: Sequence[Row]) -> Row | None:
        """The choice that a line makes. If it is a command instead, that is carried out."""
        word, _, rest = text.partition(" ")
        word, names = word.casefold(), [row.command for row in rows]
        if word not in _IN_SCENES or text.casefold() in names:
            if row := matching(rows, text):
                return row
            begun = [name for name in _IN_SCENES if word and name.startswith(word) and name != "overwrite"]
            if len(begun) != 1:
                close = nearest(word, [*names, *_IN_SCENES])
                raise Refused(
                    f"Did you mean {close}?" if close else f"Type {listed([*names, 'help'], 'or')}."
                )
            word = begun[0]
        self._commands().get(word, lambda rest: self._of_last_chase(word, rest))(rest.strip())
        return None

    def _commands(self) -> dict[str, Callable[[str], None]]:
        return {
            "look": self._look,
            "status": self._status,
            "rules": self._rules,
            "undo": self._undo,
            "note": self._note,
            "save": self._save,
            "overwrite": lambda name: self._save(name, over=True),
            **dict.fromkeys(("help", "?"), self._help),
            **dict.fromkeys(("quit", "exit"), self._quit),
        }

    def _look(self, _: str) -> None:
        self._show(self.journey.step.lines)

    def _status(self, _: str) -> None:
        journey, plot = self.journey, self.journey.plot
        lines = []
        for character in [journey.character] if journey.character else plot.characters:
            # A sheet is read from a chase. The first one serves, less its own changes.
            held = journey.step.held or character.leaves(frozenset([character.id]))
            session = Session(journey.open(replace(plot.chases[0], changes=()), held, 0))
            sheet = session.guide.sheet(session.chase, session.settings.player)
            lines += [character.name, *(f"  {line}" for line in sheet)]
        self.screen.info("\n".join([*lines, *journey.kit(), f"Seed {journey.settings.seed}."]))

    def _rules(self, topic: str) -> None:
        self.screen.info(rules_text.look_up(self.journey.settings.rules, topic))

    def _undo(self, _: str) -> None:
        if not self.journey.undo():
            raise Refused("There is nothing to undo.")
        self._undone()

    def _note(self, text: str) -> None:
        if not text:
            raise Refused("Type note and then your text. It is kept in the story.")
        self.journey.note(text)
        self._autosave()
        self.screen.info(f"Noted: {text}")

    def _save(self, name: str, over: bool = False) -> None:
        keeping.save(self.screen, self.keeper, self.keeper.contents(), name, over)

    def _help(self, topic: str) -> None:
        if topic:
            self._rules(topic)
            return
        lines = [
            f"  {f'{name} {ASIDES[name].takes}':<11}  {about}" for name, about in _IN_SCENES.items() if about
        ]
        self.screen.info("\n".join(["Choose by number, by word or its first letters.", *lines]))

    def _quit(self, _: str) -> None:
        raise Quit

    def _of_last_chase(self, command: str, rest: str) -> None:
        chases = [index for index, step in enumerate(self.journey.steps) if step.record]
        if not chases:
            raise Refused("There has been no chase yet.")
        play = AdventureChase(self.screen, self.keeper, chases[-1])
        play.asides[command].run(play, rest)

    def _end(self, ending: Interlude, counted: bool) -> None:
        journey = self.journey
        results = [_result(record) for record in journey.records]
        text = f"The end. You won {sum(each['won'] for each in results)} of {len(results)} chases."
        if journey.settings.people and not counted:
            try:
                text += f" Endings found: {self._count(ending)} of {len(journey.plot.endings)}."
            except Refused as problem:
                output.complain(str(problem))
        assert journey.character
        data = {"ending": ending.id, "won": ending.ending == "win", "character": journey.character.id}
        self.screen.end(text, data | {"chases": results})
        if self.keeper.saved_as and not self.screen.scripted:
            self.screen.info(f"To keep the story: chasegame export {self.keeper.saved_as} --output story.md")

    def _count(self, ending: Interlude) -> int:
        name, known = self.journey.adventure.id, {each.id for each in self.journey.plot.endings}
        progress.count_result(name, ending.ending == "win")
        endings = progress.update(
            "endings", lambda found: found.update({name: sorted({*found.get(name, ()), ending.id})})
        )
        return len(known.intersection(endings[name]))


def _result(record: Record) -> dict[str, Any]:
    session = Session(record)
    chase = session.chase
    return {"id": record.scenario.id, "won": session.won, "ending": chase.ending, "rounds": chase.round}
