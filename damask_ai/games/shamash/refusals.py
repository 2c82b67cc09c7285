"""The rule that an illegal move breaks."""

from damask_ai.fastcore.shamash.position import Move, Position
from damask_ai.fastcore.shamash.rules import UNKNOWN_CARD, Kind, Stage
from damask_ai.games.shamash.notation import ACTIONS, FACINGS
from damask_ai.games.shamash.words import HANDLES, is_blind, is_covered, next_words, open_half
from damask_ai.games.wording import counted, listed

_AWAITED = {
    Stage.STEP: (Kind.TAKE, *ACTIONS),
    Stage.FIRST_SLOT: (Kind.SLOT,),
    Stage.SECOND_SLOT: (Kind.SLOT,),
    Stage.GIVING: (Kind.GIVE,),
    Stage.FACING: FACINGS,
    Stage.LIGHTING: (Kind.PLAY,),
}


def refusal(position: Position, move: Move, legal: list[Move]) -> str:
    if position.to_deal:
        return _dealing(position, move)
    if position.to_see:
        if move.kind != Kind.SEE:
            return f"this view is shown {counted(position.to_see, 'card')} here, so see comes next"
        cards = listed([str(each.first) for each in legal])
        return f"that does not fit what was seen before; the cards that would are {cards}"
    if move.kind == Kind.SEE:
        return "only a view has see" if position.viewer is None else "this view is shown no card here"
    if move.kind == Kind.DEAL:
        return "all 11 cards have been dealt"
    if move.kind not in _AWAITED[Stage(position.stage)]:
        return next_words(position)
    if move.kind in (Kind.GIVE, Kind.PLAY):
        return _from_hand(position, move)
    if move.kind == Kind.SLOT:
        return _naming(position, move.first)
    return _step(position, move)


def _dealing(position: Position, move: Move) -> str:
    if move.kind != Kind.DEAL:
        return f"the deal is not over, with {counted(position.to_deal, 'card')} to come"
    if position.viewer is not None:
        return "nobody sees the deal, so a view has deal ?"
    if move.first == UNKNOWN_CARD:
        return "the true game names every card; a view has deal ? for all 11, and the key viewer: 1 or viewer: 2"
    return f"card {move.first} is already in slot {position.slots.index([move.first])}"


def _step(position: Position, move: Move) -> str:
    seat = position.seat + 1
    if move.kind != Kind.TAKE:
        if open_half(position) == "take":
            return f"seat {seat} has had this turn's action, and must take a card"
        return f"seat {seat} has no card to give yet"
    if open_half(position) == "act":
        return f"seat {seat} has taken this turn's card, and must peek, flip or swap"
    return f"slot {move.first} is {'covered, so its card cannot be taken' if is_covered(move.first) else 'empty'}"


def _naming(position: Position, slot: int) -> str:
    assert position.chosen
    if not position.slots[slot]:
        return f"slot {slot} is empty"
    if position.chosen.kind in (Kind.SWAP_TABLE, Kind.SWAP_HAND) and slot == HANDLES[1 - position.seat]:
        return f"slot {slot} is under the opponent's Handle, which no swap may reach"
    return "the two slots must differ"


def _from_hand(position: Position, move: Move) -> str:
    seat = position.seat + 1
    if is_blind(position):
        if move.kind == Kind.GIVE:
            return f"this view does not see what seat {seat} gives; write give ?, and then see the card if it lies up"
        return f"by what this view has seen, seat {seat} cannot hold card {move.first}"
    if move.first == UNKNOWN_CARD:
        return f"give ? is only for another seat's view; name seat {seat}'s card"
    return f"seat {seat} does not hold card {move.first}; it holds {listed([*map(str, position.hands[seat - 1])])}"
