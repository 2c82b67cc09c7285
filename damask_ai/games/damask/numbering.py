"""A number for every action, for the adapters' fixed action spaces. Trained agents depend on the order."""

import functools
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from damask_ai.fastcore.damask.rules import Kind, unpack
from damask_ai.fastcore.state import State
from damask_ai.games.damask.moves import Move, encode
from damask_ai.games.damask.options import PLAYERS
from damask_ai.games.damask.pieces import COLOURS, DAMASKS, FIRST_NEEDED, FULL_WHEEL, HIDDEN, MAX_LOOMS, SECOND_NEEDED

COLUMNS = 2
SUBJECT = 0xFF << 8


@functools.cache
def numbers() -> dict[int, int]:
    """By code. A mount has its loom in place of its damask, since there are 462 ways to mount each."""
    return {code: number for number, code in enumerate([*map(encode, _actions()), *_mounts()])}


def action_numbers(view: State, actions: Sequence[int]) -> list[int]:
    if any(action & 255 == Kind.MOUNT for action in actions):
        looms = [loom.damask for loom in unpack(view.data).seats[view.mover].looms]
        actions = [
            action & ~SUBJECT | looms.index(action >> 8 & 255) << 8 if action & 255 == Kind.MOUNT else action
            for action in actions
        ]
    return list(map(numbers().__getitem__, actions))


def _actions() -> Iterator[Move]:
    yield from map(Move, (Kind.END, Kind.PASS, Kind.PAY))
    for cube, anticlockwise in product(range(FULL_WHEEL), (False, True)):
        yield Move(Kind.TAKE, cube, anticlockwise=anticlockwise)
    for kind, number in product((Kind.DRAW, Kind.KEEP, Kind.GIVE), range(len(DAMASKS))):
        yield Move(kind, number)
    for number, damask in enumerate(DAMASKS):
        yield from (Move(Kind.PLACE, number, colour) for colour in (damask.first, damask.second))
    for seat, colour in product(range(PLAYERS.bounds[1]), range(len(COLOURS))):
        yield Move(Kind.STEAL, seat, colour)
    for column, favour in product(range(COLUMNS), range(HIDDEN)):
        yield Move(Kind.REFRESH, column, favours=(favour,))
    for kind, count in ((Kind.DISCARD, 1), (Kind.RELIEF, 2), (Kind.SWAP, 3)):
        yield from (Move(kind, favours=favours) for favours in combinations_with_replacement(range(HIDDEN), count))


def _mounts() -> Iterator[int]:
    for loom, first, second in product(range(MAX_LOOMS), range(FIRST_NEEDED + 1), range(SECOND_NEEDED + 1)):
        for wild, paid in product(range(FIRST_NEEDED + SECOND_NEEDED - first - second + 1), range(HIDDEN + 1)):
            yield Kind.MOUNT | loom << 8 | (first | second << 2) << 16 | wild << 20 | paid << 24
