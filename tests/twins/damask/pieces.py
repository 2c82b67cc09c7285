"""The pieces, and heaps of them: tuples in the order of the notation, so that equal heaps compare equal."""

from itertools import permutations
from typing import NamedTuple

COLOURS = tuple("KRDLYP")
PATTERNS = ("concave", "fleur", "shield", "square")
HIDDEN = "?"
RANK = {piece: rank for rank, piece in enumerate((*COLOURS, *PATTERNS, HIDDEN))}

WHEEL_SIZE = 26
MOST_LOOMS = 3
HAND_LIMIT = 5


def heap(pieces):
    return tuple(sorted(pieces, key=RANK.__getitem__))


def without(pieces, removed):
    """Raises ValueError if a piece to remove is not there."""
    rest = list(pieces)
    for piece in removed:
        rest.remove(piece)
    return tuple(rest)


def colours_of(damask):
    return damask[0], damask[1]


def pattern_of(damask):
    return damask[3:]


class Loom(NamedTuple):
    damask: str
    cubes: tuple = ()

    def lacks(self):
        first, second = colours_of(self.damask)
        return without((first, first, first, second, second), self.cubes)

    def with_cube(self, colour):
        return Loom(self.damask, heap((*self.cubes, colour)))


ALL_CUBES = heap(COLOURS * 15)
ALL_DAMASKS = frozenset(f"{a}{b}-{pattern}" for a, b in permutations(COLOURS, 2) for pattern in PATTERNS)
STANDARD_DECK = frozenset(damask for damask in ALL_DAMASKS if (damask[0] in "KRD") != (damask[1] in "KRD"))
STANDARD_FAVOURS = heap((COLOURS + PATTERNS) * 2)
