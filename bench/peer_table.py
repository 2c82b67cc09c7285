"""Oh Hell with OpenSpiel as the referee, and a searcher from each side to seat at it."""

import math
import random
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass

import pyspiel

from damask_ai.games.loading import start_history
from damask_ai.limits import TREE_MIB
from damask_ai.search import threads
from damask_ai.search.candidate import ranked
from damask_ai.search.ismcts import Search, StopFlag

PLAYERS = 3
FULL_DEAL = 17
"""Tricks that leave no stock. OpenSpiel 2.0.2 resamples from only the cards that were really dealt, so with fewer
its bot knows which cards are in the stock."""
THEIR_EXPLORATION = 8.0
"""Their returns are scores, from 0 to 27. `python -m bench.peer_tuning` cannot tell 4 to 32 apart."""
CHUNK = 200
"""Our iterations between looks at the processor's clock."""


class MirroredGame:
    """One dealt hand, which our rules follow move by move. With 0 tricks their number is drawn, as by default."""

    def __init__(self, seed: int, tricks: int) -> None:
        self.referee = pyspiel.load_game("oh_hell", {"players": PLAYERS}).new_initial_state()
        self.history = start_history("oh-hell", {"players": PLAYERS})
        rng = random.Random(f"deal {seed}")
        tricks = tricks or rng.choice(self.referee.legal_actions())
        self._draw(f"tricks {tricks}", tricks)
        self._draw(f"dealer {(dealer := rng.randrange(PLAYERS)) + 1}", dealer)
        while self.referee.is_chance_node():
            card = rng.choice(self.referee.legal_actions())
            verb = self.history.game_type.owed_draws(self.history.state).kind
            self._draw(f"{verb} {self.referee.action_to_string(card)[::-1]}", card)

    def _draw(self, text: str, action: int) -> None:
        self.history.push(text)
        self.referee.apply_action(action)

    def moves(self) -> dict[int, int]:
        """Our legal moves, by OpenSpiel's numbers."""
        moves = self.history.state.legal_moves()
        return dict(zip(self.history.game_type.action_numbers(self.history.state, moves), moves, strict=True))

    def play(self, action: int) -> None:
        self.history.append(self.moves()[action])
        self.referee.apply_action(action)

    def search(self, seed: int, exploration: float | None = None, actions: list[int] | None = None) -> Search:
        """What our `ismcts` bot makes of the mover's view."""
        exploration = exploration or self.history.game_type.exploration(PLAYERS)
        return Search(
            self.history.movers_view(),
            seed,
            select="ucb",
            exploration=exploration,
            memory=TREE_MIB << 20,
            actions=actions,
        )


@dataclass
class Searcher(ABC):
    """It counts the processor's time, so that other load on the machine favours neither side."""

    iterations: int
    exploration: float | None = None
    decisions: int = 0
    iterations_used: int = 0
    seconds_used: float = 0.0

    def choose(self, table: MirroredGame, seed: int) -> int:
        actions: list[int] = table.referee.legal_actions()
        if len(actions) == 1:
            return actions[0]
        started = time.thread_time()
        action = self._search(table, seed)
        self.seconds_used += time.thread_time() - started
        self.decisions += 1
        return action

    @abstractmethod
    def _search(self, table: MirroredGame, seed: int) -> int: ...


class Theirs(Searcher):
    def _search(self, table: MirroredGame, seed: int) -> int:
        # By default it draws its move in proportion to the visits, which is weaker than taking the most visited.
        bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            self.exploration or THEIR_EXPLORATION,
            self.iterations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        self.iterations_used += self.iterations
        return int(bot.step(table.referee))


@dataclass
class Ours(Searcher):
    pace: Searcher | None = None
    """Once this one has decided anything, its mean time for a decision takes the place of `iterations`."""

    def _search(self, table: MirroredGame, seed: int) -> int:
        started, search, stop = time.thread_time(), table.search(seed, self.exploration), StopFlag()
        if self.pace and self.pace.decisions:
            while time.thread_time() - started < self.pace.seconds_used / self.pace.decisions:
                threads.run(search, search.iterations + CHUNK, math.inf, 1, stop)
        else:
            threads.run(search, self.iterations, math.inf, 1, stop)
        self.iterations_used += search.iterations
        best = ranked(search.candidates())[0].action
        return table.history.game_type.action_numbers(search.view, [best])[0]
