"""How much a player wants to be shown. It is kept from one game to the next."""

from contextlib import suppress
from typing import Literal, get_args

from chasegame.errors import Refused
from chasegame.saves import progress

Detail = Literal["story", "dice", "full"]
DETAILS: tuple[Detail, ...] = get_args(Detail)


def detail() -> Detail:
    with suppress(Refused):  # a damaged file is reported where progress is counted
        kept = progress.read().get("preferences", {}).get("screen", {}).get("detail")
        return next((each for each in DETAILS if each == kept), "dice")
    return "dice"


def keep_detail(wanted: Detail) -> None:
    progress.update("preferences", lambda kept: kept.update(screen={"detail": wanted}))
