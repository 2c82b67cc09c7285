"""Asara behind `game.pxd`. It is one unit of compilation, so that the rules inline into playouts."""
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memmove, memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3, upto
from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, CHECKED, FULL, HORIZON, MERGED, NOBODY, Action, ActionList, Breadth, Dealer, Features, Rules,
    Verdict, action_list, add, export_rules, require,
)
from damask_ai.fastcore.rng cimport Rng, random_below

from damask_ai.fastcore.asara import position as plain

from damask_ai.fastcore.bits cimport lowest_bit, popcount, popcount8, random_bit
include "types.pxi"
include "building.pxi"
include "views.pxi"
include "invariants.pxi"
include "dealing.pxi"
include "flow.pxi"
include "legal.pxi"
include "choices.pxi"
include "playout.pxi"
include "scoring.pxi"
include "survey.pxi"
include "feature_groups.pxi"
include "features.pxi"
include "action_features.pxi"
include "queries.pxi"

include "../table.pxi"
rules.max_actions, rules.hides_actions = LONGEST_LIST, True
rules.feature_version, rules.point_scale = FEATURE_VERSION, 12
rules.feature_count, rules.action_feature_count = count_features(), count_action_features()
RULES = export_rules(&rules)

UNKNOWN_BUYER = UNKNOWN
NO_SECOND_BUYER = NO_BUYER
ONLOOKERS_VIEW = ONLOOKER
SECTION_PRICES = tuple(PRICES)
BRIBES = tuple(SPY_COSTS)
