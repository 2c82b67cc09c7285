# What a view implies. Each card is labelled with the slot that it was dealt to, and the plies are replayed on the
# labels. A *scenario* says which label each hidden give passed. Each card that was shown then binds a label
# to a card.
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from damask_ai.fastcore.bits cimport lowest_bit, popcount, random_bit
from damask_ai.fastcore.game cimport Action, require
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_ai.fastcore.shamash.plies cimport move_cards, move_true_cards, shown_by
from damask_ai.fastcore.shamash.types cimport (
    CARDS, DRAFT_PLIES, EMPTY, EVERY, PLAY, PLIES, REFEREE, SEATS, SLOTS, SWAP_HAND, TAKE, UNKNOWN, Belief, Board,
    Layout, first_of, kind_of, nth_bit, seat_of_ply, second_of, with_second,
)


cdef struct Hypothesis:
    Layout labels
    uint8_t cards[SLOTS]       # By label.
    uint8_t places[CARDS]      # Each card's label.
    uint8_t given[PLIES]       # The label that each hand swap passed.
    int free_labels
    int free_cards


cdef inline bint bind(Hypothesis* hypothesis, int label, int card) noexcept nogil:
    if hypothesis.cards[label] != UNKNOWN or hypothesis.places[card] != UNKNOWN:
        return hypothesis.cards[label] == card
    hypothesis.cards[label], hypothesis.places[card] = card, label
    hypothesis.free_labels ^= 1 << label
    hypothesis.free_cards ^= 1 << card
    return True


# Takes a played card from the hand. Returns how many of the hand's labels it could be; `rng`, if any, picks one.
cdef inline int replay_play(Hypothesis* hypothesis, int seat, int card, Rng* rng) noexcept nogil:
    cdef int labels = hypothesis.labels.hands[seat]
    labels &= hypothesis.free_labels if hypothesis.places[card] == UNKNOWN else 1 << hypothesis.places[card]
    if labels:
        bind(hypothesis, random_bit(labels, rng) if rng and labels & (labels - 1) else lowest_bit(labels), card)
        hypothesis.labels.hands[seat] ^= 1 << hypothesis.places[card]
    return popcount(labels)


# Replays the view in one scenario. Returns a weight that is in proportion to the deals that then fit it, or 0.
cdef inline int replay_scenario(const Board* view, int scenario, Hypothesis* hypothesis, Rng* rng) noexcept nogil:
    cdef uint8_t shown[3]
    cdef Action ply
    cdef int index, seat, sight, size, count, weight = 1, sights_used = 0
    memset(hypothesis, UNKNOWN, sizeof(Hypothesis))
    for index in range(SLOTS):
        hypothesis.labels.slots[index] = index
    hypothesis.labels.hands[0] = hypothesis.labels.hands[1] = 0
    hypothesis.free_labels = hypothesis.free_cards = EVERY
    for index in range(view.shared.ply_count):
        ply, seat = view.plies[index], seat_of_ply(view, index)
        if kind_of(ply) == PLAY:
            weight *= replay_play(hypothesis, seat, first_of(ply), rng)
        else:
            if kind_of(ply) == SWAP_HAND:
                if second_of(ply) == UNKNOWN:
                    size = popcount(hypothesis.labels.hands[seat])
                    hypothesis.given[index] = nth_bit(hypothesis.labels.hands[seat], scenario % size)
                    scenario //= size
                else:
                    hypothesis.given[index] = hypothesis.places[second_of(ply)]
                ply = with_second(ply, hypothesis.given[index])
            move_cards(&hypothesis.labels, seat, ply)
        count = shown_by(view, index, &hypothesis.labels, view.viewer, shown)
        count = min(count, view.belief.sight_count - sights_used)
        for sight in range(count):
            weight *= bind(hypothesis, shown[sight], view.belief.sights[sights_used + sight])
        sights_used += count
        if not weight:
            break
    return weight


# The cards that may be among the labels.
cdef inline int maybe_among(const Hypothesis* hypothesis, int labels) noexcept nogil:
    return bound_among(hypothesis, labels) | (hypothesis.free_cards if labels & hypothesis.free_labels else 0)


cdef inline int bound_among(const Hypothesis* hypothesis, int labels) noexcept nogil:
    cdef int cards = 0
    labels &= ~hypothesis.free_labels
    while labels:
        cards |= 1 << hypothesis.cards[lowest_bit(labels)]
        labels &= labels - 1
    return cards


cdef inline int count_scenarios(const Board* view) noexcept nogil:
    cdef int[SEATS] sizes = [0, 0]
    cdef int index, scenarios = 1
    for index in range(min(<int>view.shared.ply_count, <int>DRAFT_PLIES)):
        sizes[seat_of_ply(view, index)] += kind_of(view.plies[index]) == TAKE
        if kind_of(view.plies[index]) == SWAP_HAND and second_of(view.plies[index]) == UNKNOWN:
            scenarios *= sizes[seat_of_ply(view, index)]
    return scenarios


# Fills in all of a view that follows from its plies and its sights.
cdef inline void update_belief(Board* view) noexcept nogil:
    cdef Belief* belief = &view.belief
    cdef Hypothesis hypothesis
    cdef int scenario, weight, slot, seat, hand, cards
    belief.scenarios, belief.max_weight = count_scenarios(view), 0
    memset(belief.in_slot, 0, sizeof(belief.in_slot))
    for seat in range(SEATS):
        belief.in_hand[seat], view.layout.hands[seat] = 0, EVERY
    for scenario in range(belief.scenarios):
        weight = replay_scenario(view, scenario, &hypothesis, NULL)
        if not weight:
            continue
        belief.max_weight = max(<int>belief.max_weight, weight)
        for slot in range(SLOTS):
            if view.shared.occupied >> slot & 1:
                belief.in_slot[slot] |= maybe_among(&hypothesis, 1 << hypothesis.labels.slots[slot])
        for seat in range(SEATS):
            hand = hypothesis.labels.hands[seat]
            belief.in_hand[seat] |= maybe_among(&hypothesis, hand)
            view.layout.hands[seat] &= (
                bound_among(&hypothesis, hand) | (0 if hypothesis.free_labels & ~hand else hypothesis.free_cards)
            )
    require(belief.max_weight > 0, "some deal fits a view")
    for slot in range(SLOTS):
        cards = belief.in_slot[slot]
        view.layout.slots[slot] = EMPTY if not cards else UNKNOWN if cards & (cards - 1) else lowest_bit(cards)


# Each card's weight as the next that the view is shown.
cdef inline void sight_weights(const Board* view, int* weights) noexcept nogil:
    cdef Hypothesis hypothesis
    cdef uint8_t shown[3]
    cdef int scenario, weight, card, label, count
    memset(weights, 0, CARDS * sizeof(int))
    for scenario in range(view.belief.scenarios):
        weight = replay_scenario(view, scenario, &hypothesis, NULL)
        if not weight:
            continue
        count = shown_by(view, view.shared.ply_count - 1, &hypothesis.labels, view.viewer, shown)
        label = shown[count - view.belief.owed]
        if hypothesis.cards[label] != UNKNOWN:
            weights[hypothesis.cards[label]] += weight * max(popcount(hypothesis.free_cards), 1)
            continue
        for card in range(CARDS):
            weights[card] += weight * (hypothesis.free_cards >> card & 1)


# Every deal, with every choice of hidden gives, that fits the view is equally likely.
cdef inline void determinize(void* state, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Hypothesis hypothesis
    cdef Action ply
    cdef int index, weight = 0
    if board.viewer == REFEREE:
        return
    while weight <= random_below(rng, board.belief.max_weight):
        weight = replay_scenario(board, random_below(rng, board.belief.scenarios), &hypothesis, rng)
    while hypothesis.free_labels:
        bind(&hypothesis, lowest_bit(hypothesis.free_labels), random_bit(hypothesis.free_cards, rng))
    memset(&board.belief, 0, sizeof(Belief))
    memset(&board.layout, 0, sizeof(Layout))
    memset(board.layout.slots, EMPTY, SLOTS)
    memcpy(board.layout.slots, hypothesis.cards, board.shared.dealt)
    memcpy(board.truth.deal, hypothesis.cards, board.shared.dealt)
    board.viewer = REFEREE
    for index in range(board.shared.ply_count):
        ply = board.plies[index]
        if kind_of(ply) == SWAP_HAND:
            ply = board.plies[index] = with_second(ply, hypothesis.cards[hypothesis.given[index]])
        move_true_cards(board, seat_of_ply(board, index), ply)
    if second_of(board.shared.chosen) == UNKNOWN:
        board.shared.chosen = with_second(board.shared.chosen, random_bit(board.layout.hands[board.shared.seat], rng))
