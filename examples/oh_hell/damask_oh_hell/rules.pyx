"""Oh Hell behind damask-ai's `game.pxd`."""
from libc.math cimport fabsf
from libc.string cimport memset

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport CHANCE, MAX_SEATS, Rules, Verdict, export_rules
from damask_oh_hell.play cimport (
    allows_unlisted, apply, chance_outcomes, deal, legal_actions, playout, sample_draw, search_actions, unfold,
)
from damask_oh_hell.state cimport (
    BONUS, DEALER, DECK, NO_BID, TRICKS, UNKNOWN, WHOLE_DECK, Cards, Seat, Table, fill_nth_bits, suit_of, whole_suit,
)
from damask_oh_hell.views cimport determinize, fill_binomials, hide, observe

from enum import IntEnum

# In the order of `state.pxd`.
Kind = IntEnum("Kind", "TRICKS DEALER DEAL TRUMP BID PLAY OVER", start=0, module=__name__)

cdef float REWARD_PER_POINT = 0.05


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Table*>state).players


cdef int mover(const void* state) noexcept nogil:
    return (<const Table*>state).mover


# A hand of Oh Hell is one of many, so a seat plays for its own score.
cdef void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef const Table* table = <const Table*>state
    cdef int seat, winners = 0
    cdef float best = 0
    for seat in range(table.players):
        verdict.scores[seat] = table.seats[seat].taken + BONUS * (table.seats[seat].taken == table.seats[seat].bid)
        verdict.rewards[seat] = REWARD_PER_POINT * verdict.scores[seat]
        best = max(best, verdict.scores[seat])
    for seat in range(table.players):
        winners += verdict.scores[seat] == best
    for seat in range(table.players):
        verdict.wins[seat] = <float>(verdict.scores[seat] == best) / winners


# How near the seat is to its bid, if each trump, ace and king will take three quarters of a trick.
cdef float greedy_value(const void* state, int index) noexcept nogil:
    cdef const Table* table = <const Table*>state
    cdef const Seat* seat = &table.seats[index]
    cdef Cards strong = whole_suit(suit_of(table.trump)) | 0x1800180018001800ULL
    cdef bint is_winning = table.winner == index and seat.card != UNKNOWN
    return -fabsf(seat.taken + is_winning + <float>0.75 * popcount(seat.hand & strong) - seat.bid)


def start(int players, int tricks):
    cdef Table table
    cdef int seat
    if not 2 <= players <= MAX_SEATS or not 0 <= tricks <= (DECK - 1) // players:
        raise ValueError(f"{players} players cannot play {tricks} tricks")
    memset(&table, 0, sizeof(Table))   # Equal positions must have equal bytes, padding and all.
    table.players, table.tricks, table.phase = players, tricks, DEALER if tricks else TRICKS
    table.unseen, table.mover, table.trump = WHOLE_DECK, CHANCE, UNKNOWN
    for seat in range(players):
        table.seats[seat].bid, table.seats[seat].card = NO_BID, UNKNOWN
    return (<char*>&table)[:sizeof(Table)]


def unpack(bytes data not None):
    if len(data) != sizeof(Table):
        raise ValueError("it is not a state of Oh Hell")
    return (<Table*><char*>data)[0]


fill_nth_bits()
fill_binomials()

# It starts as zeros and is filled in field by field, so this source will compile when `Rules` has grown.
cdef Rules rules
rules.state_size = sizeof(Table)
rules.max_actions = DECK
rules.seat_count = seat_count
rules.mover = mover
rules.legal_actions = legal_actions
rules.chance_outcomes = chance_outcomes
rules.allows_unlisted = allows_unlisted
rules.search_actions = search_actions
rules.unfold = unfold
rules.apply = apply
rules.sample_draw = sample_draw
rules.deal = deal
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout

RULES = export_rules(&rules)
