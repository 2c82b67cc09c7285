"""Ratings by maximum likelihood: Plackett-Luce, which for two seats is Bradley-Terry.

A finishing order is a run of choices: the winner out of all, the second out of the rest, and so on. The intervals
come from the sandwich estimator with one table's deal as its unit, so they narrow by as much as pairing really helps.
Where tables share deals, they widen by as much as the results of one deal go together.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from damask_ai.arena.statistics.intervals import ELO_PER_NAT, PRIOR_DEALS, Interval, Z, allow_for_deals
from damask_ai.arena.statistics.results import Deal, shared_seed, solo_points

Choice = tuple[int, ...]
"""Entrants, the first of which finished ahead of the others."""
Choices = dict[Choice, float]
"""How often each was made."""
Array = NDArray[np.float64]

LONGEST_STEP: Final = 2.0


@dataclass(frozen=True)
class Ratings:
    """In Elo above the anchor. None for an entrant that no chain of games links to it."""

    elo: list[float | None]
    intervals: list[Interval | None]
    is_bounded: bool
    """False if some entrants won or lost everything against the rest, so that a tie had to be added to rate them."""


def choices_of(deal: Deal) -> Choices:
    choices: Choices = defaultdict(float)
    if len(deal[0].seats) == 1:
        for ours, theirs in itertools.permutations([game.seats[0] for game in deal], 2):
            if points := solo_points(ours, theirs):
                choices[ours.entrant, theirs.entrant] += points
        return choices
    for game in deal:
        for choice, weight in _choices_in(tuple(sorted((seat.rank, seat.entrant) for seat in game.seats))):
            choices[choice] += weight
    return choices


@functools.lru_cache(maxsize=4096)
def _choices_in(order: tuple[tuple[int, int], ...]) -> list[tuple[Choice, float]]:
    """Seats that tie are taken in each of their orders, with equal weight."""
    return list(_weighted_choices(order))


def _weighted_choices(order: tuple[tuple[int, int], ...]) -> Iterator[tuple[Choice, float]]:
    for rank, group in itertools.groupby(order, key=lambda seat: seat[0]):
        tied = [entrant for _, entrant in group]
        behind = [entrant for other, entrant in order if other > rank]
        for size in range(1 if behind else 2, len(tied) + 1):
            for left in itertools.combinations(tied, size):
                for index, chosen in enumerate(left):
                    rest = sorted([*left[:index], *left[index + 1 :], *behind])
                    yield (chosen, *rest), 1 / (math.comb(len(tied), size) * size)


def fit(deals: Callable[[], Iterable[Deal]], count: int, anchor: int, *, has_rounds: bool = False) -> Ratings:
    """`deals` is called twice, so that the games need not be held in memory. Those of one seed come together."""
    total: Choices = defaultdict(float)
    appearances = np.zeros(count)
    for deal in map(choices_of, deals()):
        for choice, weight in deal.items():
            total[choice] += weight
        appearances[list({entrant for choice in deal for entrant in choice})] += 1
    ahead = np.zeros((count, count), dtype=bool)
    for choice in total:
        ahead[choice[0], list(choice[1:])] = True
    free = [int(index) for index in np.flatnonzero(_transitive_closure(ahead | ahead.T)[anchor]) if index != anchor]
    elo: list[float | None] = [None] * count
    intervals: list[Interval | None] = [None] * count
    if not free:
        return Ratings(elo, intervals, is_bounded=True)

    ties = _added_ties(ahead)
    for choice, weight in ties.items():
        total[choice] += weight
    strengths, information = _maximise(total, count, free)
    spread = information * PRIOR_DEALS / appearances[[anchor, *free]].mean()
    residual = _residuals(strengths)
    for choice, weight in ties.items():
        spread += weight * np.outer(residual(choice), residual(choice))
    by_table, by_deal, deal_count, tables = _score_spreads(deals(), residual, count)
    if has_rounds:
        # An event gives each entrant few tables, so the fit uses up much of their spread (the HC1 correction).
        results = appearances.sum() - tables
        spread, by_table = (each * results / max(results - len(free), results / 2) for each in (spread, by_table))
    inverse = np.linalg.inv(information[np.ix_(free, free)])
    variances, clustered = (
        np.diag(inverse @ each[np.ix_(free, free)] @ inverse) for each in (spread + by_table, by_deal)
    )
    if 1 < deal_count < tables:
        variances = np.array([allow_for_deals(*pair, deal_count) for pair in zip(variances, clustered, strict=True)])
    errors = np.sqrt(variances)

    elo[anchor] = 0.0
    for index, error in zip(free, errors, strict=True):
        rating, margin = float(ELO_PER_NAT * strengths[index]), float(ELO_PER_NAT * Z * error)
        elo[index], intervals[index] = rating, (rating - margin, rating + margin)
    return Ratings(elo, intervals, is_bounded=not ties)


def _score_spreads(
    deals: Iterable[Deal], residual: Callable[[Choice], Array], count: int
) -> tuple[Array, Array, int, int]:
    """The sums of the gradients' outer products, by table and by deal; and the numbers of deals and of tables."""
    by_table, by_deal = np.zeros((count, count)), np.zeros((count, count))
    seed, shared, tables, deal_count = None, np.zeros(count), 0, 0

    def add(spread: Array, score: Array) -> None:
        involved = np.flatnonzero(score)
        spread[np.ix_(involved, involved)] += np.outer(score[involved], score[involved])

    for deal in deals:
        score = sum((weight * residual(choice) for choice, weight in choices_of(deal).items()), np.zeros(count))
        add(by_table, score)
        tables += 1
        if (its_seed := shared_seed(deal)) is None:
            add(by_deal, score)
            deal_count += 1
        elif its_seed == seed:
            shared += score
        else:
            add(by_deal, shared)
            seed, shared, deal_count = its_seed, score, deal_count + 1
    add(by_deal, shared)
    return by_table, by_deal, deal_count, tables


def _transitive_closure(links: NDArray[np.bool_]) -> NDArray[np.bool_]:
    reach = links | np.eye(len(links), dtype=bool)
    for middle in range(len(links)):
        reach |= np.outer(reach[:, middle], reach[middle])
    return reach


def _added_ties(ahead: NDArray[np.bool_]) -> Choices:
    """The likelihood has a maximum only if every win is answered by some chain of wins. Where it is not, the two get
    a part of a tied game, such that no entrant gets more than one in all."""
    unanswered = ahead & ~_transitive_closure(ahead).T
    unanswered |= unanswered.T
    degrees = unanswered.sum(axis=1)
    return {(int(one), int(other)): 0.5 / max(degrees[one], degrees[other]) for one, other in np.argwhere(unanswered)}


def _maximise(choices: Choices, count: int, free: list[int]) -> tuple[Array, Array]:
    """Newton's method on the concave log-likelihood. Gives the log-strengths, and the information matrix there."""
    by_size = [list(group) for _, group in itertools.groupby(sorted(choices, key=len), key=len)]
    groups = [(np.array(group), np.array([choices[choice] for choice in group])) for group in by_size]

    def evaluate(strengths: Array) -> tuple[float, Array, Array]:
        likelihood, gradient, information = 0.0, np.zeros(count), np.zeros((count, count))
        for members, weights in groups:
            chances = np.exp(strengths[members])
            chances /= chances.sum(axis=1, keepdims=True)
            expected = weights[:, None] * chances
            likelihood += weights @ np.log(chances[:, 0])
            np.add.at(gradient, members[:, 0], weights)
            np.add.at(gradient, members, -expected)
            np.add.at(information, (members, members), expected)
            np.add.at(information, (members[:, :, None], members[:, None]), -expected[:, :, None] * chances[:, None])
        return likelihood, gradient, information

    strengths = np.zeros(count)
    while True:
        likelihood, gradient, information = evaluate(strengths)
        step = np.zeros(count)
        step[free] = np.linalg.solve(information[np.ix_(free, free)], gradient[free])
        step /= max(1, np.abs(step).max() / LONGEST_STEP)
        while np.abs(step).max() > 1e-9 and evaluate(strengths + step)[0] <= likelihood:
            step /= 2
        if np.abs(step).max() <= 1e-9:
            return strengths, information
        strengths += step


def _residuals(strengths: Array) -> Callable[[Choice], Array]:
    """The gradient of one choice's log-likelihood."""
    weights = np.exp(strengths)

    @functools.lru_cache(maxsize=4096)
    def residual(choice: Choice) -> Array:
        members = list(choice)
        gradient = -np.bincount(members, weights[members] / weights[members].sum(), len(strengths)).astype(float)
        gradient[choice[0]] += 1
        return gradient

    return residual
