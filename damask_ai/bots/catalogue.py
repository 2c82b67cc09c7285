"""The built-in bots, and the keys that each takes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from damask_ai.bots import parts
from damask_ai.bots.levels import DIAL_TOP, LEVELS, Level
from damask_ai.bots.spec import BotType, Key, Spec, join_spec, read_spec
from damask_ai.limits import CORES, TREE_MIB
from damask_ai.search.ismcts import ITERATION_LIMIT

TIME = Key("time", "Seconds for one call; a whole turn shares them.", float, (1e-6, 86_400))
ITERATIONS = Key("iterations", "Iterations for each decision.", int, (1, ITERATION_LIMIT))
THREADS = Key("threads", "Threads that search at once; at most one a core.", int, (1, CORES), "1")
CLOCK = Key("clock", "Seconds that the seat has left for the game; the bot shares them out.", float, (0, 1e6))
INCREMENT = Key("increment", "Seconds that its clock gains after each turn.", float, (0, 86_400), "0")
MEMORY = Key("memory", "MiB for the tree; a full tree stops growing.", int, (1, 16_384), str(TREE_MIB))
EXPLORATION = Key("c", "The exploration constant; the default suits the bot and the game.", float, (0, 100))
SLACK = Key("slack", "How far from the best its moves may stray: 1 is a whole game's usual margin.", float, (0, 10))
BLUR = Key("blur", "How poor its eye for a good move is: with more, it considers worse ones.", float, (0, 100), "0")
FORGET = Key("forget", "Its chance, each turn, of losing track of a hidden card that it has seen.", float, (0, 1))
OVERLOOK = Key("overlook", "Its chance of failing to notice a move.", float, (0, 1))
LEVEL = Key("level", f"From 0, which is `beginner`, to {DIAL_TOP}, which is `expert`.", int, (0, DIAL_TOP), "10")
WEIGHTS = Key("weights", "A file from `damask-ai train`, in place of the game's own.", str)
STRONGEST: Final = "master"

_LEAF = parts.EVALUATOR, parts.PLAYOUT, parts.DEPTH, parts.REWARD
_PARTS = parts.OBSERVERS, parts.SELECT, parts.FINAL, *_LEAF, parts.REUSE, parts.INFER


def _budget(iterations: int) -> tuple[Key, ...]:
    return TIME, replace(ITERATIONS, default=str(iterations)), THREADS, CLOCK, INCREMENT


def _parts(*without: Key, **defaults: str) -> tuple[Key, ...]:
    return tuple(replace(key, default=defaults.get(key.name, key.default)) for key in _PARTS if key not in without)


def _level(name: str, summary: str) -> BotType:
    """All but the top level have a budget of iterations, and so play alike on any machine."""
    level = LEVELS.get(name, Level(0))
    timed = replace(TIME, default="1"), ITERATIONS, THREADS, CLOCK, INCREMENT
    budget = _budget(level.iterations) if level.iterations else timed
    handicaps = (replace(key, default=f"{getattr(level, key.name):g}") for key in (SLACK, BLUR, FORGET, OVERLOOK))
    by_game = {"observers": "", "infer": ""} if name == STRONGEST else {}
    learned = _parts(select="puct", evaluator="network", playout="", **by_game)
    return BotType(name, summary, (*budget, EXPLORATION, MEMORY, *handicaps, WEIGHTS, *learned))


def _dial(name: str, summary: str) -> BotType:
    """It has a level's keys, but their defaults follow from `level`."""
    follows = (TIME.name, *Level._fields)
    keys = (replace(key, default="") if key.name in follows else key for key in _level(name, summary).keys)
    return BotType(name, summary, (LEVEL, *keys))


BOT_TYPES: Final = {
    bot_type.name: bot_type
    for bot_type in (
        BotType("random", "Uniform over the search actions. A budget serves only a hint's figures.", _budget(300)),
        BotType(
            "greedy",
            "The best rest of the turn by a fixed formula. A budget serves only a hint's figures.",
            _budget(300),
        ),
        BotType(
            "flat",
            "Flat Monte Carlo: the same number of random playouts for each action.",
            (*_budget(10_000), WEIGHTS, *_LEAF, parts.INFER),
        ),
        BotType(
            "ismcts",
            "Single-observer information set MCTS: UCB with availability, and random playouts.",
            (*_budget(10_000), EXPLORATION, MEMORY, WEIGHTS, *_PARTS),
        ),
        _level("beginner", "A first-time player: it overlooks many moves, and hardly weighs the rest."),
        _level("novice", "It looks at a few moves, and often takes a worse one."),
        _level("casual", "It sees its own turn, and makes small mistakes."),
        _level("club", "It sees a turn or two ahead."),
        _level("expert", "A full search of a few milliseconds."),
        _level("master", "The strongest that we have."),
        _dial("skill", "One dial, `level`, that rises in small steps from `beginner` to `expert`."),
        BotType(
            "pimc",
            "Determinized UCT: a few deals, each with a tree in which nothing is hidden or left to chance.",
            (
                *_budget(10_000),
                parts.DEALS,
                EXPLORATION,
                MEMORY,
                WEIGHTS,
                *_parts(parts.OBSERVERS, parts.REUSE, final="visits"),
            ),
        ),
        BotType(
            "oracle",
            "`ismcts`, shown the true hidden pieces but not the draws to come.",
            (*_budget(10_000), EXPLORATION, MEMORY, WEIGHTS, *_parts(parts.INFER)),
            sees_all=True,
        ),
    )
}
FAIR_BOTS: Final = tuple(name for name, bot_type in BOT_TYPES.items() if not bot_type.sees_all)
"""Those that start from a view. A server has only these."""
PROGRAM: Final = "program"
YIELDING: Final = ("beginner", "skill", "pimc", "oracle", PROGRAM)
"""An operator's offer or an installed bot may have one of these names, which the first release left free, and wins."""


def rest_of_turn(name: str, settings: Mapping[str, str], spent: float, clock: float | None = None) -> str:
    """The spec to send to a server once `spent` seconds of a turn are gone, and the game's clock shows `clock`."""
    if spent and TIME.name in settings:
        settings = {**settings, TIME.name: f"{max(TIME.bounds[0], float(settings[TIME.name]) - spent):f}"}
    if clock is not None:
        settings = {**settings, CLOCK.name: f"{clock:f}"}
    return join_spec(name, settings)


def parse_spec(text: str | None) -> Spec:
    """No spec means the strongest bot."""
    if not text or not text.strip():
        return Spec(BOT_TYPES[STRONGEST], {}, is_default=True)
    spec = read_spec(text, BOT_TYPES)
    parts.check_conflicts(spec)
    return spec
