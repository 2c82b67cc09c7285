"""How each kind of bot ranks the actions of one decision. All but `oracle` are only ever given a view."""

import math
import random
from dataclasses import replace
from pathlib import Path

from damask_ai.bots import parts
from damask_ai.bots.catalogue import BOT_TYPES, STRONGEST
from damask_ai.bots.levels import handicap, own_iterations
from damask_ai.bots.mistakes import Faults, pick_with_faults
from damask_ai.bots.networks import file_version, network_for
from damask_ai.bots.spec import Spec
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.tuning import Inference, Tuning, tuning_of
from damask_ai.limits import TREE_MIB
from damask_ai.search import threads
from damask_ai.search.candidate import ranked
from damask_ai.search.evaluation.network import Network
from damask_ai.search.greedy import greedy_values
from damask_ai.search.ismcts import DEPTH_LIMIT, Search, StopFlag, can_infer

LEARNED_EXPLORATION = 0.22
SLACK_EXPLORATION = 8.0
QUICK_ITERATIONS = 16
# PUCT divides its constant among the actions, so with even priors it needs a larger one than UCB does.
EVEN_PRIOR_EXPLORATION = 8.0
BLUNDERS_PER_POINT_SCALE = 3


class Algorithm:
    """A search whose parts the spec's keys choose."""

    is_yardstick = True
    searches = True
    """Whether a search chooses its move, and does not only give a hint its figures."""
    may_solve = True
    """Whether the exact solver may stand in for its search, if the spec asks for that."""
    max_depth = DEPTH_LIMIT

    def __init__(self, spec: Spec) -> None:
        self.spec, self._words = spec, parts.chosen(spec)
        self._weights = Path(str(spec.given["weights"])).expanduser() if "weights" in spec.given else None
        self._is_level = own_iterations(spec) is not None
        if self._weights:
            file_version(self._weights)  # A missing file is reported now, not at the first move.

    def check(self, game_type: GameType, state: State) -> None:
        """Refuses a key that can do nothing in this game."""
        if self.spec.given.get(parts.INFER.name) == "on" and not can_infer(state):
            raise parts.refusal(
                self.spec, f"infer=on does not apply to {game_type.title}, whose rules cannot weigh past moves"
            )

    def load(self, game_type: GameType, state: State) -> Network | None:
        """The network, if its searches use one. Only the first call reads the weights."""
        is_needed = self._words.get("evaluator") == "network" or self._infers(game_type)
        return network_for(game_type, state, self._weights, self._is_level) if is_needed else None

    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int] | None:
        """The actions, best first, if the algorithm needs no search to rank them."""
        return None

    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        self.check(game_type, view)
        spec, words, tuning = self.spec, self._words, tuning_of(game_type)
        inference, infers = self._inference(game_type), self._infers(game_type)
        observers = words.get("observers", "multiple" if inference and inference.observers else "single")
        is_learned = words.get("evaluator") == "network"
        network = self.load(game_type, view)
        if (exploration := spec.number("c")) is None:
            # A bot with slack looks more widely, so that it has worse moves to choose among.
            wider = self._handicap(game_type, "slack") * SLACK_EXPLORATION
            exploration = self._usual_exploration(tuning, inference, view.seat_count) + wider
        confidence = (inference if inference and infers else tuning).confidence
        depth = spec.number("depth")
        return Search(
            view,
            seed,
            select=words.get("select", "round-robin"),
            exploration=exploration,
            memory=int(spec.number("memory") or TREE_MIB) << 20,
            network=network if is_learned else None,
            max_depth=self.max_depth,
            blur=self._handicap(game_type, "blur"),
            confidence=confidence if is_learned and view.seat_count <= 2 else 1,
            optimism=tuning.optimism if is_learned and view.seat_count == 2 else 0,
            actions=actions,
            infer=network if infers else None,
            observers=observers == "multiple",
            final=words.get("final", "robust"),
            playout=words.get("playout", "random"),
            depth=None if depth is None else int(depth),
            reward=words.get("reward", "game"),
            point_scale=BLUNDERS_PER_POINT_SCALE * game_type.blunder_points,
            deals=int(spec.number("deals") or 0),
            oracle=spec.bot_type.sees_all,
        )

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        """The action to play, once the search is done."""
        return ranked(search.candidates(tried=True) or search.candidates(), search.final)[0].action

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        """Carries on a plan where the tree has ended."""
        return rank_greedily(view, seed)[0]

    def _usual_exploration(self, tuning: Tuning, inference: Inference | None, seat_count: int) -> float:
        if self._words.get("select") not in ("puct", "gumbel"):
            return tuning.exploration(seat_count)
        if self._words["evaluator"] == "playout":
            return EVEN_PRIOR_EXPLORATION * tuning.exploration(seat_count)
        return inference.exploration if inference else tuning.learned_exploration or LEARNED_EXPLORATION

    def _infers(self, game_type: GameType) -> bool:
        return self._words.get("infer", "on" if self._inference(game_type) else "off") == "on"

    def _inference(self, game_type: GameType) -> Inference | None:
        # The other levels keep the strength that sites have chosen them for.
        return tuning_of(game_type).inference if self.spec.bot_type.name == STRONGEST else None

    def _handicap(self, game_type: GameType, key: str) -> float:
        return 0


class Flat(Algorithm):
    """It has no key `select`, and so takes each action in turn."""

    max_depth = 1


class Random(Flat):
    searches = False

    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        actions = actions or view.search_actions()
        return random.Random(seed).sample(actions, len(actions))

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        return self.ranking(view, seed)[0]


class Greedy(Flat):
    searches = False

    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        return rank_greedily(view, seed, actions)


class Ismcts(Algorithm):
    """Plays out its leaves unless a key says otherwise, even where it stands in for a level."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(replace(spec, bot_type=BOT_TYPES["ismcts"]) if spec.is_default else spec)


class Learned(Algorithm):
    is_yardstick = False

    def check(self, game_type: GameType, state: State) -> None:
        super().check(game_type, state)
        if (final := self._words["final"]) != parts.FINAL.default:
            for fault in ("slack", "overlook"):
                if self._handicap(game_type, fault):
                    reason = f"final={final} conflicts with {fault}, which chooses the move its own way"
                    raise parts.refusal(self.spec, f"{reason}; it needs slack=0,overlook=0")

    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        return super().search(game_type, view.forget(self._handicap(game_type, "forget"), seed), seed, actions)

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        slack, overlook = self._handicap(game_type, "slack"), self._handicap(game_type, "overlook")
        if not slack and not overlook:
            return super().pick(game_type, search, seed)
        faults = Faults(slack, self._handicap(game_type, "blur"), overlook, own_iterations(self.spec) or 0)
        return pick_with_faults(search, faults, seed)

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        search = self.search(game_type, view, seed)
        threads.run(search, QUICK_ITERATIONS, math.inf, 1, StopFlag())
        return ranked(search.candidates(), search.final)[0].action

    def _handicap(self, game_type: GameType, key: str) -> float:
        return handicap(self.spec, game_type, key)


class Strongest(Algorithm):
    """The learned search where there are weights, and `ismcts` elsewhere."""

    is_yardstick = False

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._learned, self._plain = Learned(spec), Ismcts(spec)

    def load(self, game_type: GameType, state: State) -> Network | None:
        return self._algorithm_for(game_type).load(game_type, state)

    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        return self._algorithm_for(game_type).search(game_type, view, seed, actions)

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        return self._learned.pick(game_type, search, seed)

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        return self._algorithm_for(game_type).quick_action(game_type, view, seed)

    def _algorithm_for(self, game_type: GameType) -> Algorithm:
        return self._learned if "weights" in self.spec.given or game_type.weights.exists() else self._plain


def rank_greedily(view: State, seed: int, actions: list[int] | None = None) -> list[int]:
    """Equal actions come in a random order."""
    actions = list(actions or view.search_actions(narrow=True))
    random.Random(seed).shuffle(actions)
    values = dict(zip(actions, greedy_values(view, actions, seed), strict=True))
    return sorted(actions, key=values.__getitem__, reverse=True)


_UNLEARNED: dict[str, type[Algorithm]] = {
    "random": Random,
    "greedy": Greedy,
    "flat": Flat,
    "ismcts": Ismcts,
    "pimc": Ismcts,
    "oracle": Ismcts,
}


def algorithm_for(spec: Spec) -> Algorithm:
    return _UNLEARNED.get(spec.bot_type.name, Strongest if spec.is_default else Learned)(spec)
