# The value's added features, which describe blocking, fights over features, and the tiles that a seat is waiting for.
from libc.stdint cimport uint64_t

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.buckets cimport FLAG, clip, clip_signed, put4
from damask_ai.fastcore.carcassonne.contest cimport Contest, Exposure, Need
from damask_ai.fastcore.carcassonne.feature_groups cimport (
    CHANCES_TO_ENTER, CLOSABLE, COARSE_POINTS, EASES, EVEN_GAIN, FEW_OPENINGS, MARGINS, OPEN_TERRAINS, PERIODS, ROLES,
    ROOM, SMALL_SUPPLIES, TINY_SUPPLIES, Subject, ease_of, margin_of,
)
from damask_ai.fastcore.carcassonne.joining cimport terrain_of
from damask_ai.fastcore.carcassonne.scales cimport (
    AMOUNTS, POINTS, STAGES, TILE_COUNTS, amount_of, point_bucket, tile_bucket,
)
from damask_ai.fastcore.carcassonne.scoring cimport spare_followers, strength_of
from damask_ai.fastcore.carcassonne.sets cimport count_common, has, unite, without
from damask_ai.fastcore.carcassonne.summary cimport Link, Prospect, Summary
from damask_ai.fastcore.carcassonne.types cimport CITY, FIELD, ROAD, Board, Set
from damask_ai.fastcore.encoder cimport Encoder, put2, put3
from damask_ai.fastcore.game cimport MAX_ACTIVE, require


# Numbers of buckets.
cdef enum:
    ENTRIES = 6           # Ways in, by halves.
    EXPOSURES = 3         # Spaces beside a space.
    HOLDERS = 4           # A bit for the seat and one for its rivals.
    STUCK = 7             # Followers that will not come back.
    SHARES = 9            # Of the bag, by eighths.
    HOLDINGS = 3          # Features of one terrain.

# Where each group starts among the added features.
cdef enum:
    BLOCKING = 0
    CLOSING_SOON = BLOCKING + CLOSABLE * FEW_OPENINGS * TILE_COUNTS * AMOUNTS * FLAG * FLAG
    INVASION = CLOSING_SOON + CLOSABLE * FEW_OPENINGS * COARSE_POINTS * TILE_COUNTS
    FARM_INVASION = INVASION + CLOSABLE * ROLES * COARSE_POINTS * ENTRIES * CHANCES_TO_ENTER
    FARM_TIMING = FARM_INVASION + MARGINS * POINTS * ENTRIES * CHANCES_TO_ENTER
    FIGHT = FARM_TIMING + ROLES * ENTRIES * POINTS * TINY_SUPPLIES
    NEED = FIGHT + OPEN_TERRAINS * ROLES * COARSE_POINTS * AMOUNTS * AMOUNTS
    SMALL_CITY = NEED + CLOSABLE * FLAG * TILE_COUNTS * AMOUNTS * EXPOSURES
    FARMED_CITY = SMALL_CITY + FLAG * FLAG * TILE_COUNTS * STAGES
    WHOLE_SEAT = FARMED_CITY + HOLDERS * FLAG * (EASES + 1) * PERIODS * FLAG

cdef extern from *:
    const float HOPELESS "0.1f"   # A follower is stuck if its feature has a lower chance of completion.

# The seat that is being described, and what is summed over its features.
cdef struct Stance:
    const Subject* subject
    int first             # The first added feature.
    int rivals_spare      # The most followers that a rival has in its supply.
    int rivals_entry      # No rival has one; one has; one has, and the seat does not move next.
    int stuck
    int rivals_stuck
    int cities
    int roads
    Set freeing           # Tiles that bring a follower home,
    Set extending         # and that add to a feature of the seat.
    Set rivals_farm       # Cities.


cdef inline void require_end(const Encoder* out, const Stance* stance, int next_group) noexcept nogil:
    require(out.base == stance.first + next_group, "a group of features ends where the next starts")


cdef inline int entry_bucket(const Exposure* exposed) noexcept nogil:
    return (exposed.entries > 0) + clip(<int>(2 * exposed.entries), ENTRIES - 1)


# A city, road or cloister that the seat has a follower on.
cdef inline void put_exposed(
    Encoder* out, const Board* board, const Stance* stance, const Prospect* prospect, const Exposure* exposed,
    int margin,
) noexcept nogil:
    cdef const Subject* subject = stance.subject
    cdef int terrain = terrain_of(prospect.feature), spaces = clip(prospect.spaces - 1, FEW_OPENINGS)
    cdef int blockers = amount_of((count_common(exposed.blockers, board.in_bag) + 2) // 3)
    cdef int closing = tile_bucket(prospect.closers), is_next = subject.wait == 0
    cdef bint is_helped = exposed.wanting & ~(1 << subject.seat) != 0
    out.base = stance.first + BLOCKING
    put4(
        out, terrain * FEW_OPENINGS + spaces, CLOSABLE * FEW_OPENINGS, tile_bucket(prospect.tightest), TILE_COUNTS,
        blockers, AMOUNTS, is_helped * FLAG + is_next, FLAG * FLAG,
    )
    put4(
        out, terrain, CLOSABLE, spaces, FEW_OPENINGS, point_bucket(prospect.extent) // 2, COARSE_POINTS,
        closing, TILE_COUNTS,
    )
    put4(
        out, terrain * ROLES + clip_signed(margin, ROLES), CLOSABLE * ROLES, point_bucket(prospect.worth) // 2,
        COARSE_POINTS, entry_bucket(exposed), ENTRIES, stance.rivals_entry, CHANCES_TO_ENTER,
    )
    require_end(out, stance, FARM_INVASION)
    if terrain == CITY and prospect.extent == 1 and prospect.spaces == 1:
        out.base = stance.first + SMALL_CITY
        put4(out, board.small_city_points == 4, FLAG, is_next, FLAG, closing, TILE_COUNTS, subject.stage, STAGES)
        require_end(out, stance, FARMED_CITY)


cdef inline void put_exposed_farm(
    Encoder* out, const Stance* stance, const Prospect* field, const Exposure* exposed, int margin
) noexcept nogil:
    cdef int entries = entry_bucket(exposed)
    out.base = stance.first + FARM_INVASION
    put4(
        out, clip_signed(margin, MARGINS), MARGINS, point_bucket(field.worth), POINTS, entries, ENTRIES,
        stance.rivals_entry, CHANCES_TO_ENTER,
    )
    put4(
        out, clip_signed(margin - 1, ROLES), ROLES, entries, ENTRIES, point_bucket(stance.subject.turns), POINTS,
        clip(stance.rivals_spare, TINY_SUPPLIES), TINY_SUPPLIES,
    )
    require_end(out, stance, FIGHT)


# All the tiles that would join a feature of the seat to a held one, to its gain and to its loss. Two links may
# need the same tiles, so their effects do not add up.
cdef inline void put_fight(
    Encoder* out, const Board* board, const Summary* summary, const Stance* stance, const Prospect* prospect, int margin
) noexcept nogil:
    cdef const Link* link
    cdef Set hopes = Set(0, 0), fears = Set(0, 0)
    cdef float lead
    cdef int index, seat
    for index in range(summary.link_count):
        link = &summary.links[index]
        if link.one != prospect.name and link.other != prospect.name:
            continue
        lead = 0
        for seat in range(board.players):
            lead += link.gains[seat] if seat == stance.subject.seat else -link.gains[seat] / (board.players - 1)
        if lead > EVEN_GAIN or lead < -EVEN_GAIN:
            unite(&hopes if lead > 0 else &fears, link.tiles)
    cdef int hoped = count_common(hopes, board.in_bag), feared = count_common(fears, board.in_bag)
    if hoped or feared:
        out.base = stance.first + FIGHT
        put4(
            out, (terrain_of(prospect.feature) - CITY) * ROLES + clip_signed(margin, ROLES), OPEN_TERRAINS * ROLES,
            point_bucket(prospect.worth) // 2, COARSE_POINTS, amount_of(hoped), AMOUNTS, amount_of(feared), AMOUNTS,
        )
        require_end(out, stance, NEED)


# The open cities beside a field that the seat leads. `members` has a bit for each, from `offset`.
cdef inline void put_farmed(
    Encoder* out, const Summary* summary, const Stance* stance, uint64_t members, int offset
) noexcept nogil:
    cdef const Subject* subject = stance.subject
    cdef const Prospect* city
    cdef int holders
    while members and out.count < MAX_ACTIVE - ROOM:
        city = &summary.prospects[summary.places[offset + lowest_bit(members)] - 1]
        members &= members - 1
        holders = (city.leaders >> subject.seat & 1) + 2 * (city.leaders & ~(1 << subject.seat) != 0)
        out.base = stance.first + FARMED_CITY
        put4(
            out, holders * FLAG + has(stance.rivals_farm, city.name), HOLDERS * FLAG,
            ease_of(city) if city.tightest else <int>EASES, EASES + 1, subject.stage // 2, PERIODS,
            subject.wait == 0, FLAG,
        )
        require_end(out, stance, WHOLE_SEAT)


cdef inline void put_need(Encoder* out, const Stance* stance, int terrain, const Need* need) noexcept nogil:
    cdef bint is_shared = need.wanting & ~(1 << stance.subject.seat) != 0
    out.base = stance.first + NEED
    put4(
        out, terrain * FLAG + is_shared, CLOSABLE * FLAG, tile_bucket(need.fits), TILE_COUNTS,
        amount_of(need.closers // 2), AMOUNTS, clip(need.exposure, EXPOSURES), EXPOSURES,
    )
    require_end(out, stance, SMALL_CITY)


# The followers that the seat can count on, and the share of the bag that it can use.
cdef inline void put_stance(
    Encoder* out, const Board* board, const Contest* contest, const Stance* stance
) noexcept nogil:
    cdef const Subject* subject = stance.subject
    cdef int spare = clip(subject.spare, SMALL_SUPPLIES), turns = point_bucket(subject.turns)
    cdef int quick = point_bucket(count_common(without(contest.free_closers, stance.freeing), board.in_bag))
    cdef int useful = (SHARES - 1) * count_common(stance.extending, board.in_bag) // max(<int>board.bag_size, 1)
    cdef int is_next = subject.wait == 0
    out.base = stance.first + WHOLE_SEAT
    put3(
        out, point_bucket(count_common(stance.freeing, board.in_bag)), POINTS, spare, SMALL_SUPPLIES,
        subject.stage, STAGES,
    )
    put3(out, clip(stance.stuck, STUCK), STUCK, clip(stance.rivals_stuck, STUCK), STUCK, subject.stage, STAGES)
    put4(
        out, spare, SMALL_SUPPLIES, clip(stance.rivals_spare, TINY_SUPPLIES), TINY_SUPPLIES, turns, POINTS,
        is_next, FLAG,
    )
    put4(
        out, quick, POINTS, clip(spare, TINY_SUPPLIES), TINY_SUPPLIES, subject.stage // 2, PERIODS,
        (board.small_city_points == 4) * FLAG + is_next, FLAG * FLAG,
    )
    put4(
        out, clip(stance.cities, HOLDINGS), HOLDINGS, clip(stance.roads, HOLDINGS), HOLDINGS,
        clip(spare, TINY_SUPPLIES), TINY_SUPPLIES, subject.stage, STAGES,
    )
    put2(out, useful, SHARES, turns, POINTS)


cdef inline Stance stance_of(
    const Board* board, const Summary* summary, const Contest* contest, const Subject* subject, int first
) noexcept nogil:
    cdef Stance stance = Stance(subject, first, 0, 0, 0, 0, 0, 0, Set(0, 0), Set(0, 0), Set(0, 0))
    cdef const Prospect* prospect
    cdef int index, seat, terrain, strength
    for seat in range(board.players):
        if seat != subject.seat:
            stance.rivals_spare = max(stance.rivals_spare, spare_followers(&board.seats[seat]))
    stance.rivals_entry = 0 if not stance.rivals_spare else 1 + (subject.wait > 0)
    for index in range(summary.held):
        prospect = &summary.prospects[index]
        terrain, strength = terrain_of(prospect.feature), strength_of(prospect.feature.strengths, subject.seat)
        if terrain == FIELD and prospect.leaders & ~(1 << subject.seat):
            unite(&stance.rivals_farm, prospect.feature.members)
        if terrain == FIELD or prospect.chance < HOPELESS:
            stance.stuck += strength
            for seat in range(board.players):
                stance.rivals_stuck += strength_of(prospect.feature.strengths, seat) if seat != subject.seat else 0
        if strength and terrain != FIELD and prospect.loosest:
            unite(&stance.freeing, contest.closers[index])
            unite(&stance.extending, contest.exposures[index].extending)
            stance.cities += terrain == CITY
            stance.roads += terrain == ROAD
    stance.rivals_stuck //= board.players - 1
    return stance


# Adds to a seat's list, from the feature `first`. Returns the number of the feature after the last group.
cdef inline int put_contest(
    Encoder* out, const Board* board, const Summary* summary, const Contest* contest, const Subject* subject, int first
) noexcept nogil:
    cdef Stance stance = stance_of(board, summary, contest, subject, first)
    cdef const Prospect* prospect
    cdef int index, margin, end = first
    if out.count < MAX_ACTIVE - ROOM:
        put_stance(out, board, contest, &stance)
        end = out.base
    for index in range(summary.held):
        prospect = &summary.prospects[index]
        if out.count >= MAX_ACTIVE - ROOM or not strength_of(prospect.feature.strengths, subject.seat):
            continue
        margin = margin_of(board, prospect.feature.strengths, subject.seat)
        put_fight(out, board, summary, &stance, prospect, margin)
        if terrain_of(prospect.feature) != FIELD:
            put_exposed(out, board, &stance, prospect, &contest.exposures[index], margin)
            continue
        put_exposed_farm(out, &stance, prospect, &contest.exposures[index], margin)
        if margin >= 0:
            put_farmed(out, summary, &stance, prospect.feature.members.low & summary.cities.low, 0)
            put_farmed(out, summary, &stance, prospect.feature.members.high & summary.cities.high, 64)
    for index in range(contest.need_count):
        prospect = &summary.prospects[contest.needs[index].prospect]
        if out.count < MAX_ACTIVE - ROOM and strength_of(prospect.feature.strengths, subject.seat):
            put_need(out, &stance, terrain_of(prospect.feature), &contest.needs[index])
    return end
