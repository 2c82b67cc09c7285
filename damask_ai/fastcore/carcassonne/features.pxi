# What the network sees of a seat. No feature names a cell or a kind of tile: each describes a city, road,
# cloister or field by its size, its prospects and who holds it.

cdef enum:
    SORTS = 6          # The terrains, a city with a cathedral and a road with an inn.
    ROOM = 8           # Left in a seat's list, for whatever is put next.

cdef float POINTS_A_TURN = 2

# The seat that is being described.
cdef struct Viewer:
    int seat
    int wait           # Turns of others before its next.
    int turns
    int stage
    int spare          # Followers.

# Where the groups start that can be active many times.
cdef int OWN_BASE, FARM_BASE, RIVAL_BASE, FREE_BASE, GOODS_BASE, LINK_BASE, SEAT_BASE


cdef inline int sort_of(const Feature* feature) noexcept nogil:
    return terrain_of(feature) + (3 if feature.flags & BOOSTED else 0)


# The seat's strength less the strongest rival's.
cdef inline int margin_of(const Board* board, uint32_t strengths, int seat) noexcept nogil:
    cdef int other, rival = 0
    for other in range(board.players):
        rival = max(rival, strength_of(strengths, other)) if other != seat else rival
    return strength_of(strengths, seat) - rival


cdef inline int chance_grade(const Prospect* prospect) noexcept nogil:
    return 0 if prospect.chance == 0 else 1 + upto(<int>(8 * prospect.chance), 6)


# A city, road or cloister that the seat has a follower on.
cdef inline void put_own(Encoder* out, const Viewer* viewer, const Prospect* prospect, int margin) noexcept nogil:
    cdef int terrain = terrain_of(prospect.feature), role = upto(margin + 1, 2), spaces = upto(prospect.spaces - 1, 3)
    cdef int several = strength_of(prospect.feature.strengths, viewer.seat) > 1
    put3(out, sort_of(prospect.feature), SORTS, grade(prospect.extent), GRADES, chance_grade(prospect), 8)
    put3(out, terrain * 5 + upto(margin + 2, 4), 15, grade(prospect.worth), GRADES, min(spaces, 2), 3)
    put3(out, terrain * 4 + spaces, 12, count_grade(prospect.tightest), COUNTS, viewer.stage, STAGES)
    put3(out, terrain * 4 + spaces, 12, count_grade(prospect.closers), COUNTS, role * 2 + (viewer.wait == 0), 6)
    put3(out, terrain * 2 + several, 6, chance_grade(prospect), 8, upto(viewer.spare, 2) * 3 + viewer.stage // 2, 9)


cdef inline void put_farm(Encoder* out, const Viewer* viewer, const Prospect* field, int margin) noexcept nogil:
    cdef int role = upto(margin + 2, 4)
    put3(out, role, 5, grade(field.worth), GRADES, viewer.stage, STAGES)
    put3(out, role, 5, grade(field.worth) // 2, 7, count_grade((field.spaces + 1) // 2), COUNTS)
    put3(out, margin >= 0, 2, grade(3 * field.chance), GRADES, viewer.stage, STAGES)
    put3(out, margin >= 0, 2, count_grade((field.spaces + 1) // 2), COUNTS, viewer.stage, STAGES)


# One that only others hold, and that the seat might break into.
cdef inline void put_rival(Encoder* out, const Viewer* viewer, const Prospect* prospect) noexcept nogil:
    cdef int openness = plenty(prospect.spaces // 3) if terrain_of(prospect.feature) == FIELD else (
        plenty(prospect.spaces) if prospect.tightest else 0
    )
    cdef int means = 0 if not viewer.spare else 1 + (viewer.stage > 1)
    put3(out, terrain_of(prospect.feature) * 4 + openness, 16, grade(prospect.worth), GRADES, means, 3)


# One that nobody holds.
cdef inline void put_free(Encoder* out, const Viewer* viewer, const Prospect* prospect) noexcept nogil:
    cdef int ease = viewer.stage if terrain_of(prospect.feature) == FIELD else (
        plenty(prospect.closers // 2) if prospect.spaces == 1 else 4 + (prospect.spaces > 2)
    )
    cdef int means = 0 if not viewer.spare else 1 + (viewer.wait == 0)
    put3(out, (terrain_of(prospect.feature) - CITY) * 6 + ease, 18, grade(prospect.worth), GRADES, means, 3)


cdef inline void put_goods(Encoder* out, const Viewer* viewer, const Prospect* city, int goods) noexcept nogil:
    put3(out, upto(goods - 1, 2), 3, upto(city.spaces - 1, 2) * 4 + plenty(city.closers // 2), 12, viewer.wait == 0, 2)


# A seat lays the joining tile only if it gains more by it than its rivals do.
cdef inline void put_link(
    Encoder* out, const Viewer* viewer, int terrain, int count, float gain, float rival_gain
) noexcept nogil:
    cdef int interest = 1 + (gain > rival_gain + <float>0.5) - (gain < rival_gain - <float>0.5)
    put3(out, (terrain - CITY) * 3 + interest, 9, signed_grade(gain) // 2, GRADES, plenty(count // 2), 4)
    put3(out, interest * 2 + (viewer.wait == 0), 6, signed_grade(gain) // 2, GRADES, count_grade(count), COUNTS)


cdef inline void put_seat(
    Encoder* out, const Board* board, const Survey* survey, const Viewer* viewer, float returning
) noexcept nogil:
    cdef const Seat* seat = &board.seats[viewer.seat]
    cdef const Prospect* built = NULL
    cdef int index, rival_spare = 0, turns = grade(viewer.turns)
    for index in range(board.players):
        rival_spare += spare_followers(&board.seats[index]) if index != viewer.seat else 0
    rival_spare = upto(rival_spare // (board.players - 1), 4)
    put(out, upto(viewer.turns, 57), 58)
    put2(out, board.players - 2, 5, turns, GRADES)
    put2(out, board.players - 2, 5, viewer.wait, SEATS)
    put3(out, board.inns_cathedrals, 2, board.traders_builders, 2, turns, GRADES)
    put3(out, board.farmers, 2, board.small_city_points == 4, 2, turns, GRADES)
    put2(out, viewer.spare, 9, turns, GRADES)
    put2(out, upto(<int>(2 * (viewer.spare + returning) + <float>0.5), 14), 15, turns, GRADES)
    put3(out, upto(viewer.spare, 4), 5, rival_spare, 5, viewer.stage, STAGES)
    put3(out, upto(count_common(WITH_CLOISTER, board.in_bag), 6), 7, upto(viewer.spare, 2), 3, board.players > 2, 2)
    put3(out, plenty(count_common(CLOSING[CITY][0], board.in_bag) // 3), 4, viewer.spare > 0, 2, viewer.stage, STAGES)
    out.enabled = board.inns_cathedrals
    put2(out, seat.supply[BIG], 2, viewer.stage, STAGES)
    out.enabled = board.traders_builders
    put3(out, seat.supply[PIG], 2, seat.supply[BUILDER], 2, viewer.stage, STAGES)
    for index in range(GOODS):
        put3(out, upto(goods_lead(board, viewer.seat, index) + 3, 6), 7, seat.goods[index] > 0, 2, viewer.stage, STAGES)
    if seat.slots[BUILDER_SLOT]:
        built = &survey.prospects[survey.places[board.roots[seat.slots[BUILDER_SLOT] - 1]] - 1]
    out.enabled = built != NULL
    put3(
        out, upto(built.spaces - 1, 2) if built else 0, 3, grade(built.loosest) if built else 0, GRADES,
        viewer.stage // 2, 3,
    )


cdef inline Viewer viewer_at(const Board* board, int seat) noexcept nogil:
    cdef int wait = (seat - board.seat + board.players) % board.players
    cdef int turns = (board.bag_size + (board.phase == PLACING) - wait + board.players - 1) // board.players
    return Viewer(seat=seat, wait=wait, turns=turns, stage=stage_of(turns), spare=spare_followers(&board.seats[seat]))


# Returns the points that the links should bring.
cdef inline float put_links(
    Encoder* out, const Board* board, const Survey* survey, const Viewer* viewer
) noexcept nogil:
    cdef const Link* link
    cdef float gain, rival_gain, points = 0
    cdef int index, other
    for index in range(survey.link_count):
        link = &survey.links[index]
        gain, rival_gain = link.gains[viewer.seat], -1000
        for other in range(board.players):
            rival_gain = max(rival_gain, link.gains[other]) if other != viewer.seat else rival_gain
        if gain != 0 and out.count < MAX_ACTIVE - ROOM:
            out.base = LINK_BASE
            put_link(out, viewer, terrain_of(&board.features[link.one]), link.count, gain, rival_gain)
            points += <float>0.4 * gain * odds(board, 3 * link.count)
    return points


cdef inline void put_others(Encoder* out, const Survey* survey, const Viewer* viewer) noexcept nogil:
    cdef const Prospect* prospect
    cdef int index, goods
    for index in range(survey.count):
        prospect = &survey.prospects[index]
        if out.count >= MAX_ACTIVE - ROOM:
            return
        if not prospect.leaders and prospect.tightest and prospect.worth >= 2:
            out.base = FREE_BASE
            put_free(out, viewer, prospect)
        elif prospect.leaders and not strength_of(prospect.feature.strengths, viewer.seat):
            out.base = RIVAL_BASE
            put_rival(out, viewer, prospect)
        goods = goods_on(prospect.feature, 0) + goods_on(prospect.feature, 1) + goods_on(prospect.feature, 2)
        if goods and prospect.tightest:
            out.base = GOODS_BASE
            put_goods(out, viewer, prospect, goods)


# The network has only to correct an estimate, which takes far fewer games to learn than the whole score:
# the points paid so far, the worth of what the seat leads, its supply and its turns.
cdef void describe_seat(const Board* board, const Survey* survey, int seat, Features* features) noexcept nogil:
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef Viewer viewer = viewer_at(board, seat)
    cdef const Prospect* prospect
    cdef int index, strength
    cdef float returning = 0, estimate = POINTS_A_TURN * viewer.turns + supply_worth(board, seat)
    for index in range(TERRAINS):
        estimate += board.seats[seat].points[index]
    estimate += goods_points(board, seat) * (1 - <float>board.bag_size / TILES)
    for index in range(survey.held):
        prospect = &survey.prospects[index]
        strength = strength_of(prospect.feature.strengths, seat)
        if prospect.leaders >> seat & 1:
            estimate += prospect.worth * (<float>4 / 3 if stands_on(board, seat, PIG_SLOT, prospect.name) else 1)
        if strength and terrain_of(prospect.feature) == FIELD:
            out.base = FARM_BASE
            put_farm(&out, &viewer, prospect, margin_of(board, prospect.feature.strengths, seat))
        elif strength:
            out.base = OWN_BASE
            put_own(&out, &viewer, prospect, margin_of(board, prospect.feature.strengths, seat))
            returning += strength * prospect.chance
    out.base = SEAT_BASE
    put_seat(&out, board, survey, &viewer, returning)
    out.enabled = True
    features.scores[seat] = estimate + put_links(&out, board, survey, &viewer)
    put_others(&out, survey, &viewer)
    features.counts[seat] = out.count


cdef void features(const void* state, int seats, Features* found) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(state, &spare)
    cdef Survey survey
    cdef int seat
    if board == &spare:
        finish_tile(&spare, manning(PASS, 0))
    take_survey(board, &survey)
    for seat in range(board.players):
        if seats >> seat & 1:
            describe_seat(board, &survey, seat, found)


# Numbers the groups by putting each once. Returns the number of features.
cdef int lay_out_features() noexcept:
    global OWN_BASE, FARM_BASE, RIVAL_BASE, FREE_BASE, GOODS_BASE, LINK_BASE, SEAT_BASE
    cdef uint16_t active[MAX_ACTIVE]
    cdef Encoder out = encoder(active, 0)
    cdef Board board
    cdef Survey survey
    set_up(&board, 2, False, False, 2, True, 7)
    take_survey(&board, &survey)
    cdef Viewer viewer = viewer_at(&board, 0)
    cdef const Prospect* city = &survey.prospects[0]
    OWN_BASE = out.base
    put_own(&out, &viewer, city, 0)
    FARM_BASE = out.base
    put_farm(&out, &viewer, city, 0)
    RIVAL_BASE = out.base
    put_rival(&out, &viewer, city)
    FREE_BASE = out.base
    put_free(&out, &viewer, city)
    GOODS_BASE = out.base
    put_goods(&out, &viewer, city, 1)
    LINK_BASE = out.base
    put_link(&out, &viewer, CITY, 1, 0, 0)
    SEAT_BASE = out.base
    put_seat(&out, &board, &survey, &viewer, 0)
    return out.base
