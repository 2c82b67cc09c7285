"""The bases of a game whose file has only options and moves."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from damask_ai.errors import unknown
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import TAG_KEYS, Entry, MoveLine

VIEWER = "viewer"
"""The key that makes a file a view: a seat, or 0 for an onlooker."""


def by_key(entries: Iterable[Entry], known: Sequence[str]) -> dict[str, Entry]:
    """Refuses a key that is not known, or that is given twice."""
    given: dict[str, Entry] = {}
    for entry in entries:
        if entry.key not in known:
            raise entry.error(unknown("key", entry.key, ["format", "game", *TAG_KEYS, *known, "moves"]))
        if entry.key in given:
            raise entry.error(f"the key is given twice; it is also at {given[entry.key].where}")
        given[entry.key] = entry
    return given


class RecordedGame(GameType):
    writes_positions = False
    other_keys: tuple[str, ...] = ()
    """Keys of its file that are not options of a new game."""

    @abstractmethod
    def start(self, given: Mapping[str, Entry]) -> State:
        """The state before the first draw. `given` has the options that the file names, not yet checked."""

    @abstractmethod
    def option_values(self, state: State) -> Mapping[str, object]:
        """The options to write, so that `start` gives this state again."""

    def read_position(self, entries: Sequence[Entry]) -> State:
        return self.start(by_key(entries, [*(option.name for option in self.options), *self.other_keys]))

    def write_position(self, state: State) -> str:
        return "".join(f"{key}: {value}\n" for key, value in self.option_values(state).items())


class ViewedGame(RecordedGame):
    """A recorded game of two or more seats whose states know whose view they are. Its file may have a `viewer` key.

    `start` gives the true game. Hiding one seat's view from another seat must give the onlooker's.
    """

    other_keys: tuple[str, ...] = (VIEWER,)

    @abstractmethod
    def implied_viewer(self, given: Mapping[str, Entry], moves: Iterable[str]) -> int | None:
        """The value of the `viewer` key that the moves call for, or None if they are a true game."""

    def implied_entries(self, entries: Sequence[Entry], move_lines: Sequence[MoveLine]) -> list[Entry]:
        given = {entry.key: entry for entry in entries}
        if VIEWER in given:
            return []
        viewer = self.implied_viewer(given, (text for line in move_lines for text in line.moves))
        return [] if viewer is None else [Entry(VIEWER, str(viewer), VIEWER)]

    def read_position(self, entries: Sequence[Entry]) -> State:
        state = super().read_position(entries)
        viewer = next((entry.number(0, state.seat_count) for entry in entries if entry.key == VIEWER), None)
        if viewer is None:
            return state
        return state.hide(viewer - 1) if viewer else state.hide(0).hide(1)

    def write_position(self, state: State) -> str:
        viewers = [seat + 1 for seat in range(state.seat_count) if state.hide(seat) == state]
        key = f"{VIEWER}: {viewers[0] if len(viewers) == 1 else 0}\n" if viewers else ""
        return super().write_position(state) + key
