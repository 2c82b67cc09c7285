"""Who sits where in each game, with which seeds, and under which number.

A sitting is one table's games on one deal. In a new run its seeds follow from the run's seed, the deal's number and
the names at the table, so it is the same in a run of any size. Only the games' numbers show how a run has grown.
"""

import bisect
import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.events import open_event
from damask_ai.arena.running.settings import Settings, Size
from damask_ai.arena.running.tables import MAX_TABLES, Table, fair_tables
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import derive_seed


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


class Sitting(NamedTuple):
    """Games that count together or not at all."""

    queue: Table
    """A sitting counts only after the earlier ones of its queue: its table's, or () if the run has one queue."""
    numbers: Sequence[int]


class _Addition(NamedTuple):
    """Deals that a table gained when the run grew."""

    first_index: int
    table: Table
    deals: range


class Schedule:
    """Every table plays one deal before any plays the next. Sittings are indexed in the order of their numbers."""

    def __init__(self, settings: Settings, first_game: int = 1) -> None:
        self.settings = settings
        self._is_solo_field = settings.players == 1 and settings.mode != "match" and not settings.has_rounds
        self._table_size = 1 if self._is_solo_field else settings.table_size
        self._additions: list[_Addition] = []
        self._round: tuple[int, int, list[Table]] = (0, 0, [])
        if (count := len(settings.entrants)) < settings.table_size and settings.mode != "match":
            raise ValueError(
                f"too few entrants: there {'is' if count == 1 else 'are'} {count} "
                f"({', '.join(settings.names) or 'none'}), and {settings.table_size} are needed"
            )
        if event := open_event(settings):
            self._tables: list[Table] = []
            self._count = sum(event.table_counts) * settings.deals
        else:
            self._lay_out([*settings.earlier_sizes, settings.size])
        self.numbers = range(first_game, first_game + self._count * self._table_size)

    def _lay_out(self, sizes: list[Size]) -> None:
        self._first_tables, self._first_count = self._tables, self._count = self._plan(sizes[0])
        for size in sizes[1:]:
            before, index = _deal_counts(self._tables, self._count), self._count
            self._tables, self._count = self._plan(size)
            after = _deal_counts(self._tables, self._count)
            if before - after:
                raise ValueError("some games that were planned are no longer among its games")
            for table, deals in (after - before).items():
                self._additions.append(_Addition(index, table, range(before[table], after[table])))
                index += deals

    def _plan(self, size: Size) -> tuple[list[Table], int]:
        """The tables of the run at this size, and its number of sittings."""
        settings = self.settings
        tables = self._tables_of(size)
        count = settings.deals_for(size.games) * len(tables)
        if size.max_games is not None:
            whole = len(tables) if self._is_solo_field else 1
            count = min(count, size.max_games // (whole * self._table_size) * whole)
        return tables, count

    def _tables_of(self, size: Size) -> list[Table]:
        settings, names = self.settings, self.settings.names
        if settings.mode == "match":
            return [(0, *[1] * (settings.table_size - 1))]
        entrants = [names.index(name) for name in size.names]
        if self._is_solo_field:
            return [(entrant,) for entrant in entrants]
        fixed, rest = (entrants[:1], entrants[1:]) if settings.mode == "gauntlet" else ([], entrants)
        seats = settings.players - len(fixed)
        is_sampled = settings.shared_deals and size.max_games is not None
        if (count := math.comb(len(rest), seats)) > MAX_TABLES and not is_sampled:
            raise ValueError(
                f"{len(entrants)} entrants make {count:,} tables of {settings.players}; the limit is {MAX_TABLES:,}. "
                'Set max-games, or use mode = "swiss"'
            )
        if not settings.shared_deals:
            return [(*fixed, *others) for others in itertools.combinations(rest, seats)]
        rest.sort(key=names.__getitem__)
        if seats > 1:
            # Neighbours meet first, and entrants with like names tend to be alike.
            random.Random(0).shuffle(rest)
        return [(*fixed, *others) for others in fair_tables(rest, seats)]

    def sittings(self) -> Iterator[Sitting]:
        """In the order in which they are played and counted, which does not depend on how the run grew."""
        settings = self.settings
        numbers = map(self._numbers_of, self._indexes() if settings.earlier_sizes else range(self._count))
        if self._is_solo_field:
            while deal := [game for (game,) in itertools.islice(numbers, len(self._tables))]:
                yield Sitting((), deal)
        else:
            yield from map(Sitting, itertools.cycle(self.queues), numbers)

    @property
    def queues(self) -> list[Table]:
        settings = self.settings
        is_as_format_1 = not (settings.shared_deals or settings.earlier_sizes or settings.left_out)
        return [()] if settings.has_rounds or self._is_solo_field or is_as_format_1 else self._tables

    def _indexes(self) -> Iterator[int]:
        places = {_key(table): place for place, table in enumerate(self._first_tables)}
        additions = defaultdict(list)
        for addition in self._additions:
            additions[addition.table].append(addition)
        keys = [_key(table) for table in self._tables]
        for position in range(self._count):
            deal, place = divmod(position, len(keys))
            added = next((each for each in additions[keys[place]] if deal in each.deals), None)
            yield added.first_index + deal - added.deals.start if added else deal * len(places) + places[keys[place]]

    def _numbers_of(self, index: int) -> range:
        return self.numbers[index * self._table_size : (index + 1) * self._table_size]

    def seat_round(self, earlier_counts: Sequence[int], tables: list[Table]) -> list[Sitting]:
        """Sets the tables of an event's next round, after rounds that had these numbers of tables."""
        deals = self.settings.deals
        first = sum(earlier_counts) * deals
        self._round = first, len(earlier_counts) * deals, tables
        return [Sitting((), self._numbers_of(first + index)) for index in range(len(tables) * deals)]

    def _locate(self, index: int) -> tuple[Table, int]:
        """A sitting's table and deal."""
        if self.settings.has_rounds:
            first, first_deal, tables = self._round
        elif index < self._first_count:
            first, first_deal, tables = 0, 0, self._first_tables
        else:
            added = self._additions[bisect.bisect(self._additions, index, key=lambda each: each.first_index) - 1]
            return added.table, added.deals[index - added.first_index]
        deal, place = divmod(index - first, len(tables))
        return tables[place], first_deal + deal

    def fixture(self, number: int, keep_record: bool = True) -> Fixture:
        settings = self.settings
        index, turn = divmod(number - self.numbers.start, self._table_size)
        members, deal = self._locate(index)
        if not (settings.shared_deals or self._is_solo_field):
            deal = index
        # A match, and the games that format 1 planned, are seeded by their place in the schedule.
        if settings.mode == "match" or (not settings.shared_deals and index < self._first_count):
            table = list(members)
            sitting: tuple[object, ...] = (deal,)
            game = (deal, index % len(self._first_tables) if self._is_solo_field else turn)
        else:
            table = sorted(members, key=lambda entrant: settings.entrants[entrant].name)
            sitting = (deal, *(settings.entrants[entrant].name.encode() for entrant in table))
            game = (deal, turn)
        place = (*game, *sitting[1:])
        if settings.players > 2:
            # Rotation alone would always seat an entrant after the same neighbour.
            random.Random(self._seed("seating", *sitting)).shuffle(table)
        seating = tuple(table[(seat - turn) % len(table)] for seat in range(settings.players))
        entrants = tuple(settings.entrants[entrant] for entrant in seating)
        fresh = not settings.pair_outside and any(entrant.is_outside for entrant in entrants)
        return Fixture(
            number=number,
            deal=deal + 1,
            game=settings.game,
            options=tuple(settings.options.items()),
            seed=self._seed("fresh deal", *place) if fresh else self._seed("deal", deal),
            seating=seating,
            entrants=entrants,
            bot_seeds=tuple(self._seed("entrant", *place, seat) for seat in range(settings.players)),
            move_timeout=settings.move_timeout,
            keep_record=keep_record,
            clock=settings.clock,
        )

    def _seed(self, purpose: str, *place: object) -> int:
        return derive_seed(self.settings.seed, f"arena {purpose}", repr(place).encode()) & MAX_SEED


def _key(table: Table) -> Table:
    return tuple(sorted(table))


def _deal_counts(tables: list[Table], sittings: int) -> Counter[Table]:
    deals, extra = divmod(sittings, len(tables))
    return Counter({_key(table): deals + (place < extra) for place, table in enumerate(tables)})
