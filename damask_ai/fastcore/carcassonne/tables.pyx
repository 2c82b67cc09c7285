"""Fills the tables that `tables.pxd` declares."""
from damask_ai.fastcore.carcassonne.sets cimport insert, unite
from damask_ai.fastcore.carcassonne.types cimport BOOSTED, CITY, CLOISTER, FIELD, FIRST_HALF, PORTS, ROAD, SEATS, Set

from damask_ai.fastcore.carcassonne import tiles


cdef void fill_port_lists() noexcept:
    cdef PortList* listed
    cdef int pattern, port, edge, closable
    for pattern in range(256):
        listed, closable = &PORT_LISTS[pattern], 0
        for port in range(PORTS):
            edge = edge_at(pattern, SIDE_OF[port])
            listed.sides += port < FIRST_HALF and edge != 0
            if edge == ROAD or (edge == CITY and port < FIRST_HALF) or (
                edge == FIELD and port >= FIRST_HALF and port % 2 == 0
            ):
                listed.ports[listed.count] = port
                listed.first_alike[listed.count] = 0 if port < FIRST_HALF else closable
                closable += port < FIRST_HALF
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


cdef int fill_layout(Layout* layout, object kind, const Face* upright) except -1:
    cdef const PortList* listed = &PORT_LISTS[upright.pattern]
    cdef int index, side, city
    layout.count = len(kind.segments)
    for index, segment in enumerate(kind.segments):
        layout.spots[index] = tiles.SPOTS.index(segment.spot)
        layout.segment_of_spot[layout.spots[index]] = index
        layout.alone[index].flags = segment.terrain | (BOOSTED if segment.mark in ("inn", "cathedral") else 0)
        if segment.mark in (*tiles.GOODS, "shield"):
            layout.alone[index].marks = 1 << 4 * (*tiles.GOODS, "shield").index(segment.mark)
        for city in {upright.segment_at[side] for side in segment.borders}:
            layout.borders[layout.border_count] = Border(index, city)
            layout.border_count += 1
    for index in range(listed.count):
        layout.alone[upright.segment_at[listed.ports[index]]].gaps += 1
    return 0


# Records that `copies`, turned to show `face`, fit `pattern`.
cdef void fill_fit(int pattern, const Face* face, Set copies) noexcept:
    cdef const PortList* listed = &PORT_LISTS[face.pattern]
    cdef int one, other
    cdef bint closes
    unite(&FITTING[pattern], copies)
    for one in range(4):
        unite(&SHOWING[pattern][one][edge_at(face.pattern, one)], copies)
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
        LAYOUTS[number].first_copy = copy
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
                LAYOUTS[number].rotations[pattern] |= 1 << rotation
                fill_fit(pattern, &FACES[4 * number + rotation], copies)
        fill_layout(&LAYOUTS[number], kind, &FACES[4 * number])
        if kind.segments[0].terrain == CLOISTER:
            unite(&WITH_CLOISTER, copies)
    return 0


cdef void fill_odds() noexcept:
    cdef int players, thirds
    cdef double missed
    for players in range(2, SEATS + 1):
        missed = 1
        for thirds in range(ODDS_STEPS):
            # Straight between whole tiles, which keeps the table the same with any maths library.
            ODDS[players][thirds] = 1 - missed * (1 - thirds % 3 / (3.0 * players))
            missed *= 1 - 1.0 / players if thirds % 3 == 2 else 1


fill_tables()
fill_odds()
