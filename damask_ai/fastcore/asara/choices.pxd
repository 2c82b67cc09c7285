# What the search tries. docs/games/asara.md says what is left out, and why.
from damask_ai.fastcore.asara.building cimport (
    Parts, add_plans, best_add, best_found, build_plan, can_add, can_found, first_tower, parts_of, possible_builds,
    tallest_tower,
)
from damask_ai.fastcore.asara.legal cimport add_sends, affordable, best_cash, cheapest_bribe, is_open, legal_actions
from damask_ai.fastcore.asara.types cimport (
    AREAS, BANK, BRIBE, BUILDING, CHOOSING, CIRCLE, COLOURS, NO_BUYER, PLAN, PLOTS, SEND, SHAPES, SPIES, Board, Seat,
    Tower, best_in, encode, follow_up_of, followed_by, kind_of, second_of, sees_hand, send_alone, third_of,
)
from damask_ai.fastcore.game cimport FULL, Action, ActionList, Breadth, action_list, add
from damask_ai.fastcore.hot cimport hot_void


cdef enum:
    MOST_SENDS = 16   # To one area: a buyer of its colour, or one of fifteen pairs.


# For each colour of buyer, the nearest lower one that the mover cannot tell from it, or -1.
cdef inline void find_twins(const Board* board, int* twins) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef int colour, lower
    for colour in range(COLOURS):
        twins[colour] = -1
        for lower in range(0 if board.face_up[colour] else colour):
            if seat.hand[lower] == seat.hand[colour] and seat.face_down[lower] == seat.face_down[colour]:
                twins[colour] = twins[colour] if board.face_up[lower] else lower


cdef inline bint has_lower_twin(Action send, const int* twins) noexcept nogil:
    cdef int first = second_of(send), second = third_of(send)
    return twins[first] >= 0 or (second != NO_BUYER and twins[second] >= 0 and twins[second] != first)


# The operands worth choosing in an open area. There are none where the choice is not part of the search action.
cdef inline int list_follow_ups(const Board* board, int area, int* operands) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef int index, count = 0, bits = 0
    if area == BANK:
        operands[0] = best_cash(board)
        return 1
    if area <= CIRCLE:
        bits = possible_builds(board, seat) if area == CIRCLE else affordable(board.shown, area, seat.coins)
    for index in range(PLOTS + 1):
        if bits >> index & 1:
            operands[count] = index if area == CIRCLE else best_in(board.shown, area, index)
            count += 1
    return count


# The sends to an open area that have no lower twin, written as if to area 0. Returns their number.
cdef inline int list_distinct_sends(const Board* board, int area, const int* twins, Action* kept) noexcept nogil:
    cdef ActionList sends = action_list(kept, MOST_SENDS)
    cdef int index, count = 0
    cdef Action send
    add_sends(board, area, &sends)
    for index in range(sends.count):
        send = kept[index]
        kept[count] = encode(SEND, 0, second_of(send), third_of(send))
        count += not has_lower_twin(send, twins)
    return count


cdef inline void add_turns(const Board* board, ActionList* actions) noexcept nogil:
    # Areas of one colour allow the same sends, so they are listed once for each colour.
    cdef Action sends[NO_BUYER + 1][MOST_SENDS]
    cdef int send_counts[NO_BUYER + 1]
    cdef int twins[COLOURS]
    cdef int operands[PLOTS]
    cdef Action endings[PLOTS]
    cdef ActionList listed = actions[0]   # A copy, which the compiler can keep in registers.
    cdef int area, colour, count, index, ending
    find_twins(board, twins)
    for colour in range(NO_BUYER + 1):
        send_counts[colour] = -1
    for area in range(AREAS):
        if not is_open(board, &board.seats[board.turn], area):
            continue
        colour = board.colours[area]
        if send_counts[colour] < 0:
            send_counts[colour] = list_distinct_sends(board, area, twins, sends[colour])
        if not send_counts[colour]:
            continue
        count = list_follow_ups(board, area, operands)
        endings[0] = encode(SEND, area, 0, 0)
        for ending in range(count):
            endings[ending] = followed_by(encode(SEND, area, 0, 0), operands[ending])
        for index in range(send_counts[colour]):
            for ending in range(max(count, 1)):
                add(&listed, sends[colour][index] | endings[ending])
    actions.count = listed.count


cdef inline void add_best_choices(const Board* board, ActionList* actions) noexcept nogil:
    cdef int operands[PLOTS]
    cdef int index, shape, colours, cost = cheapest_bribe(board)
    for index in range(list_follow_ups(board, board.area, operands)):
        add(actions, follow_up_of(followed_by(encode(SEND, board.area, 0, 0), operands[index])))
    for shape in range(SHAPES if board.area == SPIES else 0):
        colours = affordable(board.piled, shape, board.seats[board.turn].coins - cost)
        for index in range(COLOURS):
            if colours >> index & 1:
                add(actions, encode(BRIBE, cost, best_in(board.piled, shape, index), 0))


# A plan adds only to the tallest tower of each colour. These single steps lead to every other build.
cdef inline void add_side_steps(const Board* board, const Parts* parts, int colour, ActionList* actions) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef const Tower* towers = board.towers + first_tower(board, board.turn)
    cdef int number, tallest, tried, to_build = board.to_build
    cdef bint can_split = to_build >= 2 and parts.middles[colour] >= 2
    if parts.middles[colour] and to_build >= 3 and (seat.heights[colour] or parts.ends[colour] >= 2):
        if can_found(parts[0], colour, to_build):
            add(actions, best_found(seat, colour))
    if not can_add(parts[0], colour, to_build):
        return
    tallest, tried = tallest_tower(board, colour), (not can_split) << seat.heights[colour]
    for number in range(seat.tower_count):
        if towers[number].colour == colour and number != tallest and not tried >> towers[number].height & 1:
            tried |= 1 << towers[number].height
            add(actions, best_add(seat, colour, number))


cdef inline hot_void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Parts parts
    cdef int colour
    if board.phase == BUILDING:
        parts = parts_of(&board.seats[board.turn])
        add_plans(&parts, COLOURS - 1, board.to_build, 0, actions)
        for colour in range(COLOURS if breadth == FULL else 0):
            add_side_steps(board, &parts, colour, actions)
    elif board.phase == CHOOSING:
        add_best_choices(board, actions)
    elif sees_hand(board, board.turn):
        add_turns(board, actions)
    else:
        legal_actions(board, actions)


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    cdef Board after
    if kind_of(action) == PLAN:
        after = (<const Board*>state)[0]
        build_plan(&after, action, steps)
    elif kind_of(action) == SEND and follow_up_of(action):
        add(steps, send_alone(action))
        add(steps, follow_up_of(action))
    else:
        add(steps, action)
