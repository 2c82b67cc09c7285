"""The only way from a raw position to a compiled state. It fills in the defaults, and refuses what cannot be.

It does not ask whether turns in some order would have led to the position, so that a table with a rule of its own for
who begins, for discards or for points can still be joined.
"""

from damask_ai.errors import PositionError, unknown
from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Feature, Options, Piece, Position, Seat, Tile
from damask_ai.fastcore.carcassonne.tiles import GOODS, KIND_NUMBERS, KINDS, START_KIND, Kind, Terrain
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne.notation import kind_named
from damask_ai.games.carcassonne.options import INNS, SECOND_TILE, TRADERS, read_options
from damask_ai.games.carcassonne.raw import PHASES, PIECE, PLACE, POINTS_KEYS, RawPosition, RawTile
from damask_ai.games.carcassonne.standing import checked_pieces
from damask_ai.games.carcassonne.table import Cell, copies_in_game, mismatch, neighbours, phase_of
from damask_ai.games.gamefile import Entry

MOST_POINTS, MOST_GOODS = 9999, 9
START_TILE = Tile(0, 0, KINDS[START_KIND], 0)


def checked_state(raw: RawPosition) -> State:
    options = read_options(raw.keys)
    phase = _given_phase(raw)
    bag = _Bag(options)
    tiles = _tiles(raw, bag, newest_stays_last=phase == PIECE)
    drawn = bag.take(raw.keys["drawn"]) if "drawn" in raw.keys else None
    for entry in raw.discards:
        bag.take(entry)
    position = Position(
        options=options,
        tiles=tiles,
        pieces=[],
        slots=[],
        seats=_seats(raw, options),
        bag=bag.counts,
        seat=_turn(raw, options, len(tiles) - 1 - (phase == PIECE)),
        drawn=drawn,
        awaits_piece=phase == PIECE,
        is_second_tile=SECOND_TILE.choice(raw.keys) == "yes",
    )
    _check_phase(raw, position, phase)
    # What a tile that awaits its piece has joined or completed does not count yet.
    earlier = position._replace(tiles=tiles[: len(tiles) - position.awaits_piece], awaits_piece=False)
    bare = rules.pack(earlier)
    if drawn and not rules.tile_in_play(bare)[0]:
        raise raw.error("drawn", f"tile {drawn.name} fits nowhere, so it belongs among the discards")
    features = rules.all_features(bare)
    position = checked_pieces(raw, position, features)
    _check_goods(raw, position, features)
    _check_second_tile(raw, position, features)
    return State(rules.RULES, rules.pack(position))


class _Bag:
    def __init__(self, options: Options) -> None:
        self._copies = copies_in_game(options)
        self.counts = list(self._copies)
        self.counts[START_KIND] -= 1

    def take(self, entry: Entry) -> Kind:
        kind = _kind(entry)
        number = KIND_NUMBERS[kind.name]
        if not self._copies[number]:
            raise entry.error(f"tile {kind.name} needs {(INNS, TRADERS)[kind.box - 1].name}: on")
        if not self.counts[number]:
            raise entry.error(f"there is one tile {kind.name} too many: the game has {kind.copies}")
        self.counts[number] -= 1
        return kind


def _kind(entry: Entry) -> Kind:
    try:
        return kind_named(entry.value)
    except ValueError as reason:
        raise entry.error(reason) from None


def _tiles(raw: RawPosition, bag: _Bag, newest_stays_last: bool) -> list[Tile]:
    """In an order in which they could have been laid, which is the given one if that will do."""
    laid = {(0, 0): START_TILE}
    given: dict[Cell, RawTile] = {}
    waiting = []
    for each in raw.tiles:
        cell = (each.x, each.y)
        if cell in given:
            raise PositionError(f"{each.where}: there are two tiles at {each.x} {each.y}")
        given[cell] = each
        if not 0 <= each.rotation <= 3:
            raise PositionError(f"{each.where}: the tile at {each.x} {each.y} must have a rotation of 0 to 3")
        if cell != (0, 0):
            kind = bag.take(each.kind)
            waiting.append(Tile(*cell, kind, each.rotation % kind.rotations))
        elif (_kind(each.kind), each.rotation) != (START_TILE.kind, 0):
            raise PositionError(f"{each.where}: the tile at 0 0 is the start tile, which is an unturned D")
    if newest_stays_last and not waiting:
        raise raw.error("phase", "no tile but the start tile is laid, so none awaits a piece")
    last = len(waiting) - newest_stays_last
    for group in (waiting[:last], waiting[last:]):
        while group:
            index = next((at for at, tile in enumerate(group) if any(neighbours(laid, tile.x, tile.y))), None)
            tile = group.pop(index or 0)
            problem = mismatch(laid, tile)
            if index is None:
                before = " that were laid before the last" * newest_stays_last
                problem = f"no chain of tiles{before} joins it to the start tile; corners do not count"
            if problem:
                where = given[tile.x, tile.y].where
                raise PositionError(f"{where}: tile {tile.kind.name} cannot be at {tile.x} {tile.y}: {problem}")
            laid[tile.x, tile.y] = tile
    return list(laid.values())


def _given_phase(raw: RawPosition) -> str | None:
    entry = raw.keys.get("phase")
    if entry and entry.value not in PHASES:
        raise entry.error(unknown("phase", entry.value, PHASES))
    return entry.value if entry else None


def _check_phase(raw: RawPosition, position: Position, phase: str | None) -> None:
    if position.drawn and phase not in (None, PLACE):
        raise raw.error("drawn", f"a tile is in hand only in the phase {PLACE}, and the phase is {phase}")
    if phase == PLACE and not position.drawn:
        raise raw.error("phase", "a tile is to be placed, so `drawn` must name it")
    if phase not in (None, phase_of(position)):
        reason = f"the bag still has {sum(position.bag)}" if any(position.bag) else "the bag is empty"
        raise raw.error("phase", f"the game is over when no tile is left to draw, and {reason}")


def _turn(raw: RawPosition, options: Options, tiles_played: int) -> int:
    if "turn" in raw.keys:
        return raw.keys["turn"].number(1, options.players) - 1
    if options.traders_builders and tiles_played:
        raise raw.error("turn", "it is required, since with builders the number of tiles does not tell it")
    return tiles_played % options.players


def _seats(raw: RawPosition, options: Options) -> list[Seat]:
    blocks: dict[int, dict[str, Entry]] = {}
    for heading, keys in raw.seats:
        number = heading.number(1, options.players, f" in a game for {options.players}")
        if number in blocks:
            raise heading.error(f"the block of seat {number} is given twice")
        blocks[number] = keys
    return [_seat(blocks.get(number + 1, {})) for number in range(options.players)]


def _seat(keys: dict[str, Entry]) -> Seat:
    paid = [0] * len(Terrain)
    for terrain, key in POINTS_KEYS.items():
        if key in keys:
            paid[terrain] = keys[key].number(0, MOST_POINTS - sum(paid))
    if "points" in keys:
        condition = ", since it includes the points from cities, roads and cloisters" * any(paid)
        paid[Terrain.FIELD] = keys["points"].number(sum(paid), MOST_POINTS, condition) - sum(paid)
    return Seat(sum(paid), {}, [keys[good].number(0, MOST_GOODS) if good in keys else 0 for good in GOODS], paid)


def _check_goods(raw: RawPosition, position: Position, features: list[Feature]) -> None:
    for index, good in enumerate(GOODS):
        held = sum(seat.goods[index] for seat in position.seats)
        taken = sum(feature.goods[index] for feature in features if feature.is_complete)
        if held != taken:
            rule = f"the seats have {held} {good} in all, but the completed cities gave {taken}"
            entry = next((keys[good] for _, keys in raw.seats if good in keys), None)
            raise entry.error(rule) if entry else raw.error("seats" if raw.prefix else good, rule)


def _check_second_tile(raw: RawPosition, position: Position, features: list[Feature]) -> None:
    if not position.is_second_tile:
        return
    if not position.options.traders_builders:
        raise raw.error(SECOND_TILE.name, f"a second tile needs {TRADERS.name}: on")
    stands = any(each.piece == Piece.BUILDER and each.seat == position.seat for each in position.pieces)
    if not stands and not any(each.is_complete and each.terrain != Terrain.CLOISTER for each in features):
        rule = f"seat {position.seat + 1}'s builder is not on the table, and no completed city or road has sent it back"
        raise raw.error(SECOND_TILE.name, rule)
