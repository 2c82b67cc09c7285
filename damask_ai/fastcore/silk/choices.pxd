# Search actions: a die with its action, and all the pushes of a herd.
from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.game cimport NARROW, Action, ActionList, Breadth, action_list, add
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.silk.grid cimport has
from damask_ai.fastcore.silk.legal cimport add_each, add_face, different_dice, legal_actions, price_of, push_ways
from damask_ai.fastcore.silk.pieces cimport herd_size, worms_of
from damask_ai.fastcore.silk.scoring cimport points_for
from damask_ai.fastcore.silk.tables cimport Grid, grid_of
from damask_ai.fastcore.silk.types cimport (
    DIE, DIRECTIONS, EAST, FACES, MOST_ACTIONS, NORTH, PUSH, PUSHING, RAISING, SEATS, SKIP, SOUTH, STEP_BITS,
    THE_OOKAMI, TILE_ROOM, USE, WEST, Bits, Board, first_step, step_of,
)


cdef enum:
    USUAL_OUTLAY = 1   # Points that a usual action may cost beyond what it pays.

# All that the pushes of a herd depend on, so that listing them needs no copy of the board.
cdef struct Scattering:
    int herd
    int ways           # A bit for each direction that can take a worm,
    int listed_ways    # and for each that is not the second rim of a corner tile.
    int rooms          # Four bits for each direction: how many more worms it can take.


cdef inline void add_uses_with_actions(const Board* board, int outlay, ActionList* actions) noexcept nogil:
    cdef Action items[MOST_ACTIONS]
    cdef ActionList steps
    cdef int face, which, die, price, index
    for face in range(RAISING, FACES):
        steps = action_list(items, MOST_ACTIONS)
        add_face(board, face, &steps)
        for which in range(different_dice(board)):
            die = board.dice[which]
            price = price_of(board, die, face)
            for index in range(steps.count if price <= board.points[board.turn] else 0):
                if price <= outlay or price <= outlay + points_for(board, board.turn, items[index]):
                    add(actions, step_of(USE, 8 * die + face) | items[index] << STEP_BITS)


cdef inline Scattering scattering_of(const Board* board) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    cdef Scattering start = Scattering(herd=board.bumped, ways=push_ways(board), listed_ways=15, rooms=0)
    cdef int direction, to, room
    if has(grid.edges[NORTH] | grid.edges[SOUTH], board.source):
        start.listed_ways ^= has(grid.edges[EAST], board.source) << EAST | has(grid.edges[WEST], board.source) << WEST
    for direction in range(DIRECTIONS):
        to, room = grid.steps[board.source][direction], TILE_ROOM
        # The rim and the Ookami take a whole herd.
        if not has(grid.edges[direction], board.source) and to != board.places[THE_OOKAMI]:
            room -= herd_size(board.herds[to])
        start.rooms |= room << 4 * direction
    return start


# Each outcome comes once: the pushes go in rising order, and over only one of a corner tile's two rims.
cdef inline void add_scatterings(Scattering now, Action done, int count, int least, ActionList* actions) noexcept nogil:
    cdef Scattering after
    cdef Action pushes
    cdef Bits possible = 0
    cdef int seat, push, direction
    for seat in range(SEATS):
        possible |= (now.ways & now.listed_ways) * (worms_of(now.herd, seat) != 0) << DIRECTIONS * seat
    possible = possible >> least << least
    while possible:
        push = lowest_bit(possible)
        possible &= possible - 1
        after, direction, pushes = now, push & 3, done | step_of(PUSH, push) << STEP_BITS * count
        after.herd -= 1 << 2 * (push >> 2)
        after.rooms -= 1 << 4 * direction
        after.ways ^= (after.rooms >> 4 * direction & 15 == 0) << direction
        if after.herd and after.ways:
            add_scatterings(after, pushes, count + 1, push, actions)
        else:
            add(actions, pushes)


cdef inline hot_void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.phase == PUSHING:
        add_scatterings(scattering_of(board), 0, 0, 0, actions)
    elif board.phase == DIE:
        if breadth == NARROW:
            add_uses_with_actions(board, USUAL_OUTLAY, actions)
        if not actions.count:
            add_uses_with_actions(board, board.points[board.turn], actions)
        add_each(actions, SKIP, not actions.count)
    else:
        legal_actions(board, actions)


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    while action:
        add(steps, first_step(action))
        action >>= STEP_BITS
