"""Silk behind `game.pxd`, as one unit of compilation."""
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, CHECKED, HORIZON, MAX_ACTIVE, MERGED, NARROW, NOBODY, Action, ActionList, Breadth, Dealer,
    Features, Rules, Verdict, action_list, add, export_rules, require,
)
from damask_ai.fastcore.rng cimport Rng, random_below

from damask_ai.fastcore.silk import position as plain

from damask_ai.fastcore.bits cimport lowest_bit, popcount, popcount8, random_bit
from damask_ai.fastcore.no_secrets cimport allows_unlisted, determinize, hide, observe
from damask_ai.fastcore.judging cimport judge_by_scores
include "types.pxi"
include "grid.pxi"
include "pieces.pxi"
include "walls.pxi"
include "legal.pxi"
include "flow.pxi"
include "chance.pxi"
include "invariants.pxi"
include "moves.pxi"
include "scoring.pxi"
include "choices.pxi"
include "settling.pxi"
include "pens.pxi"
include "survey.pxi"
include "features.pxi"
include "action_features.pxi"
include "packing.pxi"


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef int mover(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    return CHANCE if board.phase in (SETUP, ROLLING) else NOBODY if board.phase == OVER else <int>board.turn


fill_grids()
fill_pens()
include "../table.pxi"
rules.max_actions = MOST_ACTIONS
rules.feature_version, rules.point_scale = 1, 12
rules.feature_count, rules.action_feature_count = count_features(blank_board()), lay_out_action_features(blank_board())
RULES = export_rules(&rules)
