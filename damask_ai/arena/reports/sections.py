"""A report as headed tables of plain text, which the terminal and the web page both show."""

from collections.abc import Iterator
from typing import NamedTuple

from damask_ai.arena.reports.events import event_lines, place_columns, place_note, round_rows
from damask_ai.arena.reports.report import LISTED_FORFEITS, Rated, Report
from damask_ai.arena.reports.wording import (
    NOTHING,
    duration,
    extent,
    figure,
    match_lines,
    oracle_lines,
    percent,
    span,
    with_span,
)
from damask_ai.games.wording import counted


class Section(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...] = ()
    """The others hold figures."""
    note: str = ""


def summary(report: Report) -> list[str]:
    if report.match:
        lines = match_lines(report.match)
    elif report.mode == "combined":
        size = f"{counted(report.games, 'game')} in {counted(report.deals, 'deal')}"
        lines = [f"Combined runs of {report.game}, {counted(report.players, 'player')}: {size}"]
        lines += oracle_lines(report.standings)
    else:
        mode = "Swiss event" if report.mode == "swiss" else report.mode.replace("-", " ").capitalize()
        lines = [f"{mode} of {extent(report.game, report.players, report.games, report.deals, report.seed)}"]
        lines += oracle_lines(report.standings)
        if not report.deals:
            lines.append("No deal is complete, so there is no result.")
    if report.event:
        lines += event_lines(report.event)
    if report.left_out:
        lines.append(f"Could not be reached: {', '.join(report.left_out)}")
    if options := [f"{key}: {value}" for key, value in report.options.items() if key != "players"]:
        lines.append(f"Options: {'; '.join(options)}")
    if report.games < report.planned_games:
        lines.append(f"Unfinished: {report.planned_games:,} games are planned.")
    return lines


def public_summary(report: Report) -> list[str]:
    """For pages that entrants may read during a run. It leaves out the seed, from which every deal to come follows."""
    return [line.replace(f", seed {report.seed}", "") for line in summary(report)]


def sections(report: Report) -> Iterator[Section]:
    if not report.deals:
        return
    yield _standings(report)
    if report.event and report.event.rounds:
        yield Section("Rounds", ["Round", "Table", "Games won"], round_rows(report.event), (2,))
    yield _cross_table(report)
    if report.seats:
        rows = [
            [str(number), with_span(seat.share, seat.interval, ".1%"), figure(seat.mean_score, ".1f")]
            for number, seat in enumerate(report.seats, 1)
        ]
        yield Section("Seat advantage", ["Seat", "Wins", "Mean score"], rows)
    if report.ladders:
        yield _budgets(report)
    if report.forfeits:
        count = sum(each.forfeits for each in report.standings)
        note = f"The first {LISTED_FORFEITS} of {count:,}; export gives them all." if count > LISTED_FORFEITS else ""
        rows = [[str(each.game), each.name, each.cause] for each in report.forfeits]
        yield Section("Forfeits", ["Game", "Entrant", "Cause"], rows, (1, 2), note)


def _standings(report: Report) -> Section:
    rows = [
        [
            str(place),
            f"{each.name} (sees all)" if each.sees_all else each.name,
            figure(each.elo, "+.0f"),
            _elo_span(each, report),
            f"{each.games:,}",
            percent(each.win_rate),
            figure(each.mean_score, ".1f"),
            duration(each.seconds_per_turn),
            *([f"{each.forfeits:,}"] if report.forfeits else []),
        ]
        for place, each in enumerate(report.standings, 1)
    ]
    header = ["#", "Entrant", "Elo", "95% interval", "Games", "Wins", "Score", "A turn", "Forfeits"]
    note = (
        ""
        if report.ratings_are_bounded
        else "Some entrants won or lost every game against the rest. One added tie keeps their ratings finite, "
        "and the true gap may be far larger."
    )
    if report.event:
        headings, columns = place_columns(report.event)
        header[2:2] = headings
        rows = [[place, row[1], *cells, *row[2:]] for row, (place, *cells) in zip(rows, columns, strict=True)]
        note = f"{place_note(report.event)}\n{note}".strip()
    return Section("Standings", header[: len(rows[0])], rows, (1,), note)


def _elo_span(entrant: Rated, report: Report) -> str:
    return "anchor" if entrant.name == report.anchor else span(entrant.elo_interval, "+.0f")


def _cross_table(report: Report) -> Section:
    names = [each.name for each in report.standings]
    rows = []
    for place, name in enumerate(names, 1):
        shares = report.cross_table[name]
        rows.append(
            [str(place), name, *(percent(shares[other].share) if other in shares else NOTHING for other in names)]
        )
    header = ["#", "Entrant", *(str(place) for place in range(1, len(names) + 1))]
    return Section("Cross table", header, rows, (1,), "How often the row finished ahead of the column; a tie is half.")


def _budgets(report: Report) -> Section:
    standings = {each.name: each for each in report.standings}
    rows = [
        [
            ladder.bot,
            f"{ladder.key}={budget:.10g}",
            duration(standings[name].seconds_per_turn),
            figure(standings[name].elo, "+.0f"),
            _elo_span(standings[name], report),
        ]
        for ladder in report.ladders
        for budget, name in ladder.rungs
    ]
    return Section("Strength against budget", ["Bot", "Budget", "A turn", "Elo", "95% interval"], rows, (0, 1))
