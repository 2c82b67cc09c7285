"""Bots for the Python API."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from damask_ai.bots.analysis import DEFAULT_INTERVAL, Analysis, first_steps, one_legal_move, usual_top
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import BOT_TYPES, parse_spec
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.player import Player
from damask_ai.bots.process_bot import ProcessBot
from damask_ai.bots.process_spec import installed_bots, parse_process
from damask_ai.bots.remote_spec import REMOTE, bot_name, parse_remote, unknown_bot
from damask_ai.bots.spec import Spec
from damask_ai.bots.tree import Tree
from damask_ai.bots.tree_reader import DEFAULT_DEPTH, MAX_DEPTH
from damask_ai.errors import BotSpecError, IllegalActionError
from damask_ai.evaluator import Evaluator, WithEvaluator
from damask_ai.game import Action, Game, history_of
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import checked_seed

if TYPE_CHECKING:
    from damask_ai.bots.remote import Remote
    from damask_ai.v1 import engine_pb2

Actions = Iterable[Action | str]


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


class _Question(NamedTuple):
    """A checked request for plans."""

    history: History
    seat: int
    top: int
    allow: list[int]
    avoid: list[int]

    def suggestions(self, analysis: Analysis) -> list[Suggestion]:
        return [
            Suggestion(
                actions=[Action(self.history.game_type.notation(move)) for move in plan.moves],
                words=plan.words,
                win_chance=plan.win_chance,
                score=plan.scores[self.seat],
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


class Bot:
    """An opponent and adviser. Unless it is `oracle`, it sees only what the mover may. Use one per thread."""

    def __init__(self, spec: str | None = None, seed: int | None = None, *, evaluator: Evaluator | None = None) -> None:
        """`spec` is `name` or `name:key=value,key=value`; without one, the strongest bot.

        A spec can name a command or a module to run, so never pass on one from a stranger.

        `evaluator` values the search's leaves. It is given a `Game`, and returns each seat's chance of winning, or
        those and a dict from legal actions to their priors.
        """
        self._player: Player | Remote | ProcessBot
        self._evaluator = evaluator
        name = bot_name(spec)
        if spec and (process := parse_process(spec)):
            if evaluator is not None:
                raise BotSpecError(f"bot {name}: it runs in another process, which cannot call an evaluator")
            self._seed = checked_seed(seed)
            self._player = ProcessBot(process, self._seed)
        elif name in BOT_TYPES:
            self._seed = checked_seed(seed)
            self._player = self._new_player(parse_spec(spec))
            self._clock = GameClock(self._player.spec.given)
        elif spec and name == REMOTE:
            from damask_ai.bots import remote

            if evaluator is not None:
                raise BotSpecError("bot remote: it searches on a server, which cannot call an evaluator")
            self._player = remote.Remote(parse_remote(spec), None if seed is None else checked_seed(seed) & MAX_SEED)
        else:
            raise unknown_bot(name, *installed_bots(), "module:Class")

    def suggest(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> list[Suggestion]:
        """The best plans that begin with one of `allow`, if it is given, and with none of `avoid`.

        There are up to `top`, with different first steps: by default three, or one for each of `allow`.
        """
        question = _question(game, top, allow, avoid)
        if isinstance(self._player, ProcessBot):
            return [self._own_plan(self._player, question)]
        if not isinstance(self._player, Player):
            notation = question.history.game_type.notation
            named = (list(map(notation, moves)) for moves in (question.allow, question.avoid))
            return [suggestion_from(each) for each in self._player.suggest(question.history, question.top, *named)]
        analysis = self._analysis(self._player, question)
        analysis.run(Stopwatch())
        return question.suggestions(analysis)

    def analyze(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> Generator[list[Suggestion], None, None]:
        """As `suggest`, again and again as the search goes on. Leaving the loop ends it."""
        player, question = self._local("analyze"), _question(game, top, allow, avoid)
        analysis, clock, goes_on = self._analysis(player, question), Stopwatch(), True
        while goes_on:
            goes_on = analysis.run(clock, DEFAULT_INTERVAL)
            with clock.paused():
                yield question.suggestions(analysis)

    def tree(
        self, game: Game, depth: int = DEFAULT_DEPTH, *, min_visits: int = 1, allow: Actions = (), avoid: Actions = ()
    ) -> Tree:
        """Searches as `choose` does, and gives `depth` levels of the edges that have at least `min_visits`."""
        player = self._for_tree(depth, min_visits)
        analysis = self._analysis(player, _question(game, 1, allow, avoid))
        analysis.run(Stopwatch())
        return analysis.tree(depth, min_visits)

    def review(self, game: Game) -> Generator["engine_pb2.ReviewGameResponse", None, None]:
        """The protocol's reply for each turn. The spec's `time` is for the whole game."""
        from damask_ai.review.replies import replies
        from damask_ai.review.reviewer import Review, default_judge

        spec, history = self._local("review").spec, history_of(game).copy()
        player = self._new_player(parse_spec(default_judge(history.game_type)) if spec.is_default else spec)
        review, clock = Review(history), Stopwatch()
        for reply in replies(history, review.run(player, clock, self._seed), len(review.turns)):
            reply.search.iterations, reply.search.seconds = clock.iterations, clock.seconds_used()
            with clock.paused():
                yield reply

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

    def _new_player(self, spec: Spec) -> Player:
        player = Player(spec, self._seed)
        if self._evaluator is not None:
            player.algorithm = WithEvaluator(player.algorithm, self._evaluator)
        return player

    def _own_plan(self, bot: ProcessBot, question: _Question) -> Suggestion:
        """The turn that an outside bot would play. It gives no figures, so they are `greedy`'s for its first action."""
        if question.allow or question.avoid:
            raise BotSpecError(f"bot {bot.spec}: it makes its own choice, so it takes neither `allow` nor `avoid`")
        seen = question.history.view(question.seat)
        start, game_type = len(seen.moves), seen.game_type
        moves = bot.play_turn(seen, seen.append)
        states, view = seen.states[start:-1], seen.states[start]
        judge = Player(parse_spec("greedy"), self._seed)
        analysis = Analysis(judge, game_type, view, 1, first_steps(view, moves[:1], []))
        analysis.run(Stopwatch())
        return replace(
            question.suggestions(analysis)[0],
            actions=[Action(game_type.notation(move)) for move in moves],
            words=game_type.plan_words(states, moves),
            reasons=list(game_type.reasons(states, moves)),
        )

    def _local(self, method: str) -> Player:
        if not isinstance(self._player, Player):
            raise BotSpecError(
                f"bot {bot_name(str(self._player.spec))}: it only plays and suggests, so it has no `{method}`"
            )
        return self._player

    def _for_tree(self, depth: int, min_visits: int) -> Player:
        player = self._local("tree")
        if not player.algorithm.searches:
            raise BotSpecError(f"bot {player.spec.bot_type.name}: it chooses without a search, so it has no tree")
        if depth not in range(1, MAX_DEPTH + 1):
            raise ValueError(f"depth: got {depth!r}, but it must be 1 to {MAX_DEPTH}")
        if min_visits < 0:
            raise ValueError(f"min_visits: got {min_visits}, but it must be at least 0")
        return player

    def _analysis(self, player: Player, question: _Question) -> Analysis:
        player.set_clock(self._clock.left(question.history))
        view = player.view_of(question.history)
        steps = first_steps(view, question.allow, question.avoid)
        return Analysis(player, question.history.game_type, view, question.top, steps)


def suggest_with_tree(bot: Bot, game: Game, top: int, depth: int) -> tuple[list[Suggestion], Tree]:
    """`suggest` and `tree`, from one search if `top` leaves that as it is. Not a part of the public API."""
    question = _question(game, top, (), ())
    analysis = bot._analysis(bot._for_tree(depth, 1), question)
    analysis.run(Stopwatch())
    tree = bot.tree(game, depth) if analysis.search.favours_runners_up else analysis.tree(depth, 1)
    return question.suggestions(analysis), tree


def action_texts(actions: Actions) -> list[str]:
    """One action by itself stands for a list of it."""
    return list(map(str, [actions] if isinstance(actions, str | Action) else actions))


def _question(game: Game, top: int | None, allow: Actions, avoid: Actions) -> _Question:
    if top is not None and top < 1:
        raise ValueError(f"top: got {top}, but it must be at least 1")
    history = history_of(game)
    now = History(history.game_type, history.movers_view())
    allowed, avoided = _legal_moves(now, allow, "allow"), _legal_moves(now, avoid, "avoid")
    return _Question(history, now.state.mover, top or usual_top(allowed), allowed, avoided)


def _legal_moves(now: History, actions: Actions, argument: str) -> list[int]:
    moves = []
    for index, text in enumerate(action_texts(actions)):
        try:
            moves.append(one_legal_move(now, now.parse(tidy(text))))
        except IllegalActionError as reason:
            raise IllegalActionError(f"{argument}[{index}]: {reason}") from None
    return moves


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
