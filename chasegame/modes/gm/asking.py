"""The table's prompts: for one person's question, or for several people's at once."""

from collections.abc import Sequence

from chasegame.analysis import plans
from chasegame.engine.game import Chose, Throw
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase import prompts, situation
from chasegame.modes.chase.labels import by_the_rules
from chasegame.modes.chase.offers import one_by_one
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.scene import is_a
from chasegame.modes.gm.rehearsal import Asked
from chasegame.modes.gm.results import signed
from chasegame.modes.shown import Prompt, Row
from chasegame.rules.referee import Person
from chasegame.rules.turn import Part
from chasegame.words import capital, listed, uncapital


def _usual(asked: Asked) -> str:
    return ", ".join(map(asked.session.chase.command, asked.usual))


def _shots(asked: Asked) -> list[str]:
    """Those that are declared along with this answer, and so get no question of their own."""
    session, choice = asked.session, asked.question
    if not isinstance(choice, Choice) or session.wording.repeats.get(choice.ask) != "plan":
        return []
    later = [move for part in plans.parts_from(session.chase, choice)[1:] for move in part.choice.moves]
    aims = (move._replace(what="") for move in later if is_a("attacks", move.verb))
    return list(dict.fromkeys(map(session.chase.command, aims)))


def by_person(group: Sequence[Asked]) -> dict[Person, list[Asked]]:
    found: dict[Person, list[Asked]] = {}
    for each in group:
        found.setdefault(each.person, []).append(each)
    return found


def standing(group: Sequence[Asked]) -> str:
    """Everyone's usual answer, in the order in which they are asked."""
    return ", ".join(f"{each.session.people[each.person].name} {_usual(each)}" for each in group)


def _roll(asked: Asked) -> str:
    _, throw, session, _, other = asked
    assert isinstance(throw, Throw)
    roll, twin = throw.roll, (other or throw).roll
    against, same = (each.explain([1] * len(each.dice)).against for each in (roll, twin))
    words = roll.label if roll.label == twin.label else f"{roll.name}, with any help"
    words += f" against {against}" if against and against == same else ""
    for entry in session.game.begun:  # where nobody was asked, say what the move is
        if isinstance(entry, Chose) and entry.choice.who == throw.who and not entry.choice.moves[1:]:
            words = f"{by_the_rules(session, Part(session.chase, entry.choice), entry.move)}: {words}"
    words += f" ({roll.handful()})" if roll.dice == twin.dice else ""
    return words if asked.person.who == NOBODY else signed(session.name(*asked.person), words, ", ")


class Asker:
    def __init__(self, view: Presenter) -> None:
        self.view, self.scripted = view, view.mode.audience.scripted
        self._explained: set[object] = set()

    def _once(self, what: object, words: str) -> list[str]:
        fresh = what not in self._explained
        self._explained.add(what)
        return [words] if fresh else []

    def prompt(self, group: Sequence[Asked], together: bool) -> Prompt:
        """With `together`, Enter goes for everyone."""
        first = group[0]
        if self.scripted or len(by_person(group)) == 1:
            return (
                self._choice(first, first.question)
                if isinstance(first.question, Choice)
                else self._throw(first, first.question)
            )
        prompt = self._rolls(group) if isinstance(first.question, Throw) else self._choices(group)
        name = "first" if first.person.who == NOBODY else first.session.people[first.person].id
        alone = f"{name}: {_usual(first) or 'roll'}"
        ids = [first.session.people[each].id for each in by_person(group) if each.who != NOBODY]
        return prompt._replace(default=prompt.default if together else alone, words=[*ids, "all"])

    def _choice(self, asked: Asked, choice: Choice) -> Prompt:
        session, chase = asked.session, asked.session.chase
        if self.scripted:
            prompt = prompts.for_scripts(session, choice, self.view.offers(choice), _usual(asked))
        else:
            rows = [
                Row(each.command, (each.label if each.label.casefold() != each.command else ""), each.note)
                for each in one_by_one(session, choice)
            ]
            context = situation.intentions(session, chase, choice.who)
            prompt = self.view.news(
                Prompt(choice.ask, "", rows, _usual(asked), context, situation.warnings(session, chase))
            )
        crew, words = session.guide.asking(chase, choice), session.wording.asks[choice.ask]
        name = (
            f"{session.name(choice.who)} ({crew})" if crew and self.scripted else session.name(*asked.person)
        )
        return self._by(asked, prompt._replace(label=f"{name}, {uncapital(words)}"))

    def _throw(self, asked: Asked, throw: Throw) -> Prompt:
        prompt = self._by(asked, prompts.for_throw(asked.session, throw))
        return (
            prompt
            if self.scripted
            else prompt._replace(label=_roll(asked), context=self._how_to_throw(throw))
        )

    def _by(self, asked: Asked, prompt: Prompt) -> Prompt:
        person = None if asked.person.who == NOBODY else asked.session.people[asked.person].id
        return prompt._replace(data={**prompt.data, "person": person})

    def _how_to_throw(self, throw: Throw) -> list[str]:
        roll = throw.roll
        how = f"Throw {roll.wanted()}. Or type the total, like ={roll.total_like()}. Enter rolls for you."
        return self._once(len(roll.dice) > 1, how)

    def _rolls(self, group: Sequence[Asked]) -> Prompt:
        named = [each for each in group if each.person.who != NOBODY and isinstance(each.question, Throw)]
        example = " ".join(
            f"{each.session.people[each.person].id} {roll.total_like() if roll.dice[1:] else face}"
            for each, face in zip(reversed(named), (13, 4), strict=False)
            if isinstance(each.question, Throw) and (roll := each.question.roll)
        )
        how = self._once(
            "rolls", f"Give the dice by name, in any order: {example}. After = they are a total."
        )
        return Prompt(
            "rolls", "Rolls", default="roll", context=[*(f"  {_roll(each)}" for each in group), *how]
        )

    def _choices(self, group: Sequence[Asked]) -> Prompt:
        (_, choice, session, *_), last = group[0], group[-1]
        assert isinstance(choice, Choice)
        chase, people = session.chase, by_person(group)
        others = chase.copy()
        others.followers = tuple(who for who in chase.followers if Person(who) not in people)
        told = situation.intentions(session, others, choice.who), situation.warnings(session, chase)
        news = self.view.news(Prompt(choice.ask, "", (), "", *told))
        alike: dict[str, list[str]] = {}
        for person, own in people.items():
            moves = [
                each.command + (f" ({each.label})" if each.move.verb == "stunt" else "")
                for asked in own
                if isinstance(asked.question, Choice)
                for each in one_by_one(asked.session, asked.question)
                if each.plan[0] != asked.usual[0]
            ]
            moves += [each for asked in own for each in _shots(asked)]
            usual = ", ".join(map(_usual, own))
            alike.setdefault(f"{usual}, or else {' · '.join(moves)}", []).append(session.people[person].name)
        lines = [f"  {capital(listed(names))}: {words}" for words, names in alike.items()]
        assert isinstance(last.question, Choice)
        example = f"{session.people[last.person].id} {last.session.chase.command(last.question.moves[-1])}"
        if is_routine(group):
            lines, label, default = [capital(standing(group))], f"Any change of {choice.ask}", "same"
        elif choice.ask in (*session.wording.actions, "crew"):
            label, default = "Anyone doing something special", "nobody"
        else:
            label, default = session.wording.asks[choice.ask], "same"
        return news._replace(
            label=label, default=default, context=[*news.context, *lines, *self.how_to_choose(group, example)]
        )

    def how_to_choose(self, group: Sequence[Asked], example: str = "") -> list[str]:
        if not is_routine(group):
            return self._once("choices", f"Name those who do, and the rest carry on: {example}")
        _, choice, session, *_ = group[-1]
        assert isinstance(choice, Choice)
        first, last, name = choice.moves[0].verb, choice.moves[-1].verb, session.people[group[-1].person].id
        letters = " ".join((last, first)[at % 2][0] for at in range(len(group)))
        ways = f"all {last}, or {name} {first}, or one each in that order: {letters}"
        if not group[1:]:
            return self._once("routine", f"It stands until you type another, such as {first}.")
        return self._once("routine", f"These stand until you change them: {ways}")


def is_routine(group: Sequence[Asked]) -> bool:
    """Whether these are standing answers, given before anything is known of the round."""
    if not group or not isinstance(choice := group[0].question, Choice):
        return False
    session = group[0].session
    return choice.ask in session.wording.repeats and session.chase.awaits(session.chase.rules.obstacle_step)
