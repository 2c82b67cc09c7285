# For the game's Python side.

cdef const Board* board_in(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError(f"a state of Shamash has {sizeof(Board)} bytes, not {len(data)}")
    return <const Board*><const char*>data


cdef list members(int mask):
    return [card for card in range(CARDS) if mask >> card & 1]


def code_of(int kind, int operand=0):
    return encode(kind, operand & 15, 0)


def decode(Action move):
    return plain.Move(kind_of(move), first_of(move), second_of(move), move & FACE_UP != 0)


def start(options):
    cdef Board board
    cdef int index
    memset(&board, 0, sizeof(Board))
    for index in range(CARDS):
        board.options.cards[index] = options.cards[index]._asdict()
    board.options.pays_last_played, board.options.needs_eight = options.pays_last_played, options.needs_eight
    board.options.keeps_facing, board.options.lighting_first = options.keeps_facing, options.lighting_first
    clear_table(&board, REFEREE)
    return (<char*>&board)[:sizeof(Board)]


cdef object plain_options(const Options* options):
    cdef dict card
    cards = []
    for index in range(CARDS):
        card = options.cards[index]
        cards.append(plain.Card(**card))
    return plain.Options(
        tuple(cards), options.pays_last_played != 0, options.needs_eight != 0, options.keeps_facing != 0,
        options.lighting_first,
    )


def unpack(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef const Public* shared = &board.shared
    cdef bint is_true = board.viewer == REFEREE
    cdef int slot, seat, index
    slots = [1 << board.layout.slots[slot] if is_true else board.memory.in_slot[slot] for slot in range(SLOTS)]
    plays = range(DRAFT_DEEDS, shared.deed_count)
    return plain.Position(
        options=plain_options(&board.options),
        viewer=None if is_true else board.viewer,
        stage=shared.stage,
        seat=shared.seat,
        slots=[members(cards) for cards in slots],
        face_up=[shared.face_up >> slot & 1 != 0 for slot in range(SLOTS)],
        hands=[members(board.layout.hands[seat]) for seat in range(SEATS)],
        hand_sizes=[shared.hand_sizes[seat] for seat in range(SEATS)],
        played=[
            [first_of(board.deeds[index]) for index in plays if doer(board, index) == seat] for seat in range(SEATS)
        ],
        total=shared.total,
        deeds=[decode(board.deeds[index]) for index in range(shared.deed_count)],
        chosen=decode(shared.chosen) if shared.chosen else None,
        to_deal=SLOTS - shared.dealt,
        to_see=board.memory.owed,
    )


def scores_in_parts(bytes data not None):
    return [score_parts(board_in(data), 0), score_parts(board_in(data), 1)]


def is_blind(bytes data not None):
    return mover(board_in(data)) >= 0 and mover_is_blind(board_in(data))
