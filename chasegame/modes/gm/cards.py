"""A card of moves for each player, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Template

from chasegame import rulebook
from chasegame.errors import Misuse
from chasegame.folders import shipped
from chasegame.forms.keys import omitting
from chasegame.modes.gm.sheets import inline, page, table
from chasegame.rules import readymade, stunts, things
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.parties import fronting, roster
from chasegame.rules.parties.state import FIGHT, LEAD
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.pieces import Stunt
from chasegame.rules.referee import Person, referee_for
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Entrant
from chasegame.scenario import party
from chasegame.scenario.loader import from_data
from chasegame.wording import wording
from chasegame.words import capital


def cards(chase: Chase, people: Sequence[Person]) -> list[str]:
    """With each runner as its things now leave it, but with no harm and no attitude."""
    fresh = Chase(chase.scenario, rule_set(chase.rules.name))
    fresh.world, fresh.lead = chase.world, chase.lead
    things.refit(fresh)
    runners = dict.fromkeys(who for who, _ in people if not fresh.runners[who].hazard)
    return [card for who in runners for card in _cards_of(fresh, who, chase, people)]


def _cards_of(fresh: Chase, who: int, now: Chase, people: Sequence[Person]) -> Iterator[str]:
    rules = fresh.rules.name
    if not (now.party and who == LEAD):
        yield _card(
            fresh, who, fresh.scenario.cast[who], _rows(fresh, who), stunts.repertoire(fresh, who).values()
        )
        return
    wanted = [at for at in now.party.present if Person(LEAD) in people or Person(LEAD, at + 1) in people]
    for member, trial in fronting.each_fronted(fresh, wanted):
        own = roster.by_itself(fresh, member)
        ways, words = ways_of(rules), _words(rules, "party")
        if not ways.armed(own.runners[LEAD].sheet):
            del words[FIGHT]
        orders = [
            (wording(rules).moves[verb].label, ways.stand(trial).needs() if verb == "stand" else "", text)
            for verb, text in words.items()
        ]
        yield _card(
            own,
            LEAD,
            fresh.scenario.lead.members[member],
            [*_rows(own, LEAD), *orders],
            stunts.repertoire(trial, LEAD).values(),
        )


def _words(rules: str, part: str) -> dict[str, str]:
    figures = rulebook.figures(rules)
    return {
        verb: Template(text).substitute(figures)
        for verb, text in shipped(f"reference/{rules}")["cards"].get(part, {}).items()
    }


def _rows(chase: Chase, who: int) -> list[tuple[str, str, str]]:
    rules = chase.rules.name
    words = _words(rules, "anyone") | _words(rules, "lead" if who == chase.lead else "follower")
    moves = referee_for(rules).moves(chase, who)
    return [(wording(rules).moves[verb].label, roll, words[verb]) for verb, roll in moves.items()]


def _card(
    chase: Chase,
    who: int,
    entrant: Entrant,
    rows: list[tuple[str, str, str]],
    tricks: Iterable[Stunt] = (),
) -> str:
    """A stunt that waits on some turn of the story is left for the game master to offer."""
    for stunt in tricks:
        if stunt.fits(chase.world.held) and not (stunt.places or stunt.round or stunt.from_round):
            roll = stunts.roll_for(chase, who, stunt)
            if roll or not stunt.checks:
                rows = [
                    *rows,
                    (
                        stunt.label,
                        roll.needs() if roll else "",
                        "A free stunt." if stunt.free else "A stunt.",
                    ),
                ]
    lines = guide_to(chase.rules.name).sheet(chase, who)
    return page(
        [
            f"### {inline(capital(entrant.name))}",
            "\n".join(f"- {inline(line)}" for line in lines),
            table(("Move", "Roll", "What it does"), rows),
        ]
    )


def for_file(path: Path, rules: str | None) -> tuple[str, list[str]]:
    """A file of runners may end up on either side, so each card has the moves of both. Gives the set too."""
    brought = party.load(path)
    entries = [omitting(each, "replaces", "vital", "stunts") for each in brought.entries]
    lead = {"use": next(iter(readymade.runners())), "id": "(quarry)" + "!" * 50}
    places = [{"id": "here", "name": "here", "terrain": "open"}]
    data = {
        "title": "Cards",
        "skills": list(brought.skills),
        "lead": lead,
        "pursuers": entries,
        "places": places,
    }
    scenario = from_data(path.stem, data)
    if (rules := rules or scenario.supported[0]) not in scenario.supported:
        raise Misuse(f"Not everyone in {path} has a {rules} sheet. Try --rules {scenario.supported[0]}.")
    chase, found = Chase(scenario, rule_set(rules)), []
    for who in chase.followers:
        (leading := chase.copy()).lead = who
        ahead, behind = _rows(leading, who), _rows(chase, who)
        rows = [row if row in behind else (f"{row[0]} (in the lead)", *row[1:]) for row in ahead]
        found.append(
            _card(chase, who, scenario.cast[who], rows + [row for row in behind if row not in ahead])
        )
    return rules, found
