# Facts about the time left and about each seat's needs, which both kinds of feature are made from.
from libc.stdint cimport uint64_t
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport CUBE_ONES, cube_count, cube_total, cubes, favour_count, one_of_each
from damask_ai.fastcore.damask.flow cimport guilds_run, reaches_spoke
from damask_ai.fastcore.damask.pieces cimport Run, fashion_favours, mounting_coins
from damask_ai.fastcore.damask.runs cimport Wish
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, DAMASK_COLOURS, FIRST_NEEDED, GUILD, LOOMS, REFILL, SECOND_NEEDED, Board, Cubes,
    Loom, Seat, pattern_of,
)


cdef enum:
    STAGES = 6        # How much of the game is left, roughly.
    NEARNESS = 4      # How near the tax is.

cdef struct Calendar:
    int to_tax        # Spokes; 0 once the tax is certain.
    int to_end
    int stage
    int nearness
    bint is_last_season
    int season        # The one whose fashion the next mount will meet.

# A loom, if the overstock's cubes went on it.
cdef struct Prospect:
    int gap           # The cubes that it would still lack.
    int uncovered     # The same, less what favours can stand for.
    int coins
    Wish wish

cdef struct Outlook:
    Cubes lacks       # Of all its looms together.
    Cubes needs       # Those that the overstock cannot supply.
    Cubes surplus     # The overstock that fits no loom.
    Wish wish
    int held          # A bit for each colour in the overstock.
    int colours       # Among its mounted damasks and its looms.
    int patterns
    int least_gap     # 6 if it has no loom.
    Prospect looms[LOOMS]


cdef inline Calendar calendar_of(const Board* board) noexcept nogil:
    cdef Calendar calendar
    cdef bint at_spoke = reaches_spoke(board) and board.phase != REFILL
    cdef int to_spoke = min(<int>board.to_spoke, 0) if at_spoke else board.to_spoke
    cdef int to_tax = to_spoke + (board.to_tax - 1) * board.spokes
    calendar.to_tax = max(to_tax, 0)
    calendar.to_end = max(to_tax + (board.seasons - 1 - board.season) * board.passes * board.spokes, 0)
    cdef int each = calendar.to_end // max(<int>board.players, 2)
    calendar.stage = (each > 1) + (each > 4) + (each > 8) + (each > 14) + (each > 24)
    calendar.nearness = (to_tax > 0) + (to_tax > 3 * board.players + 3) + (to_tax > 7 * board.players + 6)
    calendar.is_last_season = board.season + 1 == board.seasons
    calendar.season = board.season + (board.to_tax == 0 and not calendar.is_last_season)
    return calendar


# What `heap` has beyond `other`, colour by colour.
cdef inline Cubes cubes_beyond(Cubes heap, Cubes other) noexcept nogil:
    cdef uint64_t differences = (heap | 128 * CUBE_ONES) - other
    return differences & (differences >> 7 & CUBE_ONES) * 127


cdef inline int colour_bits(Cubes heap) noexcept nogil:
    return (one_of_each(heap) * 0x0102040810204080ULL) >> 56


cdef inline Wish wish_for(Cubes heap) noexcept nogil:
    return Wish(once=colour_bits(heap), twice=colour_bits(heap - one_of_each(heap)))


cdef inline Cubes cubes_lacking(const Loom* loom) noexcept nogil:
    return cubes(DAMASK_COLOURS[loom.damask][0], loom.lacks[0]) + cubes(DAMASK_COLOURS[loom.damask][1], loom.lacks[1])


cdef inline Cubes cubes_for(int damask) noexcept nogil:
    return cubes(DAMASK_COLOURS[damask][0], FIRST_NEEDED) + cubes(DAMASK_COLOURS[damask][1], SECOND_NEEDED)


# The cubes of `short` that the seat's favours could not stand for on this damask.
cdef inline int uncovered_by_favours(const Seat* seat, int damask, Cubes short) noexcept nogil:
    cdef int first = DAMASK_COLOURS[damask][0], second = DAMASK_COLOURS[damask][1]
    return max(
        max(cube_count(short, first) - favour_count(seat.favours, first), 0)
        + max(cube_count(short, second) - favour_count(seat.favours, second), 0)
        - favour_count(seat.favours, COLOURS + pattern_of(damask)),
        0,
    )


# The coins, beyond the first, for mounting one after the other.
cdef inline int likeness(int damask, int other) noexcept nogil:
    return BIT_COUNTS[COLOUR_BITS[damask] & COLOUR_BITS[other]] + (pattern_of(damask) == pattern_of(other))


# With the most like of the seat's other looms.
cdef inline int best_likeness(const Seat* seat, int damask) noexcept nogil:
    cdef int index, best = 0
    for index in range(seat.loom_count):
        best = max(best, likeness(damask, seat.looms[index].damask) * (seat.looms[index].damask != damask))
    return best


cdef inline int next_fashion(const Board* board, const Calendar* calendar, int damask) noexcept nogil:
    return fashion_favours(board, calendar.season + 1, damask) if calendar.season + 1 < board.seasons else 0


cdef inline void find_outlook(const Seat* seat, Outlook* outlook) noexcept nogil:
    cdef const Loom* loom
    cdef Cubes short
    cdef int index
    memset(outlook, 0, sizeof(Outlook))
    outlook.colours = seat.colours
    outlook.patterns = seat.patterns
    outlook.least_gap = 6
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        short = cubes_beyond(cubes_lacking(loom), seat.overstock)
        outlook.looms[index].gap = cube_total(short)
        outlook.looms[index].uncovered = uncovered_by_favours(seat, loom.damask, short)
        outlook.looms[index].coins = mounting_coins(seat, loom.damask)
        outlook.looms[index].wish = wish_for(short)
        outlook.lacks += cubes_lacking(loom)
        outlook.colours |= COLOUR_BITS[loom.damask]
        outlook.patterns |= 1 << pattern_of(loom.damask)
        outlook.least_gap = min(outlook.least_gap, cube_total(short))
    outlook.needs = cubes_beyond(outlook.lacks, seat.overstock)
    outlook.surplus = cubes_beyond(seat.overstock, outlook.lacks)
    outlook.wish = wish_for(outlook.needs)
    outlook.held = colour_bits(seat.overstock)


# The seat that plays after this one; alone, the Guild.
cdef inline int seat_after(const Board* board, int seat) noexcept nogil:
    return seat + 1 if seat + 1 < max(<int>board.players, 2) else 0


# How many cubes of the Guild's next take would fit its loom, and in `length`, how many it would take.
cdef inline int guilds_fit(const Board* board, int* length) noexcept nogil:
    length[0] = 0
    if not board.seats[GUILD].loom_count or not board.wheel_size:
        return 0
    cdef Run run = guilds_run(board)
    length[0] = run.length
    return run.length - cube_total(cubes_beyond(run.cubes, cubes_lacking(&board.seats[GUILD].looms[0])))
