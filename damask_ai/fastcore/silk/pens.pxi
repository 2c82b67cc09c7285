# The small enclosures that a board has room for, and how near each is to being built.

cdef enum:
    MOST_PENS = 64
    FAR = 7   # So many missing walls, or more.

cdef struct Pen:
    Bits sides    # As `packed` gives them.
    Bits inside   # A wall on one of these would split it.
    Bits posts    # The corners on its sides.
    int tiles

# The pen that a seat should build first.
cdef struct Project:
    int missing
    int points
    Bits sides

cdef Pen PENS[SEATS + 1][MOST_PENS]
cdef int PEN_COUNTS[SEATS + 1]


# No pen reaches the first row, and without it both kinds of side fit one word.
cdef inline Bits packed(Walls walls) noexcept nogil:
    return walls.west >> ROW | walls.north >> ROW << 32


cdef void fill_pens() except *:
    cdef Bits tiles, inland, square = corners_of(1)
    cdef int players, place
    shapes = [bit(0) | bit(1), bit(0) | bit(ROW), around(bit(1)) & 7 | bit(1), bit(0) | bit(ROW) | bit(2 * ROW), square]
    shapes += [square ^ bit(place) for place in (0, 1, ROW, ROW + 1)]
    for players in plain.SIZES:
        inland = GRIDS[players].tiles & ~GRIDS[players].rim
        for tiles in [shape << place for shape in shapes for place in range(TILE_PLACES)]:
            if not tiles & ~inland:
                PENS[players][PEN_COUNTS[players]] = Pen(
                    sides=packed(border_of(tiles)),
                    inside=packed(Walls(west=tiles & tiles << 1, north=tiles & tiles << ROW)),
                    posts=ends_of(border_of(tiles)),
                    tiles=popcount(tiles),
                )
                PEN_COUNTS[players] += 1


# Each seat's best pen among those on its network: a wall counts for three points.
cdef inline void choose_projects(const Board* board, const Bits* networks, Project* projects) noexcept nogil:
    cdef Bits built = packed(board.walls)
    cdef const Pen* pen
    cdef int index, seat, missing, points, own, most = min(walls_left(board), FAR - 1)
    for seat in range(board.players):
        projects[seat] = Project(missing=FAR, points=0, sides=0)
    for index in range(PEN_COUNTS[board.players]):
        pen = &PENS[board.players][index]
        if not pen.sides & built or pen.inside & built:
            continue
        missing = popcount(pen.sides & ~built)
        for seat in range(board.players if 0 < missing <= most else 0):
            if pen.posts & networks[seat]:
                own = popcount(pen.posts & board.nurseries[seat])
                points = pen.tiles * own * (2 * own > popcount(pen.posts & all_nurseries(board)))
                points += (pen.tiles >= LARGE_ENCLOSURE) * marker_on_offer(board, ENCLOSURE_MARKER)
                if points and points - 3 * missing > projects[seat].points - 3 * projects[seat].missing:
                    projects[seat] = Project(missing=missing, points=points, sides=pen.sides)
