"""Tiles, corners and walls. A tile or corner is (column, row), and a wall is the set of its two corners."""

DIRECTIONS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def name(place):
    return f"{'abcdefg'[place[0]]}{place[1] + 1}"


def place_named(text):
    return "abcdefg".index(text[-2]), int(text[-1]) - 1


def beside(place, direction):
    return place[0] + DIRECTIONS[direction][0], place[1] + DIRECTIONS[direction][1]


def corners_of(tile):
    """Clockwise from the north-west."""
    x, y = tile
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


def side(tile, direction):
    corners, index = corners_of(tile), "nesw".index(direction)
    return frozenset({corners[index], corners[(index + 1) % 4]})


class Board:
    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows
        self.tiles = [(x, y) for y in range(rows) for x in range(columns)]
        touches = [corner for tile in self.tiles for corner in corners_of(tile)]
        self.corners = sorted({corner for corner in touches if touches.count(corner) > 1})
        self.inner_sides = [(tile, way) for tile in self.tiles for way in "es" if beside(tile, way) in self.tiles]
        self.walls = set()

    def wrapped(self, tile, direction):
        x, y = beside(tile, direction)
        return x % self.columns, y % self.rows

    def joined_to(self, corners):
        reached = set(corners)
        while more := {end for wall in self.walls if wall & reached for end in wall} - reached:
            reached |= more
        return reached

    def segments(self, nurseries):
        """Every one, as its list of walls."""
        paths = [[nursery] for nursery in nurseries]
        while paths:
            path = paths.pop()
            for direction in DIRECTIONS:
                corner = beside(path[-1], direction)
                if frozenset({path[-1], corner}) not in self.walls or corner in path:
                    continue
                if corner in nurseries:
                    yield [frozenset(pair) for pair in zip(path, [*path[1:], corner], strict=True)]
                else:
                    paths.append([*path, corner])

    def region(self, tile):
        found = [tile]
        for member in found:
            for direction in DIRECTIONS:
                other = beside(member, direction)
                if other in self.tiles and other not in found and side(member, direction) not in self.walls:
                    found.append(other)
        return frozenset(found)

    def enclosures(self):
        regions = []
        for tile in self.tiles:
            if not any(tile in region for region in regions):
                regions.append(self.region(tile))
        return [
            region
            for region in regions
            if len(region) >= 2 and all(beside(tile, way) in self.tiles for tile in region for way in DIRECTIONS)
        ]

    def posts(self, region):
        """The ends of the walls that have the region on exactly one side."""
        sides = [side(tile, direction) for tile in region for direction in DIRECTIONS]
        return {end for wall in self.walls if sides.count(wall) == 1 for end in wall}
