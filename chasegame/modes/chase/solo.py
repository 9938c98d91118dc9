"""`play`: one chase after another, until the player leaves or a script's chase ends."""

from dataclasses import replace
from pathlib import Path

from chasegame.engine.seeds import fresh_seed
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.reloading import reloaded
from chasegame.modes.chase.saving import Writer
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.sitting import Sitting
from chasegame.modes.choosing import chosen
from chasegame.modes.commands import bound, confirmed
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import MOST_ROWS, Audience, Complaint, End, Prompt, Row
from chasegame.rules.terms import GONE
from chasegame.saves import progress, seen

_SHORT = {
    "": "again",
    "y": "again",
    "yes": "again",
    "g": "again",
    "restart": "again",
    "n": "quit",
    "no": "quit",
}


class Solo(Mode):
    def __init__(self, audience: Audience, record: Record, resumed: Path | None = None) -> None:
        super().__init__(audience)
        writer = Writer()
        saver = Saver(self, record.scenario.id, lambda: writer.contents(self.sitting.session), resumed)
        self.sitting: Sitting = Sitting(self, Session(record), saver)
        self.view = self.sitting.view
        self.commands = bound(
            self.sitting.commands | {"reload": self._reload, "restart": self._restart, "help": self._help}
        )
        if resumed:
            self.view.recap()

    def script(self) -> Script[None]:
        sitting, view = self.sitting, self.view
        counted = view.session if view.session.chase.ending else None
        offered = None
        while True:
            while (yield from sitting.next_question(self.commands)):
                if self.audience.live and view.session is not offered and (allies := _allies(view.session)):
                    offered = view.session
                    yield self._take_over(allies)
            session = view.session
            view.announce()
            if session.settings.player == NOBODY:
                return
            if counted is not session:  # undoing an ending does not make a second game
                counted = session
                try:
                    self._count(session)
                except Refused as problem:
                    self.shown.append(Complaint(str(problem)))
            if self.audience.scripted:
                return
            view.debrief()
            yield self._what_next(session)

    def _count(self, session: Session) -> None:
        scenario, ending = session.record.scenario, session.chase.ending
        assert ending
        stars = ending.stars_for(session.chase.runners[session.settings.player].team)
        progress.count_result(scenario.id, session.won, stars)
        if ending.named:
            found = progress.count_ending(
                scenario.id, ending.named.id, [each.id for each in scenario.endings]
            )
            if not self.audience.scripted and isinstance(end := self.shown[-1], End):
                text = f"{end.text} Endings found: {found} of {len(scenario.endings)}."
                self.shown[-1] = end._replace(text=text)

    def _take_over(self, allies: list[int]) -> Ask:
        session = self.view.session
        rows = [
            Row(session.scenario.cast[who].id, f"Go on as {session.scenario.cast[who].name}")
            for who in allies
        ]
        rows.append(Row("skip", "See how it ends"))

        def take(text: str) -> None:
            advice = "You are out of the chase. Type a number to go on as another, or skip."
            row = chosen(rows, text or rows[0].command, advice)
            if row is not rows[-1]:
                session.reseat(allies[rows.index(row)])

        return Ask(Prompt("seat", "You are out of it. What now", rows, rows[0].command), take, self.commands)

    def leave(self) -> None:
        if not self.view.session.chase.ending:
            self.sitting.remember()
            self.sitting.saver.farewell()

    def _what_next(self, session: Session) -> Ask:
        other = _other_side(session)
        rows = [
            Row("again", "again"),
            Row("swap", f"swap, to be {session.scenario.cast[other].name}"),
        ]
        if slips := self.view.coach.review().slips:
            rows.append(Row("retry 1", f"retry, from round {slips[0].chase.round}"))
        rows.append(Row("quit", "quit"))

        def take(text: str) -> None:
            advice = "The chase is over. Type again, swap, undo or quit."
            row = chosen(rows, _SHORT.get(text.casefold(), text), advice)
            if row.command in ("again", "swap"):
                settings = session.settings
                self._begin(_afresh(settings) if row.command == "again" else settings.seated(other))
            else:
                self.commands["quit" if row.command == "quit" else "retry"].run("")

        prompt = Prompt("again", "What next", rows, "again", inline=True)
        return Ask(prompt, take, self.commands, lambda text: text.casefold() in ("g", "restart"))

    def _begin(self, settings: Settings) -> None:
        old = self.view.session
        self.sitting.switch(Session(Record(old.record.scenario, settings), old.study))
        self.view.session.standing = old.standing.next_chase()

    def _restart(self, text: str) -> bool:
        if not confirmed("restart", text, "Begin again, with new dice?"):
            self.info("You keep going.")
            return False
        self._begin(_afresh(self.view.session.settings))
        return True

    def _reload(self, _: str) -> bool:
        session, outcome = reloaded(self.view.session)
        session.tell()
        session.read()  # what was replayed has been seen, but whatever follows is news
        self.sitting.switch(session)
        if session.chase.round:
            return self.view.rewound(outcome)
        self.info(outcome)
        return True

    def _help(self, topic: str) -> None:
        self.view.help(topic, self.commands)


def _allies(session: Session) -> list[int]:
    """Those who can carry on, once the player's own runner is gone."""
    chase, player = session.chase, session.settings.player
    if (
        player == NOBODY
        or chase.ending
        or chase.runners[player].status != GONE
        or player in chase.scenario.on_call
    ):
        return []
    team = chase.runners[player].team
    return [
        who
        for who, each in enumerate(chase.runners)
        if each.team == team and each.status != GONE and not each.hazard
    ][:MOST_ROWS]


def _other_side(session: Session) -> int:
    scenario = session.scenario
    hunters = [who for who in range(len(scenario.cast)) if scenario.side_of(who) == "pursuers"]
    if session.settings.player in hunters:
        return 0
    return scenario.seat if scenario.seat in hunters else hunters[0]


def _afresh(settings: Settings) -> Settings:
    return replace(settings, seed=fresh_seed(), seen=seen.read())
