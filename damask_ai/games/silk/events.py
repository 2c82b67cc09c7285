"""What happened, in sentences: each move, and what followed from it."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import OOKAMI, Pasture, Phase, Position
from damask_ai.fastcore.state import State
from damask_ai.games.silk.moves import Move, Verb
from damask_ai.games.silk.notation import tile_name
from damask_ai.games.silk.words import marker_words, phrase, tile_list
from damask_ai.games.wording import counted, result_words


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    for state, move, following in zip(states, map(Move.of, codes), states[1:], strict=False):
        before, after = rules.unpack(state.data), rules.unpack(following.data)
        if move.verb >= Verb.DEN:
            yield _draw(before, after, move)
            continue
        yield f"Seat {before.turn + 1} {phrase(state, move, 's')}"
        yield from _points(before, after)
        yield from _losses(before, after, move)
        known = [enclosure.tiles for enclosure in rules.enclosures(state.data)]
        for enclosure in rules.enclosures(following.data):
            if enclosure.tiles not in known:
                yield f"The walls now enclose {tile_list(enclosure.tiles)}"
        if before.closer is None and after.closer is not None:
            yield f"{_trigger(after)}, so the game ends before seat {after.closer + 1}'s next turn"
        if after.phase == Phase.OVER:
            cause = "" if after.closer is not None else " at the round limit"
            yield f"The game is over{cause}: {result_words(following)}"


def _draw(before: Position, after: Position, move: Move) -> str:
    if move.verb == Verb.ROLL:
        return f"Seat {before.turn + 1} rolls a {move.target}"
    if move.verb == Verb.DEN:
        return f"The Ookami starts in her den on {tile_name(move.target)}"
    (tile,) = after.pastures.keys() - before.pastures.keys()
    return f"Tile {tile_name(tile)} is {Pasture(move.target).name.lower()} pasture"


def _points(before: Position, after: Position) -> Iterator[str]:
    prizes = {marker: after.options.marker_points[marker] for marker in after.markers if marker not in before.markers}
    for seat, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        gain = new.points - old.points - (seat == before.turn) * sum(prizes.values())
        if gain > 0:
            yield f"Seat {seat + 1} scores {counted(gain, 'point')}"
    for marker, points in prizes.items():
        yield f"Seat {before.turn + 1} takes {marker_words(marker)}, for {counted(points, 'point')}"


def _losses(before: Position, after: Position, move: Move) -> Iterator[str]:
    """Those that the move's own words do not tell."""
    if move.verb not in (Verb.MOVE, Verb.BUMP, Verb.GRAZE, Verb.PUSH):
        return
    for seat, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        if eaten := before.worms.get(after.figures[OOKAMI], ()).count(seat):
            yield f"The Ookami captures {counted(eaten, 'worm')} of seat {seat + 1}"
        stuck = new.supply - old.supply
        if move.verb == Verb.PUSH:
            stuck = before.bumped_worms.count(seat) - (seat == move.subject) - after.bumped_worms.count(seat)
        if stuck:
            yield f"Seat {seat + 1} takes back {counted(stuck, 'worm')} with nowhere to go"


def _trigger(position: Position) -> str:
    leader = max(range(len(position.seats)), key=lambda seat: position.seats[seat].points)
    if position.seats[leader].points >= position.size.target:
        return f"Seat {leader + 1} has reached {position.size.target} points"
    return "Every tile is barren" if position.walls_left else "The last wall is built"
