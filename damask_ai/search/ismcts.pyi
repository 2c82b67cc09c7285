from collections.abc import Sequence
from typing import Final, Protocol, TypeAlias, final

from _typeshed import WriteableBuffer

from damask_ai.fastcore.state import State
from damask_ai.search.candidate import Candidate, Means
from damask_ai.search.evaluation.network import Network

ITERATION_LIMIT: Final[int]
DEPTH_LIMIT: Final[int]

def can_infer(state: State) -> bool:
    """Whether the game can `rewind`, so that a search can weight its deals."""

_EdgeRow: TypeAlias = tuple[int, int, int, int, float, float]
"""The fields of an `Edge` in tree.pxd."""

class _LeafFunction(Protocol):
    """`state` is a whole state with a seat to move, and `seed` is for its draws to come."""

    def values(self, state: State, seed: int) -> list[float]:
        """Each seat's chance of winning."""
    def priors(self, state: State, seed: int, actions: list[int]) -> list[float]:
        """A positive number for each action."""

@final
class StopFlag:
    """Any thread may set it; a search that was given it ends within a few iterations."""

    def __init__(self, shared: WriteableBuffer | None = None) -> None:
        """With `shared`, the flag is the C int at the start of that memory, which another process may set."""

    def set(self) -> None: ...
    def is_set(self) -> bool: ...

@final
class Search:
    """A tree for the seat to move. Only `work` and `halt` may be called while another thread works."""

    def __init__(
        self,
        view: State,
        seed: int,
        *,
        select: str,
        exploration: float,
        memory: int,
        network: Network | None = None,
        max_depth: int = ...,
        blur: float = 0,
        confidence: float = 1,
        optimism: float = 0,
        actions: list[int] | None = None,
        infer: Network | None = None,
        observers: bool = False,
        final: str = "robust",
        playout: str = "random",
        depth: int | None = None,
        reward: str = "game",
        point_scale: float = 1,
        deals: int = 0,
        oracle: bool = False,
    ) -> None:
        """Keeps only what the mover sees of `view`. `actions` replaces the root's search actions.

        Leaves are valued by `network`, or else by playouts. `blur` flattens the network's priors. `confidence` and
        `optimism` correct only the figures of a hint. The policy of `infer` weights the deals, if the game can
        `rewind`. With `observers`, the other seats decide in their own information sets.

        `select`, `final`, `playout`, `depth`, `reward` and `deals` are as a bot's keys, and `select` may also be
        "round-robin". `point_scale` serves a game that states none. An `oracle` keeps all of `view`, a whole state.
        """
    @property
    def view(self) -> State: ...
    @property
    def final(self) -> str: ...
    @property
    def iterations(self) -> int:
        """Those made for the present root."""
    @property
    def action_count(self) -> int: ...
    @property
    def tree_bytes(self) -> int: ...
    @property
    def favours_runners_up(self) -> bool:
        """Whether `gather_figures` has changed how the root selects."""
    @property
    def outcome_seed(self) -> int: ...
    @property
    def sees_all(self) -> bool:
        """Whether the tree is built as if nothing were hidden."""
    def node(self, offset: int) -> tuple[int, list[_EdgeRow]]:
        """The mover and the edges of the root, for 0, or else of a node. `offset` must be some edge's `child`."""
    def deal_roots(self) -> list[tuple[int, list[_EdgeRow]]]:
        """The seed and the root's edges of each fixed deal that has had a turn."""
    def evaluate_by(self, function: _LeafFunction) -> None:
        """Replaces the evaluator, before the first iteration."""
    def raise_failure(self) -> None:
        """Raises what that function has raised, if anything. It has ended the search for good."""
    def gather_figures(self, plans: int = 1) -> None:
        """Until the root moves, candidates get their sums. With several `plans`, PUCT gives the next best a share."""
    def prepare(self, threads: int, iterations: int | None) -> int:
        """Sets the total of iterations to reach, for so many threads, and returns their number."""
    def work(self, thread: int, seconds: float, stop: StopFlag) -> bool:
        """Searches as thread number `thread`, and returns False once no iteration is left to begin."""
    def halt(self) -> None:
        """Ends all work until the next `prepare`."""
    def candidates(self, tried: bool = False) -> list[Candidate]:
        """All of the root's actions, or only those that have visits."""
    def means(self, action: int) -> Means | None:
        """Of one of the root's actions; None if no figures have been gathered for it."""
    def tried_values(self) -> list[tuple[int, float]]:
        """The action and the value of each candidate that has a visit, for a caller that needs no more."""
    def branches(self, action: int, keys: Sequence[int] = ()) -> dict[int, int]:
        """The key and the visits of each edge below `action` and then `keys`, to inspect the tree's shape."""
    def line(self, action: int) -> list[int]:
        """`action`, and the best that the tree knows after it, up to the end of the turn or a draw."""
    def follow(self, action: int) -> bool:
        """Moves the root past `action` and keeps its subtree, if the same turn goes on without a draw.

        A search of fixed deals never does.
        """
