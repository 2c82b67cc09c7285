# What a stock can be built into, and the building of it.
from libc.string cimport memmove

from damask_ai.fastcore.asara.types cimport (
    ADD, BASE, CIRCLE, COLOURS, FOUND, PLAN, PLOTS, TOWERS, TRUNK, TURRET, WINDOW, Board, Seat, Tower, added_in,
    best_in, colour_of, count_in, encode, first_of, founded_in, kind_of, plan_part, second_of, shape_of,
)
from damask_ai.fastcore.game cimport Action, ActionList, add, require


# A stock, as far as building can tell.
cdef struct Parts:
    int ends[COLOURS]      # Matched bases and turrets.
    int middles[COLOURS]   # Trunks and windows.
    int standing           # A bit for each colour of which the seat has a tower.


cdef inline Parts parts_of(const Seat* seat) noexcept nogil:
    cdef Parts parts
    cdef int colour
    parts.standing = 0
    for colour in range(COLOURS):
        parts.ends[colour] = min(count_in(seat.stock, BASE, colour), count_in(seat.stock, TURRET, colour))
        parts.middles[colour] = count_in(seat.stock, TRUNK, colour) + count_in(seat.stock, WINDOW, colour)
        parts.standing |= (seat.heights[colour] != 0) << colour
    return parts


# A bit for each number of sections, from 0 to 7, that can be used exactly.
cdef inline int usable_counts(const Parts* parts) noexcept nogil:
    cdef int colour, own, before, count, counts = 1
    for colour in range(COLOURS):
        if not parts.ends[colour] and not (parts.middles[colour] and parts.standing >> colour & 1):
            continue
        own = (2 << min(2 * parts.ends[colour] + parts.middles[colour], <int>PLOTS)) - 1
        own &= 0x55 if not parts.middles[colour] else 0xFF if parts.standing >> colour & 1 else 0xFD
        before = counts
        for count in range(1, PLOTS + 1):
            counts |= (own >> count & 1) * before << count
    return counts & 0xFF


cdef inline bint can_found(Parts parts, int colour, int to_build) noexcept nogil:
    if to_build < 2 or not parts.ends[colour]:
        return False
    parts.ends[colour] -= 1
    parts.standing |= 1 << colour
    return usable_counts(&parts) >> (to_build - 2) & 1


cdef inline bint can_add(Parts parts, int colour, int to_build) noexcept nogil:
    if not parts.middles[colour] or not parts.standing >> colour & 1:
        return False
    parts.middles[colour] -= 1
    return usable_counts(&parts) >> (to_build - 1) & 1


# The cost of the cheapest empty plot for so many sections; above PLOTS if there is none.
cdef inline int plot_for(const Board* board, int count) noexcept nogil:
    while board.taken[<int>CIRCLE] >> (count - 1) & 1:
        count += 1
    return count


# A bit for each `build` that the seat could choose.
cdef inline int possible_builds(const Board* board, const Seat* seat) noexcept nogil:
    cdef int dearest = min(<int>seat.coins, <int>PLOTS)
    while dearest and board.taken[<int>CIRCLE] >> (dearest - 1) & 1:
        dearest -= 1
    if not dearest:
        return 0
    cdef Parts parts = parts_of(seat)
    return usable_counts(&parts) & ((2 << dearest) - 2)


cdef inline int highest_bit(int bits) noexcept nogil:
    cdef int place = 0
    while bits >> (place + 1):
        place += 1
    return place


cdef inline int first_tower(const Board* board, int seat) noexcept nogil:
    cdef int earlier, count = 0
    for earlier in range(seat):
        count += board.seats[earlier].tower_count
    return count


# The number of the mover's first tower that has the colour and its greatest height.
cdef inline int tallest_tower(const Board* board, int colour) noexcept nogil:
    cdef const Tower* towers = &board.towers[first_tower(board, board.turn)]
    cdef int number = 0
    while towers[number].colour != colour or towers[number].height != board.seats[board.turn].heights[colour]:
        number += 1
    return number


cdef inline Action best_found(const Seat* seat, int colour) noexcept nogil:
    return encode(FOUND, best_in(seat.stock, BASE, colour), best_in(seat.stock, TURRET, colour), 0)


# Trunks and windows in a stock differ only in looks, so gold decides.
cdef inline Action best_add(const Seat* seat, int colour, int tower) noexcept nogil:
    cdef int trunk = best_in(seat.stock, TRUNK, colour), window = best_in(seat.stock, WINDOW, colour)
    return encode(ADD, trunk if seat.stock[trunk] and trunk & 1 >= window & 1 else window, tower, 0)


cdef inline void raise_tower(Board* board, Tower* tower, int section) noexcept nogil:
    cdef Seat* seat = &board.seats[board.turn]
    require(seat.stock[section] and board.to_build, "a built section comes from the stock, and was paid for")
    require(tower.seat == board.turn and tower.colour == colour_of(section), "a tower has one owner and one colour")
    seat.stock[section] -= 1
    tower.windows |= (shape_of(section) == WINDOW) << tower.height
    tower.gold |= (section & 1) << tower.height
    tower.height += 1
    seat.heights[tower.colour] = max(<int>seat.heights[tower.colour], <int>tower.height)
    seat.gold += section & 1
    seat.prestige += 1
    board.to_build -= 1


# A FOUND or an ADD. It does not end the turn.
cdef inline void build_step(Board* board, Action step) noexcept nogil:
    cdef Seat* seat = &board.seats[board.turn]
    cdef int place = first_tower(board, board.turn)
    if kind_of(step) == ADD:
        raise_tower(board, &board.towers[place + second_of(step)], first_of(step))
        return
    require(board.tower_count < TOWERS, "there are no more towers than bases")
    place += seat.tower_count
    memmove(board.towers + place + 1, board.towers + place, (board.tower_count - place) * sizeof(Tower))
    board.towers[place] = Tower(seat=board.turn, colour=colour_of(first_of(step)), height=0, windows=0, gold=0)
    board.tower_count += 1
    seat.tower_count += 1
    raise_tower(board, &board.towers[place], first_of(step))
    raise_tower(board, &board.towers[place], second_of(step))


# It does not end the turn. `steps`, unless NULL, gets the legal actions that the plan stands for.
cdef inline void build_plan(Board* board, Action plan, ActionList* steps) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef Action step
    cdef int colour, done
    for colour in range(COLOURS):
        for done in range(founded_in(plan, colour) + added_in(plan, colour)):
            if done < founded_in(plan, colour):
                step = best_found(seat, colour)
            else:
                step = best_add(seat, colour, tallest_tower(board, colour))
            build_step(board, step)
            if steps:
                add(steps, step)


# Completes `plan` in each way that uses `left` sections of the colours up to `colour`, until the list is full.
# Dear colours and new towers come first.
cdef inline void add_plans(const Parts* parts, int colour, int left, Action plan, ActionList* plans) noexcept nogil:
    cdef int founded, added, most
    if not left and plans.count < plans.capacity:
        add(plans, encode(PLAN, 0, 0, 0) | plan)
    if not left or colour < 0 or plans.count == plans.capacity:
        return
    for founded in range(min(parts.ends[colour], left // 2), -1, -1):
        most = min(parts.middles[colour], left - 2 * founded) if founded or parts.standing >> colour & 1 else 0
        for added in range(most, -1, -1):
            add_plans(parts, colour - 1, left - 2 * founded - added, plan | plan_part(colour, founded, added), plans)
