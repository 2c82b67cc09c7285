"""The validator's rules for the pieces on the table."""

from collections.abc import Iterator
from contextlib import contextmanager

from damask_ai.errors import PositionError
from damask_ai.fastcore.carcassonne.position import BIG_SLOT, Feature, Options, Piece, Position, Standing
from damask_ai.games.carcassonne.raw import RawPiece, RawPosition
from damask_ai.games.carcassonne.refusals import missing_expansion, wrong_terrain
from damask_ai.games.carcassonne.spots import find_segment
from damask_ai.games.carcassonne.words import PIECE_WORDS, terrain_word
from damask_ai.games.wording import counted


def checked_pieces(raw: RawPosition, position: Position, features: list[Feature]) -> Position:
    """The position with its pieces. `features` are those of the table without a tile that awaits its piece."""
    feature_at = {part: feature for feature in features for part in feature.parts} if raw.pieces else {}
    pieces: dict[tuple[int, int], Standing] = {}
    # A follower with no number takes one that is left, and a builder or a pig needs the followers to be there.
    for given in sorted(raw.pieces, key=lambda each: (each.piece, not each.number)):
        with _blaming(given):
            standing = _standing(raw, position, given)
            if any(other.tile == standing.tile for other in pieces.values()):
                raise ValueError("its tile has another piece, and a tile takes only one")
            feature = feature_at[standing.part]
            held = any(other.seat == standing.seat and feature_at[other.part] is feature for other in pieces.values())
            _check_feature(position.options, standing, feature, held)
            taken = {slot for seat, slot in pieces if seat == standing.seat}
            pieces[standing.seat, _slot(position.options, given, taken)] = standing
    return position._replace(pieces=list(pieces.values()), slots=[slot for _, slot in pieces])


@contextmanager
def _blaming(given: RawPiece) -> Iterator[None]:
    try:
        yield
    except ValueError as reason:
        piece = f"the {PIECE_WORDS[given.piece]} at {given.x} {given.y}"
        raise PositionError(f"{given.where}: {piece} cannot be: {reason}") from None


def _standing(raw: RawPosition, position: Position, given: RawPiece) -> Standing:
    cell = (given.x, given.y)
    if not 1 <= given.seat <= position.options.players:
        raise ValueError(f"its seat is {given.seat}, but must be 1 to {position.options.players}")
    if reason := missing_expansion(position.options, given.piece):
        raise ValueError(reason)
    tile = next((tile for tile in position.tiles if (tile.x, tile.y) == cell), None)
    if tile is None:
        raise ValueError("there is no tile there")
    if tile is position.tiles[0]:
        raise ValueError("no piece stands on the start tile")
    if position.awaits_piece and tile is position.tiles[-1]:
        raise ValueError("that is the last tile, which still awaits its piece")
    rotation = next(each.rotation for each in raw.tiles if (each.x, each.y) == cell)
    return Standing(given.seat - 1, given.piece, tile, find_segment(tile.kind, given.spot, rotation))


def _check_feature(options: Options, standing: Standing, feature: Feature, is_held_by_owner: bool) -> None:
    place = terrain_word(feature.terrain)
    if reason := wrong_terrain(options, standing.piece, feature.terrain):
        raise ValueError(reason)
    if feature.is_complete:
        raise ValueError(f"that {place} is complete, so its pieces have returned")
    if standing.piece >= Piece.BUILDER and not is_held_by_owner:
        raise ValueError(f"seat {standing.seat + 1} has no follower on that {place}")


def _slot(options: Options, given: RawPiece, taken: set[int]) -> int:
    if given.piece != Piece.FOLLOWER:
        slot = BIG_SLOT + given.piece - Piece.BIG
        if given.number:
            raise ValueError("only an ordinary follower has a number")
        if slot in taken:
            raise ValueError(f"seat {given.seat} has only one {PIECE_WORDS[given.piece]}")
        return slot
    free = [slot for slot in range(options.followers) if slot not in taken]
    if not free or not 0 <= given.number <= options.followers:
        numbered = f", and this is number {given.number}" * bool(given.number)
        raise ValueError(f"seat {given.seat} has only {counted(options.followers, 'follower')}{numbered}")
    if given.number and given.number - 1 in taken:
        raise ValueError(f"another follower of seat {given.seat} has the number {given.number}")
    return given.number - 1 if given.number else free[0]
