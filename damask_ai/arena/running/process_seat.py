"""A program or a Python class as an entrant."""

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.seats import Seat, adopt
from damask_ai.bots.process_bot import open_player
from damask_ai.bots.process_spec import parse_process
from damask_ai.games.history import History


class ProcessSeat(Seat):
    def __init__(self, entrant: Entrant, seed: int, timeout: float) -> None:
        spec = parse_process(entrant.spec)
        if spec is None:
            raise ValueError(f"{entrant.spec} is not installed on this machine")
        self._player, self._timeout = open_player(spec, seed, entrant.folder, timeout), timeout

    def check(self, start: History) -> None:
        self._player.check()

    def prepare(self) -> None:
        self._player.start()
        self.seed = self._player.seed

    def warm_up(self, start: History) -> None:
        self._player.warm_up(start)

    def act(self, history: History, spent: float | None, left: float | None = None) -> None:
        try:
            adopt(history, self._player.ask(history, self._timeout if left is None else left))
        finally:
            self.unclocked = self._player.unclocked

    def leave(self) -> None:
        self._player.close()
