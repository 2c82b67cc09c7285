"""A position as text."""

from damask_ai.fastcore.shamash.position import Position
from damask_ai.fastcore.shamash.rules import ONLOOKERS_VIEW, Stage, unpack
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.shamash.cards import NOTICE, STAND_INS, goal
from damask_ai.games.shamash.events import result_words
from damask_ai.games.shamash.words import CENTRE, FULL_MENORAH, HANDLES, card_in, next_words, round_of
from damask_ai.games.wording import capitalised

COVERS = {HANDLES[0]: "Handle 1", CENTRE: "Shamash", HANDLES[1]: "Handle 2"}
MOST_LISTED = 4
"""A slot's candidates are shown if they are this few."""
_PLACE_WIDTH = 24


def heading(position: Position) -> str:
    phase = f"{'drafting' if position.stage < Stage.LIGHTING else 'lighting'}, round {round_of(position)}"
    viewer = "an onlooker" if position.viewer == ONLOOKERS_VIEW else f"seat {(position.viewer or 0) + 1}"
    return f"Shamash{'' if position.viewer is None else f', as {viewer} sees it'}: {phase}"


def status(state: State, position: Position) -> str:
    return f"Game over: {result_words(state)}" if state.mover == NO_MOVER else capitalised(next_words(position))


def picture(state: State) -> str:
    position = unpack(state.data)
    lines = [f"{heading(position)}. {position.total} of {FULL_MENORAH} candles lit.", ""]
    lines.append(f"{'slot':{_PLACE_WIDTH}}card  candles  lit  hand  shamash  handle")
    for slot, cards in enumerate(position.slots):
        if cards:
            place = f"{slot:4}  {COVERS.get(slot, ''):10}{'up' if position.face_up[slot] else 'down'}"
            lines.append(_row(position, place, card_in(position, slot), cards))
    for seat, hand in enumerate(position.hands):
        hidden = [None] * (position.hand_sizes[seat] - len(hand))
        rows = [*(("holds", card) for card in [*hand, *hidden]), *(("played", card) for card in position.played[seat])]
        lines += [""] if rows else []
        lines += [_row(position, f"seat {seat + 1} {verb}", card, []) for verb, card in rows]
    lines += ["", f"{status(state, position)}."]
    return "\n".join([*lines, NOTICE] if position.options.cards == STAND_INS else lines)


def _row(position: Position, place: str, number: int | None, candidates: list[int]) -> str:
    if number is None:
        hint = f"  ({' or '.join(map(str, candidates))})" if 0 < len(candidates) <= MOST_LISTED else ""
        return f"{place:{_PLACE_WIDTH}}   ?{hint}"
    card = position.options.cards[number]
    values = f"{number:4}{card.candles:9}{card.lit:5}{card.hand:6}{card.shamash:9}"
    return f"{place:{_PLACE_WIDTH}}{values}  {card.handle} if {goal(card)}"
