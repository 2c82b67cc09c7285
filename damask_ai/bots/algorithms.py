"""How each kind of bot ranks the actions of one decision. An algorithm is only ever given a view."""

import math
import random
from abc import ABC, abstractmethod
from pathlib import Path

from damask_ai.bots.catalogue import STRONGEST
from damask_ai.bots.levels import handicap, own_iterations
from damask_ai.bots.mistakes import Faults, pick_with_faults
from damask_ai.bots.networks import file_version, network_for
from damask_ai.bots.spec import Spec
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.tuning import tuning_of
from damask_ai.limits import TREE_MIB
from damask_ai.search import threads
from damask_ai.search.candidate import ranked
from damask_ai.search.greedy import greedy_values
from damask_ai.search.ismcts import Search, StopFlag

LEARNED_EXPLORATION = 0.22
SLACK_EXPLORATION = 8.0
QUICK_ITERATIONS = 16


class Algorithm(ABC):
    is_yardstick = True

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int] | None:
        """The actions, best first, if the algorithm needs no search to rank them."""
        return None

    @abstractmethod
    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search: ...

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        """The action to play, once the search is done."""
        return ranked(search.candidates(tried=True) or search.candidates())[0].action

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        """Carries on a plan where the tree has ended."""
        return rank_greedily(view, seed)[0]

    def _exploration(self, default: float) -> float:
        given = self.spec.number("c")
        return default if given is None else given

    def _memory(self) -> int:
        return int(self.spec.number("memory") or TREE_MIB) << 20


class Flat(Algorithm):
    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        return Search(
            view, seed, select="round-robin", exploration=0, memory=self._memory(), max_depth=1, actions=actions
        )


class Random(Flat):
    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        actions = actions or view.search_actions()
        return random.Random(seed).sample(actions, len(actions))

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        return self.ranking(view, seed)[0]


class Greedy(Flat):
    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        return rank_greedily(view, seed, actions)


class Ismcts(Algorithm):
    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        exploration = self._exploration(tuning_of(game_type).exploration(view.seat_count))
        return Search(view, seed, select="ucb", exploration=exploration, memory=self._memory(), actions=actions)


class Learned(Algorithm):
    is_yardstick = False

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._weights = Path(str(spec.given["weights"])).expanduser() if "weights" in spec.given else None
        if self._weights:
            file_version(self._weights)  # A missing file is reported now, not at the first move.

    def search(self, game_type: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        tuning = tuning_of(game_type)
        # The other levels keep the strength that sites have chosen them for.
        inference = tuning.inference if self.spec.bot_type.name == STRONGEST else None
        usual = inference.exploration if inference else tuning.learned_exploration or LEARNED_EXPLORATION
        # A bot with slack looks more widely, so that it has worse moves to choose among.
        exploration = self._exploration(usual + self._handicap(game_type, "slack") * SLACK_EXPLORATION)
        view = view.forget(self._handicap(game_type, "forget"), seed)
        network = network_for(game_type, view, self._weights)
        return Search(
            view,
            seed,
            select="puct",
            exploration=exploration,
            memory=self._memory(),
            network=network,
            blur=self._handicap(game_type, "blur"),
            confidence=(inference or tuning).confidence if view.seat_count <= 2 else 1,
            actions=actions,
            infer=inference is not None,
            observers=inference is not None and inference.observers,
        )

    def pick(self, game_type: GameType, search: Search, seed: int) -> int:
        slack, overlook = self._handicap(game_type, "slack"), self._handicap(game_type, "overlook")
        if not slack and not overlook:
            return super().pick(game_type, search, seed)
        faults = Faults(slack, self._handicap(game_type, "blur"), overlook, own_iterations(self.spec) or 0)
        return pick_with_faults(search, faults, seed)

    def quick_action(self, game_type: GameType, view: State, seed: int) -> int:
        search = self.search(game_type, view, seed)
        threads.run(search, QUICK_ITERATIONS, math.inf, 1, StopFlag())
        return ranked(search.candidates())[0].action

    def _handicap(self, game_type: GameType, key: str) -> float:
        return handicap(self.spec, game_type, key)


class Strongest(Algorithm):
    """The learned search where there are weights, and `ismcts` elsewhere."""

    is_yardstick = False

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._learned, self._plain = Learned(spec), Ismcts(spec)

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


_YARDSTICKS: dict[str, type[Algorithm]] = {"random": Random, "greedy": Greedy, "flat": Flat, "ismcts": Ismcts}


def algorithm_for(spec: Spec) -> Algorithm:
    return _YARDSTICKS.get(spec.bot_type.name, Strongest if spec.is_default else Learned)(spec)
