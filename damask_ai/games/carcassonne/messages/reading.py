"""Reads a `CarcassonnePosition` into a raw position. It never looks at a field that only a reply has."""

from google.protobuf.message import Message

from damask_ai.errors import PositionError
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.games.carcassonne.options import PLAYERS
from damask_ai.games.carcassonne.raw import PHASES, RawPiece, RawPosition, RawSeat, RawTile, check_length
from damask_ai.games.gamefile import Entry, tidy
from damask_ai.v1 import carcassonne_pb2 as pb

_PIECES = (Piece.FOLLOWER, Piece.FOLLOWER, Piece.BIG, Piece.BUILDER, Piece.PIG)
"""By the enum's value."""


def raw_position(message: pb.CarcassonnePosition, where: str) -> RawPosition:
    for name in ("tiles", "pieces", "discards", "seats"):
        check_length(getattr(message, name), f"{where}.{name}")
    keys = _entries(message.options, f"{where}.options") | _entries(message, where)
    if message.phase:
        if not 1 <= message.phase <= len(PHASES):
            raise keys["phase"].error(f"{message.phase} is not a known phase")
        keys["phase"] = keys["phase"]._replace(value=PHASES[message.phase - 1])
    if len(message.seats) > PLAYERS.bounds[0]:
        keys.setdefault(PLAYERS.name, Entry(PLAYERS.name, str(len(message.seats)), f"{where}.seats"))
    return RawPosition(
        prefix=f"{where}.",
        keys=keys,
        tiles=[_tile(tile, f"{where}.tiles[{index}]") for index, tile in enumerate(message.tiles)],
        pieces=[_piece(piece, f"{where}.pieces[{index}]") for index, piece in enumerate(message.pieces)],
        discards=[_name(name, f"{where}.discards[{index}]") for index, name in enumerate(message.discards)],
        seats=[_seat(seat, index + 1, f"{where}.seats[{index}]") for index, seat in enumerate(message.seats)],
    )


def read_piece_kind(value: int, where: str) -> Piece:
    if not 0 <= value < len(_PIECES):
        raise PositionError(f"{where}: {value} is not a known kind of piece")
    return _PIECES[value]


def _entries(message: Message, where: str) -> dict[str, Entry]:
    """The plain fields that are set, as the game file's keys of the same names."""
    entries = (
        Entry(field.name.replace("_", "-"), tidy(str(value)), f"{where}.{field.name}")
        for field, value in message.ListFields()
        if not (field.is_repeated or field.message_type)
    )
    return {entry.key: entry for entry in entries}


def _name(text: str, where: str) -> Entry:
    return Entry("kind", tidy(text), where)


def _tile(tile: pb.CarcassonneTile, where: str) -> RawTile:
    return RawTile(_name(tile.kind, f"{where}.kind"), tile.x, tile.y, tile.rotation, where)


def _piece(piece: pb.CarcassonnePiece, where: str) -> RawPiece:
    kind = read_piece_kind(piece.kind, f"{where}.kind")
    return RawPiece(piece.seat, kind, piece.x, piece.y, tidy(piece.spot).replace(" ", ""), piece.number, where)


def _seat(seat: pb.CarcassonneSeat, number: int, where: str) -> RawSeat:
    return RawSeat(Entry("seat", str(number), where), _entries(seat, where) | _entries(seat.goods, f"{where}.goods"))
