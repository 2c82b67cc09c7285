# What the policy sees of an action: where it goes, what its buyers cost the hand, and what it brings.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.asara.summary cimport Summary, summarise, rivals_in
from damask_ai.fastcore.asara.building cimport highest_bit, plot_for, possible_builds
from damask_ai.fastcore.asara.features cimport set_up_sample
from damask_ai.fastcore.asara.legal cimport best_cash, cheapest_bribe
from damask_ai.fastcore.asara.scales cimport (
    BUILDS, LEADS, PURSES, SHORT_HANDS, STAGES, UP_TO_3, UP_TO_7, lead_of, purse_of, stage_of,
)
from damask_ai.fastcore.asara.types cimport (
    AREAS, BANK, BRIBE, BUILD, BUY, CALIPH, CIRCLE, COFFER, COLOURS, FOUND, NO_BUYER, PLAN, PLOTS, PRICES, SEND, SHAPES,
    SPIES, TRUNK, TURRET, WINDOW, YEARS, Board, Seat, added_in, colour_of, count_in, encode, first_of, follow_up_of,
    founded_in, kind_of, second_of, shape_of, third_of,
)
from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList
from damask_ai.fastcore.hot cimport hot_void


# The category of an action is its area, or one of these.
cdef enum:
    A_BRIBE = AREAS
    A_PLAN, A_BUILD_STEP, CATEGORIES

# How an action enters its area.
cdef enum:
    OPENING, MATCHING, AS_PAIR, NO_SEND, ENTRIES

# How much the mover needs a section.
cdef enum:
    LONE_MIDDLE       # It has no tower to join.
    USEFUL_MIDDLE
    MATCHED_END       # Its match is in stock,
    MATCHABLE_END     # on show,
    UNMATCHED_END     # or neither.
    SPARE_END         # The stock already has one without a match.
    NEEDS

# Numbers of buckets.
cdef enum:
    BUYER_COSTS = UP_TO_3 * UP_TO_3   # The buyers of its colour in the hand, and the demand for that colour.
    SERVICES = CALIPH - BANK + 1      # The bank, the spies and the caliph.
    TERMS = 11                        # Of `terms_at`.

# What is the same for all of the mover's actions.
cdef struct Outlook:
    const Board* board
    const Seat* seat
    int stage
    int usable
    int largest_build
    int leads[COLOURS]       # At everyone's reach; LEADS if the mover could not build the colour at all.
    int demands[COLOURS]     # For each colour of buyer: the areas that have it, with the circle counted twice.


cdef inline void take_outlook(const Board* board, Outlook* outlook) noexcept nogil:
    cdef Summary summary
    cdef int colour, area, reach, rival
    summarise(board, &summary)
    outlook.board = board
    outlook.seat = &board.seats[board.turn]
    outlook.stage = stage_of(board, board.turn)
    outlook.usable = summary.prospects[board.turn].usable
    outlook.largest_build = highest_bit(possible_builds(board, outlook.seat))
    for colour in range(COLOURS):
        reach = summary.prospects[board.turn].reach[colour]
        rival = rivals_in(&summary, board.turn, colour, True).sizes[0]
        outlook.leads[colour] = lead_of(reach, rival) if reach else LEADS
        outlook.demands[colour] = 0
        for area in range(<int>CALIPH):
            outlook.demands[colour] += (board.colours[area] == colour) * (1 + (area == CIRCLE))


cdef inline int need_for(const Outlook* outlook, int section) noexcept nogil:
    cdef int shape = shape_of(section), colour = colour_of(section)
    if shape == TRUNK or shape == WINDOW:
        return USEFUL_MIDDLE if outlook.leads[colour] != LEADS else LONE_MIDDLE
    cdef int spare = count_in(outlook.seat.stock, shape, colour) - count_in(outlook.seat.stock, TURRET - shape, colour)
    if spare:
        return MATCHED_END if spare < 0 else SPARE_END
    return MATCHABLE_END if count_in(outlook.board.shown, TURRET - shape, colour) else UNMATCHED_END


cdef inline int buyer_cost(const Outlook* outlook, int colour) noexcept nogil:
    if colour >= COLOURS:
        return 0
    return clip(outlook.seat.hand[colour], UP_TO_3) * UP_TO_3 + clip(outlook.demands[colour], UP_TO_3)


# How good the bank, the spies or the caliph is just now.
cdef inline int terms_at(const Board* board, int area) noexcept nogil:
    if area == CALIPH:
        return board.patron == board.turn
    return best_cash(board) // 2 if area == BANK else cheapest_bribe(board)


# Returns the number of features that there are.
cdef inline int describe_action(const Outlook* outlook, Action action, uint16_t* features) noexcept nogil:
    cdef const Board* board = outlook.board
    cdef Encoder out = encoder(features, 1)
    cdef Action choice = follow_up_of(action) if kind_of(action) == SEND else action
    cdef int kind = kind_of(choice), category = board.area, entry = NO_SEND, first = 0, second = 0
    cdef int section = 0, need = 0, colour = 0, coins = outlook.seat.coins, built = 0
    cdef int lead, added, buyers = outlook.seat.hand_size
    cdef bint is_purchase = kind == BUY or kind == BRIBE
    if kind_of(action) == SEND:
        category = first_of(action)
        entry = AS_PAIR if third_of(action) != NO_BUYER else board.colours[category] != NO_BUYER
        first, second = buyer_cost(outlook, second_of(action)), buyer_cost(outlook, third_of(action))
    elif kind == BRIBE or kind >= FOUND:
        category = A_BRIBE if kind == BRIBE else A_PLAN if kind == PLAN else A_BUILD_STEP
    if is_purchase:
        section = first_of(choice) if kind == BUY else second_of(choice)
        need, colour = need_for(outlook, section), colour_of(section)
        coins -= PRICES[colour] + (first_of(choice) if kind == BRIBE else 0)
    elif kind == BUILD:
        built = first_of(choice)
        coins -= plot_for(board, built)
    memset(features, 0, ACTION_WIDTH * sizeof(uint16_t))
    # Where it goes, and the coins that it leaves.
    out.enabled = kind != PLAN
    put3(&out, category, CATEGORIES, entry, ENTRIES, outlook.stage, STAGES)
    put3(&out, category, CATEGORIES, purse_of(coins) // 2, PURSES // 2, clip(buyers, SHORT_HANDS), SHORT_HANDS)
    # What a single buyer, or a pair, costs the hand.
    out.enabled = entry < AS_PAIR
    put3(&out, category, CATEGORIES, entry, AS_PAIR, first, BUYER_COSTS)
    out.enabled = entry == AS_PAIR
    put2(&out, max(first, second), BUYER_COSTS, min(first, second), BUYER_COSTS)
    # The section that it buys.
    out.enabled = is_purchase
    put3(&out, need, NEEDS, section & 1, FLAG, outlook.stage, STAGES)
    put3(&out, need, NEEDS, colour, COLOURS, board.year, YEARS)
    need, lead = min(need, <int>MATCHABLE_END), outlook.leads[colour]
    put4(&out, need, MATCHABLE_END + 1, board.year == YEARS - 1, FLAG, colour, COLOURS, lead, LEADS + 1)
    put3(&out, shape_of(section), SHAPES, colour, COLOURS, section & 1, FLAG)
    # The size of its build, and what it overpays for the plot.
    out.enabled = kind == BUILD
    put3(&out, built, BUILDS, outlook.largest_build - built, BUILDS, outlook.stage, STAGES)
    put3(&out, outlook.usable > built, FLAG, plot_for(board, built) - built if built else 0, PLOTS, built, BUILDS)
    # The stock that waits to be built.
    out.enabled = not is_purchase and kind != PLAN
    put3(&out, category, CATEGORIES, clip(outlook.usable, UP_TO_7), UP_TO_7, clip(buyers, UP_TO_3), UP_TO_3)
    out.enabled = category == CALIPH or category == BANK or category == SPIES
    put2(&out, category - BANK, SERVICES, terms_at(board, category), TERMS)
    # What a plan builds in each colour.
    for colour in range(COLOURS):
        out.enabled = kind == PLAN and (founded_in(choice, colour) or added_in(choice, colour))
        added, lead = clip(added_in(choice, colour), UP_TO_3), outlook.leads[colour]
        put3(&out, founded_in(choice, colour), UP_TO_3, added, UP_TO_3, lead, LEADS + 1)
    return out.base


cdef inline hot_void action_features(const void* state, const ActionList* actions, uint16_t* features) noexcept nogil:
    cdef Outlook outlook
    cdef int index
    take_outlook(<const Board*>state, &outlook)
    for index in range(actions.count):
        describe_action(&outlook, actions.items[index], &features[index * ACTION_WIDTH])


cdef inline int count_action_features() noexcept:
    cdef Board board
    cdef Outlook outlook
    cdef uint16_t found[ACTION_WIDTH]
    set_up_sample(&board)
    take_outlook(&board, &outlook)
    return describe_action(&outlook, encode(SEND, COFFER, 0, NO_BUYER), found)
