# Moving pieces: the wheel, looms, the supply and hands. Callers have checked that the move is allowed.
from libc.string cimport memmove, memset

from damask_ai.fastcore.damask.counts cimport cube_count, cubes, favour_total, favours, shortfall
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, DAMASK_COLOURS, FIRST_NEEDED, LONGEST_RUN, NONE, SECOND_NEEDED, WHEEL_BUFFER,
    Board, Cubes, Favours, Loom, Seat, field, pair, pattern_of, subject_of,
)
from damask_ai.fastcore.game cimport Action


# Cubes that lie together on the wheel: `length` of them, clockwise from `start`, perhaps across the arm.
cdef struct Run:
    int start
    int length
    Cubes cubes


cdef inline Run find_run(const Board* board, int index, bint anticlockwise) noexcept nogil:
    cdef Run run
    cdef int size = board.wheel_size
    cdef int step = size - 1 if anticlockwise else 1
    cdef int at = index
    cdef Cubes cube
    cdef bint repeated
    run.length = 0
    run.cubes = 0
    while True:
        cube = cubes(board.wheel[at], 1)
        repeated = (run.cubes & cube) != 0
        run.cubes += cube
        run.length += 1
        if repeated or run.length == size:
            break
        at += step
        at -= size if at >= size else 0
    run.start = at if anticlockwise else index
    return run


cdef inline void remove_run(Board* board, const Run* run) noexcept nogil:
    cdef int across_arm = run.start + run.length - board.wheel_size
    if across_arm > 0:
        memset(&board.wheel[run.start], 0, LONGEST_RUN + 1)
        memmove(&board.wheel[0], &board.wheel[across_arm], WHEEL_BUFFER // 2)
    else:
        memmove(&board.wheel[run.start], &board.wheel[run.start + run.length], WHEEL_BUFFER // 2)
    board.wheel_size -= run.length
    board.to_spoke -= run.length


cdef inline void add_to_wheel(Board* board, int colour) noexcept nogil:
    board.bag -= cubes(colour, 1)
    board.wheel[board.wheel_size] = colour
    board.wheel_size += 1


cdef inline int loom_index(const Seat* seat, int damask) noexcept nogil:
    cdef int index = 0
    while seat.looms[index].damask != damask:
        index += 1
    return index


cdef inline void add_loom(Seat* seat, int damask) noexcept nogil:
    cdef Loom* loom = &seat.looms[seat.loom_count]
    loom.damask = damask
    loom.lacks[0] = FIRST_NEEDED
    loom.lacks[1] = SECOND_NEEDED
    seat.loom_count += 1


cdef inline Cubes cubes_on(const Loom* loom) noexcept nogil:
    return (
        cubes(DAMASK_COLOURS[loom.damask][0], FIRST_NEEDED - loom.lacks[0])
        + cubes(DAMASK_COLOURS[loom.damask][1], SECOND_NEEDED - loom.lacks[1])
    )


# Moves a pair of counts from `heap` to the loom.
cdef inline void place_pair(Cubes* heap, Loom* loom, int placed) noexcept nogil:
    loom.lacks[0] -= placed & 3
    loom.lacks[1] -= placed >> 2
    heap[0] -= cubes(DAMASK_COLOURS[loom.damask][0], placed & 3)
    heap[0] -= cubes(DAMASK_COLOURS[loom.damask][1], placed >> 2)


# As many of the heap's cubes as fit the loom, as a pair.
cdef inline int fitting_pair(Cubes heap, const Loom* loom) noexcept nogil:
    return pair(
        min(<int>loom.lacks[0], cube_count(heap, DAMASK_COLOURS[loom.damask][0])),
        min(<int>loom.lacks[1], cube_count(heap, DAMASK_COLOURS[loom.damask][1])),
    )


cdef inline void record_mounted(Board* board, Seat* seat, int damask) noexcept nogil:
    board.mounted_before[damask] = seat.last_mounted
    seat.last_mounted = damask
    seat.mounted_count += 1
    seat.colours |= COLOUR_BITS[damask]
    seat.patterns |= 1 << pattern_of(damask)


# Turns a loom into a mounted damask, and returns its cubes to the bag.
cdef inline void retire_loom(Board* board, Seat* seat, int index) noexcept nogil:
    board.bag += cubes_on(&seat.looms[index])
    record_mounted(board, seat, seat.looms[index].damask)
    seat.loom_count -= 1
    while index < seat.loom_count:
        seat.looms[index] = seat.looms[index + 1]
        index += 1
    memset(&seat.looms[index], 0, sizeof(Loom))


cdef inline int mounting_coins(const Seat* seat, int damask) noexcept nogil:
    cdef int last = seat.last_mounted
    if last == NONE:
        return 1
    return 1 + BIT_COUNTS[COLOUR_BITS[damask] & COLOUR_BITS[last]] + (pattern_of(damask) == pattern_of(last))


# A tile that is still NONE matches nothing.
cdef inline int fashion_favours(const Board* board, int season, int damask) noexcept nogil:
    return (
        (COLOUR_BITS[damask] >> (board.fashion_colours[season] & 7) & 1)
        + (pattern_of(damask) == board.fashion_patterns[season])
    )


cdef inline int slot_of(const Board* board, int damask) noexcept nogil:
    cdef int slot = 0
    while board.supply[slot] != damask:
        slot += 1
    return slot


cdef inline void empty_slot(Board* board, int slot) noexcept nogil:
    board.supply[slot] = NONE
    board.gaps += 1


# A favour that the seat does not hold by name can be one of its hidden ones, if such a one is unseen.
cdef inline bint can_spend(const Board* board, const Seat* seat, Favours wanted) noexcept nogil:
    cdef Favours unnamed = shortfall(wanted, seat.favours)
    return unnamed == 0 or (favour_total(unnamed) <= seat.hidden and shortfall(unnamed, board.unseen) == 0)


cdef inline void spend(Board* board, Seat* seat, Favours spent) noexcept nogil:
    cdef Favours unnamed = shortfall(spent, seat.favours)
    seat.favours -= spent - unnamed
    seat.hidden -= favour_total(unnamed)
    seat.hand_size -= favour_total(spent)
    board.unseen -= unnamed
    board.favour_discards += spent


# The favours that a `mount` names, as cubes and as payment.
cdef inline Favours mount_cost(Action mount) noexcept nogil:
    cdef int damask = subject_of(mount)
    cdef int paid = field(mount, 2)
    return (
        favours(DAMASK_COLOURS[damask][0], field(mount, 0) & 3)
        + favours(DAMASK_COLOURS[damask][1], field(mount, 0) >> 2)
        + favours(COLOURS + pattern_of(damask), field(mount, 1))
        + (favours(paid - 1, 1) if paid else 0)
    )
