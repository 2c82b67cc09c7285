"""A built-in bot that makes moves, and keeps its tree between the decisions of a turn."""

import math
from collections import deque
from collections.abc import Callable

from damask_ai.bots import parts
from damask_ai.bots.algorithms import algorithm_for
from damask_ai.bots.budget import DECISION_SHARE, Budget, Clock
from damask_ai.bots.endings import solve_ending
from damask_ai.bots.pacing import run_paced
from damask_ai.bots.spec import Spec
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.search import outlook
from damask_ai.search.candidate import Means
from damask_ai.search.ismcts import Search
from damask_ai.seeds import derive_seed

# A later decision knows more than an earlier one, but the end of a turn's time may leave it too few samples to go by.
LEAST_SHARE_OF_SAMPLES = 0.1


class Player:
    """Not for use by two threads at once."""

    def __init__(self, spec: Spec, seed: int, *, keeps_means: bool = False) -> None:
        self.spec = spec
        self.means: Means | None = None
        """With `keeps_means`, those of the action that the latest good search chose. They never steer the play."""
        self._keeps_means = keeps_means
        self.budget = Budget.of(spec)
        self.algorithm = algorithm_for(spec)
        self._seed = seed
        self._search: Search | None = None
        # The legal actions that are left of the last search action, each with the view that it is for.
        self._steps: deque[tuple[State, int]] = deque()

    def view_of(self, history: History) -> State:
        """What the bot is shown: the mover's view or, for `oracle` alone, the whole state."""
        view = history.movers_view()
        if not self.spec.bot_type.sees_all:
            return view
        if history.is_view:
            raise parts.refusal(self.spec, "it needs the whole game, but this is a view, which hides some pieces")
        return history.state

    def seed_for(self, view: State) -> int:
        """A bot's luck depends on its seed and its view, and so on nothing that is hidden from it."""
        return derive_seed(self._seed, "bot", view.data)

    def set_clock(self, seconds: float | None) -> None:
        """What the seat had left for the game when the call's `Clock` stood at 0. None changes nothing."""
        if seconds is not None:
            self.budget = Budget.of(self.spec, seconds)

    def choose(self, game_type: GameType, view: State, clock: Clock, share: float = DECISION_SHARE) -> int:
        """One legal action. `view` comes from `view_of`."""
        if not self._steps or self._steps[0][0] != view:
            self._steps.clear()
            state = view
            for step in view.unfold(self._decide(game_type, view, clock, share)):
                state = state if not self._steps else state.play(self._steps[-1][1])
                self._steps.append((state, step))
        return self._steps.popleft()[1]

    def play_turn(self, history: History, clock: Clock, push: Callable[[int], None]) -> list[int]:
        """Hands actions to `push`, which adds them to `history` and may deal, until the turn ends or must wait."""
        seat, played = history.state.mover, []
        while True:
            played.append(self.choose(history.game_type, self.view_of(history), clock))
            after = len(history.moves) + 1
            push(played[-1])
            if history.states[after].turn_ended or history.state.mover != seat:
                return played

    def _decide(self, game_type: GameType, view: State, clock: Clock, share: float) -> int:
        seed = self.seed_for(view)
        search, self._search = self._search, None
        if search is None or search.view != view:
            search, actions = None, view.search_actions()
            if len(actions) == 1:
                return actions[0]
            if ranking := self.algorithm.ranking(view, seed):
                return ranking[0]
            search = self.algorithm.search(game_type, view, seed)
        if search.action_count > 1:
            if self.algorithm.may_solve and (
                solution := solve_ending(self.spec, game_type, search, self.budget, clock, seed)
            ):
                self.means = solution.means
                return solution.best
            if self.budget.seconds < math.inf and not self.algorithm.is_yardstick and outlook.ends_turn(view, seed):
                share = 1
            if self._keeps_means:
                search.gather_figures()
            run_paced(search, self.budget, clock, share, seed)
        action = self.algorithm.pick(game_type, search, seed)
        means = search.means(action)
        if means and (not self.means or means.samples >= LEAST_SHARE_OF_SAMPLES * self.means.samples):
            self.means = means
        if self.spec.given.get(parts.REUSE.name) != "off" and search.follow(action):
            self._search = search
        return action
