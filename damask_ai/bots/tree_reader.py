"""Turns a finished search into a `Tree`.

An edge keeps only a key, which may be a hash, or an action whose steps depend on the state. So the reader plays
determinizations of its own down the tree, until one of them meets each edge and can name it.
"""

import copy
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from damask_ai.bots.tree import Edge, EdgeKind, Tree
from damask_ai.fastcore.state import CHANCE_MOVER, State, Streams
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.search import edge_keys
from damask_ai.search.ismcts import Search

DEFAULT_DEPTH: Final = 2
MAX_DEPTH: Final = 32
# The determinizations that are tried at a node, before its edges that none has met are left without a name.
MOST_TRIES: Final = 3000
KEPT_PLACES: Final = 64
UNNAMED: Final = "(too rare to name)"
_ROOT: Final = 0
_SEED_MASK: Final = (1 << 64) - 1


class _Stored(NamedTuple):
    key: int
    child: int
    visits: int
    available: int
    value: float
    prior: float


class _Place(NamedTuple):
    """A determinization, as far as it has been played."""

    state: State
    follows_action: bool = False
    """If so, the action may have shown pieces, and they split the tree next."""
    chance_depth: int = 0
    streams: Streams | None = None
    """The draws to come, in one of the fixed deals of `pimc`."""


class _Step(NamedTuple):
    kind: EdgeKind
    seat: int | None
    moves: list[int]
    """As the searching seat sees them."""
    place: _Place


# A key, and the work of taking its edge, which is done only for the keys that are wanted.
_Option = tuple[int, Callable[[], _Step]]
_Source = Callable[[], _Place]


def read_tree(game_type: GameType, search: Search, choice: int, depth: int, min_visits: int) -> Tree:
    """`choice` is the root's action that the bot would play."""
    reader = _Reader(game_type, search, min_visits)
    edges = reader.edges(_ROOT, lambda: _Place(search.view.determinize(reader.seed())), depth)
    label = ", ".join(map(game_type.notation, search.view.unfold(choice)))
    return Tree(seat=search.view.mover + 1, iterations=search.iterations, choice=label, edges=edges)


class _Reader:
    def __init__(self, game_type: GameType, search: Search, min_visits: int) -> None:
        self._game_type, self._search, self._min_visits = game_type, search, min_visits
        self._seat, self._rng = search.view.mover, random.Random(0)
        self._deals = [(seed, {row[0]: _Stored._make(row) for row in rows}) for seed, rows in search.deal_roots()]

    def seed(self) -> int:
        return self._rng.getrandbits(64)

    def edges(self, node: int, source: _Source, depth: int) -> list[Edge]:
        """`source` gives places that have reached `node`."""
        mover, rows = self._search.node(node)
        stored = sorted(map(_Stored._make, rows), key=lambda each: (each.visits, each.value, each.prior), reverse=True)
        priors = sum(each.prior for each in stored)
        shown = [each for each in stored if each.visits >= self._min_visits]
        options = partial(self._options, node == _ROOT, mover, [each.key for each in shown])
        steps = _first_steps(source, options, {each.key for each in shown})
        found = []
        for each in shown:
            step, below = steps.get(each.key), []
            if node == _ROOT and self._deals and depth > 1:
                below = self._deal_edges(each.key, depth - 1)
            elif step and each.child and depth > 1:
                below = self.edges(each.child, self._through(source, options, each.key, step.place), depth - 1)
            found.append(self._edge(mover, each, each.prior / priors, step, below))
        return found

    def _deal_edges(self, action: int, depth: int) -> list[Edge]:
        """The root of `pimc` only adds up its deals' roots. This is one action's edge in each of those."""
        found = []
        for number, (seed, edges) in enumerate(self._deals, 1):
            if (stored := edges[action]).visits >= self._min_visits:
                dealt = _Place(self._search.view.determinize(seed).play(action), streams=Streams(~seed & _SEED_MASK))
                below = (
                    self.edges(stored.child, partial(_Place, *dealt), depth - 1) if stored.child and depth > 1 else []
                )
                edge = self._edge(CHANCE_MOVER, stored, 0, _Step("deal", None, [], dealt), below)
                found.append(replace(edge, label=f"deal {number}"))
        return sorted(found, key=lambda each: each.visits, reverse=True)

    def _edge(self, mover: int, stored: _Stored, prior: float, step: _Step | None, below: list[Edge]) -> Edge:
        is_decision = mover >= 0
        kind: EdgeKind = step.kind if step else "action" if is_decision else "draw"
        seat = step.seat if step else mover if is_decision else None
        moves = list(map(self._game_type.notation, step.moves)) if step else []
        label = ", ".join(moves) if step else UNNAMED
        if mover == edge_keys.WIDENING_MOVER:
            label = f"sample {stored.key + 1}" + (f": {label}" if moves else "")
        return Edge(
            label=label or "(unseen)",
            moves=moves,
            kind=kind,
            seat=None if seat is None else seat + 1,
            visits=stored.visits,
            availability=stored.available if is_decision else None,
            value=stored.value if stored.visits else None,
            value_seat=(mover if is_decision else self._seat) + 1,
            prior=prior if is_decision else None,
            edges=below,
        )

    def _through(
        self, source: _Source, options: Callable[[_Place], Iterator[_Option]], key: int, first: _Place
    ) -> _Source:
        """The places below one edge. If a new one misses the edge, an old one is dealt again."""
        kept, unused = deque([first], KEPT_PLACES), [first]

        def below() -> _Place:
            if unused:
                return unused.pop()
            if takes := [take for each, take in options(source()) if each == key]:
                kept.append(self._rng.choice(takes)().place)
                return kept[-1]
            old = self._rng.choice(kept)
            if self._search.sees_all:
                return old
            return old._replace(state=old.state.hide(self._seat).determinize(self.seed()))

        return below

    def _options(self, is_root: bool, mover: int, keys: Sequence[int], place: _Place) -> Iterator[_Option]:
        """The edges that an iteration could take from `place` at a node of `mover`, as iteration.pxd finds them."""
        state, seat, sees_all = place.state, self._seat, self._search.sees_all
        if is_root:
            yield from ((key, partial(self._act, place, key, key)) for key in keys)
            return
        key, sightings = edge_keys.sighting_key(state, seat) if place.follows_action and not sees_all else (0, [])
        if sightings:
            if mover == CHANCE_MOVER:
                yield key, lambda: _Step("sighting", None, sightings, place._replace(follows_action=False))
            return
        if state.mover == CHANCE_MOVER and place.streams:
            streams = copy.copy(place.streams)
            state = edge_keys.deal_key(state, seat, streams)[1]
            place = _Place(state, streams=streams)
        elif state.mover == CHANCE_MOVER:
            if mover == edge_keys.STRATIFIED_MOVER:
                moves, dealt = self._draws(state, self.seed())
                step = _Step("draw", None, moves, _Place(dealt, chance_depth=place.chance_depth + 1))
                yield edge_keys.view_key(dealt, seat), lambda: step
                return
            if mover == edge_keys.WIDENING_MOVER:
                for key in keys:
                    seed = edge_keys.sample_seed(self._search.outcome_seed, place.chance_depth, key)
                    yield key, partial(self._deal, state, seed, place.chance_depth + 1)
                return
            seed = self.seed()
            key, dealt = edge_keys.deal_key(state, seat, Streams(seed))
            if key != edge_keys.MERGED_DRAWS:
                if key != edge_keys.HORIZON_DRAWS and mover == CHANCE_MOVER:
                    yield key, partial(self._deal, state, seed, place.chance_depth)
                return
            state, place = dealt, place._replace(state=dealt)
        # With several observers, another seat's decision is a chance node of this tree.
        if state.mover >= 0 and (mover == state.mover or (mover == CHANCE_MOVER and state.mover != seat)):
            for key, action in edge_keys.action_keys(state, state.mover if sees_all else seat):
                yield key, partial(self._act, place, action, key)

    def _act(self, place: _Place, action: int, key: int) -> _Step:
        moves, state = [], place.state
        for step in state.unfold(action):
            moves.append(step if key == action else state.observe(step, self._seat))
            state = state.play(step)
        kind: EdgeKind = "action" if key == action else "hidden"
        seen = [move for move in moves if move != edge_keys.UNSEEN_MOVE]
        return _Step(kind, place.state.mover, seen, place._replace(state=state, follows_action=True))

    def _deal(self, state: State, seed: int, chance_depth: int) -> _Step:
        dealt, (moves, drawn) = edge_keys.deal_key(state, self._seat, Streams(seed))[1], self._draws(state, seed)
        # A game may deal all at once in another way than draw by draw, and then these draws are not the edge's.
        return _Step("draw", None, moves if drawn == dealt else [], _Place(dealt, chance_depth=chance_depth))

    def _draws(self, state: State, seed: int) -> tuple[list[int], State]:
        """Makes the draws that are owed. Returns what the searching seat sees of them, and the state after them."""
        history, streams = History(self._game_type, state), Streams(seed)
        history.deal(streams)
        draws = zip(history.states, history.moves, strict=False)
        return [seen for before, draw in draws for seen in before.witness(draw, self._seat)], history.state


def _first_steps(source: _Source, options: Callable[[_Place], Iterator[_Option]], keys: set[int]) -> dict[int, _Step]:
    steps: dict[int, _Step] = {}
    for _ in range(MOST_TRIES):
        if len(steps) == len(keys):
            break
        for key, take in options(source()):
            if key in keys and key not in steps:
                steps[key] = take()
    return steps
