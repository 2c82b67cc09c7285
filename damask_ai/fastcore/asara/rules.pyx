"""Asara for the search and for Python.

The rules are inline functions in the modules beside this one, so they compile as one unit and inline into playouts.
"""
from libc.stdint cimport uint8_t
from libc.string cimport memset

from damask_ai.fastcore.asara.action_features cimport action_features, count_action_features
from damask_ai.fastcore.asara.building cimport Parts, first_tower, parts_of, usable_counts
from damask_ai.fastcore.asara.choices cimport search_actions, unfold
from damask_ai.fastcore.asara.dealing cimport chance_outcomes, deal, sample_draw
from damask_ai.fastcore.asara.features cimport FEATURE_VERSION, count_features, features
from damask_ai.fastcore.asara.flow cimport apply, mover, seat_count, set_up
from damask_ai.fastcore.asara.legal cimport allows_unlisted, is_open, legal_actions
from damask_ai.fastcore.asara.playout cimport playout
from damask_ai.fastcore.asara.scoring cimport (
    COINS_A_POINT, CONTESTS, MOST_TOWERS_PRIZE, Prizes, first_prize, greedy_value, hold_contests, judge,
)
from damask_ai.fastcore.asara.types cimport (
    ANY_COLOUR, AREAS, BANK_SPACES, BUYERS_OF_COLOUR, COFFER, COLOURS, LONGEST_LIST, MARKET_SPACES, NO_BUYER, ONLOOKER,
    PER_SHAPE, PLOTS, PRICES, REFEREE, SECTIONS, SHAPES, SPY_COSTS, UNKNOWN, WINDOW, Board, Options, Seat, Tower,
    encode, first_of, kind_of, second_of, section_of, sees_hand, shape_at, shape_of, third_of,
)
from damask_ai.fastcore.asara.views cimport can_fill_hands, count_among, determinize, hide, observe
from damask_ai.fastcore.game cimport Action, Rules, export_rules

from damask_ai.fastcore.asara import position as plain
from damask_ai.fastcore.asara import types


cdef const Board* board_in(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError(f"a state of Asara has {sizeof(Board)} bytes, not {len(data)}")
    return <const Board*><const char*>data


def code_of(int kind, int first, int second=0, int third=0):
    return encode(kind & 15, first & 63, second & 63, third & 63)


def decode(Action move):
    return plain.Move(kind_of(move), first_of(move), second_of(move), third_of(move))


# Clears the board, but for its options.
cdef void pack_options(Board* board, options) except *:
    cdef int index
    memset(board, 0, sizeof(Board))
    board.options.players, board.options.free_pairs = options.players, options.free_pairs
    board.options.market_size, board.options.bank_count = options.market_size, len(options.bank_spaces)
    board.options.tallest[0], board.options.tallest[1] = options.tallest_points
    for index in range(SHAPES):
        board.options.gold_mix[index] = options.gold_mix[index]
    for index, coins in enumerate(options.bank_spaces[:BANK_SPACES]):
        board.options.bank[index] = coins


def start(options):
    cdef Board board
    pack_options(&board, options)
    board.viewer = REFEREE
    set_up(&board)
    return (<char*>&board)[:sizeof(Board)]


# Counts the pieces that are below `stop`, which leaves out the buyers that are unknown.
cdef void tally(uint8_t* counts, pieces, int stop) except *:
    cdef int piece
    for piece in pieces:
        if 0 <= piece < stop:
            counts[piece] += 1


cdef void pack_tower(Board* board, int index, given) except *:
    cdef Seat* seat = &board.seats[index]
    cdef Tower* tower = &board.towers[board.tower_count]
    cdef int section
    base, *middles, turret = given.sections
    tower.seat, tower.colour = index, given.colour
    for section in [base, turret, *middles]:
        tower.windows |= (shape_of(section) == WINDOW) << tower.height
        tower.gold |= (section & 1) << tower.height
        tower.height += 1
        seat.gold += section & 1
    seat.heights[tower.colour] = max(<int>seat.heights[tower.colour], <int>tower.height)
    seat.tower_count += 1
    board.tower_count += 1


cdef void pack_seat(Board* board, int index, given) except *:
    cdef Seat* seat = &board.seats[index]
    cdef int colour
    seat.coins, seat.prestige = given.coins, given.prestige
    seat.hand_size, seat.face_down_count = len(given.hand), len(given.face_down)
    tally(seat.stock, given.stock, SECTIONS)
    tally(seat.hand, given.hand, COLOURS)
    tally(seat.face_down, given.face_down, COLOURS)
    for colour in given.lacks:
        seat.lacks |= 1 << colour
    for colour in range(COLOURS):
        board.face_up[colour] -= seat.hand[colour] + seat.face_down[colour]
    for tower in given.towers:
        pack_tower(board, index, tower)


cdef void pack_spaces(Board* board, int area, visitors) except *:
    cdef int space
    for space, visitor in enumerate(visitors):
        if visitor:
            board.taken[area] |= 1 << space
            board.paired[area] |= <int>visitor.is_pair << space
            board.senders[area][space] = visitor.seat


def pack(position):
    cdef Board board
    cdef int index
    pack_options(&board, position.options)
    board.viewer = REFEREE if position.viewer is None else position.viewer
    board.year, board.phase, board.turn, board.patron = position.year, position.phase, position.turn, position.patron
    board.area, board.sent_pair, board.to_build = position.area, position.sent_pair, position.to_build
    for index in range(COLOURS):
        board.unseen[index] = position.unseen[index]
        board.face_up[index] = BUYERS_OF_COLOUR - board.unseen[index]
    for index in range(board.options.players):
        pack_seat(&board, index, position.seats[index])
    for index in range(SHAPES):
        tally(board.shown, position.markets[index], SECTIONS)
        tally(board.piled, position.piles[index], SECTIONS)
        board.shown_count[index], board.piled_count[index] = len(position.markets[index]), len(position.piles[index])
    for index in range(AREAS):
        board.colours[index] = NO_BUYER if position.colours[index] is None else position.colours[index]
    for index in range(AREAS - 1):
        pack_spaces(&board, index, position.spaces[index])
    board.taken[<int>COFFER] = position.in_coffer
    return (<char*>&board)[:sizeof(Board)]


# Each index from `first` up to `stop`, as often as it is counted.
cdef list spelled_out(const uint8_t* counts, int first, int stop):
    return [index for index in range(first, stop) for _ in range(counts[index])]


cdef list buyers_in(const uint8_t* known, int size):
    return spelled_out(known, 0, COLOURS) + [UNKNOWN] * (size - count_among(known, ANY_COLOUR))


cdef list by_shape(const uint8_t* counts):
    return [spelled_out(counts, shape * PER_SHAPE, (shape + 1) * PER_SHAPE) for shape in range(SHAPES)]


cdef object plain_tower(const Tower* tower):
    cdef int level
    sections = [
        section_of(shape_at(tower, level), tower.colour, tower.gold >> level & 1) for level in range(tower.height)
    ]
    return plain.Tower(tower.colour, [sections[0], *sections[2:], sections[1]])


cdef object plain_seat(const Board* board, int index):
    cdef const Seat* seat = &board.seats[index]
    cdef int number, colour
    return plain.Seat(
        coins=seat.coins,
        prestige=seat.prestige,
        stock=spelled_out(seat.stock, 0, SECTIONS),
        towers=[plain_tower(&board.towers[first_tower(board, index) + number]) for number in range(seat.tower_count)],
        hand=buyers_in(seat.hand, seat.hand_size),
        face_down=buyers_in(seat.face_down, seat.face_down_count),
        lacks=[colour for colour in range(COLOURS) if seat.lacks >> colour & 1],
    )


cdef list plain_spaces(const Board* board, int area):
    cdef int space, count = ([MARKET_SPACES] * SHAPES + [PLOTS, board.options.bank_count, 2, 1])[area]
    return [
        plain.Visitor(board.senders[area][space], board.paired[area] >> space & 1 != 0)
        if board.taken[area] >> space & 1 else None
        for space in range(count)
    ]


def unpack(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef const Options* options = &board.options
    cdef int index
    return plain.Position(
        options=plain.Options(
            options.players, options.free_pairs != 0, tuple(options.tallest[:2]),
            tuple(options.bank[:options.bank_count]), tuple(options.gold_mix[:SHAPES]), options.market_size,
        ),
        viewer=None if board.viewer == REFEREE else board.viewer,
        year=board.year,
        phase=board.phase,
        turn=board.turn,
        patron=board.patron,
        area=board.area,
        sent_pair=board.sent_pair != 0,
        to_build=board.to_build,
        seats=[plain_seat(board, index) for index in range(options.players)],
        markets=by_shape(board.shown),
        piles=by_shape(board.piled),
        colours=[None if board.colours[index] == NO_BUYER else board.colours[index] for index in range(AREAS)],
        spaces=[plain_spaces(board, index) for index in range(AREAS - 1)],
        in_coffer=board.taken[<int>COFFER],
        unseen=list(board.unseen[:COLOURS]),
    )


def scores_in_parts(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef Prizes prizes
    cdef int seat, contest
    hold_contests(board, &prizes)
    return [
        [board.seats[seat].prestige]
        + [prizes.won[seat][contest] for contest in range(CONTESTS)]
        + [board.seats[seat].coins // COINS_A_POINT]
        for seat in range(board.options.players)
    ]


def usable_sections(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef Parts parts = parts_of(&board.seats[board.turn])
    return [count for count in range(1, PLOTS + 1) if usable_counts(&parts) >> count & 1]


def open_areas(bytes data not None):
    cdef const Board* board = board_in(data)
    return [area for area in range(AREAS) if is_open(board, &board.seats[board.turn], area)]


def can_be_dealt(bytes data not None):
    return can_fill_hands(board_in(data))


def is_blind(bytes data not None):
    cdef const Board* board = board_in(data)
    return mover(board) >= 0 and not sees_hand(board, board.turn)


# What the search knows of the game.
cdef Rules rules
rules.state_size = sizeof(Board)
rules.seat_count = seat_count
rules.mover = mover
rules.legal_actions = legal_actions
rules.chance_outcomes = chance_outcomes
rules.allows_unlisted = allows_unlisted
rules.search_actions = search_actions
rules.unfold = unfold
rules.apply = apply
rules.sample_draw = sample_draw
rules.deal = deal
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout
rules.features = features
rules.action_features = action_features
rules.max_actions = LONGEST_LIST
rules.hides_actions = True
rules.feature_version = FEATURE_VERSION
rules.point_scale = 12
rules.feature_count = count_features()
rules.action_feature_count = count_action_features()
RULES = export_rules(&rules)

Area, Kind, Phase = types.Area, types.Kind, types.Phase
UNKNOWN_BUYER = UNKNOWN
NO_SECOND_BUYER = NO_BUYER
ONLOOKERS_VIEW = ONLOOKER
SECTION_PRICES = tuple([PRICES[colour] for colour in range(COLOURS)])
BRIBES = (SPY_COSTS[0], SPY_COSTS[1])
BUYERS_OF_A_COLOUR = BUYERS_OF_COLOUR
SPACES_IN_A_MARKET = MARKET_SPACES
COINS_FOR_A_POINT = COINS_A_POINT
COLOUR_PRIZES = tuple([(first_prize(colour), first_prize(colour) // 2) for colour in range(COLOURS)])
MOST_TOWERS_PRIZES = (MOST_TOWERS_PRIZE, MOST_TOWERS_PRIZE // 2)
