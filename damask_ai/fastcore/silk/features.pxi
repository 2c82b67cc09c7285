# What the value network sees. It names no place, so one network serves all three boards.

cdef enum:
    GAPS = 16
    PRICES = 5      # 0 to 3, or more than the seat can pay.
    STAGES = 7


# Of the points that a seat lacks to reach the target.
cdef inline int gap_grade(const Board* board, int seat) noexcept nogil:
    cdef int gap = grid_of(board).target - board.points[seat]
    return upto((gap + 1) // 2, 6) if gap <= 12 else min(3 + gap // 3, GAPS - 1)


# How far the mover is in its turn, or the table in setting up.
cdef inline int stage_of(const Board* board) noexcept nogil:
    if board.phase <= ROLLING:
        return max(board.phase - FLOCK, 0)
    return 6 if board.phase == OVER else 4 if board.dice[1] else 5


cdef inline int price_grade(const Board* board, int die, int face) noexcept nogil:
    cdef int price = price_of(board, die, face)
    return min(price, PRICES - 2) if die and price <= board.points[board.turn] else PRICES - 1


cdef inline void put_clock(Encoder* out, const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef int other, nearest = GAPS - 1, tempo = survey.outlooks[seat].tempo, table = board.players - 2
    cdef Bits green = grid_of(board).tiles & ~board.barren
    for other in range(board.players):
        nearest = nearest if other == seat else min(nearest, gap_grade(board, other))
    put3(out, table, 3, wait_of(board, seat), SEATS, stage_of(board), STAGES)
    put2(out, tempo, TEMPOS, stage_of(board), STAGES)
    put2(out, tempo, TEMPOS, gap_grade(board, seat), GAPS)
    put2(out, tempo, TEMPOS, nearest, GAPS)
    put2(out, table, 3, min(nearest, gap_grade(board, seat)), GAPS)
    put2(out, table, 3, upto(walls_left(board), 12), 13)
    put(out, upto(board.round_limit - board.round, 8), 9)
    put2(out, table, 3, popcount(green) // 2, 16)
    put2(out, table, 3, popcount(green & board.pastures[LEAFY]), 8)
    put3(out, board.dice_wrap, 2, board.owners_are_paid, 2, upto(board.points[seat], 4), 5)


# Whether the seat's best graze could be taken by the Ookami (1), bumped (2) or grazed by a rival (4).
cdef inline int exposure_of(const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef Bits prize = survey.outlooks[seat].prize
    cdef int other, ways = prize & survey.prowl != 0
    for other in range(board.players):
        if other != seat:
            ways |= 2 * (prize & survey.outlooks[other].reach != 0) | 4 * (prize & board.flocks[other] != 0)
    return ways


# The seat itself, or one rival.
cdef inline void put_seat(Encoder* out, const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef const Outlook* outlook = &survey.outlooks[seat]
    cdef const Project* project = &survey.projects[seat]
    cdef int sites = popcount(nursery_sites(board, seat)), built = popcount(board.nurseries[seat])
    put3(out, not board.holders[WORMS_MARKER], 2, upto(board.supply[seat], 11), 12, wait_of(board, seat), SEATS)
    put3(out, not board.holders[NURSERIES_MARKER], 2, built, NURSERIES + 1, upto(sites, 2), 3)
    put3(out, outlook.tempo, TEMPOS, grade(outlook.gains[GRAZING]), GRADES, upto(board.points[seat], 2), 3)
    put3(out, seat == board.turn, 2, grade(outlook.gains[GRAZING]), GRADES, exposure_of(board, survey, seat), 8)
    put3(out, outlook.tempo, TEMPOS, grade(outlook.hatched_graze), GRADES, board.phase == HATCH, 2)
    put2(out, outlook.tempo, TEMPOS, grade(outlook.peril), GRADES)
    put2(out, outlook.tempo, TEMPOS, grade(outlook.gains[WALLING] + 1), GRADES)
    put2(out, outlook.tempo, TEMPOS, grade(outlook.gains[PROWLING]), GRADES)
    put2(out, upto(gap_grade(board, seat), 9), 10, grade(outlook.gains[GRAZING] + outlook.second_graze), GRADES)
    put2(out, project.missing, FAR + 1, upto((project.points + 2) // 4, 6), 7)
    put3(out, not board.holders[WALL_MARKER], 2, upto(outlook.lead_out, 4), 5, upto(walls_left(board) // 2, 3), 4)


# What the seat could do with the dice on the table, if they are its own; or what the mover could.
cdef inline void put_dice(Encoder* out, const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef int face, price, gain, whose = 2 * (seat == board.turn) + (board.dice[1] != 0)
    out.enabled = board.phase == DIE or board.phase == ACT
    for face in range(RAISING, FACES):
        price = min(price_grade(board, board.dice[0], face), price_grade(board, board.dice[1], face))
        gain = grade(survey.outlooks[board.turn].gains[face] + 1)
        put3(out, whose, 4, 0 if face == board.face else price, PRICES, gain, GRADES)
    out.enabled = True


cdef inline void put_means(Encoder* out, const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef const Outlook* outlook = &survey.outlooks[seat]
    cdef Bits home = tiles_at(board.nurseries[seat]), shepherd = bit(board.places[figure_of(seat, SHEPHERD)])
    cdef Bits network = survey.networks[seat], apart = (ends_of(board.walls) | all_nurseries(board)) & ~network
    cdef int pasture, built = popcount(board.nurseries[seat])
    put2(out, outlook.tempo, TEMPOS, grade(outlook.second_graze), GRADES)
    put2(out, outlook.tempo, TEMPOS, grade(outlook.gains[RAISING] + 1), GRADES)
    put2(out, outlook.tempo, TEMPOS, upto(outlook.gains[HERDING] + 1, 7), 8)
    put2(out, upto(board.supply[seat], 4), 5, upto(board.captured[seat], 7), 8)
    put2(out, built, NURSERIES + 1, upto(popcount(free_corners(board) & corners_of(around(shepherd))), 6), 7)
    put2(out, upto(outlook.lead_out, 4), 5, upto(popcount(around(network) & around(apart) & ~network), 3), 4)
    put2(out, upto(popcount(network) - built, 8), 9, upto(popcount(around(network) & all_nurseries(board)), 2), 3)
    for pasture in range(PASTURES):
        put2(
            out, upto(board.supply[seat], 2), 3,
            upto(popcount(home & board.pastures[pasture] & roomy_tiles(board) & ~board.barren), 4), 5,
        )
        put2(out, built, NURSERIES + 1, upto(popcount(home & board.pastures[pasture] & board.barren), 2), 3)


cdef inline void put_tile(Encoder* out, const Board* board, const Survey* survey, int seat, int tile) noexcept nogil:
    cdef Bits onward = next_pastures(board, tile), threats = 0
    cdef int other, tempo = survey.outlooks[seat].tempo, own = worms_of(board.herds[tile], seat) - 1
    cdef int value = value_grade(board, tile), herd = value * OWN_SHARES + share_of(board.herds[tile], seat) - 3
    for other in range(board.players):
        threats |= 0 if other == seat else survey.outlooks[other].reach
    put3(out, herd, VALUES * OWN_SHARES, tempo, TEMPOS, danger_at(survey, tile), DANGERS)
    put3(out, herd, VALUES * OWN_SHARES, upto(best_value(board, onward), 3), 4, popcount(onward) > 1, 2)
    put3(
        out, 3 * value + own, 3 * VALUES, has(threats, tile) + 2 * has(survey.outlooks[seat].reach, tile), 4,
        2 if has(survey.prowl, tile) else has(grid_of(board).rim, tile), 3,
    )


# The rivals share their groups, and so do the tiles.
cdef inline void put_all(Encoder* out, const Board* board, const Survey* survey, int seat) noexcept nogil:
    cdef Bits tiles = board.flocks[seat]
    cdef int other, base
    put_clock(out, board, survey, seat)
    put_seat(out, board, survey, seat)
    put_dice(out, board, survey, seat)
    put_means(out, board, survey, seat)
    base = out.base
    for other in range(board.players):
        if other != seat:
            out.base = base
            put_seat(out, board, survey, other)
    base = out.base
    while tiles:
        out.base = base
        put_tile(out, board, survey, seat, take(&tiles))


cdef void features(const void* state, int seats, Features* found) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(<const Board*>state, &spare)
    cdef Survey survey
    cdef Scores scores
    cdef Encoder out
    cdef int seat
    take_survey(board, &survey)
    score(board, &scores)
    for seat in range(board.players):
        if seats >> seat & 1:
            out = encoder(found.active[seat], 0)
            put_all(&out, board, &survey, seat)
            found.scores[seat], found.counts[seat] = scores.totals[seat], out.count


# The tiles' groups come last, so the board needs a worm.
cdef int count_features(Board board) noexcept:
    cdef uint16_t active[MAX_ACTIVE]
    cdef Encoder out = encoder(active, 0)
    cdef Survey survey
    add_worm(&board, 0, 0)
    take_survey(&board, &survey)
    put_all(&out, &board, &survey, 0)
    return out.base
