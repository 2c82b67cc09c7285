"""The request for plans that `SuggestMoves` and `Analyze` share."""

from collections.abc import Sequence
from typing import NamedTuple

from damask_ai.bots.analysis import Analysis, first_steps
from damask_ai.bots.player import Player
from damask_ai.bots.spec import Spec
from damask_ai.errors import InputError
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from damask_server.handlers.requested_game import RequestedGame

DEFAULT_TOP, MAX_TOP = 3, 100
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
        return [messages.suggestion(self.game_type, plan) for plan in analysis.plans()]


def read_question(request: pb.SuggestMovesRequest | pb.AnalyzeRequest) -> Question:
    game = RequestedGame(request)
    seen = game.seen_with_choices()
    with messages.blaming("position"):
        view = seen.movers_view()
    now = History(seen.game_type, view)
    allow, avoid = _legal_moves(now, request.allow, "allow"), _legal_moves(now, request.avoid, "avoid")
    top = request.top if request.HasField("top") else min(len(allow) or DEFAULT_TOP, MAX_TOP)
    check_range("top", top, 1, MAX_TOP)
    return Question(seen.game_type, view, game.seed, top, first_steps(view, allow, avoid), messages.awaiting(seen))


def _legal_moves(now: History, actions: Sequence[pb.Action], field: str) -> list[int]:
    if len(actions) > MAX_NAMED_ACTIONS:
        raise InputError(f"{field}: got {len(actions):,} actions, more than the limit of {MAX_NAMED_ACTIONS:,}")
    moves = []
    for index, action in enumerate(actions):
        move, *more = messages.read_action(now, action, f"{field}[{index}]")
        with messages.blaming(f"{field}[{index}]"):
            if more:
                raise InputError("it names several actions; name only the first")
            now.copy().append(move)
        moves.append(move)
    return moves


def check_range(field: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{field}: got {value}, but it must be {low} to {high}")
