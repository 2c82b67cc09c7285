"""Carcassonne, slowly and plainly. It keeps no features: it floods the board whenever it needs one.

It shares only the text of the tile tables with the engine. Moves are notation, and seats count from 0.
"""

import re
from collections import Counter

from damask_ai.fastcore.carcassonne.tiles import BASE, INNS_CATHEDRALS, TRADERS_BUILDERS

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
GOODS = ["wine", "grain", "cloth"]
STRENGTH = {"follower": 1, "big": 2, "builder": 0, "pig": 0}
CHANCE = "chance"


def _rows(table):
    return {row[0]: row[1:] for row in map(str.split, table.strip().splitlines())}


ROWS = _rows(BASE + INNS_CATHEDRALS.lstrip() + TRADERS_BUILDERS.lstrip())
# For each kind and spot: its mark, and the sides of the cities that it borders.
SPOTS = {
    kind: {
        spot: (mark, borders)
        for spot, mark, borders in (re.fullmatch(r"(\w+)\+?(\w*)>?(\w*)", text).groups() for text in row[2:])
    }
    for kind, row in ROWS.items()
}


def reach(spot, rotation):
    """The borders that a spot meets: ("side", 0 to 3) or ("half", 0 to 7)."""
    if spot[0] == "f":
        return [("half", (int(digit) + 2 * rotation) % 8) for digit in spot[1:] if digit != "x"]
    return [("side", ("NESW".index(letter) + rotation) % 4) for letter in spot[1:]]


SPOT_AT = {
    (kind, rotation): {border: spot for spot in spots for border in reach(spot, rotation)}
    for kind, spots in SPOTS.items()
    for rotation in range(4)
}
EDGES = {face: [spots.get(("side", side), "f")[0] for side in range(4)] for face, spots in SPOT_AT.items()}


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def block(cell):
    return [(cell[0] + across, cell[1] + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]


class Twin:
    def __init__(
        self, players=2, inns_cathedrals=False, traders_builders=False, small_city_points=2, farmers=True, followers=7
    ):
        self.players, self.small_city_points, self.farmers = players, small_city_points, farmers
        kinds = _rows(BASE) | _rows(INNS_CATHEDRALS if inns_cathedrals else "")
        kinds |= _rows(TRADERS_BUILDERS if traders_builders else "")
        self.bag = Counter({kind: int(row[0]) for kind, row in kinds.items()}) - Counter("D")
        self.owned = {"follower": followers, "big": inns_cathedrals, "builder": traders_builders}
        self.owned["pig"] = traders_builders
        self.board = {(0, 0): ("D", 0)}
        self.pieces = []  # Of (seat, piece, (cell, spot)).
        self.points = [0] * players
        self.goods = [Counter() for _ in range(players)]
        self.seat, self.drawn, self.placed, self.second_tile = 0, None, None, False

    @property
    def mover(self):
        return self.seat if self.drawn or self.placed else CHANCE if self.bag else None

    def legal(self):
        if self.drawn:
            return self._placements(self.drawn)
        if self.placed:
            spots = SPOTS[self.board[self.placed][0]]
            return ["pass", *(f"{piece} {spot}" for spot in spots for piece in self._pieces_for(spot))]
        return [f"tile {kind}" for kind in self.bag]

    def play(self, move):
        verb, *words = move.split()
        if verb == "tile":
            self.bag -= Counter(words)
            self.drawn = words[0] if self._placements(words[0]) else None
        elif verb == "place":
            self.placed = int(words[0]), int(words[1])
            self.board[self.placed], self.drawn = (self.drawn, int(words[2][1])), None
        else:
            extends_builder = any(
                (seat, piece) == (self.seat, "builder") and self.placed in {cell for cell, _ in self._flood(at)[0]}
                for seat, piece, at in self.pieces
            )
            if verb != "pass":
                self.pieces.append((self.seat, verb, (self.placed, words[0])))
            self._score_completed()
            self.placed, self.second_tile = None, extends_builder and not self.second_tile
            if not self.second_tile:
                self.seat = (self.seat + 1) % self.players

    def scores(self):
        """As if the game ended now. No piece may be awaited."""
        totals = list(self.points)
        for feature, is_complete in {self._flood(at) for _, _, at in self.pieces}:
            for seat, points in self._payments(feature, is_complete).items():
                totals[seat] += points
        for good in GOODS:
            most = max(goods[good] for goods in self.goods)
            for seat, goods in enumerate(self.goods):
                totals[seat] += 10 if goods[good] == most > 0 else 0
        return totals

    def _placements(self, kind):
        spaces = {beside(cell, side) for cell in self.board for side in range(4)} - self.board.keys()
        found = []
        for space in sorted(spaces):
            tiles = [self.board.get(beside(space, side)) for side in range(4)]
            needs = [(side, EDGES[tile][(side + 2) % 4]) for side, tile in enumerate(tiles) if tile]
            for rotation in range(int(ROWS[kind][1])):
                if all(EDGES[kind, rotation][side] == edge for side, edge in needs):
                    found.append(f"place {space[0]} {space[1]} r{rotation}")
        return found

    def _pieces_for(self, spot):
        if spot[0] == "f" and not self.farmers:
            return []
        feature, is_complete = self._flood((self.placed, spot))
        holders = {seat for seat, piece, at in self.pieces if at in feature and STRENGTH[piece]}
        allowed = [] if holders else ["follower", "big"]
        if self.seat in holders and spot[0] != "m" and not is_complete:
            allowed.append("pig" if spot[0] == "f" else "builder")
        out = Counter(piece for seat, piece, _ in self.pieces if seat == self.seat)
        return [piece for piece in allowed if out[piece] < self.owned[piece]]

    def _flood(self, start):
        """The (cell, spot) pairs of a feature, and whether it is complete."""
        if start[1] == "m":
            return frozenset([start]), all(cell in self.board for cell in block(start[0]))
        seen, waiting, is_complete = {start}, [start], start[1][0] != "f"
        while waiting:
            cell, spot = waiting.pop()
            for sort, number in reach(spot, self.board[cell][1]):
                other = beside(cell, number if sort == "side" else number // 2)
                if other not in self.board:
                    is_complete = False
                    continue
                facing = (number + 2) % 4 if sort == "side" else ((number ^ 1) + 4) % 8
                found = other, SPOT_AT[self.board[other]][sort, facing]
                if found not in seen:
                    seen.add(found)
                    waiting.append(found)
        return frozenset(seen), is_complete

    def _marks(self, feature):
        return Counter(SPOTS[self.board[cell][0]][spot][0] for cell, spot in feature)

    def _score_completed(self):
        starts = [(self.placed, spot) for spot in SPOTS[self.board[self.placed][0]] if spot[0] in "cr"]
        starts += [at for _, _, at in self.pieces if at[1] == "m"]
        for feature, is_complete in {self._flood(start) for start in starts}:
            if is_complete:
                for seat, points in self._payments(feature, is_complete).items():
                    self.points[seat] += points
                self.goods[self.seat] += self._marks(feature)
                self.pieces = [piece for piece in self.pieces if piece[2] not in feature]

    def _payments(self, feature, is_complete):
        strengths, pigs = Counter(), set()
        for seat, piece, at in self.pieces:
            if at in feature:
                strengths[seat] += STRENGTH[piece]
                pigs |= {seat} if piece == "pig" else set()
        leaders = [seat for seat, strength in strengths.items() if strength == max(strengths.values())]
        if next(iter(feature))[1][0] == "f":
            return {seat: (4 if seat in pigs else 3) * self._completed_cities(feature) for seat in leaders}
        return dict.fromkeys(leaders, self._value(feature, is_complete))

    def _completed_cities(self, field):
        cities = set()
        for cell, spot in field:
            kind = self.board[cell][0]
            for letter in SPOTS[kind][spot][1]:
                cities.add(self._flood((cell, SPOT_AT[kind, 0]["side", "NESW".index(letter)])))
        return sum(is_complete for _, is_complete in cities)

    def _value(self, feature, is_complete):
        cell, spot = next(iter(feature))
        tiles, marks = len({cell for cell, _ in feature}), self._marks(feature)
        if spot == "m":
            return sum(near in self.board for near in block(cell))
        if marks["inn"] or marks["cathedral"]:
            return 0 if not is_complete else 2 * tiles if spot[0] == "r" else 3 * (tiles + marks["shield"])
        if spot[0] == "r" or not is_complete:
            return tiles + marks["shield"]
        return self.small_city_points if tiles == 2 else 2 * (tiles + marks["shield"])


def random_move(twin, rng):
    return f"tile {rng.choice(list(twin.bag.elements()))}" if twin.mover == CHANCE else rng.choice(twin.legal())


def random_game(rng, **options):
    """The final scores of a game in which every legal action is equally likely."""
    twin = Twin(**options)
    while twin.mover is not None:
        twin.play(random_move(twin, rng))
    return twin.scores()
