"""Plans as advice, and the facts that speak for them."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Move, Position
from damask_ai.fastcore.asara.rules import NO_SECOND_BUYER, UNKNOWN_BUYER, Area, Kind
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.pieces import BUYERS, COLOURS, PLACES, SECTIONS, SHAPES, a_buyer
from damask_ai.games.wording import capitalised, counted, listed


def plan_words(states: Sequence[State], moves: Sequence[int]) -> str:
    kind, drawn, *_ = rules.decode(moves[0])
    if kind == Kind.SECTION:
        return f"A {SECTIONS[drawn].words} is turned up"
    if kind == Kind.BUYER:
        return capitalised(f"{'an unseen buyer' if drawn == UNKNOWN_BUYER else a_buyer(drawn)} is dealt")
    phrases = [
        " ".join(deed(rules.unpack(state.data), rules.decode(move))) for state, move in zip(states, moves, strict=False)
    ]
    return capitalised(", then ".join(phrases))


def deed(position: Position, move: Move) -> tuple[str, str]:
    """An action as a verb and the rest."""
    match move.kind:
        case Kind.SEND:
            return "send", _errand(position, move)
        case Kind.BUY:
            return "buy", f"a {SECTIONS[move.first].words} for {SECTIONS[move.first].price}"
        case Kind.CASH:
            return "take", counted(move.first, "coin")
        case Kind.BRIBE:
            section = SECTIONS[move.second]
            return "pay", f"a bribe of {move.first}, and {section.price} for a {section.words} from its pile"
        case Kind.BUILD:
            return "pay", f"{pieces.plot_for(position, move.first)} to build {counted(move.first, 'section')}"
        case Kind.FOUND:
            ends = [SECTIONS[move.first], SECTIONS[move.second]]
            gold = listed([SHAPES[end.shape] for end in ends if end.is_gold])
            return "found", f"a {COLOURS[ends[0].colour]} tower{f' with gold on its {gold}' if gold else ''}"
        case _:
            return "add", f"a {SECTIONS[move.first].words} to tower {move.second + 1}"


def _pair(first: int, second: int) -> str:
    if first != second:
        return f"{a_buyer(first)} and {a_buyer(second)}"
    return "two buyers" if first == UNKNOWN_BUYER else f"two {BUYERS[first]}s"


def _errand(position: Position, move: Move) -> str:
    place = PLACES[move.first]
    if move.third != NO_SECOND_BUYER:
        return f"{_pair(move.second, move.third)} face down to {place}"
    if move.first == Area.COFFER:
        return f"{a_buyer(move.second)} face down to {place} for {pieces.COFFER_COINS} coins"
    if move.first == Area.CALIPH:
        purpose = "to keep" if position.patron == position.turn else "for"
        return f"{a_buyer(move.second)} to {place} {purpose} the patronage"
    return f"{a_buyer(move.second)} to {place}"


def reasons(states: Sequence[State], moves: Sequence[int]) -> Iterator[str]:
    seat = states[0].mover
    for state, code in zip(states, moves, strict=False):
        position, move = rules.unpack(state.data), rules.decode(code)
        if move.kind == Kind.SEND:
            yield from _for_sending(position, move)
        elif move.kind in (Kind.BUY, Kind.BRIBE):
            yield from _for_buying(position, move.first if move.kind == Kind.BUY else move.second)
        elif move.kind == Kind.BUILD:
            yield f"{move.first} prestige for building"
    before, after = (rules.scores_in_parts(state.data)[seat] for state in (states[0], states[-1].play(moves[-1])))
    contests = [*(f"the {colour} prizes" for colour in COLOURS), "the tallest towers", "the most towers"]
    for contest, was, now in zip(contests, before[1:], after[1:], strict=False):
        if now != was:
            yield f"{now - was:+} for {contest}, as things stand"


def _for_sending(position: Position, move: Move) -> Iterator[str]:
    if move.first == Area.CALIPH:
        yield "1 prestige this year" + ", and the first turn of the next" * (position.year < pieces.YEARS - 1)
    if move.first >= Area.CALIPH:
        return
    if position.colours[move.first] is None:
        held = position.seats[position.turn].hand.count(move.second) - 1
        yield f"sets the colour to {BUYERS[move.second]}" + f", with {held} more in hand" * (held > 0)
        for index, seat in enumerate(position.seats):
            if index != position.turn and seat.hand and move.second in seat.lacks:
                yield f"seat {index + 1} has no {BUYERS[move.second]}"
    if position.spaces[move.first].count(None) == 1:
        yield "takes the last space there"


def _for_buying(position: Position, code: int) -> Iterator[str]:
    section, seat = SECTIONS[code], position.seats[position.turn]
    colour = COLOURS[section.colour]
    shapes = [SECTIONS[each].shape for each in seat.stock if SECTIONS[each].colour == section.colour]
    if section.shape in (pieces.BASE, pieces.TURRET):
        other = pieces.BASE + pieces.TURRET - section.shape
        if shapes.count(other) > shapes.count(section.shape):
            yield f"makes a tower with the {colour} {SHAPES[other]} in stock"
        else:
            yield f"a tower needs a {colour} {SHAPES[other]} too"
    elif heights := [len(tower.sections) for tower in seat.towers if tower.colour == section.colour]:
        yield f"can raise the {colour} tower of height {max(heights)}"
    if section.is_gold:
        yield "its gold earns 1 prestige a year once built"
