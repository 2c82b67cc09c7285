"""Makes the suites in examples/suites: python -m bench.endings [GAME ...]. docs/suites.md gives the conditions."""

import argparse
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import damask_ai
from damask_ai.arena.running.suite_file import FORMAT, INDEX
from damask_ai.fastcore.state import State
from damask_ai.game import history_of
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.registry import BUILT_IN
from damask_ai.search.solver import estimate_nodes, solve

FOLDER = Path(__file__).resolve().parents[1] / "examples" / "suites"
POSITIONS = 10
PLAYER = "casual"
CLOSE_GAME = 2
"""The widest final margin of a game that is looked through, in blunders."""
LAST_DECISIONS = 12
NODES = 200_000
"""For all the deals of a position together."""
CLEAR_GAP = 0.2
"""In the share of the win."""
GREEDY_SEEDS = 4
# A view's deals are listed by sampling. If even the rarest came up this often, we take it that none is missing.
SAMPLES, FEWEST_SIGHTINGS = 2000, 10


def every_deal(view: State) -> list[State] | None:
    """None if they are too many to list."""
    counts = Counter(view.determinize(seed) for seed in range(SAMPLES if view.determinize(0) != view else 1))
    return list(counts) if len(counts) == 1 or min(counts.values()) >= FEWEST_SIGHTINGS else None


def clearly_best(game_type: GameType, view: State) -> list[int] | None:
    """The legal actions that are equally best in every deal, if all the others are clearly worse in every deal."""
    legal, answers = view.legal_moves(), set()
    if estimate_nodes(view, 0, NODES, game_type.idle_draws) == math.inf or not (deals := every_deal(view)):
        return None
    for deal in deals:
        if not (solution := solve(deal, legal, NODES // len(deals), idle_draws=game_type.idle_draws)):
            return None
        top = solution.values[solution.best]
        best = tuple(action for action, value in solution.values.items() if value.win > top.win - CLEAR_GAP)
        answers.add(best)
        if (
            len(answers) > 1
            or 2 * len(best) > len(legal)
            or not all(solution.values[each].equals(top) for each in best)
        ):
            return None
    return list(answers.pop())


def greedy_misses(text: str, best: list[str]) -> bool:
    game = damask_ai.read(text)
    return any(str(damask_ai.Bot("greedy", seed).choose(game)) not in best for seed in range(GREEDY_SEEDS))


def endings(name: str) -> Iterator[tuple[str, list[str]]]:
    """The mover's view as a game file, and its best moves: the earliest that serves from each game that has one."""
    for seed in itertools.count():
        game, bot = damask_ai.new_game(name, seed=seed), damask_ai.Bot(PLAYER, seed)
        while not game.is_over:
            bot.play_turn(game)
        history = history_of(game)
        if max(game.scores) - min(game.scores) > CLOSE_GAME * history.game_type.blunder_points:
            continue
        for length in [index for index, state in enumerate(history.states) if state.mover >= 0][-LAST_DECISIONS:]:
            state = history.states[length]
            if len(state.search_actions()) > 1 and (
                actions := clearly_best(history.game_type, state.hide(state.mover))
            ):
                text, best = _view_at(history, length), sorted(map(history.game_type.notation, actions))
                if greedy_misses(text, best):
                    yield text, best
                    break


def _view_at(history: History, length: int) -> str:
    earlier = history.copy()
    earlier.truncate(length)
    return earlier.view(earlier.state.mover).snapshot()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(BUILT_IN))
    for name in parser.parse_args().games:
        folder, lines = FOLDER / name, [f"# Made by: python -m bench.endings {name}", f"format: {FORMAT}"]
        folder.mkdir(parents=True, exist_ok=True)
        for number, (text, best) in enumerate(itertools.islice(endings(name), POSITIONS), 1):
            (folder / f"{number:02}.txt").write_text(text, encoding="utf-8")
            lines.append(f"{number:02}.txt: {', '.join(best)}")
            print(name, lines[-1], flush=True)
        (folder / INDEX).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
