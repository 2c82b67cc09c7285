"""A program or a Python class for a caller that may bring any seat of any game, as `Bot` does."""

import weakref
from typing import TYPE_CHECKING, Final

from damask_ai.bots.outside import Forfeit, OutsideBot
from damask_ai.bots.process_spec import ClassSpec, ProgramSpec
from damask_ai.errors import BotSpecError
from damask_ai.games.history import History
from damask_ai.seeds import derive_seed

if TYPE_CHECKING:
    from damask_ai.bots.process_player import ProcessPlayer

ANSWER_SECONDS: Final = 120.0


def open_player(spec: ClassSpec | ProgramSpec, seed: int, folder: str, timeout: float) -> "ProcessPlayer":
    """The imports are late, since most callers of `Bot` need neither processes nor protobuf."""
    if isinstance(spec, ClassSpec):
        from damask_ai.bots.python_class import PythonClass

        return PythonClass(spec, seed, folder)
    from damask_ai.bots.program import Program

    return Program(spec, seed, folder, timeout)


class ProcessBot(OutsideBot):
    """Each seat has a player, which is replaced when a game does not follow on from the last that it saw."""

    def __init__(self, spec: ClassSpec | ProgramSpec, seed: int) -> None:
        super().__init__()
        self.spec, self._seed = spec, seed
        self._seats: dict[int, tuple[ProcessPlayer, History]] = {}
        weakref.finalize(self, _close, self._seats)
        trial = open_player(spec, seed, ".", ANSWER_SECONDS)
        try:
            trial.check()
        except Forfeit as cause:
            raise BotSpecError(f"bot {spec}: {str(cause).removeprefix('crash: ')}") from None
        trial.close()

    def ask(self, history: History, spent: float = 0) -> History:
        seat = history.movers_view().mover
        player, earlier = self._seats.pop(seat, (None, history))
        if player and history.states[: len(earlier.states)] != earlier.states:
            player.close()
            player = None
        try:
            if not player:
                player = open_player(self.spec, derive_seed(self._seed, f"seat {seat}"), ".", ANSWER_SECONDS)
                player.start()
            after = player.ask(history, ANSWER_SECONDS)
        except Forfeit as cause:
            raise Forfeit(f"bot {self.spec}: {cause}") from None
        self._seats[seat] = player, history.copy()
        return after


def _close(seats: dict[int, tuple["ProcessPlayer", History]]) -> None:
    for player, _ in seats.values():
        player.close()
