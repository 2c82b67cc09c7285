"""Carcassonne behind `game.pxd`. It is one unit of compilation, so that the rules inline into playouts."""
from libc.math cimport sqrtf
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

from damask_ai.fastcore.no_secrets cimport allows_unlisted, determinize, hide, observe  # The state holds no order of the bag.
from damask_ai.fastcore.judging cimport judge_by_scores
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


fill_tables()
fill_odds()
include "../table.pxi"
rules.max_actions = MAX_ACTIONS
rules.feature_version, rules.point_scale = 1, 20
rules.feature_count, rules.action_feature_count = lay_out_features(), count_action_features()
RULES = export_rules(&rules)
