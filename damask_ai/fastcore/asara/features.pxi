# What the network sees of a seat: only what that seat knows, so a node's priors do not depend on one deal.

cdef enum:
    FEATURE_VERSION = 1


# Returns the number of features that there are.
cdef int describe(const Survey* survey, int seat, Features* features) noexcept nogil:
    cdef const Board* board = survey.board
    cdef const Seat* own = &board.seats[seat]
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef int colour, players = board.options.players, stage = stage_of(board, seat), buyers = buyers_of(board, seat)
    cdef int purse = purse_of(own.coins), wait = (seat + players - board.turn) % players
    cdef int doing = 1 + board.area if board.phase == CHOOSING and not wait else 0
    cdef float elapsed = (board.year + 1 - <float>survey.buyers / (players * full_hand(board))) / YEARS
    put3(&out, players - 2, 3, board.year, YEARS, 10 if board.phase == DEALING else buyers, 11)
    put3(&out, players - 2, 3, wait, SEATS, stage, STAGES)
    put2(&out, doing, AREAS, stage, STAGES)
    put3(&out, board.patron == seat, 2, board.taken[<int>CALIPH], 2, stage, STAGES)
    put3(&out, board.options.free_pairs, 2, players - 2, 3, board.year, YEARS)
    put2(&out, stage, STAGES, purse, PURSES)
    put3(&out, board.year == YEARS - 1, 2, buyers, 10, purse, PURSES)
    put2(&out, board.year, YEARS, min(<int>own.tower_count, 11), 12)
    for colour in range(COLOURS):
        put_colour(&out, survey, seat, colour, stage)
    put_areas(&out, survey, seat, stage)
    put_offers(&out, survey, seat, stage)
    put_stock(&out, survey, seat, stage)
    put_rivals(&out, survey, seat, stage)
    features.counts[seat] = out.count
    # Early prizes are soon lost, so they count for as much as has been played of the game.
    features.scores[seat] = (
        own.prestige + counts_left(board) * (own.tower_count + own.gold) + elapsed * survey.prizes.totals[seat]
        + own.coins // COINS_A_POINT + (1 - elapsed) * (125 - 12 * players)
    )
    return out.base


# A build that is under way is judged as if it were finished by its first plan.
cdef void features(const void* state, int seats, Features* features) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Action plan
    cdef ActionList plans = action_list(&plan, 1)
    cdef Board finished
    cdef Survey survey
    cdef Parts parts
    cdef int seat
    if board.phase == BUILDING:
        finished, parts = board[0], parts_of(&board.seats[board.turn])
        add_plans(&parts, COLOURS - 1, board.to_build, 0, &plans)
        build_plan(&finished, plan, NULL)
        finished.turn = (board.turn + 1) % board.options.players
        board = &finished
    take_survey(board, &survey)
    for seat in range(board.options.players):
        if seats >> seat & 1:
            describe(&survey, seat, features)


cdef void set_up_sample(Board* board) noexcept:
    memset(board, 0, sizeof(Board))
    board.options.players = 2
    set_up(board)


cdef int count_features() noexcept:
    cdef Board board
    cdef Survey survey
    cdef Features found
    set_up_sample(&board)
    take_survey(&board, &survey)
    return describe(&survey, 0, &found)
