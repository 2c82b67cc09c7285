"""A report as one web page, which has no scripts and loads nothing."""

import base64
import importlib
import logging
from html import escape

from damask_ai.arena.reports.report import Report
from damask_ai.arena.reports.sections import Section, public_summary, sections, summary
from damask_ai.extras import how_to_install

REFRESH_SECONDS = 5
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 60rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
pre { white-space: pre-wrap } img { max-width: 100%; margin-top: 1rem } .note { color: #555; font-size: .9rem }
.table { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #ddd }
.text { text-align: left; white-space: normal; min-width: 9rem }
"""

log = logging.getLogger(__name__)


def report_page(report: Report, *, is_live: bool = False) -> str:
    """A live page is that of a run in progress, and the browser reloads it."""
    title, *lines = public_summary(report) if is_live else summary(report)
    if not is_live and not _can_draw():
        log.warning("the page has tables but no charts; for those, %s", how_to_install("arena"))
    return _page(title, _body(report, lines), is_live)


def waiting_page() -> str:
    return _page("The run has begun", "<p>No deal is complete yet.</p>", is_live=True)


def notebook_html(report: Report) -> str:
    """With no style sheet, which would apply to the whole notebook."""
    body = _body(report, summary(report)).replace('class="text"', 'style="text-align: left"')
    # These classes keep Jupyter from reading the dollar signs in a name as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _page(title: str, body: str, is_live: bool) -> str:
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        *([f'<meta http-equiv="refresh" content="{REFRESH_SECONDS}">'] if is_live else []),
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n<h1>{escape(title)}</h1>",
        *(['<p class="note">This page reloads itself until the run ends.</p>'] if is_live else []),
        f"{body}\n</html>\n",
    ]
    return "\n".join(parts)


def _body(report: Report, lines: list[str]) -> str:
    charts = _charts(report) if report.deals and _can_draw() else {}
    parts = [
        *(["<pre>" + escape("\n".join(lines)) + "</pre>"] if lines else []),
        *(_section(section, charts.get(section.title, [])) for section in sections(report)),
        f'<p class="note">Played by damask-ai {escape(", ".join(report.versions))}. Intervals are 95%.</p>',
    ]
    return "\n".join(parts)


def _can_draw() -> bool:
    try:
        importlib.import_module("damask_ai.arena.reports.charts")
    except ModuleNotFoundError:
        return False
    return True


def _charts(report: Report) -> dict[str, list[tuple[str, bytes]]]:
    """Each with its description, by the title of its section."""
    from damask_ai.arena.reports import charts

    keys = sorted({ladder.key for ladder in report.ladders})
    return {
        "Standings": [("Ratings with their intervals", charts.ratings(report))],
        "Strength against budget": [(f"Elo against {key}", charts.budgets(report, key)) for key in keys],
    }


def _section(section: Section, charts: list[tuple[str, bytes]]) -> str:
    def row(tag: str, cells: list[str]) -> str:
        styles = [' class="text"' if index in section.text_columns else "" for index in range(len(cells))]
        shown = (f"<{tag}{style}>{escape(cell)}</{tag}>" for style, cell in zip(styles, cells, strict=True))
        return f"<tr>{''.join(shown)}</tr>"

    return "\n".join(
        [
            f'<h2>{escape(section.title)}</h2>\n<div class="table"><table>',
            row("th", section.header),
            *(row("td", cells) for cells in section.rows),
            "</table></div>",
            *([f'<p class="note">{escape(section.note)}</p>'] if section.note else []),
            *(
                f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
                for description, svg in charts
            ),
        ]
    )
