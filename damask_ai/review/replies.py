"""A review as the protocol's replies. It imports protobuf, so import it late."""

from collections.abc import Iterable, Iterator

from damask_ai.bots.plan_messages import action, suggestion
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.review.report import SeatReport, TurnReport
from damask_ai.v1 import engine_pb2 as pb


def replies(history: History, turns: Iterable[TurnReport], count: int) -> Iterator[pb.ReviewGameResponse]:
    """One for each of `turns`, of which the review has `count`. The caller fills in `search`."""
    seats = [SeatReport(seat=seat) for seat in range(history.state.seat_count)]
    for turn in turns:
        seats = [seat.after(turn) for seat in seats]
        yield pb.ReviewGameResponse(
            turn=_turn_review(history.game_type, turn),
            turn_count=count,
            seats=[pb.SeatReview(**seat.figures()) for seat in seats],
            final=turn.number == count,
        )


def _turn_review(game_type: GameType, turn: TurnReport) -> pb.TurnReview:
    return pb.TurnReview(
        number=turn.number,
        seat=turn.seat + 1,
        move_index=turn.move_index,
        actions=[action(game_type, move) for move in turn.moves],
        words=turn.words,
        verdict=pb.Verdict.Value(f"VERDICT_{turn.verdict.name}"),
        loss=turn.loss,
        noise=turn.noise,
        best=suggestion(game_type, turn.best) if turn.best else None,
        best_move_index=turn.best_move_index,
        win_chances=turn.win_chances,
        luck=turn.luck,
    )
