"""Shamash behind `game.pxd`. It is one unit of compilation, so that the rules inline into playouts."""
from libc.math cimport powf
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, MERGED, NOBODY, UNSEEN, Action, ActionList, Breadth, Dealer, Features, Rules, Verdict,
    action_list, add, export_rules, require,
)
from damask_ai.fastcore.rng cimport Rng, random_below, random_fraction

from damask_ai.fastcore.shamash import position as plain

include "types.pxi"
include "deeds.pxi"
include "legal.pxi"
include "choices.pxi"
include "guesses.pxi"
include "views.pxi"
include "flow.pxi"
include "scoring.pxi"
include "features.pxi"
include "action_features.pxi"
include "queries.pxi"


cdef int seat_count(const void* state) noexcept nogil:
    return SEATS


fill_tables()
number_shapes()
include "../table.pxi"
rules.max_actions, rules.hides_actions = LONGEST_LIST, True
rules.feature_version, rules.point_scale = FEATURE_VERSION, 5
rules.feature_count, rules.action_feature_count = count_features(), count_action_features()
RULES = export_rules(&rules)
rules.sightings, rules.forget, rules.own_features = sightings, forget, own_features

UNKNOWN_CARD = UNKNOWN
ONLOOKERS_VIEW = ONLOOKER
