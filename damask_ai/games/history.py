"""A game so far: its first state, every move since, and the state after each."""

import functools
from collections.abc import Sequence
from typing import Self

from damask_ai.errors import IllegalActionError, NoDecisionError, PositionError, quote
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State, Streams
from damask_ai.games.base import GameType
from damask_ai.games.event import Event
from damask_ai.games.gamefile import FORMAT_LINE, MOVES_HEADING, tidy
from damask_ai.games.records import write_moves
from damask_ai.games.tags import Result, caption, result_fault, write_tags
from damask_ai.seeds import derive_seed


class History:
    """Seats count from 0 here, except in text."""

    __slots__ = ("_ending", "game_type", "moves", "names", "states")

    def __init__(self, game_type: GameType, start: State) -> None:
        self.game_type = game_type
        self.states = [start]
        self.moves: list[int] = []
        self.names: tuple[str, ...] = ()
        """As `checked_names` gives them."""
        self._ending: tuple[State, Result] | None = None

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def result(self) -> Result | None:
        """The result that was stated, for as long as the game stands where it then stood."""
        return self._ending[1] if self._ending and self._ending[0] == self.states[-1] else None

    @result.setter
    def result(self, result: Result | None) -> None:
        if result and (fault := result_fault(result, self.state)):
            raise PositionError(f"result: {fault}")
        self._ending = (self.state, result) if result else None

    def copy(self) -> Self:
        twin = type(self)(self.game_type, self.states[0])
        twin.states, twin.moves = self.states.copy(), self.moves.copy()
        twin.names, twin._ending = self.names, self._ending
        return twin

    def untagged(self) -> Self:
        """A copy with no names and no result, which are nothing to a deal or a bot, and unknown to an older server."""
        twin = self.copy()
        twin.names, twin._ending = (), None
        return twin

    def append(self, move: int) -> None:
        following = self.states[-1].after(move)
        if following is None:
            reason = "the game is over" if self.state.mover == NO_MOVER else self.game_type.refusal(self.state, move)
            raise IllegalActionError(f"{quote(self.game_type.notation(move))} is not legal: {reason}")
        self.states.append(following)
        self.moves.append(move)

    def parse(self, text: str, previous: str = "") -> Sequence[int]:
        """The moves that tidied notation names here. `previous` is the text before it in the same file or request."""
        try:
            return self.game_type.parse_next_move(self.states[-1], text, previous)
        except ValueError as reason:
            raise IllegalActionError(f"{quote(text)} is not legal: {reason}") from None

    def push(self, text: str, previous: str = "") -> None:
        """Makes the move that `text` names, or all that a short form names, or none."""
        length = len(self.moves)
        try:
            for move in self.parse(tidy(text), tidy(previous)):
                self.append(move)
        except IllegalActionError:
            self.truncate(length)
            raise

    def truncate(self, length: int) -> None:
        del self.moves[length:], self.states[length + 1 :]

    def streams(self, seed: int) -> Streams:
        """The deal from here on. It depends on the position too, so one seed can serve a whole game."""
        return Streams(derive_seed(seed, "deal", self.untagged().position().encode()))

    def deal(self, streams: Streams) -> None:
        while self.states[-1].mover == CHANCE_MOVER:
            self.append(streams.draw(self.states[-1]))

    @property
    def is_view(self) -> bool:
        """Whether the state leaves anything unknown, so that only the holder of the true game can deal."""
        return self.state.determinize(0) != self.state

    def require_dealable(self) -> None:
        if self.is_view:
            raise PositionError("deal: the position hides something (?), so only its owner can make the draws")

    def view(self, seat: int) -> Self:
        return self.aligned_view(seat)[0]

    def aligned_view(self, seat: int | None) -> tuple[Self, Sequence[int]]:
        """The view, and the place in it of each of this game's states: a view has moves for what it is shown.

        With no seat, it is this game itself.
        """
        if seat is None:
            return self, range(len(self.states))
        seen, places = type(self)(self.game_type, self.states[0].hide(seat)), [0]
        for state, move in zip(self.states, self.moves, strict=False):
            for witnessed in state.witness(move, seat):
                seen.append(witnessed)
            places.append(len(seen.moves))
        seen.names = self.names
        # A game may keep some points secret to the last, and then a view cannot bear out the result.
        if (result := self.result) and not result_fault(result, seen.state):
            seen.result = result
        return seen, places

    def shows_pieces(self, index: int) -> bool:
        """Whether a seat's action shows pieces that were dealt earlier: to that seat, or in a view to the viewer."""
        state, following = self.states[index : index + 2]
        if state.mover < 0:
            return False
        if following.mover == CHANCE_MOVER:
            return following.determinize(0).mover != CHANCE_MOVER
        return len(state.witness(self.moves[index], state.mover)) > 1 and state.determinize(0) == state

    def movers_view(self) -> State:
        """What the seat to move knows. Raises `NoDecisionError` if no bot could decide for it."""
        state = self.states[-1]
        if state.mover == NO_MOVER:
            raise NoDecisionError("the game is over, so there is no move to make")
        if state.mover == CHANCE_MOVER:
            owed = self.game_type.owed_draws(state)
            raise NoDecisionError(f"no seat is to move: a draw is awaited ({owed.kind}, {owed.count} in all)")
        if reason := self.game_type.blind_spot(state):
            raise NoDecisionError(reason)
        return state.hide(state.mover)

    def winners(self) -> list[int]:
        if self.state.mover != NO_MOVER:
            return []
        return [seat for seat, share in enumerate(self.state.standing()[1]) if share]

    def events(self, since: int = 0) -> list[str]:
        """In words, what has happened from move number `since`, counted from 0."""
        return self.game_type.events(self.states[since:], self.moves[since:])

    def typed_events(self, since: int = 0) -> list[Event]:
        return self.game_type.typed_events(self.states[since:], self.moves[since:])

    def picture(self) -> str:
        return caption(self.names, self.result) + self.game_type.picture(self.state)

    def snapshot(self) -> str:
        """The position with no history, if the game can write one; or else `position`."""
        return self._keys(self.state) if self.game_type.writes_snapshots else self.position()

    def position(self) -> str:
        return self._keys(self.state) if self.game_type.writes_positions else self.record()

    def record(self) -> str:
        start = self._keys(self.states[0])
        return f"{start}{MOVES_HEADING}{write_moves(self.game_type, self.states, self.moves)}" if self.moves else start

    def _keys(self, state: State) -> str:
        tags = write_tags(self.names, self.result)
        return f"{FORMAT_LINE}game: {self.game_type.name}\n{tags}{_write(self.game_type, state)}"


def draw_probabilities(state: State) -> dict[int, float]:
    weights = state.chance_weights()
    total = sum(weights.values())
    return {move: weight / total for move, weight in weights.items()}


# A game's first position heads each of its records, and a request's position seeds its deal as well.
@functools.lru_cache(maxsize=512)
def _write(game_type: GameType, state: State) -> str:
    return game_type.write_position(state)
