"""A position as a picture in plain text."""

from collections.abc import Iterator

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Loom, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.writer import damasks_text, fashion_text, favours_text
from damask_ai.games.wording import counted, result_words

_TASKS = {
    Phase.DRAFT: "draft a damask",
    Phase.OPENING: "keep the offer or give it to the Guild",
    Phase.START: "take cubes or draw a damask",
    Phase.SECOND: "mount, steal or end the turn",
    Phase.EXTRA: "mount for a favour or end the turn",
    Phase.GIVING: "give the Guild a damask",
    Phase.TAX: "pay the tax or relieve it",
}


def picture(state: State) -> str:
    position = rules.unpack(state.data)
    lines = [_heading(position), "", *_table(position)]
    for index, (seat, score) in enumerate(zip(position.seats, state.standing()[0], strict=True)):
        mark = "  <- to move" if index == state.mover else ""
        lines += [
            "",
            f"Seat {index + 1}: {counted(seat.coins, 'coin')}, score {score}{mark}",
            *_holdings(seat),
        ]
    if position.guild:
        lines += ["", "The Guild", *_holdings(position.guild)]
    return "\n".join([*lines, "", status(state, position)])


def status(state: State, position: Position) -> str:
    if state.mover == NO_MOVER:
        return f"The game is over: {result_words(state)}."
    if state.mover == CHANCE_MOVER:
        kind, count, _ = rules.owed_draws(state.data)
        return f"To be drawn: {counted(count, 'fashion tile' if kind == rules.Kind.FASHION else kind.name.lower())}."
    if len(position.seats[state.mover].favours) > pieces.HAND_LIMIT:
        return f"Seat {state.mover + 1} must discard or swap favours."
    task = _TASKS[Phase(position.phase)]
    return f"Seat {state.mover + 1} is to {task.replace(', steal', '') if position.guild else task}."


def _heading(position: Position) -> str:
    spoke = (
        f"{counted(position.to_spoke, 'spoke')} to the ornate one" if position.to_spoke > 0 else "ornate spoke reached"
    )
    tax = f"{counted(position.to_tax, 'ornate spoke')} to the tax"
    season = f"Damask, season {position.season} of {position.options.seasons}"
    return f"{season}: {spoke}, {tax}" if position.to_tax else season


def _row(label: str, text: str) -> str:
    return f"{label:<12}{text}".rstrip()


def _table(position: Position) -> Iterator[str]:
    pairs = [fashion_text(*pair) for pair in position.fashion]
    pairs[position.season - 1] = f"[{pairs[position.season - 1]}]"
    yield _row("Fashion", ", ".join(pairs))
    yield _row("Wheel", " ".join(f"{pieces.COLOURS[colour]:<2}" for colour in position.wheel) or "empty")
    if position.wheel:
        yield _row("", " ".join(f"{number:<2}" for number in range(1, len(position.wheel) + 1)))
    slots = [f"{slot} {damasks_text([damask]):<12}" for slot, damask in enumerate(position.supply, 1)]
    height = len(slots) // 2
    for row in range(height):
        yield _row("" if row else "Supply", f"{slots[row]}  {slots[height + row]}")
    if position.offer is not None:
        yield _row("Offer", pieces.DAMASK_NAMES[position.offer])
    if position.favour_discards:
        yield _row("Spent", favours_text(position.favour_discards))


def _loom(loom: Loom) -> str:
    first, second, _ = pieces.DAMASKS[loom.damask]
    spaces = (pieces.COLOURS[first] * loom.first).ljust(pieces.FIRST_NEEDED, ".")
    spaces += " " + (pieces.COLOURS[second] * loom.second).ljust(pieces.SECOND_NEEDED, ".")
    return f"{pieces.DAMASK_NAMES[loom.damask]} [{spaces}]"


def _holdings(seat: Seat) -> Iterator[str]:
    yield _row("  looms", "  ".join(_loom(loom) for loom in seat.looms) or "none")
    for label, text in (
        ("overstock", " ".join(pieces.cubes_text(seat.overstock))),
        ("favours", favours_text(seat.favours)),
        ("mounted", damasks_text(seat.mounted)),
    ):
        if text:
            yield _row(f"  {label}", text)
