"""Self-play as arrays, for a learner of one's own. docs/own-agent.md describes the file."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, Final

import numpy as np
from numpy.typing import NDArray

from damask_ai.adapters.encoding import Encoding, returns
from damask_ai.arena.running.executor import open_executor
from damask_ai.bots.budget import Budget, Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.errors import BotSpecError
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.history import History
from damask_ai.limits import MAX_MOVES
from damask_ai.outputs import check_writable
from damask_ai.search.evaluation.weights import write_arrays
from damask_ai.search.ismcts import Search
from damask_ai.seeds import derive_seed

FORMAT: Final = 1

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Source:
    """All that settles the games."""

    encoding: Encoding
    bot: str
    seed: int

    def __post_init__(self) -> None:
        if (bot_type := parse_spec(self.bot).bot_type).sees_all:
            raise BotSpecError(f"bot {bot_type.name}: a row holds only what the mover saw, and this bot sees more")


def write_dataset(path: Path, source: Source, games: int, jobs: int | None, on_game: Callable[[], None]) -> int:
    """Returns the number of rows. They wait on disk beside the file, so that memory does not grow with the games."""
    encoding = source.encoding
    labels = {
        "format": FORMAT,
        "game": encoding.game_type.name,
        "start": History(encoding.game_type, encoding.start).record(),
        "bot": source.bot,
        "seed": source.seed,
        "compact": encoding.compact,
    }
    check_writable(path)
    with ExitStack() as stack:
        spools: dict[str, IO[bytes]] = {}
        rows = 0
        with open_executor(jobs) as executor:
            for arrays in executor.map(partial(play_game, source), range(games)):
                for name, array in arrays.items():
                    if name not in spools:
                        spools[name] = stack.enter_context(tempfile.TemporaryFile(dir=path.parent))
                    spools[name].write(array.tobytes())
                    spools[name].flush()
                rows += len(arrays["actions"])
                on_game()
        columns = {
            name: np.memmap(spools[name], array.dtype, "r", shape=(rows, *array.shape[1:]))
            for name, array in arrays.items()
        }
        write_arrays(path, {name: np.array(value) for name, value in labels.items()} | columns, compress=True)
    return rows


def play_game(source: Source, number: int) -> Arrays:
    """A row for each legal action that a seat made."""
    encoding, history = source.encoding, History(source.encoding.game_type, source.encoding.start)
    observation_type = np.int16 if encoding.sizes["numbers"] else np.uint8
    rows = []
    for view, move, counts in _decisions(history, source.bot, derive_seed(source.seed, f"self-play {number}")):
        numbers = {legal: number for number, legal in encoding.moves(view).items()}
        mask, visits = np.zeros(encoding.action_count, np.bool_), np.zeros(encoding.action_count, np.uint32)
        mask[list(numbers.values())] = True
        visits[[numbers[step] for step in counts]] = list(counts.values())
        observation = encoding.observation(view, view.mover).astype(observation_type)
        rows.append((observation, mask, visits, numbers[move], view.mover))
    observations, masks, all_visits, actions, movers = map(np.array, zip(*rows, strict=True))
    return {
        "observations": observations,
        "action_masks": masks,
        "visits": all_visits,
        "actions": actions.astype(np.int32),
        "seats": (movers + 1).astype(np.int8),
        "games": np.full(len(rows), number + 1, np.int32),
        "outcomes": np.array(returns(history.state), np.float32)[movers],
        "scores": np.tile(np.array(history.state.standing()[0], np.int32), (len(rows), 1)),
    }


class _Witness(Stopwatch):
    """Notes the visits of the search that it times."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[list[int], int]] = []
        """The legal actions that each visited search action stands for, and its visits."""

    def run(self, search: Search, budget: Budget, seconds: float) -> None:
        super().run(search, budget, seconds)
        # A single iteration tells nothing: it only starts the clock for the solver.
        candidates = search.candidates(tried=True) if search.iterations > 1 else []
        self.lines = [(search.view.unfold(each.action), each.visits) for each in candidates]


def _decisions(history: History, bot: str, seed: int) -> Iterator[tuple[State, int, Counter[int]]]:
    """Plays the game out, and gives each view, the action made, and the visits of the legal actions."""
    streams, player = history.streams(seed), Player(parse_spec(bot), seed)
    lines: Sequence[tuple[list[int], int]] = []
    history.deal(streams)
    while history.state.mover != NO_MOVER and len(history.moves) < MAX_MOVES:
        view, witness = history.movers_view(), _Witness()
        move = player.choose(history.game_type, view, witness, 1.0)
        # The later steps of a search action share the visits of the lines that began as it did.
        lines = witness.lines if witness.iterations else lines
        counts = Counter[int]()
        for steps, visits in lines:
            counts[steps[0]] += visits
        yield view, move, counts if counts[move] else Counter([move])
        lines = [(steps[1:], visits) for steps, visits in lines if steps[0] == move and steps[1:]]
        history.append(move)
        history.deal(streams)
