"""A position with the way that it was reached, which never changes and so is never copied."""

from collections.abc import Callable, Sequence
from typing import Self

from damask_ai.fastcore.probes import with_data
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.loading import start_history


class Trail:
    """Its first link is the start of a game or a resampled position, and holds what each seat recalls by then."""

    __slots__ = ("_recalled", "before", "game_type", "move", "moves", "state")

    def __init__(self, game_type: GameType, state: State, recalled: Sequence[str] = ()) -> None:
        self.game_type, self.state = game_type, state
        self.before: Trail | None = None
        self.move = 0
        self.moves: dict[int, int] | None = None
        """The legal moves by number, once they have been asked for."""
        self._recalled = dict(enumerate(recalled))

    def after(self, move: int) -> "Trail":
        following = self.state.after(move)
        assert following
        link = Trail(self.game_type, following)
        link.before, link.move = self, move
        return link

    def recall(self, seat: int) -> str:
        """Every move as the seat saw it, and all that it was shown."""
        link = self
        seen: list[str] = []
        while link.before and seat not in link._recalled:
            seen += map(self.game_type.notation, reversed(link.before.state.witness(link.move, seat)))
            link = link.before
        # No view is made for a seat that nobody asks about.
        first = link._recalled.get(seat) or f"seat {seat + 1} from {link.state.hide(seat).data.hex()}"
        self._recalled[seat] = ", ".join([first, *reversed(seen)])
        return self._recalled[seat]

    def resampled(self, seat: int, seed: int) -> "Trail":
        """The other seats' true pasts would give their secrets away, so they recall only their new views."""
        link = Trail(self.game_type, self.state.hide(seat).determinize(seed))
        link._recalled[seat] = self.recall(seat)
        return link

    def history(self) -> History:
        links = self._links()
        history = History(self.game_type, links[0].state)
        history.states, history.moves = [link.state for link in links], [link.move for link in links[1:]]
        return history

    def _links(self) -> list["Trail"]:
        links = [self]
        while before := links[-1].before:
            links.append(before)
        return links[::-1]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Callable[..., "Trail"], tuple[object, ...]]:
        first, *rest = self._links()
        recalled = [first.recall(seat) for seat in range(self.state.seat_count)]
        return _restore, (self.game_type.name, first.state.data, recalled, [link.move for link in rest])


def _restore(game: str, data: bytes, recalled: Sequence[str], moves: Sequence[int]) -> Trail:
    start = start_history(game, {})
    link = Trail(start.game_type, with_data(start.state, data), recalled)
    for move in moves:
        link = link.after(move)
    return link
