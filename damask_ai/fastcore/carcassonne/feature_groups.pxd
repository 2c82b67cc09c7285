# The value network's groups of features, by subject. Each `put` is one group, and takes pairs of a bucket and the
# number of buckets.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.buckets cimport FLAG, clip, clip_signed, put4
from damask_ai.fastcore.carcassonne.summary cimport Summary, Prospect
from damask_ai.fastcore.carcassonne.joining cimport terrain_of
from damask_ai.fastcore.carcassonne.scales cimport (
    AMOUNTS, POINTS, STAGES, TILE_COUNTS, amount_of, point_bucket, signed_bucket, tile_bucket,
)
from damask_ai.fastcore.carcassonne.scoring cimport FIELD_POINTS, goods_lead, spare_followers, strength_of
from damask_ai.fastcore.carcassonne.sets cimport count_common
from damask_ai.fastcore.carcassonne.tables cimport CLOSING, WITH_CLOISTER
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BOOSTED, BUILDER, BUILDER_SLOT, CITY, FIELD, GOODS, PIG, SEATS, TERRAINS, Board, Feature, Seat,
)
from damask_ai.fastcore.encoder cimport Encoder, put, put2, put3


cdef enum:
    ROOM = 8                      # Left in a seat's list, for whatever is put next.

# Buckets that describe a city, road, cloister or field.
cdef enum:
    CLOSABLE = FIELD              # The terrains that can be completed.
    OPEN_TERRAINS = TERRAINS - CITY   # Those that reach the side of a tile.
    VARIETIES = 6                 # The terrains, a city with a cathedral and a road with an inn.
    CHANCES = 8                   # Of completion: none, and then by eighths.
    MARGINS = 5                   # The seat's strength less the strongest rival's, from -2 to 2.
    ROLES = 3                     # Behind, level or ahead.
    OPENINGS = 4                  # Spaces still to fill, from 1.
    FEW_OPENINGS = 3
    COARSE_POINTS = (POINTS + 1) // 2
    EASES = 6                     # One space, by the amount of tiles that close it; two spaces; more.
    GOODS_COUNTS = 3              # From 1.
    INTERESTS = 3                 # The seat gains less by a link than a rival does, as much, or more.

# Buckets that describe a seat.
cdef enum:
    PLAYER_COUNTS = SEATS - 1
    TURNS = 58
    PERIODS = STAGES // 2         # Two stages each.
    SUPPLIES = 9                  # Followers in the supply: exactly,
    SMALL_SUPPLIES = 5            # up to 4,
    TINY_SUPPLIES = 3             # and up to 2.
    HALF_FOLLOWERS = 15           # With those that should come back, in halves.
    CHANCES_TO_ENTER = 3          # It has no follower; it has one; it has one and the time or the turn to use it.
    CLOISTERS_LEFT = 7
    GOODS_LEADS = 7               # From -3 to 3.

cdef extern from *:
    const float EVEN_GAIN "0.5f"   # Gains that differ by no more count as equal.

# The seat that is being described.
cdef struct Subject:
    int seat
    int wait           # Turns of others before its next.
    int turns
    int stage
    int spare          # Followers.


# The seat's strength less the strongest rival's.
cdef inline int margin_of(const Board* board, uint32_t strengths, int seat) noexcept nogil:
    cdef int other, rival = 0
    for other in range(board.players):
        rival = max(rival, strength_of(strengths, other)) if other != seat else rival
    return strength_of(strengths, seat) - rival


cdef inline int variety_of(const Feature* feature) noexcept nogil:
    return terrain_of(feature) + (TERRAINS - CITY if feature.flags & BOOSTED else 0)


cdef inline int chance_bucket(const Prospect* prospect) noexcept nogil:
    return 0 if prospect.chance == 0 else 1 + clip(<int>(CHANCES * prospect.chance), CHANCES - 1)


cdef inline int ease_of(const Prospect* prospect) noexcept nogil:
    return amount_of(prospect.closers // 2) if prospect.spaces == 1 else AMOUNTS + (prospect.spaces > 2)


# A city, road or cloister that the seat has a follower on.
cdef inline void put_own(Encoder* out, const Subject* subject, const Prospect* prospect, int margin) noexcept nogil:
    cdef int terrain = terrain_of(prospect.feature), chance = chance_bucket(prospect)
    cdef int spaces = clip(prospect.spaces - 1, OPENINGS), few_spaces = clip(spaces, FEW_OPENINGS)
    cdef int lead = clip_signed(margin, MARGINS), worth = point_bucket(prospect.worth)
    cdef int role = clip_signed(margin, ROLES) * FLAG + (subject.wait == 0)
    cdef int supply = clip(subject.spare, TINY_SUPPLIES) * PERIODS + subject.stage // 2
    cdef int fitting = tile_bucket(prospect.tightest), closing = tile_bucket(prospect.closers)
    cdef bint is_crowded = strength_of(prospect.feature.strengths, subject.seat) > 1
    # Its size and its worth.
    put3(out, variety_of(prospect.feature), VARIETIES, point_bucket(prospect.extent), POINTS, chance, CHANCES)
    put4(out, terrain, CLOSABLE, lead, MARGINS, worth, POINTS, few_spaces, FEW_OPENINGS)
    # The tiles left that fit it, and that close it.
    put4(out, terrain, CLOSABLE, spaces, OPENINGS, fitting, TILE_COUNTS, subject.stage, STAGES)
    put4(out, terrain, CLOSABLE, spaces, OPENINGS, closing, TILE_COUNTS, role, ROLES * FLAG)
    # The followers that it ties up.
    put4(out, terrain, CLOSABLE, is_crowded, FLAG, chance, CHANCES, supply, TINY_SUPPLIES * PERIODS)


# A field that the seat has a follower on: its worth, its cities to come, and how open it is to rivals.
cdef inline void put_farm(Encoder* out, const Subject* subject, const Prospect* field, int margin) noexcept nogil:
    cdef int lead = clip_signed(margin, MARGINS), worth = point_bucket(field.worth)
    cdef int open_sides = tile_bucket((field.spaces + 1) // 2)
    put3(out, lead, MARGINS, worth, POINTS, subject.stage, STAGES)
    put3(out, lead, MARGINS, worth // 2, COARSE_POINTS, open_sides, TILE_COUNTS)
    put3(out, margin >= 0, FLAG, point_bucket(FIELD_POINTS * field.chance), POINTS, subject.stage, STAGES)
    put3(out, margin >= 0, FLAG, open_sides, TILE_COUNTS, subject.stage, STAGES)


# One that only others hold, and that the seat might break into.
cdef inline void put_rival(Encoder* out, const Subject* subject, const Prospect* prospect) noexcept nogil:
    cdef int terrain = terrain_of(prospect.feature), worth = point_bucket(prospect.worth)
    cdef int openness = amount_of(prospect.spaces // 3) if terrain == FIELD else (
        amount_of(prospect.spaces) if prospect.tightest else 0
    )
    cdef int entry = 0 if not subject.spare else 1 + (subject.stage > 1)
    put4(out, terrain, TERRAINS, openness, AMOUNTS, worth, POINTS, entry, CHANCES_TO_ENTER)


# One that nobody holds. A field has the stage of the game in place of its ease of completion.
cdef inline void put_free(Encoder* out, const Subject* subject, const Prospect* prospect) noexcept nogil:
    cdef int terrain = terrain_of(prospect.feature), worth = point_bucket(prospect.worth)
    cdef int ease = subject.stage if terrain == FIELD else ease_of(prospect)
    cdef int entry = 0 if not subject.spare else 1 + (subject.wait == 0)
    put4(out, terrain - CITY, OPEN_TERRAINS, ease, EASES, worth, POINTS, entry, CHANCES_TO_ENTER)


# A city whose goods go to whoever completes it.
cdef inline void put_goods(Encoder* out, const Subject* subject, const Prospect* city, int goods) noexcept nogil:
    cdef int count = clip(goods - 1, GOODS_COUNTS), spaces = clip(city.spaces - 1, FEW_OPENINGS)
    put4(out, count, GOODS_COUNTS, spaces, FEW_OPENINGS, amount_of(city.closers // 2), AMOUNTS, subject.wait == 0, FLAG)


# Two features that any of `count` tiles could join. A seat lays one only if it gains more by it than its rivals do.
cdef inline void put_link(
    Encoder* out, const Subject* subject, int terrain, int count, float gain, float rival_gain
) noexcept nogil:
    cdef int interest = 1 + (gain > rival_gain + EVEN_GAIN) - (gain < rival_gain - EVEN_GAIN)
    cdef int points = signed_bucket(gain) // 2
    put4(out, terrain - CITY, OPEN_TERRAINS, interest, INTERESTS, points, POINTS, amount_of(count // 2), AMOUNTS)
    put4(out, interest, INTERESTS, subject.wait == 0, FLAG, points, POINTS, tile_bucket(count), TILE_COUNTS)


# The turns left, under each of the options.
cdef inline void put_clock(Encoder* out, const Board* board, const Subject* subject) noexcept nogil:
    cdef int turns = point_bucket(subject.turns)
    put(out, clip(subject.turns, TURNS), TURNS)
    put2(out, board.players - 2, PLAYER_COUNTS, turns, POINTS)
    put2(out, board.players - 2, PLAYER_COUNTS, subject.wait, SEATS)
    put3(out, board.inns_cathedrals, FLAG, board.traders_builders, FLAG, turns, POINTS)
    put3(out, board.farmers, FLAG, board.small_city_points == 4, FLAG, turns, POINTS)


# The seat's followers against its turns, its rivals' followers, and the tiles left that pay a follower quickly.
cdef inline void put_supply(Encoder* out, const Board* board, const Subject* subject, float returning) noexcept nogil:
    cdef int index, rivals = 0, spare = subject.spare, turns = point_bucket(subject.turns)
    cdef int cloisters = clip(count_common(WITH_CLOISTER, board.in_bag), CLOISTERS_LEFT)
    cdef int city_caps = amount_of(count_common(CLOSING[<int>CITY][0], board.in_bag) // 3)
    for index in range(board.players):
        rivals += spare_followers(&board.seats[index]) if index != subject.seat else 0
    rivals = clip(rivals // (board.players - 1), SMALL_SUPPLIES)
    put2(out, spare, SUPPLIES, turns, POINTS)
    put2(out, clip(<int>(2 * (spare + returning) + <float>0.5), HALF_FOLLOWERS), HALF_FOLLOWERS, turns, POINTS)
    put3(out, clip(spare, SMALL_SUPPLIES), SMALL_SUPPLIES, rivals, SMALL_SUPPLIES, subject.stage, STAGES)
    put3(out, cloisters, CLOISTERS_LEFT, clip(spare, TINY_SUPPLIES), TINY_SUPPLIES, board.players > 2, FLAG)
    put3(out, city_caps, AMOUNTS, spare > 0, FLAG, subject.stage, STAGES)


# The big follower, the pig, the goods, and the feature that the builder stands on.
cdef inline void put_expansions(
    Encoder* out, const Board* board, const Summary* summary, const Subject* subject
) noexcept nogil:
    cdef const Seat* seat = &board.seats[subject.seat]
    cdef const Prospect* built = NULL
    cdef int good, lead, spaces = 0, fitting = 0
    out.enabled = board.inns_cathedrals
    put2(out, seat.supply[BIG], FLAG, subject.stage, STAGES)
    out.enabled = board.traders_builders
    put3(out, seat.supply[PIG], FLAG, seat.supply[BUILDER], FLAG, subject.stage, STAGES)
    for good in range(GOODS):
        lead = clip_signed(goods_lead(board, subject.seat, good), GOODS_LEADS)
        put3(out, lead, GOODS_LEADS, seat.goods[good] > 0, FLAG, subject.stage, STAGES)
    if seat.slots[BUILDER_SLOT]:
        built = &summary.prospects[summary.places[board.roots[seat.slots[BUILDER_SLOT] - 1]] - 1]
        spaces, fitting = clip(built.spaces - 1, FEW_OPENINGS), point_bucket(built.loosest)
    out.enabled = built != NULL
    put3(out, spaces, FEW_OPENINGS, fitting, POINTS, subject.stage // 2, PERIODS)


# `returning` is the strength that completed features should give back to the seat.
cdef inline void put_seat(
    Encoder* out, const Board* board, const Summary* summary, const Subject* subject, float returning
) noexcept nogil:
    put_clock(out, board, subject)
    put_supply(out, board, subject, returning)
    put_expansions(out, board, summary, subject)
