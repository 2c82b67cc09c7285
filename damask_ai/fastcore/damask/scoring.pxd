# The final score, the search's rewards and the greedy formula.
from libc.math cimport expf

from damask_ai.fastcore.damask.counts cimport colour_count, cube_total
from damask_ai.fastcore.damask.pieces cimport cubes_on, mounting_coins
from damask_ai.fastcore.damask.types cimport BIT_COUNTS, COLOURS, PATTERNS, SEATS, SOLO_TARGET, Board, Loom, Seat
from damask_ai.fastcore.game cimport Verdict


cdef struct Score:
    int coins
    int colours
    int patterns
    int looms
    int favours


cdef inline Score score_parts(const Board* board, const Seat* seat) noexcept nogil:
    cdef Score score
    cdef int index
    # A set is worth 3, and 2 in the short game: as many as there are seasons.
    score.coins = seat.coins
    score.colours = board.seasons * (seat.colours == (1 << COLOURS) - 1)
    score.patterns = board.seasons * (seat.patterns == (1 << PATTERNS) - 1)
    score.favours = seat.hand_size // 3
    score.looms = 0
    for index in range(seat.loom_count):
        score.looms += seat.looms[index].lacks[0] == 0 or seat.looms[index].lacks[1] == 0
    return score


cdef inline int total_score(const Board* board, const Seat* seat) noexcept nogil:
    cdef Score score = score_parts(board, seat)
    return score.coins + score.colours + score.patterns + score.looms + score.favours


# A solo player plays for score. Otherwise the rewards are a softmax of the scores, which tells a
# narrow loss from a rout; a winner gets half a coin more, so that tie-breaks count.
cdef inline void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int ranks[SEATS]
    cdef int seat, score, best = 0, winner_count = 0
    cdef float margin, total = 0
    for seat in range(board.players):
        score = total_score(board, &board.seats[seat])
        verdict.scores[seat] = score
        ranks[seat] = score << 10 | (board.seats[seat].hand_size % 3) << 8 | board.seats[seat].mounted_count
        best = max(best, ranks[seat])
    if board.players == 1:
        verdict.wins[0] = verdict.scores[0] >= SOLO_TARGET
        verdict.rewards[0] = verdict.scores[0] / 20
        return
    for seat in range(board.players):
        winner_count += ranks[seat] == best
        margin = verdict.scores[seat] - (best >> 10) - <float>0.5
        verdict.rewards[seat] = 1 if ranks[seat] == best else expf(margin / 3)
        total += verdict.rewards[seat]
    for seat in range(board.players):
        verdict.wins[seat] = <float>(ranks[seat] == best) / winner_count
        verdict.rewards[seat] /= total


cdef inline float greedy_value(const void* state, int seat_index) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef const Seat* seat = &board.seats[seat_index]
    cdef Score score = score_parts(board, seat)
    cdef const Loom* loom
    cdef int index
    cdef double value = score.coins + score.colours + score.patterns + 0.4 * (seat.hand_size + seat.due)
    value += 0.25 * BIT_COUNTS[seat.colours] + 0.4 * BIT_COUNTS[seat.patterns]
    value -= 0.35 * colour_count(seat.overstock)
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        value += (0.8 + 0.28 * cube_total(cubes_on(loom))) * (0.35 + 0.08 * mounting_coins(seat, loom.damask))
    return <float>value
