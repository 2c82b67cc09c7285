"""The request for plans that `SuggestMoves` and `Analyze` share."""

from collections.abc import Sequence
from typing import NamedTuple

from damask_ai.bots.analysis import MAX_TOP, Analysis, first_steps, one_legal_move, usual_top
from damask_ai.bots.plan_messages import suggestion
from damask_ai.bots.player import Player
from damask_ai.bots.spec import Spec
from damask_ai.errors import InputError
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from damask_server.handlers.requested_game import RequestedGame

MAX_NAMED_ACTIONS = 4096


class Question(NamedTuple):
    """A checked request for plans."""

    game_type: GameType
    view: State
    seed: int
    top: int
    steps: list[int] | None
    awaiting: pb.Awaiting

    def analysis(self, spec: Spec) -> Analysis:
        return Analysis(Player(spec, self.seed), self.game_type, self.view, self.top, self.steps)

    def suggestions(self, analysis: Analysis) -> list[pb.Suggestion]:
        return [suggestion(self.game_type, plan) for plan in analysis.plans()]


def read_question(request: pb.SuggestMovesRequest | pb.AnalyzeRequest) -> Question:
    game = RequestedGame(request)
    seen = game.seen_with_choices()
    with messages.blaming("position"):
        view = seen.movers_view()
    now = History(seen.game_type, view)
    allow, avoid = _legal_moves(now, request.allow, "allow"), _legal_moves(now, request.avoid, "avoid")
    top = request.top if request.HasField("top") else usual_top(allow)
    check_range("top", top, 1, MAX_TOP)
    return Question(seen.game_type, view, game.seed, top, first_steps(view, allow, avoid), messages.awaiting(seen))


def _legal_moves(now: History, actions: Sequence[pb.Action], field: str) -> list[int]:
    if len(actions) > MAX_NAMED_ACTIONS:
        raise InputError(f"{field}: got {len(actions):,} actions, more than the limit of {MAX_NAMED_ACTIONS:,}")
    moves = []
    for index, action in enumerate(actions):
        named = messages.read_action(now, action, f"{field}[{index}]")
        with messages.blaming(f"{field}[{index}]"):
            moves.append(one_legal_move(now, named))
    return moves


def check_range(field: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{field}: got {value}, but it must be {low} to {high}")
