from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from damask_ai.cli.common import AsJson, GameFile, Seed, blaming, open_game, print_json
from damask_ai.cli.streams import can_print
from damask_ai.game import history_of
from damask_ai.games.base import GameType
from damask_ai.games.tags import shown_name
from damask_ai.games.wording import counted
from damask_ai.seeds import checked_seed

if TYPE_CHECKING:
    from damask_ai.review.report import SeatReport, TurnReport

BARS = "▁▂▃▄▅▆▇█"
PLAIN_BARS = "_.:-=+*#"


def review(
    file: GameFile,
    bot: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="The judge. Its time is for the whole game, as in master:time=60."),
    ] = None,
    seat: Annotated[int | None, typer.Option(help="Judge only this seat.")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Judge each turn of a game, and tell luck from skill."""
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console
    from rich.progress import track

    from damask_ai.bots.budget import Stopwatch
    from damask_ai.bots.catalogue import parse_spec
    from damask_ai.bots.player import Player
    from damask_ai.review.report import summarise
    from damask_ai.review.reviewer import Review, default_judge

    history, seed = history_of(open_game(file)), checked_seed(seed)
    spec, seat_count = parse_spec(bot or default_judge(history.game_type)), history.state.seat_count
    if seat is not None and not 1 <= seat <= seat_count:
        raise ValueError(f"--seat: got {seat}, but the game has {counted(seat_count, 'seat')}")
    with blaming(file):
        job = Review(history, seat=None if seat is None else seat - 1)
    console, reports = Console(stderr=True), job.run(Player(spec, seed), Stopwatch(), seed)
    turns = list(
        track(reports, "Reviewing", len(job.turns), console=console, transient=True, disable=not console.is_terminal)
    )
    seats = [summarise(turns, each) for each in range(seat_count)]
    if as_json:
        print_json(
            {
                "turns": [_as_json(history.game_type, turn) for turn in turns],
                "seats": [each.figures() for each in seats],
                "names": history.names,
            }
        )
    else:
        movers = [shown_name(history.names, each) for each in range(seat_count)]
        width = max(map(cell_len, movers))
        lines = [line for turn in turns for line in _turn_lines(turn, set_cell_size(movers[turn.seat], width), width)]
        print("\n".join([*lines, "", *_summary(turns, seats, history.names)]))


def _as_json(game_type: GameType, turn: "TurnReport") -> dict[str, object]:
    fields = {name: value for name, value in vars(turn).items() if name != "moves"}
    best = turn.best and {"actions": list(map(game_type.notation, turn.best.moves)), "words": turn.best.words}
    return fields | {"seat": turn.seat + 1, "actions": list(map(game_type.notation, turn.moves)), "best": best}


def _turn_lines(turn: "TurnReport", mover: str, width: int) -> Iterator[str]:
    chance = f"{turn.win_chances[turn.seat]:4.0%}" if turn.win_chances else "    "
    yield f"{turn.number:3}. {mover} {chance}  {turn.words}{'' if turn.best else ' (not judged)'}"
    if turn.best and turn.verdict != "sound":
        yield f"{'':{width + 12}}{turn.verdict.upper()}, {turn.loss:.1f} points. Better: {turn.best.words}"


def _summary(turns: Sequence["TurnReport"], seats: Sequence["SeatReport"], names: Sequence[str]) -> Iterator[str]:
    bars = BARS if can_print(BARS) else PLAIN_BARS
    for index, seat in enumerate(seats):
        skill = "not judged"
        if seat.turn_count:
            skill = (
                f"lost {seat.loss:.1f} points in {counted(seat.turn_count, 'turn')} "
                f"(inaccuracies {seat.inaccuracy_count}, mistakes {seat.mistake_count}, blunders {seat.blunder_count})"
            )
        name = f" ({shown_name(names, index)})" if names and names[index] else ""
        yield f"Seat {index + 1}{name}: {skill}" + ("" if seat.luck is None else f"; luck {seat.luck:+.1f} points")
        chances = [turn.win_chances[index] for turn in turns if turn.win_chances]
        yield "  chances " + "".join(bars[round(chance * (len(bars) - 1))] for chance in chances)
