# All that the search knows of a game. A game fills in one `Rules` and exports it with `export_rules`.
#
# A state is a plain struct without pointers, and holds the game's options. Equal positions have equal
# bytes, so padding and unused fields stay zero. A *view* is a state in which what one seat has not
# seen is unknown. Seats count from 0 here.
#
# This file only grows: new fields go at the end of a struct, and raise INTERFACE_VERSION. A new field of
# `Rules` may always be left zero.
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from damask_ai.fastcore.rng cimport Rng, random_bits


cdef extern from *:
    """
    #include <stdio.h>
    #include <stdlib.h>
    #ifndef DAMASK_AI_CHECKED
    #define DAMASK_AI_CHECKED 0
    #endif
    #define DAMASK_AI_REQUIRE(holds, rule) \\
        do { if (DAMASK_AI_CHECKED && !(holds)) { \\
            fprintf(stderr, "damask-ai: broken invariant: %s\\n", rule); abort(); } } while (0)
    """
    const bint CHECKED "DAMASK_AI_CHECKED"
    # Aborts the checked build if an invariant is broken, and costs nothing in any other.
    void require "DAMASK_AI_REQUIRE"(bint holds, const char* rule) noexcept nogil


# A decision or a draw. The game chooses the encoding.
ctypedef uint32_t Action

cdef enum:
    INTERFACE_VERSION = 4
    MAX_SEATS = 6
    MAX_ACTIONS = 4096   # No game's `max_actions` is larger.
    CHANCE_SOURCES = 4
    MAX_ACTIVE = 192     # Features of one seat in one state.
    ACTION_WIDTH = 8     # Features of one action.
    MAX_SIGHTINGS = 16   # After one move.
    MAX_REWOUND = 64     # Decisions that `rewind` takes back.

# Movers other than a seat.
cdef enum:
    CHANCE = -1
    NOBODY = -2          # The game is over.

# What `deal` tells the tree. Any other value names what the seat saw, and splits the tree.
cdef enum:
    MERGED = 0           # Later actions mean the same whatever was drawn, so all outcomes share a node.
    HORIZON = 1          # They do not, and the outcomes are too many to split: the tree ends or samples a few.

# What `observe` gives for a move that leaves no trace in the seat's view.
cdef enum:
    UNSEEN = 0x7FFFFFFF

cdef enum Breadth:
    FULL                 # Leaves out only what is equal to or no better than another action.
    NARROW               # The usual choices. A turn made of them always ends.

# One stream for each source of chance, so that an extra card drawn does not shift the dice.
cdef struct Dealer:
    Rng sources[CHANCE_SOURCES]

cdef struct ActionList:
    Action* items
    int count
    int capacity

# How a game stands for each seat, as if it ended now.
cdef struct Verdict:
    float scores[MAX_SEATS]
    float wins[MAX_SEATS]      # Its share of the win, after tie-breaks.
    float rewards[MAX_SEATS]   # What a playout search maximises; of the order of 0 to 1.

# What the network sees of a state. One network judges every seat, each from its own features, and tells
# the points that the seat has still to gain. A feature may be active more than once.
cdef struct Features:
    float scores[MAX_SEATS]    # Gained so far, or any rough estimate that the network then corrects.
    int counts[MAX_SEATS]
    uint16_t active[MAX_SEATS][MAX_ACTIVE]

cdef struct Rules:
    int version          # Set by `export_rules`. It stays first, so that any build can read it.
    int state_size       # In bytes.
    int max_actions      # The longest list of legal actions, search actions or draws.
    bint hides_actions   # Whether `observe` ever changes a seat's action.
    float solo_target    # The score that wins a game of one seat.

    int (*seat_count)(const void* state) noexcept nogil
    # A seat, CHANCE or NOBODY.
    int (*mover)(const void* state) noexcept nogil

    # All that the rules allow the moving seat.
    void (*legal_actions)(const void* state, ActionList* actions) noexcept nogil
    # The draws that chance can make, each with a positive weight.
    void (*chance_outcomes)(const void* state, ActionList* draws, int* weights) noexcept nogil
    # Whether a move that no list names is legal: in a view, one whose face the viewer did not see.
    bint (*allows_unlisted)(const void* state, Action move) noexcept nogil
    # What is worth searching; never empty. One search action may stand for several legal ones in a row.
    # The mover's own secrets are known in `state`.
    void (*search_actions)(const void* state, Breadth breadth, ActionList* actions) noexcept nogil
    # The legal actions that a search action stands for. A legal action stands for itself.
    void (*unfold)(const void* state, Action action, ActionList* steps) noexcept nogil

    # Makes a legal action, a search action or a draw, and then all that follows by itself. It never
    # draws. Returns whether the mover's turn has ended.
    bint (*apply)(void* state, Action move) noexcept nogil
    # Picks the one draw that is owed, without making it.
    Action (*sample_draw)(const void* state, Dealer* dealer) noexcept nogil
    # Makes every draw that is owed. Returns MERGED, HORIZON, or a name for what `seat` saw of them.
    uint32_t (*deal)(void* state, Dealer* dealer, int seat) noexcept nogil

    # The move that is about to be made, as `seat` sees it. A seat sees its own actions as they are.
    Action (*observe)(const void* state, Action move, int seat) noexcept nogil
    # Turns a state into the view of `seat`.
    void (*hide)(void* state, int seat) noexcept nogil
    # Turns a view into a state that fits it, each with its true probability.
    void (*determinize)(void* state, Rng* rng) noexcept nogil

    void (*judge)(const void* state, Verdict* verdict) noexcept nogil
    # The short, fixed formula that the `greedy` bot maximises.
    float (*greedy_value)(const void* state, int seat) noexcept nogil
    # Plays a determinized state to the end at random.
    void (*playout)(void* state, Dealer* dealer, Rng* rng) noexcept nogil

    # For the learned bots. A game without them leaves all of this zero.
    int feature_version        # Weights record it, so it must change whenever a feature's meaning does.
    int feature_count
    int action_feature_count
    float point_scale          # About the standard deviation of the final lead in an even game.
    # Of a determinized state that is not over, in which draws may be owed. `seats` has a bit for each that is wanted.
    void (*features)(const void* state, int seats, Features* features) noexcept nogil
    # ACTION_WIDTH features for each of the mover's actions, which are legal or search actions. 0 is a blank.
    void (*action_features)(const void* state, const ActionList* actions, uint16_t* features) noexcept nogil

    # Optional. `export_rules` clears these, so that a game need not know of them: set them after it.
    # What the move just made has shown `seat` of pieces that were dealt face down earlier. The true game has no
    # moves for this, so the seat's view owes them as draws. Each outcome splits the tree.
    void (*sightings)(const void* state, int seat, ActionList* draws) noexcept nogil
    # Blurs the mover's view as a poor memory would: `rate` is the chance, each turn, of losing track of a piece
    # that is out of sight. The result is a view with the same legal actions.
    void (*forget)(void* state, float rate, Rng* rng) noexcept nogil
    # As `features`, of one seat and from only what it knows. The policy uses them, and so the luck of one
    # determinization does not set a node's priors.
    void (*own_features)(const void* state, int seat, Features* features) noexcept nogil
    # Takes a determinized state back over its latest decisions, at most MAX_REWOUND and with no draw among them,
    # and lists them in the order of play, as search actions where there are any. The search then weights each
    # deal by how well it explains those of the other seats.
    void (*rewind)(void* state, ActionList* decisions) noexcept nogil
    # As `features`, with more of them after `feature_count`, for a game whose value has learned to see more since
    # weights were released. Weights of version `feature_version + 1` use them, and older ones still load.
    void (*grown_features)(const void* state, int seats, Features* features) noexcept nogil
    int grown_feature_count


cdef inline ActionList action_list(Action* items, int capacity) noexcept nogil:
    cdef ActionList actions
    actions.items = items
    actions.count = 0
    actions.capacity = capacity
    return actions


cdef inline void add(ActionList* actions, Action action) noexcept nogil:
    require(actions.count < actions.capacity, "an action list fits its buffer")
    actions.items[actions.count] = action
    actions.count += 1


cdef inline void seed_dealer(Dealer* dealer, uint64_t seed) noexcept nogil:
    cdef Rng rng
    cdef int source
    rng.counter = seed
    for source in range(CHANCE_SOURCES):
        dealer.sources[source].counter = random_bits(&rng)


# Wraps `rules`, which must live as long as the process, for `damask_ai.fastcore.state.State`.
cdef inline object export_rules(Rules* rules):
    rules.version = INTERFACE_VERSION
    rules.sightings, rules.forget, rules.own_features = NULL, NULL, NULL
    rules.rewind, rules.grown_features, rules.grown_feature_count = NULL, NULL, 0
    return PyCapsule_New(rules, "damask_ai.Rules", NULL)
