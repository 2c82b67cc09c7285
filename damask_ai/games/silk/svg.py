"""The table as an SVG. Each legal action has a part of it to click."""

from collections.abc import Iterator

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import OFFSETS, ROW, Figure, Kind, Position
from damask_ai.fastcore.state import State
from damask_ai.games.drawing import clickable, document, element, text
from damask_ai.games.silk import art, layout, moves
from damask_ai.games.silk.art import at
from damask_ai.games.silk.moves import FACES, WALL_VERBS, Move, Verb
from damask_ai.games.silk.notation import COLUMNS, write
from damask_ai.games.silk.words import plan_words

WIDTH, MARGIN, LINE, CARD_HEIGHT = 660, 16, 21, 88
PITCH, SCALE, RIM = 112, 0.84, 22
"""The board has its own units, in which a tile is 100 wide."""
_CARD_PITCH = (WIDTH - 2 * MARGIN + 6) / len(FACES)
_FACE_NAMES = ("worm", "herd", "wall", "nursery", "graze", "Ookami")
_TILE_VERBS = (Verb.WORM, Verb.GRAZE, Verb.REGROW, Verb.DEN)
_OFF_BOARD = (Verb.USE, Verb.SKIP, Verb.RESCUE)


def svg(state: State) -> str:
    position = rules.unpack(state.data)
    legal = [move for move in map(Move.of, state.legal_moves()) if move.verb <= Verb.DEN]
    columns, rows = position.size[:2]
    board_top = MARGIN + LINE * (1 + len(position.seats)) + 48
    cards_top = board_top + (rows * PITCH + RIM) * SCALE + 12
    notes_top = cards_top + CARD_HEIGHT + LINE + 2
    notes = layout.table_lines(state, position)
    buttons = [_button(state, position, move) for move in legal if move.verb not in _OFF_BOARD]
    board = [*_ground(state, position), *_pieces(position), *buttons]
    return document(
        WIDTH,
        notes_top + LINE * (len(notes) - 1) + MARGIN,
        "Silk",
        text(layout.status(state, position), MARGIN, MARGIN + 14, font_weight="bold"),
        *_seats(state, position),
        at((WIDTH - columns * PITCH * SCALE) / 2, board_top, *board, scale=SCALE),
        *(at(MARGIN + _CARD_PITCH * (face - 1), cards_top, *_card(state, position, face, legal)) for face in FACES),
        *(text(line, MARGIN, notes_top + LINE * index, font_size=13) for index, line in enumerate(notes)),
        *(_labelled(state, move, WIDTH - MARGIN - 90, notes_top - 15) for move in legal if move.verb == Verb.SKIP),
    )


def _corner(place: int) -> tuple[float, float]:
    return PITCH * (place % ROW), PITCH * (place // ROW)


def _centre(tile: int) -> tuple[float, float]:
    x, y = _corner(tile)
    return x + PITCH / 2, y + PITCH / 2


def _choice(state: State, move: Move, *children: str) -> str:
    return clickable(write(move.code), plan_words([state], [move.code]), *children, exact=True)


def _seats(state: State, position: Position) -> Iterator[str]:
    for seat, line in enumerate(layout.seat_lines(state, position)):
        y = MARGIN + 16 + LINE * (seat + 1)
        yield at(MARGIN + 19, y - 4, art.worm(seat), scale=0.8)
        yield text(line, MARGIN + 46, y, font_size=13, font_weight="bold" if seat == state.mover else None)


def _ground(state: State, position: Position) -> Iterator[str]:
    columns, rows = position.size[:2]
    width, height = columns * PITCH + 2 * RIM, rows * PITCH + 2 * RIM
    yield element("rect", x=-RIM, y=-RIM, width=width, height=height, rx=18, fill=art.EARTH)
    for column, letter in enumerate(COLUMNS[:columns]):
        yield text(letter, PITCH * (column + 0.5), -RIM - 7, text_anchor="middle", font_size=17, fill=art.FAINT)
    for row in range(rows):
        yield text(str(row + 1), -RIM - 12, PITCH * (row + 0.55), text_anchor="middle", font_size=17, fill=art.FAINT)
    for tile in moves.tiles(position.size):
        x, y = _centre(tile)
        face = element("rect", width=100, height=100, rx=9, fill=art.WHITE, fill_opacity=0.5)
        if (pasture := position.pastures.get(tile)) is not None:
            face = art.tile(pasture, position.options.pasture_values[pasture], tile in position.barren)
        yield at(x - 50, y - 50, face, art.den() * (tile == position.den))
    for tiles, seat, _ in rules.enclosures(state.data):
        colour = art.FAINT if seat is None else art.SEAT_COLOURS[seat]
        for x, y in map(_corner, sorted(tiles)):
            yield element("rect", x=x, y=y, width=PITCH, height=PITCH, fill=colour, fill_opacity=0.16)


def _on_side(wall: Move, drawing: str) -> str:
    x, y = _corner(wall.target)
    return at(x, y + PITCH / 2, drawing, turn=90) if wall.verb == Verb.WEST_WALL else at(x + PITCH / 2, y, drawing)


def _herd(seats: tuple[int, ...]) -> Iterator[str]:
    for index, seat in enumerate(seats):
        yield at(8 - 10 * (index % 2), 23 * index - 11.5 * (len(seats) - 1) + 3, art.worm(seat), scale=1.15)


def _pieces(position: Position) -> Iterator[str]:
    """What is bumped shares its tile with the figure that bumped it."""
    yield from (_on_side(wall, art.wall()) for wall in moves.built_walls(position))
    for seat, holdings in enumerate(position.seats):
        yield from (at(*_corner(corner), art.nursery(seat)) for corner in sorted(holdings.nurseries))
    for tile, seats in position.worms.items():
        yield at(*_centre(tile), *_herd(seats))
    crowded = {position.figures[position.bumped_figure]} if position.bumped_figure else set()
    if position.bumped_worms:
        crowded.add(position.source)
        x, y = _centre(position.source)
        yield at(x + 14, y + 12, *_herd(position.bumped_worms), scale=0.7)
    for figure, tile in position.figures.items():
        x, y = _centre(tile)
        shift = 0 if tile not in crowded else 17 if figure == position.bumped_figure else -19
        yield at(x + shift, y + shift / 2 + 2, art.figure(figure), scale=0.68 if shift else 1.05)


def _button(state: State, position: Position, move: Move) -> str:
    colour = art.SEAT_COLOURS[position.turn]
    ghost = {"fill": art.WHITE, "stroke": colour, "stroke_width": 2.5, "stroke_dasharray": "6 4"}
    if move.verb in _TILE_VERBS:
        frame = element("rect", x=-48, y=-48, width=96, height=96, rx=8, fill_opacity=0.12, **ghost)
        return at(*_centre(move.target), _choice(state, move, frame))
    if move.verb in WALL_VERBS:
        return _on_side(move, _choice(state, move, element("rect", x=-38, y=-9, width=76, height=18, rx=7, **ghost)))
    if move.verb == Verb.NURSERY:
        return at(*_corner(move.target), _choice(state, move, element("circle", r=14, **ghost)))
    if move.verb in (Verb.SHEPHERD, Verb.MASTIFF):
        kind = Kind[move.verb.name]
        x, y = _centre(move.target)
        token = at(0, 0, art.figure(Figure(kind, position.turn)), scale=0.45)
        disc = element("circle", r=21, **ghost)
        return at(x + 46 * kind - 23, y + 8, _choice(state, move, element("g", disc, token, opacity=0.65)))
    return _arrow(state, position, move)


def _arrow(state: State, position: Position, move: Move) -> str:
    """At the side of the tile that is left. The pushes of different seats' worms lie along that side."""
    along, seat = 0.0, position.turn
    if move.verb == Verb.PUSH:
        owners = sorted(set(position.bumped_worms))
        tile, seat, along = position.source, move.subject, 29 * (owners.index(move.subject) - (len(owners) - 1) / 2)
    else:
        tile = position.figures[moves.stepper(position, move)]
    (x, y), (across, down) = _centre(tile), OFFSETS[move.direction]
    reach = 62 if move.verb == Verb.PUSH else 43
    button = _choice(state, move, art.arrow(art.SEAT_COLOURS[seat]))
    return at(
        x + reach * across + along * abs(down), y + reach * down + along * abs(across), button, turn=90 * move.direction
    )


def _card(state: State, position: Position, face: int, legal: list[Move]) -> Iterator[str]:
    """One face's action, with a button for each die that may be used for it."""
    width, is_chosen = _CARD_PITCH - 6, face == position.face
    edge = art.SEAT_COLOURS[position.turn] if is_chosen else None
    yield element("rect", width=width, height=CARD_HEIGHT, rx=8, fill=art.EARTH, stroke=edge, stroke_width=3)
    yield at(18, 18, art.die(face, art.AMBER if face in position.dice else art.WHITE), scale=0.8)
    yield text(_FACE_NAMES[face - 1], 35, 23, font_size=13, font_weight="bold")
    if is_chosen and Move(Verb.RESCUE) in legal:
        yield _labelled(state, Move(Verb.RESCUE), (width - 90) / 2, 35)
    uses = [move for move in legal if move.verb == Verb.USE and move.die_and_face[1] == face]
    for index, move in enumerate(sorted(uses, key=lambda use: rules.price(state.data, *use.die_and_face))):
        die, price = move.die_and_face[0], rules.price(state.data, *move.die_and_face)
        yield _labelled(state, move, (width - 90) / 2, 35 + 25 * index, f"the {die}, pay {price}" if price else None)


def _labelled(state: State, move: Move, x: float, y: float, label: str | None = None) -> str:
    fill = art.WHITE if label else art.AMBER
    frame = element("rect", width=90, height=22, rx=11, fill=fill, stroke=art.SEAT_COLOURS[state.mover])
    words = text(label or write(move.code), 45, 15.5, text_anchor="middle", font_size=12)
    return at(x, y, _choice(state, move, frame, words))
