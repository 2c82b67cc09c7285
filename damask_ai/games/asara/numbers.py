"""The adapters' numbers for actions. Each means the same in every position and under all options."""

from itertools import combinations_with_replacement
from typing import Final

from damask_ai.fastcore.asara.rules import BRIBES, NO_SECOND_BUYER, Area, Kind, code_of
from damask_ai.games.asara.pieces import BASE, PLOTS, SECTIONS, TRUNK, TURRET, WINDOW

_BUYERS: Final = range(5)
_LARGEST_SUM: Final = 20
_MOST_TOWERS: Final = 20

_ACTIONS: Final = (
    *(code_of(Kind.SEND, area, buyer, NO_SECOND_BUYER) for area in Area for buyer in _BUYERS),
    *(
        code_of(Kind.SEND, area, *pair)
        for area in range(Area.CALIPH)
        for pair in combinations_with_replacement(_BUYERS, 2)
    ),
    *(code_of(Kind.BUY, section.code) for section in SECTIONS),
    *(code_of(Kind.CASH, coins + 1) for coins in range(_LARGEST_SUM)),
    *(code_of(Kind.BRIBE, cost, section.code) for cost in BRIBES for section in SECTIONS),
    *(code_of(Kind.BUILD, count + 1) for count in range(PLOTS)),
    *(
        code_of(Kind.FOUND, base.code, turret.code)
        for base in SECTIONS
        for turret in SECTIONS
        if (base.shape, turret.shape, base.colour) == (BASE, TURRET, turret.colour)
    ),
    *(
        code_of(Kind.ADD, section.code, tower)
        for section in SECTIONS
        if section.shape in (TRUNK, WINDOW)
        for tower in range(_MOST_TOWERS)
    ),
)
NUMBERS: Final = {action: number for number, action in enumerate(_ACTIONS)}
