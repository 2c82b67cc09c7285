# Laying a tile: what it would join, and the joining itself.
from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memchr, memset

from damask_ai.fastcore.carcassonne.sets cimport flip, has, insert, unite
from damask_ai.fastcore.carcassonne.tables cimport (
    FACES, FACING, LAYOUTS, PORT_LISTS, SIDE_OF, STEP_X, STEP_Y, Layout, PortList, edge_at,
)
from damask_ai.fastcore.carcassonne.types cimport (
    BUILDER_SLOT, CITY, CLOISTER, FEATURES, FIELD, PORTS, SPACES, TERRAIN_BITS, TILE_SEGMENTS, Board, Cloister, Feature,
    Set, Space, Tile,
)
from damask_ai.fastcore.game cimport require


# The older features that a tile on one space would meet, however it is turned.
cdef struct Site:
    const Space* space
    int source_count
    uint16_t sources[PORTS]
    uint8_t met[PORTS]               # For each port of the space's list, an index into `sources`.

# The features of a tile that is not yet laid. Segments that older features connect form one group, which
# is named after one of them.
cdef struct Preview:
    const Layout* layout
    uint8_t groups[TILE_SEGMENTS]
    Feature joined[TILE_SEGMENTS]    # By group.
    int source_count
    const uint16_t* sources          # The site's older features,
    uint8_t touching[PORTS]          # and a segment that each meets.


cdef inline int terrain_of(const Feature* feature) noexcept nogil:
    return feature.flags & TERRAIN_BITS


cdef inline bint is_complete(const Feature* feature) noexcept nogil:
    return feature.gaps == 0 and terrain_of(feature) != FIELD


cdef inline uint8_t tag_of(int x, int y) noexcept nogil:
    return (x + 17 * y) & 255


# NULL if the cell is not a space.
cdef inline Space* space_at(const Board* board, int x, int y) noexcept nogil:
    cdef const uint8_t* found
    cdef int index = 0
    while True:
        found = <const uint8_t*>memchr(&board.tags[0] + index, tag_of(x, y), board.space_count - index)
        if not found:
            return NULL
        index = found - &board.tags[0]
        if board.spaces[index].x == x and board.spaces[index].y == y:
            return <Space*>&board.spaces[index]
        index += 1


cdef inline int feature_across(const Board* board, const Space* space, int port) noexcept nogil:
    cdef const Tile* tile = &board.tiles[space.neighbours[SIDE_OF[port]]]
    return board.roots[tile.first + FACES[tile.face].segment_at[FACING[port]]]


cdef inline bint within_one(int across, int down) noexcept nogil:
    return (<unsigned>(across + 1) <= 2) & (<unsigned>(down + 1) <= 2)


cdef inline int empty_cells_around(const Board* board, int x, int y) noexcept nogil:
    cdef int index, empty = 8
    for index in range(board.tile_count):
        empty -= within_one(board.tiles[index].x - x, board.tiles[index].y - y)
    return empty


cdef inline void merge(Feature* feature, const Feature* other) noexcept nogil:
    unite(&feature.members, other.members)
    feature.strengths += other.strengths
    feature.marks += other.marks
    feature.gaps += other.gaps
    feature.flags |= other.flags


cdef inline void find_site(const Board* board, const Space* space, Site* site) noexcept nogil:
    cdef const PortList* listed = &PORT_LISTS[space.pattern]
    cdef int index, source, name, count = 0
    for index in range(listed.count):
        name = site.sources[count] = feature_across(board, space, listed.ports[index])
        source = 0
        while site.sources[source] != name:
            source += 1
        site.met[index] = source
        count += source == count
    site.space, site.source_count = space, count


cdef inline void rename_group(uint8_t* groups, uint8_t old, uint8_t new) noexcept nogil:
    cdef int index
    for index in range(TILE_SEGMENTS):
        groups[index] = new if groups[index] == old else groups[index]


# The tile's `segment` meets a source that `earlier` has met, so the two are one group.
cdef inline void connect(Preview* preview, int segment, int earlier) noexcept nogil:
    cdef int group = preview.groups[segment], other = preview.groups[earlier]
    if other != group:
        merge(&preview.joined[group], &preview.joined[other])
        rename_group(preview.groups, other, group)


# A field's members leave out the cities on the new tile. The preview lasts only as long as the site.
cdef inline void preview_tile(const Board* board, const Site* site, int face, Preview* preview) noexcept nogil:
    cdef const Layout* layout = &LAYOUTS[face >> 2]
    cdef const PortList* listed = &PORT_LISTS[site.space.pattern]
    cdef Feature* joined
    cdef Set tile = Set(0, 0)
    cdef int index, segment, count = 0
    preview.layout, preview.source_count = layout, site.source_count
    preview.sources = &site.sources[0]
    insert(&tile, board.tile_count)
    for index in range(TILE_SEGMENTS):
        preview.groups[index] = index
    for index in range(layout.count):
        preview.joined[index] = layout.alone[index]
        if terrain_of(&layout.alone[index]) == CLOISTER:
            preview.joined[index].gaps = empty_cells_around(board, site.space.x, site.space.y)
        elif terrain_of(&layout.alone[index]) != FIELD:
            preview.joined[index].members = tile
    for index in range(listed.count):
        segment = FACES[face].segment_at[listed.ports[index]]
        joined = &preview.joined[preview.groups[segment]]
        joined.gaps -= 2
        if site.met[index] == count:
            merge(joined, &board.features[site.sources[count]])
            preview.touching[count] = segment
            count += 1
        else:
            connect(preview, segment, preview.touching[site.met[index]])


# A bit for each group that `preview_tile` would give and that nobody holds. It is quicker, since it merges nothing.
cdef inline int free_groups(const Board* board, const Site* site, int face) noexcept nogil:
    cdef const PortList* listed = &PORT_LISTS[site.space.pattern]
    cdef uint8_t groups[TILE_SEGMENTS]
    cdef uint8_t touching[PORTS]
    cdef int index, segment, group, other, count = 0, taken = 0
    for segment in range(TILE_SEGMENTS):
        groups[segment] = segment
    for index in range(listed.count):
        segment = FACES[face].segment_at[listed.ports[index]]
        group = groups[segment]
        if site.met[index] == count:
            taken |= (board.features[site.sources[count]].strengths != 0) << group
            touching[count] = segment
            count += 1
            continue
        other = groups[touching[site.met[index]]]
        if other != group:
            taken |= (taken >> other & 1) << group | 1 << other
            rename_group(groups, other, group)
    return ~taken & (1 << LAYOUTS[face >> 2].count) - 1


cdef inline int new_feature(Board* board, int terrain) noexcept nogil:
    require(board.city_count + board.other_count < FEATURES, "the features fit their pool")
    if terrain == CITY:
        board.city_count += 1
        return board.city_count - 1
    board.other_count += 1
    return FEATURES - board.other_count


cdef inline void rename_feature(Board* board, uint16_t old, uint16_t new) noexcept nogil:
    cdef Feature* field
    cdef int index
    for index in range(board.segment_count):
        board.roots[index] = new if board.roots[index] == old else board.roots[index]
    if old < board.city_count:
        for index in range(FEATURES - board.other_count, FEATURES):
            field = &board.features[index]
            if terrain_of(field) == FIELD and has(field.members, old):
                flip(&field.members, old)
                insert(&field.members, new)
    memset(&board.features[old], 0, sizeof(Feature))


cdef inline void join_segments(Board* board, const Preview* preview) noexcept nogil:
    cdef const Layout* layout = preview.layout
    cdef uint16_t* roots = &board.roots[board.segment_count]
    cdef int names[TILE_SEGMENTS]
    cdef int index, group
    # Step 1. Each group takes the name of an older feature in it, or a new one.
    for index in range(TILE_SEGMENTS):
        names[index] = -1
    for index in range(preview.source_count):
        group = preview.groups[preview.touching[index]]
        if names[group] < 0:
            names[group] = preview.sources[index]
    for index in range(layout.count):
        group = preview.groups[index]
        if names[group] < 0:
            names[group] = new_feature(board, terrain_of(&layout.alone[index]))
        roots[index] = names[group]
        board.features[names[group]] = preview.joined[group]
    # Step 2. The other older features give up theirs.
    for index in range(preview.source_count):
        if roots[preview.touching[index]] != preview.sources[index]:
            rename_feature(board, preview.sources[index], roots[preview.touching[index]])
    # Step 3. Fields learn of the cities beside them on this tile.
    for index in range(layout.border_count):
        insert(&board.features[roots[layout.borders[index].field]].members, roots[layout.borders[index].city])
    board.segment_count += layout.count


# Replaces a space, which the newest tile fills, by those beyond it.
cdef inline void move_frontier(Board* board, Space* filled, int face) noexcept nogil:
    cdef Space old = filled[0]
    cdef Space* space
    cdef int side, x, y
    board.space_count -= 1
    board.tags[filled - &board.spaces[0]] = board.tags[board.space_count]
    filled[0] = board.spaces[board.space_count]
    board.tags[board.space_count] = 0
    memset(&board.spaces[board.space_count], 0, sizeof(Space))
    for side in range(4):
        if edge_at(old.pattern, side):
            continue
        x, y = old.x + STEP_X[side], old.y + STEP_Y[side]
        space = space_at(board, x, y)
        if not space:
            require(board.space_count < SPACES, "the spaces fit their list")
            space = &board.spaces[board.space_count]
            space.x, space.y, board.tags[board.space_count] = x, y, tag_of(x, y)
            board.space_count += 1
        space.pattern |= edge_at(FACES[face].pattern, side) << 2 * (side ^ 2)
        space.neighbours[side ^ 2] = board.tile_count - 1


# Whether the tile extends the city or road of the mover's builder.
cdef inline bint meets_builder(const Board* board, const Preview* preview) noexcept nogil:
    cdef int index, slot = board.seats[board.seat].slots[BUILDER_SLOT]
    for index in range(preview.source_count if slot else 0):
        if preview.sources[index] == board.roots[slot - 1]:
            return True
    return False


cdef inline void lay_tile(Board* board, Space* space, int face) noexcept nogil:
    cdef Site site
    cdef Preview preview
    cdef Cloister* cloister
    cdef int index, first = board.segment_count
    find_site(board, space, &site)
    preview_tile(board, &site, face, &preview)
    board.earned_tile = not board.is_second_tile and meets_builder(board, &preview)
    join_segments(board, &preview)
    for index in range(board.cloister_count):
        cloister = &board.cloisters[index]
        board.features[cloister.feature].gaps -= within_one(cloister.x - space.x, cloister.y - space.y)
    # A cloister is its tile's first segment.
    if terrain_of(&preview.layout.alone[0]) == CLOISTER:
        board.cloisters[board.cloister_count] = Cloister(space.x, space.y, board.roots[first])
        board.cloister_count += 1
    board.tiles[board.tile_count] = Tile(space.x, space.y, face, first)
    board.tile_count += 1
    move_frontier(board, space, face)
