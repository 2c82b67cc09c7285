"""Who sits where in each game, and with which seeds. Each game follows from the settings and its number alone."""

import itertools
import math
import random
from typing import Final, NamedTuple

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.settings import Settings
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import derive_seed

MAX_TABLES: Final = 100_000


class Fixture(NamedTuple):
    """All that a worker needs to play one game."""

    number: int
    deal: int
    game: str
    options: tuple[tuple[str, str], ...]
    seed: int
    seating: tuple[int, ...]
    entrants: tuple[Entrant, ...]
    """In seat order, as are the bots' seeds."""
    bot_seeds: tuple[int, ...]
    move_timeout: float
    keep_record: bool
    clock: str | None = None


class Schedule:
    """The tables take turns, so that a run that is cut short is still even. Each has deals of its own."""

    def __init__(self, settings: Settings, first_game: int = 1) -> None:
        self.settings = settings
        self.tables = _tables(settings)
        self.games_per_deal = len(self.tables[0])
        rounds = math.ceil(settings.games / (self.games_per_deal if self._counts_table_games else 1))
        self.deal_count = rounds * len(self.tables)
        self.numbers = range(first_game, first_game + self.deal_count * self.games_per_deal)

    @property
    def _counts_table_games(self) -> bool:
        """In a solo tournament all sit at one table, and `games` is each entrant's."""
        return self.settings.players > 1 or self.settings.mode == "match"

    def fixture(self, number: int, keep_record: bool = True) -> Fixture:
        settings = self.settings
        deal, turn = divmod(number - self.numbers.start, self.games_per_deal)
        table = list(self.tables[deal % len(self.tables)])
        if settings.players > 2:
            # Rotation alone would always seat an entrant after the same neighbour.
            random.Random(self._seed("seating", deal)).shuffle(table)
        seating = tuple(table[(seat - turn) % len(table)] for seat in range(settings.players))
        if settings.players == 1:
            seating = (table[turn],)
        entrants = tuple(settings.entrants[index] for index in seating)
        fresh = not settings.pair_outside and any(entrant.is_outside for entrant in entrants)
        return Fixture(
            number=number,
            deal=deal + 1,
            game=settings.game,
            options=tuple(settings.options.items()),
            seed=self._seed("fresh deal", deal, turn) if fresh else self._seed("deal", deal),
            seating=seating,
            entrants=entrants,
            bot_seeds=tuple(self._seed("entrant", deal, turn, seat) for seat in range(settings.players)),
            move_timeout=settings.move_timeout,
            keep_record=keep_record,
            clock=settings.clock,
        )

    def _seed(self, purpose: str, *place: int) -> int:
        return derive_seed(self.settings.seed, f"arena {purpose}", repr(place).encode()) & MAX_SEED


def _tables(settings: Settings) -> list[tuple[int, ...]]:
    """The groups of entrants that meet, by index."""
    count, seats = len(settings.entrants), settings.players
    if settings.mode == "match":
        return [(0, *[1] * max(1, seats - 1))]
    if count < max(2, seats):
        raise ValueError(
            f"too few entrants: there {'is' if count == 1 else 'are'} {count} ({', '.join(settings.names) or 'none'}), "
            f"and {max(2, seats)} are needed"
        )
    if seats == 1:
        return [tuple(range(count))]
    fixed = (0,) if settings.mode == "gauntlet" else ()
    if (tables := math.comb(count - len(fixed), seats - len(fixed))) > MAX_TABLES:
        raise ValueError(f"{count} entrants make {tables:,} tables of {seats}; the limit is {MAX_TABLES:,}")
    return [(*fixed, *rest) for rest in itertools.combinations(range(len(fixed), count), seats - len(fixed))]
