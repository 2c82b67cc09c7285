"""What each move does."""

from .flow import end_turn, pay_tax, settle, take_run
from .legal import chance_weights, column_slots, is_legal, legal_moves, mover, seat_due_a_favour
from .pieces import COLOURS, HIDDEN, Loom, colours_of, heap, pattern_of, without
from .state import CHANCE, Options, new_state


def apply(state, move, check=True):
    """The state after `move`. Pass `check=False` only for a move known to be legal."""
    if check and not is_legal(state, move):
        raise ValueError(f"illegal move: {move}")
    state = state.copy()
    number = mover(state)
    if number == CHANCE:
        _draw(state, *move.split())
    else:
        _act(state, state.seats[number], move.split())
    settle(state)
    return state


def perft(state, depth):
    """The number of sequences of exactly `depth` moves, for a depth of at least 1."""
    moves = legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(apply(state, move, check=False), depth - 1) for move in moves)


def random_game(rng):
    state = new_state(Options(players=2))
    while (number := mover(state)) is not None:
        weights = chance_weights(state) if number == CHANCE else dict.fromkeys(legal_moves(state), 1)
        state = apply(state, rng.choices(list(weights), list(weights.values()))[0], check=False)
    return state


def _draw(state, verb, piece):
    match verb:
        case "fashion" if piece in COLOURS:
            state.fashion_colours += (piece,)
        case "fashion":
            state.fashion_patterns += (piece,)
        case "cube":
            state.cube_bag = without(state.cube_bag, [piece])
            state.wheel += (piece,)
        case "damask":
            _draw_damask(state, piece)
        case "favour":
            _draw_favour(state, piece)


def _draw_damask(state, damask):
    if not state.damask_bag:
        state.damask_bag, state.damask_discards = state.damask_discards, frozenset()
    state.damask_bag -= {damask}
    if None in state.supply:
        _set_slot(state, state.supply.index(None), damask)
    else:
        state.offer = damask


def _draw_favour(state, favour):
    if not state.favour_pile_size():
        state.unseen_favours, state.favour_discards = heap(state.unseen_favours + state.favour_discards), ()
    if favour != HIDDEN:
        state.unseen_favours = without(state.unseen_favours, [favour])
    seat = state.seats[seat_due_a_favour(state)]
    seat.favours = heap((*seat.favours, favour))
    seat.due -= 1


def _act(state, seat, words):
    match words:
        case ["take", cube, way]:
            cubes = take_run(state, int(cube) - 1, 1 if way == "cw" else -1)
            seat.overstock = heap((*seat.overstock, *cubes))
            state.phase = "second"
        case ["draw", damask]:
            _take_damask(state, seat, damask)
        case ["pass"]:
            state.phase = "second"
        case ["place", colour, damask]:
            seat.overstock = without(seat.overstock, [colour])
            seat.looms = tuple(loom.with_cube(colour) if loom.damask == damask else loom for loom in seat.looms)
        case ["refresh", column, "pay", favour]:
            _spend(state, seat, [favour])
            _discard_column(state, int(column))
        case ["swap", *favours]:
            _spend(state, seat, favours)
            seat.coins += 1
        case ["mount", damask, *rest]:
            _spend(state, seat, [word for word in rest if word not in ("with", "pay")])
            _mount(state, seat, damask)
        case ["steal", colour, "from", victim]:
            _steal(state, seat, colour, state.seats[int(victim)])
        case ["discard", favour]:
            _spend(state, seat, [favour])
        case ["end"]:
            end_turn(state)
        case ["relief", *favours]:
            _spend(state, seat, favours)
            state.reliefs += 1
        case ["pay"]:
            pay_tax(state)
        case ["keep", damask]:
            seat.looms += (Loom(damask),)
            state.offer = None
        case ["give", damask]:
            _give(state, damask)
        case _:
            raise AssertionError(f"unknown action: {words}")


def _set_slot(state, slot, damask):
    state.supply = (*state.supply[:slot], damask, *state.supply[slot + 1 :])


def _spend(state, seat, favours):
    for favour in favours:
        if favour in seat.favours:
            seat.favours = without(seat.favours, [favour])
        else:
            seat.favours = without(seat.favours, [HIDDEN])
            state.unseen_favours = without(state.unseen_favours, [favour])
    state.favour_discards = heap((*state.favour_discards, *favours))


def _take_damask(state, seat, damask):
    _set_slot(state, state.supply.index(damask), None)
    seat.looms += (Loom(damask),)
    if state.phase == "start":
        state.phase = "second"
    elif state.turn > 1:  # The draft runs backwards.
        state.turn -= 1
    else:
        state.phase = "start"


def _discard_column(state, column):
    for slot in column_slots(state, column):
        if state.supply[slot]:
            state.damask_discards |= {state.supply[slot]}
            _set_slot(state, slot, None)


def _mount(state, seat, damask):
    (loom,) = [loom for loom in seat.looms if loom.damask == damask]
    seat.looms = without(seat.looms, [loom])
    state.cube_bag = heap(state.cube_bag + loom.cubes)
    seat.coins += 1
    if seat.mounted:
        last = seat.mounted[-1]
        seat.coins += len(set(colours_of(damask)) & set(colours_of(last)))
        seat.coins += pattern_of(damask) == pattern_of(last)
    seat.due += state.fashion_colours[state.season - 1] in colours_of(damask)
    seat.due += state.fashion_patterns[state.season - 1] == pattern_of(damask)
    seat.mounted += (damask,)
    state.phase = "extra"


def _steal(state, seat, colour, victim):
    cubes = (colour,) * victim.overstock.count(colour)
    victim.overstock = without(victim.overstock, cubes)
    seat.overstock = heap(seat.overstock + cubes)
    victim.due += 1
    state.phase = "extra"


def _give(state, damask):
    state.guild.looms = (Loom(damask),)
    if state.phase == "opening":
        state.offer = None
        state.phase = "start"
    else:
        _set_slot(state, state.supply.index(damask), None)
        end_turn(state)
