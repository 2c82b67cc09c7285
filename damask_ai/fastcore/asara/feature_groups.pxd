# A seat's features, by subject. Each `put` is one group, and takes pairs of a bucket and the number of buckets.
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.asara.summary cimport Summary, Prospect, can_still_build, rivals_in
from damask_ai.fastcore.asara.building cimport highest_bit, possible_builds
from damask_ai.fastcore.asara.legal cimport best_cash, cheapest_bribe
from damask_ai.fastcore.asara.scales cimport (
    ACCESSES, BUILDS, HANDS, LEADS, PURSES, SHORT_HANDS, SHUT, STAGES, UP_TO_11, UP_TO_2, UP_TO_3, UP_TO_4, UP_TO_7,
    WITH_ANY, WITH_ONE, access_to, lead_of, purse_of,
)
from damask_ai.fastcore.asara.scoring cimport (
    MOST_TOWERS, MOST_TOWERS_PRIZE, TALLEST, Podium, buyers_of, enter, first_prize,
)
from damask_ai.fastcore.asara.types cimport (
    BANK, BASE, CALIPH, CHOOSING, CIRCLE, COLOURS, MARKET_SPACES, SECTIONS, SHAPES, SPIES, TRUNK, TURRET, WINDOW, YEARS,
    Board, Seat, count_in, section_of,
)
from damask_ai.fastcore.asara.views cimport count_among
from damask_ai.fastcore.bits cimport popcount8
from damask_ai.fastcore.buckets cimport FLAG, clip, clip_signed, put4
from damask_ai.fastcore.encoder cimport Encoder, put2, put3


# Where a section is to be had.
cdef enum:
    SOLD_OUT, IN_PILE, ON_SHOW, SUPPLIES

# The best section on offer to a seat: a middle that it could build, or an end that matches one in its stock.
cdef enum:
    NO_OFFER, PLAIN_MIDDLE, GOLD_MIDDLE, PLAIN_END, GOLD_END, OFFERS

# Numbers of buckets.
cdef enum:
    PLACES = 3           # Behind, level with or ahead of the second best rival.
    BALANCES = 5         # A difference, from -2 to 2.
    PROGRESS = 3         # In a colour: nothing, a tower in stock, or a tower built.
    PRIZE_STEPS = 4      # A colour's prizes count in quarters of its first,
    PRIZE_SHARES = 7     # up to both prizes.
    TALLEST_PRIZES = 10
    CASH_STEP = 3        # The bank's best sum counts by threes.
    CASH_SUMS = 7
    COIN_STEP = 4        # The coins for a purchase count by fours.
    SPY_STATES = 3       # The seat cannot go to the spies, can, or is there.
    ALL_SHAPES = (1 << SHAPES) - 1


cdef inline int supply_of(const Board* board, int shape, int colour) noexcept nogil:
    return ON_SHOW if count_in(board.shown, shape, colour) else count_in(board.piled, shape, colour) != 0


cdef inline int gold_middles(const uint8_t* sections, int colour) noexcept nogil:
    return clip(sections[section_of(TRUNK, colour, 1)] + sections[section_of(WINDOW, colour, 1)], UP_TO_2)


# The contest for the tallest tower of one colour.
cdef inline void put_colour(Encoder* out, const Summary* summary, int seat, int colour, int stage) noexcept nogil:
    cdef const Board* board = summary.board
    cdef const Seat* own = &board.seats[seat]
    cdef const Prospect* prospect = &summary.prospects[seat]
    cdef Podium now = rivals_in(summary, seat, colour, False), later = rivals_in(summary, seat, colour, True)
    cdef int height = own.heights[colour], reach = prospect.reach[colour], lead = lead_of(reach, later.sizes[0])
    cdef int place = 2 * (reach > later.sizes[1]) + (reach == later.sizes[1])
    cdef int second = clip_signed(summary.seconds[seat][colour] - later.sizes[0], BALANCES)
    cdef int ends = clip(prospect.parts.ends[colour], UP_TO_2), towers = clip(summary.counts[seat][colour], UP_TO_2)
    cdef int middles = clip(prospect.parts.middles[colour], UP_TO_4)
    cdef int spare = count_in(own.stock, BASE, colour) - count_in(own.stock, TURRET, colour)
    cdef int for_base = supply_of(board, BASE, colour), for_turret = supply_of(board, TURRET, colour)
    cdef int for_match = for_base if spare < 0 else for_turret if spare > 0 else min(for_base, for_turret)
    cdef int on_show = clip(count_in(board.shown, TRUNK, colour) + count_in(board.shown, WINDOW, colour), UP_TO_3)
    cdef int gold_shown = gold_middles(board.shown, colour), gold_piled = gold_middles(board.piled, colour)
    cdef int prize = clip(summary.prizes.won[seat][colour] * PRIZE_STEPS // first_prize(colour), PRIZE_SHARES)
    # The seat's lead now, and if everyone built their stock; and its hopes of the second prize.
    put4(out, stage, STAGES, height != 0, FLAG, now.sizes[0] != 0, FLAG, lead_of(height, now.sizes[0]), LEADS)
    put4(out, stage, STAGES, reach != 0, FLAG, later.sizes[0] != 0, FLAG, lead, LEADS)
    put3(out, stage, STAGES, place, PLACES, second, BALANCES)
    # Its stock: matched ends, unmatched ends and where their matches are, and middles.
    put3(out, stage, STAGES, ends, UP_TO_2, towers, UP_TO_2)
    put3(out, stage, STAGES, clip_signed(spare, BALANCES), BALANCES, for_match, SUPPLIES)
    put3(out, stage, STAGES, middles, UP_TO_4, PROGRESS - 1 if height else reach != 0, PROGRESS)
    # The middles that are still for sale.
    put3(out, board.year, YEARS, on_show, UP_TO_3, lead if reach else LEADS, LEADS + 1)
    put4(out, board.year, YEARS, reach != 0, FLAG, gold_shown, UP_TO_2, gold_piled, UP_TO_2)
    # What it would win now.
    put2(out, stage, STAGES, prize, PRIZE_SHARES)


# The seat's hand against the board.
cdef inline void put_areas(Encoder* out, const Summary* summary, int seat, int stage) noexcept nogil:
    cdef const Board* board = summary.board
    cdef const Seat* own = &board.seats[seat]
    cdef int area, colour, gold, access, taken, singles = 0, wanted = 0, colours = 0, buyers = buyers_of(board, seat)
    cdef int cash = best_cash(board) // CASH_STEP
    # How it could enter each area, and how full that is.
    for area in range(<int>CALIPH):
        access, colour = access_to(board, seat, area), board.colours[area]
        taken = clip(popcount8(board.taken[area]), UP_TO_4)
        put3(out, access, ACCESSES, taken, UP_TO_4, clip(buyers, SHORT_HANDS), SHORT_HANDS)
        singles += access >= WITH_ANY
        wanted |= 1 << colour
    # The gold in each market.
    for area in range(SHAPES):
        gold = 0
        for colour in range(COLOURS):
            gold += board.shown[section_of(area, colour, 1)]
        put3(out, board.year, YEARS, clip(gold, UP_TO_3), UP_TO_3, access_to(board, seat, area) >= WITH_ANY, FLAG)
    # The hand's colours, the areas that take a single buyer of it, and its buyers that match no area.
    for colour in range(COLOURS):
        colours += own.hand[colour] != 0
    put2(out, buyers, HANDS, colours, COLOURS + 1)
    put3(out, buyers, HANDS, singles, CALIPH + 1, clip(count_among(own.hand, ~wanted), UP_TO_3), UP_TO_3)
    # The bank, against its need of coins.
    put3(out, cash, CASH_SUMS, access_to(board, seat, BANK), ACCESSES, purse_of(own.coins) // 4, PURSES // 4)


# One of OFFERS, among the `sections` of some shapes.
cdef inline int best_offer(const Summary* summary, int seat, const uint8_t* sections, int shapes) noexcept nogil:
    cdef const uint8_t* stock = &summary.board.seats[seat].stock[0]
    cdef int shape, colour, gold, best = NO_OFFER
    for shape in range(SHAPES):
        for colour in range(COLOURS if shapes >> shape & 1 else 0):
            if not count_in(sections, shape, colour):
                continue
            gold = sections[section_of(shape, colour, 1)] != 0
            if shape == TRUNK or shape == WINDOW:
                best = max(best, (PLAIN_MIDDLE + gold) * (summary.prospects[seat].reach[colour] != 0))
            elif count_in(stock, shape, colour) < count_in(stock, TURRET - shape, colour):
                best = max(best, PLAIN_END + gold)
    return best


# The best that the seat could buy in the markets that it can enter, and from the spies.
cdef inline void put_offers(Encoder* out, const Summary* summary, int seat, int stage) noexcept nogil:
    cdef const Board* board = summary.board
    cdef int area, markets = 0, purse = clip(board.seats[seat].coins // COIN_STEP, UP_TO_3)
    cdef int spies = access_to(board, seat, SPIES) >= WITH_ANY and cheapest_bribe(board) != 0
    cdef int in_piles = best_offer(summary, seat, board.piled, ALL_SHAPES)
    if board.phase == CHOOSING and board.turn == seat and board.area == SPIES:
        spies = SPY_STATES - 1
    for area in range(SHAPES):
        markets |= (access_to(board, seat, area) >= WITH_ANY and popcount8(board.taken[area]) < MARKET_SPACES) << area
    put3(out, stage, STAGES, best_offer(summary, seat, board.shown, markets), OFFERS, purse, UP_TO_3)
    put4(out, stage, STAGES, in_piles, OFFERS, spies, SPY_STATES, purse >= 2, FLAG)


cdef inline void put_stock(Encoder* out, const Summary* summary, int seat, int stage) noexcept nogil:
    cdef const Board* board = summary.board
    cdef const Seat* own = &board.seats[seat]
    cdef const Prospect* prospect = &summary.prospects[seat]
    cdef int section, size = 0, gold = 0, usable = clip(prospect.usable, UP_TO_11)
    cdef int buyers = clip(buyers_of(board, seat), UP_TO_4), build = highest_bit(possible_builds(board, own))
    cdef int access = min(access_to(board, seat, CIRCLE), <int>WITH_ONE)
    cdef bint is_last = board.year == YEARS - 1, can_build = access != SHUT and build != 0
    for section in range(0, SECTIONS, 2):
        size += own.stock[section] + own.stock[section + 1]
        gold += own.stock[section + 1]
    # The sections that it could build and could not, the same for gold, and the towers that it could found.
    put2(out, stage, STAGES, usable, UP_TO_11)
    put2(out, stage, STAGES, clip(size - prospect.usable, UP_TO_7), UP_TO_7)
    put3(out, stage, STAGES, clip(prospect.usable_gold, UP_TO_4), UP_TO_4, can_build, FLAG)
    put2(out, stage, STAGES, clip(gold - prospect.usable_gold, UP_TO_4), UP_TO_4)
    put3(out, stage, STAGES, clip(prospect.towers - own.tower_count, UP_TO_3), UP_TO_3, can_build, FLAG)
    # Its largest build now, what that would leave, and whether it can pay for the rest.
    put4(out, is_last, FLAG, buyers, UP_TO_4, access, WITH_ONE + 1, build, BUILDS)
    put4(out, is_last, FLAG, buyers, UP_TO_4, access, WITH_ONE + 1, clip(prospect.usable - build, UP_TO_4), UP_TO_4)
    put3(out, is_last, FLAG, purse_of(own.coins) // 2, PURSES // 2, usable, UP_TO_11)


cdef inline void put_rivals(Encoder* out, const Summary* summary, int seat, int stage) noexcept nogil:
    cdef const Board* board = summary.board
    cdef const Prospect* own = &summary.prospects[seat]
    cdef const Prospect* other
    cdef Podium now, later
    cdef int rival, tallest = 0, reach = 0, coins = 0, usable = 0, buyers = 0, towers = board.seats[seat].tower_count
    memset(&now, 0, sizeof(Podium))
    later = now
    for rival in range(board.options.players):
        if rival == seat:
            continue
        other = &summary.prospects[rival]
        enter(&now, board.seats[rival].tower_count)
        enter(&later, other.towers if can_still_build(board, rival) else board.seats[rival].tower_count)
        tallest = max(tallest, other.tallest)
        reach = max(reach, other.tallest_reach if can_still_build(board, rival) else other.tallest)
        coins, usable = max(coins, <int>board.seats[rival].coins), max(usable, other.usable)
        buyers = max(buyers, buyers_of(board, rival))
    # The contests for the most towers and the tallest of all, now and if everyone built their stock.
    put2(out, stage, STAGES, lead_of(towers, now.sizes[0]), LEADS)
    put3(out, stage, STAGES, board.options.players > 2, FLAG, lead_of(own.towers, later.sizes[0]), LEADS)
    put2(out, stage, STAGES, lead_of(own.towers, later.sizes[later.counts[0] == 1]), LEADS)
    put2(out, stage, STAGES, lead_of(own.tallest, tallest), LEADS)
    put2(out, stage, STAGES, lead_of(own.tallest_reach, reach), LEADS)
    put2(out, stage, STAGES, clip(summary.prizes.won[seat][TALLEST], TALLEST_PRIZES), TALLEST_PRIZES)
    put2(out, stage, STAGES, summary.prizes.won[seat][MOST_TOWERS], MOST_TOWERS_PRIZE + 1)
    # The most coins, usable sections and buyers that any rival has.
    put2(out, stage, STAGES, purse_of(coins) // 2, PURSES // 2)
    put3(out, stage, STAGES, clip(usable, UP_TO_7), UP_TO_7, clip(buyers, UP_TO_2), UP_TO_2)
    put2(out, board.year, YEARS, lead_of(buyers_of(board, seat), buyers), LEADS)
