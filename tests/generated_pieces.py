"""Random set pieces, laid over the random scenarios of generated.py."""

import copy

from generated import full_sample, generated_data
from support import scenario

from chasegame.rules.terms import BANDS, ENDINGS, KINDS, MODES, SIDES, SIZES

SKILL = "juggling"  # the scenario's own
CHECKS = {
    "d20": lambda pick: {"skill": pick(["athletics", "stealth", "cmb", SKILL]), "dc": pick(range(8, 24))},
    "narrative": lambda pick: {"skill": pick(["athletics", "piloting", SKILL]), "difficulty": pick(range(3))},
    "d6": lambda pick: {
        "skill": pick(["dexterity", "strength", "piloting", "gunnery", "shields", "dodge", SKILL]),
        "difficulty": pick(range(3, 12)),
    },
}
ADDS = {
    "d20": [
        {"skills": {"athletics": 5, SKILL: 4}}, {"modifier": -3}, {"speed": 60}, {"toughness": -4},
        {"weapons": [{"id": "brick", "name": "brick", "attack": 8, "damage": 2}]},
        {"crew": [{"id": "stowaway", "name": "the stowaway", "exposed": True}]},
    ],
    "narrative": [
        {"skills": {"athletics": [1, 0], SKILL: [0, 1]}}, {"modifier": -1}, {"handling": 1}, {"wounds": -1},
        {"strain": -1}, {"weapons": [{"id": "brick", "name": "brick", "damage": 3}]},
        {"crew": [{"id": "stowaway", "name": "the stowaway"}]},
    ],
    "d6": [
        {"dexterity": "1D", "skills": {SKILL: "2D"}}, {"modifier": -2}, {"skills": {"piloting": "-1D"}},
        {"skills": {"gunnery": "-1D"}}, {"weapons": [{"id": "brick", "name": "brick", "damage": "2D"}]},
        {"crew": [{"id": "stowaway", "name": "the stowaway", "skills": {"piloting": "2D"}}]},
    ],
}  # fmt: skip


def generate_pieces(rules, rng, most_followers=4):
    return scenario(pieces_data(rules, rng, most_followers))


def pieces_data(rules, rng, most_followers=4):
    """As an author would write it. Every one loads, though `check` would warn of plenty."""
    data = generated_data(rules, rng)
    data["pursuers"] = data["pursuers"][:most_followers]
    return copy.deepcopy(_Dealer(data, rules, rng).dealt())


class _Dealer:
    def __init__(self, data, rules, rng):
        self.data, self.rules, self.rng, self.pick = data, rules, rng, rng.choice
        self.race = data["catch"] == "overtake"
        self.followers = [each["id"] for each in data["pursuers"]]
        self.places = [each["id"] for each in data["places"]]
        self.things = [f"t{number}" for number in range(rng.randint(1, 5))]
        self.scarce = self.things[0]  # no free stunt gains it, so one may spend it without a limit
        data["obstacles"] += [
            {"id": f"c{n}", "name": f"card {n}", "kind": self.pick(KINDS), "size": self.pick(SIZES)}
            | {"copies": self.pick([0, 0, 1, 3])}
            for n in range(2)
        ]
        self.cards = [each["id"] for each in data["obstacles"]]

    def one_in(self, number):
        return self.rng.randrange(number) == 0

    def some(self, items):
        return self.rng.sample(items, self.rng.randint(1, min(2, len(items))))

    def up_to(self, most):
        return range(self.rng.randint(0, most))

    def perhaps(self, odds, **keys):
        return {name: value for name, value in keys.items() if self.one_in(odds)}

    def a_round(self):
        return self.rng.randint(1, self.data["rounds"])

    def dealt(self):
        data = self.data
        for number, follower in enumerate(data["pursuers"]):
            if follower["side"] == "pursuer" and not self.race and self.one_in(4):
                follower["hazard"] = True
            if number and self.one_in(5):
                follower["arrives"] = 0
            follower["stunts"] = [self.stunt(f"own{n}", "follower") for n in self.up_to(1)]
        data["lead"]["stunts"] = [self.stunt(f"own{n}", "lead") for n in self.up_to(1)]
        for card in data["obstacles"]:
            card["stunts"] = [self.stunt(self.pick([f"way{n}", f"s{n}"]), "lead") for n in self.up_to(2)]
        for exit in (exit for place in data["places"] for exit in place.get("exits", ())):
            exit |= self.conditions()
        return data | {
            "skills": [SKILL],
            "things": [*map(self.thing, self.things)],
            "stunts": [self.shared(f"s{n}") for n in self.up_to(5)],
            "events": [self.event() for _ in self.up_to(4)],
            "endings": [self.ending(f"e{n}") for n in self.up_to(3)],
        }

    def thing(self, name):
        rules, sample = self.rules, full_sample(self.rules)
        thing = {"id": name, "start": self.pick([0, 0, 1, 2, 9])} | self.perhaps(2, name=f"the {name}")
        thing |= self.perhaps(3, owner=self.pick(self.followers), lasts=self.pick([1, 2, 3]))
        if self.one_in(5):  # as for a change of mount: another runner's numbers, weapons and crew
            sheet = {"weapons": [], "crew": []} | self.pick([sample["lead"], *sample["pursuers"]])[rules]
            speeds = {"top_speed": sheet.get("top_speed", sheet.get("speed", 1))}
            speeds |= {"speed": sheet.get("speed", 1)}
            return thing | {
                "set": {"mode": self.pick(MODES), rules: sheet | (speeds if rules == "narrative" else {})}
            }
        thing |= self.perhaps(4, set={"mode": self.pick(MODES)})
        return thing | self.perhaps(2, add={rules: self.pick(ADDS[rules])})

    def conditions(self):
        things, rounds = self.things, ("round", "from_round", "until_round")
        found = self.perhaps(8, when=self.pick(things), either=self.some(things), unless=self.pick(things))
        found |= self.perhaps(6, places=self.some(self.places), within=self.pick(BANDS))
        return found | self.perhaps(4, **{self.pick(rounds): self.a_round()})

    def lines(self):
        return ["$who do[es] it in $place.", {"text": "$other see<s> it.", **self.conditions()}]

    def result(self, movable, gainable):
        """`movable` is the words of `whom` that cannot mean the lead alone."""
        pick, result = self.pick, self.perhaps(2, text=self.lines())
        result |= self.perhaps(4, lose=self.some(self.things))
        result |= self.perhaps(3, gain=self.some(gainable)) if gainable else {}
        moves = self.perhaps(4, face=pick(self.cards), fall_back=pick([1, 1, 2, 4]), close=pick([1, 1, 2, 4]))
        if touches := moves | self.perhaps(4, hurt=pick(SIZES)):
            others = [] if moves else ["lead", "self"]
            whom = self.some([*movable, "pursuers", "near", *self.followers, *others])
            result |= touches | ({"whom": whom} if "target" not in movable or moves else {})
        result |= self.perhaps(8, obstacle=pick(self.cards), to=pick(self.places))
        result |= self.perhaps(6, arrives=self.some(self.followers))
        result |= self.perhaps(16, leaves=pick(self.followers))
        return result | self.perhaps(30, end=pick(ENDINGS))

    def stunt(self, name, by):
        stunt = {"id": name, "label": f"Try {name}"} | self.conditions()
        stunt |= self.perhaps(4, free=True, aimed=True, spends=self.pick(self.things))
        if stunt.get("free") and stunt.get("spends") != self.scarce:
            stunt["uses"] = self.pick([1, 2])
        else:
            stunt |= self.perhaps(2, uses=self.pick([1, 2, "any", "any"]))
        many_sides = self.race or any(each["side"] != "pursuer" for each in self.data["pursuers"])
        movable = ["target"] if stunt.get("aimed") and (by == "lead" or many_sides) else []
        movable += ["self"] if by != "lead" else []
        gainable = self.things[1:] if stunt.get("free") else self.things
        outcomes = ["success"]
        if not self.one_in(3):
            stunt[self.rules] = CHECKS[self.rules](self.pick)
            outcomes += self.perhaps(2, great=True, failure=True)
        for outcome in outcomes:
            results = [self.result(movable, gainable) for _ in range(self.pick([1, 1, 2]))]
            stunt[outcome] = results if results[1:] else results[0]
        return stunt

    def shared(self, name):
        who = self.pick([["lead"], ["pursuers"], ["lead", "pursuers"], self.some(self.followers)])
        return self.stunt(name, "lead" if who == ["lead"] else "follower") | {"who": who}

    def event(self):
        event = self.conditions() | self.result([], self.things) | self.perhaps(4, again=True)
        if self.one_in(2):
            event |= {self.pick(["round", "from_round"]): self.a_round(), "warning": self.lines()}
        return event

    def ending(self, name):
        ending = {"id": name, "on": self.some(ENDINGS)} | self.conditions()
        ending |= self.perhaps(2, title=name.title(), text=self.lines(), stars=self.rng.randint(0, 3))
        return ending | self.perhaps(5, winner=self.pick(SIDES))
