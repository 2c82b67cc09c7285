# The value's added features, which only the solo game has. They describe the Guild's coming takes, the waste in the
# seat's own, and the run of like damasks that the seat can build.
from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.damask.counts cimport cube_count, cube_total, favour_count
from damask_ai.fastcore.damask.features cimport Context, features, find_context, put_seat, set_barest, turn_place_of
from damask_ai.fastcore.damask.forecast cimport FORECAST_TAKES, NO_COST, Course, Forecast, make_forecast
from damask_ai.fastcore.damask.groups cimport (
    CLOSER_PLACES, COLOUR_COUNTS, FASHION_MATCHES, FASHION_PAIRS, GAPS, IS_NEXT, LAST_STAGES, LEAST_GAPS, LOOM_COUNTS,
    LOOM_FITS, NO_LOOM, ROUGH_GAPS, RUN_LENGTHS, SIMILARITIES, STAGES, TAX_DISTANCES, UP_TO_2, UP_TO_3,
)
from damask_ai.fastcore.damask.pieces cimport fashion_favours
from damask_ai.fastcore.damask.runs cimport Demand, best_fit, count_takes, least_waste
from damask_ai.fastcore.damask.summary cimport (
    LoomSummary, SeatSummary, cubes_beyond, cubes_for, demand_for, next_fashion, similarity, uncovered_by_favours,
)
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, GUILD, LOOMS, NONE, PATTERNS, REFILL, Board, Cubes, Seat, pattern_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put3
from damask_ai.fastcore.game cimport Features
from damask_ai.fastcore.hot cimport hot_void


# Numbers of buckets.
cdef enum:
    WASTES = 5            # Of one take,
    COURSE_WASTES = 10    # and of a course.
    GIFT_COSTS = 15
    TAKE_COUNTS = 5       # See `take_bucket`.
    SPOKES_SHORT = 8      # The most by which a course is seen to pass the end of the game.
    SPOKES_LEFT = 24      # After a course, from SPOKES_SHORT too few.
    LAST_SPOKES = 16
    SPOKE_PAIRS = 8       # To the tax, in steps of 2.
    SURPLUSES = 6         # Cubes of one colour.
    IN_FASHION = 3        # Not, in this season, or in the next.
    CHAIN_COINS = LOOMS * (SIMILARITIES - 1) + 1
    SHORTFALLS = 12

# What the groups share.
cdef struct Solo:
    const Board* board
    const Context* context
    const Seat* seat
    const SeatSummary* summary
    Forecast forecast
    int place             # One of CLOSER_PLACES.
    bint awaits_cubes     # Whether the wheel is about to be refilled.
    int chain_coins       # For similarity, if the seat mounts its looms in the best order,
    int chain_end         # and the damask that it mounts last; or NONE.


cdef inline int take_bucket(int takes) noexcept nogil:
    return (takes > 0) + (takes > 2) + (takes > 5) + (takes > 9)


cdef inline int coins_after(int damask, int following) noexcept nogil:
    return 0 if damask == NONE else similarity(damask, following)


cdef inline void find_chain(Solo* solo) noexcept nogil:
    cdef int first, step, index, coins, end, damask, count = solo.seat.loom_count
    solo.chain_coins, solo.chain_end = 0, solo.seat.last_mounted
    # Of up to three looms, every order goes round one way or the other.
    for first in range(count):
        for step in range(1, max(count, 2)):
            coins, end = 0, solo.seat.last_mounted
            for index in range(count):
                damask = solo.seat.looms[(first + step * index) % count].damask
                coins, end = coins + coins_after(end, damask), damask
            if coins >= solo.chain_coins:
                solo.chain_coins, solo.chain_end = coins, end


cdef inline void put_forecast(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const Forecast* forecast = &solo.forecast
    cdef const Course* unaided = &forecast.unaided
    cdef int slot, best = NO_COST, second = NO_COST, gap = forecast.certain.gap, is_next = solo.place == IS_NEXT
    cdef int guilds_gap = solo.context.summaries[GUILD].least_gap
    cdef int spokes_left = solo.context.timing.to_end - forecast.certain.spokes - unaided.spokes
    for slot in range(solo.board.slots):
        second = min(second, max(best, forecast.gift_costs[slot]))
        best = min(best, forecast.gift_costs[slot])
    # The Guild's certain take, and its course to a mount.
    put4(out, guilds_gap, LEAST_GAPS, gap, GAPS, forecast.certain.waste, RUN_LENGTHS, is_next, FLAG)
    put4(
        out, gap, GAPS, clip(unaided.waste, COURSE_WASTES), COURSE_WASTES, unaided.takes, FORECAST_TAKES + 1,
        clip(unaided.gap, UP_TO_2), UP_TO_2,
    )
    put3(out, gap, GAPS, unaided.gap > 0, FLAG, clip(spokes_left + SPOKES_SHORT, SPOKES_LEFT), SPOKES_LEFT)
    # What the seat's next take can make of that course.
    put4(
        out, gap, GAPS, forecast.answer.gap, GAPS, clip(forecast.answer.waste, WASTES), WASTES,
        clip(forecast.own_waste, UP_TO_3), UP_TO_3,
    )
    put4(
        out, forecast.own_fit, RUN_LENGTHS, clip(forecast.own_waste, WASTES), WASTES,
        solo.seat.loom_count, LOOM_COUNTS, solo.awaits_cubes, FLAG,
    )
    # The Guild's next loom.
    put4(out, clip(best, GIFT_COSTS), GIFT_COSTS, gap, GAPS, guilds_gap == NO_LOOM, FLAG, solo.awaits_cubes, FLAG)
    put4(
        out, clip(best, GIFT_COSTS), GIFT_COSTS, clip(second - best, UP_TO_3), UP_TO_3, gap > 0, FLAG,
        clip(spokes_left // 3, UP_TO_3), UP_TO_3,
    )


cdef inline void put_takes(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const SeatSummary* summary = solo.summary
    cdef int clean = take_bucket(count_takes(&solo.forecast.runs, summary.demand, 0))
    cdef int nearly_clean = take_bucket(count_takes(&solo.forecast.runs, summary.demand, 1) // 2)
    cdef int short = take_bucket(count_takes(&solo.forecast.runs, Demand(0, 0), 2))
    cdef int shortfall = clip(cube_total(summary.needs) - solo.seat.hand_size + 2, SHORTFALLS)
    put4(out, clean, TAKE_COUNTS, nearly_clean, TAKE_COUNTS, short, TAKE_COUNTS, solo.awaits_cubes, FLAG)
    # The more colours the looms need, the less a take wastes.
    put3(
        out, BIT_COUNTS[summary.demand.once], COLOUR_COUNTS, BIT_COUNTS[summary.demand.twice], COLOUR_COUNTS,
        solo.seat.loom_count, LOOM_COUNTS,
    )
    put3(
        out, shortfall, SHORTFALLS, clip(solo.context.timing.to_end // 2, LAST_SPOKES), LAST_SPOKES,
        solo.place == IS_NEXT, FLAG,
    )
    put3(out, solo.seat.loom_count, LOOM_COUNTS, solo.chain_coins, CHAIN_COINS, solo.context.timing.stage, STAGES)


# Every loom shares these groups.
cdef inline void put_finishes(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const LoomSummary* status
    cdef int index, damask, fashion, waste, base = out.base
    for index in range(max(<int>solo.seat.loom_count, 1)):
        out.base, out.enabled = base, index < solo.seat.loom_count
        status = &solo.summary.looms[index]
        damask = solo.seat.looms[index].damask
        waste = least_waste(&solo.forecast.runs, status.demand, status.gap, solo.summary.demand)
        fashion = FASHION_MATCHES * fashion_favours(solo.board, solo.context.timing.season, damask)
        # What it would cost to finish it with one take, and whether there is time.
        put4(
            out, status.gap, GAPS, waste, RUN_LENGTHS, status.gap > status.uncovered, FLAG, solo.awaits_cubes, FLAG
        )
        put4(
            out, status.gap, GAPS, status.uncovered, GAPS, clip(solo.context.timing.to_end, LAST_SPOKES), LAST_SPOKES,
            solo.place >= IS_NEXT, FLAG,
        )
        put3(
            out, (status.uncovered > 0) + (status.uncovered > 2), ROUGH_GAPS,
            fashion + next_fashion(solo.board, &solo.context.timing, damask), FASHION_PAIRS,
            clip(solo.context.timing.to_tax // 2, SPOKE_PAIRS), SPOKE_PAIRS,
        )
    out.enabled = True


# One of IN_FASHION. `tiles` are the seasons' colours or their patterns.
cdef inline int in_fashion(const Solo* solo, const unsigned char* tiles, int kind) noexcept nogil:
    cdef int season = solo.context.timing.season
    return 1 if tiles[season] == kind else 2 * (season + 1 < solo.board.seasons and tiles[season + 1] == kind)


# Every pattern shares these groups.
cdef inline void put_patterns(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const Board* board = solo.board
    cdef const Seat* seat = solo.seat
    cdef int pattern, index, on_looms, in_supply, is_last, base = out.base
    for pattern in range(PATTERNS):
        out.base, on_looms, in_supply = base, 0, 0
        for index in range(seat.loom_count):
            on_looms += pattern_of(seat.looms[index].damask) == pattern
        for index in range(board.slots):
            in_supply += board.supply[index] != NONE and pattern_of(board.supply[index]) == pattern
        in_supply = clip(in_supply, UP_TO_2)
        is_last = seat.last_mounted != NONE and pattern_of(seat.last_mounted) == pattern
        put4(
            out, clip(favour_count(seat.favours, COLOURS + pattern), UP_TO_2), UP_TO_2,
            FLAG * on_looms + is_last, LOOM_COUNTS * FLAG, in_supply, UP_TO_2,
            clip(solo.context.timing.stage, LAST_STAGES), LAST_STAGES,
        )
        put4(
            out, in_fashion(solo, board.fashion_patterns, pattern), IN_FASHION,
            FLAG * on_looms + is_last, LOOM_COUNTS * FLAG, FLAG * in_supply + (seat.patterns >> pattern & 1),
            UP_TO_2 * FLAG, solo.context.timing.tax_distance, TAX_DISTANCES,
        )


# Every colour shares these groups.
cdef inline void put_surpluses(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const Seat* seat = solo.seat
    cdef int colour, index, on_looms, surplus, base = out.base
    cdef int last = 0 if seat.last_mounted == NONE else COLOUR_BITS[seat.last_mounted]
    for colour in range(COLOURS):
        out.base, on_looms, surplus = base, 0, cube_count(solo.summary.surplus, colour)
        for index in range(seat.loom_count):
            on_looms += COLOUR_BITS[seat.looms[index].damask] >> colour & 1
        put4(
            out, in_fashion(solo, solo.board.fashion_colours, colour), IN_FASHION,
            FLAG * on_looms + (last >> colour & 1), LOOM_COUNTS * FLAG,
            clip(surplus + favour_count(seat.favours, colour), UP_TO_3), UP_TO_3,
            solo.context.timing.tax_distance, TAX_DISTANCES,
        )
        put4(
            out, clip(surplus, SURPLUSES), SURPLUSES,
            clip(cube_count(solo.context.in_supply, colour), UP_TO_2), UP_TO_2,
            solo.context.timing.stage, STAGES, on_looms > 0, FLAG,
        )


# Every damask of the supply shares these groups.
cdef inline void put_offers(Encoder* out, const Solo* solo) noexcept nogil:
    cdef const Board* board = solo.board
    cdef Cubes short
    cdef int slot, damask, uncovered, coins, base = out.base
    for slot in range(board.slots):
        out.base, out.enabled = base, board.supply[slot] != NONE
        damask = board.supply[slot] if out.enabled else 0
        short = cubes_beyond(cubes_for(damask), solo.summary.surplus)
        uncovered, coins = uncovered_by_favours(solo.seat, damask, short), coins_after(solo.chain_end, damask)
        put4(
            out, uncovered, GAPS, best_fit(&solo.forecast.runs, demand_for(short)), LOOM_FITS, coins, SIMILARITIES,
            FLAG * clip(solo.context.timing.stage, LAST_STAGES) + (solo.seat.loom_count == LOOMS), LAST_STAGES * FLAG,
        )
        # The seat and the Guild may want the same one.
        put4(
            out, clip(solo.forecast.gift_costs[slot] // 2, GAPS), GAPS, coins, SIMILARITIES,
            fashion_favours(board, solo.context.timing.season, damask), FASHION_MATCHES,
            solo.forecast.certain.gap > 0, FLAG,
        )
    out.enabled = True


# Adds to the seat's list, from the feature `first`. Returns the number of the feature after the last group.
cdef inline int put_solo(const Board* board, const Context* context, int first, Features* found) noexcept nogil:
    cdef Encoder out = encoder(found.active[0], first)
    cdef Solo solo
    solo.board, solo.context = board, context
    solo.seat = &board.seats[0]
    solo.summary = &context.summaries[0]
    solo.place = clip(turn_place_of(board, 0), CLOSER_PLACES)
    solo.awaits_cubes = board.phase == REFILL or board.to_spoke <= 0
    make_forecast(board, solo.place, solo.summary.demand, &solo.forecast)
    find_chain(&solo)
    out.count = found.counts[0]
    put_forecast(&out, &solo)
    put_takes(&out, &solo)
    put_finishes(&out, &solo)
    put_patterns(&out, &solo)
    put_surpluses(&out, &solo)
    put_offers(&out, &solo)
    found.counts[0] = out.count
    return out.base


cdef inline hot_void solo_features(const Board* board, Features* out) noexcept nogil:
    cdef Context context
    find_context(board, &context)
    put_solo(board, &context, put_seat(board, &context, 0, out), out)


cdef inline void grown_features(const void* state, int seats, Features* out) noexcept nogil:
    if (<const Board*>state).players == 1:
        solo_features(<const Board*>state, out)
    else:
        features(state, seats, out)


cdef inline int count_grown_features() noexcept:
    cdef Board board
    cdef Context context
    cdef Features found
    set_barest(&board)
    find_context(&board, &context)
    return put_solo(&board, &context, put_seat(&board, &context, 0, &found), &found)
