"""Games from moves, and from positions that no file can set out."""

import damask_ai
from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import ROW, Figure, Kind, Phase, Seat
from damask_ai.fastcore.state import State
from damask_ai.game import Game, history_of
from damask_ai.games.history import History
from damask_ai.games.silk import GAME
from damask_ai.games.silk.moves import Move, Verb
from damask_ai.games.silk.notation import parse

LAYOUT = "den c3, tile d n l n d, tile n l d n n, tile d n l d, tile n d l d n"
FLOCKS = ", ".join(f"worm {tile}" for tile in ["a1"] * 3 + ["e1"] * 3 + ["c2"] * 3 + ["a3"] * 3 + ["e3"] * 2)
CAMP = f"{LAYOUT}, {FLOCKS}"
FIGURES = {"shepherd1": "a4", "mastiff1": "b4", "shepherd2": "e4", "mastiff2": "d4", "ookami": "c3"}


def played(moves, *options):
    return damask_ai.read("\n".join(["game: silk", *options, "moves:", moves]))


def place(name):
    return "abcdefg".index(name[-2]) + ROW * (int(name[-1]) - 1)


def position_of(game):
    return rules.unpack(history_of(game).state.data)


def table(*options, face=0, dice=(), worms=None, walls=(), barren="", nurseries=("+b2", "+e2"), **changes):
    """Seat 1 is to hatch, to use `dice`, or to act for `face`. Other keywords move figures or give seats' counts."""
    worms = {place(tile): tuple(int(seat) - 1 for seat in seats) for tile, seats in (worms or {}).items()}
    points, captured = changes.pop("points", (0, 0)), changes.pop("captured", (0, 0))
    unplaced = [15 - captured[seat] - sum(herd.count(seat) for herd in worms.values()) for seat in range(2)]
    supply = changes.pop("supply", unplaced)
    # The worms that a small supply leaves over are in the den.
    captured = [captured[seat] + unplaced[seat] - supply[seat] for seat in range(2)]
    built = [Move.of(parse(f"wall {wall}")[0]) for wall in walls]
    position = position_of(played(LAYOUT, *options))._replace(
        seats=tuple(map(Seat, points, supply, captured, (frozenset(map(place, each.split())) for each in nurseries))),
        worms=worms,
        barren=frozenset(map(place, barren.split())),
        figures={
            Figure(Kind[name.rstrip("12").upper()], None if name == "ookami" else int(name[-1]) - 1): place(tile)
            for name, tile in (FIGURES | changes).items()
        },
        west_walls=frozenset(wall.target for wall in built if wall.verb == Verb.WEST_WALL),
        north_walls=frozenset(wall.target for wall in built if wall.verb == Verb.NORTH_WALL),
        phase=Phase.ACT if face else Phase.DIE if dice else Phase.HATCH,
        face=face,
        dice=dice,
    )
    return Game(History(GAME, State(rules.RULES, rules.pack(position))))


def again(game, face):
    """The same table, with seat 1 to act for another face."""
    position = position_of(game)._replace(turn=0, phase=Phase.ACT, face=face, dice=())
    return Game(History(GAME, State(rules.RULES, rules.pack(position))))


def counts(game, field):
    return [getattr(seat, field) for seat in position_of(game).seats]


def events(game):
    return history_of(game).events()
