"""A gauntlet's map: its doors, the chase behind each, and the scenes between."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp
from random import Random
from typing import NamedTuple

from chasegame.dealing import fairness, parts
from chasegame.dealing.dealer import Dealer, Order, checker, entry
from chasegame.dealing.gauntlet import hands, kit
from chasegame.dealing.gauntlet.kit import PLAN
from chasegame.dealing.parts import Part
from chasegame.dealing.pool import Pool, Premise
from chasegame.dealing.shelf import LEAST, Shelf, playable
from chasegame.engine.seeds import pick, shuffled
from chasegame.forms.changes import altered
from chasegame.forms.form import Form
from chasegame.forms.keys import omitting, only, value_of
from chasegame.forms.spot import Data, Spot
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Entrant
from chasegame.rules.terms import MODES, TERRAINS, Side
from chasegame.scenario.loader import from_data

_HARDER = 0.5  # in log odds, behind a hard door
_HUNTERS_DUE = 0.5  # what the player gains on the way does less for a hunt
_STAGES = PLAN["stages"]
_NEMESIS = PLAN["nemesis"]
_PLAYER = "player"


class Door(NamedTuple):
    number: int  # of its stage, from 1
    setting: Pool
    premise: Premise
    id: str = "open"
    side: Side = "lead"
    hard: bool = False
    after: tuple[str, ...] = ()

    @property
    def chase(self) -> str:
        return f"{self.number}-{self.id}"

    @property
    def nemesis(self) -> bool:
        return "nemesis" in _STAGES[self.number - 1]

    @property
    def kind(self) -> str:
        if self.nemesis:
            return str(_NEMESIS["runner"]["name"])
        return f"a {'hard ' if self.hard else ''}{'flight' if self.side == 'lead' else 'hunt'}"


class Run:
    def __init__(self, shelf: Shelf, rules: str, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.hand = hands.tricks(shelf.tricks(*MODES), seed)
        self.offers = {
            each["id"]: hands.offers(self.hand, each["style"], len(_STAGES)) for each in PLAN["characters"]
        }
        self.tricks = [each for each in self.hand if any(each in own for own in self.offers.values())]
        gear = shuffled(PLAN["gear"], self._chance("gear").random)
        grades = [[each for each in gear if each.get("fine", False) == fine] for fine in (True, False)]
        self.gear = hands.in_turn(grades)[: len(_STAGES) - 1]
        settings = [found for each in shelf.settings.values() if (found := playable(each, rules))]
        settings = shuffled(settings, self._chance("settings").random)
        self.stages = [
            self._doors(number, settings[number % len(settings)]) for number in range(1, len(_STAGES) + 1)
        ]

    def _chance(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")

    def _doors(self, number: int, setting: Pool) -> list[Door]:
        chance = self._chance(f"stage {number}").random
        by_terrain = [[each for each in setting.places if each.terrain == name] for name in TERRAINS]
        places = hands.half(hands.in_turn(by_terrain), self.seed, LEAST["places"])
        setting, premises = replace(setting, places=tuple(places)), shuffled(setting.premises, chance)
        doors = pick(_STAGES[number - 1].get("maps", [[{}]]), chance())
        return [Door(number, setting, premises[at % len(premises)], **each) for at, each in enumerate(doors)]

    def adventure(self, title: str = PLAN["title"]) -> Part:
        doors = [door for stage in self.stages for door in stage]
        return {
            "title": title,
            "intro": PLAN["intro"],
            "rules": self.rules,
            "characters": [*map(self._character, PLAN["characters"])],
            "things": [*self._things(doors)],
            "scenes": [scene for stage in self.stages for scene in self._scenes(stage)] + [*_endings()],
            "chases": [*map(self._leg, doors)],
        }

    # Who the player is, and what they can come to have

    def _sheet(self) -> Part:
        return {self.rules: PLAN["sheet"][self.rules]}

    def _character(self, plan: Data) -> Part:
        sheet = altered(
            self._sheet(), parts.under(self.rules, plan["add"]), Form(Entrant), True, Spot((), [])
        )
        own = omitting(plan, "style", "add")
        first = self.offers[plan["id"]][0]
        return {**own, **sheet, "gain": [kit.trick_id(first), first.style]}

    def _things(self, doors: list[Door]) -> Iterator[Part]:
        rules, points = self.rules, PLAN["points"]
        lead, pursuer = ({"id": name, "name": name, **self._sheet()} for name in ("a", "b"))
        trial = {"title": "Trial", "lead": lead, "pursuers": [pursuer], "places": [parts.NOWHERE]}
        check = checker(Chase(from_data("trial", trial), rule_set(rules)), 0)
        yield from (kit.trick_thing(rules, each, check) for each in self.tricks)
        yield from kit.style_things(rules)
        yield from (kit.thing(rules, each) for each in (*self.gear, PLAN["rest"]))
        for wound in PLAN["wounds"]:
            told = {"text": wound["text"]} if "harm" in wound else {}
            yield kit.thing(rules, wound, kind="wound", points=points["wound"], **told)
        yield from ({"id": f"loss-{number}"} for number in (1, 2))
        yield from ({"id": f"you-{name}"} for name in _NEMESIS["answers"])
        yield from ({"id": f"via-{door.chase}"} for door in doors if self._onward(door))
        for number, stage in enumerate(self.stages, 1):
            names = ["won", "prize", *(["hard"] if any(door.hard for door in stage) else [])]
            yield from ({"id": f"{name}-{number}", "points": points[name]} for name in names)
        yield {"id": "home", "points": points["home"]}

    # The scenes

    def _onward(self, door: Door) -> list[Door]:
        """The doors that this one leads to, if it shuts off any."""
        following = [each for stage in self.stages[door.number :][:1] for each in stage]
        return (
            [each for each in following if door.id in (each.after or [door.id])]
            if any(each.after for each in following)
            else []
        )

    def _map(self, number: int) -> list[str]:
        """From this stage on."""
        lines = []
        for stage in self.stages[number - 1 :]:
            doors = [
                door.kind
                if door.nemesis
                else f"{door.id}, {door.kind}" + "".join(f" (from the {each})" for each in door.after)
                for door in stage
            ]
            lines.append(
                f"Door {stage[0].number}, {stage[0].setting.name or 'somewhere new'}: {'; '.join(doors)}."
            )
        return lines

    def _scenes(self, stage: list[Door]) -> Iterator[Part]:
        number, plan = stage[0].number, _STAGES[stage[0].number - 1]
        last = number == len(_STAGES)
        yield {
            "id": f"doors-{number}",
            "title": plan["title"],
            "text": plan["text"],
            "map": self._map(number),
            "choices": [*map(self._choice, stage)],
        }
        yield _lost(number, "bargain" if last else f"spoils-{number}")
        if not last:
            yield {
                "id": f"spoils-{number}",
                "text": PLAN["spoils"],
                "map": self._map(number + 1),
                "choices": [*self._spoils(number)],
            }
            styles = dict.fromkeys(own[number].style for own in self.offers.values())
            yield {
                "id": f"learn-{number}",
                "passages": [*kit.style_passages([*styles])],
                "to": f"doors-{number + 1}",
            }

    def _choice(self, door: Door) -> Part:
        verb = "Flee through" if door.side == "lead" else "Hunt through"
        where = f"{verb} {door.setting.name}" if door.setting.name else verb.split()[0]
        onward = self._onward(door)
        notes = [f"hard, for {PLAN['points']['hard']} more points"] if door.hard else []
        notes += [f"then {' or '.join(each.kind for each in onward)}"] if onward else []
        return {
            "id": door.id,
            "label": f"{where}: {door.premise.title}",
            "to": door.chase,
            **({"note": "; ".join(notes)} if notes else {}),
            **({"gain": f"via-{door.chase}"} if onward else {}),
            **({"either": [f"via-{door.number - 1}-{each}" for each in door.after]} if door.after else {}),
        }

    def _spoils(self, number: int) -> Iterator[Part]:
        gear, rest, onward = self.gear[number - 1], PLAN["rest"], f"doors-{number + 1}"
        for trick in dict.fromkeys(own[number] for own in self.offers.values()):
            yield {
                "id": kit.trick_id(trick) if trick.id in ("gear", "rest") else trick.id,
                "either": [name for name, own in self.offers.items() if own[number] is trick],
                "label": f"Learn a trick: {trick.label}",
                "note": kit.about(self.rules, trick),
                "gain": [kit.trick_id(trick), f"new-{trick.style}"],
                "to": f"learn-{number}",
            }
        take = {"id": "gear", "label": f"Take {gear['name']}", "note": gear[self.rules]["about"]}
        yield take | {"text": gear["text"], "gain": gear["id"], "to": onward}
        sleep = {"id": "rest", "label": "Rest", "note": f"heals every wound; {rest[self.rules]['about']}"}
        wounds = [each["id"] for each in PLAN["wounds"]]
        yield sleep | {"text": rest["text"], "gain": rest["id"], "lose": wounds, "to": onward}

    # The chases

    def _scenario(self, door: Door) -> Part:
        plan, setting = _STAGES[door.number - 1], replace(door.setting, premises=(door.premise,))
        chance = self._chance(door.chase).random
        odds = fairness.log_odds(plan["chance"]) - (_HARDER if door.hard else 0)
        odds += _HUNTERS_DUE if door.side == "pursuers" else 0
        order = Order(
            self.rules, door.side, int(chance() * 10**9), brought=True, chance=1 / (1 + exp(-odds)), draws=1
        )
        player = {"id": _PLAYER, "name": "the player", "mode": setting.mode, **self._sheet()}
        if door.side == "lead":
            order = order._replace(lead=player, tricks=0, their_tricks=plan["tricks"] + door.hard)
        else:  # a hunter has few tricks of its own, and borrows some with the shoes
            order = order._replace(pursuers=[player], tricks=2 - door.hard)
        if door.nemesis:
            first, second, *_ = map(entry, shuffled(setting.pursuers, chance))
            order = order._replace(pursuers=[first | _NEMESIS["runner"], second])
        stock = [each for each in self.hand if each.who != door.side or each not in self.tricks]
        dealt = Dealer(setting, stock, order).deal()
        data = omitting(dealt, "expect", "difficulty")
        data["rounds"] += plan["longer"] if door.side == "lead" else 0
        return parts.joined(data, *(parts.spare(each.card) for each in self.tricks))

    def _leg(self, door: Door) -> Part:
        number, scenario, spent = door.number, self._scenario(door), PLAN["rest"]["id"]
        last = number == len(_STAGES)
        gains = [f"won-{number}", *([f"hard-{number}"] if door.hard else [])]
        won = {"gain": gains, "lose": spent, "to": "home" if last else f"spoils-{number}"}
        prized = won | {"gain": [*gains, f"prize-{number}"]}
        lost = {"lose": spent, "to": f"lost-{number}"}
        leg: Part = {"id": door.chase, "won": won, "lost": lost}
        leg["endings"] = [prized | {"id": "kept" if door.side == "lead" else "taken"}]
        if door.nemesis and any(stage[0].nemesis for stage in self.stages[: number - 1]):
            leg["changes"] = [
                parts.under(self.rules, only(answer, "text", "add", "remove")) | {"when": f"you-{name}"}
                for name, answer in _NEMESIS["answers"].items()
            ]
        if door.nemesis and not last:
            scenario, leg["endings"] = _remembered(scenario, won, prized)
            leg["lost"] = lost | {"text": _NEMESIS["won"]}
        return leg | {"scenario": scenario}


def _remembered(scenario: Part, won: Part, prized: Part) -> tuple[Part, list[Part]]:
    """Splits the best ending by how the lead got away, and has the nemesis note each way."""
    kept, *others = scenario["endings"]
    cover = [value_of(place, "id") for place in scenario["places"] if value_of(place, "cover")]
    endings, branches = [], []
    for name, answer in _NEMESIS["answers"].items():
        if name == "hid" and not cover:
            continue
        if "ending" in answer:
            endings.append(
                kept | {"id": name, **answer["ending"], **({"places": cover} if name == "hid" else {})}
            )
        outcome = prized | {"id": name} if "ending" in answer else won | {"id": "dropped"}
        branches.append(outcome | {"gain": [*outcome["gain"], f"you-{name}"], "text": answer["noted"]})
    return scenario | {"endings": [*endings, *others]}, branches


def _lost(number: int, onward: str) -> Part:
    """A loss is counted, and brings a wound. Each passage is there only if it can come up."""
    (first, second), (one, other) = PLAN["losses"]["texts"], PLAN["wounds"][:2]
    passages = [
        *([{"when": "loss-2", "to": "kept"}] if number > 2 else []),
        *([{"when": one["id"], "gain": other["id"], "text": other["text"]}] if number > 1 else []),
        {"unless": one["id"], "gain": one["id"], "text": one["text"]},
        *([{"when": "loss-1", "gain": "loss-2", "text": second}] if number > 1 else []),
        {"unless": "loss-1", "gain": "loss-1", "text": first},
    ]
    return {"id": f"lost-{number}", "passages": passages, "to": onward}


def _endings() -> Iterator[Part]:
    for name, ending in PLAN["endings"].items():
        yield {"id": name, **ending, **({"gain": "home"} if name == "home" else {})}
