# The draws that chance can make, and what the seats see of them.
from libc.stdint cimport uint8_t, uint32_t

from damask_ai.fastcore.damask.counts cimport (
    FAVOUR_ONES, any_damask, cube_count, cube_total, cubes, favour_count, favour_total, favours, has_damask, nth_cube,
    nth_favour,
)
from damask_ai.fastcore.damask.flow cimport settle
from damask_ai.fastcore.damask.invariants cimport check_invariants
from damask_ai.fastcore.damask.moves cimport make_draw, seat_due
from damask_ai.fastcore.damask.types cimport (
    COLOURS, CUBE, CUBE_SOURCE, DAMASK, DAMASKS, DAMASK_SOURCE, FASHION, FASHION_SOURCE, FAVOUR, FAVOUR_KINDS,
    FAVOUR_SOURCE, FULL_WHEEL, HIDDEN_FAVOUR, NONE, Board, Cubes, DamaskSet, Favours, encode, kind_of,
)
from damask_ai.fastcore.game cimport CHANCE, CHECKED, HORIZON, MERGED, Action, ActionList, Dealer, add
from damask_ai.fastcore.rng cimport Rng, random_below, random_bits


# An empty pile takes back its discards as the draw is made.
cdef inline Favours favours_to_draw(const Board* board) noexcept nogil:
    return board.unseen if board.pile_size else board.favour_discards


cdef inline const DamaskSet* damasks_to_draw(const Board* board) noexcept nogil:
    return &board.damask_bag if any_damask(&board.damask_bag) else &board.damask_discards


# The tiles that can come next, numbered as favours are.
cdef inline Favours fashion_to_draw(const Board* board) noexcept nogil:
    cdef bint is_colour = board.fashion_colours[board.seasons - 1] == NONE
    cdef const uint8_t* row = &board.fashion_patterns[0]
    cdef Favours colour_tiles = FAVOUR_ONES & (favours(COLOURS, 1) - 1)
    cdef Favours tiles = colour_tiles if is_colour else FAVOUR_ONES - colour_tiles
    if is_colour:
        row = &board.fashion_colours[0]
    while row[0] != NONE:
        tiles -= favours(row[0] if is_colour else COLOURS + row[0], 1)
        row += 1
    return tiles


cdef inline void add_outcome(ActionList* draws, int* weights, Action draw, int weight) noexcept nogil:
    if weight:
        weights[draws.count] = weight
        add(draws, draw)


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Favours heap
    cdef int piece
    if board.owed == CUBE:
        for piece in range(COLOURS):
            add_outcome(draws, weights, encode(CUBE, 0, piece, 0, 0), cube_count(board.bag, piece))
    elif board.owed == DAMASK:
        for piece in range(DAMASKS):
            add_outcome(
                draws, weights, encode(DAMASK, piece, 0, 0, 0), has_damask(damasks_to_draw(board), piece)
            )
    else:
        heap = favours_to_draw(board) if board.owed == FAVOUR else fashion_to_draw(board)
        for piece in range(FAVOUR_KINDS):
            add_outcome(draws, weights, encode(board.owed, 0, piece, 0, 0), favour_count(heap, piece))


cdef inline bint allows_unlisted(const void* state, Action move) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return board.mover == CHANCE and board.owed == FAVOUR and move == encode(FAVOUR, 0, HIDDEN_FAVOUR, 0, 0)


cdef inline int random_cube(Cubes heap, Rng* rng) noexcept nogil:
    return nth_cube(heap, random_below(rng, cube_total(heap)))


cdef inline int random_favour(Favours heap, Rng* rng) noexcept nogil:
    return nth_favour(heap, random_below(rng, favour_total(heap)))


# Tries numbers until one is in the heap. Two games from one seed try the same numbers, and so mostly
# draw the same damask even when their bags differ.
cdef inline int random_damask(const DamaskSet* heap, Rng* rng) noexcept nogil:
    cdef Rng tries
    cdef int damask
    tries.counter = random_bits(rng)
    while True:
        damask = random_bits(&tries) & 127
        if has_damask(heap, damask):
            return damask


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.owed == CUBE:
        return encode(CUBE, 0, random_cube(board.bag, &dealer.sources[CUBE_SOURCE]), 0, 0)
    if board.owed == DAMASK:
        return encode(DAMASK, random_damask(damasks_to_draw(board), &dealer.sources[DAMASK_SOURCE]), 0, 0, 0)
    if board.owed == FAVOUR:
        return encode(FAVOUR, 0, random_favour(favours_to_draw(board), &dealer.sources[FAVOUR_SOURCE]), 0, 0)
    return encode(FASHION, 0, random_favour(fashion_to_draw(board), &dealer.sources[FASHION_SOURCE]), 0, 0)


cdef inline void fill_wheel(Board* board, Rng* stream) noexcept nogil:
    cdef Rng rng = stream[0]
    cdef Cubes bag = board.bag
    cdef int in_bag = cube_total(bag)
    cdef int index, colour, size = min(<int>FULL_WHEEL, board.wheel_size + in_bag)
    for index in range(board.wheel_size, size):
        colour = nth_cube(bag, random_below(&rng, in_bag))
        board.wheel[index] = colour
        bag -= cubes(colour, 1)
        in_bag -= 1
    board.bag = bag
    board.wheel_size = size
    stream[0] = rng


# Actions name damasks and favours, so those draws share a node. A take names only a place on the wheel,
# so new cubes end the tree, unless no take can follow them.
cdef inline uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef uint32_t sighting = MERGED
    while board.mover == CHANCE:
        if board.owed == CUBE:
            if board.to_tax or board.season + 1 < board.seasons:
                sighting = HORIZON
            fill_wheel(board, &dealer.sources[CUBE_SOURCE])
        else:
            make_draw(board, sample_draw(board, dealer))
        settle(board)
    if CHECKED:
        check_invariants(board)
    return sighting


cdef inline Action observe(const void* state, Action move, int seat) noexcept nogil:
    if kind_of(move) == FAVOUR and seat_due(<const Board*>state) != seat:
        return encode(FAVOUR, 0, HIDDEN_FAVOUR, 0, 0)
    return move


cdef inline void hide(void* state, int viewer) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef int seat
    for seat in range(board.players):
        if seat != viewer:
            board.unseen += board.seats[seat].favours
            board.seats[seat].favours = 0
            board.seats[seat].hidden = board.seats[seat].hand_size


cdef inline void determinize(void* state, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Favours favour
    cdef int seat
    for seat in range(board.players):
        while board.seats[seat].hidden:
            favour = favours(random_favour(board.unseen, rng), 1)
            board.unseen -= favour
            board.seats[seat].favours += favour
            board.seats[seat].hidden -= 1
