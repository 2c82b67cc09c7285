"""Carcassonne for the search and for Python.

The rules are inline functions in the modules beside this one, so they compile as one unit and inline into playouts.
"""
from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memset

from damask_ai.fastcore.carcassonne.action_features cimport action_features, count_action_features
from damask_ai.fastcore.carcassonne.features cimport count_grown_features, features, grown_features, lay_out_features
from damask_ai.fastcore.carcassonne.joining cimport is_complete, lay_tile, space_at, terrain_of
from damask_ai.fastcore.carcassonne.judging cimport greedy_value, judge
from damask_ai.fastcore.carcassonne.legal cimport add_legal_pieces, legal_actions, search_actions, unfold
from damask_ai.fastcore.carcassonne.moves cimport (
    apply, await_draw, chance_outcomes, deal, draw_tile, mover, place_drawn, playout, put_piece, sample_draw,
    seat_count, take_from_bag,
)
from damask_ai.fastcore.carcassonne.scoring cimport (
    GOODS_PART, MOST_COMPLETED, MOST_HELD, Scores, extent, goods_on, leaders_of, list_completed, list_held, payment,
    piece_in, points_of, score, settled, strength_of,
)
from damask_ai.fastcore.carcassonne.sets cimport insert
from damask_ai.fastcore.carcassonne.tables cimport LAYOUTS
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BIG_SLOT, BOOSTED, BUILDER, CHOOSING_PIECE, CITY, CLOISTER, FEATURES, FIELD, FOLLOWER, GOODS, KINDS, ORIGIN,
    PIECES, PIG, PLACING, ROAD, SEATS, SEGMENTS, SHIELD_SHIFT, SLOTS, TERRAINS, TILE_SEGMENTS, UNSORTED, Board, Feature,
    Seat, Space, Tile,
)
from damask_ai.fastcore.game cimport MAX_ACTIONS, Action, ActionList, Rules, action_list, export_rules
from damask_ai.fastcore.no_secrets cimport allows_unlisted, determinize, hide, observe

from damask_ai.fastcore.carcassonne import position as plain
from damask_ai.fastcore.carcassonne import tiles

cdef tuple PLAIN_PIECES = (None, *plain.Piece)
cdef tuple PLAIN_TERRAINS = tuple(tiles.Terrain)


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


cdef int take_copy(Board* board, kind) except -1:
    cdef int number = tiles.KIND_NUMBERS[kind.name]
    if not board.bag[number]:
        raise ValueError(f"no tile {kind.name} is left")
    return number


cdef int lay_given(Board* board, tile) except -1:
    cdef int kind = take_copy(board, tile.kind), rotation = tile.rotation
    cdef Space* space = space_at(board, tile.x, tile.y)
    if space == NULL or not 0 <= rotation < 4 or not LAYOUTS[kind].rotations[space.pattern] >> rotation & 1:
        raise ValueError(f"tile {tile.kind.name} does not fit at {tile.x} {tile.y}")
    draw_tile(board, kind)
    place_drawn(board, space, rotation)
    return 0


cdef int stand_given(Board* board, standing, int slot, int tile) except -1:
    cdef int seat = standing.seat, piece = standing.piece, segment = standing.segment
    if not (
        0 <= seat < board.players and 0 <= slot < SLOTS and piece_in(slot) == piece and board.seats[seat].supply[piece]
        and not board.seats[seat].slots[slot] and tile < board.tile_count
        and 0 <= segment < LAYOUTS[board.tiles[tile].face >> 2].count
    ):
        raise ValueError(f"this piece cannot stand: {standing}")
    segment += board.tiles[tile].first
    board.seats[seat].slots[slot] = segment + 1
    board.seats[seat].supply[piece] -= 1
    board.features[board.roots[segment]].strengths += ((piece == FOLLOWER) + 2 * (piece == BIG)) << 4 * seat
    return 0


# Counts the cities that the newest tile completes as such, and scores nothing.
cdef void note_completed(Board* board) noexcept:
    cdef uint16_t names[MOST_COMPLETED]
    cdef int index
    for index in range(list_completed(board, names)):
        if terrain_of(&board.features[names[index]]) == CITY:
            insert(&board.completed, names[index])


# Lays the tiles again in their order, which gives every feature and space the place that play gave it.
def pack(position):
    cdef bytes first = start(position.options)
    cdef Board board = board_in(first)[0]
    cdef int index, number
    if not 0 <= position.seat < board.players:
        raise ValueError(f"there is no seat index {position.seat}")
    board.seat, board.is_second_tile = position.seat, position.is_second_tile
    for tile in position.tiles[1:len(position.tiles) - position.awaits_piece]:
        lay_given(&board, tile)
        note_completed(&board)
    for standing, slot in zip(position.pieces, position.slots, strict=True):
        stand_given(&board, standing, slot, position.tiles.index(standing.tile))
    for number in range(board.players):
        for index in range(TERRAINS):
            board.seats[number].points[index] = position.seats[number].paid[index]
        for index in range(GOODS):
            board.seats[number].goods[index] = position.seats[number].goods[index]
    if position.awaits_piece:
        lay_given(&board, position.tiles[-1])
    elif position.drawn:
        draw_tile(&board, take_copy(&board, position.drawn))
    for number in range(KINDS):
        for _ in range(board.bag[number] - max(0, position.bag[number])):
            take_from_bag(&board, number)
    if not (position.awaits_piece or board.phase == PLACING):
        await_draw(&board)
    return (<const char*>&board)[:sizeof(Board)]


cdef const Board* board_in(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError("the state is not one of Carcassonne")
    return <const Board*><const char*>data


cdef tuple standing_pieces(const Board* board, list laid):
    cdef int seat, slot, segment, tile
    pieces, slots = [], []
    for seat in range(board.players):
        for slot in range(SLOTS):
            segment, tile = board.seats[seat].slots[slot] - 1, board.tile_count - 1
            if segment >= 0:
                while board.tiles[tile].first > segment:
                    tile -= 1
                piece = PLAIN_PIECES[piece_in(slot)]
                pieces.append(plain.Standing(seat, piece, laid[tile], segment - board.tiles[tile].first))
                slots.append(slot)
    return pieces, slots


cdef object plain_seat(const Seat* seat):
    supply = {PLAIN_PIECES[piece]: seat.supply[piece] for piece in range(FOLLOWER, PIECES)}
    paid = [seat.points[terrain] for terrain in range(TERRAINS)]
    return plain.Seat(sum(paid), supply, [seat.goods[good] for good in range(GOODS)], paid)


# Without the Python code of a named tuple's constructor, which would be most of the cost of `unpack`.
cdef object plain_tile(const Tile* tile):
    return tuple.__new__(plain.Tile, (tile.x, tile.y, tiles.KINDS[tile.face >> 2], tile.face & 3))


def unpack(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef int index
    laid = [plain_tile(&board.tiles[index]) for index in range(board.tile_count)]
    pieces, slots = standing_pieces(board, laid)
    return plain.Position(
        options=plain.Options(
            board.players, board.inns_cathedrals != 0, board.traders_builders != 0, board.small_city_points,
            board.farmers != 0, board.followers,
        ),
        tiles=laid,
        pieces=pieces,
        slots=slots,
        seats=[plain_seat(&board.seats[index]) for index in range(board.players)],
        bag=[board.bag[index] for index in range(KINDS)],
        seat=board.seat,
        drawn=tiles.KINDS[board.drawn] if board.phase == PLACING else None,
        awaits_piece=board.phase == CHOOSING_PIECE,
        is_second_tile=board.is_second_tile != 0,
    )


def tile_in_play(bytes data not None):
    cdef const Board* board = board_in(data)
    drawn = tiles.KINDS[board.drawn] if board.phase == PLACING else None
    return drawn, plain_tile(&board.tiles[board.tile_count - 1]) if board.phase == CHOOSING_PIECE else None


def spaces(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef const Space* space
    cdef int index, rotations
    found = []
    for index in range(board.space_count):
        space = &board.spaces[index]
        rotations = LAYOUTS[board.drawn].rotations[space.pattern] if board.phase == PLACING else 0
        found.append((space.x, space.y, space.pattern, rotations))
    return found


def fitting_kinds(uint8_t pattern):
    return [number for number in range(KINDS) if LAYOUTS[number].rotations[pattern]]


cdef enum:
    PART_BYTES = 3

# Every segment as `Feature.packed_parts` has it, with those of each feature together.
cdef struct Parts:
    uint16_t starts[FEATURES + 1]   # By feature.
    uint8_t packed[SEGMENTS][PART_BYTES]


cdef void sort_parts(const Board* board, Parts* parts) noexcept:
    cdef const Tile* tile
    cdef uint8_t* part
    cdef int index, segment
    memset(parts.starts, 0, sizeof(parts.starts))
    for segment in range(board.segment_count):
        parts.starts[board.roots[segment]] += 1
    for index in range(FEATURES):
        parts.starts[index + 1] += parts.starts[index]
    for index in reversed(range(board.tile_count)):
        tile = &board.tiles[index]
        for segment in reversed(range(LAYOUTS[tile.face >> 2].count)):
            parts.starts[board.roots[tile.first + segment]] -= 1
            part = parts.packed[parts.starts[board.roots[tile.first + segment]]]
            part[0], part[1], part[2] = tile.x + ORIGIN, tile.y + ORIGIN, LAYOUTS[tile.face >> 2].spots[segment]


cdef object plain_feature(const Board* board, const Parts* parts, int name):
    cdef const Feature* feature = &board.features[name]
    cdef int index, leaders = leaders_of(feature.strengths), shields = feature.marks >> SHIELD_SHIFT
    cdef int seats = board.players if leaders else 0, first = parts.starts[name]
    return tuple.__new__(plain.Feature, (
        PLAIN_TERRAINS[terrain_of(feature)],
        extent(board, feature) - shields,
        is_complete(feature),
        0 if terrain_of(feature) == FIELD else feature.gaps,
        shields,
        feature.flags & BOOSTED != 0,
        (goods_on(feature, 0), goods_on(feature, 1), goods_on(feature, 2)),
        points_of(board, feature),
        tuple([strength_of(feature.strengths, index) for index in range(seats)]),
        tuple([(index, payment(board, name, index)) for index in range(seats) if leaders >> index & 1]),
        (<const char*>parts.packed[first])[:PART_BYTES * (parts.starts[name + 1] - first)],
    ))


cdef list plain_features(const Board* board, const uint16_t* names, int count):
    cdef Parts parts
    cdef int index
    sort_parts(board, &parts)
    return [plain_feature(board, &parts, names[index]) for index in range(count)]


def all_features(bytes data not None):
    cdef Board board = board_in(data)[0]
    cdef uint16_t names[FEATURES]
    cdef bint listed[FEATURES]
    cdef int segment, count = 0
    note_completed(&board)
    memset(listed, 0, sizeof(listed))
    for segment in range(board.segment_count):
        if not listed[board.roots[segment]]:
            names[count], listed[board.roots[segment]] = board.roots[segment], True
            count += 1
    return plain_features(&board, names, count)


def newest_features(bytes data not None):
    cdef Board board = board_in(data)[0]
    cdef int first = board.tiles[board.tile_count - 1].first
    note_completed(&board)
    return plain_features(&board, &board.roots[first], board.segment_count - first)


def held_features(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef uint16_t names[MOST_HELD]
    return plain_features(board, names, list_held(board, names))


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
    return plain_features(&board, names, list_completed(&board, names))


def scores_in_parts(bytes data not None):
    cdef Board spare
    cdef const Board* board = settled(board_in(data), &spare)
    cdef Scores scores
    cdef int seat
    score(board, &scores)
    headings = {"cities": CITY, "roads": ROAD, "cloisters": CLOISTER}
    headings |= {"fields": FIELD} if board.farmers else {}
    headings |= {"goods": GOODS_PART} if board.traders_builders else {}
    earlier = [board.seats[seat].points[<int>UNSORTED] for seat in range(board.players)]
    found = []
    for seat in range(board.players):
        scores.parts[seat][<int>UNSORTED] -= earlier[seat]
        found.append({name: scores.parts[seat][<int>part] for name, part in headings.items()})
        if any(earlier):
            found[seat]["earlier"] = earlier[seat]
    return found


# Numbers the network's features, by describing the start of a game.
cdef int count_features(Rules* rules) except -1:
    cdef Board board
    set_up(&board, 2, False, False, 2, True, 7)
    rules.feature_count = lay_out_features(&board)
    rules.grown_feature_count = count_grown_features(&board)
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
RULES = export_rules(&rules)
rules.grown_features = grown_features
count_features(&rules)
