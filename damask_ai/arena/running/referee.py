"""Plays one game. This is what runs on the workers."""

import functools
import time
from collections.abc import Sequence
from typing import Final

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.schedule import Fixture
from damask_ai.arena.running.seats import BuiltInSeat, Forfeit, Seat
from damask_ai.arena.statistics.results import GameResult, SeatResult
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.limits import MAX_MOVES

STAND_IN: Final = "greedy"
LONGEST_TURN: Final = 1_000
"""In moves. Where the rules let a seat go round in circles, an outside entrant that does so forfeits."""
LONGEST_CAUSE: Final = 500


def play_game(fixture: Fixture) -> GameResult:
    referee = _Referee(fixture)
    try:
        referee.prepare()
        referee.play()
    finally:
        for seat in referee.seats:
            seat.leave()
    return referee.result()


def open_seat(entrant: Entrant, seed: int, timeout: float) -> Seat:
    """An outside entrant gets no seed: the run's seed, and so every deal, might be worked out from it."""
    if entrant.origin == "python":
        from damask_ai.arena.running.python_seat import PythonSeat

        return PythonSeat(entrant, timeout)
    if entrant.origin == "remote":
        from damask_ai.arena.running.remote_seat import RemoteSeat

        return RemoteSeat(entrant, timeout)
    return BuiltInSeat(entrant.spec, seed)


@functools.lru_cache(maxsize=16)
def start_of(game: str, options: tuple[tuple[str, str], ...]) -> History:
    """Shared, so copy it before a move."""
    return start_history(game, dict(options))


class _Referee:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        self.history = start_of(fixture.game, fixture.options).copy()
        self.seats = [
            open_seat(entrant, seed, fixture.move_timeout)
            for entrant, seed in zip(fixture.entrants, fixture.bot_seeds, strict=True)
        ]
        self.forfeits: list[str | None] = [None] * len(self.seats)
        self.turn_seconds: list[list[float]] = [[] for _ in self.seats]

    def prepare(self) -> None:
        for index, seat in enumerate(self.seats):
            try:
                seat.prepare()
            except Forfeit as cause:
                self._forfeit(index, str(cause))

    def play(self) -> None:
        """A game that reaches the limit of moves is judged as it stands."""
        history, states = self.history, self.history.states
        streams = history.streams(self.fixture.seed)
        in_turn: set[int] = set()  # A seat may have to decide something in another's turn.
        turn_start, last_mover = 0, None
        while (mover := states[-1].mover) != NO_MOVER and len(states) <= MAX_MOVES and not all(self.forfeits):
            if mover == CHANCE_MOVER:
                history.append(streams.draw(states[-1]))
            else:
                seconds = self.turn_seconds[mover]
                if mover not in in_turn:
                    in_turn.add(mover)
                    seconds.append(0.0)
                started = time.perf_counter()
                try:
                    if len(states) - turn_start > LONGEST_TURN and self._is_outside(mover):
                        raise Forfeit(f"endless turn: more than {LONGEST_TURN:,} moves")
                    self.seats[mover].act(history, None if mover == last_mover else seconds[-1])
                except Forfeit as cause:
                    self._forfeit(mover, str(cause))
                    last_mover = None
                    continue
                finally:
                    seconds[-1] += time.perf_counter() - started
                last_mover = mover
            if states[-1].turn_ended:
                in_turn.clear()
                turn_start, last_mover = len(states), None

    def _is_outside(self, seat: int) -> bool:
        return self.fixture.entrants[seat].is_outside and not self.forfeits[seat]

    def _forfeit(self, seat: int, cause: str) -> None:
        self.forfeits[seat] = "".join(each if each.isprintable() else " " for each in cause[:LONGEST_CAUSE])
        self.seats[seat].leave()
        self.seats[seat] = BuiltInSeat(STAND_IN, self.fixture.bot_seeds[seat])

    def result(self) -> GameResult:
        fixture = self.fixture
        scores, wins, ranks = rank_seats(self.history.state, self.forfeits)
        seats = tuple(
            SeatResult(
                entrant=fixture.seating[seat],
                score=scores[seat],
                win=wins[seat],
                rank=ranks[seat],
                forfeit=self.forfeits[seat],
                seed=None if fixture.entrants[seat].is_outside else fixture.bot_seeds[seat],
                turns=len(seconds),
                seconds=sum(seconds),
                longest_turn=max(seconds, default=0.0),
            )
            for seat, seconds in enumerate(self.turn_seconds)
        )
        record = self.history.record() if fixture.keep_record else ""
        return GameResult(fixture.number, fixture.deal, fixture.seed, seats, record)


def rank_seats(state: State, forfeits: Sequence[str | None]) -> tuple[list[int], list[float], list[int]]:
    """Scores, shares of the win and ranks: the game's winners first, then the rest by score, then forfeits."""
    scores, wins = state.standing()
    merits = [
        (0, 0) if forfeit else (2, 0) if win else (1, score)
        for score, win, forfeit in zip(scores, wins, forfeits, strict=True)
    ]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    if len(scores) == 1:
        return scores, [0.0 if forfeits[0] else wins[0]], ranks
    return scores, [(rank == 1) / ranks.count(1) for rank in ranks], ranks
