# What the checked build requires after every tile.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from damask_ai.fastcore.carcassonne.joining cimport is_complete
from damask_ai.fastcore.carcassonne.scoring cimport spare_followers
from damask_ai.fastcore.carcassonne.sets cimport popcount
from damask_ai.fastcore.carcassonne.types cimport BIG_SLOT, FEATURES, Board, Seat
from damask_ai.fastcore.game cimport require


cdef inline void check_board(const Board* board) noexcept nogil:
    cdef uint32_t strengths[FEATURES]
    cdef const Seat* seat
    cdef int index, slot, out
    memset(strengths, 0, sizeof(strengths))
    require(popcount(board.in_bag) == board.bag_size, "the bag's two forms agree")
    for index in range(board.players):
        seat = &board.seats[index]
        out = 0
        for slot in range(BIG_SLOT + 1):
            if seat.slots[slot]:
                strengths[board.roots[seat.slots[slot] - 1]] += (1 + (slot == BIG_SLOT)) << 4 * index
                out += 1
        require(out + spare_followers(seat) == board.followers + board.inns_cathedrals, "no follower is lost")
    for index in range(FEATURES):
        require(strengths[index] == board.features[index].strengths, "a feature's strengths are its followers'")
        require(not (strengths[index] and is_complete(&board.features[index])), "a completed feature is empty")
