# What may become of each open feature, given the tiles that are left. The network's features describe this.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.carcassonne.joining cimport feature_across, terrain_of, within_one
from damask_ai.fastcore.carcassonne.scoring cimport FIELD_POINTS, MOST_HELD, extent, full_rate, leaders_of, list_held
from damask_ai.fastcore.carcassonne.sets cimport count_common, has, unite
from damask_ai.fastcore.carcassonne.tables cimport CLOSING, FITTING, JOINING, PORT_LISTS, PortList, odds
from damask_ai.fastcore.carcassonne.types cimport (
    BOOSTED, CLOISTER, FEATURES, FIELD, FIRST_HALF, PORTS, SEATS, TILES, Board, Cloister, Feature, Set, Space,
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
    if not (tiles.low & board.in_bag.low or tiles.high & board.in_bag.high):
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


cdef inline void summarise_space(const Board* board, const Space* space, Summary* summary) noexcept nogil:
    cdef const PortList* listed = &PORT_LISTS[space.pattern]
    cdef int names[PORTS]
    cdef int index, earlier, port, name
    cdef bint is_new
    for index in range(listed.count):
        port = listed.ports[index]
        if port >= FIRST_HALF and listed.sides == 1:
            return
        name = names[index] = feature_across(board, space, port)
        is_new = True
        for earlier in range(index):
            if names[earlier] == name:
                is_new = False
            elif board.features[name].strengths or board.features[names[earlier]].strengths:
                note_link(board, summary, name, names[earlier], JOINING[space.pattern][port][listed.ports[earlier]])
        if is_new and port < FIRST_HALF:
            note_space(
                board, prospect_of(board, summary, name), count_common(FITTING[space.pattern], board.in_bag),
                count_common(CLOSING[space.pattern][port], board.in_bag),
            )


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
cdef inline float cities_to_come(const Board* board, const Summary* summary, Set members) noexcept nogil:
    cdef const Prospect* city
    cdef float total = 0
    cdef int name
    for name in range(board.city_count):
        if summary.places[name] and has(members, name):
            city = &summary.prospects[summary.places[name] - 1]
            total += city.chance if city.leaders else UNHELD_DISCOUNT * city.chance
    return total


cdef inline void estimate_link(const Board* board, const Summary* summary, Link* link) noexcept nogil:
    cdef const Prospect* one = &summary.prospects[summary.places[link.one] - 1]
    cdef const Prospect* other = &summary.prospects[summary.places[link.other] - 1]
    cdef Set cities = one.feature.members
    cdef float worth = one.worth + other.worth
    cdef int seat, leaders = leaders_of(one.feature.strengths + other.feature.strengths)
    if terrain_of(one.feature) == FIELD:
        unite(&cities, other.feature.members)
        worth = FIELD_POINTS * (count_common(cities, board.completed) + cities_to_come(board, summary, cities))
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
    for index in range(summary.count):
        if terrain_of(summary.prospects[index].feature) != FIELD:
            estimate_worth(board, &summary.prospects[index])
    for index in range(summary.count):
        prospect = &summary.prospects[index]
        if terrain_of(prospect.feature) == FIELD:
            prospect.chance = cities_to_come(board, summary, prospect.feature.members)
            prospect.worth = FIELD_POINTS * (prospect.extent + prospect.chance)
            prospect.spaces = prospect.feature.gaps
    for index in range(summary.link_count):
        estimate_link(board, summary, &summary.links[index])
