# The legal actions.
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport ActionList, add
from damask_ai.fastcore.silk.grid cimport bit, corners_of, ends_of, has, pop_lowest, tiles_at
from damask_ai.fastcore.silk.pieces cimport (
    empty_tiles, figure_of, figure_tiles, free_corners, kind_of, prey_of, roomy_tiles, worms_of,
)
from damask_ai.fastcore.silk.tables cimport Grid, grid_of
from damask_ai.fastcore.silk.types cimport (
    ACT, BUILDING, BUMP, BUMPING, CAMP, DIE, DIRECTIONS, DRY, FACES, FLOCK, GRAZE, GRAZING, HATCH, HERDING, MASTIFF,
    MOVE, NORMAL, NORTH_WALL, NOWHERE, NURSERIES, NURSERY, OOKAMI, PUSH, PUSHING, PUT_SHEPHERD, RAISING, REGROW, RESCUE,
    ROW, SHEPHERD, SKIP, THE_OOKAMI, USE, WALLING, WEST_WALL, WORM, Bits, Board, Walls, step_of,
)
from damask_ai.fastcore.silk.walls cimport is_walled, network_of, walls_left


# `stepped` has the tiles of the chain so far, and `vacated` is the one that its first figure left.
cdef inline bint may_step(
    const Board* board, int kind, int tile, int direction, Bits stepped, Bits vacated
) noexcept nogil:
    cdef int onward, prey = prey_of(kind), to = grid_of(board).steps[tile][direction]
    cdef Bits target = bit(to) & ~vacated
    if has(stepped, to) or kind != SHEPHERD and is_walled(board.walls, tile, direction):
        return False
    if not target & board.figures[prey]:
        return not target & figure_tiles(board)
    for onward in range(DIRECTIONS):
        if may_step(board, prey, to, onward, stepped | target, vacated):
            return True
    return False


# The set of directions in which the figure may step.
cdef inline Bits ways_of(const Board* board, int figure) noexcept nogil:
    cdef int direction, tile = board.places[figure]
    cdef Bits ways = 0
    for direction in range(DIRECTIONS):
        ways |= <Bits>may_step(board, kind_of(figure), tile, direction, board.stepped, bit(tile)) << direction
    return ways


# The set of directions in which a bumped worm may go.
cdef inline Bits push_ways(const Board* board) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    cdef Bits ways = 0, takers = roomy_tiles(board) | board.figures[OOKAMI]
    cdef int direction, tile = board.source
    for direction in range(DIRECTIONS):
        if has(grid.edges[direction], tile) or has(takers, grid.steps[tile][direction]):
            ways |= <Bits>(not is_walled(board.walls, tile, direction)) << direction
    return ways


cdef inline Bits flock_tiles(const Board* board) noexcept nogil:
    cdef Bits room = roomy_tiles(board)
    return room & board.pastures[DRY if room & board.pastures[DRY] else NORMAL]


cdef inline Bits hatch_tiles(const Board* board, int seat) noexcept nogil:
    return roomy_tiles(board) & (board.flocks[seat] | tiles_at(board.nurseries[seat])) if board.supply[seat] else 0


cdef inline bint may_rescue(const Board* board, int seat) noexcept nogil:
    return not board.supply[seat] and board.captured[seat]


cdef inline Walls wall_sites(const Board* board, int seat) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    cdef Bits network = network_of(board, seat) if walls_left(board) else 0
    return Walls(
        west=(network | network >> ROW) & grid.sides.west & ~board.walls.west,
        north=(network | network >> 1) & grid.sides.north & ~board.walls.north,
    )


cdef inline Bits nursery_sites(const Board* board, int seat) noexcept nogil:
    if popcount(board.nurseries[seat]) == NURSERIES:
        return 0
    return free_corners(board) & corners_of(bit(board.places[figure_of(seat, SHEPHERD)]))


cdef inline Bits regrow_tiles(const Board* board, int seat) noexcept nogil:
    if popcount(board.nurseries[seat]) < NURSERIES:
        return 0
    return board.barren & empty_tiles(board) & tiles_at(board.nurseries[seat])


cdef inline Bits graze_tiles(const Board* board, int seat) noexcept nogil:
    return board.flocks[seat] & ~board.barren


cdef inline bint has_action(const Board* board, int face) noexcept nogil:
    cdef int seat = board.turn
    if face == RAISING:
        return hatch_tiles(board, seat) != 0 or may_rescue(board, seat)
    if face == HERDING:
        return ways_of(board, figure_of(seat, SHEPHERD)) != 0 or ways_of(board, figure_of(seat, MASTIFF)) != 0
    if face == WALLING:
        return ends_of(wall_sites(board, seat)) != 0
    if face == BUILDING:
        return nursery_sites(board, seat) | regrow_tiles(board, seat) != 0
    return (graze_tiles(board, seat) if face == GRAZING else ways_of(board, THE_OOKAMI)) != 0


cdef inline int price_of(const Board* board, int die, int face) noexcept nogil:
    cdef int gap = max(die - face, face - die)
    return min(gap, 6 - gap) if board.dice_wrap else gap


cdef inline int different_dice(const Board* board) noexcept nogil:
    return 1 + (board.dice[1] != 0 and board.dice[1] != board.dice[0])


cdef inline void add_each(ActionList* actions, int verb, Bits objects) noexcept nogil:
    while objects:
        add(actions, step_of(verb, pop_lowest(&objects)))


cdef inline void add_face(const Board* board, int face, ActionList* actions) noexcept nogil:
    cdef int seat = board.turn
    cdef Walls sites
    if face == RAISING:
        add_each(actions, WORM, hatch_tiles(board, seat))
        add_each(actions, RESCUE, may_rescue(board, seat))
    elif face == HERDING:
        add_each(actions, MOVE, ways_of(board, figure_of(seat, SHEPHERD)) << DIRECTIONS * SHEPHERD)
        add_each(actions, MOVE, ways_of(board, figure_of(seat, MASTIFF)) << DIRECTIONS * MASTIFF)
    elif face == WALLING:
        sites = wall_sites(board, seat)
        add_each(actions, WEST_WALL, sites.west)
        add_each(actions, NORTH_WALL, sites.north)
    elif face == BUILDING:
        add_each(actions, NURSERY, nursery_sites(board, seat))
        add_each(actions, REGROW, regrow_tiles(board, seat))
    elif face == GRAZING:
        add_each(actions, GRAZE, graze_tiles(board, seat))
    else:
        add_each(actions, MOVE, ways_of(board, THE_OOKAMI) << DIRECTIONS * OOKAMI)


# The uses that cost from `least` to `most`.
cdef inline void add_uses(const Board* board, int least, int most, ActionList* actions) noexcept nogil:
    cdef int index, face
    for index in range(different_dice(board)):
        for face in range(RAISING, FACES):
            if least <= price_of(board, board.dice[index], face) <= most and has_action(board, face):
                add(actions, step_of(USE, 8 * board.dice[index] + face))


cdef inline void add_camp(const Board* board, ActionList* actions) noexcept nogil:
    cdef Bits free = free_corners(board), beside_worms = free & corners_of(board.flocks[board.turn])
    cdef int kind
    for kind in range(OOKAMI):
        if board.places[figure_of(board.turn, kind)] == NOWHERE:
            add_each(actions, PUT_SHEPHERD + kind, empty_tiles(board))
    if not board.nurseries[board.turn]:
        add_each(actions, NURSERY, beside_worms if beside_worms else free)


cdef inline void add_pushes(const Board* board, ActionList* actions) noexcept nogil:
    cdef Bits ways = push_ways(board)
    cdef int seat
    for seat in range(board.players):
        if worms_of(board.bumped, seat):
            add_each(actions, PUSH, ways << DIRECTIONS * seat)


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.phase == FLOCK:
        add_each(actions, WORM, flock_tiles(board))
    elif board.phase == CAMP:
        add_camp(board, actions)
    elif board.phase == HATCH:
        add_each(actions, WORM, hatch_tiles(board, board.turn))
    elif board.phase == DIE:
        add_uses(board, 0, board.points[board.turn], actions)
        add_each(actions, SKIP, not actions.count)
    elif board.phase == ACT:
        add_face(board, board.face, actions)
    elif board.phase == BUMPING:
        add_each(actions, BUMP, ways_of(board, board.bumped))
    elif board.phase == PUSHING:
        add_pushes(board, actions)
