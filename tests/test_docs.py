"""The commands and links in the docs work."""

import argparse
import re
import shlex
import shutil
from pathlib import Path

import pytest

from chasegame import __version__
from chasegame.cli import build_parser
from chasegame.modes.commands import USAGE
from chasegame.modes.gm.usage import RULINGS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
(COMMANDS,) = [
    each.choices for each in build_parser()._actions if isinstance(each, argparse._SubParsersAction)
]


WITH_COMMANDS = ("playing", "json", "learning", "adventures", "gauntlet", "generating", "running-a-table")


@pytest.mark.parametrize("name", ["README.md", *(f"docs/{name}.md" for name in WITH_COMMANDS)])
def test_the_commands_run(chasegame, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "saves", "saves")
    Path("party.toml").write_text('runners = [{ use = "thief" }, { use = "courier" }]', encoding="utf-8")
    lines = re.findall(
        r"^(?:\$ )?chasegame (.*?)(?: +#.*)?$", (ROOT / name).read_text(encoding="utf-8"), re.M
    )
    assert lines
    for line in lines:
        ran = chasegame(*shlex.split(line))
        assert (ran.status, ran.err) == (0, "") and ran.out, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([\w./-]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_every_prompt_command_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [
        name for name, usage in (USAGE | RULINGS).items() if usage.about and f"`{name}" not in manual
    ] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example_that_parses(chasegame, name):
    example = " ".join(chasegame(name, "--help").out.split()).partition("example: chasegame ")[2]
    assert build_parser().parse_args(shlex.split(example.partition(">")[0])).run == COMMANDS[
        name
    ].get_default("run")


def test_version(chasegame):
    assert chasegame("--version").out == f"chasegame {__version__}\n"
