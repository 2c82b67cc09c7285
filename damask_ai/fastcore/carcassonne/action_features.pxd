# What the policy sees of a placement and its piece.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.carcassonne.effects cimport Approach, Effects, estimate_placement, open_worth
from damask_ai.fastcore.carcassonne.joining cimport is_complete, terrain_of
from damask_ai.fastcore.carcassonne.moves cimport draw_tile
from damask_ai.fastcore.carcassonne.scales cimport (
    AMOUNTS, POINTS, SIGNED_POINTS, STAGES, TILE_COUNTS, amount_of, point_bucket, signed_bucket, stage_of, tile_bucket,
)
from damask_ai.fastcore.carcassonne.scoring cimport spare_followers, strength_of
from damask_ai.fastcore.carcassonne.surroundings cimport OWN, THEIRS, Surroundings, survey, visit
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BUILDER, CITY, FIELD, FOLLOWER, PASS, PIG, PLACEMENT_BITS, PLACING, TERRAINS, TILES, Board, Feature,
    piece_choice, piece_of, placement, rotation_of, spot_of, x_of, y_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList
from damask_ai.fastcore.hot cimport hot_void


# What a piece is for: a follower on each terrain, no piece, a feature that pays at once, a builder, a pig.
cdef enum:
    UNUSED = TERRAINS
    SCORES_NOW, AS_BUILDER, AS_PIG, USES

# Numbers of buckets.
cdef enum:
    OWN_FREED = 3        # The mover's strength that comes back.
    HARMS = 9            # In half points.
    GAP_COUNTS = 4       # Of the feature that gets the piece.
    FOLLOWERS_LEFT = 6
    GOODS_WON = 3
    NEIGHBOURS = 4       # From 1.
    GIFT_WORTHS = 5      # A *gift* is an open city that the tile leaves for anyone to take.
    NEARLY_CLOSED = 3    # Added to the worth of a gift that has one gap.
    GIFTS = GIFT_WORTHS + NEARLY_CLOSED

cdef enum:
    PLACEMENT_GROUPS = 3   # Those of `put_placement`.

# What the actions on one placement share: facts about the tile's groups before one gets a piece.
cdef struct Shared:
    int tightest                     # Among the mover's groups.
    Approach best                    # Likewise,
    int best_group                   # and the first group that has it.
    int gift                         # The largest,
    int gift_group
    int other_gift                   # and the largest if that group is taken.


cdef inline int use_of(int piece, const Feature* feature) noexcept nogil:
    if piece == FOLLOWER or piece == BIG:
        return SCORES_NOW if is_complete(feature) else terrain_of(feature)
    return AS_BUILDER if piece == BUILDER else AS_PIG if piece == PIG else UNUSED


cdef inline void compare_groups(const Board* board, const Effects* effects, Shared* shared) noexcept nogil:
    cdef const Feature* feature
    cdef int group, gift
    shared.tightest, shared.best, shared.best_group = TILES, Approach(0, 0), -1
    shared.gift, shared.gift_group, shared.other_gift = 0, -1, 0
    for group in range(effects.preview.layout.count):
        feature = &effects.preview.joined[group]
        if effects.preview.groups[group] != group:
            continue
        if strength_of(feature.strengths, board.seat):
            shared.tightest = min(shared.tightest, effects.tightest[group])
            if effects.approaches[group].worth > shared.best.worth:
                shared.best, shared.best_group = effects.approaches[group], group
        elif terrain_of(feature) == CITY and feature.gaps and not feature.strengths:
            gift = clip(<int>open_worth(board, feature), GIFT_WORTHS) + NEARLY_CLOSED * (feature.gaps == 1)
            shared.other_gift = max(shared.other_gift, min(shared.gift, gift))
            if gift > shared.gift:
                shared.gift, shared.gift_group = gift, group


# `chosen` is the group of segments that gets the piece, or -1.
cdef inline void put_segments(Encoder* out, const Effects* effects, const Shared* shared, int chosen) noexcept nogil:
    cdef Approach best = shared.best
    cdef int fitting, group = shared.best_group, tightest = shared.tightest, gift = shared.gift
    if chosen >= 0:
        tightest = min(tightest, effects.tightest[chosen])
        gift = shared.other_gift if chosen == shared.gift_group else gift
        if effects.approaches[chosen].worth > best.worth or (
            chosen < group and effects.approaches[chosen].worth == best.worth
        ):
            best, group = effects.approaches[chosen], chosen
    # The best of the rivals' features that one more tile could join to the mover's.
    cdef int worth = point_bucket(best.worth), terrain = terrain_of(&effects.preview.joined[group]) if group >= 0 else 0
    put4(out, terrain, TERRAINS, chosen >= 0, FLAG, worth, POINTS, amount_of(best.count // 2), AMOUNTS)
    # What the tile leaves to others, and how hard the mover's features become to extend.
    fitting = <int>TILE_COUNTS if tightest == TILES else tile_bucket(tightest)
    put3(out, gift, GIFTS, effects.neighbours - 1, NEIGHBOURS, fitting, TILE_COUNTS + 1)


cdef inline int harm_bucket(float points) noexcept nogil:
    return clip(point_bucket(2 * points), HARMS)


# What the placement does for the mover and for the others, in half points.
cdef inline void put_placement(Encoder* out, const Effects* effects) noexcept nogil:
    put2(out, signed_bucket(2 * effects.gains[OWN]), SIGNED_POINTS, clip(effects.freed[OWN], OWN_FREED), OWN_FREED)
    put2(out, signed_bucket(2 * effects.gains[THEIRS]), SIGNED_POINTS, effects.freed[THEIRS] > 0, FLAG)
    put2(out, harm_bucket(effects.harms[OWN]), HARMS, harm_bucket(effects.harms[THEIRS]), HARMS)


# What the piece is for, and whether the mover can spare it.
cdef inline void put_choice(
    Encoder* out, const Board* board, const Effects* effects, const Shared* shared, int stage, Action action
) noexcept nogil:
    cdef int piece = piece_of(action), chosen = -1, use = UNUSED, worth = 0, gaps = 0
    cdef const Feature* feature
    if piece > PASS:
        chosen = effects.preview.groups[effects.preview.layout.segment_of_spot[spot_of(action)]]
        feature = &effects.preview.joined[chosen]
        use, worth = use_of(piece, feature), point_bucket(open_worth(board, feature))
        gaps = amount_of(feature.gaps // 2) if terrain_of(feature) == FIELD else clip(feature.gaps - 1, GAP_COUNTS)
    put3(out, use, USES, worth, POINTS, gaps, GAP_COUNTS)
    put3(out, use, USES, clip(spare_followers(&board.seats[board.seat]), FOLLOWERS_LEFT), FOLLOWERS_LEFT, stage, STAGES)
    put4(out, use, USES, piece == BIG, FLAG, clip(effects.goods, GOODS_WON), GOODS_WON, effects.builds, FLAG)
    put_segments(out, effects, shared, chosen)


# Actions on one placement come together, and share its effects. Returns the number of features that there are.
cdef inline int put_actions(const Board* board, const Action* actions, int count, uint16_t* found) noexcept nogil:
    cdef Surroundings around
    cdef Effects effects
    cdef Shared shared
    cdef uint16_t opening[PLACEMENT_GROUPS]
    cdef Encoder out = encoder(found, 1)
    cdef Action placed
    cdef int group, choice_base, index = 0, stage = stage_of(board.bag_size // board.players)
    survey(board, &around)
    while index < count:
        placed = actions[index] & PLACEMENT_BITS
        if not index or x_of(placed) != around.site.space.x or y_of(placed) != around.site.space.y:
            visit(board, &around, x_of(placed), y_of(placed))
        estimate_placement(board, &around, rotation_of(placed), &effects)
        compare_groups(board, &effects, &shared)
        out = encoder(opening, 1)
        put_placement(&out, &effects)
        choice_base = out.base
        while index < count and actions[index] & PLACEMENT_BITS == placed:
            for group in range(PLACEMENT_GROUPS):
                found[index * ACTION_WIDTH + group] = opening[group]
            out = encoder(found + index * ACTION_WIDTH + PLACEMENT_GROUPS, choice_base)
            put_choice(&out, board, &effects, &shared, stage, actions[index])
            index += 1
    return out.base


# A piece for a tile that is already laid is left blank: there are few, and the search tries them all.
cdef inline hot_void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    if (<const Board*>state).phase == PLACING:
        put_actions(<const Board*>state, actions.items, actions.count, found)
    else:
        memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))


# `board` is the start of a game, and is changed.
cdef inline int count_action_features(Board* board) noexcept:
    cdef uint16_t found[ACTION_WIDTH]
    cdef Action action = placement(0, 1, 0) | piece_choice(PASS, 0)
    draw_tile(board, 0)
    return put_actions(board, &action, 1, found)
