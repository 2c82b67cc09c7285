"""A report in the terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from damask_ai.arena.reports.report import Report
from damask_ai.arena.reports.sections import Section, sections, summary

UNBOUNDED = 1_000_000


def print_report(report: Report) -> None:
    print("\n".join(summary(report)))
    for section in sections(report):
        print()
        print_section(section)


def print_section(section: Section) -> None:
    """A table is as wide as it needs to be, since a figure that is cut short would mislead."""
    console = Console(width=UNBOUNDED, markup=False, emoji=False, highlight=False)
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(section.header):
        table.add_column(heading, justify="left" if index in section.text_columns else "right")
    for row in section.rows:
        table.add_row(*map(Text, row))
    with console.capture() as shown:
        console.print(Text(section.title, style="bold"), table, *([section.note] if section.note else []))
    print("\n".join(line.rstrip() for line in shown.get().splitlines()))
