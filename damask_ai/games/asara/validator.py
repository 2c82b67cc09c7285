"""The only way from a position that someone gives to a compiled state.

It fills in the defaults, works out what follows from the rest, and checks all that the compiled rules rely on. A
position has to be possible with the game's pieces, and have a move. It need not be one that play can reach.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Position, Seat, Tower, Visitor
from damask_ai.fastcore.asara.rules import UNKNOWN_BUYER, Area, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces, refusals
from damask_ai.games.asara.pieces import AREAS, BUYERS, PHASES, PLACES, SECTIONS, SHAPES
from damask_ai.games.asara.raw import MARKET_KEYS, RawPosition, RawSeat
from damask_ai.games.wording import counted

MOST_POINTS: Final = 999
"""Of coins and of prestige. Play stays below it."""
_COLOURS_OF_BUYERS: Final = range(UNKNOWN_BUYER)

Sent = list[tuple[int, Visitor]]
"""Each buyer or pair on the board but the coffer's, with its area."""


def checked_state(raw: RawPosition) -> State:
    position = _position(raw)
    _check_hands(raw, position)
    check_phase = {Phase.DEALING: _check_deal, Phase.OVER: _check_end}.get(Phase(position.phase), _check_turn)
    check_phase(raw, position)
    # Every count and index is now in range, which is all that the last checks ask of the compiled rules.
    data = rules.pack(position)
    _check_playable(raw, position, data)
    return State(rules.RULES, data)


def _position(raw: RawPosition) -> Position:
    players = raw.options.players
    if extra := [index for index in raw.seats if index >= players]:
        raise raw.error("seat", f"the game has only {players} players", extra[0])
    phase = _phase(raw)
    spaces = [_spaces(raw, area) for area in Area]
    patron = _patron(raw, spaces[Area.CALIPH][0])
    turn = raw.number("turn", raw.turn, patron + 1, (1, players)) - 1
    sent = [(area, visitor) for area, row in enumerate(spaces) for visitor in row if visitor]
    if raw.choosing is not None:
        sent.append((raw.choosing, Visitor(turn, raw.sent_pair)))
    _check_colours(raw, sent)
    seats = [_seat(raw, index, sent, phase) for index in range(players)]
    return Position(
        options=raw.options,
        viewer=_viewer(raw, seats),
        year=raw.number("year", raw.year, pieces.YEARS if phase == Phase.OVER else 1, (1, pieces.YEARS)) - 1,
        phase=phase,
        turn=0 if phase == Phase.OVER else turn,
        patron=patron,
        area=raw.choosing or 0,
        sent_pair=raw.sent_pair,
        to_build=raw.number("to-build", raw.to_build, 0, (1, pieces.PLOTS)),
        seats=seats,
        markets=[_market(raw, shape) for shape in range(len(SHAPES))],
        piles=_piles(raw),
        colours=raw.colours,
        spaces=spaces[: Area.COFFER],
        in_coffer=sum(len(seat.face_down) for seat in seats) - 2 * sum(visitor.is_pair for _, visitor in sent),
        unseen=_unseen(raw, seats, sent),
    )


def _phase(raw: RawPosition) -> int:
    is_dealt = any(raw.markets) or any(seat.hand for seat in raw.seats.values())
    implied = Phase.SENDING if is_dealt else Phase.DEALING
    marks = (("choosing", raw.choosing, Phase.CHOOSING), ("to-build", raw.to_build, Phase.BUILDING))
    phase = next((its for _, value, its in marks if value is not None), implied) if raw.phase is None else raw.phase
    for key, value, its in marks:
        if (value is None) == (phase == its):
            raise raw.error(key, f"it is {'required' if value is None else 'given only'} in the phase {PHASES[its]}")
    if raw.sent_pair and raw.choosing is None:
        raise raw.error("sent-pair", "it is given only in the phase choosing")
    if raw.choosing is not None and raw.choosing >= Area.CALIPH:
        raise raw.error("choosing", f"there is nothing to choose at {PLACES[raw.choosing]}")
    return phase


def _spaces(raw: RawPosition, area: int) -> list[Visitor | None]:
    key, given, count = AREAS[area], raw.spaces[area], len(pieces.space_sums(raw.options, area))
    if len(given) > count:
        raise raw.error(key, f"got {counted(len(given), 'space')}, but {PLACES[area]} has {count}")
    for space in filter(None, given):
        if not 1 <= space.seat <= raw.options.players:
            raise raw.error(key, f"a space has seat {space.seat}, but the seats are 1 to {raw.options.players}")
    spaces = [space and Visitor(space.seat - 1, space.is_pair) for space in given] + [None] * (count - len(given))
    if area < Area.CIRCLE and any(spaces[count - spaces.count(None) :]):
        raise raw.error(key, "a market's spaces fill from the first, with no gap")
    return spaces


def _patron(raw: RawPosition, at_caliph: Visitor | None) -> int:
    patron = raw.number("patron", raw.patron, at_caliph.seat + 1 if at_caliph else 1, (1, raw.options.players)) - 1
    if at_caliph and patron != at_caliph.seat:
        raise raw.error("patron", f"seat {at_caliph.seat + 1} is at the caliph, so it has the patronage")
    return patron


def _check_colours(raw: RawPosition, sent: Sent) -> None:
    for area, colour in enumerate(raw.colours):
        pairs = [visitor.is_pair for where, visitor in sent if where == area]
        if colour == UNKNOWN_BUYER:
            raise raw.error(AREAS[area], "an area's colour lies face up, so it must be named")
        if pairs and (all(pairs) or (area < Area.CIRCLE and pairs[0])):
            key = AREAS[area] if any(raw.spaces[area]) else "choosing"
            raise raw.error(key, f"a pair cannot be the first at {PLACES[area]}")
        if pairs and colour is None:
            raise raw.error(AREAS[area], f"a buyer lies face up at {PLACES[area]}, so its colour is required")
        if not pairs and colour is not None:
            raise raw.error(AREAS[area], f"no buyer lies face up at {PLACES[area]}, so it has no colour")


def _seat(raw: RawPosition, index: int, sent: Sent, phase: int) -> Seat:
    given, full = raw.seats.get(index, RawSeat()), pieces.full_hand(raw.options.players)
    paired = [area for area, visitor in sent if visitor == (index, True)]
    face_up = sum(visitor == (index, False) for _, visitor in sent)
    face_down = [UNKNOWN_BUYER] * 2 * len(paired) if given.face_down is None else given.face_down
    if len(face_down) < 2 * len(paired):
        rule = f"got {counted(len(face_down), 'buyer')}, but the seat's pairs on the board have {2 * len(paired)}"
        raise raw.error("face-down", rule, index)
    left = 0 if phase == Phase.DEALING else full - face_up - len(face_down)
    hand = [UNKNOWN_BUYER] * left if given.hand is None else given.hand
    total = len(hand) + face_up + len(face_down)
    if total > full or (total < full and phase != Phase.DEALING):
        places = f"{len(hand)} in hand, {face_up} face up and {len(face_down)} face down"
        raise raw.error("hand", f"a seat is dealt {full} buyers, but this one has {places}", index)
    shown = set() if raw.options.free_pairs else {raw.colours[area] for area in paired}
    return Seat(
        coins=raw.number("coins", given.coins, pieces.YEARLY_COINS + index, (0, MOST_POINTS), index),
        prestige=raw.number("prestige", given.prestige, 0, (0, MOST_POINTS), index),
        stock=given.stock,
        towers=[_tower(raw, index, number, sections) for number, sections in enumerate(given.towers, 1)],
        hand=hand,
        face_down=face_down,
        lacks=[colour for colour in _COLOURS_OF_BUYERS if colour in shown],
    )


def _tower(raw: RawPosition, seat: int, number: int, sections: list[int]) -> Tower:
    """The base and the turret may be named anywhere, since each has only one place."""
    bases, middles, turrets = (
        [code for code in sections if SECTIONS[code].shape in shapes]
        for shapes in ((pieces.BASE,), (pieces.TRUNK, pieces.WINDOW), (pieces.TURRET,))
    )
    if len(bases) != 1 or len(turrets) != 1:
        raise raw.error("towers", f"tower {number} must have one base and one turret", seat)
    if len({SECTIONS[code].colour for code in sections}) > 1:
        raise raw.error("towers", f"tower {number} must be all of one colour", seat)
    return Tower(SECTIONS[bases[0]].colour, bases + middles + turrets)


def _viewer(raw: RawPosition, seats: list[Seat]) -> int | None:
    if raw.viewer is None and not any(UNKNOWN_BUYER in seat.hand for seat in seats):
        return None
    named = next((number for number, seat in enumerate(seats, 1) if set(seat.hand) - {UNKNOWN_BUYER}), 0)
    viewer = raw.number("viewer", raw.viewer, named, (0, len(seats)))
    return viewer - 1 if viewer else rules.ONLOOKERS_VIEW


def _market(raw: RawPosition, shape: int) -> list[int]:
    market, size = raw.markets[shape], raw.options.market_size
    if strays := [SECTIONS[code] for code in market if SECTIONS[code].shape != shape]:
        raise raw.error(MARKET_KEYS[shape], f"{PLACES[shape]} cannot show a {strays[0].words}")
    if len(market) > size:
        raise raw.error(MARKET_KEYS[shape], f"got {len(market)} sections, but a full market shows {size}")
    return market


def _sections_in_play(raw: RawPosition) -> Iterator[tuple[str, int | None, list[int]]]:
    for key, market in zip(MARKET_KEYS, raw.markets, strict=True):
        yield key, None, market
    for index, seat in raw.seats.items():
        yield "stock", index, seat.stock
        for tower in seat.towers:
            yield "towers", index, tower


def _piles(raw: RawPosition) -> list[list[int]]:
    """They hold every section that is nowhere else."""
    supply = Counter(code for pile in rules.unpack(rules.start(raw.options)).piles for code in pile)
    left = supply.copy()
    for key, seat, sections in _sections_in_play(raw):
        for code in sections:
            if not left[code]:
                rule = f"one {SECTIONS[code].name} too many: with this gold-mix, the game has {supply[code]}"
                raise raw.error(key, rule, seat)
            left[code] -= 1
    return [[code for code in left.elements() if SECTIONS[code].shape == shape] for shape in range(len(SHAPES))]


def _unseen(raw: RawPosition, seats: list[Seat], sent: Sent) -> list[int]:
    places: list[tuple[str, int | None, list[int]]] = [
        (AREAS[area], None, [raw.colours[area] or 0]) for area, visitor in sent if not visitor.is_pair
    ]
    for index, seat in enumerate(seats):
        places += [("face-down", index, seat.face_down), ("hand", index, seat.hand)]
    seen: Counter[int] = Counter()
    for key, owner, buyers in places:
        seen.update(buyers)
        if over := [colour for colour in _COLOURS_OF_BUYERS if seen[colour] > rules.BUYERS_OF_A_COLOUR]:
            rule = f"one {BUYERS[over[0]]} too many: the game has {rules.BUYERS_OF_A_COLOUR} buyers of each colour"
            raise raw.error(key, rule, owner)
    return [rules.BUYERS_OF_A_COLOUR - seen[colour] for colour in _COLOURS_OF_BUYERS]


def _check_hands(raw: RawPosition, position: Position) -> None:
    for index, seat in enumerate(position.seats):
        if position.viewer is None and UNKNOWN_BUYER in seat.face_down:
            raise raw.error("face-down", "the true game names every buyer; a view needs its viewer", index)
        if position.viewer == index and UNKNOWN_BUYER in seat.hand:
            raise raw.error("hand", f"this is seat {index + 1}'s view, so its whole hand must be named", index)
        if position.viewer not in (None, index) and set(seat.hand) - {UNKNOWN_BUYER}:
            raise raw.error("hand", f"this view does not see seat {index + 1}'s hand, so it must be hidden", index)
        if held := [BUYERS[colour] for colour in seat.lacks if colour in seat.hand]:
            raise raw.error("hand", f"the seat has shown by a pair that it has no {held[0]} this year", index)


def _check_deal(raw: RawPosition, position: Position) -> None:
    if used := [area for area, spaces in enumerate(position.spaces) if any(spaces)]:
        raise raw.error(AREAS[used[0]], "no buyer is on the board during the deal")
    if position.turn != position.patron:
        raise raw.error("turn", f"seat {position.patron + 1} has the patronage, so it starts the year")
    is_waiting = any(pieces.sections_owed(position))
    for index, seat in enumerate(position.seats):
        if seat.face_down:
            raise raw.error("face-down", "no buyer is on the board during the deal", index)
        if seat.hand and is_waiting:
            raise raw.error("hand", "the deal fills the markets first, and then each hand in order", index)
        is_waiting = is_waiting or pieces.buyers_owed(position, index) > 0
    if not is_waiting:
        raise raw.error("phase", "the markets and the hands are full, so the deal is over")


def _check_end(raw: RawPosition, position: Position) -> None:
    if position.year != pieces.YEARS - 1:
        raise raw.error("year", f"the game is over only after year {pieces.YEARS}")
    for index, seat in enumerate(position.seats):
        if seat.hand:
            raise raw.error("hand", "the game is over only when every hand is empty", index)


def _check_turn(raw: RawPosition, position: Position) -> None:
    who = f"seat {position.turn + 1}"
    if position.phase == Phase.SENDING and not position.seats[position.turn].hand:
        raise raw.error("turn", f"{who} has no buyer to send")
    plots = position.spaces[Area.CIRCLE][position.to_build - 1 :]
    if position.phase == Phase.BUILDING and not any(plot and plot.seat == position.turn for plot in plots):
        raise raw.error("to-build", f"{who} has no plot in the circle that costs {position.to_build} or more")


def _check_playable(raw: RawPosition, position: Position, data: bytes) -> None:
    if not rules.can_be_dealt(data):
        index = next(index for index, seat in enumerate(position.seats) if seat.lacks and UNKNOWN_BUYER in seat.hand)
        raise raw.error("hand", refusals.NO_DEAL_FITS, index)
    if position.phase == Phase.CHOOSING and position.area not in rules.open_areas(data):
        raise raw.error("choosing", refusals.closed(position, position.area))
    if position.phase == Phase.BUILDING and position.to_build not in rules.usable_sections(data):
        rule = f"seat {position.turn + 1} cannot build exactly {counted(position.to_build, 'section')} from its stock"
        raise raw.error("to-build", rule)
