"""The base of a game whose file has only options and moves."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from damask_ai.errors import unknown
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import Entry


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
        known = [*(option.name for option in self.options), *self.other_keys]
        given: dict[str, Entry] = {}
        for entry in entries:
            if entry.key not in known:
                raise entry.error(unknown("key", entry.key, ["format", "game", *known, "moves"]))
            if entry.key in given:
                raise entry.error(f"the key is given twice; it is also at {given[entry.key].where}")
            given[entry.key] = entry
        return self.start(given)

    def write_position(self, state: State) -> str:
        return "".join(f"{key}: {value}\n" for key, value in self.option_values(state).items())
