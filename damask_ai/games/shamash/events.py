"""What happened, in sentences."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.shamash.position import Position
from damask_ai.fastcore.shamash.rules import Kind, Stage, decode, unpack
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.shamash.words import (
    CENTRE,
    DRAFT_PLIES,
    HANDLES,
    card_words,
    last_drafter,
    ply_words,
    slot_words,
    unfinished_words,
)
from damask_ai.games.wording import capitalised, counted


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    dealt = sum(decode(code).kind == Kind.DEAL for code in codes)
    if dealt:
        yield f"{counted(dealt, 'card')} {'is' if dealt == 1 else 'are'} dealt face down"
    for index in range(dealt, len(codes)):
        state, move, following = states[index], decode(codes[index]), states[index + 1]
        before, after = unpack(state.data), unpack(following.data)
        subject = f"Seat {before.seat + 1}"
        if move.kind == Kind.SEE:
            # A take of a card that was already known has named it.
            if before.plies[-1].kind != Kind.TAKE or len(state.legal_moves()) > 1:
                yield from _sight(before, move.first, before.to_see)
        elif not after.chosen:
            yield f"{subject} {ply_words(before, after.plies[-1]).format(s='s')}"
            # The true game has no moves for what is seen, so it tells here what the mover saw.
            shown = state.witness(codes[index], before.seat)[1:] if before.viewer is None else []
            for told, sight in enumerate(shown):
                yield from _sight(after, decode(sight).first, len(shown) - told)
        elif index + 1 == len(codes):
            yield f"{subject} {unfinished_words(after).format(s='s')}"
        if following.mover == NO_MOVER:
            yield f"The game is over: {result_words(following)}"
        elif after.stage == Stage.LIGHTING and len(after.plies) == DRAFT_PLIES and not after.to_see:
            yield f"The draft is over, and seat {after.seat + 1} lights first"


def _sight(position: Position, card: int, left: int) -> Iterator[str]:
    """`left` counts this sight and the rest that the last ply gives."""
    ply, seat, named = position.plies[-1], last_drafter(position), card_words(position, card)
    if ply.kind == Kind.PLAY:
        yield capitalised(f"{slot_words((HANDLES[0], CENTRE, HANDLES[1])[-left])} has {named}")
    elif ply.kind == Kind.FLIP:
        slot = (ply.first, ply.second)[-left]
        yield f"Slot {slot} has {named}, now face {'up' if position.face_up[slot] else 'down'}"
    elif ply.kind == Kind.PEEK:
        yield f"Seat {seat + 1} sees {named}"
    elif position.viewer not in (None, seat):
        yield f"Slot {ply.first} now has {named}"
    elif ply.kind != Kind.TAKE or position.viewer is not None:
        yield f"Seat {seat + 1} gets {named}"


def result_words(state: State) -> str:
    scores = state.standing()[0]
    if scores[0] == scores[1]:
        return f"a draw at {scores[0]} each"
    return f"seat {scores.index(max(scores)) + 1} wins by {max(scores)} to {min(scores)}"
