# How the seats can still get in each other's way: by blocking a space, or by entering a held feature from beside it.
from libc.stdint cimport uint64_t, uint8_t

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.carcassonne.joining cimport feature_across, terrain_of, within_one
from damask_ai.fastcore.carcassonne.scoring cimport MOST_HELD
from damask_ai.fastcore.carcassonne.sets cimport count_common, meets, unite
from damask_ai.fastcore.carcassonne.summary cimport Link, Summary
from damask_ai.fastcore.carcassonne.surroundings cimport TAGS, find_space, index_spaces
from damask_ai.fastcore.carcassonne.tables cimport (
    CLOSING, FITTING, JOINING, PORT_LISTS, SHOWING, STEP_X, STEP_Y, PortList, edge_at, odds,
)
from damask_ai.fastcore.carcassonne.types cimport CITY, FIELD, FIRST_HALF, ROAD, SPACES, Board, Cloister, Set, Space


cdef enum:
    MOST_NEEDS = 64

# A space that a held city, road or cloister must fill.
cdef struct Need:
    int prospect
    int fits          # Tiles left that fit it,
    int closers       # and that end the feature there.
    int exposure      # The spaces beside it.
    int wanting       # A bit for each seat that leads a feature that needs it.

# What threatens a held feature, and what would further it.
cdef struct Exposure:
    Set blockers      # Tiles that can be laid so that none fits one of its spaces any more.
    Set extending     # Tiles that fit one of its spaces.
    int wanting       # The seats that want all of its spaces filled.
    float entries     # The ways in for a new follower, each weighted by the chance of drawing its tiles.

cdef struct Contest:
    int need_count
    Set free_closers                  # Tiles that complete a city that nobody holds.
    Need needs[MOST_NEEDS]
    Exposure exposures[MOST_HELD]     # By held prospect,
    Set closers[MOST_HELD]            # as are the tiles that complete it.

# The spaces beside one, by side, or -1.
cdef struct Beside:
    int count
    int spaces[4]


# Tiles that can be laid beside the space so that no tile left fits it.
cdef inline Set blockers_of(const Board* board, const Space* space, const Beside* beside) noexcept nogil:
    cdef Set found = Set(0, 0)
    cdef int side, edge
    for side in range(4):
        for edge in range(CITY, FIELD + 1 if beside.spaces[side] >= 0 else CITY):
            if not meets(FITTING[space.pattern | edge << 2 * side], board.in_bag):
                unite(&found, SHOWING[board.spaces[beside.spaces[side]].pattern][side ^ 2][edge])
    return found


# The chance of laying a tile on `outer` that shows `edge` to the space's `side`, and then one on the space that
# joins it to the feature at `port`.
cdef inline float entry_odds(
    const Board* board, const Space* space, const Space* outer, int port, int side, int edge
) noexcept nogil:
    cdef int pattern = space.pattern | edge << 2 * side
    cdef Set joining = JOINING[pattern][port][side if port < FIRST_HALF else FIRST_HALF + 2 * side]
    if port >= FIRST_HALF:
        unite(&joining, JOINING[pattern][port][FIRST_HALF + 2 * side + 1])
    return (
        odds(board, count_common(SHOWING[outer.pattern][side ^ 2][edge], board.in_bag))
        * odds(board, 3 * count_common(joining, board.in_bag))
    )


# A tile on a space that the feature touches would most likely join it at once, and so could take no follower there.
cdef inline float entries_at(
    const Board* board, const Space* space, const Beside* beside, const uint64_t* touched, int port, int prospect
) noexcept nogil:
    cdef const Space* outer
    cdef float total = 0
    cdef int side
    for side in range(4):
        if beside.spaces[side] < 0 or touched[beside.spaces[side]] >> prospect & 1:
            continue
        outer = &board.spaces[beside.spaces[side]]
        if port < FIRST_HALF:
            total += entry_odds(board, space, outer, port, side, edge_at(space.pattern, port))
        else:
            total += max(
                entry_odds(board, space, outer, port, side, ROAD), entry_odds(board, space, outer, port, side, FIELD)
            )
    return total


cdef inline void note_need(
    const Board* board, const Summary* summary, Contest* contest, int prospect, Set fitting, Set closing, Set blockers,
    int exposure, int wanting,
) noexcept nogil:
    cdef Exposure* exposed = &contest.exposures[prospect]
    unite(&exposed.blockers, blockers)
    unite(&exposed.extending, fitting)
    exposed.wanting &= wanting
    if summary.prospects[prospect].spaces == 1:
        contest.closers[prospect] = closing
    if contest.need_count < MOST_NEEDS:
        contest.needs[contest.need_count] = Need(
            prospect, count_common(fitting, board.in_bag), count_common(closing, board.in_bag), exposure, wanting
        )
        contest.need_count += 1


cdef inline void assess_space(
    const Board* board, const Summary* summary, const uint8_t* by_tag, const uint64_t* touched, int index,
    Contest* contest,
) noexcept nogil:
    cdef const Space* space = &board.spaces[index]
    cdef const PortList* listed = &PORT_LISTS[space.pattern]
    cdef const Space* outer
    cdef Beside beside
    cdef Set fitting = FITTING[space.pattern], blockers = Set(0, 0)
    cdef uint64_t left = touched[index]
    cdef int side, at, port, place, wanting = 0
    beside.count = 0
    for side in range(4):
        outer = NULL
        if not edge_at(space.pattern, side):
            outer = find_space(board, by_tag, space.x + STEP_X[side], space.y + STEP_Y[side])
        beside.spaces[side] = outer - &board.spaces[0] if outer else -1
        beside.count += outer != NULL
    while left:
        place = lowest_bit(left)
        left &= left - 1
        wanting |= summary.prospects[place].leaders if terrain_of(summary.prospects[place].feature) != FIELD else 0
    if wanting:
        blockers = blockers_of(board, space, &beside)
    left = touched[index]
    for at in range(listed.count):
        port = listed.ports[at]
        place = summary.places[feature_across(board, space, port)] - 1
        if not (0 <= place < summary.held and left >> place & 1):
            continue
        left ^= <uint64_t>1 << place
        contest.exposures[place].entries += entries_at(board, space, &beside, touched, port, place)
        if port < FIRST_HALF:
            note_need(
                board, summary, contest, place, fitting, CLOSING[space.pattern][port], blockers, beside.count, wanting
            )
    # Only cloisters remain.
    while left:
        note_need(board, summary, contest, lowest_bit(left), fitting, fitting, blockers, beside.count, wanting)
        left &= left - 1


# Sets a bit for each held prospect that each space touches.
cdef inline void find_touched(
    const Board* board, const Summary* summary, uint64_t* touched, Contest* contest
) noexcept nogil:
    cdef const Space* space
    cdef const PortList* listed
    cdef const Cloister* cloister
    cdef int index, at, port, place
    for index in range(board.space_count):
        space = &board.spaces[index]
        listed, touched[index] = &PORT_LISTS[space.pattern], 0
        for at in range(listed.count):
            port = listed.ports[at]
            place = summary.places[feature_across(board, space, port)] - 1
            if 0 <= place < summary.held:
                touched[index] |= <uint64_t>1 << place
            elif port < FIRST_HALF and edge_at(space.pattern, port) == CITY and summary.prospects[place].spaces == 1:
                unite(&contest.free_closers, CLOSING[space.pattern][port])
    for at in range(board.cloister_count):
        cloister = &board.cloisters[at]
        place = summary.places[cloister.feature] - 1
        for index in range(board.space_count if place >= 0 else 0):
            space = &board.spaces[index]
            touched[index] |= <uint64_t>within_one(space.x - cloister.x, space.y - cloister.y) << place


cdef inline void assess(const Board* board, const Summary* summary, Contest* contest) noexcept nogil:
    cdef uint8_t by_tag[TAGS]
    cdef uint64_t touched[SPACES]
    cdef const Link* link
    cdef int index, one, other
    contest.need_count, contest.free_closers = 0, Set(0, 0)
    for index in range(summary.held):
        contest.exposures[index] = Exposure(Set(0, 0), Set(0, 0), -1, 0)
        contest.closers[index] = Set(0, 0)
    index_spaces(board, by_tag)
    find_touched(board, summary, touched, contest)
    for index in range(board.space_count):
        if touched[index]:
            assess_space(board, summary, by_tag, touched, index, contest)
    # A free feature that one tile would join to a held one is a way in too.
    for index in range(summary.link_count):
        link = &summary.links[index]
        one, other = summary.places[link.one] - 1, summary.places[link.other] - 1
        if max(one, other) >= summary.held:
            contest.exposures[min(one, other)].entries += odds(board, 3 * link.count)
