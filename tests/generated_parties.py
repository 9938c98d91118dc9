"""Random parties, laid over the random scenarios of generated.py and generated_pieces.py."""

import copy

from generated import full_sample, generated_data
from generated_pieces import pieces_data
from support import scenario

from chasegame.rules.terms import SIZES

MODES = ("foot", "foot", "mount")


def generate_party(rules, rng, pieces=True, most=5):
    return scenario(party_data(rules, rng, pieces, most))


def party_data(rules, rng, pieces=True, most=5):
    data = pieces_data(rules, rng, 3) if pieces else copy.deepcopy(generated_data(rules, rng))
    sample, lead = full_sample(rules), data["lead"]
    sheets = [_frail(rules, each[rules], rng) for each in (sample["lead"], *sample["pursuers"])]
    modes = rng.choice((["foot"], ["mount"], MODES))
    members = [
        {"id": f"m{at}", "name": f"M{at}", "mode": rng.choice(modes), rules: rng.choice(sheets)}
        | {"vital": rng.random() < 0.15}
        for at in range(rng.randint(2, most))
    ]
    own = lead.get("stunts", [])
    rng.choice(members)["stunts"] = own
    data["lead"] = {"id": lead["id"], "name": "the band", "plural": True, "members": members}
    data["catch"] = rng.choice(("hold", "board"))
    for follower in data["pursuers"]:
        follower["relentless"] = rng.random() < 0.3
    ids = [each["id"] for each in members]
    for thing in data.get("things", ()):
        if "owner" not in thing:
            _fit_for_members(thing, rules, rng)
            thing |= {"owner": rng.choice(ids)} if rng.random() < 0.4 else {}
    for piece in (*data.get("stunts", ()), *data.get("events", ()), *data.get("endings", ())):
        piece |= {rng.choice(("when", "unless")): rng.choice(ids)} if rng.random() < 0.2 else {}
    if pieces and rng.random() < 0.5:
        hurt = {"whom": rng.choice(["lead", *ids]), "hurt": rng.choice(SIZES), "again": True}
        data["events"].append(hurt)
    _keep_the_lead_still(data)
    return copy.deepcopy(data)


def _frail(rules, sheet, rng):
    """Half of them, so that members fall often."""
    weak = {
        "d20": {"toughness": -5},
        "narrative": {"wounds": 2, "strain": 2},
        "d6": {"strength": "1D", "hull": "1D"},
    }
    return sheet | {"crew": []} | rng.choice(({}, weak[rules]))


def _fit_for_members(thing, rules, rng):
    for change in (thing.get("set", {}), thing.get("add", {})):
        change |= {"mode": rng.choice(MODES)} if "mode" in change else {}
        if rules in change:
            change[rules] = {key: value for key, value in change[rules].items() if key != "crew"}


def _keep_the_lead_still(value):
    """What was a race may have stunts that move their target, who is now always the lead."""
    if isinstance(value, dict) and value.get("whom") and {"face", "fall_back", "close"} & value.keys():
        value["whom"] = [name for name in value["whom"] if name != "target"] or ["pursuers"]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _keep_the_lead_still(inner)
