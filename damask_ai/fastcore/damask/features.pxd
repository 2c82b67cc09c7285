# What the value network sees of a seat. No feature names a colour, a pattern or a damask, only how things
# relate, so what is learned of one holds for all and for any deck.
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport colour_count, cube_count, cube_total, cubes, favour_count, one_of_each
from damask_ai.fastcore.damask.flow cimport first_taxed
from damask_ai.fastcore.damask.groups cimport (
    ARM_OVERSHOOT, ARM_PLACES, BALANCES, CLOSER_PLACES, CLOSE_PLACES, COIN_COUNTS, COLOUR_COUNTS, COLOUR_HISTORIES,
    COLOUR_PAIRS, EMPTY_SLOTS, FAR_SPOKES, FASHION_MATCHES, FASHION_PAIRS, FIRST_LACKS, FLAG, GAME_LENGTHS, GAPS,
    GUILD_PLACES, HAND_SIZES, IN_OPENING, IS_NEXT, LAST_STAGES, LATE_STAGES, LEADS, LEAST_GAPS, LOG_BUCKETS,
    LONGEST_RUNS, LONG_RUN, LOOM_COUNTS, LOOM_CUBES, LOOM_FITS, LOOM_STATES, MAX_EXCESS, MAX_LEAD, NEARER_SPOKES,
    NEAR_SPOKES, NEEDED_CUBES, NET_FITS, ONE_TURN_OFF, PATTERN_COUNTS, ROUGH_GAPS, RUN_LENGTHS, SECOND_LACKS,
    SHARED_COLOURS, SHORTEST_RUNS, SIMILARITIES, STAGES, SURPLUS_CUBES, TAX_DISTANCES, TAX_STEP, TAX_STEPS, TURN_PLACES,
    UP_TO_2, UP_TO_3, UP_TO_4, WHEEL_CUBES, WHEEL_SIZES, cap, clamp,
)
from damask_ai.fastcore.damask.pieces cimport fashion_favours, mounting_coins
from damask_ai.fastcore.damask.runs cimport Runs, best_fit, best_net_fit, find_runs, longest_run, shortest_run
from damask_ai.fastcore.damask.scoring cimport total_score
from damask_ai.fastcore.damask.summary cimport (
    LoomSummary, SeatSummary, Timing, best_similarity, cubes_beyond, cubes_for, cubes_lacking, guilds_fit, next_fashion,
    seat_after, similarity, summarise_seat, timing_of,
)
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, DAMASK_COLOURS, EXTRA, GIVING, GUILD, LOOMS, NONE, OVER, PATTERNS, SEASONS, SEATS,
    SECOND, START, TAX, Board, Cubes, Loom, Seat, pattern_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport Features
from damask_ai.fastcore.hot cimport hot_void


# What every seat's features share.
cdef struct Context:
    Timing timing
    Runs runs
    Cubes wheel
    Cubes in_supply   # For each colour, the damasks of the supply that have it.
    int shortest
    int longest
    SeatSummary summaries[SEATS]


# One of TURN_PLACES.
cdef inline int turn_place_of(const Board* board, int seat) noexcept nogil:
    if board.phase < START:
        return IN_OPENING
    if seat == board.turn and SECOND <= board.phase <= EXTRA:
        return board.phase - SECOND
    cdef int wait = seat - (board.turn if board.phase <= GIVING else seat_after(board, board.turn))
    return IS_NEXT + (wait if wait >= 0 else wait + max(<int>board.players, 2))


# Exact to 31, then in steps of 4 to 95, then in steps of 32.
cdef inline int log_bucket(int value) noexcept nogil:
    return min(value, min(24 + value // 4, cap(45 + value // 32, LOG_BUCKETS)))


cdef inline void put_time(Encoder* out, const Board* board, const Context* context, int place) noexcept nogil:
    cdef const Timing* timing = &context.timing
    cdef int players = board.players - 1, last = timing.is_last_season
    put3(out, players, SEATS, place, TURN_PLACES, board.phase, OVER)
    # The time to the end of the game.
    put2(out, board.players == 1, FLAG, log_bucket(2 * timing.to_end // max(<int>board.players, 2)), LOG_BUCKETS)
    put3(out, board.seasons - 1 - board.season, SEASONS, board.seasons - 2, GAME_LENGTHS, players, SEATS)
    # The time to the tax, and to the next refill.
    put3(out, last, FLAG, place, TURN_PLACES, cap(timing.to_tax, FAR_SPOKES), FAR_SPOKES)
    put2(out, players, SEATS, cap(timing.to_tax // TAX_STEP, TAX_STEPS), TAX_STEPS)
    put2(out, clamp(board.to_spoke + ARM_OVERSHOOT, ARM_PLACES), ARM_PLACES, place >= IS_NEXT, FLAG)
    put(out, board.wheel_size, WHEEL_SIZES)
    # Whether the next take can bring on the tax, or avoid it.
    put3(
        out, cap(timing.to_tax, NEARER_SPOKES), NEARER_SPOKES, cap(context.shortest, SHORTEST_RUNS), SHORTEST_RUNS,
        clamp(context.longest - LONG_RUN, LONGEST_RUNS), LONGEST_RUNS,
    )


cdef inline void put_holdings(
    Encoder* out, const Board* board, const Context* context, const Seat* seat, const SeatSummary* summary, int place
) noexcept nogil:
    cdef int stage = context.timing.stage, tax_distance = context.timing.tax_distance
    cdef int hand = seat.hand_size + seat.due, surplus = colour_count(summary.surplus)
    # What the coming tax would find; a seat that has paid it has no more to fear.
    cdef bint has_paid = board.phase == TAX and (
        (seat - board.seats + board.players - first_taxed(board)) % board.players
        < (board.taxing + board.players - first_taxed(board)) % board.players
    )
    cdef int owed = 0 if has_paid else BIT_COUNTS[summary.held] - board.reliefs * (seat == &board.seats[board.taxing])
    put3(out, seat.loom_count, LOOM_COUNTS, stage, STAGES, place >= IS_NEXT, FLAG)
    put3(out, hand, HAND_SIZES, stage, STAGES, seat.due > 0, FLAG)
    # The overstock that the tax will find, and the coins that there are to lose.
    put3(out, surplus, COLOUR_COUNTS, tax_distance, TAX_DISTANCES, board.seasons - 1 - board.season, SEASONS)
    put3(
        out, clamp(owed, COLOUR_COUNTS), COLOUR_COUNTS, tax_distance, TAX_DISTANCES,
        cap(place, CLOSER_PLACES), CLOSER_PLACES,
    )
    put3(out, cap(seat.coins, COIN_COUNTS), COIN_COUNTS, surplus, COLOUR_COUNTS, tax_distance > 1, FLAG)
    put2(out, cap(cube_total(summary.surplus), SURPLUS_CUBES), SURPLUS_CUBES, stage, STAGES)
    # Progress towards the sets of colours and of patterns: what is mounted, and what the looms would add.
    put3(
        out, BIT_COUNTS[seat.colours], COLOUR_COUNTS, BIT_COUNTS[summary.colours ^ seat.colours] // 2, COLOUR_PAIRS,
        stage, STAGES,
    )
    put3(out, BIT_COUNTS[summary.colours], COLOUR_COUNTS, BIT_COUNTS[summary.patterns], PATTERN_COUNTS, stage, STAGES)
    put3(
        out, BIT_COUNTS[seat.patterns], PATTERN_COUNTS, BIT_COUNTS[summary.patterns ^ seat.patterns], LOOM_COUNTS,
        stage, STAGES,
    )
    # The best take that the wheel offers this seat.
    put3(
        out, best_fit(&context.runs, summary.demand), RUN_LENGTHS,
        cap(cube_total(summary.needs), NEEDED_CUBES), NEEDED_CUBES, place == IS_NEXT, FLAG,
    )
    put2(
        out, cap(best_net_fit(&context.runs, summary.demand, summary.held), NET_FITS), NET_FITS,
        cap(place, CLOSE_PLACES), CLOSE_PLACES,
    )


# Every loom shares these groups.
cdef inline void put_loom(
    Encoder* out, const Board* board, const Context* context, const Seat* seat, const Loom* loom,
    const LoomSummary* status, Cubes stealable, int place,
) noexcept nogil:
    cdef int damask = loom.damask, gap = status.gap, stage = context.timing.stage
    cdef int fashion = fashion_favours(board, context.timing.season, damask)
    cdef int rough_gap = (gap > 0) + (gap > 2)
    cdef Cubes short = cubes_beyond(cubes_lacking(loom), seat.overstock)
    cdef Cubes stolen = short - cubes_beyond(short, stealable)
    cdef int first = DAMASK_COLOURS[damask][0], second = DAMASK_COLOURS[damask][1]
    cdef int slot, supply_similarity = 0
    for slot in range(board.slots):
        if board.supply[slot] != NONE:
            supply_similarity = max(supply_similarity, similarity(damask, board.supply[slot]))
    # What it lacks.
    put3(out, loom.lacks[0], FIRST_LACKS, loom.lacks[1], SECOND_LACKS, gap, GAPS)
    put3(out, cube_count(short, first), FIRST_LACKS, cube_count(short, second), SECOND_LACKS, stage, STAGES)
    # What it would earn, and whether favours could finish it.
    put3(out, gap, GAPS, status.coins - 1, SIMILARITIES, fashion, FASHION_MATCHES)
    put3(out, gap, GAPS, status.uncovered, GAPS, cap(place, CLOSER_PLACES), CLOSER_PLACES)
    put3(out, status.uncovered, GAPS, status.coins - 1, SIMILARITIES, cap(stage, LATE_STAGES), LATE_STAGES)
    put3(
        out, FASHION_MATCHES * fashion + next_fashion(board, &context.timing, damask), FASHION_PAIRS,
        rough_gap, ROUGH_GAPS, context.timing.tax_distance, TAX_DISTANCES,
    )
    # What it would add to the set of colours, and to the set of patterns.
    put3(
        out, cap(COLOURS - BIT_COUNTS[seat.colours], UP_TO_4), UP_TO_4,
        ROUGH_GAPS * BIT_COUNTS[COLOUR_BITS[damask] & ~seat.colours] + rough_gap, SHARED_COLOURS * ROUGH_GAPS,
        cap(stage, LAST_STAGES), LAST_STAGES,
    )
    put3(
        out, PATTERNS - BIT_COUNTS[seat.patterns], PATTERN_COUNTS,
        ROUGH_GAPS * (~seat.patterns >> pattern_of(damask) & 1) + rough_gap, FLAG * ROUGH_GAPS,
        cap(stage, LAST_STAGES), LAST_STAGES,
    )
    # What one take, or one steal, could bring it.
    put3(
        out, GAPS * gap + status.uncovered, GAPS * GAPS, best_fit(&context.runs, status.demand), LOOM_FITS,
        place == IS_NEXT, FLAG,
    )
    put3(
        out, gap, GAPS, max(cube_count(stolen, first), cube_count(stolen, second)), FIRST_LACKS,
        cap(place, CLOSER_PLACES), CLOSER_PLACES,
    )
    # What the mount after it could earn.
    put3(out, supply_similarity, SIMILARITIES, best_similarity(seat, damask), SIMILARITIES, rough_gap, ROUGH_GAPS)


cdef inline void put_looms(
    Encoder* out, const Board* board, const Context* context, const Seat* seat, const SeatSummary* summary,
    Cubes stealable, int place,
) noexcept nogil:
    cdef int index, other, base = out.base
    for index in range(max(<int>seat.loom_count, 1)):
        out.base, out.enabled = base, index < seat.loom_count
        put_loom(out, board, context, seat, &seat.looms[index], &summary.looms[index], stealable, place)
    base = out.base
    for index in range(LOOMS):
        other = (index + 1) % LOOMS
        out.base, out.enabled = base, max(index, other) < seat.loom_count
        # Each pair of looms: what their damasks share, and their gaps.
        put3(
            out,
            FLAG * BIT_COUNTS[COLOUR_BITS[seat.looms[index].damask] & COLOUR_BITS[seat.looms[other].damask]]
            + (pattern_of(seat.looms[index].damask) == pattern_of(seat.looms[other].damask)), SHARED_COLOURS * FLAG,
            min(summary.looms[index].gap, summary.looms[other].gap), GAPS,
            max(summary.looms[index].gap, summary.looms[other].gap), GAPS,
        )
    out.enabled = True


# Every colour shares these groups.
cdef inline void put_colours(
    Encoder* out, const Board* board, const Context* context, const Seat* seat, const SeatSummary* summary,
    Cubes rivals_need, int place,
) noexcept nogil:
    cdef int last = 0 if seat.last_mounted == NONE else COLOUR_BITS[seat.last_mounted]
    cdef int colour, held, favours_held, balance, base = out.base
    for colour in range(COLOURS):
        out.base = base
        held = cube_count(seat.overstock, colour)
        favours_held = cap(favour_count(seat.favours, colour), UP_TO_2)
        balance = clamp(MAX_EXCESS + cube_count(summary.lacks, colour) - held, BALANCES)
        put3(
            out, balance, BALANCES, cap(cube_count(context.wheel, colour), WHEEL_CUBES), WHEEL_CUBES,
            cap(cube_count(rivals_need, colour), UP_TO_2), UP_TO_2,
        )
        # The seat's favours of this colour, the supply's damasks that have it, and whether the seat has mounted it.
        put3(
            out, balance, BALANCES,
            favours_held * UP_TO_2 + cap(cube_count(context.in_supply, colour), UP_TO_2), UP_TO_2 * UP_TO_2,
            (last >> colour & 1) + 2 * (seat.colours >> colour & 1 ^ 1), COLOUR_HISTORIES,
        )
        out.enabled = held > 0
        # What a rival could steal.
        put3(
            out, UP_TO_3 * cap(held - 1, UP_TO_3) + cap(cube_count(summary.lacks, colour), UP_TO_3), UP_TO_3 * UP_TO_3,
            cap(cube_count(rivals_need, colour), UP_TO_2), UP_TO_2, place >= IS_NEXT, FLAG,
        )
        out.enabled = True


# Every damask of the supply shares these groups.
cdef inline void put_supply(
    Encoder* out, const Board* board, const Context* context, const Seat* seat, const SeatSummary* summary
) noexcept nogil:
    cdef int slot, damask, fitting, base = out.base
    cdef int colours_left = cap(COLOURS - BIT_COUNTS[summary.colours], UP_TO_3)
    cdef int patterns_left = cap(PATTERNS - BIT_COUNTS[summary.patterns], UP_TO_2)
    for slot in range(board.slots):
        out.base, out.enabled = base, board.supply[slot] != NONE
        damask = board.supply[slot] if out.enabled else 0
        fitting = LOOM_CUBES - cube_total(cubes_beyond(cubes_for(damask), summary.surplus))
        # The spare cubes that would fit it, and what it would earn.
        put3(
            out, fitting, GAPS, max(best_similarity(seat, damask), mounting_coins(seat, damask) - 1), SIMILARITIES,
            FLAG * fashion_favours(board, context.timing.season, damask) + (seat.loom_count == LOOMS),
            FASHION_MATCHES * FLAG,
        )
        out.enabled = out.enabled and context.timing.stage > 0
        # What it would add to the sets.
        put3(
            out,
            SHARED_COLOURS * colours_left + BIT_COUNTS[COLOUR_BITS[damask] & ~summary.colours],
            UP_TO_3 * SHARED_COLOURS,
            FLAG * patterns_left + (~summary.patterns >> pattern_of(damask) & 1), UP_TO_2 * FLAG,
            2 * fitting > LOOM_CUBES, FLAG,
        )
    out.enabled = True
    put2(out, board.gaps, EMPTY_SLOTS, board.turn == seat - board.seats, FLAG)


# In a solo game: how near the Guild is to a mount, which pays the player, and what its next take will be.
cdef inline void put_guild(Encoder* out, const Board* board, const Context* context, int place) noexcept nogil:
    cdef const SeatSummary* guild = &context.summaries[GUILD]
    cdef const Loom* loom = &board.seats[GUILD].looms[0]
    cdef int length = 0, fit = 0, on_wheel = 0
    cdef int guild_place = 0 if place < IS_NEXT else 1 if place != ONE_TURN_OFF else 2
    out.enabled = board.players == 1
    if out.enabled:
        fit = guilds_fit(board, &length)
        on_wheel = cube_total(guild.needs - cubes_beyond(guild.needs, context.wheel))
    put3(out, guild.least_gap, LEAST_GAPS, fit, LOOM_FITS, guild_place, GUILD_PLACES)
    put3(
        out, SECOND_LACKS * loom.lacks[0] + loom.lacks[1], LOOM_STATES, context.timing.stage, STAGES,
        guild_place == 1, FLAG,
    )
    put3(out, length, RUN_LENGTHS, cap(context.timing.to_tax, NEAR_SPOKES), NEAR_SPOKES, guild_place == 1, FLAG)
    put3(
        out, guild.least_gap, LEAST_GAPS, best_fit(&context.runs, guild.demand) if out.enabled else 0, LOOM_FITS,
        on_wheel, GAPS,
    )
    put3(out, guild.least_gap, LEAST_GAPS, cap(context.timing.to_end, FAR_SPOKES), FAR_SPOKES, guild_place == 1, FLAG)
    out.enabled = True


# Returns the number of features that there are.
cdef inline int put_seat(const Board* board, const Context* context, int index, Features* features) noexcept nogil:
    cdef Encoder out = encoder(features.active[index], 0)
    cdef const Seat* seat = &board.seats[index]
    cdef const SeatSummary* summary = &context.summaries[index]
    cdef int other, following = seat_after(board, index), place = turn_place_of(board, index)
    cdef Cubes stealable = 0, rivals_need = 0
    for other in range(max(<int>board.players, 2)):
        if other != index:
            stealable += cubes_beyond(board.seats[other].overstock, stealable)
            rivals_need += cubes_beyond(context.summaries[other].needs, rivals_need)
    put_time(&out, board, context, place)
    put_holdings(&out, board, context, seat, summary, place)
    put_looms(&out, board, context, seat, summary, stealable, place)
    put_colours(&out, board, context, seat, summary, rivals_need, place)
    put_supply(&out, board, context, seat, summary)
    put_guild(&out, board, context, place)
    out.enabled = board.players > 1
    # The seat that plays next: its looms, and this seat's lead over it.
    put3(
        &out, board.seats[following].loom_count, LOOM_COUNTS, context.summaries[following].least_gap, LEAST_GAPS,
        cap(place, CLOSER_PLACES), CLOSER_PLACES,
    )
    put3(
        &out, upto(seat.coins - board.seats[following].coins + MAX_LEAD, 2 * MAX_LEAD) // 2, LEADS,
        context.timing.stage, STAGES, place == IS_NEXT, FLAG,
    )
    features.counts[index] = out.count
    features.scores[index] = total_score(board, seat)
    return out.base


cdef inline void find_context(const Board* board, Context* context) noexcept nogil:
    cdef int index
    context.timing = timing_of(board)
    find_runs(board, &context.runs)
    context.shortest = shortest_run(&context.runs)
    context.longest = longest_run(&context.runs)
    context.wheel = context.in_supply = 0
    for index in range(board.wheel_size):
        context.wheel += cubes(board.wheel[index], 1)
    for index in range(board.slots):
        if board.supply[index] != NONE:
            context.in_supply += one_of_each(cubes_for(board.supply[index]))
    for index in range(max(<int>board.players, 2)):
        summarise_seat(&board.seats[index], &context.summaries[index])


cdef inline hot_void features(const void* state, int seats, Features* out) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Context context
    cdef int seat
    find_context(board, &context)
    for seat in range(board.players):
        if seats >> seat & 1:
            put_seat(board, &context, seat, out)


# The layout is the same in every position, so the barest one tells its size.
cdef inline void set_barest(Board* board) noexcept:
    memset(board, 0, sizeof(Board))
    board.players, board.seasons, board.slots = 2, 2, 1
    board.seats[0].last_mounted = NONE


cdef inline int count_features() noexcept:
    cdef Board board
    cdef Context context
    cdef Features found
    set_barest(&board)
    find_context(&board, &context)
    return put_seat(&board, &context, 0, &found)
