"""Any game as numbers: actions, observations and returns."""

import numpy as np
from numpy.typing import NDArray

from damask_ai.errors import IllegalActionError
from damask_ai.fastcore import probes
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType


class Encoding:
    """For the games that begin with `start`. Seats count from 0."""

    def __init__(self, game_type: GameType, start: State) -> None:
        self.game_type, self.start = game_type, start
        self.action_count = game_type.action_space(start)
        self.draw_count = probes.longest_list(start)
        self.sizes = {
            "seat": start.seat_count,
            "view": 8 * len(start.data),
            "features": probes.feature_counts(start)[0],
        }
        self.observation_size = sum(self.sizes.values())

    def moves(self, state: State) -> dict[int, int]:
        """The legal moves by number, in ascending order. A draw's number is its rank."""
        moves = state.legal_moves()
        if state.mover in (CHANCE_MOVER, NO_MOVER):
            return dict(enumerate(sorted(moves)))
        return dict(sorted(zip(self.game_type.action_numbers(state.hide(state.mover), moves), moves, strict=True)))

    def observation(self, state: State, seat: int) -> NDArray[np.float32]:
        """The parts that `sizes` names, in a row. All come from the seat's view, so nothing hidden is in them."""
        view = state.hide(seat)
        parts = (
            np.arange(state.seat_count) == seat,
            np.unpackbits(np.frombuffer(view.data, np.uint8), bitorder="little"),
            np.bincount(np.array(probes.features(view, seat), np.intp), minlength=self.sizes["features"]),
        )
        return np.concatenate(parts, dtype=np.float32)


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
