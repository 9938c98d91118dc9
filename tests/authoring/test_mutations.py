"""Whatever is done to a file, it gets an error with a line or it plays to an end."""

import copy
import json
from datetime import date
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
import tomli
import tomli_w
from authoring_support import DUEL, ROOT, TRENCH, play_out

from chasegame.authoring.checking import check_file
from chasegame.rules.terms import ENDINGS
from chasegame.scenario.library import SHIPPED
from chasegame.scenario.loader import load

FILES = sorted([*SHIPPED.glob("*.toml"), *ROOT.glob("tests/samples/full-*.toml")])
FILES += [ROOT / f"tests/samples/{name}.toml" for name in ("heist", "drawbridge", "avalanche", "relay")]
WRONG = [True, -1, 0, 2.9, "", "word", [], ["word"], [1], [[]], [{}], {}, {"id": 1}, date(2000, 1, 1)]
TRIES = 12  # for each file and test


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from paths(item, (*path, key))


def mutated(data, luck):
    data = copy.deepcopy(data)
    *owner, key = luck.choice(list(paths(data)))
    table = reduce(getitem, owner, data)
    spelt = isinstance(key, str) and owner[-1:] != ["sights"]  # a sight can have any name
    how = luck.choice(["drop", "retype", "misspell" if spelt else "retype"])
    if how == "retype":
        table[key] = luck.choice(WRONG)
    elif how == "misspell":
        table[key + "x"] = table.pop(key)
    else:
        del table[key]
    return how, tomli_w.dumps(data)


def mistyped(text, luck):
    at = luck.choice([at for at, mark in enumerate(text) if mark in '"=[]{},.\n'])
    return text[:at] + luck.choice(["", "", *'"=[]{},.\n\\“#x ']) + text[at + 1 :]


def refused_or_plays(path: Path):
    errors = [finding for finding in check_file(path).findings if finding.severity == "error"]
    assert all(finding.line for finding in errors), errors
    if not errors:
        scene = load(path)
        assert all(play_out(scene, rules) in ENDINGS for rules in scene.supported)
    return bool(errors)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_one_key_dropped_misspelled_or_retyped(desk, path):
    luck, data = Random(path.stem), tomli.loads(path.read_text(encoding="utf-8"))
    for _ in range(TRIES):
        how, text = mutated(data, luck)
        assert refused_or_plays(desk.write(text)) or how != "misspell"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_one_mark_mistyped(desk, path):
    luck, text = Random(path.stem), path.read_text(encoding="utf-8")
    assert any([refused_or_plays(desk.write(mistyped(text, luck))) for _ in range(TRIES)])  # noqa: C419


@pytest.mark.parametrize("text", [DUEL, TRENCH], ids=["duel", "trench"])
def test_any_text_at_the_prompt_gets_an_answer(desk, text):
    luck = Random(0)
    words = ["odds", "why", "rules", "note", "help", "attack", "take", "the", "-1", "²", "9" * 5000, "\x00"]
    words += ["追手", "[/x]", "$who", "{0}", "'", "\\", "\x1b[2J", "?", ",", "%s", "3D+"]
    typed = [" ".join(luck.choices(words, k=luck.randint(1, 3))) for _ in range(80)]
    ran = desk.run("play", str(desk.write(text)), "--json", "--seed", "1", typed="\n".join(typed))
    kinds = [json.loads(line)["type"] for line in ran.out.splitlines()]
    assert ran.status == 0
    assert "end" in kinds or kinds.count("question") > len(typed)
