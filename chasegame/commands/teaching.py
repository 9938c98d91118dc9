"""`tutorial` and `drill`."""

import json
from argparse import Namespace
from contextlib import suppress

from chasegame.engine.seeds import fresh_seed
from chasegame.errors import Misuse
from chasegame.rules import sets
from chasegame.rules.endings import winner
from chasegame.teaching import lessons
from chasegame.teaching.drills import Deck
from chasegame.teaching.report_card import ReportCard
from chasegame.ui.drill import Drill
from chasegame.ui.screens.menus import select
from chasegame.ui.screens.output import complain, say
from chasegame.ui.screens.screen import Prompt, Quit, Row, Screen, open_screen
from chasegame.ui.tutor import Leave, Tutor
from chasegame.words import counted, fold, listed


def tutorial(args: Namespace) -> int:
    report = ReportCard(complain)
    name = lessons.find(report, " ".join(args.lesson))
    if args.list:
        rows = [
            {"id": each, "course": course, "title": lessons.title(each), "state": report.state(each)}
            for each, course in lessons.course_of().items()
        ]
        say(json.dumps(rows) if args.json else lessons.syllabus(report), wrap=not args.json)
    else:
        teach(open_screen(args.plain, args.json), report, name)
    return 0


def teach(screen: Screen, report: ReportCard, name: str) -> None:
    """From this lesson on, until the learner leaves or a script's lesson ends."""
    try:
        while name:
            report.open(name)
            tutor = Tutor(screen, lessons.lesson(name), report)
            try:
                tutor.run()
            except Leave as leaving:
                name = leaving.lesson
                continue
            report.finish(name)
            _announce(screen, tutor)
            if screen.scripted:
                return
            name = _what_next(screen, report, name)
        more = "Keep your hand in with `chasegame drill`, or run a chase for friends with `chasegame table`."
        screen.end(f"No lessons are left. {more} `chasegame tutorial --list` shows them all.", {})
    except (Quit, KeyboardInterrupt):
        if report.kept and not screen.scripted:
            with suppress(OSError):  # the terminal may be gone
                screen.info("Your place is kept. To go on: chasegame tutorial")


def _announce(screen: Screen, tutor: Tutor) -> None:
    chase = tutor.session.chase
    data: dict[str, object] = {"lesson": tutor.lesson.id, "right": tutor.right, "asked": tutor.asked}
    if chase.ending:
        data |= {"winner": winner(chase), "ending": chase.ending, "rounds": chase.round}
    score = f", with {tutor.right} of {counted(tutor.asked, 'call')} right" * bool(tutor.asked)
    screen.end(f"Lesson done{score}.", data)


def _what_next(screen: Screen, report: ReportCard, finished: str) -> str:
    if not (following := lessons.upcoming(report, finished)):
        return ""
    rows = [Row("next", lessons.title(following)), Row("repeat", "This lesson again")]
    courses, here = lessons.courses(), lessons.course_of()
    if here[following] != here[finished] or finished == next(iter(here)):
        rows += [
            Row(name, course.title)
            for name, course in courses.items()
            if name != here[following] and not all(map(report.is_behind, course.lessons))
        ]
    chosen = select(
        screen, Prompt("lesson", "What next", [*rows, Row("lessons", "Pick any"), Row("quit")], "next")
    )
    if chosen == "quit":
        raise Quit
    if chosen == "lessons":
        rows = [Row(name, lessons.title(name), report.state(name)) for name in here]
        return select(screen, Prompt("lesson", "Which lesson", rows, following))
    return {"next": following, "repeat": finished}.get(chosen) or lessons.find(report, chosen)


def drill(args: Namespace) -> int:
    known = list(sets.forms())
    rules = fold(args.rules) if args.rules else known[0]
    if rules not in known:
        raise Misuse(f'There is no rule set called "{args.rules[:60]}". Use {listed(known, "or")}.')
    seed = fresh_seed() if args.seed is None else args.seed
    deck = Deck(rules, seed, ReportCard(complain), " ".join(args.topic))
    Drill(open_screen(args.plain, args.json), deck).run()
    return 0
