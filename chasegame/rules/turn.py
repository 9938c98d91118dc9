"""How a rule set's small questions add up to one decision a round."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

from chasegame.engine.sampling import Sampling
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Rule, seated
from chasegame.rules import sets, stunts
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import Detail, look_ahead
from chasegame.rules.parties import stand
from chasegame.rules.runner import R

SPECIAL = ("take", "stunt", "stand")  # moves that are never a matter of course
_MOST_TARGETS, _MOST_EXITS, _MOST_STUNTS = 2, 6, 12  # on a list; any other can still be typed


class Part(NamedTuple, Generic[R]):
    """One of a round's questions, as it would be asked if no roll changed anything before it."""

    chase: Chase[R]
    choice: Choice

    def after(self, move: Move) -> Chase[R]:
        """For a move that rolls nothing."""
        chase = self.chase.copy()
        chase.step(Sampling(float, lambda *_: seated(move, PILOT)))
        return chase


def usual(chase: Chase, choice: Choice) -> Move:
    """The one sensible answer, where there is one. It is never an exit, a stunt or a stand."""
    moves = [move for move in choice.moves if move.verb not in SPECIAL]
    if not moves[1:] or choice.ask in ("orders", "rescue"):
        return (moves or choice.moves)[0]
    return look_ahead(chase.rules.name).shortlist(chase, choice._replace(moves=moves), Detail.USUAL)[0]


def worth_listing(chase: Chase, choice: Choice) -> list[Move]:
    """The usual move, those that suit the scene, and then the best attack on each of the nearest."""
    first, moves, attacks = usual(chase, choice), choice.moves, []
    aimed = [move for move in moves if move.target != NOBODY and move.what and move.verb != "stunt"]
    targets = sorted({move.target for move in aimed}, key=lambda who: (chase.distance(chase.lead, who), who))
    for target in targets[:_MOST_TARGETS]:
        own = choice._replace(moves=[move for move in aimed if move.target == target])
        attacks.append(look_ahead(chase.rules.name).best_attack(chase, own))
    exits, stunts = ([move for move in moves if move.verb == verb] for verb in ("take", "stunt"))
    others = [move for move in moves if move not in aimed and move.verb not in SPECIAL]
    attacks += stand.likeliest(chase, moves)[:_MOST_TARGETS]
    return list(
        dict.fromkeys([first, *others[:_MOST_STUNTS], *exits[:_MOST_EXITS], *stunts[:_MOST_STUNTS], *attacks])
    )


class Turn(Generic[R]):
    decisions: Sequence[str]  # questions that are always put to a person, unless a plan has answered them
    planned: Sequence[str]  # those that every plan answers; the rest are left to standing orders
    until: Rule  # no plan reaches past this step
    shown_until: Rule  # the figures beside a plan run up to this one
    asks_early = False  # a round's first question comes in time for orders to a party
    intricate = False  # a plan has many details, most of which go by rule of thumb
    alone: Sequence[str] = ()  # questions whose answer, given alone, is not a whole plan
    unasked: Sequence[str] = ()  # those at which a stunt is played only if the plan names it

    def outlines(self, parts: Sequence[Part[R]]) -> Iterator[Sequence[Move]]:
        """For each option on the list, the moves that set it apart. The first part is being asked."""
        for move in worth_listing(*parts[0]):
            yield [move._replace(seat=parts[0].choice.seat)]

    def variants(self, parts: Sequence[Part[R]], outline: Sequence[Move]) -> list[Sequence[Move]]:
        """Ways to carry out one option, of which only the best is listed."""
        part = self._asking_again(parts, outline[0]) if outline else None
        if not part or part.choice.roll_for(part.chase, outline[0]):
            return [outline]
        # With no roll to wait for, it runs on into the usual move, unless it makes another the better.
        folded = [outline[0], usual(*part)]
        return [folded, folded[:1]] if list(outline) in (folded, folded[:1]) else [outline]

    def as_foreseen(self, part: Part[R]) -> Chase[R] | None:
        """If others have declared since the plan was made, the chase as it took them to."""
        return None

    def hurried(self, outline: Sequence[Move]) -> Sequence[Move]:
        """As much of it as is safe to list with no judge. The rest is then asked."""
        return outline

    def asks_again(self, part: Part[R], move: Move) -> bool:
        """Whether the rules put the same question after this answer."""
        return stunts.is_free(part.chase, part.choice.who, move)

    def _asking_again(self, parts: Sequence[Part[R]], move: Move) -> Part[R] | None:
        part = next((each for each in parts if move in each.choice.moves), None)
        return part if part and self.asks_again(part, move) else None

    def is_open(self, parts: Sequence[Part[R]], wanted: Sequence[Move]) -> bool:
        """Whether a plan of these moves stops there, so that the rest of the turn is chosen after them."""
        before = parts[0].choice.moves if parts[0].choice.ask in self.alone else ()
        rest = [move for move in wanted if move not in before]
        return bool(rest) and all(self._asking_again(parts, move) for move in rest)

    def is_detail(self, part: Part[R], wanted: Sequence[Move]) -> bool:
        """Whether this answer, if a plan leaves it out, can be left to judgement."""
        return False

    def filling(self, part: Part[R], wanted: Sequence[Move], parts: Sequence[Part[R]]) -> Move | None:
        """The answer that suits a plan that leaves it out, or none if it is to be asked for later."""
        return usual(*part)

    def hands(self, parts: Sequence[Part[R]]) -> list[int]:
        """The seats that make an attack for which a plan names nobody, the likeliest first; or else any."""
        return []

    def gist(self, parts: Sequence[Part[R]], plan: Sequence[Move]) -> tuple[int, list[str]]:
        """Which of a plan's moves names it; and its check, then any other numbers, the most telling first."""
        (chase, choice), move = parts[-1], plan[-1]
        roll = choice.roll_for(chase, move)
        return len(plan) - 1, [roll.brief()] if roll else []

    def manner(self, parts: Sequence[Part[R]], plan: Sequence[Move], named: Move, words: str) -> str:
        """The scene's words for a plan's main move, changed to set it apart from others with that move."""
        return words

    def rule_name(self, part: Part[R], move: Move) -> str:
        """Where the move's own label would not do."""
        return "Exit" if move.verb == "take" else ""

    def detour(self, part: Part[R], move: Move) -> dict[str, Fraction] | None:
        """For a move that leaves the chase, the chance of each range on coming back."""
        return None


def turn_for(name: str) -> Turn:
    found: Turn = sets.part(name, "turn")
    return found
