# Making actions. Those that return a `bint` tell whether the turn has ended.
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport CHECKED, Action, ActionList, Dealer, action_list, require
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_ai.fastcore.silk.chance cimport deal, make_draw
from damask_ai.fastcore.silk.flow cimport award, claim, end_turn, finish, trigger_end
from damask_ai.fastcore.silk.grid cimport bit, has
from damask_ai.fastcore.silk.invariants cimport check_board
from damask_ai.fastcore.silk.legal cimport add_uses, legal_actions, price_of, push_ways
from damask_ai.fastcore.silk.pieces cimport (
    add_worm, figure_of, kind_of, lift_herd, pasture_value, prey_of, send_herd, stand, worms_of,
)
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    ACT, BUMP, BUMPING, DEN, DIE, ENCLOSURE_MARKER, GRAZE, LONG_SEGMENT, MOST_ACTIONS, MOVE, NORTH_WALL, NURSERIES,
    NURSERIES_MARKER, NURSERY, OOKAMI, OVER, PUSH, PUSHING, PUT_SHEPHERD, REGROW, RESCUE, SKIP, STEP_BITS, THE_OOKAMI,
    USE, WALL_MARKER, WEST_WALL, WORM, WORMS_MARKER, Board, Walls, first_step, object_of, verb_of,
)
from damask_ai.fastcore.silk.walls cimport enclosed_with, has_large_region, joined, segment_length, wall_of, walls_left


cdef inline void use_die(Board* board, int die, int face) noexcept nogil:
    board.points[board.turn] -= price_of(board, die, face)
    if board.dice[0] == die:
        board.dice[0] = board.dice[1]
    board.dice[1] = 0
    board.phase, board.face = ACT, face


cdef inline void place_worm(Board* board, int tile) noexcept nogil:
    add_worm(board, tile, board.turn)
    board.supply[board.turn] -= 1
    if not board.supply[board.turn]:
        claim(board, WORMS_MARKER)


cdef inline void build_wall(Board* board, Walls wall) noexcept nogil:
    cdef int length = segment_length(board, wall)
    board.enclosed = enclosed_with(board, wall)
    board.walls = joined(board.walls, wall)
    award(board, board.turn, length)
    if length >= LONG_SEGMENT:
        claim(board, WALL_MARKER)
    if has_large_region(grid_of(board), board.walls, board.enclosed):
        claim(board, ENCLOSURE_MARKER)
    if not walls_left(board):
        trigger_end(board)


cdef inline void build_nursery(Board* board, int corner) noexcept nogil:
    board.nurseries[board.turn] |= bit(corner)
    if popcount(board.nurseries[board.turn]) == NURSERIES:
        claim(board, NURSERIES_MARKER)


# Worms that have no way to go return to their supplies.
cdef inline bint await_push(Board* board) noexcept nogil:
    if board.bumped and push_ways(board):
        board.phase = PUSHING
        return False
    send_herd(board.supply, board.bumped)
    board.bumped = board.source = 0
    return finish(board)


cdef inline bint bump_worms(Board* board, int tile) noexcept nogil:
    board.bumped, board.source = lift_herd(board, tile), tile
    return await_push(board)


cdef inline bint push_worm(Board* board, int seat, int direction) noexcept nogil:
    cdef int to = grid_of(board).steps[board.source][direction]
    board.bumped -= 1 << 2 * seat
    if has(grid_of(board).edges[direction], board.source):
        board.supply[seat] += 1
    elif to == board.places[THE_OOKAMI]:
        board.captured[seat] += 1
    else:
        add_worm(board, to, seat)
    return await_push(board)


cdef inline bint graze(Board* board, int tile) noexcept nogil:
    cdef int seat
    for seat in range(board.players):
        award(
            board, seat if board.owners_are_paid else board.turn,
            pasture_value(board, tile) * worms_of(board.herds[tile], seat),
        )
    board.barren |= bit(tile)
    if board.barren == grid_of(board).tiles:
        trigger_end(board)
    return bump_worms(board, tile)


cdef inline bint step_figure(Board* board, int figure, int direction) noexcept nogil:
    cdef int kind = kind_of(figure), to = grid_of(board).steps[board.places[figure]][direction]
    stand(board, figure, to)
    if has(board.figures[prey_of(kind)], to):
        board.bumped = figure_of(0, prey_of(kind))
        while board.places[board.bumped] != to:
            board.bumped += 2
        board.stepped |= bit(to)
        board.phase = BUMPING
        return False
    board.stepped = 0
    if kind == OOKAMI:
        send_herd(board.captured, lift_herd(board, to))
    return bump_worms(board, to)


# An action that bumps nothing.
cdef inline void act_quietly(Board* board, Action step) noexcept nogil:
    cdef int verb = verb_of(step), place = object_of(step)
    if verb == WORM:
        place_worm(board, place)
    elif verb == RESCUE:
        board.captured[board.turn] -= 1
        board.supply[board.turn] += 1
    elif verb == WEST_WALL or verb == NORTH_WALL:
        build_wall(board, wall_of(step))
    elif verb == NURSERY:
        build_nursery(board, place)
    elif verb == REGROW:
        board.barren ^= bit(place)
    else:
        stand(board, figure_of(board.turn, verb - PUT_SHEPHERD), place)


cdef inline bint make_step(Board* board, Action step) noexcept nogil:
    cdef int verb = verb_of(step), target = object_of(step)
    board.face = 0
    if verb >= DEN:
        make_draw(board, verb, target)
        return False
    if verb == USE:
        use_die(board, target >> 3, target & 7)
        return False
    if verb == SKIP:
        return end_turn(board)
    if verb == PUSH:
        return push_worm(board, target >> 2, target & 3)
    if verb == BUMP or verb == MOVE:
        return step_figure(board, board.bumped if verb == BUMP else figure_of(board.turn, target >> 2), target & 3)
    if verb == GRAZE:
        return graze(board, target)
    act_quietly(board, step)
    return finish(board)


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef bint turn_ended = False
    while move:
        turn_ended = make_step(<Board*>state, first_step(move))
        move >>= STEP_BITS
        if CHECKED:
            check_board(<const Board*>state)
    return turn_ended


# Each legal action is equally likely, except that a die is changed no more than it must be. Uniform play would
# spend every point on the dice, and so tell the search that points are worth nothing.
cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Action items[MOST_ACTIONS]
    cdef ActionList actions
    cdef int price
    while True:
        deal(board, dealer, 0)
        if board.phase == OVER:
            return
        actions, price = action_list(items, MOST_ACTIONS), 0
        while board.phase == DIE and not actions.count and price <= min(board.points[board.turn], 5):
            add_uses(board, price, price, &actions)
            price += 1
        if not actions.count:
            legal_actions(board, &actions)
        require(actions.count > 0, "every decision has a legal action")
        apply(board, items[random_below(rng, actions.count)])
