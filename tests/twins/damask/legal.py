"""Who moves, and what they may do."""

from collections import Counter
from itertools import combinations

from .pieces import COLOURS, HAND_LIMIT, HIDDEN, MOST_LOOMS, PATTERNS, WHEEL_SIZE, heap, pattern_of, without
from .state import CHANCE


def seat_due_a_favour(state):
    return next((number for number, seat in state.seats.items() if seat.due), None)


def seat_over_hand_limit(state):
    return next((number for number, seat in state.seats.items() if len(seat.favours) > HAND_LIMIT), None)


def supply_needs_a_draw(state):
    if state.phase in ("setup", "draft", "over"):
        return False
    return None in state.supply and bool(state.damask_bag or state.damask_discards)


def is_interrupted(state):
    """Whether a draw or a discard comes before whatever the phase calls for."""
    return bool(seat_due_a_favour(state) or seat_over_hand_limit(state) or supply_needs_a_draw(state))


def mover(state):
    """A seat, CHANCE, or None once the game is over."""
    if seat_due_a_favour(state):
        return CHANCE
    if number := seat_over_hand_limit(state):
        return number
    if supply_needs_a_draw(state) or state.phase in ("setup", "refill"):
        return CHANCE
    match state.phase:
        case "over":
            return None
        case "opening":
            return 1 if state.offer else CHANCE
        case "give":
            return 1
        case "tax":
            return state.taxing
    return state.turn


def chance_weights(state):
    """Each draw that chance can make, with the number of pieces that give it."""
    verb, pieces = _next_draw(state)
    return {f"{verb} {piece}": count for piece, count in Counter(pieces).items()}


def legal_moves(state):
    """The mover's moves, sorted as text."""
    number = mover(state)
    if number is None:
        return []
    return sorted(chance_weights(state) if number == CHANCE else _decisions(state, number))


def is_legal(state, move):
    if move == f"favour {HIDDEN}":  # Allowed, though never listed.
        return seat_due_a_favour(state) is not None
    return move in legal_moves(state)


def column_slots(state, column):
    height = state.options.slots // 2
    return range((column - 1) * height, column * height)


def _next_draw(state):
    if seat_due_a_favour(state):
        return "favour", state.unseen_favours if state.favour_pile_size() else state.favour_discards
    if state.phase == "setup":
        if len(state.fashion_colours) < state.options.seasons:
            return "fashion", without(COLOURS, state.fashion_colours)
        if len(state.fashion_patterns) < state.options.seasons:
            return "fashion", without(PATTERNS, state.fashion_patterns)
        if len(state.wheel) < WHEEL_SIZE:
            return "cube", state.cube_bag
    if state.phase == "refill" and not supply_needs_a_draw(state):
        return "cube", state.cube_bag
    return "damask", sorted(state.damask_bag or state.damask_discards)


def _decisions(state, number):
    seat = state.seats[number]
    if len(seat.favours) > HAND_LIMIT:
        return _spending(state, seat, "discard", 1) + _spending(state, seat, "swap", 3)
    match state.phase:
        case "draft":
            return _from_supply(state, "draw")
        case "opening":
            keep = [f"keep {state.offer}"] if len(seat.looms) < MOST_LOOMS else []
            return [*keep, f"give {state.offer}"]
        case "start":
            return _compulsory_actions(state, seat) + _free_actions(state, seat)
        case "second":
            mounts = _mounts(state, seat, paid=False)
            return ["end", *mounts, *_steals(state, number), *_free_actions(state, seat)]
        case "extra":
            return ["end", *_mounts(state, seat, paid=True), *_free_actions(state, seat)]
        case "give":
            return _from_supply(state, "give") + _spending(state, seat, "swap", 3)
        case "tax":
            return ["pay", *_spending(state, seat, "relief", 2), *_spending(state, seat, "swap", 3)]
    raise AssertionError(f"nobody decides in phase {state.phase}")


def _from_supply(state, verb):
    return [f"{verb} {damask}" for damask in state.supply if damask]


def _compulsory_actions(state, seat):
    takes = [f"take {cube} {way}" for cube in range(1, len(state.wheel) + 1) for way in ("cw", "ccw")]
    draws = _from_supply(state, "draw") if len(seat.looms) < MOST_LOOMS else []
    return (takes + draws) or ["pass"]


def _free_actions(state, seat):
    moves = [
        f"place {colour} {loom.damask}" for loom in seat.looms for colour in set(loom.lacks()) & set(seat.overstock)
    ]
    for column in (1, 2):
        if any(state.supply[slot] for slot in column_slots(state, column)):
            moves += _spending(state, seat, f"refresh {column} pay", 1)
    return moves + _spending(state, seat, "swap", 3)


def _steals(state, thief):
    return [
        f"steal {colour} from {number}"
        for number, seat in state.seats.items()
        if number != thief
        for colour in set(seat.overstock)
    ]


def _mounts(state, seat, paid):
    moves = []
    for loom in seat.looms:
        for stand_ins in _stand_ins(loom):
            if not _can_spend(state, seat, stand_ins):
                continue
            mount = f"mount {loom.damask}" + (f" with {' '.join(stand_ins)}" if stand_ins else "")
            if paid:
                fees = [fee for fee in COLOURS + PATTERNS if _can_spend(state, seat, (*stand_ins, fee))]
                moves += [f"{mount} pay {fee}" for fee in fees]
            else:
                moves.append(mount)
    return moves


def _stand_ins(loom):
    """Every list of favours that would complete the loom, whether or not anyone holds it."""
    lacking = loom.lacks()
    return {
        heap(colours) + (pattern_of(loom.damask),) * wild_count
        for wild_count in range(len(lacking) + 1)
        for colours in combinations(lacking, len(lacking) - wild_count)
    }


def _spending(state, seat, words, count):
    faces = [favour for favour in seat.favours if favour != HIDDEN]
    if HIDDEN in seat.favours:
        faces += state.unseen_favours
    choices = set(combinations(heap(faces), count))
    return [f"{words} {' '.join(favours)}" for favours in choices if _can_spend(state, seat, favours)]


def _can_spend(state, seat, favours):
    hand, unseen = list(seat.favours), list(state.unseen_favours)
    for favour in favours:
        if favour in hand:
            hand.remove(favour)
        elif HIDDEN in hand and favour in unseen:
            hand.remove(HIDDEN)
            unseen.remove(favour)
        else:
            return False
    return True
