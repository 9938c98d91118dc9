"""The short line of dice: only the rolls that decided something, and what they changed."""

import re
from collections import Counter
from collections.abc import Callable

from chasegame.engine.dice import Working
from chasegame.engine.table import NOBODY
from chasegame.rules.scenario import MOST_RUNNERS
from chasegame.story.arithmetic import IS, SUBJECT, Effect, is_own
from chasegame.story.grammar import Party, together
from chasegame.story.moments import Moment, undone
from chasegame.words import capital

_FACES = re.compile(r" \[[^]]*\]")
_MOST_TOTALS = 3  # in a group; more than that are only named


def lines(
    paragraph: list[Moment],
    effect: Callable[[Moment, str], Effect],
    party: Callable[[int], Party],
    player: int,
) -> list[str]:
    """The line; then without its asides; then the player's part and who moved; then the player's alone."""
    cancelled = undone(paragraph)
    every = [each for each in paragraph if each not in cancelled]
    main = [each for each in every if not each.goes_unmissed(player)]
    own = [each for each in main if is_own(each.subject, player) or each.event.kind == "obstacle"]
    moved = [each for each in main if each in own or "band" in each.event.facts or each.stock.threat]
    found, leads = [], {each.step.before.lead for each in paragraph}
    for kept in (every, main, moved, own):
        rolls, effects = _deciding(paragraph, kept, effect, player)
        idle = {who for who in rolls if not effects[who] and who not in leads and who < MOST_RUNNERS}
        spared = {who for who in (rolls if kept is moved else idle) if not is_own(who, player)}
        rolls = {who: roll for who, roll in rolls.items() if who not in spared}
        found.append(_line(rolls, effects, party, player))
    return found


def _line(
    rolls: dict[int, Working], effects: dict[int, Counter[Effect]], party: Callable[[int], Party], player: int
) -> str:
    """The player's own roll is worked out, and anyone else's is a total."""
    first, mine = next(iter(rolls.values()), None), rolls.get(player)
    alike: dict[tuple[object, ...], list[int]] = {}
    for who, own in effects.items():
        apart = is_own(who, player) or not own or not all(map(_is_personal, own))
        alike.setdefault((who if apart else NOBODY, *own.items()), []).append(who)

    def total(roll: Working) -> str:
        return (roll.total or roll.result) + (f" vs {roll.target}" if roll is first and roll.target else "")

    def named(who: int) -> Party:
        runner = party(who)
        return runner._replace(name=f"{runner.name} ({total(rolls[who])})") if who in rolls else runner

    parts: list[str] = []
    for group in alike.values():
        who, befell = group[0], effects[group[0]]
        roll, personal = rolls.get(who), list(filter(_is_personal, befell))
        if roll and is_own(who, player):
            parts.append(_FACES.sub("", roll.line).replace(" against ", " vs "))
        elif roll and not personal and not (mine and mine.target == total(roll)):
            parts.append(f"{party(who).name}: {total(roll)}")
        runners = together([*map(party if is_own(who, player) or group[_MOST_TOTALS:] else named, group)])
        times = {each: f" ×{count}" if count > 1 else "" for each, count in befell.items()}
        told = [
            each.of(runners, not at, personal[at - 1].template.startswith(SUBJECT + IS)) + times[each]
            for at, each in enumerate(personal)
        ]
        parts.append(", ".join(told))
        parts += [each.of(party(who), named=True) + times[each] for each in befell if each not in personal]
    said = Counter(map(capital, filter(None, parts)))
    return " · ".join(part + (f" ×{count}" if count > 1 else "") for part, count in said.items())


def _is_personal(effect: Effect) -> bool:
    return effect.template.startswith(SUBJECT)


def _template(moment: Moment, player: int) -> str | None:
    """Empty if only its roll is worth showing, and None if nothing is."""
    stock, (_, who, other, _) = moment.stock, moment.event
    if (
        stock.brief == ""
        or (stock.aside and player not in (who, other))
        or (stock.threat and player != other)
    ):
        return None
    return stock.brief or stock.effect


def _deciding(
    paragraph: list[Moment], kept: list[Moment], effect: Callable[[Moment, str], Effect], player: int
) -> tuple[dict[int, Working], dict[int, Counter[Effect]]]:
    """For each runner that has any, its first roll that mattered, and what befell it."""
    rolls: dict[int, Working] = {}
    effects: dict[int, Counter[Effect]] = {}
    latest: dict[int, Working] = {}
    for moment in paragraph:
        who, facts, template = moment.subject, moment.event.facts, _template(moment, player)
        latest |= {} if "crew" in facts else dict(reversed(moment.rolls))
        if template is None or moment not in kept:
            continue
        rollers = [each for each, _ in moment.rolls if each != NOBODY]
        for each in [who, *(each for each in rollers if each >= MOST_RUNNERS)] if template else rollers:
            if (
                each in latest
                and "crew" not in facts
                and (is_own(each, player) or moment.stock.beat or "band" in facts)
            ):
                rolls.setdefault(each, latest[each])
                effects.setdefault(each, Counter())
        if template:
            effects.setdefault(who, Counter())[effect(moment, template)] += 1
    return rolls, effects
