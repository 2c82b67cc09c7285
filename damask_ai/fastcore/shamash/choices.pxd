# The plies that are worth searching. Every cut rests on what both seats see, so all deals of a view share it.
# docs/games/shamash.md gives the reasons.
from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.game cimport ActionList, Breadth, add
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.shamash.legal cimport (
    add_each, allowed_slots, has_acted, has_taken, legal_actions, mover_is_blind,
)
from damask_ai.fastcore.shamash.types cimport (
    CENTRE, COVERED, EVERY, FLIP, PEEK, STEP, SWAP_HAND, SWAP_TABLE, TAKE, WHOLE, Board, Public, encode, handle_of,
)


cdef inline int lowest_only(int mask) noexcept nogil:
    return mask & -mask


# Nobody has seen these slots' cards, so any of them is as good as another.
cdef inline int untouched_open(const Public* shared) noexcept nogil:
    return shared.occupied & ~(COVERED | shared.looked[0] | shared.looked[1])


cdef inline void add_pairs(ActionList* actions, int kind, int slot, int partners) noexcept nogil:
    cdef int other
    while partners:
        other = lowest_bit(partners)
        add(actions, encode(kind, min(slot, other), max(slot, other)) | WHOLE)
        partners &= partners - 1


cdef inline void add_peeks(const Board* board, int slots, ActionList* actions) noexcept nogil:
    cdef int known = board.shared.looked[board.shared.seat]
    add_each(actions, PEEK | WHOLE, slots & ~known | lowest_only(known))


cdef inline void add_flips(const Board* board, int slots, ActionList* actions) noexcept nogil:
    cdef int untouched = untouched_open(&board.shared), slot
    cdef int common = 0 if board.options.keeps_facing else board.shared.looked[0] & board.shared.looked[1]
    slots = slots & ~common | lowest_only(common)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        add_pairs(actions, FLIP, slot, slots)
    if untouched & (untouched - 1):
        add_pairs(actions, FLIP, lowest_bit(untouched), lowest_only(untouched & (untouched - 1)))


cdef inline void add_table_swaps(const Board* board, int slots, ActionList* actions) noexcept nogil:
    cdef int seen = board.shared.looked[0] | board.shared.looked[1], handle = handle_of(board.shared.seat)
    add_pairs(actions, SWAP_TABLE, handle, slots & ~(1 << handle) & (EVERY if seen >> handle & 1 else seen))
    add_pairs(actions, SWAP_TABLE, CENTRE, slots & ~COVERED & (EVERY if seen >> CENTRE & 1 else seen))


cdef inline void add_hand_swaps(const Board* board, int slots, ActionList* actions) noexcept nogil:
    cdef int cards
    while slots:
        cards = board.layout.hands[board.shared.seat]
        while cards:
            add(actions, encode(SWAP_HAND, lowest_bit(slots), lowest_bit(cards)) | WHOLE)
            cards &= cards - 1
        slots &= slots - 1


cdef inline hot_void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.shared.stage != STEP or mover_is_blind(board):
        legal_actions(state, actions)
        return
    cdef int untouched = untouched_open(&board.shared)
    cdef int slots = board.shared.occupied & ~untouched | lowest_only(untouched)
    if not has_taken(board):
        add_each(actions, TAKE, slots & ~COVERED)
    if not has_acted(board):
        add_peeks(board, slots, actions)
        add_flips(board, slots, actions)
        add_table_swaps(board, slots & allowed_slots(board, SWAP_TABLE), actions)
        add_hand_swaps(board, slots & allowed_slots(board, SWAP_HAND), actions)
