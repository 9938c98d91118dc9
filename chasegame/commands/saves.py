"""`saves`, `export` and `review`."""

import json
import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from chasegame.errors import Refused
from chasegame.saves import folder
from chasegame.ui.output import deliver, for_shell, say
from chasegame.words import counted, listed

_LATEST = 10  # autosaves listed without --all


def saves(args: Namespace) -> int:
    if args.delete or args.clear:
        _delete(_named(args.delete or ()) + (_finished() if args.clear else []), args.json)
        return 0
    found = list(folder.described())
    if args.json:
        rows = [
            {
                **each.heading,
                "name": folder.name_of(each.path),
                "path": str(each.path),
                "problem": each.problem,
            }
            for each in found
        ]
        say(json.dumps(rows, default=str), wrap=False)
        return 0
    older = [] if args.all else [each for each in found if each.heading.get("autosave")][_LATEST:]
    hidden = {each.path for each in older}
    for each in found:
        if each.path not in hidden:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.modified))
            say(f"{folder.name_of(each.path)}  {when}\n  {each.problem or folder.caption(each.heading)}")
    if older:
        say(f"And {counted(len(older), 'older autosave')}: --all lists them; --clear deletes the finished.")
    say(f"{'Saves are' if found else 'No saves yet. They go'} in {folder.folder()}", wrap=False)
    return 0


def _named(names: Sequence[str]) -> list[Path]:
    """Every name is found before anything is deleted."""
    paths = [folder.find(name, exactly=True) for name in names]
    for path in paths:
        if path.absolute().parent != folder.folder():
            raise Refused(f"{path} is not in the saves folder. Nothing was deleted.")
    return paths


def _finished() -> list[Path]:
    found = folder.described()
    return [each.path for each in found if each.heading.get("autosave") and each.heading.get("finished")]


def _delete(paths: list[Path], as_json: bool) -> None:
    names = [folder.name_of(path) for path in dict.fromkeys(paths)]
    for path in paths:
        path.unlink(missing_ok=True)
    if as_json:
        for name in names:
            say(json.dumps({"deleted": name}), wrap=False)
    else:
        say(f"Deleted {listed(names) if 0 < len(names) <= 3 else counted(len(names), 'save')}.")


def export(args: Namespace) -> int:
    from chasegame.modes.adventure import export
    from chasegame.modes.chase.export import markdown
    from chasegame.modes.chase.record import Record
    from chasegame.modes.gm.players import final
    from chasegame.modes.loading import saved_game

    if isinstance(game := saved_game(folder.find(args.save)), Record):
        story = markdown(final(game) if args.final else game.lines, args.dice)
    else:
        story = export.story(game, args.dice)
    deliver(story.rstrip(), args.output)
    return 0


def review(args: Namespace) -> int:
    from chasegame.modes.adventure.journey import Journey
    from chasegame.modes.adventure.mode import AdventureMode
    from chasegame.modes.chase.solo import Solo
    from chasegame.modes.loading import saved_game
    from chasegame.ui.driver import flush, open_screen

    path, screen = folder.find(args.save), open_screen(args.plain, args.json)
    if isinstance(game := saved_game(path), Journey):
        (adventure := AdventureMode(screen.audience, game)).review_all()
        flush(adventure, screen)
        return 0
    (solo := Solo(screen.audience, game)).view.await_chances()
    solo.view.review()
    if solo.view.coach.review().slips:
        name = for_shell(args.save or folder.name_of(path))
        solo.info(f"To go back to one, run `chasegame load {name}` and type retry with its number.")
    flush(solo, screen)
    return 0
