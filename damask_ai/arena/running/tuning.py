"""Tunes a bot's numeric keys by self-play, and then tests the result against the start on fresh deals."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from damask_ai.arena.running.entrants import read_entrant, with_keys
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import match_settings, run_match
from damask_ai.arena.running.runner import checked_setup
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.store import Store
from damask_ai.arena.running.tally import MatchResult, Tally
from damask_ai.arena.statistics import spsa
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.process_spec import parse_class
from damask_ai.bots.python_class import PythonClass
from damask_ai.bots.spec import Spec
from damask_ai.errors import quote, unknown
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import derive_seed

Watcher = Callable[[Tally, bool, int, str | None], None]
"""As a run's watcher, but with the games of the earlier matches, and what is being tried."""


@dataclass(frozen=True)
class Range:
    """Of one key. Above zero it is searched on a log scale, since such settings act by their ratios."""

    key: str
    low: float
    high: float
    is_whole: bool

    def value(self, place: float) -> float:
        low, high = self.low, self.high
        value = low * (high / low) ** place if low > 0 else low + (high - low) * place
        return round(value) if self.is_whole else min(high, max(low, float(f"{value:.4g}")))

    def place(self, value: float | None) -> float:
        if value is None:
            return 0.5
        low, high = self.low, self.high
        value = min(high, max(low, value))
        return math.log(value / low) / math.log(high / low) if low > 0 else (value - low) / (high - low)


@dataclass(frozen=True, kw_only=True)
class TuningResult:
    start: str
    tuned: str
    values: dict[str, float]
    seed: int
    steps: int
    games: int
    """Of the tuning, without the confirming match."""
    confirmation: MatchResult


def read_range(text: str, spec: Spec) -> Range:
    name, _, ends = text.partition("=")
    low_text, colon, high_text = ends.partition(":")
    if not colon:
        raise ValueError(f"--key: {quote(text)} is not of the form KEY=LOW:HIGH")
    keys = {key.name: key for key in spec.bot_type.keys if key.type is not str}
    if not (key := keys.get(name.strip().lower())):
        raise ValueError(f"--key: bot {spec.bot_type.name}: {unknown('numeric key', name, keys)}")
    low, high = float(key.parse(low_text)), float(key.parse(high_text))
    if low >= high:
        raise ValueError(f"--key: in {quote(text)}, LOW must be below HIGH")
    return Range(key.name, low, high, key.type is int)


class Tuning:
    def __init__(
        self,
        bot: str,
        keys: Sequence[str],
        game: str,
        options: Mapping[str, object],
        games: int,
        batch: int,
        confirm: int,
    ) -> None:
        """Plays `games` in steps of `batch` deals, and then `confirm` more."""
        entrant = read_entrant(bot)
        if found := parse_class(bot):
            self._spec = PythonClass(found, 0, entrant.folder).numeric_spec()
        elif entrant.is_outside:
            raise ValueError(
                f"only a built-in bot or a Python class can be tuned, and {quote(entrant.spec)} is not one"
            )
        else:
            self._spec = parse_spec(bot)
        self._ranges = [read_range(text, self._spec) for text in keys]
        if len({each.key for each in self._ranges}) < len(self._ranges):
            raise ValueError("--key: a key is given twice")
        self._setup = checked_setup(game, options)
        per_deal = max(2, self._setup.players)
        self._batch_games, self._confirm = batch * per_deal, math.ceil(confirm / per_deal) * per_deal
        self.steps = math.ceil(games / self._batch_games)
        self.games = self.steps * self._batch_games + self._confirm

    def run(
        self, seed: int, executor: Executor, store: Store | None = None, watch: Watcher | None = None
    ) -> TuningResult:
        """Each step is a stored match, so a tuning resumes by reading its way back to where it was."""
        plan = {
            "bot": str(self._spec),
            "keys": [f"{each.key}={each.low:g}:{each.high:g}" for each in self._ranges],
            "steps": self.steps,
            "confirm": self._confirm,
            "seed": seed,
        }
        played = 0

        def play(first: str, second: str, games: int, label: str | None) -> MatchResult:
            nonlocal played
            match_seed = derive_seed(seed, f"tuning from game {played}") & MAX_SEED
            settings = match_settings(first, second, self._setup.game, self._setup.options, games, match_seed)
            result = run_match(
                Schedule(replace(settings, tuning=plan), first_game=played + 1),
                executor,
                store,
                (lambda tally, was_stored: watch(tally, was_stored, played, label)) if watch else None,
            )
            played += result.games
            return result

        def duel(one: spsa.Point, other: spsa.Point) -> float:
            middle = self._values([(ours + theirs) / 2 for ours, theirs in zip(one, other, strict=True)])
            label = "near " + ", ".join(f"{key}={value:g}" for key, value in middle.items())
            result = play(self._spec_at(one), self._spec_at(other), self._batch_games, label)
            return ((result.share or 0) - result.even_share) / (1 - result.even_share)

        start = [each.place(self._spec.number(each.key)) for each in self._ranges]
        best = spsa.maximise(start, self.steps, duel, random.Random(derive_seed(seed, "tuning")))
        return TuningResult(
            start=str(self._spec),
            tuned=self._spec_at(best),
            values=self._values(best),
            seed=seed,
            steps=self.steps,
            games=played,
            confirmation=play(self._spec_at(best), str(self._spec), self._confirm, None),
        )

    def _values(self, point: spsa.Point) -> dict[str, float]:
        return {each.key: each.value(place) for each, place in zip(self._ranges, point, strict=True)}

    def _spec_at(self, point: spsa.Point) -> str:
        return with_keys(str(self._spec), self._values(point))
