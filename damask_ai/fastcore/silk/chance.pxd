# Laying the tiles, and rolling the dice.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.bits cimport lowest_bit, popcount, random_bit
from damask_ai.fastcore.game cimport HORIZON, MERGED, Action, ActionList, Dealer
from damask_ai.fastcore.rng cimport random_below
from damask_ai.fastcore.silk.grid cimport bit
from damask_ai.fastcore.silk.legal cimport add_each
from damask_ai.fastcore.silk.pieces cimport laid_tiles, stand
from damask_ai.fastcore.silk.tables cimport PASTURE_COPIES, grid_of
from damask_ai.fastcore.silk.types cimport (
    DEN, DIE, DRY, FACES, FLOCK, LEAFY, NORMAL, NOWHERE, PASTURES, RAISING, ROLL, ROLLING, SETUP, THE_OOKAMI, TILE,
    Bits, Board, object_of, step_of, verb_of,
)


cdef enum:
    TILE_SOURCE, DICE_SOURCE


# The den is a normal pasture too, but not one of the copies.
cdef inline int copies_left(const Board* board, int pasture) noexcept nogil:
    return PASTURE_COPIES[pasture] - popcount(board.pastures[pasture] & ~bit(board.den))


cdef inline void make_draw(Board* board, int verb, int drawn) noexcept nogil:
    if verb == DEN:
        board.den = drawn
        board.pastures[NORMAL] = bit(drawn)
        stand(board, THE_OOKAMI, drawn)
    elif verb == TILE:
        board.pastures[drawn] |= bit(lowest_bit(grid_of(board).tiles & ~laid_tiles(board)))
        if laid_tiles(board) == grid_of(board).tiles:
            board.phase = FLOCK
    else:
        board.dice[0], board.dice[1] = max(board.dice[0], drawn), min(board.dice[0], drawn)
        if board.dice[1]:
            board.phase = DIE


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int index
    if board.phase == ROLLING:
        add_each(draws, ROLL, bit(FACES) - bit(RAISING))
    elif board.den == NOWHERE:
        add_each(draws, DEN, grid_of(board).tiles)
    else:
        for index in range(PASTURES):
            add_each(draws, TILE, <Bits>(copies_left(board, index) > 0) << index)
    for index in range(draws.count):
        weights[index] = copies_left(board, object_of(draws.items[index])) if verb_of(draws.items[index]) == TILE else 1


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.phase == ROLLING:
        return step_of(ROLL, 1 + random_below(&dealer.sources[DICE_SOURCE], 6))
    if board.den == NOWHERE:
        return step_of(DEN, random_bit(grid_of(board).tiles, &dealer.sources[TILE_SOURCE]))
    cdef int dry = copies_left(board, DRY), not_leafy = dry + copies_left(board, NORMAL)
    cdef int rank = random_below(&dealer.sources[TILE_SOURCE], not_leafy + copies_left(board, LEAFY))
    return step_of(TILE, (rank >= dry) + (rank >= not_leafy))


# The tree ends at a roll, or follows a few that are the same below every action, so that no action is lucky.
cdef inline uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef uint32_t seen = MERGED
    cdef Action draw
    while board.phase == SETUP or board.phase == ROLLING:
        draw = sample_draw(board, dealer)
        make_draw(board, verb_of(draw), object_of(draw))
        seen = HORIZON
    return seen
