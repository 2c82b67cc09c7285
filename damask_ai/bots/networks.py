"""Loads each file of weights once."""

import functools
import os
import threading
from pathlib import Path

from damask_ai.errors import BotSpecError
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.search.evaluation.network import Network

KEPT = 16
PORTABLE_VARIABLE = "DAMASK_AI_PORTABLE"
LEVEL_WEIGHTS = "level-weights.npz"
SOLO_WEIGHTS = "solo-weights.npz"

_networks: dict[tuple[object, ...], Network] = {}
_lock = threading.Lock()


def network_for(game_type: GameType, state: State, weights: Path | None = None, for_level: bool = False) -> Network:
    """The game's shipped network, or the one in `weights`, which is read again if it changes."""
    version = weights and file_version(weights)
    if weights is None:
        weights = level_weights(game_type) if for_level else solo_weights(game_type, state.seat_count)
    key = (game_type.name, weights, version)
    with _lock:
        if key not in _networks:
            if len(_networks) == KEPT:
                del _networks[next(iter(_networks))]
            _networks[key] = _load(game_type, state, weights)
        return _networks[key]


@functools.cache
def level_weights(game_type: GameType) -> Path | None:
    """The weights that the levels below `master` were tuned with, if the game has had better ones since."""
    path = game_type.weights.with_name(LEVEL_WEIGHTS)
    return path if path.exists() else None


@functools.cache
def solo_weights(game_type: GameType, seat_count: int) -> Path | None:
    """The weights that take the place of the usual ones for a seat that plays alone, if the game has any."""
    path = game_type.weights.with_name(SOLO_WEIGHTS)
    return path if seat_count == 1 and path.exists() else None


def file_version(path: Path) -> tuple[int, int]:
    try:
        status = os.stat(path)
    except OSError as reason:
        raise BotSpecError(f"weights: {path}: {reason.strerror}") from None
    return status.st_ino, status.st_mtime_ns


def _load(game_type: GameType, state: State, weights: Path | None) -> Network:
    # It imports numpy, which only a learned bot needs.
    from damask_ai.search.evaluation.weights import load_network

    if weights is None and not game_type.weights.exists():
        raise BotSpecError(f"{game_type.title} ships no weights; use ismcts, or train some and give weights=PATH")
    try:
        return load_network(
            weights or game_type.weights, game_type.name, state, bool(os.environ.get(PORTABLE_VARIABLE))
        )
    except ValueError as reason:
        raise BotSpecError(f"weights: {reason}") from None
