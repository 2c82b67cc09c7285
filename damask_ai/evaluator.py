"""A Python function as the evaluator of a bot's search."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any, Final

from damask_ai.bots.algorithms import Algorithm
from damask_ai.errors import BotSpecError, IllegalActionError, PositionError, quote
from damask_ai.fastcore.state import State, Streams
from damask_ai.game import Game
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History
from damask_ai.search.ismcts import Search

Evaluator = Callable[[Game], Iterable[float] | tuple[Iterable[float], Mapping[Any, float]]]

# These keys set up the evaluator that the function replaces.
CONFLICTING_KEYS: Final = ("evaluator", "playout", "depth", "reward", "weights", "blur")
# How far outside 0 to 1 rounding may leave a value.
ROUNDING: Final = 1e-5
# The search divides by priors, so none is 0.
LEAST_PRIOR: Final = 1e-9


class WithEvaluator(Algorithm):
    """Another algorithm, whose searches ask `function`."""

    may_solve = False

    def __init__(self, algorithm: Algorithm, function: Evaluator) -> None:
        super().__init__(algorithm.spec)
        name = self.spec.bot_type.name
        if not callable(function):
            raise TypeError(f"evaluator: expected a function of a Game, not {type(function).__name__}")
        if not algorithm.searches:
            raise BotSpecError(f"bot {name}: it chooses without a search, so it takes no evaluator")
        if key := next((key for key in CONFLICTING_KEYS if key in self.spec.given), None):
            raise BotSpecError(f"bot {name}: the key {key} conflicts with an evaluator that is a function")
        self._algorithm, self._function, self.is_yardstick = algorithm, function, algorithm.is_yardstick

    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        search = self._algorithm.search(game_type, view, seed, actions)
        search.evaluate_by(_Leaves(game_type, self._function))
        return search

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        return self._algorithm.pick(game_type, search, seed)


class _Leaf(History):
    """A game that begins at a leaf. It has no past, without which some games cannot be written."""

    __slots__ = ()

    def record(self) -> str:
        if not (self.game_type.writes_positions or self.game_type.writes_snapshots):
            raise PositionError(f"a file of {self.game_type.title} needs the moves so far, which a leaf does not have")
        return super().record()


class _Leaves:
    """Asks the function for one search, and checks what it returns."""

    def __init__(self, game_type: GameType, function: Evaluator) -> None:
        self._game_type, self._function = game_type, function
        self._gives_priors: bool | None = None

    def values(self, state: State, seed: int) -> list[float]:
        return self._ask(state, seed)[0]

    def priors(self, state: State, seed: int, actions: list[int]) -> list[float]:
        """Search actions that begin with the same legal action share its prior."""
        weights = None if self._gives_priors is False else self._ask(state, seed)[1]
        if weights is None:
            return [1.0] * len(actions)
        shares = self._shares(state, weights)
        first = {action: state.unfold(action)[0] for action in (*state.search_actions(), *actions)}
        sharers = Counter(first.values())
        return [max(shares.get(first[action], 0) / sharers[first[action]], LEAST_PRIOR) for action in actions]

    def _ask(self, state: State, seed: int) -> tuple[list[float], Mapping[Any, float] | None]:
        answer: Any = self._function(Game(_Leaf(self._game_type, state), Streams(seed)))
        has_priors = isinstance(answer, Sequence) and len(answer) == 2 and isinstance(answer[1], Mapping)
        self._gives_priors = self._gives_priors or has_priors
        values, weights = answer if has_priors else (answer, None)
        checked = _checked_values(values, state.seat_count)
        if weights is not None:
            _check_weights(weights)
        return checked, weights

    def _shares(self, state: State, weights: Mapping[Any, float]) -> dict[int, float]:
        legal = {tidy(self._game_type.notation(move)): move for move in state.legal_moves()}
        largest = max(map(float, weights.values()))
        total = sum(float(weight) / largest for weight in weights.values())
        shares = {}
        for action, weight in weights.items():
            if (move := legal.get(tidy(str(action)))) is None:
                raise IllegalActionError(f"evaluator: it gave a prior to {quote(action)}, which is not a legal action")
            shares[move] = float(weight) / largest / total
        return shares


def _number(value: object) -> float:
    """NaN for what is not a number. A scalar of an array library need not be a `Real`."""
    return float(value) if isinstance(value, Real) or getattr(value, "shape", None) == () else math.nan  # type: ignore[arg-type]


def _checked_values(values: Any, seat_count: int) -> list[float]:
    is_ordered = hasattr(values, "__len__") and not isinstance(values, str | bytes | Mapping | Set)
    if not is_ordered or getattr(values, "ndim", 1) != 1 or len(values) != seat_count:
        raise ValueError(
            f"evaluator: it returned {quote(values)}, but it must return a list with a value for each seat "
            f"({seat_count} in all), or such a list and a dict of priors"
        )
    numbers = list(map(_number, values))
    for seat, (number, value) in enumerate(zip(numbers, values, strict=True), 1):
        if not -ROUNDING <= number <= 1 + ROUNDING:
            raise ValueError(f"evaluator: it returned {quote(value)} for seat {seat}, but a value must be from 0 to 1")
    return [min(max(number, 0), 1) for number in numbers]


def _check_weights(weights: Mapping[Any, float]) -> None:
    for action, weight in weights.items():
        if not 0 <= _number(weight) < math.inf:
            raise ValueError(
                f"evaluator: it gave {quote(action)} the prior {quote(weight)}, but it must be finite and at least 0"
            )
    if not any(weights.values()):
        raise ValueError("evaluator: it returned priors, but none is above 0")
