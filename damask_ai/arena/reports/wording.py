"""Figures in words. A figure that the games do not give is left out or shown as a dash, never as `nan`."""

from collections.abc import Iterable

from damask_ai.arena.running.tally import MatchResult, SprtResult, Standing
from damask_ai.games.wording import counted

NOTHING = "-"


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.1%}"


def figure(value: float | None, form: str) -> str:
    return NOTHING if value is None else format(value, form.replace("+", "+z") if "+" in form else f"z{form}")


def span(interval: tuple[float | None, float | None] | None, form: str) -> str:
    """With as many more decimals as it takes for the two ends to differ."""
    low, high = interval or (None, None)
    if low is None or high is None:
        bound = f"above {figure(low, form)}" if high is None else f"below {figure(high, form)}"
        return NOTHING if low is None and high is None else bound
    while figure(low, form) == figure(high, form) and int(form[-2]) < 9:
        form = f"{form[:-2]}{int(form[-2]) + 1}{form[-1]}"
    return f"{figure(low, form)} to {figure(high, form)}"


def with_span(value: float | None, interval: tuple[float | None, float | None] | None, form: str) -> str:
    ends = span(interval, form)
    if value is None:
        return ends if ends.startswith(("above", "below")) else NOTHING
    return figure(value, form) if ends == NOTHING else f"{figure(value, form)} ({ends})"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def extent(game: str, players: int, games: int, deals: int, seed: int) -> str:
    seats = "solo" if players == 1 else f"{players} players"
    return f"{game}, {seats}: {counted(games, 'game')} in {counted(deals, 'deal')}, seed {seed}"


def oracle_lines(standings: Iterable[Standing]) -> list[str]:
    return [f"{each.name} is an oracle: it is shown the hidden pieces." for each in standings if each.sees_all]


def match_lines(result: MatchResult) -> list[str]:
    first, second = result.bots
    rivals = f"{result.players - 1} x {second.name}" if result.players > 2 else second.name
    heading = [
        f"{first.name} against {rivals}",
        extent(result.game, result.players, result.games, result.deals, result.seed),
        *oracle_lines(result.bots),
    ]
    if not result.deals:
        return [*heading, "No deal is complete, so there is no result."]
    share = with_span(result.share, result.interval, ".1%")
    even = f"; an equal bot gets {percent(result.even_share)}" if result.players > 2 else ""
    rows = [
        ("Higher score in" if result.players == 1 else "Share of wins", share + even),
        ("Elo", with_span(result.elo, result.elo_interval, "+.0f")),
        ("Mean score", " against ".join(with_span(bot.mean_score, bot.score_interval, ".1f") for bot in result.bots)),
        ("Score lead", with_span(result.score_lead, result.score_lead_interval, "+.2f")),
    ]
    if result.players == 1:
        rows.append(("Share of wins", " against ".join(map(win_rate, result.bots))))
    rows.append(("Time a turn", " against ".join(duration(bot.seconds_per_turn) for bot in result.bots)))
    if first.forfeits or second.forfeits:
        rows.append(("Forfeits", f"{first.forfeits} against {second.forfeits}"))
    if result.sprt:
        rows.append(("SPRT", _sprt(result.sprt)))
    return [*heading, *(f"{label:<16} {text}" for label, text in rows), _conclusion(result)]


def win_rate(standing: Standing) -> str:
    return with_span(standing.win_rate, standing.win_rate_interval, ".1%")


def _sprt(sprt: SprtResult) -> str:
    decision = {
        "H1": f"H1 accepted: the lead is {sprt.elo1:g} Elo rather than {sprt.elo0:g}",
        "H0": f"H0 accepted: the lead is {sprt.elo0:g} Elo rather than {sprt.elo1:g}",
        None: f"undecided between {sprt.elo0:g} and {sprt.elo1:g} Elo",
    }[sprt.accepted]
    return f"{decision} (LLR {sprt.llr:+.2f}, bounds {span(sprt.bounds, '+.2f')})"


def _conclusion(result: MatchResult) -> str:
    low, high = result.interval
    if result.sprt:
        return "Intervals are 95%, and make no allowance for stopping early."
    if low <= result.even_share <= high:
        return "Intervals are 95%. These games do not show which is stronger."
    return f"Intervals are 95%. {result.bots[0 if low > result.even_share else 1].name} is stronger."
