"""Why the rules refuse a move. The compiled rules decide that it is illegal; this only explains."""

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Options, Piece, Position, Tile
from damask_ai.fastcore.carcassonne.tiles import KINDS, Kind, Terrain
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.games.carcassonne.moves import Draw, Manning, Placement, decode
from damask_ai.games.carcassonne.options import INNS, TRADERS
from damask_ai.games.carcassonne.table import mismatch, neighbours
from damask_ai.games.carcassonne.words import PIECE_WORDS, seat_words, terrain_word
from damask_ai.games.wording import listed


def refusal(state: State, code: int) -> str:
    move, position = decode(code), rules.unpack(state.data)
    seat = f"seat {position.seat + 1}"
    if state.mover == CHANCE_MOVER:
        if isinstance(move, Draw):
            return _refuse_draw(position, move.kind)
        return f"a tile must first be drawn for {seat}, as in `tile D`; one that fits nowhere is discarded"
    if position.drawn:
        if isinstance(move, Placement):
            return _refuse_placement(position, position.drawn, move)
        return f"{seat} must first place tile {position.drawn.name}"
    if isinstance(move, Manning):
        return _refuse_piece(state, position, move)
    return f"{seat} has placed its tile, and must put a piece on it or pass"


def _refuse_draw(position: Position, kind: Kind) -> str:
    if kind.box and not (position.options.inns_cathedrals, position.options.traders_builders)[kind.box - 1]:
        return f"tile {kind.name} needs {(INNS, TRADERS)[kind.box - 1].name}: on"
    left = [other.name for other, count in zip(KINDS, position.bag, strict=True) if count]
    return f"no tile {kind.name} is left; the bag has {listed(left)}"


def _refuse_placement(position: Position, kind: Kind, move: Placement) -> str:
    laid = {(tile.x, tile.y): tile for tile in position.tiles}
    if (move.x, move.y) in laid:
        return f"there is already a tile at {move.x} {move.y}"
    if not any(neighbours(laid, move.x, move.y)):
        return f"no tile is beside {move.x} {move.y}; corners do not count"
    return (
        mismatch(laid, Tile(move.x, move.y, kind, move.rotation))
        or f"tile {kind.name} looks the same at r{move.rotation % kind.rotations}, so write that"
    )


def missing_expansion(options: Options, piece: Piece) -> str | None:
    if piece == Piece.BIG and not options.inns_cathedrals:
        return f"the big follower needs {INNS.name}: on"
    if piece >= Piece.BUILDER and not options.traders_builders:
        return f"the {PIECE_WORDS[piece]} needs {TRADERS.name}: on"
    return None


def wrong_terrain(options: Options, piece: Piece, terrain: Terrain) -> str | None:
    if terrain == Terrain.FIELD and not options.farmers:
        return "farmers are off, so nothing may stand on a field"
    if piece == Piece.PIG and terrain != Terrain.FIELD:
        return "a pig stands only on a field"
    if piece == Piece.BUILDER and terrain not in (Terrain.CITY, Terrain.ROAD):
        return "a builder stands only on a city or a road"
    return None


def _refuse_piece(state: State, position: Position, move: Manning) -> str:
    kind, seat = position.tiles[-1].kind, f"seat {position.seat + 1}"
    if reason := missing_expansion(position.options, move.piece):
        return reason
    if (segment := move.segment(kind)) is None:
        spots = listed([segment.spot for segment in kind.segments])
        return f"tile {kind.name} has no spot {move.spot}; whichever way it is turned, it has {spots}"
    if not position.seats[position.seat].supply[move.piece]:
        return f"{seat} has no {PIECE_WORDS[move.piece]} in its supply"
    feature = rules.newest_features(state.data)[segment]
    place = terrain_word(feature.terrain)
    if reason := wrong_terrain(position.options, move.piece, feature.terrain):
        return reason
    if move.piece <= Piece.BIG:
        holders = [holder for holder, strength in enumerate(feature.strengths) if strength]
        return f"that {place} is already held by {seat_words(holders)}"
    return f"that {place} is complete" if feature.is_complete else f"{seat} has no follower on that {place}"
