# The value of an action by the game's greedy formula, after the best rest of the turn.
from libc.float cimport FLT_MAX
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport NARROW, Action, ActionList, Dealer, Rules, action_list


cdef enum:
    LONGEST_TURN = 8   # Decisions; the formula judges a longer turn where it has got to.


# Each level of the look-ahead has a state and a list of actions in `scratch`.
cdef inline size_t level_size(const Rules* rules) noexcept nogil:
    return (rules.state_size + rules.max_actions * sizeof(Action) + 63) // 64 * 64


cdef inline size_t scratch_size(const Rules* rules) noexcept nogil:
    return LONGEST_TURN * level_size(rules)


# Every line of play gets a copy of the same dealer, so that luck favours none of them.
cdef inline float value_after(
    const Rules* rules, const void* before, Action action, Dealer dealer, char* scratch, int depth
) noexcept nogil:
    cdef ActionList actions = action_list(<Action*>(scratch + rules.state_size), rules.max_actions)
    cdef int index, seat = rules.mover(before)
    cdef float best = -FLT_MAX
    memcpy(scratch, before, rules.state_size)
    if rules.apply(scratch, action) or depth == LONGEST_TURN:
        return rules.greedy_value(scratch, seat)
    rules.deal(scratch, &dealer, seat)
    if rules.mover(scratch) != seat:
        return rules.greedy_value(scratch, seat)
    rules.search_actions(scratch, NARROW, &actions)
    for index in range(actions.count):
        best = max(
            best, value_after(rules, scratch, actions.items[index], dealer, scratch + level_size(rules), depth + 1)
        )
    return best
