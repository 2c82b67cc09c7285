# Every run of the wheel at once. Each loop here has a fixed length and no branch, so that it is vectorised.
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memmove, memset

from damask_ai.fastcore.bits cimport popcount8
from damask_ai.fastcore.damask.types cimport FULL_WHEEL, LONGEST_RUN, Board


cdef enum:
    LANES = 32

# Lane i is the clockwise take from cube i, and lane LANES + i the anticlockwise one. Other lanes are zero.
cdef struct Runs:
    uint8_t colours[2 * LANES]    # A bit for each colour in the run.
    uint8_t repeats[2 * LANES]    # The bit of the colour that it has twice.
    uint8_t lengths[2 * LANES]

# The cubes that something can use, in the terms of a run.
cdef struct Demand:
    uint8_t once
    uint8_t twice


cdef inline void sweep(const uint8_t* ring, int step, int size, Runs* runs, int first) noexcept nogil:
    cdef uint8_t colours[LANES]
    cdef uint8_t repeats[LANES]
    cdef uint8_t lengths[LANES]
    cdef uint8_t going[LANES]
    cdef uint8_t lane, cube
    cdef int _taken
    for lane in range(LANES):
        colours[lane] = repeats[lane] = lengths[lane] = 0
        going[lane] = 255 if lane < <uint8_t>size else 0
    for _taken in range(min(size, <int>LONGEST_RUN)):
        for lane in range(LANES):
            cube = ring[lane] & going[lane]
            lengths[lane] -= going[lane]
            repeats[lane] |= cube & colours[lane]
            colours[lane] |= cube
            going[lane] &= 255 if repeats[lane] == 0 else 0
        ring += step
    memcpy(&runs.colours[first], colours, LANES)
    memcpy(&runs.repeats[first], repeats, LANES)
    memcpy(&runs.lengths[first], lengths, LANES)


cdef inline void find_runs(const Board* board, Runs* runs) noexcept nogil:
    # The wheel as colour bits, with eight more cubes of the ring on either side.
    cdef uint8_t ring[8 + LANES + 8]
    cdef int index, size = board.wheel_size
    memset(ring, 0, sizeof(ring))
    for index in range(FULL_WHEEL):
        ring[8 + index] = 1 << board.wheel[index]
    memmove(&ring[0], &ring[size], 8)
    memmove(&ring[8 + size], &ring[8], 8)
    sweep(&ring[8], 1, size, runs, 0)
    sweep(&ring[8], -1, size, runs, LANES)


cdef inline uint8_t fit_of(const Runs* runs, int lane, Demand demand) noexcept nogil:
    return popcount8(runs.colours[lane] & demand.once) + ((runs.repeats[lane] & demand.twice) != 0)


cdef inline uint8_t waste_of(const Runs* runs, int lane, Demand demand) noexcept nogil:
    return runs.lengths[lane] - fit_of(runs, lane, demand)


# The most cubes of a demand that one take brings.
cdef inline int best_fit(const Runs* runs, Demand demand) noexcept nogil:
    cdef uint8_t fit, best = 0
    cdef int lane
    for lane in range(2 * LANES):
        fit = fit_of(runs, lane, demand)
        best = fit if fit > best else best
    return best


# The best of 2 for each cube that fits, less 1 for each colour that is neither needed nor held; plus 6.
cdef inline int best_net_fit(const Runs* runs, Demand demand, uint8_t held) noexcept nogil:
    cdef uint8_t worth, best = 0, useless = ~(demand.once | held)
    cdef int lane
    for lane in range(2 * LANES):
        worth = 6 & -<uint8_t>(runs.colours[lane] != 0)
        worth += 2 * fit_of(runs, lane, demand) - popcount8(runs.colours[lane] & useless)
        best = worth if worth > best else best
    return best


# The fewest cubes beyond `whole` in a take that brings `needed` cubes of `part`; LONGEST_RUN if there is no such take.
cdef inline int least_waste(const Runs* runs, Demand part, uint8_t needed, Demand whole) noexcept nogil:
    cdef uint8_t waste, least = LONGEST_RUN
    cdef int lane
    for lane in range(2 * LANES):
        waste = waste_of(runs, lane, whole)
        waste |= -<uint8_t>((runs.lengths[lane] == 0) | (fit_of(runs, lane, part) < needed))
        least = waste if waste < least else least
    return least


# The takes that bring just `waste` cubes beyond the demand.
cdef inline int count_takes(const Runs* runs, Demand demand, uint8_t waste) noexcept nogil:
    cdef uint8_t count = 0
    cdef int lane
    for lane in range(2 * LANES):
        count += (runs.lengths[lane] != 0) & (waste_of(runs, lane, demand) == waste)
    return count


cdef inline int longest_run(const Runs* runs) noexcept nogil:
    cdef uint8_t longest = 0
    cdef int lane
    for lane in range(2 * LANES):
        longest = runs.lengths[lane] if runs.lengths[lane] > longest else longest
    return longest


# 0 if the wheel is empty.
cdef inline int shortest_run(const Runs* runs) noexcept nogil:
    cdef uint8_t below, least = 255
    cdef int lane
    for lane in range(2 * LANES):
        below = runs.lengths[lane] - 1
        least = below if below < least else least
    return <uint8_t>(least + 1)
