"""`pimc`, `oracle` and the keys that choose a search's parts, as their users meet them."""

import json
import os

import pytest

import damask_ai
from damask_ai.client import Client
from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb
from tests.command import complaint, output
from tests.server.running import MIDGAME, POSITION, refusal, running

VARIANTS = (
    "pimc:deals=3,select=ucb-tuned",
    "oracle:observers=multiple,select=exp3",
    "ismcts:observers=multiple,select=gumbel,reward=score,depth=5",
    "ismcts:select=puct,playout=greedy,depth=1,reward=win,final=value,reuse=off",
)
"""They need no network."""
REFUSED = [
    ("greedy:select=ucb", "unknown key 'select'"),
    ("ismcts:deals=4", "unknown key 'deals'"),
    ("pimc:observers=multiple", "unknown key 'observers'"),
    ("pimc:deals=0", "deals: got '0'"),
    ("ismcts:select=ucb1", r"select: unknown value 'ucb1' \(did you mean ucb\?\); known: ucb, ucb-tuned"),
    ("ismcts:evaluator=network,playout=greedy", "playout conflicts with evaluator=network"),
    ("master:depth=5", "depth conflicts with evaluator=network"),
    ("club:evaluator=playout,blur=2", "blur conflicts with evaluator=playout"),
    ("novice:final=visits", "final=visits conflicts with slack"),
    ("ismcts:infer=on", "infer=on does not apply to Damask"),
]


@pytest.mark.random_games
@pytest.mark.parametrize("spec", [*VARIANTS, "pimc:evaluator=network", "oracle:evaluator=network,select=gumbel"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_variant_plays_a_whole_game_and_gives_hints(name, spec):
    game, bot = damask_ai.new_game(name, seed=1), damask_ai.Bot(f"{spec},iterations=12", seed=1)
    while not game.is_over:
        assert bot.suggest(game, top=1)[0].actions[0] in game.legal_actions()
        assert bot.play_turn(game)


@pytest.mark.parametrize(("spec", "message"), REFUSED)
def test_a_key_that_can_do_nothing_is_refused_by_name(engine, spec, message):
    with pytest.raises(damask_ai.BotSpecError, match=message) as raised:
        damask_ai.Bot(spec).choose(damask_ai.read(MIDGAME))
    reason = str(raised.value).partition(": ")[2].partition("; known")[0]
    assert reason in refusal(engine.PlayTurn, pb.PlayTurnRequest(position=POSITION, bot=spec))


def test_weights_bring_the_network(untrained_weights):
    game, own = damask_ai.new_game(seed=1), f"oracle:iterations=50,weights={untrained_weights}"
    assert damask_ai.Bot(own, 1).suggest(game) == damask_ai.Bot(f"{own},evaluator=network", 1).suggest(game)
    with pytest.raises(damask_ai.BotSpecError, match="weights conflicts with evaluator=playout"):
        damask_ai.Bot(f"{own},evaluator=playout")


def test_the_oracle_sees_the_hidden_pieces_and_refuses_a_view():
    bot = damask_ai.Bot("oracle:iterations=200", seed=1)
    one, other = (damask_ai.read(MIDGAME.replace("favours: ?", f"favours: {each}")) for each in ("Y", "K"))
    assert bot.suggest(one) != bot.suggest(other)
    for method in (bot.suggest, bot.choose, bot.play_turn):
        with pytest.raises(damask_ai.BotSpecError, match="oracle: it needs the whole game"):
            method(one.view(1))


def test_the_oracle_does_not_see_the_draws_to_come():
    text = damask_ai.new_game(seed=1).position()
    one, other = (damask_ai.read(text, deal=True, seed=seed) for seed in (1, 2))
    bot = damask_ai.Bot("oracle:iterations=200", seed=1)
    assert bot.suggest(one) == bot.suggest(other)


def test_the_oracle_does_not_review():
    game = damask_ai.new_game(seed=1)
    damask_ai.Bot("greedy", seed=1).play_turn(game)
    assert "what its seat could see" in complaint("review", "-", "--bot", "oracle", stdin=game.record())


def test_words_work_over_the_network_and_are_listed(server):
    game = damask_ai.read(MIDGAME)
    with Client(server.address) as client:
        for spec in (f"{each},iterations=100" for each in VARIANTS if not each.startswith("oracle")):
            assert client.bot(spec, 1).suggest(game) == damask_ai.Bot(spec, 1).suggest(game)
    bots = {
        bot.name: {key.name: key for key in bot.options} for bot in server.engine.ListBots(pb.ListBotsRequest()).bots
    }
    select = bots["ismcts"]["select"]
    assert (select.type, select.choices) == (pb.OPTION_TYPE_CHOICE, ["ucb", "ucb-tuned", "exp3", "puct", "gumbel"])
    assert (select.default_value, bots["master"]["select"].default_value) == ("ucb", "puct")
    assert "oracle" not in bots
    assert "weights" not in bots["pimc"]


def test_no_call_reaches_the_oracle(engine):
    asked = {"position": {"text": damask_ai.new_game(seed=1).position()}, "bot": " Oracle:iterations=5"}
    calls = [
        (engine.PlayTurn, pb.PlayTurnRequest),
        (engine.SuggestMoves, pb.SuggestMovesRequest),
        (lambda *request, **more: list(engine.Analyze(*request, **more)), pb.AnalyzeRequest),
        (lambda *request, **more: list(engine.ReviewGame(*request, **more)), pb.ReviewGameRequest),
    ]
    for method, request in calls:
        assert "oracle is shown the hidden pieces" in refusal(method, request(**asked))


@pytest.mark.parametrize("offer", ["seer=oracle", "oracle=Oracle:iterations=5"])
def test_an_operator_cannot_offer_the_oracle(offer):
    assert "no server runs it" in complaint("serve", "--port", 0, "--http-port", 0, "--offer", offer)


def test_an_offer_may_take_the_new_names_and_its_words_are_the_defaults():
    with running(env={"DAMASK_AI_OFFER": "oracle=ismcts:iterations=50,evaluator=network pimc=greedy"}) as offering:
        with Client(offering.address) as client:
            game = damask_ai.read(MIDGAME)
            meant = damask_ai.Bot("ismcts:iterations=50,evaluator=network,reward=win", 1)
            assert client.bot("oracle:reward=win", 1).suggest(game) == meant.suggest(game)
        listed = next(bot for bot in offering.engine.ListBots(pb.ListBotsRequest()).bots if bot.name == "oracle")
        assert [key.default_value for key in listed.options if key.name == "evaluator"] == ["network"]
        request = pb.PlayTurnRequest(position=POSITION, bot="oracle:depth=3")
        assert "depth conflicts with evaluator=network" in refusal(offering.engine.PlayTurn, request)


def test_an_installed_bot_keeps_the_name_oracle(tmp_path, monkeypatch):
    (package := tmp_path / "mine-1.dist-info").mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[damask_ai.bots]\noracle = examples.arena.python_bot:LookAhead\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    bots = json.loads(output("match", "oracle", "oracle:noise=1", "--games=0", "--jobs=1", "--json"))["bots"]
    assert [bot["sees_all"] for bot in bots] == [False, False]


def test_a_grid_takes_words_and_the_report_marks_the_oracle(tmp_path):
    file, page = tmp_path / "cup.toml", tmp_path / "cup.html"
    file.write_text(
        'entrants = [{bot = "oracle:iterations=5", name = "Seer"},'
        ' {bot = "ismcts:iterations=5", name = "I", select = ["UCB_Tuned", "exp3"], reuse = [true, "off"]}]'
    )
    printed = output("tournament", file, "--game=shamash", "--games=2", "--jobs=1", "--html", page)
    assert "Round robin of shamash, 2 players: 20 games" in printed
    assert "I select=exp3 reuse=off" in printed
    for report in (printed, page.read_text()):
        assert "Seer is an oracle" in report
        assert "Seer (sees all)" in report
    standings = json.loads(output("report", tmp_path / "cup.shamash.db", "--json"))["standings"]
    assert [each["name"] for each in standings if each["sees_all"]] == ["Seer"]
    assert "ismcts:iterations=5,select=ucb-tuned,reuse=on" in [each["spec"] for each in standings]


def test_the_arena_refuses_a_key_before_it_stores_a_run(tmp_path):
    flags = ("--games=2", "--jobs=1", "--db", tmp_path / "run.db")
    assert "infer=on does not apply to Damask" in complaint("match", "ismcts:infer=on", "random", *flags)
    assert "is an oracle" in output("match", "oracle:iterations=5", "random", *flags)


@pytest.mark.parametrize("name", ["carcassonne", "silk"])
def test_where_nothing_is_hidden_the_oracle_is_ismcts(name):
    game = damask_ai.new_game(name, seed=1)
    oracle, ismcts = (damask_ai.Bot(f"{bot}:iterations=300", seed=1).suggest(game) for bot in ("oracle", "ismcts"))
    assert oracle == ismcts
