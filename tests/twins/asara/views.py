"""What one seat can tell of another's hand."""

from collections import Counter


def pool_of(twin, viewer):
    return Counter("ABCDE" * 9) - Counter(twin.hands[viewer] + twin.face_down[viewer] + twin.face_up)


def can_fill(wants, pool):
    """`wants` has the colours that each hidden card may be. It is a matching, grown by augmenting paths."""
    buyers, holders = list(pool.elements()), {}

    def place(card, tried):
        for index, buyer in enumerate(buyers):
            if buyer in wants[card] and index not in tried:
                tried.add(index)
                if index not in holders or place(holders[index], tried):
                    holders[index] = card
                    return True
        return False

    return all(place(card, set()) for card in range(len(wants)))


def possible_sends(twin, viewer):
    """All that the mover might send, as the viewer would write it."""
    found, size = set(), len(twin.hands[twin.turn])
    hands = [[one] for one in "ABCDE"] + [[one, other] for one in "ABCDE" for other in "ABCDE" if size > 1]
    for move in {move for hand in hands for move in twin.sends(hand)}:
        _, area, *buyers = move.split()
        lacks = {seat: set(colours) for seat, colours in twin.lacks.items()}
        if len(buyers) == 2 and not twin.free_pairs:
            lacks[twin.turn].add(twin.colours[area])
        wants = [{buyer} - lacks[twin.turn] for buyer in buyers]
        for seat in set(twin.seats) - {viewer}:
            wants += [set("ABCDE") - lacks[seat]] * (len(twin.hands[seat]) - len(buyers) * (seat == twin.turn))
        if can_fill(wants, pool_of(twin, viewer)):
            found.add(f"send {area}" + " ?" * len(buyers) if len(buyers) == 2 or area == "coffer" else move)
    return sorted(found)
