# The evaluators that play a leaf on one action at a time, so that they can choose the actions or stop early.
from libc.float cimport FLT_MAX

from damask_ai.fastcore.game cimport (
    CHANCE, NARROW, NOBODY, Action, ActionList, Dealer, Verdict, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport random_below, random_bits
from damask_ai.search.context cimport UNCUT, SearchParams, SearchThread
from damask_ai.search.lookahead cimport value_after


cdef enum:
    LONGEST_GREEDY_PLAYOUT = 1000   # Actions. Greedy seats may never end a game, so random play does the rest.

ctypedef Action (*PlayoutPolicy)(const SearchParams*, SearchThread*, const ActionList* actions) noexcept nogil


cdef inline Action random_action(
    const SearchParams* params, SearchThread* thread, const ActionList* actions
) noexcept nogil:
    return actions.items[random_below(&thread.rng, actions.count)]


# As the bot `greedy` chooses. It looks ahead with draws of its own, and breaks ties at random.
cdef inline Action greedy_action(
    const SearchParams* params, SearchThread* thread, const ActionList* actions
) noexcept nogil:
    cdef int index, best = 0, ties = 0
    cdef float value, top = -FLT_MAX
    cdef Dealer dealer
    seed_dealer(&dealer, random_bits(&thread.rng))
    for index in range(actions.count if actions.count > 1 else 0):
        value = value_after(params.rules, thread.state, actions.items[index], dealer, thread.scratch, 1)
        if value >= top:
            ties = 1 if value > top else ties + 1
            best = index if random_below(&thread.rng, ties) == 0 else best
            top = value
    return actions.items[best]


# Makes up to `count` actions, and the draws between them.
cdef inline void play_on(
    const SearchParams* params, SearchThread* thread, PlayoutPolicy choose, int count
) noexcept nogil:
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
