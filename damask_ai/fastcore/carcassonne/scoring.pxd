# What features pay, in play and at the end.
from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memcpy

from damask_ai.fastcore.carcassonne.joining cimport is_complete, terrain_of
from damask_ai.fastcore.carcassonne.sets cimport count_common, insert, popcount
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BIG_SLOT, BOOSTED, CHOOSING_PIECE, CITY, CLOISTER, CLOISTERS, FIELD, FOLLOWER, GOODS, PIG_SLOT, SEATS,
    SHIELD_SHIFT, TERRAINS, TILE_SEGMENTS, Board, Feature, Seat,
)


cdef enum:
    MOST_HELD = SEATS * (BIG_SLOT + 1)
    MOST_COMPLETED = TILE_SEGMENTS + CLOISTERS
    GOODS_PART = TERRAINS
    PARTS = TERRAINS + 1
    GOODS_POINTS = 10
    FIELD_POINTS = 3       # For each completed city beside the field,
    PIG_FIELD_POINTS = 4   # and with the seat's own pig.


cdef inline int strength_of(uint32_t strengths, int seat) noexcept nogil:
    return strengths >> 4 * seat & 15


# A bit for each seat that has the greatest strength, if that is at least 1.
cdef inline int leaders_of(uint32_t strengths) noexcept nogil:
    cdef uint32_t top = 1
    cdef int leaders = 0, bit = 1
    while strengths:
        leaders = bit if strengths & 15 > top else leaders | bit if strengths & 15 == top else leaders
        top = max(top, strengths & 15)
        strengths >>= 4
        bit <<= 1
    return leaders


cdef inline int goods_on(const Feature* feature, int good) noexcept nogil:
    return feature.marks >> 4 * good & 15


# Tiles and shields; for a field, completed cities.
cdef inline int extent(const Board* board, const Feature* feature) noexcept nogil:
    if terrain_of(feature) == CLOISTER:
        return 9 - feature.gaps
    if terrain_of(feature) == FIELD:
        return count_common(feature.members, board.completed)
    return popcount(feature.members) + (feature.marks >> SHIELD_SHIFT)


# For each of its extent, once it is complete.
cdef inline int full_rate(const Feature* feature) noexcept nogil:
    return 1 + (terrain_of(feature) == CITY) + (feature.flags & BOOSTED != 0)


cdef inline int points_of(const Board* board, const Feature* feature) noexcept nogil:
    cdef int size = extent(board, feature)
    if terrain_of(feature) == FIELD:
        return FIELD_POINTS * size
    if feature.gaps:
        return 0 if feature.flags & BOOSTED else size
    # A city of two tiles has no shield.
    return board.small_city_points if terrain_of(feature) == CITY and size == 2 else full_rate(feature) * size


cdef inline bint stands_on(const Board* board, int seat, int slot, int name) noexcept nogil:
    return board.seats[seat].slots[slot] and board.roots[board.seats[seat].slots[slot] - 1] == name


# To one of the feature's leaders.
cdef inline int payment(const Board* board, int name, int seat) noexcept nogil:
    cdef const Feature* feature = &board.features[name]
    if stands_on(board, seat, PIG_SLOT, name):
        return PIG_FIELD_POINTS * extent(board, feature)
    return points_of(board, feature)


cdef inline int add_once(uint16_t* names, int count, int name) noexcept nogil:
    cdef int index
    for index in range(count):
        if names[index] == name:
            return count
    names[count] = name
    return count + 1


# The features that hold a follower.
cdef inline int list_held(const Board* board, uint16_t* names) noexcept nogil:
    cdef int seat, slot, count = 0
    for seat in range(board.players):
        for slot in range(BIG_SLOT + 1):
            if board.seats[seat].slots[slot]:
                count = add_once(names, count, board.roots[board.seats[seat].slots[slot] - 1])
    return count


# The cities and roads that the newest tile has completed, and the completed cloisters that are still held.
cdef inline int list_completed(const Board* board, uint16_t* names) noexcept nogil:
    cdef const Feature* feature
    cdef int index, count = 0
    for index in range(board.tiles[board.tile_count - 1].first, board.segment_count):
        feature = &board.features[board.roots[index]]
        if is_complete(feature) and terrain_of(feature) != CLOISTER:
            count = add_once(names, count, board.roots[index])
    for index in range(board.cloister_count):
        feature = &board.features[board.cloisters[index].feature]
        if feature.strengths and not feature.gaps:
            count = add_once(names, count, board.cloisters[index].feature)
    return count


cdef inline void settle(Board* board, int name) noexcept nogil:
    cdef Feature* feature = &board.features[name]
    cdef int index, seat, leaders = leaders_of(feature.strengths)
    if terrain_of(feature) == CITY:
        insert(&board.completed, name)
        for index in range(GOODS):
            board.seats[board.seat].goods[index] += goods_on(feature, index)
    for seat in range(board.players):
        if leaders >> seat & 1:
            board.seats[seat].points[terrain_of(feature)] += points_of(board, feature)
        # A builder is never without a follower of its own seat.
        for index in range(PIG_SLOT if strength_of(feature.strengths, seat) else 0):
            if stands_on(board, seat, index, name):
                board.seats[seat].slots[index] = 0
                board.seats[seat].supply[piece_in(index)] += 1
    feature.strengths = 0


cdef inline int piece_in(int slot) noexcept nogil:
    return FOLLOWER if slot < BIG_SLOT else BIG + slot - BIG_SLOT


cdef inline void settle_completed(Board* board) noexcept nogil:
    cdef uint16_t names[MOST_COMPLETED]
    cdef int index
    for index in range(list_completed(board, names)):
        settle(board, names[index])


# While a piece is awaited, the board is judged as if the mover passed. `spare` is room for that.
cdef inline const Board* settled(const void* state, Board* spare) noexcept nogil:
    if (<const Board*>state).phase != CHOOSING_PIECE:
        return <const Board*>state
    memcpy(spare, state, sizeof(Board))
    settle_completed(spare)
    return spare


# How many more tokens of a good the seat has than any other.
cdef inline int goods_lead(const Board* board, int seat, int good) noexcept nogil:
    cdef int other, most = 0
    for other in range(board.players):
        most = max(most, <int>board.seats[other].goods[good]) if other != seat else most
    return board.seats[seat].goods[good] - most


cdef inline int goods_points(const Board* board, int seat) noexcept nogil:
    cdef int good, points = 0
    for good in range(GOODS):
        if board.seats[seat].goods[good] and goods_lead(board, seat, good) >= 0:
            points += GOODS_POINTS
    return points


# Each seat's score as if the game ended now, by terrain and then for goods.
cdef struct Scores:
    int parts[SEATS][PARTS]
    int totals[SEATS]


cdef inline void score(const Board* board, Scores* scores) noexcept nogil:
    cdef uint16_t names[MOST_HELD]
    cdef const Feature* feature
    cdef int index, seat, leaders
    for seat in range(board.players):
        for index in range(TERRAINS):
            scores.parts[seat][index] = board.seats[seat].points[index]
        scores.parts[seat][GOODS_PART] = goods_points(board, seat)
    for index in range(list_held(board, names)):
        feature = &board.features[names[index]]
        leaders = leaders_of(feature.strengths)
        for seat in range(board.players):
            if leaders >> seat & 1:
                scores.parts[seat][terrain_of(feature)] += payment(board, names[index], seat)
    for seat in range(board.players):
        scores.totals[seat] = 0
        for index in range(PARTS):
            scores.totals[seat] += scores.parts[seat][index]


cdef inline int spare_followers(const Seat* seat) noexcept nogil:
    return seat.supply[FOLLOWER] + seat.supply[BIG]
