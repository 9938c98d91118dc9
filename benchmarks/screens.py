"""What a player has to read: every shipped scenario under each of its sets, from both sides, at 80 by 24.

The player takes each hint. A screen is all that comes between one answer and the next, prompt included.
"Points hidden" is, for each side, what the judge thinks the best of all moves would have been worth over
those that the list and the standing orders played, summed over a game.
Give another checkout's folder as an argument, to count its words a round as well.
"""

import io
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from common import GAME, ROOT, scratch, shipped, show
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from chasegame.analysis.judge import Sight
from chasegame.analysis.opponent import candidates
from chasegame.analysis.simulation.person import Person
from chasegame.analysis.simulation.tally import Tally
from chasegame.analysis.study import Study
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.levels import DEFAULT_LEVEL
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.saves import seen
from chasegame.scenario import library
from chasegame.story.shown import Line
from chasegame.ui.output import wrapped
from chasegame.ui.plain import PlainScreen
from chasegame.ui.terminal import TerminalScreen

COLUMNS, ROWS, MOST_PERCENTAGES, SEEDS = 80, 24, 12, range(1, 3)
GAMES = 24  # from each side, for what the list hides
Study.begin = lambda study, matchup: None  # the shipped studies serve


class Reading:
    """Counts the words of story that reach the screen, since a crowded one leaves some out."""

    told = 0

    def story(self, line):
        self.told += words(line.text) if line.kind == "story" and self._counted is None else 0
        super().story(line)


class Plain(Reading, PlainScreen):
    def drawn(self, shown, prompt):
        with redirect_stdout(out := io.StringIO()):
            self.page(shown, prompt)
            label = self.ask(prompt)
        return wrapped(out.getvalue() + label, COLUMNS)

    def read(self, label, prompt):
        return label


class Terminal(Reading, TerminalScreen):
    def __init__(self):
        super().__init__(Console(width=COLUMNS, height=ROWS, color_system=None), DummyOutput())

    def drawn(self, shown, prompt):
        self.console.file = out = io.StringIO()
        self.page(shown, prompt)
        label = self.ask(prompt)
        return out.getvalue() + label

    def read(self, label, prompt):
        return label

    def _edit(self, label, erase=False):
        """A pause is passed over, and the screen is then too tall."""


def cases():
    for listing in shipped():
        scenario = library.find(listing.id)
        hunter = next(who for who in range(len(scenario.cast)) if scenario.side_of(who) == "pursuers")
        for rules in scenario.supported:
            seats = (scenario.seat, 0 if scenario.seat else hunter)
            # A hazard is asked nothing, so playing one is only watching.
            yield (
                scenario,
                rules,
                [each for each in seats if not getattr(scenario.cast[each], "hazard", False)],
            )


def screens(scenario, settings):
    """What is shown before each prompt of one game, the prompt, and then the round."""
    mode = Solo(Audience(), Record(scenario, settings))
    while True:
        prompt = mode.prompt()
        shown, mode.shown[:] = mode.shown[:], []
        yield shown, prompt, mode.view.session.chase.round
        if prompt.ask == "again":
            return
        mode.take("hint")
        best = mode.shown.pop().data["best"]
        commands = [row.command for row in prompt.rows]
        mode.take(str(commands.index(best) + 1) if best in commands else best)


def words(text):
    return sum(any(map(str.isalnum, each)) for each in text.split())


def story(shown):
    return [each.text for each in shown if isinstance(each, Line) and each.kind == "story"]


def tally(scenario, rules, seats):
    found = Counter()
    for settings in (Settings(rules, seed).seated(seat) for seat in seats for seed in SEEDS):
        views = {"terminal": Terminal(), "plain": Plain()}
        for number, (shown, prompt, played) in enumerate(screens(scenario, settings)):
            part = "ending" if prompt.ask == "again" else "round" if number else "opening"
            found.update({"screens": 1, part: 1})
            found["rounds"] += played if part == "ending" else 0
            for name, view in views.items():
                text = view.drawn(shown, prompt)
                fits = text.count("\n") < ROWS
                found[name, "words"] += words(text)
                found[name, part] += fits
                found[name, "good"] += fits and text.count("%") <= MOST_PERCENTAGES
            found["most"] = max(found["most"], text.count("%"))
        found.update({(name, "story"): view.told for name, view in views.items()})
    return found


def piped(checkout, scenario, rules, seats):
    """Words a round in `--plain`, less the hints, from the program in any checkout."""
    total = rounds = 0
    for seat, seed in ((seat, seed) for seat in seats for seed in SEEDS[:1]):
        flags = ["--rules", rules, "--as", scenario.cast[seat].id, "--seed", str(seed), "--plain"]
        env, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
        command = [*GAME, "play", scenario.id, *flags]
        with (
            TemporaryDirectory() as env["CHASEGAME_HOME"],
            subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=checkout, env=env, bufsize=0) as game,
        ):

            def until_prompt(line=None, game=game):
                game.stdin.write(b"" if line is None else f"{line}\n".encode())
                text = b""
                while not text.endswith(b"> "):
                    assert (more := game.stdout.read(65536)), text
                    text += more
                return text.decode().partition("\n")[2]  # the first line is the echo

            text = until_prompt()
            while not (ended := re.search(r"after (\d+) round", text)):
                total += words(text)
                best = re.search(r"Best: ([^.]+?)(?:\.|, though )", until_prompt("hint"))[1]
                text, last = until_prompt(best), text
                assert text != last, f"{best!r} was refused: {text}"
            total, rounds = total + words(text), rounds + int(ended[1])
            game.communicate()
    return total / rounds


def repeats(scenario, rules):
    """The share of a third game's sentences that were in the first two, from round 1 and from the title."""
    shares = []
    for trial in SEEDS:
        with scratch():
            games = []
            for seed in range(3):
                settings = Settings(rules, 10 * trial + seed, seen=seen.read()).seated(scenario.seat)
                shown = [each for screen, _, _ in screens(scenario, settings) for each in screen]
                start = next(at for at, each in enumerate(shown) if not isinstance(each, Line))
                games.append([sentences(shown[start:]), sentences(shown)])
        old = {*games[0][1], *games[1][1]}
        shares.append([(sum(each in old for each in told), len(told)) for told in games[2]])
    return [
        sum(again for again, _ in each) / sum(count for _, count in each)
        for each in zip(*shares, strict=True)
    ]


def sentences(shown):
    return [each for text in story(shown) for each in re.split(r"(?<=[.!?])\s+|(?<=[.!?]\")\s+", text)]


def hidden(scenario, rules, seat, games=GAMES):
    """The points that a game of listed plans and standing orders gives up, for each kind of question."""
    opponents, lost = Study(scenario, rules).opponents, Counter()

    def seasoned(chase, choice, luck):
        return opponents.choose(DEFAULT_LEVEL, chase, choice, luck)

    def choose(who, menu, moves, at):
        choice = Choice(who, menu, moves, at)
        move = person.choose(chase, choice, 0.0)
        if who == seat:
            every = choice._replace(moves=[move, *candidates(chase, choice)])
            worths = opponents.judge.worths(chase, every, Sight.FAR, pack=True)
            lost[choice.ask] += 100 * (max(worths) - worths[0]) / games
        return move

    for seed in range(games):
        chase, person = Chase(scenario, rule_set(rules)), Person(opponents, seat, seasoned, Tally())
        chase.run(Sampling(Random(seed).random, choose))
    return lost


def row(found):
    def both(key, out_of):
        return ", ".join(f"{found[name, key] / found[out_of]:.0%}" for name in ("terminal", "plain"))

    shares = ", ".join(f"{found[name, 'story'] / found[name, 'words']:.0%}" for name in ("terminal", "plain"))
    prompts = (found["screens"] - found["ending"]) / found["rounds"]
    fit = [both("good", "screens"), both("opening", "opening"), both("ending", "ending")]
    return " | ".join([f"{prompts:.1f}", str(found["most"]), *fit, shares])


def measure(checkouts=()):
    heads = ["Prompts a round", "Most percentages", "Screens that fit", "Openings", "Endings", "Story"]
    yield "Terminal, `--plain`", " | ".join([*heads, "Words a round", "Third game repeats", "Points hidden"])
    whole, counts, again = Counter(), [], []
    for scenario, rules, seats in cases():
        with scratch():
            found = tally(scenario, rules, seats)
            lost = ", ".join(f"{hidden(scenario, rules, seat).total():.1f}" for seat in seats)
        having = [each for each in checkouts if Path(each, f"content/scenarios/{scenario.id}.toml").exists()]
        own = [piped(each, scenario, rules, seats) for each in (ROOT, *having)]
        counts += [own] if len(having) == len(checkouts) else []
        again.append(repeats(scenario, rules))
        most, whole = max(whole["most"], found["most"]), whole + found
        whole["most"] = most
        yield f"`{scenario.id}`, {rules}", f"{row(found)} | {_tail(own, again[-1])} | {lost}"
    means = [[fmean(column) for column in zip(*each, strict=True)] for each in (counts, again)]
    yield "All", f"{row(whole)} | {_tail(*means)} |"


def _tail(counts, shares):
    return " | ".join(
        [", ".join(f"{each:.0f}" for each in counts), ", ".join(f"{each:.0%}" for each in shares)]
    )


if __name__ == "__main__":
    show(measure(sys.argv[1:]))
