# Moves and draws, in the true game and in a view, and playouts.
from libc.stdint cimport uint8_t, uint32_t

from damask_ai.fastcore.bits cimport random_bit
from damask_ai.fastcore.game cimport CHANCE, MERGED, Action, ActionList, Dealer, action_list, add, require
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_ai.fastcore.shamash.beliefs cimport sight_weights, update_belief
from damask_ai.fastcore.shamash.legal cimport add_each, legal_actions, mover
from damask_ai.fastcore.shamash.plies cimport apply_ply, clear_table, deal_card, decide, shown_by
from damask_ai.fastcore.shamash.types cimport (
    CARDS, DEAL, EVERY, LIGHTING, OVER, PLAY, REFEREE, SEATS, SEE, SLOTS, UNKNOWN, Board, Truth, encode, first_of,
    kind_of,
)


cdef inline bint apply_to_view(Board* view, Action move) noexcept nogil:
    cdef uint8_t shown[3]
    cdef int ply_count = view.shared.ply_count
    cdef bint turn_ended = False
    if kind_of(move) == DEAL:
        deal_card(view, UNKNOWN)
    elif kind_of(move) == SEE:
        view.belief.sights[view.belief.sight_count] = first_of(move)
        view.belief.sight_count += 1
        view.belief.owed -= 1
    else:
        turn_ended = decide(view, move)
        if view.shared.ply_count > ply_count:
            view.belief.owed = shown_by(view, ply_count, &view.layout, view.viewer, shown)
    update_belief(view)
    return turn_ended


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef bint turn_ended = False
    if board.viewer != REFEREE:
        return apply_to_view(board, move)
    if kind_of(move) == DEAL:
        deal_card(board, first_of(move))
    else:
        turn_ended = decide(board, move)
    require(has_each_card_once(board), "each dealt card is in one place")
    return turn_ended


cdef inline bint has_each_card_once(const Board* board) noexcept nogil:
    cdef int seat, slot, cards = 0
    for seat in range(SEATS):
        cards += board.layout.hands[seat] + board.shared.played[seat]
    for slot in range(SLOTS):
        cards += (board.shared.occupied >> slot & 1) << board.layout.slots[slot]
    return cards == EVERY ^ undealt(board)


cdef inline int undealt(const Board* board) noexcept nogil:
    cdef int slot, cards = EVERY
    for slot in range(board.shared.dealt):
        cards ^= 1 << board.truth.deal[slot]
    return cards


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int sights[CARDS]
    cdef int card
    if board.belief.owed:
        sight_weights(board, sights)
        for card in range(CARDS):
            if sights[card]:
                weights[draws.count] = sights[card]
                add(draws, encode(SEE, card, 0))
        return
    if board.viewer == REFEREE:
        add_each(draws, DEAL, undealt(board))
    else:
        add(draws, encode(DEAL, UNKNOWN, 0))
    for card in range(draws.count):
        weights[card] = 1


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef Action items[CARDS]
    cdef int weights[CARDS]
    cdef ActionList draws = action_list(items, CARDS)
    cdef int index, total = 0
    chance_outcomes(state, &draws, weights)
    for index in range(draws.count):
        total += weights[index]
    total, index = random_below(&dealer.sources[0], total), 0
    while total >= weights[index]:
        total -= weights[index]
        index += 1
    return items[index]


cdef inline uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef int card, left
    if board.viewer != REFEREE:
        while mover(board) == CHANCE:
            apply_to_view(board, sample_draw(board, dealer))
    elif board.shared.dealt < SLOTS:
        left = undealt(board)
        while left:
            card = random_bit(left, &dealer.sources[0])
            deal_card(board, card)
            left ^= 1 << card
    return MERGED


# Back to just after the deal. A ply that is still being chosen is dropped.
cdef inline void rewind(void* state, ActionList* decisions) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Truth truth = board.truth
    cdef int index, dealt = board.shared.dealt
    for index in range(board.shared.ply_count):
        add(decisions, board.plies[index])
    clear_table(board, REFEREE)
    for index in range(dealt):
        deal_card(board, truth.deal[index])


# Each decision is uniform over the legal actions.
cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Action items[CARDS + 1]
    cdef ActionList actions
    deal(board, dealer, 0)
    while board.shared.stage < LIGHTING:
        actions = action_list(items, CARDS + 1)
        legal_actions(board, &actions)
        decide(board, items[random_below(rng, actions.count)])
    while board.shared.stage != OVER:
        apply_ply(board, encode(PLAY, random_bit(board.layout.hands[board.shared.seat], rng), 0))
