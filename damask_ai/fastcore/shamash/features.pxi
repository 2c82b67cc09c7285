# What the network sees. Cards are described by their values, never by their ids, so that one network serves any
# table of cards.
#
# The value sees the cards that either seat had seen before the last deed, and who is following each. The others
# are equally likely to be anywhere that is left, so naming them would add only the luck of one determinization.
# A card that the last deed has just shown counts as unknown but followed: the network learns what looking is worth.
# The policy sees only what the mover knows.

cdef enum:
    GOALS = 7 * 3 * 3          # Measure, relation, and whether the target is below, at or above the usual one.
    FACES = MOST_CANDLES + 2   # Candles, or unknown.
    POINTS = 16
    TURNS = 16
    WATCHERS = 4               # Bit 0: the seat follows the card. Bit 1: its rival does.
    HAND_SHAPES = 70           # The ways to hold up to four cards of four kinds.
    FEATURE_VERSION = 1

# Where a card is, for the seat that is judged.
cdef enum:
    OWN_HAND, RIVAL_HAND, OWN_HANDLE, RIVAL_HANDLE, MIDDLE, OPEN, ANYWHERE, PLACES

cdef int[7] USUAL_TARGETS = [8, 0, 0, 2, 3, 1, 1]
cdef uint8_t SHAPES[HAND + 1][HAND + 1][HAND + 1][HAND + 1]

cdef struct Sight:
    const Board* board
    int seat
    int known                  # Cards.
    int tracked[SEATS]         # The seat's first.
    bint pooled


cdef void number_shapes() noexcept:
    cdef int a, b, c, d, count = 0
    for a in range(HAND + 1):
        for b in range(HAND + 1 - a):
            for c in range(HAND + 1 - a - b):
                for d in range(HAND + 1 - a - b - c):
                    SHAPES[a][b][c][d] = count
                    count += 1


cdef inline int shape_of(const Sums* sums) noexcept nogil:
    return SHAPES[sums.counts[0]][sums.counts[1]][sums.counts[2]][sums.counts[3]]


cdef inline int goal_of(const Card* card) noexcept nogil:
    return (card.measure * 3 + card.relation) * 3 + upto(card.target - USUAL_TARGETS[card.measure] + 1, 2)


# How much more a card earns lit than held.
cdef inline int swing_of(const Card* card) noexcept nogil:
    return upto(card.lit - card.hand + 6, 12)


cdef inline Sight sight_of(const Board* board, int seat, bint pooled) noexcept nogil:
    cdef Sight sight
    sight.board, sight.seat, sight.pooled = board, seat, pooled
    sight.tracked[0], sight.tracked[1] = board.truth.tracked[seat], board.truth.tracked[1 - seat]
    sight.known = board.truth.seen_before if pooled else sight.tracked[0]
    return sight


# A seat alone cannot tell whether its rival follows a card that it does not follow itself, except on the table.
cdef inline int watchers_of(const Sight* sight, int card) noexcept nogil:
    cdef int own = sight.tracked[0] >> card & 1
    return own | (sight.tracked[1] >> card & (own | sight.pooled)) << 1


cdef inline int lookers_at(const Board* board, int seat, int slot) noexcept nogil:
    return board.shared.looked[seat] >> slot & 1 | (board.shared.looked[1 - seat] >> slot & 1) << 1


cdef inline int place_of(int seat, int slot) noexcept nogil:
    if not COVERED >> slot & 1:
        return OPEN
    return MIDDLE if slot == CENTRE else OWN_HANDLE if slot == handle_of(seat) else RIVAL_HANDLE


# NULL if it is unknown.
cdef inline const Card* known_card(const Sight* sight, int card) noexcept nogil:
    if sight.known >> card & 1:
        return &sight.board.options.cards[card]
    return NULL


cdef inline const Card* card_in(const Sight* sight, int slot) noexcept nogil:
    return known_card(sight, sight.board.layout.slots[slot])


cdef inline int face_of(const Card* card) noexcept nogil:
    return card.candles if card else FACES - 1


# Each card shares these groups. `card` is NULL if it is unknown.
cdef inline void put_card(Encoder* out, int base, const Card* card, int place, int watchers, int time) noexcept nogil:
    out.base = base
    put3(out, place * WATCHERS + watchers, PLACES * WATCHERS, face_of(card), FACES, time, 6)
    out.enabled = card != NULL
    put2(out, place, PLACES, goal_of(card) if card else 0, GOALS)
    out.enabled = card != NULL and (place <= RIVAL_HAND or place >= OPEN)
    put3(out, min(place, 2), 3, card.candles if card else 0, FACES - 1, swing_of(card) if card else 0, 13)
    out.enabled = True


cdef inline void put_cards(Encoder* out, const Sight* sight) noexcept nogil:
    cdef const Board* board = sight.board
    cdef const Card* cards = &board.options.cards[0]
    cdef int side, slot, card, left, base = out.base
    # The last two turns of the draft stand apart, since they have the last word on what lies where.
    cdef int turn = turn_of(board.shared.deed_count), time = turn // 3 if turn < 6 else min(turn - 4, 4) + (turn > 10)
    for side in range(SEATS):
        left = board.layout.hands[sight.seat ^ side]
        while left:
            card, left = LOWEST_BITS[left], left & (left - 1)
            put_card(out, base, known_card(sight, card), side, watchers_of(sight, card), time)
    left = board.shared.occupied & ~untouched_open(&board.shared)
    while left:
        slot, left = LOWEST_BITS[left], left & (left - 1)
        put_card(out, base, card_in(sight, slot), place_of(sight.seat, slot), lookers_at(board, sight.seat, slot), time)
    left = EVERY & ~sight.known
    while left:
        card, left = LOWEST_BITS[left], left & (left - 1)
        put_card(out, base, &cards[card], ANYWHERE, 0, time)


cdef inline void put_side(
    Encoder* out, const Sight* sight, int seat, const Sums* held, const Sums* played
) noexcept nogil:
    cdef const Board* board = sight.board
    cdef const Card* own = card_in(sight, handle_of(seat))
    cdef int unknown = BIT_COUNTS[board.layout.hands[seat] & ~sight.known], turn = turn_of(board.shared.deed_count)
    cdef int is_first = board.options.lighting_first == seat, is_next = board.shared.seat == seat
    cdef bint lighting = board.shared.stage == LIGHTING
    cdef int gap = 0, brightest = MOST_CANDLES
    while brightest and not held.counts[brightest]:
        brightest -= 1
    put3(out, shape_of(held), HAND_SHAPES, is_next if lighting else is_first, 2, lighting, 2)
    put2(out, upto(held.candles + played.candles, 11), 12, unknown, HAND + 1)
    out.enabled = lighting
    put(out, shape_of(played), HAND_SHAPES)
    put3(out, upto(board.shared.total + brightest - 5, 4), 5, is_next, 2, board.shared.hand_sizes[seat], HAND + 1)
    out.enabled = own != NULL
    if own:
        gap = reading(board, own.measure, seat, played) - own.target
        if own.measure == CENTRE_CANDLES:
            gap = 3 if not card_in(sight, CENTRE) else -3 + meets(own, gap + own.target)
    put3(out, own.measure * 3 + own.relation if own else 0, 21, upto(gap + 3, 6), 7, lighting, 2)
    put3(out, goal_of(own) if own else 0, GOALS, is_first, 2, board.shared.looked[seat] >> handle_of(seat) & 1, 2)
    put2(out, own.handle if own else 0, POINTS, turn >= 7, 2)
    out.enabled = True


# A first estimate of the final score, which leaves the network less to learn about unfamiliar values.
cdef inline float rough_score(const Sight* sight, int seat, const Sums* held, const Sums* played) noexcept nogil:
    cdef const Board* board = sight.board
    cdef const Card* cards = &board.options.cards[0]
    cdef const Card* own = card_in(sight, handle_of(seat))
    cdef const Card* blue = known_card(sight, UNKNOWN if board.options.pays_last_played else board.layout.slots[CENTRE])
    cdef int card, missing = HAND - BIT_COUNTS[board.layout.hands[seat] & sight.known | board.shared.played[seat]]
    cdef int pool = EVERY & ~sight.known or EVERY, twice = 0
    for card in range(CARDS):
        twice += (pool >> card & 1) * (
            missing * (cards[card].lit + cards[card].hand) + (own == NULL) * cards[card].handle
            + (blue == NULL) * cards[card].shamash
        )
    cdef int known = held.lit + held.hand + (own.handle if own else 0) + (blue.shamash if blue else 0)
    return played.lit + <float>0.5 * (known + <float>twice / BIT_COUNTS[pool])


# Returns the number of features that there are.
cdef int describe(const Board* board, int seat, bint pooled, Features* features) noexcept nogil:
    cdef Sight sight = sight_of(board, seat, pooled)
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef const Public* shared = &board.shared
    cdef const Options* options = &board.options
    cdef const Card* centre = card_in(&sight, CENTRE)
    cdef Sums held[SEATS]
    cdef Sums played[SEATS]
    cdef int side, turn = min(turn_of(shared.deed_count), TURNS - 1), is_next = shared.seat == seat
    cdef int half = 0 if shared.stage == LIGHTING else has_taken(board) + 2 * has_acted(board)
    for side in range(SEATS):
        held[side] = sums_of(board, board.layout.hands[seat ^ side] & sight.known)
        played[side] = sums_of(board, shared.played[seat ^ side])
        put_side(&out, &sight, seat ^ side, &held[side], &played[side])
    put3(&out, turn, TURNS, half, 3, is_next * 2 + (options.lighting_first == seat), 4)
    put3(&out, options.pays_last_played, 2, options.needs_eight, 2, options.keeps_facing, 2)
    put3(&out, upto(shared.total, 7), 8, upto(turn - 8, 7), 8, is_next, 2)
    put2(&out, upto(held[0].candles + held[1].candles + shared.total, 15), 16, min(turn, 8), 9)
    put2(&out, centre.shamash + 1 if centre else 0, POINTS + 1, options.pays_last_played, 2)
    out.enabled = shared.dealt == SLOTS
    if out.enabled:
        put_cards(&out, &sight)
    features.counts[seat] = out.count
    features.scores[seat] = rough_score(&sight, seat, &held[0], &played[0])
    return out.base


cdef void features(const void* state, int seats, Features* features) noexcept nogil:
    cdef int seat
    for seat in range(SEATS):
        if seats >> seat & 1:
            describe(<const Board*>state, seat, True, features)


cdef void own_features(const void* state, int seat, Features* features) noexcept nogil:
    describe(<const Board*>state, seat, False, features)


cdef int count_features() noexcept:
    cdef Board board
    cdef Features found
    cdef int card
    memset(&board, 0, sizeof(Board))
    clear_table(&board, REFEREE)
    for card in range(CARDS):
        deal_card(&board, card)
    return describe(&board, 0, True, &found)
