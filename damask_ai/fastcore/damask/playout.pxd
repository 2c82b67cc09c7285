# Random play. It picks among the narrow search actions without listing them, and places every cube that fits.
from libc.string cimport memcmp, memcpy

from damask_ai.fastcore.damask.chance cimport deal, random_cube, random_favour
from damask_ai.fastcore.damask.choices cimport search_actions, thrifty_mount, unfold
from damask_ai.fastcore.damask.counts cimport one_of_each
from damask_ai.fastcore.damask.flow cimport settle
from damask_ai.fastcore.damask.legal cimport legal_actions
from damask_ai.fastcore.damask.moves cimport apply, make_action
from damask_ai.fastcore.damask.pieces cimport fitting_pair, mount_cost, place_pair
from damask_ai.fastcore.damask.types cimport (
    DRAW, END, EXTRA, FIRST_NEEDED, HAND_LIMIT, LONGEST_LIST, LOOMS, NONE, PASS, SECOND, SECOND_NEEDED, START, STEAL,
    TAKE, Board, Cubes, Favours, Loom, Seat, encode,
)
from damask_ai.fastcore.game cimport CHANCE, CHECKED, NARROW, NOBODY, Action, ActionList, Dealer, action_list, require
from damask_ai.fastcore.rng cimport Rng, random_below


cdef inline Action random_start(const Board* board, const Seat* seat, Rng* rng) noexcept nogil:
    # A wheel offers about as many different takes as it has cubes.
    cdef int takes = 2 * board.wheel_size
    cdef int draws = 2 * (board.slots - board.gaps) if seat.loom_count < LOOMS else 0
    cdef int slot, pick = random_below(rng, takes + draws)
    if pick < takes:
        return encode(TAKE, pick >> 1, pick & 1, 0, 0)
    pick = (pick - takes) >> 1
    for slot in range(board.slots if draws else 0):
        pick -= board.supply[slot] != NONE
        if pick < 0:
            return encode(DRAW, board.supply[slot], 0, 0, 0)
    return PASS


cdef inline Action filling_end(const Seat* seat) noexcept nogil:
    cdef Cubes heap = seat.overstock
    cdef Action end = END
    cdef Loom loom
    cdef int index, placed
    for index in range(LOOMS):
        loom = seat.looms[index]
        placed = fitting_pair(heap, &loom)
        place_pair(&heap, &loom, placed)
        end |= placed << (16 + 4 * index)
    return end


# One of the other seats and a colour of its overstock; 0 if that seat has no cubes.
cdef inline Action random_steal(const Board* board, Rng* rng) noexcept nogil:
    cdef int victim = random_below(rng, board.players - 1)
    victim += victim >= board.mover
    cdef Cubes colours = one_of_each(board.seats[victim].overstock)
    return encode(STEAL, victim, random_cube(colours, rng), 0, 0) if colours else 0


# Stealing counts as one choice, however many colours there are: otherwise a playout would do little else.
cdef inline Action random_follow_up(const Board* board, const Seat* seat, Rng* rng) noexcept nogil:
    cdef Action choices[LOOMS + 1]
    cdef int index, count = 0
    if board.phase == SECOND or seat.hand_size:
        for index in range(seat.loom_count):
            choices[count] = thrifty_mount(seat, &seat.looms[index])
            count += choices[count] != 0
    if board.phase == SECOND and board.players > 1:
        choices[count] = random_steal(board, rng)
        count += choices[count] != 0
    index = random_below(rng, count + 1)
    if index == count:
        return filling_end(seat)
    return choices[index] if board.phase == SECOND else with_payment(seat, choices[index], rng)


cdef inline Action with_payment(const Seat* seat, Action mount, Rng* rng) noexcept nogil:
    cdef Favours spare = seat.favours - mount_cost(mount)
    return mount | encode(0, 0, 0, 0, random_favour(spare, rng) + 1) if spare else filling_end(seat)


cdef inline Action random_side_decision(const Board* board, Rng* rng) noexcept nogil:
    cdef Action items[64]   # Seven different favours give the most: 7 discards and 35 swaps.
    cdef ActionList actions = action_list(items, 64)
    search_actions(board, NARROW, &actions)
    return items[random_below(rng, actions.count)]


# A search action must unfold into legal actions that reach the same state.
cdef inline void check_playable(const Board* board, Action action) noexcept nogil:
    cdef Action step_items[LOOMS * (FIRST_NEEDED + SECOND_NEEDED) + 1]
    cdef Action legal_items[LONGEST_LIST]
    cdef ActionList steps = action_list(step_items, sizeof(step_items) // sizeof(Action))
    cdef ActionList legal
    cdef Board stepwise, at_once
    cdef int index, other
    cdef bint is_legal
    memcpy(&stepwise, board, sizeof(Board))
    memcpy(&at_once, board, sizeof(Board))
    unfold(board, action, &steps)
    for index in range(steps.count):
        legal = action_list(legal_items, LONGEST_LIST)
        legal_actions(&stepwise, &legal)
        is_legal = False
        for other in range(legal.count):
            is_legal |= legal.items[other] == steps.items[index]
        require(is_legal, "a search action unfolds into legal ones")
        apply(&stepwise, steps.items[index])
    apply(&at_once, action)
    require(memcmp(&stepwise, &at_once, sizeof(Board)) == 0, "a search action equals its steps")


cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef const Seat* seat
    cdef Action action
    while True:
        if board.mover == CHANCE:
            deal(board, dealer, 0)
        if board.mover == NOBODY:
            return
        seat = &board.seats[board.mover]
        if seat.hand_size > HAND_LIMIT or not START <= board.phase <= EXTRA:
            action = random_side_decision(board, rng)
        elif board.phase == START:
            action = random_start(board, seat, rng)
        else:
            action = random_follow_up(board, seat, rng)
        if CHECKED:
            check_playable(board, action)
        make_action(board, action)
        settle(board)
