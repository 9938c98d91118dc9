"""What is worked out while a prompt waits saves work, and changes nothing that anyone sees."""

import random
import threading
from contextlib import suppress
from math import inf

import pytest

from chasegame.analysis.foresight.graph import Graph
from chasegame.engine.budget import Deadline, Overrun
from chasegame.modes.chase import offers, sitting
from chasegame.modes.chase.anticipating import anticipate
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience, Mistake
from chasegame.scenario import library


def begun(name, rules, seed=1, **settings):
    scenario = library.find(name)
    return Solo(Audience(), Record(scenario, Settings(rules, seed, **settings).seated(scenario.seat)))


def transcript(mode, meanwhile):
    """Of random answers, each after a look at the odds in full."""
    rng, seen = random.Random(0), []
    while (prompt := mode.prompt()).ask != "again":
        seen.append(prompt)
        for line in ("odds", str(rng.randrange(len(prompt.rows)) + 1)) if prompt.scene else ("",):
            with mode.waiting():
                meanwhile(mode)
            mode.take(line)
    assert not any(isinstance(each, Mistake) for each in mode.shown)
    return seen, [each._replace(chase=None) if hasattr(each, "chase") else each for each in mode.shown]


@pytest.mark.parametrize(
    ("name", "rules"), [("bear", "d20"), ("asteroid-field", "narrative"), ("dogfight", "d6")]
)
def test_a_game_reads_the_same_however_far_it_was_anticipated(name, rules, monkeypatch):
    monkeypatch.setattr(sitting, "anticipate", lambda view: None)  # it is called here, and not by the clock
    rng, left = random.Random(1), [inf]

    def check(deadline):
        left[0] -= 1
        if left[0] < 0:
            raise Overrun

    def for_a_while(mode):
        left[0] = rng.choice([inf, rng.randrange(30), rng.randrange(600)])
        with suppress(Overrun):
            anticipate(mode.view)
        left[0] = inf

    monkeypatch.setattr(Deadline, "check", check)
    assert transcript(begun(name, rules), for_a_while) == transcript(begun(name, rules), lambda mode: None)


@pytest.mark.parametrize("answer", ["", "2"])
def test_a_reply_that_was_anticipated_has_nothing_left_to_work_out(answer, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(sitting, "anticipate", lambda view: (anticipate(view), done.set()))
    monkeypatch.setattr("chasegame.analysis.pondering._LONGEST", 60)
    mode = begun("rooftops", "d20")
    mode.prompt()
    before = [(page.answers[:], page.lines[:]) for page in mode.view.session.record.pages]
    with mode.waiting():
        assert done.wait(60)
    assert before == [(page.answers, page.lines) for page in mode.view.session.record.pages]
    for owner, work in ((Graph, "unfolded"), (offers, "ends"), (offers, "odds")):
        monkeypatch.setattr(owner, work, None)
    mode.take(answer)
    assert any(row.figures for row in mode.prompt().rows)


def test_a_player_with_real_dice_is_still_asked_for_them():
    mode = begun("cordon", "d20", manual=True)
    while mode.prompt().ask == "roll":
        mode.take("")
    anticipate(mode.view)
    mode.take("")
    assert mode.prompt().ask == "roll"
