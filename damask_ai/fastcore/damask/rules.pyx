"""Damask behind `game.pxd`. It is one unit of compilation, so that the rules inline into playouts."""
from libc.math cimport expf
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memmove, memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, CHECKED, FULL, HORIZON, MERGED, NARROW, NOBODY, Action, ActionList, Breadth, Dealer,
    Features, Rules, Verdict, action_list, add, export_rules, require, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng, random_below, random_bits

import functools

from damask_ai.fastcore.damask import position as plain

from damask_ai.fastcore.bits cimport lowest_bit, popcount, popcount8, random_bit
include "types.pxi"
include "counts.pxi"
include "pieces.pxi"
include "flow.pxi"
include "moves.pxi"
include "legal.pxi"
include "runs.pxi"
include "choices.pxi"
include "chance.pxi"
include "playout.pxi"
include "scoring.pxi"
include "outlook.pxi"
include "features.pxi"
include "action_features.pxi"
include "invariants.pxi"
include "packing.pxi"
include "usual.pxi"
include "queries.pxi"


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef int mover(const void* state) noexcept nogil:
    return (<const Board*>state).mover


fill_tables()
include "../table.pxi"
rules.max_actions, rules.solo_target = LONGEST_LIST, SOLO_TARGET
rules.feature_version, rules.point_scale = 1, 6
rules.feature_count, rules.action_feature_count = count_features(), ACTION_FEATURES
RULES = export_rules(&rules)
