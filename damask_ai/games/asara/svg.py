"""A position as an SVG: the markets, the other areas, the piles while a bribe is chosen, and the seats."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Position, Visitor
from damask_ai.fastcore.asara.rules import UNKNOWN_BUYER, Area, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import art, pieces
from damask_ai.games.asara.options import notice
from damask_ai.games.asara.picture import headline, score_words
from damask_ai.games.asara.pieces import AREAS, COLOURS, PLACES, SECTIONS, SHAPES, letters
from damask_ai.games.drawing import clickable, document, element, text
from damask_ai.games.wording import capitalised, counted

_MARGIN, _GAP, _PAD = 12, 8, 10
_COLUMN = 372
_WIDTH = 2 * _COLUMN + _GAP + 2 * _MARGIN
_MARKET_HEIGHT, _AREA_HEIGHT, _PILE_HEIGHT = 104, 84, 72
_SPACE_STEP, _SECTION_STEP = 32, 35
_ROW = 9
_AREA_WIDTHS = {Area.CIRCLE: 238, Area.BANK: 146, Area.SPIES: 104, Area.CALIPH: 104, Area.COFFER: 128}
_TITLES = (
    *(f"{shape.title()} market" for shape in SHAPES),
    "Building circle",
    "Bank",
    "Spies",
    "Caliph",
    "Coffer",
)
_SAND, _TILE, _SKY = "#f1e4c8", "#e3ecdf", "#e6eff3"


def svg(state: State) -> str:
    position = rules.unpack(state.data)
    parts = [text(headline(state, position), _MARGIN, 26, font_weight=600)]
    x, y = _MARGIN, 38
    for area in range(len(SHAPES)):
        parts.append(_market(position, area, _column(area), y + area // 2 * (_MARKET_HEIGHT + _GAP)))
    y += 2 * (_MARKET_HEIGHT + _GAP)
    for area, width in _AREA_WIDTHS.items():
        parts.append(_area(position, area, x, y, width))
        x += width + _GAP
    y += _AREA_HEIGHT + _GAP
    if position.phase == Phase.CHOOSING and position.area == Area.SPIES:
        for shape in range(len(SHAPES)):
            parts += _pile(position, shape, _column(shape), y + shape // 2 * (_PILE_HEIGHT + _GAP))
        y += 2 * (_PILE_HEIGHT + _GAP)
    scores = rules.scores_in_parts(state.data)
    for first in range(0, len(position.seats), 2):
        row = range(first, min(first + 2, len(position.seats)))
        height = max(_seat_height(position, index) for index in row)
        for index in row:
            parts += _seat(position, index, scores[index], _column(index), y, height)
        y += height + _GAP
    for note in (_prize_words(position), *notice(position.options)):
        parts.append(art.caption(note, _MARGIN, y + 8, "start"))
        y += 14
    return document(_WIDTH, y + 6, "Asara", *parts)


def _column(index: int) -> int:
    return _MARGIN + index % 2 * (_COLUMN + _GAP)


def _prize_words(position: Position) -> str:
    colours = ", ".join(f"{name} {4 + 2 * colour}/{2 + colour}" for colour, name in enumerate(COLOURS))
    tallest = "/".join(map(str, position.options.tallest_points))
    return f"Final prizes: {colours}, tallest {tallest}, most towers 12/6, and 1 for each 10 coins."


def _frame(position: Position, area: int, x: int, y: int, size: tuple[int, int], *contents: str) -> str:
    is_active = position.phase == Phase.CHOOSING and position.area == area
    panel = art.panel(x, y, *size, _SAND if area < Area.CIRCLE else _TILE, is_active)
    title = text(_TITLES[area], x + _PAD, y + 19, font_weight=600)
    return clickable(f"send {AREAS[area]}", capitalised(PLACES[area]), panel, title, *contents)


def _space(position: Position, area: int, visitor: Visitor | None, x: int, y: int) -> str:
    colour = position.colours[area]
    if visitor is None or colour is None:
        return art.empty_space(x, y)
    cards = art.card(UNKNOWN_BUYER, x - 3, y - 2) + art.card(UNKNOWN_BUYER, x, y)
    return (cards if visitor.is_pair else art.card(colour, x, y)) + art.badge(visitor.seat, x + art.CARD_WIDTH, y + 2)


def _ware(prefix: str, code: int, x: float, y: int) -> str:
    section = SECTIONS[code]
    label = f"{capitalised(section.words)}, for {section.price}"
    price = art.caption(str(section.price), x + art.WIDTH / 2, y + art.HEIGHT + 14)
    return clickable(f"{prefix} {section.name}", label, art.section(code, x, y)) + price


def _market(position: Position, area: int, x: int, y: int) -> str:
    parts = [art.caption(f"{len(position.piles[area])} in the pile", x + _PAD, y + 34, "start")]
    for index, visitor in enumerate(position.spaces[area]):
        parts.append(_space(position, area, visitor, x + _COLUMN - (4 - index) * _SPACE_STEP - 4, y + _PAD))
    step = min(_SECTION_STEP + 4, (_COLUMN - 2 * _PAD) // position.options.market_size)
    for index, code in enumerate(position.markets[area]):
        parts.append(_ware("buy", code, x + _PAD + index * step, y + 62))
    return _frame(position, area, x, y, (_COLUMN, _MARKET_HEIGHT), *parts)


def _area(position: Position, area: Area, x: int, y: int, width: int) -> str:
    left, top = x + _PAD, y + 32
    if area == Area.COFFER:
        stack = art.card(UNKNOWN_BUYER, left, top) if position.in_coffer else art.empty_space(left, top)
        count = art.caption(counted(position.in_coffer, "buyer"), left + 28, top + 19, "start")
        parts = [stack, count, art.caption(f"+{pieces.COFFER_COINS}", left + 11, top + 44)]
    elif area == Area.CALIPH:
        space = _space(position, area, position.spaces[area][0], left, top)
        parts = [space, art.caption("patronage", left, top + 44, "start")]
    else:
        parts = []
        verb = {Area.CIRCLE: "build", Area.BANK: "cash", Area.SPIES: "bribe"}[area]
        for index, (coins, visitor) in enumerate(pieces.priced_spaces(position, area).items()):
            space = _space(position, area, visitor, left + index * _SPACE_STEP, top)
            price = art.caption(f"{'+' * (area == Area.BANK)}{coins}", left + index * _SPACE_STEP + 11, top + 44)
            parts += [clickable(f"{verb} {coins}", f"{verb.title()} {coins}", space), price]
    return _frame(position, area, x, y, (width, _AREA_HEIGHT), *parts)


def _pile(position: Position, shape: int, x: int, y: int) -> Iterator[str]:
    cost = next(coins for coins, visitor in pieces.priced_spaces(position, Area.SPIES).items() if not visitor)
    yield art.panel(x, y, _COLUMN, _PILE_HEIGHT, _TILE, is_active=True)
    yield art.caption(f"The {SHAPES[shape]} pile, for a bribe of {cost} and the price", x + _PAD, y + 14, "start")
    for index, code in enumerate(sorted(set(position.piles[shape]))):
        yield _ware(f"bribe {cost}", code, x + _PAD + index * _SECTION_STEP, y + 32)


def _stock_height(position: Position, index: int) -> int:
    return -(-len(position.seats[index].stock) // _ROW) * (art.HEIGHT + art.DOME + 4)


def _seat_height(position: Position, index: int) -> int:
    tallest = max((len(tower.sections) for tower in position.seats[index].towers), default=0)
    return 92 + _stock_height(position, index) + (tallest and tallest * art.HEIGHT + art.DOME + 20)


def _seat(position: Position, index: int, score: Sequence[int], x: int, y: int, height: int) -> Iterator[str]:
    seat, left, right = position.seats[index], x + _PAD, x + _COLUMN - _PAD
    is_mover = index == position.turn and position.phase not in (Phase.DEALING, Phase.OVER)
    yield art.panel(x, y, _COLUMN, height, _SKY, is_mover)
    yield art.badge(index, left + 7, y + 15)
    yield text(f"Seat {index + 1}", left + 20, y + 20, font_weight=600)
    if index == position.patron:
        yield art.patronage(left + 78, y + 6)
    yield text(f"{counted(seat.coins, 'coin')}, score {sum(score)}", right, y + 20, text_anchor="end")
    summary = f"{score[0]} prestige, {sum(score[1:-1])} in prizes as things stand, {score[-1]} for coins"
    yield _titled(score_words(score), art.caption(summary, right, y + 37, "end"))
    yield from (art.card(buyer, left + place * (art.CARD_WIDTH + 3), y + 46) for place, buyer in enumerate(seat.hand))
    if seat.face_down:
        yield art.caption(f"face down {letters(seat.face_down)}", right, y + 58, "end")
    if seat.lacks:
        yield art.caption(f"lacks {letters(seat.lacks)}", right, y + 73, "end")
    for place, code in enumerate(sorted(seat.stock, key=lambda code: SECTIONS[code].colour)):
        top = y + 82 + art.DOME + place // _ROW * (art.HEIGHT + art.DOME + 4)
        drawn = art.section(code, left + place % _ROW * _SECTION_STEP, top)
        label = f"{capitalised(SECTIONS[code].words)}, in stock"
        yield clickable(_use_of(code, seat.stock), label, drawn) if is_mover else _titled(label, drawn)
    if seat.stock:
        yield art.caption("stock", right, y + 110, "end")
    yield from _skyline(position, index, x, y + height - 20)


def _use_of(code: int, stock: Sequence[int]) -> str:
    """How the actions that build a section begin."""
    section = SECTIONS[code]
    if section.shape != pieces.TURRET:
        return f"{'found' if section.shape == pieces.BASE else 'add'} {section.name}"
    base = pieces.Section(pieces.BASE, section.colour, is_gold=True)
    return f"found {base._replace(is_gold=base.code in stock).name} {section.name}"


def _titled(label: str, drawn: str) -> str:
    return element("g", element("title", label), drawn)


def _skyline(position: Position, index: int, x: int, foot: int) -> Iterator[str]:
    towers = position.seats[index].towers
    if not towers:
        return
    step = min(_SECTION_STEP + 4, (_COLUMN - 2 * _PAD - art.WIDTH) / max(len(towers) - 1, 1))
    yield element("rect", x=x + 4, y=foot, width=_COLUMN - 8, height=16, rx=4, fill=_SAND)
    for place, tower in enumerate(towers):
        left = x + _PAD + place * step
        label = f"Tower {place + 1}: {COLOURS[tower.colour]}, height {len(tower.sections)}"
        yield _titled(label, art.tower(tower.sections, left, foot))
        yield art.caption(str(place + 1), left + art.WIDTH / 2, foot + 12)
