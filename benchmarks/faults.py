"""The long fault hunt: random play of all that can be generated, and kills in mid-save."""

import random
import subprocess
import sys
import time
from collections import Counter
from functools import partial

import tomli
from common import DUEL, GAME, ROOT, scratch, show

from chasegame.dealing.gauntlet.run import Run
from chasegame.dealing.shelf import Shelf
from chasegame.modes.adventure import loader
from chasegame.modes.adventure import saving as journeys
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase import saving as chases
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import sets
from chasegame.saves import folder, sealed
from chasegame.stored import Stored

sys.path.insert(0, str(ROOT / "tests"))
from generated import generate, play_at_random  # noqa: E402
from generated_parties import generate_party  # noqa: E402
from generated_pieces import generate_pieces  # noqa: E402
from pieces_faults import play_checked, story_of  # noqa: E402

SCENARIOS, SET_PIECES, PARTIES, GAUNTLETS = 3500, 1700, 400, 25  # for each rule set
CHASES, KILLS = 10, 200
SAVED = 17  # for so many that are checked, one more is saved after every answer


def hunt(rules):
    rng, endings = random.Random(rules), Counter()
    for _ in range(SCENARIOS):
        scenario = generate(rules, rng)
        endings.update(play_at_random(scenario, rules, rng).ending.kind for _ in range(CHASES))
    return _legal(endings)


def _checked(scenario, rules, rng):
    """Every other chase takes each stunt that it is offered, which is how a turn would fail to end."""
    return [play_checked(scenario, rules, rng, greedy=n % 2) for n in range(CHASES)]


def hunt_in(deal, count, rules):
    rng, endings = random.Random(rules), Counter()
    for _ in range(count):
        endings.update(chase.ending.kind for chase in _checked(deal(rules, rng), rules, rng))
    for seed in range(count // SAVED):
        scenario = deal(rules, rng)
        saved, unbroken = (
            story_of(scenario, rules, seed, random.Random(seed), each) for each in (True, False)
        )
        assert saved == unbroken
    return f"{_legal(endings)}; {count // SAVED} more are the same game with a save after every answer"


def hunt_in_gauntlets(rules):
    """A run mostly goes on from a chase that was won, so that the later doors are reached."""
    rng, endings, finished, shelf = random.Random(rules), Counter(), 0, Shelf(own=False)
    for seed in range(GAUNTLETS):
        adventure = loader.from_data("gauntlet", Run(shelf, rules, seed).adventure())
        journey = Journey(adventure, Settings(rules, seed))
        while not journey.ending:
            if not (record := journey.step.record):
                journey.choose(journey.computed())
                continue
            played = _checked(record.scenario, rules, rng)
            endings.update(chase.ending.kind for chase in played)
            won = [each for each in played if each.ending.team == each.runners[each.scenario.seat].team]
            chase = rng.choice(won if won and rng.random() < 0.8 else played)
            journey.go_on(chase, journey.holding(chase))
        finished += journey.ending.ending == "win"
        _assert_saves_whole(adventure, rules, seed)
    return f"{_legal(endings)}; {finished} of {GAUNTLETS} runs were won, and {GAUNTLETS} more saved whole"


def _assert_saves_whole(adventure, rules, seed):
    journey = Journey(adventure, Settings(rules, seed, lead="random", pursuers="random"))
    while not journey.ending:
        if journey.step.record:
            (session := Session(journey.step.record)).advance()
            journey.finish(session)
        else:
            journey.choose(journey.computed())
    opened = journeys.read(Stored(tomli.loads(journeys.JourneyWriter(journey).contents()[1]), ""))
    told, retold = ([(line.kind, line.text) for line in each.story()] for each in (journey, opened))
    assert told == retold and opened.step.held == journey.step.held


def _legal(endings):
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(endings.items()))
    return f"{endings.total():,} chases, all legal: {counts}"


def kills():
    """Each game does nothing but save, so that most kills land inside one."""
    rng, drafts = random.Random(1), 0
    for _ in range(KILLS):
        with scratch():
            pipe = subprocess.PIPE
            game = subprocess.Popen([*GAME, "play", DUEL, "--plain"], stdin=pipe, stdout=subprocess.DEVNULL)
            game.stdin.write(b"save\n" * 5000)
            game.stdin.flush()
            while not folder.newest_first():
                time.sleep(0.002)
            time.sleep(rng.random() * 0.03)
            game.kill()
            game.wait()
            drafts += any(folder.folder().glob(".*.tmp"))
            assert Session(chases.read(sealed.unseal(folder.find(None)))).question
    return f"the last save opened every time; {drafts} kills came while a file was being written"


HUNTS = {
    "scenarios": hunt,
    "set pieces": partial(hunt_in, generate_pieces, SET_PIECES),
    "parties": partial(hunt_in, generate_party, PARTIES),
    "gauntlets": hunt_in_gauntlets,
}


def measure(*wanted):
    for name in wanted or HUNTS:
        for rules in sets.forms():
            yield f"Random play of generated {name}, {rules}", HUNTS[name](rules)
    if not wanted:
        yield f"{KILLS} kills", kills()


if __name__ == "__main__":
    show(measure(*sys.argv[1:]))
