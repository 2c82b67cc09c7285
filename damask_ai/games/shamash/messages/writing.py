"""Writes a `ShamashPosition`.

Serialized messages merge when they are joined, so each move, slot and table of cards is serialized only once.
"""

import functools

from damask_ai.fastcore.shamash.position import Card, Options, Position
from damask_ai.fastcore.shamash.rules import ONLOOKERS_VIEW, Stage, unpack
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.history import History
from damask_ai.games.shamash import details
from damask_ai.games.shamash.cards import NOTICE, STAND_INS, goal_words
from damask_ai.games.shamash.details import Fields
from damask_ai.games.shamash.messages.actions import write_action
from damask_ai.games.shamash.words import CENTRE, FULL_MENORAH, HANDLES, next_words, open_half, round_of
from damask_ai.v1 import shamash_pb2 as pb

KEPT_POSITIONS, KEPT_SLOTS = 512, 8192


def position_bytes(history: History) -> bytes:
    return b"".join([_table(history.state), *map(_move, history.moves)])


def _serialized(fields: Fields) -> bytes:
    return pb.ShamashPosition(**fields).SerializeToString()


@functools.cache
def _move(code: int) -> bytes:
    return _serialized({"moves": [write_action(code)]})


# A reply's position comes back in the next request, where it is written again to compare it with the text.
@functools.lru_cache(maxsize=KEPT_POSITIONS)
def _table(state: State) -> bytes:
    position = unpack(state.data)
    first, second = position.looked
    slots = (
        _slot(slot, tuple(cards), position.face_up[slot], slot in first, slot in second)
        for slot, cards in enumerate(position.slots)
    )
    return b"".join([_fixed(position.options), _serialized(_progress(state, position)), *slots])


def _progress(state: State, position: Position) -> Fields:
    stage = "DRAFT" if position.stage < Stage.LIGHTING else Stage(position.stage).name
    left = open_half(position) if stage == "DRAFT" else None
    return {
        "viewer": None if position.viewer is None else 0 if position.viewer == ONLOOKERS_VIEW else position.viewer + 1,
        "seats": [_seat(position, seat) for seat in range(len(position.hands))],
        "phase": f"SHAMASH_PHASE_{'DEAL' if position.to_deal else stage}",
        "round": round_of(position),
        "turn": None if position.stage == Stage.OVER else position.seat + 1,
        "has_taken": left == "act",
        "has_acted": left == "take",
        "unfinished": details.unfinished(position),
        "sights_owed": position.to_see,
        "candles_lit": position.total,
        "task": "" if state.mover == NO_MOVER else next_words(position),
    }


def _seat(position: Position, seat: int) -> Fields:
    return {
        "hand_count": position.hand_sizes[seat],
        "hand": position.hands[seat],
        "possible_cards": position.possible_hands[seat],
        "played": position.played[seat],
        "candles_lit": sum(position.options.cards[card].candles for card in position.played[seat]),
    }


@functools.lru_cache(maxsize=KEPT_SLOTS)
def _slot(slot: int, cards: tuple[int, ...], face_up: bool, *has_looked: bool) -> bytes:
    fields = {
        "occupied": bool(cards),
        "face_up": face_up,
        "card": cards[0] if len(cards) == 1 else None,
        "possible_cards": cards,
        "seen_by": [seat for seat, has in enumerate(has_looked, 1) if has],
        "under_shamash": slot == CENTRE,
        "under_handle": HANDLES.index(slot) + 1 if slot in HANDLES else None,
    }
    return _serialized({"slots": [fields]})


@functools.lru_cache(maxsize=KEPT_POSITIONS)
def _fixed(options: Options) -> bytes:
    cards, are_stand_ins = [*map(_card, options.cards)], options.cards == STAND_INS
    chosen = {
        "cards": [] if are_stand_ins else cards,
        "last_played_pays": options.pays_last_played,
        "shamash_needs_eight": options.needs_eight,
        "swap_keeps_facing": options.keeps_facing,
        "lighting_first": options.lighting_first + 1,
    }
    notice = NOTICE if are_stand_ins else ""
    return _serialized({"options": chosen, "cards": cards, "candles_to_end": FULL_MENORAH, "notice": notice})


def _card(card: Card) -> Fields:
    # The protocol's enums are ours, counted from 1.
    objective = {"measure": card.measure + 1, "relation": card.relation + 1, "target": card.target}
    return {
        "candles": card.candles,
        "lit_points": card.lit,
        "hand_points": card.hand,
        "shamash_points": card.shamash,
        "handle_points": card.handle,
        "objective": {**objective, "words": goal_words(card)},
    }
