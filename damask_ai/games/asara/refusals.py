"""The rule that an illegal move breaks."""

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Move, Position
from damask_ai.fastcore.asara.rules import UNKNOWN_BUYER, Area, Kind, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.pieces import BUYERS, COLOURS, PLACES, SECTIONS, SHAPES, a_buyer, priced_spaces
from damask_ai.games.wording import counted, listed

NO_DEAL_FITS = "no deal would fit: too few unseen buyers are left of the colours that the hidden hands may hold"
_CHOICES = {Area.CIRCLE: Kind.BUILD, Area.BANK: Kind.CASH, Area.SPIES: Kind.BRIBE}


def refusal(state: State, move: Move) -> str:
    position = rules.unpack(state.data)
    who = f"seat {position.turn + 1}"
    if position.phase == Phase.DEALING:
        return _draw(position, move)
    if position.phase == Phase.SENDING:
        return _send(state, position, move) if move.kind == Kind.SEND else f"{who} must first send a buyer"
    if position.phase == Phase.BUILDING:
        if move.kind in (Kind.FOUND, Kind.ADD):
            return _step(position, move)
        return f"{who} has {counted(position.to_build, 'section')} still to build, with found or add"
    choice = _CHOICES.get(Area(position.area), Kind.BUY)
    if move.kind != choice:
        return f"{who} has a buyer at {PLACES[position.area]}, and must now {choice.name.lower()}"
    return _build(state, position, move.first) if choice == Kind.BUILD else _choice(position, move)


def _draw(position: Position, move: Move) -> str:
    for shape, owed in enumerate(pieces.sections_owed(position)):
        if owed and move.kind == Kind.SECTION and SECTIONS[move.first].shape == shape:
            return f"the pile has no {SECTIONS[move.first].words} left"
        if owed:
            return f"the markets are filled first and in order, and {PLACES[shape]} awaits {counted(owed, 'section')}"
    seat = pieces.receiver(position)
    if move.kind != Kind.BUYER:
        owed = pieces.buyers_owed(position, seat)
        return f"the markets are filled, and seat {seat + 1} awaits {counted(owed, 'buyer')}"
    if position.viewer not in (None, seat):
        return f"this view does not see seat {seat + 1}'s hand, so each of its buyers is written buyer ?"
    if move.first == UNKNOWN_BUYER:
        return f"seat {seat + 1}'s buyers must be named, unless the file is another seat's view (the viewer key)"
    return f"all 9 buyers of colour {BUYERS[move.first]} are already dealt"


def _send(state: State, position: Position, move: Move) -> str:
    area, place, who = move.first, PLACES[move.first], f"seat {position.turn + 1}"
    buyers = pieces.buyers_sent(move)
    colour, hand = position.colours[area], position.seats[position.turn].hand
    if area not in rules.open_areas(state.data):
        return closed(position, area)
    if len(buyers) == 2 and colour is None:
        reason = "takes one buyer at a time" if area >= Area.CALIPH else "has no colour yet, so it takes one buyer"
        return f"{place} {reason}"
    if len(buyers) == 1 and area != Area.COFFER and UNKNOWN_BUYER in buyers:
        return f"a buyer at {place} lies face up, so it must be named"
    if len(buyers) == 1 and colour is not None and colour not in buyers:
        return f"{place} has colour {BUYERS[colour]}: it takes {a_buyer(colour)}, or a pair face down"
    if len(buyers) > len(hand):
        return f"{who} has only one buyer left"
    if rules.is_blind(state.data):
        return _hidden_send(position, buyers, colour)
    if UNKNOWN_BUYER in buyers:
        return f"{who}'s hand is known here, so its buyers must be named"
    if any(hand.count(buyer) < buyers.count(buyer) for buyer in buyers):
        return f"{who} does not hold {pieces.letters(buyers)}"
    return f"only a seat that lacks the colour of {place} may send a pair, unless free-pairs is yes"


def _hidden_send(position: Position, buyers: list[int], colour: int | None) -> str:
    who = f"seat {position.turn + 1}"
    if UNKNOWN_BUYER in buyers and set(buyers) != {UNKNOWN_BUYER}:
        return "a pair is written ? ?, or with both buyers named"
    for buyer in sorted(set(buyers) - {UNKNOWN_BUYER}):
        if buyer in position.seats[position.turn].lacks:
            return f"{who} has shown by a pair that it has no {BUYERS[buyer]} this year"
        if len(buyers) == 2 and buyer == colour and not position.options.free_pairs:
            return f"a seat that holds {a_buyer(buyer)} must follow the colour, unless free-pairs is yes"
        if position.unseen[buyer] < buyers.count(buyer):
            return f"there are only 9 buyers of colour {BUYERS[buyer]}, and this view has seen them elsewhere"
    return NO_DEAL_FITS


def closed(position: Position, area: int) -> str:
    seat, who = position.seats[position.turn], f"seat {position.turn + 1}"
    if all(position.spaces[area]):
        return f"{PLACES[area]} has no empty space"
    if area == Area.CIRCLE:
        return f"{who} has nothing that it can build on an empty plot with its {counted(seat.coins, 'coin')}"
    if not (any(position.piles) if area == Area.SPIES else position.markets[area]):
        return f"{PLACES[area]} has no section left"
    return f"a buyer at {PLACES[area]} must buy, and {who} can afford nothing there with {counted(seat.coins, 'coin')}"


def _choice(position: Position, move: Move) -> str:
    place = PLACES[position.area]
    if move.kind == Kind.BUY:
        section = SECTIONS[move.first]
        is_shown = move.first in position.markets[position.area]
        return _too_dear(position, section.price) if is_shown else f"{place} shows no {section.words}"
    spaces = priced_spaces(position, position.area)
    if move.first not in spaces:
        return f"{place} has no space for {move.first}, only {listed([str(coins) for coins in spaces])}"
    if spaces[move.first]:
        return f"space {move.first} of {place} is taken"
    section = SECTIONS[move.second]
    if move.second not in position.piles[section.shape]:
        return f"a bribe buys only from a pile, and the {SHAPES[section.shape]} pile has no {section.words}"
    return _too_dear(position, move.first + section.price)


def _too_dear(position: Position, cost: int) -> str:
    return f"it costs {cost}, and seat {position.turn + 1} has {counted(position.seats[position.turn].coins, 'coin')}"


def _build(state: State, position: Position, count: int) -> str:
    if count > pieces.PLOTS:
        return f"a build uses 1 to {pieces.PLOTS} sections"
    if count not in (usable := rules.usable_sections(state.data)):
        return f"seat {position.turn + 1}'s stock can be used {listed(list(map(str, usable)))} at a time, not {count}"
    plot = pieces.plot_for(position, count)
    return _too_dear(position, plot) if plot else f"every plot that costs {count} or more is taken"


def _step(position: Position, move: Move) -> str:
    seat, who = position.seats[position.turn], f"seat {position.turn + 1}"
    used = [SECTIONS[code] for code in ([move.first, move.second] if move.kind == Kind.FOUND else [move.first])]
    if move.kind == Kind.FOUND and [section.shape for section in used] != [pieces.BASE, pieces.TURRET]:
        return "a tower is founded with one base and one turret"
    if move.kind == Kind.ADD and used[0].shape not in (pieces.TRUNK, pieces.WINDOW):
        return "only trunks and windows are added to a tower"
    if move.kind == Kind.ADD and move.second >= len(seat.towers):
        return f"{who} has {counted(len(seat.towers), 'tower')}"
    colour = used[1].colour if move.kind == Kind.FOUND else seat.towers[move.second].colour
    if colour != used[0].colour:
        return f"a tower has one colour, and this would mix {COLOURS[used[0].colour]} with {COLOURS[colour]}"
    if missing := [section.words for section in used if section.code not in seat.stock]:
        return f"{who} has no {missing[0]} in stock"
    if position.to_build < len(used):
        return "a new tower takes 2 sections, and only 1 is left to build"
    return (
        f"a build uses exactly its number of sections, and the other {position.to_build - len(used)} could not be used"
    )
