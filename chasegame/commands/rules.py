"""`rules`."""

import json
from argparse import Namespace

from chasegame import rulebook
from chasegame.errors import Misuse
from chasegame.modes import rules_text
from chasegame.rules import sets
from chasegame.ui.output import deliver, say
from chasegame.words import fold, listed


def rule_set_named(name: str | None) -> str:
    names = list(sets.forms())
    if name is not None and fold(name) not in names:
        raise Misuse(f"There is no rule set called {name}. Use {listed(names, 'or')}.")
    return fold(name or names[0])


def _markdown(args: Namespace, name: str) -> str:
    from chasegame.modes.gm import reference, sheets
    from chasegame.modes.gm.prep import Prep
    from chasegame.scenario import library

    if args.prep is not None:
        scenario = library.find(args.prep)
        return Prep(scenario, library.rules_for(scenario, args.rules)).sheet()
    return reference.reference(name) if args.reference else sheets.everything()


def rules(args: Namespace) -> int:
    name, query = rule_set_named(args.rules), " ".join(args.topic)
    sheets = args.reference + args.all + (args.prep is not None)
    if sheets + bool(query) > 1:
        raise Misuse(
            "Give just one of a topic, --reference, --prep and --all. To pick a set, use --rules SET."
        )
    if sheets:
        text = _markdown(args, name)
        deliver(json.dumps({"markdown": text}) if args.json else text, args.output)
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
