# The facts about a position that the features of states and of actions share.

cdef enum:
    STAGES = 9        # Two for each of the first three years, and three for the last.
    LEADS = 9
    ACCESSES = 5
    PURSES = 24

# What a seat has, or would have if it built its whole stock.
cdef struct Prospect:
    Parts parts
    int reach[COLOURS]   # The height of its tallest tower of each colour.
    int towers
    int usable
    int usable_gold
    int tallest
    int tallest_reach

cdef struct Survey:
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


cdef void take_survey(const Board* board, Survey* survey) noexcept nogil:
    cdef const Tower* tower
    cdef int index, passed = 0, bit
    survey.board, survey.buyers = board, 0
    memset(survey.counts, 0, sizeof(survey.counts))
    memset(survey.seconds, 0, sizeof(survey.seconds))
    hold_contests(board, &survey.prizes)
    for index in range(board.options.players):
        find_prospect(&board.seats[index], &survey.prospects[index])
        survey.buyers += buyers_of(board, index)
    for index in range(board.tower_count):
        tower = &board.towers[index]
        bit = 1 << (tower.seat * COLOURS + tower.colour)
        survey.counts[tower.seat][tower.colour] += 1
        if tower.height == board.seats[tower.seat].heights[tower.colour] and not passed & bit:
            passed |= bit
        else:
            survey.seconds[tower.seat][tower.colour] = max(survey.seconds[tower.seat][tower.colour], <int>tower.height)


cdef inline int stage_of(const Board* board, int seat) noexcept nogil:
    cdef int buyers = buyers_of(board, seat)
    return 2 * board.year + (buyers <= 4) + (board.year == YEARS - 1 and buyers <= 1)


cdef inline int lead_of(int own, int rival) noexcept nogil:
    return upto(own - rival + LEADS // 2, LEADS - 1)


cdef inline int purse_of(int coins) noexcept nogil:
    return coins if coins < 12 else 6 + coins // 2 if coins < 24 else min(12 + coins // 4, PURSES - 1)


# 0: shut to it; 1: with a pair; 2: with any buyer; 3 and 4: it holds one, or more, of the colour.
cdef inline int access_to(const Board* board, int seat, int area) noexcept nogil:
    cdef int colour = board.colours[area], buyers = buyers_of(board, seat)
    if colour == NO_BUYER:
        return 2 if buyers else 0
    return 2 + min(<int>board.seats[seat].hand[colour], 2) if board.seats[seat].hand[colour] else buyers >= 2


# The two best rivals' heights in a colour, now or at their reach.
cdef inline Podium rivals_in(const Survey* survey, int seat, int colour, bint at_reach) noexcept nogil:
    cdef Podium podium
    cdef int rival
    memset(&podium, 0, sizeof(Podium))
    for rival in range(survey.board.options.players):
        if rival == seat:
            continue
        if at_reach and can_still_build(survey.board, rival):
            enter(&podium, survey.prospects[rival].reach[colour])
        else:
            enter(&podium, survey.board.seats[rival].heights[colour])
        enter(&podium, survey.seconds[rival][colour])
    podium.sizes[1] = podium.sizes[podium.counts[0] == 1]
    return podium


cdef inline bint can_still_build(const Board* board, int seat) noexcept nogil:
    return board.year < YEARS - 1 or buyers_of(board, seat) != 0
