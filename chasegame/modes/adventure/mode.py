"""Plays an adventure: its scenes, its chases and its ending."""

from collections.abc import Sequence
from pathlib import Path

from chasegame.errors import Refused
from chasegame.modes import rules_text
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.plot import Character, Option, Scene
from chasegame.modes.adventure.reloading import reloaded
from chasegame.modes.adventure.saving import JourneyWriter
from chasegame.modes.chase import situation
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.sitting import Sitting, noted
from chasegame.modes.choosing import chosen
from chasegame.modes.commands import Run, bound, confirmed, times, undone
from chasegame.modes.examining import Subject, Surroundings, of_rows
from chasegame.modes.matching import stems
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Audience, Complaint, End, Mistake, Prompt, Row
from chasegame.saves import progress
from chasegame.story.shown import Line
from chasegame.words import counted, listed


class AdventureMode(Mode):
    def __init__(self, audience: Audience, journey: Journey, resumed: Path | None = None) -> None:
        super().__init__(audience)
        self.journey = journey
        self.saver = Saver(self, journey.adventure.id, JourneyWriter(journey).contents, resumed)
        self._returning = bool(resumed)  # the player needs reminding where they are
        self.around = _InAScene(self)
        own: dict[str, Run] = {
            **self.around.commands,
            "look": lambda text: self.around.examine(text) if text else self._show(journey.step.lines),
            "inventory": lambda _: self.info(*journey.kit() or ["You have nothing but what you stand in."]),
            "map": self._map,
            "orders": lambda _: self.info("Orders are given in a chase."),
            "surrender": lambda _: self.info("Nobody here is asking you to.", self.around.possible()),
            "score": self._score,
            "again": self.repeat,
            "restart": self._restart,
            "reload": self._reload,
            "status": self._status,
            "why": lambda rest: self._last_chase().commands["why"](rest),
            "rules": lambda topic: self.info(rules_text.look_up(journey.settings.rules, topic)),
            "undo": self._undo,
            "review": lambda rest: self._last_chase().commands["review"](rest),
            "retry": lambda number: self._retry(self._last_chase(), number),
            "note": self._note,
            "help": lambda topic: self.help(topic, self.commands, self.commands["rules"].run),
        }
        self.commands = bound(
            own | self.saver.commands,
            look="read the scene again",
            status="your sheet, gear, favours and wounds",
            why="the last chase's last rolls, rule by rule",
            review="how the last chase went, and your costliest choices",
        )

    def script(self) -> Script[None]:
        journey, recorded = self.journey, bool(self.journey.ending)
        if self._returning and len(journey.steps) > 1:
            self._show([Line("title", journey.plot.title)])
        while True:
            self._show(journey.read())
            if journey.step.record:
                yield from self._chase(journey.step.record)
                continue
            if self._returning:
                self._show(journey.step.lines)
            self._returning = False
            self.saver.autosave()
            if journey.ending:
                self._end(journey.ending, recorded)
                return
            if journey.settings.people:
                yield self._scene()
            else:
                journey.choose(journey.computed())

    def leave(self) -> None:
        self.saver.farewell()

    def review_all(self) -> None:
        for record in self.journey.records or [self._last_chase().session.record]:
            self.shown.append(Line("title", record.scenario.title))
            (view := Sitting(self, Session(record.copy()), self.saver).view).await_chances()
            view.review()

    def _show(self, lines: Sequence[Line]) -> None:
        # A player does not need telling what they have just typed.
        repeat = self._returning or not self.journey.settings.people
        self.shown += [line for line in lines if line.kind != "choice" or repeat]

    def _chase(self, record: Record) -> Script[None]:
        earlier = self.journey.records[-2:-1] if not record.pages else []
        journey, step, sitting = self.journey, self.journey.step, Sitting(self, Session(record), self.saver)
        for each in earlier:
            sitting.session.standing = each.pages[-1].standing.next_chase()

        def status(_: str) -> None:
            session, chase = sitting.session, sitting.session.chase
            heading, seed = situation.track(session, chase).heading, f"Seed {journey.settings.seed}."
            self.info(heading, *situation.status(session, chase), *journey.kit(chase), seed)

        def score(text: str) -> None:
            sitting.view.around.score(text)
            self._score(text)

        own: dict[str, Run] = {
            "status": status,
            "undo": lambda rest: (
                sitting.undo(rest) if times(rest) <= len([*sitting.session.typed()]) else self._undo(rest)
            ),
            "restart": self._restart,
            "reload": self._reload,
            "score": score,
            "retry": lambda number: self._retry(sitting, number),
            "help": lambda topic: sitting.view.help(topic, commands),
        }
        commands = bound(
            sitting.commands | own, status="everyone's range, state and sheet, and what you carry"
        )
        if self._returning and not sitting.session.unread:
            sitting.view.recap()
        self._returning = False
        while (yield from sitting.next_question(commands)):
            if journey.step is not step:
                return
        try:
            journey.finish(sitting.session)
        except Refused as dead_end:
            if not journey.settings.people:
                raise
            self.shown.append(Mistake(str(dead_end)))
            yield self._offer(
                Prompt("scene", "What do you do", [Row("undo", "Take back your last answer")]),
                lambda _: self._undo(""),
            )

    def _scene(self) -> Ask:
        journey = self.journey
        options: dict[str, Character | Option] = {option.id: option for option in journey.options}
        rows = _rows(journey)
        data = {
            "scene": journey.step.at or None,
            "things": [thing.id for thing in journey.plot.shown(journey.step.held)],
            "options": [{"command": row.command, "label": row.label, "note": row.note} for row in rows],
        }
        ask, label = ("scene", "What do you do") if journey.character else ("character", "Who are you")
        prompt = Prompt(ask, label, rows, rows[0].command if len(rows) == 1 else "", data=data)
        return self._offer(prompt, lambda name: journey.choose(options[name]))

    def _offer(self, prompt: Prompt, choose: Run) -> Ask:
        def take(text: str) -> None:
            story = {word for each in self.seen for word in stems(each)}
            choose(chosen(prompt.rows, text or prompt.default, _possible(prompt.rows), story).command)

        words = [
            f"examine {each.name.casefold()}" for each in self.journey.plot.shown(self.journey.step.held)
        ]
        return Ask(prompt._replace(words=words), take, self.commands)

    def _score(self, _: str) -> None:
        results = [each for each in map(_result, self.journey.records) if each["ending"]]
        won = sum(bool(each["won"]) for each in results)
        score = self.journey.plot.score(self.journey.step.held)
        points = [] if score is None else [f"Your score is {score:,}."]
        so_far = f"You have won {won} of {counted(len(results), 'chase')} so far."
        self.info(so_far if results else "No chase has ended yet.", *points)

    def _map(self, _: str) -> None:
        drawn = stop.map if isinstance(stop := self.journey.stop, Scene) else ()
        self.info(*drawn or ("There is a map once a chase begins.", self.around.possible()))

    def _restart(self, text: str) -> bool:
        if not confirmed("restart", text, "Begin the adventure again?"):
            self.info("You keep going.")
            return False
        self.saver.branch()
        self.journey.restart()
        return True

    def _reload(self, _: str) -> bool:
        journey, outcome = reloaded(self.journey)
        self.saver.branch()
        self.journey.become(journey)
        self.info(outcome)
        self._returning = True
        return True

    def _status(self, _: str) -> None:
        journey, lines = self.journey, []
        for character in [journey.character] if journey.character else journey.plot.characters:
            sheet = journey.adventure.sheet(journey.step.held or character.start)
            lines += [character.name, *(f"  {line}" for line in sheet)]
        self.info(*lines, *journey.kit(), f"Seed {journey.settings.seed}.")

    def _undo(self, text: str) -> bool:
        wanted = times(text)
        self.info(undone(sum(self.journey.undo() for _ in range(wanted)), wanted))
        self._returning = True
        return True

    def _note(self, text: str) -> None:
        self.journey.note(noted(self, text))
        self.saver.autosave()

    def _last_chase(self) -> Sitting:
        if not self.journey.records:
            raise Refused("There has been no chase in this adventure yet.")
        return Sitting(self, Session(self.journey.records[-1]), self.saver)

    def _retry(self, sitting: Sitting, number: str) -> bool:
        index = [step.record is sitting.session.record for step in self.journey.steps].index(True)
        sitting.retry(number)
        self.journey.back_to(index)
        self.journey.step.record = sitting.session.record
        return True

    def _end(self, ending: Scene, recorded: bool) -> None:
        journey = self.journey
        results = [_result(record) for record in journey.records]
        won = sum(bool(each["won"]) for each in results)
        text = "The end." + (f" You won {won} of {counted(len(results), 'chase')}." if results else "")
        score, best = journey.plot.score(journey.step.held), list[str]()
        text += "" if score is None else f" Your score is {score:,}."
        if journey.settings.people and not recorded:
            try:
                text += f" Endings found: {self._count(ending)} of {len(journey.plot.endings)}."
                best = [] if score is None else self._rank(score)
            except Refused as problem:
                self.shown.append(Complaint(str(problem)))
        assert journey.character
        data = {"ending": ending.id, "won": ending.ending == "win", "character": journey.character.id}
        self.shown.append(End(text, data | {"chases": results} | ({} if score is None else {"score": score})))
        if best and not self.audience.scripted:
            self.info("Your best scores:", *best)
        if self.saver.saved_as and not self.audience.scripted:
            self.info(f"To keep the story: chasegame export {self.saver.saved_as} --output story.md")

    def _rank(self, score: int) -> list[str]:
        journey, settings = self.journey, self.journey.settings
        assert journey.character
        run = f"{journey.character.name}, {journey.plot.title}, {settings.rules}, seed {settings.seed}"
        best = progress.count_score(journey.adventure.id, score, run)
        return [
            f"{points:>6,}  {name}" + (" (this run)" if (points, name) == (score, run) else "")
            for points, name in best
        ]

    def _count(self, ending: Scene) -> int:
        name, known = self.journey.adventure.id, {each.id for each in self.journey.plot.endings}
        progress.count_result(name, ending.ending == "win")
        return progress.count_ending(name, ending.id, known)


def _rows(journey: Journey) -> list[Row]:
    return [
        Row(each.id, each.label, each.note)
        if isinstance(each, Option)
        else Row(each.id, ", ".join(filter(None, (each.name, each.about))))
        for each in journey.options
    ]


def _possible(rows: Sequence[Row]) -> str:
    return f"Type {listed([*(row.command for row in rows), 'help'], 'or')}."


class _InAScene(Surroundings):
    def __init__(self, mode: AdventureMode) -> None:
        super().__init__(mode.info, lambda: mode.seen, mode.journey.settings.rules)
        self.journey = mode.journey

    def subjects(self) -> list[Subject]:
        journey = self.journey
        rows = [Row(each.id, each.name, each.about) for each in journey.plot.shown(journey.step.held)]
        you = [Row("me", journey.character.name, journey.character.about)] if journey.character else []
        return of_rows(_rows(journey), [*rows, *you])

    def possible(self) -> str:
        return _possible(_rows(self.journey))


def _result(record: Record) -> dict[str, object]:
    session = Session(record.copy())  # if a rule has changed since, replaying cuts a record short
    chase = session.chase
    return {
        "id": record.scenario.id,
        "won": session.won,
        "ending": chase.ending and chase.ending.kind,
        "rounds": chase.round,
    }
