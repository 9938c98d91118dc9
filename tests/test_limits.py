"""The work in one reply, counted in steps of the rules. benchmarks/limits.py times it."""

import io
import json
import sys

import extremes
import pytest
import tomli_w

from chasegame.analysis.study import Study
from chasegame.cli import main
from chasegame.modes.chase.offers import MOST_OFFERS
from chasegame.rules.chase import Chase

MOST_STEPS = 100_000


class Player(io.StringIO):
    """Takes the last option, which is an attack if there is one."""

    def __init__(self, capsys, replies):
        self.capsys, self.replies, self.steps, self.menus = capsys, replies, 0, []

    def readline(self, *_):
        options = json.loads(self.capsys.readouterr().out.splitlines()[-1])["options"]
        self.steps, self.menus = 0, [*self.menus, len(options)]
        return options[-1]["command"] + "\n" if len(self.menus) < self.replies else ""


@pytest.mark.parametrize(
    ("name", "rules", "seat", "replies"),
    [
        ("everything", "d6", "r1", 2),
        ("10 crew", "d6", "r1", 2),
        ("50 runners, 10 weapons", "d6", "r0", 4),
        ("200 places of 20 exits", "narrative", "r0", 2),
        ("largest dice", "narrative", "r0", 2),
        ("a party of 8, 49 pursuers", "d20", "r1", 2),
    ],
)
def test_no_reply_takes_many_steps_or_has_a_long_menu(
    name, rules, seat, replies, tmp_path, monkeypatch, capsys
):
    path, player, step = tmp_path / "extreme.toml", Player(capsys, replies), Chase.step
    path.write_text(tomli_w.dumps(extremes.scenario(rules, **extremes.SCENARIOS[name])), encoding="utf-8")

    def counted(chase, table):
        player.steps += 1
        assert player.steps < MOST_STEPS
        step(chase, table)

    monkeypatch.setattr(Chase, "step", counted)
    monkeypatch.setattr(Study, "limber_up", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", player)
    assert main(["play", str(path), "--json", "--seed", "1", "--level", "ace", "--as", seat]) == 0
    assert len(player.menus) == replies and max(player.menus) <= MOST_OFFERS


def test_a_shop_of_many_things_is_surveyed_only_so_far_and_check_says_so(chasegame, tmp_path):
    (path := tmp_path / "shop.toml").write_text(
        tomli_w.dumps(extremes.adventure(things=40)), encoding="utf-8"
    )
    ran = chasegame("check", path)
    assert ran.status == 0 and "too many ways through to try them all" in ran.err
