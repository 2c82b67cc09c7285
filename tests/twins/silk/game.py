"""The order of play, and what each move does."""

from tests.twins.silk.board import DIRECTIONS, beside, corners_of, name, place_named, side
from tests.twins.silk.table import OOKAMI, Table

CHANCE = "chance"
MARKERS = ("worms", "wall", "enclosure", "nurseries")


class Twin(Table):
    def __init__(
        self,
        players=2,
        pasture_values=(1, 2, 3),
        marker_points=(10, 5, 10, 5),
        start_points=0,
        dice_wrap=True,
        graze_pays="mover",
        round_limit=50,
    ):
        super().__init__(players, pasture_values, start_points)
        self.markers = dict(zip(MARKERS, marker_points, strict=True))
        self.dice_wrap, self.graze_pays = dice_wrap, graze_pays
        self.stack = ["dry"] * 9 + ["normal"] * 13 + ["leafy"] * 7
        # The phase and the seat of each placement before the first turn.
        self.placements = [("flock", seat) for count in (2, 2, 2, 1) for seat in self.seats for _ in range(count)]
        self.placements += [("camp", seat) for _ in range(3) for seat in reversed(self.seats)]
        self.turns_left, self.triggered = players * round_limit, False
        self.phase, self.turn, self.dice, self.face = "setup", 0, [], None
        self.stepped, self.bumped, self.pushed, self.source = [], None, [], None

    @property
    def mover(self):
        return {"setup": CHANCE, "roll": CHANCE, "over": None}.get(self.phase, self.turn)

    def draws(self):
        """Each is equally likely, and some come more than once."""
        if self.phase == "roll":
            return [f"roll {die}" for die in range(1, 7)]
        if not self.pastures:
            return [f"den {name(tile)}" for tile in self.board.tiles]
        return [f"tile {kind}" for kind in self.stack]

    def price(self, die, face):
        return min((die - face) % 6, (face - die) % 6) if self.dice_wrap else abs(die - face)

    def uses(self, price):
        return [
            f"use {die}" if die == face else f"use {die} as {face}"
            for die in sorted(set(self.dice))
            for face in range(1, 7)
            if self.price(die, face) == price <= self.points[self.turn] and self.face_actions(self.turn, face)
        ]

    def legal(self):
        match self.phase:
            case "setup" | "roll":
                return sorted(set(self.draws()))
            case "flock":
                roomy = [tile for tile in self.board.tiles if self.has_room(tile)]
                dry, normal = ([tile for tile in roomy if self.pastures[tile] == kind] for kind in ("dry", "normal"))
                return [f"worm {name(tile)}" for tile in dry or normal]
            case "camp":
                return self.camp_actions()
            case "hatch":
                return self.worm_actions(self.turn)
            case "die":
                return [use for price in range(6) for use in self.uses(price)] or ["skip"]
            case "act":
                return self.face_actions(self.turn, self.face)
            case "bump":
                return [f"bump {way}" for way in self.steps(self.bumped, self.stepped)]
            case "push":
                ways = [way for way in DIRECTIONS if self.worm_fate(self.source, way)]
                return [f"push {seat + 1} {way}" for seat in sorted(set(self.pushed)) for way in ways]
        return []

    def camp_actions(self):
        kinds = [kind for kind in ("shepherd", "mastiff") if (kind, self.turn) not in self.figures]
        actions = [f"{kind} {name(tile)}" for kind in kinds for tile in self.board.tiles if self.is_empty(tile)]
        if not self.nurseries_of(self.turn):
            near = {corner for tile, seats in self.worms.items() if self.turn in seats for corner in corners_of(tile)}
            corners = [corner for corner in self.free_corners() if corner in near] or self.free_corners()
            actions += [f"nursery +{name(corner)}" for corner in corners]
        return actions

    def play(self, move):
        """Each verb has a method, which returns the phase that follows, or None if its action is complete."""
        verb, *words = move.split()
        phase = getattr(self, f"do_{verb}")(*words)
        if not self.triggered and (
            max(self.points) >= self.target
            or len(self.board.walls) == self.wall_count
            or len(self.barren) == len(self.board.tiles)
        ):
            self.triggered, self.turns_left = True, min(self.turns_left, len(self.seats))
        self.phase = phase or self.carry_on()

    def carry_on(self):
        if self.placements:
            phase, self.turn = self.placements.pop(0)
            return phase
        if self.phase == "hatch":
            return "roll"
        if self.dice:
            return "die"
        if self.phase != "camp":
            self.turn, self.turns_left = (self.turn + 1) % len(self.seats), self.turns_left - 1
        return "over" if not self.turns_left else "hatch" if self.worm_actions(self.turn) else "roll"

    def take_marker(self, marker):
        self.points[self.turn] += self.markers.pop(marker, 0)

    def do_den(self, tile):
        self.pastures[place_named(tile)], self.figures[OOKAMI] = "normal", place_named(tile)
        return "setup"

    def do_tile(self, kind):
        self.stack.remove(kind)
        self.pastures[next(tile for tile in self.board.tiles if tile not in self.pastures)] = kind
        return "setup" if len(self.pastures) < len(self.board.tiles) else None

    def do_roll(self, die):
        self.dice.append(int(die))
        return "roll" if len(self.dice) < 2 else "die"

    def do_use(self, die, _=None, face=None):
        self.face = int(face or die)
        self.dice.remove(int(die))
        self.points[self.turn] -= self.price(int(die), self.face)
        return "act"

    def do_skip(self):
        self.dice = []

    def do_worm(self, tile):
        self.worms[place_named(tile)].append(self.turn)
        self.supply[self.turn] -= 1
        if self.supply[self.turn] == 0:
            self.take_marker("worms")

    def do_rescue(self):
        self.captured[self.turn] -= 1
        self.supply[self.turn] += 1

    def do_shepherd(self, tile):
        self.figures["shepherd", self.turn] = place_named(tile)

    def do_mastiff(self, tile):
        self.figures["mastiff", self.turn] = place_named(tile)

    def do_nursery(self, corner):
        self.nurseries[place_named(corner)] = self.turn
        if len(self.nurseries_of(self.turn)) == 4:
            self.take_marker("nurseries")

    def do_regrow(self, tile):
        self.barren.remove(place_named(tile))

    def do_wall(self, tile, direction):
        wall = side(place_named(tile), direction)
        self.board.walls.add(wall)
        length = min((len(walls) for walls in self.board.segments(self.nurseries) if wall in walls), default=0)
        self.points[self.turn] += length
        if length >= 5:
            self.take_marker("wall")
        if any(len(region) >= 3 for region in self.board.enclosures()):
            self.take_marker("enclosure")

    def do_graze(self, text):
        tile = place_named(text)
        for owner in self.worms[tile]:
            self.points[owner if self.graze_pays == "owners" else self.turn] += self.values[self.pastures[tile]]
        self.barren.add(tile)
        return self.bump_worms(tile)

    def do_move(self, kind, direction):
        self.bumped, self.stepped = OOKAMI if kind == "ookami" else (kind, self.turn), []
        return self.do_bump(direction)

    def do_bump(self, direction):
        figure, to = self.bumped, self.board.wrapped(self.figures[self.bumped], direction)
        self.bumped = next((other for other, tile in self.figures.items() if tile == to), None)
        self.figures[figure] = to
        self.stepped.append(figure)
        while figure == OOKAMI and self.worms[to]:
            self.captured[self.worms[to].pop()] += 1
        return "bump" if self.bumped else self.bump_worms(to)

    def bump_worms(self, tile):
        self.pushed, self.worms[tile], self.source = self.worms[tile], [], tile
        return self.go_on_pushing()

    def do_push(self, number, direction):
        seat, fate = int(number) - 1, self.worm_fate(self.source, direction)
        self.pushed.remove(seat)
        if fate == "moves":
            self.worms[beside(self.source, direction)].append(seat)
        else:
            (self.supply if fate == "lost" else self.captured)[seat] += 1
        return self.go_on_pushing()

    def go_on_pushing(self):
        if self.pushed and any(self.worm_fate(self.source, way) for way in DIRECTIONS):
            return "push"
        while self.pushed:
            self.supply[self.pushed.pop()] += 1
        return None


def random_move(twin, rng):
    """As in the engine's playouts, a die is changed no more than it must be."""
    if twin.phase == "die":
        return rng.choice(next(filter(None, map(twin.uses, range(6))), ["skip"]))
    return rng.choice(twin.draws() if twin.mover == CHANCE else twin.legal())


def random_game(rng):
    twin = Twin()
    while twin.mover is not None:
        twin.play(random_move(twin, rng))
    return twin.scores()
