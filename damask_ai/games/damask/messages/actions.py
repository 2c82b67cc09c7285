"""`DamaskAction`, both ways, and an action's effect."""

import functools
from collections.abc import Sequence
from typing import Any, Final

from damask_ai.errors import InputError
from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.rules import Kind
from damask_ai.fastcore.state import State
from damask_ai.games.damask import tax
from damask_ai.games.damask.messages.pieces import (
    DAMASKS,
    colour_text,
    damask_text,
    enum_of,
    enums_of,
    fashion_text,
    favour_text,
    list_text,
)
from damask_ai.games.damask.moves import Move, decode
from damask_ai.games.damask.pieces import FIRST_PATTERN
from damask_ai.v1 import damask_pb2 as pb

FIELDS: Final = {kind: kind.name.lower() for kind in Kind} | {
    Kind.END: "end_turn",
    Kind.PASS: "pass_take",
    Kind.PAY: "pay_tax",
}
KINDS: Final = {field: kind for kind, field in FIELDS.items()}


def action_text(action: pb.DamaskAction, where: str) -> str:
    field = action.WhichOneof("kind")
    if field is None:
        raise InputError(f"{where}: one of its kinds is required, such as take")
    kind = KINDS[field]
    return f"{kind.name.lower()} {_object_text(kind, getattr(action, field), f'{where}.{field}')}".rstrip()


def _object_text(kind: Kind, part: Any, where: str) -> str:
    """What follows the verb."""

    def favours(values: Sequence[int]) -> str:
        return list_text(values, f"{where}.favours", favour_text).replace(",", "")

    match kind:
        case Kind.TAKE:
            return f"{part.cube} {'ccw' if part.anticlockwise else 'cw'}"
        case Kind.DRAW | Kind.KEEP | Kind.GIVE | Kind.DAMASK:
            return damask_text(part, where)
        case Kind.PLACE:
            return f"{colour_text(part.colour, f'{where}.colour')} {damask_text(part.damask, f'{where}.damask')}"
        case Kind.REFRESH:
            return f"{part.column} pay {favour_text(part.pay, f'{where}.pay')}"
        case Kind.SWAP | Kind.RELIEF:
            return favours(part.favours)
        case Kind.MOUNT:
            standing_in = f" with {favours(part.favours)}" if part.favours else ""
            paid = f" pay {favour_text(part.pay, f'{where}.pay')}" if part.pay else ""
            return damask_text(part.damask, f"{where}.damask") + standing_in + paid
        case Kind.STEAL:
            return f"{colour_text(part.colour, f'{where}.colour')} from {part.seat}"
        case Kind.DISCARD | Kind.FAVOUR:
            return favour_text(part, where)
        case Kind.CUBE:
            return colour_text(part, where)
        case Kind.FASHION:
            return fashion_text(part, where).strip("- ")
    return ""


@functools.lru_cache(maxsize=4096)
def write_action(code: int) -> pb.DamaskAction:
    """The message is shared: copy it, and never change it."""
    move = decode(code)
    return pb.DamaskAction(**{FIELDS[move.kind]: _object(move)})


def _object(move: Move) -> Any:
    favours = enums_of(move.favours)
    match move.kind:
        case Kind.TAKE:
            return {"cube": move.subject + 1, "anticlockwise": move.anticlockwise}
        case Kind.DRAW | Kind.KEEP | Kind.GIVE | Kind.DAMASK:
            return DAMASKS[move.subject]
        case Kind.PLACE:
            return {"colour": enum_of(move.colour), "damask": DAMASKS[move.subject]}
        case Kind.REFRESH:
            return {"column": move.subject + 1, "pay": favours[0]}
        case Kind.SWAP | Kind.RELIEF:
            return {"favours": favours}
        case Kind.MOUNT:
            return {"damask": DAMASKS[move.subject], "favours": favours, "pay": enum_of(move.paid)}
        case Kind.STEAL:
            return {"colour": enum_of(move.colour), "seat": move.subject + 1}
        case Kind.DISCARD | Kind.FAVOUR:
            return favours[0]
        case Kind.CUBE:
            return enum_of(move.colour)
        case Kind.FASHION:
            is_colour = move.favours[0] < FIRST_PATTERN
            return {"colour": favours[0]} if is_colour else {"pattern": favours[0] - FIRST_PATTERN}
    return {}


def write_effect(state: State, code: int) -> pb.DamaskEffect:
    """`code` is legal in `state`."""
    move, effect = decode(code), pb.DamaskEffect()
    if state.mover < 0:
        return effect
    position = rules.unpack(state.data)
    effect.spent_favours.extend(enums_of(move.spent))
    if move.kind == Kind.TAKE:
        effect.wheel_indexes.extend(rules.run_of(state.data, move.subject, move.anticlockwise))
        effect.cubes.extend(enums_of(position.wheel[index] for index in effect.wheel_indexes))
    elif move.kind == Kind.STEAL:
        effect.cubes.extend(enums_of(cube for cube in position.seats[move.subject].overstock if cube == move.colour))
    elif move.kind in (Kind.MOUNT, Kind.SWAP, Kind.PAY):
        _, just_after = rules.trace(state.data, code)[0]
        before, after = position.seats[state.mover], rules.unpack(just_after).seats[state.mover]
        effect.coins, effect.favour_count = after.coins - before.coins, after.due - before.due
    if move.kind == Kind.PAY:
        effect.tax = tax.owed(position)
    elif move.kind == Kind.RELIEF:
        effect.saves_nothing = not tax.relief_can_save(position)
    return effect
