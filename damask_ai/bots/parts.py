"""The keys that choose the parts of a search, and those of them that cannot go together."""

from collections.abc import Mapping

from damask_ai.bots.spec import Key, Spec
from damask_ai.errors import BotSpecError


def _choice(name: str, summary: str, *choices: str) -> Key:
    return Key(name, summary, str, default=choices[0], choices=choices)


OBSERVERS = _choice("observers", "Whether all seats share one tree, or each has its own.", "single", "multiple")
SELECT = _choice("select", "The selection rule.", "ucb", "ucb-tuned", "exp3", "puct", "gumbel")
FINAL = _choice("final", "How the move is chosen once the search is done.", "robust", "visits", "value")
EVALUATOR = _choice("evaluator", "What values a leaf.", "playout", "network")
PLAYOUT = _choice("playout", "How a playout chooses its actions; needs evaluator=playout.", "random", "greedy")
DEPTH = Key("depth", "Actions after which a playout is cut and scored; needs evaluator=playout.", int, (0, 1000))
REWARD = _choice("reward", "What the search maximises.", "game", "win", "score")
REUSE = _choice("reuse", "Whether the tree is kept between the decisions of a turn.", "on", "off")
INFER = _choice("infer", "Whether deals are weighted by the moves seen, in a game that allows it.", "off", "on")
DEALS = Key("deals", "How many trees share the budget, each on one deal.", int, (1, 1000), "40")


def chosen(spec: Spec) -> Mapping[str, str]:
    """The word for each key that takes one, unless the spec gives none and the bot has no one default."""
    if "weights" in spec.given and EVALUATOR.name not in spec.given:
        return {**spec.words, EVALUATOR.name: "network"}
    return spec.words


def refusal(spec: Spec, reason: str) -> BotSpecError:
    return BotSpecError(f"bot {spec.bot_type.name}: {reason}")


def check_conflicts(spec: Spec) -> None:
    """Refuses a key that the rest of the spec would leave with nothing to do."""
    evaluator = chosen(spec).get(EVALUATOR.name)
    idle = [PLAYOUT.name, DEPTH.name] if evaluator == "network" else ["blur"]
    if evaluator == "playout" and spec.given.get(INFER.name) != "on":
        idle.append("weights")
    for name in idle:
        if name in spec.given:
            needed = "playout" if evaluator == "network" else "network"
            raise refusal(spec, f"{name} conflicts with evaluator={evaluator}; it needs evaluator={needed}")
