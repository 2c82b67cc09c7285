"""What one stretch of actions lost against the best plan."""

import math
import statistics
from dataclasses import replace
from typing import NamedTuple

from damask_ai.bots.analysis import Analysis, Plan
from damask_ai.bots.budget import Budget, Clock, run_search
from damask_ai.bots.player import Player
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.search.ismcts import Search

REPEATS = 4
# Standard errors. With so few repeats, chance alone passes this about once in 40 times.
NOISE_FACTOR = 2.5
# A plan that gives up points for this much more chance of winning has lost nothing.
WORTHWHILE_CHANCE = 0.01
# A search for the best plan that the time cuts shorter than this would find almost any turn sound.
FEWEST_ITERATIONS = 400


class Comparison(NamedTuple):
    best: Plan
    loss: float
    """In points of expected lead."""
    noise: float
    win_chance: float
    """After what was played."""


class _Estimate(NamedTuple):
    lead: float
    variance: float
    win_chance: float


class OutOfTimeError(Exception):
    """The time that is left is too short for a verdict."""


class Judge:
    def __init__(self, game_type: GameType, player: Player, clock: Clock) -> None:
        self._game_type, self._player, self._clock = game_type, player, clock

    def compare(self, view: State, moves: list[int], share: float) -> Comparison:
        """Spends `share` of the time that is left, or more if a verdict needs it. Raises `OutOfTimeError`.

        The search that picks a plan flatters it, and hardly looks at a poor one. So both plans are then valued
        afresh, by searches of one size.
        """
        analysis = Analysis(self._player, self._game_type, view, top=1)
        self._run(analysis.search, share / 2)
        best = analysis.plans()[0]
        for move in moves[:-1]:
            view = view.play(move)
        if view.play(moves[-1]) in (*best.states, best.states[-1].play(best.moves[-1])):
            return Comparison(best, 0.0, 0.0, best.win_chance)
        share /= 4 * REPEATS
        advised, played = self._estimate(best.states[-1], best.moves[-1], share), self._estimate(view, moves[-1], share)
        is_sound = played.win_chance > advised.win_chance + WORTHWHILE_CHANCE
        loss = 0.0 if is_sound else max(0.0, advised.lead - played.lead)
        return Comparison(best, loss, NOISE_FACTOR * math.sqrt(advised.variance + played.variance), played.win_chance)

    def _estimate(self, view: State, last_move: int, share: float) -> _Estimate:
        runs, seed = [], self._player.seed_for(view)
        for repeat in range(1, REPEATS + 1):
            search = self._player.algorithm.search(self._game_type, view, seed ^ repeat, [last_move])
            search.gather_figures()
            self._run(search, share, parts=2 * REPEATS)
            runs.append(search.candidates()[0])
        leads = [run.leads / run.samples for run in runs]
        # Searches that are too short can agree for lack of looking.
        least_variance = self._game_type.blunder_points**2 / sum(run.samples for run in runs)
        return _Estimate(
            statistics.fmean(leads),
            statistics.variance(leads) / REPEATS + least_variance,
            statistics.fmean(run.win_chance for run in runs),
        )

    def _run(self, search: Search, share: float, parts: int = 1) -> None:
        """Runs one of `parts` searches that share the budget's iterations."""
        whole = self._player.budget
        least = _part(replace(whole, iterations=min(whole.iterations or FEWEST_ITERATIONS, FEWEST_ITERATIONS)), parts)
        run_search(search, least, self._clock)
        if search.iterations != least.iterations:
            raise OutOfTimeError
        run_search(search, _part(whole, parts), self._clock, share)


def _part(budget: Budget, parts: int) -> Budget:
    return replace(budget, iterations=budget.iterations and math.ceil(budget.iterations / parts))
