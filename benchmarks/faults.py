"""The long fault hunt: random play of generated scenarios, and kills in mid-save."""

import random
import subprocess
import sys
import time
from collections import Counter

from common import DUEL, GAME, ROOT, scratch, show

from chasegame.modes.chase import saving as chases
from chasegame.modes.chase.session import Session
from chasegame.rules import sets
from chasegame.saves import folder, sealed

sys.path.insert(0, str(ROOT / "tests"))
from generated import generate, play_at_random  # noqa: E402
from generated_pieces import generate_pieces  # noqa: E402
from pieces_faults import play_checked, story_of  # noqa: E402

SCENARIOS, CHASES, KILLS = 3500, 10, 200
SET_PIECES, SAVED = 1700, 100  # for each rule set, so 51,000 chases in all


def hunt(rules):
    rng, endings = random.Random(rules), Counter()
    for _ in range(SCENARIOS):
        scenario = generate(rules, rng)
        endings.update(play_at_random(scenario, rules, rng).ending.kind for _ in range(CHASES))
    return _legal(endings)


def hunt_in_pieces(rules):
    """Every other chase takes each stunt that it is offered, which is how a turn would fail to end."""
    rng, endings = random.Random(rules), Counter()
    for _ in range(SET_PIECES):
        scenario = generate_pieces(rules, rng)
        endings.update(play_checked(scenario, rules, rng, greedy=n % 2).ending.kind for n in range(CHASES))
    for seed in range(SAVED):
        scenario = generate_pieces(rules, rng)
        saved, unbroken = (
            story_of(scenario, rules, seed, random.Random(seed), each) for each in (True, False)
        )
        assert saved == unbroken
    return f"{_legal(endings)}; {SAVED} more are the same game with a save after every answer"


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


def measure():
    for rules in sets.forms():
        yield f"Random play of generated scenarios, {rules}", hunt(rules)
        yield f"Random play of generated set pieces, {rules}", hunt_in_pieces(rules)
    yield f"{KILLS} kills", kills()


if __name__ == "__main__":
    show(measure())
