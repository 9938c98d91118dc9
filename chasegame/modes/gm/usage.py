"""The commands that only a table has."""

from collections.abc import Mapping

from chasegame.modes.commands import Command, Usage, listing

RULINGS = {
    "check": Usage("a check in any skill", "WHO SKILL DIFFICULTY"),
    "roll": Usage("any dice", "2d6+3"),
    "bonus": Usage("on their next roll", "WHO +N|-N"),
    "reroll": Usage("throw their last roll again", "[WHO]"),
    "result": Usage("change any of this round's rolls", "[WHO [DICE]]"),
    "effect": Usage("on every check", "WHO -N [for N rounds] [NAME]"),
    "set": Usage("any number on a sheet", "WHO KEY VALUE..."),
    "damage": Usage("hurt or heal; also none, or disabled", "WHO [KIND] N|+N|-N"),
    "range": Usage("move a follower; also closer, or back", "WHO|all BAND"),
    "add": Usage("a new runner; also a copy, or a file", "NAME speed 30 stealth 7..."),
    "remove": Usage("take someone out", "WHO"),
    "obstacle": Usage("choose one; also SIZE KIND [NAME]", "[now|next] CARD|none"),
    "end": Usage("caught, escaped, wrecked, outlasted", "ENDING"),
    "heal": Usage("wholly, or by so much", "WHO [[KIND] N]", minor=True),
    "give": Usage("hand over a thing, old or new", "WHO THING", minor=True),
    "drop": Usage("lose a thing, or end an effect", "[WHO] THING", minor=True),
    "take": Usage("take a thing away", "THING from WHO", minor=True),
    "mount": Usage("on a horse, or anything else", "WHO [NAME]", minor=True),
    "dismount": Usage("go on foot", "WHO", minor=True),
    "lead": Usage("change who is in front", "WHO", minor=True),
    "split": Usage("they go off, in a second save", "WHO... with PURSUERS", minor=True),
    "assist": Usage("order one of a party to help the slowest", "WHO", minor=True),
    "fight": Usage("order one of a party to fight", "WHO", minor=True),
    "carry": Usage("order one of a party to carry another", "WHO WHOM", minor=True),
    "terrain": Usage("until the chase moves on", "open|close|tight [[no] cover]", minor=True),
    "place": Usage("where the next round is", "PLACE", minor=True),
    "rounds": Usage("move the finish line", "N|+N", minor=True),
    "order": Usage("change the turn order; alone, show it", "WHO first|last|before WHO", minor=True),
    "outside": Usage("a turn for someone not in the chase", "NAME [before WHO]", minor=True),
    "person": Usage("you are asked for their moves", "WHO...", minor=True),
    "computer": Usage("the computer plays them", "WHO...", minor=True),
    "dice": Usage("whose dice are typed in", "players|manual|auto", minor=True),
    "stunts": Usage("what each takes, and what comes of it", minor=True),
    "summary": Usage("a round, to paste into a chat", "[ROUND]", minor=True),
}


def help_at_table(commands: Mapping[str, Command]) -> list[str]:
    """It fits on a small screen."""
    others = [name for name, each in commands.items() if each.about and name not in RULINGS]
    return [
        "Type these at any prompt. Names can be cut short, and undo takes any back.",
        *listing({name: commands[name] for name, each in RULINGS.items() if not each.minor}, 36),
        f"More rulings: {', '.join(name for name, each in RULINGS.items() if each.minor)}.",
        f"Also: {', '.join(others)}.",
        "For any of them, type help and its name.",
    ]
