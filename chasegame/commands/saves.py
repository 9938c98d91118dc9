"""`saves`, `export` and `review`."""

import json
import time
from argparse import Namespace

from chasegame.errors import Refused
from chasegame.saves import folder, sealed
from chasegame.ui.output import say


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

    if (tables := sealed.unseal(folder.find(args.save)))["kind"] == "adventure":
        from chasegame.commands import adventure

        story = adventure.story(tables, args.dice)
    else:
        story = markdown(chases.read(tables).lines, args.dice)
    say(story.rstrip(), wrap=False)
    return 0


def review(args: Namespace) -> int:
    from chasegame.play.session import Session
    from chasegame.saves import chases
    from chasegame.saves.keeper import Keeper
    from chasegame.ui.asides import show_review
    from chasegame.ui.loop import Play
    from chasegame.ui.screen import open_screen

    path = folder.find(args.save)
    if (tables := sealed.unseal(path))["kind"] == "adventure":
        from chasegame.commands import adventure

        adventure.review(open_screen(args.plain, args.json), tables)
        return 0
    session = Session(chases.read(tables))
    play = Play(open_screen(args.plain, args.json), session, Keeper(path.stem))
    show_review(play)
    if play.coach.review().slips:
        play.screen.info(
            f"To go back to one, run `chasegame load {path.stem}` and type retry with its number."
        )
    return 0
