"""All that decides the games of a run. A database keeps it, and resumes a run only with settings that fit."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Final, Literal, NamedTuple, Self

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.statistics.sprt import Sprt
from damask_ai.bots.game_clock import TimeControl

Mode = Literal["match", "round-robin", "gauntlet", "swiss", "knockout"]

MOVE_TIMEOUT: Final = 10.0
LONGEST_TIMEOUT: Final = 86_400
MAX_GAMES: Final = 1_000_000_000
MAX_ROUNDS: Final = 1_000


class Size(NamedTuple):
    """The settings by which a round robin or a gauntlet can grow."""

    names: tuple[str, ...]
    games: int
    max_games: int | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    mode: Mode
    entrants: tuple[Entrant, ...]
    game: str
    options: Mapping[str, str]
    """As a game file would give them."""
    players: int
    games: int
    """For each table: a group of entrants that meet."""
    seed: int
    anchor: str
    """The entrant whose rating is 0."""
    move_timeout: float = MOVE_TIMEOUT
    pair_outside: bool = False
    """Whether outside entrants, too, meet a deal more than once."""
    clock: str | None = None
    """For each seat and game, as in `60+0.5`."""
    sprt: Sprt | None = None
    tuning: Mapping[str, Any] = field(default_factory=dict)
    """The settings of the tuning that this match is a part of, if any."""
    rounds: int | None = None
    """Of a Swiss event."""
    max_games: int | None = None
    """For the whole of a round robin or a gauntlet."""
    left_out: tuple[str, ...] = ()
    """Entrants that could not be reached. One that the run had already begun with is still among `entrants`."""
    shared_deals: bool = True
    """Whether all tables meet the same deals. In a run that format 1 began, each has its own."""
    earlier_sizes: tuple[Size, ...] = ()
    """What the run has grown from, oldest first. They decide the games' numbers."""

    def __post_init__(self) -> None:
        if self.clock is not None:
            object.__setattr__(self, "clock", str(TimeControl.parse(str(self.clock))))
        if (self.rounds is None) == (self.mode == "swiss"):
            raise ValueError('rounds: mode = "swiss" needs this key, and no other mode takes it')
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise ValueError(f"rounds: got {self.rounds}, but it must be 1 to {MAX_ROUNDS:,}")
        if self.has_rounds and self.games < 1:
            raise ValueError(f"games: got {self.games}, but a table needs at least 1 to decide a round")
        if self.max_games is not None:
            if self.has_rounds:
                raise ValueError("max-games: only a round robin or a gauntlet takes this key")
            if self.max_games < (least := len(self.entrants) if self.players == 1 else self.players):
                raise ValueError(f"max-games: got {self.max_games}, but one deal takes {least} games")
        if not 0 <= self.games <= MAX_GAMES:
            raise ValueError(f"games: got {self.games}, but it must be 0 to {MAX_GAMES:,}")
        if not 0 < self.move_timeout <= LONGEST_TIMEOUT:
            raise ValueError(
                f"move timeout: got {self.move_timeout}, but it must be above 0 and at most {LONGEST_TIMEOUT:,} seconds"
            )

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    @property
    def has_rounds(self) -> bool:
        return self.mode in ("swiss", "knockout")

    @property
    def table_size(self) -> int:
        """Solo games are compared in pairs."""
        return max(2, self.players)

    @property
    def size(self) -> Size:
        return Size(tuple(self.names), self.games, self.max_games)

    @property
    def deals(self) -> int:
        """For each table."""
        return self.deals_for(self.games)

    def deals_for(self, games: int) -> int:
        """In a solo tournament, `games` is each entrant's."""
        return games if self.players == 1 and self.mode != "match" else math.ceil(games / self.table_size)

    def to_json(self) -> dict[str, Any]:
        """Without tokens."""
        return asdict(self) | {"entrants": [entrant.to_json() for entrant in self.entrants]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        entrants = tuple(Entrant(**entrant) for entrant in stored["entrants"])
        parts: dict[str, Any] = {"entrants": entrants, "sprt": stored["sprt"] and Sprt(**stored["sprt"])}
        parts["left_out"] = tuple(stored.get("left_out", ()))
        parts["shared_deals"] = stored.get("shared_deals", False)
        parts["earlier_sizes"] = tuple(Size(tuple(names), *rest) for names, *rest in stored.get("earlier_sizes", ()))
        return cls(**stored | parts)

    def differences(self, earlier: Self) -> list[str]:
        """In words, what has changed since `earlier`."""
        # A tuning's matches follow from its own settings, so those are the ones to name.
        return [*_differences(earlier.tuning, self.tuning, "tuning")] or [
            *_differences(earlier._comparable(), self._comparable(), "")
        ]

    def _comparable(self) -> dict[str, Any]:
        stored = self.to_json()
        entrants = {f"entrant {number}": entrant for number, entrant in enumerate(stored.pop("entrants"), 1)}
        stored["options"].pop("players", None)
        return stored | entrants


def _differences(old: Any, new: Any, where: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), f"{where} {key.replace('_', ' ')}".strip())
    elif old != new:
        yield f"{where} was {_shown(old)} and is now {_shown(new)}"


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {each}' for key, each in value.items() if each is not None)})"
    return "not set" if value is None else repr(value)
