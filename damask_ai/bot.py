"""Bots for the Python API."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from damask_ai.bots.analysis import Analysis
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import BOT_TYPES, parse_spec
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.player import Player
from damask_ai.bots.remote_spec import REMOTE, bot_name, parse_remote, unknown_bot
from damask_ai.game import Action, Game, history_of
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import checked_seed

if TYPE_CHECKING:
    from damask_ai.bots.remote import Remote
    from damask_ai.v1 import engine_pb2


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A plan for the seat to move, with figures from that seat's point of view."""

    actions: list[Action]
    """Up to the end of the turn, or up to a draw that the rest depends on."""
    words: str
    win_chance: float
    """From 0 to 1; a shared win counts as a share."""
    score: float
    """The expected final score."""
    scores: list[float]
    """The same for every seat, in order."""
    lead: float
    """The expected margin over the best other seat; alone, over the score that wins."""
    visits: int
    uncertainty: float
    """The standard error of `win_chance`."""
    prior: float
    """How likely the bot thought the first action before it searched."""
    reasons: list[str]
    """Facts about what the plan achieves, a short phrase each."""
    close_to_best: bool
    """Whether the search cannot tell it from the best plan. False for the best plan itself."""

    def __str__(self) -> str:
        return self.words


class Bot:
    """An opponent and adviser. Unless it is `oracle`, it sees only what the mover may. Use one per thread."""

    def __init__(self, spec: str | None = None, seed: int | None = None) -> None:
        """`spec` is `name` or `name:key=value,key=value`; without one, the strongest bot."""
        self._player: Player | Remote
        if (name := bot_name(spec)) in BOT_TYPES:
            self._player = Player(parse_spec(spec), checked_seed(seed))
            self._clock = GameClock(self._player.spec.given)
        elif spec and name == REMOTE:
            from damask_ai.bots import remote

            self._player = remote.Remote(parse_remote(spec), None if seed is None else checked_seed(seed) & MAX_SEED)
        else:
            raise unknown_bot(name)

    def suggest(self, game: Game, top: int = 3) -> list[Suggestion]:
        """Up to `top` plans with different first steps, best first."""
        if top < 1:
            raise ValueError(f"top: got {top}, but it must be at least 1")
        if not isinstance(self._player, Player):
            return [suggestion_from(each) for each in self._player.suggest(history_of(game), top)]
        history = history_of(game)
        view = self._player.view_of(history)
        self._player.set_clock(self._clock.left(history))
        analysis = Analysis(self._player, history.game_type, view, top)
        analysis.run(Stopwatch())
        return [
            Suggestion(
                actions=[Action(history.game_type.notation(move)) for move in plan.moves],
                words=plan.words,
                win_chance=plan.win_chance,
                score=plan.scores[view.mover],
                scores=plan.scores,
                lead=plan.lead,
                visits=plan.visits,
                uncertainty=plan.uncertainty,
                prior=plan.prior,
                reasons=list(plan.reasons),
                close_to_best=plan.close_to_best,
            )
            for plan in analysis.plans()
        ]

    def choose(self, game: Game) -> Action:
        """The next action, without making it."""
        if not isinstance(self._player, Player):
            return Action(history_of(game).game_type.notation(self._player.choose(history_of(game))))
        history = history_of(game)
        with self._clock.running(history) as left:
            self._player.set_clock(left)
            move = self._player.choose(history.game_type, self._player.view_of(history), Stopwatch(), 1.0)
        return Action(history.game_type.notation(move))

    def play_turn(self, game: Game) -> list[Action]:
        """Pushes actions until the turn ends or a draw or another seat is awaited, and returns them."""
        history = history_of(game)
        notation = history.game_type.notation

        def push(move: int) -> None:
            game.push(notation(move))

        if isinstance(self._player, Player):
            with self._clock.running(history) as left:
                self._player.set_clock(left)
                played = self._player.play_turn(history, Stopwatch(), push)
        else:
            played = self._player.play_turn(history, push)
        return [Action(notation(move)) for move in played]

    def __repr__(self) -> str:
        return f"Bot({str(self._player.spec)!r})"


def suggestion_from(plan: "engine_pb2.Suggestion") -> Suggestion:
    return Suggestion(
        actions=[Action(action.text) for action in plan.actions],
        words=plan.words,
        win_chance=plan.win_chance,
        score=plan.score,
        scores=list(plan.scores),
        lead=plan.lead,
        visits=plan.visits,
        uncertainty=plan.uncertainty,
        prior=plan.prior,
        reasons=list(plan.reasons),
        close_to_best=plan.close_to_best,
    )
