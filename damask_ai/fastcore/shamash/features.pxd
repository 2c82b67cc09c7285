# What the network sees. Cards are described by their values, never by their ids, so that one network serves any
# table of cards.
#
# The value sees the cards that either seat had seen before the last ply, and who is following each. The others
# are equally likely to be anywhere that is left, so naming them would add only the luck of one determinization.
# A card that the last ply has just shown counts as unknown but followed: the network learns what looking is worth.
# The policy sees only what the mover knows.
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.bits cimport lowest_bit, popcount
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport Features
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.shamash.choices cimport untouched_open
from damask_ai.fastcore.shamash.legal cimport has_acted, has_taken
from damask_ai.fastcore.shamash.plies cimport clear_table, deal_card
from damask_ai.fastcore.shamash.scoring cimport Sums, measured, meets, sums_of
from damask_ai.fastcore.shamash.types cimport (
    CARDS, CENTRE, CENTRE_CANDLES, COVERED, DRAFT_PLIES, EVERY, FULL_MENORAH, HAND, LIGHTING, MOST_CANDLES, PLIES,
    REFEREE, SEATS, SLOTS, UNKNOWN, Board, Card, Options, Public, handle_of, turn_of,
)


# Where a card is, for the seat that is judged.
cdef enum:
    OWN_HAND, RIVAL_HAND, OWN_HANDLE, RIVAL_HANDLE, MIDDLE, OPEN, ANYWHERE, PLACES

# The sizes of groups: how many values each fact can take. A fact that can be larger is cut off at the last.
cdef enum:
    FEATURE_VERSION = 1
    FLAG = 2
    MEASURES = 7
    RELATIONS = 3
    TESTS = MEASURES * RELATIONS       # An objective without its target.
    TARGETS = 3                        # Below, at or above the measure's usual target.
    OBJECTIVES = TESTS * TARGETS
    CANDLE_COUNTS = MOST_CANDLES + 1
    FACES = CANDLE_COUNTS + 1          # Candles, or unknown.
    POINTS = 16
    MAX_LIT_GAIN = 6
    LIT_GAINS = 2 * MAX_LIT_GAIN + 1
    TRACKERS = 4                       # Bit 0: the seat follows the card. Bit 1: its rival does.
    HOLDERS = 3                        # The seat, its rival or nobody.
    HAND_SIZES = HAND + 1
    HAND_SHAPES = 70                   # The multisets of up to four cards of four kinds.
    SEAT_CANDLES = 12                  # Those that a seat holds and has played.
    ALL_CANDLES = 16                   # Those that both do.
    LIT_TOTALS = FULL_MENORAH          # While the game goes on.
    LOWEST_NEXT_TOTAL = 5
    NEXT_TOTALS = 5                    # After a seat's largest card: 5 or less, to 9 or more.
    MAX_MISS = 3
    MISSES = 2 * MAX_MISS + 1          # An objective's measure less its target.
    DRAFT_TURNS = DRAFT_PLIES // 2
    LIGHTING_TURNS = PLIES - DRAFT_PLIES
    TURNS = DRAFT_TURNS + LIGHTING_TURNS
    EARLY_TURNS = DRAFT_TURNS + 1      # Each turn of the draft, and the lighting as one.
    PERIODS = 6                        # See `period_of`.
    TURN_PARTS = 3                     # Nothing done yet, the take done, or the action done.

cdef extern from *:
    """
    static const int USUAL_TARGETS[7] = {8, 0, 0, 2, 3, 1, 1};
    static unsigned char SHAPES[5][5][5][5];
    """
    const int USUAL_TARGETS[MEASURES]
    # A hand's number, by how many cards it has of each candle count. Each `.pyx` that computes features has
    # its own copy, and must call `number_shapes` first.
    uint8_t SHAPES[HAND_SIZES][HAND_SIZES][HAND_SIZES][HAND_SIZES]

# The true game, and which of its cards the features may put_seat.
cdef struct Perspective:
    const Board* board
    int seat
    int known                  # Cards.
    int tracked[SEATS]         # The seat's first.
    bint pooled                # Whether `known` is what either seat has seen, and not only this one.


cdef inline void number_shapes() noexcept:
    cdef int a, b, c, d, count = 0
    for a in range(HAND + 1):
        for b in range(HAND + 1 - a):
            for c in range(HAND + 1 - a - b):
                for d in range(HAND + 1 - a - b - c):
                    SHAPES[a][b][c][d] = count
                    count += 1


cdef inline int shape_of(const Sums* sums) noexcept nogil:
    return SHAPES[sums.counts[0]][sums.counts[1]][sums.counts[2]][sums.counts[3]]


cdef inline int test_of(const Card* card) noexcept nogil:
    return card.measure * RELATIONS + card.relation


cdef inline int objective_of(const Card* card) noexcept nogil:
    return test_of(card) * TARGETS + upto(card.target - USUAL_TARGETS[card.measure] + 1, TARGETS - 1)


# How much more a card earns lit than held.
cdef inline int lit_gain_of(const Card* card) noexcept nogil:
    return upto(card.lit - card.hand + MAX_LIT_GAIN, LIT_GAINS - 1)


cdef inline Perspective perspective_of(const Board* board, int seat, bint pooled) noexcept nogil:
    cdef Perspective seen
    seen.board, seen.seat, seen.pooled = board, seat, pooled
    seen.tracked[0], seen.tracked[1] = board.truth.tracked[seat], board.truth.tracked[1 - seat]
    seen.known = board.truth.seen_before if pooled else seen.tracked[0]
    return seen


# A seat alone cannot tell whether its rival follows a card that it does not follow itself, except on the table.
cdef inline int trackers_of(const Perspective* seen, int card) noexcept nogil:
    cdef int own = seen.tracked[0] >> card & 1
    return own | (seen.tracked[1] >> card & (own | seen.pooled)) << 1


cdef inline int trackers_at(const Board* board, int seat, int slot) noexcept nogil:
    return board.shared.looked[seat] >> slot & 1 | (board.shared.looked[1 - seat] >> slot & 1) << 1


cdef inline int place_of(int seat, int slot) noexcept nogil:
    if not COVERED >> slot & 1:
        return OPEN
    return MIDDLE if slot == CENTRE else OWN_HANDLE if slot == handle_of(seat) else RIVAL_HANDLE


# NULL if it is unknown.
cdef inline const Card* known_card(const Perspective* seen, int card) noexcept nogil:
    if seen.known >> card & 1:
        return &seen.board.options.cards[card]
    return NULL


cdef inline const Card* card_in(const Perspective* seen, int slot) noexcept nogil:
    return known_card(seen, seen.board.layout.slots[slot])


cdef inline int face_of(const Card* card) noexcept nogil:
    return card.candles if card else FACES - 1


# Each card shares these groups. `card` is NULL if it is unknown.
cdef inline void put_card(
    Encoder* out, int base, const Card* card, int place, int trackers, int period
) noexcept nogil:
    out.base = base
    put3(out, place * TRACKERS + trackers, PLACES * TRACKERS, face_of(card), FACES, period, PERIODS)
    out.enabled = card != NULL
    put2(out, place, PLACES, objective_of(card) if card else 0, OBJECTIVES)
    out.enabled = card != NULL and (place <= RIVAL_HAND or place >= OPEN)
    put3(
        out, min(place, HOLDERS - 1), HOLDERS, card.candles if card else 0, CANDLE_COUNTS,
        lit_gain_of(card) if card else 0, LIT_GAINS,
    )
    out.enabled = True


# The periods begin at turns 0, 3, 6, 7, 8 and 11. The last two turns of the draft stand apart, since they have
# the last word on what lies where.
cdef inline int period_of(int turn) noexcept nogil:
    return turn // 3 if turn < 6 else min(turn - 4, 4) + (turn > 10)


# The cards in the hands, then those in slots that are covered or were seen, then those that could be anywhere.
cdef inline void put_cards(Encoder* out, const Perspective* seen) noexcept nogil:
    cdef const Board* board = seen.board
    cdef const Card* cards = &board.options.cards[0]
    cdef int side, slot, card, left, base = out.base
    cdef int period = period_of(turn_of(board.shared.ply_count))
    for side in range(SEATS):
        left = board.layout.hands[seen.seat ^ side]
        while left:
            card, left = lowest_bit(left), left & (left - 1)
            put_card(out, base, known_card(seen, card), side, trackers_of(seen, card), period)
    left = board.shared.occupied & ~untouched_open(&board.shared)
    while left:
        slot, left = lowest_bit(left), left & (left - 1)
        put_card(
            out, base, card_in(seen, slot), place_of(seen.seat, slot), trackers_at(board, seen.seat, slot), period
        )
    left = EVERY & ~seen.known
    while left:
        card, left = lowest_bit(left), left & (left - 1)
        put_card(out, base, &cards[card], ANYWHERE, 0, period)


# One seat's hand, its played cards and its objective.
cdef inline void put_side(
    Encoder* out, const Perspective* seen, int seat, const Sums* held, const Sums* played
) noexcept nogil:
    cdef const Board* board = seen.board
    cdef const Card* own = card_in(seen, handle_of(seat))
    cdef int unknown = popcount(board.layout.hands[seat] & ~seen.known), turn = turn_of(board.shared.ply_count)
    cdef int is_first = board.options.lighting_first == seat, is_next = board.shared.seat == seat
    cdef bint lighting = board.shared.stage == LIGHTING
    cdef int gap = 0, most_candles = MOST_CANDLES
    while most_candles and not held.counts[most_candles]:
        most_candles -= 1
    put3(out, shape_of(held), HAND_SHAPES, is_next if lighting else is_first, FLAG, lighting, FLAG)
    put2(out, upto(held.candles + played.candles, SEAT_CANDLES - 1), SEAT_CANDLES, unknown, HAND_SIZES)
    out.enabled = lighting
    put(out, shape_of(played), HAND_SHAPES)
    put3(
        out, upto(board.shared.total + most_candles - LOWEST_NEXT_TOTAL, NEXT_TOTALS - 1), NEXT_TOTALS, is_next, FLAG,
        board.shared.hand_sizes[seat], HAND_SIZES,
    )
    out.enabled = own != NULL
    if own:
        gap = measured(board, own.measure, seat, played) - own.target
        if own.measure == CENTRE_CANDLES:
            # No play changes this measure, so it has three values: unknown, failed and met.
            gap = MAX_MISS if not card_in(seen, CENTRE) else -MAX_MISS + meets(own, gap + own.target)
    put3(out, test_of(own) if own else 0, TESTS, upto(gap + MAX_MISS, MISSES - 1), MISSES, lighting, FLAG)
    put3(
        out, objective_of(own) if own else 0, OBJECTIVES, is_first, FLAG,
        board.shared.looked[seat] >> handle_of(seat) & 1, FLAG,
    )
    put2(out, own.handle if own else 0, POINTS, turn >= DRAFT_TURNS - 1, FLAG)
    out.enabled = True


# A first estimate of the final score, which leaves the network less to learn about unfamiliar values.
cdef inline float rough_score(const Perspective* seen, int seat, const Sums* held, const Sums* played) noexcept nogil:
    cdef const Board* board = seen.board
    cdef const Card* cards = &board.options.cards[0]
    cdef const Card* own = card_in(seen, handle_of(seat))
    cdef int centre = board.layout.slots[CENTRE]
    cdef const Card* paying = known_card(seen, UNKNOWN if board.options.pays_last_played else centre)
    cdef int card, missing = HAND - popcount(board.layout.hands[seat] & seen.known | board.shared.played[seat])
    cdef int pool = EVERY & ~seen.known or EVERY, twice = 0
    for card in range(CARDS):
        twice += (pool >> card & 1) * (
            missing * (cards[card].lit + cards[card].hand) + (own == NULL) * cards[card].handle
            + (paying == NULL) * cards[card].shamash
        )
    cdef int known = held.lit + held.hand + (own.handle if own else 0) + (paying.shamash if paying else 0)
    return played.lit + <float>0.5 * (known + <float>twice / popcount(pool))


# Returns the number of features that there are.
cdef inline int put_seat(const Board* board, int seat, bint pooled, Features* features) noexcept nogil:
    cdef Perspective seen = perspective_of(board, seat, pooled)
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef const Public* shared = &board.shared
    cdef const Options* options = &board.options
    cdef const Card* centre = card_in(&seen, CENTRE)
    cdef Sums held[SEATS]
    cdef Sums played[SEATS]
    cdef int side, turn = min(turn_of(shared.ply_count), TURNS - 1), is_next = shared.seat == seat
    cdef int half = 0 if shared.stage == LIGHTING else has_taken(board) + 2 * has_acted(board)
    for side in range(SEATS):
        held[side] = sums_of(board, board.layout.hands[seat ^ side] & seen.known)
        played[side] = sums_of(board, shared.played[seat ^ side])
        put_side(&out, &seen, seat ^ side, &held[side], &played[side])
    put3(&out, turn, TURNS, half, TURN_PARTS, is_next * FLAG + (options.lighting_first == seat), FLAG * FLAG)
    put3(&out, options.pays_last_played, FLAG, options.needs_eight, FLAG, options.keeps_facing, FLAG)
    put3(
        &out, upto(shared.total, LIT_TOTALS - 1), LIT_TOTALS,
        upto(turn - DRAFT_TURNS, LIGHTING_TURNS - 1), LIGHTING_TURNS, is_next, FLAG,
    )
    put2(
        &out, upto(held[0].candles + held[1].candles + shared.total, ALL_CANDLES - 1), ALL_CANDLES,
        min(turn, EARLY_TURNS - 1), EARLY_TURNS,
    )
    put2(&out, centre.shamash + 1 if centre else 0, POINTS + 1, options.pays_last_played, FLAG)
    out.enabled = shared.dealt == SLOTS
    if out.enabled:
        put_cards(&out, &seen)
    features.counts[seat] = out.count
    features.scores[seat] = rough_score(&seen, seat, &held[0], &played[0])
    return out.base


cdef inline hot_void features(const void* state, int seats, Features* features) noexcept nogil:
    cdef int seat
    for seat in range(SEATS):
        if seats >> seat & 1:
            put_seat(<const Board*>state, seat, True, features)


cdef inline hot_void own_features(const void* state, int seat, Features* features) noexcept nogil:
    put_seat(<const Board*>state, seat, False, features)


cdef inline int count_features() noexcept:
    cdef Board board
    cdef Features found
    cdef int card
    memset(&board, 0, sizeof(Board))
    clear_table(&board, REFEREE)
    for card in range(CARDS):
        deal_card(&board, card)
    return put_seat(&board, 0, True, &found)
