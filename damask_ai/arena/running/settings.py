"""All that decides the games of a run. A database keeps it, and resumes only a run whose settings are the same."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Final, Literal, Self

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.statistics.sprt import Sprt
from damask_ai.bots.game_clock import TimeControl

Mode = Literal["match", "round-robin", "gauntlet"]

MOVE_TIMEOUT: Final = 10.0
LONGEST_TIMEOUT: Final = 86_400
MAX_GAMES: Final = 1_000_000_000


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

    def __post_init__(self) -> None:
        if self.clock is not None:
            object.__setattr__(self, "clock", str(TimeControl.parse(str(self.clock))))
        if not 0 <= self.games <= MAX_GAMES:
            raise ValueError(f"games: got {self.games}, but it must be 0 to {MAX_GAMES:,}")
        if not 0 < self.move_timeout <= LONGEST_TIMEOUT:
            raise ValueError(
                f"move timeout: got {self.move_timeout}, but it must be above 0 and at most {LONGEST_TIMEOUT:,} seconds"
            )

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def to_json(self) -> dict[str, Any]:
        """Without tokens."""
        return asdict(self) | {"entrants": [entrant.to_json() for entrant in self.entrants]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        entrants = tuple(Entrant(**entrant) for entrant in stored["entrants"])
        parts: dict[str, Any] = {"entrants": entrants, "sprt": stored["sprt"] and Sprt(**stored["sprt"])}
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
