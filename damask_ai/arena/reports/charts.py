"""The report's charts, as SVG."""

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from damask_ai.arena.reports.report import Rated, Report

WIDTH = 8.0
LONGEST_LABEL = 48

# Names are plain text, not formulas, and the browser sets them, so that any script can be shown.
_plain_text = matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "damask-ai"})


@_plain_text
def ratings(report: Report) -> bytes:
    rated = [each for each in reversed(report.standings) if each.elo is not None]
    figure, axes = _canvas(1.0 + 0.32 * len(rated))
    axes.errorbar([each.elo or 0 for each in rated], range(len(rated)), xerr=_margins(rated), fmt="o", capsize=3)
    axes.set_yticks(range(len(rated)), [_label(each.name) for each in rated])
    axes.set_ylim(-0.6, max(1, len(rated)) - 0.4)
    axes.set_xlabel(f"Elo above {_label(report.anchor)}")
    return _svg(figure)


@_plain_text
def budgets(report: Report, key: str) -> bytes:
    standings = {each.name: each for each in report.standings}
    ladders = [ladder for ladder in report.ladders if ladder.key == key]
    figure, axes = _canvas(4.0)
    lines = []
    for ladder in ladders:
        rungs = [(budget, standings[name]) for budget, name in ladder.rungs if standings[name].elo is not None]
        rated = [each for _, each in rungs]
        heights = [each.elo or 0 for each in rated]
        lines.append(axes.errorbar([budget for budget, _ in rungs], heights, _margins(rated), fmt="o-", capsize=3))
    ticks = sorted({budget for ladder in ladders for budget, _ in ladder.rungs})
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:,.10g}" for tick in ticks])
    axes.minorticks_off()
    axes.set_xlabel(key)
    axes.set_ylabel(f"Elo above {_label(report.anchor)}")
    axes.legend(lines, [_label(ladder.bot) for ladder in ladders], frameon=False)
    return _svg(figure)


def _canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = figure.subplots()
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _margins(rated: list[Rated]) -> list[list[float]]:
    """Below and above each rating."""
    ends = [(each.elo or 0, each.elo_interval or (None, None)) for each in rated]
    return [[0 if (end := interval[side]) is None else abs(end - elo) for elo, interval in ends] for side in (0, 1)]


def _label(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 3]}..."


def _svg(figure: Figure) -> bytes:
    svg = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
