# What the policy sees of an action, beside the mover's own features.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport colour_count, cube_count, cube_total, cubes
from damask_ai.fastcore.damask.outlook cimport (
    NEARNESS, STAGES, Calendar, Outlook, best_likeness, calendar_of, cubes_beyond, cubes_for, cubes_lacking,
    find_outlook, guilds_fit, next_fashion, seat_after, uncovered_by_favours,
)
from damask_ai.fastcore.damask.pieces cimport (
    Run, add_loom, fashion_favours, find_run, loom_index, mounting_coins, place_pair, remove_run,
)
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, CUBE, DISCARD, DRAW, END, GIVE, GUILD, HAND_LIMIT, KEEP, LOOMS, MOUNT, NONE,
    REFRESH, RELIEF, START, STEAL, SWAP, TAKE, Board, Cubes, Loom, Seat, field, kind_of, pattern_of, subject_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList, require


# Where each kind of action's features begin. Feature 0 is the blank.
cdef enum:
    TAKE_FEATURES = 1
    DAMASK_FEATURES = TAKE_FEATURES + 900
    MOUNT_FEATURES = DAMASK_FEATURES + 500
    STEAL_FEATURES = MOUNT_FEATURES + 250
    END_FEATURES = STEAL_FEATURES + 300
    OTHER_FEATURES = END_FEATURES + 450
    ACTION_FEATURES = OTHER_FEATURES + 350

cdef struct Choice:
    const Board* board
    const Seat* seat
    Calendar calendar
    Outlook own
    Outlook rival     # The next seat's, or the Guild's.


# How the nearest loom would stand with these cubes as well.
cdef inline void put_progress(Encoder* out, const Choice* choice, Cubes gained) noexcept nogil:
    cdef const Seat* seat = choice.seat
    cdef const Loom* loom
    cdef Cubes short
    cdef int index, gap, best = 6 << 8, finished = 0, uncovered = 6
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        short = cubes_beyond(cubes_lacking(loom), seat.overstock + gained)
        gap = cube_total(short)
        finished += gap == 0
        uncovered = min(uncovered, uncovered_by_favours(seat, loom.damask, short))
        best = min(best, gap << 8 | (4 - choice.own.looms[index].coins) << 4 | choice.own.looms[index].gap)
    put3(out, best >> 8, 7, best >> 4 & 15, 4, best & 15, 6)
    put3(out, uncovered, 7, finished, 4, choice.calendar.stage > 0, 2)


cdef inline int fitting_cubes(Cubes heap, Cubes needs) noexcept nogil:
    return cube_total(heap - cubes_beyond(heap, needs))


cdef inline void put_take(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef const Board* board = choice.board
    cdef Run run = find_run(board, subject_of(action), field(action, 0))
    cdef Cubes spare = cubes_beyond(run.cubes, choice.own.needs)
    cdef int fit = run.length - cube_total(spare), guild_length = 0, guild_fit = 0
    cdef int new_colours = colour_count(choice.own.surplus + spare) - colour_count(choice.own.surplus)
    cdef int slot, for_supply = 0
    cdef Board after
    for slot in range(board.slots):
        if board.supply[slot] != NONE:
            for_supply = max(for_supply, fitting_cubes(choice.own.surplus + spare, cubes_for(board.supply[slot])))
    put2(out, run.length, 8, fit, 8)
    put3(out, new_colours, 7, choice.calendar.nearness, NEARNESS, min(fit, 4), 5)
    put3(out, upto(choice.calendar.to_tax - run.length, 9), 10, choice.calendar.is_last_season, 2, board.players == 1, 2)
    put3(out, for_supply, 6, choice.seat.loom_count, 4, run.length >= board.to_spoke, 2)
    put_progress(out, choice, run.cubes)
    out.enabled = board.players > 1
    put3(out, min(fitting_cubes(run.cubes, choice.rival.needs), 4), 5, min(fitting_cubes(spare, choice.rival.needs), 3), 4, choice.rival.least_gap, 7)
    out.enabled = board.players == 1
    if out.enabled:
        after = board[0]
        remove_run(&after, &run)
        guild_fit = guilds_fit(&after, &guild_length)
    put2(out, choice.rival.least_gap, 7, guild_fit, 4)
    put2(out, guild_length, 8, upto(choice.calendar.to_tax - run.length - guild_length, 5), 6)


# For `draw`, `keep` and `give`.
cdef inline void put_damask(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef const Board* board = choice.board
    cdef const Seat* seat = choice.seat
    cdef int damask = subject_of(action), given = kind_of(action) == GIVE, length = 0, guild_fit = 0
    cdef Cubes short = cubes_beyond(cubes_for(damask), choice.own.surplus)
    cdef int cleared = colour_count(choice.own.surplus) - colour_count(cubes_beyond(choice.own.surplus, cubes_for(damask)))
    cdef int fashion = 3 * fashion_favours(board, board.season, damask) + next_fashion(board, &choice.calendar, damask)
    cdef Board after
    put3(out, given, 2, mounting_coins(seat, damask) - 1, 4, 4 * best_likeness(seat, damask) + seat.loom_count, 16)
    put3(out, given, 2, fashion, 9, choice.calendar.nearness > 1, 2)
    put3(out, given, 2, cube_total(short), 6, uncovered_by_favours(seat, damask, short), 6)
    put3(out, given, 2, cleared, 3, choice.calendar.nearness, NEARNESS)
    put3(out, given, 2, BIT_COUNTS[COLOUR_BITS[damask] & ~choice.own.colours], 3, BIT_COUNTS[choice.own.colours], 7)
    put3(out, given, 2, ~choice.own.patterns >> pattern_of(damask) & 1, 2, BIT_COUNTS[choice.own.patterns], 5)
    put3(out, given, 2, BIT_COUNTS[COLOUR_BITS[damask] & choice.own.wish.once], 3, fitting_cubes(board.seats[seat_after(board, board.mover)].overstock, short), 6)
    if given:
        after = board[0]
        add_loom(&after.seats[GUILD], damask)
        guild_fit = guilds_fit(&after, &length)
    put2(out, guild_fit, 4, length, 8)


# 0 to 2: how much the seat's looms could use a favour.
cdef inline int use_of_favour(const Choice* choice, int kind) noexcept nogil:
    cdef int index, use = 0
    if kind < COLOURS:
        return choice.own.wish.once >> kind & 1
    for index in range(choice.seat.loom_count):
        use |= pattern_of(choice.seat.looms[index].damask) == kind - COLOURS
    return 1 + use


cdef inline void put_mount(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef const Seat* seat = choice.seat
    cdef int damask = subject_of(action), paid = field(action, 2)
    cdef int stand_ins = (field(action, 0) & 3) + (field(action, 0) >> 2) + field(action, 1)
    cdef int gap = choice.own.looms[loom_index(seat, damask)].gap
    cdef int fashion = 3 * fashion_favours(choice.board, choice.board.season, damask)
    put3(out, mounting_coins(seat, damask) - 1, 4, best_likeness(seat, damask), 4, paid > 0, 2)
    put2(out, fashion + next_fashion(choice.board, &choice.calendar, damask), 9, choice.calendar.nearness, NEARNESS)
    put3(out, stand_ins, 6, min(field(action, 1), 2), 3, stand_ins > gap, 2)
    put2(out, stand_ins + (paid > 0), 7, choice.calendar.stage, STAGES)
    put(out, 1 + use_of_favour(choice, paid - 1) if paid else 0, 4)
    put2(out, BIT_COUNTS[seat.colours | COLOUR_BITS[damask]], 7, BIT_COUNTS[seat.patterns | 1 << pattern_of(damask)], 5)


cdef inline void put_steal(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef const Seat* victim = &choice.board.seats[subject_of(action)]
    cdef int colour = field(action, 0), count = cube_count(victim.overstock, colour)
    cdef int index, lacked = 0
    for index in range(victim.loom_count):
        lacked += cube_count(cubes_lacking(&victim.looms[index]), colour)
    put3(out, min(count - 1, 3), 4, min(cube_count(choice.own.needs, colour), 4), 5, cube_count(choice.own.surplus, colour) > 0, 2)
    put3(out, min(lacked, 3), 4, choice.calendar.nearness, NEARNESS, victim.hand_size >= HAND_LIMIT, 2)
    put_progress(out, choice, cubes(colour, count))


cdef inline void put_end(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef Cubes left = choice.seat.overstock, lacks = 0
    cdef int index, base = out.base
    cdef Loom loom
    for index in range(LOOMS):
        loom = choice.seat.looms[index]
        place_pair(&left, &loom, field(action, index))
        lacks += cubes_lacking(&loom)
        out.base, out.enabled = base, index < choice.seat.loom_count
        put3(out, 3 * loom.lacks[0] + loom.lacks[1], 12, choice.own.looms[index].gap, 6, choice.own.looms[index].coins - 1, 4)
    out.enabled = True
    cdef Cubes held_back = left - cubes_beyond(left, lacks)
    put3(out, min(cube_total(held_back), 4), 5, min(fitting_cubes(held_back, choice.rival.needs), 2), 3, choice.board.players, 5)
    put2(out, colour_count(left) - colour_count(choice.own.surplus), 7, min(choice.calendar.to_tax, 9), 10)


# For the actions that spend favours, and the rest.
cdef inline void put_other(Encoder* out, const Choice* choice, Action action) noexcept nogil:
    cdef const Board* board = choice.board
    cdef int kind = kind_of(action), height = board.slots // 2
    cdef int named = 3 if kind == SWAP else 2 if kind == RELIEF else kind == REFRESH or kind == DISCARD
    cdef int index, damask, use = 0, appeal = 0
    for index in range(named):
        use += use_of_favour(choice, field(action, index))
    for index in range(height if kind == REFRESH else 0):
        damask = board.supply[subject_of(action) * height + index]
        if damask != NONE:
            appeal = max(appeal, max(best_likeness(choice.seat, damask), mounting_coins(choice.seat, damask) - 1))
    put2(out, kind, CUBE, use, 7)
    put2(out, kind, CUBE, choice.seat.hand_size, 8)
    put2(out, kind, CUBE, choice.calendar.stage, STAGES)
    out.enabled = kind == REFRESH
    put3(out, appeal, 4, board.phase == START, 2, choice.seat.loom_count, 4)


cdef inline void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef Choice choice
    cdef Encoder out
    cdef Action action
    cdef int index, kind, end
    choice.board = <const Board*>state
    choice.seat = &choice.board.seats[choice.board.mover]
    choice.calendar = calendar_of(choice.board)
    find_outlook(choice.seat, &choice.own)
    find_outlook(&choice.board.seats[seat_after(choice.board, choice.board.mover)], &choice.rival)
    memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
    for index in range(actions.count):
        action = actions.items[index]
        kind = kind_of(action)
        out = encoder(found + index * ACTION_WIDTH, 0)
        if kind == TAKE:
            out.base, end = TAKE_FEATURES, DAMASK_FEATURES
            put_take(&out, &choice, action)
        elif kind == DRAW or kind == KEEP or kind == GIVE:
            out.base, end = DAMASK_FEATURES, MOUNT_FEATURES
            put_damask(&out, &choice, action)
        elif kind == MOUNT:
            out.base, end = MOUNT_FEATURES, STEAL_FEATURES
            put_mount(&out, &choice, action)
        elif kind == STEAL:
            out.base, end = STEAL_FEATURES, END_FEATURES
            put_steal(&out, &choice, action)
        elif kind == END:
            out.base, end = END_FEATURES, OTHER_FEATURES
            put_end(&out, &choice, action)
        else:
            out.base, end = OTHER_FEATURES, ACTION_FEATURES
            put_other(&out, &choice, action)
        require(out.base <= end and out.count <= ACTION_WIDTH, "an action's features keep to their room")
