# The facts about a position that the features of states and of actions share.
from libc.string cimport memset

from damask_ai.fastcore.asara.building cimport Parts, parts_of
from damask_ai.fastcore.asara.scoring cimport Podium, Prizes, buyers_of, enter, hold_contests
from damask_ai.fastcore.asara.types cimport (
    BASE, COLOURS, SEATS, TRUNK, TURRET, WINDOW, YEARS, Board, Seat, Tower, section_of,
)


# What a seat has, or would have if it built its whole stock.
cdef struct Prospect:
    Parts parts
    int reach[COLOURS]   # The height of its tallest tower of each colour.
    int towers
    int usable
    int usable_gold
    int tallest
    int tallest_reach

cdef struct Summary:
    const Board* board
    Prospect prospects[SEATS]
    Prizes prizes
    int counts[SEATS][COLOURS]    # Of towers.
    int seconds[SEATS][COLOURS]   # The height of its second tower.
    int buyers                    # In all hands.


cdef inline void find_prospect(const Seat* seat, Prospect* prospect) noexcept nogil:
    cdef int colour, ends, middles
    memset(prospect, 0, sizeof(Prospect))
    prospect.parts, prospect.towers = parts_of(seat), seat.tower_count
    for colour in range(COLOURS):
        ends, middles = prospect.parts.ends[colour], prospect.parts.middles[colour]
        if not ends and not seat.heights[colour]:
            continue
        prospect.reach[colour] = max(<int>seat.heights[colour], 2) + middles
        prospect.towers += ends
        prospect.usable += 2 * ends + middles
        prospect.usable_gold += (
            min(ends, <int>seat.stock[section_of(BASE, colour, 1)]) + seat.stock[section_of(TRUNK, colour, 1)]
            + min(ends, <int>seat.stock[section_of(TURRET, colour, 1)]) + seat.stock[section_of(WINDOW, colour, 1)]
        )
        prospect.tallest = max(prospect.tallest, <int>seat.heights[colour])
        prospect.tallest_reach = max(prospect.tallest_reach, prospect.reach[colour])


cdef inline void summarise(const Board* board, Summary* summary) noexcept nogil:
    cdef const Tower* tower
    cdef int index, passed = 0, bit
    summary.board, summary.buyers = board, 0
    memset(summary.counts, 0, sizeof(summary.counts))
    memset(summary.seconds, 0, sizeof(summary.seconds))
    hold_contests(board, &summary.prizes)
    for index in range(board.options.players):
        find_prospect(&board.seats[index], &summary.prospects[index])
        summary.buyers += buyers_of(board, index)
    for index in range(board.tower_count):
        tower = &board.towers[index]
        bit = 1 << (tower.seat * COLOURS + tower.colour)
        summary.counts[tower.seat][tower.colour] += 1
        if tower.height == board.seats[tower.seat].heights[tower.colour] and not passed & bit:
            passed |= bit
        elif tower.height > summary.seconds[tower.seat][tower.colour]:
            summary.seconds[tower.seat][tower.colour] = tower.height


# The two best rivals' heights in a colour, now or at their reach.
cdef inline Podium rivals_in(const Summary* summary, int seat, int colour, bint at_reach) noexcept nogil:
    cdef Podium podium
    cdef int rival
    memset(&podium, 0, sizeof(Podium))
    for rival in range(summary.board.options.players):
        if rival == seat:
            continue
        if at_reach and can_still_build(summary.board, rival):
            enter(&podium, summary.prospects[rival].reach[colour])
        else:
            enter(&podium, summary.board.seats[rival].heights[colour])
        enter(&podium, summary.seconds[rival][colour])
    podium.sizes[1] = podium.sizes[podium.counts[0] == 1]
    return podium


cdef inline bint can_still_build(const Board* board, int seat) noexcept nogil:
    return board.year < YEARS - 1 or buyers_of(board, seat) != 0
