# What may become of each open feature, given the tiles that are left. The network's features describe this.

cdef enum:
    MOST_LINKS = 24
    ODDS_STEPS = 96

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

cdef struct Survey:
    int count
    int held                         # These prospects come first.
    int link_count
    uint16_t places[FEATURES]        # 1 + a feature's index among the prospects, or 0.
    Prospect prospects[FEATURES]
    Link links[MOST_LINKS]

# By the number of seats: the chance that one seat draws any of so many thirds of a tile.
cdef float ODDS[SEATS + 1][ODDS_STEPS]


cdef void fill_odds() noexcept:
    cdef int players, thirds
    cdef double missed
    for players in range(2, SEATS + 1):
        missed = 1
        for thirds in range(ODDS_STEPS):
            # Straight between whole tiles, which keeps the table the same with any maths library.
            ODDS[players][thirds] = 1 - missed * (1 - thirds % 3 / (3.0 * players))
            missed *= 1 - 1.0 / players if thirds % 3 == 2 else 1


cdef inline float odds(const Board* board, int thirds) noexcept nogil:
    return ODDS[board.players][min(thirds, ODDS_STEPS - 1)]


cdef inline Prospect* prospect_of(const Board* board, Survey* survey, int name) noexcept nogil:
    cdef const Feature* feature = &board.features[name]
    if not survey.places[name]:
        survey.prospects[survey.count] = Prospect(
            feature=feature, name=name, leaders=leaders_of(feature.strengths), extent=extent(board, feature),
            spaces=0, tightest=TILES, closers=TILES, loosest=0, chance=1, worth=0,
        )
        survey.count += 1
        survey.places[name] = survey.count
    return &survey.prospects[survey.places[name] - 1]


# A tile that fits but leads on counts as a third of one that closes.
cdef inline void note_space(const Board* board, Prospect* prospect, int fits, int closers) noexcept nogil:
    prospect.spaces += 1
    prospect.tightest = min(prospect.tightest, fits)
    prospect.loosest = max(prospect.loosest, fits)
    prospect.closers = min(prospect.closers, closers)
    prospect.chance *= odds(board, 2 * closers + fits)


cdef inline void note_link(const Board* board, Survey* survey, int one, int other, Set tiles) noexcept nogil:
    cdef int index = 0
    if not (tiles.low & board.in_bag.low or tiles.high & board.in_bag.high):
        return
    one, other = min(one, other), max(one, other)
    while index < survey.link_count and (survey.links[index].one != one or survey.links[index].other != other):
        index += 1
    if index < survey.link_count:
        unite(&survey.links[index].tiles, tiles)
    elif index < MOST_LINKS:
        survey.links[index].one, survey.links[index].other, survey.links[index].tiles = one, other, tiles
        survey.link_count += 1
        prospect_of(board, survey, one)
        prospect_of(board, survey, other)


cdef inline void survey_space(const Board* board, const Space* space, Survey* survey) noexcept nogil:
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
                note_link(board, survey, name, names[earlier], JOINING[space.pattern][port][listed.ports[earlier]])
        if is_new and port < FIRST_HALF:
            note_space(
                board, prospect_of(board, survey, name), count_common(FITTING[space.pattern], board.in_bag),
                count_common(CLOSING[space.pattern][port], board.in_bag),
            )


cdef inline void survey_cloister(const Board* board, const Cloister* cloister, Prospect* prospect) noexcept nogil:
    cdef const Space* space
    cdef int index, fits
    for index in range(board.space_count):
        space = &board.spaces[index]
        if within_one(space.x - cloister.x, space.y - cloister.y):
            fits = count_common(FITTING[space.pattern], board.in_bag)
            note_space(board, prospect, fits, fits)
    prospect.spaces = prospect.feature.gaps


# Each further space takes a turn, and can be spoilt.
cdef inline void appraise(const Board* board, Prospect* prospect) noexcept nogil:
    cdef const Feature* feature = prospect.feature
    cdef float turns = <float>board.bag_size / board.players
    cdef float now = 0 if feature.flags & BOOSTED else prospect.extent
    cdef float growth = <float>0.5 * prospect.spaces
    cdef float pace = 0.04 if terrain_of(feature) == CLOISTER else 0.2
    prospect.chance *= min(<float>1, (turns + 1) / max(3 * prospect.spaces - 1, 1)) / (1 + pace * prospect.spaces)
    prospect.worth = now + prospect.chance * (full_rate(feature) * (prospect.extent + growth) - now)
    if terrain_of(feature) == CLOISTER:
        prospect.worth += min(growth, turns / 4) * (1 - prospect.chance / 2)


# How many of the open cities among `members` should be completed.
cdef inline float cities_to_come(const Board* board, const Survey* survey, Set members) noexcept nogil:
    cdef const Prospect* city
    cdef float total = 0
    cdef int name
    for name in range(board.city_count):
        if survey.places[name] and has(members, name):
            city = &survey.prospects[survey.places[name] - 1]
            total += city.chance if city.leaders else <float>0.7 * city.chance
    return total


cdef inline void weigh_link(const Board* board, const Survey* survey, Link* link) noexcept nogil:
    cdef const Prospect* one = &survey.prospects[survey.places[link.one] - 1]
    cdef const Prospect* other = &survey.prospects[survey.places[link.other] - 1]
    cdef Set cities = one.feature.members
    cdef float worth = one.worth + other.worth
    cdef int seat, leaders = leaders_of(one.feature.strengths + other.feature.strengths)
    if terrain_of(one.feature) == FIELD:
        unite(&cities, other.feature.members)
        worth = 3 * (count_common(cities, board.completed) + cities_to_come(board, survey, cities))
    link.count = count_common(link.tiles, board.in_bag)
    for seat in range(board.players):
        link.gains[seat] = (
            (leaders >> seat & 1) * worth - (one.leaders >> seat & 1) * one.worth
            - (other.leaders >> seat & 1) * other.worth
        )


cdef void take_survey(const Board* board, Survey* survey) noexcept nogil:
    cdef uint16_t names[MOST_HELD]
    cdef const Feature* feature
    cdef Prospect* prospect
    cdef int index
    # Step 1. Find the held features, and then all that meets a space.
    survey.count = survey.link_count = 0
    memset(survey.places, 0, sizeof(survey.places))
    survey.held = list_held(board, names)
    for index in range(survey.held):
        prospect_of(board, survey, names[index])
    for index in range(board.space_count):
        survey_space(board, &board.spaces[index], survey)
    for index in range(board.cloister_count):
        if board.features[board.cloisters[index].feature].strengths:
            survey_cloister(board, &board.cloisters[index], prospect_of(board, survey, board.cloisters[index].feature))
    for index in range(FEATURES - board.other_count, FEATURES if board.farmers else 0):
        feature = &board.features[index]
        if feature.flags == FIELD and feature.gaps and count_common(feature.members, board.completed):
            prospect_of(board, survey, index)
    # Step 2. Value them; fields last, since they depend on the cities.
    for index in range(survey.count):
        if terrain_of(survey.prospects[index].feature) != FIELD:
            appraise(board, &survey.prospects[index])
    for index in range(survey.count):
        prospect = &survey.prospects[index]
        if terrain_of(prospect.feature) == FIELD:
            prospect.chance = cities_to_come(board, survey, prospect.feature.members)
            prospect.worth = 3 * (prospect.extent + prospect.chance)
            prospect.spaces = prospect.feature.gaps
    for index in range(survey.link_count):
        weigh_link(board, survey, &survey.links[index])
