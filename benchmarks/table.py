"""How long a game master waits at the table, from a typed line to the next prompt, autosave included."""

import random

from common import JsonGame, ms, p95, scratch, show

from chasegame.rules import sets

SCENARIOS = ("rooftops", "highway", "asteroid-field")
SEEDS = range(3)
OVERRIDES = (
    "range {who} medium",
    "damage {who} +1",
    "terrain tight cover",
    "obstacle major barrier",
    "add {who} long",
    "order {who} first",
    "outside Wen",
    "result {who}",
    "undo",
)


def measure() -> list[tuple[str, str]]:
    """`--json` is the slow way to run a table: it works out every option's odds, which the screens do not."""
    rows = []
    with scratch():
        for rules in sets.forms():
            rng, answers, overrides = random.Random(1), [], []
            for name, seed in ((name, seed) for name in SCENARIOS for seed in SEEDS):
                game = JsonGame("table", name, "--rules", rules, "--seed", seed)
                game.reply("1 2 3")
                while question := game.question:
                    if "ranges" in question and rng.random() < 0.15:
                        who = rng.choice([*question["ranges"]])
                        overrides.append(game.reply(rng.choice(OVERRIDES).format(who=who)))
                    else:
                        options = [option["command"] for option in question["options"]]
                        answers.append(game.reply(rng.choice(options or ["cancel"])))
                game.close()
            for label, times in (("an answer", answers), ("an override", overrides)):
                figure = f"p95 {ms(p95(times))}, longest {ms(max(times))}, of {len(times)}"
                rows.append((f"`table` with three people, {rules}, {label}", figure))
    return rows


if __name__ == "__main__":
    show(measure())
