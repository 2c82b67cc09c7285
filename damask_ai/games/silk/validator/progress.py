"""Checks that the markers and the end of the game agree with the table."""

from collections.abc import Sequence

from damask_ai.fastcore.silk.position import NURSERIES, Enclosure, Marker, Phase, Position
from damask_ai.games.silk.raw import Violation
from damask_ai.games.silk.words import end_cause, end_words, marker_words, tile_list

LONG_SEGMENT, LARGE_ENCLOSURE = 5, 3


def check(position: Position) -> None:
    for number, seat in enumerate(position.seats, 1):
        if not seat.supply:
            _require_taken(position, Marker.WORMS, f"seat {number} has emptied its supply", number)
        if len(seat.nurseries) == NURSERIES:
            _require_taken(position, Marker.NURSERIES, f"seat {number} has built {NURSERIES} nurseries", number)
        elif position.markers.get(Marker.NURSERIES) == number - 1:
            _require_untaken(position, Marker.NURSERIES, f"the seat has not built {NURSERIES} nurseries")
    if position.size.walls - position.walls_left < LONG_SEGMENT:
        _require_untaken(position, Marker.WALL, f"fewer than {LONG_SEGMENT} walls are built")
    _check_end(position)


def check_enclosure_marker(position: Position, enclosures: Sequence[Enclosure]) -> None:
    # Later walls may divide the enclosure that won the marker, so only its outer walls are sure to be left.
    for tiles, _, _ in enclosures:
        if len(tiles) >= LARGE_ENCLOSURE:
            _require_taken(position, Marker.ENCLOSURE, f"the walls enclose {tile_list(tiles)}")
    if position.size.walls - position.walls_left < 2 * LARGE_ENCLOSURE + 2:
        _require_untaken(position, Marker.ENCLOSURE, f"too few walls are built to enclose {LARGE_ENCLOSURE} tiles")


def _require_taken(position: Position, marker: Marker, reason: str, seat: int | None = None) -> None:
    if marker not in position.markers:
        raise Violation("markers", f"{reason}, so some seat must have {marker_words(marker)}", seat)


def _require_untaken(position: Position, marker: Marker, reason: str) -> None:
    if marker in position.markers:
        raise Violation("markers", f"{reason}, so it cannot have {marker_words(marker)}", position.markers[marker] + 1)


def _check_end(position: Position) -> None:
    if position.closer is None and end_cause(position):
        reason = end_words(position)
        raise Violation("triggered_by", f"{reason[0].lower()}{reason[1:]}, so name the seat that triggered the end")
    following = (position.turn + 1) % len(position.seats)
    is_last_turn = following == position.closer or (following == 0 and position.round == position.options.round_limit)
    if position.phase == Phase.OVER and not is_last_turn:
        rule = "a game ends only after the turn before that of the seat that triggered the end, or at the round limit"
        raise Violation("phase", f"{rule}; this is seat {position.turn + 1}'s turn in round {position.round}")
