"""Loads each file of weights once."""

import os
import threading
from pathlib import Path

from damask_ai.errors import BotSpecError
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.search.evaluation.network import Network

KEPT = 8
PORTABLE_VARIABLE = "DAMASK_AI_PORTABLE"

_networks: dict[tuple[object, ...], Network] = {}
_lock = threading.Lock()


def network_for(game_type: GameType, state: State, weights: Path | None = None) -> Network:
    """The game's shipped network, or the one in `weights`, which is read again if it changes."""
    key = (game_type.name, weights, weights and file_version(weights))
    with _lock:
        if key not in _networks:
            if len(_networks) == KEPT:
                del _networks[next(iter(_networks))]
            _networks[key] = _load(game_type, state, weights)
        return _networks[key]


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
