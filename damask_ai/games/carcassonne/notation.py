"""Moves as text, both ways."""

import functools
import re

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import ORIGIN, Piece
from damask_ai.fastcore.carcassonne.tiles import KINDS, Kind
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne.moves import Draw, Manning, Move, Placement, decode, encode
from damask_ai.games.carcassonne.spots import find_segment, spots_like

LONGEST_MOVE = 60
_PIECES = {piece.name.lower(): piece for piece in Piece}
_VERBS = ("tile", "place", *_PIECES)
_KINDS = {kind.name.lower(): kind for kind in KINDS}
_PLACEMENT = re.compile(r"([-+]? ?[0-9]+) ([-+]? ?[0-9]+)(?: ?r ?| )([0-9]+)")


@functools.lru_cache(maxsize=4096)
def write(code: int) -> str:
    move = decode(code)
    if isinstance(move, Draw):
        return f"tile {move.kind.name}"
    if isinstance(move, Placement):
        return f"place {move.x} {move.y} r{move.rotation}"
    return "pass" if move.piece == Piece.PASS else f"{move.piece.name.lower()} {move.spot}"


def parse(state: State, text: str, previous: str = "") -> int:
    """`previous` is the text of the move before. If it placed the tile, a spot is on the tile as it turned it."""
    move = as_written(text)
    drawn, laid = rules.tile_in_play(state.data)
    if isinstance(move, Placement) and drawn:
        move = move._replace(rotation=move.rotation % drawn.rotations)
    elif isinstance(move, Manning) and move.piece != Piece.PASS:
        if laid:
            placement = as_written(previous) if previous else None
            rotation = placement.rotation if isinstance(placement, Placement) else laid.rotation
            move = move._replace(spot=laid.kind.segments[find_segment(laid.kind, move.spot, rotation)].spot)
        else:
            move = move._replace(spot=spots_like(move.spot)[0])
    return encode(move)


def as_written(text: str) -> Move:
    """Without regard to a position, so a spot is still the tidied text that was given for it."""
    if len(text) > LONGEST_MOVE:
        raise ValueError("it is too long for one move; put commas between moves")
    return _as_written(text)


@functools.lru_cache(maxsize=4096)
def _as_written(text: str) -> Move:
    verb, _, rest = text.replace("meeple", "follower").replace("big follower", "big").partition(" ")
    if verb not in _VERBS:
        raise ValueError(unknown("move", verb, _VERBS))
    return Draw(kind_named(rest)) if verb == "tile" else _placement(rest) if verb == "place" else _manning(verb, rest)


def kind_named(text: str) -> Kind:
    name = text.replace(" ", "").replace("-", "")
    if name not in _KINDS:
        raise ValueError(f"there is no tile {quote(text.upper())}; the kinds are A to X, IC1 to IC17 and TB1 to TB24")
    return _KINDS[name]


def _placement(text: str) -> Move:
    if not (match := _PLACEMENT.fullmatch(text)):
        raise ValueError("write it like `place 0 -1 r2`: x, y and the clockwise quarter turns, with no commas")
    x, y, rotation = (int(number.replace(" ", "")) for number in match.groups())
    if rotation > 3:
        raise ValueError("a rotation is r0, r1, r2 or r3, in clockwise quarter turns")
    if max(abs(x), abs(y)) >= ORIGIN:
        raise ValueError(f"no tile is beside {x} {y}")
    return Placement(x, y, rotation)


def _manning(verb: str, text: str) -> Move:
    if verb == "pass":
        if text:
            raise ValueError("write it like `pass`, and put commas between moves")
        return Manning(Piece.PASS)
    letters = text.removeprefix("on ").replace(" ", "")
    if not spots_like(letters):
        example = "f27" if verb == "pig" else "cN"
        problem = f"no tile has a spot {quote(text)}" if text else "it needs a spot"
        raise ValueError(f"{problem}; write it like `{verb} {example}`, naming the spot as it is on the unturned tile")
    return Manning(_PIECES[verb], letters)
