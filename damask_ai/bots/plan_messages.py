"""Actions and plans as the protocol's messages. It imports protobuf, so import it late."""

from damask_ai.bots.analysis import Plan
from damask_ai.games.base import GameType
from damask_ai.typed_forms import typed_messages
from damask_ai.v1 import engine_pb2 as pb


def action(game_type: GameType, move: int) -> pb.Action:
    typed = typed_messages(game_type)
    return pb.Action(text=game_type.notation(move), **({game_type.name: typed.write_action(move)} if typed else {}))


def suggestion(game_type: GameType, plan: Plan) -> pb.Suggestion:
    return pb.Suggestion(
        actions=[action(game_type, move) for move in plan.moves],
        words=plan.words,
        win_chance=plan.win_chance,
        score=plan.scores[plan.states[0].mover],
        scores=plan.scores,
        lead=plan.lead,
        visits=plan.visits,
        uncertainty=plan.uncertainty,
        prior=plan.prior,
        reasons=list(plan.reasons),
        close_to_best=plan.close_to_best,
    )
