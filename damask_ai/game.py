"""A game in progress, and the ways to start one."""

import copy
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from damask_ai.errors import IllegalActionError, PositionError
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, Streams
from damask_ai.games.gamefile import read_stream
from damask_ai.games.history import History, draw_probabilities
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.registry import DEFAULT_GAME, find_game_type
from damask_ai.games.sampling import whole_history
from damask_ai.games.tags import Result
from damask_ai.limits import MAX_MOVES
from damask_ai.seeds import checked_seed, derive_seed

CHANCE: Final = 0
"""`Game.to_move` while a draw is awaited."""


@dataclass(frozen=True, slots=True)
class Action:
    """A seat's action or a draw. `str` gives its notation."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Action({self.text!r})"


class _Mark(NamedTuple):
    """Where a push began."""

    length: int
    streams: Streams | None


class Game:
    """A game with its moves so far. Make one with `new_game`, `read`, `load` or `from_dict`."""

    def __init__(self, history: History, streams: Streams | None = None) -> None:
        self._history = history
        self._streams = streams
        # A game that deals never waits at a draw, so `pop` goes back to decisions only.
        self._marks = [
            _Mark(length, copy.copy(streams))
            for length, state in enumerate(history.states[:-1])
            if streams is None or state.mover != CHANCE_MOVER
        ]
        if streams:
            history.deal(streams)

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._history.state.seat_count

    @property
    def names(self) -> list[str]:
        """In seat order, with "" for a seat that has none. Empty if no seat has one."""
        return list(self._history.names)

    @property
    def result(self) -> Result | None:
        """What the game file says of the end, if anything, until a move is made or taken back."""
        return self._history.result

    @property
    def to_move(self) -> int | None:
        """A seat, counted from 1; `CHANCE`; or None once the game is over."""
        mover = self._history.state.mover
        return None if mover == NO_MOVER else CHANCE if mover == CHANCE_MOVER else mover + 1

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def scores(self) -> list[int]:
        """In seat order, as if the game ended now."""
        return self._history.state.standing()[0]

    @property
    def winners(self) -> list[int]:
        """The winning seats. Empty before the end, and after a lost solo game."""
        return [seat + 1 for seat in self._history.winners()]

    def legal_actions(self) -> list[Action]:
        """What the mover may do; for `CHANCE`, the possible draws."""
        return [Action(self._history.game_type.notation(move)) for move in self._history.state.legal_moves()]

    def draw_probabilities(self) -> dict[Action, float]:
        """The chance of each possible draw, as far as this game or view tells. Empty unless `CHANCE` is to move."""
        notation = self._history.game_type.notation
        return {Action(notation(move)): chance for move, chance in draw_probabilities(self._history.state).items()}

    def push(self, action: Action | str) -> None:
        """Makes an action or a draw. An illegal one raises `IllegalActionError` and changes nothing."""
        mark = _Mark(len(self._history.moves), copy.copy(self._streams))
        self._history.push(str(action))
        if self._streams:
            self._history.deal(self._streams)
        self._marks.append(mark)

    def pop(self) -> Action:
        """Takes back the last push, with the draws that it brought, and returns its action."""
        if not self._marks:
            raise IllegalActionError("there is no move to take back")
        length, self._streams = self._marks.pop()
        move = self._history.moves[length]
        self._history.truncate(length)
        return Action(self._history.game_type.notation(move))

    def view(self, seat: int) -> "Game":
        """A copy that holds only what `seat` knows, and so waits at each draw."""
        if seat not in range(1, self.players + 1):
            raise ValueError(f"seat: got {seat!r}, but it must be 1 to {self.players}")
        return Game(self._history.view(seat - 1))

    def sample(self, seed: int | None = None) -> "Game":
        """A whole game that fits this view, and makes fresh draws. Of a whole game, only the draws to come change."""
        seed = checked_seed(seed)
        history = whole_history(self._history, derive_seed(seed, "sample"))
        # Not the streams of `new_game` or `read`, which would give the true draws to a caller who reuses a seed.
        return Game(history, Streams(derive_seed(seed, "sample's draws", history.state.data)))

    def position(self) -> str:
        """The position now, as a game file."""
        return self._history.position()

    def record(self) -> str:
        """The whole game so far, as a game file."""
        return self._history.record()

    def snapshot(self) -> str:
        """The position now, as a game file with no moves. A game that needs its history gives `position`."""
        return self._history.snapshot()

    def to_dict(self) -> dict[str, Any]:
        """The position now, as the game's own typed message in protobuf's JSON mapping."""
        from damask_ai.typed_forms import write_fields

        return write_fields(self._history)

    def __copy__(self) -> "Game":
        """It keeps the hidden pieces and the draws to come, so an agent that looks ahead must use `sample`."""
        twin = Game.__new__(Game)
        twin._history, twin._streams = self._history.copy(), copy.copy(self._streams)
        twin._marks = [_Mark(length, copy.copy(streams)) for length, streams in self._marks]
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        """The game travels as its record, so that unpickling checks it as `read` does."""
        if len(self._history.moves) > MAX_MOVES:
            raise PositionError(f"a game of more than {MAX_MOVES:,} moves could not be read back from a pickle")
        return _unpickle_1, (self.record(), self._streams, [tuple(mark) for mark in self._marks])

    def __str__(self) -> str:
        return self._history.picture()

    def _repr_svg_(self) -> str:
        return self._history.game_type.svg(self._history.state)

    def __repr__(self) -> str:
        mover = {None: "over", CHANCE: "a draw awaited"}.get(self.to_move, f"seat {self.to_move} to move")
        return f"<Game of {self._history.game_type.title}: {len(self._history.moves)} moves, {mover}>"


def _unpickle_1(record: str, streams: Streams | None, marks: list[tuple[int, Streams | None]]) -> Game:
    """Stored pickles name this function, so its name is the version of their form, and it must stay."""
    game = Game(read_history(record))
    game._streams, game._marks = streams, [_Mark(*mark) for mark in marks]
    return game


def history_of(game: Game) -> History:
    """For the rest of this project; not a part of the public API."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, as new_game and read give, not {type(game).__name__}")
    return game._history


def new_game(game: str = DEFAULT_GAME, *, seed: int | None = None, **options: object) -> Game:
    """A dealt game that makes its own draws. Its options and `names` are keywords, with `_` for `-`."""
    history = start_history(game, options)
    return Game(history, history.streams(checked_seed(seed)))


def read(text: str, *, deal: bool = False, seed: int | None = None) -> Game:
    """The game in a game file or a saved log. It waits at each draw unless `deal` is set."""
    return _resumed(read_history(text), deal, seed)


def from_dict(game: str, fields: Mapping[str, Any], *, deal: bool = False, seed: int | None = None) -> Game:
    """As `read`, from the name of a game and a position as `Game.to_dict` gives it."""
    from damask_ai.typed_forms import read_fields

    return _resumed(read_fields(find_game_type(game), fields), deal, seed)


def _resumed(history: History, deal: bool, seed: int | None) -> Game:
    if deal:
        history.require_dealable()
    return Game(history, history.streams(checked_seed(seed)) if deal else None)


def load(path: str | os.PathLike[str], *, deal: bool = False, seed: int | None = None) -> Game:
    """As `read`, from a file on disk."""
    with open(path, "rb") as file:
        try:
            return read(read_stream(file), deal=deal, seed=seed)
        except (PositionError, IllegalActionError) as reason:
            raise type(reason)(f"{os.fspath(path)}: {reason}") from None
