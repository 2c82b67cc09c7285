# The effect of each action and draw.
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport any_damask, cubes, favour_total, favours, toggle_damask
from damask_ai.fastcore.damask.flow cimport end_turn, pay_tax, settle
from damask_ai.fastcore.damask.invariants cimport check_invariants
from damask_ai.fastcore.damask.pieces cimport (
    Run, add_loom, add_to_wheel, empty_slot, fashion_favours, find_run, loom_index, mount_cost, mounting_coins,
    place_pair, remove_run, retire_loom, slot_of, spend,
)
from damask_ai.fastcore.damask.types cimport (
    COLOURS, CUBE, DAMASK, DAMASK_COLOURS, DISCARD, DRAFT, DRAW, END, EXTRA, FAVOUR, GUILD, HIDDEN_FAVOUR, KEEP, LOOMS,
    MOUNT, NONE, OPENING, PASS, PAY, PLACE, REFRESH, RELIEF, SECOND, START, STEAL, SWAP, TAKE, TAX, Board, Cubes,
    DamaskSet, Seat, field, kind_of, pair, subject_of,
)
from damask_ai.fastcore.game cimport CHANCE, CHECKED, Action


cdef inline void mount(Board* board, Seat* seat, Action action) noexcept nogil:
    cdef int damask = subject_of(action)
    cdef int index = loom_index(seat, damask)
    place_pair(&seat.overstock, &seat.looms[index], field(action, 3))
    spend(board, seat, mount_cost(action))
    seat.coins += mounting_coins(seat, damask)
    seat.due += fashion_favours(board, board.season, damask)
    retire_loom(board, seat, index)
    board.phase = EXTRA


cdef inline void steal(Board* board, Seat* thief, Seat* victim, int colour) noexcept nogil:
    cdef Cubes loot = victim.overstock & cubes(colour, 255)
    victim.overstock -= loot
    victim.due += 1
    thief.overstock += loot
    board.phase = EXTRA


cdef inline void refresh(Board* board, int column) noexcept nogil:
    cdef int height = board.slots // 2
    cdef int slot
    for slot in range(column * height, (column + 1) * height):
        if board.supply[slot] != NONE:
            toggle_damask(&board.damask_discards, board.supply[slot])
            empty_slot(board, slot)


cdef inline bint draw_loom(Board* board, Seat* seat, int damask) noexcept nogil:
    empty_slot(board, slot_of(board, damask))
    add_loom(seat, damask)
    if board.phase != DRAFT:
        board.phase = SECOND
        return False
    if board.turn:
        board.turn -= 1
    else:
        board.phase = START
    return True


cdef inline void give(Board* board, int damask) noexcept nogil:
    add_loom(&board.seats[GUILD], damask)
    if board.phase == OPENING:
        board.offer = NONE
        board.phase = START
    else:
        empty_slot(board, slot_of(board, damask))
        end_turn(board)


# Returns whether the seat's turn ends with this action.
cdef inline bint make_action(Board* board, Action action) noexcept nogil:
    cdef Seat* seat = &board.seats[board.mover]
    cdef int kind = kind_of(action), subject = subject_of(action), x = field(action, 0)
    cdef int index
    cdef Run run
    if kind == TAKE:
        run = find_run(board, subject, x)
        remove_run(board, &run)
        seat.overstock += run.cubes
        board.phase = SECOND
    elif kind == END:
        # An unused loom is all zeros, and nothing is placed on it.
        for index in range(LOOMS):
            place_pair(&seat.overstock, &seat.looms[index], field(action, index))
        end_turn(board)
        return True
    elif kind == DRAW:
        return draw_loom(board, seat, subject)
    elif kind == MOUNT:
        mount(board, seat, action)
    elif kind == STEAL:
        steal(board, seat, &board.seats[subject], x)
    elif kind == PLACE:
        index = loom_index(seat, subject)
        place_pair(
            &seat.overstock, &seat.looms[index], pair(1, 0) if x == DAMASK_COLOURS[subject][0] else pair(0, 1)
        )
    elif kind == REFRESH:
        spend(board, seat, favours(x, 1))
        refresh(board, subject)
    elif kind == SWAP:
        spend(board, seat, favours(x, 1) + favours(field(action, 1), 1) + favours(field(action, 2), 1))
        seat.coins += 1
    elif kind == DISCARD:
        spend(board, seat, favours(x, 1))
    elif kind == PASS:
        board.phase = SECOND
    elif kind == RELIEF:
        spend(board, seat, favours(x, 1) + favours(field(action, 1), 1))
        board.reliefs += 1
    elif kind == PAY:
        pay_tax(board)
        return True
    elif kind == KEEP:
        add_loom(seat, subject)
        board.offer = NONE
    else:
        give(board, subject)
        return True
    return False


cdef inline int seat_due(const Board* board) noexcept nogil:
    cdef int seat = 0
    while not board.seats[seat].due:
        seat += 1
    return seat


cdef inline void receive_favour(Board* board, int kind) noexcept nogil:
    cdef Seat* seat = &board.seats[seat_due(board)]
    if not board.pile_size:
        board.pile_size = favour_total(board.favour_discards)
        board.unseen += board.favour_discards
        board.favour_discards = 0
    board.pile_size -= 1
    seat.due -= 1
    seat.hand_size += 1
    if kind == HIDDEN_FAVOUR:
        seat.hidden += 1
    else:
        board.unseen -= favours(kind, 1)
        seat.favours += favours(kind, 1)


cdef inline void reveal_damask(Board* board, int damask) noexcept nogil:
    if not any_damask(&board.damask_bag):
        board.damask_bag = board.damask_discards
        memset(&board.damask_discards, 0, sizeof(DamaskSet))
    toggle_damask(&board.damask_bag, damask)
    if board.gaps:
        board.supply[slot_of(board, NONE)] = damask
        board.gaps -= 1
    else:
        board.offer = damask


cdef inline void reveal_fashion(Board* board, int tile) noexcept nogil:
    cdef uint8_t* row = &board.fashion_colours[0] if tile < COLOURS else &board.fashion_patterns[0]
    while row[0] != NONE:
        row += 1
    row[0] = tile if tile < COLOURS else tile - COLOURS


cdef inline void make_draw(Board* board, Action draw) noexcept nogil:
    cdef int kind = kind_of(draw)
    if kind == CUBE:
        add_to_wheel(board, field(draw, 0))
    elif kind == DAMASK:
        reveal_damask(board, subject_of(draw))
    elif kind == FAVOUR:
        receive_favour(board, field(draw, 0))
    else:
        reveal_fashion(board, field(draw, 0))


cdef inline bint make_move(Board* board, Action move) noexcept nogil:
    if board.mover == CHANCE:
        make_draw(board, move)
        return False
    return make_action(board, move)


cdef inline bint apply(void* state, Action move) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef bint turn_ended = make_move(board, move)
    # A relief can be a seat's last word in the tax, with its own turn next.
    cdef bint was_taxed = board.phase == TAX and board.mover != CHANCE
    settle(board)
    if CHECKED:
        check_invariants(board)
    return turn_ended or (was_taxed and board.phase != TAX)
