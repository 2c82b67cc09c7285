# What the policy sees of a placement and its piece.

# What a piece is for: nothing, a follower on each terrain, a feature that pays at once, a builder, a pig.
cdef enum:
    IDLE = TERRAINS
    QUICK, BUILDING, FATTENING, USES


cdef inline int use_of(int piece, const Feature* feature) noexcept nogil:
    if piece == FOLLOWER or piece == BIG:
        return QUICK if is_complete(feature) else terrain_of(feature)
    return BUILDING if piece == BUILDER else FATTENING if piece == PIG else IDLE


# `chosen` is the group that gets the piece, or -1.
cdef inline void put_groups(Encoder* out, const Board* board, const Effects* effects, int chosen) noexcept nogil:
    cdef const Feature* feature
    cdef Approach best = Approach(0, 0)
    cdef int group, terrain = 0, tightest = TILES, gift = 0
    for group in range(effects.preview.design.count):
        feature = &effects.preview.joined[group]
        if effects.preview.groups[group] != group:
            continue
        if group == chosen or strength_of(feature.strengths, board.seat):
            tightest = min(tightest, effects.tightest[group])
            if effects.approaches[group].worth > best.worth:
                best, terrain = effects.approaches[group], terrain_of(feature)
        elif not feature.strengths and feature.gaps and terrain_of(feature) == CITY:
            gift = max(gift, upto(<int>effects.worths[group], 4) + 3 * (feature.gaps == 1))
    put3(out, terrain * 2 + (chosen >= 0), 8, grade(best.worth), GRADES, plenty(best.count // 2), 4)
    put3(out, gift, 8, effects.neighbours - 1, 4, COUNTS if tightest == TILES else count_grade(tightest), COUNTS + 1)


cdef inline void put_action(Encoder* out, const Board* board, const Effects* effects, Action action) noexcept nogil:
    cdef int piece = piece_of(action), chosen = -1, use = IDLE, worth = 0, gaps = 0
    cdef int stage = stage_of(board.bag_size // board.players)
    cdef const Feature* feature
    if piece > PASS:
        chosen = effects.preview.groups[effects.preview.design.segment_of_spot[spot_of(action)]]
        feature = &effects.preview.joined[chosen]
        use, worth = use_of(piece, feature), grade(effects.worths[chosen])
        gaps = plenty(feature.gaps // 2) if terrain_of(feature) == FIELD else upto(feature.gaps - 1, 3)
    put2(out, signed_grade(2 * effects.gains[OWN]), SIGNED_GRADES, upto(effects.freed[OWN], 2), 3)
    put2(out, signed_grade(2 * effects.gains[THEIRS]), SIGNED_GRADES, upto(effects.freed[THEIRS], 1), 2)
    put2(out, upto(grade(2 * effects.harms[OWN]), 8), 9, upto(grade(2 * effects.harms[THEIRS]), 8), 9)
    put3(out, use, USES, worth, GRADES, gaps, 4)
    put3(out, use, USES, upto(spare_followers(&board.seats[board.seat]), 5), 6, stage, STAGES)
    put3(out, use * 2 + (piece == BIG), 2 * USES, upto(effects.goods, 2), 3, effects.builds, 2)
    put_groups(out, board, effects, chosen)


# Actions on one placement come together, and share its effects. A piece for a tile that is already laid
# is left blank: there are few, and the search tries them all.
cdef void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Effects effects
    cdef Encoder out
    cdef Action weighed = 0
    cdef int index
    if board.phase != PLACING:
        memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
        return
    for index in range(actions.count):
        if actions.items[index] & PLACEMENT_BITS != weighed:
            weighed = actions.items[index] & PLACEMENT_BITS
            weigh_placement(board, weighed, &effects)
        out = encoder(found + index * ACTION_WIDTH, 1)
        put_action(&out, board, &effects, actions.items[index])


cdef int count_action_features() noexcept:
    cdef uint16_t found[ACTION_WIDTH]
    cdef Encoder out = encoder(found, 1)
    cdef Board board
    cdef Effects effects
    set_up(&board, 2, False, False, 2, True, 7)
    draw_tile(&board, 0)
    weigh_placement(&board, placement(0, 1, 0), &effects)
    put_action(&out, &board, &effects, manning(PASS, 0))
    return out.base
