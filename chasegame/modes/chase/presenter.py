"""Shows a chase and puts its questions. Every mode that has a chase on show holds one of these."""

import re
from collections.abc import Callable, Mapping, Sequence

from chasegame.analysis import plans
from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan, seated
from chasegame.errors import Refused
from chasegame.modes import preferences, rules_text
from chasegame.modes.chase import prompts, situation
from chasegame.modes.chase.examining import InAChase
from chasegame.modes.chase.forecast import in_full
from chasegame.modes.chase.habits import habit, usual_offer
from chasegame.modes.chase.hint import hint
from chasegame.modes.chase.mapping import route_map
from chasegame.modes.chase.offers import Offer, one_by_one, whole
from chasegame.modes.chase.parsing import Parser, Understood, for_crew, listed_offer, possible
from chasegame.modes.chase.review import Coach
from chasegame.modes.chase.scene import is_a
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.why import why
from chasegame.modes.commands import Command, Run
from chasegame.modes.examining import Surroundings
from chasegame.modes.matching import as_thrown, word
from chasegame.modes.mode import Ask, Mode
from chasegame.modes.preferences import DETAILS, Detail
from chasegame.modes.shown import MOST_ROWS, Chart, End, Mistake, Prompt
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.runner import UNCALLED
from chasegame.rules.terms import GONE, WAITING
from chasegame.rules.turn import SPECIAL, turn_for
from chasegame.story.shown import Line, Track
from chasegame.words import counted

_RECAP = 6  # lines of story shown on coming back to a game


class Presenter:
    def __init__(self, mode: Mode, session: Session) -> None:
        self.mode, self.session, self.coach = mode, session, Coach(session)
        self.said: Sequence[str] = ()  # of the position, this round
        self.detail: Detail = "full" if mode.audience.scripted else preferences.detail()
        self._steps = False
        self._skipping = False  # to the ending, or to where the player comes in
        self._exits: Sequence[str] = ()  # as last listed
        self._last: tuple[str, Track] | None = None  # the place of the last round shown, and its track
        self._reconsidered: Choice | None = None  # a question that the player's plan had answered
        self._half_made: tuple[int, str] | None = None  # the lines told, and the question, at a bare stunt
        self.listed: Sequence[Plan] = ()  # at the last question, with what Enter means first
        self.whole = False  # it asks for whole plans, and not the rules' own questions

    def switch(self, session: Session) -> None:
        self.session, self.coach = session, Coach(session)
        self._skipping, self._exits, self._last = False, (), None

    @property
    def brief(self) -> bool:
        return self.whole and self.detail != "full"

    def track(self, chase: Chase) -> Track:
        return situation.track(self.session, chase, self.brief)

    def show(self, lines: Sequence[Line]) -> None:
        shown, session = self.mode.shown, self.session
        for line in lines:
            if line.chase:
                self._open_round(line.chase)
            elif self._skipping and line.ending:
                self._skipping = False
                shown += [
                    Line("story", f"The chase goes on without you, to round {session.chase.round}."),
                    line,
                ]
            elif self._skipping:
                continue
            elif not self.brief:
                shown.append(line._replace(briefer=()))
            elif line.kind != "dice":
                shown.append(line)
            elif self.detail == "dice" and line.brief:
                shown.append(line._replace(text=line.brief))

    def _misses(self, chase: Chase) -> bool:
        """Whether the player is out of this round, for good or as a latecomer."""
        settings = self.session.settings
        if not self.brief or settings.player == NOBODY:
            return False
        runner = chase.runners[settings.player]
        if runner.status == WAITING:
            return runner.due > chase.round and not settings.manual
        return runner.status == GONE and runner.due != UNCALLED

    def _open_round(self, chase: Chase) -> None:
        session, shown = self.session, self.mode.shown
        self.said, missed, self._skipping = (), self._skipping, self._misses(chase)
        if chase.round == 1:
            cast = (
                situation.weaknesses(session) if self.brief else "\n".join(situation.introductions(session))
            )
            shown += [Line("cast", cast)] if cast else []
            self._last = None
        if self._skipping:
            return
        if missed:
            shown.append(Line("story", f"The chase runs without you until round {chase.round}."))
        place, last = self._last if self._last and self.brief else ("", None)
        track = situation.track(session, chase, self.brief, settled=place == chase.place.id)
        self._last = chase.place.id, track
        if last:
            told = self.detail == "dice" or track.kit == last.kit  # a line of dice tells each change
            same_lead = track.lead == last.lead == session.narrator.party(chase.lead).name
            track = track._replace(kit=[] if told else track.kit, same_lead=same_lead)
        shown.append(track)

    def _bring_track_down(self) -> None:
        """If people have moved since this round's heading, its track goes by the question, and is of now."""
        shown = self.mode.shown
        tracks = [(at, each) for at, each in enumerate(shown) if isinstance(each, Track)]
        if not (self.brief and tracks):
            return
        (at, then), now = tracks[-1], self.track(self.session.chase)
        if (then.lead, then.bands, then.absent) != (now.lead, now.bands, now.absent):
            shown[at] = then._replace(lead="")
            same_lead = then.same_lead and then.lead == now.lead
            shown.append(now._replace(heading="", kit=then.kit and now.kit, same_lead=same_lead))

    def recap(self) -> None:
        """For a loaded game."""
        session = self.session
        told = [line for line in session.record.lines[1:] if line.kind in ("story", "note")]
        self.mode.shown += [Line("title", session.scenario.title), *told[-_RECAP:]]
        self.mode.shown.append(self.track(session.chase))
        if session.cut_short:
            changed = "A rule has changed since this save, so its last round goes on from where they part."
            self.mode.shown.append(Mistake(changed))

    def rewound(self, message: str) -> bool:
        self.said, self._skipping = (), False
        self.mode.info(message)
        self.mode.shown.append(self.track(self.session.chase))
        return True

    def announce(self) -> None:
        session, chase = self.session, self.session.chase
        ending = chase.ending
        assert ending
        data: dict[str, object] = {"winner": ending.winner, "ending": ending.kind, "rounds": chase.round}
        if ending.by != NOBODY or (chase.lead_changes() and ending.kind != "wrecked"):
            data["by"] = session.scenario.cast[chase.lead if ending.by == NOBODY else ending.by].id
        if session.settings.player == NOBODY:
            verdict = "The lead's side wins" if ending.winner == "lead" else "The pursuers win"
        else:
            verdict = "You win" if session.won else "You lose"
        player, text = session.settings.player, f"{verdict}, after {counted(chase.round, 'round')}."
        data["stars"] = stars = ending.stars_for(chase.runners[max(player, 0)].team)
        if ending.named:
            data["named"] = ending.named.id
        if session.scenario.endings and player != NOBODY:
            text += f" {counted(stars, 'star')} of {MOST_STARS}."
        self.mode.shown.append(End(text, data))

    def follows_plan(self) -> bool:
        """Answers the question in hand, if a plan or a standing order does."""
        session, choice = self.session, self.session.question
        if not isinstance(choice, Choice):
            return False
        if self.whole:
            planned, _ = session.standing.planned(choice)
            move, session.standing = session.standing.answer(
                session.opponents, session.chase, choice, session.hasty
            )
            if planned and not move:
                self._reconsidered = choice
        else:
            move, session.standing = session.standing.planned(choice)
            move = move or session.standing.obeyed(session.opponents, session.chase, choice, session.hasty)
        if move:
            session.answer(move, typed=False)  # so that one undo takes back the plan
        return move is not None

    def offers(self, choice: Choice) -> list[Offer]:
        session = self.session
        turn = turn_for(session.settings.rules)
        starts = choice.ask in (*turn.decisions, *session.wording.actions) and choice.seat == PILOT
        midway = session.standing.stepping and choice.ask != turn.planned[0]
        if (
            self.whole
            and starts
            and not (session.standing.asks or midway)
            and ((found := whole(session, choice))[1:] or session.hasty)
        ):
            return found
        return one_by_one(session, choice)

    def news(self, prompt: Prompt, offers: Sequence[Offer] = ()) -> Prompt:
        """Says each thing about the position once a round, and where the exits lead once a place."""
        taken = [
            route.exit_named(each.part.chase, each.main.what) for each in offers if each.main.verb == "take"
        ]
        exits = situation.ways_out(self.session.chase, taken)
        fresh, self._exits = [line for line in exits if line not in self._exits], exits or self._exits
        said, self.said = self.said, (*prompt.context, *prompt.warnings)
        news = (" " if self.brief else " · ").join(
            line for line in (*fresh, *prompt.context) if line not in said
        )
        warnings = [line for line in prompt.warnings if line not in said]
        return prompt._replace(context=[news] if news else [], warnings=warnings)

    def ask_choice(
        self, choice: Choice, commands: Mapping[str, Command], make: Callable[[Plan], None]
    ) -> Ask:
        session, offers = self.session, self.offers(choice)
        if self.mode.audience.scripted:
            usual = habit(session, choice)
            prompt = prompts.for_scripts(
                session, choice, offers, ", ".join(map(session.chase.command, usual))
            )
            prompt = prompt._replace(context=[*prompt.context, *prompts.of_default(session, choice, usual)])
        else:
            self._bring_track_down()
            default = usual_offer(session, choice, offers[:MOST_ROWS])
            usual, prompt = (
                default.plan,
                self.news(prompts.for_people(session, choice, offers, default, self.detail), offers),
            )
            prompt = prompt._replace(context=[*prompt.context, *self._why_again(choice)])
        prompt = prompt._replace(words=self.completions())
        self.listed = [*filter(None, dict.fromkeys([usual, *(each.plan for each in offers)]))]
        session.figures = {each.key: each.known for each in offers}
        return Ask(prompt, lambda text: make(self.read(choice, offers, text) if text else usual), commands)

    def _why_again(self, choice: Choice) -> list[str]:
        """For a question that the player has just answered."""
        half_made, self._half_made = self._half_made, None
        if half_made == (len(self.session.record.lines), choice.ask):
            return ["That is declared. Now choose what you do as well."]
        if choice is self._reconsidered:
            left = "you still have your action" if choice.ask == "action" else "you may choose again"
            return [f"That changes things, and {left}."]
        return []

    def completions(self) -> list[str]:
        return [
            f"examine {each.name.casefold().removeprefix('the ')}"
            for each in self.around.subjects()
            if each.near
        ]

    def read(self, choice: Choice, offers: Sequence[Offer], text: str) -> Plan:
        """The plan that a line comes to. Raises Refused."""
        session, turn, standing = self.session, turn_for(self.session.settings.rules), self.session.standing
        piped = self.whole and not self.mode.audience.live and choice.ask == turn.planned[0]
        picked = listed_offer(text, offers, not self.mode.audience.scripted)
        if picked and not (piped and text.casefold() == session.chase.command(picked.move)):
            return picked.plan
        if choice.ask == "attitude" and (numbered := re.fullmatch(r"(\d+)[, ]+(\D+)", text)):  # "2 carefully"
            row = listed_offer(numbered[1], offers)
            text = f"{session.chase.command(row.main)}, {numbered[2]}" if row else text
        parser = Parser(session, choice, offers)
        said = parser.read(text)
        if for_crew(said, choice, turn.planned):
            name = session.guide.asking(*said.parts[0])
            raise Refused(f"That is for {name} to do, after your own move.")
        apart = self.whole and choice.ask in turn.decisions and choice.ask not in turn.planned
        if apart and all(part.choice.menu is not choice.menu for part in said.parts):
            raise Refused(f"That comes later in the round. {possible(offers)}")
        here = not said.wanted[1:] and said.parts[0].choice.menu is choice.menu
        declares = "plan" in session.wording.repeats.values() and choice.ask in turn.planned
        # Piped input in the rules' own words is ready for the rest of the rules' own questions.
        literal = all(wish.literal and wish.verb != "stunt" for wish in said.wishes)
        self._steps = piped and ((literal and (here or declares)) or (here and choice.ask in turn.alone))
        midway = standing.stepping and choice.ask != turn.planned[0]
        if self.whole and not (self._steps or midway or standing.asks or (here and choice.ask in turn.alone)):
            return self._whole(parser, said)
        shortened = here and said.wanted[0].verb[:-1].startswith(text.casefold())
        if declares and not (standing.asks or shortened):
            return said.declared
        return said.wanted if here else self._fitted(*plans.as_given(parser.parts, said.wanted))

    def _whole(self, parser: Parser, said: Understood) -> Plan:
        """One move means the plan that the list gives it, whose figures the player has seen."""
        session, (wish, *more) = self.session, said.wishes
        if not (more or wish.times or is_a("holds", wish.verb)):
            aimed = wish._replace(targets=[said.wanted[0].target])
            for offer in parser.offers:
                if aimed.fits(offer.main, offer.part.choice.seat):
                    return offer.plan
        opponents = None if session.hasty else session.opponents
        return self._fitted(*plans.completed(parser.parts, said.wanted, opponents, session.standing.narrowed))

    def _fitted(self, option: plans.Option, left: Sequence[Move]) -> Plan:
        if left:
            raise Refused(f"There is no room for {self.session.chase.command(left[0])} in the same turn.")
        return option.plan

    def make(self, plan: Plan) -> None:
        session, choice = self.session, self.session.question
        if not plan:
            raise Refused("Type a number or a move, or help.")
        assert isinstance(choice, Choice)
        standing, steps, self._steps = session.standing, self._steps, False
        if steps or choice.ask == turn_for(session.settings.rules).planned[0]:
            standing = standing._replace(stepping=steps)
        session.standing = standing.decided(session.chase, choice, plan[1:])
        self._half_made = (len(session.record.lines), choice.ask) if plan[-1].verb in SPECIAL else None
        session.answer(seated(plan[0], PILOT))

    def ask_throw(self, throw: Throw, commands: Mapping[str, Command]) -> Ask:
        def take(text: str) -> None:
            if text.casefold() in ("", "roll"):
                self.session.roll_for_me()
            else:
                self.session.answer(throw.roll.parse(as_thrown(text)))

        return Ask(prompts.for_throw(self.session, throw), take, commands)

    @property
    def commands(self) -> dict[str, Run]:
        """Those that change nothing."""

        def asked(name: str) -> Run:
            return lambda text: self.around.commands[name](text)

        return {
            **{name: asked(name) for name in Surroundings(self.mode.info, list).commands},
            "look": self._look,
            "inventory": lambda text: self.around.inventory(text),
            "score": lambda text: self.around.score(text),
            "map": lambda _: self.mode.shown.append(route_map(self.session.chase)),
            "status": self.status,
            "odds": self._odds,
            "why": lambda _: self.mode.info(*why(self.session)),
            "hint": self._hint,
            "detail": self._detail,
            "rules": lambda topic: self.mode.info(rules_text.look_up(self.session.settings.rules, topic)),
            "review": self.review,
        }

    @property
    def around(self) -> InAChase:
        return InAChase(self.mode, self.session, self.offers)

    def help(self, topic: str, commands: Mapping[str, Command]) -> None:
        self.mode.help(topic, commands, self.commands["rules"])

    def _look(self, text: str) -> None:
        if text:
            self.around.examine(text)
            return
        track = situation.track(self.session, self.session.chase)
        self.mode.info(track.heading, track.sentence, *situation.look(self.session, self.session.chase))

    def status(self, _: str) -> None:
        session = self.session
        heading = situation.track(session, session.chase).heading
        self.mode.info(heading, *situation.status(session, session.chase), f"Seed {session.settings.seed}.")

    def _choice(self) -> Choice:
        if not isinstance(choice := self.session.question, Choice):
            raise Refused("There is no choice to make just now.")
        return choice

    def _odds(self, _: str) -> None:
        choice, lines = self._choice(), []
        for option in self.offers(choice):
            lines.append(" · ".join(filter(None, (f"{option.scene} ({option.command})", option.note))))
            lines += [f"  {line}" for line in in_full(option)]
        self.mode.info(
            *lines, "Ranges leave out others' stunts and attacks. A catch counts any that would bring it."
        )

    def _detail(self, text: str) -> None:
        if text:
            self.detail = word(text, DETAILS, "level of detail")
            preferences.keep_detail(self.detail)
        self.mode.info(f"Detail is {self.detail}. The levels are story, dice and full.")

    def _hint(self, _: str) -> None:
        choice = self._choice()
        self.mode.shown.append(hint(self.session, self.offers(choice), self.mode.audience.scripted))

    def review(self, _: str = "") -> None:
        session, review = self.session, self.coach.review(reasons=True)
        whose = f"The chance of {session.scenario.lead.name}'s side"
        if review.chart:
            self.mode.shown.append(
                Chart(whose if session.settings.player == NOBODY else "Your chance of winning", review.chart)
            )
        self.mode.info(*review.remarks)

    def debrief(self) -> None:
        """The review in a few lines, so that the ending stays on the screen."""
        if summary := self.coach.review().summary:
            self.mode.info(summary)

    def await_chances(self) -> None:
        self.session.study.make(self.session.matchup(self.session.settings.player), at_once=True)
