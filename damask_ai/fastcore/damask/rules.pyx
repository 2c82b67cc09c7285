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

from damask_ai.fastcore.damask import position as plain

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
include "queries.pxi"


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef int mover(const void* state) noexcept nogil:
    return (<const Board*>state).mover


fill_tables()
cdef Rules rules = Rules(
    version=0,
    state_size=sizeof(Board),
    max_actions=LONGEST_LIST,
    hides_actions=False,
    solo_target=SOLO_TARGET,
    seat_count=seat_count,
    mover=mover,
    legal_actions=legal_actions,
    chance_outcomes=chance_outcomes,
    allows_unlisted=allows_unlisted,
    search_actions=search_actions,
    unfold=unfold,
    apply=apply,
    sample_draw=sample_draw,
    deal=deal,
    observe=observe,
    hide=hide,
    determinize=determinize,
    judge=judge,
    greedy_value=greedy_value,
    playout=playout,
    feature_version=1,
    feature_count=count_features(),
    action_feature_count=ACTION_FEATURES,
    point_scale=6,
    features=features,
    action_features=action_features,
    sightings=NULL,
    forget=NULL,
    own_features=NULL,
)

RULES = export_rules(&rules)
