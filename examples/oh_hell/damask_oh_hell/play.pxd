# The rules: what may be drawn, bid and played, and what follows.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport CHANCE, MERGED, NOBODY, Action, ActionList, Breadth, Dealer, action_list, add
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_oh_hell.state cimport (
    BID, DEAL, DEALER, DECK, OVER, PLAY, TRICKS, TRUMP, UNKNOWN, Cards, Seat, Table, add_cards, encode, next_seat,
    nth_card, only, random_card, suit_of, whole_suit,
)
from damask_oh_hell.views cimport can_be_dealt, suits_in


cdef inline int most_tricks(const Table* table) noexcept nogil:
    return (DECK - 1) // table.players


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Table* table = <const Table*>state
    cdef int index
    if table.phase == TRICKS:
        for index in range(1, most_tricks(table) + 1):
            add(draws, encode(TRICKS, index))
    elif table.phase == DEALER:
        for index in range(table.players):
            add(draws, encode(DEALER, index))
    else:
        add_cards(draws, table.phase, table.unseen)
    for index in range(draws.count):
        weights[index] = 1


cdef inline bint allows_unlisted(const void* state, Action move) noexcept nogil:
    return (<const Table*>state).phase == DEAL and move == encode(DEAL, UNKNOWN)


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef const Table* table = <const Table*>state
    cdef Rng* rng = &dealer.sources[0]
    if table.phase == TRICKS:
        return encode(TRICKS, 1 + random_below(rng, most_tricks(table)))
    if table.phase == DEALER:
        return encode(DEALER, random_below(rng, table.players))
    return encode(table.phase, random_card(table.unseen, rng))


# The dealer bids last, and may not make the bids add up to the tricks.
cdef inline void add_bids(const Table* table, ActionList* actions) noexcept nogil:
    cdef int seat, bid, spare = table.tricks
    for seat in range(table.players):
        spare -= max(table.seats[seat].bid, 0)
    for bid in range(table.tricks + 1):
        if bid != spare or table.mover != table.dealer:
            add(actions, encode(BID, bid))


# Of the mover's known cards: those of the suit that was led, or else all.
cdef inline Cards playable(const Table* table) noexcept nogil:
    cdef Cards hand = table.seats[table.mover].hand
    cdef Cards following = hand & whole_suit(suit_of(table.seats[table.leader].card))
    return following if following and table.mover != table.leader else hand


# In a view, a seat with hidden cards may play any card that some deal would allow.
cdef inline Cards playable_in_view(const Table* table) noexcept nogil:
    cdef const Seat* seat = &table.seats[table.mover]
    cdef int index, card, led = suit_of(table.seats[table.leader].card)
    cdef Cards allowed = 0, candidates = seat.hand | table.unseen & ~suits_in(seat.lacks)
    cdef Table after
    if table.mover != table.leader and seat.hand & whole_suit(led):
        candidates &= whole_suit(led)
    for index in range(popcount(candidates)):
        card = nth_card(candidates, index)
        after = table[0]
        play_card(&after, card)
        if can_be_dealt(&after):
            allowed |= only(card)
    return allowed


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Table* table = <const Table*>state
    if table.phase == BID:
        add_bids(table, actions)
    else:
        add_cards(actions, PLAY, playable_in_view(table) if table.seats[table.mover].hidden else playable(table))


# Cards with none between them but those that are out of play are equal, so the lowest stands for them all.
cdef inline void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Table* table = <const Table*>state
    cdef Cards cards, out
    if table.phase == BID or table.seats[table.mover].hidden:
        legal_actions(state, actions)
    else:
        cards, out = playable(table), table.gone & ~only(table.seats[table.winner].card)
        # The sum carries each card's bit up through those that are out, to the next card in play.
        add_cards(actions, PLAY, cards & ~(out + (cards << 1)))


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    add(steps, action)


cdef inline void deal_card(Table* table, int card) noexcept nogil:
    cdef Seat* seat = &table.seats[table.dealt % table.players]
    if card == UNKNOWN:
        seat.hidden += 1
    else:
        seat.hand |= only(card)
        table.unseen ^= only(card)
    table.dealt += 1
    if table.dealt == table.players * table.tricks:
        table.phase = TRUMP


cdef inline void end_trick(Table* table) noexcept nogil:
    cdef int seat
    for seat in range(table.players):
        table.seats[seat].card = UNKNOWN
    table.seats[table.winner].taken += 1
    table.mover = table.leader = table.winner
    table.left -= 1
    if not table.left:
        table.phase, table.mover = OVER, NOBODY


cdef inline void play_card(Table* table, int card) noexcept nogil:
    cdef Seat* seat = &table.seats[table.mover]
    if seat.hand & only(card):
        seat.hand ^= only(card)
    else:
        seat.hidden -= 1
        table.unseen ^= only(card)
    table.gone |= only(card)
    seat.card = card
    cdef int suit = suit_of(card), led = suit_of(table.seats[table.leader].card), best = table.seats[table.winner].card
    cdef bint wins = card > best if suit == suit_of(best) else suit == suit_of(table.trump)
    seat.lacks |= (suit != led) << led
    table.winner = table.mover if wins else table.winner
    table.mover = next_seat(table, table.mover)
    if table.mover == table.leader:
        end_trick(table)


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef Table* table = <Table*>state
    cdef int kind = move >> 8, subject = move & 255
    if kind == PLAY:
        play_card(table, subject)
    elif kind == BID:
        table.seats[table.mover].bid = subject
        table.phase = PLAY if table.mover == table.dealer else BID
        table.mover = next_seat(table, table.mover)
    elif kind == DEAL:
        deal_card(table, subject)
    elif kind == TRUMP:
        table.phase, table.trump, table.gone, table.left = BID, subject, only(subject), table.tricks
        table.unseen ^= only(subject)
        table.mover = table.leader = table.winner = next_seat(table, table.dealer)
    elif kind == DEALER:
        table.phase, table.dealer = DEAL, subject
    else:
        table.phase, table.tricks = DEALER, subject
    return kind >= BID


# All the draws come before the first decision, so the tree never meets one.
cdef inline uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    while (<Table*>state).mover == CHANCE:
        apply(state, sample_draw(state, dealer))
    return MERGED


cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Table* table = <Table*>state
    cdef Action items[DECK]
    cdef ActionList bids
    deal(state, dealer, 0)
    while table.phase == BID:
        bids = action_list(items, DECK)
        add_bids(table, &bids)
        apply(state, items[random_below(rng, bids.count)])
    while table.phase == PLAY:
        play_card(table, random_card(playable(table), rng))
