"""`EngineService`: a method here for each method there, named in snake case. One that streams is a generator,
which is closed after its final reply.

Each raises an `InputError` to refuse its request. One that searches begins with a core.
"""

from collections.abc import Iterator

from damask_ai.bots.analysis import DEFAULT_INTERVAL
from damask_ai.bots.catalogue import CLOCK
from damask_ai.bots.game_clock import on_clock
from damask_ai.bots.networks import network_for
from damask_ai.bots.player import Player
from damask_ai.bots.spec import Spec
from damask_ai.errors import InputError
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.option import Option
from damask_ai.games.registry import DEFAULT_GAME, find_game_type, game_names
from damask_ai.review.reviewer import Review, default_judge
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from damask_server.handlers.bot_registry import BotRegistry
from damask_server.handlers.clock import SharedClock
from damask_server.handlers.question import check_range, read_question
from damask_server.handlers.requested_game import RequestedGame
from damask_server.handlers.reviews import review_replies
from damask_server.settings import Settings
from damask_server.workers.task import Task

INTERVAL_BOUNDS = 0.02, 60


class Engine:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._bots = settings, BotRegistry(settings)
        # So that the first call does not wait for numpy and the weights.
        start = start_history(DEFAULT_GAME, {})
        for for_level in False, True:
            network_for(start.game_type, start.state, for_level=for_level)

    def list_games(self, request: pb.ListGamesRequest, task: Task) -> pb.ListGamesResponse:
        return pb.ListGamesResponse(games=[_game_info(find_game_type(name)) for name in game_names()])

    def list_bots(self, request: pb.ListBotsRequest, task: Task) -> pb.ListBotsResponse:
        return self._bots.listing()

    def new_game(self, request: pb.NewGameRequest, task: Task) -> pb.NewGameResponse:
        with messages.blaming("game"):
            game_type = find_game_type(request.game or DEFAULT_GAME)
        if not request.HasField("deal"):
            request.deal = True
        start = start_history(game_type.name, dict(sorted(request.options.items())), "options: ")
        game = RequestedGame(request, messages.named(start, request.names, "names") if request.names else start)
        seen = game.seen()
        reply = pb.NewGameResponse(awaiting=messages.awaiting(seen))
        messages.write_events(seen, 0, reply)
        if game_type.writes_positions:
            seen = History(game_type, seen.state)
            seen.names = start.names
        messages.write_position(seen, reply.position, game.form)
        return reply

    def list_actions(self, request: pb.ListActionsRequest, task: Task) -> pb.ListActionsResponse:
        game = RequestedGame(request)
        seen = game.seen_with_choices()
        reply = pb.ListActionsResponse(
            actions=messages.legal_actions(seen.game_type, seen.state),
            awaiting=messages.awaiting(seen),
            scores=messages.scores(seen),
        )
        messages.write_position(seen, reply.position, game.form)
        return reply

    def apply_actions(self, request: pb.ApplyActionsRequest, task: Task) -> pb.ApplyActionsResponse:
        game, reply = RequestedGame(request), pb.ApplyActionsResponse()
        game.apply(request.actions)
        game.write_outcome(reply)
        return reply

    def render_position(self, request: pb.RenderPositionRequest, task: Task) -> pb.RenderPositionResponse:
        seen = RequestedGame(request).seen()
        return pb.RenderPositionResponse(text=seen.picture(), svg=seen.game_type.svg(seen.state))

    def suggest_moves(self, request: pb.SuggestMovesRequest, task: Task) -> pb.SuggestMovesResponse:
        spec = self._spec(request.bot, task)
        question = read_question(request)
        with SharedClock(task, self._settings) as clock:
            analysis = question.analysis(spec)
            analysis.run(clock)
        reply = pb.SuggestMovesResponse(suggestions=question.suggestions(analysis), awaiting=question.awaiting)
        clock.write_report(reply.search)
        return reply

    def analyze(self, request: pb.AnalyzeRequest, task: Task) -> Iterator[pb.AnalyzeResponse]:
        spec = self._spec(request.bot, task)
        question = read_question(request)
        interval = request.interval_seconds if request.HasField("interval_seconds") else DEFAULT_INTERVAL
        check_range("interval_seconds", interval, *INTERVAL_BOUNDS)
        with SharedClock(task, self._settings) as clock:
            analysis = question.analysis(spec)
            while True:
                final = not analysis.run(clock, interval)
                plans = question.suggestions(analysis)
                reply = pb.AnalyzeResponse(suggestions=plans, awaiting=question.awaiting, final=final)
                clock.write_report(reply.search)
                yield reply

    def play_turn(self, request: pb.PlayTurnRequest, task: Task) -> pb.PlayTurnResponse:
        spec = self._spec(request.bot, task, for_turn=True)
        left = request.seconds_left if request.HasField("seconds_left") else None
        if left is not None:
            check_range("seconds_left", left, 0, int(CLOCK.bounds[1]))
        game = RequestedGame(request)
        game.check_seat()
        with messages.blaming("position"):
            mover = game.history.movers_view().mover
        indexes: list[int] = []

        def push(move: int) -> None:
            indexes.append(len(game.history.moves))
            game.push(move)

        is_for_mover, reply = game.viewer in (None, mover), pb.PlayTurnResponse()
        with SharedClock(task, self._settings) as clock:
            if external_bot := self._bots.external_bot(spec):
                external_bot.play_turn(game.history, task, push, game.seed, left)
            else:
                player = Player(spec if left is None else on_clock(spec, left), game.seed, keeps_means=is_for_mover)
                player.play_turn(game.history, clock, push)
                if player.means:
                    reply.win_chance, reply.lead = player.means.win_chance, player.means.lead
        clock.write_report(reply.search)
        seen, places = game.write_outcome(reply)
        reply.actions.extend([messages.action(seen.game_type, seen.moves[places[index]]) for index in indexes])
        reply.turn_ended = seen.states[places[indexes[-1]] + 1].turn_ended
        if not is_for_mover:
            # A forced decision takes no search, so these would tell whether the mover had a choice.
            reply.search.iterations, reply.search.seconds = 0, 0
        return reply

    def review_game(self, request: pb.ReviewGameRequest, task: Task) -> Iterator[pb.ReviewGameResponse]:
        game, limit = RequestedGame(request), self._settings.max_seconds
        seen = game.seen()
        spec = self._spec(request.bot.strip() or default_judge(seen.game_type, limit), task)
        with messages.blaming("position"):
            review = Review(seen, seat=game.seat, latest=request.latest, first=request.first_move_index)
        with SharedClock(task, self._settings) as clock:
            yield from review_replies(seen, review, Player(spec, game.seed), clock, game.seed)

    def _spec(self, text: str, task: Task, *, for_turn: bool = False) -> Spec:
        spec = self._bots.spec(text)
        task.notes["bot"] = text
        if self._bots.external_bot(spec) and not for_turn:
            raise InputError(f"bot: {spec.bot_type.name} only plays turns; ask it with PlayTurn")
        return spec


def _option_type(option: Option) -> pb.OptionType.ValueType:
    if option.choices:
        return pb.OPTION_TYPE_CHOICE
    return pb.OPTION_TYPE_LIST if option.is_list else pb.OPTION_TYPE_INTEGER


def _game_info(game_type: GameType) -> pb.GameInfo:
    options = [
        pb.Option(
            name=option.name,
            summary=option.summary,
            default_value=option.default,
            minimum=option.bounds[0],
            maximum=option.bounds[1],
            type=_option_type(option),
            choices=option.choices,
        )
        for option in game_type.options
    ]
    return pb.GameInfo(name=game_type.name, title=game_type.title, summary=game_type.summary, options=options)
