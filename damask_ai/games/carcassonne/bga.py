"""Board Game Arena's log of a table, as a game file. It covers the base game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from damask_ai.errors import InputError, PositionError, quote
from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import whole_number
from damask_ai.games.loading import start_history
from damask_ai.games.tags import checked_names, shown_name

# A row for each of the site's types of tile, from 1: its last id, our kind, the quarter turns from our picture of it
# to the site's, and our spot for each `pos`, from 1.
_TABLE = """
 1 T 0 rS cNEW f5 f4
 3 S 0 rS cNEW f5 f4
 6 N 0 cNW f2345
 8 M 0 cNW f2345
11 P 0 rES cNW f25 f34
13 O 0 rES cNW f25 f34
14 G 0 cEW f01 f45
16 F 0 cEW f01 f45
18 I 0 cN cW f2345
21 H 0 cN cS f2367
26 E 0 cN f234567
29 K 0 rSW cN f2347 f56
32 J 0 rES cN f2567 f34
35 L 0 rW rE rS cN f27 f56 f34
39 D 0 rEW cN f27 f3456
47 U 1 rEW - f3456 f0127
56 V 0 rSW f012347 f56
60 W 0 rW rE rS f0127 f56 f34
61 X 0 rW rE rS rN f07 f12 f34 f56
65 B 0 m f01234567
67 A 0 m rS f01234567
68 C 0 cNESW
71 R 0 cNEW f45
72 Q 0 cNEW f45
"""
SEATS = range(2, 6)
SMALL_CITY_POINTS = 4


class TileType(NamedTuple):
    last_id: int
    kind: str
    offset: int
    spots: Mapping[int, str]


TILE_TYPES = [
    TileType(int(last), kind, int(offset), {pos: spot for pos, spot in enumerate(spots, 1) if spot != "-"})
    for last, kind, offset, *spots in map(str.split, _TABLE.strip().splitlines())
]


class LogEvent(NamedTuple):
    type: str
    args: Mapping[str, Any]

    def number(self, key: str, low: int = -(2**31), high: int = 2**63) -> int:
        """The site writes some numbers as strings."""
        if key not in self.args:
            raise PositionError(f"{self.type} has no {key}")
        try:
            number = whole_number(str(self.args[key]).strip())
        except ValueError as reason:
            raise PositionError(f"{self.type}: {key}: {reason}") from None
        if not low <= number <= high:
            raise PositionError(f"{self.type}: {key}: {quote(self.args[key])} is out of range")
        return number


def convert(game_type: GameType, log: Mapping[str, Any]) -> str | None:
    """None unless it is a log from the site in which a tile is played."""
    events = list(_events(log))
    if not any(event.type == "playTile" for event in events):
        return None
    try:
        if extra := next(filter(None, map(_beyond_the_base_game, events)), None):
            raise PositionError(f"it has {extra}, so the game used an expansion, and only base games can be read")
        return _Replay(game_type, events).game_file()
    except InputError as reason:
        raise PositionError(f"Board Game Arena log: {reason}") from None


def _events(log: Mapping[str, Any]) -> Iterator[LogEvent]:
    for packet in _items(log.get("data")):
        for event in _items(packet):
            if isinstance(event, dict) and event.get("type") in ("playTile", "playPartisan", "cantPlay", "winPoints"):
                yield LogEvent(event["type"], event["args"] if isinstance(event.get("args"), dict) else {})


def _items(holder: object) -> list[object]:
    items = holder.get("data") if isinstance(holder, dict) else None
    return items if isinstance(items, list) else []


def _beyond_the_base_game(event: LogEvent) -> str | None:
    if event.type == "playTile" and event.number("type") > len(TILE_TYPES):
        return f"a tile of type {event.number('type')}"
    if event.type == "cantPlay" and event.number("tile_id") > TILE_TYPES[-1].last_id:
        return f"a tile with the id {event.number('tile_id')}"
    if event.type == "playPartisan" and event.args.get("ptype", "normal") != "normal":
        return f"a piece of type {quote(event.args['ptype'])}"
    return None


class _Replay:
    """Plays the log's moves by our rules, and checks its points against ours after each tile."""

    def __init__(self, game_type: GameType, events: Sequence[LogEvent]) -> None:
        self._events = events
        names: dict[int, str] = {}
        for event in events:
            if event.type == "playTile":
                player, name = event.number("player_id"), event.args.get("player_name")
                names[player] = names.get(player) or (name if isinstance(name, str) else "")
        if len(names) > SEATS[-1]:
            raise PositionError(f"it has {len(names)} players, so the game used an expansion")
        self._seats = {player: seat for seat, player in enumerate(names)}
        count = max(len(names), SEATS[0])
        self._history = start_history(game_type.name, {"players": count, "small-city-points": SMALL_CITY_POINTS})
        self._history.names = checked_names([*names.values(), ""][:count], count)
        self._has_points = any(event.type == "winPoints" for event in events)
        self._points = [0] * count
        self._tile_count = 0
        self._laid: TileType | None = None
        """The latest tile, until its turn has been settled."""
        self._placement = ""
        """As the log turned it. Another rotation may be stored, and a follower's spot then turns with it."""

    def game_file(self) -> str:
        try:
            for event in self._events:
                self._follow(event)
            self._settle()
            # A game that was given up may stop before the site has scored its last tile.
            if self._history.state.mover == NO_MOVER or self._events[-1].type == "winPoints":
                self._check_points()
        except InputError as reason:
            where = f"tile {self._tile_count}" if self._tile_count else "before the first tile"
            raise PositionError(
                f"{'at the end' if self._history.state.mover == NO_MOVER else where}: {reason}"
            ) from None
        return self._history.record()

    def _follow(self, event: LogEvent) -> None:
        if event.type == "playTile":
            self._settle()
            self._check_points()
            self._lay(event)
        elif event.type == "playPartisan":
            self._man(event.number("pos"))
        elif event.type == "cantPlay":
            self._settle()
            self._discard(event.number("tile_id", 1))
        elif (seat := self._seats.get(event.number("player_id"))) is not None:
            self._points[seat] = event.number("score")

    def _lay(self, event: LogEvent) -> None:
        self._tile_count += 1
        tile, history = TILE_TYPES[event.number("type", 1) - 1], self._history
        history.push(f"tile {tile.kind}")
        if (mover := history.state.mover) >= 0 and mover != (seat := self._seats[event.number("player_id")]):
            raise PositionError(f"{self._name(seat)} lays it, but it is the turn of {self._name(mover)}")
        rotation = (event.number("ori", 1, 4) - 1 + tile.offset) % 4
        self._placement = f"place {event.number('x')} {event.number('y')} r{rotation}"
        history.push(self._placement)
        self._laid = tile

    def _man(self, pos: int) -> None:
        if not self._laid:
            raise PositionError("a follower is played with no tile just laid for it")
        if pos not in self._laid.spots:
            raise PositionError(f"playPartisan: pos: a tile of kind {self._laid.kind} has no spot {pos}")
        self._history.push(f"follower {self._laid.spots[pos]}", self._placement)
        self._laid = None

    def _settle(self) -> None:
        """The log has no event for a pass."""
        if rules.unpack(self._history.state.data).awaits_piece:
            self._history.push("pass")
        self._laid = None

    def _discard(self, tile_id: int) -> None:
        kind = next(tile.kind for tile in TILE_TYPES if tile_id <= tile.last_id)
        self._history.push(f"tile {kind}")
        if self._history.state.mover not in (CHANCE_MOVER, NO_MOVER):
            raise PositionError(f"the next tile, of kind {kind}, is discarded, but it fits on the table")

    def _check_points(self) -> None:
        state = self._history.state
        paid = [seat.points for seat in rules.unpack(state.data).seats]
        ours = state.standing()[0] if state.mover == NO_MOVER else paid
        for seat, (logged, counted) in enumerate(zip(self._points, ours, strict=True)):
            if self._has_points and logged != counted:
                raise PositionError(
                    f"its points disagree with ours: {self._name(seat)} has {logged} in the log, but {counted} by our "
                    "rules; the table may have used another way of scoring, or the log may be incomplete"
                )

    def _name(self, seat: int) -> str:
        return shown_name(self._history.names, seat)
