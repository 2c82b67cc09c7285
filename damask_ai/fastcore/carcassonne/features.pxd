# What the network sees of a seat. No feature names a cell or a kind of tile: each describes a city, road,
# cloister or field by its size, its prospects and who holds it.
from libc.stdint cimport uint16_t

from damask_ai.fastcore.carcassonne.contest cimport Contest, assess
from damask_ai.fastcore.carcassonne.contest_groups cimport put_contest
from damask_ai.fastcore.carcassonne.summary cimport Summary, Link, Prospect, summarise
from damask_ai.fastcore.carcassonne.feature_groups cimport (
    ROOM, Subject, margin_of, put_farm, put_free, put_goods, put_link, put_own, put_rival, put_seat,
)
from damask_ai.fastcore.carcassonne.joining cimport terrain_of
from damask_ai.fastcore.carcassonne.judging cimport supply_worth
from damask_ai.fastcore.carcassonne.moves cimport finish_tile
from damask_ai.fastcore.carcassonne.scales cimport stage_of
from damask_ai.fastcore.carcassonne.scoring cimport (
    FIELD_POINTS, PIG_FIELD_POINTS, goods_on, goods_points, settled, spare_followers, stands_on, strength_of,
)
from damask_ai.fastcore.carcassonne.tables cimport odds
from damask_ai.fastcore.carcassonne.types cimport (
    CITY, FIELD, PASS, PIG_SLOT, PLACING, TERRAINS, TILES, Board, piece_choice,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder
from damask_ai.fastcore.game cimport MAX_ACTIVE, Features
from damask_ai.fastcore.hot cimport hot_void


cdef enum:
    POINTS_A_TURN = 2    # What a turn is expected to bring.
    LEAST_WORTH = 2      # Of a feature that nobody holds, for it to be described.
    NO_GAIN = -1000      # Below any real gain.

cdef extern from *:
    """
    static int OWN_BASE, FARM_BASE, RIVAL_BASE, FREE_BASE, GOODS_BASE, LINK_BASE, SEAT_BASE, ADDED_BASE;
    """
    # Where the groups start that can be active many times. `lay_out_features` sets them, and must be called first.
    int OWN_BASE, FARM_BASE, RIVAL_BASE, FREE_BASE, GOODS_BASE, LINK_BASE, SEAT_BASE, ADDED_BASE
    const float LINK_SHARE "0.4f"   # The part of a link's expected gain that counts in the estimate.


cdef inline Subject subject_at(const Board* board, int seat) noexcept nogil:
    cdef int wait = (seat - board.seat + board.players) % board.players
    cdef int turns = (board.bag_size + (board.phase == PLACING) - wait + board.players - 1) // board.players
    return Subject(seat=seat, wait=wait, turns=turns, stage=stage_of(turns), spare=spare_followers(&board.seats[seat]))


# Returns the points that the links should bring.
cdef inline float put_links(
    Encoder* out, const Board* board, const Summary* summary, const Subject* subject
) noexcept nogil:
    cdef const Link* link
    cdef float gain, rival_gain, points = 0
    cdef int index, other
    for index in range(summary.link_count):
        link = &summary.links[index]
        gain, rival_gain = link.gains[subject.seat], NO_GAIN
        for other in range(board.players):
            rival_gain = max(rival_gain, link.gains[other]) if other != subject.seat else rival_gain
        if gain != 0 and out.count < MAX_ACTIVE - ROOM:
            out.base = LINK_BASE
            put_link(out, subject, terrain_of(&board.features[link.one]), link.count, gain, rival_gain)
            points += LINK_SHARE * gain * odds(board, 3 * link.count)
    return points


cdef inline void put_others(Encoder* out, const Summary* summary, const Subject* subject) noexcept nogil:
    cdef const Prospect* prospect
    cdef int index, goods
    for index in range(summary.count):
        prospect = &summary.prospects[index]
        if out.count >= MAX_ACTIVE - ROOM:
            return
        if not prospect.leaders and prospect.tightest and prospect.worth >= LEAST_WORTH:
            out.base = FREE_BASE
            put_free(out, subject, prospect)
        elif prospect.leaders and not strength_of(prospect.feature.strengths, subject.seat):
            out.base = RIVAL_BASE
            put_rival(out, subject, prospect)
        goods = goods_on(prospect.feature, 0) + goods_on(prospect.feature, 1) + goods_on(prospect.feature, 2)
        if goods and prospect.tightest:
            out.base = GOODS_BASE
            put_goods(out, subject, prospect, goods)


# The network has only to correct an estimate, which takes far fewer games to learn than the whole score:
# the points paid so far, the worth of what the seat leads, its supply and its turns.
cdef inline void describe_seat(
    const Board* board, const Summary* summary, int seat, Features* features
) noexcept nogil:
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef Subject subject = subject_at(board, seat)
    cdef const Prospect* prospect
    cdef int index, strength
    cdef bint has_pig
    cdef float returning = 0, estimate = POINTS_A_TURN * subject.turns + supply_worth(board, seat)
    for index in range(TERRAINS):
        estimate += board.seats[seat].points[index]
    estimate += goods_points(board, seat) * (1 - <float>board.bag_size / TILES)
    for index in range(summary.held):
        prospect = &summary.prospects[index]
        strength = strength_of(prospect.feature.strengths, seat)
        if prospect.leaders >> seat & 1:
            has_pig = stands_on(board, seat, PIG_SLOT, prospect.name)
            estimate += prospect.worth * (<float>PIG_FIELD_POINTS / <float>FIELD_POINTS if has_pig else 1)
        if strength and terrain_of(prospect.feature) == FIELD:
            out.base = FARM_BASE
            put_farm(&out, &subject, prospect, margin_of(board, prospect.feature.strengths, seat))
        elif strength:
            out.base = OWN_BASE
            put_own(&out, &subject, prospect, margin_of(board, prospect.feature.strengths, seat))
            returning += strength * prospect.chance
    out.base = SEAT_BASE
    put_seat(&out, board, summary, &subject, returning)
    out.enabled = True
    features.scores[seat] = estimate + put_links(&out, board, summary, &subject)
    put_others(&out, summary, &subject)
    features.counts[seat] = out.count


# Returns the number of features that there are with the added ones.
cdef inline int describe_contest(
    const Board* board, const Summary* summary, const Contest* contest, int seat, Features* features
) noexcept nogil:
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef Subject subject = subject_at(board, seat)
    out.count = features.counts[seat]
    cdef int end = put_contest(&out, board, summary, contest, &subject, ADDED_BASE)
    features.counts[seat] = out.count
    return end


cdef inline void describe_seats(const void* state, int seats, bint with_added, Features* found) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(state, &spare)
    cdef Summary summary
    cdef Contest contest
    cdef int seat
    if board == &spare:
        finish_tile(&spare, piece_choice(PASS, 0))
    summarise(board, &summary)
    if with_added:
        assess(board, &summary, &contest)
    for seat in range(board.players):
        if seats >> seat & 1:
            describe_seat(board, &summary, seat, found)
            if with_added:
                describe_contest(board, &summary, &contest, seat, found)


cdef inline hot_void features(const void* state, int seats, Features* found) noexcept nogil:
    describe_seats(state, seats, False, found)


cdef inline hot_void grown_features(const void* state, int seats, Features* found) noexcept nogil:
    describe_seats(state, seats, True, found)


# Numbers the groups by putting each once, for the start of a game. Returns the number of features.
cdef inline int lay_out_features(const Board* board) noexcept:
    global OWN_BASE, FARM_BASE, RIVAL_BASE, FREE_BASE, GOODS_BASE, LINK_BASE, SEAT_BASE, ADDED_BASE
    cdef uint16_t active[MAX_ACTIVE]
    cdef Encoder out = encoder(active, 0)
    cdef Summary summary
    summarise(board, &summary)
    cdef Subject subject = subject_at(board, 0)
    cdef const Prospect* city = &summary.prospects[0]
    OWN_BASE = out.base
    put_own(&out, &subject, city, 0)
    FARM_BASE = out.base
    put_farm(&out, &subject, city, 0)
    RIVAL_BASE = out.base
    put_rival(&out, &subject, city)
    FREE_BASE = out.base
    put_free(&out, &subject, city)
    GOODS_BASE = out.base
    put_goods(&out, &subject, city, 1)
    LINK_BASE = out.base
    put_link(&out, &subject, CITY, 1, 0, 0)
    SEAT_BASE = out.base
    put_seat(&out, board, &summary, &subject, 0)
    ADDED_BASE = out.base
    return out.base


# With the added ones. `lay_out_features` must be called first.
cdef inline int count_grown_features(const Board* board) noexcept:
    cdef Summary summary
    cdef Contest contest
    cdef Features found
    summarise(board, &summary)
    assess(board, &summary, &contest)
    found.counts[0] = 0
    return describe_contest(board, &summary, &contest, 0, &found)
