# A quick estimate of what a placement does, without making it. The policy's features describe this.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.carcassonne.joining cimport (
    Preview, feature_across, is_complete, meets_builder, preview_tile, space_at, terrain_of, within_one,
)
from damask_ai.fastcore.carcassonne.judging cimport rough_worth
from damask_ai.fastcore.carcassonne.scoring cimport goods_on, leaders_of, strength_of
from damask_ai.fastcore.carcassonne.sets cimport count_common, insert
from damask_ai.fastcore.carcassonne.tables cimport (
    FACES, FACING, FITTING, JOINING, PORT_LISTS, STEP_X, STEP_Y, PortList, edge_at, odds,
)
from damask_ai.fastcore.carcassonne.types cimport (
    CITY, FIELD, FIRST_HALF, TILES, TILE_SEGMENTS, Board, Cloister, Feature, Space, rotation_of, x_of, y_of,
)
from damask_ai.fastcore.game cimport Action


cdef enum:
    OWN, THEIRS

cdef enum:
    LAST_CITY = 127          # The highest member of a Set.
    MOST_COSTLY_GAPS = 5     # Further gaps do not lower a city's worth.
    CLOISTER_HARM = 5        # Points lost if a cell beside a cloister can no longer be filled,
    BLOCKING_HARM = 4        # and if a city or road can no longer be completed.

cdef extern from *:
    const float OPEN_CITY_FACTOR "1.2f"   # Scales the worth of an open city,
    const float GAP_PENALTY "0.1f"        # less this for each gap.

# A held feature that a group of the new tile could be joined to by one more tile.
cdef struct Approach:
    float worth
    int count        # Of the tiles that would do it.

cdef struct Effects:
    Preview preview
    int neighbours
    int goods
    bint builds
    float gains[2]       # In rough worth, for OWN and THEIRS.
    float harms[2]       # From spaces that become harder to fill.
    int freed[2]         # The strength that comes home.
    float worths[TILE_SEGMENTS]     # These three are by group.
    int tightest[TILE_SEGMENTS]     # The fewest tiles left that fit a space that it opens onto.
    Approach approaches[TILE_SEGMENTS]


cdef inline void credit(const Board* board, uint32_t strengths, float points, float* sides) noexcept nogil:
    cdef int leaders = leaders_of(strengths)
    sides[OWN] += points if leaders >> board.seat & 1 else 0
    sides[THEIRS] += points if leaders & ~(1 << board.seat) else 0


cdef inline void note_freed(const Board* board, uint32_t strengths, Effects* effects) noexcept nogil:
    effects.freed[OWN] += strength_of(strengths, board.seat)
    effects.freed[THEIRS] += strengths & ~(<uint32_t>15 << 4 * board.seat) != 0


# Like `rough_worth`, but a city is worth less for each gap.
cdef inline float open_worth(const Board* board, const Feature* feature) noexcept nogil:
    cdef float worth = rough_worth(board, feature)
    return worth * (OPEN_CITY_FACTOR - GAP_PENALTY * min(<int>feature.gaps, <int>MOST_COSTLY_GAPS)) if (
        terrain_of(feature) == CITY and feature.gaps
    ) else worth


# Gives the preview's fields the cities on the new tile. Those that have no name yet borrow the last ones.
cdef inline void add_borders(Preview* preview) noexcept nogil:
    cdef int names[TILE_SEGMENTS]
    cdef int index, city
    for index in range(TILE_SEGMENTS):
        names[index] = LAST_CITY - index
    for index in range(preview.source_count):
        names[preview.groups[preview.touching[index]]] = preview.sources[index]
    for index in range(preview.layout.count):
        for city in range(preview.layout.count if preview.layout.borders[index] else 0):
            if preview.layout.borders[index] >> city & 1:
                insert(&preview.joined[preview.groups[index]].members, names[preview.groups[city]])


cdef inline void estimate_groups(const Board* board, Effects* effects) noexcept nogil:
    cdef const Preview* preview = &effects.preview
    cdef const Feature* feature
    cdef int index
    for index in range(preview.source_count):
        feature = &board.features[preview.sources[index]]
        if feature.strengths:
            credit(board, feature.strengths, -open_worth(board, feature), effects.gains)
    for index in range(preview.layout.count):
        feature = &preview.joined[index]
        effects.tightest[index], effects.approaches[index] = TILES, Approach(0, 0)
        if preview.groups[index] != index:
            continue
        effects.worths[index] = open_worth(board, feature)
        if feature.strengths:
            credit(board, feature.strengths, effects.worths[index], effects.gains)
        if is_complete(feature):
            note_freed(board, feature.strengths, effects)
            effects.goods += goods_on(feature, 0) + goods_on(feature, 1) + goods_on(feature, 2)


# The tile shows `face`, and `space` is across its `side`.
cdef inline void estimate_neighbour(
    const Board* board, const Space* space, int face, int side, Effects* effects
) noexcept nogil:
    cdef int edge = edge_at(FACES[face].pattern, side) << 2 * (side ^ 2), pattern = space.pattern | edge
    cdef int fits = count_common(FITTING[pattern], board.in_bag)
    cdef float loss = odds(board, count_common(FITTING[space.pattern], board.in_bag)) - odds(board, fits)
    cdef const Feature* feature
    cdef const Cloister* cloister
    cdef const PortList* ours = &PORT_LISTS[edge]
    cdef const PortList* others = &PORT_LISTS[space.pattern]
    cdef int index, port, near, group, count
    cdef float worth, harm
    if edge_at(FACES[face].pattern, side) != FIELD:
        group = effects.preview.groups[FACES[face].segment_at[side]]
        effects.tightest[group] = min(effects.tightest[group], fits)
    for index in range(board.cloister_count):
        cloister = &board.cloisters[index]
        if within_one(cloister.x - space.x, cloister.y - space.y):
            credit(board, board.features[cloister.feature].strengths, CLOISTER_HARM * loss, effects.harms)
    for index in range(others.count):
        port = others.ports[index]
        feature = &board.features[feature_across(board, space, port)]
        if not feature.strengths:
            continue
        worth = rough_worth(board, feature)
        if port < FIRST_HALF:
            harm = loss * (BLOCKING_HARM + (terrain_of(feature) == CITY) * worth / 2)
            credit(board, feature.strengths, harm, effects.harms)
        if not feature.strengths & ~(<uint32_t>15 << 4 * board.seat):
            continue
        for near in range(ours.count):
            group = effects.preview.groups[FACES[face].segment_at[FACING[ours.ports[near]]]]
            count = count_common(JOINING[pattern][port][ours.ports[near]], board.in_bag)
            if count and worth > effects.approaches[group].worth:
                effects.approaches[group] = Approach(worth, count)


cdef inline void estimate_placement(const Board* board, Action action, Effects* effects) noexcept nogil:
    cdef const Space* space = space_at(board, x_of(action), y_of(action))
    cdef const Space* beyond
    cdef const Feature* feature
    cdef int index, face = 4 * board.drawn + rotation_of(action)
    preview_tile(board, space, face, &effects.preview)
    add_borders(&effects.preview)
    effects.neighbours, effects.goods = PORT_LISTS[space.pattern].sides, 0
    effects.builds = not board.is_second_tile and meets_builder(board, &effects.preview)
    for index in range(2):
        effects.gains[index] = effects.harms[index] = effects.freed[index] = 0
    estimate_groups(board, effects)
    for index in range(board.cloister_count):
        feature = &board.features[board.cloisters[index].feature]
        if feature.strengths and within_one(board.cloisters[index].x - space.x, board.cloisters[index].y - space.y):
            credit(board, feature.strengths, 1, effects.gains)
            note_freed(board, feature.strengths if feature.gaps == 1 else 0, effects)
    for index in range(4):
        if not edge_at(space.pattern, index):
            beyond = space_at(board, space.x + STEP_X[index], space.y + STEP_Y[index])
            if beyond:
                estimate_neighbour(board, beyond, face, index, effects)
