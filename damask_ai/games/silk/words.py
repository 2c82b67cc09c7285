"""A seat's actions in words, as advice or as a report."""

import itertools
from collections.abc import Iterator, Sequence

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import OOKAMI, Direction, Figure, Marker, Pasture, Position
from damask_ai.fastcore.state import State
from damask_ai.games.silk.moves import WALL_VERBS, Move, Verb, faces_rim, next_tile, stepper
from damask_ai.games.silk.notation import corner_name, tile_name
from damask_ai.games.wording import capitalised, counted, listed

FACE_WORDS = {
    1: "raise a worm",
    2: "move the shepherd or the mastiff",
    3: "build a wall",
    4: "build a nursery or regrow a tile",
    5: "graze",
    6: "move the Ookami",
}
MARKER_GOALS = {
    Marker.WORMS: "be the first to empty your supply",
    Marker.WALL: "be the first to finish a segment of five walls",
    Marker.ENCLOSURE: "be the first to enclose three tiles",
    Marker.NURSERIES: "be the first to build your fourth nursery",
}
_PHRASES = {
    Verb.SKIP: "lose{s} what is left of the roll",
    Verb.RESCUE: "rescue{s} a captured worm",
    Verb.WORM: "place{s} a worm on {tile}",
    Verb.SHEPHERD: "place{s} the shepherd on {tile}",
    Verb.MASTIFF: "place{s} the mastiff on {tile}",
    Verb.NURSERY: "build{s} a nursery at {corner}",
    Verb.REGROW: "regrow{s} {tile}",
    Verb.GRAZE: "graze{s} {tile}",
    Verb.DEN: "lay{s} the den on {tile}",
}


def way_words(direction: Direction) -> str:
    return direction.name.lower()


def figure_words(figure: Figure, speaker: int | None = None) -> str:
    if figure.seat is None:
        return "the Ookami"
    owner = "the" if figure.seat == speaker else f"seat {figure.seat + 1}'s"
    return f"{owner} {figure.kind.name.lower()}"


def marker_words(marker: Marker) -> str:
    return f"the {marker.name.lower()} marker"


def tile_list(tiles: frozenset[int]) -> str:
    return listed([tile_name(tile) for tile in sorted(tiles)])


def end_cause(position: Position) -> str | None:
    """What there is on the table to trigger the end, as `SilkEndCause` names it."""
    if any(seat.points >= position.size.target for seat in position.seats):
        return "TARGET"
    if not position.walls_left:
        return "WALLS"
    return "BARREN" if len(position.barren) == position.size.columns * position.size.rows else None


def end_words(position: Position) -> str:
    """For a position that has an `end_cause`."""
    if (cause := end_cause(position)) != "TARGET":
        return "The last wall is built" if cause == "WALLS" else "Every tile is barren"
    leader = max(range(len(position.seats)), key=lambda seat: position.seats[seat].points)
    return f"Seat {leader + 1} has reached {position.size.target} points"


def phrase(state: State, position: Position, move: Move, s: str = "", times: int = 1) -> str:
    """`position` is `state` unpacked. `s` ends the verb in a report, and `times` counts equal pushes in a row."""
    if move.verb in _PHRASES:
        return _PHRASES[move.verb].format(s=s, tile=tile_name(move.target), corner=corner_name(move.target))
    if move.verb == Verb.TILE:
        return f"lay{s} a {Pasture(move.target).name.lower()} pasture"
    if move.verb == Verb.ROLL:
        return f"roll{s} a {move.target}"
    if move.verb == Verb.USE:
        return f"use{s} {_die_words(state, move)} to {FACE_WORDS[move.die_and_face[1]]}"
    if move.verb in WALL_VERBS:
        tile, direction = move.side
        return f"build{s} a wall {way_words(direction)} of {tile_name(tile)}"
    if move.verb == Verb.PUSH:
        owner = f"seat {move.subject + 1}'s" if move.subject != position.turn else "its" if s else "your"
        return (
            f"push{s and 'es'} {times} of {owner} worms {way_words(move.direction)} {_fate(position, move.direction)}"
        )
    figure = stepper(position, move)
    to = next_tile(position.size, position.figures[figure], move.direction)
    verb = "move" if move.verb == Verb.MOVE else "bump"
    return f"{verb}{s} {figure_words(figure, position.turn)} {way_words(move.direction)} to {tile_name(to)}"


def _die_words(state: State, move: Move) -> str:
    die, face = move.die_and_face
    price = rules.price(state.data, die, face)
    return f"the {die} as a {face} (paying {price})" if price else f"the {die}"


def _fate(position: Position, direction: Direction) -> str:
    if faces_rim(position.size, position.source, direction):
        return "off the board"
    to = next_tile(position.size, position.source, direction)
    return "to the Ookami" if to == position.figures[OOKAMI] else f"to {tile_name(to)}"


def plan_words(states: Sequence[State], codes: Sequence[int]) -> str:
    """A clause for each die."""
    clauses: list[tuple[str, list[str]]] = []
    moves = [Move.of(code) for code in codes]
    for _, run in itertools.groupby(range(len(moves)), lambda at: moves[at] if moves[at].verb == Verb.PUSH else at):
        index, *repeats = run
        state, move = states[index], moves[index]
        if move.verb == Verb.USE and index + 1 < len(codes):
            clauses.append((f"with {_die_words(state, move)}, ", []))
            continue
        if not clauses or move.verb in (Verb.USE, Verb.SKIP):
            clauses.append(("", []))
        clauses[-1][1].append(phrase(state, rules.unpack(state.data), move, times=1 + len(repeats)))
    return capitalised("; then ".join(opening + listed(deeds) for opening, deeds in clauses))


def reasons(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    last = states[len(codes) - 1].play(codes[-1])
    before, after, seat = rules.unpack(states[0].data), rules.unpack(last.data), states[0].mover
    if gain := after.seats[seat].points - before.seats[seat].points:
        yield f"{'gains' if gain > 0 else 'spends'} {counted(abs(gain), 'point')}"
    yield from (f"takes {marker_words(marker)}" for marker in after.markers if marker not in before.markers)
    parts = zip(rules.scores_in_parts(states[0].data), rules.scores_in_parts(last.data), strict=True)
    for other, (old, new) in enumerate(parts):
        whose = "your" if other == seat else f"seat {other + 1}'s"
        if change := new["enclosures"] - old["enclosures"]:
            yield f"{whose} enclosures {change:+}"
        if change := new["worms_on_pasture"] - old["worms_on_pasture"]:
            yield f"{whose} worms on pasture {change:+}"
        if (lost := old["captured_worms"] - new["captured_worms"]) > 0:
            yield f"the Ookami captures {lost} of {whose} worms"
    if before.closer is None and after.closer is not None:
        yield "triggers the end"
