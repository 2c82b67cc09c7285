"""Silk for the search and for Python.

The rules are inline functions in the modules beside this one, so they compile as one unit and inline into playouts.
"""
from libc.string cimport memset

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport Rules, export_rules
from damask_ai.fastcore.no_secrets cimport allows_unlisted, determinize, hide, observe
from damask_ai.fastcore.silk.action_features cimport action_features, lay_out_action_features
from damask_ai.fastcore.silk.chance cimport chance_outcomes, deal, sample_draw
from damask_ai.fastcore.silk.choices cimport search_actions, unfold
from damask_ai.fastcore.silk.features cimport count_features, features
from damask_ai.fastcore.silk.flow cimport mover, seat_count
from damask_ai.fastcore.silk.grid cimport bit, pop_lowest
from damask_ai.fastcore.silk.legal cimport legal_actions, price_of
from damask_ai.fastcore.silk.moves cimport apply, playout
from damask_ai.fastcore.silk.pieces cimport add_worm, figure_of, kind_of, stand, worms_of
from damask_ai.fastcore.silk.scoring cimport Scores, controller_of, greedy_value, judge, score
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    BUMPING, FIGURES, MARKERS, MOST_ACTIONS, NOWHERE, PASTURES, PUSHING, SEATS, THE_OOKAMI, TILE_PLACES, Bits, Board,
    Walls,
)
from damask_ai.fastcore.silk.walls cimport region_of, take_region

from damask_ai.fastcore.silk import position as plain


cdef Bits as_bits(places) except? 0:
    return sum([1 << place for place in places])


cdef frozenset as_places(Bits members):
    return frozenset([pop_lowest(&members) for _ in range(popcount(members))])


cdef tuple as_seats(int herd):
    return tuple([seat for seat in range(SEATS) for _ in range(worms_of(herd, seat))])


cdef object plain_figure(int figure):
    return plain.OOKAMI if figure == THE_OOKAMI else plain.Figure(plain.Kind(kind_of(figure)), figure // 2)


cdef int checked(int value, int count) except -1:
    if not 0 <= value < count:
        raise ValueError(f"the position has {value} where 0 to {count - 1} is needed")
    return value


cdef int pack_options(Board* board, options) except -1:
    board.players = 2 + checked(options.players - 2, SEATS - 1)
    board.values, board.marker_points = list(options.pasture_values), list(options.marker_points)
    board.start_points, board.round_limit = options.start_points, options.round_limit
    board.dice_wrap, board.owners_are_paid = options.dice_wrap, options.owners_are_paid
    return 0


cdef int pack_pieces(Board* board, position) except -1:
    cdef int index
    for index in range(board.players):
        board.points[index], board.supply[index], board.captured[index], nurseries = position.seats[index]
        board.nurseries[index] = as_bits(nurseries)
    for tile, pasture in position.pastures.items():
        board.pastures[checked(pasture, PASTURES)] |= bit(checked(tile, TILE_PLACES))
    for tile, seats in position.worms.items():
        for seat in seats:
            add_worm(board, checked(tile, TILE_PLACES), checked(seat, board.players))
    memset(board.places, NOWHERE, FIGURES)
    for figure, tile in position.figures.items():
        stand(board, checked(figure_of(figure.seat or 0, figure.kind), FIGURES), checked(tile, TILE_PLACES))
    for marker, seat in position.markers.items():
        board.holders[checked(marker, MARKERS)] = seat + 1
    board.den, board.barren = NOWHERE if position.den is None else position.den, as_bits(position.barren)
    board.walls = Walls(west=as_bits(position.west_walls), north=as_bits(position.north_walls))
    board.enclosed = grid_of(board).tiles & ~region_of(grid_of(board), board.walls, grid_of(board).rim)
    return 0


def pack(position):
    cdef Board board
    memset(&board, 0, sizeof(Board))
    pack_options(&board, position.options)
    pack_pieces(&board, position)
    board.phase, board.turn, board.round = position.phase, checked(position.turn, board.players), position.round
    board.closer = 0 if position.closer is None else position.closer + 1
    board.dice = sorted([*position.dice, 0, 0], reverse=True)[:2]
    board.face, board.stepped, board.source = position.face, as_bits(position.stepped), position.source
    board.bumped = sum([1 << 2 * seat for seat in position.bumped_worms])
    if position.bumped_figure:
        board.bumped = figure_of(position.bumped_figure.seat or 0, position.bumped_figure.kind)
    return (<const char*>&board)[:sizeof(Board)]


cdef const Board* board_in(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError("the state is not one of Silk")
    return <const Board*><const char*>data


def unpack(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef int at
    return plain.Position(
        options=plain.Options(
            board.players, tuple(board.values[:PASTURES]), tuple(board.marker_points[:MARKERS]), board.start_points,
            board.dice_wrap != 0, board.owners_are_paid != 0, board.round_limit,
        ),
        seats=tuple([
            plain.Seat(board.points[at], board.supply[at], board.captured[at], as_places(board.nurseries[at]))
            for at in range(board.players)
        ]),
        pastures={tile: pasture for pasture in plain.Pasture for tile in as_places(board.pastures[<int>pasture])},
        den=None if board.den == NOWHERE else board.den,
        barren=as_places(board.barren),
        worms={at: as_seats(board.herds[at]) for at in range(TILE_PLACES) if board.herds[at]},
        figures={plain_figure(at): board.places[at] for at in range(FIGURES) if board.places[at] != NOWHERE},
        west_walls=as_places(board.walls.west),
        north_walls=as_places(board.walls.north),
        markers={plain.Marker(at): board.holders[at] - 1 for at in range(MARKERS) if board.holders[at]},
        phase=plain.Phase(board.phase),
        turn=board.turn,
        round=board.round,
        closer=board.closer - 1 if board.closer else None,
        dice=tuple(filter(None, board.dice[:2])),
        face=board.face,
        stepped=as_places(board.stepped),
        bumped_figure=plain_figure(board.bumped) if board.phase == BUMPING else None,
        bumped_worms=as_seats(board.bumped) if board.phase == PUSHING else (),
        source=board.source,
    )


def enclosures(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef Bits region, tiles = board.enclosed
    cdef int seat, nurseries
    found = []
    while tiles:
        region = take_region(grid_of(board), board.walls, &tiles)
        seat = controller_of(board, region, &nurseries)
        if popcount(region) > 1:
            points = popcount(region) * nurseries * (seat >= 0)
            found.append(plain.Enclosure(as_places(region), seat if seat >= 0 else None, points))
    return found


def scores_in_parts(bytes data not None):
    cdef const Board* board = board_in(data)
    cdef Scores scores
    cdef int seat
    score(board, &scores)
    return [
        {
            "silk": board.points[seat],
            "enclosures": scores.enclosures[seat],
            "worms_on_pasture": scores.worms[seat],
            "captured_worms": -<int>board.captured[seat],
        }
        for seat in range(board.players)
    ]


def price(bytes data not None, int die, int face):
    return price_of(board_in(data), die, face)


cdef Board blank_board() except *:
    options = plain.Options(2, (1,) * PASTURES, (0,) * MARKERS, 0, True, False, 1)
    data = pack(plain.Position(options, (plain.Seat(0),) * 2))
    return board_in(data)[0]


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
rules.max_actions = MOST_ACTIONS
rules.feature_version = 1
rules.point_scale = 12
rules.feature_count = count_features(blank_board())
rules.action_feature_count = lay_out_action_features(blank_board())
RULES = export_rules(&rules)
