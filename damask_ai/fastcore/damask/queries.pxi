# Facts that the words and the service need, so that no rule is written twice.

def run_of(bytes data not None, int index, bint anticlockwise):
    cdef const Board* board = as_board(data)
    cdef int taken, direction = board.wheel_size - 1 if anticlockwise else 1
    if not 0 <= index < board.wheel_size:
        raise ValueError(f"the wheel has no cube at index {index}")
    return [
        (index + taken * direction) % board.wheel_size
        for taken in range(find_run(board, index, anticlockwise).length)
    ]


def run_colours(bytes data not None, int index, bint anticlockwise):
    cdef const Board* board = as_board(data)
    cdef int place
    return [board.wheel[place] for place in run_of(data, index, anticlockwise)]


def overstock(bytes data not None, int seat):
    cdef const Board* board = as_board(data)
    if not 0 <= seat < board.players:
        raise ValueError(f"there is no seat index {seat}")
    return list_cubes(board.seats[seat].overstock)


def spoke_reached(bytes data not None):
    cdef const Board* board = as_board(data)
    return board.phase == REFILL, board.to_tax == 0


def guild_run(bytes data not None):
    cdef const Board* board = as_board(data)
    if board.players > 1 or not board.seats[GUILD].loom_count or not board.wheel_size:
        return []
    return run_of(data, guilds_run(board).start, False)


def mounting_gain(bytes data not None, int damask):
    cdef const Board* board = as_board(data)
    if board.mover < 0 or not 0 <= damask < DAMASKS:
        raise ValueError("no seat can mount that now")
    return mounting_coins(&board.seats[board.mover], damask), fashion_favours(board, board.season, damask)


def scores_in_parts(bytes data not None):
    cdef const Board* board = as_board(data)
    return [score_parts(board, &board.seats[seat]) for seat in range(board.players)]


def owed_draws(bytes data not None):
    cdef const Board* board = as_board(data)
    cdef Board ahead = board[0]
    cdef Dealer dealer
    cdef int count = 0
    if board.mover != CHANCE:
        raise ValueError("no draw is owed")
    # How many are owed never depends on what is drawn, so any deal counts them.
    seed_dealer(&dealer, 0)
    recipient = seat_due(board) if board.owed == FAVOUR else None
    while ahead.mover == CHANCE and ahead.owed == board.owed:
        if board.owed == FAVOUR and seat_due(&ahead) != recipient:
            break
        make_draw(&ahead, sample_draw(&ahead, &dealer))
        count += 1
        if step(&ahead) != WAITING:
            break
    return Kind(board.owed), count, recipient


def trace(bytes data not None, Action move):
    cdef Board board
    cdef Step happened = NEXT_PHASE
    memcpy(&board, as_board(data), sizeof(Board))
    make_move(&board, move)
    steps = []
    while happened != WAITING:
        before = as_bytes(&board)
        happened = step(&board)
        steps.append((<int>happened, before))
    return steps


def mover_is_blind(bytes data not None):
    cdef const Board* board = as_board(data)
    return board.mover >= 0 and board.seats[board.mover].hidden > 0
