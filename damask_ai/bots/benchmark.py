"""Fixed self-play, as a measure of speed and as a signature of how a bot plays."""

import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.loading import start_history
from damask_ai.search.evaluation.random_games import play_random_games


@dataclass
class SelfPlay:
    iterations: int = 0
    seconds: float = 0.0
    signature: int = 0
    """A checksum of every move. With a budget of iterations on one thread, only a change in play alters it."""

    @property
    def iterations_per_second(self) -> float:
        return self.iterations / self.seconds


def self_play(game: str, bot: str, games: int, options: Mapping[str, object], first_seed: int = 0) -> SelfPlay:
    """Times whole games, with all that the bot does between its searches."""
    spec, result = parse_spec(bot), SelfPlay()
    for seed in range(first_seed, first_seed + games):
        history = start_history(game, options)
        streams, player = history.streams(seed), Player(spec, seed)
        history.deal(streams)
        player.algorithm.search(history.game_type, player.view_of(history), seed)  # It loads any weights.
        while history.state.mover != NO_MOVER:
            clock, started = Stopwatch(), time.perf_counter()
            history.append(player.choose(history.game_type, player.view_of(history), clock))
            result.seconds += time.perf_counter() - started
            result.iterations += clock.iterations
            history.deal(streams)
        result.signature = zlib.crc32(history.record().encode(), result.signature)
    return result


def random_games_per_second(game: str, count: int, options: Mapping[str, object]) -> float:
    """Playouts from before the first draw to the end."""
    start = start_history(game, options).state
    started = time.perf_counter()
    play_random_games(start, count, seed=1)
    return count / (time.perf_counter() - started)
