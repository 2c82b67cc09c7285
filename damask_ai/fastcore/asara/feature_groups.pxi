# A seat's features, by subject.

# 0: none is left; 1: only in the pile; 2: on show.
cdef inline int supply_of(const Board* board, int shape, int colour) noexcept nogil:
    return 2 if count_in(board.shown, shape, colour) else count_in(board.piled, shape, colour) != 0


cdef inline int gold_middles(const uint8_t* sections, int colour) noexcept nogil:
    return min(sections[section_of(TRUNK, colour, 1)] + sections[section_of(WINDOW, colour, 1)], 2)


cdef inline void put_colour(Encoder* out, const Survey* survey, int seat, int colour, int stage) noexcept nogil:
    cdef const Board* board = survey.board
    cdef const Seat* own = &board.seats[seat]
    cdef const Prospect* prospect = &survey.prospects[seat]
    cdef Podium now = rivals_in(survey, seat, colour, False), later = rivals_in(survey, seat, colour, True)
    cdef int height = own.heights[colour], reach = prospect.reach[colour], middles = prospect.parts.middles[colour]
    cdef int bases = count_in(own.stock, BASE, colour), turrets = count_in(own.stock, TURRET, colour)
    cdef int on_show = count_in(board.shown, TRUNK, colour) + count_in(board.shown, WINDOW, colour)
    cdef int in_pile = gold_middles(board.piled, colour)
    cdef int for_base = supply_of(board, BASE, colour), for_turret = supply_of(board, TURRET, colour)
    cdef int place = 2 * (reach > later.sizes[1]) + (reach == later.sizes[1]), spare = upto(bases - turrets + 2, 4)
    put3(out, stage, STAGES, (height != 0) * 2 + (now.sizes[0] != 0), 4, lead_of(height, now.sizes[0]), LEADS)
    put3(out, stage, STAGES, (reach != 0) * 2 + (later.sizes[0] != 0), 4, lead_of(reach, later.sizes[0]), LEADS)
    put3(out, stage, STAGES, place, 3, upto(survey.seconds[seat][colour] - later.sizes[0] + 2, 4), 5)
    put3(out, stage, STAGES, min(prospect.parts.ends[colour], 2), 3, min(survey.counts[seat][colour], 2), 3)
    put3(out, stage, STAGES, spare, 5, min(for_base if spare <= 2 else 2, for_turret if spare >= 2 else 2), 3)
    put3(out, stage, STAGES, min(middles, 4), 5, 2 if height else reach != 0, 3)
    put3(out, board.year, YEARS, min(on_show, 3), 4, lead_of(reach, later.sizes[0]) if reach else LEADS, LEADS + 1)
    put3(out, board.year * 2 + (reach != 0), 2 * YEARS, gold_middles(board.shown, colour), 3, in_pile, 3)
    put2(out, stage, STAGES, min(survey.prizes.won[seat][colour] * 4 // first_prize(colour), 6), 7)


cdef inline void put_areas(Encoder* out, const Survey* survey, int seat, int stage) noexcept nogil:
    cdef const Board* board = survey.board
    cdef const Seat* own = &board.seats[seat]
    cdef int area, colour, gold, access, singles = 0, wanted = 0, colours = 0, buyers = buyers_of(board, seat)
    for area in range(<int>CALIPH):
        access, colour = access_to(board, seat, area), board.colours[area]
        put3(out, access, ACCESSES, min(popcount8(board.taken[area]), 4), 5, min(buyers, 5), 6)
        singles += access >= 2
        wanted |= 1 << colour
    for area in range(SHAPES):
        gold = 0
        for colour in range(COLOURS):
            gold += board.shown[section_of(area, colour, 1)]
        put3(out, board.year, YEARS, min(gold, 3), 4, access_to(board, seat, area) >= 2, 2)
    for colour in range(COLOURS):
        colours += own.hand[colour] != 0
    put2(out, buyers, 10, colours, COLOURS + 1)
    put3(out, buyers, 10, singles, 8, min(count_among(own.hand, ~wanted), 3), 4)
    put3(out, best_cash(board) // 3, 7, access_to(board, seat, BANK), ACCESSES, purse_of(own.coins) // 4, PURSES // 4)


# The best that `sections` offers the seat in some shapes: 1 and 2 for a plain or a gold middle that it could build,
# 3 and 4 for an end that matches one in its stock.
cdef inline int best_offer(const Survey* survey, int seat, const uint8_t* sections, int shapes) noexcept nogil:
    cdef const uint8_t* stock = &survey.board.seats[seat].stock[0]
    cdef int shape, colour, gold, best = 0
    for shape in range(SHAPES):
        for colour in range(COLOURS if shapes >> shape & 1 else 0):
            if not count_in(sections, shape, colour):
                continue
            gold = sections[section_of(shape, colour, 1)] != 0
            if shape == TRUNK or shape == WINDOW:
                best = max(best, (1 + gold) * (survey.prospects[seat].reach[colour] != 0))
            elif count_in(stock, shape, colour) < count_in(stock, TURRET - shape, colour):
                best = max(best, 3 + gold)
    return best


cdef inline void put_offers(Encoder* out, const Survey* survey, int seat, int stage) noexcept nogil:
    cdef const Board* board = survey.board
    cdef int area, markets = 0, purse = min(board.seats[seat].coins // 4, 3)
    cdef int spies = access_to(board, seat, SPIES) >= 2 and cheapest_bribe(board) != 0
    if board.phase == CHOOSING and board.turn == seat and board.area == SPIES:
        spies = 2
    for area in range(SHAPES):
        markets |= (access_to(board, seat, area) >= 2 and popcount8(board.taken[area]) < MARKET_SPACES) << area
    put3(out, stage, STAGES, best_offer(survey, seat, board.shown, markets), 5, purse, 4)
    put3(out, stage, STAGES, best_offer(survey, seat, board.piled, 15), 5, spies * 2 + (purse >= 2), 6)


cdef inline void put_stock(Encoder* out, const Survey* survey, int seat, int stage) noexcept nogil:
    cdef const Board* board = survey.board
    cdef const Seat* own = &board.seats[seat]
    cdef const Prospect* prospect = &survey.prospects[seat]
    cdef int section, size = 0, gold = 0, usable = min(prospect.usable, 11), buyers = min(buyers_of(board, seat), 4)
    cdef int build = highest_bit(possible_builds(board, own)), access = access_to(board, seat, CIRCLE)
    cdef bint is_last = board.year == YEARS - 1
    for section in range(0, KINDS, 2):
        size += own.stock[section] + own.stock[section + 1]
        gold += own.stock[section + 1]
    put2(out, stage, STAGES, usable, 12)
    put2(out, stage, STAGES, min(size - prospect.usable, 7), 8)
    put3(out, stage, STAGES, min(prospect.usable_gold, 4), 5, access != 0 and build != 0, 2)
    put2(out, stage, STAGES, min(gold - prospect.usable_gold, 4), 5)
    put3(out, stage, STAGES, min(prospect.towers - own.tower_count, 3), 4, access != 0 and build != 0, 2)
    put3(out, is_last * 5 + buyers, 10, min(access, 3), 4, build, PLOTS + 1)
    put3(out, is_last * 5 + buyers, 10, min(access, 3), 4, min(prospect.usable - build, 4), 5)
    put3(out, is_last, 2, purse_of(own.coins) // 2, PURSES // 2, usable, 12)


cdef inline void put_rivals(Encoder* out, const Survey* survey, int seat, int stage) noexcept nogil:
    cdef const Board* board = survey.board
    cdef const Prospect* own = &survey.prospects[seat]
    cdef const Prospect* other
    cdef Podium now, later
    cdef int rival, tallest = 0, reach = 0, coins = 0, usable = 0, buyers = 0, towers = board.seats[seat].tower_count
    memset(&now, 0, sizeof(Podium))
    later = now
    for rival in range(board.options.players):
        if rival == seat:
            continue
        other = &survey.prospects[rival]
        enter(&now, board.seats[rival].tower_count)
        enter(&later, other.towers if can_still_build(board, rival) else board.seats[rival].tower_count)
        tallest = max(tallest, other.tallest)
        reach = max(reach, other.tallest_reach if can_still_build(board, rival) else other.tallest)
        coins, usable = max(coins, <int>board.seats[rival].coins), max(usable, other.usable)
        buyers = max(buyers, buyers_of(board, rival))
    put2(out, stage, STAGES, lead_of(towers, now.sizes[0]), LEADS)
    put3(out, stage, STAGES, board.options.players > 2, 2, lead_of(own.towers, later.sizes[0]), LEADS)
    put2(out, stage, STAGES, lead_of(own.towers, later.sizes[later.counts[0] == 1]), LEADS)
    put2(out, stage, STAGES, lead_of(own.tallest, tallest), LEADS)
    put2(out, stage, STAGES, lead_of(own.tallest_reach, reach), LEADS)
    put2(out, stage, STAGES, min(survey.prizes.won[seat][TALLEST], 9), 10)
    put2(out, stage, STAGES, survey.prizes.won[seat][MOST_TOWERS], 13)
    put2(out, stage, STAGES, purse_of(coins) // 2, PURSES // 2)
    put3(out, stage, STAGES, min(usable, 7), 8, min(buyers, 2), 3)
    put2(out, board.year, YEARS, lead_of(buyers_of(board, seat), buyers), LEADS)
