# What the policy sees of an action, beside the mover's own features.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport colour_count, cube_count, cube_total, cubes
from damask_ai.fastcore.damask.groups cimport (
    COLOUR_COUNTS, FASHION_MATCHES, FASHION_PAIRS, FAVOUR_USES, FLAG, GAPS, HAND_SIZES, LEAST_GAPS, LOOM_COUNTS,
    LOOM_FITS, LOOM_STATES, MOUNT_FAVOURS, NEAREST_SPOKES, NEAR_SPOKES, NO_LOOM, PATTERN_COUNTS, PAYMENTS, RUN_LENGTHS,
    SEAT_COUNTS, SECOND_LACKS, SHARED_COLOURS, SIMILARITIES, STAGES, TAX_DISTANCES, UP_TO_2, UP_TO_3, UP_TO_4, cap,
    clamp,
)
from damask_ai.fastcore.damask.pieces cimport (
    Run, add_loom, fashion_favours, find_run, loom_index, mounting_coins, place_pair, remove_run,
)
from damask_ai.fastcore.damask.summary cimport (
    LoomSummary, SeatSummary, Timing, best_similarity, cubes_beyond, cubes_for, cubes_lacking, guilds_fit, next_fashion,
    seat_after, summarise_seat, timing_of, uncovered_by_favours,
)
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, CUBE, DISCARD, DRAW, END, GIVE, GUILD, HAND_LIMIT, KEEP, LOOMS, MOUNT, NONE,
    REFRESH, RELIEF, START, STEAL, SWAP, TAKE, Board, Cubes, Loom, Seat, field, kind_of, pattern_of, subject_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList, require
from damask_ai.fastcore.hot cimport hot_void


# Where each kind of action's features begin. Feature 0 is the blank.
cdef enum:
    TAKE_FEATURES = 1
    DAMASK_FEATURES = TAKE_FEATURES + 900
    MOUNT_FEATURES = DAMASK_FEATURES + 500
    STEAL_FEATURES = MOUNT_FEATURES + 250
    END_FEATURES = STEAL_FEATURES + 300
    OTHER_FEATURES = END_FEATURES + 450
    ACTION_FEATURES = OTHER_FEATURES + 350

cdef enum:
    ACTION_KINDS = <int>CUBE   # The kinds from CUBE on are draws.

# What all the actions of one decision share.
cdef struct Decision:
    const Board* board
    const Seat* seat
    Timing timing
    SeatSummary own
    SeatSummary rival     # The next seat's, or the Guild's.


# How the nearest loom would stand with these cubes as well.
cdef inline void put_progress(Encoder* out, const Decision* decision, Cubes gained) noexcept nogil:
    cdef const Seat* seat = decision.seat
    cdef const Loom* loom
    cdef const LoomSummary* status
    cdef Cubes short
    cdef int index, gap, best = NO_LOOM << 8, finished = 0, uncovered = NO_LOOM
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        short = cubes_beyond(cubes_lacking(loom), seat.overstock + gained)
        gap = cube_total(short)
        finished += gap == 0
        uncovered = min(uncovered, uncovered_by_favours(seat, loom.damask, short))
        # One key, so that the least gap wins, then the most coins, then the least gap before.
        status = &decision.own.looms[index]
        best = min(best, gap << 8 | (SIMILARITIES - status.coins) << 4 | status.gap)
    put3(out, best >> 8, LEAST_GAPS, best >> 4 & 15, SIMILARITIES, best & 15, GAPS)
    put3(out, uncovered, LEAST_GAPS, finished, LOOM_COUNTS, decision.timing.stage > 0, FLAG)


cdef inline int fitting_cubes(Cubes heap, Cubes needs) noexcept nogil:
    return cube_total(heap - cubes_beyond(heap, needs))


cdef inline void put_take(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef const Board* board = decision.board
    cdef Run run = find_run(board, subject_of(action), field(action, 0))
    cdef Cubes spare = cubes_beyond(run.cubes, decision.own.needs)
    cdef int fit = run.length - cube_total(spare), guild_length = 0, guild_fit = 0
    cdef int new_colours = colour_count(decision.own.surplus + spare) - colour_count(decision.own.surplus)
    cdef int slot, for_supply = 0
    cdef Board after
    for slot in range(board.slots):
        if board.supply[slot] != NONE:
            for_supply = max(for_supply, fitting_cubes(decision.own.surplus + spare, cubes_for(board.supply[slot])))
    put2(out, run.length, RUN_LENGTHS, fit, RUN_LENGTHS)
    # What it adds to the tax, and how near it brings the tax.
    put3(out, new_colours, COLOUR_COUNTS, decision.timing.tax_distance, TAX_DISTANCES, cap(fit, UP_TO_4), UP_TO_4)
    put3(
        out, clamp(decision.timing.to_tax - run.length, NEAR_SPOKES), NEAR_SPOKES, decision.timing.is_last_season, FLAG,
        board.players == 1, FLAG,
    )
    put3(out, for_supply, GAPS, decision.seat.loom_count, LOOM_COUNTS, run.length >= board.to_spoke, FLAG)
    put_progress(out, decision, run.cubes)
    out.enabled = board.players > 1
    # What it denies the next seat, and what that seat could steal of it.
    put3(
        out, cap(fitting_cubes(run.cubes, decision.rival.needs), UP_TO_4), UP_TO_4,
        cap(fitting_cubes(spare, decision.rival.needs), UP_TO_3), UP_TO_3, decision.rival.least_gap, LEAST_GAPS,
    )
    out.enabled = board.players == 1
    if out.enabled:
        after = board[0]
        remove_run(&after, &run)
        guild_fit = guilds_fit(&after, &guild_length)
    # The take that it leaves the Guild.
    put2(out, decision.rival.least_gap, LEAST_GAPS, guild_fit, LOOM_FITS)
    put2(
        out, guild_length, RUN_LENGTHS,
        clamp(decision.timing.to_tax - run.length - guild_length, NEAREST_SPOKES), NEAREST_SPOKES,
    )


# For `draw`, `keep` and `give`.
cdef inline void put_damask(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef const Board* board = decision.board
    cdef const Seat* seat = decision.seat
    cdef int damask = subject_of(action), given = kind_of(action) == GIVE, length = 0, guild_fit = 0
    cdef Cubes short = cubes_beyond(cubes_for(damask), decision.own.surplus)
    cdef Cubes surplus = decision.own.surplus
    cdef int cleared = colour_count(surplus) - colour_count(cubes_beyond(surplus, cubes_for(damask)))
    cdef int fashion = (
        FASHION_MATCHES * fashion_favours(board, board.season, damask) + next_fashion(board, &decision.timing, damask)
    )
    cdef Board after
    # What it would earn.
    put3(
        out, given, FLAG, mounting_coins(seat, damask) - 1, SIMILARITIES,
        LOOM_COUNTS * best_similarity(seat, damask) + seat.loom_count, SIMILARITIES * LOOM_COUNTS,
    )
    put3(out, given, FLAG, fashion, FASHION_PAIRS, decision.timing.tax_distance > 1, FLAG)
    # What it would lack, and the colours of the overstock that it would use up.
    put3(out, given, FLAG, cube_total(short), GAPS, uncovered_by_favours(seat, damask, short), GAPS)
    put3(out, given, FLAG, cleared, SHARED_COLOURS, decision.timing.tax_distance, TAX_DISTANCES)
    # What it would add to the sets.
    put3(
        out, given, FLAG, BIT_COUNTS[COLOUR_BITS[damask] & ~decision.own.colours], SHARED_COLOURS,
        BIT_COUNTS[decision.own.colours], COLOUR_COUNTS,
    )
    put3(
        out, given, FLAG, ~decision.own.patterns >> pattern_of(damask) & 1, FLAG,
        BIT_COUNTS[decision.own.patterns], PATTERN_COUNTS,
    )
    # Whether it competes with the seat's looms, and what could be stolen for it.
    put3(
        out, given, FLAG, BIT_COUNTS[COLOUR_BITS[damask] & decision.own.demand.once], SHARED_COLOURS,
        fitting_cubes(board.seats[seat_after(board, board.mover)].overstock, short), GAPS,
    )
    if given:
        after = board[0]
        add_loom(&after.seats[GUILD], damask)
        guild_fit = guilds_fit(&after, &length)
    put2(out, guild_fit, LOOM_FITS, length, RUN_LENGTHS)


# 0 to 2: how much the seat's looms could use a favour.
cdef inline int use_of_favour(const Decision* decision, int kind) noexcept nogil:
    cdef int index, use = 0
    if kind < COLOURS:
        return decision.own.demand.once >> kind & 1
    for index in range(decision.seat.loom_count):
        use |= pattern_of(decision.seat.looms[index].damask) == kind - COLOURS
    return 1 + use


cdef inline void put_mount(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef const Seat* seat = decision.seat
    cdef int damask = subject_of(action), paid = field(action, 2)
    cdef int as_cubes = (field(action, 0) & 3) + (field(action, 0) >> 2) + field(action, 1)
    cdef int gap = decision.own.looms[loom_index(seat, damask)].gap
    cdef int fashion = FASHION_MATCHES * fashion_favours(decision.board, decision.board.season, damask)
    # What it earns.
    put3(
        out, mounting_coins(seat, damask) - 1, SIMILARITIES, best_similarity(seat, damask), SIMILARITIES,
        paid > 0, FLAG,
    )
    put2(
        out, fashion + next_fashion(decision.board, &decision.timing, damask), FASHION_PAIRS,
        decision.timing.tax_distance, TAX_DISTANCES,
    )
    # The favours that it costs.
    put3(out, as_cubes, GAPS, cap(field(action, 1), UP_TO_2), UP_TO_2, as_cubes > gap, FLAG)
    put2(out, as_cubes + (paid > 0), MOUNT_FAVOURS, decision.timing.stage, STAGES)
    put(out, 1 + use_of_favour(decision, paid - 1) if paid else 0, PAYMENTS)
    # The sets after it.
    put2(
        out, BIT_COUNTS[seat.colours | COLOUR_BITS[damask]], COLOUR_COUNTS,
        BIT_COUNTS[seat.patterns | 1 << pattern_of(damask)], PATTERN_COUNTS,
    )


cdef inline void put_steal(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef const Seat* victim = &decision.board.seats[subject_of(action)]
    cdef int colour = field(action, 0), count = cube_count(victim.overstock, colour)
    cdef int index, lacked = 0
    for index in range(victim.loom_count):
        lacked += cube_count(cubes_lacking(&victim.looms[index]), colour)
    # What the thief gains, and then what the victim loses.
    put3(
        out, cap(count - 1, UP_TO_3), UP_TO_3, cap(cube_count(decision.own.needs, colour), UP_TO_4), UP_TO_4,
        cube_count(decision.own.surplus, colour) > 0, FLAG,
    )
    put3(
        out, cap(lacked, UP_TO_3), UP_TO_3, decision.timing.tax_distance, TAX_DISTANCES,
        victim.hand_size >= HAND_LIMIT, FLAG,
    )
    put_progress(out, decision, cubes(colour, count))


cdef inline void put_end(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef Cubes left = decision.seat.overstock, lacks = 0
    cdef int index, base = out.base
    cdef Loom loom
    for index in range(LOOMS):
        loom = decision.seat.looms[index]
        place_pair(&left, &loom, field(action, index))
        lacks += cubes_lacking(&loom)
        out.base, out.enabled = base, index < decision.seat.loom_count
        put3(
            out, SECOND_LACKS * loom.lacks[0] + loom.lacks[1], LOOM_STATES, decision.own.looms[index].gap, GAPS,
            decision.own.looms[index].coins - 1, SIMILARITIES,
        )
    out.enabled = True
    cdef Cubes held_back = left - cubes_beyond(left, lacks)
    # The cubes that would fit but stay in the overstock, where they can be stolen or taxed.
    put3(
        out, cap(cube_total(held_back), UP_TO_4), UP_TO_4,
        cap(fitting_cubes(held_back, decision.rival.needs), UP_TO_2), UP_TO_2, decision.board.players, SEAT_COUNTS,
    )
    put2(
        out, colour_count(left) - colour_count(decision.own.surplus), COLOUR_COUNTS,
        cap(decision.timing.to_tax, NEAR_SPOKES), NEAR_SPOKES,
    )


# For the actions that spend favours, and the rest.
cdef inline void put_other(Encoder* out, const Decision* decision, Action action) noexcept nogil:
    cdef const Board* board = decision.board
    cdef int kind = kind_of(action), height = board.slots // 2
    cdef int named = 3 if kind == SWAP else 2 if kind == RELIEF else kind == REFRESH or kind == DISCARD
    cdef int index, damask, use = 0, column_similarity = 0
    for index in range(named):
        use += use_of_favour(decision, field(action, index))
    for index in range(height if kind == REFRESH else 0):
        damask = board.supply[subject_of(action) * height + index]
        if damask != NONE:
            column_similarity = max(
                column_similarity, best_similarity(decision.seat, damask), mounting_coins(decision.seat, damask) - 1
            )
    put2(out, kind, ACTION_KINDS, use, FAVOUR_USES)
    put2(out, kind, ACTION_KINDS, decision.seat.hand_size, HAND_SIZES)
    put2(out, kind, ACTION_KINDS, decision.timing.stage, STAGES)
    out.enabled = kind == REFRESH
    put3(out, column_similarity, SIMILARITIES, board.phase == START, FLAG, decision.seat.loom_count, LOOM_COUNTS)


cdef inline hot_void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef Decision decision
    cdef Encoder out
    cdef Action action
    cdef int index, kind, end
    decision.board = <const Board*>state
    decision.seat = &decision.board.seats[decision.board.mover]
    decision.timing = timing_of(decision.board)
    summarise_seat(decision.seat, &decision.own)
    summarise_seat(&decision.board.seats[seat_after(decision.board, decision.board.mover)], &decision.rival)
    memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
    for index in range(actions.count):
        action = actions.items[index]
        kind = kind_of(action)
        out = encoder(found + index * ACTION_WIDTH, 0)
        if kind == TAKE:
            out.base, end = TAKE_FEATURES, DAMASK_FEATURES
            put_take(&out, &decision, action)
        elif kind == DRAW or kind == KEEP or kind == GIVE:
            out.base, end = DAMASK_FEATURES, MOUNT_FEATURES
            put_damask(&out, &decision, action)
        elif kind == MOUNT:
            out.base, end = MOUNT_FEATURES, STEAL_FEATURES
            put_mount(&out, &decision, action)
        elif kind == STEAL:
            out.base, end = STEAL_FEATURES, END_FEATURES
            put_steal(&out, &decision, action)
        elif kind == END:
            out.base, end = END_FEATURES, OTHER_FEATURES
            put_end(&out, &decision, action)
        else:
            out.base, end = OTHER_FEATURES, ACTION_FEATURES
            put_other(&out, &decision, action)
        require(out.base <= end and out.count <= ACTION_WIDTH, "an action's features keep to their room")
