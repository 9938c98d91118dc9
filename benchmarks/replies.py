"""How long a player waits, from a typed line to the next prompt, autosave included.

These are the unusual cases; `first_games` has the usual ones. The player answers at once, so nothing is
worked out in the background. A file without a study is slower in its first game, so that is timed apart.
"""

import random
import shutil
import time

import pexpect
import tomli_w
from common import GAME, JsonGame, enlarged, ms, p95, scratch, shipped, show

from chasegame.folders import home
from chasegame.rules import sets

ASIDES = ("look", "status", "odds", "why", "rules range", "note hello", "save copy", "help", "review", "undo")


rng = random.Random(1)


def games(cases, aside=None):
    """Times every move of each game, or else an aside before every move."""
    times, memory = [], 0
    for args in cases:
        game = JsonGame("play", *args, "--seed", rng.randrange(1000))
        while game.question:
            if aside:
                times.append(game.reply(aside))
            taken = game.reply(rng.choice(game.question["options"])["command"])
            times += [] if aside else [taken]
        memory = max(memory, game.close())
    return times, memory


def figure(times, memory=0):
    return f"p95 {ms(p95(times))}, longest {ms(max(times))}" + f", {memory:.0f} MB" * bool(memory)


def in_a_terminal(*flags):
    times = []
    for seed in range(12):
        child = pexpect.spawn(
            GAME[0], [*GAME[1:], "play", "rooftops", "--seed", str(seed), *flags], dimensions=(50, 100)
        )
        child.delaybeforesend, child.delayafterread = None, None
        child.expect(">")
        while b"What next" not in child.before:
            child.send("1\r")
            start = time.perf_counter()
            # The terminal redraws the answered prompt before it ends that line.
            child.expect("\n")
            child.expect(">")
            times.append(time.perf_counter() - start)
        child.close(force=True)
    return times


def round_100(folder):
    """Followers who can never catch nor be lost, so that the chase runs to its limit."""
    path = folder / "long.toml"
    runner = {"id": "a", "name": "A", "d20": {"speed": 30}}
    pack = [{"id": name, "name": name, "d20": {"speed": 30, "skills": {"athletics": 30}}} for name in "bcd"]
    places = [{"id": "plain", "name": "the plain", "terrain": "open"}]
    data = {
        "title": "Long",
        "rounds": 130,
        "catch": "board",
        "lead": runner,
        "pursuers": pack,
        "places": places,
    }
    path.write_text(tomli_w.dumps(data), encoding="utf-8")
    game = JsonGame("play", path, "--pursuers", "autopilot", "--seed", 1)
    while game.question["round"] < 100:
        game.reply("note a remark of ordinary length, to go with the round")
        game.reply("1")
    moves = [game.reply("1") for _ in range(20)]
    asides = {aside: game.reply(aside) for aside in (*ASIDES, "hint")}
    game.close()
    slowest = max(asides, key=asides.get)
    return f"{figure(moves)}; slowest other command `{slowest}`, {ms(asides[slowest])}"


def first_and_later(cases, repeats):
    shutil.rmtree(home() / "cache", ignore_errors=True)
    first, memory = games(cases)
    return f"first games: {figure(first, memory)}; later: {figure(games(cases * repeats)[0])}"


def measure():
    with scratch() as folder:
        for rules in sets.forms():
            cases = [[each.id, "--rules", rules] for each in shipped() if rules in each.rules]
            yield (
                f"Every scenario, {rules}, ace",
                first_and_later([[*case, "--level", "ace"] for case in cases], 2),
            )
            yield f"Every scenario, {rules}, `hint`, later games", figure(games(cases, "hint")[0])
            six = [
                [enlarged(folder, name, 6), "--rules", rules]
                for name in ("rooftops", "asteroid-field", "highway")
            ]
            yield f"Six pursuers, {rules}", first_and_later(six, 4)
        yield "Rooftops in a terminal", figure(in_a_terminal())
        yield "Rooftops in a terminal, `--plain`", figure(in_a_terminal("--plain"))
        three = [["rooftops", "--rules", rules] for rules in sets.forms()]
        asides = {aside: p95(games(three, aside)[0]) for aside in ASIDES[:-1]}
        yield (
            "Other commands at the prompt, p95",
            ", ".join(f"`{name.split()[0]}` {ms(taken)}" for name, taken in asides.items()),
        )
        yield "Rooftops with 30 pursuers", first_and_later([[enlarged(folder, "rooftops", 30)]], 5)
        yield (
            "Rooftops with ten times the cards",
            first_and_later([[enlarged(folder, "rooftops", cards=10)]], 5),
        )
        yield "Round 100, with 100 notes", round_100(folder)


if __name__ == "__main__":
    show(measure())
