"""Questions about the d20 rules, for lessons and drills."""

from collections.abc import Iterator
from typing import Any

from chasegame.engine.game import Rolled
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.d20 import figures, obstacles, ruleset
from chasegame.rules.d20.damage import take_damage
from chasegame.rules.d20.dice import D20, Target, ToHit
from chasegame.rules.d20.maneuvers.hide import watchers
from chasegame.rules.d20.maneuvers.take import exit_numbers
from chasegame.rules.d20.movement import keep_pace
from chasegame.rules.d20.state import Chase
from chasegame.rules.quiz import YES_OR_NO, Beat, Call, Quiz, yes_or_no
from chasegame.rules.route import exit_named, roll_for_obstacle
from chasegame.rules.terms import BANDS, EXTREME, GONE, HANGING, IN, OUT, WAITING
from chasegame.words import listed, titled

_ANSWERS = ("avoid", "barnstorm", "scare")
_HARMS = ("unhurt", "hurt", "wounded", "out-of-control", "disabled")
_KNOWN = ("attitude-pushing", "attitude-other", "wounded", "range-penalty", "hide-range")  # so not given
_FROM_SHEETS = ("ram-dc", "notice-defense", "cmd", "obstacle-will", "exit-dc")
_DC_RULES = {
    "avoid": ["obstacle-dc", "terrain"],
    "barnstorm": ["barnstorm-check", "obstacle-dc", "terrain"],
    "hide": ["hide", "hide-range", "range-penalty", "attitude-other"],
    "ram": ["ram-dc"],
    "attack": ["attack-roll"],
    "shortcut": ["shortcut-dc", "terrain"],
    "join": ["join", "terrain", "range-penalty"],
    "leap": ["leap", "terrain"],
}


def _action(beat: Beat) -> tuple[Move, Rolled, D20[Any]] | None:
    """A maneuver on someone's own turn, and its check."""
    own_turn = beat.rule in (ruleset.lead_turn, ruleset.follower_turn)
    if own_turn and beat.chose and beat.rolls and beat.chose.move.verb != "stunt":  # a stunt has its own call
        roll = beat.rolls[0].roll
        assert isinstance(roll, D20)
        return beat.chose.move, beat.rolls[0], roll
    return None


def _tries(beat: Beat, move: Move) -> str:
    card = beat.before.obstacle
    label = "Change Terrain" if move.verb == "take" else beat.label(move)
    at = f" on {beat.name(move.target)}" if move.target != NOBODY else ""
    return f"{beat.subject(beat.who)} tries {label}" + (f" at {card.name}" if card else at)


def _sum(dc: Target) -> str:
    first, *rest = dc.terms
    more = "".join(f" {'-+'[term.amount > 0]} {abs(term.amount)} {term.why}" for term in rest)
    return f"{first.amount} {first.why}{more}" + (f" = {dc.dc}" if rest else "")


def _state(beat: Beat, who: int) -> list[str]:
    runner = beat.before.runners[who]
    return ([titled(runner.attitude)] if runner.attitude else []) + (["wounded"] if runner.wounded else [])


def _dc(beat: Beat) -> Iterator[Call]:
    if not (action := _action(beat)):
        return
    (move, rolled, roll), chase, who = action, beat.before, beat.who
    given, rules = [f"{_tries(beat, move)}, in {chase.place.terrain} terrain."], _DC_RULES.get(move.verb)
    if move.verb == "extend":
        given = [f"{_tries(beat, move)}: {rolled.faces[0]} on the d20, with {roll.check} all told."]
        text, working = "What DC must the followers meet?", ["The lead's total is the DC."]
        yield Call("dc", who, given, text, roll.read(rolled.faces)[0], working, ["extend"])
    if move.verb in ("extend", "take"):
        return
    if card := chase.obstacle:
        given = [f"{_tries(beat, move)} ({card.size} {card.kind}), in {chase.place.terrain} terrain."]
        rules = ["attack-obstacle"] if move.verb == "attack" else rules
    elif move.verb == "join":
        given.append(f"{beat.subject(who)} left from {titled(BANDS[chase.runners[who].band])}.")
    elif move.verb == "attack":
        given.append(f"The target's Defense is {roll.targets[0].dc - figures.ATTACK_DC}, all told.")
    for other, dc in zip(watchers(chase) if move.verb == "hide" else [who], roll.targets, strict=True):
        facts = [f"{term.why} {term.amount}" for term in dc.terms if term.rule in _FROM_SHEETS]
        if other != who:
            state = [beat.standing(chase, other), *_state(beat, other)]
            facts = [f"{beat.subject(other)} has {facts[0]}, and is {listed(state)}."]
        elif move.verb in ("ram", "shake") and (sheet := chase.runners[move.target].sheet).cmd is None:
            facts, rules = (
                [f"{beat.subject(move.target)} has CMB {sheet.cmb:+}."],
                [*(rules or ["shake"]), "cmd"],
            )
        elif facts:
            facts = [f"It is up against {facts[0]}."]
        text = "What is the DC?" if other == who else f"What is the DC to lose {beat.name(other)}?"
        sums = _sum(dc)
        if move.verb == "attack" and not card:
            sums = f"{dc.dc - figures.ATTACK_DC} Defense + {figures.ATTACK_DC} in a chase = {dc.dc}"
        yield Call("dc", other, given + facts, text, dc.dc, [sums], rules or [move.verb])


def _bonus(beat: Beat) -> Iterator[Call]:
    if beat.chose and beat.rolls and isinstance(roll := beat.rolls[0].roll, D20) and roll.check.terms:
        move, made, who = beat.chose.move, roll.check, beat.who
        told = [f"{term.why} {term.amount:+}" for term in made.terms if term.rule not in _KNOWN]
        state = _state(beat, who)
        if beat.chose.choice.ask == "crew":
            state = [term.why for term in made.terms if term.rule in _KNOWN[:-2]] or ["Balanced"]
        if move.verb == "attack" and move.target != NOBODY:
            state.append(f"at {titled(BANDS[beat.before.distance(who, move.target)])} from the target")
        given = [f"{_tries(beat, move)}, with {listed([f'{made.name} {made.skill:+}', *told])}."]
        given.append(f"{beat.subject(who)} is {listed(state)}.")
        sums = "".join(f" {'-+'[term.amount > 0]} {abs(term.amount)} {term.why}" for term in made.terms)
        working = [f"{made.skill} {made.name}{sums} = {made.bonus:+}"]
        rules = [term.rule for term in reversed(made.terms) if term.rule in _KNOWN] or [made.terms[-1].rule]
        rules += ["pushing"] if set(rules).intersection(_KNOWN[:2]) else []
        yield Call("bonus", who, given, "What is added to the d20, in all?", made.bonus, working, rules)


def _rollers(beat: Beat) -> Iterator[Call]:
    chase, action = beat.before, _action(beat)
    if not action or beat.who != chase.lead or action[0].verb not in ("extend", "take", "hide", *_ANSWERS):
        return
    (move, rolled, roll), sequel = action, beat.sequel()
    present = [who for who in chase.followers if chase.runners[who].status not in (GONE, WAITING)]
    if not sequel or sequel[-1].after.ending or any(each.out_of_control for each in sequel[-1].after.runners):
        return
    rolling = {
        each.who for each in sequel if each.rule is keep_pace or (each.chose and each.who != chase.lead)
    }
    if move.verb == "extend" and len(rolling) == len(present):
        return
    if len(present) > 1 and all(sequel[-1].after.runners[who].status != GONE for who in present):
        behind = listed([f"{beat.name(who)} {beat.standing(chase, who)}" for who in sorted(present)])
        given = [f"{_tries(beat, move)}: {roll.explain(rolled.faces).brief}.", f"Behind: {behind}."]
        text = "Who must now react?" if chase.obstacle else "Who must now roll?"
        crashed = chase.obstacle and not roll.read(rolled.faces)
        rules = (
            ["after-crash"]
            if crashed
            else [move.verb, *(["near"] if move.verb not in ("extend", "hide") else [])]
        )
        rules += ["while-out"] if any(chase.runners[who].status == OUT for who in present) else []
        rules += ["scared-off"] if move.verb == "scare" and not crashed else []
        if move.verb != "scare" or not any(each.rolls for each in sequel[1:]):
            answer = frozenset(map(beat.id, rolling))
            yield Call("who", NOBODY, given, text, answer, [], rules, beat.people(present))


def _margin(name: str, rolled: Rolled, dc: Target) -> tuple[str, str]:
    """A check as it is given in a question, and as it is worked."""
    assert isinstance(rolled.roll, D20)
    total = rolled.faces[0] + rolled.roll.check.bonus
    natural = (
        f" (a natural {rolled.faces[0]})"
        if rolled.faces[0] in (1, 20) and isinstance(rolled.roll, ToHit)
        else ""
    )
    return f"{total}{natural} against {dc.dc}", f"{name}: {total} - {dc.dc} is a margin of {total - dc.dc:+}."


def _at_stake(beat: Beat, sequel: list[Beat], who: int) -> bool:
    """Whether the maneuver could move this follower, and nothing but its checks has done so."""
    assert beat.chose
    chase, move = beat.before, beat.chose.move
    was, now = chase.runners[who], sequel[-1].after.runners[who]
    knocked = now.disabled or (was.out_of_control != now.out_of_control and move.verb != "regain")
    if knocked or (move.verb == "attack" and (was.status == HANGING or chase.obstacle)):
        return False
    if move.verb == "hide":
        return who in watchers(chase)
    moved = was.range != now.range or any(each.who == who for each in sequel[1:])
    return who in (beat.who, move.target) or (was.status == IN and moved)


def _reaction(beat: Beat) -> tuple[str, list[str], str]:
    """What a follower did about the lead's maneuver: as it is given, as it is worked, and the rule."""
    name = beat.subject(beat.who)
    if beat.before.runners[beat.who].out_of_control:
        return f"{name} is out of control.", [], "out-of-control"
    doing = beat.label(beat.chose.move) if beat.chose else "to keep pace"
    if not beat.rolls:
        return f"{name} chooses to {doing}.", [], "reaction"
    roll = beat.rolls[0].roll
    assert isinstance(roll, D20)
    shown, worked = _margin(name, beat.rolls[0], roll.targets[0])
    return f"{name} tries {doing}: {shown}.", [worked], roll.rule


def _range(beat: Beat) -> Iterator[Call]:
    if not (action := _action(beat)) or not (sequel := beat.sequel()):
        return
    (move, rolled, roll), chase, after = action, beat.before, sequel[-1].after
    if after.lead != chase.lead or (after.ending and after.ending.kind in ("caught", "wrecked")):
        return
    rule = move.verb
    if move.verb == "attack":
        rule = "lead-attack" if beat.who == chase.lead else "follower-attack"
    elif not roll.read(rolled.faces) and (chase.obstacle or move.verb == "take"):
        rule = "crash" if chase.obstacle else "exit-dc"
    for who in (who for who in chase.followers if _at_stake(beat, sequel, who)):
        was, now, name = chase.runners[who], after.runners[who], beat.subject(who)
        dcs = roll.targets[watchers(chase).index(who) :] if move.verb == "hide" else roll.targets
        shown, *working = (
            _margin(beat.subject(beat.who), rolled, dcs[0]) if dcs else (roll.explain(rolled.faces).brief,)
        )
        given, rules = [f"{_tries(beat, move)}: {shown}."], ([rule] if rule != "extend" else [])
        if move.verb == "attack":
            given.append(f"{beat.subject(chase.lead)} is the lead.")
            rules += ["naturals"] if rolled.faces[0] in (1, 20) else []
            rules += ["hitting-the-lead"] if move.target == chase.lead and roll.read(rolled.faces) else []
        if rule == "exit-dc" and (closes := exit_numbers(exit_named(chase, move.what)).closes) > 1:
            given.append(f"This exit costs {closes} bands if it is missed.")
        for each in sequel[1:]:
            if each.who == who and (each.rule is keep_pace or each.chose):
                did, worked, cited = _reaction(each)
                given, working, rules = [*given, did], worked + working, [*rules, cited]
        if was.status == OUT:
            given.append(f"{name} left from {titled(BANDS[was.band])}.")
        elif now.status == GONE:
            given += [f"{name} is out of control." if was.joins else f"{name} has used up the one Join."]
            rules.append("careering-out" if was.joins else "one-join")
        elif now.status == OUT and move.verb not in ("hide", "shortcut"):
            rules.append("out")
        if not chase.pursues(who) and now.band == EXTREME:
            given.append(f"{name} is the lead's escort.")
            rules.append("escorts")
        elsewhere = ([HANGING] if move.verb in ("leap", "shake") else []) + [OUT, GONE]
        asked = beat.where(who, after, list(dict.fromkeys(given)), working, rules, elsewhere)
        yield asked._replace(text="Where now?") if was.status == OUT else asked


def _left_from(beat: Beat) -> Iterator[Call]:
    """The band that a Join will count from."""
    action, sequel = _action(beat), beat.sequel()
    if not action or not sequel or action[0].verb not in ("shortcut", "hide"):
        return
    (move, rolled, roll), hiding = action, action[0].verb == "hide"
    for who, dc in zip(watchers(beat.before) if hiding else [beat.who], roll.targets, strict=True):
        if (now := sequel[-1].after.runners[who]).status == OUT:
            shown, worked = _margin(beat.subject(beat.who), rolled, dc)
            given = [f"{_tries(beat, move)}: {shown}."]
            text = f"{beat.subject(who)} was {beat.standing(beat.before, who)}, and is out. From which band?"
            rules = ["hide-by-5" if hiding else "shortcut" if now.shortcut else "failed-shortcut"]
            yield Call(
                "left-from", who, given, text, BANDS[now.band], [worked], rules, dict.fromkeys(BANDS, "")
            )


def _grip(beat: Beat) -> Iterator[Call]:
    if beat.rolls and isinstance(roll := beat.rolls[0].roll, D20) and roll.rule == "grip":
        shown, worked = _margin(beat.subject(beat.who), beat.rolls[0], roll.targets[0])
        given = [f"The lead avoids an obstacle, and {beat.name(beat.who)} rolls to keep a grip: {shown}."]
        yield beat.where(beat.who, beat.after, given, [worked], ["grip"], (HANGING, OUT, GONE))


def _unrolled(beat: Beat) -> Iterator[Call]:
    if beat.chose and beat.chose.move.verb == "stay":
        given = [f"{beat.subject(beat.who)} chooses to {beat.label(beat.chose.move)}."]
        yield beat.where(beat.who, beat.after, given, [], ["stay"], (OUT, GONE))._replace(kind="stay")
    elif beat.chose and beat.chose.move.verb == "climb":
        given = [f"{beat.subject(beat.who)} is still hanging on, and it is time to Climb Aboard."]
        answer = yes_or_no(beat.rolls)
        yield Call("climb", beat.who, given, "Does that take a roll?", answer, [], ["leap"], YES_OR_NO)


def _action_left(beat: Beat) -> Iterator[Call]:
    for each in beat.earlier if beat.rule is ruleset.follower_turns else ():
        reacted = each.chose and each.chose.choice.ask == "reaction"
        if (reacted or each.rule is keep_pace) and each.rolls and beat.before.runners[each.who].status == IN:
            doing = "to get past an obstacle" if reacted else "to keep pace"
            given = [f"{beat.subject(each.who)} has just rolled {doing}, behind the lead."]
            text, left = "Does that leave an action this round?", not beat.before.runners[each.who].acted
            rules = ["reaction-cost" if reacted else "pace-is-free"]
            yield Call("action-left", each.who, given, text, yes_or_no(left), [], rules, YES_OR_NO)


def _damage(beat: Beat) -> Iterator[Call]:
    card = beat.before.obstacle
    if card and beat.rule is take_damage and "d20" not in card.numbers:
        damage = obstacles.ahead(beat.before).blow.damage
        if beat.arg == obstacles.ahead(beat.before).blow:
            given = [f"{beat.subject(beat.who)} runs into {card.name} ({card.size} {card.kind})."]
            yield Call("damage", beat.who, given, "How much damage?", damage, [], ["obstacle-damage"])


def _save(beat: Beat) -> Iterator[Call]:
    if beat.rule is take_damage and beat.rolls:
        (who, roll, faces), runner = beat.rolls[0], beat.before.runners[beat.who]
        assert isinstance(roll, D20)
        about = ["on foot" if runner.mode == "foot" else f"a {runner.mode}"] + (
            ["a minion"] if runner.sheet.minion else []
        )
        given = [
            f"{beat.subject(who)} ({', '.join(about)}) "
            f"takes {roll.targets[0].dc - figures.SAVE_DC:+} damage.",
            f"The Toughness save comes to {faces[0] + roll.check.bonus}, all told.",
        ]
        harm = _HARMS[roll.read(faces)]
        if harm == "out-of-control" and not beat.after.runners[who].out_of_control:
            harm = "wounded"
        working = [
            f"The DC is {_sum(roll.targets[0])}. " + _margin("The save", beat.rolls[0], roll.targets[0])[1]
        ]
        options = dict.fromkeys(_HARMS, "")
        yield Call("save", who, given, "What is the worst of it?", harm, working, [roll.rule], options)


def _turn_order(beat: Beat) -> Iterator[Call]:
    chase = beat.after
    if not beat.before.round:
        totals = {who: roll.read(faces) for who, roll, faces in beat.rolls if isinstance(roll, D20)}
        if len(set(totals.values())) == len(totals):
            given = [f"Initiative: {listed([f'{beat.name(who)} {total}' for who, total in totals.items()])}."]
            given.append(f"{beat.subject(chase.lead)} is the lead.")
            present = [who for who, runner in enumerate(chase.runners) if runner.status != WAITING]
            if len(present) == len(totals):
                for rule, text, cited in (
                    (ruleset.declare, "Who declares an attitude first?", "declaring"),
                    (ruleset.lead_turn, "Who acts first?", "round"),
                ):
                    who = next(who for each, who, _ in chase.coming if each is rule)
                    yield Call("order", who, given, text, beat.id(who), [], [cited], beat.people(present))


def _speed(beat: Beat) -> Iterator[Call]:
    runners = beat.after.runners
    if not beat.before.round and any(runner.faster for runner in runners):
        present = [who for who, runner in enumerate(runners) if runner.status != WAITING]
        given = [f"Speeds: {listed([f'{beat.name(who)} {runners[who].sheet.speed}' for who in present])}."]
        for who in present:
            text = f"What Comparable Speed bonus does {beat.name(who)} have?"
            yield Call("speed", who, given, text, runners[who].faster, [], ["comparable-speed"])


def _bars(chase: Chase, who: int) -> list[str]:
    leads = who == chase.lead
    reasons = {
        "obstacle-first": leads and chase.obstacle,
        "hanger-first": leads and any(each.status == HANGING for each in chase.runners),
        "out-of-control": chase.runners[who].out_of_control,
    }
    return [rule for rule, holds in reasons.items() if holds]


QUIZ = Quiz(
    makers=(
        _turn_order,
        _speed,
        _bonus,
        _dc,
        _rollers,
        _range,
        _left_from,
        _grip,
        _unrolled,
        _action_left,
        _damage,
        _save,
    ),
    phases={
        ruleset.declare: ("attitudes", "everyone declares an attitude"),
        roll_for_obstacle: ("obstacle", "the roll for an obstacle"),
        ruleset.lead_turn: ("lead", "the lead acts, and followers react"),
        ruleset.follower_turns: ("followers", "the followers act"),
        ruleset.end_round: ("endings", "the test for an ending"),
    },
    order=["round", "ending-when"],
    catch=["catch"],
    catches={"board": "Only boarding makes the catch in this chase."},
    decisive={"boards": "has got aboard", "climbs-aboard": "has got aboard"},
    runs=lambda beat: bool(beat.chose and beat.chose.move.verb == "extend"),
    bars=_bars,
    limits={
        "hide": "hide",
        "ram": "ram",
        "leap": "leap",
        "barnstorm": "barnstorm",
        "scare": "scare",
        "extend": "obstacle-first",
    },
)
