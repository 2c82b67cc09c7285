# What the network sees of a seat: only what that seat knows, so a node's priors do not depend on one deal.
from libc.string cimport memset

from damask_ai.fastcore.asara.summary cimport Summary, summarise
from damask_ai.fastcore.asara.building cimport Parts, add_plans, build_plan, parts_of
from damask_ai.fastcore.asara.feature_groups cimport put_areas, put_colour, put_offers, put_rivals, put_stock
from damask_ai.fastcore.asara.flow cimport set_up
from damask_ai.fastcore.asara.scales cimport HANDS, PLAYER_COUNTS, PURSES, STAGES, UP_TO_11, purse_of, stage_of
from damask_ai.fastcore.asara.scoring cimport COINS_A_POINT, buyers_of, counts_left
from damask_ai.fastcore.asara.types cimport (
    AREAS, BUILDING, CALIPH, CHOOSING, COLOURS, DEALING, SEATS, YEARS, Board, Seat, full_hand,
)
from damask_ai.fastcore.buckets cimport FLAG, clip
from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3
from damask_ai.fastcore.game cimport Action, ActionList, Features, action_list
from damask_ai.fastcore.hot cimport hot_void


cdef enum:
    FEATURE_VERSION = 1
    # The estimate of what a whole game brings is USUAL_SCORE, less LOSS_PER_SEAT for each seat.
    USUAL_SCORE = 125
    LOSS_PER_SEAT = 12


# Returns the number of features that there are.
cdef inline int describe(const Summary* summary, int seat, Features* features) noexcept nogil:
    cdef const Board* board = summary.board
    cdef const Seat* own = &board.seats[seat]
    cdef Encoder out = encoder(features.active[seat], 0)
    cdef int colour, players = board.options.players, stage = stage_of(board, seat), buyers = buyers_of(board, seat)
    cdef int purse = purse_of(own.coins), wait = (seat + players - board.turn) % players
    cdef int doing = 1 + board.area if board.phase == CHOOSING and not wait else 0
    cdef float elapsed = (board.year + 1 - <float>summary.buyers / (players * full_hand(board))) / YEARS
    # The time in the game, whose turn it is, the patronage and the options.
    put3(&out, players - 2, PLAYER_COUNTS, board.year, YEARS, HANDS if board.phase == DEALING else buyers, HANDS + 1)
    put3(&out, players - 2, PLAYER_COUNTS, wait, SEATS, stage, STAGES)
    put2(&out, doing, AREAS, stage, STAGES)
    put3(&out, board.patron == seat, FLAG, board.taken[<int>CALIPH], FLAG, stage, STAGES)
    put3(&out, board.options.free_pairs, FLAG, players - 2, PLAYER_COUNTS, board.year, YEARS)
    # Its coins and its towers.
    put2(&out, stage, STAGES, purse, PURSES)
    put3(&out, board.year == YEARS - 1, FLAG, buyers, HANDS, purse, PURSES)
    put2(&out, board.year, YEARS, clip(own.tower_count, UP_TO_11), UP_TO_11)
    for colour in range(COLOURS):
        put_colour(&out, summary, seat, colour, stage)
    put_areas(&out, summary, seat, stage)
    put_offers(&out, summary, seat, stage)
    put_stock(&out, summary, seat, stage)
    put_rivals(&out, summary, seat, stage)
    features.counts[seat] = out.count
    # Early prizes are soon lost, so they count for as much as has been played of the game.
    features.scores[seat] = (
        own.prestige + counts_left(board) * (own.tower_count + own.gold) + elapsed * summary.prizes.totals[seat]
        + own.coins // COINS_A_POINT + (1 - elapsed) * (USUAL_SCORE - LOSS_PER_SEAT * players)
    )
    return out.base


# A build that is under way is judged as if it were finished by its first plan.
cdef inline hot_void features(const void* state, int seats, Features* features) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Action plan
    cdef ActionList plans = action_list(&plan, 1)
    cdef Board finished
    cdef Summary summary
    cdef Parts parts
    cdef int seat
    if board.phase == BUILDING:
        finished, parts = board[0], parts_of(&board.seats[board.turn])
        add_plans(&parts, COLOURS - 1, board.to_build, 0, &plans)
        build_plan(&finished, plan, NULL)
        finished.turn = (board.turn + 1) % board.options.players
        board = &finished
    summarise(board, &summary)
    for seat in range(board.options.players):
        if seats >> seat & 1:
            describe(&summary, seat, features)


cdef inline void set_up_sample(Board* board) noexcept:
    memset(board, 0, sizeof(Board))
    board.options.players = 2
    set_up(board)


cdef inline int count_features() noexcept:
    cdef Board board
    cdef Summary summary
    cdef Features found
    set_up_sample(&board)
    summarise(&board, &summary)
    return describe(&summary, 0, &found)
