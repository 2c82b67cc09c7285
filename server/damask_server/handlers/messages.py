"""Positions, actions and standings between the engine and their messages, for any game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from damask_ai.bots.analysis import Plan
from damask_ai.errors import InputError, NoDecisionError, PositionError, quote
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import damask


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Puts a field's path before a complaint about its value."""
    try:
        yield
    except InputError as reason:
        kind = NoDecisionError if isinstance(reason, NoDecisionError) else InputError
        raise kind(f"{field}: {reason}") from None


def read_position(position: pb.Position) -> History:
    is_typed = position.HasField("damask")
    if not position.text:
        if not is_typed:
            raise PositionError("position: it is required; give a game file as position.text, or a typed form")
        return History(damask.GAME, damask.read_position(position.damask, "position.damask"))
    with blaming("position.text"):
        history = read_history(position.text)
    if is_typed and not _agrees(history, position):
        raise PositionError(
            "position: text and damask are different positions; after changing one of them, leave the other out"
        )
    return history


def _agrees(history: History, position: pb.Position) -> bool:
    return history.kind is damask.GAME and damask.is_position_of(history.state, position.damask, "position.damask")


def write_position(history: History, position: pb.Position) -> None:
    position.text = history.record()
    if history.kind is damask.GAME:
        damask.write_position(history.state, position.damask)


def read_action(history: History, action: pb.Action, where: str) -> Sequence[int]:
    """The move that an action names, or the several of a short form. They need not be legal."""
    forms = [(f"{where}.text", tidy(action.text))] if action.text else []
    if action.HasField("damask"):
        if history.kind is not damask.GAME:
            raise InputError(f"{where}.damask: the position is a game of {history.kind.title}")
        forms.append((f"{where}.damask", damask.action_text(action.damask, f"{where}.damask")))
    if not forms:
        raise InputError(f"{where}: it is empty; give its notation as text, or a typed form")
    readings = []
    for field, text in forms:
        with blaming(field):
            readings.append(history.parse(text))
    if readings[0] != readings[-1]:
        raise InputError(f"{where}: text is {quote(forms[0][1])}, but the typed form is {quote(forms[1][1])}")
    return readings[0]


def action(kind: GameType, move: int) -> pb.Action:
    return pb.Action(text=kind.notation(move), damask=damask.write_action(move) if kind is damask.GAME else None)


def legal_actions(kind: GameType, state: State) -> Iterator[pb.Action]:
    weights = state.chance_weights()
    total = sum(weights.values())
    for move in state.legal_moves():
        described, following = action(kind, move), state.after(move)
        described.words = kind.plan_words([state], [move])
        described.effect.ends_turn = following is not None and following.turn_ended
        described.effect.probability = weights[move] / total if weights else 0
        if kind is damask.GAME:
            described.effect.damask.CopyFrom(damask.write_effect(state, move))
        yield described


def awaiting(history: History) -> pb.Awaiting:
    mover = history.state.mover
    if mover == NO_MOVER:
        return pb.Awaiting(result=pb.Result(scores=scores(history), winners=[seat + 1 for seat in history.winners()]))
    if mover == CHANCE_MOVER:
        owed = history.kind.owed_draws(history.state)
        seat = None if owed.seat is None else owed.seat + 1
        return pb.Awaiting(draws=pb.Draws(kind=owed.kind, count=owed.count, seat=seat))
    return pb.Awaiting(seat=mover + 1)


def scores(history: History) -> list[pb.Score]:
    return [
        pb.Score(total=total, parts=[pb.ScorePart(name=name, points=points) for name, points in parts.items()])
        for total, parts in zip(history.state.standing()[0], history.kind.score_parts(history.state), strict=True)
    ]


def suggestion(kind: GameType, plan: Plan) -> pb.Suggestion:
    return pb.Suggestion(
        actions=[action(kind, move) for move in plan.moves],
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
