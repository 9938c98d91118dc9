"""Shows an adventure without playing it: who and what is in it, where each scene leads, and all its prose."""

from collections.abc import Iterator

from chasegame.authoring.preview import Preview, Row
from chasegame.forms.editing import inline
from chasegame.forms.keys import leaves
from chasegame.modes.adventure.journey import prose
from chasegame.modes.adventure.loader import Adventure
from chasegame.modes.adventure.plot import Change, Character, Happening, Leg, Scene, Thing
from chasegame.rules.pieces import Conditional
from chasegame.words import counted, listed


def _needs(part: Conditional) -> str:
    found = [
        part.when and f"with {listed(part.when)}",
        part.either and f"with {listed(part.either, 'or')}",
        part.unless and f"without {listed(part.unless, 'or')}",
    ]
    return ", ".join(each for each in found if each)


def _change(path: str, value: object, adding: bool) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        words = listed([str(each.get("id") or each.get("text") or "one more") for each in value])
    elif adding and isinstance(value, int) and value < 0:
        return f"takes {-value} from {path}"
    else:
        words = inline(value)
    return f"adds {words} to {path}" if adding else f"sets {path} to {words}"


def _changes(part: Change | Thing) -> list[str]:
    return [
        _change(".".join(path), value, adding)
        for keys, adding in ((part.set, False), (part.add, True))
        for path, value in leaves(keys)
    ]


class AdventurePreview:
    def __init__(self, adventure: Adventure, character: Character) -> None:
        self.adventure, self.plot, self.character = adventure, adventure.plot, character

    def rows(self) -> Iterator[Row]:
        plot = self.plot
        parts = {"scene": plot.scenes, "chase": plot.chases, "ending": plot.endings}
        sizes = listed([counted(len(each), noun) for noun, each in parts.items()])
        yield Row(0, f"{plot.title}: {sizes} under {plot.rules}, read as {self.character.name}")
        yield from (Row(1, text) for text in (plot.blurb, plot.credit, prose(plot.intro)) if text)
        sections = {
            "Characters": [row for each in plot.characters for row in self._character(each)],
            "Things": [row for each in plot.things for row in self._thing(each)],
            "Scenes": [row for each in plot.scenes for row in self._scene(each)],
            "Chases": [row for each in plot.chases for row in self._leg(each)],
        }
        for heading, rows in sections.items():
            yield from (Row(0, ""), Row(0, heading), *rows) if rows else ()
        for leg in plot.chases:
            scenario = self.adventure.stage(leg, self.character.start)
            yield from (
                Row(0, ""),
                Row(0, f"The chase {leg.id}, with what {self.character.name} starts with"),
            )
            rows = list(Preview(scenario, plot.rules, scenario.seat).rows())
            yield from (Row(depth + 1, text) for depth, text in rows if text)

    def _told(self, depth: int, text: str, character: Character | None = None) -> Iterator[Row]:
        yield from (
            [Row(depth, prose(text, character or self.character).replace("\n\n", " / "))] if text else ()
        )

    def _happening(self, depth: int, part: Happening, character: Character | None = None) -> Iterator[Row]:
        yield from self._told(depth, part.text, character)
        for verb, names in (("Gains", part.gain), ("Loses", part.lose)):
            yield from [Row(depth, f"{verb} {listed(names)}.")] if names else ()

    def _character(self, character: Character) -> Iterator[Row]:
        yield Row(1, f"{character.id}: {', '.join(filter(None, (character.name, character.about)))}")
        yield from (Row(3, line) for line in self.adventure.sheet(character.start))
        yield from self._happening(3, character, character)

    def _thing(self, thing: Thing) -> Iterator[Row]:
        terms = [thing.kind, thing.about, *([f"comes of harm {thing.harm}"] if thing.harm else [])]
        yield Row(1, f"{thing.id}: {thing.name or 'no name'} ({'; '.join(filter(None, terms))})")
        yield from (Row(3, each) for each in _changes(thing))
        yield from (Row(3, f"stunt {each.id}: {each.label}") for each in thing.stunts)
        yield from self._told(3, thing.text)

    def _scene(self, scene: Scene) -> Iterator[Row]:
        notes = [scene.title, *(["the start"] if scene is self.plot.scenes[0] else [])]
        notes += [f"ends in a {scene.ending}"] if scene.ending else []
        yield Row(1, f"[{scene.id}] {', '.join(filter(None, notes))}".strip())
        yield from self._happening(2, scene)
        for passage in scene.passages:
            yield Row(2, f"({_needs(passage) or 'always'})" + (f" --> [{passage.to}]" if passage.to else ""))
            yield from self._happening(4, passage)
        for option in scene.choices:
            needs = f", {_needs(option)}" if _needs(option) else ""
            yield Row(2, f"-- {option.id}{needs} --> [{option.to}]")
            yield Row(4, option.label + (f" ({option.note})" if option.note else ""))
            yield from self._happening(4, option)
        yield from [Row(2, f"--> [{scene.to}]")] if scene.to else ()

    def _leg(self, leg: Leg) -> Iterator[Row]:
        yield Row(1, f"[{leg.id}]")
        for change in leg.changes:
            yield Row(2, f"({_needs(change) or 'always'})")
            yield from self._told(4, change.text)
            yield from (
                Row(4, each) for each in (*_changes(change), *map("removes {}".format, change.remove))
            )
        for name, outcome in zip(
            ("won", "lost", *(each.id for each in leg.endings)), leg.outcomes, strict=True
        ):
            yield Row(2, f"-- {name} --> [{outcome.to}]")
            yield from self._happening(4, outcome)
