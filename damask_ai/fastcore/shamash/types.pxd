# The state of Shamash, and its moves.
from libc.stdint cimport int8_t, uint8_t, uint16_t

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.game cimport Action


cdef enum:
    CARDS = 11
    SLOTS = 11
    SEATS = 2
    HAND = 4
    CENTRE = 5
    COVERED = 1 << 0 | 1 << 5 | 1 << 10
    EVERY = (1 << 11) - 1      # Card or slot.
    MOST_CANDLES = 3
    FULL_MENORAH = 8
    DRAFT_PLIES = 16           # A take and an action in each of eight turns.
    PLIES = 24
    SIGHTS = 23                # Eight flips, four takes, and the covered cards at the end.
    LONGEST_LIST = 128

# In place of a card.
cdef enum:
    EMPTY = 14
    UNKNOWN = 15

# Viewers other than a seat.
cdef enum:
    ONLOOKER = 2               # Sees only what both seats see.
    REFEREE = 3                # The true game.

# A move:  | 24: whole | 20: face up | 12-15: second | 8-11: first | 0-3: kind |
# A *ply* is a take, a play, or an action with all its operands, which is marked whole unless it is still being
# chosen. `first` is a slot, or the card of a play, a give or a draw; `second` is a slot, or a hand swap's card.
cdef enum:
    FACE_UP = 1 << 20
    WHOLE = 1 << 24

cpdef enum Kind:
    TAKE = 1
    PEEK
    FLIP
    SWAP_TABLE
    SWAP_HAND
    SLOT
    GIVE
    UP
    DOWN
    PLAY
    DEAL
    SEE

# The decision that comes next.
cpdef enum Stage:
    STEP
    FIRST_SLOT
    SECOND_SLOT
    GIVING
    FACING
    LIGHTING
    OVER

cpdef enum Measure:
    TOTAL
    LEAD
    ENDED
    ONES
    KINDS
    HELD
    CENTRE_CANDLES

cpdef enum Relation:
    EQUALS
    AT_MOST
    AT_LEAST

cdef struct Card:
    int8_t candles
    int8_t lit
    int8_t hand
    int8_t shamash
    int8_t measure
    int8_t relation
    int8_t target
    int8_t handle

cdef struct Options:
    Card cards[CARDS]
    uint8_t pays_last_played
    uint8_t needs_eight
    uint8_t keeps_facing
    uint8_t lighting_first

# Where the cards are. To work out a view, it holds labels in their place: the slot that each was dealt to.
cdef struct Layout:
    uint8_t slots[SLOTS]
    uint8_t drawn              # The last to enter a hand.
    uint16_t hands[SEATS]

# What both seats see. The masks are of slots, except `played`.
cdef struct Public:
    Action chosen              # The ply that is being chosen.
    uint16_t occupied
    uint16_t face_up
    uint16_t looked[SEATS]     # The seat has seen the card that lies there, or laid it there.
    uint16_t played[SEATS]
    uint8_t hand_sizes[SEATS]
    uint8_t dealt
    uint8_t ply_count
    uint8_t stage
    uint8_t total
    uint8_t last_played
    int8_t seat                # Whose decision is next, once the draws are made.

# Only the true game has these.
cdef struct Truth:
    uint8_t deal[SLOTS + 1]
    uint16_t tracked[SEATS]    # The cards whose places the seat has seen and can still follow.
    uint16_t seen_before       # Those that either seat had seen before the last ply.

# Only a view has these. The rest follows from `sights` and the plies.
cdef struct Belief:
    uint8_t sights[SIGHTS]     # Each card that was shown, in order.
    uint8_t sight_count
    uint8_t owed               # Sights of the last ply that are still to be named.
    uint8_t unused
    uint16_t scenarios         # The choices for the cards of the hidden gives.
    uint16_t max_weight        # The largest weight among them.
    uint16_t in_slot[SLOTS]    # The cards that may be there.
    uint16_t in_hand[SEATS]

cdef struct Board:
    Options options
    Public shared
    Action plies[PLIES]
    Layout layout              # In a view, what is certain.
    Truth truth
    Belief belief
    uint16_t viewer


cdef inline int nth_bit(int mask, int n) noexcept nogil:
    cdef int _skipped
    for _skipped in range(n):
        mask &= mask - 1
    return lowest_bit(mask)


cdef inline Action encode(int kind, int first, int second) noexcept nogil:
    return kind | first << 8 | second << 12


cdef inline int kind_of(Action move) noexcept nogil:
    return move & 15


cdef inline int first_of(Action move) noexcept nogil:
    return move >> 8 & 15


cdef inline int second_of(Action move) noexcept nogil:
    return move >> 12 & 15


cdef inline Action with_second(Action ply, int second) noexcept nogil:
    return ply & ~(15 << 12) | second << 12


cdef inline int handle_of(int seat) noexcept nogil:
    return seat * (SLOTS - 1)


# The seat that does ply number `index`.
cdef inline int seat_of_ply(const Board* board, int index) noexcept nogil:
    return index >> 1 & 1 if index < DRAFT_PLIES else (index + board.options.lighting_first) & 1


# The turn, from 0, that a ply belongs to.
cdef inline int turn_of(int ply_index) noexcept nogil:
    return ply_index // 2 if ply_index < DRAFT_PLIES else ply_index - DRAFT_PLIES // 2
