from typing import Final, final

CHANCE_MOVER: Final[int]
NO_MOVER: Final[int]
IS_CHECKED_BUILD: Final[bool]

@final
class State:
    """A position or a view of any game. Seats count from 0, and moves are the game's own codes."""

    def __init__(self, rules: object, data: bytes) -> None:
        """`rules` comes from `export_rules`, and `data` is a struct that the same game has packed."""
    @property
    def data(self) -> bytes: ...
    @property
    def turn_ended(self) -> bool:
        """Whether the move that led here ended a turn. It is no part of the position."""
    @property
    def seat_count(self) -> int: ...
    @property
    def mover(self) -> int:
        """A seat, `CHANCE_MOVER` or `NO_MOVER`."""
    def legal_moves(self) -> list[int]:
        """The mover's legal actions, or the possible draws."""
    def chance_weights(self) -> dict[int, int]: ...
    def search_actions(self, narrow: bool = False) -> list[int]: ...
    def unfold(self, action: int) -> list[int]:
        """The legal actions that a search action stands for."""
    def after(self, move: int) -> State | None:
        """The state after a legal action or draw; None if it is not legal."""
    def play(self, action: int) -> State:
        """The state after a legal action or a search action."""
    def observe(self, move: int, seat: int) -> int: ...
    def witness(self, move: int, seat: int) -> list[int]:
        """The moves that the seat's view makes for this one: the move as observed, and then what it shows."""
    def forget(self, rate: float, seed: int) -> State:
        """The mover's view as a poor memory has it. In a game with nothing to remember, it is this state."""
    def hide(self, seat: int) -> State: ...
    def determinize(self, seed: int) -> State: ...
    def standing(self) -> tuple[list[int], list[float]]:
        """Each seat's score and share of the win, as if the game ended now."""

@final
class Streams:
    """The random streams of one deal, one for each source of chance."""

    def __init__(self, seed: int) -> None: ...
    def __copy__(self) -> Streams: ...
    def draw(self, state: State) -> int: ...
