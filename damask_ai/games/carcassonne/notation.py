"""Moves as text, both ways."""

import functools
import re

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.fastcore.carcassonne.tiles import KINDS, SPOTS
from damask_ai.games.carcassonne.moves import ORIGIN, Draw, Manning, Move, Placement, decode, encode

LONGEST_MOVE = 60
_PIECES = {piece.name.lower(): piece for piece in Piece}
_VERBS = ("tile", "place", *_PIECES)
_KINDS = {kind.name.lower(): kind for kind in KINDS}
_PLACEMENT = re.compile(r"([-+]? ?[0-9]+) ([-+]? ?[0-9]+)(?: ?r ?| )([0-9]+)")


def _spot_key(text: str) -> str:
    """A spot's sides or halves may come in any order."""
    return text[:1] + "".join(sorted(text[1:].lower()))


_SPOTS = {_spot_key(spot): spot for spot in SPOTS}


@functools.lru_cache(maxsize=4096)
def write(code: int) -> str:
    move = decode(code)
    if isinstance(move, Draw):
        return f"tile {move.kind.name}"
    if isinstance(move, Placement):
        return f"place {move.x} {move.y} r{move.rotation}"
    return "pass" if move.piece == Piece.PASS else f"{move.piece.name.lower()} {move.spot}"


def parse(text: str) -> int:
    if len(text) > LONGEST_MOVE:
        raise ValueError("it is too long for one move; put commas between moves")
    return _parse(text)


@functools.lru_cache(maxsize=4096)
def _parse(text: str) -> int:
    verb, _, rest = text.replace("meeple", "follower").replace("big follower", "big").partition(" ")
    if verb not in _VERBS:
        raise ValueError(unknown("move", verb, _VERBS))
    return encode(_draw(rest) if verb == "tile" else _placement(rest) if verb == "place" else _manning(verb, rest))


def _draw(text: str) -> Move:
    name = re.sub("[ -]", "", text)
    if name not in _KINDS:
        raise ValueError(f"there is no tile {quote(text.upper())}; the kinds are A to X, IC1 to IC17 and TB1 to TB24")
    return Draw(_KINDS[name])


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
    key = _spot_key(text.removeprefix("on ").replace(" ", ""))
    if key not in _SPOTS:
        example = "f27" if verb == "pig" else "cN"
        problem = f"no tile has a spot {quote(text)}" if text else "it needs a spot"
        raise ValueError(f"{problem}; write it like `{verb} {example}`, naming the spot as it is on the unturned tile")
    return Manning(_PIECES[verb], _SPOTS[key])
