"""`rules`."""

import json
from argparse import Namespace

from chasegame import rulebook
from chasegame.commands.flags import rule_set_named
from chasegame.errors import Misuse
from chasegame.modes import rules_text
from chasegame.ui.output import deliver, say
from chasegame.words import fold


def _sheet(args: Namespace, name: str) -> str:
    if args.prep is not None:
        from chasegame.commands.prep import prep

        return prep(args, args.rules and name)
    if args.html:
        from chasegame.modes.gm.printing import html

        return html(f"Chases: the {name} rules", name)
    from chasegame.modes.gm import reference, sheets

    return reference.reference(name) if args.reference else sheets.everything()


def rules(args: Namespace) -> int:
    name, query = rule_set_named(args.rules), " ".join(args.topic)
    if args.output and args.output.suffix.casefold() in (".html", ".htm"):
        if args.all or args.json:
            flag, ending = ("--all", ".md") if args.all else ("--json", ".json")
            raise Misuse(f"{flag} does not write a web page. Give the file the ending {ending}.")
        args.html = True
    sheets = [
        args.all,
        args.prep is not None,
        (args.reference or args.html) and not (args.html and args.prep),
    ]
    if sum(sheets) + bool(query) > 1:
        raise Misuse(
            "Give just one of a topic, --reference, --prep and --all. To pick a set, use --rules SET."
        )
    if args.prep is None and (args.party or args.seat or args.people):
        raise Misuse("--with, --as and --people go with --prep.")
    if any(sheets):
        text = _sheet(args, name)
        deliver(json.dumps({"html" if args.html else "markdown": text}) if args.json else text, args.output)
    elif args.output:
        raise Misuse("--output goes with --reference, --prep or --all.")
    elif args.json:
        topics = [
            {
                "id": topic.id,
                "title": topic.title,
                "rules": [{"id": entry.id, "tag": entry.tag, "text": entry.text} for entry in topic.rules],
            }
            for topic in (rules_text.found(name, query) if fold(query) else rulebook.topics(name).values())
        ]
        say(json.dumps({"rules": name, "topics": topics}), wrap=False)
    else:
        say(rules_text.look_up(name, query))
    return 0
