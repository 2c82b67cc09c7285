# What the policy sees of an action: where it goes, what its buyers cost the hand, and what it brings.

cdef enum:
    DEEDS = 12    # The areas; then a bribe, a plan, and a single step of a build.
    NEEDS = 6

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
    cdef Survey survey
    cdef int colour, area, reach, rival
    take_survey(board, &survey)
    outlook.board = board
    outlook.seat = &board.seats[board.turn]
    outlook.stage = stage_of(board, board.turn)
    outlook.usable = survey.prospects[board.turn].usable
    outlook.largest_build = highest_bit(possible_builds(board, outlook.seat))
    for colour in range(COLOURS):
        reach = survey.prospects[board.turn].reach[colour]
        rival = rivals_in(&survey, board.turn, colour, True).sizes[0]
        outlook.leads[colour] = lead_of(reach, rival) if reach else LEADS
        outlook.demands[colour] = 0
        for area in range(<int>CALIPH):
            outlook.demands[colour] += (board.colours[area] == colour) * (1 + (area == CIRCLE))


# 0 and 1: a middle without, or with, a tower to join. 2 to 5: an end that matches one in stock, that could be
# matched from the market, that could not, or that is a second spare one.
cdef inline int need_for(const Outlook* outlook, int section) noexcept nogil:
    cdef int shape = shape_of(section), colour = colour_of(section)
    if shape == TRUNK or shape == WINDOW:
        return outlook.leads[colour] != LEADS
    cdef int spare = count_in(outlook.seat.stock, shape, colour) - count_in(outlook.seat.stock, TURRET - shape, colour)
    return 2 if spare < 0 else 5 if spare else 3 if count_in(outlook.board.shown, TURRET - shape, colour) else 4


cdef inline int buyer_cost(const Outlook* outlook, int colour) noexcept nogil:
    return 0 if colour >= COLOURS else upto(outlook.seat.hand[colour], 3) * 4 + min(outlook.demands[colour], 3)


# How good the bank, the spies or the caliph is just now.
cdef inline int terms_at(const Board* board, int area) noexcept nogil:
    if area == CALIPH:
        return board.patron == board.turn
    return best_cash(board) // 2 if area == BANK else cheapest_bribe(board)


# Returns the number of features that there are.
cdef int describe_action(const Outlook* outlook, Action action, uint16_t* features) noexcept nogil:
    cdef const Board* board = outlook.board
    cdef Encoder out = encoder(features, 1)
    cdef Action choice = sequel_of(action) if kind_of(action) == SEND else action
    cdef int kind = kind_of(choice), deed = board.area, way = 3, first = 0, second = 0
    cdef int section = 0, need = 0, colour = 0, coins = outlook.seat.coins, built = 0, lead
    cdef bint is_purchase = kind == BUY or kind == BRIBE
    if kind_of(action) == SEND:
        deed, way = first_of(action), 2 if third_of(action) != NO_BUYER else board.colours[first_of(action)] != NO_BUYER
        first, second = buyer_cost(outlook, second_of(action)), buyer_cost(outlook, third_of(action))
    elif kind == BRIBE or kind >= FOUND:
        deed = AREAS if kind == BRIBE else AREAS + 1 if kind == PLAN else AREAS + 2
    if is_purchase:
        section = first_of(choice) if kind == BUY else second_of(choice)
        need, colour = need_for(outlook, section), colour_of(section)
        coins -= PRICES[colour] + (first_of(choice) if kind == BRIBE else 0)
    elif kind == BUILD:
        built = first_of(choice)
        coins -= plot_for(board, built)
    memset(features, 0, ACTION_WIDTH * sizeof(uint16_t))
    out.enabled = kind != PLAN
    put3(&out, deed, DEEDS, way, 4, outlook.stage, STAGES)
    put3(&out, deed, DEEDS, purse_of(coins) // 2, PURSES // 2, min(<int>outlook.seat.hand_size, 5), 6)
    out.enabled = way < 2
    put3(&out, deed, DEEDS, way, 2, first, 16)
    out.enabled = way == 2
    put2(&out, max(first, second), 16, min(first, second), 16)
    out.enabled = is_purchase
    put3(&out, need, NEEDS, section & 1, 2, outlook.stage, STAGES)
    put3(&out, need, NEEDS, colour, COLOURS, board.year, YEARS)
    put3(&out, min(need, 3) * 2 + (board.year == YEARS - 1), 8, colour, COLOURS, outlook.leads[colour], LEADS + 1)
    put2(&out, shape_of(section), SHAPES, colour * 2 + (section & 1), KINDS_OF_SHAPE)
    out.enabled = kind == BUILD
    put3(&out, built, PLOTS + 1, outlook.largest_build - built, PLOTS + 1, outlook.stage, STAGES)
    put3(&out, outlook.usable > built, 2, plot_for(board, built) - built if built else 0, PLOTS, built, PLOTS + 1)
    out.enabled = not is_purchase and kind != PLAN
    put3(&out, deed, DEEDS, min(outlook.usable, 7), 8, min(<int>outlook.seat.hand_size, 3), 4)
    out.enabled = deed == CALIPH or deed == BANK or deed == SPIES
    put2(&out, deed - BANK, 3, terms_at(board, deed), 11)
    for colour in range(COLOURS):
        out.enabled = kind == PLAN and (founded_in(choice, colour) or added_in(choice, colour))
        lead = outlook.leads[colour]
        put3(&out, founded_in(choice, colour), 4, min(added_in(choice, colour), 3), 4, lead, LEADS + 1)
    return out.base


cdef void action_features(const void* state, const ActionList* actions, uint16_t* features) noexcept nogil:
    cdef Outlook outlook
    cdef int index
    take_outlook(<const Board*>state, &outlook)
    for index in range(actions.count):
        describe_action(&outlook, actions.items[index], &features[index * ACTION_WIDTH])


cdef int count_action_features() noexcept:
    cdef Board board
    cdef Outlook outlook
    cdef uint16_t found[ACTION_WIDTH]
    set_up_sample(&board)
    take_outlook(&board, &outlook)
    return describe_action(&outlook, encode(SEND, COFFER, 0, NO_BUYER), found)
