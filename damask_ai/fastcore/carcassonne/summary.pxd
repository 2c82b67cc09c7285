# What may become of each open feature, given the tiles that are left. The network's features describe this.
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.carcassonne.joining cimport feature_across, terrain_of, within_one
from damask_ai.fastcore.carcassonne.scoring cimport FIELD_POINTS, MOST_HELD, extent, full_rate, leaders_of, list_held
from damask_ai.fastcore.carcassonne.sets cimport count_common, insert, meets, unite
from damask_ai.fastcore.carcassonne.tables cimport CLOSING, FITTING, JOINING, PORT_LISTS, PortList, odds
from damask_ai.fastcore.carcassonne.types cimport (
    BOOSTED, CITY, CLOISTER, FEATURES, FIELD, FIRST_HALF, PORTS, SEATS, TILES, Board, Cloister, Feature, Set, Space,
)


cdef enum:
    MOST_LINKS = 24
    TURNS_PER_SPACE = 3   # How long a seat usually waits for a tile that fills a space.

cdef extern from *:
    const float GROWTH_PER_SPACE "0.5f"     # Tiles that a feature should gain for each open space.
    const float RISK_PER_SPACE "0.2f"       # How much each open space lowers the chance of completion,
    const float RISK_PER_CELL "0.04f"       # and each empty cell around a cloister.
    const float UNHELD_DISCOUNT "0.7f"      # A city that nobody holds is less likely to be completed.

# A feature that is held or could be.
cdef struct Prospect:
    const Feature* feature
    int name
    int leaders
    int extent
    int spaces       # That it must still fill.
    int tightest     # The fewest tiles left that fit one of them,
    int closers      # and that end the feature at one of them.
    int loosest      # The most that fit one of them.
    float chance     # Of being completed. For a field, the number of its open cities that will be.
    float worth      # What it should pay in the end.

# Two features that one tile could join. At least one is held.
cdef struct Link:
    int one
    int other
    Set tiles
    int count
    float gains[SEATS]

cdef struct Summary:
    int count
    int held                         # These prospects come first.
    int link_count
    Set cities                       # Those that are prospects,
    float completions[128]           # and how likely each is to be completed.
    uint16_t places[FEATURES]        # 1 + a feature's index among the prospects, or 0.
    Prospect prospects[FEATURES]
    Link links[MOST_LINKS]


cdef inline Prospect* prospect_of(const Board* board, Summary* summary, int name) noexcept nogil:
    cdef const Feature* feature = &board.features[name]
    if not summary.places[name]:
        summary.prospects[summary.count] = Prospect(
            feature=feature, name=name, leaders=leaders_of(feature.strengths), extent=extent(board, feature),
            spaces=0, tightest=TILES, closers=TILES, loosest=0, chance=1, worth=0,
        )
        summary.count += 1
        summary.places[name] = summary.count
    return &summary.prospects[summary.places[name] - 1]


# A tile that fits but leads on counts as a third of one that closes.
cdef inline void note_space(const Board* board, Prospect* prospect, int fits, int closers) noexcept nogil:
    prospect.spaces += 1
    prospect.tightest = min(prospect.tightest, fits)
    prospect.loosest = max(prospect.loosest, fits)
    prospect.closers = min(prospect.closers, closers)
    prospect.chance *= odds(board, 2 * closers + fits)


cdef inline void note_link(const Board* board, Summary* summary, int one, int other, Set tiles) noexcept nogil:
    cdef int index = 0
    if not meets(tiles, board.in_bag):
        return
    one, other = min(one, other), max(one, other)
    while index < summary.link_count and (summary.links[index].one != one or summary.links[index].other != other):
        index += 1
    if index < summary.link_count:
        unite(&summary.links[index].tiles, tiles)
    elif index < MOST_LINKS:
        summary.links[index].one, summary.links[index].other, summary.links[index].tiles = one, other, tiles
        summary.link_count += 1
        prospect_of(board, summary, one)
        prospect_of(board, summary, other)


# The city or road `name` crosses the space's `side`.
cdef inline void note_side(const Board* board, Summary* summary, int pattern, int side, int name) noexcept nogil:
    note_space(
        board, prospect_of(board, summary, name), count_common(FITTING[pattern], board.in_bag),
        count_common(CLOSING[pattern][side], board.in_bag),
    )


cdef inline void summarise_space(const Board* board, const Space* space, Summary* summary) noexcept nogil:
    cdef const PortList* listed = &PORT_LISTS[space.pattern]
    cdef int names[PORTS]
    cdef uint32_t strengths[PORTS]
    cdef int index, earlier, name, port = listed.ports[0]
    cdef bint is_new
    if listed.sides == 1:
        if port < FIRST_HALF:
            note_side(board, summary, space.pattern, port, feature_across(board, space, port))
        return
    for index in range(listed.count):
        names[index] = feature_across(board, space, listed.ports[index])
        strengths[index] = board.features[names[index]].strengths
    for index in range(listed.count):
        port, name, is_new = listed.ports[index], names[index], True
        for earlier in range(listed.first_alike[index], index):
            is_new &= names[earlier] != name
            if (names[earlier] != name) & (strengths[index] | strengths[earlier] != 0):
                note_link(board, summary, name, names[earlier], JOINING[space.pattern][port][listed.ports[earlier]])
        if is_new and port < FIRST_HALF:
            note_side(board, summary, space.pattern, port, name)


cdef inline void summarise_cloister(const Board* board, const Cloister* cloister, Prospect* prospect) noexcept nogil:
    cdef const Space* space
    cdef int index, fits
    for index in range(board.space_count):
        space = &board.spaces[index]
        if within_one(space.x - cloister.x, space.y - cloister.y):
            fits = count_common(FITTING[space.pattern], board.in_bag)
            note_space(board, prospect, fits, fits)
    prospect.spaces = prospect.feature.gaps


# Each further space takes a turn, and can be spoilt.
cdef inline void estimate_worth(const Board* board, Prospect* prospect) noexcept nogil:
    cdef const Feature* feature = prospect.feature
    cdef float turns = <float>board.bag_size / board.players
    cdef float now = 0 if feature.flags & BOOSTED else prospect.extent
    cdef float growth = GROWTH_PER_SPACE * prospect.spaces
    cdef float risk = RISK_PER_CELL if terrain_of(feature) == CLOISTER else RISK_PER_SPACE
    cdef float in_time = min(<float>1, (turns + 1) / max(TURNS_PER_SPACE * prospect.spaces - 1, 1))
    prospect.chance *= in_time / (1 + risk * prospect.spaces)
    prospect.worth = now + prospect.chance * (full_rate(feature) * (prospect.extent + growth) - now)
    if terrain_of(feature) == CLOISTER:
        prospect.worth += min(growth, turns / 4) * (1 - prospect.chance / 2)


# How many of the open cities among `members` should be completed.
cdef inline float cities_to_come(const Summary* summary, Set members) noexcept nogil:
    cdef uint64_t low = members.low & summary.cities.low, high = members.high & summary.cities.high
    cdef float total = 0
    while low:
        total += summary.completions[lowest_bit(low)]
        low &= low - 1
    while high:
        total += summary.completions[64 + lowest_bit(high)]
        high &= high - 1
    return total


cdef inline void estimate_link(const Board* board, const Summary* summary, Link* link) noexcept nogil:
    cdef const Prospect* one = &summary.prospects[summary.places[link.one] - 1]
    cdef const Prospect* other = &summary.prospects[summary.places[link.other] - 1]
    cdef Set cities = one.feature.members
    cdef float worth = one.worth + other.worth
    cdef int seat, leaders = leaders_of(one.feature.strengths + other.feature.strengths)
    if terrain_of(one.feature) == FIELD:
        unite(&cities, other.feature.members)
        worth = FIELD_POINTS * (count_common(cities, board.completed) + cities_to_come(summary, cities))
    link.count = count_common(link.tiles, board.in_bag)
    for seat in range(board.players):
        link.gains[seat] = (
            (leaders >> seat & 1) * worth - (one.leaders >> seat & 1) * one.worth
            - (other.leaders >> seat & 1) * other.worth
        )


cdef inline void summarise(const Board* board, Summary* summary) noexcept nogil:
    cdef uint16_t names[MOST_HELD]
    cdef const Feature* feature
    cdef const Cloister* cloister
    cdef Prospect* prospect
    cdef int index
    # Step 1. Find the held features, and then all that meets a space.
    summary.count = summary.link_count = 0
    memset(summary.places, 0, sizeof(summary.places))
    summary.held = list_held(board, names)
    for index in range(summary.held):
        prospect_of(board, summary, names[index])
    for index in range(board.space_count):
        summarise_space(board, &board.spaces[index], summary)
    for index in range(board.cloister_count):
        cloister = &board.cloisters[index]
        if board.features[cloister.feature].strengths:
            summarise_cloister(board, cloister, prospect_of(board, summary, cloister.feature))
    for index in range(FEATURES - board.other_count, FEATURES if board.farmers else 0):
        feature = &board.features[index]
        if feature.flags == FIELD and feature.gaps and count_common(feature.members, board.completed):
            prospect_of(board, summary, index)
    # Step 2. Value them; fields last, since they depend on the cities.
    summary.cities = Set(0, 0)
    for index in range(summary.count):
        prospect = &summary.prospects[index]
        if terrain_of(prospect.feature) != FIELD:
            estimate_worth(board, prospect)
        if terrain_of(prospect.feature) == CITY:
            insert(&summary.cities, prospect.name)
            summary.completions[prospect.name] = prospect.chance * (<float>1 if prospect.leaders else UNHELD_DISCOUNT)
    for index in range(summary.count):
        prospect = &summary.prospects[index]
        if terrain_of(prospect.feature) == FIELD:
            prospect.chance = cities_to_come(summary, prospect.feature.members)
            prospect.worth = FIELD_POINTS * (prospect.extent + prospect.chance)
            prospect.spaces = prospect.feature.gaps
    for index in range(summary.link_count):
        estimate_link(board, summary, &summary.links[index])
