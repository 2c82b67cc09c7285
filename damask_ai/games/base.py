"""What a game supplies in Python, beside the `Rules` that it compiles."""

import inspect
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from damask_ai.fastcore.probes import longest_list
from damask_ai.fastcore.state import State
from damask_ai.games.drawing import typewritten
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry, MoveLine
from damask_ai.games.option import Option
from damask_ai.games.wording import capitalised, counted, listed

if TYPE_CHECKING:
    from damask_ai.games.typed import TypedMessages


@dataclass(frozen=True)
class OwedDraws:
    kind: str
    """The first word of the draws' notation."""
    count: int
    seat: int | None = None
    """Who gets them, counted from 0, if only one seat sees them."""


class GameType(ABC):
    """One game. Seats count from 0, except in text; moves are the codes of the game's compiled rules."""

    name: str
    title: str
    summary: str
    options: tuple[Option, ...]
    confidence = 1.0
    """Above 1, it sharpens the levels' stated chances, since a search keeps a lead better than self-play does.
    With more than two seats a lead is less safe, and it does not apply."""
    writes_positions = True
    """If not, `write_position` is given only states before the first move, and a position is its record."""
    writes_snapshots = False
    """Whether `write_position` can write any state all the same, for a caller who wants no history."""
    idle_draws: object = None
    """From `export_idle_test` in `idle_draws.pxd`, if the game ends with draws that cannot change its result."""
    blunder_points = 3.0
    """The loss of expected lead that a review calls a blunder. Its lesser verdicts and close hints scale with it."""
    levels: Mapping[str, Mapping[str, float]] = MappingProxyType({})
    """By a level's name, its `slack`, `blur`, `forget` or `overlook`, where the usual values space the levels badly."""

    draw_nouns: Mapping[str, str] = MappingProxyType({})
    """What a player calls the thing drawn, for each `OwedDraws.kind` that is not itself that noun."""

    @abstractmethod
    def read_position(self, entries: Sequence[Entry]) -> State:
        """The state that a game file's keys describe. Raises `entry.error(...)` for the one at fault."""

    @abstractmethod
    def write_position(self, state: State) -> str:
        """The lines that `read_position` turns back into `state`."""

    @abstractmethod
    def parse_move(self, state: State, text: str) -> Sequence[int]:
        """The move that tidied text names, or the several that a short form does. They need not be legal.

        Raises a `ValueError` that gives the reason if the text names none.
        """

    @abstractmethod
    def notation(self, move: int) -> str: ...

    @abstractmethod
    def refusal(self, state: State, move: int) -> str:
        """The rule that an illegal move breaks."""

    @abstractmethod
    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        """One seat's actions as advice, or one draw as a choice in a list. `states` has the state before each."""

    @abstractmethod
    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        """What the moves did and what followed by itself, a sentence each."""

    @abstractmethod
    def picture(self, state: State) -> str: ...

    @abstractmethod
    def owed_draws(self, state: State) -> OwedDraws: ...

    @abstractmethod
    def score_parts(self, state: State) -> list[dict[str, int]]:
        """Each seat's score under named headings."""

    @abstractmethod
    def blind_spot(self, state: State) -> str | None:
        """What the moving seat would know but `state` does not say, if anything."""

    @abstractmethod
    def exploration(self, seat_count: int) -> float:
        """The UCB constant that suits `ismcts` and this game's rewards."""

    def learned_exploration(self) -> float | None:
        """The constant that suits the levels, if the usual one does not: noisier leaves need a larger one."""
        return None

    def parse_next_move(self, state: State, text: str, previous: str) -> Sequence[int]:
        """`parse_move`, for a game in which the way that one move was written bears on what the next means.

        `previous` is the tidied text of the move that was just made from the same file or request, or else empty.
        """
        return self.parse_move(state, text)

    def read_written(self, text: str) -> State | None:
        """A quicker `read_position` for lines as `write_position` gives them. None leaves the text to that method."""
        return None

    def typed_messages(self) -> "TypedMessages[Any, Any, Any] | None":
        """The game's own messages, which are used if the protocol has a field with the game's name.

        Import them in this method, so that playing the game does not import protobuf.
        """
        return None

    def typed_events(self, states: Sequence[State], moves: Sequence[int]) -> list[Event]:
        """`events`, each with its kind and its details. By default they have only their words."""
        return [Event(words) for words in self.events(states, moves)]

    def implied_entries(self, entries: Sequence[Entry], move_lines: Sequence[MoveLine]) -> list[Entry]:
        """Keys that a game file leaves out, but that follow from its moves."""
        return []

    def convert_log(self, log: Mapping[str, Any]) -> str | None:
        """The game file for a log that another program saved as JSON; None if it is no log of this game.

        Raises a `PositionError` for one that is of this game, but cannot be used.
        """
        return None

    def true_moves(self, seen: Sequence[int], state: State) -> list[int] | None:
        """The moves of a whole game that ends in `state`, a determinization of the view that has the moves `seen`.

        `Game.sample` needs them if a position is its record. With None it searches for them, which serves a game
        whose hidden pieces can be named one at a time, and which has no `sightings`.
        """
        return None

    def svg(self, state: State) -> str:
        """The position as an SVG, made with `drawing`. In the web page, its `clickable` parts choose actions."""
        return typewritten(self.title, self.picture(state))

    def coloured_picture(self, state: State) -> str:
        """`picture` for a terminal, coloured with `drawing.painted`."""
        return self.picture(state)

    def reasons(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        """Facts about what a plan achieves, a short phrase each. `states` has the mover's view before each action."""
        seat = states[0].mover
        before, after = (self.score_parts(state)[seat] for state in (states[0], states[-1].play(moves[-1])))
        changes = {name: points - before.get(name, 0) for name, points in after.items()}
        return [f"{name.replace('_', ' ')} {change:+}" for name, change in changes.items() if change]

    def result_note(self, state: State) -> str:
        """What the scores of a finished game do not say: how a tie was settled, or a solo game's target."""
        scores, wins = state.standing()
        tied = [seat for seat, score in enumerate(scores) if score == max(scores)]
        if len(tied) == 1:
            return ""
        outcome = "they share the win" if all(wins[seat] for seat in tied) else "the game's tie-break decides"
        names = listed([f"seat {seat + 1}" for seat in tied])
        return capitalised(f"{names} tie on {counted(max(scores), 'point')}, so {outcome}.")

    @property
    def weights(self) -> Path:
        """Where the game's shipped weights are, if it has any: `weights.npz`, beside its class."""
        return Path(inspect.getfile(type(self))).with_name("weights.npz")

    def training_options(self, rng: random.Random) -> dict[str, object]:
        """The options of one game of self-play. Together, they should cover what the weights must."""
        return {}

    def action_space(self, start: State) -> int:
        """How many numbers `action_numbers` may use in a game that begins with `start`."""
        return longest_list(start)

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        """A different number below `action_space` for each of the mover's legal actions, for the adapters.

        By default it is the action's rank among them. That serves a search, but a learner does better when a
        number means the same in every position, so override both methods if the game's actions allow it.
        """
        ranks = {action: rank for rank, action in enumerate(sorted(actions))}
        return [ranks[action] for action in actions]

    def compact_observation(self, view: State) -> list[int] | None:
        """The view as a few whole numbers of 16 bits, as many throughout a game. With None, its bits are used."""
        return None
