"""What happened, in sentences: the moves, and the discards and scoring that followed them."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Feature
from damask_ai.fastcore.carcassonne.tiles import GOODS, Terrain
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.carcassonne.moves import Draw, Manning, decode
from damask_ai.games.carcassonne.words import feature_words, goods_words, phrase, seat_words
from damask_ai.games.wording import capitalised, counted, listed, result_words

GOODS_POINTS = 10


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    for state, code, following in zip(states, codes, states[1:], strict=False):
        move = decode(code)
        if isinstance(move, Draw):
            fate = "" if following.mover >= 0 else ", which fits nowhere and is discarded"
            yield f"Seat {rules.unpack(state.data).seat + 1} draws tile {move.kind.name}{fate}"
        else:
            yield f"Seat {state.mover + 1} {phrase(state, code).format(s='s')}"
        if isinstance(move, Manning):
            yield from _scoring(state, code, following)
        if following.mover == NO_MOVER:
            yield from _final_scoring(following)


def _scoring(state: State, code: int, following: State) -> Iterator[str]:
    for feature in rules.completed_features(state.data, code):
        yield f"{capitalised(feature_words(feature))} is completed: {_payments(feature)}"
        if any(feature.goods):
            yield f"Seat {state.mover + 1} takes {goods_words(feature.goods)}"
    if not following.turn_ended:
        yield f"Seat {state.mover + 1}'s builder earns it a second tile"


def _final_scoring(state: State) -> Iterator[str]:
    for feature in rules.held_features(state.data):
        fate = "is scored" if feature.terrain == Terrain.FIELD else "is left unfinished"
        yield f"{capitalised(feature_words(feature))} {fate}: {_payments(feature)}"
    seats = rules.unpack(state.data).seats
    for index, good in enumerate(GOODS):
        most = max(seat.goods[index] for seat in seats)
        for number, seat in enumerate(seats):
            if seat.goods[index] == most > 0:
                yield f"Seat {number + 1} scores {GOODS_POINTS} points for the most {good}"
    yield f"The game is over: {result_words(state)}"


def _payments(feature: Feature) -> str:
    paid = [f"{seat_words([seat])} scores {counted(points, 'point')}" for seat, points in feature.payments.items()]
    return listed(paid) or "nobody holds it"
