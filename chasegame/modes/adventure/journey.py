"""One player's way through an adventure: where they have been, what they hold, and the story as told."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from chasegame.engine.seeds import fresh_seed
from chasegame.errors import Refused
from chasegame.modes.adventure import flow
from chasegame.modes.adventure.loader import Adventure
from chasegame.modes.adventure.plot import Character, Happening, Held, Leg, Option, Scene, Thing
from chasegame.modes.adventure.references import PLACEHOLDER
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import KINDS
from chasegame.story.shown import Line
from chasegame.words import capital, counted, listed

_MOST_HARM = 100


@dataclass
class Waypoint:
    """A point at which the player has something to do, or the ending."""

    at: str  # a scene or a chase; empty while the character is being picked
    held: Held
    lines: list[Line] = field(default_factory=list)  # the story since the step before
    record: Record | None = None
    chosen: str = ""  # the character or the choice that led here, if one did


def prose(text: str, character: Character | None = None) -> str:
    name = character.name if character else ""
    return PLACEHOLDER.sub(lambda found: "$" if found[1] == "$" else name, text)


def described(thing: Thing) -> str:
    return f"{thing.name} ({thing.about})" if thing.about else thing.name


class Journey:
    def __init__(self, adventure: Adventure, settings: Settings, steps: list[Waypoint] | None = None) -> None:
        """`settings.people` is empty if the computer is to play; each chase has its own seat and seed."""
        self.adventure, self.plot, self.settings = adventure, adventure.plot, settings
        self.steps = steps or []
        self.unread: list[Line] = []
        if not steps:
            credit = [Line("credit", self.plot.credit)] if self.plot.credit else []
            lines = [Line("title", self.plot.title), *credit, *self._prose(self.plot.intro)]
            self._add(Waypoint("", frozenset(), lines))

    @property
    def step(self) -> Waypoint:
        return self.steps[-1]

    @property
    def stop(self) -> Scene | Leg | None:
        return self.plot.stops.get(self.step.at)

    @property
    def ending(self) -> Scene | None:
        return self.stop if isinstance(self.stop, Scene) and self.stop.ending else None

    @property
    def character(self) -> Character | None:
        return self.plot.character(self.step.held) if self.steps else None

    @property
    def options(self) -> list[Character] | list[Option]:
        if self.stop is None:
            return list(self.plot.characters)
        return flow.offered(self.stop, self.step.held) if isinstance(self.stop, Scene) else []

    @property
    def records(self) -> list[Record]:
        return [step.record for step in self.steps if step.record]

    def holding(self, chase: Chase | None = None) -> Held:
        """In a chase, what has not been spent yet."""
        leg, held = self.stop, self.step.held
        return self.adventure.kept(leg, held, chase) if chase and isinstance(leg, Leg) else held

    def kit(self, chase: Chase | None = None) -> list[str]:
        """A line for each kind of thing that the player has."""
        things = self.plot.shown(self.holding(chase))
        kinds = {label: [each for each in things if each.kind == kind] for kind, label in KINDS.items()}
        return [f"{label}: {listed([*map(described, found)])}." for label, found in kinds.items() if found]

    def read(self) -> list[Line]:
        lines, self.unread = self.unread, []
        return lines

    def choose(self, option: Character | Option) -> None:
        step = Waypoint("", self.step.held, chosen=option.id)
        if isinstance(option, Character):
            step.held = frozenset([option.id])
        else:
            step.lines.append(Line("choice", option.label))
        self._happen(step, option)
        self._go(step, option.to if isinstance(option, Option) else self.plot.scenes[0].id)

    def computed(self) -> Character | Option:
        """The computer's choice, for someone who is only watching."""
        options = self.options
        return options[int(self._luck(f"step {len(self.steps)}") * len(options))]

    def finish(self, session: Session) -> None:
        self.go_on(session.chase, self.holding(session.chase))

    def go_on(self, chase: Chase, kept: Held) -> None:
        """From a chase that has ended."""
        leg, step, runner = self.stop, Waypoint("", self.step.held), chase.runners[chase.scenario.seat]
        assert isinstance(leg, Leg) and chase.ending
        won, named = chase.ending.team == runner.team, chase.ending.named
        verdict = f"You {'win' if won else 'lose'} the chase, after {counted(chase.round, 'round')}."
        step.lines.append(Line("result", verdict))
        self._happen(step, Happening(gain=(*kept - step.held,), lose=(*step.held - kept,)))
        branches = [each for each in leg.endings if named and each.id == named.id]
        outcome = branches[0] if branches else leg.won if won else leg.lost
        self._happen(step, outcome)
        harm = _MOST_HARM if runner.disabled else round(_MOST_HARM * runner.injury())
        if wound := self.plot.wound(step.held, harm):
            self._happen(step, Happening(text=wound.text, gain=(wound.id,)))
        self._go(step, outcome.to)

    def note(self, text: str) -> None:
        self.step.lines.append(Line("note", text))

    def back_to(self, index: int) -> None:
        """Forget the steps after this one. The player's notes are kept."""
        dropped = [line for step in self.steps[index + 1 :] for line in self._told(step)]
        del self.steps[index + 1 :]
        self.step.lines += [line for line in dropped if line.kind == "note"]

    def restart(self) -> None:
        """With new dice."""
        self.settings = replace(self.settings, seed=fresh_seed())
        first = self.steps[0]
        self.steps[:] = []
        self._add(Waypoint("", frozenset(), [line for line in first.lines if line.kind != "note"]))

    def become(self, other: "Journey") -> None:
        self.adventure, self.plot, self.steps, self.unread = other.adventure, other.plot, other.steps, []

    def undo(self) -> bool:
        """Take back the last answer."""
        for index, step in reversed(list(enumerate(self.steps))):
            if Session(step.record).undo() if step.record else step is not self.step:
                self.back_to(index)
                return True
        return False

    def story(self) -> list[Line]:
        return [line for step in self.steps for line in self._told(step)]

    @staticmethod
    def _told(step: Waypoint) -> list[Line]:
        return [*step.lines, *(step.record.lines if step.record else ())]

    def _luck(self, purpose: str) -> float:
        return Random(f"{self.settings.seed} {purpose}").random()

    def _prose(self, text: str, character: Character | None = None) -> Iterator[Line]:
        return (Line("story", part) for part in prose(text, character).split("\n\n") if part)

    def _happen(self, step: Waypoint, happening: Happening) -> None:
        before, step.held = step.held, happening.leaves(step.held)
        step.lines += self._prose(happening.text, self.plot.character(step.held))
        news = [
            f"{'Healed' if thing.kind == 'wound' else 'Gone'}: {thing.name}."
            for thing in self.plot.shown(before - step.held)
        ]
        news += [
            f"{capital(thing.kind)}: {described(thing)}." for thing in self.plot.shown(step.held - before)
        ]
        step.lines += [Line("kit", " ".join(news))] if news else []

    def _go(self, step: Waypoint, to: str) -> None:
        seen = set()
        while isinstance(stop := self.plot.stops[to], Scene):
            visit = flow.visit(stop, step.held)
            if (to, step.held) in seen or not (visit.to or visit.choices or stop.ending):
                raise Refused(
                    f"The adventure has no way on from its scene {to}. Go back, and choose otherwise."
                )
            seen.add((to, step.held))
            step.lines += [Line("title", stop.title)] if stop.title else []
            for happening in visit.told:
                self._happen(step, happening)
            if not visit.to:
                break
            to = visit.to
        else:
            for change in stop.changes_for(step.held):
                step.lines += self._prose(change.text, self.plot.character(step.held))
            step.record = self.open(stop, step.held, int(self._luck(f"chase {len(self.records)}") * 10**6))
        step.at = to
        self._add(step)

    def open(self, leg: Leg, held: Held, seed: int) -> Record:
        scenario = self.adventure.stage(leg, held)
        seat = scenario.seat
        people = (seat,) if self.settings.people else ()
        return Record(scenario, replace(self.settings, seed=seed, player=seat, people=people))

    def _add(self, step: Waypoint) -> None:
        self.steps.append(step)
        self.unread += step.lines
