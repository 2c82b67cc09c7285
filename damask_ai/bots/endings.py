"""When the strongest bot solves an ending in place of searching it."""

import math
import time
from dataclasses import replace
from typing import Final

from damask_ai.bots.budget import Budget, Clock
from damask_ai.bots.catalogue import STRONGEST
from damask_ai.bots.levels import Level
from damask_ai.bots.pacing import hint_budget
from damask_ai.bots.parts import DEPTH, EVALUATOR, PLAYOUT, REWARD
from damask_ai.bots.spec import Spec
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.search.ismcts import Search
from damask_ai.search.solution import Solution
from damask_ai.search.solver import estimate_nodes, solve

# The solver's part of a decision's budget: a node for each iteration, which costs less, or this share of the time.
TIME_SHARE: Final = 0.1
NODES_PER_SECOND: Final = 2_000_000
# Nothing interrupts the solver, so this keeps it to about a tenth of a second under any budget.
MOST_NODES: Final = 200_000
# What is hidden counts as not mattering if every action has the same value in this many deals.
DEALS: Final = 32
HANDICAPS: Final = tuple(Level._field_defaults)
# The solver maximises the game's own reward, so a bot that is told to value positions in another way searches.
VALUATIONS: Final = (EVALUATOR.name, PLAYOUT.name, DEPTH.name, REWARD.name)


def solve_ending(
    spec: Spec, game_type: GameType, search: Search, budget: Budget, clock: Clock, seed: int
) -> Solution | None:
    """The solution of the search's root; or None, and then the search goes ahead."""
    if spec.bot_type.name != STRONGEST or any(map(spec.given.get, HANDICAPS)) or spec.given.keys() & VALUATIONS:
        return None
    view = search.view
    size = estimate_nodes(view, seed, _allowed_nodes(budget), game_type.idle_draws)
    # With no weights, the default bot is `ismcts`.
    if size == math.inf or (spec.is_default and "weights" not in spec.given and not game_type.weights.exists()):
        return None
    deals = list(dict.fromkeys(view.determinize(seed ^ number) for number in range(DEALS)))
    usual = hint_budget(budget, view, seed)
    nodes = _allowed_nodes(usual)
    if size * len(deals) > nodes:
        return None
    if budget.seconds < math.inf:
        # A clock starts with its first search, and the solver's time must count.
        clock.run(search, replace(budget, iterations=1), 0)
    seconds = TIME_SHARE * min(usual.seconds, clock.seconds_left(budget))
    solution = _solve_alike(deals, view.search_actions(), nodes, seconds, game_type.idle_draws)
    # The solver's rivals see everything. If real ones do not, a search may yet find a way to win.
    if solution and not solution.values[solution.best].win and _has_secrets(deals[0]):
        return None
    return solution


def _allowed_nodes(budget: Budget) -> int:
    return int(min(MOST_NODES, budget.iterations or math.inf, TIME_SHARE * budget.seconds * NODES_PER_SECOND))


def _solve_alike(
    deals: list[State], actions: list[int], nodes: int, seconds: float, idle_draws: object
) -> Solution | None:
    """The solution that all the deals share. The limits are for all of them together."""
    deadline, first = time.monotonic() + seconds, None
    for deal in deals:
        left = deadline - time.monotonic()
        solution = solve(deal, actions, nodes, left, idle_draws) if left > 0 else None
        if not solution or (first and not solution.agrees_with(first)):
            return None
        first, nodes = first or solution, nodes - solution.nodes
    return first


def _has_secrets(state: State) -> bool:
    return any(state.hide(seat) != state for seat in range(state.seat_count))
