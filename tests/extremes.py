"""Scenarios and adventures at and near the stated limits."""

from chasegame.rules.terms import BANDS, KINDS, SIZES, TERRAINS

SCENARIOS = {
    "50 runners": {"runners": 50, "weapons": 1},
    "50 runners, a race": {"runners": 50, "weapons": 1, "catch": "overtake"},
    "50 runners, 10 weapons": {"runners": 50, "weapons": 10, "crew": 1},
    "50 runners, 10 crew": {"runners": 50, "weapons": 1, "crew": 10},
    "7 runners, 4 places": {"runners": 7, "weapons": 1, "crew": 1, "places": 4},
    "10 crew": {"crew": 10, "weapons": 1},
    "a duel, 10 crew of 10 weapons": {"runners": 2, "crew": 10, "weapons": 10},
    "largest dice": {"huge": True, "weapons": 1},
    "200 places of 20 exits": {"places": 200, "exits": 20},
    "a party of 8": {"members": 8, "runners": 4, "weapons": 2},
    "a party of 8, 49 pursuers": {"members": 8, "runners": 50, "weapons": 1},
    "6 things, 10 stunts, 5 events": {"pieces": 1, "places": 4},
    "ten times those": {"pieces": 10, "places": 4},
    "200 stunts": {"pieces": 20, "places": 4},
    "1,000 cards": {"cards": 1000},
    "1,000 rounds": {"rounds": 1000},
    "2 MB of prose": {"prose": 390},
    "everything": {
        "runners": 50, "crew": 10, "weapons": 2, "huge": True, "places": 200, "exits": 5, "cards": 1000,
        "rounds": 1000,
    },
}  # fmt: skip
ADVENTURES = {
    "a shop of 20 things": {"things": 20},
    "a shop of 200 things": {"things": 200},
    "50 chases of 50 changes": {"things": 50, "chases": 50, "changes": 50},
    "500 scenes": {"things": 200, "scenes": 480},
}


def _sheet(rules, number, weapons, crew, huge):
    def arms(owner):
        numbers = {
            "d20": lambda at: {"attack": 5 + at, "damage": 3 + at},
            "narrative": lambda at: {"damage": 3 + at, "reach": "long"},
            "d6": lambda at: {"damage": f"{20 + at if huge else 2 + at % 3}D"},
        }[rules]
        return [{"id": f"{owner}w{at}", "name": f"gun {owner}{at}", **numbers(at)} for at in range(weapons)]

    def skills(at):
        if rules == "narrative":
            dice = [7, 7 - at % 3] if huge else [3, at % 3]
            return {"skills": dict.fromkeys(("piloting", "gunnery", "mechanics", "vigilance"), dice)}
        code = f"{(30 if huge else 5) - at % 3}D"
        return {"skills": dict.fromkeys(("piloting", "gunnery", "shields"), code)} if rules == "d6" else {}

    body = {
        "d20": {"speed": 60 + number, "toughness": 9, "skills": {"pilot": 10 + number % 5, "stealth": 12}},
        "narrative": {"wounds": 30 + number, "strain": 30, "top_speed": 6, "handling": 5 if huge else 0},
        "d6": {"speed": "30D" if huge else "3D", "hull": f"{25 if huge else 4}D+{number}", "shields": True},
    }[rules]
    members = [
        {"id": f"c{at}", "name": f"C{at}", "weapons": arms(f"c{at}"), **skills(at)} for at in range(crew)
    ]
    return body | skills(number) | {"weapons": arms(""), "crew": members}


def _member(rules, number, weapons):
    return _sheet(rules, number, weapons, 0, False) | ({"control": "pilot"} if rules == "d20" else {})


def _pieces(rules, times, places):
    """Things to spend, stunts for both sides, and events that remember them."""
    things = [{"id": f"t{at}", "name": f"thing {at}", "start": 1 + at % 2} for at in range(6 * times)]
    check = {
        "d20": {"skill": "pilot", "dc": 15},
        "narrative": {"skill": "piloting", "difficulty": 2},
        "d6": {"skill": "piloting", "difficulty": 12},
    }[rules]
    stunts = [
        {"id": f"s{at}", "label": f"Stunt {at}", rules: check, "who": "pursuers" if at % 4 == 3 else "lead"}
        | ({"places": [f"p{at % places}"], "uses": 1} if at % 2 else {"spends": f"t{at % len(things)}"})
        | {"success": {"close" if at % 4 == 3 else "fall_back": 1, "text": "It works."}}
        for at in range(10 * times)
    ]
    events = [
        {"round": 2 + at % 7, "when": f"t{at}", "lose": f"t{at}", "text": f"Event {at}."}
        for at in range(5 * times)
    ]
    return {"things": things, "stunts": stunts, "events": events} if times else {}


def scenario(
    rules, runners=4, weapons=0, crew=0, huge=False, places=2, exits=1, cards=6, rounds=10, prose=0,
    catch="hold", members=0, pieces=0,
):  # fmt: skip
    """Every sheet, place and card differs from the rest, so that no work can be shared."""
    cast = [
        {"id": f"r{at}", "name": f"R{at}", "mode": "ship", rules: _sheet(rules, at, weapons, crew, huge)}
        for at in range(runners)
    ]
    if members:
        party = [
            {"id": f"m{at}", "name": f"M{at}", "mode": "mount", rules: _member(rules, at, weapons)}
            for at in range(members)
        ]
        cast[0] = {"id": "r0", "name": "R0", "members": party}
    return {
        "title": "Extreme",
        "rounds": rounds,
        "catch": catch,
        "lead": cast[0],
        "pursuers": [each | {"range": BANDS[2 + at % 2]} for at, each in enumerate(cast[1:])],
        "places": [
            {
                "id": f"p{at}",
                "name": f"place {at}",
                "terrain": TERRAINS[(at + 1) % 3],
                "cover": at % 2 == 0,
                "rounds": 2,
                "next": [f"p{(at + step) % places}" for step in range(1, min(places, 30))],
                "exits": [
                    {"id": f"e{way}", "name": f"exit {way}", "to": f"p{(at + way + 1) % places}"}
                    for way in range(exits)
                ],
            }
            for at in range(places)
        ],
        "obstacles": [
            {
                "id": f"o{at}",
                "name": f"card {at}",
                "kind": KINDS[at % 3],
                "size": SIZES[at // 3 % 3],
                "copies": 5,
                "d20": {"damage": at % 11, "will": 5 + at % 23},
                "d6": {"difficulty": 5 + at % 37, "max_damage": 1 + at % 7},
            }
            for at in range(cards)
        ],
        **_pieces(rules, pieces, places),
        "narration": {
            event: [f"Line {at} of $who. " + "It goes on and on. " * 260 for at in range(prose // 2)]
            for event in (("closes", "falls-back") if prose else ())
        },
    }


def adventure(things, chases=1, changes=0, scenes=0):
    """Shops that sell every thing, in any order, before a row of chases that ask about them."""
    names = [f"t{at}" for at in range(things)]
    stops = [f"s{at}" for at in range(max(scenes, -(-things // 19)))] + [f"c{at}" for at in range(chases)]
    onward = dict(zip(stops, [*stops[1:], "end"], strict=True))

    def shop(at, name):
        wares = [names[(19 * at + more) % things] for more in range(min(19, things))]
        buying = [{"id": each, "label": each, "unless": each, "gain": each, "to": name} for each in wares]
        return {"id": name, "choices": [*buying, {"id": "on", "label": "Go on", "to": onward[name]}]}

    def chase(name):
        faster = {"you": {"d20": {"speed": 1}}}
        return {
            "id": name,
            "scenario": "rooftops",
            "changes": [{"when": names[at], "add": faster} for at in range(changes)],
            **dict.fromkeys(("won", "lost"), {"to": onward[name]}),
        }

    return {
        "title": "Extreme",
        "rules": "d20",
        "characters": [{"id": "nan", "name": "Nan", "d20": {"speed": 30}}],
        "things": [{"id": name, "name": name, "add": {"d20": {"toughness": 0}}} for name in names],
        "scenes": [
            *(shop(at, name) for at, name in enumerate(stops[:-chases])),
            {"id": "end", "ending": "win"},
        ],
        "chases": [chase(name) for name in stops[-chases:]],
    }
