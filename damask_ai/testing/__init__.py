"""The checks that every game must pass, built in or plugged in. docs/add-a-game.md lists them."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from damask_ai.errors import PositionError
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type
from damask_ai.limits import MAX_MOVES
from damask_ai.testing import play, rules, text
from damask_ai.testing.expect import expect

__all__ = ["check_game"]

SAMPLED_POSITIONS = 12
"""Of each game, for the checks that replay it or try every action."""


def check_game(game: str, *, games: int = 2, seed: int = 0, **options: object) -> None:
    """Plays `games` random games of an installed game at each number of players that its options allow.

    The game's options are keywords, as for `new_game`. A fault raises `AssertionError`, or whatever the game's
    own code raised, with a note that holds the game file up to that point.
    """
    if games < 1:
        raise ValueError(f"games: got {games}, but it must be at least 1")
    for setting in _settings(game, options):
        for number in range(games):
            _check_random_game(start_history(game, setting), random.Random(f"{seed} {number} {setting}"))
        for bot in play.YARDSTICKS:
            history = start_history(game, setting)
            with _blaming(history):
                play.check_bot(history, bot, seed)


def _settings(game: str, options: Mapping[str, object]) -> list[Mapping[str, object]]:
    bounds = {option.name: option.bounds for option in find_game_type(game).options}
    if "players" in options or "players" not in bounds:
        return [options]
    fewest, most = bounds["players"]
    settings: list[Mapping[str, object]] = [{**options, "players": players} for players in range(fewest, most + 1)]
    # If the options are refused at every number, the first shows why.
    return [setting for setting in settings if _is_allowed(game, setting)] or settings


def _is_allowed(game: str, options: Mapping[str, object]) -> bool:
    try:
        start_history(game, options)
    except PositionError:
        return False
    return True


def _check_random_game(history: History, rng: random.Random) -> None:
    with _blaming(history):
        rules.check_state(history.state, rng)
        while history.state.mover != NO_MOVER:
            expect(len(history.moves) < MAX_MOVES, f"a random game ends within {MAX_MOVES:,} moves")
            history.append(play.random_move(history.state, rng))
            rules.check_move(history.states[-2], history.moves[-1])
            rules.check_state(history.state, rng)
            text.check_last_move(history)
    moves, length = sorted(set(history.moves)), len(history.moves)
    decisions = [index for index, state in enumerate(history.states) if state.mover >= 0]
    samples = {0, length, *rng.choices(range(length + 1), k=SAMPLED_POSITIONS // 3)}
    samples.update(rng.sample(decisions, min(len(decisions), SAMPLED_POSITIONS)))
    for sample in sorted(samples, reverse=True):
        history.truncate(sample)
        with _blaming(history):
            rules.check_search_actions(history.state, rng)
            rules.check_fast_paths(history.state, rng)
            text.check_position(history, rng.sample(moves, min(len(moves), 20)), rng)


@contextmanager
def _blaming(history: History) -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        fault.add_note(f"The game so far:\n{history.record()}")
        raise
