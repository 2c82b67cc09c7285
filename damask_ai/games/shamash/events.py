"""What happened, in sentences and as data. `shamash.proto` lists the kinds.

A view's events are made from the view's own states and moves, so they tell no more than it does.
"""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.shamash.position import Move, Position
from damask_ai.fastcore.shamash.rules import Kind, Stage, decode, scores_in_parts, unpack
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.event import Event
from damask_ai.games.shamash import details
from damask_ai.games.shamash.cards import CARD_COUNT
from damask_ai.games.shamash.words import (
    CENTRE,
    DRAFT_PLIES,
    HANDLES,
    card_in,
    card_words,
    last_drafter,
    ply_words,
    slot_words,
    unfinished_words,
)
from damask_ai.games.wording import capitalised, counted

PLY_KINDS: dict[int, str] = {
    Kind.TAKE: "card_taken",
    Kind.PEEK: "slot_peeked",
    Kind.FLIP: "cards_flipped",
    Kind.SWAP_TABLE: "table_swapped",
    Kind.SWAP_HAND: "hand_swapped",
    Kind.PLAY: "card_played",
}


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[Event]:
    dealt = sum(decode(code).kind == Kind.DEAL for code in codes)
    if dealt:
        first = CARD_COUNT - unpack(states[0].data).to_deal
        words = f"{counted(dealt, 'card')} {'is' if dealt == 1 else 'are'} dealt face down"
        yield Event(words, "cards_dealt", details={"slots": [*range(first, first + dealt)]})
    positions = [unpack(state.data) for state in states[dealt:]]
    for index in range(dealt, len(codes)):
        state, move, following = states[index], decode(codes[index]), states[index + 1]
        before, after = positions[index - dealt : index - dealt + 2]
        if move.kind == Kind.SEE:
            # A take of a card that was already known has named it.
            if before.plies[-1].kind != Kind.TAKE or len(state.legal_moves()) > 1:
                yield from _sight(before, move.first, before.to_see)
        elif not after.chosen:
            yield _ply(before, after.plies[-1], after)
            # The true game has no moves for what is seen, so it tells here what the mover saw.
            shown = state.witness(codes[index], before.seat)[1:] if before.viewer is None else []
            for told, sight in enumerate(shown):
                yield from _sight(after, decode(sight).first, len(shown) - told)
        elif index + 1 == len(codes):
            words = f"Seat {before.seat + 1} {unfinished_words(after).format(s='s')}"
            yield Event(words, "action_begun", before.seat, details={"unfinished": details.unfinished(after)})
        if following.mover == NO_MOVER:
            yield _game_over(following)
        elif after.stage == Stage.LIGHTING and len(after.plies) == DRAFT_PLIES and not after.to_see:
            yield Event(f"The draft is over, and seat {after.seat + 1} lights first", "draft_over", after.seat)


def _ply(before: Position, ply: Move, after: Position) -> Event:
    fields: details.Fields = {"slots": details.slots_of(ply)}
    points = None
    if ply.kind == Kind.PLAY:
        fields, points = {"card": ply.first, "candles_lit": after.total}, before.options.cards[ply.first].lit
    elif ply.kind == Kind.TAKE:
        fields |= details.card(card_in(before, ply.first))
    elif ply.kind == Kind.SWAP_HAND:
        fields |= {**details.card(ply.second), "facing": details.facing(ply.face_up)}
    words = f"Seat {before.seat + 1} {ply_words(before, ply).format(s='s')}"
    return Event(words, PLY_KINDS[ply.kind], before.seat, points, fields)


def _sight(position: Position, card: int, left: int) -> Iterator[Event]:
    """`left` counts this sight and the rest that the last ply gives."""
    ply, seat, named = position.plies[-1], last_drafter(position), card_words(position, card)
    slot = ((HANDLES[0], CENTRE, HANDLES[1]) if ply.kind == Kind.PLAY else details.slots_of(ply))[-left]
    fields = {"slots": [slot], "card": card}
    shown = {**fields, "facing": details.facing(position.face_up[slot])}
    if ply.kind == Kind.PLAY:
        yield Event(capitalised(f"{slot_words(slot)} has {named}"), "card_uncovered", details=fields)
    elif ply.kind == Kind.FLIP:
        words = f"Slot {slot} has {named}, now face {'up' if position.face_up[slot] else 'down'}"
        yield Event(words, "card_shown", details=shown)
    elif ply.kind == Kind.PEEK:
        yield Event(f"Seat {seat + 1} sees {named}", "card_seen", seat, details=fields)
    elif position.viewer not in (None, seat):
        yield Event(f"Slot {slot} now has {named}", "card_shown", details=shown)
    elif ply.kind != Kind.TAKE or position.viewer is not None:
        yield Event(f"Seat {seat + 1} gets {named}", "card_gained", seat, details=fields)


def _game_over(last: State) -> Event:
    scores, shares = last.standing()
    fields = {
        "winners": [seat for seat, share in enumerate(shares, 1) if share],
        "final_points": [score - parts["lit"] for score, parts in zip(scores, scores_in_parts(last.data), strict=True)],
    }
    return Event(f"The game is over: {result_words(last)}", "game_over", details=fields)


def result_words(state: State) -> str:
    scores = state.standing()[0]
    if scores[0] == scores[1]:
        return f"a draw at {scores[0]} each"
    return f"seat {scores.index(max(scores)) + 1} wins by {max(scores)} to {min(scores)}"
