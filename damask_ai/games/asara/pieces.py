"""The names and prices of sections, buyers and areas."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

from damask_ai.fastcore.asara.position import Move, Options, Position, Tower, Visitor
from damask_ai.fastcore.asara.rules import (
    BRIBES,
    NO_SECOND_BUYER,
    SECTION_PRICES,
    SPACES_IN_A_MARKET,
    UNKNOWN_BUYER,
    Area,
    Kind,
    Phase,
)

YEARS: Final = 4
PLOTS: Final = 7
COFFER_COINS: Final = 5
YEARLY_COINS: Final = 20
COLOURS: Final = ("brown", "green", "red", "black", "white")
SHAPES: Final = ("base", "trunk", "window", "turret")
BASE, TRUNK, WINDOW, TURRET = range(len(SHAPES))
BUYERS: Final = "ABCDE?"
AREAS: Final = tuple(area.name.lower() for area in Area)
PHASES: Final = tuple(phase.name.lower() for phase in Phase)
PLACES: Final = (
    *(f"the {shape} market" for shape in SHAPES),
    *("the building circle", "the bank", "the House of Spies", "the caliph", "the coffer"),
)
SCORE_PARTS: Final = ("prestige", *COLOURS, "tallest", "most_towers", "coins")


class Section(NamedTuple):
    shape: int
    colour: int
    is_gold: bool

    @property
    def code(self) -> int:
        return (self.shape * len(COLOURS) + self.colour) * 2 + self.is_gold

    @property
    def price(self) -> int:
        return SECTION_PRICES[self.colour]

    @property
    def name(self) -> str:
        return f"{COLOURS[self.colour]}-{SHAPES[self.shape]}{'-gold' * self.is_gold}"

    @property
    def fields(self) -> dict[str, Any]:
        """Those of its `AsaraSection`."""
        return {"colour": self.colour + 1, "shape": self.shape + 1, "gold": self.is_gold, "price": self.price}

    @property
    def words(self) -> str:
        return f"{COLOURS[self.colour]} {SHAPES[self.shape]}{' with gold' * self.is_gold}"


SECTIONS: Final = tuple(
    Section(shape, colour, is_gold)
    for shape in range(len(SHAPES))
    for colour in range(len(COLOURS))
    for is_gold in (False, True)
)
"""By code."""


def gold_in(tower: Tower) -> int:
    return sum(SECTIONS[code].is_gold for code in tower.sections)


def letters(buyers: Iterable[int]) -> str:
    return " ".join(BUYERS[buyer] for buyer in buyers)


def a_buyer(colour: int) -> str:
    return "a buyer" if colour == UNKNOWN_BUYER else f"{'an' if BUYERS[colour] in 'AE' else 'a'} {BUYERS[colour]}"


def full_hand(players: int) -> int:
    return 11 - players


def buyers_owed(position: Position, seat: int) -> int:
    return full_hand(len(position.seats)) - len(position.seats[seat].hand)


def receiver(position: Position) -> int:
    """The seat whose hand is being dealt."""
    return next(seat for seat in range(len(position.seats)) if buyers_owed(position, seat))


def sections_owed(position: Position) -> list[int]:
    """To each market, in a deal."""
    size = position.options.market_size
    return [min(size - len(market), len(pile)) for market, pile in zip(position.markets, position.piles, strict=True)]


def yearly_prestige(position: Position, seat: int) -> int:
    towers = position.seats[seat].towers
    return len(towers) + sum(map(gold_in, towers)) + (seat == position.patron)


def space_sums(options: Options, area: int) -> Sequence[int]:
    """The coins that each space costs, or at the bank pays. They are 0 in a market and at the caliph."""
    if area < Area.CIRCLE:
        return (0,) * SPACES_IN_A_MARKET
    return (range(1, PLOTS + 1), options.bank_spaces, BRIBES, (0,), ())[area - Area.CIRCLE]


def priced_spaces(position: Position, area: int) -> dict[int, Visitor | None]:
    """The spaces of the circle, the bank or the spies, by their coins."""
    return dict(zip(space_sums(position.options, area), position.spaces[area], strict=True))


def plot_for(position: Position, count: int) -> int | None:
    """The cost of the plot that a build of so many sections takes."""
    plots = priced_spaces(position, Area.CIRCLE)
    return next((cost for cost, visitor in plots.items() if cost >= count and not visitor), None)


def buyers_sent(send: Move) -> list[int]:
    return [send.second] if send.third == NO_SECOND_BUYER else [send.second, send.third]


def is_face_down(send: Move) -> bool:
    return send.first == Area.COFFER or send.third != NO_SECOND_BUYER


def space_taken(position: Position, choice: Move) -> int:
    """The index of the space that a legal buy, cash, bribe or build takes."""
    if choice.kind == Kind.BUY:
        return position.spaces[position.area].index(None)
    coins = plot_for(position, choice.first) if choice.kind == Kind.BUILD else choice.first
    return space_sums(position.options, position.area).index(coins)


def coins_gained(position: Position, action: Move) -> int:
    """By a legal action; less than 0 if it costs."""
    match action.kind:
        case Kind.SEND:
            return COFFER_COINS * (action.first == Area.COFFER)
        case Kind.CASH:
            return action.first
        case Kind.BUY:
            return -SECTIONS[action.first].price
        case Kind.BRIBE:
            return -action.first - SECTIONS[action.second].price
        case Kind.BUILD:
            return -(plot_for(position, action.first) or 0)
    return 0


def built_by(position: Position, step: Move) -> tuple[int, list[int]]:
    """The index of the tower that a found or an add builds, and the sections that it uses."""
    if step.kind == Kind.ADD:
        return step.second, [step.first]
    return len(position.seats[position.turn].towers), [step.first, step.second]
