# The evaluators that play a leaf on one action at a time, so that they can choose the actions or stop early.
from libc.float cimport FLT_MAX
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport CHANCE, NARROW, NOBODY, Action, ActionList, Verdict, action_list
from damask_ai.fastcore.rng cimport random_below
from damask_ai.search.context cimport UNCUT, SearchParams, SearchThread


cdef enum:
    LONGEST_GREEDY_PLAYOUT = 1000   # Actions. Greedy seats may never end a game, so random play does the rest.

ctypedef Action (*PlayoutPolicy)(const SearchParams*, SearchThread*, const ActionList* actions) noexcept nogil


cdef inline Action random_action(
    const SearchParams* params, SearchThread* thread, const ActionList* actions
) noexcept nogil:
    return actions.items[random_below(&thread.rng, actions.count)]


# The action after which the game's greedy formula is highest for the mover. Ties are broken at random.
cdef inline Action greedy_action(
    const SearchParams* params, SearchThread* thread, const ActionList* actions
) noexcept nogil:
    cdef int index, best = 0, ties = 0, seat = params.rules.mover(thread.state)
    cdef float value, top = -FLT_MAX
    for index in range(actions.count if actions.count > 1 else 0):
        memcpy(thread.spare_state, thread.state, params.rules.state_size)
        params.rules.apply(thread.spare_state, actions.items[index])
        value = params.rules.greedy_value(thread.spare_state, seat)
        if value >= top:
            ties = 1 if value > top else ties + 1
            best = index if random_below(&thread.rng, ties) == 0 else best
            top = value
    return actions.items[best]


# Makes up to `count` actions, and the draws between them.
cdef inline void play_on(const SearchParams* params, SearchThread* thread, PlayoutPolicy choose, int count) noexcept nogil:
    cdef ActionList actions
    cdef int _made
    for _made in range(count):
        if params.rules.mover(thread.state) == CHANCE:
            params.rules.deal(thread.state, &thread.dealer, params.seat)
        if params.rules.mover(thread.state) == NOBODY:
            return
        actions = action_list(thread.actions, params.rules.max_actions)
        params.rules.search_actions(thread.state, NARROW, &actions)
        params.rules.apply(thread.state, choose(params, thread, &actions))


cdef inline void evaluate_by_cut_playout(
    const SearchParams* params, SearchThread* thread, Verdict* verdict
) noexcept nogil:
    play_on(params, thread, random_action, params.playout_depth)
    params.rules.judge(thread.state, verdict)


cdef inline void evaluate_by_greedy_playout(
    const SearchParams* params, SearchThread* thread, Verdict* verdict
) noexcept nogil:
    if params.playout_depth == UNCUT:
        play_on(params, thread, greedy_action, LONGEST_GREEDY_PLAYOUT)
        params.rules.playout(thread.state, &thread.dealer, &thread.rng)
    else:
        play_on(params, thread, greedy_action, params.playout_depth)
    params.rules.judge(thread.state, verdict)
