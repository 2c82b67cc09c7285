# The search's actions. docs/architecture.md gives the reason for each legal action that they leave out.
#
# Cubes are placed only as a part of `mount` or `end`, since nothing can touch them sooner.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.damask.counts cimport cube_count, favour_count
from damask_ai.fastcore.damask.flow cimport is_last_pass, reaches_spoke
from damask_ai.fastcore.damask.legal cimport (
    add_draws_or_pass, add_mount, add_mounts_of, add_refreshes, add_side_decision, add_steals, add_swaps,
)
from damask_ai.fastcore.damask.pieces cimport fitting_pair
from damask_ai.fastcore.damask.runs cimport LANES, Runs, find_runs
from damask_ai.fastcore.damask.summary cimport colour_bits
from damask_ai.fastcore.damask.types cimport (
    COLOURS, COLOUR_BITS, DAMASK_COLOURS, END, HAND_LIMIT, LONGEST_RUN, LOOMS, MOUNT, PLACE, SECOND, START, TAKE, Board,
    Loom, Seat, encode, field, kind_of, pair, pattern_of, subject_of,
)
from damask_ai.fastcore.game cimport FULL, NARROW, Action, ActionList, Breadth, add
from damask_ai.fastcore.hot cimport hot_void


# Runs that leave the same wheel have the same length and the same result here.
cdef inline int earliest_equal_start(const Board* board, int start, int length) noexcept nogil:
    if start + length > board.wheel_size:
        return 0 if length == board.wheel_size else start
    while start and board.wheel[start - 1] == board.wheel[start + length - 1]:
        start -= 1
    return start


cdef inline void add_distinct_takes(const Board* board, ActionList* actions) noexcept nogil:
    cdef Runs runs
    cdef uint32_t starts_seen[LONGEST_RUN + 1]
    cdef int size = board.wheel_size, count = actions.count
    cdef int anticlockwise, index, start, length
    memset(starts_seen, 0, sizeof(starts_seen))
    find_runs(board, &runs)
    for anticlockwise in range(2):
        for index in range(size):
            length = runs.lengths[anticlockwise * LANES + index]
            start = index - anticlockwise * (length - 1)
            start = earliest_equal_start(board, start + size if start < 0 else start, length)
            # Written always and counted only if new, since the branch cannot be predicted.
            actions.items[count] = encode(TAKE, index, anticlockwise, 0, 0)
            count += ~starts_seen[length] >> start & 1
            starts_seen[length] |= <uint32_t>1 << start
    actions.count = count


# The mount that uses cubes first, then colour favours, then pattern favours; 0 if the seat is short.
# It names no payment.
cdef inline Action cheapest_mount(const Seat* seat, const Loom* loom) noexcept nogil:
    cdef int placed = fitting_pair(seat.overstock, loom)
    cdef int first_gap = loom.lacks[0] - (placed & 3), second_gap = loom.lacks[1] - (placed >> 2)
    cdef int first = min(first_gap, favour_count(seat.favours, DAMASK_COLOURS[loom.damask][0]))
    cdef int second = min(second_gap, favour_count(seat.favours, DAMASK_COLOURS[loom.damask][1]))
    cdef int wild = first_gap + second_gap - first - second
    if wild > favour_count(seat.favours, COLOURS + pattern_of(loom.damask)):
        return 0
    return encode(MOUNT, loom.damask, pair(first, second), wild, 0) | <Action>placed << 28


cdef inline void add_finishing_mounts(
    const Board* board, const Seat* seat, Breadth breadth, ActionList* actions
) noexcept nogil:
    cdef int index, first, second, most
    cdef Action cheapest
    for index in range(seat.loom_count):
        cheapest = cheapest_mount(seat, &seat.looms[index])
        if not cheapest:
            continue
        if breadth == NARROW:
            add_mount(board, seat, cheapest, actions)
            continue
        most = field(cheapest, 3)
        for first in range(most & 3, -1, -1):
            for second in range(most >> 2, -1, -1):
                add_mounts_of(board, seat, &seat.looms[index], pair(first, second), actions)


# Alone, nobody steals, so cubes are best left unplaced unless the tax may come before the next turn.
cdef inline bint can_wait_to_place(const Board* board) noexcept nogil:
    cdef int spokes_to_tax = board.to_spoke + (board.to_tax - 1) * board.spokes
    return board.players == 1 and spokes_to_tax > LONGEST_RUN and board.wheel_size > LONGEST_RUN


# The ways to share out the overstock's cubes of one colour, as fields of an `end`. Returns their number.
cdef inline int list_shares(const Seat* seat, int colour, bint may_hold, Action* shares) noexcept nogil:
    cdef int room[LOOMS]
    cdef Action unit[LOOMS]
    cdef int index, role, a, b, c, count = 0
    for index in range(LOOMS):
        role = DAMASK_COLOURS[seat.looms[index].damask][1] == colour
        room[index] = seat.looms[index].lacks[role] * (COLOUR_BITS[seat.looms[index].damask] >> colour & 1)
        unit[index] = <Action>1 << (16 + 4 * index + 2 * role)
    cdef int most = min(cube_count(seat.overstock, colour), room[0] + room[1] + room[2])
    for a in range(min(room[0], most), -1, -1):
        for b in range(min(room[1], most - a), -1, -1):
            for c in range(min(room[2], most - a - b), -1, -1):
                if may_hold or a + b + c == most:
                    shares[count] = a * unit[0] + b * unit[1] + c * unit[2]
                    count += 1
    return count


cdef inline int colours_needed(const Seat* seat) noexcept nogil:
    cdef int index, needed = 0
    for index in range(LOOMS):
        needed |= (seat.looms[index].lacks[0] > 0) << DAMASK_COLOURS[seat.looms[index].damask][0]
        needed |= (seat.looms[index].lacks[1] > 0) << DAMASK_COLOURS[seat.looms[index].damask][1]
    return needed


# An `end` for each way to place the overstock: the product of the ways for each colour.
cdef inline void add_ends(const Board* board, const Seat* seat, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef Action shares[4 * 4 * 4]
    cdef int first = actions.count
    cdef int colour, share, share_count, index, last, needed = colours_needed(seat)
    cdef bint may_hold = breadth == FULL and not (is_last_pass(board) and reaches_spoke(board))
    add(actions, END)
    if breadth == FULL and can_wait_to_place(board):
        return
    needed &= colour_bits(seat.overstock)
    while needed:
        colour = lowest_bit(needed)
        needed &= needed - 1
        share_count = list_shares(seat, colour, may_hold, shares)
        last = actions.count
        for share in range(1, share_count):
            for index in range(first, last):
                add(actions, actions.items[index] | shares[share])
        for index in range(first, last):
            actions.items[index] |= shares[0]


cdef inline void add_choices(const Board* board, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.mover]
    if not add_side_decision(board, seat, actions):
        if board.phase == START:
            add_distinct_takes(board, actions)
            add_draws_or_pass(board, seat, actions)
        else:
            add_finishing_mounts(board, seat, breadth, actions)
            add_ends(board, seat, breadth, actions)
            if board.phase == SECOND:
                add_steals(board, actions)
        if breadth == FULL:
            add_refreshes(board, seat, actions)
    # The final score pays the same for three favours, so a swap can wait unless it feeds the pile.
    if seat.hand_size > HAND_LIMIT or (breadth == FULL and board.pile_size < 2):
        add_swaps(board, seat, actions)


cdef inline hot_void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef ActionList listed = actions[0]   # A copy, which the compiler can keep in registers.
    add_choices(<const Board*>state, breadth, &listed)
    actions.count = listed.count


cdef inline void add_places(int damask, int placed, ActionList* steps) noexcept nogil:
    cdef int _cube
    for _cube in range(placed & 3):
        add(steps, encode(PLACE, damask, DAMASK_COLOURS[damask][0], 0, 0))
    for _cube in range(placed >> 2):
        add(steps, encode(PLACE, damask, DAMASK_COLOURS[damask][1], 0, 0))


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int index
    if kind_of(action) == END:
        for index in range(LOOMS):
            add_places(board.seats[board.mover].looms[index].damask, field(action, index), steps)
        add(steps, END)
    elif kind_of(action) == MOUNT:
        add_places(subject_of(action), field(action, 3), steps)
        add(steps, action & 0x0FFFFFFF)
    else:
        add(steps, action)
