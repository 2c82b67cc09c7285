"""Ranked plans for one position, with their figures and words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from damask_ai.bots.budget import Clock, run_search
from damask_ai.bots.pacing import hint_budget
from damask_ai.bots.player import Player
from damask_ai.bots.tree import Tree
from damask_ai.bots.tree_reader import read_tree
from damask_ai.errors import IllegalActionError, InputError
from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.search.candidate import Candidate, ranked

# Plans are too close to tell apart within this chance of winning and this share of a blunder.
CLOSE_CHANCE, CLOSE_LEAD = 0.01, 1 / 12
DEFAULT_TOP, MAX_TOP = 3, 100
# The seconds between the reports of an analysis.
DEFAULT_INTERVAL = 0.2


@dataclass(frozen=True)
class Plan:
    moves: list[int]
    """Legal actions, up to the end of the turn or a draw."""
    states: list[State]
    """The view before each."""
    words: str
    win_chance: float
    scores: list[float]
    lead: float
    visits: int
    uncertainty: float
    prior: float
    reasons: list[str]
    close_to_best: bool


def usual_top(allow: Sequence[int]) -> int:
    """How many plans to give a caller who names no number."""
    return min(len(allow) or DEFAULT_TOP, MAX_TOP)


def one_legal_move(now: History, named: Sequence[int]) -> int:
    """An entry of `allow` or `avoid`, given the moves that its text names."""
    if len(named) > 1:
        raise IllegalActionError("it names several actions; name only the first")
    now.copy().append(named[0])
    return named[0]


def first_steps(view: State, allow: Sequence[int], avoid: Sequence[int]) -> list[int] | None:
    """The actions for an `Analysis`, given legal actions to allow and to avoid; None if there are neither.

    An allowed action is searched as it is, even if the search would have merged it into another. Avoiding an
    action avoids each search action that has it as a step or has the same result.
    """
    if not allow and not avoid:
        return None
    avoided, results = set(avoid), {view.after(move) for move in avoid}

    def wanted(actions: Sequence[int]) -> list[int]:
        return [
            action
            for action in dict.fromkeys(actions)
            if avoided.isdisjoint(view.unfold(action)) and view.play(action) not in results
        ]

    steps = wanted(allow) if allow else wanted(view.search_actions()) or wanted(view.legal_moves())
    if not steps:
        raise InputError(f"avoid: it leaves no {'allowed' if allow else 'legal'} action to search")
    return steps


class Analysis:
    """A fresh search of one view, which can be carried on and looked at any number of times."""

    def __init__(
        self, player: Player, game_type: GameType, view: State, top: int, actions: list[int] | None = None
    ) -> None:
        """`actions`, which are legal or search actions, replace the bot's own candidates."""
        self._player, self._game_type, self._view, self._top = player, game_type, view, top
        self._wants_each = actions is not None and len(actions) <= top
        seed = player.seed_for(view)
        self._budget = hint_budget(player.budget, view, seed)
        # A bot that ranks without searching still gets its figures from playouts.
        self._ranking = (player.algorithm.ranking(view, seed, actions) or [])[:top]
        self.search = player.algorithm.search(game_type, view, seed, self._ranking or actions)
        self.search.gather_figures(top)

    def run(self, clock: Clock, interval: float = math.inf) -> bool:
        """As `run_search`, on the player's budget."""
        return run_search(self.search, self._budget, clock, interval=interval)

    def plans(self) -> list[Plan]:
        """Best first. An action that the search has not yet tried has no figures, and is left out."""
        candidates = self.search.candidates()
        tried = [
            each for each in (candidates if self._ranking else ranked(candidates, self.search.final)) if each.samples
        ]
        plans: list[Plan] = []
        results: set[State] = set()
        for candidate in tried:
            moves, states = self._unfold(self.search.line(candidate.action))
            result = states[-1].play(moves[-1])
            # The same steps in another order are no second choice.
            if self._wants_each or result not in results:
                plans.append(self._plan(candidate, tried[0], moves, states))
            results.add(result)
            if len(plans) == self._top:
                break
        return plans

    def tree(self, depth: int, min_visits: int) -> Tree:
        choice = self._player.algorithm.pick(self._game_type, self.search, self._player.seed_for(self._view))
        return read_tree(self._game_type, self.search, choice, depth, min_visits)

    def _plan(self, candidate: Candidate, best: Candidate, moves: list[int], states: list[State]) -> Plan:
        return Plan(
            moves=moves,
            states=states,
            words=self._game_type.plan_words(states, moves),
            win_chance=candidate.win_chance,
            scores=[total / candidate.samples for total in candidate.scores],
            lead=candidate.leads / candidate.samples,
            visits=candidate.visits,
            uncertainty=candidate.uncertainty,
            prior=candidate.prior,
            reasons=self._game_type.reasons(states, moves),
            close_to_best=candidate is not best and self._are_close(candidate, best),
        )

    def _are_close(self, one: Candidate, other: Candidate) -> bool:
        noise = 2 * math.hypot(one.uncertainty, other.uncertainty)
        lead_gap = abs(one.leads / one.samples - other.leads / other.samples)
        is_level = abs(one.win_chance - other.win_chance) <= max(noise, CLOSE_CHANCE)
        return is_level and lead_gap <= CLOSE_LEAD * self._game_type.blunder_points

    def _unfold(self, line: list[int]) -> tuple[list[int], list[State]]:
        """The legal actions of a line, carried on to the end of the turn or a draw."""
        moves: list[int] = []
        state, states = self._view, []
        while not moves or (state.mover == self._view.mover and not state.turn_ended):
            action = (
                line.pop(0)
                if line
                else self._player.algorithm.quick_action(self._game_type, state, self._player.seed_for(state))
            )
            for step in state.unfold(action):
                moves.append(step)
                states.append(state)
                state = state.play(step)
        return moves, states
