# What self-play keeps during a game, and the samples that it makes.
from libc.stdint cimport uint16_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, MAX_ACTIONS, MAX_ACTIVE, MAX_SEATS, NOBODY, Action, Dealer, Features, Rules, Verdict,
)
from damask_ai.fastcore.rng cimport Rng
from damask_ai.search.evaluation.network cimport Model, predict_values


cdef enum:
    LISTED = 32           # The most actions in a sample for the policy.
    LONGEST_GAME = 2000   # Decisions. A game that an untrained network drags past it teaches nothing.
    POLICY_SHARE = 4      # One decision in so many becomes a sample for the policy.
    EPSILON_ONE_IN = 40   # One in so many is made at random among those tried.

# One seat, just after an action. The seats of a position follow one another.
cdef packed struct ValueSample:
    float to_come                    # Points, in point scales.
    float win
    float margins[MAX_SEATS - 1]     # Each rival's expected lead over the seat, in point scales.
    uint16_t seat
    uint16_t count
    uint16_t active[MAX_ACTIVE]

cdef packed struct PolicySample:
    float targets[LISTED]            # The logits to learn, up to a constant.
    float leads[LISTED]              # What each action is worth to the mover, in point scales.
    uint16_t listed
    uint16_t count
    uint16_t active[MAX_ACTIVE]
    uint16_t actions[LISTED * ACTION_WIDTH]

cdef struct Decision:
    Verdict expected      # After the action that was made.
    Verdict regret        # What the best action was expected to bring beyond it.

cdef struct SelfPlay

# Chooses the mover's action in `play.state`, and may add a sample for the policy. `regret` starts at zero.
ctypedef Action (*Method)(SelfPlay* play, Verdict* regret) noexcept nogil

cdef struct SelfPlay:
    Method decide
    void* workspace       # Whatever the method needs of its own.
    const Model* model
    const Rules* rules
    int seats
    Rng rng
    Dealer dealer
    char* state
    char* view            # The mover's.
    char* determinized    # One deal of that view.
    char* after
    int value_count
    int policy_count
    Features features
    Action actions[MAX_ACTIONS]
    float logits[MAX_ACTIONS]
    uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]
    Decision decisions[LONGEST_GAME]
    ValueSample values[LONGEST_GAME * MAX_SEATS]
    PolicySample policies[LONGEST_GAME]


cdef inline void evaluate(SelfPlay* play, const void* state, Verdict* verdict) noexcept nogil:
    if play.rules.mover(state) == NOBODY:
        play.rules.judge(state, verdict)
    else:
        predict_values(play.model, state, &play.features, verdict)


# The mover judges from its own view, as a bot must.
cdef inline void deal_view(SelfPlay* play) noexcept nogil:
    memcpy(play.view, play.state, play.rules.state_size)
    play.rules.hide(play.view, play.rules.mover(play.state))
    memcpy(play.determinized, play.view, play.rules.state_size)
    play.rules.determinize(play.determinized, &play.rng)


cdef inline void evaluate_action(SelfPlay* play, Action action, Verdict* verdict) noexcept nogil:
    memcpy(play.after, play.determinized, play.rules.state_size)
    play.rules.apply(play.after, action)
    evaluate(play, play.after, verdict)


cdef inline void set_regret(
    const SelfPlay* play, const Verdict* best, const Verdict* made, Verdict* regret
) noexcept nogil:
    cdef int seat
    for seat in range(play.seats):
        regret.scores[seat] = best.scores[seat] - made.scores[seat]
        regret.wins[seat] = best.wins[seat] - made.wins[seat]
