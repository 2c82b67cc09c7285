"""`EngineService`: a method here for each method there, named in snake case. One that streams is a generator.

Each runs on a thread of its own, and raises a `ValueError` or a `CallError` to refuse its request.
"""

from collections.abc import Iterator

from damask_ai.bots.player import Player
from damask_ai.bots.spec import Spec
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.option import Option
from damask_ai.games.registry import DEFAULT_GAME, game_names, game_type
from damask_ai.review.report import summarise
from damask_ai.review.reviewer import Review, default_judge
from damask_ai.v1 import engine_pb2 as pb
from damask_server import messages
from damask_server.calls import Call
from damask_server.question import check_range, read_question
from damask_server.reviews import ReviewThinking, seat_review, turn_review
from damask_server.roster import Roster
from damask_server.scheduler import Scheduler
from damask_server.settings import Settings
from damask_server.table import Table
from damask_server.thinking import Thinking

DEFAULT_INTERVAL, INTERVAL_BOUNDS = 0.2, (0.02, 60)


class Engine:
    def __init__(self, settings: Settings, scheduler: Scheduler) -> None:
        self._settings, self._scheduler = settings, scheduler
        self._roster = Roster(settings)

    def list_games(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        return pb.ListGamesResponse(games=[_game_info(game_type(name)) for name in game_names()])

    def list_bots(self, request: pb.ListBotsRequest, call: Call) -> pb.ListBotsResponse:
        return self._roster.listing()

    def new_game(self, request: pb.NewGameRequest, call: Call) -> pb.NewGameResponse:
        with messages.blaming("game"):
            kind = game_type(request.game or DEFAULT_GAME)
        if not request.HasField("deal"):
            request.deal = True
        seen = Table(request, start_history(kind.name, dict(sorted(request.options.items())), "options: ")).seen()
        events = [pb.Event(words=words) for words in seen.events()]
        reply = pb.NewGameResponse(awaiting=messages.awaiting(seen), events=events)
        messages.write_position(History(kind, seen.state) if kind.writes_positions else seen, reply.position)
        return reply

    def list_actions(self, request: pb.ListActionsRequest, call: Call) -> pb.ListActionsResponse:
        seen = Table(request).seen_with_choices()
        reply = pb.ListActionsResponse(
            actions=messages.legal_actions(seen.kind, seen.state),
            awaiting=messages.awaiting(seen),
            scores=messages.scores(seen),
        )
        messages.write_position(seen, reply.position)
        return reply

    def apply_actions(self, request: pb.ApplyActionsRequest, call: Call) -> pb.ApplyActionsResponse:
        table, reply = Table(request), pb.ApplyActionsResponse()
        table.apply(request.actions)
        table.write_outcome(reply)
        return reply

    def render_position(self, request: pb.RenderPositionRequest, call: Call) -> pb.RenderPositionResponse:
        seen = Table(request).seen()
        return pb.RenderPositionResponse(text=seen.kind.picture(seen.state), svg=seen.kind.svg(seen.state))

    def suggest_moves(self, request: pb.SuggestMovesRequest, call: Call) -> pb.SuggestMovesResponse:
        spec = self._spec(request.bot, call)
        question = read_question(request)
        with self._thinking(call, spec) as thinking:
            thinking.wait_for_core()
            analysis = question.analysis(spec)
            analysis.run(thinking)
            plans = question.suggestions(analysis)
        return pb.SuggestMovesResponse(suggestions=plans, awaiting=question.awaiting, search=thinking.report())

    def analyze(self, request: pb.AnalyzeRequest, call: Call) -> Iterator[pb.AnalyzeResponse]:
        spec = self._spec(request.bot, call)
        question = read_question(request)
        interval = request.interval_seconds if request.HasField("interval_seconds") else DEFAULT_INTERVAL
        check_range("interval_seconds", interval, *INTERVAL_BOUNDS)

        def reply(final: bool) -> pb.AnalyzeResponse:
            plans = question.suggestions(analysis)
            return pb.AnalyzeResponse(
                suggestions=plans, awaiting=question.awaiting, search=thinking.report(), final=final
            )

        with self._thinking(call, spec, patient=True) as thinking:
            thinking.wait_for_core()
            analysis = question.analysis(spec)
            while thinking.advance(analysis.search, interval):
                so_far = reply(final=False)
                thinking.pause()
                yield so_far
            last = reply(final=True)
        yield last

    def play_turn(self, request: pb.PlayTurnRequest, call: Call) -> pb.PlayTurnResponse:
        spec = self._spec(request.bot, call, for_turn=True)
        table = Table(request)
        table.check_seat()
        with messages.blaming("position"):
            mover = table.history.movers_view().mover
        indexes: list[int] = []

        def push(move: int) -> None:
            indexes.append(len(table.history.moves))
            table.push(move)

        with self._thinking(call, spec) as thinking:
            thinking.wait_for_core()
            if guest := self._roster.guest(spec):
                guest.play_turn(table.history, call, push)
            else:
                Player(spec, table.seed).play_turn(table.history, thinking, push)
        reply = pb.PlayTurnResponse(search=thinking.report())
        seen, places = table.write_outcome(reply)
        reply.actions.extend([messages.action(seen.kind, seen.moves[places[index]]) for index in indexes])
        reply.turn_ended = seen.states[places[indexes[-1]] + 1].turn_ended
        if table.viewer not in (None, mover):
            # A forced decision takes no search, so these would tell whether the mover had a choice.
            reply.search.iterations, reply.search.seconds = 0, 0
        return reply

    def review_game(self, request: pb.ReviewGameRequest, call: Call) -> Iterator[pb.ReviewGameResponse]:
        self._scheduler.check_room()
        table, limit = Table(request), self._settings.max_seconds
        seen = table.seen()
        spec = self._spec(request.bot.strip() or default_judge(seen.kind, limit), call)
        with messages.blaming("position"):
            review = Review(seen, seat=table.seat, latest=request.latest)
        turns = []
        with ReviewThinking(self._scheduler, call, spec, limit, patient=True) as thinking:
            thinking.wait_for_core()
            for turn in review.run(Player(spec, table.seed), thinking, table.seed):
                call.check_cancelled()
                thinking.pause()
                turns.append(turn)
                yield pb.ReviewGameResponse(
                    turn=turn_review(seen.kind, turn),
                    turn_count=len(review.turns),
                    seats=[seat_review(summarise(turns, seat)) for seat in range(seen.state.seat_count)],
                    search=thinking.report(),
                    final=len(turns) == len(review.turns),
                )

    def _spec(self, text: str, call: Call, *, for_turn: bool = False) -> Spec:
        """The first step of a method that searches, so that a full server refuses it before reading its position."""
        spec = self._roster.spec(text)
        call.notes["bot"] = text
        if self._roster.guest(spec) and not for_turn:
            raise ValueError(f"bot: {spec.kind.name} only plays turns; ask it with PlayTurn")
        self._scheduler.check_room()
        return spec

    def _thinking(self, call: Call, spec: Spec, *, patient: bool = False) -> Thinking:
        return Thinking(self._scheduler, call, spec, self._settings.max_seconds, patient=patient)


def _option_type(option: Option) -> pb.OptionType.ValueType:
    if option.choices:
        return pb.OPTION_TYPE_CHOICE
    return pb.OPTION_TYPE_LIST if option.is_list else pb.OPTION_TYPE_INTEGER


def _game_info(kind: GameType) -> pb.GameInfo:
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
        for option in kind.options
    ]
    return pb.GameInfo(name=kind.name, title=kind.title, summary=kind.summary, options=options)
