# Whose turn it is, and the making of draws and actions.
from libc.stdint cimport uint16_t, uint32_t

from damask_ai.fastcore.carcassonne.invariants cimport check_board
from damask_ai.fastcore.carcassonne.joining cimport lay_tile, space_at
from damask_ai.fastcore.carcassonne.legal cimport add_legal_pieces, list_placements
from damask_ai.fastcore.carcassonne.scoring cimport piece_in, settle_completed
from damask_ai.fastcore.carcassonne.sets cimport flip
from damask_ai.fastcore.carcassonne.tables cimport LAYOUTS
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BIG_SLOT, CHOOSING_PIECE, DRAWING, DRAWS, FOLLOWER, KINDS, NO_PIECE, OVER, PASS, PLACES, PLACING, SPACES,
    TILE_SEGMENTS, Board, Seat, Space, Tile, piece_of, rotation_of, spot_of, x_of, y_of,
)
from damask_ai.fastcore.game cimport (
    CHANCE, CHECKED, HORIZON, MERGED, NOBODY, Action, ActionList, Dealer, action_list, add, require,
)
from damask_ai.fastcore.rng cimport Rng, random_below


cdef inline void take_from_bag(Board* board, int kind) noexcept nogil:
    board.bag[kind] -= 1
    board.bag_size -= 1
    flip(&board.in_bag, LAYOUTS[kind].first_copy + board.bag[kind])


cdef inline void await_draw(Board* board) noexcept nogil:
    board.phase = DRAWING if board.bag_size else OVER


# A tile that fits nowhere is discarded, and the same seat draws again.
cdef inline void draw_tile(Board* board, int kind) noexcept nogil:
    cdef int index
    take_from_bag(board, kind)
    for index in range(board.space_count):
        if LAYOUTS[kind].rotations[board.spaces[index].pattern]:
            board.phase, board.drawn = PLACING, kind
            return
    await_draw(board)


cdef inline void place_drawn(Board* board, Space* space, int rotation) noexcept nogil:
    lay_tile(board, space, 4 * board.drawn + rotation)
    board.phase, board.drawn = CHOOSING_PIECE, 0


cdef inline void put_piece(Board* board, Action action) noexcept nogil:
    cdef const Tile* tile = &board.tiles[board.tile_count - 1]
    cdef Seat* seat = &board.seats[board.seat]
    cdef int piece = piece_of(action), segment = tile.first + LAYOUTS[tile.face >> 2].segment_of_spot[spot_of(action)]
    cdef int slot = 0 if piece == FOLLOWER else BIG_SLOT + piece - BIG
    if piece == PASS:
        return
    while seat.slots[slot]:
        slot += 1
    require(piece_in(slot) == piece and seat.supply[piece], "a piece comes from the supply")
    seat.slots[slot] = segment + 1
    seat.supply[piece] -= 1
    board.features[board.roots[segment]].strengths += ((piece == FOLLOWER) + 2 * (piece == BIG)) << 4 * board.seat


# A builder's second tile belongs to the same turn. Returns whether the turn has ended.
cdef inline bint finish_tile(Board* board, Action action) noexcept nogil:
    put_piece(board, action)
    settle_completed(board)
    board.is_second_tile, board.earned_tile = board.earned_tile and board.bag_size > 0, False
    if not board.is_second_tile:
        board.seat = board.seat + 1 if board.seat + 1 < board.players else 0
    await_draw(board)
    if CHECKED:
        check_board(board)
    return not board.is_second_tile


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef Board* board = <Board*>state
    if move & DRAWS:
        draw_tile(board, move ^ DRAWS)
        return False
    if move & PLACES:
        place_drawn(board, space_at(board, x_of(move), y_of(move)), rotation_of(move))
    return piece_of(move) != NO_PIECE and finish_tile(board, move)


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int kind
    for kind in range(KINDS):
        if board.bag[kind]:
            weights[draws.count] = board.bag[kind]
            add(draws, DRAWS | kind)


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int kind = 0, rank = random_below(&dealer.sources[0], board.bag_size)
    while rank >= board.bag[kind]:
        rank -= board.bag[kind]
        kind += 1
    return DRAWS | kind


# Every seat sees every tile, so each run of draws splits the tree.
cdef inline uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef uint32_t seen = MERGED
    cdef int kind
    while board.phase == DRAWING:
        kind = sample_draw(board, dealer) ^ DRAWS
        draw_tile(board, kind)
        seen = (seen << 7 | kind) + HORIZON + 1
    return seen


# Each placement is equally likely, and then each choice of piece.
cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Action items[1 + 2 * TILE_SEGMENTS]
    cdef uint16_t options[4 * SPACES + 1]
    cdef ActionList pieces
    cdef int index
    while True:
        deal(board, dealer, 0)
        if board.phase == OVER:
            return
        if board.phase == PLACING:
            index = options[random_below(rng, list_placements(board, options))]
            place_drawn(board, &board.spaces[index >> 2], index & 3)
        pieces = action_list(items, 1 + 2 * TILE_SEGMENTS)
        add_legal_pieces(board, &pieces)
        finish_tile(board, items[random_below(rng, pieces.count)])


cdef inline int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef inline int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.phase == DRAWING else NOBODY if board.phase == OVER else <int>board.seat
