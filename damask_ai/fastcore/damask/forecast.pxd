# What the Guild is likely to do in a solo game. Its takes follow a rule, so they can be played ahead on the wheel.
#
# Every cube that is taken uses up a spoke, and the spokes are the game's clock. So a take is judged by its *waste*:
# the cubes that fit no loom.
from libc.string cimport memcpy

from damask_ai.fastcore.damask.counts cimport cube_total
from damask_ai.fastcore.damask.flow cimport take_for_guild
from damask_ai.fastcore.damask.groups cimport IS_NEXT
from damask_ai.fastcore.damask.pieces cimport Run, add_loom, find_run, remove_run
from damask_ai.fastcore.damask.runs cimport LANES, Demand, Runs, find_runs, least_waste, waste_of
from damask_ai.fastcore.damask.types cimport GUILD, LONGEST_RUN, NONE, SLOTS, WHEEL_BUFFER, Board, Loom


cdef enum:
    FORECAST_TAKES = 3    # Of the Guild, for one loom.
    MOST_REPLIES = 12     # The seat's takes that are tried.
    GAP_COST = 2          # A cube that a loom still lacks after a course counts as so many wasted ones.
    NO_COST = 99          # Above any real cost.

# Some takes of the Guild for one loom.
cdef struct Course:
    int takes
    int spokes
    int waste
    int gap               # What the loom lacks after them.

cdef struct Forecast:
    Course certain        # The Guild's take, if it comes before the seat's.
    Runs runs             # Of the wheel that the seat then takes from.
    int own_fit           # Of the seat's take that wastes least, the Guild's answer included.
    int own_waste
    Course answer
    Course unaided        # After the certain take, if the seat left the wheel alone.
    int gift_costs[SLOTS]   # Of each damask of the supply as the Guild's next loom; NO_COST for an empty slot.


# Copies all that the Guild's takes read or change, and leaves the rest of `copy` unset.
cdef inline void copy_wheel(Board* copy, const Board* board) noexcept nogil:
    memcpy(copy.wheel, board.wheel, WHEEL_BUFFER)
    copy.wheel_size, copy.to_spoke = board.wheel_size, 0
    copy.seats[GUILD].looms[0] = board.seats[GUILD].looms[0]


# Makes up to `most` takes. A Guild with no loom lacks nothing, and so makes none.
cdef inline Course play_course(Board* board, int most) noexcept nogil:
    cdef Loom* loom = &board.seats[GUILD].looms[0]
    cdef Course course = Course(takes=0, spokes=0, waste=0, gap=loom.lacks[0] + loom.lacks[1])
    cdef Run run
    while course.takes < most and course.gap and board.wheel_size:
        run = take_for_guild(board)
        course.takes += 1
        course.spokes += run.length
        course.waste += cube_total(run.cubes)
        course.gap = loom.lacks[0] + loom.lacks[1]
    return course


# Tries the takes that waste least, and then those that waste one cube more.
cdef inline void find_reply(const Board* board, Demand demand, Forecast* forecast) noexcept nogil:
    cdef const Runs* runs = &forecast.runs
    cdef Board after
    cdef Course answer
    cdef Run run
    cdef int waste, lane, cost, least_cost = NO_COST, tried = 0, least = least_waste(runs, demand, 0, demand)
    forecast.own_fit, forecast.own_waste, forecast.answer = 0, LONGEST_RUN, Course(0, 0, 0, 0)
    for waste in range(least, least + 2):
        if least_cost <= GAP_COST * waste:
            break
        for lane in range(2 * LANES):
            if not runs.lengths[lane] or waste_of(runs, lane, demand) != waste:
                continue
            run = find_run(board, lane % LANES, lane >= LANES)
            copy_wheel(&after, board)
            remove_run(&after, &run)
            answer = play_course(&after, 1)
            cost = GAP_COST * (waste + answer.waste) + (answer.gap > 0)
            if cost < least_cost:
                least_cost, forecast.answer = cost, answer
                forecast.own_fit, forecast.own_waste = run.length - waste, waste
            tried += 1
            if tried == MOST_REPLIES or least_cost <= GAP_COST * waste:
                return


# `place` is the seat's place in the round, and `demand` is what its looms need.
cdef inline void make_forecast(const Board* board, int place, Demand demand, Forecast* forecast) noexcept nogil:
    cdef Board ahead, given
    cdef Course course
    cdef int slot
    copy_wheel(&ahead, board)
    forecast.certain = play_course(&ahead, place != IS_NEXT)
    find_runs(&ahead, &forecast.runs)
    find_reply(&ahead, demand, forecast)
    forecast.unaided = play_course(&ahead, FORECAST_TAKES)
    for slot in range(board.slots):
        forecast.gift_costs[slot] = NO_COST
        if board.supply[slot] != NONE:
            copy_wheel(&given, &ahead)
            given.seats[GUILD].loom_count = 0
            add_loom(&given.seats[GUILD], board.supply[slot])
            course = play_course(&given, FORECAST_TAKES - 1)
            forecast.gift_costs[slot] = course.waste + GAP_COST * course.gap
