"""A position with no history, as the keys of a game file."""

from collections.abc import Iterator

from damask_ai.fastcore.asara.position import Position, Seat, Tower
from damask_ai.fastcore.asara.rules import ONLOOKERS_VIEW, Phase
from damask_ai.games.asara import options, pieces
from damask_ai.games.asara.pieces import AREAS, BUYERS, COLOURS, PHASES, SECTIONS, SHAPES, letters
from damask_ai.games.asara.raw import MARKET_KEYS
from damask_ai.games.recorded import VIEWER

Keys = Iterator[tuple[str, object]]


def write_position(position: Position) -> str:
    blocks = [_game(position), _board(position), *(_seat(*each) for each in enumerate(position.seats))]
    return "\n".join("".join(f"{key}: {'-' if value == '' else value}\n" for key, value in keys) for keys in blocks)


def viewer_number(position: Position) -> int | None:
    """A seat counted from 1, 0 for an onlooker, or None for the true game."""
    if position.viewer is None:
        return None
    return 0 if position.viewer == ONLOOKERS_VIEW else position.viewer + 1


def _game(position: Position) -> Keys:
    yield from options.write_options(position.options).items()
    if position.viewer is not None:
        yield VIEWER, viewer_number(position)
    yield "year", position.year + 1
    yield "phase", PHASES[position.phase]
    if position.phase != Phase.OVER:
        yield "turn", position.turn + 1
    yield "patron", position.patron + 1
    if position.phase == Phase.CHOOSING:
        yield "choosing", AREAS[position.area] + " pair" * position.sent_pair
    if position.phase == Phase.BUILDING:
        yield "to-build", position.to_build


def _board(position: Position) -> Keys:
    for key, market in zip(MARKET_KEYS, position.markets, strict=True):
        yield key, ", ".join(COLOURS[SECTIONS[code].colour] + "-gold" * SECTIONS[code].is_gold for code in market)
    for area, spaces in enumerate(position.spaces):
        if (colour := position.colours[area]) is not None:
            taken = [
                f"{visitor.seat + 1}{' pair' * visitor.is_pair}{f' on {coins}' if coins else ''}"
                for visitor, coins in zip(spaces, pieces.space_sums(position.options, area), strict=True)
                if visitor
            ]
            yield AREAS[area], ", ".join([BUYERS[colour], *taken])


def _seat(index: int, seat: Seat) -> Keys:
    yield "seat", index + 1
    yield "coins", seat.coins
    yield "prestige", seat.prestige
    yield "hand", letters(seat.hand)
    yield "face-down", letters(seat.face_down)
    yield "stock", ", ".join(SECTIONS[code].name for code in seat.stock)
    yield "towers", ", ".join(map(_tower, seat.towers))


def _tower(tower: Tower) -> str:
    shapes = [SHAPES[SECTIONS[code].shape] + "-gold" * SECTIONS[code].is_gold for code in tower.sections]
    return " ".join([COLOURS[tower.colour], *shapes])
