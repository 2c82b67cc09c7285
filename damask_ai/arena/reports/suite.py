"""The scores of a position suite, in the terminal."""

from collections import Counter
from collections.abc import Sequence

from damask_ai.arena.reports.sections import Section
from damask_ai.arena.reports.terminal import print_section
from damask_ai.arena.running.suite import Score


def print_scores(scores: Sequence[Score]) -> None:
    sizes = Counter(answer.suite for answer in scores[0].answers)
    rows = []
    for score in scores:
        solved = Counter(answer.suite for answer in score.answers if answer.solved)
        parts = [f"{solved[suite]}/{size}" for suite, size in sizes.items()]
        rows.append([score.bot, *parts, f"{score.solved}/{sizes.total()}", f"{score.solved / sizes.total():.0%}"])
    print_section(Section("Best moves found", ["bot", *sizes, "all", "share"], rows, text_columns=(0,)))
    for score in scores:
        if causes := [answer.forfeit for answer in score.answers if answer.forfeit]:
            print(f"{score.bot} gave no move in {len(causes)} of them; the first cause: {causes[0]!r}")
