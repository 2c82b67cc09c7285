"""Running totals over whole deals: each entrant's, and a match's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from damask_ai.arena.running.settings import Settings
from damask_ai.arena.statistics.intervals import Interval, Sample, elo_of
from damask_ai.arena.statistics.results import Deal, SeatResult, shared_seed, solo_points
from damask_ai.arena.statistics.sprt import Hypothesis


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One entrant's figures. None is a figure that the games do not give."""

    name: str
    spec: str
    games: int
    win_rate: float | None
    """For each seat that it filled; alone, against the game."""
    win_rate_interval: Interval
    mean_score: float | None
    """Without the games that it forfeited."""
    score_interval: Interval | None
    forfeits: int
    seconds_per_turn: float | None
    longest_turn: float
    sees_all: bool = False
    """Whether it was shown the hidden pieces, as `oracle` is."""


@dataclass(frozen=True, kw_only=True)
class SprtResult:
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    bounds: Interval
    accepted: Hypothesis | None


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """From the first bot's point of view. An Elo of None has no bound."""

    game: str
    players: int
    seed: int
    games: int
    deals: int
    share: float | None
    """Of the wins; alone, of the deals on which it outscored the other bot. None before the first deal."""
    interval: Interval
    even_share: float
    """What an equal bot would get."""
    elo: float | None
    elo_interval: tuple[float | None, float | None]
    scores: tuple[float | None, float | None]
    """Each bot's mean."""
    score_lead: float | None
    score_lead_interval: Interval | None
    bots: list[Standing]
    sprt: SprtResult | None


@dataclass
class _Totals:
    wins: Sample = field(default_factory=Sample)
    scores: Sample = field(default_factory=Sample)
    games: int = 0
    forfeits: int = 0
    turns: int = 0
    seconds: float = 0.0
    longest_turn: float = 0.0

    def add(self, seats: list[SeatResult], deal_seed: int | None) -> None:
        self.wins.add(sum(seat.win for seat in seats) / len(seats), deal_seed)
        if scores := [seat.score for seat in seats if not seat.forfeit]:
            self.scores.add(sum(scores) / len(scores), deal_seed)
        self.forfeits += len(seats) - len(scores)
        for seat in seats:
            self.turns += seat.turns
            self.seconds += seat.seconds
            self.longest_turn = max(self.longest_turn, seat.longest_turn)


class Tally:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.games = self.deals = 0
        self._totals = [_Totals() for _ in settings.entrants]
        self._seed: int | None = None

    def add(self, deal: Deal) -> None:
        seed = shared_seed(deal)
        self.deals += seed is None or seed != self._seed
        self._seed = self._seed if seed is None else seed
        self.games += len(deal)
        for entrant, seats in _by_entrant(deal).items():
            self._totals[entrant].add(seats, seed)
            self._totals[entrant].games += len(deal) if self.settings.players > 1 else len(seats)

    @property
    def is_decided(self) -> bool:
        """Whether the run should stop before its last deal."""
        return False

    def standings(self) -> list[Standing]:
        return [
            Standing(
                name=entrant.name,
                spec=entrant.spec,
                games=totals.games,
                win_rate=totals.wins.mean,
                win_rate_interval=totals.wins.share_interval(),
                mean_score=totals.scores.mean,
                score_interval=totals.scores.mean_interval(),
                forfeits=totals.forfeits,
                seconds_per_turn=totals.seconds / totals.turns if totals.turns else None,
                longest_turn=totals.longest_turn,
                sees_all=entrant.sees_all,
            )
            for entrant, totals in zip(self.settings.entrants, self._totals, strict=True)
        ]


class MatchTally(Tally):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._rivals = max(1, settings.players - 1)
        self._shares, self._leads = Sample(), Sample()
        self._counts: Counter[float] = Counter()
        self._llr = 0.0

    def add(self, deal: Deal) -> None:
        super().add(deal)
        seats = _by_entrant(deal)
        ours, theirs = seats[0], seats[1]
        solo = self.settings.players == 1
        share = solo_points(ours[0], theirs[0]) if solo else sum(seat.win for seat in ours) / len(ours)
        self._shares.add(share)
        if not any(seat.forfeit for seat in ours + theirs):
            self._leads.add(_mean_score(ours) - _mean_score(theirs))
        if self.settings.sprt:
            self._counts[round(share, 9)] += 1
            self._llr = self.settings.sprt.llr(self._counts, self._rivals)

    @property
    def is_decided(self) -> bool:
        return bool(self.settings.sprt and self.settings.sprt.accepted(self._llr))

    def result(self) -> MatchResult:
        settings, bots = self.settings, self.standings()
        low, high = self._shares.share_interval()
        return MatchResult(
            game=settings.game,
            players=settings.players,
            seed=settings.seed,
            games=self.games,
            deals=self.deals,
            share=self._shares.mean,
            interval=(low, high),
            even_share=1 / (1 + self._rivals),
            elo=elo_of(self._shares.mean, self._rivals),
            elo_interval=(elo_of(low, self._rivals), elo_of(high, self._rivals)),
            scores=(bots[0].mean_score, bots[1].mean_score),
            score_lead=self._leads.mean,
            score_lead_interval=self._leads.mean_interval(),
            bots=bots,
            sprt=self._sprt_result(),
        )

    def _sprt_result(self) -> SprtResult | None:
        if not (sprt := self.settings.sprt):
            return None
        return SprtResult(**vars(sprt), llr=self._llr, bounds=sprt.bounds, accepted=sprt.accepted(self._llr))


def _by_entrant(deal: Deal) -> dict[int, list[SeatResult]]:
    seats = defaultdict(list)
    for game in deal:
        for seat in game.seats:
            seats[seat.entrant].append(seat)
    return seats


def _mean_score(seats: list[SeatResult]) -> float:
    return sum(seat.score for seat in seats) / len(seats)
