# A quick estimate of what a placement does, without making it. The policy's features describe this.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.carcassonne.joining cimport (
    Preview, is_complete, meets_builder, preview_tile, terrain_of, within_one,
)
from damask_ai.fastcore.carcassonne.judging cimport rough_worth
from damask_ai.fastcore.carcassonne.scoring cimport goods_on, strength_of
from damask_ai.fastcore.carcassonne.sets cimport count_common, insert
from damask_ai.fastcore.carcassonne.surroundings cimport (
    OWN, THEIRS, Holding, Neighbour, Surroundings, Target, holding_of, less_for_gaps, sides_of,
)
from damask_ai.fastcore.carcassonne.tables cimport FACES, FACING, FITTING, JOINING, PORT_LISTS, PortList, edge_at, odds
from damask_ai.fastcore.carcassonne.types cimport FIELD, TILES, TILE_SEGMENTS, Board, Cloister, Feature, Space


cdef enum:
    LAST_CITY = 127          # The highest member of a Set.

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
    int tightest[TILE_SEGMENTS]     # By group: the fewest tiles left that fit a space that it opens onto.
    Approach approaches[TILE_SEGMENTS]


cdef inline void credit(int sides, float points, float* totals) noexcept nogil:
    totals[OWN] += points * (sides >> OWN & 1)
    totals[THEIRS] += points * (sides >> THEIRS)


cdef inline void note_freed(const Board* board, uint32_t strengths, Effects* effects) noexcept nogil:
    effects.freed[OWN] += strength_of(strengths, board.seat)
    effects.freed[THEIRS] += strengths & ~(<uint32_t>15 << 4 * board.seat) != 0


cdef inline float open_worth(const Board* board, const Feature* feature) noexcept nogil:
    return less_for_gaps(feature, rough_worth(board, feature))


# Gives the preview's fields the cities on the new tile. Those that have no name yet borrow the last ones.
cdef inline void add_borders(Preview* preview) noexcept nogil:
    cdef int names[TILE_SEGMENTS]
    cdef int index, field, city
    if not preview.layout.border_count:
        return
    for index in range(TILE_SEGMENTS):
        names[index] = LAST_CITY - index
    for index in range(preview.source_count):
        names[preview.groups[preview.touching[index]]] = preview.sources[index]
    for index in range(preview.layout.border_count):
        field, city = preview.layout.borders[index].field, preview.layout.borders[index].city
        insert(&preview.joined[preview.groups[field]].members, names[preview.groups[city]])


cdef inline void estimate_groups(const Board* board, Surroundings* around, Effects* effects) noexcept nogil:
    cdef const Preview* preview = &effects.preview
    cdef const Feature* feature
    cdef const Holding* holding
    cdef int index
    for index in range(preview.source_count):
        if board.features[preview.sources[index]].strengths:
            holding = holding_of(board, around, preview.sources[index])
            credit(holding.sides, -holding.open, effects.gains)
    for index in range(preview.layout.count):
        feature = &preview.joined[index]
        if preview.groups[index] != index:
            continue
        if feature.strengths:
            credit(sides_of(board, feature.strengths), open_worth(board, feature), effects.gains)
        if is_complete(feature):
            note_freed(board, feature.strengths, effects)
            effects.goods += goods_on(feature, 0) + goods_on(feature, 1) + goods_on(feature, 2)


# The tile shows `face`, and `neighbour` is across its `side`.
cdef inline void estimate_neighbour(
    const Board* board, const Neighbour* neighbour, int face, int side, Effects* effects
) noexcept nogil:
    cdef int edge = edge_at(FACES[face].pattern, side) << 2 * (side ^ 2), pattern = neighbour.pattern | edge
    cdef int fits = count_common(FITTING[pattern], board.in_bag)
    cdef float loss = neighbour.odds - odds(board, fits)
    cdef const PortList* ours = &PORT_LISTS[edge]
    cdef const Target* target
    cdef int index, near, group, count
    if edge_at(FACES[face].pattern, side) != FIELD:
        group = effects.preview.groups[FACES[face].segment_at[side]]
        effects.tightest[group] = min(effects.tightest[group], fits)
    for index in range(neighbour.stake_count):
        credit(neighbour.stakes[index].sides, <float>(loss * neighbour.stakes[index].points), effects.harms)
    for index in range(neighbour.target_count):
        target = &neighbour.targets[index]
        for near in range(ours.count):
            group = effects.preview.groups[FACES[face].segment_at[FACING[ours.ports[near]]]]
            count = count_common(JOINING[pattern][target.port][ours.ports[near]], board.in_bag)
            if count and target.worth > effects.approaches[group].worth:
                effects.approaches[group] = Approach(target.worth, count)


# For the tile in hand, on the space that `around` has last visited.
cdef inline void estimate_placement(
    const Board* board, Surroundings* around, int rotation, Effects* effects
) noexcept nogil:
    cdef const Space* space = around.site.space
    cdef const Cloister* cloister
    cdef const Feature* feature
    cdef int index, face = 4 * board.drawn + rotation
    preview_tile(board, &around.site, face, &effects.preview)
    add_borders(&effects.preview)
    effects.neighbours, effects.goods = PORT_LISTS[space.pattern].sides, 0
    effects.builds = not board.is_second_tile and meets_builder(board, &effects.preview)
    for index in range(2):
        effects.gains[index] = effects.harms[index] = effects.freed[index] = 0
    for index in range(TILE_SEGMENTS):
        effects.tightest[index], effects.approaches[index] = TILES, Approach(0, 0)
    estimate_groups(board, around, effects)
    for index in range(around.cloister_count):
        cloister = &around.cloisters[index]
        if within_one(cloister.x - space.x, cloister.y - space.y):
            feature = &board.features[cloister.feature]
            credit(holding_of(board, around, cloister.feature).sides, 1, effects.gains)
            note_freed(board, feature.strengths if feature.gaps == 1 else 0, effects)
    for index in range(around.neighbour_count):
        estimate_neighbour(board, around.neighbours[index], face, around.neighbour_sides[index], effects)
