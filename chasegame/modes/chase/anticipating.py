"""While a prompt waits, each of its options is played in private, as far as the next prompt.

The dice are the real ones, so the work is what the real game will need. Nothing is kept but figures and
look-ahead that would come out the same anyway, so no move depends on it.
"""

from dataclasses import replace

from chasegame.engine.table import Choice, Plan
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.session import Session
from chasegame.modes.mode import Mode


def anticipate(view: Presenter) -> None:
    """Raises Overrun."""
    session = view.session
    for plan in view.listed:
        twin = _twin(view)
        _play_on(twin, plan)
        session.study.deadline.check()  # a figure that was cut short is only a sample
        session.figures = twin.session.figures | session.figures
    view.coach.study()


def _twin(view: Presenter) -> Presenter:
    record = view.session.record.copy()
    record.settings = replace(record.settings, manual=False)
    twin = Presenter(Mode(view.mode.audience), Session(record, view.session.study))
    twin.whole, twin.detail = view.whole, view.detail
    return twin


def _play_on(view: Presenter, plan: Plan) -> None:
    session = view.session
    view.make(plan)
    while not session.chase.ending:
        session.study.deadline.check()
        session.play_round(tell=False)
        if isinstance(choice := session.question, Choice) and not view.follows_plan():
            view.ask_choice(choice, {}, view.make)
            return
    view.coach.review()
