"""The questions that suit every rule set. Each answer is read from what the engine did."""

from collections.abc import Iterator

from chasegame import rulebook
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.chase import Chase
from chasegame.rules.parties.fronting import by_pace, each_fronted, hindmost, party_of
from chasegame.rules.parties.state import ASSIST
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.pieces import Stunt
from chasegame.rules.quiz import YES_OR_NO, Beat, Call, quiz, yes_or_no
from chasegame.rules.route import ObstacleRoll
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import ENDINGS, GONE, WAITING
from chasegame.wording import wording
from chasegame.words import listed

_GOES_ON = "no"
_GRADES = ("failure", "success", "great")
_OVER = {
    "escaped": "No pursuer is left, so the lead has escaped.",
    "outlasted": "That was the last round, so the lead has outlasted them.",
    "caught": "{by} makes the catch.",
    "wrecked": "The lead is disabled, so it is wrecked.",
    _GOES_ON: "Nobody has made the catch, a pursuer is still about, and there are rounds to go.",
}


def _obstacle(beat: Beat) -> Iterator[Call]:
    for who, roll, faces in beat.rolls:
        if isinstance(roll, ObstacleRoll):
            given = [f"In {roll.terrain} terrain, your obstacle roll is {faces[0]}."]
            least = list(roll.results).index(True) + 1
            working = [f"In {roll.terrain} terrain one appears on {least} or more."]
            answer = yes_or_no(roll.read(faces))
            text = "Is there an obstacle?"
            yield Call("obstacle", who, given, text, answer, working, ["obstacle-roll"], YES_OR_NO)


def _next(beat: Beat) -> Iterator[Call]:
    own = quiz(beat.before.rules.name)
    if beat.rule not in own.phases:
        return
    word, label = own.phases[beat.rule]
    done = [own.phases[each.rule] for each in beat.earlier if each.rule in own.phases]
    if (word, label) not in done:
        given = [f"Just done: {done[-1][1]}." if done else "A new round begins."]
        options = dict(sorted(set(own.phases.values()) - set(done[-1:])))
        yield Call("next", NOBODY, given, "What comes next?", word, [], own.order, options)


def _ending(beat: Beat) -> Iterator[Call]:
    chase, own = beat.after, quiz(beat.before.rules.name)
    if not chase.resting or chase.scenario.catch == "overtake":
        return
    beats = [*beat.earlier, beat]
    when = "is at its end" if len(beat.before.coming) <= 2 else "is under way"
    given = [f"Round {chase.round} of {chase.scenario.rounds} {when}."]
    given += filter(None, [own.catches.get(chase.scenario.catch)])
    for who in chase.order:
        words = [
            own.decisive[kind]
            for each in beats
            for kind, event in each.events.items()
            if kind in own.decisive and event.who == who
        ]
        if who != chase.lead:
            was, now = beat.standing(beats[0].after, who), beat.standing(chase, who)
            close = chase.runners[who].in_chase and chase.runners[who].band == beat.guide.bands()[0]
            words.insert(0, f"began the round {was}, and is {now}" if close else f"is {now}")
            words += ["is the lead's escort"] if not chase.pursues(who) else []
        if words := words + (["is disabled"] if chase.runners[who].disabled else []):
            given.append(f"{beat.subject(who)} {'; '.join(words)}.")
    answer = chase.ending.kind if chase.ending else _GOES_ON
    working = [_OVER[answer].format(by=beat.subject(chase.ending.by if chase.ending else NOBODY))]
    rules = [*own.catch, "endings"] if answer in ("caught", _GOES_ON) else ["endings", *own.catch]
    rules += ["ending-order"] if chase.round == chase.scenario.rounds and answer != "outlasted" else []
    options = dict.fromkeys((_GOES_ON, *ENDINGS), "")
    yield Call("ending", NOBODY, given, "Is it over, and how?", answer, working, rules, options)


def _winners(beat: Beat) -> Iterator[Call]:
    chase, scenario = beat.after, beat.after.scenario
    if (
        not chase.ending
        or scenario.catch == "overtake"
        or {each.side for each in scenario.pursuers} == {"pursuer"}
    ):
        return
    sides = listed([f"{each.name} ({each.side})" for each in scenario.pursuers])
    given = [
        f"{beat.subject(chase.lead)} leads, followed by {sides}.",
        _OVER[chase.ending.kind].format(by=beat.subject(chase.ending.by)),
    ]
    if chase.ending.kind == "wrecked":
        culprit = chase.runners[chase.lead].downed_by
        by = [beat.name(who) for who in chase.followers if culprit and chase.runners[who].team == culprit]
        given.append(f"An attack by {by[0]} did it." if by else "No rival's attack did it.")
    team, everyone = chase.ending.team, range(len(scenario.cast))
    answer = frozenset(beat.id(who) for who in everyone if chase.runners[who].team == team)
    rules = ["rivals", "escorts", "endings"]
    yield Call("winners", NOBODY, given, "Who wins?", answer, [], rules, beat.people(everyone))


def _overtaken(beat: Beat) -> Iterator[Call]:
    if event := beat.events.get("overtakes"):
        given = [f"This chase is a race, and {beat.name(event.who)} does what would be a catch."]
        asked = beat.where(event.other, beat.after, given, [], ["overtaken", "races"])
        text = f"{beat.subject(event.other)} was the lead. Where now?"
        yield asked._replace(text=text, working=[f"{beat.subject(event.who)} takes the lead."])


def _latecomer(beat: Beat) -> Iterator[Call]:
    chase = beat.before
    if beat.rule or not chase.round:
        return
    about = [
        beat.name(who)
        for who in chase.followers
        if chase.pursues(who) and chase.runners[who].status not in (GONE, WAITING)
    ]
    for who in chase.followers:
        if chase.runners[who].status == WAITING and (due := chase.runners[who].due):
            given = [
                f"Round {beat.after.round} begins. {beat.subject(who)} is a latecomer, due in round {due}.",
                f"Pursuers still about: {listed(about) or 'none'}.",
            ]
            answer = yes_or_no(beat.after.runners[who].status != WAITING)
            text, rules = f"Is it time to bring {beat.name(who)} on?", ["latecomers", "latecomers-early"]
            yield Call("latecomer", who, given, text, answer, [], rules, YES_OR_NO)


def _place(beat: Beat) -> Iterator[Call]:
    chase = beat.after
    if "takes-exit" in beat.events and (turning := chase.turning) and turning is not chase.place:
        given = [f"{beat.subject(chase.lead)} takes an exit from {chase.place.name} to {turning.name}."]
        places = dict(sorted((place.id, f"{place.terrain} terrain") for place in (chase.place, turning)))
        text = "Which place counts for the rest of this round?"
        yield Call("place", NOBODY, given, text, chase.place.id, [], ["change-of-place"], places)


def _situation(beat: Beat, who: int) -> str:
    chase = beat.before
    mode = chase.runners[who].mode
    words = [
        "on foot" if mode == "foot" else f"a {mode}",
        "in the lead" if who == chase.lead else beat.standing(chase, who),
        *beat.guide.condition(chase, who),
    ]
    card = chase.obstacle
    ahead = f" In the way: {card.name} ({card.size} {card.kind})." if card else ""
    return f"{beat.subject(who)} is to choose ({', '.join(words)}).{ahead}"


def _autopilot(beat: Beat) -> Iterator[Call]:
    if beat.chose and len(verbs := dict.fromkeys(move.verb for move in beat.chose.choice.moves)) > 1:
        choice, rules = beat.chose.choice, beat.before.rules
        answer = rules.autopilot(beat.before, choice).verb
        labels = {verb: beat.label(Move(verb)) for verb in sorted(verbs)}
        options = {verb: (label if label.casefold() != verb else "") for verb, label in labels.items()}
        given = [_situation(beat, choice.who)]
        text = "With no time to think, you leave it to the autopilot. What does it pick?"
        cited = [entry.id for entry in rulebook.topics(rules.name)["autopilot"].rules[1:]]
        yield Call("autopilot", choice.who, given, text, answer, [], cited, options)


def _allowed(beat: Beat) -> Iterator[Call]:
    if not beat.chose:
        return
    chase, choice = beat.before, beat.chose.choice
    offered, words = {move.verb for move in choice.moves}, wording(chase.rules.name)
    # Otherwise the answer may turn on something that the question does not give.
    plain = not (chase.in_last_round() or chase.lead_changes()) and (
        choice.who == chase.lead or chase.pursues(choice.who)
    )
    for verb, rule in quiz(chase.rules.name).limits.items():
        reason = "" if verb in offered else rule_set(chase.rules.name).refusal(chase, choice, verb)
        if verb in choice.menu.maneuvers and plain:
            nearest = [f"{beat.name(who)} {beat.standing(chase, who)}" for who in sorted(chase.followers)]
            given = [_situation(beat, choice.who)]
            if choice.who == chase.lead and not chase.obstacle:
                cover = "cover" if chase.place.cover else "no cover"
                given.append(f"There is {cover} here. Behind: {listed(nearest)}.")
            text = f"Is {words.moves[verb].label} allowed?"
            working = [f'Tell the player: "{reason}"'] if reason else []
            answer = yes_or_no(not reason)
            rules = [rule, *quiz(chase.rules.name).bars(chase, choice.who)]
            yield Call("allowed", choice.who, given, text, answer, working, rules, YES_OR_NO)


def _stunt(beat: Beat) -> Iterator[Call]:
    if beat.rolls and (event := beat.events.get("stunt-works") or beat.events.get("stunt-fails")):
        (who, roll, faces), stunt = beat.rolls[0], event.facts["stunt"]
        assert isinstance(stunt, Stunt)
        given = [f'{beat.subject(who)} tries a Stunt, "{stunt.label}": {roll.explain(faces).brief}.']
        answer, options = _GRADES[roll.read(faces)], dict.fromkeys(_GRADES, "")
        yield Call("stunt", who, given, "How well does it go?", answer, [], ["stunt-check"], options)


def _approach(beat: Beat) -> Iterator[Call]:
    if beat.chose and beat.chose.choice.ask == "approach" and (card := beat.before.obstacle):
        did = f"chooses to {beat.label(beat.chose.move)}"
        if beat.chose.move.verb == "stunt":
            did = f"tries it, and {'succeeds' if 'stunt-works' in beat.events else 'fails'}"
        given = [f"The card for {card.name} has an approach. {beat.subject(beat.who)} {did}."]
        text, answer = "Does the card count in the lead's roll for range?", beat.after.obstacle_for(beat.who)
        yield Call("approach", beat.who, given, text, yes_or_no(answer), [], ["approaches"], YES_OR_NO)


def _members(chase: Chase) -> tuple[str, dict[str, str]]:
    """How well each of a party runs, and their ids."""
    ways, members, running = ways_of(chase.rules.name), chase.scenario.lead.members, party_of(chase).running
    skill = quiz(chase.rules.name).skill
    paces = [
        f"{members[at].name} has {skill(ways.pace(trial))}" for at, trial in each_fronted(chase, running)
    ]
    return f"To run, {listed(paces)}.", {members[at].id: "" for at in running}


def _is_plain(chase: Chase) -> bool:
    """Whether a party's skills alone settle who does what."""
    parts, ranks = party_of(chase).parts, by_pace(chase)
    assisting = all(part.order == ASSIST and not part.down for part in parts)
    unequal = len({each.measure for each in ranks}) == len(ranks) > 1
    return assisting and unequal and not any(each.lags for each in ranks) and not chase.obstacle


def _party(beat: Beat) -> Iterator[Call]:
    chase, members = beat.before, beat.before.scenario.lead.members
    if not _is_plain(chase):
        return
    runs = quiz(chase.rules.name).runs(beat)
    for _, roll, _ in beat.rolls:
        if roll.member and runs and not roll.quiet:
            (paces, ids), text = _members(chase), "Who rolls for the party?"
            yield Call("roller", chase.lead, [paces], text, roll.member, [], ["party", "who-rolls"], ids)
    if (event := beat.events.get("member-taken")) and not beat.rolls:
        (paces, ids), lost = _members(chase), event.facts["members"]
        assert isinstance(lost, tuple)
        given, rules = [f"{beat.subject(event.other)} makes the catch.", paces], ["party-catch", "hindmost"]
        if members[lost[0]].id == members[hindmost(chase)].id:
            yield Call("taken", chase.lead, given, "Who is taken?", members[lost[0]].id, [], rules, ids)


_COMMON = (_next, _obstacle, _latecomer, _allowed, _autopilot, _stunt, _approach)
_AFTERMATH = (_place, _overtaken, _ending, _winners)


def questions(beat: Beat) -> Iterator[Call]:
    """Every call in one step, in the order that a table would meet them."""
    own = quiz(beat.before.rules.name).makers
    for maker in (_party,) if beat.before.party else (*_COMMON, *own, *_AFTERMATH):
        yield from maker(beat)
