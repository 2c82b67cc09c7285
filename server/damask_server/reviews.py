"""`ReviewGame`: its budget and its messages."""

from dataclasses import asdict

from damask_ai.games.base import GameType
from damask_ai.review.report import SeatReport, TurnReport
from damask_ai.search.ismcts import Search
from damask_ai.v1 import engine_pb2 as pb
from damask_server import messages
from damask_server.thinking import Thinking


class ReviewThinking(Thinking):
    """A review is many searches, most of them shorter than a slice, so it frees its core after each."""

    def spend(self, search: Search, share: float = 1.0) -> None:
        super().spend(search, share)
        self.pause()


def turn_review(kind: GameType, turn: TurnReport) -> pb.TurnReview:
    return pb.TurnReview(
        number=turn.number,
        seat=turn.seat + 1,
        move_index=turn.move_index,
        actions=[messages.action(kind, move) for move in turn.moves],
        words=turn.words,
        verdict=pb.Verdict.Value(f"VERDICT_{turn.verdict.name}"),
        loss=turn.loss,
        noise=turn.noise,
        best=messages.suggestion(kind, turn.best) if turn.best else None,
        win_chances=turn.win_chances,
        luck=turn.luck,
    )


def seat_review(seat: SeatReport) -> pb.SeatReview:
    return pb.SeatReview(**asdict(seat))
