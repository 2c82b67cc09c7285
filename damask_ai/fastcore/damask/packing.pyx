"""Between a `Position` and a Board. The bags and the pile are whatever is nowhere else."""
from libc.stdint cimport uint64_t
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport (
    CUBE_ONES, cube_total, cubes, favour_total, favours, has_damask, nth_cube, nth_favour, toggle_damask,
)
from damask_ai.fastcore.damask.flow cimport is_guilds_turn, settle
from damask_ai.fastcore.damask.invariants cimport check_invariants
from damask_ai.fastcore.damask.pieces cimport add_loom, add_to_wheel, place_pair, record_mounted
from damask_ai.fastcore.damask.storage cimport as_board, as_bytes
from damask_ai.fastcore.damask.types cimport (
    CUBES_OF_A_COLOUR, DAMASKS, FIRST_NEEDED, GUILD, HIDDEN_FAVOUR, NONE, SECOND_NEEDED, TAX, Board, Cubes, DamaskSet,
    Favours, Loom, Seat, pair,
)
from damask_ai.fastcore.game cimport CHECKED

import functools

from damask_ai.fastcore.damask import position as plain


cdef inline int or_none(piece) except -1:
    return NONE if piece is None else piece


cdef inline object unless_none(int piece):
    return None if piece == NONE else piece


cdef Favours pack_favours(kinds) except? 0:
    cdef Favours heap = 0
    cdef int kind
    for kind in kinds:
        if kind != HIDDEN_FAVOUR:
            heap += favours(kind, 1)
    return heap


cdef int pack_seat(Board* board, Seat* seat, source) except -1:
    cdef int piece
    seat.coins = source.coins
    seat.due = source.due
    seat.favours = pack_favours(source.favours)
    seat.hand_size = len(source.favours)
    seat.hidden = seat.hand_size - favour_total(seat.favours)
    board.unseen -= seat.favours
    board.pile_size -= seat.hand_size
    for piece in source.overstock:
        seat.overstock += cubes(piece, 1)
    board.bag -= seat.overstock
    for loom in source.looms:
        add_loom(seat, loom.damask)
        place_pair(&board.bag, &seat.looms[seat.loom_count - 1], pair(loom.first, loom.second))
        toggle_damask(&board.damask_bag, loom.damask)
    seat.last_mounted = NONE
    for piece in source.mounted:
        record_mounted(board, seat, piece)
        toggle_damask(&board.damask_bag, piece)
    return 0


cdef int pack_options(Board* board, options) except -1:
    cdef int damask
    board.players = options.players
    board.seasons = options.seasons
    board.spokes = options.spokes
    board.passes = options.passes
    board.bag = CUBES_OF_A_COLOUR * CUBE_ONES
    board.unseen = pack_favours(options.favour_mix)
    board.pile_size = len(options.favour_mix)
    for damask in options.deck:
        toggle_damask(&board.damask_bag, damask)
    return 0


cdef int pack_table(Board* board, position) except -1:
    cdef int index, piece
    for index, (colour, pattern) in enumerate(position.fashion):
        board.fashion_colours[index] = or_none(colour)
        board.fashion_patterns[index] = or_none(pattern)
    for piece in position.wheel:
        add_to_wheel(board, piece)
    board.slots = len(position.supply)
    board.gaps = position.supply.count(None)
    for index, damask in enumerate(position.supply):
        board.supply[index] = or_none(damask)
    board.offer = or_none(position.offer)
    for damask in (*position.supply, position.offer, *position.damask_discards):
        if damask is not None:
            toggle_damask(&board.damask_bag, damask)
    for piece in position.damask_discards:
        toggle_damask(&board.damask_discards, piece)
    board.favour_discards = pack_favours(position.favour_discards)
    board.unseen -= board.favour_discards
    board.pile_size -= len(position.favour_discards)
    return 0


def pack(position):
    cdef Board board
    cdef int index
    memset(&board, 0, sizeof(Board))
    pack_options(&board, position.options)
    pack_table(&board, position)
    for index, seat in enumerate(position.seats):
        pack_seat(&board, &board.seats[index], seat)
    if position.guild is not None:
        pack_seat(&board, &board.seats[GUILD], position.guild)
        board.seats[GUILD].coins = 0
    board.phase = position.phase
    board.turn = GUILD if position.turn == plain.GUILD else position.turn
    board.season = position.season - 1
    board.to_spoke = position.to_spoke
    board.to_tax = position.to_tax
    if board.phase == TAX:
        board.taxing = position.taxing
        board.reliefs = position.reliefs
    settle(&board)
    if CHECKED:
        check_invariants(&board)
    return as_bytes(&board)


cdef list list_cubes(Cubes heap):
    return [nth_cube(heap, index) for index in range(cube_total(heap))]


cdef list list_favours(Favours heap):
    return [nth_favour(heap, index) for index in range(favour_total(heap))]


cdef list list_damasks(const DamaskSet* heap):
    cdef int damask
    return [damask for damask in range(DAMASKS) if has_damask(heap, damask)]


shared_loom = functools.cache(plain.Loom)


cdef object unpack_seat(const Board* board, const Seat* seat):
    cdef list mounted = [], looms = []
    cdef const Loom* loom
    cdef int index, damask = seat.last_mounted
    while damask != NONE:
        mounted.append(damask)
        damask = board.mounted_before[damask]
    mounted.reverse()
    for index in range(seat.loom_count):
        loom = &seat.looms[index]
        looms.append(shared_loom(loom.damask, FIRST_NEEDED - loom.lacks[0], SECOND_NEEDED - loom.lacks[1]))
    hand = list_favours(seat.favours) + [HIDDEN_FAVOUR] * seat.hidden
    return plain.Seat(seat.coins, seat.due, list_cubes(seat.overstock), looms, hand, mounted)


@functools.lru_cache(maxsize=64)
def shared_options(int players, int seasons, int spokes, int passes, uint64_t low, uint64_t high, Favours mix):
    cdef DamaskSet deck
    deck.words = [low, high]
    return plain.Options(players, seasons, spokes, passes, frozenset(list_damasks(&deck)), tuple(list_favours(mix)))


# A Board keeps no deck and no mix: they are all its pieces, wherever those are.
cdef object unpack_options(const Board* board):
    cdef Favours mix = board.unseen + board.favour_discards
    cdef DamaskSet deck = board.damask_bag
    cdef const Seat* seat
    cdef int index, loom, damask
    for index in range(2):
        deck.words[index] |= board.damask_discards.words[index]
    for index in range(board.slots + 1):
        damask = board.supply[index] if index < board.slots else board.offer
        if damask != NONE:
            toggle_damask(&deck, damask)
    for index in range(max(<int>board.players, 2)):
        seat = &board.seats[index]
        mix += seat.favours
        for loom in range(seat.loom_count):
            toggle_damask(&deck, seat.looms[loom].damask)
        damask = seat.last_mounted
        while damask != NONE:
            toggle_damask(&deck, damask)
            damask = board.mounted_before[damask]
    return shared_options(board.players, board.seasons, board.spokes, board.passes, deck.words[0], deck.words[1], mix)


def unpack(bytes data not None):
    cdef const Board* board = as_board(data)
    cdef int index
    seats = [unpack_seat(board, &board.seats[index]) for index in range(max(<int>board.players, 2))]
    return plain.Position(
        unpack_options(board),
        board.phase,
        [
            (unless_none(board.fashion_colours[index]), unless_none(board.fashion_patterns[index]))
            for index in range(board.seasons)
        ],
        board.season + 1,
        board.to_spoke,
        board.to_tax,
        [board.wheel[index] for index in range(board.wheel_size)],
        [unless_none(board.supply[index]) for index in range(board.slots)],
        plain.GUILD if is_guilds_turn(board) else board.turn,
        list_damasks(&board.damask_discards),
        list_favours(board.favour_discards),
        unless_none(board.offer),
        board.taxing,
        board.reliefs,
        seats[:board.players],
        seats[GUILD] if board.players == 1 else None,
    )
