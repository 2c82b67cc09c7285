"""What follows from one move, for its events and its effect."""

from typing import NamedTuple, Self

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import OOKAMI, Enclosure, Marker, Position
from damask_ai.fastcore.state import State
from damask_ai.games.silk.moves import WALL_VERBS, Move, Verb, next_tile, stepper


class Outcome(NamedTuple):
    """Seats count from 0."""

    move: Move
    before: Position
    after: Position
    enclosures: list[Enclosure]
    """The new ones."""

    @classmethod
    def of(cls, state: State, move: Move, following: State, before: Position | None = None) -> Self:
        """`before` is `state` unpacked, if the caller has it."""
        new = []
        if move.verb in WALL_VERBS:
            known = [enclosure.tiles for enclosure in rules.enclosures(state.data)]
            new = [enclosure for enclosure in rules.enclosures(following.data) if enclosure.tiles not in known]
        return cls(move, before or rules.unpack(state.data), rules.unpack(following.data), new)

    @property
    def changes(self) -> list[int]:
        """Of each seat's points."""
        return [new.points - old.points for old, new in zip(self.before.seats, self.after.seats, strict=True)]

    @property
    def prizes(self) -> dict[Marker, int]:
        points = self.after.options.marker_points
        return {marker: points[marker] for marker in self.after.markers if marker not in self.before.markers}

    @property
    def triggers_end(self) -> bool:
        return self.before.closer is None and self.after.closer is not None

    @property
    def laid_tile(self) -> int:
        (tile,) = self.after.pastures.keys() - self.before.pastures.keys()
        return tile

    @property
    def cleared_tile(self) -> int:
        """The tile that a `move`, a `bump`, a `graze` or a `push` takes worms off, if it has any."""
        if self.move.verb in (Verb.GRAZE, Verb.PUSH):
            return self.move.target if self.move.verb == Verb.GRAZE else self.before.source
        return next_tile(self.before.size, self.before.figures[stepper(self.before, self.move)], self.move.direction)

    def eaten(self, seat: int) -> int:
        """The seat's worms on a tile that the Ookami enters."""
        return self.before.worms.get(self.after.figures[OOKAMI], ()).count(seat)

    def stuck(self, seat: int) -> int:
        """The seat's worms that return to its supply because they have no way off their tile."""
        if self.move.verb != Verb.PUSH:
            return self.after.seats[seat].supply - self.before.seats[seat].supply
        return self.before.bumped_worms.count(seat) - (seat == self.move.subject) - self.after.bumped_worms.count(seat)
