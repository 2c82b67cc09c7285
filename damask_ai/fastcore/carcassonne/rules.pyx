"""Carcassonne for the search and for Python.

The rules are inline functions in the modules beside this one, so they compile as one unit and inline into playouts.
"""
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.carcassonne.action_features cimport action_features, count_action_features
from damask_ai.fastcore.carcassonne.features cimport features, lay_out_features
from damask_ai.fastcore.carcassonne.joining cimport is_complete, lay_tile, terrain_of
from damask_ai.fastcore.carcassonne.judging cimport greedy_value, judge
from damask_ai.fastcore.carcassonne.legal cimport add_legal_pieces, legal_actions, search_actions, unfold
from damask_ai.fastcore.carcassonne.moves cimport (
    apply, chance_outcomes, deal, mover, playout, put_piece, sample_draw, seat_count, take_from_bag,
)
from damask_ai.fastcore.carcassonne.scoring cimport (
    GOODS_PART, MOST_COMPLETED, MOST_HELD, Scores, extent, goods_on, leaders_of, list_completed, list_held, payment,
    piece_in, score, settled, strength_of,
)
from damask_ai.fastcore.carcassonne.sets cimport insert
from damask_ai.fastcore.carcassonne.tables cimport LAYOUTS
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BIG_SLOT, BOOSTED, BUILDER, CHOOSING_PIECE, CITY, CLOISTER, FIELD, FOLLOWER, GOODS, KINDS, PIECES, PIG,
    PLACING, ROAD, SEATS, SHIELD_SHIFT, SLOTS, TERRAINS, TILE_SEGMENTS, Board, Feature, Seat, Tile,
)
from damask_ai.fastcore.game cimport MAX_ACTIONS, Action, ActionList, Rules, action_list, export_rules
from damask_ai.fastcore.no_secrets cimport allows_unlisted, determinize, hide, observe

from damask_ai.fastcore.carcassonne import position as plain
from damask_ai.fastcore.carcassonne import tiles


cdef int set_up(
    Board* board, int players, bint inns_cathedrals, bint traders_builders, int small_city_points, bint farmers,
    int followers,
) except -1:
    cdef int number, seat
    memset(board, 0, sizeof(Board))
    board.players, board.small_city_points, board.followers = players, small_city_points, followers
    board.inns_cathedrals, board.traders_builders, board.farmers = inns_cathedrals, traders_builders, farmers
    for seat in range(players):
        board.seats[seat].supply[FOLLOWER] = followers
        board.seats[seat].supply[BIG] = inns_cathedrals
        board.seats[seat].supply[BUILDER] = board.seats[seat].supply[PIG] = traders_builders
    for number, kind in enumerate(tiles.KINDS):
        for _ in range(kind.copies if (True, inns_cathedrals, traders_builders)[kind.box] else 0):
            insert(&board.in_bag, LAYOUTS[number].first_copy + board.bag[number])
            board.bag[number] += 1
            board.bag_size += 1
    take_from_bag(board, tiles.START_KIND)
    board.space_count = 1
    lay_tile(board, &board.spaces[0], 4 * tiles.START_KIND)
    return 0


def start(options):
    cdef Board board
    if not (2 <= options.players <= SEATS and 1 <= options.followers <= BIG_SLOT):
        raise ValueError(f"these options are out of range: {options}")
    set_up(
        &board, options.players, options.inns_cathedrals, options.traders_builders, options.small_city_points,
        options.farmers, options.followers,
    )
    return (<const char*>&board)[:sizeof(Board)]


cdef const Board* board_in(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError("the state is not one of Carcassonne")
    return <const Board*><const char*>data


cdef list standing_pieces(const Board* board, list laid):
    cdef int seat, slot, segment, tile
    pieces = []
    for seat in range(board.players):
        for slot in range(SLOTS):
            segment, tile = board.seats[seat].slots[slot] - 1, board.tile_count - 1
            if segment >= 0:
                while board.tiles[tile].first > segment:
                    tile -= 1
                piece = plain.Piece(piece_in(slot))
                pieces.append(plain.Standing(seat, piece, laid[tile], segment - board.tiles[tile].first))
    return pieces


cdef object plain_seat(const Seat* seat):
    supply = {plain.Piece(piece): seat.supply[piece] for piece in range(FOLLOWER, PIECES)}
    points = sum([seat.points[terrain] for terrain in range(TERRAINS)])
    return plain.Seat(points, supply, [seat.goods[good] for good in range(GOODS)])


def unpack(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef Tile tile
    cdef int index
    laid = []
    for index in range(board.tile_count):
        tile = board.tiles[index]
        laid.append(plain.Tile(tile.x, tile.y, tiles.KINDS[tile.face >> 2], tile.face & 3))
    return plain.Position(
        options=plain.Options(
            board.players, board.inns_cathedrals != 0, board.traders_builders != 0, board.small_city_points,
            board.farmers != 0, board.followers,
        ),
        tiles=laid,
        pieces=standing_pieces(board, laid),
        seats=[plain_seat(&board.seats[index]) for index in range(board.players)],
        bag=[board.bag[index] for index in range(KINDS)],
        seat=board.seat,
        drawn=tiles.KINDS[board.drawn] if board.phase == PLACING else None,
        awaits_piece=board.phase == CHOOSING_PIECE,
        is_second_tile=board.is_second_tile != 0,
    )


cdef object plain_feature(const Board* board, int name):
    cdef const Feature* feature = &board.features[name]
    cdef int index, leaders = leaders_of(feature.strengths)
    return plain.Feature(
        terrain=tiles.Terrain(terrain_of(feature)),
        size=extent(board, feature) - (feature.marks >> SHIELD_SHIFT),
        is_complete=is_complete(feature),
        boosted=feature.flags & BOOSTED != 0,
        goods=[goods_on(feature, index) for index in range(GOODS)],
        strengths=[strength_of(feature.strengths, index) for index in range(board.players)],
        payments={index: payment(board, name, index) for index in range(board.players) if leaders >> index & 1},
    )


def newest_features(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef int index, first = board.tiles[board.tile_count - 1].first
    return [plain_feature(board, board.roots[index]) for index in range(first, board.segment_count)]


def held_features(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef uint16_t names[MOST_HELD]
    cdef int index
    return [plain_feature(board, names[index]) for index in range(list_held(board, names))]


def completed_features(bytes data not None, Action action):
    cdef Board board = board_in(data)[0]
    cdef uint16_t names[MOST_COMPLETED]
    cdef Action items[1 + 2 * TILE_SEGMENTS]
    cdef ActionList pieces = action_list(items, 1 + 2 * TILE_SEGMENTS)
    cdef int index
    if board.phase == CHOOSING_PIECE:
        add_legal_pieces(&board, &pieces)
    if action not in [items[index] for index in range(pieces.count)]:
        raise ValueError(f"{action:#x} is not a legal choice of piece")
    put_piece(&board, action)
    return [plain_feature(&board, names[index]) for index in range(list_completed(&board, names))]


def scores_in_parts(bytes data not None):
    cdef Board spare
    cdef const Board* board = settled(board_in(data), &spare)
    cdef Scores scores
    cdef int seat
    score(board, &scores)
    headings = {"cities": CITY, "roads": ROAD, "cloisters": CLOISTER}
    headings |= {"fields": FIELD} if board.farmers else {}
    headings |= {"goods": GOODS_PART} if board.traders_builders else {}
    return [{name: scores.parts[seat][<int>part] for name, part in headings.items()} for seat in range(board.players)]


# Numbers the network's features, by describing the start of a game.
cdef int count_features(Rules* rules) except -1:
    cdef Board board
    set_up(&board, 2, False, False, 2, True, 7)
    rules.feature_count = lay_out_features(&board)
    rules.action_feature_count = count_action_features(&board)
    return 0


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
# Nothing is private, since the state holds no order of the bag.
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout
rules.features = features
rules.action_features = action_features
rules.max_actions = MAX_ACTIONS
rules.feature_version = 1
rules.point_scale = 20
count_features(&rules)
RULES = export_rules(&rules)
