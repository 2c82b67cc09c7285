# The legal actions of the seat to move.
from damask_ai.fastcore.damask.counts cimport cube_count, favour_count, favours
from damask_ai.fastcore.damask.pieces cimport can_spend, mount_cost
from damask_ai.fastcore.damask.types cimport (
    COLOURS, DAMASK_COLOURS, DISCARD, DRAFT, DRAW, END, EXTRA, FAVOUR_KINDS, GIVE, HAND_LIMIT, KEEP, LOOMS, MOUNT, NONE,
    OPENING, PASS, PAY, PLACE, REFRESH, RELIEF, SECOND, START, STEAL, SWAP, TAKE, TAX, Board, Favours, Kind, Loom, Seat,
    encode, pair,
)
from damask_ai.fastcore.game cimport Action, ActionList, add


# The kinds that the seat could spend one of, in order. Returns their number.
cdef inline int spendable_kinds(const Board* board, const Seat* seat, int* kinds) noexcept nogil:
    cdef Favours heap = seat.favours | (board.unseen if seat.hidden else 0)
    cdef int kind, count = 0
    if heap:
        for kind in range(FAVOUR_KINDS):
            kinds[count] = kind
            count += favour_count(heap, kind) > 0
    return count


cdef inline void add_swaps(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    cdef int kinds[FAVOUR_KINDS]
    cdef int a, b, c, count = spendable_kinds(board, seat, kinds) if seat.hand_size >= 3 else 0
    for a in range(count):
        for b in range(a, count):
            for c in range(b, count):
                if can_spend(board, seat, favours(kinds[a], 1) + favours(kinds[b], 1) + favours(kinds[c], 1)):
                    add(actions, encode(SWAP, 0, kinds[a], kinds[b], kinds[c]))


cdef inline void add_tax_choices(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    cdef int kinds[FAVOUR_KINDS]
    cdef int a, b, count = spendable_kinds(board, seat, kinds)
    add(actions, PAY)
    for a in range(count):
        for b in range(a, count):
            if can_spend(board, seat, favours(kinds[a], 1) + favours(kinds[b], 1)):
                add(actions, encode(RELIEF, 0, kinds[a], kinds[b], 0))


# Adds `action` once for each favour that the seat could name in its x.
cdef inline void add_with_each_favour(
    const Board* board, const Seat* seat, Action action, ActionList* actions
) noexcept nogil:
    cdef int kinds[FAVOUR_KINDS]
    cdef int index
    for index in range(spendable_kinds(board, seat, kinds)):
        add(actions, action | encode(0, 0, kinds[index], 0, 0))


cdef inline void add_refreshes(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    cdef int height = board.slots // 2
    cdef int column, slot
    if not seat.hand_size:
        return
    for column in range(2):
        for slot in range(column * height, (column + 1) * height):
            if board.supply[slot] != NONE:
                add_with_each_favour(board, seat, encode(REFRESH, column, 0, 0, 0), actions)
                break


cdef inline void add_placements(const Seat* seat, ActionList* actions) noexcept nogil:
    cdef const Loom* loom
    cdef int index, role, colour
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        for role in range(2):
            colour = DAMASK_COLOURS[loom.damask][role]
            if loom.lacks[role] and cube_count(seat.overstock, colour):
                add(actions, encode(PLACE, loom.damask, colour, 0, 0))


cdef inline void add_supply(const Board* board, Kind kind, ActionList* actions) noexcept nogil:
    cdef int slot
    for slot in range(board.slots):
        if board.supply[slot] != NONE:
            add(actions, encode(kind, board.supply[slot], 0, 0, 0))


# Follows the takes, which the list holds already.
cdef inline void add_draws_or_pass(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    if seat.loom_count < LOOMS:
        add_supply(board, DRAW, actions)
    if not actions.count:
        add(actions, PASS)


# Adds a mount if the seat can afford it: as it is, or as an extra one, with each possible payment.
cdef inline void add_mount(
    const Board* board, const Seat* seat, Action mount, ActionList* actions
) noexcept nogil:
    cdef Favours cost = mount_cost(mount)
    cdef int kind
    if not can_spend(board, seat, cost):
        return
    if board.phase == SECOND:
        add(actions, mount)
        return
    for kind in range(FAVOUR_KINDS):
        if can_spend(board, seat, cost + favours(kind, 1)):
            add(actions, mount | encode(0, 0, 0, 0, kind + 1))


# Every way to mount a loom once the pair `placed` has gone on it.
cdef inline void add_mounts_of(
    const Board* board, const Seat* seat, const Loom* loom, int placed, ActionList* actions
) noexcept nogil:
    cdef int first_gap = loom.lacks[0] - (placed & 3), second_gap = loom.lacks[1] - (placed >> 2)
    cdef int first, second
    cdef Action mount
    if first_gap + second_gap + (board.phase == EXTRA) > seat.hand_size:
        return
    for first in range(first_gap + 1):
        for second in range(second_gap + 1):
            mount = encode(MOUNT, loom.damask, pair(first, second), first_gap + second_gap - first - second, 0)
            add_mount(board, seat, mount | <Action>placed << 28, actions)


cdef inline void add_steals(const Board* board, ActionList* actions) noexcept nogil:
    cdef int victim, colour
    for victim in range(board.players):
        if victim != board.mover:
            for colour in range(COLOURS):
                if cube_count(board.seats[victim].overstock, colour):
                    add(actions, encode(STEAL, victim, colour, 0, 0))


# The decisions outside a turn's three phases, but for swaps. Returns whether this is one.
cdef inline bint add_side_decision(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    if seat.hand_size > HAND_LIMIT:
        add_with_each_favour(board, seat, DISCARD, actions)
    elif START <= board.phase <= EXTRA:
        return False
    elif board.phase == TAX:
        add_tax_choices(board, seat, actions)
    elif board.phase == OPENING:
        if seat.loom_count < LOOMS:
            add(actions, encode(KEEP, board.offer, 0, 0, 0))
        add(actions, encode(GIVE, board.offer, 0, 0, 0))
    else:
        add_supply(board, DRAW if board.phase == DRAFT else GIVE, actions)
    return True


cdef inline void add_turn_actions(const Board* board, const Seat* seat, ActionList* actions) noexcept nogil:
    cdef int index
    if board.phase == START:
        for index in range(board.wheel_size):
            add(actions, encode(TAKE, index, 0, 0, 0))
            add(actions, encode(TAKE, index, 1, 0, 0))
        add_draws_or_pass(board, seat, actions)
    else:
        for index in range(seat.loom_count):
            add_mounts_of(board, seat, &seat.looms[index], 0, actions)
        if board.phase == SECOND:
            add_steals(board, actions)
        add(actions, END)
    add_placements(seat, actions)
    add_refreshes(board, seat, actions)


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef const Seat* seat = &board.seats[board.mover]
    if not add_side_decision(board, seat, actions):
        add_turn_actions(board, seat, actions)
    add_swaps(board, seat, actions)
