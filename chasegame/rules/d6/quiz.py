"""Questions about the D6 rules, for lessons and drills."""

from collections.abc import Iterator

from chasegame.engine.game import Rolled
from chasegame.engine.table import NOBODY
from chasegame.rules.d6 import pools, ruleset
from chasegame.rules.d6.declaring import declare_heading
from chasegame.rules.d6.dice import CLEAR, D6, Harm, Reaches, Resists
from chasegame.rules.d6.fire import fire_segment, shoot
from chasegame.rules.d6.speed import follower_speed, lead_speed
from chasegame.rules.d6.state import AWAY
from chasegame.rules.quiz import Beat, Call, Quiz
from chasegame.rules.terms import BANDS
from chasegame.words import counted, listed, titled

_PENALTIES = {
    "multiple-actions": "takes {} this round",
    "reaction-actions": "takes {} this round",
    "rattled": "is rattled",
}


def _total(rolled: Rolled) -> int:
    assert isinstance(rolled.roll, D6)
    return int(sum(rolled.faces) + rolled.roll.pool.code.pips)


def _actions(beat: Beat) -> Iterator[Call]:
    chase, who = beat.before, beat.who
    if (
        beat.rule is not declare_heading
        or chase.runners[who].sheet.crew
        or (who == chase.lead and chase.turning)
    ):
        return
    if len(moves := [each.chose.move for each in beat.sequel() if each.chose]) > 1:
        parts = [
            counted(move.times, "shot")
            if move.verb == "shots"
            else beat.label(move) + (" an exit" if move.verb == "take" else "")
            for move in moves
            if move.verb != "fire"
        ]
        given = [f"{beat.subject(who)} declares: {', '.join(parts)}."]
        rules = ["add-piloting", "gunnery", *(["exit-action"] if moves[0].verb == "take" else [])]
        answer = beat.sequel()[-1].after.runners[who].taken(0)
        yield Call("actions", who, given, "How many actions is that?", answer, [], rules)


def _dice(beat: Beat) -> Iterator[Call]:
    for who, roll, _ in beat.rolls:
        if not isinstance(roll, D6) or len(roll.pool.terms) < 2:
            continue
        terms = roll.pool.terms
        codes = [f"{term.why} {term.code}" for term in terms if term.rule not in _PENALTIES]
        states = [
            _PENALTIES[term.rule].format(term.why.removeprefix("for "))
            for term in terms
            if term.rule in _PENALTIES
        ]
        given = [f"{beat.subject(who)} rolls {roll.pool.name}, with {listed(codes)}."]
        given += [f"Whoever rolls it {listed(states)}."] if states else []
        working = [", ".join(f"{term.code} {term.why}" for term in terms) + f": {roll.pool.code} in all."]
        rules = list(dict.fromkeys(term.rule for term in reversed(terms) if term.rule != "damage-results"))
        rules = [*rules[:2], *(rule for rule in rules[2:] if rule in _PENALTIES), "adding-codes"]
        rules += ["multiple-actions"] if "reaction-actions" in rules else []
        rules += ["stations"] if any("(" in term.why for term in terms) else []
        yield Call("dice", who, given, "How many dice?", roll.pool.code.dice, working, rules)


def _adding(beat: Beat) -> Iterator[Call]:
    if beat.rule is lead_speed and isinstance(roll := beat.rolls[0].roll, D6) and roll.pool.code.pips:
        faces = " ".join(map(str, beat.rolls[0].faces)) or "nothing"
        given = [f"{beat.subject(beat.who)} rolls {roll.pool.code}, and the dice show {faces}."]
        rules = ["dice-codes", "no-wild-die"]
        yield Call("total", beat.who, given, "What is the total?", _total(beat.rolls[0]), [], rules)


def _difficulty(beat: Beat) -> Iterator[Call]:
    chase = beat.before
    if beat.rule is lead_speed and (card := chase.obstacle) and "d6" not in card.numbers:
        given = [f"In {chase.place.terrain} terrain, the obstacle is {card.name}: a {card.size} one."]
        rules = ["obstacle-difficulty"]
        if standing := pools.peril(chase.place, None).difficulty:
            given.append(f"The place has a standing difficulty of {standing}.")
            rules.append("higher-difficulty")
        answer = pools.peril(chase.place, card).difficulty
        yield Call("difficulty", NOBODY, given, "What must every Speed roll reach?", answer, [], rules)
    for who, roll, _ in beat.rolls:
        if not isinstance(roll, Reaches):
            continue
        answer = roll.marks()[0][0]
        if beat.rule is shoot:
            target = next(order.target for order in chase.runners[who].orders if order.seat == beat.arg)
            band = titled(BANDS[chase.distance(who, target)])
            given = [f"{beat.subject(who)} fires at {beat.name(target)}, at {band}."]
            given += [f"The target has rolled {roll.pace.low} to evade."] if roll.pace.low else []
            rules = ["to-hit", *(["evasion"] if roll.pace.low else [])]
            yield Call("to-hit", who, given, "What must the shot reach?", answer, [], rules)


def _collision(beat: Beat) -> Iterator[Call]:
    if beat.rule in (lead_speed, follower_speed) and isinstance(roll := beat.rolls[0].roll, D6):
        total, peril = _total(beat.rolls[0]), roll.peril
        if peril.difficulty and not peril.flat and beat.after.runners[beat.who].in_chase:
            given = [f"{beat.subject(beat.who)}'s Speed roll is {total}, at difficulty {peril.difficulty}."]
            given += [f"The most here is {peril.cap}D."] if peril.cap != CLEAR.cap else []
            hits = beat.after.runners[beat.who].hits
            working = [f"It missed by {peril.difficulty - total}." if hits else "It reached the difficulty."]
            text, answer = "How many dice of collision damage, if any?", hits[0].damage.dice if hits else 0
            rules = ["collision-damage", "collision"]
            yield Call("collision", beat.who, given, text, answer, working, rules)


def _range(beat: Beat) -> Iterator[Call]:
    if beat.rule is follower_speed and beat.before.pursues(beat.who):
        leads = next(each for each in beat.earlier if each.rule is lead_speed)
        headings = [each.before.runners[each.who].heading for each in (leads, beat)]
        totals = [_total(each.rolls[0]) for each in (leads, beat)]
        given = [
            f"{beat.subject(each.who)}{role} heads {heading}, and rolls {total}."
            for each, role, heading, total in zip(
                (leads, beat), (", the lead,", ""), headings, totals, strict=True
            )
        ]
        contest = (
            "speed-tie"
            if totals[0] == totals[1]
            else "speed-roll"
            if headings[0] == AWAY
            else "turned-tables"
        )
        rules = ["same-heading" if headings[0] == headings[1] else contest]
        runner = beat.after.runners[beat.who]
        asked = beat.where(
            beat.who, beat.after, given, [], rules + (["bands"] if not runner.in_chase else [])
        )
        asked = asked._replace(options={"level": "level with the lead, for the catch", **asked.options})
        yield (
            asked._replace(answer="level", working=[], rules=[*rules, "the-catch"])
            if runner.catching
            else asked
        )


def _harm(beat: Beat) -> Iterator[Call]:
    for rolled in beat.rolls:
        if isinstance(roll := rolled.roll, Resists):
            damage, hull = roll.pace.low, _total(rolled)
            given = [
                f"The damage roll is {damage}. {beat.subject(rolled.who)} rolls {hull} for {roll.pool.name}."
            ]
            given += ["It has had heavy damage before."] if roll.heavy else []
            options = {harm.name.lower(): "" for harm in Harm}
            answer, working = roll.read(rolled.faces).name.lower(), [f"{damage} - {hull} = {damage - hull}"]
            rules = ["damage-results", *(["heavy-damage"] if roll.heavy else [])]
            yield Call("damage", rolled.who, given, "What is the result?", answer, working, rules, options)


QUIZ = Quiz(
    makers=(_actions, _difficulty, _dice, _adding, _range, _collision, _harm),
    phases={
        ruleset.piloting_segment: ("obstacle", "the roll for an obstacle"),
        declare_heading: ("piloting", "everyone declares a heading, Piloting and shots"),
        lead_speed: ("speed", "everyone rolls Speed, for range and collisions"),
        fire_segment: ("fire", "the shots are fired"),
    },
    order=["segments", "obstacle-first"],
    catch=["the-catch"],
    decisive={"draws-level": "has closed again from there"},
    runs=lambda beat: beat.rule is lead_speed,
    limits={},
)
