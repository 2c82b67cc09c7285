# What a search is told, and what each of its threads keeps.

cdef enum:
    MAX_DEPTH = 128
    SAMPLED = -3          # As a node's mover: its edges are a few sample outcomes of a HORIZON.

# For a search with a network. A reward of 1 is a sure win, or a lead of four point scales.
cdef float LEAD_WEIGHT = 0.4          # The rest of the reward is the chance of winning.
cdef float UNTRIED_PENALTY = 0.03
cdef float PRIOR_TEMPERATURE = 0.85
cdef uint32_t VISITS_BEFORE_SAMPLING = 2

# What all threads of a search read and none writes.
cdef struct Setting:
    const Rules* rules
    const Model* model    # NULL: UCB and playouts.
    const void* view
    Tree* tree
    int seat
    int seat_count
    float exploration
    float temperature     # What the policy's logits are divided by.
    float confidence      # The power that the network's odds are raised to, for the figures alone.
    bint flat             # Nothing grows below the root, and its actions take turns.
    uint64_t salt         # Picks the sample outcomes.

# One thread's own memory.
cdef struct Walker:
    Rng rng
    Dealer dealer
    Plot plot
    void* state
    void* spare_state
    int depth
    int horizons                   # Passed in this iteration.
    Edge* path[MAX_DEPTH + 1]
    int choosers[MAX_DEPTH + 1]
    Features features
    Action actions[MAX_ACTIONS]
    int offered[MAX_ACTIONS]       # For each of `actions`, the index of its edge.
    Action fresh[MAX_ACTIONS]      # Those of them whose edges are new,
    int fresh_edges[MAX_ACTIONS]   # and those edges.
    float logits[MAX_ACTIONS]
    uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]
