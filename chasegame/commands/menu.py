"""The bare command's menu, and `list`."""

import json
from argparse import Namespace
from collections.abc import Mapping
from itertools import islice
from typing import Any

from chasegame.errors import Refused
from chasegame.folders import home
from chasegame.modes.adventure import library as adventures
from chasegame.saves import folder, progress
from chasegame.scenario import library
from chasegame.ui.output import complain, say
from chasegame.words import counted

_FIRST = "rooftops"
_RECENT = 20  # saves looked through for an unfinished game


def _progress() -> Mapping[str, Any]:
    try:
        return progress.read()
    except Refused as problem:
        complain(str(problem))
        return {}


def _listings(with_adventures: bool = True) -> list[library.Listing]:
    found = [*(adventures.catalogue() if with_adventures else ()), *library.catalogue()]
    return sorted(found, key=lambda listing: listing.id != _FIRST)


def _record(listing: library.Listing, done: Mapping[str, Any]) -> list[str]:
    record, found = done.get("records", {}).get(listing.id), done.get("endings", {}).get(listing.id, ())
    if not record:
        return []
    if not found or not listing.endings:
        return [f"won {record['won']} of {record['won'] + record['lost']}"]
    best = [f"best {counted(record['stars'], 'star')}"] if record.get("stars") else []
    return [*best, f"{min(len(found), listing.endings)} of {listing.endings} endings"]


def _facts(listing: library.Listing, done: Mapping[str, Any]) -> str:
    return ", ".join(filter(None, (listing.difficulty, "/".join(listing.rules), *_record(listing, done))))


def catalogue(args: Namespace) -> int:
    listings = _listings(with_adventures=not args.json)
    if args.json:
        sound = [listing._asdict() for listing in listings if not listing.problem]
        say(json.dumps(sound, default=str), wrap=False)
        for listing in listings:
            if listing.problem:
                complain(f"{listing.path}: {listing.problem}")
        return 0
    done = _progress()
    for listing in listings:
        say(f"{listing.id}: {listing.title} ({_facts(listing, done) or 'broken'})")
        for line in filter(None, (listing.problem or listing.blurb, listing.credit)):
            say(f"  {line}")
    say(f"Your own scenarios and adventures go in {home() / 'content'}", wrap=False)
    return 0


def _unfinished() -> folder.Saved | None:
    recent = islice(folder.described(), _RECENT)
    return next((saved for saved in recent if not saved.problem and not saved.heading.get("finished")), None)


def menu(args: Namespace) -> int:
    from chasegame.modes.mode import Picker
    from chasegame.modes.shown import Prompt, Row
    from chasegame.ui.driver import drive, open_screen

    done, saved = _progress(), _unfinished()
    rows = [Row("continue", folder.caption(saved.heading))] if saved else []
    new = not done and not saved
    rows.append(
        Row("tutorial", "New here? The first lesson is three moves long" if new else "The next lesson")
    )
    commands = {
        "continue": ["load", str(saved and saved.path)],
        "tutorial": ["tutorial"],
        "gauntlet": ["gauntlet"],
    }
    blurbs = {}
    for listing in _listings():
        name = listing.path.name if listing.id in (*commands, "quit", "exit") else listing.id
        commands[name] = ["play", str(listing.path)]
        blurbs[name] = listing.blurb
        facts = ", ".join(_record(listing, done)) or listing.difficulty
        rows.append(Row(name, listing.title, facts, [*filter(None, (listing.problem, listing.credit))]))
    best = [f"best {each['points']:,}" for each in done.get("scores", {}).get("gauntlet", {}).get("best", ())]
    rows.append(Row("gauntlet", "Seven chases, dealt afresh", "".join(best[:1])))
    screen = open_screen(args.plain)
    picker = Picker(
        screen.audience, Prompt("menu", "Which chase", rows, "continue" if saved else _FIRST), blurbs
    )
    drive(picker, screen)
    flags = ["--plain"] if args.plain else []
    return int(args.dispatch(commands[picker.chosen] + flags)) if picker.chosen else 0
