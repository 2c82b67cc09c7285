"""Counts the pieces."""

from .pieces import ALL_CUBES, HIDDEN, heap


def cubes_in_sight(state):
    cubes = list(state.wheel)
    for seat in (*state.seats.values(), state.guild):
        cubes += seat.overstock
        cubes += [cube for loom in seat.looms for cube in loom.cubes]
    return cubes


def damasks_in_sight(state):
    damasks = [damask for damask in (*state.supply, state.offer, *state.damask_discards) if damask]
    for seat in (*state.seats.values(), state.guild):
        damasks += seat.mounted
        damasks += [loom.damask for loom in seat.looms]
    return damasks


def favours_in_sight(state):
    held = [favour for seat in state.seats.values() for favour in seat.favours if favour != HIDDEN]
    return [*held, *state.favour_discards]


def conservation_faults(state):
    """The kinds of piece that do not add up to what the box holds; none, in a sound state."""
    favours = heap((*favours_in_sight(state), *state.unseen_favours))
    adds_up = {
        "cubes": heap((*cubes_in_sight(state), *state.cube_bag)) == ALL_CUBES,
        "damasks": sorted((*damasks_in_sight(state), *state.damask_bag)) == sorted(state.options.deck),
        "favours": favours == state.options.favour_mix and state.favour_pile_size() >= 0,
    }
    return [kind for kind, sound in adds_up.items() if not sound]
