"""Asara: docs/games/asara.md describes it."""

import random
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.state import State
from damask_ai.games.asara import events, notation, options, picture, pieces, reader, refusals, svg, words, writer
from damask_ai.games.asara.numbers import NUMBERS
from damask_ai.games.base import OwedDraws
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry, MoveLine
from damask_ai.games.recorded import ViewedGame
from damask_ai.games.tuning import Tuned, Tuning
from damask_ai.games.typed import TypedMessages


class Asara(Tuned, ViewedGame):
    name = "asara"
    title = "Asara"
    summary = f"Send buyers to the markets, and build the highest and the most towers in four years. {options.NOTICE}"
    draw_nouns = MappingProxyType({"section": "tower section", "buyer": "buyer card"})
    options = options.OPTIONS
    tuning = Tuning(
        exploration=lambda seat_count: 0.15,
        optimism=0.3,
        levels={
            "beginner": {"blur": 10, "overlook": 0.9},
            "novice": {"slack": 4, "blur": 10, "overlook": 0.28},
            "casual": {"slack": 1.2, "blur": 2, "overlook": 0.12},
            "club": {"slack": 0.35, "blur": 1, "overlook": 0.12},
        },
    )
    blunder_points = 5.0
    writes_snapshots = True

    def start(self, given: Mapping[str, Entry]) -> State:
        return State(rules.RULES, rules.start(options.read_options(given)))

    def implied_viewer(self, given: Mapping[str, Entry], moves: Iterable[str]) -> int | None:
        return notation.implied_viewer(options.PLAYERS.number(given), moves)

    def option_values(self, state: State) -> Mapping[str, object]:
        return options.write_options(rules.unpack(state.data).options)

    def implied_entries(self, entries: Sequence[Entry], move_lines: Sequence[MoveLine]) -> list[Entry]:
        # Hands that the keys give tell whose view it is, and the moves then begin with no whole deal.
        if any(entry.key == "hand" and entry.items() for entry in entries):
            return []
        return super().implied_entries(entries, move_lines)

    def read_position(self, entries: Sequence[Entry]) -> State:
        if all(entry.key in reader.START_KEYS for entry in entries):
            return super().read_position(entries)
        return reader.read_position(entries)

    def write_position(self, state: State) -> str:
        position = rules.unpack(state.data)
        is_start = position._replace(viewer=None) == rules.unpack(rules.start(position.options))
        return super().write_position(state) if is_start else writer.write_position(position)

    def typed_messages(self) -> TypedMessages[Any, Any, Any]:
        from damask_ai.games.asara.messages import AsaraMessages

        return AsaraMessages(self)

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return notation.parse_in(state, text)

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        return refusals.refusal(state, rules.decode(move))

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return words.plan_words(states, moves)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return list(words.reasons(states, moves))

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event.words for event in events.events(states, moves)]

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        return list(events.events(states, moves))

    def picture(self, state: State) -> str:
        return picture.picture(state)

    def svg(self, state: State) -> str:
        return svg.svg(state)

    def owed_draws(self, state: State) -> OwedDraws:
        position = rules.unpack(state.data)
        if sections := sum(pieces.sections_owed(position)):
            return OwedDraws("section", sections)
        seat = pieces.receiver(position)
        return OwedDraws("buyer", pieces.buyers_owed(position, seat), seat)

    def score_parts(self, state: State) -> list[dict[str, int]]:
        return [dict(zip(pieces.SCORE_PARTS, parts, strict=True)) for parts in rules.scores_in_parts(state.data)]

    def blind_spot(self, state: State) -> str | None:
        if not rules.is_blind(state.data):
            return None
        return f"seat {state.mover + 1} is to move, but this is not its view, so its hand is not known"

    def training_options(self, rng: random.Random) -> dict[str, object]:
        return options.training_options(rng)

    def action_space(self, start: State) -> int:
        return len(NUMBERS)

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        return [NUMBERS[action] for action in actions]


GAME = Asara()
