"""Goes through a game, turn by turn."""

import math
from collections.abc import Callable, Iterator

from damask_ai.bots.budget import Clock
from damask_ai.bots.networks import network_for
from damask_ai.bots.player import Player
from damask_ai.errors import BotSpecError, NoDecisionError
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.review.luck import luck
from damask_ai.review.report import TurnReport, Verdict, verdict_for
from damask_ai.review.skill import Comparison, Judge, OutOfTimeError
from damask_ai.review.turns import Turn, has_choice, hidden_seats, split_turns

SECONDS = 12


def default_judge(game_type: GameType, longest: float = SECONDS) -> str:
    """The iterations make a review repeatable, and the time bounds a long game or a slow machine."""
    return f"{'master' if game_type.weights.exists() else 'ismcts'}:iterations=10000,time={min(SECONDS, longest)}"


class Review:
    def __init__(self, history: History, *, seat: int | None = None, latest: bool = False, first: int = 0) -> None:
        """`seat` is the only one to judge. `latest` judges only the actions since the last draw or change of turn.

        The moves before index `first` are left out.
        """
        self._history, self._first = history, first
        self.turns = split_turns(history, first)
        if not self.turns:
            raise NoDecisionError("there is no turn to review: the game has no moves in which a seat had a choice")
        if latest:
            self.turns = [Turn(self.turns[-1].seat, self.turns[-1].stretches[-1:])]
        everyone = set(range(history.state.seat_count))
        self._judged = (everyone if seat is None else {seat}) - hidden_seats(history)
        self._network = network_for(history.game_type, history.state) if history.game_type.weights.exists() else None

    def run(
        self, player: Player, clock: Clock, seed: int, is_late: Callable[[], bool] = lambda: False
    ) -> Iterator[TurnReport]:
        """The player's time is for the whole game, and its iterations for each search for a best plan.

        Turns for which the time does not suffice are skipped. Once `is_late`, only the last turn is still reported.
        """
        if player.spec.bot_type.sees_all:
            raise BotSpecError(f"bot {player.spec.bot_type.name}: a review judges each turn by what its seat could see")
        history, judge = self._history, Judge(self._history.game_type, player, clock)
        to_judge = [self._to_judge(turn) for turn in self.turns]
        left = sum(map(len, to_judge))
        starts = [self._first, *(turn.indexes[0] for turn in self.turns[1:]), len(history.moves)]
        has_time = True
        for index, turn in enumerate(self.turns):
            if index < len(self.turns) - 1 and is_late():
                continue
            if has_time and clock.seconds_left(player.budget) <= 0:
                has_time = False
                clock.expire()
            span = range(starts[index], starts[index + 1])
            lucks = luck(history, span, self._network, seed) if self._network and has_time else []
            comparisons = []
            try:
                for stretch in to_judge[index] if has_time else ():
                    view = history.states[stretch.start].hide(turn.seat)
                    comparisons.append(judge.compare(view, history.moves[stretch.start : stretch.stop], 1 / left))
                    left -= 1
            except OutOfTimeError:
                comparisons, has_time = [], False
            yield self._report(index + 1, turn, comparisons, span, lucks)

    def _to_judge(self, turn: Turn) -> list[range]:
        return [
            stretch for stretch in turn.stretches if turn.seat in self._judged and has_choice(self._history, stretch)
        ]

    def _report(
        self, number: int, turn: Turn, comparisons: list[Comparison], span: range, lucks: list[float]
    ) -> TurnReport:
        history = self._history
        moves = [history.moves[index] for index in turn.indexes]
        loss, noise = sum(each.loss for each in comparisons), math.hypot(*(each.noise for each in comparisons))
        worst = max(range(len(comparisons)), key=lambda index: comparisons[index].loss, default=None)
        return TurnReport(
            number=number,
            seat=turn.seat,
            move_index=turn.indexes[0],
            moves=moves,
            words=history.game_type.plan_words([history.states[index] for index in turn.indexes], moves),
            verdict=verdict_for(loss, noise, history.game_type.blunder_points) if comparisons else Verdict.SKIPPED,
            loss=loss,
            noise=noise,
            best=None if worst is None else comparisons[worst].best,
            best_move_index=turn.indexes[0] if worst is None else self._to_judge(turn)[worst].start,
            win_chances=self._chances(turn, comparisons, span),
            luck=lucks,
        )

    def _chances(self, turn: Turn, comparisons: list[Comparison], span: range) -> list[float]:
        states = self._history.states
        if states[span.stop].mover == NO_MOVER:
            return states[span.stop].standing()[1]
        if self._network:
            return self._network.judge(states[turn.indexes[-1] + 1])[1]
        if not comparisons:
            return []
        # A search knows only the mover's chance.
        seats = states[0].seat_count
        own = comparisons[-1].win_chance
        return [own if seat == turn.seat else (1 - own) / (seats - 1) for seat in range(seats)]
