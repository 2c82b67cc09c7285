"""How often the ratings' 95% intervals hold the truth, in simulated tournaments with the arena's own schedules."""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.events import open_event
from damask_ai.arena.running.schedule import Schedule, Sitting
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.statistics.intervals import ELO_PER_NAT
from damask_ai.arena.statistics.ratings import fit
from damask_ai.arena.statistics.results import Deal, GameResult, SeatResult

SPREAD = 150 / ELO_PER_NAT
CASES: list[dict[str, Any]] = [
    {"count": 16, "mode": "swiss", "rounds": 5, "games": 2},
    {"count": 16, "mode": "swiss", "rounds": 5, "games": 10},
    {"count": 15, "mode": "swiss", "rounds": 7, "games": 20},
    {"count": 12, "mode": "swiss", "rounds": 5, "games": 8, "players": 4},
    {"count": 8, "games": 4},
    {"count": 8, "games": 20},
    {"count": 8, "games": 10, "luck": 0.7},
    {"count": 8, "games": 40, "luck": 0.7},
]


def made_up_settings(count: int, **keys: Any) -> Settings:
    entrants = tuple(Entrant(f"e{number}", "random", "built-in") for number in range(count))
    usual: dict[str, Any] = {
        "mode": "round-robin",
        "game": "damask",
        "options": {},
        "players": 2,
        "games": 2,
        "seed": 1,
    }
    return Settings(entrants=entrants, anchor="e0", **usual | keys)


def simulate(settings: Settings, strengths: np.ndarray, rng: np.random.Generator, luck: float = 0) -> list[Deal]:
    """Plackett-Luce games. In the share `luck` of them, each entrant does as it always does on that deal, which
    leaves the true ratings as they are."""
    schedule, event = Schedule(settings), open_event(settings)
    forms: dict[int, np.ndarray] = {}

    def play(number: int) -> GameResult:
        fixture = schedule.fixture(number)
        noise = rng.gumbel(size=len(strengths))
        merits = (strengths + (forms.setdefault(fixture.seed, noise) if rng.random() < luck else noise)).tolist()
        order = sorted(fixture.seating, key=merits.__getitem__, reverse=True)
        seats = (SeatResult(each, 0, each == order[0], order.index(each) + 1, None, 0, 1, 0, 0) for each in order)
        return GameResult(number, fixture.deal, fixture.seed, tuple(seats), "")

    def sittings() -> Iterator[Sitting]:
        if not event:
            yield from schedule.sittings()
        while event and not event.is_over:
            yield from schedule.seat_round(event.table_counts[: len(event.rounds)], event.next_tables())

    deals = []
    for sitting in sittings():
        deals.append([play(number) for number in sitting.numbers])
        if event:
            event.add(deals[-1])
    return deals


def coverage(trials: int, count: int, luck: float = 0, **keys: Any) -> float:
    rng, settings, held = np.random.default_rng(1), made_up_settings(count, **keys), []
    for trial in range(trials):
        strengths, anchor = rng.normal(0, SPREAD, count), trial % count
        deals = simulate(settings, strengths, rng, luck)
        intervals = fit(deals.copy, count, anchor, has_rounds=settings.has_rounds).intervals
        truths = ELO_PER_NAT * (strengths - strengths[anchor])
        held += [ends[0] <= truth <= ends[1] for ends, truth in zip(intervals, truths, strict=True) if ends]
    return float(np.mean(held))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400)
    trials = parser.parse_args().trials
    for case in CASES:
        print(f"{coverage(trials, **case):.1%}", *(f"{key}={value}" for key, value in case.items()), flush=True)


if __name__ == "__main__":
    main()
