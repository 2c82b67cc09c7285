# What a view implies. Each card is labelled with the slot that it was dealt to, and the deeds are replayed on the
# labels. A *way* says which label each hidden give passed; each card that was shown then ties a label to a card.

cdef struct Guess:
    Layout labels
    uint8_t cards[SLOTS]       # By label.
    uint8_t places[CARDS]      # Each card's label.
    uint8_t given[DEEDS]       # The label that each hand swap passed.
    int free_labels
    int free_cards


cdef inline bint tie(Guess* guess, int label, int card) noexcept nogil:
    if guess.cards[label] != UNKNOWN or guess.places[card] != UNKNOWN:
        return guess.cards[label] == card
    guess.cards[label], guess.places[card] = card, label
    guess.free_labels ^= 1 << label
    guess.free_cards ^= 1 << card
    return True


# Takes a played card from the hand. Returns how many of the hand's labels it could be; `rng`, if any, picks one.
cdef inline int guess_play(Guess* guess, int seat, int card, Rng* rng) noexcept nogil:
    cdef int labels = guess.labels.hands[seat]
    labels &= guess.free_labels if guess.places[card] == UNKNOWN else 1 << guess.places[card]
    if labels:
        tie(guess, random_bit(labels, rng) if rng and labels & (labels - 1) else LOWEST_BITS[labels], card)
        guess.labels.hands[seat] ^= 1 << guess.places[card]
    return BIT_COUNTS[labels]


# Replays the view in one way. Returns a weight that is in proportion to the deals that then fit it, or 0.
cdef int follow_way(const Board* view, int way, Guess* guess, Rng* rng) noexcept nogil:
    cdef uint8_t shown[3]
    cdef Action deed
    cdef int index, seat, sight, size, count, weight = 1, told = 0
    memset(guess, UNKNOWN, sizeof(Guess))
    for index in range(SLOTS):
        guess.labels.slots[index] = index
    guess.labels.hands[0] = guess.labels.hands[1] = 0
    guess.free_labels = guess.free_cards = EVERY
    for index in range(view.shared.deed_count):
        deed, seat = view.deeds[index], doer(view, index)
        if kind_of(deed) == PLAY:
            weight *= guess_play(guess, seat, first_of(deed), rng)
        else:
            if kind_of(deed) == SWAP_HAND:
                if second_of(deed) == UNKNOWN:
                    size = BIT_COUNTS[guess.labels.hands[seat]]
                    guess.given[index], way = nth_bit(guess.labels.hands[seat], way % size), way // size
                else:
                    guess.given[index] = guess.places[second_of(deed)]
                deed = with_second(deed, guess.given[index])
            move_cards(&guess.labels, seat, deed)
        count = min(shown_by(view, index, &guess.labels, view.viewer, shown), view.memory.sight_count - told)
        for sight in range(count):
            weight *= tie(guess, shown[sight], view.memory.sights[told + sight])
        told += count
        if not weight:
            break
    return weight


# The cards that may be among the labels.
cdef inline int maybe_among(const Guess* guess, int labels) noexcept nogil:
    return tied_among(guess, labels) | (guess.free_cards if labels & guess.free_labels else 0)


cdef inline int tied_among(const Guess* guess, int labels) noexcept nogil:
    cdef int cards = 0
    labels &= ~guess.free_labels
    while labels:
        cards |= 1 << guess.cards[LOWEST_BITS[labels]]
        labels &= labels - 1
    return cards


cdef inline int count_ways(const Board* view) noexcept nogil:
    cdef int[SEATS] sizes = [0, 0]
    cdef int index, ways = 1
    for index in range(min(<int>view.shared.deed_count, <int>DRAFT_DEEDS)):
        sizes[doer(view, index)] += kind_of(view.deeds[index]) == TAKE
        if kind_of(view.deeds[index]) == SWAP_HAND and second_of(view.deeds[index]) == UNKNOWN:
            ways *= sizes[doer(view, index)]
    return ways


# Fills in all of a view that follows from its deeds and its sights.
cdef void work_out(Board* view) noexcept nogil:
    cdef Memory* memory = &view.memory
    cdef Guess guess
    cdef int way, weight, slot, seat, hand, cards
    memory.ways, memory.heaviest = count_ways(view), 0
    memset(memory.in_slot, 0, sizeof(memory.in_slot))
    for seat in range(SEATS):
        memory.in_hand[seat], view.layout.hands[seat] = 0, EVERY
    for way in range(memory.ways):
        weight = follow_way(view, way, &guess, NULL)
        if not weight:
            continue
        memory.heaviest = max(<int>memory.heaviest, weight)
        for slot in range(SLOTS):
            if view.shared.occupied >> slot & 1:
                memory.in_slot[slot] |= maybe_among(&guess, 1 << guess.labels.slots[slot])
        for seat in range(SEATS):
            hand = guess.labels.hands[seat]
            memory.in_hand[seat] |= maybe_among(&guess, hand)
            view.layout.hands[seat] &= tied_among(&guess, hand) | (0 if guess.free_labels & ~hand else guess.free_cards)
    require(memory.heaviest > 0, "some deal fits a view")
    for slot in range(SLOTS):
        cards = memory.in_slot[slot]
        view.layout.slots[slot] = EMPTY if not cards else UNKNOWN if cards & (cards - 1) else LOWEST_BITS[cards]


# Each card's weight as the next that the view is shown.
cdef void weigh_sights(const Board* view, int* weights) noexcept nogil:
    cdef Guess guess
    cdef uint8_t shown[3]
    cdef int way, weight, card, label, count
    memset(weights, 0, CARDS * sizeof(int))
    for way in range(view.memory.ways):
        weight = follow_way(view, way, &guess, NULL)
        if not weight:
            continue
        count = shown_by(view, view.shared.deed_count - 1, &guess.labels, view.viewer, shown)
        label = shown[count - view.memory.owed]
        if guess.cards[label] != UNKNOWN:
            weights[guess.cards[label]] += weight * max(<int>BIT_COUNTS[guess.free_cards], 1)
            continue
        for card in range(CARDS):
            weights[card] += weight * (guess.free_cards >> card & 1)


# Every deal, with every choice of hidden gives, that fits the view is equally likely.
cdef void determinize(void* state, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Guess guess
    cdef Action deed
    cdef int index, weight = 0
    if board.viewer == REFEREE:
        return
    while weight <= random_below(rng, board.memory.heaviest):
        weight = follow_way(board, random_below(rng, board.memory.ways), &guess, rng)
    while guess.free_labels:
        tie(&guess, LOWEST_BITS[guess.free_labels], random_bit(guess.free_cards, rng))
    memset(&board.memory, 0, sizeof(Memory))
    memset(&board.layout, 0, sizeof(Layout))
    memset(board.layout.slots, EMPTY, SLOTS)
    memcpy(board.layout.slots, guess.cards, board.shared.dealt)
    memcpy(board.truth.deal, guess.cards, board.shared.dealt)
    board.viewer = REFEREE
    for index in range(board.shared.deed_count):
        deed = board.deeds[index]
        if kind_of(deed) == SWAP_HAND:
            deed = board.deeds[index] = with_second(deed, guess.cards[guess.given[index]])
        move_true_cards(board, doer(board, index), deed)
    if second_of(board.shared.chosen) == UNKNOWN:
        board.shared.chosen = with_second(board.shared.chosen, random_bit(board.layout.hands[board.shared.seat], rng))
