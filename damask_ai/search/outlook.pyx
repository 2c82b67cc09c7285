"""How many decisions lie ahead of the seat to move, found by random play from its view."""
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport (
    CHANCE, FULL, MAX_ACTIONS, NARROW, NOBODY, Action, ActionList, Breadth, Dealer, Rules, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_ai.fastcore.state cimport State


cdef enum:
    LONGEST_PLAYOUT = 5000   # Moves. A game that random play does not end counts as this long.
    LONGEST_TURN = 200       # Likewise.
    DRAW_SAMPLES = 4         # For an action after which the turn goes on with a draw.


cdef inline ActionList list_actions(const Rules* rules, const void* state, Breadth breadth, Action* items) noexcept:
    cdef ActionList actions = action_list(items, rules.max_actions)
    rules.search_actions(state, breadth, &actions)
    return actions


cdef inline void deal_afresh(State view, State sample, Rng* rng) noexcept:
    memcpy(sample.raw(), view.raw(), view.rules.state_size)
    view.rules.determinize(sample.raw(), rng)


def remaining(State view not None, uint64_t seed, int playouts):
    cdef Action items[MAX_ACTIONS]
    cdef ActionList actions
    cdef Action move
    cdef Dealer dealer
    cdef Rng rng
    cdef const Rules* rules = view.rules
    cdef int _playout, _move, mover, decisions = 0, turns = 0
    cdef bint has_moved
    view.require_decision()
    cdef int seat = view.mover
    cdef State sample = view.clone()
    cdef void* state = sample.raw()
    view = view.hide(seat)
    seed_dealer(&dealer, seed)
    rng.counter = ~seed
    for _playout in range(playouts):
        deal_afresh(view, sample, &rng)
        has_moved = False
        for _move in range(LONGEST_PLAYOUT):
            mover = rules.mover(state)
            if mover == NOBODY:
                break
            if mover == seat:
                decisions += list_actions(rules, state, FULL, items).count > 1
                turns += not has_moved
                has_moved = True
            if mover == CHANCE:
                move = rules.sample_draw(state, &dealer)
            else:
                actions = list_actions(rules, state, NARROW, items)
                move = items[random_below(&rng, actions.count)]
            if rules.apply(state, move):
                has_moved = False
    return decisions / <double>playouts, turns / <double>playouts


# Makes `move`, and then the draws and the forced decisions. Returns whether the turn then still has a choice in it.
cdef bint leads_to_choice(const Rules* rules, void* state, Action move, Dealer* dealer, bint* drew) noexcept:
    cdef Action items[MAX_ACTIONS]
    cdef int _move, mover
    for _move in range(LONGEST_TURN):
        if rules.apply(state, move):
            return False
        mover = rules.mover(state)
        if mover == NOBODY:
            return False
        if mover == CHANCE:
            drew[0] = True
            move = rules.sample_draw(state, dealer)
        elif list_actions(rules, state, FULL, items).count > 1:
            return True
        else:
            move = items[0]
    return True


def ends_turn(State view not None, uint64_t seed):
    cdef Action items[MAX_ACTIONS]
    cdef Dealer dealer
    cdef Rng rng
    cdef int index, _sample
    cdef bint drew
    view.require_decision()
    view = view.hide(view.mover)
    cdef State sample = view.clone()
    cdef ActionList actions = list_actions(view.rules, view.raw(), FULL, items)
    seed_dealer(&dealer, seed)
    rng.counter = ~seed
    for index in range(actions.count):
        for _sample in range(DRAW_SAMPLES):
            deal_afresh(view, sample, &rng)
            drew = False
            if leads_to_choice(view.rules, sample.raw(), items[index], &dealer, &drew):
                return False
            if not drew:
                break
    return True
