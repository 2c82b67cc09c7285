# What the checked build requires after every move.
from damask_ai.fastcore.asara.building cimport Parts, first_tower, parts_of, usable_counts
from damask_ai.fastcore.asara.types cimport (
    ANY_COLOUR, BUILDING, BUYERS_OF_COLOUR, COLOURS, SECTIONS, SENDING, SHAPES, SUPPLY, Board, Seat, Tower, full_hand,
    section_of, sees_hand, shape_at,
)
from damask_ai.fastcore.asara.views cimport count_among
from damask_ai.fastcore.game cimport require


cdef inline void check_buyers(const Board* board) noexcept nogil:
    cdef const Seat* seat
    cdef int index, colour, count
    for colour in range(COLOURS):
        count = board.unseen[colour] + board.face_up[colour]
        for index in range(board.options.players):
            count += board.seats[index].hand[colour] + board.seats[index].face_down[colour]
        require(count == BUYERS_OF_COLOUR, "there are nine buyers of each colour")
    for index in range(board.options.players):
        seat = &board.seats[index]
        require(seat.hand_size + seat.face_down_count <= full_hand(board), "a seat has no more buyers than were dealt")
        require(count_among(seat.hand, ANY_COLOUR) == seat.hand_size * sees_hand(board, index), "a hand has its size")
        require(not count_among(seat.hand, seat.lacks), "no seat holds a colour that it lacks")
    require(board.phase != SENDING or board.seats[board.turn].hand_size, "the seat to send holds a buyer")


cdef inline void check_sections(const Board* board) noexcept nogil:
    cdef const Tower* tower
    cdef int loose[SECTIONS]
    cdef int index, section, shape, colour, level
    for section in range(SECTIONS):
        loose[section] = board.shown[section] + board.piled[section]
        for index in range(board.options.players):
            loose[section] += board.seats[index].stock[section]
    for index in range(board.tower_count):
        tower = &board.towers[index]
        require(2 <= tower.height <= board.seats[tower.seat].heights[tower.colour], "every tower is complete")
        require(0 <= index - first_tower(board, tower.seat) < board.seats[tower.seat].tower_count, "towers go by seat")
        for level in range(tower.height):
            loose[section_of(shape_at(tower, level), tower.colour, tower.gold >> level & 1)] += 1
    for shape in range(SHAPES):
        require(board.shown_count[shape] <= board.options.market_size, "a market is not overfull")
        for colour in range(COLOURS):
            section = section_of(shape, colour, 0)
            require(loose[section] + loose[section + 1] == SUPPLY[shape], "no section is made or lost")
            require(loose[section + 1] == board.options.gold_mix[shape], "no gold is made or lost")


cdef inline void check_board(const Board* board) noexcept nogil:
    cdef Parts parts = parts_of(&board.seats[board.turn])
    check_buyers(board)
    check_sections(board)
    require((board.phase == BUILDING) == (board.to_build != 0), "sections are owed only while building")
    require(usable_counts(&parts) >> board.to_build & 1, "a build can be finished")
