"""The changes that an override makes to a chase. Each leaves it legal at any point in a round, or refuses."""

from collections.abc import Callable
from typing import Any

from chasegame.engine.table import NOBODY, Table
from chasegame.errors import Refused
from chasegame.rules import route, sets
from chasegame.rules.chase import Chase
from chasegame.rules.endings import finish_line, settle
from chasegame.rules.refereeing import Referee
from chasegame.rules.terms import GONE, IN
from chasegame.words import capital, listed


def _referee(chase: Chase[Any]) -> Referee[Any]:
    return sets.referee(chase.rules.name)


def _name(chase: Chase[Any], who: int) -> str:
    return capital(chase.scene.cast[who].name)


def _begun(chase: Chase[Any]) -> None:
    if not chase.round:
        raise Refused("That must wait until the first round has begun.")


def _test_endings(chase: Chase[Any], table: Table, who: int, _: None) -> None:
    settle(chase, table, [] if who == NOBODY else [who])


def _settle(chase: Chase[Any], catcher: int = NOBODY) -> None:
    _begun(chase)
    chase.then((_test_endings, catcher, None))


def _between_rounds(chase: Chase[Any]) -> None:
    if chase.scene.catch == "overtake" and chase.queue:
        raise Refused("That would change the lead, so it must wait until this round ends.")


def _place_at(chase: Chase[Any], who: int, band: str) -> None:
    referee, runner = _referee(chase), chase.runners[who]
    if who == chase.lead:
        raise Refused(f"Range is measured from {chase.scene.cast[who].name}, in the lead. Move a follower.")
    if int(band) not in referee.bands:
        names = [sets.guide(chase.rules.name).band_name(chase, each) for each in referee.bands]
        raise Refused(f"A follower can be put at {listed(names, 'or')}. For a catch, type end caught.")
    absent = not runner.in_chase
    runner.status, runner.band, runner.due, runner.disabled = IN, int(band), 0, False
    if absent:
        referee.withdraw(runner)
        for gauge in referee.gauges(runner).values():
            setattr(runner, gauge.field, min(getattr(runner, gauge.field), gauge.most))
        referee.admit(chase, who)
    referee.moved(chase, who)


def _add(chase: Chase[Any], _: int, __: str) -> None:
    """The scene already has the new runner, last."""
    who, runner = len(chase.runners), Chase(chase.scene, chase.rules).runners[-1]
    runner.status = GONE
    chase.runners.append(runner)
    chase.line_up((*chase.order, who))
    _place_at(chase, who, str(chase.scene.pursuers[-1].range))


def _take_out(chase: Chase[Any], who: int) -> None:
    chase.runners[who].status = GONE
    _referee(chase).withdraw(chase.runners[who])
    chase.queue[:] = [step for step in chase.queue if step[1] != who]


def _remove(chase: Chase[Any], who: int, _: str) -> None:
    if who == chase.lead:
        raise Refused("A chase needs its lead. To stop it, type end.")
    if chase.runners[who].status == GONE:
        raise Refused(f"{_name(chase, who)}: already gone. The range command brings a runner back.")
    _take_out(chase, who)
    if all(chase.runners[other].status == GONE for other in chase.followers if chase.pursues(other)):
        _settle(chase)


def _disable(chase: Chase[Any], who: int, _: str) -> None:
    if who == chase.lead:
        _between_rounds(chase)
        _settle(chase)
    else:
        _remove(chase, who, "")
    chase.runners[who].disabled = True


def _damage(chase: Chase[Any], who: int, value: str) -> None:
    """`value` is a gauge and its new amount, or nothing to heal the runner."""
    referee, runner = _referee(chase), chase.runners[who]
    if runner.status == GONE or runner.disabled:
        raise Refused(f"{_name(chase, who)}: gone or disabled already, and past harm or help.")

    def put(field: str, amount: int) -> None:
        setattr(runner, field, type(getattr(runner, field))(amount))

    if not value:
        for name in reversed(referee.gauges(runner)):  # a later gauge may limit an earlier one
            if (gauge := referee.gauges(runner)[name]).harm:
                put(gauge.field, gauge.least)
        return
    name, amount = value.split()
    if name not in referee.gauges(runner):
        raise Refused(f"{_name(chase, who)} cannot have {name}.")
    gauge = referee.gauges(runner)[name]
    if not gauge.least <= int(amount) <= gauge.most:
        advice = f" To disable, type: damage {chase.scene.cast[who].id} disabled" * gauge.harm
        raise Refused(f"{_name(chase, who)} can have {name} from {gauge.least} to {gauge.most}.{advice}")
    put(gauge.field, int(amount))


def _terrain(chase: Chase[Any], _: int, value: str) -> None:
    """Between rounds it changes wherever the next round will be."""
    terrain, *cover = value.split()
    leaving = not chase.queue and route.next_place(chase)
    slot = "place" if not leaving else "turning" if chase.turning else "ahead"
    place = chase.scene.place_named[getattr(chase, slot).id]
    setattr(chase, slot, route.altered(place, terrain, bool(cover)))


def _go_to(chase: Chase[Any], _: int, name: str) -> None:
    place = chase.scene.place_named[name]
    if not chase.round:
        chase.place = place
    elif chase.turning:
        chase.turning = place
    else:
        chase.ahead, chase.stay = place, 1


def next_obstacle(chase: Chase[Any], _: int, card: str) -> None:
    chase.scripted = route.card_called(chase.scene, card)


def _order(chase: Chase[Any], who: int, position: str) -> None:
    _begun(chase)
    order = [other for other in chase.order if other != who]
    order.insert(int(position), who)
    chase.line_up(order)


def _rounds(chase: Chase[Any], _: int, rounds: str) -> None:
    if int(rounds) < (least := chase.round + (not chase.queue)):
        raise Refused(f"The finish line can be no earlier than round {least}. To stop now, type end.")


def _outlasted(chase: Chase[Any], _: int, __: str) -> None:
    """The scene's finish line is already this round."""
    _begun(chase)
    if chase.runners[chase.lead].disabled:
        raise Refused("The lead is disabled, and cannot outlast anyone.")
    chase.then((finish_line, NOBODY, None))


def _escaped(chase: Chase[Any], _: int, __: str) -> None:
    for who in chase.followers:
        if chase.pursues(who):
            _take_out(chase, who)
    _settle(chase)


def _caught(chase: Chase[Any], who: int, _: str) -> None:
    if not (chase.pursues(who) and chase.runners[who].in_chase):
        raise Refused("Only a pursuer who is in the chase can do that.")
    _between_rounds(chase)
    _settle(chase, who)


CHANGES: dict[str, Callable[[Chase[Any], int, str], None]] = {
    "range": _place_at,
    "add": _add,
    "remove": _remove,
    "disable": _disable,
    "damage": _damage,
    "terrain": _terrain,
    "place": _go_to,
    "obstacle": next_obstacle,
    "order": _order,
    "rounds": _rounds,
    "outlasted": _outlasted,
    "escaped": _escaped,
    "caught": _caught,
}
