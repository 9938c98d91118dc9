"""Each command from launch to exit, the simulator included."""

import shutil

from common import DUEL, JsonGame, enlarged, ms, scratch, shipped, show, timed

from chasegame.rules import sets


def seconds(*args):
    taken, memory = timed("simulate", *args)
    return f"{taken:.1f} s, {memory:.0f} MB"


def measure():
    with scratch() as folder:
        game = JsonGame("play", "rooftops", "--seed", 1)
        while game.question:
            game.reply("1")
        game.close()
        quick = (
            "--help",
            "list",
            "saves",
            "rules",
            "rules hide",
            "export",
            "review",
            "schema",
            "preview rooftops",
        )
        yield (
            "Commands",
            ", ".join(f"`{line}` {ms(min(timed(*line.split())[0] for _ in range(3)))}" for line in quick),
        )
        (save,) = (folder / "saves").iterdir()
        for number in range(500):
            shutil.copy(save, save.with_stem(f"copy-{number}"))
        yield "With 500 saves", ", ".join(f"`{line}` {ms(timed(line)[0])}" for line in ("saves", "export"))

        four = enlarged(folder, "rooftops", 3, rounds=10)
        for rules in sets.forms():
            for runs in (1000, 10_000):
                figure = seconds(four, "--rules", rules, "--quick", "--runs", runs)
                yield f"{runs:,} chases of four runners, seasoned, {rules}", figure
            yield f"1,000 and the boredom check, {rules}", seconds(four, "--rules", rules)
        times = {
            f"{each.id} under {rules}": timed("simulate", each.id, "--rules", rules, "--quick")[0]
            for each in shipped()
            for rules in each.rules
        }
        slowest = sorted(times, key=times.get, reverse=True)[:3]
        yield (
            "1,000 chases, the slowest shipped",
            ", ".join(f"{name} {times[name]:.1f} s" for name in slowest),
        )
        yield "1,000 chases of eight runners", seconds(enlarged(folder, "rooftops", 7, rounds=10), "--quick")
        for runs in (1000, 10_000):
            yield (
                f"{runs:,} sample duels, ace",
                seconds(DUEL, "--lead", "ace", "--pursuers", "ace", "--quick", "--runs", runs),
            )


if __name__ == "__main__":
    show(measure())
