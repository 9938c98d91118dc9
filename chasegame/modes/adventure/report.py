"""An adventure's playtest as data, and in words."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import Any

from chasegame.modes.adventure.playtest import Playtest
from chasegame.words import columns, counted, listed, percent, points

Report = dict[str, Any]  # as --json prints it
_ENOUGH = 20  # times played, to call a chase lopsided
_KEY = """\
The computer makes every choice at random, and plays the chases.
worth: points of stars to the player in a chase that the thing bears on, against
the same chase without it. What it opens up in the story is not counted."""


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def as_data(test: Playtest) -> Report:
    plot, log = test.adventure.plot, test.log
    wins = {scene.id for scene in plot.endings if scene.ending == "win"}

    def count(character: str = "", endings: set[str] | None = None) -> int:
        return sum(
            number
            for (who, ending), number in log.endings.items()
            if character in ("", who) and (endings is None or ending in endings)
        )

    def record(won: int, lost: int) -> dict[str, float | None]:
        return {"runs": won + lost, "won": _share(won, won + lost)}

    data: Report = {
        "rules": plot.rules,
        "lead": test.trip.lead,
        "pursuers": test.trip.pursuers,
        "runs": log.runs,
        "won": _share(count(endings=wins), log.runs),
        "endings": {scene.id: count(endings={scene.id}) for scene in plot.endings},
        "wins": [scene.id for scene in plot.endings if scene.id in wins],
        "unfinished": count(endings={""}),
        "seeds": {name: seed for name, seed in sorted(log.seeds.items()) if name},
        "characters": {
            each.id: record(count(each.id, wins), count(each.id) - count(each.id, wins))
            for each in plot.characters
            if test.trip.character in ("", each.id)
        },
        "chases": {
            leg.id: {"comes_up": _share(log.reached[leg.id], log.runs)}
            | record(log.chases[leg.id, True], log.chases[leg.id, False])
            for leg in plot.chases
        },
        "choices": {
            f"{scene.id}.{each.id}": made
            for scene in plot.scenes
            for each in scene.choices
            if (made := record(*(log.choices[scene.id, each.id, won] for won in (True, False))))["runs"]
        },
        "things": {
            thing.id: {
                "held": _share(log.had[thing.id], log.runs),
                "worth": (worth := (test.worths or {}).get(thing.id)) and round(worth, 4),
            }
            for thing in plot.things
        },
        "weighed": test.worths is not None,
    }
    return data | {"findings": list(_findings(data))}


def _findings(data: Report) -> Iterator[str]:
    if data["unfinished"]:
        yield f"{counted(data['unfinished'], 'journey')} met a dead end, or went round and round a loop."
    chases = {name: each["won"] for name, each in data["chases"].items() if each["runs"] >= _ENOUGH}
    found = {
        "Won under a fifth of the time": [name for name, won in chases.items() if won < 0.2],
        "Won over nine times in ten": [name for name, won in chases.items() if won > 0.9],
        "Endings never reached": [name for name, count in data["endings"].items() if not count],
        "Chases never reached": [name for name, each in data["chases"].items() if not each["runs"]],
        "Things never held": [name for name, each in data["things"].items() if not each["held"]],
    }
    yield from (f"{heading}: {listed(names)}." for heading, names in found.items() if names)


def _rate(share: float | None) -> str:
    return "-" if share is None else percent(share)


def _won(each: Report) -> str:
    if not each["runs"]:
        return "-"
    middle = (each["won"] * each["runs"] + 2) / (each["runs"] + 4)  # Agresti and Coull's interval
    return f"{percent(each['won'])} +/-{196 * sqrt(middle * (1 - middle) / (each['runs'] + 4)):<2.0f}"


def _table(heading: Sequence[str], rows: Mapping[str, Sequence[str]]) -> list[str]:
    return columns([heading, *([f"  {name}", *cells] for name, cells in rows.items())]) if rows else []


def as_text(title: str, data: Report, replay: str, full: bool) -> list[str]:
    runs, things = data["runs"], data["things"]
    endings = {
        f"{name} ({'win' if name in data['wins'] else 'loss'})": [
            percent(count / runs),
            *([str(data["seeds"].get(name, "-"))] if full else []),
        ]
        for name, count in sorted(data["endings"].items(), key=lambda each: -each[1])
    }
    weighed = sorted(
        (name for name in things if things[name]["worth"] is not None),
        key=lambda name: -things[name]["worth"],
    )
    rest = [name for name in things if name not in weighed and (full or not data["weighed"])]
    policies = f"--lead {data['lead']} --pursuers {data['pursuers']}"
    watch = f"To replay an ending: chasegame play {replay} --watch {policies} --seed N"
    parts = [
        [
            f"{title}, {data['rules']} rules: {counted(runs, 'journey')}, "
            f"{data['lead']} lead against {data['pursuers']} pursuers",
            f"{_won(data).strip()} end in a win.",
        ],
        _table(["Endings", "journeys", *(["seed"] if full else [])], endings),
        _table(
            ["Characters", "journeys", "end in a win"],
            {name: [str(each["runs"]), _won(each)] for name, each in data["characters"].items()},
        ),
        _table(
            ["Chases", "comes up", "won"],
            {name: [_rate(each["comes_up"]), _won(each)] for name, each in data["chases"].items()},
        ),
        _table(
            ["Things", "held", "worth"],
            {
                name: [_rate(things[name]["held"]), points(things[name]["worth"]) if name in weighed else "-"]
                for name in (*weighed, *rest)
            },
        ),
        _table(
            ["Choices", "journeys", "end in a win"],
            {name: [str(each["runs"]), _won(each)] for name, each in data["choices"].items() if full},
        ),
        ["Findings", *(f"  {each}" for each in data["findings"])] if data["findings"] else [],
        [
            *_KEY.splitlines()[: None if weighed else 1],
            watch if full else "--full adds every choice and thing, and a seed for each ending.",
        ],
    ]
    return [line for part in parts if part for line in ("", *part)][1:]
