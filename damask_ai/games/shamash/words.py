"""Cards, slots and plies in words, as advice or as a report."""

from collections.abc import Iterator, Sequence
from typing import Final

from damask_ai.fastcore.shamash.position import Move, Position
from damask_ai.fastcore.shamash.rules import UNKNOWN_CARD, Kind, Stage, decode, unpack
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.games.shamash.cards import goal_words
from damask_ai.games.wording import capitalised, counted

HANDLES: Final = (0, 10)
CENTRE: Final = 5
DRAFT_PLIES: Final = 16
FULL_MENORAH: Final = 8
ACTION_WORDS: Final[dict[int, str]] = {
    Kind.PEEK: "peek",
    Kind.FLIP: "flip",
    Kind.SWAP_TABLE: "table swap",
    Kind.SWAP_HAND: "hand swap",
}


def is_covered(slot: int) -> bool:
    return slot == CENTRE or slot in HANDLES


def is_blind(position: Position) -> bool:
    return position.viewer not in (None, position.seat)


def last_drafter(position: Position) -> int:
    return (len(position.plies) - 1) // 2 % 2


def round_of(position: Position) -> int:
    """The draft has rounds 1 to 4, and the lighting has the rest."""
    plies = len(position.plies) - (position.stage == Stage.OVER)
    return plies // 4 + 1 if plies < DRAFT_PLIES else plies // 2 - 3


def card_in(position: Position, slot: int) -> int | None:
    """If it is certain."""
    return position.slots[slot][0] if len(position.slots[slot]) == 1 else None


def open_half(position: Position) -> str:
    """What is left of a drafting turn."""
    if len(position.plies) % 2 == 0:
        return "take and act"
    return "act" if position.plies[-1].kind == Kind.TAKE else "take"


def next_words(position: Position) -> str:
    """What a game that is not over waits for."""
    if position.to_deal or position.to_see:
        cards = counted(position.to_deal or position.to_see, "card")
        return f"waiting for {cards} to be {'dealt' if position.to_deal else 'named with see'}"
    action = ACTION_WORDS[position.chosen.kind] if position.chosen else ""
    task = {
        Stage.STEP: open_half(position).replace("take", "take a card").replace("act", "peek, flip or swap"),
        Stage.FIRST_SLOT: f"name a slot for its {action}",
        Stage.SECOND_SLOT: f"name the second slot of its {action}",
        Stage.GIVING: "give a card from its hand",
        Stage.FACING: "lay the card up or down",
        Stage.LIGHTING: "play a card",
    }[Stage(position.stage)]
    return f"seat {position.seat + 1} is to {task}"


def card_words(position: Position, card: int) -> str:
    if card == UNKNOWN_CARD:
        return "a card"
    return f"card {card} ({counted(position.options.cards[card].candles, 'candle')})"


def slot_words(slot: int) -> str:
    if slot in HANDLES:
        return f"slot {slot} (seat {HANDLES.index(slot) + 1}'s Handle)"
    return f"slot {slot} (the Shamash)" if slot == CENTRE else f"slot {slot}"


def ply_words(before: Position, ply: Move) -> str:
    """With `{s}` after its verb."""
    slot = slot_words(ply.first)
    match ply.kind:
        case Kind.TAKE:
            card = card_in(before, ply.first)
            taken = "the face-down card" if card is None else card_words(before, card)
            return f"take{{s}} {taken} from {slot}"
        case Kind.PEEK:
            return f"peek{{s}} at {slot}"
        case Kind.FLIP:
            return f"flip{{s}} {slot} and {slot_words(ply.second)}"
        case Kind.SWAP_TABLE:
            return f"swap{{s}} the cards in {slot} and {slot_words(ply.second)}"
        case Kind.SWAP_HAND:
            facing = "up" if ply.face_up else "down"
            return f"lay{{s}} {card_words(before, ply.second)} face {facing} in {slot}, in exchange for the card there"
    total = before.total + before.options.cards[ply.first].candles
    return f"play{{s}} {card_words(before, ply.first)}, which makes {total} lit"


def unfinished_words(position: Position) -> str:
    """The action that is being chosen, as far as it has got. With `{s}` after its verb."""
    assert position.chosen
    action, slot = ACTION_WORDS[position.chosen.kind], slot_words(position.chosen.first)
    if position.stage == Stage.FIRST_SLOT:
        return f"begin{{s}} a {action}"
    if position.stage == Stage.FACING:
        return f"pick{{s}} {card_words(position, position.chosen.second)} to lay in {slot}"
    return f"pick{{s}} {slot} for the {action}"


def plan_words(states: Sequence[State], codes: Sequence[int]) -> str:
    return capitalised(", then ".join(_phrases(states, codes)).format(s=""))


def _phrases(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    for index, (state, code) in enumerate(zip(states, codes, strict=False)):
        if state.mover == CHANCE_MOVER:
            card = card_words(unpack(state.data), decode(code).first)
            yield f"{card} is {'dealt' if decode(code).kind == Kind.DEAL else 'seen'}"
            continue
        # Advice names no card that its seat has not seen, even if it is asked about the true game.
        before, after = unpack(state.hide(state.mover).data), unpack(state.play(code).data)
        if not after.chosen:
            yield ply_words(before, after.plies[-1])
        elif index + 1 == len(codes):
            yield unfinished_words(after)


def reasons(states: Sequence[State], codes: Sequence[int]) -> Iterator[str]:
    for state, code in zip(states, codes, strict=False):
        before, after = unpack(state.data), unpack(state.play(code).data)
        if not after.chosen:
            yield from _achievements(before, after.plies[-1], after)


def _achievements(before: Position, ply: Move, after: Position) -> Iterator[str]:
    cards = before.options.cards
    own, centre = card_in(after, HANDLES[before.seat]), card_in(after, CENTRE)
    if ply.kind == Kind.PLAY:
        yield f"{counted(cards[ply.first].lit, 'point')} lit, against {cards[ply.first].hand} in hand"
        if after.stage == Stage.OVER and (after.total >= FULL_MENORAH or not before.options.needs_eight):
            yield "ends the game and earns the Shamash's points"
    if ply.kind == Kind.TAKE and (card := card_in(before, ply.first)) is not None:
        yield f"card {card} is worth {cards[card].lit} lit or {cards[card].hand} in hand"
    if ply.kind == Kind.PEEK and card_in(before, ply.first) is None:
        yield f"shows you the card in {slot_words(ply.first)}, and not your opponent"
    if own is not None and own != card_in(before, HANDLES[before.seat]):
        yield f"your objective becomes {counted(cards[own].handle, 'point')} if {goal_words(cards[own])}"
    if centre is not None and centre != card_in(before, CENTRE) and not before.options.pays_last_played:
        yield f"the Shamash becomes worth {counted(cards[centre].shamash, 'point')}"
