# What the value network sees of a seat. No feature names a colour, a pattern or a damask, only how things
# relate, so what is learned of one holds for all and for any deck.
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport colour_count, cube_count, cube_total, cubes, favour_count, one_of_each
from damask_ai.fastcore.damask.flow cimport first_taxed
from damask_ai.fastcore.damask.outlook cimport (
    NEARNESS, STAGES, Calendar, Outlook, Prospect, best_likeness, calendar_of, cubes_beyond, cubes_for, cubes_lacking,
    find_outlook, guilds_fit, likeness, next_fashion, seat_after,
)
from damask_ai.fastcore.damask.pieces cimport fashion_favours, mounting_coins
from damask_ai.fastcore.damask.runs cimport Runs, best_bargain, best_fit, find_runs, longest_run, shortest_run
from damask_ai.fastcore.damask.scoring cimport total_score
from damask_ai.fastcore.damask.types cimport (
    BIT_COUNTS, COLOURS, COLOUR_BITS, DAMASK_COLOURS, EXTRA, FULL_WHEEL, GIVING, GUILD, LOOMS, NONE, OVER, SEASONS,
    SEATS, SECOND, SLOTS, START, TAX, Board, Cubes, Loom, Seat, pattern_of,
)
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3, upto
from damask_ai.fastcore.game cimport Features


cdef enum:
    MOMENTS = 7       # Where a seat is in the round: see `moment_of`.

# What every seat's features share.
cdef struct Scene:
    Calendar calendar
    Runs runs
    Cubes wheel
    Cubes in_supply   # For each colour, the damasks of the supply that have it.
    int shortest
    int longest
    Outlook outlooks[SEATS]


# 0: it has taken or drawn; 1: it has mounted or stolen too; 2: its turn is next; 3 to 5: that is 1 to 3
# turns off; 6: the draft or the opening.
cdef inline int moment_of(const Board* board, int seat) noexcept nogil:
    if board.phase < START:
        return 6
    if seat == board.turn and SECOND <= board.phase <= EXTRA:
        return board.phase - SECOND
    cdef int wait = seat - (board.turn if board.phase <= GIVING else seat_after(board, board.turn))
    return 2 + (wait if wait >= 0 else wait + max(<int>board.players, 2))


cdef inline int log_bucket(int value) noexcept nogil:
    """Exact to 31, then in steps of 4 to 95, then of 32; below 60."""
    return min(value, min(24 + value // 4, min(45 + value // 32, 59)))


cdef inline void put_time(Encoder* out, const Board* board, const Scene* scene, int moment) noexcept nogil:
    cdef const Calendar* calendar = &scene.calendar
    cdef int players = board.players - 1, last = calendar.is_last_season
    put3(out, players, SEATS, moment, MOMENTS, board.phase, OVER)
    put2(out, board.players == 1, 2, log_bucket(2 * calendar.to_end // max(<int>board.players, 2)), 60)
    put3(out, board.seasons - 1 - board.season, SEASONS, board.seasons - 2, 2, players, SEATS)
    put3(out, last, 2, moment, MOMENTS, min(calendar.to_tax, 20), 21)
    put2(out, players, SEATS, min(calendar.to_tax // 3, 17), 18)
    put2(out, upto(board.to_spoke + 3, 17), 18, moment >= 2, 2)
    put(out, board.wheel_size, FULL_WHEEL + 1)
    put3(out, min(calendar.to_tax, 8), 9, min(scene.shortest, 4), 5, upto(scene.longest - 3, 4), 5)


cdef inline void put_holdings(
    Encoder* out, const Board* board, const Scene* scene, const Seat* seat, const Outlook* outlook, int moment
) noexcept nogil:
    cdef int stage = scene.calendar.stage, nearness = scene.calendar.nearness
    cdef int hand = seat.hand_size + seat.due, surplus = colour_count(outlook.surplus)
    # What the coming tax would find; a seat that has paid it has no more to fear.
    cdef bint has_paid = board.phase == TAX and (
        (seat - board.seats + board.players - first_taxed(board)) % board.players
        < (board.taxing + board.players - first_taxed(board)) % board.players
    )
    cdef int owed = 0 if has_paid else BIT_COUNTS[outlook.held] - board.reliefs * (seat == &board.seats[board.taxing])
    put3(out, seat.loom_count, LOOMS + 1, stage, STAGES, moment >= 2, 2)
    put3(out, hand, 8, stage, STAGES, seat.due > 0, 2)
    put3(out, surplus, 7, nearness, NEARNESS, board.seasons - 1 - board.season, SEASONS)
    put3(out, upto(owed, 6), 7, nearness, NEARNESS, min(moment, 3), 4)
    put3(out, min(<int>seat.coins, 7), 8, surplus, 7, nearness > 1, 2)
    put2(out, min(cube_total(outlook.surplus), 12), 13, stage, STAGES)
    put3(out, BIT_COUNTS[seat.colours], 7, BIT_COUNTS[outlook.colours ^ seat.colours] // 2, 4, stage, STAGES)
    put3(out, BIT_COUNTS[outlook.colours], 7, BIT_COUNTS[outlook.patterns], 5, stage, STAGES)
    put3(out, BIT_COUNTS[seat.patterns], 5, BIT_COUNTS[outlook.patterns ^ seat.patterns], 4, stage, STAGES)
    put3(out, best_fit(&scene.runs, outlook.wish), 8, min(cube_total(outlook.needs), 9), 10, moment == 2, 2)
    put2(out, min(best_bargain(&scene.runs, outlook.wish, outlook.held), 19), 20, min(moment, 4), 5)


cdef inline void put_loom(
    Encoder* out, const Board* board, const Scene* scene, const Seat* seat, const Loom* loom,
    const Prospect* prospect, Cubes loot, int moment,
) noexcept nogil:
    cdef int damask = loom.damask, gap = prospect.gap, stage = scene.calendar.stage
    cdef int fashion = fashion_favours(board, scene.calendar.season, damask)
    cdef int distance = (gap > 0) + (gap > 2)
    cdef Cubes short = cubes_beyond(cubes_lacking(loom), seat.overstock)
    cdef Cubes stolen = short - cubes_beyond(short, loot)
    cdef int first = DAMASK_COLOURS[damask][0], second = DAMASK_COLOURS[damask][1]
    cdef int slot, sequel = 0
    for slot in range(board.slots):
        if board.supply[slot] != NONE:
            sequel = max(sequel, likeness(damask, board.supply[slot]))
    put3(out, loom.lacks[0], 4, loom.lacks[1], 3, gap, 6)
    put3(out, cube_count(short, first), 4, cube_count(short, second), 3, stage, STAGES)
    put3(out, gap, 6, prospect.coins - 1, 4, fashion, 3)
    put3(out, gap, 6, prospect.uncovered, 6, min(moment, 3), 4)
    put3(out, prospect.uncovered, 6, prospect.coins - 1, 4, min(stage, 3), 4)
    put3(out, 3 * fashion + next_fashion(board, &scene.calendar, damask), 9, distance, 3, scene.calendar.nearness, 4)
    put3(
        out, min(<int>BIT_COUNTS[63 ^ seat.colours], 4), 5,
        3 * BIT_COUNTS[COLOUR_BITS[damask] & ~seat.colours] + distance, 9, min(stage, 2), 3,
    )
    put3(
        out, BIT_COUNTS[15 ^ seat.patterns], 5,
        3 * (~seat.patterns >> pattern_of(damask) & 1) + distance, 6, min(stage, 2), 3,
    )
    put3(out, 6 * gap + prospect.uncovered, 36, best_fit(&scene.runs, prospect.wish), 4, moment == 2, 2)
    put3(out, gap, 6, max(cube_count(stolen, first), cube_count(stolen, second)), 4, min(moment, 3), 4)
    put3(out, sequel, 4, best_likeness(seat, damask), 4, distance, 3)


cdef inline void put_looms(
    Encoder* out, const Board* board, const Scene* scene, const Seat* seat, const Outlook* outlook, Cubes loot,
    int moment,
) noexcept nogil:
    cdef int index, other, base = out.base
    for index in range(max(<int>seat.loom_count, 1)):
        out.base, out.enabled = base, index < seat.loom_count
        put_loom(out, board, scene, seat, &seat.looms[index], &outlook.looms[index], loot, moment)
    base = out.base
    for index in range(LOOMS):
        other = (index + 1) % LOOMS
        out.base, out.enabled = base, max(index, other) < seat.loom_count
        put3(
            out, 2 * BIT_COUNTS[COLOUR_BITS[seat.looms[index].damask] & COLOUR_BITS[seat.looms[other].damask]]
            + (pattern_of(seat.looms[index].damask) == pattern_of(seat.looms[other].damask)), 6,
            min(outlook.looms[index].gap, outlook.looms[other].gap), 6,
            max(outlook.looms[index].gap, outlook.looms[other].gap), 6,
        )
    out.enabled = True


cdef inline void put_colours(
    Encoder* out, const Board* board, const Scene* scene, const Seat* seat, const Outlook* outlook, Cubes coveted,
    int moment,
) noexcept nogil:
    cdef int last = 0 if seat.last_mounted == NONE else COLOUR_BITS[seat.last_mounted]
    cdef int colour, held, standing, base = out.base
    for colour in range(COLOURS):
        out.base = base
        held = cube_count(seat.overstock, colour)
        # From 3 or more cubes too many, to 4 or more too few.
        standing = upto(3 + cube_count(outlook.lacks, colour) - held, 7)
        put3(out, standing, 8, min(cube_count(scene.wheel, colour), 5), 6, min(cube_count(coveted, colour), 2), 3)
        put3(
            out, standing, 8, min(favour_count(seat.favours, colour), 2) * 3 + min(cube_count(scene.in_supply, colour), 2), 9,
            (last >> colour & 1) + 2 * (seat.colours >> colour & 1 ^ 1), 3,
        )
        out.enabled = held > 0
        put3(
            out, 4 * min(held - 1, 3) + min(cube_count(outlook.lacks, colour), 3), 16,
            min(cube_count(coveted, colour), 2), 3, moment >= 2, 2,
        )
        out.enabled = True


cdef inline void put_supply(
    Encoder* out, const Board* board, const Scene* scene, const Seat* seat, const Outlook* outlook
) noexcept nogil:
    cdef int slot, damask, fitting, base = out.base
    for slot in range(board.slots):
        out.base, out.enabled = base, board.supply[slot] != NONE
        damask = board.supply[slot] if out.enabled else 0
        fitting = 5 - cube_total(cubes_beyond(cubes_for(damask), outlook.surplus))
        put3(
            out, fitting, 6, max(best_likeness(seat, damask), mounting_coins(seat, damask) - 1), 4,
            2 * fashion_favours(board, scene.calendar.season, damask) + (seat.loom_count == LOOMS), 6,
        )
        out.enabled = out.enabled and scene.calendar.stage > 0
        put3(
            out, 3 * min(<int>BIT_COUNTS[63 ^ outlook.colours], 3) + BIT_COUNTS[COLOUR_BITS[damask] & ~outlook.colours], 12,
            2 * min(<int>BIT_COUNTS[15 ^ outlook.patterns], 2) + (~outlook.patterns >> pattern_of(damask) & 1), 6,
            fitting > 2, 2,
        )
    out.enabled = True
    put2(out, board.gaps, SLOTS + 1, board.turn == seat - board.seats, 2)


cdef inline void put_guild(Encoder* out, const Board* board, const Scene* scene, int moment) noexcept nogil:
    cdef const Outlook* guild = &scene.outlooks[GUILD]
    cdef const Loom* loom = &board.seats[GUILD].looms[0]
    cdef int length = 0, fit = 0, on_wheel = 0
    cdef int whose = 0 if moment < 2 else 1 if moment != 3 else 2
    out.enabled = board.players == 1
    if out.enabled:
        fit = guilds_fit(board, &length)
        on_wheel = cube_total(guild.needs - cubes_beyond(guild.needs, scene.wheel))
    put3(out, guild.least_gap, 7, fit, 4, whose, 3)
    put3(out, 3 * loom.lacks[0] + loom.lacks[1], 12, scene.calendar.stage, STAGES, whose == 1, 2)
    put3(out, length, 8, min(scene.calendar.to_tax, 9), 10, whose == 1, 2)
    put3(out, guild.least_gap, 7, best_fit(&scene.runs, guild.wish) if out.enabled else 0, 4, on_wheel, 6)
    put3(out, guild.least_gap, 7, min(scene.calendar.to_end, 20), 21, whose == 1, 2)
    out.enabled = True


# Returns the number of features that there are.
cdef inline int put_seat(const Board* board, const Scene* scene, int index, Features* features) noexcept nogil:
    cdef Encoder out = encoder(features.active[index], 0)
    cdef const Seat* seat = &board.seats[index]
    cdef const Outlook* outlook = &scene.outlooks[index]
    cdef int other, following = seat_after(board, index), moment = moment_of(board, index)
    cdef Cubes loot = 0, coveted = 0
    for other in range(max(<int>board.players, 2)):
        if other != index:
            loot += cubes_beyond(board.seats[other].overstock, loot)
            coveted += cubes_beyond(scene.outlooks[other].needs, coveted)
    put_time(&out, board, scene, moment)
    put_holdings(&out, board, scene, seat, outlook, moment)
    put_looms(&out, board, scene, seat, outlook, loot, moment)
    put_colours(&out, board, scene, seat, outlook, coveted, moment)
    put_supply(&out, board, scene, seat, outlook)
    put_guild(&out, board, scene, moment)
    out.enabled = board.players > 1
    put3(&out, board.seats[following].loom_count, 4, scene.outlooks[following].least_gap, 7, min(moment, 3), 4)
    put3(&out, upto(seat.coins - board.seats[following].coins + 9, 18) // 2, 10, scene.calendar.stage, STAGES, moment == 2, 2)
    features.counts[index] = out.count
    features.scores[index] = total_score(board, seat)
    return out.base


cdef inline void find_scene(const Board* board, Scene* scene) noexcept nogil:
    cdef int index
    scene.calendar = calendar_of(board)
    find_runs(board, &scene.runs)
    scene.shortest = shortest_run(&scene.runs)
    scene.longest = longest_run(&scene.runs)
    scene.wheel = scene.in_supply = 0
    for index in range(board.wheel_size):
        scene.wheel += cubes(board.wheel[index], 1)
    for index in range(board.slots):
        if board.supply[index] != NONE:
            scene.in_supply += one_of_each(cubes_for(board.supply[index]))
    for index in range(max(<int>board.players, 2)):
        find_outlook(&board.seats[index], &scene.outlooks[index])


cdef inline void features(const void* state, int seats, Features* out) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Scene scene
    cdef int seat
    find_scene(board, &scene)
    for seat in range(board.players):
        if seats >> seat & 1:
            put_seat(board, &scene, seat, out)


# The layout is the same in every position, so the barest one tells its size.
cdef inline int count_features() noexcept:
    cdef Board board
    cdef Scene scene
    cdef Features found
    memset(&board, 0, sizeof(Board))
    board.players, board.seasons, board.slots = 2, 2, 1
    board.seats[0].last_mounted = NONE
    find_scene(&board, &scene)
    return put_seat(&board, &scene, 0, &found)
