"""Sets out a position directly, with hands shorter than a game file allows. The structs mirror types.pxd."""

from ctypes import Structure, c_uint8, c_uint16

from damask_ai.fastcore.asara.rules import RULES, Area, Phase
from damask_ai.fastcore.state import State
from damask_ai.game import Game
from damask_ai.games.asara.pieces import BUYERS, COLOURS, SECTIONS
from damask_ai.games.history import History
from damask_ai.games.loading import start_history

CODES = {section.name: section.code for section in SECTIONS}


def _fields(kind=c_uint8, **sizes):
    return [(name, kind * size if size > 1 else kind) for name, size in sizes.items()]


class Tower(Structure):
    _fields_ = _fields(seat=1, colour=1) + _fields(c_uint16, height=1, windows=1, gold=1)


class Seat(Structure):
    _fields_ = _fields(c_uint16, coins=1, prestige=1) + _fields(
        stock=40, hand=5, face_down=5, hand_size=1, face_down_count=1, lacks=1, tower_count=1, gold=1, heights=5
    )


class Board(Structure):
    _fields_ = [
        ("seats", Seat * 4),
        ("towers", Tower * 20),
        *_fields(options=14, shown=40, piled=40, shown_count=4, piled_count=4, unseen=5, face_up=5, colours=9),
        *_fields(taken=9, paired=9, senders=63, tower_count=1, viewer=1, year=1, phase=1, turn=1, patron=1, rest=3),
    ]


def arranged(*seats, year=1, plots=(), shown="", **options):
    """Seat 1 is to send. Each seat is a dict of `hand`, `coins`, `prestige`, `stock` and `towers`.

    A tower is its colour, its height and a bit for each gold section. Its middles are trunks, and then windows.
    """
    start = start_history("asara", {"players": len(seats), **options})
    board = Board.from_buffer_copy(start.state.data)
    board.phase, board.year = Phase.SENDING, year - 1
    board.taken[Area.CIRCLE] = sum(1 << (plot - 1) for plot in plots)
    for name in shown.split():
        board.shown[_take(board, CODES[name])] += 1
        board.shown_count[CODES[name] // 10] += 1
    for index, given in enumerate(seats):
        seat = board.seats[index]
        seat.coins, seat.prestige = given.get("coins", 20), given.get("prestige", 0)
        for buyer in map(BUYERS.index, given.get("hand", "")):
            board.unseen[buyer] -= 1
            seat.hand[buyer] += 1
            seat.hand_size += 1
        for name in given.get("stock", "").split():
            seat.stock[_take(board, CODES[name])] += 1
        for tower in given.get("towers", ()):
            _build(board, index, *tower)
    return Game(History(start.game_type, State(RULES, bytes(board))))


def _take(board, code):
    assert board.piled[code], f"there is no {SECTIONS[code].name} left"
    board.piled[code] -= 1
    board.piled_count[code // 10] -= 1
    return code


def _build(board, index, name, height, gold=0):
    seat, colour, windows = board.seats[index], COLOURS.index(name), 0
    for level in range(height):
        suffix = "-gold" * (gold >> level & 1)
        shape = ("base", "turret")[level] if level < 2 else "trunk"
        if shape == "trunk" and not board.piled[CODES[f"{name}-trunk{suffix}"]]:
            shape, windows = "window", windows | 1 << level
        _take(board, CODES[f"{name}-{shape}{suffix}"])
    board.towers[board.tower_count] = Tower(index, colour, height, windows, gold)
    board.tower_count += 1
    seat.tower_count += 1
    seat.gold += gold.bit_count()
    seat.heights[colour] = max(seat.heights[colour], height)
