# What the policy sees of an action: its die and price, and then a few traits that depend on its verb.

cdef int TRAIT_BASES[DEN]


cdef inline void put_worm(Encoder* out, const Board* board, const Survey* survey, int tile) noexcept nogil:
    cdef int value = value_grade(board, tile), share = share_of(board.herds[tile], board.turn)
    cdef int onward = upto(best_value(board, next_pastures(board, tile)), 3)
    put3(out, value, VALUES, share, SHARES, danger_at(survey, tile), DANGERS)
    put3(out, value, VALUES, onward, 4, share // 3, 3)
    put3(out, value, VALUES, share, SHARES, (board.phase > HATCH) + (board.phase > CAMP), 3)


cdef inline void put_entry(Encoder* out, const Board* board, const Survey* survey, int kind, int tile) noexcept nogil:
    cdef Bits beside = across(grid_of(board), board.walls, bit(tile))
    cdef int seat = board.turn, value = value_grade(board, tile)
    cdef int ours = upto(popcount(beside & graze_tiles(board, seat)), 2)
    cdef int theirs = upto(popcount(beside & worm_tiles(board) & ~board.flocks[seat]), 2)
    put3(out, kind, KINDS, value, VALUES, share_of(board.herds[tile], seat), SHARES)
    put3(out, 2 * kind + has(figure_tiles(board), tile), 2 * KINDS, ours, 3, theirs, 3)
    put3(
        out, kind, KINDS, upto(popcount(free_corners(board) & corners_of(bit(tile))), 2), 3,
        upto(survey.outlooks[seat].gains[BUILDING] + 1, 2), 3,
    )
    put3(
        out, 2 * kind + has(survey.prowl, tile), 2 * KINDS, upto(best_value(board, next_pastures(board, tile)), 3), 4,
        upto(raid_worth(board, seat, SHEPHERD, tile) + 1, 2) + 3 * (worms_of(board.herds[tile], seat) > 0), 6,
    )


cdef inline void put_wall(Encoder* out, const Board* board, const Survey* survey, Walls wall) noexcept nogil:
    cdef const Project* project = &survey.projects[board.turn]
    cdef Bits nurseries = all_nurseries(board), network = survey.networks[board.turn]
    cdef Bits linked = ends_of(board.walls) | nurseries, tip = ends_of(wall) & ~linked
    cdef int lead_out = distance_to_nursery(board.walls, nurseries, ends_of(wall) & network, 0)
    cdef Bits beside = around(tip) & ~ends_of(wall)
    put2(out, project.missing, FAR + 1, packed(wall) & project.sides != 0, 2)
    put3(
        out, upto(lead_out, 4), 5, (beside & linked & network != 0) + 2 * (beside & linked & ~network != 0), 4,
        not board.holders[WALL_MARKER], 2,
    )
    put2(out, popcount((wall.west | wall.west >> 1 | wall.north | wall.north >> ROW) & survey.prowl), 3, tip != 0, 2)


cdef inline void put_nursery(Encoder* out, const Board* board, int corner) noexcept nogil:
    cdef Bits tiles = tiles_at(bit(corner)) & grid_of(board).tiles & ~tiles_at(board.nurseries[board.turn])
    cdef Bits green = tiles & ~board.barren
    put2(out, popcount(green & board.pastures[LEAFY]), 5, popcount(green & board.pastures[NORMAL]), 5)
    put2(out, popcount(board.nurseries[board.turn]), NURSERIES + 1, popcount(tiles & board.pastures[LEAFY]), 5)
    put2(out, has(ends_of(board.walls), corner), 2, has(around(around(all_nurseries(board))), corner), 2)


# One feature for each worm, and one for the graze that they leave.
cdef inline void put_pushes(Encoder* out, const Board* board, const Survey* survey, Action pushes) noexcept nogil:
    cdef Board after = board[0]
    cdef int seat, direction, to, fate, base = out.base
    while pushes:
        seat, direction = object_of(pushes) >> 2, object_of(pushes) & 3
        to, out.base = grid_of(board).steps[board.source][direction], base
        fate = 1 if to == board.places[THE_OOKAMI] else 2 + DANGERS * value_grade(board, to) + danger_at(survey, to)
        fate = 0 if has(grid_of(board).edges[direction], board.source) else fate
        put3(
            out, seat == board.turn, 2, fate, 2 + DANGERS * VALUES,
            share_of(after.herds[to], board.turn) if fate > 1 else 0, SHARES,
        )
        push_worm(&after, seat, direction)
        pushes >>= STEP_BITS
    put(out, grade(best_graze(&after, board.turn)), GRADES)


cdef inline void put_traits(Encoder* out, const Board* board, const Survey* survey, Action action) noexcept nogil:
    cdef int figure, verb = verb_of(action), target = object_of(action)
    if verb == PUSH:
        put_pushes(out, board, survey, action)
    elif verb == BUMP or verb == MOVE:
        figure = board.bumped if verb == BUMP else figure_of(board.turn, target >> 2)
        put_entry(out, board, survey, kind_of(figure), grid_of(board).steps[board.places[figure]][target & 3])
    elif verb == PUT_SHEPHERD or verb == PUT_MASTIFF:
        put_entry(out, board, survey, verb - PUT_SHEPHERD, target)
    elif verb == WORM or verb == GRAZE:
        put_worm(out, board, survey, target)
    elif verb == WEST_WALL or verb == NORTH_WALL:
        put_wall(out, board, survey, wall_of(action))
    elif verb == NURSERY:
        put_nursery(out, board, target)
    elif verb == REGROW:
        put2(out, upto(pasture_value(board, target), 3), 4, has(around(board.flocks[board.turn]), target), 2)


# `spare` is the die that the action leaves.
cdef inline void put_terms(Encoder* out, const Board* board, int verb, int price, int spare, int gain) noexcept nogil:
    cdef int gap = grid_of(board).target - board.points[board.turn] + price
    put2(out, verb, DEN, upto(price, 3), 4)
    put2(out, verb, DEN, spare, FACES)
    put3(out, grade(gain), GRADES, verb == GRAZE, 2, 2 if board.closer else gain >= gap, 3)
    put2(out, spare, FACES, upto(board.points[board.turn] + gain - price, 3), 4)


cdef void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Survey survey
    cdef Encoder out
    cdef Action action
    cdef int index, verb, die, price, spare
    take_survey(board, &survey)
    memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
    for index in range(actions.count):
        action, price, spare = actions.items[index], 0, board.dice[0]
        if verb_of(action) == USE:
            die = object_of(action) >> 3
            price, spare = price_of(board, die, object_of(action) & 7), board.dice[0] + board.dice[1] - die
            action = action >> STEP_BITS if action >> STEP_BITS else action
        verb = WEST_WALL if verb_of(action) == NORTH_WALL else verb_of(action)
        out = encoder(found + index * ACTION_WIDTH, 1)
        put_terms(&out, board, verb, price, spare, points_for(board, board.turn, action))
        out.base = TRAIT_BASES[verb]
        put_traits(&out, board, &survey, action)


# Gives each verb's traits their own groups, by trying an action of each, and returns the number of features.
cdef int lay_out_action_features(Board board) noexcept:
    cdef uint16_t found[MAX_ACTIVE]
    cdef Encoder out = encoder(found, 1)
    cdef Survey survey
    cdef int verb
    stand(&board, SHEPHERD, 0)
    take_survey(&board, &survey)
    put_terms(&out, &board, 0, 0, 0, 0)
    for verb in range(PUSH, DEN):
        board.bumped = verb == PUSH
        TRAIT_BASES[verb] = out.base
        if verb != NORTH_WALL:
            put_traits(&out, &board, &survey, step_of(verb, 0))
    return out.base
