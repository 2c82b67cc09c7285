"""An entrant as a Python class: damask-ai match examples.arena.python_bot:LookAhead random"""

import random

import damask_ai


class LookAhead:
    """Makes the action that leaves it the best score. The arena makes one of these for each seat of each game."""

    def __init__(self, noise: float = 0, seed: int | None = None) -> None:
        """`noise` is a key, as in `LookAhead:noise=0.5`: how far it may misjudge. The arena gives `seed`."""
        self._noise, self._random = noise, random.Random(seed)

    def choose(self, game: damask_ai.Game) -> damask_ai.Action:
        """`game` is a copy that holds only what the seat to move knows, so it may be changed freely."""
        seat = game.to_move
        assert seat is not None

        def score_after(action: damask_ai.Action) -> float:
            game.push(action)
            score = game.scores[seat - 1]
            game.pop()
            return score + self._random.gauss(0, self._noise)

        actions = game.legal_actions()
        self._random.shuffle(actions)
        return max(actions, key=score_after)
