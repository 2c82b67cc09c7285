"""Why the rules refuse a move. The compiled rules decide that it is illegal; this only explains."""

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import (
    NURSERIES,
    PASTURE_COPIES,
    TILE_ROOM,
    Direction,
    Figure,
    Kind,
    Pasture,
    Phase,
    Position,
)
from damask_ai.fastcore.state import State
from damask_ai.games.silk import moves
from damask_ai.games.silk.layout import task_words
from damask_ai.games.silk.moves import WALL_VERBS, Move, Verb
from damask_ai.games.silk.notation import corner_name, tile_name, write
from damask_ai.games.silk.words import FACE_WORDS, figure_words, way_words
from damask_ai.games.wording import counted

_PHASE_VERBS = {
    Phase.FLOCK: (Verb.WORM,),
    Phase.CAMP: (Verb.SHEPHERD, Verb.MASTIFF, Verb.NURSERY),
    Phase.HATCH: (Verb.WORM,),
    Phase.ROLL: (Verb.ROLL,),
    Phase.DIE: (Verb.USE, Verb.SKIP),
    Phase.BUMP: (Verb.BUMP,),
    Phase.PUSH: (Verb.PUSH,),
}
_FACE_VERBS = {
    1: (Verb.WORM, Verb.RESCUE),
    2: (Verb.MOVE,),
    3: WALL_VERBS,
    4: (Verb.NURSERY, Verb.REGROW),
    5: (Verb.GRAZE,),
    6: (Verb.MOVE,),
}


def refusal(state: State, code: int) -> str:
    move, position = Move.of(code), rules.unpack(state.data)
    if not _is_timely(position, move):
        return f"{task_words(position)}, as in `{write(state.legal_moves()[0])}`"
    match move.verb:
        case Verb.TILE:
            return f"all {PASTURE_COPIES[move.target]} {Pasture(move.target).name.lower()} tiles are laid"
        case Verb.USE:
            return _refuse_use(state, position, move)
        case Verb.SKIP:
            return f"a die must be used if it can be, even at a price, as in `{write(state.legal_moves()[0])}`"
        case Verb.RESCUE:
            return f"a worm is rescued only with an empty supply, and {_seat(position)} still has worms in it"
        case Verb.MOVE | Verb.BUMP:
            return _refuse_step(position, moves.stepper(position, move), move.direction)
        case Verb.PUSH:
            return _refuse_push(position, move)
        case Verb.WEST_WALL | Verb.NORTH_WALL:
            return _refuse_wall(position, move)
        case Verb.NURSERY:
            return _refuse_nursery(position, move.target)
    return _off_board(position, move.target) or _refuse_tile(position, move)


def _is_timely(position: Position, move: Move) -> bool:
    if position.phase == Phase.SETUP:
        return move.verb == (Verb.DEN if position.den is None else Verb.TILE)
    if position.phase != Phase.ACT:
        return move.verb in _PHASE_VERBS[position.phase]
    if move.verb == Verb.MOVE and (move.subject == Kind.OOKAMI) != (position.face == moves.OOKAMIS_FACE):
        return False
    return move.verb in _FACE_VERBS[position.face]


def _seat(position: Position) -> str:
    return f"seat {position.turn + 1}"


def _off_board(position: Position, tile: int) -> str | None:
    tiles = moves.tiles(position.size)
    return None if tile in tiles else f"the board has no tile {tile_name(tile)}; it ends at {tile_name(tiles[-1])}"


def _no_room(position: Position, tile: int, room: int = TILE_ROOM) -> str | None:
    for figure, place in position.figures.items():
        if place == tile:
            return f"{figure_words(figure)} is on {tile_name(tile)}"
    if (count := len(position.worms.get(tile, ()))) >= room:
        rule = "which is the most that a tile holds" if room == TILE_ROOM else "but it must be empty"
        return f"{tile_name(tile)} has {counted(count, 'worm')}, {rule}"
    return None


def _refuse_use(state: State, position: Position, move: Move) -> str:
    (die, face), points = move.die_and_face, position.seats[position.turn].points
    if die not in position.dice:
        return f"no unused die shows {die}; {task_words(position)}"
    if (price := rules.price(state.data, die, face)) > points:
        return f"turning a {die} into a {face} costs {counted(price, 'point')}, and {_seat(position)} has {points}"
    return f"{_seat(position)} has no way to {FACE_WORDS[face]}, so it cannot use a die as a {face}"


def _refuse_tile(position: Position, move: Move) -> str:
    tile, name, seat = move.target, tile_name(move.target), position.seats[position.turn]
    if move.verb == Verb.GRAZE:
        return f"{name} is barren" if tile in position.barren else f"{_seat(position)} has no worm on {name}"
    if move.verb == Verb.REGROW:
        if len(seat.nurseries) < NURSERIES:
            return f"only a seat with all {NURSERIES} nurseries built may regrow a tile"
        if tile not in position.barren:
            return f"{name} is not barren"
        return _no_room(position, tile, 1) or f"no nursery of {_seat(position)} touches {name}"
    if move.verb != Verb.WORM:
        placed = Figure(Kind[move.verb.name], position.turn) in position.figures
        crowding = None if placed else _no_room(position, tile, 1)
        return crowding or f"{_seat(position)} has already placed its {move.verb.name.lower()}"
    if not seat.supply:
        return f"{_seat(position)} has no worm in its supply"
    if crowding := _no_room(position, tile):
        return crowding
    if position.phase == Phase.FLOCK:
        return "the first worms go on dry pasture, and on normal pasture only once the dry is full"
    return f"{name} has no worm of {_seat(position)}, and touches none of its nurseries"


def _refuse_wall(position: Position, move: Move) -> str:
    tile, direction = move.side
    if moves.faces_rim(position.size, tile, direction):
        return _off_board(position, tile) or "a wall lies between two tiles, and never on the rim"
    if move in moves.built_walls(position):
        return "there is already a wall there"
    return f"neither end has a nursery of {_seat(position)}, or is joined to one by walls"


def _refuse_nursery(position: Position, corner: int) -> str:
    built = len(position.seats[position.turn].nurseries)
    if built == (1 if position.phase == Phase.CAMP else NURSERIES):
        return f"{_seat(position)} has already built {'its first nursery' if built == 1 else 'all its nurseries'}"
    if corner not in moves.corners(position.size):
        return f"a nursery stands between two or four tiles, and {corner_name(corner)} is no such corner"
    for other in (each for seat in position.seats for each in sorted(seat.nurseries)):
        if moves.are_too_close(corner, other):
            return f"there is a nursery at {corner_name(other)}, and nurseries stand at least two sides apart"
    needed = "a worm" if position.phase == Phase.CAMP else "the shepherd"
    return f"{corner_name(corner)} touches no tile with {needed} of {_seat(position)}"


def _wall_in_way(position: Position, tile: int, direction: Direction) -> str | None:
    if moves.wall_at(tile, direction) not in moves.built_walls(position):
        return None
    return f"a wall is {way_words(direction)} of {tile_name(tile)}, and only a shepherd crosses walls"


def _refuse_step(position: Position, figure: Figure, direction: Direction) -> str:
    tile = position.figures[figure]
    if figure.kind != Kind.SHEPHERD and (wall := _wall_in_way(position, tile, direction)):
        return wall
    to = moves.next_tile(position.size, tile, direction)
    other = next(other for other, place in position.figures.items() if place == to)
    if to in position.stepped:
        return f"{figure_words(other)} on {tile_name(to)} has already stepped for this die"
    if other.kind != (figure.kind + 1) % len(Kind):
        return f"{figure_words(other)} is on {tile_name(to)}, and {figure_words(figure)} cannot bump it"
    return f"it would bump {figure_words(other)} on {tile_name(to)}, which would have no way to step"


def _refuse_push(position: Position, move: Move) -> str:
    if move.subject not in position.bumped_worms:
        return f"no worm of seat {move.subject + 1} is waiting to be pushed"
    to = moves.next_tile(position.size, position.source, move.direction)
    return _wall_in_way(position, position.source, move.direction) or f"there is no room: {_no_room(position, to)}"
