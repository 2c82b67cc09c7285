"""OpenSpiel's `Game`, `State` and observers, for any game of ours."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pyspiel

from damask_ai.adapters.encoding import Encoding, numbered, returns
from damask_ai.adapters.openspiel.trail import Trail
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType
from damask_ai.games.loading import start_history
from damask_ai.games.option import Option
from damask_ai.games.registry import find_game_type, game_names
from damask_ai.limits import MAX_MOVES, MAX_SEED

UNSET = -1
"""The default of a number that depends on other options."""
PLAYERS = {CHANCE_MOVER: int(pyspiel.PlayerId.CHANCE), NO_MOVER: int(pyspiel.PlayerId.TERMINAL)}


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Each game has a subclass, since OpenSpiel makes a game from its parameters alone."""

    game_type: ClassVar[GameType]

    def __init__(self, params: Mapping[str, object] | None = None, start: State | None = None) -> None:
        """`start` takes the place of the parameters."""
        given = {name: value for name, value in (params or {}).items() if value not in (UNSET, "")}
        start = start or start_history(self.game_type.name, given).state
        self.encoding = Encoding(self.game_type, start)
        self.first = Trail(self.game_type, start, [f"seat {seat + 1}" for seat in range(start.seat_count)])
        is_solo = start.seat_count == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count,
            max_chance_outcomes=self.encoding.draw_count,
            num_players=start.seat_count,
            min_utility=-1 / max(1, start.seat_count - 1),
            max_utility=1.0,
            utility_sum=None if is_solo else 0.0,
            max_game_length=MAX_MOVES,
        )
        super().__init__(_describe(self.game_type, is_solo), info, dict(params or {}))

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self.first)

    def max_chance_nodes_in_history(self) -> int:
        return MAX_MOVES

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, object] | None = None) -> "Observer":
        params = dict(params or {})
        compact = bool(params.pop("compact", False))
        if params:
            raise ValueError(f"an observer takes no parameters but `compact`, and got {params}")
        if iig_obs_type and not (
            iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            raise ValueError("an observer shows what one player knows, public and private together")
        encoding = Encoding(self.game_type, self.encoding.start, compact)
        return Observer(encoding, bool(iig_obs_type and iig_obs_type.perfect_recall))

    def __reduce__(self) -> tuple[Callable[[str], "SpielGame"], tuple[str]]:
        return _load_game, (str(self),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serializes a state through its `__dict__`, so that holds only the trail."""

    def __init__(self, game: SpielGame, trail: Trail) -> None:
        super().__init__(game)
        self.trail = trail

    def current_player(self) -> int:
        mover = self.trail.state.mover
        return PLAYERS.get(mover, mover)

    def is_terminal(self) -> bool:
        return self.trail.state.mover == NO_MOVER

    def returns(self) -> list[float]:
        return returns(self.trail.state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self.trail.state.chance_weights()
        total = sum(weights.values())
        return [(number, weights[draw] / total) for number, draw in self.moves().items() if weights]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "SpielState":
        """A state that `player_id` cannot tell from this one. It has no `history()`."""
        return SpielState(self.get_game(), self.trail.resampled(player_id, int(probability_sampler() * MAX_SEED)))

    def moves(self) -> dict[int, int]:
        if self.trail.moves is None:
            self.trail.moves = self.get_game().encoding.moves(self.trail.state)
        return self.trail.moves

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.moves())

    def _apply_action(self, action: int) -> None:
        self.trail = self.trail.after(numbered(self.moves(), action))

    def _action_to_string(self, player: int, action: int) -> str:
        """A number may mean another move elsewhere, so only a legal one has notation."""
        moves = self.moves()
        is_legal = player == self.current_player() and action in moves
        return self.trail.game_type.notation(moves[action]) if is_legal else f"action {action}"

    def __str__(self) -> str:
        return self.trail.game_type.picture(self.trail.state)


class Observer:
    """What one player sees now; or, with perfect recall, all that it has seen, which has no tensor."""

    def __init__(self, encoding: Encoding, perfect_recall: bool) -> None:
        self._encoding, self._perfect_recall = encoding, perfect_recall
        self.tensor = None if perfect_recall else np.zeros(encoding.observation_size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding.observation(state.trail.state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        if self._perfect_recall:
            return state.trail.recall(player)
        return self._encoding.game_type.picture(state.trail.state.hide(player))


GAMES: dict[str, type[SpielGame]] = {}


def register_games() -> None:
    for name in game_names():
        game_type = find_game_type(name)
        GAMES[name] = type(_short_name(game_type), (SpielGame,), {"game_type": game_type})
        pyspiel.register_game(_describe(game_type, is_solo=False), GAMES[name])


def _load_game(text: str) -> SpielGame:
    """Unpickling imports this module, and so registers the games."""
    game: SpielGame = pyspiel.load_game(text)
    return game


def _short_name(game_type: GameType) -> str:
    return "damask_ai_" + re.sub(r"\W", "_", game_type.name)


def _default(option: Option) -> int | str:
    """OpenSpiel takes a parameter's type from its default."""
    if option.is_list:
        return ""
    if option.default.isdecimal():
        return int(option.default)
    return option.default if option.choices else UNSET


def _describe(game_type: GameType, is_solo: bool) -> pyspiel.GameType:
    bounds = {option.name: option.bounds for option in game_type.options}
    fewest, most = bounds.get("players") or [game_type.read_position([]).seat_count] * 2
    return pyspiel.GameType(
        short_name=_short_name(game_type),
        long_name=f"{game_type.title} (damask-ai)",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.GENERAL_SUM if is_solo else pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=fewest,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={option.name.replace("-", "_"): _default(option) for option in game_type.options},
    )
