"""What happened: the moves, and the discards and scoring that followed them. `carcassonne.proto` lists the kinds."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import BIG_SLOT, Feature, Piece, Position, Standing
from damask_ai.fastcore.carcassonne.tiles import GOODS, Terrain
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.carcassonne import details
from damask_ai.games.carcassonne.moves import Draw, Manning, decode
from damask_ai.games.carcassonne.words import feature_words, goods_words, phrase, seat_words
from damask_ai.games.event import Event
from damask_ai.games.wording import capitalised, counted, listed, result_words

GOODS_POINTS = 10

Pieces = list[tuple[Standing, int]]
"""Each with its slot."""


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[Event]:
    for state, code, following in zip(states, codes, states[1:], strict=False):
        move = decode(code)
        if isinstance(move, Draw):
            yield _draw(rules.unpack(state.data).seat, move, fits=following.mover >= 0)
        elif isinstance(move, Manning):
            yield from _manning(state, code, move, following)
        elif tile := rules.tile_in_play(following.data)[1]:
            yield Event(_action_words(state, code), "tile_placed", state.mover, details={"tile": details.tile(tile)})
        if following.mover == NO_MOVER:
            yield from _final_scoring(following)


def _action_words(state: State, code: int) -> str:
    return f"Seat {state.mover + 1} {phrase(state, code).format(s='s')}"


def _draw(seat: int, move: Draw, fits: bool) -> Event:
    words = f"Seat {seat + 1} draws tile {move.kind.name}{'' if fits else ', which fits nowhere and is discarded'}"
    return Event(words, "tile_drawn" if fits else "tile_discarded", seat, details={"tile_kind": move.kind.name})


def _manning(state: State, code: int, move: Manning, following: State) -> Iterator[Event]:
    position, seat = rules.unpack(state.data), state.mover
    pieces, tile = _pieces(position), position.tiles[-1]
    if (segment := move.segment(tile.kind)) is None:
        yield Event(_action_words(state, code), "no_piece", seat)
    else:
        # As in the rules, a follower takes its seat's first free slot.
        first = 0 if move.piece == Piece.FOLLOWER else BIG_SLOT + move.piece - Piece.BIG
        taken = {slot for standing, slot in pieces if standing.seat == seat}
        slot = min(set(range(first, first + BIG_SLOT)) - taken)
        pieces.append((Standing(seat, move.piece, tile, segment), slot))
        yield Event(_action_words(state, code), "piece_placed", seat, details={"pieces": [details.piece(*pieces[-1])]})
    for feature in rules.completed_features(state.data, code):
        yield _scored("feature_scored", feature, "is completed", pieces)
        if any(feature.goods):
            words = f"Seat {seat + 1} takes {goods_words(feature.goods)}"
            yield Event(words, "goods_taken", seat, details={"goods": details.goods(feature.goods)})
    if not following.turn_ended:
        yield Event(f"Seat {seat + 1}'s builder earns it a second tile", "tile_earned", seat)


def _final_scoring(state: State) -> Iterator[Event]:
    position = rules.unpack(state.data)
    for feature in rules.held_features(state.data):
        fate = "is scored" if feature.terrain == Terrain.FIELD else "is left unfinished"
        yield _scored("final_scored", feature, fate, _pieces(position))
    for index, good in enumerate(GOODS):
        most = max(seat.goods[index] for seat in position.seats)
        for number, seat in enumerate(position.seats):
            if seat.goods[index] == most > 0:
                words = f"Seat {number + 1} scores {GOODS_POINTS} points for the most {good}"
                yield Event(words, "goods_scored", number, GOODS_POINTS, {"goods": {good: most}})
    winners = [seat + 1 for seat, share in enumerate(state.standing()[1]) if share]
    yield Event(f"The game is over: {result_words(state)}", "game_over", details={"seats": winners})


def _pieces(position: Position) -> Pieces:
    return list(zip(position.pieces, position.slots, strict=True))


def _scored(kind: str, feature: Feature, fate: str, pieces: Pieces) -> Event:
    paid = [f"{seat_words([seat])} scores {counted(points, 'point')}" for seat, points in feature.leaders]
    seats, amounts, parts = list(feature.payments), set(feature.payments.values()), set(feature.parts)
    return Event(
        f"{capitalised(feature_words(feature))} {fate}: {listed(paid) or 'nobody holds it'}",
        kind,
        seats[0] if len(seats) == 1 else None,
        amounts.pop() if len(amounts) == 1 else None,
        {
            "feature": details.feature(feature),
            "seats": [seat + 1 for seat in seats],
            "pieces": [details.piece(standing, slot) for standing, slot in pieces if standing.part in parts],
        },
    )
