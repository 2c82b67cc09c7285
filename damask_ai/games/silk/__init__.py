"""Silk: docs/games/silk.md describes it."""

import random
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import Phase, Position, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.base import OwedDraws
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry
from damask_ai.games.recorded import RecordedGame
from damask_ai.games.silk import events, moves, notation, options, picture, refusals, snapshot, svg, words
from damask_ai.games.tuning import Tuned, Tuning
from damask_ai.games.typed import TypedMessages


class Silk(Tuned, RecordedGame):
    name = "silk"
    title = "Silk"
    summary = (
        "Herd silkworms onto pasture, wall it in, and keep the Ookami away. The pastures' values and the nurseries "
        "marker's points are assumed, not the published ones; the options take those of your box."
    )
    draw_nouns = MappingProxyType({"den": "den position", "roll": "die roll", "tile": "pasture tile"})
    options = options.OPTIONS
    tuning = Tuning(exploration=lambda seat_count: 0.3, levels={"novice": {"overlook": 0.2}})
    blunder_points = 4.0
    writes_snapshots = True

    def start(self, given: Mapping[str, Entry]) -> State:
        chosen = options.read_options(given)
        return State(rules.RULES, rules.pack(Position(chosen, (Seat(chosen.start_points),) * chosen.players)))

    def option_values(self, state: State) -> Mapping[str, object]:
        return options.write_options(rules.unpack(state.data).options)

    def read_position(self, entries: Sequence[Entry]) -> State:
        names = {option.name for option in self.options}
        has_only_options = all(entry.key in names for entry in entries)
        return super().read_position(entries) if has_only_options else snapshot.read(entries)

    def write_position(self, state: State) -> str:
        return super().write_position(state) + snapshot.write(rules.unpack(state.data))

    def typed_messages(self) -> TypedMessages[Any, Any, Any]:
        from damask_ai.games.silk.messages import SilkMessages

        return SilkMessages(self)

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return notation.parse_at(state, text)

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        return refusals.refusal(state, move)

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return words.plan_words(states, moves)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return list(words.reasons(states, moves))

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event.words for event in self.typed_events(states, moves)]

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        return list(events.events(states, moves))

    def picture(self, state: State) -> str:
        return picture.picture(state, coloured=False)

    def coloured_picture(self, state: State) -> str:
        return picture.picture(state, coloured=True)

    def svg(self, state: State) -> str:
        return svg.svg(state)

    def owed_draws(self, state: State) -> OwedDraws:
        position = rules.unpack(state.data)
        if position.phase == Phase.ROLL:
            return OwedDraws("roll", 2 - len(position.dice))
        if position.den is None:
            return OwedDraws("den", 1)
        return OwedDraws("tile", len(moves.tiles(position.size)) - len(position.pastures))

    def score_parts(self, state: State) -> list[dict[str, int]]:
        return rules.scores_in_parts(state.data)

    def blind_spot(self, state: State) -> None:
        return None

    def training_options(self, rng: random.Random) -> dict[str, object]:
        return options.training_options(rng)

    def action_space(self, start: State) -> int:
        return len(moves.NUMBERS)

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        return [moves.NUMBERS[action] for action in actions]


GAME = Silk()
