# What a ply does: to the cards, to what both seats see, and to what each can follow.
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from damask_ai.fastcore.game cimport NOBODY, Action
from damask_ai.fastcore.shamash.types cimport (
    CENTRE, DRAFT_PLIES, EMPTY, FACE_UP, FACING, FIRST_SLOT, FLIP, FULL_MENORAH, GIVING, LIGHTING, OVER, PEEK, PLAY,
    PLIES, REFEREE, SECOND_SLOT, SLOTS, STEP, SWAP_HAND, SWAP_TABLE, TAKE, UP, WHOLE, Board, Layout, Options, Public,
    encode, first_of, kind_of, seat_of_ply, second_of, with_second,
)


cdef inline int swap_bits(int mask, int a, int b) noexcept nogil:
    return mask ^ ((mask >> a ^ mask >> b) & 1) * (1 << a | 1 << b)


cdef inline void move_cards(Layout* layout, int seat, Action ply) noexcept nogil:
    cdef int kind = kind_of(ply), first = first_of(ply), second = second_of(ply)
    if kind == PLAY:
        layout.hands[seat] ^= 1 << first
    elif kind == SWAP_TABLE:
        layout.slots[first], layout.slots[second] = layout.slots[second], layout.slots[first]
    elif kind == TAKE:
        layout.drawn, layout.slots[first] = layout.slots[first], EMPTY
        layout.hands[seat] |= 1 << layout.drawn
    elif kind == SWAP_HAND:
        layout.drawn, layout.slots[first] = layout.slots[first], second
        layout.hands[seat] ^= 1 << layout.drawn | 1 << second


# The cards that ply number `index` shows the viewer, in order, and their number. `layout` is just after it.
cdef inline int shown_by(
    const Board* board, int index, const Layout* layout, int viewer, uint8_t* cards
) noexcept nogil:
    cdef Action ply = board.plies[index]
    cdef int kind = kind_of(ply)
    cdef bint is_own = seat_of_ply(board, index) == viewer
    if kind == PLAY:
        cards[0], cards[1], cards[2] = layout.slots[0], layout.slots[CENTRE], layout.slots[SLOTS - 1]
        return 3 * (board.shared.stage == OVER and index + 1 == board.shared.ply_count)
    cards[0], cards[1] = layout.slots[first_of(ply)], layout.slots[second_of(ply) if kind == FLIP else 0]
    if kind == FLIP:
        return 2
    if is_own and (kind == TAKE or kind == SWAP_HAND):
        cards[0] = layout.drawn
        return 1
    return (is_own and kind == PEEK) or ply & FACE_UP != 0


cdef inline void update_public(Board* board, int seat, Action ply) noexcept nogil:
    cdef Public* shared = &board.shared
    cdef int kind = kind_of(ply), first = first_of(ply), second = second_of(ply), slot = 1 << first
    if kind == PLAY:
        shared.played[seat] |= 1 << first
        shared.hand_sizes[seat] -= 1
        shared.total += board.options.cards[first].candles
        shared.last_played = first
    elif kind == PEEK:
        shared.looked[seat] |= slot
    elif kind == FLIP:
        shared.face_up ^= slot | 1 << second
        shared.looked[0] |= slot | 1 << second
        shared.looked[1] |= slot | 1 << second
    elif kind == SWAP_TABLE:
        shared.face_up = swap_bits(shared.face_up, first, second)
        shared.looked[0] = swap_bits(shared.looked[0], first, second)
        shared.looked[1] = swap_bits(shared.looked[1], first, second)
    else:
        shared.face_up &= ~slot
        shared.looked[0] &= ~slot
        shared.looked[1] &= ~slot
        if kind == TAKE:
            shared.occupied ^= slot
            shared.hand_sizes[seat] += 1
        else:
            shared.looked[seat] |= slot
            if ply & FACE_UP:
                shared.face_up |= slot
                shared.looked[1 - seat] |= slot


cdef inline void move_true_cards(Board* board, int seat, Action ply) noexcept nogil:
    cdef uint16_t* tracked = board.truth.tracked
    cdef const uint8_t* slots = board.layout.slots
    cdef int kind = kind_of(ply), first = first_of(ply), second = second_of(ply), hand = board.layout.hands[seat]
    board.truth.seen_before = tracked[0] | tracked[1]
    if kind == FLIP:
        tracked[0] |= 1 << slots[first] | 1 << slots[second]
        tracked[1] |= 1 << slots[first] | 1 << slots[second]
    elif kind == PLAY:
        tracked[1 - seat] |= 1 << first
    elif kind != SWAP_TABLE:
        tracked[seat] |= 1 << slots[first]
    if ply & FACE_UP:
        tracked[1 - seat] |= 1 << second
    elif kind == SWAP_HAND and hand & (hand - 1):
        tracked[1 - seat] &= ~hand
    move_cards(&board.layout, seat, ply)


# Records a ply and passes on. A view's cards are left to `update_belief`. Returns whether the turn has ended.
cdef inline bint apply_ply(Board* board, Action ply) noexcept nogil:
    cdef Public* shared = &board.shared
    cdef int seat = shared.seat
    if kind_of(ply) == SWAP_HAND and board.options.keeps_facing and shared.face_up >> first_of(ply) & 1:
        ply |= FACE_UP
    board.plies[shared.ply_count] = ply
    shared.ply_count += 1
    update_public(board, seat, ply)
    if board.viewer == REFEREE:
        move_true_cards(board, seat, ply)
    shared.chosen = 0
    shared.stage = STEP if shared.ply_count < DRAFT_PLIES else LIGHTING
    shared.seat = seat_of_ply(board, shared.ply_count)
    if shared.total >= FULL_MENORAH or shared.ply_count == PLIES:
        shared.stage, shared.seat = OVER, NOBODY
    return shared.ply_count > DRAFT_PLIES or shared.ply_count % 2 == 0


# Makes one of a seat's decisions, or a whole ply. Returns whether the turn has ended.
cdef inline bint decide(Board* board, Action move) noexcept nogil:
    cdef Public* shared = &board.shared
    cdef int kind = kind_of(move), action = kind_of(shared.chosen), slot, other
    if move & WHOLE or kind == TAKE or kind == PLAY:
        return apply_ply(board, move)
    if shared.stage == STEP:
        shared.chosen, shared.stage = move, FIRST_SLOT
        return False
    if shared.stage == FIRST_SLOT:
        shared.chosen |= first_of(move) << 8
        if action != PEEK:
            shared.stage = GIVING if action == SWAP_HAND else SECOND_SLOT
            return False
    elif shared.stage == SECOND_SLOT:
        slot, other = first_of(shared.chosen), first_of(move)
        shared.chosen = encode(action, min(slot, other), max(slot, other))
    elif shared.stage == GIVING:
        shared.chosen = with_second(shared.chosen, first_of(move))
        if not board.options.keeps_facing:
            shared.stage = FACING
            return False
    return apply_ply(board, shared.chosen | WHOLE | FACE_UP * (kind == UP))


cdef inline void deal_card(Board* board, int card) noexcept nogil:
    cdef int slot = board.shared.dealt
    board.shared.dealt += 1
    board.shared.occupied |= 1 << slot
    board.layout.slots[slot] = card
    if board.viewer == REFEREE:
        board.truth.deal[slot] = card


# Back to before the deal.
cdef inline void clear_table(Board* board, int viewer) noexcept nogil:
    memset(&board.shared, 0, sizeof(Board) - sizeof(Options))
    memset(board.layout.slots, EMPTY, SLOTS)
    board.viewer = viewer
