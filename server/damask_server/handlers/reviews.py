"""`ReviewGame`: its replies, which end in time."""

from collections.abc import Iterator

from damask_ai.bots.player import Player
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.review.report import SeatReport, TurnReport
from damask_ai.review.reviewer import Review
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from damask_server.handlers.clock import SharedClock

# A generous figure for making and sending the reply of a turn that is skipped.
SKIPPED_TURN_SECONDS = 0.001


def review_replies(
    seen: History, review: Review, player: Player, clock: SharedClock, seed: int
) -> Iterator[pb.ReviewGameResponse]:
    """The searches stop early enough for the remaining turns to be sent as skipped, but get half the time at least."""
    count, most_reserved = len(review.turns), clock.hard_limit(player.budget)[0] / 2
    seats = [SeatReport(seat=seat) for seat in range(seen.state.seat_count)]
    clock.reserve = min(count * SKIPPED_TURN_SECONDS, most_reserved)
    for turn in review.run(player, clock, seed, is_late=lambda: clock.hard_limit(player.budget)[0] <= 0):
        clock.reserve = min((count - turn.number) * SKIPPED_TURN_SECONDS, most_reserved)
        seats = [seat.after(turn) for seat in seats]
        reply = pb.ReviewGameResponse(
            turn=_turn_review(seen.game_type, turn),
            turn_count=count,
            seats=[pb.SeatReview(**seat.figures()) for seat in seats],
            final=turn.number == count,
        )
        clock.write_report(reply.search)
        yield reply


def _turn_review(game_type: GameType, turn: TurnReport) -> pb.TurnReview:
    return pb.TurnReview(
        number=turn.number,
        seat=turn.seat + 1,
        move_index=turn.move_index,
        actions=[messages.action(game_type, move) for move in turn.moves],
        words=turn.words,
        verdict=pb.Verdict.Value(f"VERDICT_{turn.verdict.name}"),
        loss=turn.loss,
        noise=turn.noise,
        best=messages.suggestion(game_type, turn.best) if turn.best else None,
        win_chances=turn.win_chances,
        luck=turn.luck,
    )
