"""What a plan achieves: what it completes, whose features it grows or joins, and which it makes hard to complete."""

from collections.abc import Iterable, Iterator, Sequence

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Feature, Position, Tile
from damask_ai.fastcore.carcassonne.tiles import Terrain
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne.moves import STEPS, Manning, Placement, decode
from damask_ai.games.carcassonne.words import feature_words, goods_words, seat_words, terrain_word
from damask_ai.games.wording import counted, listed

MOST_SCARCE = 3
SCARCE_ONE_IN = 8
"""A gap is worth a mention if no more than `MOST_SCARCE` tiles fit it, and no more than this share of the bag."""


def reasons(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    state, code, seat = states[len(codes) - 1], codes[-1], states[0].mover
    if not isinstance(decode(code), Manning):
        return
    for feature in rules.completed_features(state.data, code):
        paid = [f"{points} for {_who(leader, seat)}" for leader, points in feature.payments.items()]
        yield f"completes {feature_words(feature)}" + (f": {listed(paid)}" if paid else "")
        if any(feature.goods):
            yield f"takes {goods_words(feature.goods)}"
    after = state.play(code)
    position = rules.unpack(after.data)
    if isinstance(decode(codes[0]), Placement):
        held = rules.held_features(after.data)
        yield from dict.fromkeys([*_growth(states[0], held, seat), *_blocking(after, position, held, seat)])
    if position.is_second_tile:
        yield "earns a second tile"


def _who(leader: int, seat: int) -> str:
    return "you" if leader == seat else seat_words([leader])


def _held_by(leaders: Iterable[int], terrain: Terrain, seat: int) -> str:
    first, *others = leaders
    if others:
        return f"the {terrain_word(terrain)} of {listed([_who(leader, seat) for leader in (first, *others)])}"
    return f"your {terrain_word(terrain)}" if first == seat else f"{seat_words([first])}'s {terrain_word(terrain)}"


def _growth(before: State, held: list[Feature], seat: int) -> Iterator[str]:
    older = [(set(feature.parts), feature) for feature in rules.held_features(before.data)]
    for feature in held:
        whole = set(feature.parts)
        sources = [source for parts, source in older if parts <= whole]
        rivals = sorted({leader for source in sources if seat not in source.payments for leader in source.payments})
        if rivals and seat in feature.payments:
            verb = "wins a share of" if len(feature.payments) > 1 else "takes over"
            yield f"{verb} {_held_by(rivals, feature.terrain, seat)}"
        elif sources and feature.size > max(source.size for source in sources):
            yield f"adds to {_held_by(feature.payments, feature.terrain, seat)}"


def _blocking(after: State, position: Position, held: list[Feature], seat: int) -> Iterator[str]:
    tiles, newest, left = {(tile.x, tile.y): tile for tile in position.tiles}, position.tiles[-1], sum(position.bag)
    for x, y, pattern, _ in rules.spaces(after.data) if left else ():
        if (x - newest.x, y - newest.y) not in STEPS:
            continue
        fitting = sum(position.bag[kind] for kind in rules.fitting_kinds(pattern))
        if fitting > min(MOST_SCARCE, left // SCARCE_ONE_IN):
            continue
        scarce = f"only {counted(fitting, 'tile')} can" if fitting else "no tile can"
        for feature in held:
            if _needs(feature, tiles, x, y):
                yield f"leaves {_held_by(feature.payments, feature.terrain, seat)} a gap that {scarce} fill"


def _needs(feature: Feature, tiles: dict[tuple[int, int], Tile], x: int, y: int) -> bool:
    """Whether the feature can be completed only once that cell is filled."""
    if feature.terrain == Terrain.CLOISTER:
        return all(abs(x - across) <= 1 and abs(y - down) <= 1 for across, down, _ in feature.parts)
    return feature.terrain != Terrain.FIELD and any(
        STEPS[(side + tiles[across, down].rotation) % 4] == (x - across, y - down)
        for across, down, spot in feature.parts
        for segment in tiles[across, down].kind.segments
        if segment.spot == spot
        for side in segment.reach
    )
