# What `tiles.py` says, arranged for speed. All of it is filled once, on import.

cdef struct Design:
    int first_copy                      # In a Set of tiles in the bag.
    int count                           # Of segments.
    uint8_t spots[TILE_SEGMENTS]
    uint8_t borders[TILE_SEGMENTS]      # For a field, a bit for each city segment beside it.
    uint8_t segment_of_spot[SPOTS]
    Feature alone[TILE_SEGMENTS]        # Each segment before it joins anything, without its members.
    uint8_t rotations[256]              # For each pattern, a bit for each legal rotation.

# A kind, turned.
cdef struct Face:
    uint8_t pattern
    uint8_t segment_at[PORTS]

# The ports of a pattern. A side that is all field needs only one of its halves.
cdef struct PortList:
    uint8_t count
    uint8_t sides
    uint8_t ports[PORTS]

cdef Design DESIGNS[KINDS]
cdef Face FACES[4 * KINDS]
cdef PortList PORT_LISTS[256]
cdef int[4] STEP_X = [0, 1, 0, -1]
cdef int[4] STEP_Y = [-1, 0, 1, 0]
cdef uint8_t[PORTS] SIDE_OF = [0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 3, 3]
cdef uint8_t[PORTS] FACING = [2, 3, 0, 1, 9, 8, 11, 10, 5, 4, 7, 6]
cdef uint8_t[16] BIT_COUNTS = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]

# For a space's pattern: the tiles that fit it; that also lead the city or road at a side to no other
# space; that also join two ports.
cdef Set FITTING[256]
cdef Set CLOSING[256][4]
cdef Set JOINING[256][PORTS][PORTS]
cdef Set WITH_CLOISTER


cdef inline int edge_at(int pattern, int side) noexcept nogil:
    return pattern >> 2 * side & 3


cdef void fill_port_lists() noexcept:
    cdef PortList* listed
    cdef int pattern, port, edge
    for pattern in range(256):
        listed = &PORT_LISTS[pattern]
        for port in range(PORTS):
            edge = edge_at(pattern, SIDE_OF[port])
            listed.sides += port < FIRST_HALF and edge != 0
            if edge == ROAD or (edge == CITY and port < FIRST_HALF) or (
                edge == FIELD and port >= FIRST_HALF and port % 2 == 0
            ):
                listed.ports[listed.count] = port
                listed.count += 1


cdef int fill_face(Face* face, object kind, int rotation) except -1:
    cdef int index, place
    for place in range(4):
        face.pattern |= <int>kind.edge(place, rotation) << 2 * place
    for index, segment in enumerate(kind.segments):
        for place in segment.reach:
            if segment.terrain == FIELD:
                face.segment_at[FIRST_HALF + (place + 2 * rotation) % 8] = index
            else:
                face.segment_at[(place + rotation) % 4] = index
    return 0


cdef int fill_design(Design* design, object kind, const Face* upright) except -1:
    cdef const PortList* listed = &PORT_LISTS[upright.pattern]
    cdef int index, side
    design.count = len(kind.segments)
    for index, segment in enumerate(kind.segments):
        design.spots[index] = tiles.SPOTS.index(segment.spot)
        design.segment_of_spot[design.spots[index]] = index
        design.alone[index].flags = segment.terrain | (BOOSTED if segment.mark in ("inn", "cathedral") else 0)
        if segment.mark in (*tiles.GOODS, "shield"):
            design.alone[index].marks = 1 << 4 * (*tiles.GOODS, "shield").index(segment.mark)
        for side in segment.borders:
            design.borders[index] |= 1 << upright.segment_at[side]
    for index in range(listed.count):
        design.alone[upright.segment_at[listed.ports[index]]].gaps += 1
    return 0


# Records that `copies`, turned to show `face`, fit `pattern`.
cdef void fill_fit(int pattern, const Face* face, Set copies) noexcept:
    cdef const PortList* listed = &PORT_LISTS[face.pattern]
    cdef int one, other
    cdef bint closes
    unite(&FITTING[pattern], copies)
    for one in listed.ports[:listed.count]:
        closes = one < FIRST_HALF
        for other in listed.ports[:listed.count]:
            if face.segment_at[one] == face.segment_at[other]:
                unite(&JOINING[pattern][one][other], copies)
                closes = closes and edge_at(pattern, SIDE_OF[other]) != 0
        if closes:
            unite(&CLOSING[pattern][one], copies)


cdef int fill_tables() except -1:
    cdef Set copies
    cdef int number, rotation, sides, side, pattern, copy = 0
    fill_port_lists()
    for number, kind in enumerate(tiles.KINDS):
        DESIGNS[number].first_copy = copy
        copies = Set(0, 0)
        for _ in range(kind.copies):
            insert(&copies, copy)
            copy += 1
        for rotation in range(kind.rotations):
            fill_face(&FACES[4 * number + rotation], kind, rotation)
            for sides in range(1, 16):
                pattern = FACES[4 * number + rotation].pattern
                for side in range(4):
                    pattern &= 255 if sides >> side & 1 else ~(3 << 2 * side)
                DESIGNS[number].rotations[pattern] |= 1 << rotation
                fill_fit(pattern, &FACES[4 * number + rotation], copies)
        fill_design(&DESIGNS[number], kind, &FACES[4 * number])
        if kind.segments[0].terrain == CLOISTER:
            unite(&WITH_CLOISTER, copies)
    return 0
