# The score, the search's rewards and the greedy formula. In a view, only what is certain counts.
from libc.string cimport memset

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.game cimport Verdict
from damask_ai.fastcore.shamash.types cimport (
    AT_LEAST, AT_MOST, CARDS, CENTRE, DRAFT_PLIES, ENDED, FULL_MENORAH, HELD, KINDS, LEAD, MOST_CANDLES, ONES, OVER,
    SEATS, TOTAL, Board, Card, handle_of, seat_of_ply,
)


cdef enum:
    UNMEASURED = -1000

cdef struct Score:
    int lit
    int hand
    int handle
    int shamash

# Of a set of cards.
cdef struct Sums:
    int candles
    int lit
    int hand
    int counts[MOST_CANDLES + 1]   # By candles.


cdef inline Sums sums_of(const Board* board, int cards) noexcept nogil:
    cdef const Card* card
    cdef Sums sums
    memset(&sums, 0, sizeof(Sums))
    while cards:
        card = &board.options.cards[lowest_bit(cards)]
        sums.candles += card.candles
        sums.lit += card.lit
        sums.hand += card.hand
        sums.counts[card.candles] += 1
        cards &= cards - 1
    return sums


cdef inline bint played_last(const Board* board, int seat) noexcept nogil:
    return board.shared.ply_count > DRAFT_PLIES and seat_of_ply(board, board.shared.ply_count - 1) == seat


cdef inline int measured(const Board* board, int measure, int seat, const Sums* played) noexcept nogil:
    cdef int centre = board.layout.slots[CENTRE]
    if measure == TOTAL:
        return board.shared.total
    if measure == LEAD:
        return 2 * played.candles - board.shared.total
    if measure == ENDED:
        return played_last(board, seat)
    if measure == ONES:
        return played.counts[1]
    if measure == KINDS:
        return (played.counts[0] > 0) + (played.counts[1] > 0) + (played.counts[2] > 0) + (played.counts[3] > 0)
    if measure == HELD:
        return board.shared.hand_sizes[seat]
    if centre < CARDS:
        return board.options.cards[centre].candles
    return UNMEASURED


cdef inline bint meets(const Card* card, int value) noexcept nogil:
    if card.relation == AT_MOST:
        return UNMEASURED < value <= card.target
    return value == card.target or (card.relation == AT_LEAST and value > card.target)


cdef inline Score score_parts(const Board* board, int seat) noexcept nogil:
    cdef const Card* cards = &board.options.cards[0]
    cdef Sums played = sums_of(board, board.shared.played[seat])
    cdef Score score = Score(lit=played.lit, hand=sums_of(board, board.layout.hands[seat]).hand, handle=0, shamash=0)
    cdef int own = board.layout.slots[handle_of(seat)]
    cdef int paying = board.shared.last_played if board.options.pays_last_played else board.layout.slots[CENTRE]
    cdef bint is_full = board.shared.total >= FULL_MENORAH
    if own < CARDS and meets(&cards[own], measured(board, cards[own].measure, seat, &played)):
        score.handle = cards[own].handle
    if paying < CARDS and played_last(board, seat) and (is_full or not board.options.needs_eight):
        score.shamash = cards[paying].shamash
    return score


# The reward is mostly the result, with enough of the margin to tell a narrow loss from a rout.
cdef inline void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef Score score
    cdef float lead
    cdef int seat
    for seat in range(SEATS):
        score = score_parts(<const Board*>state, seat)
        verdict.scores[seat] = score.lit + score.hand + score.handle + score.shamash
    for seat in range(SEATS):
        lead = verdict.scores[seat] - verdict.scores[1 - seat]
        verdict.wins[seat] = <float>0.5 * ((lead > 0) + (lead >= 0))
        lead = max(<float>-1, min(lead / 10, <float>1))
        verdict.rewards[seat] = <float>0.6 * verdict.wins[seat] + <float>0.2 * (1 + lead)


# The points so far, each held card at the better of its two values, and half the points of the seat's objective
# until the game is over, if it has seen that card.
cdef inline float greedy_value(const void* state, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef const Card* cards = &board.options.cards[0]
    cdef Score score = score_parts(board, seat), rival = score_parts(board, 1 - seat)
    cdef bint knows_handle = board.shared.looked[seat] >> handle_of(seat) & 1
    cdef float value = score.lit + score.shamash - rival.lit - rival.shamash
    cdef int card
    if board.shared.stage == OVER:
        return value + score.hand + score.handle * knows_handle
    for card in range(CARDS):
        value += max(cards[card].lit, cards[card].hand) * (board.layout.hands[seat] >> card & 1)
    return value + (<float>0.5 * cards[board.layout.slots[handle_of(seat)]].handle if knows_handle else 0)
