"""Carcassonne, with Inns & Cathedrals and Traders & Builders: docs/games/carcassonne.md describes it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType, OwedDraws
from damask_ai.games.carcassonne import (
    bga,
    events,
    moves,
    notation,
    observation,
    options,
    picture,
    reader,
    reasons,
    refusals,
    svg,
    validator,
    words,
    writer,
)
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry
from damask_ai.games.tuning import Tuned, Tuning
from damask_ai.games.typed import TypedMessages


class Carcassonne(Tuned, GameType):
    name = "carcassonne"
    title = "Carcassonne"
    summary = "Lay tiles to build cities, roads and cloisters, and claim them with followers."
    options = options.OPTIONS
    tuning = Tuning(exploration=lambda seat_count: 0.2)
    writes_positions = False
    writes_snapshots = True

    def read_position(self, entries: Sequence[Entry]) -> State:
        return validator.checked_state(reader.raw_position(entries))

    def write_position(self, state: State) -> str:
        return writer.write_position(state)

    def typed_messages(self) -> TypedMessages[Any, Any, Any]:
        from damask_ai.games.carcassonne.messages import CarcassonneMessages

        return CarcassonneMessages(self)

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return [notation.parse(state, text)]

    def parse_next_move(self, state: State, text: str, previous: str) -> Sequence[int]:
        return [notation.parse(state, text, previous)]

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        return refusals.refusal(state, move)

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return words.plan_words(states, moves)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return list(reasons.reasons(states, moves)) or super().reasons(states, moves)

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event.words for event in events.events(states, moves)]

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        return list(events.events(states, moves))

    def picture(self, state: State) -> str:
        return picture.picture(state, coloured=False)

    def coloured_picture(self, state: State) -> str:
        return picture.picture(state, coloured=True)

    def svg(self, state: State) -> str:
        return svg.svg(state)

    def owed_draws(self, state: State) -> OwedDraws:
        return OwedDraws("tile", 1)

    def score_parts(self, state: State) -> list[dict[str, int]]:
        return rules.scores_in_parts(state.data)

    def blind_spot(self, state: State) -> None:
        return None

    def convert_log(self, log: Mapping[str, Any]) -> str | None:
        return bga.convert(self, log)

    def training_options(self, rng: random.Random) -> dict[str, object]:
        return options.training_options(rng)

    def action_space(self, start: State) -> int:
        return moves.number_count(rules.unpack(start.data))

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        return moves.numbers(rules.unpack(view.data), list(actions))

    def compact_observation(self, view: State) -> list[int]:
        return observation.compact(rules.unpack(view.data))


GAME = Carcassonne()
