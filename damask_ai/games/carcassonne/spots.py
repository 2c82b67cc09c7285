"""The spot that some text means: any part of its name, on a tile in any of the rotations that look alike."""

from damask_ai.errors import quote
from damask_ai.fastcore.carcassonne.tiles import SPOTS, Kind, Segment, Terrain
from damask_ai.games.wording import listed


def spots_like(text: str) -> list[str]:
    """The spots, of any kind of tile, whose names have all the letters of tidied text. The shortest is first."""
    return sorted((spot for spot in SPOTS if _is_part(text, spot)), key=len)


def find_segment(kind: Kind, text: str, rotation: int = 0) -> int:
    """The segment of the stored tile that lies where the named one does if the tile is turned by `rotation`."""
    found = [segment for segment in kind.segments if _is_part(text, segment.spot)]
    if len(found) > 1:
        names = " or ".join(segment.spot for segment in found)
        raise ValueError(f"on tile {kind.name}, {quote(text)} could be {names}; write more of the spot's name")
    if not found:
        name = next((spot for spot in spots_like(text) if len(spot) == len(text)), quote(text))
        spots = listed([segment.spot for segment in kind.segments])
        raise ValueError(f"tile {kind.name} has no spot {name}; whichever way it is turned, it has {spots}")
    place = _place(found[0], rotation)
    return [_place(segment, rotation % kind.rotations) for segment in kind.segments].index(place)


def _is_part(text: str, spot: str) -> bool:
    letters = set(text)
    return 0 < len(letters) == len(text) and letters <= set(spot.lower())


def _place(segment: Segment, rotation: int) -> tuple[Terrain, set[int]]:
    steps = 2 if segment.terrain == Terrain.FIELD else 1
    return segment.terrain, {(reached + steps * rotation) % (4 * steps) for reached in segment.reach}
