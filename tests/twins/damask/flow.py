"""What happens with no move: the end of a turn, the tax, the Guild. All of it changes a state in place."""

from .legal import is_interrupted
from .pieces import WHEEL_SIZE, heap
from .state import GUILD


def settle(state):
    """Goes on until a draw or a decision is needed, or the game is over."""
    while True:
        if not state.favour_pile_size() and not state.favour_discards:
            for seat in state.seats.values():
                seat.due = 0
        if is_interrupted(state) or not _step(state):
            return


def take_run(state, start, step):
    """Lifts a run off the wheel from index `start`, moves the arm and returns the cubes."""
    size = len(state.wheel)
    indices, cubes = [], []
    while len(cubes) < size and len(set(cubes)) == len(cubes):
        indices.append((start + step * len(cubes)) % size)
        cubes.append(state.wheel[indices[-1]])
    state.wheel = tuple(cube for index, cube in enumerate(state.wheel) if index not in indices)
    state.to_spoke -= len(cubes)
    return cubes


def end_turn(state):
    if not state.wheel:
        state.to_spoke = min(state.to_spoke, 0)
    if state.to_spoke > 0:
        _begin_next_turn(state)
    else:
        state.to_spoke += state.options.spokes
        state.to_tax -= 1
        state.phase = "refill"


def begin_tax(state):
    state.phase = "tax"
    state.taxing = _first_taxed(state)


def pay_tax(state):
    seat = state.seats[state.taxing]
    seat.coins = max(0, seat.coins - _owed(state))
    state.reliefs = 0
    state.taxing = state.taxing % state.options.players + 1
    if state.taxing == _first_taxed(state):
        state.taxing = None
        _end_season(state)


def _step(state):
    """Takes one step that needs no move, if there is one."""
    match state.phase:
        case "setup" if None not in state.supply:
            state.phase = "opening" if state.options.solo else "draft"
            state.turn = state.options.players
        case "refill" if len(state.wheel) == WHEEL_SIZE or not state.cube_bag:
            if state.to_tax:
                _begin_next_turn(state)
            else:
                begin_tax(state)
        case "tax" if not _may_use_relief(state):
            pay_tax(state)
        case "start" if state.turn == GUILD:
            if state.guild.looms:
                _weave_for_guild(state)
                end_turn(state)
            else:
                state.phase = "give"
        case "give" if not any(state.supply):
            end_turn(state)
        case _:
            return False
    return True


def _begin_next_turn(state):
    state.phase = "start"
    if state.options.solo:
        state.turn = 1 if state.turn == GUILD else GUILD
    else:
        state.turn = state.turn % state.options.players + 1


def _first_taxed(state):
    return 1 if state.options.solo else state.turn


def _owed(state):
    return max(0, len(set(state.seats[state.taxing].overstock)) - state.reliefs)


def _may_use_relief(state):
    return _owed(state) >= 1 and len(state.seats[state.taxing].favours) >= 2 and state.reliefs < 2


def _end_season(state):
    if state.season == state.options.seasons:
        state.phase = "over"
    else:
        state.season += 1
        state.to_tax = state.options.passes
        _begin_next_turn(state)


def _weave_for_guild(state):
    (loom,) = state.guild.looms
    start = next((index for index, cube in enumerate(state.wheel) if cube in loom.lacks()), 0)
    for cube in take_run(state, start, 1):
        if cube in loom.lacks():
            loom = loom.with_cube(cube)
        else:
            state.cube_bag = heap((*state.cube_bag, cube))
    if loom.lacks():
        state.guild.looms = (loom,)
        return
    state.guild.looms = ()
    state.guild.mounted += (loom.damask,)
    state.cube_bag = heap(state.cube_bag + loom.cubes)
    state.seats[1].coins += 4
    state.seats[1].due += 1
