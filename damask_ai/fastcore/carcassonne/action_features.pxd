# What the policy sees of a placement and its piece.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.carcassonne.effects cimport OWN, THEIRS, Approach, Effects, estimate_placement
from damask_ai.fastcore.carcassonne.joining cimport is_complete, terrain_of
from damask_ai.fastcore.carcassonne.moves cimport draw_tile
from damask_ai.fastcore.carcassonne.scales cimport (
    AMOUNTS, POINTS, SIGNED_POINTS, STAGES, TILE_COUNTS, amount_of, point_bucket, signed_bucket, stage_of, tile_bucket,
)
from damask_ai.fastcore.carcassonne.scoring cimport spare_followers, strength_of
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BUILDER, CITY, FIELD, FOLLOWER, PASS, PIG, PLACEMENT_BITS, PLACING, TERRAINS, TILES, Board, Feature,
    piece_choice, piece_of, placement, spot_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList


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


cdef inline int use_of(int piece, const Feature* feature) noexcept nogil:
    if piece == FOLLOWER or piece == BIG:
        return SCORES_NOW if is_complete(feature) else terrain_of(feature)
    return AS_BUILDER if piece == BUILDER else AS_PIG if piece == PIG else UNUSED


# `chosen` is the group of segments that gets the piece, or -1.
cdef inline void put_segments(Encoder* out, const Board* board, const Effects* effects, int chosen) noexcept nogil:
    cdef const Feature* feature
    cdef Approach best = Approach(0, 0)
    cdef int group, fitting, worth, terrain = 0, tightest = TILES, gift = 0
    for group in range(effects.preview.layout.count):
        feature = &effects.preview.joined[group]
        if effects.preview.groups[group] != group:
            continue
        if group == chosen or strength_of(feature.strengths, board.seat):
            tightest = min(tightest, effects.tightest[group])
            if effects.approaches[group].worth > best.worth:
                best, terrain = effects.approaches[group], terrain_of(feature)
        elif not feature.strengths and feature.gaps and terrain_of(feature) == CITY:
            gift = max(gift, clip(<int>effects.worths[group], GIFT_WORTHS) + NEARLY_CLOSED * (feature.gaps == 1))
    # The best of the rivals' features that one more tile could join to the mover's.
    worth = point_bucket(best.worth)
    put4(out, terrain, TERRAINS, chosen >= 0, FLAG, worth, POINTS, amount_of(best.count // 2), AMOUNTS)
    # What the tile leaves to others, and how hard the mover's features become to extend.
    fitting = <int>TILE_COUNTS if tightest == TILES else tile_bucket(tightest)
    put3(out, gift, GIFTS, effects.neighbours - 1, NEIGHBOURS, fitting, TILE_COUNTS + 1)


cdef inline int harm_bucket(float points) noexcept nogil:
    return clip(point_bucket(2 * points), HARMS)


cdef inline void put_action(Encoder* out, const Board* board, const Effects* effects, Action action) noexcept nogil:
    cdef int piece = piece_of(action), chosen = -1, use = UNUSED, worth = 0, gaps = 0
    cdef int stage = stage_of(board.bag_size // board.players)
    cdef const Feature* feature
    if piece > PASS:
        chosen = effects.preview.groups[effects.preview.layout.segment_of_spot[spot_of(action)]]
        feature = &effects.preview.joined[chosen]
        use, worth = use_of(piece, feature), point_bucket(effects.worths[chosen])
        gaps = amount_of(feature.gaps // 2) if terrain_of(feature) == FIELD else clip(feature.gaps - 1, GAP_COUNTS)
    # What the placement does for the mover and for the others, in half points.
    put2(out, signed_bucket(2 * effects.gains[OWN]), SIGNED_POINTS, clip(effects.freed[OWN], OWN_FREED), OWN_FREED)
    put2(out, signed_bucket(2 * effects.gains[THEIRS]), SIGNED_POINTS, effects.freed[THEIRS] > 0, FLAG)
    put2(out, harm_bucket(effects.harms[OWN]), HARMS, harm_bucket(effects.harms[THEIRS]), HARMS)
    # What the piece is for, and whether the mover can spare it.
    put3(out, use, USES, worth, POINTS, gaps, GAP_COUNTS)
    put3(out, use, USES, clip(spare_followers(&board.seats[board.seat]), FOLLOWERS_LEFT), FOLLOWERS_LEFT, stage, STAGES)
    put4(out, use, USES, piece == BIG, FLAG, clip(effects.goods, GOODS_WON), GOODS_WON, effects.builds, FLAG)
    put_segments(out, board, effects, chosen)


# Actions on one placement come together, and share its effects. A piece for a tile that is already laid
# is left blank: there are few, and the search tries them all.
cdef inline void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Effects effects
    cdef Encoder out
    cdef Action estimated = 0
    cdef int index
    if board.phase != PLACING:
        memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
        return
    for index in range(actions.count):
        if actions.items[index] & PLACEMENT_BITS != estimated:
            estimated = actions.items[index] & PLACEMENT_BITS
            estimate_placement(board, estimated, &effects)
        out = encoder(found + index * ACTION_WIDTH, 1)
        put_action(&out, board, &effects, actions.items[index])


# `board` is the start of a game, and is changed.
cdef inline int count_action_features(Board* board) noexcept:
    cdef uint16_t found[ACTION_WIDTH]
    cdef Encoder out = encoder(found, 1)
    cdef Effects effects
    draw_tile(board, 0)
    estimate_placement(board, placement(0, 1, 0), &effects)
    put_action(&out, board, &effects, piece_choice(PASS, 0))
    return out.base
