"""How a bot shares out the clock of a whole game among its decisions."""

from dataclasses import replace
from typing import Final

from damask_ai.bots.budget import Budget, Clock, run_search
from damask_ai.fastcore.state import State
from damask_ai.search import outlook
from damask_ai.search.candidate import ranked
from damask_ai.search.ismcts import Search

PLAYOUTS: Final = 4
# Seconds that are never planned, since a call costs more than its search: once, and for each decision to come.
RESERVE: Final = 0.04
DECISION_RESERVE: Final = 0.002
# Close decisions take extra, and good play has more decisions than random play, so the plan allows for more of them.
CAUTION: Final = 1.2
# A usual decision's largest share of the clock. It leaves something even after a close one.
LARGEST_SHARE: Final = 0.4
# A search stops at the first of these multiples of the usual time at which the runner-up has less than this
# share of the leader's visits.
STAGES: Final = ((0.4, 0.1), (1.0, 0.5), (1.7, 0.0))
# Visits tell little until there are this many.
FEWEST_VISITS: Final = 50


def usual_seconds(view: State, seed: int, left: float, increment: float) -> float:
    """The time for a decision that is neither settled nor close, when the clock shows `left`."""
    decisions, turns = outlook.remaining(view, seed, PLAYOUTS)
    spare = max(0.0, left - RESERVE - DECISION_RESERVE * decisions)
    even = (spare + increment * (turns - 1)) / (CAUTION * max(decisions, 1))
    return min(even, LARGEST_SHARE * spare)


def hint_budget(budget: Budget, view: State, seed: int) -> Budget:
    """With a clock, a hint takes the usual time of a decision."""
    if budget.clock is None:
        return budget
    return replace(budget, seconds=min(budget.seconds, usual_seconds(view, seed, budget.clock, budget.increment)))


def run_paced(search: Search, budget: Budget, clock: Clock, share: float, seed: int) -> None:
    """As `run_search`, but with a game's clock it searches only for as long as the decision deserves."""
    if budget.clock is None:
        run_search(search, budget, clock, share)
        return
    began = clock.seconds_used()
    usual = usual_seconds(search.view, seed, budget.clock - began, budget.increment)
    # The call's own limits still hold: the key `time`, and those of a server.
    latest = began + share * clock.seconds_left(budget)
    for multiple, rivalry in STAGES:
        stage = replace(budget, seconds=min(budget.seconds, began + multiple * usual))
        wanted, allowed = clock.seconds_left(stage), latest - clock.seconds_used()
        is_capped = wanted > 0 and allowed <= wanted
        run_search(search, stage, clock, allowed / wanted if is_capped else 1)
        if is_capped or search.iterations == budget.iterations or _rivalry(search) < rivalry:
            return


def _rivalry(search: Search) -> float:
    """The visits of the strongest other action, as a share of those of the action that would be played."""
    leader, *others = ranked(search.candidates())
    if leader.visits < FEWEST_VISITS:
        return 1
    return max(each.visits for each in others) / leader.visits
