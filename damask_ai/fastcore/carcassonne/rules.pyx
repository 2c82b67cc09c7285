"""Carcassonne behind `game.pxd`. It is one unit of compilation, so that the rules inline into playouts."""
from libc.math cimport expf, sqrtf
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, CHECKED, HORIZON, MAX_ACTIONS, MAX_ACTIVE, MERGED, NOBODY, Action, ActionList, Breadth,
    Dealer, Features, Rules, Verdict, action_list, add, export_rules, require,
)
from damask_ai.fastcore.rng cimport Rng, random_below

from damask_ai.fastcore.carcassonne import position as plain
from damask_ai.fastcore.carcassonne import tiles

include "types.pxi"
include "sets.pxi"
include "tables.pxi"
include "joining.pxi"
include "scoring.pxi"
include "judging.pxi"
include "legal.pxi"
include "moves.pxi"
include "survey.pxi"
include "grades.pxi"
include "features.pxi"
include "effects.pxi"
include "action_features.pxi"
include "queries.pxi"


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.phase == DRAWING else NOBODY if board.phase == OVER else <int>board.seat


# Nothing is private, and the state holds no order of the bag. So a view is the state itself.
cdef bint allows_unlisted(const void* state, Action move) noexcept nogil:
    return False


cdef Action observe(const void* state, Action move, int seat) noexcept nogil:
    return move


cdef void hide(void* state, int seat) noexcept nogil:
    pass


cdef void determinize(void* state, Rng* rng) noexcept nogil:
    pass


fill_tables()
fill_odds()
cdef Rules rules
rules.state_size = sizeof(Board)
rules.max_actions = MAX_ACTIONS
rules.seat_count = seat_count
rules.mover = mover
rules.legal_actions = legal_actions
rules.chance_outcomes = chance_outcomes
rules.allows_unlisted = allows_unlisted
rules.search_actions = search_actions
rules.unfold = unfold
rules.apply = apply
rules.sample_draw = sample_draw
rules.deal = deal
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout
rules.feature_version = 1
rules.feature_count = lay_out_features()
rules.action_feature_count = count_action_features()
rules.point_scale = 20
rules.features = features
rules.action_features = action_features

RULES = export_rules(&rules)
