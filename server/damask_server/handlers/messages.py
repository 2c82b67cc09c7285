"""Positions, actions and standings between the engine and their messages, for any game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from damask_ai.bots.plan_messages import action as action
from damask_ai.errors import InputError, NoDecisionError, PositionError, quote
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History, draw_probabilities
from damask_ai.games.loading import read_history
from damask_ai.games.registry import find_game_type
from damask_ai.games.tags import checked_names
from damask_ai.games.wording import counted
from damask_ai.typed_forms import TYPED_FIELDS, typed_messages
from damask_ai.v1 import engine_pb2 as pb


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Puts a field's path before a complaint about its value."""
    try:
        yield
    except InputError as reason:
        kind = NoDecisionError if isinstance(reason, NoDecisionError) else InputError
        raise kind(f"{field}: {reason}") from None


def read_position(position: pb.Position) -> History:
    history = _read_forms(position)
    return named(history, position.names, "position.names") if position.names else history


def named(history: History, names: Sequence[str], field: str) -> History:
    with blaming(field):
        checked = checked_names(names, history.state.seat_count)
        if history.names and history.names != checked:
            raise InputError("the game already has other names; after changing them in one place, leave the other out")
    history.names = checked
    return history


def _read_forms(position: pb.Position) -> History:
    field = position.WhichOneof("typed")
    if not position.text:
        if not field or not (typed := typed_messages(find_game_type(field))):
            raise PositionError("position: it is required; give a game file as position.text, or a typed form")
        return typed.read_position(getattr(position, field), f"position.{field}")
    with blaming("position.text"):
        history = read_history(position.text)
    if field and not _agrees(history, position, field):
        raise PositionError(
            f"position: text and {field} are different positions; after changing one of them, leave the other out"
        )
    return history


def _agrees(history: History, position: pb.Position, field: str) -> bool:
    typed = typed_messages(history.game_type) if field == history.game_type.name else None
    return typed is not None and typed.is_position_of(history, getattr(position, field), f"position.{field}")


def write_position(history: History, position: pb.Position, form: int = pb.POSITION_FORM_UNSPECIFIED) -> None:
    if form == pb.POSITION_FORM_NONE:
        return
    typed = None if form == pb.POSITION_FORM_TEXT else typed_messages(history.game_type)
    if typed:
        typed.write_position(history, getattr(position, history.game_type.name))
    if not typed or form != pb.POSITION_FORM_TYPED:
        position.text = history.record()
    if history.names:
        position.names.extend(history.names)


def _action_forms(history: History, action: pb.Action, where: str) -> list[tuple[str, str]]:
    """The path and the notation of its text, of its typed form, or of both."""
    forms = [(f"{where}.text", tidy(action.text))] if action.text else []
    if name := action.WhichOneof("typed"):
        if name != history.game_type.name or not (typed := typed_messages(history.game_type)):
            raise InputError(f"{where}.{name}: the position is a game of {history.game_type.title}")
        forms.append((f"{where}.{name}", typed.action_text(getattr(action, name), f"{where}.{name}")))
    if not forms:
        raise InputError(f"{where}: it is empty; give its notation as text, or a typed form")
    return forms


def read_action(history: History, action: pb.Action, where: str, previous: pb.Action | None = None) -> Sequence[int]:
    """The move that an action names, or the several of a short form. They need not be legal.

    `previous` is the action of the same request that was just made. Each form follows on from its like there.
    """
    forms = _action_forms(history, action, where)
    before = [text for _, text in _action_forms(history, previous, where)] if previous else [""]
    readings = []
    for field, text in forms:
        with blaming(field):
            readings.append(history.parse(text, before[0 if field.endswith(".text") else -1]))
    if readings[0] != readings[-1]:
        raise InputError(f"{where}: text is {quote(forms[0][1])}, but the typed form is {quote(forms[1][1])}")
    return readings[0]


def legal_actions(game_type: GameType, state: State) -> Iterator[pb.Action]:
    probabilities = draw_probabilities(state)
    for move in state.legal_moves():
        described, following = action(game_type, move), state.after(move)
        described.words = game_type.plan_words([state], [move])
        described.effect.ends_turn = following is not None and following.turn_ended
        described.effect.probability = probabilities.get(move, 0)
        if typed := typed_messages(game_type):
            getattr(described.effect, game_type.name).CopyFrom(typed.write_effect(state, move))
        yield described


def write_events(
    history: History, since: int, reply: pb.NewGameResponse | pb.ApplyActionsResponse | pb.PlayTurnResponse
) -> None:
    name = history.game_type.name
    for words, kind, seat, points, details in history.typed_events(since):
        typed: dict[str, Any] = {name: details} if details and name in TYPED_FIELDS else {}
        reply.events.add(words=words, kind=kind, seat=None if seat is None else seat + 1, points=points, **typed)


def awaiting(history: History) -> pb.Awaiting:
    mover = history.state.mover
    if mover == NO_MOVER:
        winners, words = [seat + 1 for seat in history.winners()], history.game_type.result_note(history.state)
        return pb.Awaiting(result=pb.Result(scores=scores(history), winners=winners, words=words))
    if mover == CHANCE_MOVER:
        owed = history.game_type.owed_draws(history.state)
        seat = None if owed.seat is None else owed.seat + 1
        words = counted(owed.count, history.game_type.draw_nouns.get(owed.kind, owed.kind))
        return pb.Awaiting(draws=pb.Draws(kind=owed.kind, count=owed.count, seat=seat, words=words))
    return pb.Awaiting(seat=mover + 1)


def scores(history: History) -> list[pb.Score]:
    return [
        pb.Score(total=total, parts=[pb.ScorePart(name=name, points=points) for name, points in parts.items()])
        for total, parts in zip(history.state.standing()[0], history.game_type.score_parts(history.state), strict=True)
    ]
