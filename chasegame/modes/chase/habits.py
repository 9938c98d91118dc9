"""What Enter means: the same answer as last round, or the same plan."""

from chasegame.engine.game import Chose, Game, Rolled
from chasegame.engine.table import Choice, Move
from chasegame.modes.chase.session import Session

_PLAN = "plan"  # in `[repeats]`: repeat this answer and those that follow it, up to the next roll


def habit(session: Session, choice: Choice) -> list[Move]:
    first = session.wording.repeats.get(choice.ask)
    if first is None:
        return []
    last = _last_time(session, choice)
    if first != _PLAN:
        usual = [move for verb in first.split() for move in choice.moves if move.verb == verb]
        return [move for move in (*last[:1], *usual) if move in choice.moves][:1]
    game, moves = Game(session.chase), list[Move]()
    game.proceed()
    while isinstance(question := game.question, Choice) and question.who == choice.who:
        move = (
            next(iter(last[len(moves) :]), None) if last else game.state.rules.autopilot(game.state, question)
        )
        if move is None or not game.accepts(move):
            break
        moves.append(move)
        game.answer(move)
    return moves


def _last_time(session: Session, choice: Choice) -> list[Move]:
    for page in reversed(session.record.pages[-4:-1]):
        moves: list[Move] = []
        for entry in (entry for step in session.record.replay(page)[0].played for entry in step.entries):
            if isinstance(entry, Chose) and len(entry.choice.moves) > 1:
                if entry.choice.who == choice.who and (moves or entry.choice.ask == choice.ask):
                    moves.append(entry.move)
                elif moves:
                    break
            elif isinstance(entry, Rolled) and moves:
                break
        if moves:
            return moves
    return []
