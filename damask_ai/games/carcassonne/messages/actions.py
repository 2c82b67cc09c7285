"""Actions and their effects as messages."""

import functools

from damask_ai.errors import InputError
from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.fastcore.carcassonne.tiles import GOODS
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne import details
from damask_ai.games.carcassonne.messages.reading import read_piece_kind
from damask_ai.games.carcassonne.moves import Draw, Manning, Placement, decode, encode
from damask_ai.games.gamefile import tidy
from damask_ai.v1 import carcassonne_pb2 as pb

_PASS = encode(Manning(Piece.PASS))


def action_text(message: pb.CarcassonneAction, where: str) -> str:
    kind = message.WhichOneof("kind")
    if kind == "place":
        if not 0 <= message.place.rotation <= 3:
            raise InputError(f"{where}.place.rotation: got {message.place.rotation}, but it must be 0 to 3")
        return f"place {message.place.x} {message.place.y} r{message.place.rotation}"
    if kind == "put":
        return tidy(f"{read_piece_kind(message.put.piece, f'{where}.put.piece').name} {message.put.spot}")
    if kind is None:
        raise InputError(f"{where}: it is empty; set one of place, put, no_piece and tile")
    return tidy(f"tile {message.tile}") if kind == "tile" else "pass"


@functools.lru_cache(maxsize=4096)
def write_action(code: int) -> pb.CarcassonneAction:
    move = decode(code)
    if isinstance(move, Draw):
        return pb.CarcassonneAction(tile=move.kind.name)
    if isinstance(move, Placement):
        return pb.CarcassonneAction(place=pb.CarcassonneAction.Place(x=move.x, y=move.y, rotation=move.rotation))
    if move.piece == Piece.PASS:
        return pb.CarcassonneAction(no_piece=pb.CarcassonneAction.Plain())
    piece = details.piece_kind(move.piece)
    return pb.CarcassonneAction(put=pb.CarcassonneAction.Put(piece=piece, spot=move.spot))


def write_effect(state: State, code: int) -> pb.CarcassonneEffect:
    move = decode(code)
    if isinstance(move, Draw):
        following = state.after(code)
        return pb.CarcassonneEffect(discarded=following is not None and following.mover < 0)
    if isinstance(move, Placement):
        return write_effect(state.play(code), _PASS)
    completed = rules.completed_features(state.data, code)
    effect = pb.CarcassonneEffect(
        completed=[pb.CarcassonneFeature(**details.feature(feature)) for feature in completed],
        points=[sum(feature.payments.get(seat, 0) for feature in completed) for seat in range(state.seat_count)],
        earns_tile=not state.play(code).turn_ended,
    )
    if any(goods := [sum(feature.goods[index] for feature in completed) for index in range(len(GOODS))]):
        effect.goods.CopyFrom(pb.CarcassonneGoods(**details.goods(goods)))
    tile = rules.tile_in_play(state.data)[1]
    if tile and (segment := move.segment(tile.kind)) is not None:
        effect.feature.CopyFrom(pb.CarcassonneFeature(**details.feature(rules.newest_features(state.data)[segment])))
    return effect
