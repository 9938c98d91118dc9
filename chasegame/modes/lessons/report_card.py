"""What the learner has done: lessons finished or begun, and how each topic has gone."""

from collections.abc import Callable, Sequence

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.rules.quiz import Call
from chasegame.saves import progress
from chasegame.saves.progress import Table

_MISS, _WEAKEST = 2, 6  # a miss takes two right answers to wipe out
_UNTRIED = {"right": 0, "wrong": 0, "weakness": 0}


def topic_of(rules: str, question: Call) -> str:
    return rulebook.entries(rules)[question.rules[0]].topic


class ReportCard:
    """If progress cannot be kept, it says so once and remembers for as long as the program runs."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self.complain, self.kept = complain, True
        self.tables: Table = {}
        try:
            self.tables = progress.read()
        except Refused as problem:
            self._lost(problem)

    def _lost(self, problem: Refused) -> None:
        self.kept = False
        self.complain(str(problem))

    def _get(self, section: str, key: str) -> Table:
        return dict(self.tables.get(section, {}).get(key, {}))

    def _change(self, section: str, key: str, change: Callable[[Table], Table]) -> None:
        """`change` gets the entry as it is on disk, which another game may have written since."""

        def apply(table: Table) -> None:
            table[key] = change(table.get(key, {}))

        try:
            if self.kept:
                self.tables[section] = progress.update(section, apply)
                return
        except Refused as problem:
            self._lost(problem)
        apply(self.tables.setdefault(section, {}))

    @property
    def latest(self) -> str:
        """The lesson last worked on."""
        return str(self._get("tutorial", "latest").get("lesson", ""))

    def open(self, lesson: str) -> None:
        self._change("tutorial", "latest", lambda _: {"lesson": lesson})

    def finishes(self, lesson: str) -> int:
        return int(self._get("lessons", lesson).get("finished", 0))

    def answers(self, lesson: str) -> list[str]:
        return list(self._get("lessons", lesson).get("answers", ()))

    def state(self, lesson: str) -> str:
        if self.answers(lesson):
            return "begun"
        if self.finishes(lesson):
            return "done"
        return "skipped" if self.is_behind(lesson) else "new"

    def is_behind(self, lesson: str) -> bool:
        """Finished or skipped, so that the course goes on past it."""
        return bool(self.finishes(lesson) or self._get("lessons", lesson).get("skipped"))

    def edition(self, lesson: str) -> int:
        """Of the lesson that the kept answers were given in."""
        return int(self._get("lessons", lesson).get("edition", 1))

    def keep(self, lesson: str, answers: Sequence[str], edition: int = 1) -> None:
        self._change("lessons", lesson, lambda entry: entry | {"answers": list(answers), "edition": edition})

    def finish(self, lesson: str) -> None:
        self._change("lessons", lesson, lambda entry: {"finished": entry.get("finished", 0) + 1})

    def skip(self, lesson: str) -> None:
        self._change("lessons", lesson, lambda entry: {"finished": entry.get("finished", 0), "skipped": True})

    def tally(self, rules: str, topic: str) -> dict[str, int]:
        return {**_UNTRIED, **self._get("topics", f"{rules} {topic}")}

    def mark(self, rules: str, topic: str, right: bool) -> None:
        def change(entry: Table) -> Table:
            tally = _UNTRIED | entry
            tally["right" if right else "wrong"] += 1
            tally["weakness"] = max(0, min(_WEAKEST, tally["weakness"] + (-1 if right else _MISS)))
            return tally

        self._change("topics", f"{rules} {topic}", change)

    def restore(self, rules: str, topic: str, tally: dict[str, int]) -> None:
        self._change("topics", f"{rules} {topic}", lambda _: tally)

    def known(self, rules: str) -> set[str]:
        """The rules that a drill has taught, and that were used rightly when they last came up."""
        return set(self._get("drilled", rules).get("known", ()))

    def learn(self, rules: str, used: Sequence[str], right: bool) -> None:
        def change(entry: Table) -> Table:
            known = set(entry.get("known", ()))
            return {"known": sorted(known.union(used) if right else known.difference(used))}

        if change({"known": self.known(rules)})["known"] != sorted(self.known(rules)):
            self._change("drilled", rules, change)
