# The contests, the result of a game, and the formula of `greedy`.
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.asara.building cimport Parts, best_add, best_found, build_step, parts_of, tallest_tower
from damask_ai.fastcore.asara.types cimport (
    BASE, COLOURS, DEALING, OVER, PRICES, SEATS, SECTIONS, TURRET, YEARS, Board, Tower, colour_of, full_hand, shape_of,
)
from damask_ai.fastcore.game cimport Verdict


# The first five contests are the colours.
cdef enum:
    TALLEST = 5
    MOST_TOWERS = 6
    CONTESTS = 7
    COINS_A_POINT = 10
    MOST_TOWERS_PRIZE = 12

# The two best sizes in a contest, and how many entrants have each.
cdef struct Podium:
    int sizes[2]
    int counts[2]

cdef struct Prizes:
    int won[SEATS][CONTESTS]
    int totals[SEATS]

cdef extern from *:
    const float WIN_REWARD "0.3f"       # The share of a reward that is for the win; the rest is for the margin,
    const float WIDEST_MARGIN "60.0f"   # up to so many points either way.


cdef inline void enter(Podium* podium, int size) noexcept nogil:
    if size > podium.sizes[0]:
        podium.sizes[1], podium.counts[1] = podium.sizes[0], podium.counts[0]
        podium.sizes[0], podium.counts[0] = size, 1
    elif size == podium.sizes[0]:
        podium.counts[0] += 1
    elif size > podium.sizes[1]:
        podium.sizes[1], podium.counts[1] = size, 1
    elif size == podium.sizes[1]:
        podium.counts[1] += 1


# Shares are rounded up.
cdef inline int prize_for(const Podium* podium, int size, int first, int second) noexcept nogil:
    if podium.counts[0] > 1:
        return (first + second + podium.counts[0] - 1) // podium.counts[0] if size == podium.sizes[0] else 0
    if size == podium.sizes[0]:
        return first
    return (second + podium.counts[1] - 1) // podium.counts[1] if size == podium.sizes[1] else 0


cdef inline int first_prize(int colour) noexcept nogil:
    return 4 + 2 * colour


cdef inline void award(Prizes* prizes, int seat, int contest, int points) noexcept nogil:
    prizes.won[seat][contest] += points
    prizes.totals[seat] += points


cdef inline void hold_contests(const Board* board, Prizes* prizes) noexcept nogil:
    cdef Podium podiums[CONTESTS]
    cdef const Tower* tower
    cdef const uint8_t* tallest = &board.options.tallest[0]
    cdef int index, first, points
    memset(podiums, 0, sizeof(podiums))
    memset(prizes, 0, sizeof(Prizes))
    for index in range(board.tower_count):
        enter(&podiums[board.towers[index].colour], board.towers[index].height)
        enter(&podiums[TALLEST], board.towers[index].height)
    for index in range(board.tower_count):
        tower = &board.towers[index]
        first = first_prize(tower.colour)
        award(prizes, tower.seat, tower.colour, prize_for(&podiums[tower.colour], tower.height, first, first // 2))
        award(prizes, tower.seat, TALLEST, prize_for(&podiums[TALLEST], tower.height, tallest[0], tallest[1]))
    for index in range(board.options.players):
        if board.seats[index].tower_count:
            enter(&podiums[MOST_TOWERS], board.seats[index].tower_count)
    for index in range(board.options.players):
        if board.seats[index].tower_count:
            points = prize_for(
                &podiums[MOST_TOWERS], board.seats[index].tower_count, MOST_TOWERS_PRIZE, MOST_TOWERS_PRIZE // 2
            )
            award(prizes, index, MOST_TOWERS, points)


cdef inline int score_of(const Board* board, const Prizes* prizes, int seat) noexcept nogil:
    return board.seats[seat].prestige + board.seats[seat].coins // COINS_A_POINT + prizes.totals[seat]


cdef inline void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Prizes prizes
    cdef Podium podium
    cdef float margin
    cdef int seat
    cdef bint is_first
    hold_contests(board, &prizes)
    memset(&podium, 0, sizeof(Podium))
    for seat in range(board.options.players):
        verdict.scores[seat] = score_of(board, &prizes, seat)
        enter(&podium, <int>verdict.scores[seat])
    for seat in range(board.options.players):
        is_first = verdict.scores[seat] == podium.sizes[0]
        verdict.wins[seat] = <float>is_first / podium.counts[0]
        margin = verdict.scores[seat] - podium.sizes[is_first and podium.counts[0] == 1]
        margin = max(-WIDEST_MARGIN, min(margin, WIDEST_MARGIN))
        verdict.rewards[seat] = WIN_REWARD * verdict.wins[seat] + (1 - WIN_REWARD) * (1 + margin / WIDEST_MARGIN) / 2


cdef inline int counts_left(const Board* board) noexcept nogil:
    return 0 if board.phase == OVER else YEARS - board.year


# Before a deal, the hand to come.
cdef inline int buyers_of(const Board* board, int seat) noexcept nogil:
    return full_hand(board) if board.phase == DEALING else board.seats[seat].hand_size


# Builds all of the seat's stock that can be built, for nothing.
cdef inline void build_everything(Board* board, int seat) noexcept nogil:
    cdef Parts parts = parts_of(&board.seats[seat])
    cdef int colour, _built
    board.turn, board.to_build = seat, 255
    for colour in range(COLOURS):
        for _built in range(parts.ends[colour]):
            build_step(board, best_found(&board.seats[seat], colour))
        for _built in range(parts.middles[colour] if board.seats[seat].heights[colour] else 0):
            build_step(board, best_add(&board.seats[seat], colour, tallest_tower(board, colour)))


# The seat's lead over the mean of the others, with the yearly counts that the towers have still to earn.
cdef inline float lasting_lead(const Board* board, int seat) noexcept nogil:
    cdef Prizes prizes
    cdef float points, lead = 0
    cdef int index
    hold_contests(board, &prizes)
    for index in range(board.options.players):
        points = score_of(board, &prizes, index) + (board.phase != OVER and index == board.patron)
        points += counts_left(board) * (board.seats[index].tower_count + board.seats[index].gold)
        lead += points if index == seat else -points / (board.options.players - 1)
    return lead


# Of a section that cannot yet be built.
cdef inline float potential_of(const Board* board, int section) noexcept nogil:
    cdef bint is_end = shape_of(section) == BASE or shape_of(section) == TURRET
    cdef float plain = 2 + <float>0.5 * PRICES[colour_of(section)] if is_end else <float>0.5
    return plain + <float>0.75 * (section & 1) * counts_left(board)


cdef inline float greedy_value(const void* state, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Board built = board[0]
    cdef float value = lasting_lead(board, seat)
    cdef int section, turns_left = buyers_of(board, seat) + (counts_left(board) - 1) * full_hand(board)
    if turns_left <= 0:
        return value
    build_everything(&built, seat)
    value += <float>0.85 * (lasting_lead(&built, seat) - value)
    for section in range(SECTIONS if turns_left > 2 else 0):
        if built.seats[seat].stock[section]:
            value += potential_of(board, section)
    return value + <float>0.35 * min(<int>board.seats[seat].coins, 15, 5 * turns_left) + turns_left
