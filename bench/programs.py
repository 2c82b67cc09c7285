"""What the arena costs a program: `python -m bench.programs`. It needs a C compiler.

On a busy machine, go by the processor time.
"""

import resource
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.referee import play_game
from damask_ai.arena.running.schedule import Schedule
from damask_ai.bots.launching import end_idle_keepers
from damask_ai.games.loading import read_history

GAMES = 60
EXAMPLE = Path(__file__).parent.parent / "examples/arena/bot.c"


def play(spec: str, clock: str | None = None) -> tuple[int, int, float, float, float]:
    """Decisions, turns, and the seconds of the processor, of the wall clock and of the bots' own clocks."""
    schedule = Schedule(replace(match_settings(spec, spec, "damask", {}, GAMES, seed=1), clock=clock))
    play_game(schedule.fixture(1))
    processor, wall = time.process_time(), time.perf_counter()
    games = [play_game(schedule.fixture(number)) for number in schedule.numbers]
    processor, wall = time.process_time() - processor, time.perf_counter() - wall
    seats = [seat for game in games for seat in game.seats]
    if causes := [seat.forfeit for seat in seats if seat.forfeit]:
        raise RuntimeError(causes[0])
    decisions = sum(state.mover >= 0 for game in games for state in read_history(game.record).states)
    return decisions, sum(seat.turns for seat in seats), processor, wall, sum(seat.seconds for seat in seats)


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", "-o", f"{folder}/bot", EXAMPLE], check=True)
        before = children_seconds()
        decisions, _, processor, wall, _ = play(f"program:command={folder}/bot", "600")
        end_idle_keepers()
        others = children_seconds() - before
    print(f"the C example, {decisions:,} decisions, for each: {1e3 * wall / decisions:.2f} ms by the wall clock")
    print(f"  processor: ours {1e3 * processor / decisions:.2f} ms, keepers and bots {1e3 * others / decisions:.2f} ms")
    _, turns, _, wall, thought = play("ismcts:iterations=100")
    print(
        f"ismcts:iterations=100, {1e3 * thought / turns:.1f} ms a turn: {thought / wall:.1%} of the time is the bots'"
    )


if __name__ == "__main__":
    main()
