# A state to and from plain data, and what else Python may ask of one.

cdef Bits as_bits(places) except? 0:
    return sum([1 << place for place in places])


cdef frozenset as_places(Bits members):
    return frozenset([take(&members) for _ in range(popcount(members))])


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
