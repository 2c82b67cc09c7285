"""`ShamashAction`, both ways, and an action's effect."""

import functools
from typing import Any

from damask_ai.errors import InputError
from damask_ai.fastcore.shamash.rules import Kind, Stage, code_of, decode, unpack
from damask_ai.fastcore.state import State
from damask_ai.games.shamash import details
from damask_ai.games.shamash.cards import CARD_COUNT
from damask_ai.games.shamash.notation import ACTIONS, FACINGS
from damask_ai.games.shamash.words import card_in
from damask_ai.v1 import shamash_pb2 as pb

_FACING_WORDS: dict[int, str] = {pb.SHAMASH_FACING_UP: "up", pb.SHAMASH_FACING_DOWN: "down"}


def action_text(action: pb.ShamashAction, where: str) -> str:
    field = action.WhichOneof("kind")
    if field is None:
        raise InputError(f"{where}: one of its kinds is required, such as take")
    part, where = getattr(action, field), f"{where}.{field}"
    if field == "lay":
        return _facing(part, where)
    return " ".join([field.replace("_", "-"), *_operands(field, part, where)])


def _operands(field: str, part: Any, where: str) -> list[str]:
    match field:
        case "peek" | "flip" | "swap_table":
            if len(part.slots) > (most := 1 if field == "peek" else 2):
                raise InputError(f"{where}.slots: got {len(part.slots)}, but the action has {most}")
            return [_number(slot, f"{where}.slots") for slot in part.slots]
        case "swap_hand":
            return _hand_swap(part, where)
        case "give" | "deal":
            return [_secret(part, where)]
    return [_number(part, where)]


def _hand_swap(swap: pb.ShamashAction.SwapHand, where: str) -> list[str]:
    if swap.lay and not swap.HasField("give"):
        raise InputError(f"{where}.give: it is required with lay")
    if swap.HasField("give") and not swap.HasField("slot"):
        raise InputError(f"{where}.slot: it is required with give")
    return [
        *([_number(swap.slot, f"{where}.slot")] if swap.HasField("slot") else []),
        *(["give", _secret(swap.give, f"{where}.give")] if swap.HasField("give") else []),
        *([_facing(swap.lay, f"{where}.lay")] if swap.lay else []),
    ]


def _number(number: int, where: str) -> str:
    if not 0 <= number < CARD_COUNT:
        raise InputError(f"{where}: got {number}, but it must be 0 to {CARD_COUNT - 1}")
    return str(number)


def _secret(secret: pb.ShamashAction.Secret, where: str) -> str:
    return _number(secret.card, f"{where}.card") if secret.HasField("card") else "?"


def _facing(value: int, where: str) -> str:
    if value not in _FACING_WORDS:
        raise InputError(f"{where}: it must be SHAMASH_FACING_UP or SHAMASH_FACING_DOWN")
    return _FACING_WORDS[value]


@functools.cache
def write_action(code: int) -> pb.ShamashAction:
    """The message is shared: copy it, and never change it."""
    move = decode(code)
    operand = details.card(move.first) if move.kind in (Kind.GIVE, Kind.DEAL) else move.first
    fields: details.Fields = {Kind(move.kind).name.lower(): {} if move.kind in ACTIONS else operand}
    if move.kind in FACINGS:
        fields = {"lay": details.facing(move.kind == Kind.UP)}
    return pb.ShamashAction(**fields)


def write_effect(state: State, code: int) -> pb.ShamashEffect:
    """`code` is legal in `state`."""
    following, kind = state.after(code), decode(code).kind
    assert following
    before, after = unpack(state.data), unpack(following.data)
    if state.mover < 0:
        return pb.ShamashEffect(slots=[CARD_COUNT - before.to_deal] if kind == Kind.DEAL else [])
    if after.chosen:
        onward = [slot for slot in range(CARD_COUNT) if following.after(code_of(Kind.SLOT, slot))]
        return pb.ShamashEffect(slots=details.named_slots(after), unfinished=True, next_slots=onward)
    ply = after.plies[-1]
    effect = pb.ShamashEffect(slots=details.slots_of(ply), ends_game=after.stage == Stage.OVER)
    effect.sight_count = len(state.witness(code, before.seat)) - 1 if before.viewer is None else after.to_see
    if ply.kind == Kind.PLAY:
        effect.points, effect.candles_lit = before.options.cards[ply.first].lit, after.total
    elif ply.kind in (Kind.TAKE, Kind.SWAP_HAND) and (card := card_in(before, ply.first)) is not None:
        effect.gained_card = card
    return effect
