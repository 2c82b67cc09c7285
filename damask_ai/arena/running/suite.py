"""Asks entrants for their moves in the positions of a suite."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.executor import open_executor
from damask_ai.arena.running.referee import open_seat
from damask_ai.arena.running.seats import Forfeit
from damask_ai.arena.running.suite_file import Problem
from damask_ai.games.loading import read_history


@dataclass(frozen=True)
class Answer:
    suite: str
    file: str
    best: tuple[str, ...]
    action: str | None
    solved: bool
    seconds: float
    forfeit: str | None
    """Why an outside entrant gave no action."""


@dataclass(frozen=True)
class Score:
    bot: str
    solved: int
    answers: list[Answer]


def score_bots(
    entrants: Sequence[Entrant],
    problems: Sequence[Problem],
    seed: int,
    timeout: float,
    jobs: int | None,
    on_answer: Callable[[], None],
) -> list[Score]:
    answers = []
    with open_executor(jobs) as executor:
        for answer in executor.map(partial(_ask, seed, timeout), itertools.product(problems, entrants)):
            answers.append(answer)
            on_answer()
    own = [answers[index :: len(entrants)] for index in range(len(entrants))]
    return [
        Score(entrant.name, sum(answer.solved for answer in given), given)
        for entrant, given in zip(entrants, own, strict=True)
    ]


def _ask(seed: int, timeout: float, task: tuple[Problem, Entrant]) -> Answer:
    problem, entrant = task
    history, seat = read_history(problem.record), open_seat(entrant, seed, timeout)
    length, action, forfeit, seconds = len(history.moves), None, None, 0.0
    try:
        seat.prepare()
        seat.warm_up(history)
        started = seat.stopwatch()
        seat.act(history, 0.0)
        seconds = seat.stopwatch() - started
        action = history.game_type.notation(history.moves[length])
    except Forfeit as cause:
        forfeit = str(cause)
    finally:
        seat.leave()
    return Answer(problem.suite, problem.file, problem.best, action, action in problem.best, seconds, forfeit)
