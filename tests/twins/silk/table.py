"""What is on the table, what may be done with it, and the score."""

from tests.twins.silk.board import DIRECTIONS, Board, beside, corners_of, name, side

# Columns, rows, walls and the target.
SETUPS = {2: (5, 4, 10, 30), 3: (5, 5, 15, 40), 4: (6, 5, 20, 50)}
OOKAMI = ("ookami", None)
BARRED_BY = {"shepherd": ("shepherd", "ookami"), "mastiff": ("mastiff", "shepherd"), "ookami": ("mastiff",)}


class Table:
    def __init__(self, players, pasture_values, start_points):
        columns, rows, self.wall_count, self.target = SETUPS[players]
        self.board, self.seats = Board(columns, rows), range(players)
        self.values = dict(zip(("dry", "normal", "leafy"), pasture_values, strict=True))
        self.pastures, self.barren = {}, set()
        self.worms = {tile: [] for tile in self.board.tiles}
        self.figures = {}  # The tile of each (kind, seat).
        self.nurseries = {}  # The seat at each corner.
        self.points, self.supply, self.captured = [start_points] * players, [15] * players, [0] * players

    def has_room(self, tile):
        return tile not in self.figures.values() and len(self.worms[tile]) < 3

    def is_empty(self, tile):
        return tile not in self.figures.values() and not self.worms[tile]

    def nurseries_of(self, seat):
        return [corner for corner, owner in self.nurseries.items() if owner == seat]

    def touches_nursery(self, tile, seat):
        return any(self.nurseries.get(corner) == seat for corner in corners_of(tile))

    def free_corners(self):
        return [(x, y) for x, y in self.board.corners if all(abs(x - a) + abs(y - b) >= 2 for a, b in self.nurseries)]

    def may_step(self, figure, direction, figures, stepped):
        tile = figures[figure]
        if figure[0] != "shepherd" and side(tile, direction) in self.board.walls:
            return False
        to = self.board.wrapped(tile, direction)
        there = [other for other, place in figures.items() if place == to]
        if any(other in stepped or other[0] in BARRED_BY[figure[0]] for other in there):
            return False
        moved = {**figures, figure: to}
        return all(any(self.may_step(other, way, moved, [*stepped, figure]) for way in DIRECTIONS) for other in there)

    def steps(self, figure, stepped=()):
        return [way for way in DIRECTIONS if self.may_step(figure, way, self.figures, stepped)]

    def worm_fate(self, tile, direction):
        """None if a worm may not go that way."""
        to = beside(tile, direction)
        if side(tile, direction) in self.board.walls:
            return None
        if to not in self.board.tiles:
            return "lost"
        if to == self.figures[OOKAMI]:
            return "captured"
        return "moves" if self.has_room(to) else None

    def worm_actions(self, seat):
        return [
            f"worm {name(tile)}"
            for tile in self.board.tiles
            if self.supply[seat] and self.has_room(tile)
            if seat in self.worms[tile] or self.touches_nursery(tile, seat)
        ]

    def face_actions(self, seat, face):
        board = self.board
        if face == 1:
            return self.worm_actions(seat) + ["rescue"] * (not self.supply[seat] and self.captured[seat] > 0)
        if face == 2:
            return [f"move {kind} {way}" for kind in ("shepherd", "mastiff") for way in self.steps((kind, seat))]
        if face == 3:
            reached = board.joined_to(self.nurseries_of(seat))
            return [
                f"wall {name(tile)} {way}"
                for tile, way in board.inner_sides
                if len(board.walls) < self.wall_count
                if side(tile, way) not in board.walls and side(tile, way) & reached
            ]
        if face == 4 and len(self.nurseries_of(seat)) < 4:
            near = corners_of(self.figures["shepherd", seat])
            return [f"nursery +{name(corner)}" for corner in self.free_corners() if corner in near]
        if face == 4:
            tiles = [tile for tile in sorted(self.barren) if self.is_empty(tile) and self.touches_nursery(tile, seat)]
            return [f"regrow {name(tile)}" for tile in tiles]
        if face == 5:
            return [
                f"graze {name(tile)}" for tile in board.tiles if tile not in self.barren and seat in self.worms[tile]
            ]
        return [f"move ookami {way}" for way in self.steps(OOKAMI)]

    def scores(self):
        scores = [points - captured for points, captured in zip(self.points, self.captured, strict=True)]
        for region in self.board.enclosures():
            counts = [len(self.board.posts(region).intersection(self.nurseries_of(seat))) for seat in self.seats]
            if counts.count(max(counts)) == 1:
                scores[counts.index(max(counts))] += len(region) * max(counts)
        for tile, seats in self.worms.items():
            for seat in seats:
                scores[seat] += 0 if tile in self.barren else self.values[self.pastures[tile]]
        return scores
