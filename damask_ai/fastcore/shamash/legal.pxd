# Who moves, and what the rules allow.
from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.game cimport CHANCE, Action, ActionList, add
from damask_ai.fastcore.shamash.types cimport (
    COVERED, DOWN, FACING, FIRST_SLOT, FLIP, GIVE, LIGHTING, PEEK, PLAY, REFEREE, SECOND_SLOT, SLOT, SLOTS, STEP,
    SWAP_HAND, SWAP_TABLE, TAKE, UNKNOWN, UP, WHOLE, Board, encode, first_of, handle_of, kind_of, second_of,
)


cdef inline int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.shared.dealt < SLOTS or board.belief.owed else board.shared.seat


cdef inline bint mover_is_blind(const Board* board) noexcept nogil:
    return board.viewer != REFEREE and board.viewer != board.shared.seat


cdef inline bint has_taken(const Board* board) noexcept nogil:
    return board.shared.ply_count & 1 and kind_of(board.plies[board.shared.ply_count - 1]) == TAKE


cdef inline bint has_acted(const Board* board) noexcept nogil:
    return board.shared.ply_count & 1 and not has_taken(board)


# The slots that an action of the mover's may name.
cdef inline int allowed_slots(const Board* board, int action) noexcept nogil:
    if action == SWAP_TABLE or action == SWAP_HAND:
        return board.shared.occupied & ~(1 << handle_of(1 - board.shared.seat))
    return board.shared.occupied


cdef inline int above(int slots, int slot) noexcept nogil:
    return slots & ~((2 << slot) - 1)


cdef inline void add_each(ActionList* actions, int kind, int operands) noexcept nogil:
    while operands:
        add(actions, encode(kind, lowest_bit(operands), 0))
        operands &= operands - 1


cdef inline void add_steps(const Board* board, ActionList* actions) noexcept nogil:
    if not has_taken(board):
        add_each(actions, TAKE, board.shared.occupied & ~COVERED)
    if not has_acted(board):
        add(actions, PEEK)
        add(actions, FLIP)
        add(actions, SWAP_TABLE)
        if board.shared.hand_sizes[board.shared.seat]:
            add(actions, SWAP_HAND)


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int stage = board.shared.stage, seat = board.shared.seat, action = kind_of(board.shared.chosen)
    cdef int slots, first
    if stage == STEP:
        add_steps(board, actions)
    elif stage == LIGHTING:
        add_each(actions, PLAY, board.belief.in_hand[seat] if mover_is_blind(board) else board.layout.hands[seat])
    elif stage == FIRST_SLOT:
        add_each(actions, SLOT, allowed_slots(board, action))
        actions.count -= action == FLIP or action == SWAP_TABLE   # The highest leaves no second.
    elif stage == SECOND_SLOT:
        slots, first = allowed_slots(board, action), first_of(board.shared.chosen)
        add_each(actions, SLOT, above(slots, first) or slots ^ 1 << first)
    elif stage == FACING:
        add(actions, UP)
        add(actions, DOWN)
    elif mover_is_blind(board):
        add(actions, encode(GIVE, UNKNOWN, 0))
    else:
        add_each(actions, GIVE, board.layout.hands[seat])


# The lists name each pair of slots once, with the lower first. The other order means the same.
cdef inline bint allows_unlisted(const void* state, Action move) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int slots = allowed_slots(board, kind_of(board.shared.chosen))
    if board.shared.stage == SECOND_SLOT:
        slots &= ~(1 << first_of(board.shared.chosen))
    elif board.shared.stage != FIRST_SLOT:
        return False
    return move == encode(SLOT, first_of(move), 0) and slots >> first_of(move) & 1


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    cdef int kind = kind_of(action)
    if not action & WHOLE:
        add(steps, action)
        return
    add(steps, kind)
    add(steps, encode(SLOT, first_of(action), 0))
    if kind != PEEK:
        add(steps, encode(GIVE if kind == SWAP_HAND else SLOT, second_of(action), 0))
    if kind == SWAP_HAND and not (<const Board*>state).options.keeps_facing:
        add(steps, DOWN)
