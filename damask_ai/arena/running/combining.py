"""The games of several databases as those of one run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.statistics.results import Deal
from damask_ai.games.loading import start_history


def combine(stores: Sequence[Store]) -> tuple[Settings, list[Deal]]:
    """The sittings of one deal come out together, and a game that several databases hold comes out once."""
    schedules = [store.last_schedule() for store in stores]
    first = schedules[0].settings
    entrants: dict[tuple[str, str, str | None], int] = {}
    named: dict[str, Entrant] = {}
    seen: set[object] = set()
    deals: defaultdict[object, list[Deal]] = defaultdict(list)
    for store, schedule in zip(stores, schedules, strict=True):
        settings = schedule.settings
        if _conditions(settings) != _conditions(first):
            raise ValueError(
                f"{store.name} cannot be combined with {stores[0].name}: "
                f"it holds {_described(settings)}, and not {_described(first)}"
            )
        indexes = []
        for entrant in settings.entrants:
            if (identity := (entrant.name, entrant.spec, entrant.fingerprint)) not in entrants:
                name = entrant.name
                while name in named:
                    name += f" ({store.name})"
                entrants[identity], named[name] = len(named), replace(entrant, name=name)
            indexes.append(entrants[identity])
        for deal in store.whole_deals(schedule):
            new = []
            for game in deal:
                seats = tuple(seat._replace(entrant=indexes[seat.entrant]) for seat in game.seats)
                if (key := (game.seed, *((seat.entrant, seat.seed) for seat in seats))) not in seen:
                    seen.add(key)
                    new.append(game._replace(seats=seats))
            if new:
                deals[(settings.seed, deal[0].deal) if settings.players == 1 else deal[0].seed].append(new)
    combined = replace(
        first, mode="round-robin", entrants=tuple(named.values()), rounds=None, sprt=None, earlier_sizes=(), left_out=()
    )
    if first.players == 1:
        # Solo games are compared with all others on their deal.
        return combined, [[game for deal in group for game in deal] for group in deals.values()]
    return combined, [deal for group in deals.values() for deal in group]


def _conditions(settings: Settings) -> object:
    """A new game's record has each option that differs from its default, however the option was spelled."""
    return start_history(settings.game, settings.options).record(), settings.clock


def _described(settings: Settings) -> str:
    options = {"players": settings.players, **settings.options} | ({"clock": settings.clock} if settings.clock else {})
    return f"{settings.game} ({', '.join(f'{key}: {value}' for key, value in options.items())})"
