"""Moves and plies as the plain data that the messages of `shamash.proto` are made from."""

from typing import Any

from damask_ai.fastcore.shamash.position import Move, Position
from damask_ai.fastcore.shamash.rules import UNKNOWN_CARD, Kind, Stage

Fields = dict[str, Any]

_PAIRS = (Kind.FLIP, Kind.SWAP_TABLE)


def facing(is_up: bool) -> str:
    return f"SHAMASH_FACING_{'UP' if is_up else 'DOWN'}"


def card(number: int | None) -> Fields:
    """No field at all for one that is not known."""
    return {} if number in (None, UNKNOWN_CARD) else {"card": number}


def slots_of(ply: Move) -> list[int]:
    if ply.kind == Kind.PLAY:
        return []
    return [ply.first, ply.second] if ply.kind in _PAIRS else [ply.first]


def named_slots(position: Position) -> list[int]:
    """Those of the action that is being chosen."""
    return [position.chosen.first] if position.chosen and position.stage != Stage.FIRST_SLOT else []


def unfinished(position: Position) -> Fields | None:
    """The action that is being chosen, as a `ShamashAction`."""
    if not position.chosen:
        return None
    if position.chosen.kind != Kind.SWAP_HAND:
        return {Kind(position.chosen.kind).name.lower(): {"slots": named_slots(position)}}
    given = {"give": card(position.chosen.second)} if position.stage == Stage.FACING else {}
    return {"swap_hand": {"slot": next(iter(named_slots(position)), None), **given}}
