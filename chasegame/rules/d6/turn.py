"""A D6 turn is one whole declaration. Evasion and Shields follow by standing order."""

from collections.abc import Iterator, Sequence

from chasegame.engine.table import Move
from chasegame.rules import stunts
from chasegame.rules.d6 import menus, pools
from chasegame.rules.d6.fire import fire_segment
from chasegame.rules.d6.lookahead import best_burst, best_gun, helms, slows
from chasegame.rules.d6.speed import lead_speed
from chasegame.rules.d6.state import AWAY, TOWARD, Runner
from chasegame.rules.d6.stations import gunners, seat_named
from chasegame.rules.parties import stand
from chasegame.rules.turn import SPECIAL, Part, Turn, usual, worth_listing
from chasegame.words import counted

_MOST_TARGETS = 2
_TURNING = {TOWARD: "turning on them", AWAY: "breaking off"}


class D6Turn(Turn[Runner]):
    decisions, planned = (
        ("approach", "heading", "rescue"),
        ("heading", "piloting", "fire", "shots", "operator"),
    )
    intricate = True
    shown_until = staticmethod(fire_segment)
    until = staticmethod(lead_speed)

    def outlines(self, parts: Sequence[Part[Runner]]) -> Iterator[Sequence[Move]]:
        chase, choice = parts[0]
        if choice.ask != "heading":
            yield from super().outlines(parts)
            return
        who, sheet = choice.who, chase.runners[choice.who].sheet
        foes = sorted(chase.foes(who), key=lambda foe: (chase.distance(chase.lead, foe), foe))[:_MOST_TARGETS]
        flying = next((part for part in parts if part.choice.menu is menus.PILOTING), None)
        pilots = helms(flying.chase, who, flying.choice.moves) if flying else []
        helm = seat_named(sheet, pilots[0].what) if pilots else 0
        yield []
        heading, *others = worth_listing(*parts[0])
        for move in (each for each in others if each.verb in SPECIAL):
            yield [move] if choice.roll_for(chase, move) else [move, heading]
        # A bare "fire" at someone stands for the best gun that each gunner has for that.
        yield from ([Move("fire", foe, seat=helm)] for foe in foes)
        yield from ([pilot, Move("fire", foe, seat=helm)] for pilot in pilots[1:] for foe in foes[:1])
        if pilots and pilots[0].verb == "fly":
            coast = Move("coast", what=pilots[0].what)
            if foes and helm in gunners(sheet):
                yield [coast, Move("fire", foes[0], seat=helm)]
            if who == chase.lead and any(chase.runners[foe].sheet.arms for foe in foes):
                yield [coast]
        if who == chase.lead and foes and any(weapon.fixed for weapon in sheet.arms):
            yield [Move(TOWARD), Move("fire", foes[0], seat=helm)]

    def hurried(self, outline: Sequence[Move]) -> Sequence[Move]:
        return outline[:1] if outline and outline[0].verb in SPECIAL else outline

    def asks_again(self, part: Part[Runner], move: Move) -> bool:
        return part.choice.ask == "heading" and move.verb in SPECIAL

    def is_detail(self, part: Part[Runner], wanted: Sequence[Move]) -> bool:
        verbs = {move.verb for move in wanted}
        if verbs.issubset(SPECIAL):
            return False  # the rest is still to be asked
        return part.choice.menu is menus.PILOTING and not verbs.isdisjoint(SPECIAL)

    def filling(
        self, part: Part[Runner], wanted: Sequence[Move], parts: Sequence[Part[Runner]]
    ) -> Move | None:
        if self.is_open(parts, wanted):
            return None
        chase, choice = part
        aims = [move for move in wanted if move.verb == "fire" and not move.what]
        if choice.menu is menus.SHOTS and not slows(chase.runners[choice.who], choice.seat):
            return best_burst(chase, choice.who, choice.moves)
        if choice.menu is menus.FIRE and aims:
            at_them = [move for move in choice.moves if move.target == aims[0].target]
            if at_them:
                return best_gun(chase, choice._replace(moves=at_them))
        return usual(chase, choice)

    def hands(self, parts: Sequence[Part[Runner]]) -> list[int]:
        chase, choice = next((part for part in parts if part.choice.menu is menus.FIRE), parts[0])
        runner = chase.runners[choice.who]
        return sorted(
            (seat for seat in gunners(runner.sheet) if seat >= choice.seat),
            key=lambda seat: (seat == runner.helm) - pools.spare(chase, runner, seat, "gunnery"),
        )

    def gist(self, parts: Sequence[Part[Runner]], plan: Sequence[Move]) -> tuple[int, list[str]]:
        if parts[0].choice.ask not in ("heading", "piloting"):
            return super().gist(parts, plan)
        chase, who = parts[-1].chase, parts[0].choice.who
        verbs = [move.verb for move in plan]
        flown = next((part for part in reversed(parts) if part.choice.menu is menus.PILOTING), None)
        helm = seat_named(chase.runners[who].sheet, plan[parts.index(flown)].what) if flown else 0
        own_shot = [at for at, move in enumerate(plan) if move.verb == "fire" and move.seat in (0, helm)]
        special = [at for at, move in enumerate(plan) if move.verb in SPECIAL]
        turned = [0] if plan[0] != usual(*parts[0]) else []
        coasts = [at for at, verb in enumerate(verbs) if verb == "coast" and parts[at].choice.moves[1:]]
        at = [*special, *turned, *own_shot, *coasts, 0][0]
        after = parts[-1].after(plan[-1]).runners[who]
        words = [] if plan[-1].verb in SPECIAL else [str(pools.speed(chase, after))]
        if shots := sum(move.times for move in plan):
            words.append(counted(shots, "shot"))
        if verbs[at] == "fire":
            order = after.orders[verbs[:at].count("fire")]  # a party's has moved to its gunner's seat
            gunnery = pools.gunnery(after.sheet, order.seat, order.weapon, after.taken(order.seat))
            words = [f"{gunnery} ×{order.shots}" if order.shots > 1 else str(gunnery), words[0]]
        if verbs[at] == "stunt" and (roll := stunts.roll(parts[at].chase, who, plan[at])):
            words.insert(0, roll.brief())
        if verbs[at] == "stand":
            standing = parts[at].chase.making(parts[at].choice, plan[at])[0]
            words.insert(0, stand.roll(standing, who, plan[at]).brief())
        return at, words

    def manner(self, parts: Sequence[Part[Runner]], plan: Sequence[Move], named: Move, words: str) -> str:
        for part, move in zip(parts, plan, strict=True):
            if move.verb in _TURNING and move.verb != named.verb and move != usual(*part):
                return f"{words}, {_TURNING[move.verb]}"
            if part.choice.menu is menus.PILOTING and named.verb != "coast" and move != usual(*part):
                pilot = part.choice.detail(part.chase, move) if move.verb == "fly" else ""
                if named.verb == "fire":
                    return f"Let {pilot} steer, and fire" if pilot else "Coast, and fire"
                if named.verb != "fly":
                    return f"{words}, {pilot} steering" if pilot else f"{words}, coasting"
        return words


TURN = D6Turn()
