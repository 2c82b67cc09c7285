import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import damask_ai
from damask_ai.client import AsyncClient, Client, ServerBusyError
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceServicer, add_EngineServiceServicer_to_server
from tests.command import complaint, output
from tests.server.running import MIDGAME, POSITION, running

BOT = "ismcts:iterations=300"


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


@pytest.fixture
def game():
    return damask_ai.read(MIDGAME)


@pytest.mark.parametrize("players", [1, 3])
def test_a_remote_bot_plays_the_game_that_a_local_one_does(client, players):
    games = [damask_ai.new_game(players=players, seed=2, seasons=2) for _ in range(2)]
    remote, local = client.bot(BOT, seed=1), damask_ai.Bot(BOT, seed=1)
    while not games[0].is_over:
        assert remote.play_turn(games[0]) == local.play_turn(games[1])
    assert games[0].record() == games[1].record()


def test_advice_is_the_local_bots(client, game):
    remote, local = client.bot(BOT, seed=1), damask_ai.Bot(BOT, seed=1)
    assert remote.suggest(game) == list(remote.analyze(game))[-1] == local.suggest(game)
    assert remote.choose(game) == local.choose(game)
    assert [str(plan.actions[0]) for plan in remote.suggest(game, allow="take 9 cw")] == ["take 9 cw"]


@pytest.mark.parametrize(
    "named", [{"allow": "take 9 cw"}, {"allow": ["take 9 cw", "Take 1 cw"]}, {"avoid": [damask_ai.Action("take 9 cw")]}]
)
def test_allow_and_avoid_mean_the_same_to_every_bot(server, client, game, named):
    local, by_spec = damask_ai.Bot(BOT, seed=1), f"remote:address={server.address},bot=ismcts,iterations=300"
    plans = client.bot(BOT, seed=1).suggest(game, **named)
    assert plans == local.suggest(game, **named) == list(local.analyze(game, **named))[-1]
    assert plans == damask_ai.Bot(by_spec, seed=1).suggest(game, **named)
    assert ("take 9 cw" in [str(plan.actions[0]) for plan in plans]) == ("allow" in named)
    with pytest.raises(damask_ai.IllegalActionError, match=r"avoid\[1\]: 'end' is not legal"):
        local.suggest(game, avoid=["take 9 cw", "end"])


def test_a_local_review_is_the_servers(client):
    game = damask_ai.new_game(players=2, seed=2)
    for _ in range(3):
        damask_ai.Bot("random", seed=1).play_turn(game)
    remote, local = (list(bot.review(game)) for bot in (client.bot(BOT, seed=1), damask_ai.Bot(BOT, seed=1)))
    for reply in (*remote, *local):
        reply.search.seconds = reply.search.queue_seconds = 0
    assert remote == local
    assert local[-1].final


def test_a_local_analysis_goes_on_until_it_is_left(game):
    updates = damask_ai.Bot("ismcts:time=1000", seed=1).analyze(game, 1)
    assert next(updates)[0].visits < next(updates)[0].visits


def test_trees_and_evaluators_stay_off_the_network(server, game):
    spec = f"remote:address={server.address}"
    with pytest.raises(damask_ai.BotSpecError, match="cannot call an evaluator"):
        damask_ai.Bot(spec, evaluator=lambda leaf: [0.5, 0.5])
    with pytest.raises(damask_ai.BotSpecError, match="has no `tree`"):
        damask_ai.Bot(spec).tree(game)
    assert "leave out --server" in complaint("suggest", "-", "--tree", "--server", server.address, stdin=MIDGAME)


def test_the_async_client_gives_the_same(server, game):
    async def ask():
        async with AsyncClient(server.address) as client:
            bot = client.bot(BOT, seed=1)
            assert "greedy" in await client.bot_names()
            with pytest.raises(damask_ai.BotSpecError):
                await client.bot("nobody").choose(game)
            last = [plans async for plans in bot.analyze(game)][-1]
            return last, await bot.suggest(game), await bot.choose(game), await bot.play_turn(damask_ai.read(MIDGAME))

    local = damask_ai.Bot(BOT, seed=1)
    assert asyncio.run(ask()) == (local.suggest(game), local.suggest(game), local.choose(game), local.play_turn(game))


def test_the_calls_of_a_turn_share_its_time(server, client):
    game = damask_ai.read(f"{MIDGAME.replace('?', 'R')}moves: take 1 cw, place PP 1", deal=True, seed=1)
    assert str(client.bot("greedy:time=59").play_turn(game)[0]) == "mount PK-shield"
    server.wait_for_log('"bot": "greedy:time=5', count=2)
    assert server.log().count('"bot": "greedy:time=59"') == 1


def test_leaving_an_analysis_cancels_it(server, client, game):
    before = server.metric("damask_ai_calls_total", method="Analyze", code="CANCELLED")
    assert next(client.bot("ismcts:time=60").analyze(game))
    server.wait_for_metric("damask_ai_calls_total", before + 1, method="Analyze", code="CANCELLED")


def test_errors_are_the_local_ones(client, game):
    with pytest.raises(damask_ai.BotSpecError, match="unknown bot 'nobody'"):
        client.bot("nobody").suggest(game)
    with pytest.raises(damask_ai.IllegalActionError, match="'end' is not legal"):
        client.bot().suggest(game, avoid=["end"])
    with pytest.raises(damask_ai.NoDecisionError):
        client.bot().play_turn(damask_ai.read("players: 2"))
    with pytest.raises(ValueError, match="seed"):
        client.bot(seed=-1)
    with pytest.raises(ValueError, match="HOST:PORT"):
        Client("localhost")


def test_a_full_server_says_so(game):
    with running("--cores", 1, "--queue", 0) as server, Client(server.address) as client:
        hog = server.engine.PlayTurn.future(pb.PlayTurnRequest(position=POSITION, bot="ismcts:time=60"))
        server.wait_for_load(busy=1, waiting=0)
        with pytest.raises(ServerBusyError):
            client.bot(BOT).suggest(game)
        hog.cancel()


def test_unavailable_is_retried_and_only_the_movers_view_is_sent():
    requests = []

    class Flaky(EngineServiceServicer):
        def PlayTurn(self, request, context):
            requests.append(request.position.text)
            if len(requests) < 3:
                context.abort(grpc.StatusCode.UNAVAILABLE, "restarting")
            return pb.PlayTurnResponse(actions=[{"text": "take 1 cw"}])

    server = grpc.server(ThreadPoolExecutor(1))
    add_EngineServiceServicer_to_server(Flaky(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with Client(f"127.0.0.1:{port}") as client:
        assert str(client.bot().choose(damask_ai.read(MIDGAME.replace("?", "R")))) == "take 1 cw"
    server.stop(0)
    assert requests == [damask_ai.read(MIDGAME).position()] * 3


def test_a_server_that_never_answers_meets_the_deadline(game):
    with (
        socket.create_server(("127.0.0.1", 0)) as mute,
        Client(f"127.0.0.1:{mute.getsockname()[1]}", timeout=0.2) as client,
        pytest.raises(TimeoutError),
    ):
        client.bot().suggest(game)


def test_suggest_asks_a_server(server):
    command = ("suggest", "examples/positions/midgame.txt", "--bot", BOT, "--seed", 1, "--json")
    assert output(*command, "--server", server.address) == output(*command)
    assert "unknown bot 'nobody'" in complaint(*command[:2], "--bot", "nobody", "--server", server.address)


@pytest.mark.parametrize(
    ("code", "from_a_client", "from_a_remote_spec"),
    [
        ("INVALID_ARGUMENT", damask_ai.BotSpecError, ValueError),
        ("FAILED_PRECONDITION", damask_ai.NoDecisionError, OSError),
        ("UNAUTHENTICATED", PermissionError, ValueError),
        ("UNIMPLEMENTED", OSError, ValueError),
        ("RESOURCE_EXHAUSTED", ServerBusyError, OSError),
        ("DEADLINE_EXCEEDED", TimeoutError, TimeoutError),
        ("INTERNAL", OSError, OSError),
    ],
)
def test_each_status_raises_its_released_type(game, code, from_a_client, from_a_remote_spec):
    class Failing(EngineServiceServicer):
        def PlayTurn(self, request, context):
            context.abort(grpc.StatusCode[code], "bot: no")

    server = grpc.server(ThreadPoolExecutor(1))
    add_EngineServiceServicer_to_server(Failing(), server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    with Client(address) as client:
        remote = damask_ai.Bot(f"remote:address={address}")
        for bot, expected in ((client.bot(), from_a_client), (remote, from_a_remote_spec)):
            with pytest.raises(expected) as caught:
                bot.choose(game)
            assert caught.type is expected
    server.stop(0)
