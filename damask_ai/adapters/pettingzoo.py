"""Any installed game as a PettingZoo AEC environment, with our bots in whichever seats are to be fixed."""

from damask_ai.extras import require_extra

require_extra("pettingzoo", "pettingzoo", "gymnasium")

import operator
import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from damask_ai.adapters.encoding import Encoding, numbered, returns
from damask_ai.bot import Bot
from damask_ai.game import Game, history_of
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.limits import MAX_MOVES, MAX_SEED
from damask_ai.seeds import checked_seed, derive_seed

__all__ = ["env"]

RENDER_MODES = ["ansi", "human"]

Observation = dict[str, NDArray[Any]]


def env(
    game: str = DEFAULT_GAME,
    *,
    opponents: Mapping[int, str] | None = None,
    render_mode: str | None = None,
    compact: bool = False,
    **options: object,
) -> AECEnv:
    """`opponents` gives a bot spec for some seats, counted from 1; each other seat is an agent, such as `seat_1`.

    `compact` makes the observations smaller. The game's options are keywords, as for `new_game`.
    """
    return OrderEnforcingWrapper(_Environment(start_history(game, options), opponents or {}, render_mode, compact))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, start: History, opponents: Mapping[int, str], render_mode: str | None, compact: bool) -> None:
        super().__init__()
        seats = range(1, start.state.seat_count + 1)
        _check_opponents(opponents, seats)
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode: got {render_mode!r}, but it must be one of {', '.join(RENDER_MODES)}")
        self.metadata = {"name": f"{start.game_type.name}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self._encoding = Encoding(start.game_type, start.state, compact)
        self._opponents = dict(opponents)
        self._seats = {f"seat_{seat}": seat - 1 for seat in seats if seat not in opponents}
        self._seeds = random.Random()
        self._bot_seeds: dict[int, int] = {}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self._encoding.action_count) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space(self._encoding) for agent in self._seats}

    def __getstate__(self) -> dict[str, Any]:
        """A bot's luck depends only on its seed and its view, so a new one plays on as the old one would."""
        return {name: value for name, value in vars(self).items() if name != "_bots"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._seat_bots()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed deals as it does in `new_game`, and also settles the later resets that give none."""
        seed = self._seeds.randint(0, MAX_SEED) if seed is None else checked_seed(seed)
        self._seeds.seed(seed)
        history = History(self._encoding.game_type, self._encoding.start)
        self.game = Game(history, history.streams(seed))
        self._bot_seeds = {seat: derive_seed(seed, f"seat {seat}") for seat in self._opponents}
        self._seat_bots()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._play_on()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = numbered(self._moves, operator.index(action))  # type: ignore[arg-type]
        self.game.push(self._encoding.game_type.notation(move))
        self._play_on()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        state, seat = self._history.state, self._seats[agent]
        mask = np.zeros(self._encoding.action_count, np.int8)
        if state.mover == seat:
            mask[list(self._moves)] = 1
        return {"observation": self._encoding.observation(state, seat), "action_mask": mask}

    def render(self) -> str | None:
        """The whole position, secrets and all."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    @property
    def _history(self) -> History:
        return history_of(self.game)

    def _seat_bots(self) -> None:
        self._bots = {seat: Bot(self._opponents[seat], seed) for seat, seed in self._bot_seeds.items()}

    def _play_on(self) -> None:
        """Lets the opponents move until an agent must."""
        while (seat := self.game.to_move) in self._bots:
            self._bots[seat].play_turn(self.game)
        state, is_over = self._history.state, self.game.is_over
        if not is_over:
            self.agent_selection = f"seat_{seat}"
        self._moves = self._encoding.moves(state)
        results, scores = returns(state), self.game.scores
        self.rewards = {agent: results[self._seats[agent]] for agent in self.agents}
        self.infos = {agent: {"score": scores[self._seats[agent]]} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, not is_over and len(self._history.moves) >= MAX_MOVES)
        self._accumulate_rewards()


def _check_opponents(opponents: Mapping[int, str], seats: range) -> None:
    for seat, spec in opponents.items():
        if seat not in seats:
            raise ValueError(f"opponents: got the seat {seat!r}, but it must be 1 to {seats[-1]}")
        Bot(spec)
    if len(opponents) == len(seats):
        raise ValueError("opponents: they fill every seat, and leave none for an agent")


def _observation_space(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(*encoding.bounds()),
        action_mask=spaces.Box(0, 1, (encoding.action_count,), np.int8),
    )
