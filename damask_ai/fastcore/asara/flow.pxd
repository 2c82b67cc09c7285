# Making moves, and all that follows by itself.
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.asara.building cimport build_plan, build_step, plot_for
from damask_ai.fastcore.asara.dealing cimport give_buyer, show_section
from damask_ai.fastcore.asara.invariants cimport check_board
from damask_ai.fastcore.asara.types cimport (
    ADD, AREAS, BRIBE, BUILD, BUILDING, BUY, BUYER, BUYERS_OF_COLOUR, CALIPH, CASH, CHOOSING, COFFER, COFFER_COINS,
    COLOURS, DEALING, FOUND, NO_BUYER, OVER, PLAN, PLOTS, PRICES, SECTION, SEND, SENDING, SHAPES, SPY_COSTS, SUPPLY,
    UNKNOWN, YEARLY_COINS, YEARS, Board, Seat, colour_of, first_of, follow_up_of, kind_of, second_of, section_of,
    sees_hand, shape_of, third_of,
)
from damask_ai.fastcore.asara.views cimport is_face_down, receiver
from damask_ai.fastcore.bits cimport popcount8
from damask_ai.fastcore.game cimport CHANCE, CHECKED, NOBODY, Action, require


cdef inline int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).options.players


cdef inline int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.phase == DEALING else NOBODY if board.phase == OVER else <int>board.turn


cdef inline void start_year(Board* board) noexcept nogil:
    cdef Seat* seat
    cdef int index
    memset(board.unseen, BUYERS_OF_COLOUR, COLOURS)
    memset(board.face_up, 0, COLOURS)
    memset(board.colours, NO_BUYER, AREAS)
    memset(board.taken, 0, AREAS)
    memset(board.paired, 0, AREAS)
    memset(board.senders, 0, sizeof(board.senders))
    for index in range(board.options.players):
        seat = &board.seats[index]
        memset(seat.face_down, 0, COLOURS)
        seat.face_down_count = seat.lacks = 0
        seat.coins += YEARLY_COINS
    board.phase, board.turn = DEALING, board.patron


# The board is zero but for its options and its viewer.
cdef inline void set_up(Board* board) noexcept nogil:
    cdef int shape, colour, seat
    for shape in range(SHAPES):
        board.piled_count[shape] = SUPPLY[shape] * COLOURS
        for colour in range(COLOURS):
            board.piled[section_of(shape, colour, 0)] = SUPPLY[shape] - board.options.gold_mix[shape]
            board.piled[section_of(shape, colour, 1)] = board.options.gold_mix[shape]
    for seat in range(board.options.players):
        board.seats[seat].coins = seat
    start_year(board)


cdef inline void end_turn(Board* board) noexcept nogil:
    cdef int seat, _step
    board.phase = SENDING
    for _step in range(board.options.players):
        board.turn = 0 if board.turn + 1 == board.options.players else board.turn + 1
        if board.seats[board.turn].hand_size:
            return
    for seat in range(board.options.players):
        board.seats[seat].prestige += board.seats[seat].tower_count + board.seats[seat].gold + (seat == board.patron)
    if board.year == YEARS - 1:
        board.phase, board.turn = OVER, 0
    else:
        board.year += 1
        start_year(board)


cdef inline void spend_buyer(Board* board, int colour, bint face_down) noexcept nogil:
    cdef Seat* seat = &board.seats[board.turn]
    cdef uint8_t* source = &seat.hand[0] if sees_hand(board, board.turn) else &board.unseen[0]
    seat.hand_size -= 1
    seat.face_down_count += face_down
    if colour != UNKNOWN:
        require(source[colour], "a buyer that is sent exists")
        source[colour] -= 1
        seat.face_down[colour] += face_down
        board.face_up[colour] += not face_down


cdef inline void spend_buyers(Board* board, Action send) noexcept nogil:
    cdef int area = first_of(send)
    spend_buyer(board, second_of(send), is_face_down(send))
    if third_of(send) != NO_BUYER:
        spend_buyer(board, third_of(send), True)
        board.seats[board.turn].lacks |= (not board.options.free_pairs) << board.colours[area]
    elif area != COFFER:
        require(board.colours[area] == NO_BUYER or board.colours[area] == second_of(send), "buyers follow the colour")
        board.colours[area] = second_of(send)


cdef inline void occupy(Board* board, int area, int space) noexcept nogil:
    require(space < PLOTS and not board.taken[area] >> space & 1, "a buyer takes an empty space")
    board.taken[area] |= 1 << space
    board.paired[area] |= board.sent_pair << space
    board.senders[area][space] = board.turn
    board.area = board.sent_pair = 0


cdef inline void pay(Seat* seat, int coins) noexcept nogil:
    require(seat.coins >= coins, "nobody pays more than they have")
    seat.coins -= coins


cdef inline void acquire(Seat* seat, int section, uint8_t* source, uint8_t* counts) noexcept nogil:
    require(source[section], "a section that is bought is on offer")
    pay(seat, PRICES[colour_of(section)])
    source[section] -= 1
    counts[shape_of(section)] -= 1
    seat.stock[section] += 1


# These two return whether the turn is done.
cdef inline bint choose(Board* board, Action choice) noexcept nogil:
    cdef Seat* seat = &board.seats[board.turn]
    cdef int kind = kind_of(choice), operand = first_of(choice), space = 0
    if kind == BUY:
        space = popcount8(board.taken[board.area])
        acquire(seat, operand, board.shown, board.shown_count)
    elif kind == CASH:
        while board.options.bank[space] != operand:
            space += 1
        seat.coins += operand
    elif kind == BRIBE:
        space = operand != SPY_COSTS[0]
        pay(seat, operand)
        acquire(seat, second_of(choice), board.piled, board.piled_count)
    else:
        space = plot_for(board, operand) - 1
        pay(seat, space + 1)
        board.phase, board.to_build = BUILDING, operand
    occupy(board, board.area, space)
    return kind != BUILD


cdef inline bint send(Board* board, Action action) noexcept nogil:
    cdef int area = first_of(action)
    spend_buyers(board, action)
    if area == COFFER:
        board.taken[area] += 1
        board.seats[board.turn].coins += COFFER_COINS
    elif area == CALIPH:
        occupy(board, area, 0)
        board.patron = board.turn
    else:
        board.phase, board.area, board.sent_pair = CHOOSING, area, third_of(action) != NO_BUYER
        return follow_up_of(action) != 0 and choose(board, follow_up_of(action))
    return True


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef int kind = kind_of(move)
    cdef bint is_done = False
    if kind == SEND:
        is_done = send(board, move)
    elif kind == SECTION:
        show_section(board, first_of(move))
    elif kind == BUYER:
        give_buyer(board, receiver(board), first_of(move))
    elif kind == PLAN:
        build_plan(board, move, NULL)
        is_done = True
    elif kind == FOUND or kind == ADD:
        build_step(board, move)
        is_done = not board.to_build
    else:
        is_done = choose(board, move)
    if is_done:
        end_turn(board)
    if CHECKED:
        check_board(board)
    return is_done
