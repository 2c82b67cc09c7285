"""The figures of docs/strategy.md, from `master` playing itself."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy

from damask_ai.bots.analysis import Analysis
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.rules import Kind, Phase
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.damask.moves import decode
from damask_ai.games.damask.pieces import FIRST_PATTERN, HIDDEN, cubes_lacking
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type

PLAYER = parse_spec("master:iterations=40")
JUDGE = parse_spec("master:iterations=300")
GAMES = {2: 2000, 4: 600}
JUDGED_GAMES = 60


def play(players: int, seed: int) -> History:
    history, player = start_history("damask", {"players": players}), Player(PLAYER, seed)
    streams = history.streams(seed)
    history.deal(streams)
    while history.state.mover != NO_MOVER:
        history.append(player.choose(history.game_type, history.movers_view(), Stopwatch()))
        history.deal(streams)
    return history


def mean(values: Iterable[float], form: str = "+.2f") -> str:
    """With the half-width of a 95% interval."""
    sample = list(values)
    half = 1.96 * statistics.stdev(sample) / math.sqrt(len(sample))
    return f"{statistics.fmean(sample):{form}} ± {half:{form.lstrip('+')}} (n={len(sample):,})"


def lead(state: State, actions: list[int] | None = None) -> float:
    analysis = Analysis(Player(JUDGE, 1), find_game_type("damask"), state.hide(state.mover), 1, actions)
    analysis.run(Stopwatch())
    return analysis.plans()[0].lead


def decisions(games: list[History], phase: Phase) -> Iterator[State]:
    """The first of each turn in that phase."""
    for game in games:
        was = None
        for state in game.states:
            if state.mover >= 0:
                now = rules.unpack(state.data).phase
                if now == phase != was:
                    yield state
                was = now


def report_habits(games: list[History]) -> None:
    counts = [Counter(decode(move).kind for move in game.moves) for game in games]
    for kind in (Kind.TAKE, Kind.DRAW, Kind.MOUNT, Kind.STEAL, Kind.REFRESH, Kind.RELIEF):
        print(f"{kind.name.lower()}, times a seat: {mean((count[kind] / 2 for count in counts), '.2f')}")
    parts = [seat for game in games for seat in rules.scores_in_parts(game.state.data)]
    print(f"final score: {mean((sum(seat.values()) for seat in parts), '.1f')}")
    for name in ("colours", "patterns"):
        print(f"all {name}: {mean((seat[name] > 0 for seat in parts), '.1%')}")


def report_favours(games: list[History]) -> None:
    """What one more favour, of a kind that is in the pile, adds to the mover's expected lead."""
    gains = defaultdict(list)
    for number, state in enumerate(decisions(games, Phase.START)):
        position, kind = rules.unpack(state.data), number % HIDDEN
        seen = position.favour_discards + [favour for seat in position.seats for favour in seat.favours]
        if seen.count(kind) < 2 and len(position.seats[state.mover].favours) < 5:
            richer = deepcopy(position)
            richer.seats[state.mover].favours.append(kind)
            gain = lead(State(rules.RULES, rules.pack(richer))) - lead(state)
            gains["pattern" if kind >= FIRST_PATTERN else "colour", position.season].append(gain)
    for (name, season), values in sorted(gains.items()):
        print(f"a {name} favour in season {season}: {mean(values)}")


def report_steals(games: list[History]) -> None:
    """Each steal against the best turn without one, by how many of its cubes the thief's looms can use."""
    gains = defaultdict(list)
    for state in decisions(games, Phase.SECOND):
        position, actions = rules.unpack(state.data), state.search_actions()
        thief = position.seats[state.mover]
        needs = Counter(cube for loom in thief.looms for cube in cubes_lacking(loom)) - Counter(thief.overstock)
        steals = [action for action in actions if decode(action).kind == Kind.STEAL]
        honest = lead(state, [action for action in actions if action not in steals]) if steals else 0
        can_mount = any(decode(action).kind == Kind.MOUNT for action in actions)
        for action in steals:
            move = decode(action)
            usable = min(position.seats[move.subject].overstock.count(move.colour), needs[move.colour], 2)
            gains[can_mount, usable].append(lead(state, [action]) - honest)
    for (can_mount, usable), values in sorted(gains.items()):
        best = statistics.fmean(value > 0 for value in values)
        case = f"{usable}{'+' * (usable == 2)} usable, {'a' if can_mount else 'no'} mount possible"
        print(f"stealing {case}: {mean(values)}, better in {best:.0%}")


def main() -> None:
    games = {players: [play(players, seed) for seed in range(count)] for players, count in GAMES.items()}
    for players, played in games.items():
        for seat in range(players):
            print(
                f"seat {seat + 1} of {players} wins {mean((game.state.standing()[1][seat] for game in played), '.1%')}"
            )
    report_habits(games[2])
    report_favours(games[2][:JUDGED_GAMES])
    report_steals(games[2][:JUDGED_GAMES])


if __name__ == "__main__":
    main()
