"""Plays one game. This is what runs on the workers."""

import functools
from collections.abc import Sequence
from typing import Final

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.record import Takeover, printable, tagged_record
from damask_ai.arena.running.schedule import Fixture
from damask_ai.arena.running.seats import BuiltInSeat, Forfeit, Seat
from damask_ai.arena.statistics.results import GameResult, SeatResult
from damask_ai.bots.game_clock import TimeControl
from damask_ai.bots.outside import LONGEST_TURN
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.limits import MAX_MOVES

STAND_IN: Final = "greedy"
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


def open_seat(entrant: Entrant, seed: int, timeout: float, control: TimeControl | None = None) -> Seat:
    """An outside entrant never gets `seed` itself, which may also be that of a deal."""
    if entrant.origin in ("python", "program"):
        from damask_ai.arena.running.process_seat import ProcessSeat

        return ProcessSeat(entrant, seed, timeout)
    if entrant.origin == "remote":
        from damask_ai.arena.running.remote_seat import RemoteSeat

        return RemoteSeat(entrant, timeout)
    return BuiltInSeat(entrant.spec, seed, control)


@functools.lru_cache(maxsize=16)
def start_of(game: str, options: tuple[tuple[str, str], ...]) -> History:
    """Shared, so copy it before a move."""
    return start_history(game, dict(options))


class _Referee:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        self.history = start_of(fixture.game, fixture.options).copy()
        self.control = TimeControl.parse(fixture.clock) if fixture.clock else None
        self.seats = [
            open_seat(entrant, seed, fixture.move_timeout, self.control)
            for entrant, seed in zip(fixture.entrants, fixture.bot_seeds, strict=True)
        ]
        self.forfeits: list[str | None] = [None] * len(self.seats)
        self.takeovers: list[Takeover] = []
        self.seeds: list[int | None] = [None] * len(self.seats)
        self.turn_seconds: list[list[float]] = [[] for _ in self.seats]

    def prepare(self) -> None:
        for index, seat in enumerate(self.seats):
            try:
                seat.prepare()
                self.seeds[index] = seat.seed
                seat.warm_up(self.history)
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
            elif self.forfeits[mover]:
                self.seats[mover].act(history, 0.0)
                last_mover = mover
            else:
                if mover not in in_turn:
                    in_turn.add(mover)
                    self.turn_seconds[mover].append(0.0)
                try:
                    if len(states) - turn_start > LONGEST_TURN and self.fixture.entrants[mover].is_outside:
                        raise Forfeit(f"endless turn: more than {LONGEST_TURN:,} moves")
                    self._ask(mover, goes_on=mover == last_mover)
                except Forfeit as cause:
                    self._forfeit(mover, str(cause))
                    continue
                last_mover = mover
            if states[-1].turn_ended:
                in_turn.clear()
                turn_start, last_mover = len(states), None

    def _ask(self, mover: int, goes_on: bool) -> None:
        """Lets an entrant act, and charges it for the time. An answer that comes too late is taken back."""
        seat, seconds, length = self.seats[mover], self.turn_seconds[mover], len(self.history.moves)
        control = self.control
        left = control.seconds + control.increment * (len(seconds) - 1) - sum(seconds) if control else None
        started, cause = seat.stopwatch(), None
        try:
            seat.act(self.history, None if goes_on else seconds[-1], left)
        except Forfeit as failure:
            cause = failure
        used = seat.stopwatch() - started
        seconds[-1] += used
        if left is not None and used >= left:
            self.history.truncate(length)
            details = f"; {str(cause).removeprefix('timeout: ')}" if cause else ""
            raise Forfeit(f"timeout: its clock of {control} ran out{details}")
        if cause:
            raise cause

    def _forfeit(self, seat: int, cause: str) -> None:
        cause = self.forfeits[seat] = printable(cause, LONGEST_CAUSE)
        self.takeovers.append(Takeover(seat, len(self.history.moves), cause))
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
                seed=self.seeds[seat],
                turns=len(seconds),
                seconds=sum(seconds),
                longest_turn=max(seconds, default=0.0),
            )
            for seat, seconds in enumerate(self.turn_seconds)
        )
        names = [entrant.name for entrant in fixture.entrants]
        record = tagged_record(self.history, names, wins, self.takeovers, STAND_IN) if fixture.keep_record else ""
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
