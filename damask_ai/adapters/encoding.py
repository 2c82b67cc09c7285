"""Any game as numbers: actions, observations and returns."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from damask_ai.errors import IllegalActionError
from damask_ai.fastcore import probes
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.loading import read_history

RANGES: Final = {
    "seat": (0, 1),
    "view": (0, 1),
    "numbers": (-(2**15), 2**15 - 1),
    "features": (0, probes.MOST_ACTIVE_FEATURES),
}


class Encoding:
    """For the games that begin with `start`. Seats count from 0."""

    def __init__(self, game_type: GameType, start: State, compact: bool = False) -> None:
        self.game_type, self.start, self.compact = game_type, start, compact
        self.action_count = game_type.action_space(start)
        self.draw_count = probes.longest_list(start)
        numbers = game_type.compact_observation(start.hide(0)) if compact else None
        self.sizes = {
            "seat": start.seat_count,
            "view": 8 * len(start.data) if numbers is None else 0,
            "numbers": len(numbers or ()),
            "features": 0 if compact else probes.feature_counts(start)[0],
        }
        self.observation_size = sum(self.sizes.values())

    def __reduce__(self) -> tuple[Callable[[str, bool], "Encoding"], tuple[str, bool]]:
        return _read_encoding, (History(self.game_type, self.start).record(), self.compact)

    def bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The lowest and the highest value at each place of an observation."""
        ranges = np.array([RANGES[part] for part in self.sizes], np.float32)
        lowest, highest = np.repeat(ranges.T, list(self.sizes.values()), axis=1)
        return lowest, highest

    def moves(self, state: State) -> dict[int, int]:
        """The legal moves by number, in ascending order. A draw's number is its rank."""
        moves = state.legal_moves()
        if state.mover in (CHANCE_MOVER, NO_MOVER):
            return dict(enumerate(sorted(moves)))
        return dict(sorted(zip(self.game_type.action_numbers(state.hide(state.mover), moves), moves, strict=True)))

    def observation(self, state: State, seat: int) -> NDArray[np.float32]:
        """The parts that `sizes` names, in a row. All come from the seat's view, so nothing hidden is in them."""
        view = state.hide(seat)
        parts: list[NDArray[Any]] = [np.arange(state.seat_count) == seat]
        if self.sizes["view"]:
            parts.append(np.unpackbits(np.frombuffer(view.data, np.uint8), bitorder="little"))
        if self.sizes["numbers"]:
            parts.append(np.array(self.game_type.compact_observation(view), np.int16))
        if self.sizes["features"]:
            parts.append(np.bincount(np.array(probes.features(view, seat), np.intp), minlength=self.sizes["features"]))
        return np.concatenate(parts, dtype=np.float32)


def _read_encoding(start: str, compact: bool) -> Encoding:
    history = read_history(start)
    return Encoding(history.game_type, history.state, compact)


def returns(state: State) -> list[float]:
    """1 for a sole winner, and as much less as makes the sum 0; alone, 1 or -1. All are 0 until the end."""
    seats = state.seat_count
    if state.mover != NO_MOVER:
        return [0.0] * seats
    wins = state.standing()[1]
    if seats == 1:
        return [2 * wins[0] - 1]
    total = sum(wins) or 1  # The shares are in single precision, and do not quite add up.
    return [(seats * share - sum(wins)) / total / (seats - 1) for share in wins]


def numbered(moves: dict[int, int], number: int) -> int:
    if number not in moves:
        raise IllegalActionError(f"action {number} is not legal here; the legal ones are {list(moves)}")
    return moves[number]
