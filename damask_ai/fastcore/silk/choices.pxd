# Search actions: a die with its action, and all the pushes of a herd.
from damask_ai.fastcore.game cimport NARROW, Action, ActionList, Breadth, action_list, add
from damask_ai.fastcore.silk.grid cimport has
from damask_ai.fastcore.silk.legal cimport add_each, add_face, different_dice, legal_actions, price_of, push_ways
from damask_ai.fastcore.silk.moves cimport push_worm
from damask_ai.fastcore.silk.pieces cimport worms_of
from damask_ai.fastcore.silk.scoring cimport points_for
from damask_ai.fastcore.silk.tables cimport Grid, grid_of
from damask_ai.fastcore.silk.types cimport (
    DIE, DIRECTIONS, EAST, FACES, MOST_ACTIONS, NORTH, PUSH, PUSHING, RAISING, SKIP, SOUTH, STEP_BITS, USE, WEST, Bits,
    Board, first_step, step_of,
)


cdef enum:
    USUAL_OUTLAY = 1   # Points that a usual action may cost beyond what it pays.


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


# Each outcome comes once: the pushes go in rising order, and over only one of a corner tile's two rims.
cdef inline void add_scatterings(
    const Board* board, Action done, int count, int least, ActionList* actions
) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    cdef Bits ways = push_ways(board)
    cdef Board after
    cdef Action pushes
    cdef int push
    if has(grid.edges[NORTH] | grid.edges[SOUTH], board.source):
        ways &= ~(<Bits>has(grid.edges[EAST], board.source) << EAST | <Bits>has(grid.edges[WEST], board.source) << WEST)
    for push in range(least, DIRECTIONS * board.players):
        if worms_of(board.bumped, push >> 2) and has(ways, push & 3):
            after, pushes = board[0], done | step_of(PUSH, push) << STEP_BITS * count
            push_worm(&after, push >> 2, push & 3)
            if after.phase == PUSHING:
                add_scatterings(&after, pushes, count + 1, push, actions)
            else:
                add(actions, pushes)


cdef inline void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.phase == PUSHING:
        add_scatterings(board, 0, 0, 0, actions)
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
