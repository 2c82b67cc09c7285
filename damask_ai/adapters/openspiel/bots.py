"""Our bots in OpenSpiel, and OpenSpiel's ISMCTS in our arena."""

import random
import time
from contextlib import suppress

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import damask_ai
from damask_ai.adapters.openspiel.game import GAMES, SpielState
from damask_ai.adapters.openspiel.trail import Trail
from damask_ai.bots.budget import DECISION_SHARE
from damask_ai.game import history_of
from damask_ai.games.history import History


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Any bot of ours, for any seat of the games that this adapter registers. Only `oracle` sees secrets."""

    def __init__(self, spec: str | None = None, seed: int | None = None) -> None:
        """As for `damask_ai.Bot`. The spec's `time` is for each `step`."""
        super().__init__()
        self._bot = damask_ai.Bot(spec, seed)

    def step(self, state: pyspiel.State) -> int:
        if not isinstance(state, SpielState):
            raise TypeError(f"this bot plays only the games named damask_ai_..., not {state.get_game()}")
        chosen = str(self._bot.choose(damask_ai.Game(state.trail.history())))
        return next(number for number, move in state.moves().items() if state.trail.game_type.notation(move) == chosen)

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: pyspiel.State) -> list[tuple[int, float]]:
        return [(self.step(state), 1.0)]

    def step_with_policy(self, state: pyspiel.State) -> tuple[list[tuple[int, float]], int]:
        policy = self.get_policy(state)
        return policy, policy[0][0]

    # It keeps nothing that a state does not tell it again.
    def restart(self) -> None:
        pass

    def restart_at(self, state: pyspiel.State) -> None:
        pass


class _TimeIsUp(Exception):
    pass


class Ismcts:
    """OpenSpiel's Python `ISMCTSBot` as an entrant in the arena. A subclass may change the attributes."""

    seconds = 1.0
    """For a whole turn, which its decisions share as our own bots' do."""
    simulations = 1_000_000_000
    """The most for one decision."""
    exploration = 1.0

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._turn, self._spent = -1, 0.0

    def evaluator(self, random_state: np.random.RandomState) -> mcts.Evaluator:
        return mcts.RandomRolloutEvaluator(1, random_state)

    def choose(self, game: damask_ai.Game) -> damask_ai.Action:
        started, history = time.monotonic(), history_of(game)
        if self._turn != _turn_number(history):
            self._turn, self._spent = _turn_number(history), 0.0
        spiel_game = GAMES[history.game_type.name](start=history.states[0])
        state = SpielState(spiel_game, Trail(history.game_type, history.movers_view()))
        number = self._search(state, started + DECISION_SHARE * (self.seconds - self._spent))
        self._spent += time.monotonic() - started
        return damask_ai.Action(state.action_to_string(number))

    def _search(self, state: SpielState, deadline: float) -> int:
        """The bot has no clock, so the call that begins each simulation stops it."""

        def resample(root: SpielState, player: int) -> SpielState:
            if time.monotonic() > deadline and bot.lookup_node(root).total_visits > 0:
                raise _TimeIsUp
            return root.resample_from_infostate(player, self._random.random)

        random_state = np.random.RandomState(self._random.getrandbits(32))
        bot = ismcts.ISMCTSBot(
            state.get_game(),
            self.evaluator(random_state),
            self.exploration,
            self.simulations,
            random_state=random_state,
        )
        bot.set_resampler(resample)
        if len(state.moves()) == 1:
            return next(iter(state.moves()))
        with suppress(_TimeIsUp):
            bot.run_search(state)
        # A short search leaves many actions with as many visits, and their mean returns tell those apart.
        children = bot.lookup_node(state).child_info
        return int(max(children, key=lambda action: (children[action].visits, children[action].value())))


def _turn_number(history: History) -> int:
    return sum(state.turn_ended for state in history.states)
