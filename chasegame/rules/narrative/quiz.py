"""Questions about the narrative-dice rules, for lessons and drills."""

from collections.abc import Iterator
from typing import Any

from chasegame.engine.game import Rolled
from chasegame.rules.narrative import ruleset
from chasegame.rules.narrative.damage import collide
from chasegame.rules.narrative.dice import CRITICALS, Attack, Critical, PoolRoll
from chasegame.rules.narrative.movement import follower_check, lead_check
from chasegame.rules.narrative.pool import Net, cancel
from chasegame.rules.quiz import YES_OR_NO, Beat, Call, Quiz, yes_or_no
from chasegame.rules.route import roll_for_obstacle
from chasegame.words import capital, listed

_CHASE_CHECKS = (lead_check, follower_check)
_CRITICALS = {"battered": "loses defense", "slowed": "loses top speed", "stalled": "dead in the water"}


def _pooled(beat: Beat) -> tuple[Rolled, PoolRoll[Any]] | None:
    rolls = [each for each in beat.rolls if not each.roll.quiet]
    return (rolls[0], rolls[0].roll) if rolls and isinstance(rolls[0].roll, PoolRoll) else None


def _net(beat: Beat) -> Net:
    pooled = _pooled(beat)
    assert pooled
    return cancel(pooled[1].shown(pooled[0].faces))


def _doing(beat: Beat) -> str:
    if not beat.chose:
        return f"{beat.subject(beat.who)} makes the chase check"
    crew = beat.guide.asking(beat.before, beat.chose.choice)
    who = capital(f"{crew}, aboard {beat.name(beat.who)}," if crew else beat.name(beat.who))
    return f"{who} tries to {beat.label(beat.chose.move)}"


def _dice(beat: Beat) -> Iterator[Call]:
    if not (pooled := _pooled(beat)):
        return
    chase, who, (skill, *terms), pool = beat.before, beat.who, pooled[1].check.terms, pooled[1].check.pool
    given, working = [f"{_doing(beat)}, with {skill.why}."], [capital(str(skill))]
    text = "How many Proficiency dice?"
    yield Call("skill", who, given, text, skill.dice.proficiency, working, ["skill", "upgrade"])
    hard = [term for term in terms if term.dice.difficulty or term.upgrades]
    rules, runner = [term.rule for term in hard], chase.runners[who]
    if beat.chose and beat.chose.move.verb == "stunt":  # its difficulty is the scenario's to say
        return
    if beat.chose:
        facts = [("", "one of them ", "both ")[term.upgrades] + term.why for term in hard]
        given = [f"{_doing(beat)}." + (f" What counts: {listed(facts)}." if facts != ["copiloting"] else "")]
    else:
        how = (
            "on foot" if runner.mode == "foot" else f"at speed {runner.speed}, silhouette {runner.silhouette}"
        )
        given = [f"{_doing(beat)} {how}, in {chase.place.terrain} terrain."]
        given += [f"There is a {chase.obstacle.size} obstacle."] if chase.obstacle else []
        base = "open-terrain" if chase.place.terrain == "open" else "speed-and-size"
        rules = list(dict.fromkeys([*rules, "foot-difficulty" if runner.mode == "foot" else base]))
    rules += ["upgrade"] if pool.challenge else []
    working = [f"That makes {pool.opposing._replace(setback=0)}.", *map(str, hard)]
    text, total = "How many Difficulty and Challenge dice, together?", pool.difficulty + pool.challenge
    yield Call("difficulty", who, given, text, total, working, rules)
    if pool.challenge:
        text = "How many Challenge dice?"
        yield Call("challenge", who, given, text, pool.challenge, working, rules)


def _symbols(beat: Beat) -> Iterator[Call]:
    if beat.rule not in _CHASE_CHECKS or not (pooled := _pooled(beat)):
        return
    (who, _, faces), roll = pooled
    net, (shown, *_) = _net(beat), roll.read(faces)
    given = [f"{beat.subject(who)} rolls: {' '.join(roll.shown(faces))}"]
    given.append("(S success, F failure, A advantage, T threat, - blank)")
    rules = ["symbols", *(["triumph"] if net.triumphs or net.despairs else [])]
    text, working = "How many successes are left after cancelling?", [f"After cancelling: {net}."]
    yield Call("successes", who, given, text, max(0, net.successes), working, rules)
    given = [f"{beat.subject(who)}'s chase check comes to {net}."]
    if net.advantage < 0:
        yield Call("strain", who, given, "How much strain is that?", shown.strain, [], ["threat"])
    elif net.advantage:
        text = "Does that buy an edge, a hinder or a recover?"
        yield Call("spend", who, given, text, yes_or_no(shown.spends), [], ["spend"], YES_OR_NO)


def _range(beat: Beat) -> Iterator[Call]:
    chase = beat.before
    if beat.rule is follower_check and chase.pursues(beat.who):
        leads = next(each for each in beat.earlier if each.rule is lead_check)
        afoot = all(chase.runners[each.who].mode == "foot" for each in (leads, beat))
        given = [
            f"{beat.subject(each.who)}"
            + (f", at speed {chase.runners[each.who].speed}," if not afoot else "")
            + f" rolls {_net(each)}."
            for each in (leads, beat)
        ]
        level = max(0, _net(leads).successes) == max(0, _net(beat).successes)
        rules = ["tie-break" if level else "competitive-check", "move"]
        runner = beat.after.runners[beat.who]
        rules += (["catch"] if not runner.in_chase else []) + (["bands"] if not runner.band else [])
        _, roll, faces = beat.rolls[0]
        working = [("A draw.", f"{beat.subject(beat.who)} wins.", "The lead wins.")[roll.read(faces)[1]]]
        rules += [] if roll.read(faces)[1] else ["draw"]
        yield beat.where(beat.who, beat.after, given, working, rules)


def _throttle(beat: Beat) -> Iterator[Call]:
    if beat.rule is ruleset.take_turn and beat.chose and beat.before.runners[beat.who].mode != "foot":
        was, now, move = beat.before.runners[beat.who], beat.after.runners[beat.who], beat.chose.move
        if move.verb in ("steady", "accelerate", "decelerate", "punch"):
            given = [
                f"{beat.subject(beat.who)} is at speed {was.speed}, with a top speed of {was.top_speed}."
            ]
            text, rule = f"The maneuver is {beat.label(move)}. What speed now?", "throttle"
            rule = {"punch": "punch", "steady": "turn"}.get(move.verb, rule)
            yield Call("speed", beat.who, given, text, now.speed, [], [rule])


def _wounds(beat: Beat) -> Iterator[Call]:
    chase, who = beat.before, beat.who
    if beat.rule is collide and chase.runners[who].mode == "foot" and beat.events:
        assert isinstance(beat.arg, tuple)
        force, size = beat.arg
        result = "succeeded" if force == "minor" else "failed"
        given = [f"{beat.subject(who)}, on foot, has a Despair on a chase check that {result}."]
        given.append(f"There is a {size} obstacle." if size else "There is no obstacle.")
        wounds = beat.after.runners[who].wounds - chase.runners[who].wounds
        text, working = "How many wounds does the collision do?", [f"It is a {force} collision."]
        yield Call("collision", who, given, text, wounds, working, ["collision", "foot-collision"])
    elif beat.chose and beat.rolls and isinstance(beat.rolls[0].roll, Attack) and (sequel := beat.sequel()):
        move = beat.chose.move
        if _net(beat).successes > 0:
            sheet, target = chase.runners[who].sheet, chase.runners[move.target]
            arms = [*sheet.weapons, *(weapon for member in sheet.crew for weapon in member.weapons)]
            damage = next(weapon.damage for weapon in arms if weapon.id == move.what)
            given = [f"{_doing(beat)} {beat.name(move.target)}, and rolls {_net(beat)}."]
            given.append(f"The weapon's damage is {damage}, and the target's armor {target.sheet.armor}.")
            wounds = sequel[1].after.runners[move.target].wounds - target.wounds
            working = [f"{damage} damage + {_net(beat).successes} rolled - {target.sheet.armor} armor"]
            yield Call("damage", who, given, "How many wounds?", wounds, working, ["attack"])


def _critical(beat: Beat) -> Iterator[Call]:
    for rolled in beat.rolls:
        if isinstance(rolled.roll, Critical):
            given = [
                f"{beat.subject(rolled.who)} takes a critical: {rolled.faces[0] + rolled.roll.bonus} in all."
            ]
            options = {result: _CRITICALS.get(result, "") for result in CRITICALS}
            answer, rules = rolled.roll.read(rolled.faces), ["critical-table"]
            yield Call("critical", rolled.who, given, "What does it do?", answer, [], rules, options)


QUIZ = Quiz(
    makers=(_dice, _symbols, _range, _throttle, _wounds, _critical),
    phases={
        roll_for_obstacle: ("obstacle", "the roll for an obstacle"),
        lead_check: ("check", "everyone makes the chase check, and moves"),
        ruleset.other_symbols: ("symbols", "threat, Despair and spending advantage"),
        ruleset.turns: ("turns", "test for an ending, then everyone takes a turn"),
    },
    order=["round-order"],
    catch=["catch"],
    decisive={},
    runs=lambda beat: beat.rule is lead_check,
    skill=lambda roll: roll.check.terms[0].why,
    limits={
        "accelerate": "throttle",
        "decelerate": "throttle",
        "breathe": "breathe",
        "repair": "repair-amounts",
    },
)
