"""`tutorial` and `drill`."""

import json
from argparse import Namespace

from chasegame.commands.flags import rule_set_named, seed_or_fresh
from chasegame.modes.lessons import lessons
from chasegame.modes.lessons.drill import Drill
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.tutorial import Tutorial
from chasegame.ui.driver import drive, open_screen
from chasegame.ui.output import complain, say


def tutorial(args: Namespace) -> int:
    if not args.list:
        wanted = " ".join(args.lesson)
        if args.rules:
            wanted = lessons.under(rule_set_named(args.rules), wanted)
        screen = open_screen(args.plain, args.json)
        drive(Tutorial(screen.audience, wanted), screen)
        return 0
    report = ReportCard(complain)
    rows = [
        {"id": each, "course": course, "title": lessons.title(each), "state": report.state(each)}
        for each, course in lessons.course_of().items()
    ]
    say(json.dumps(rows) if args.json else lessons.syllabus(report), wrap=not args.json)
    return 0


def drill(args: Namespace) -> int:
    screen, seed = open_screen(args.plain, args.json), seed_or_fresh(args.seed)
    drive(Drill(screen.audience, rule_set_named(args.rules), seed, " ".join(args.topic)), screen)
    return 0
