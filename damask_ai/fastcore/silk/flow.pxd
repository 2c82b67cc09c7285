# Whose turn it is, points, and the end. Those that return a `bint` tell whether the turn has ended.
from damask_ai.fastcore.game cimport CHANCE, NOBODY
from damask_ai.fastcore.silk.legal cimport hatch_tiles
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    CAMP, DIE, FLOCK, HATCH, MASTIFF, NOWHERE, OVER, ROLLING, SETUP, SHEPHERD, WORMS, WORMS_AFTER_FLOCK, Board,
)


cdef inline void trigger_end(Board* board) noexcept nogil:
    if not board.closer:
        board.closer = board.turn + 1


cdef inline void award(Board* board, int seat, int points) noexcept nogil:
    board.points[seat] += points
    if board.points[seat] >= grid_of(board).target:
        trigger_end(board)


cdef inline void claim(Board* board, int marker) noexcept nogil:
    if not board.holders[marker]:
        board.holders[marker] = board.turn + 1
        award(board, board.turn, board.marker_points[marker])


cdef inline void begin_turn(Board* board) noexcept nogil:
    board.phase = HATCH if hatch_tiles(board, board.turn) else ROLLING


cdef inline bint end_turn(Board* board) noexcept nogil:
    cdef int following = board.turn + 1 if board.turn + 1 < board.players else 0
    board.dice[0] = board.dice[1] = 0
    if following + 1 == board.closer or following == 0 and board.round == board.round_limit:
        board.phase = OVER
    else:
        board.turn = following
        board.round += following == 0
        begin_turn(board)
    return True


# A seat places two worms at a time, and then its seventh alone. The last seat goes on to begin the camp.
cdef inline bint finish_flock_worm(Board* board) noexcept nogil:
    cdef int supply = board.supply[board.turn]
    if (WORMS - supply) & 1 and supply > WORMS_AFTER_FLOCK:
        return False
    if supply == WORMS_AFTER_FLOCK and board.turn == board.players - 1:
        board.phase = CAMP
    else:
        board.turn = (board.turn + 1) % board.players
    return True


cdef inline bint finish_camp_piece(Board* board) noexcept nogil:
    if board.turn == 0 and board.nurseries[0] and NOWHERE not in (board.places[SHEPHERD], board.places[MASTIFF]):
        begin_turn(board)
    else:
        board.turn = (board.turn + board.players - 1) % board.players
    return True


# After an action and all that it bumped.
cdef inline bint finish(Board* board) noexcept nogil:
    if board.phase == FLOCK:
        return finish_flock_worm(board)
    if board.phase == CAMP:
        return finish_camp_piece(board)
    if board.phase != HATCH and not board.dice[0]:
        return end_turn(board)
    board.phase = ROLLING if board.phase == HATCH else DIE
    return False


cdef inline int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef inline int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.phase in (SETUP, ROLLING) else NOBODY if board.phase == OVER else <int>board.turn
