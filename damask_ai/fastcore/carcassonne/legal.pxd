# Legal actions and search actions.
from libc.stdint cimport uint16_t, uint8_t

from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.carcassonne.joining cimport (
    Preview, Site, find_site, free_groups, is_complete, preview_tile, terrain_of,
)
from damask_ai.fastcore.carcassonne.scoring cimport strength_of
from damask_ai.fastcore.carcassonne.tables cimport LAYOUTS, Layout
from damask_ai.fastcore.carcassonne.types cimport (
    BIG, BUILDER, CHOOSING_PIECE, FIELD, FOLLOWER, NO_PIECE, PASS, PIG, PLACEMENT_BITS, PLACES, PLACING, SPACES, Board,
    Feature, Seat, Tile, piece_choice, piece_of, placement, spot_of,
)
from damask_ai.fastcore.game cimport MAX_ACTIONS, Action, ActionList, Breadth, add
from damask_ai.fastcore.hot cimport hot_void


# Each is 4 * space + rotation. `options` has room for one more than there can be.
cdef inline int list_placements(const Board* board, uint16_t* options) noexcept nogil:
    cdef const uint8_t* rotations = LAYOUTS[board.drawn].rotations
    cdef int index, rotation, legal, count = 0
    for index in range(board.space_count):
        legal = rotations[board.spaces[index].pattern]
        for rotation in range(4):
            options[count] = 4 * index + rotation
            count += legal >> rotation & 1
    return count


cdef inline Action placement_of(const Board* board, int option) noexcept nogil:
    return placement(board.spaces[option >> 2].x, board.spaces[option >> 2].y, option & 3)


# The pieces that the mover may put on a feature, each added to `action`. On a completed feature the big
# follower does no more than a small one, so `prune_big` leaves it out.
cdef inline void add_pieces(
    const Board* board, const Feature* feature, Action action, bint prune_big, ActionList* actions
) noexcept nogil:
    cdef const uint8_t* supply = &board.seats[board.seat].supply[0]
    cdef int helper = PIG if terrain_of(feature) == FIELD else BUILDER
    if terrain_of(feature) == FIELD and not board.farmers:
        return
    if not feature.strengths:
        if supply[FOLLOWER]:
            add(actions, action | piece_choice(FOLLOWER, 0))
        if supply[BIG] and not (prune_big and supply[FOLLOWER] and is_complete(feature)):
            add(actions, action | piece_choice(BIG, 0))
    elif supply[helper] and strength_of(feature.strengths, board.seat) and not is_complete(feature):
        add(actions, action | piece_choice(helper, 0))


cdef inline void add_legal_pieces(const Board* board, ActionList* actions) noexcept nogil:
    cdef const Tile* tile = &board.tiles[board.tile_count - 1]
    cdef const Layout* layout = &LAYOUTS[tile.face >> 2]
    cdef int index
    add(actions, piece_choice(PASS, 0))
    for index in range(layout.count):
        add_pieces(
            board, &board.features[board.roots[tile.first + index]], piece_choice(NO_PIECE, layout.spots[index]), False,
            actions,
        )


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef uint16_t options[4 * SPACES + 1]
    cdef int index
    if board.phase == CHOOSING_PIECE:
        add_legal_pieces(board, actions)
        return
    for index in range(list_placements(board, options)):
        add(actions, placement_of(board, options[index]))


# The pieces that may go with a placement, one of each kind for each of the tile's features.
cdef inline void add_placed_pieces(
    const Board* board, const Site* site, int face, Action placed, ActionList* actions
) noexcept nogil:
    cdef const Layout* layout = &LAYOUTS[face >> 2]
    cdef Preview preview
    cdef int index
    preview_tile(board, site, face, &preview)
    for index in range(layout.count):
        if preview.groups[index] == index:
            add_pieces(
                board, &preview.joined[index], placed | piece_choice(NO_PIECE, layout.spots[index]), True, actions
            )


# The same for a mover that has only small followers.
cdef inline void add_placed_followers(
    const Board* board, const Site* site, int face, Action placed, ActionList* actions
) noexcept nogil:
    cdef const Layout* layout = &LAYOUTS[face >> 2]
    cdef int index, groups = free_groups(board, site, face)
    while groups:
        index = lowest_bit(groups)
        groups &= groups - 1
        if board.farmers or terrain_of(&layout.alone[index]) != FIELD:
            add(actions, placed | piece_choice(FOLLOWER, layout.spots[index]))


# A search action is a placement with its piece, so that the network judges only whole moves. Of the spots
# that are one feature, it takes one.
cdef inline hot_void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef const Seat* seat = &board.seats[board.seat]
    cdef const Layout* layout = &LAYOUTS[board.drawn]
    cdef uint16_t options[4 * SPACES + 1]
    cdef Site site
    cdef Action placed
    cdef int option, count = list_placements(board, options) if board.phase == PLACING else 0
    # If the pairs might not fit the list, the two halves are searched one after the other.
    if not count or count * (1 + 2 * layout.count) > MAX_ACTIONS:
        legal_actions(state, actions)
        return
    cdef bint has_others = seat.supply[BIG] or seat.supply[BUILDER] or seat.supply[PIG]
    cdef ActionList listed = actions[0]   # A copy, which the compiler can keep in registers.
    site.space = NULL
    for option in options[:count]:
        placed = placement_of(board, option)
        add(&listed, placed | piece_choice(PASS, 0))
        if not (has_others or seat.supply[FOLLOWER]):
            continue
        if site.space != &board.spaces[option >> 2]:
            find_site(board, &board.spaces[option >> 2], &site)
        if has_others:
            add_placed_pieces(board, &site, 4 * board.drawn + (option & 3), placed, &listed)
        else:
            add_placed_followers(board, &site, 4 * board.drawn + (option & 3), placed, &listed)
    actions.count = listed.count


cdef inline void unfold(const void* state, Action action, ActionList* steps) noexcept nogil:
    if action & PLACES:
        add(steps, action & PLACEMENT_BITS)
    if piece_of(action) != NO_PIECE:
        add(steps, piece_choice(piece_of(action), spot_of(action)))
