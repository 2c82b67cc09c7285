"""A study of balance as tables."""

from collections.abc import Callable

from damask_ai.arena.reports.sections import Section
from damask_ai.arena.reports.terminal import section_text
from damask_ai.arena.reports.wording import percent, with_span
from damask_ai.arena.running.balance import Balance, Estimate, Variant


def balance_text(balance: Balance) -> str:
    options = "".join(f", {key}={value}" for key, value in balance.options.items())
    keys = list(balance.variants[0].options)

    def table(title: str, header: list[str], rows: Callable[[Variant], list[list[str]]], note: str = "") -> str:
        cells = [[*variant.options.values(), *row] for variant in balance.variants for row in rows(variant)]
        return section_text(Section(title, [*keys, *header], cells, tuple(range(len(keys) + 1)), note), styled=True)

    return "\n\n".join(
        [
            f"{balance.game}{options}: {balance.bot} in every seat, seed {balance.seed}. Intervals are 95%.",
            table("Seat advantage", ["Seat", "Wins", "Even share", "Mean score"], _seats),
            table("Length", ["Games", "Turns"], lambda variant: [[f"{variant.games:,}", _shown(variant.turns, ".1f")]]),
            table(
                "Parts of the score",
                ["Part", "Points", "Winner's lead"],
                _parts,
                "Points are one seat's. The lead is the winner's points less the mean of the other seats'.",
            ),
        ]
    )


def _seats(variant: Variant) -> list[list[str]]:
    even = percent(1 / variant.players if variant.players > 1 else None)
    return [
        [str(number), with_span(seat.share, seat.interval, ".1%"), even, _shown(seat.score, ".1f")]
        for number, seat in enumerate(variant.seats, 1)
    ]


def _parts(variant: Variant) -> list[list[str]]:
    return [
        [name.replace("_", " "), _shown(part.points, ".1f"), _shown(part.winners_lead, "+.1f")]
        for name, part in [*variant.parts.items(), ("whole score", variant.score)]
    ]


def _shown(estimate: Estimate, form: str) -> str:
    return with_span(estimate.mean, estimate.interval, form)
