"""Something that happened in a game, in words and as data."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Event(NamedTuple):
    words: str
    kind: str = ""
    """A short word that never changes, such as `feature_scored`."""
    seat: int | None = None
    """Counted from 0: the seat that acts, gains or loses, if there is just one."""
    points: int | None = None
    """What it adds to the score of `seat`, or of each seat that `details` names."""
    details: Mapping[str, object] = MappingProxyType({})
    """The fields of the game's own event message, as plain data that its constructor takes. Seats count from 1."""
