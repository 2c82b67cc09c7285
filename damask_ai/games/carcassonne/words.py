"""A seat's actions in words, as advice or as a report."""

from collections.abc import Sequence

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Feature, Piece
from damask_ai.fastcore.carcassonne.tiles import GOODS, Kind, Terrain
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne.moves import SIDE_WORDS, Draw, Manning, Placement, decode
from damask_ai.games.wording import capitalised, counted, listed

PIECE_WORDS = {Piece.FOLLOWER: "follower", Piece.BIG: "big follower", Piece.BUILDER: "builder", Piece.PIG: "pig"}
_TURNS = ("", ", turned right", ", turned around", ", turned left")
_HALF_WORDS = ("north-west", "north-east", "north-east", "south-east", "south-east", "south-west", "south-west")


def terrain_word(terrain: Terrain) -> str:
    return terrain.name.lower()


def seat_words(seats: Sequence[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed([str(seat + 1) for seat in seats])}"


def goods_words(goods: Sequence[int]) -> str:
    return listed([f"{count} {name}" for name, count in zip(GOODS, goods, strict=True) if count])


def feature_words(feature: Feature) -> str:
    place = terrain_word(feature.terrain)
    if feature.terrain == Terrain.FIELD:
        return f"a field beside {feature.size} completed {'city' if feature.size == 1 else 'cities'}"
    if feature.terrain == Terrain.CLOISTER:
        return "a cloister"
    boost = " with a cathedral" if feature.terrain == Terrain.CITY else " with an inn"
    return f"a {place} of {counted(feature.size, 'tile')}{boost * feature.boosted}"


def spot_words(kind: Kind, rotation: int, index: int) -> str:
    """With its direction on the table, if the tile has more of its terrain."""
    segment = kind.segments[index]
    place = terrain_word(segment.terrain)
    if sum(other.terrain == segment.terrain for other in kind.segments) == 1:
        return f"the {place}"
    if not segment.reach:
        return f"the inner {place}"
    if segment.terrain != Terrain.FIELD:
        sides = sorted((side + rotation) % 4 for side in segment.reach)
        return f"the {place} to the {listed([SIDE_WORDS[side] for side in sides])}"
    halves = sorted((half + 2 * rotation) % 8 for half in segment.reach)
    whole = [side for side in range(4) if 2 * side in halves and 2 * side + 1 in halves]
    if whole:
        return f"the {place} to the {listed([SIDE_WORDS[side] for side in whole])}"
    if len(halves) == 1:
        side = halves[0] // 2
        return f"the {place} {SIDE_WORDS[(side + (1 if halves[0] % 2 else -1)) % 4]} of the {SIDE_WORDS[side]} road"
    corners = dict.fromkeys(_HALF_WORDS[half % 7] for half in halves)
    return f"the {place} to the {listed(list(corners))}"


def phrase(state: State, code: int) -> str:
    """With `{s}` after its verb."""
    move, position = decode(code), rules.unpack(state.data)
    if isinstance(move, Placement) and position.drawn:
        return f"place{{s}} tile {position.drawn.name} at {move.x} {move.y}{_TURNS[move.rotation]}"
    tile = position.tiles[-1]
    if not isinstance(move, Manning) or (segment := move.segment(tile.kind)) is None:
        return "put{s} no piece on the tile"
    article = "a" if move.piece == Piece.FOLLOWER else "the"
    return f"put{{s}} {article} {PIECE_WORDS[move.piece]} on {spot_words(tile.kind, tile.rotation, segment)}"


def plan_words(states: Sequence[State], codes: Sequence[int]) -> str:
    if isinstance(draw := decode(codes[0]), Draw):
        return f"Tile {draw.kind.name} is drawn"
    said = [phrase(state, code).format(s="") for state, code in zip(states, codes, strict=False)]
    return capitalised(", and ".join(said))
