# What lies around a space, whichever way a tile is turned on it. `effects.pxd` works from this, so that the many
# placements of one decision share the work.
from libc.stdint cimport uint32_t, uint8_t
from libc.string cimport memset

from damask_ai.fastcore.carcassonne.joining cimport (
    Site, feature_across, find_site, space_at, tag_of, terrain_of, within_one,
)
from damask_ai.fastcore.carcassonne.judging cimport rough_worth
from damask_ai.fastcore.carcassonne.scoring cimport leaders_of
from damask_ai.fastcore.carcassonne.sets cimport count_common
from damask_ai.fastcore.carcassonne.tables cimport FITTING, PORT_LISTS, STEP_X, STEP_Y, PortList, edge_at, odds
from damask_ai.fastcore.carcassonne.types cimport (
    CITY, CLOISTERS, FEATURES, FIRST_HALF, PORTS, SPACES, Board, Cloister, Feature, Space,
)


cdef enum:
    OWN, THEIRS

cdef enum:
    MOST_COSTLY_GAPS = 5     # Further gaps do not lower a city's worth.
    CLOISTER_HARM = 5        # Points lost if a cell beside a cloister can no longer be filled,
    BLOCKING_HARM = 4        # and if a city or road can no longer be completed.
    TAGS = 256

cdef extern from *:
    const float OPEN_CITY_FACTOR "1.2f"   # Scales the worth of an open city,
    const float GAP_PENALTY "0.1f"        # less this for each gap.

# A feature that holds a follower.
cdef struct Holding:
    float rough
    float open
    int sides        # A bit for each of OWN and THEIRS that leads it.

# What some seats lose if a space can no longer be filled.
cdef struct Stake:
    double points
    int sides

# A feature with a rival's follower, at one port of a space.
cdef struct Target:
    float worth
    int port

# A space that lies beside the one being filled.
cdef struct Neighbour:
    int pattern
    float odds       # Of being filled.
    int stake_count
    int target_count
    Stake stakes[CLOISTERS + 4]
    Target targets[PORTS]

cdef struct Surroundings:
    # Of the whole board.
    uint8_t by_tag[TAGS]
    uint8_t is_valued[FEATURES]
    Holding holdings[FEATURES]      # By name, where `is_valued`.
    int cloister_count
    Cloister cloisters[CLOISTERS]   # Those that are held.
    uint8_t is_described[SPACES]
    Neighbour described[SPACES]     # By space, where `is_described`.
    # Of the space that `visit` last chose.
    Site site
    int neighbour_count
    int neighbour_sides[4]
    const Neighbour* neighbours[4]


cdef inline int sides_of(const Board* board, uint32_t strengths) noexcept nogil:
    cdef int leaders = leaders_of(strengths)
    return (leaders >> board.seat & 1) << OWN | (leaders & ~(1 << board.seat) != 0) << THEIRS


# A city is worth less than its `rough` worth for each gap.
cdef inline float less_for_gaps(const Feature* feature, float rough) noexcept nogil:
    return rough * (OPEN_CITY_FACTOR - GAP_PENALTY * min(<int>feature.gaps, <int>MOST_COSTLY_GAPS)) if (
        terrain_of(feature) == CITY and feature.gaps
    ) else rough


cdef inline const Holding* holding_of(const Board* board, Surroundings* around, int name) noexcept nogil:
    cdef const Feature* feature = &board.features[name]
    cdef Holding* holding = &around.holdings[name]
    if not around.is_valued[name]:
        around.is_valued[name] = True
        holding.rough = rough_worth(board, feature)
        holding.open = less_for_gaps(feature, holding.rough)
        holding.sides = sides_of(board, feature.strengths)
    return holding


# Sets each of the TAGS entries to 1 + the index of a space with that tag, or 0.
cdef inline void index_spaces(const Board* board, uint8_t* by_tag) noexcept nogil:
    cdef int index
    memset(by_tag, 0, TAGS)
    for index in range(board.space_count):
        by_tag[board.tags[index]] = index + 1


cdef inline void survey(const Board* board, Surroundings* around) noexcept nogil:
    cdef int index
    index_spaces(board, around.by_tag)
    memset(around.is_valued, 0, sizeof(around.is_valued))
    memset(around.is_described, 0, sizeof(around.is_described))
    around.cloister_count = 0
    for index in range(board.cloister_count):
        if board.features[board.cloisters[index].feature].strengths:
            around.cloisters[around.cloister_count] = board.cloisters[index]
            around.cloister_count += 1


# As `space_at`, which it needs only when two cells share a tag.
cdef inline const Space* find_space(const Board* board, const uint8_t* by_tag, int x, int y) noexcept nogil:
    cdef int place = by_tag[tag_of(x, y)]
    if not place:
        return NULL
    cdef const Space* space = &board.spaces[place - 1]
    return space if space.x == x and space.y == y else <const Space*>space_at(board, x, y)


cdef inline void describe(
    const Board* board, Surroundings* around, const Space* space, Neighbour* neighbour
) noexcept nogil:
    cdef const PortList* listed = &PORT_LISTS[space.pattern]
    cdef const Cloister* cloister
    cdef const Feature* feature
    cdef const Holding* holding
    cdef int index, port, name, stakes = 0, targets = 0
    for index in range(around.cloister_count):
        cloister = &around.cloisters[index]
        if within_one(cloister.x - space.x, cloister.y - space.y):
            neighbour.stakes[stakes] = Stake(CLOISTER_HARM, holding_of(board, around, cloister.feature).sides)
            stakes += 1
    for index in range(listed.count):
        port = listed.ports[index]
        name = feature_across(board, space, port)
        feature = &board.features[name]
        if not feature.strengths:
            continue
        holding = holding_of(board, around, name)
        if port < FIRST_HALF:
            neighbour.stakes[stakes].points = BLOCKING_HARM + (terrain_of(feature) == CITY) * holding.rough / 2
            neighbour.stakes[stakes].sides = holding.sides
            stakes += 1
        neighbour.targets[targets] = Target(holding.rough, port)
        targets += feature.strengths & ~(<uint32_t>15 << 4 * board.seat) != 0
    neighbour.pattern, neighbour.stake_count, neighbour.target_count = space.pattern, stakes, targets
    neighbour.odds = odds(board, count_common(FITTING[space.pattern], board.in_bag))


cdef inline void visit(const Board* board, Surroundings* around, int x, int y) noexcept nogil:
    cdef const Space* space = find_space(board, around.by_tag, x, y)
    cdef const Space* beyond
    cdef int side, index, count = 0
    find_site(board, space, &around.site)
    for side in range(4):
        if edge_at(space.pattern, side):
            continue
        beyond = find_space(board, around.by_tag, x + STEP_X[side], y + STEP_Y[side])
        if not beyond:
            continue
        index = beyond - &board.spaces[0]
        if not around.is_described[index]:
            around.is_described[index] = True
            describe(board, around, beyond, &around.described[index])
        around.neighbour_sides[count], around.neighbours[count] = side, &around.described[index]
        count += 1
    around.neighbour_count = count
