# What a search is told, the parts that it is made of, and what each of its threads keeps.
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from damask_ai.fastcore.game cimport ACTION_WIDTH, MAX_ACTIONS, Action, Dealer, Features, Rules, Verdict
from damask_ai.fastcore.rng cimport Rng
from damask_ai.search.particles cimport Particles
from damask_ai.search.sync cimport Lock
from damask_ai.search.tree cimport Chunk, Edge, Tree


cdef enum:
    MAX_DEPTH = 128                # In decisions.
    LONGEST_PATH = 4 * MAX_DEPTH   # Up to three edges of what was seen may follow a decision.
    UNCUT = -1                     # As a playout's depth.

cdef struct SearchParams
cdef struct SearchThread

# A selection rule chooses among `count` edges: those of `edges` that `thread.offered` lists. It returns a
# place in that list, and changes no edge.
ctypedef int (*SelectionRule)(const SearchParams*, SearchThread*, const Edge* edges, int count) noexcept nogil

# A selection rule may have one of these, which follows the back-up: see selection/notes.pxd.
ctypedef void (*LearningRule)(const SearchParams*, SearchThread*, const Verdict*) noexcept nogil

# Replaces the rewards that the evaluator gave.
ctypedef void (*RewardRule)(const SearchParams*, Verdict*) noexcept nogil

# A chance rule makes the draws that are owed after `edge`. It returns the edge that the next decision hangs
# from, or NULL if the tree ends here.
ctypedef Edge* (*ChanceRule)(const SearchParams*, SearchThread*, Edge* edge) noexcept nogil

cdef struct Evaluator:
    # Values `thread.state` for every seat. The game may be over or owe draws, and the state may be played on.
    void (*evaluate)(const SearchParams*, SearchThread*, Verdict*) noexcept nogil
    # Gives priors to the first `count` of `thread.new_edges`, which are among `edges`. They start at 1.
    void (*set_priors)(const SearchParams*, SearchThread*, Edge* edges, int count) noexcept nogil
    const void* model              # Whatever the two need of their own.

# All threads of a search read this, and none writes it.
cdef struct SearchParams:
    const Rules* rules
    const void* view
    Tree* tree
    int seat                       # Whose search it is.
    int seat_count
    SelectionRule select
    SelectionRule select_at_root
    ChanceRule follow_draws
    Evaluator evaluator
    int max_depth                  # In decisions. With 1, nothing grows below the root.
    bint is_shared                 # Whether several threads are at work.
    int plans                      # How many of the root's actions the caller wants ranked.
    float exploration
    float temperature              # What the policy's logits are divided by.
    uint64_t outcome_seed          # Picks the outcomes that are followed below a horizon.
    bint weighs_deals              # See beliefs.pxd.
    uint32_t information_sets      # With observers, the node above the other seats' nodes; or else NO_NODE.
    const void* policy             # The model that weighs the deals.
    bint sees_all                  # Whether the tree is built as if nothing were hidden from the searching seat.
    int deal_count                 # See pimc.pxd; or 0 for a new deal in each iteration.
    LearningRule learn             # Or NULL.
    RewardRule reward              # Or NULL.
    float point_scale              # For `reward`. Unlike the game's, it is never 0.
    int playout_depth              # In actions; or UNCUT.
    size_t scratch_size            # In bytes, of each thread's `scratch`.

# The root is not in the tree's block, so that a full tree still has one. Its edges always have memos.
cdef struct Root:
    Edge* edges
    int count
    uint32_t visits                # Including those that were kept from an earlier decision.
    int64_t selections             # For this decision.
    Lock lock

# One edge of a path.
cdef struct Step:
    Edge* edge
    int chooser                    # The seat whose reward it gets.
    # In a shared tree, where the pointer may go stale:
    uint32_t node                  # NO_NODE stands for the root.
    int index
    float virtual_reward

# What a selection rule keeps of one choice until the reward is known.
cdef struct Note:
    Step* step
    int index                      # Of the edge in its node.
    float value                    # The edge's, before the choice.
    float weight                   # Of the reward, in visits.

# In a shared tree, a thread's copy of the edge that it goes on from.
cdef struct Carried:
    Edge edge
    uint32_t child                 # The one that the true edge had.
    int step                       # Where the true edge is in the path.

cdef struct SearchThread:
    Rng rng
    Dealer dealer
    Chunk chunk
    void* state                    # This iteration's determinization, as far as it has been played.
    void* spare_state
    Root* root

    int length                     # Of the path, in edges.
    int depth                      # How many of them are decisions,
    int chance_depth               # and how many are outcomes that the search chose.
    int sample                     # Names the particle, or else the first sampled outcome on the path; or 0.
    Step path[LONGEST_PATH]

    Lock* held                     # In a shared tree, the lock that it holds, if any.
    Carried carried

    # The decision that the path has reached. Its node is the child of `parent`.
    Edge* parent
    int mover
    int action_count
    Action actions[MAX_ACTIONS]
    Action keys[MAX_ACTIONS]       # Each action as the searching seat sees it, if it cannot see them all.
    int offered[MAX_ACTIONS]       # For each action, the index of its edge, or -1 if it has none yet.

    # The edges that the last expansion added, and their actions.
    int new_edges[MAX_ACTIONS]
    Action new_actions[MAX_ACTIONS]

    # For the evaluator.
    Features features
    float logits[MAX_ACTIONS]
    uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]

    Particles particles            # If deals are weighted.
    # With observers: where the searching seat's tree waits while another seat decides.
    Edge* own_parent
    Carried own_carried

    uint64_t deal_seed             # If the search has a few fixed deals, that of this iteration's.
    char* scratch                  # For an evaluator that looks ahead.
    int note_count
    Note notes[LONGEST_PATH]


# Whether the mover's actions may look alike to the searching seat.
cdef inline bint is_masked(const SearchParams* params, const SearchThread* thread) noexcept nogil:
    return (
        params.rules.hides_actions and thread.mover != params.seat and not (params.information_sets or params.sees_all)
    )
