# Determinized UCT, or perfect information Monte Carlo. Each of a few deals fixes the hidden pieces and all the draws to
# come, and has a tree in which every seat knows them. The deals take turns, and the search's own root only adds up
# what happens at theirs.
from libc.stdint cimport uint64_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.fastcore.rng cimport random_bits
from damask_ai.search.beliefs cimport believed_seed
from damask_ai.search.context cimport Root, SearchParams, SearchThread
from damask_ai.search.path cimport enter_root, release
from damask_ai.search.tree cimport Edge, add_visit


cdef struct Deal:
    Root root                # Its count is 0 until the deal's first turn.
    uint64_t seed


# The chance rule within a deal, where the same actions always bring the same draws.
cdef inline Edge* draw_as_dealt(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    params.rules.deal(thread.state, &thread.dealer, params.seat)
    return edge


# Returns the number of the deal whose turn it is. `thread.root` is the search's own.
cdef inline int enter_deal(const SearchParams* params, SearchThread* thread, Deal* deals) noexcept nogil:
    cdef Root* sums = thread.root
    enter_root(params, thread)
    cdef int index, number = <int>(sums.selections % params.deal_count)
    cdef Deal* deal = &deals[number]
    sums.selections += 1
    if not deal.root.count:
        deal.seed = believed_seed(params, thread) if params.weighs_deals else random_bits(&thread.rng)
        deal.root.count = sums.count
        for index in range(sums.count):
            deal.root.edges[index].key, deal.root.edges[index].prior = sums.edges[index].key, sums.edges[index].prior
    thread.deal_seed = deal.seed
    release(thread)
    return number


# Adds an iteration of deal `number`, which took the edge `first`, to the search's own root.
cdef inline void leave_deal(
    const SearchParams* params, SearchThread* thread, Root* sums, int number, int first, const Verdict* verdict
) noexcept nogil:
    cdef int index
    thread.root, thread.sample = sums, number + 1
    enter_root(params, thread)
    sums.visits += 1
    for index in range(sums.count):
        sums.edges[index].available = sums.visits
    add_visit(&sums.edges[first], verdict.rewards[params.seat])
    release(thread)
