"""Whole plans for a round: which to list, how to finish one that is half given, and what each is worth."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from chasegame.analysis.judge import Judge, Sight
from chasegame.analysis.opponent import Opponents, candidates
from chasegame.analysis.walk import follow
from chasegame.engine.dice import Roll
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import NOBODY, PILOT, Choice, Menu, Move, Plan, seated
from chasegame.levels import DEFAULT_LEVEL
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.turn import SPECIAL, Part, turn_for, usual

_TIE = 3  # decimal places past which variants count as equal
_MOST_STEPS = 400  # in a rehearsal


class Option(NamedTuple):
    plan: Plan
    parts: Sequence[Part]  # the question that each of its moves answers


Orders = Callable[
    [Choice], Choice | None
]  # narrows a question to the moves that obey, if any order bears on it


def _no_orders(choice: Choice) -> None:
    return None


class _Rolls(Exception):
    pass


class _Rehearsal(Sampling):
    def __init__(self, who: int, pick: Callable[[Part], Move]) -> None:
        self.who, self.pick = who, pick
        self.before: Chase
        self.free = False

    def roll(self, who: int, roll: Roll[Any]) -> Any:
        if not self.free:
            raise _Rolls
        return stunts.SUCCESS  # the rest of the turn is still to plan

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        part = Part(self.before, Choice(who, menu, moves, seat))
        move = self.pick(part) if who == self.who else self.before.rules.autopilot(*part)
        self.free = stunts.is_free(self.before, who, move)
        return move


def rehearse(chase: Chase, who: int, pick: Callable[[Part], Move]) -> None:
    """Puts a runner's questions for the rest of the round, leaving out every step that rolls."""
    table, until = _Rehearsal(who, pick), turn_for(chase.rules.name).until
    state = chase.rewound()
    for _ in range(_MOST_STEPS):
        ahead = takewhile(lambda step: step[0] is not until, state.coming)
        if state.ending or not any(owner in (who, NOBODY) for _, owner, _ in ahead):
            return
        table.before, table.free, state = state, False, state.copy()
        try:
            state.step(table)
        except _Rolls:
            state = table.before.copy()
            state.skip_step()


def obeying(opponents: Opponents, chase: Chase, ordered: Choice, hasty: bool = False) -> Move:
    """The best of the moves that orders leave, even if an opponent would consider none of them."""
    sensible = ordered.moves[1:] and set(candidates(chase, ordered)) <= set(ordered.moves)
    move = opponents.choose(DEFAULT_LEVEL, chase, ordered, 0.0, hasty) if sensible else None
    return move if move and move in ordered.moves else ordered.moves[0]


def parts_from(chase: Chase, choice: Choice) -> list[Part]:
    """This question and those that would follow the usual answers."""
    found: list[Part] = []

    def pick(part: Part) -> Move:
        found.append(part)
        return usual(*part)

    rehearse(chase, choice.who, pick)
    return found or [Part(chase, choice)]


def _completed(
    parts: Sequence[Part],
    wanted: Sequence[Move],
    opponents: Opponents | None,
    orders: Orders = _no_orders,
    fill: bool = True,
    thorough: bool = False,
) -> tuple[Option, list[Move]]:
    (chase, choice), left = parts[0], list(wanted)
    turn, plan, asked = turn_for(chase.rules.name), list[Move](), list[Part]()

    def pick(part: Part) -> Move:
        # A stunt or an exit comes first, since the question may be asked again after it.
        move, _ = follow(tuple(sorted(left, key=lambda each: each.verb not in SPECIAL)), part.choice)
        goes_on = (fill or left) if choice.ask in turn.planned else (fill and left)
        needed = not plan or (part.choice.ask in turn.planned and goes_on)
        if move:
            left.remove(seated(move, part.choice.seat))
        elif needed and (ordered := orders(part.choice)):
            move = obeying(opponents, part.chase, ordered) if opponents else ordered.moves[0]
        elif needed and opponents and part.choice.moves[1:] and (thorough or turn.is_detail(part, wanted)):
            move = opponents.choose(DEFAULT_LEVEL, *part, 0.0) if thorough else opponents.detail(*part)
        elif needed:
            move = turn.filling(part, wanted, parts)
        if not move:
            return chase.rules.autopilot(*part)
        plan.append(seated(move, part.choice.seat))
        asked.append(part)
        return move

    rehearse(chase, choice.who, pick)
    if not plan:  # the question comes in the middle of a step
        pick(parts[0])
    return Option(tuple(plan), asked), left


def single(chase: Chase, choice: Choice, move: Move) -> Option:
    return Option((seated(move, choice.seat),), [Part(chase, choice)])


def _best(
    parts: Sequence[Part], outlines: Sequence[Sequence[Move]], opponents: Opponents | None, orders: Orders
) -> list[tuple[Option, list[Move]]]:
    turn = turn_for(parts[0].chase.rules.name)
    varies = opponents and not orders(parts[0].choice)
    hopeless = (
        set(parts[0].choice.moves).difference(opponents.judge.contenders(*parts[0], True).moves)
        if opponents and varies
        else set()
    )
    groups = [
        [
            _completed(parts, variant, opponents, orders)
            for variant in (turn.variants(parts, outline) if varies else [outline])
            if hopeless.isdisjoint(set(variant).difference(outline))
        ]
        for outline in outlines
    ]
    rivals = [option for group in groups if group[1:] for option, _ in group]
    if not (opponents and rivals):
        return [group[0] for group in groups]
    found = worths(opponents.judge, [_gist(each) for each in rivals], Sight.HUNCH)
    worth = {option.plan: round(each, _TIE) for option, each in zip(rivals, found, strict=True)}
    return [max(group, key=lambda each: worth.get(each[0].plan, 0)) for group in groups]


def _gist(option: Option) -> Option:
    """Up to the first of its details, which are slow to weigh and do not tell variants apart."""
    turn = turn_for(option.parts[0].chase.rules.name)
    asks = [part.choice.ask for part in option.parts]
    end = next(
        (at for at, ask in enumerate(asks) if at and ask in turn.planned and ask not in turn.decisions), None
    )
    return Option(option.plan[:end], option.parts[:end])


def options(parts: Sequence[Part], opponents: Opponents | None, orders: Orders = _no_orders) -> list[Option]:
    """With no opponents to judge them, their details go by rule of thumb."""
    turn = turn_for(parts[0].chase.rules.name)
    outlines = [each if opponents else turn.hurried(each) for each in turn.outlines(parts)]
    listed = [option for option, _ in _best(parts, outlines, opponents, orders)]
    if opponents and turn.intricate and parts[0].choice.ask == turn.planned[0]:
        listed = _with_the_best(parts, listed, opponents, orders)
    return list({option.plan: option for option in listed}.values())


def _with_the_best(
    parts: Sequence[Part], listed: list[Option], opponents: Opponents, orders: Orders
) -> list[Option]:
    """Good play's own plan takes the place of the one most like it. Weighing every plan's details is slow."""
    (chase, choice), turn = parts[0], turn_for(parts[0].chase.rules.name)
    first = opponents.choose(DEFAULT_LEVEL, chase, choice, 0.0)
    if orders(choice) or choice.roll_for(chase, first):
        return listed
    best, _ = _completed(parts, [first], opponents, orders, thorough=True)
    if sum(move.verb in SPECIAL for move in best.plan) > 1:  # its row would name only one of them
        return listed

    def gist(option: Option) -> Move:
        move = option.plan[turn.gist(option.parts, option.plan)[0]]
        return Move(move.verb, move.target)

    def reading(option: Option) -> tuple[str, list[int]]:
        main = gist(option)
        aims = [move.target for move in option.plan if move.target not in (NOBODY, main.target)]
        return turn.manner(option.parts, option.plan, main, chase.command(main)), aims[:1]

    def shared(option: Option) -> int:
        return len([*takewhile(bool, map(eq, option.plan, best.plan))])

    kin = [each for each in listed if shared(each)]
    alike = [each for each in kin if reading(each) == reading(best)]
    if not alike and (near := [each for each in kin if gist(each) == gist(best)]):
        alike = [max(near, key=shared)]
    replaced = {each.plan for each in alike}
    return [best if each.plan in replaced else each for each in listed] if alike else [*listed, best]


def to_ask(parts: Sequence[Part], opponents: Opponents | None, orders: Orders = _no_orders) -> list[Option]:
    """With only one thing to do, the choice is how to do it."""
    listed, turn = options(parts, opponents, orders), turn_for(parts[0].chase.rules.name)
    if not listed[1:] and not orders(parts[0].choice):
        variants = turn.variants(parts, next(turn.outlines(parts)))
        listed += [_completed(parts, each, opponents, orders)[0] for each in variants]
    return list({option.plan: option for option in listed}.values())


def completed(
    parts: Sequence[Part], wanted: Sequence[Move], opponents: Opponents | None, orders: Orders = _no_orders
) -> tuple[Option, list[Move]]:
    """A whole plan with these moves, and those of them that no question took."""
    return _best(parts, [wanted], opponents, orders)[0]


def at_best(parts: Sequence[Part], wanted: Sequence[Move], opponents: Opponents) -> tuple[Option, list[Move]]:
    """The same, but with good play's own answers to every other question."""
    return _completed(parts, wanted, opponents, thorough=True)


def as_given(parts: Sequence[Part], wanted: Sequence[Move]) -> tuple[Option, list[Move]]:
    """The same, but it stops after the last of them."""
    return _completed(parts, wanted, None, fill=False)


def _played_out(option: Option) -> Option:
    """With the usual action, if it passes up a stunt. The judge would otherwise count on the stunt."""
    chase, choice = last = option.parts[-1]
    turn = turn_for(chase.rules.name)
    exits = option.plan[-1].verb == "take"  # no list has both, so the stunt will be asked about
    if turn.unasked and not exits and choice.ask in turn.planned and chase.scenario.all_stunts:
        for part in parts_from(last.after(option.plan[-1]), choice):
            if part.choice.ask in turn.unasked and any(move.verb == "stunt" for move in part.choice.moves):
                return Option((*option.plan, usual(*part)), [*option.parts, part])
    return option


def sequels(opponents: Opponents, option: Option) -> Iterator[Option]:
    """The stunts and exits that good play would go on to, if a plan leaves the rest of the turn open."""
    last, move = option.parts[-1], seated(option.plan[-1], PILOT)
    if move.verb not in SPECIAL or last.choice.roll_for(last.chase, move):
        return
    after = last.after(move)
    for part in parts_from(after, last.choice):
        if part.chase is not after and any(each.verb == "stunt" for each in part.choice.moves):
            if (best := opponents.choose(DEFAULT_LEVEL, *part, 0.0)).verb in SPECIAL:
                yield (sequel := single(*part, best))
                yield from sequels(opponents, sequel)
            return


def worths(judge: Judge, listed: Sequence[Option], sight: Sight = Sight.FAR) -> list[float]:
    """That of each one's first move, less whatever its later moves give away."""
    known: dict[Plan, dict[Move, float]] = {}
    listed = [_played_out(each) for each in listed]

    def worth(option: Option) -> float:
        total = 0.0
        for at, (part, move) in enumerate(zip(option.parts, option.plan, strict=True)):
            if at and not part.choice.moves[1:]:
                continue
            if (stem := option.plan[:at]) not in known:
                alike = [
                    seated(each.plan[at], PILOT)
                    for each in listed
                    if each.plan[:at] == stem and each.plan[at:]
                ]
                moves = list(dict.fromkeys([*alike, *candidates(*part)] if at else alike))
                found = judge.worths(part.chase, part.choice._replace(moves=moves), sight, pack=True)
                known[stem] = dict(zip(moves, found, strict=True))
            total += known[stem][seated(move, PILOT)] - (max(known[stem].values()) if at else 0)
        return round(max(0.0, total), 9)

    return [worth(option) for option in listed]
