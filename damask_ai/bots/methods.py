"""How each kind of bot ranks the actions of one decision. A method is only ever given a view."""

import random
from abc import ABC, abstractmethod

from damask_ai.bots.spec import Spec
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.limits import TREE_MIB
from damask_ai.search.greedy import greedy_values
from damask_ai.search.ismcts import Search


class Method(ABC):
    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int] | None:
        """The actions, best first, if the method needs no search to rank them."""
        return None

    @abstractmethod
    def search(self, kind: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search: ...

    def quick_action(self, kind: GameType, view: State, seed: int) -> int:
        """Carries on a plan where the tree has ended."""
        return rank_greedily(view, seed)[0]


class Flat(Method):
    def search(self, kind: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        return Search(view, seed, exploration=0, memory=TREE_MIB << 20, flat=True, actions=actions)


class Random(Flat):
    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        actions = actions or view.search_actions()
        return random.Random(seed).sample(actions, len(actions))

    def quick_action(self, kind: GameType, view: State, seed: int) -> int:
        return self.ranking(view, seed)[0]


class Greedy(Flat):
    def ranking(self, view: State, seed: int, actions: list[int] | None = None) -> list[int]:
        return rank_greedily(view, seed, actions)


class Ismcts(Method):
    def search(self, kind: GameType, view: State, seed: int, actions: list[int] | None = None) -> Search:
        exploration = self.spec.number("c")
        return Search(
            view,
            seed,
            exploration=kind.exploration(view.seat_count) if exploration is None else exploration,
            memory=int(self.spec.number("memory") or TREE_MIB) << 20,
            actions=actions,
        )


def rank_greedily(view: State, seed: int, actions: list[int] | None = None) -> list[int]:
    """Equal actions come in a random order."""
    actions = list(actions or view.search_actions(narrow=True))
    random.Random(seed).shuffle(actions)
    values = dict(zip(actions, greedy_values(view, actions, seed), strict=True))
    return sorted(actions, key=values.__getitem__, reverse=True)


METHODS: dict[str, type[Method]] = {"random": Random, "greedy": Greedy, "flat": Flat, "ismcts": Ismcts}
