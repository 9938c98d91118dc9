"""What the players may see of a table: its story as it finally went, its track, and a round in brief."""

from collections.abc import Iterator

from chasegame.engine.game import Chose, Game
from chasegame.errors import Refused
from chasegame.modes.chase import situation
from chasegame.modes.chase.overrides import Checked, Correction
from chasegame.modes.chase.record import Page, Record
from chasegame.modes.gm import board
from chasegame.modes.gm.rulings import ENDS
from chasegame.modes.gm.session import GmSession
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.parties import roster
from chasegame.rules.terms import GONE, IN, WAITING
from chasegame.story.narrator import Narrator
from chasegame.story.shown import Line, Track
from chasegame.words import capital, listed

CHAT = 500  # characters, which is the shortest limit among the usual chats
_PUBLIC = ("title", "round", "story")
_ASIDE = ("note", "check")


def final(record: Record) -> list[Line]:
    """Without the rulings, or anything that they overruled."""
    lines: list[Line] = []
    for page in record.pages:
        kept = [(at, line) for at, line in page.lines if line.kind != "check" or not _is_replaced(page, at)]
        if corrections := [*page.rulings(Correction)]:
            earlier = [(at, line) for at, line in kept if at <= corrections[-1]]
            lines += _retold(record, page, corrections[-1], earlier, lines[:])
            kept = kept[len(earlier) :]
        lines += [line for _, line in kept]
    return [line for line in lines if line.kind != "override"]


def _is_replaced(page: Page, at: int) -> bool:
    """A ruling's line comes after all its answers, of which only the first is typed."""
    first, checks = max(each for each in range(at) if page.answers[each].typed), page.rulings(Checked)
    return {each.instead for each in checks.values()} >= checks.keys() & range(first, at)


def _retold(
    record: Record, page: Page, correction: int, told: list[tuple[int, Line]], before: list[Line]
) -> Iterator[Line]:
    """As much of a round as its last correction left alone. The table has told the rest anew."""
    game, steps, old = record.reopen(page), [0], []
    start = game.state
    for value, _ in page.answers[: correction + 1]:
        if not game.accepts(value):  # a rule has changed since
            yield from (line for _, line in told)
            return
        old = game.played[:]
        game.answer(value)
        steps.append(len(game.played))
    standing = [step for step, now in zip(old, game.played, strict=False) if step is now]
    narrator = Narrator(game.state.scenario, record.settings.rules, record.settings.seed)
    opening = [] if before else narrator.opening(start)
    narrator.recall([*before, *opening])
    yield from opening
    done = 0
    for at, line in told:
        if line.kind in _ASIDE:
            yield from narrator.tell(standing[done : steps[at]])
            done = max(done, steps[at])
            yield line
    yield from narrator.tell(standing[done:])


def story(record: Record) -> list[Line]:
    """Only what is for reading aloud."""
    return [Line(line.kind, line.text) for line in final(record) if line.kind in _PUBLIC]


def _seen(chase: Chase) -> list[int]:
    """Nobody knows of a latecomer before it comes."""
    runners = chase.runners
    return [who for who in sorted(chase.followers) if runners[who].status != WAITING and not runners[who].due]


def _state(chase: Chase, who: int) -> list[str]:
    return ["disabled"] if chase.runners[who].disabled else roster.condition(chase, who)


def position(session: GmSession) -> list[Track | Line]:
    chase = session.chase
    hidden = chase.copy()
    hidden.followers, hidden.ahead, hidden.turning = tuple(_seen(chase)), None, None
    present = [who for who in (chase.lead, *hidden.followers) if chase.runners[who].status != GONE]
    harm = [f"{session.name(who)}: {', '.join(words)}" for who in present if (words := _state(chase, who))]
    if not chase.round:
        return []
    return [
        situation.track(session, hidden),
        *([Line("kit", " · ".join(harm))] if harm else []),
    ]


def summary(session: GmSession, number: str) -> str:
    """Of the round that is named, or else of the latest in which anything has been rolled."""
    pages = session.record.pages[: session.chase.round]
    if not pages or (number and number not in map(str, range(1, len(pages) + 1))):
        raise Refused(f"Give a round from 1 to {len(pages)}." if pages else "The chase has not begun yet.")
    game = session.record.replay(pages[int(number or 0) - 1])[0]
    if (
        not number
        and pages[1:]
        and game.state.awaits(game.state.rules.obstacle_step, session.referee.leading[-1])
    ):
        game = session.record.replay(pages[-2])[0]
    chase, ending = game.state, game.state.ending
    heading = f"Round {chase.round} of {chase.scenario.rounds}, {chase.place.name}."
    end = [session.narrator.say(f"{ENDS[ending.kind]}.", chase, chase.lead)] if ending else []
    for parts in (_happenings(session, game), []):
        if len(text := " ".join([heading, *parts, *_ranges(session, game), *end])) <= CHAT:
            return text
    return " ".join([f"{' '.join([heading, *_ranges(session, game)])[: CHAT - 100]}...", *end])[:CHAT]


def _happenings(session: GmSession, game: Game[Chase]) -> list[str]:
    """The obstacle, and every move that is out of the ordinary."""
    cards = dict.fromkeys(step.after.obstacle.name for step in game.played if step.after.obstacle)
    moves: dict[str, dict[str, None]] = {}
    for before, entries, _ in game.played:
        for choice, move in (each for each in entries if isinstance(each, Chose)):
            if choice.ask in (*session.wording.actions, "crew") and (
                move != before.rules.autopilot(before, choice) or choice.roll_for(before, move)
            ):
                own = move.verb == "stunt" and stunts.named(before, choice.who, move).label
                aim = f" {before.name(move.target)}" if move.target >= 0 and not own else ""
                name = session.called(choice.who, choice.seat)
                moves.setdefault((own or session.wording.moves[move.verb].label) + aim, {})[name] = None
    return [
        *(f"In the way: {name}." for name in cards),
        *(f"{capital(listed([*names]))}: {label}." for label, names in moves.items()),
        *(roster.losses(game.played[0].before, game.state) if game.played else ()),
    ]


def _ranges(session: GmSession, game: Game[Chase]) -> list[str]:
    chase, start = game.state, game.played[0].before if game.played else game.state
    alike: dict[str, list[str]] = {}
    for who in (chase.lead, *_seen(chase)):
        runner, was = chase.runners[who], start.runners[who] if who < len(start.runners) else None
        if runner.status == GONE and was and was.status == GONE:
            continue
        moved = was and was.status == runner.status == IN and who != start.lead and runner.band - was.band
        way = "at" if not moved else "up to" if moved < 0 else "back to"
        where = (
            f"{way} {session.guide.band_name(chase, runner.band)}"
            if runner.status == IN
            else board.ELSEWHERE[runner.status]
        )
        state = [] if runner.status == GONE and not runner.disabled else _state(chase, who)
        words = ("in the lead" if who == chase.lead else where) + (f" ({', '.join(state)})" if state else "")
        alike.setdefault(words, []).append(chase.name(who))
    return [f"{capital(listed(names))} {words}." for words, names in alike.items()]
