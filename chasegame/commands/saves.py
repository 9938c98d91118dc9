"""`saves`, `export` and `review`."""

import json
import sys
import time
from argparse import Namespace

from chasegame.errors import Refused
from chasegame.saves import folder, sealed
from chasegame.ui.screens.output import say, use_utf8


def saves(args: Namespace) -> int:
    if args.delete:
        for path in [folder.find(name) for name in dict.fromkeys(args.delete)]:
            if path.absolute().parent != folder.folder():
                raise Refused(f"{path} is not in the saves folder, so it was not deleted.")
            path.unlink(missing_ok=True)
            say(json.dumps({"deleted": path.stem}) if args.json else f"Deleted {path.stem}.", wrap=False)
        return 0
    found = [folder.describe(*each) for each in folder.newest_first()]
    if args.json:
        rows = [
            {**each.heading, "name": each.path.stem, "path": str(each.path), "problem": each.problem}
            for each in found
        ]
        say(json.dumps(rows, default=str), wrap=False)
        return 0
    for each in found:
        say(f"{each.path.stem}  {time.strftime('%Y-%m-%d %H:%M', time.localtime(each.modified))}")
        say(f"  {each.problem or folder.caption(each.heading)}")
    say(f"{'Saves are' if found else 'No saves yet. They go'} in {folder.folder()}", wrap=False)
    return 0


def export(args: Namespace) -> int:
    from chasegame.play.export import markdown
    from chasegame.saves import chases

    with sealed.opened(folder.find(args.save)) as tables:
        if tables["kind"] == "adventure":
            from chasegame.commands import adventure

            story = adventure.story(tables, args.dice)
        else:
            story = markdown(chases.read(tables).lines, args.dice)
    use_utf8(sys.stdout)
    say(story.rstrip(), wrap=False)
    return 0


def review(args: Namespace) -> int:
    from shlex import quote

    from chasegame.play.session import Session
    from chasegame.saves import chases
    from chasegame.saves.keeper import Keeper
    from chasegame.ui.asides import show_review
    from chasegame.ui.loop import Play
    from chasegame.ui.screens.screen import open_screen

    path = folder.find(args.save)
    screen = open_screen(args.plain, args.json)
    with sealed.opened(path) as tables:
        if tables["kind"] == "adventure":
            from chasegame.commands import adventure

            adventure.review(screen, tables)
            return 0
        play = Play(screen, Session(chases.read(tables)), Keeper(path.stem))
        show_review(play)
    if play.coach.review().slips:
        name = quote(args.save or path.stem)
        screen.info(f"To go back to one, run `chasegame load {name}` and type retry with its number.")
    return 0
