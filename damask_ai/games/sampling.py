"""Turns the history of a view into that of a whole game which fits it."""

import random
from collections.abc import Sequence
from typing import Final

from damask_ai.errors import PositionError
from damask_ai.fastcore.state import State
from damask_ai.games.history import History
from damask_ai.games.tags import result_fault

MOST_PASSES: Final = 50


def whole_history(seen: History, seed: int) -> History:
    """It ends in a determinization of the view. A game that can write any position starts there, with no past."""
    if not any(map(_is_view, seen.states)):
        return seen.copy()
    game_type, target = seen.game_type, seen.state.determinize(seed)
    if game_type.writes_positions or game_type.writes_snapshots:
        whole = History(game_type, target)
    else:
        whole = History(game_type, seen.states[0].determinize(seed))
        moves = game_type.true_moves(seen.moves, target)
        for move in search_true_moves(seen, whole.state, target, seed) if moves is None else moves:
            whole.append(move)
    whole.names = seen.names
    if seen.result and not result_fault(seen.result, whole.state):
        whole.result = seen.result
    return whole


def search_true_moves(seen: History, start: State, target: State, seed: int) -> list[int]:
    """Moves from `start` that look like those seen, and end as near to `target` as naming one at a time can get.

    Each hidden move in turn gets the face with which the record replays furthest, and then ends with the fewest bits
    that differ from `target`. The passes go on until the whole record replays.
    """
    rng, moves = random.Random(seed), list(seen.moves)
    for _ in range(MOST_PASSES):
        state = start
        for index, move in enumerate(seen.moves):
            if faces := _faces(state, move):
                rng.shuffle(faces)
                rest = list(zip(moves[index + 1 :], seen.moves[index + 1 :], strict=True))
                moves[index] = min(faces, key=lambda face: _misfit(state, [(face, move), *rest], target))
            if not (following := state.after(moves[index])):
                break
            state = following
        else:
            if not _is_view(state):
                return moves
    raise PositionError(
        f"sample: no whole game of {seen.game_type.title} was found for this view; its class must supply `true_moves`"
    )


def _is_view(state: State) -> bool:
    return state.determinize(0) != state


def _faces(state: State, seen: int) -> list[int]:
    """The legal moves that some seat would see as `seen`; none if that move hides nothing."""
    legal, seats = state.legal_moves(), range(state.seat_count)
    return [] if seen in legal else [move for move in legal if any(state.observe(move, seat) == seen for seat in seats)]


def _misfit(state: State, line: Sequence[tuple[int, int]], target: State) -> tuple[int, int]:
    """The moves that are left when the replay fails, and the bits that end wrong. `line` has each guess and its move
    as seen. Any face stands in for a guess that is not legal."""
    for index, (guess, seen) in enumerate(line):
        following = state.after(guess) or next(map(state.after, _faces(state, seen)), None)
        if not following:
            return len(line) - index, 0
        state = following
    return 0, (int.from_bytes(state.data) ^ int.from_bytes(target.data)).bit_count()
