"""The built-in bots, and the keys that each takes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from damask_ai.bots.spec import BotType, Key, Spec, join_spec, read_spec
from damask_ai.limits import CORES, TREE_MIB
from damask_ai.search.ismcts import ITERATION_LIMIT

TIME = Key("time", "Seconds for one call; a whole turn shares them.", float, (1e-6, 86_400))
ITERATIONS = Key("iterations", "Iterations for each decision.", int, (1, ITERATION_LIMIT))
THREADS = Key("threads", "Threads that search at once; at most one a core.", int, (1, CORES), "1")
MEMORY = Key("memory", "MiB for the tree; a full tree stops growing.", int, (1, 16_384), str(TREE_MIB))
EXPLORATION = Key("c", "The exploration constant; the default suits the bot and the game.", float, (0, 100))
SLACK = Key("slack", "How far from the best its moves may stray: 1 is a whole game's usual margin.", float, (0, 10))
BLUR = Key("blur", "How poor its eye for a good move is: with more, it considers worse ones.", float, (0, 100), "0")
FORGET = Key("forget", "Its chance, each turn, of losing track of a hidden card that it has seen.", float, (0, 1))
WEIGHTS = Key("weights", "A file from `damask-ai train`, in place of the game's own.", str)


def _budget(iterations: int) -> tuple[Key, ...]:
    return TIME, replace(ITERATIONS, default=str(iterations)), THREADS


def _level(name: str, summary: str, iterations: int | None = None, slack: float = 0, forget: float = 0) -> BotType:
    """All but the top level have a budget of iterations, and so play alike on any machine."""
    budget = _budget(iterations) if iterations else (replace(TIME, default="1"), ITERATIONS, THREADS)
    handicaps = replace(SLACK, default=f"{slack:g}"), BLUR, replace(FORGET, default=f"{forget:g}")
    return BotType(name, summary, (*budget, EXPLORATION, MEMORY, *handicaps, WEIGHTS))


BOT_TYPES: Final = {
    bot_type.name: bot_type
    for bot_type in (
        BotType("random", "Uniform over the search actions. A budget serves only a hint's figures.", _budget(300)),
        BotType(
            "greedy",
            "The best rest of the turn by a fixed formula. A budget serves only a hint's figures.",
            _budget(300),
        ),
        BotType("flat", "Flat Monte Carlo: the same number of random playouts for each action.", _budget(10_000)),
        BotType(
            "ismcts",
            "Single-observer information set MCTS: UCB with availability, and random playouts.",
            (*_budget(10_000), EXPLORATION, MEMORY),
        ),
        _level(
            "novice",
            "A beginner: it looks at a few moves, and often takes a worse one.",
            iterations=10,
            slack=1.2,
            forget=0.8,
        ),
        _level("casual", "It sees its own turn, and makes small mistakes.", iterations=20, slack=0.35, forget=0.15),
        _level("club", "It sees a turn or two ahead.", iterations=100, slack=0.08, forget=0.05),
        _level("expert", "A full search of a few milliseconds.", iterations=1000),
        _level("master", "The strongest that we have."),
    )
}
STRONGEST: Final = "master"


def rest_of_turn(name: str, settings: Mapping[str, str], spent: float) -> str:
    """The spec to send to a server once `spent` seconds of a turn are gone."""
    if spent and TIME.name in settings:
        settings = {**settings, TIME.name: f"{max(TIME.bounds[0], float(settings[TIME.name]) - spent):f}"}
    return join_spec(name, settings)


def parse_spec(text: str | None) -> Spec:
    """No spec means the strongest bot."""
    return read_spec(text, BOT_TYPES) if text and text.strip() else Spec(BOT_TYPES[STRONGEST], {}, is_default=True)
