"""`AsaraAction`, both ways, and an action's effect."""

import functools
from typing import Any

from damask_ai.errors import InputError
from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Move
from damask_ai.fastcore.asara.rules import Area, Kind
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.messages.pieces import SECTIONS, read_area, read_buyer, read_list, read_section
from damask_ai.v1 import asara_pb2 as pb


def action_text(action: pb.AsaraAction, where: str) -> str:
    field = action.WhichOneof("kind")
    if field is None:
        raise InputError(f"{where}: one of its kinds is required, such as send")
    return f"{field} {_operand_text(Kind[field.upper()], getattr(action, field), f'{where}.{field}')}".lower()


def _operand_text(kind: Kind, part: Any, where: str) -> str:
    def section(field: str) -> str:
        return pieces.SECTIONS[read_section(getattr(part, field), f"{where}.{field}")].name

    def number(field: str) -> str:
        # The notation would take a minus sign for a hyphen.
        if (value := getattr(part, field)) < 1:
            raise InputError(f"{where}.{field}: got {value}, but it must be 1 or more")
        return str(value)

    match kind:
        case Kind.SEND:
            area, buyers = read_area(part.area, f"{where}.area"), read_list(part.buyers, f"{where}.buyers", read_buyer)
            if len(buyers) not in (1, 2):
                raise InputError(f"{where}.buyers: got {len(buyers)}, but a send has one buyer or a pair")
            return f"{pieces.AREAS[area]} {pieces.letters(buyers)}"
        case Kind.BUYER:
            return pieces.BUYERS[read_buyer(part, where)]
        case Kind.CASH:
            return number("coins")
        case Kind.BRIBE:
            return f"{number('cost')} {section('section')}"
        case Kind.BUILD:
            return number("section_count")
        case Kind.FOUND:
            return f"{section('base')} {section('turret')}"
        case Kind.ADD:
            return f"{section('section')} {number('tower')}"
    return pieces.SECTIONS[read_section(part, where)].name


@functools.lru_cache(maxsize=1024)
def write_action(code: int) -> pb.AsaraAction:
    """The message is shared: copy it, and never change it."""
    move = rules.decode(code)
    return pb.AsaraAction(**{Kind(move.kind).name.lower(): _operands(move)})


def _operands(move: Move) -> Any:
    match move.kind:
        case Kind.SEND:
            return {"area": move.first + 1, "buyers": [buyer + 1 for buyer in pieces.buyers_sent(move)]}
        case Kind.BUYER:
            return move.first + 1
        case Kind.CASH:
            return {"coins": move.first}
        case Kind.BRIBE:
            return {"cost": move.first, "section": SECTIONS[move.second]}
        case Kind.BUILD:
            return {"section_count": move.first}
        case Kind.FOUND:
            return {"base": SECTIONS[move.first], "turret": SECTIONS[move.second]}
        case Kind.ADD:
            return {"section": SECTIONS[move.first], "tower": move.second + 1}
    return SECTIONS[move.first]


def write_effect(state: State, code: int) -> pb.AsaraEffect:
    """`code` is legal in `state`."""
    if state.mover < 0:
        return pb.AsaraEffect()
    position, move = rules.unpack(state.data), rules.decode(code)
    fields: dict[str, Any]
    if move.kind == Kind.SEND:
        spaces = _spaces_after(state.play(code), move.first)
        fields = {"area": move.first + 1, "space_indexes": spaces, "face_down": pieces.is_face_down(move)}
    elif move.kind in (Kind.FOUND, Kind.ADD):
        tower, sections = pieces.built_by(position, move)
        fields = {"tower": tower + 1, "prestige": len(sections)}
    else:
        fields = {"area": position.area + 1, "space_indexes": [pieces.space_taken(position, move)]}
    return pb.AsaraEffect(coins=pieces.coins_gained(position, move), **fields)


def _spaces_after(sent: State, area: int) -> list[int]:
    if area >= Area.CALIPH:
        return [0] if area == Area.CALIPH else []
    position = rules.unpack(sent.data)
    return sorted({pieces.space_taken(position, rules.decode(choice)) for choice in sent.legal_moves()})
