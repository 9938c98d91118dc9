"""`pack` and `install`."""

import os
from argparse import Namespace
from pathlib import Path

from chasegame import packs
from chasegame.folders import CONTENT, expanded
from chasegame.rules.scenario import Cover
from chasegame.scenario import library
from chasegame.ui.output import for_shell, say


def _signed(cover: Cover) -> str:
    return f"{cover.title} ({cover.credit})" if cover.credit else cover.title


def _located(name: str, *endings: str) -> Path:
    """A file comes before an id here, since the id may be that of its own installed copy."""
    for ending in ("", *endings):
        if os.path.isfile(path := expanded(name + ending)):  # noqa: PTH113 - a name may be too long
            return path
    return library.locate(name)


def pack(args: Namespace) -> int:
    origin = _located(args.file, ".toml")
    found = packs.whole(origin)
    if os.path.isdir(path := expanded(str(args.output or "."))):  # noqa: PTH112 - a name may be too long
        path /= origin.stem + packs.SUFFIX
    packs.pack(found, path, args.replace)
    say(f"Packed {_signed(found.cover)} into {path}.", wrap=False)
    lacking = [name for name in ("author", "license") if not getattr(found.cover, name)]
    if lacking and not (origin.is_relative_to(CONTENT) or packs.is_pack(origin)):
        keys = " and ".join(f'{name} = "..."' for name in lacking)
        say(f"To sign it, put {keys} at the top of {origin.name}, and pack it with --replace.")
    say(f"Whoever has it types: chasegame install {for_shell(path.name)}", wrap=False)
    return 0


def install(args: Namespace) -> int:
    origin = _located(args.file, packs.SUFFIX, ".toml")
    name, found = packs.id_for(origin, args.id), packs.whole(origin, as_written=True)
    path, new = packs.install(found, origin, name, args.replace)
    say(f"{_signed(found.cover)} is {'now' if new else 'already'} in your menu.")
    say(f"  To play it:    chasegame play {for_shell(name)}", wrap=False)
    say(f"  To remove it:  delete {path}", wrap=False)
    return 0
