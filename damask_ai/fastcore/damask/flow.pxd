# Who moves, and all that happens by itself: the end of a turn, the tax and the Guild.
from damask_ai.fastcore.damask.counts cimport any_damask, colour_count
from damask_ai.fastcore.damask.pieces cimport Run, find_run, fitting_pair, place_pair, remove_run, retire_loom
from damask_ai.fastcore.damask.types cimport (
    CUBE, DAMASK, DAMASK_COLOURS, DRAFT, FASHION, FAVOUR, FULL_WHEEL, GIVING, GUILD, GUILD_PAYMENT, GUILD_TURN,
    HAND_LIMIT, LAPSE, NEXT_PHASE, NONE, OPENING, OVER, REFILL, RELIEFS, SETUP, START, TAX, TAX_PAYMENT, WAITING, Board,
    Kind, Loom, Seat, Step,
)
from damask_ai.fastcore.game cimport CHANCE, NOBODY


cdef inline bint is_guilds_turn(const Board* board) noexcept nogil:
    return board.turn == board.players


cdef inline void begin_next_turn(Board* board) noexcept nogil:
    board.turn = board.turn + 1 if board.turn + 1 < max(<int>board.players, 2) else 0
    board.phase = START


# Whether the turn, if it ended now, would leave the arm at or past an ornate spoke.
cdef inline bint reaches_spoke(const Board* board) noexcept nogil:
    return board.to_spoke <= 0 or board.wheel_size == 0


cdef inline bint is_last_pass(const Board* board) noexcept nogil:
    return board.to_tax == 1 and board.season + 1 == board.seasons


cdef inline void end_turn(Board* board) noexcept nogil:
    if reaches_spoke(board):
        board.to_spoke = min(<int>board.to_spoke, 0) + board.spokes
        board.to_tax -= 1
        board.phase = REFILL
    else:
        begin_next_turn(board)


cdef inline int first_taxed(const Board* board) noexcept nogil:
    return 0 if board.players == 1 else board.turn


cdef inline int tax_owed(const Board* board) noexcept nogil:
    return max(0, colour_count(board.seats[board.taxing].overstock) - board.reliefs)


cdef inline void pay_tax(Board* board) noexcept nogil:
    cdef Seat* seat = &board.seats[board.taxing]
    seat.coins = max(0, seat.coins - tax_owed(board))
    board.reliefs = 0
    board.taxing = board.taxing + 1 if board.taxing + 1 < board.players else 0
    if board.taxing != first_taxed(board):
        return
    board.taxing = 0
    if board.season + 1 == board.seasons:
        board.phase = OVER
    else:
        board.season += 1
        board.to_tax = board.passes
        begin_next_turn(board)


# The Guild has a loom, and the wheel has a cube.
cdef inline Run guilds_run(const Board* board) noexcept nogil:
    cdef const Loom* loom = &board.seats[GUILD].looms[0]
    cdef int index
    cdef int needed = (
        (loom.lacks[0] > 0) << DAMASK_COLOURS[loom.damask][0]
        | (loom.lacks[1] > 0) << DAMASK_COLOURS[loom.damask][1]
    )
    for index in range(board.wheel_size):
        if needed >> board.wheel[index] & 1:
            return find_run(board, index, False)
    return find_run(board, 0, False)


# Moves that run from the wheel to the Guild's loom. Returns it with only the cubes that did not fit.
cdef inline Run take_for_guild(Board* board) noexcept nogil:
    cdef Loom* loom = &board.seats[GUILD].looms[0]
    cdef Run run = guilds_run(board)
    remove_run(board, &run)
    place_pair(&run.cubes, loom, fitting_pair(run.cubes, loom))
    return run


cdef inline void play_guild(Board* board) noexcept nogil:
    cdef Seat* guild = &board.seats[GUILD]
    cdef Loom* loom = &guild.looms[0]
    cdef Run run
    if guild.loom_count and board.wheel_size:
        run = take_for_guild(board)
        board.bag += run.cubes
        if loom.lacks[0] + loom.lacks[1] == 0:
            retire_loom(board, guild, 0)
            board.seats[0].coins += GUILD_PAYMENT
            board.seats[0].due += 1
    end_turn(board)


cdef inline Step await_seat(Board* board, int seat) noexcept nogil:
    board.mover = seat
    board.owed = 0
    return WAITING


cdef inline Step await_draw(Board* board, Kind kind) noexcept nogil:
    board.mover = CHANCE
    board.owed = kind
    return WAITING


cdef inline Step step_setup(Board* board) noexcept nogil:
    if board.fashion_patterns[board.seasons - 1] == NONE:
        return await_draw(board, FASHION)
    if board.wheel_size < FULL_WHEEL:
        return await_draw(board, CUBE)
    if board.gaps:
        return await_draw(board, DAMASK)
    board.phase = OPENING if board.players == 1 else DRAFT
    board.turn = board.players - 1
    return NEXT_PHASE


cdef inline Step step_guild(Board* board) noexcept nogil:
    if board.seats[GUILD].loom_count or board.gaps == board.slots:
        play_guild(board)
        return GUILD_TURN
    board.phase = GIVING
    return await_seat(board, 0)


cdef inline Step step_refill(Board* board) noexcept nogil:
    if board.wheel_size < FULL_WHEEL and board.bag:
        return await_draw(board, CUBE)
    if board.to_tax:
        begin_next_turn(board)
    else:
        board.phase = TAX
        board.taxing = first_taxed(board)
    return NEXT_PHASE


cdef inline Step step_tax(Board* board) noexcept nogil:
    if tax_owed(board) and board.seats[board.taxing].hand_size >= 2 and board.reliefs < RELIEFS:
        return await_seat(board, board.taxing)
    pay_tax(board)
    return TAX_PAYMENT


cdef inline Step step_phase(Board* board) noexcept nogil:
    if board.phase == REFILL:
        return step_refill(board)
    if board.phase == TAX:
        return step_tax(board)
    if board.phase == OVER:
        return await_seat(board, NOBODY)
    if board.phase == SETUP:
        return step_setup(board)
    if board.phase == OPENING and board.offer == NONE:
        return await_draw(board, DAMASK)
    if is_guilds_turn(board):
        return step_guild(board)
    return await_seat(board, board.turn)


# Does the next thing that needs no move. If there is none, it notes who is awaited.
cdef inline Step step(Board* board) noexcept nogil:
    cdef int seat
    for seat in range(board.players):
        if board.seats[seat].due:
            if board.pile_size or board.favour_discards:
                return await_draw(board, FAVOUR)
            board.seats[seat].due = 0
            return LAPSE
    for seat in range(board.players):
        if board.seats[seat].hand_size > HAND_LIMIT:
            return await_seat(board, seat)
    if (
        board.gaps and DRAFT < board.phase < OVER
        and (any_damask(&board.damask_bag) or any_damask(&board.damask_discards))
    ):
        return await_draw(board, DAMASK)
    return step_phase(board)


cdef inline void settle(Board* board) noexcept nogil:
    while step(board) != WAITING:
        pass
