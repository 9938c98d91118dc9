"""Where an obstacle costs no action, the lead is asked once whether to try one of the card's own stunts."""

from chasegame.engine.table import Maneuver, Menu, Options, Table
from chasegame.rules import stunts
from chasegame.rules.chase import Chase, lead_only


def menu() -> Menu[Chase]:
    return Menu(
        "approach",
        barred=lead_only,
        pressing="First say how you meet the obstacle, or press on.",
        absent="There is no obstacle here with another way past.",
        first="press",
    )


def _options(chase: Chase, who: int, seat: int) -> Options:
    return stunts.options(chase, who, stunts.approaches(chase, who))


def maneuvers(menu: Menu[Chase]) -> tuple[Maneuver[Chase], Maneuver[Chase]]:
    approach = Maneuver(
        "stunt", menu, options=_options, roll=stunts.roll, resolve=stunts.resolve, tells=stunts.TELLS
    )
    return Maneuver("press", menu), approach


def approach(chase: Chase, table: Table, who: int, menu: Menu[Chase]) -> None:
    if len(moves := menu.moves(chase, who)) > 1 and stunts.is_free(
        chase, who, menu.play(chase, table, who, moves=moves)
    ):
        chase.then(approach, who, menu)
