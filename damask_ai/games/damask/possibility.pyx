# cython: boundscheck=True
"""The validator's rules for the pieces: how many a place holds, and how many the game has.

It is compiled because it visits every piece in every request.
"""
import functools

from damask_ai.fastcore.damask.position import GUILD
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.games.damask import pieces
from damask_ai.games.damask.raw import Violation, key_name

cdef int CUBES_OF_A_COLOUR = pieces.CUBES_OF_A_COLOUR
cdef int HIDDEN = pieces.HIDDEN
cdef object cubes_on = functools.cache(pieces.cubes_on)


def check_pieces(position):
    cdef list seats = list(enumerate(position.seats))
    if HIDDEN in position.favour_discards:
        raise Violation("favour-discards", pieces.HIDDEN_ONLY_IN_HANDS)
    check_fashion(position.fashion)
    for index, seat in seats:
        check_seat(seat, index, position.phase == Phase.OVER)
    if position.guild is not None:
        check_guild(position.guild, position.phase)
        seats.append((GUILD, position.guild))
    check_cubes(position, seats)
    check_damasks(position, seats)
    check_favours(position, seats)


cdef check_fashion(list fashion):
    for side, names in enumerate((pieces.COLOUR_WORDS, pieces.PATTERNS)):
        tiles = [pair[side] for pair in fashion]
        for tile in tiles:
            if tile is not None and tiles.count(tile) > 1:
                raise Violation("fashion", f"there is only one {names[tile]} tile")


cdef check_seat(seat, index, bint is_over):
    cdef Py_ssize_t held = len(seat.favours), due = seat.due, most = pieces.HAND_LIMIT + pieces.MAX_DUE
    if len(seat.looms) > pieces.MAX_LOOMS:
        raise Violation("looms", f"got {len(seat.looms)}, at most {pieces.MAX_LOOMS} allowed", index)
    if held + due > most:
        key = "favours" if held > most else "due"
        raise Violation(key, f"{held} favours held and {due} due, at most {most} allowed in all", index)
    if is_over and due:
        raise Violation("due", "no favour is due once the game is over", index)
    if is_over and held > pieces.HAND_LIMIT:
        raise Violation("favours", f"no seat ends the game with more than {pieces.HAND_LIMIT}", index)


cdef check_guild(guild, phase):
    if len(guild.looms) > 1:
        raise Violation("looms", "the Guild has at most one loom", GUILD)
    if guild.looms and phase == Phase.GIVING:
        raise Violation("looms", "the Guild is given a damask only when it has no loom", GUILD)
    if guild.looms and not pieces.cubes_lacking(guild.looms[0]):
        raise Violation("looms", "the Guild mounts a full loom at once", GUILD)


cdef check_cubes(position, list seats):
    cdef list counts = [0] * len(pieces.COLOURS)
    if len(position.wheel) > pieces.FULL_WHEEL:
        raise Violation("wheel", f"got {len(position.wheel)} cubes, at most {pieces.FULL_WHEEL} allowed")
    for colour in position.wheel:
        count_cube(counts, colour, "wheel", None)
    for index, seat in seats:
        for colour in seat.overstock:
            count_cube(counts, colour, "overstock", index)
        for loom in seat.looms:
            for colour in cubes_on(loom):
                count_cube(counts, colour, "looms", index)


cdef count_cube(list counts, int colour, str key, seat):
    cdef int count = <int>counts[colour] + 1
    if count > CUBES_OF_A_COLOUR:
        supply = f"the game has only {CUBES_OF_A_COLOUR} {pieces.COLOUR_WORDS[colour]} cubes"
        raise Violation(key, f"{supply}, and the position has more", seat)
    counts[colour] = count


cdef check_damasks(position, list seats):
    cdef frozenset deck = position.options.deck
    cdef dict places = {}
    place_damasks(places, deck, position.supply, "supply", None)
    place_damasks(places, deck, [position.offer], "offer", None)
    place_damasks(places, deck, position.damask_discards, "damask-discards", None)
    for index, seat in seats:
        place_damasks(places, deck, [loom.damask for loom in seat.looms], "looms", index)
        place_damasks(places, deck, seat.mounted, "mounted", index)


cdef place_damasks(dict places, frozenset deck, list damasks, str key, seat):
    place = (key, seat)
    for damask in damasks:
        if damask is None:
            continue
        if damask not in deck:
            name = pieces.DAMASK_NAMES[damask]
            raise Violation(key, f"{name} is not in the deck; `deck: all` allows every damask", seat)
        if damask in places:
            name = pieces.DAMASK_NAMES[damask]
            raise Violation(key, f"there is only one {name}, and it is also in {key_name(*places[damask])}", seat)
        places[damask] = place


cdef check_favours(position, list seats):
    cdef tuple mix = position.options.favour_mix
    cdef list counted = []
    count_favours(counted, mix, sorted(position.favour_discards), "favour-discards", None)
    for index, seat in seats:
        count_favours(counted, mix, sorted(seat.favours), "favours", index)


cdef count_favours(list counted, tuple mix, list favours, str key, seat):
    for favour in favours:
        counted.append(favour)
        if favour != HIDDEN and counted.count(favour) > mix.count(favour):
            supply = f"the game has {mix.count(favour)} of the favour {pieces.FAVOURS[favour]}"
            raise Violation(key, f"{supply}, and the position has more", seat)
        if len(counted) > len(mix):
            raise Violation(key, f"the game has {len(mix)} favours, and the position has more", seat)
