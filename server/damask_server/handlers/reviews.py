"""`ReviewGame`: its replies, which end in time."""

from collections.abc import Iterator

from damask_ai.bots.player import Player
from damask_ai.games.history import History
from damask_ai.review.replies import replies
from damask_ai.review.reviewer import Review
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers.clock import SharedClock

# A generous figure for making and sending the reply of a turn that is skipped.
SKIPPED_TURN_SECONDS = 0.001


def review_replies(
    seen: History, review: Review, player: Player, clock: SharedClock, seed: int
) -> Iterator[pb.ReviewGameResponse]:
    """The searches stop early enough for the remaining turns to be sent as skipped, but get half the time at least."""
    count, most_reserved = len(review.turns), clock.hard_limit(player.budget)[0] / 2
    clock.reserve = min(count * SKIPPED_TURN_SECONDS, most_reserved)
    turns = review.run(player, clock, seed, is_late=lambda: clock.hard_limit(player.budget)[0] <= 0)
    for reply in replies(seen, turns, count):
        clock.reserve = min((count - reply.turn.number) * SKIPPED_TURN_SECONDS, most_reserved)
        clock.write_report(reply.search)
        yield reply
