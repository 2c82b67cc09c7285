"""The names and prices of sections, buyers and areas."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from damask_ai.fastcore.asara.position import Position, Tower, Visitor
from damask_ai.fastcore.asara.rules import BRIBES, SECTION_PRICES, UNKNOWN_BUYER, Area

YEARS: Final = 4
PLOTS: Final = 7
COFFER_COINS: Final = 5
YEARLY_COINS: Final = 20
COLOURS: Final = ("brown", "green", "red", "black", "white")
SHAPES: Final = ("base", "trunk", "window", "turret")
BASE, TRUNK, WINDOW, TURRET = range(len(SHAPES))
BUYERS: Final = "ABCDE?"
AREAS: Final = tuple(area.name.lower() for area in Area)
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


def priced_spaces(position: Position, area: int) -> dict[int, Visitor | None]:
    """The spaces of the circle, the bank or the spies, by their coins."""
    sums = position.options.bank_spaces if area == Area.BANK else BRIBES if area == Area.SPIES else range(1, PLOTS + 1)
    return dict(zip(sums, position.spaces[area], strict=True))


def plot_for(position: Position, count: int) -> int | None:
    """The cost of the plot that a build of so many sections takes."""
    plots = priced_spaces(position, Area.CIRCLE)
    return next((cost for cost, visitor in plots.items() if cost >= count and not visitor), None)
