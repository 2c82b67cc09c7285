"""Matches, tournaments and tuning, for any game. The names below are public; docs/arena.md describes them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from damask_ai.arena.api import Interrupted, Match, Tournament, load, run_match, run_tournament

__all__ = ["Interrupted", "Match", "Tournament", "load", "run_match", "run_tournament"]


def __getattr__(name: str) -> object:
    """Every worker and every Python entrant's process imports this package, and must not wait for the reports."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from damask_ai.arena import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
