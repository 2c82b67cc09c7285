"""A report in the terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from damask_ai.arena.reports.report import Report
from damask_ai.arena.reports.sections import Section, sections, summary

UNBOUNDED = 1_000_000


def report_text(report: Report, *, styled: bool = False) -> str:
    return "\n\n".join(["\n".join(summary(report)), *(section_text(each, styled) for each in sections(report))])


def print_section(section: Section) -> None:
    print(section_text(section, styled=True))


def section_text(section: Section, styled: bool) -> str:
    """A table is as wide as it needs to be, since a figure that is cut short would mislead.

    Styled text is for standard output: it is bold in a terminal, and its columns allow for what must be escaped.
    """
    console = Console(
        width=UNBOUNDED,
        color_system="auto" if styled else None,
        force_jupyter=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    encoding = console.encoding if styled else "utf-8"
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(section.header):
        table.add_column(heading, justify="left" if index in section.text_columns else "right")
    for row in section.rows:
        table.add_row(*(Text(cell.encode(encoding, "backslashreplace").decode(encoding)) for cell in row))
    with console.capture() as shown:
        console.print(Text(section.title, style="bold"), table, *([section.note] if section.note else []))
    return "\n".join(line.rstrip() for line in shown.get().splitlines())
