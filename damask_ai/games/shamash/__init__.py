"""Shamash: docs/games/shamash.md describes it."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from damask_ai.fastcore.shamash import rules
from damask_ai.fastcore.state import State
from damask_ai.games.base import OwedDraws
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry
from damask_ai.games.recorded import ViewedGame
from damask_ai.games.shamash import events, notation, options, picture, refusals, svg, words
from damask_ai.games.shamash.cards import NOTICE, STAND_INS
from damask_ai.games.tuning import Inference, Tuned, Tuning
from damask_ai.games.typed import TypedMessages


class Shamash(Tuned, ViewedGame):
    name = "shamash"
    title = "Shamash"
    summary = f"Draft candle cards with peeks, flips and swaps, then light eight candles. {NOTICE}"
    draw_nouns = MappingProxyType({"deal": "dealt card", "see": "revealed card"})
    options = options.OPTIONS
    tuning = Tuning(
        exploration=lambda seat_count: 0.5,
        learned_exploration=0.6,
        levels={
            "beginner": {"blur": 5, "overlook": 0.2},
            "novice": {"slack": 4, "blur": 5, "overlook": 0},
            "casual": {"slack": 0.5, "blur": 2, "forget": 0.3, "overlook": 0},
        },
        inference=Inference(exploration=0.3, confidence=1.55, observers=True),
    )
    blunder_points = 1.5

    def start(self, given: Mapping[str, Entry]) -> State:
        return State(rules.RULES, rules.start(options.read_options(given)))

    def implied_viewer(self, given: Mapping[str, Entry], moves: Iterable[str]) -> int | None:
        seat = notation.implied_viewer(moves)
        return None if seat is None else seat + 1

    def option_values(self, state: State) -> Mapping[str, object]:
        return options.write_options(rules.unpack(state.data).options)

    def write_position(self, state: State) -> str:
        notice = f"# {NOTICE}\n" if rules.unpack(state.data).options.cards == STAND_INS else ""
        return notice + super().write_position(state)

    def typed_messages(self) -> TypedMessages[Any, Any, Any]:
        from damask_ai.games.shamash.messages import ShamashMessages

        return ShamashMessages(self)

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return notation.parse_at(state, text)

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        legal = [rules.decode(code) for code in state.legal_moves()]
        return refusals.refusal(rules.unpack(state.data), rules.decode(move), legal)

    def true_moves(self, seen: Sequence[int], state: State) -> list[int]:
        position = rules.unpack(state.data)
        plies = [*position.plies, *filter(None, [position.chosen])]
        cards: dict[int, Iterator[int]] = {
            rules.Kind.DEAL: iter(rules.true_deal(state.data)),
            rules.Kind.GIVE: (ply.second for ply in plies if ply.kind == rules.Kind.SWAP_HAND),
        }
        return [
            rules.code_of(kind, next(cards[kind])) if kind in cards else move
            for move in seen
            if (kind := rules.decode(move).kind) != rules.Kind.SEE
        ]

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return words.plan_words(states, moves)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return list(words.reasons(states, moves))

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event.words for event in self.typed_events(states, moves)]

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        return list(events.events(states, moves))

    def picture(self, state: State) -> str:
        return picture.picture(state)

    def svg(self, state: State) -> str:
        return svg.svg(state)

    def owed_draws(self, state: State) -> OwedDraws:
        position = rules.unpack(state.data)
        if position.to_deal:
            return OwedDraws("deal", position.to_deal)
        ply, seat = position.plies[-1], words.last_drafter(position)
        is_private = ply.kind not in (rules.Kind.FLIP, rules.Kind.PLAY) and seat == position.viewer
        return OwedDraws("see", position.to_see, seat if is_private else None)

    def score_parts(self, state: State) -> list[dict[str, int]]:
        return rules.scores_in_parts(state.data)

    def blind_spot(self, state: State) -> str | None:
        if not rules.is_blind(state.data):
            return None
        return f"seat {state.mover + 1} is to move, but this is not its view, so what it has seen is not known"

    def training_options(self, rng: random.Random) -> dict[str, object]:
        return options.training_options(rng)

    def action_space(self, start: State) -> int:
        return notation.ACTION_COUNT

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        return [notation.number_of(action) for action in actions]


GAME = Shamash()
