# Rules of thumb for bumps and pushes, so that the network judges the board as a die will leave it.
from damask_ai.fastcore.game cimport Action
from damask_ai.fastcore.silk.grid cimport has, pop_lowest
from damask_ai.fastcore.silk.legal cimport push_ways, ways_of
from damask_ai.fastcore.silk.moves cimport apply
from damask_ai.fastcore.silk.pieces cimport herd_size, kind_of, tile_value, worms_of
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    BUMP, BUMPING, DIRECTIONS, OOKAMI, PUSH, PUSHING, SEATS, THE_OOKAMI, Bits, Board, step_of,
)


# In half points, for the seat's own worm.
cdef inline int push_worth(const Board* board, int direction) noexcept nogil:
    cdef int to = grid_of(board).steps[board.source][direction]
    if has(grid_of(board).edges[direction], board.source):
        return 1
    if to == board.places[THE_OOKAMI]:
        return -4
    return tile_value(board, to) * (2 + worms_of(board.herds[to], board.turn))


# What the seat gains on its rivals if a figure of this kind enters the tile. Bumped worms lose their pasture at most.
cdef inline int raid_worth(const Board* board, int seat, int kind, int tile) noexcept nogil:
    cdef int herd = board.herds[tile]
    return (herd_size(herd) - 2 * worms_of(herd, seat)) * (tile_value(board, tile) + (kind == OOKAMI))


# The mover's own worms have the first choice.
cdef inline Action likely_step(const Board* board) noexcept nogil:
    cdef Bits ways = push_ways(board) if board.phase == PUSHING else ways_of(board, board.bumped)
    cdef int direction, to, worth, best = 0, best_worth = -1000, seat = board.turn
    while board.phase == PUSHING and not worms_of(board.bumped, seat):
        seat = (seat + 1) % SEATS
    while ways:
        direction = pop_lowest(&ways)
        if board.phase == PUSHING:
            worth = push_worth(board, direction) * (1 if seat == board.turn else -1)
        else:
            to = grid_of(board).steps[board.places[board.bumped]][direction]
            worth = raid_worth(board, board.turn, kind_of(board.bumped), to)
        if worth > best_worth:
            best, best_worth = direction, worth
    return step_of(PUSH, DIRECTIONS * seat + best) if board.phase == PUSHING else step_of(BUMP, best)


cdef inline const Board* settled(const Board* board, Board* spare) noexcept nogil:
    if board.phase != BUMPING and board.phase != PUSHING:
        return board
    spare[0] = board[0]
    while spare.phase == BUMPING or spare.phase == PUSHING:
        apply(spare, likely_step(spare))
    return spare
