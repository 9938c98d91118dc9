"""Makes studies: the shipped ones, or with `-` the one that a game asks for on standard input."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from itertools import islice
from threading import Thread
from time import monotonic

from chasegame.analysis.estimate import Row, fit, self_play
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.study import SHIPPED, Findings, Matchup, shipped_path
from chasegame.levels import DEFAULT_LEVEL, Policy
from chasegame.scenario import library
from chasegame.scenario.loader import from_data

_RUNS = 1500
_DEADLINES = (5.0, 15.0)  # seconds. No move depends on a fit, so this budget can be a time
_FEWEST_RUNS = 150  # a fit to fewer would show a chance that is far out
_MOST_TEAMS = 4
# A learner goes where good play does not, and should not wait there either.
_WAYWARD: list[tuple[Policy, Policy]] = [("random", DEFAULT_LEVEL), (DEFAULT_LEVEL, "random")]
_WAYWARD_RUNS = 200


def studies(opponents: Opponents, matchup: Matchup, runs: int, deadlines: list[float]) -> Iterator[Findings]:
    """One at each deadline, until so many chases have been played."""
    rows: dict[int, list[Row]] = {}
    teams = sorted({runner.team for runner in opponents.judge.outlook.start.runners})
    teams = teams if len(teams) <= _MOST_TEAMS else [matchup.team]
    for played, positions in enumerate(self_play(opponents, matchup.lead, matchup.pursuers, teams), 1):
        for team, each in positions.items():
            rows.setdefault(team, []).extend(each)
        if played == 1 and deadlines[1:]:  # somebody is waiting
            yield Findings.of(opponents.judge, {})
        if played == runs or (played >= _FEWEST_RUNS and monotonic() > deadlines[0]):
            fits = {matchup._replace(team=team).name: fit(each) for team, each in rows.items()}
            yield Findings.of(opponents.judge, fits)
            del deadlines[0]
            if played == runs or not deadlines:
                return


def _for_a_game() -> None:
    began = monotonic()
    name, data, rules, matchup = json.loads(sys.stdin.readline())

    def leave_with_the_game() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    Thread(target=leave_with_the_game, daemon=True).start()
    for each in studies(
        Opponents(from_data(name, data), rules),
        Matchup(*matchup),
        _RUNS,
        [began + each for each in _DEADLINES],
    ):
        print(json.dumps(each), flush=True)


def _ship(name: str, rules: str) -> None:
    scenario, good = library.find(name), Matchup(DEFAULT_LEVEL, DEFAULT_LEVEL, 0)
    opponents = Opponents(scenario, rules)
    for lead, pursuers in _WAYWARD:
        list(islice(self_play(opponents, lead, pursuers, [0]), _WAYWARD_RUNS))
    (findings,) = studies(opponents, good, _RUNS, [float("inf")])
    shipped_path(scenario, rules).write_bytes(findings.packed())


def _for_shipping(everything: bool) -> None:
    from concurrent.futures import ProcessPoolExecutor

    scenarios = [library.find(path.stem) for path in sorted(library.SHIPPED.glob("*.toml"))]
    wanted = {shipped_path(each, rules): (each.id, rules) for each in scenarios for rules in each.supported}
    SHIPPED.mkdir(exist_ok=True)
    for path in SHIPPED.iterdir():
        if everything or path not in wanted:
            path.unlink()
    with ProcessPoolExecutor() as pool:
        for job in [pool.submit(_ship, *each) for path, each in wanted.items() if not path.exists()]:
            job.result()


if __name__ == "__main__":
    gc.set_threshold(100_000)
    if sys.argv[1:] == ["-"]:
        _for_a_game()
    else:
        _for_shipping(everything=sys.argv[1:] != ["--missing"])
