"""Damask: docs/rules.md and docs/game-file.md describe it."""

import random
from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.state import State
from damask_ai.games.base import OwedDraws
from damask_ai.games.damask import (
    ending,
    events,
    notation,
    numbering,
    palette,
    picture,
    reader,
    reasons,
    refusals,
    svg,
    words,
    writer,
)
from damask_ai.games.damask.options import OPTIONS, training_options
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry
from damask_ai.games.tuning import Tuned, Tuning
from damask_ai.games.typed import TypedMessages


class Damask(Tuned):
    name = "damask"
    title = "Damask"
    summary = "Take runs of cubes from the wheel, weave them into damasks, and mount them for coins."
    draw_nouns = MappingProxyType({"fashion": "fashion tile"})
    options = OPTIONS
    idle_draws = rules.IDLE_DRAWS
    tuning = Tuning(
        exploration=lambda seat_count: 0.35 if seat_count == 1 else 0.15,
        confidence=1.35,
        levels={"novice": {"overlook": 0.2}, "club": {"overlook": 0.04}},
    )

    def read_position(self, entries: Sequence[Entry]) -> State:
        return reader.read_position(entries)

    def write_position(self, state: State) -> str:
        return writer.write_position(rules.unpack(state.data))

    def typed_messages(self) -> TypedMessages[Any, Any, Any]:
        from damask_ai.games.damask.messages import DamaskMessages

        return DamaskMessages(self)

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return notation.parse(state, text)

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        return refusals.refusal(state, move)

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return words.plan_words(states, moves)

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event.words for event in events.events(states, moves)]

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        return events.events(states, moves)

    def picture(self, state: State) -> str:
        return picture.picture(state)

    def coloured_picture(self, state: State) -> str:
        return palette.coloured(picture.picture(state))

    def svg(self, state: State) -> str:
        return svg.svg(state)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return reasons.reasons(states, moves)

    def result_note(self, state: State) -> str:
        return ending.result_note(state) or super().result_note(state)

    def owed_draws(self, state: State) -> OwedDraws:
        kind, count, seat = rules.owed_draws(state.data)
        return OwedDraws(kind.name.lower(), count, seat)

    def score_parts(self, state: State) -> list[dict[str, int]]:
        return rules.scores_in_parts(state.data)

    def blind_spot(self, state: State) -> str | None:
        if not rules.mover_is_blind(state.data):
            return None
        return f"seat {state.mover + 1} is to move, but its own favours are given as ?; name them"

    def training_options(self, rng: random.Random) -> dict[str, object]:
        return training_options(rng)

    def action_space(self, start: State) -> int:
        return len(numbering.numbers())

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        return numbering.action_numbers(view, actions)


GAME = Damask()
