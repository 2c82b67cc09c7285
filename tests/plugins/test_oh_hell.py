"""The plug-in in examples/oh_hell, against OpenSpiel's game and as its users meet it."""

import json
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest

import damask_ai
from damask_ai.games.loading import read_history, start_history
from damask_ai.testing import check_game
from damask_ai.v1 import engine_pb2 as pb
from tests.bots.test_variants import VARIANTS
from tests.command import ROOT, complaint, output
from tests.shared import scaled

rules = pytest.importorskip("damask_oh_hell.rules")

HAND = ROOT / "examples" / "oh_hell" / "hand.txt"


def their_notation(theirs, action, verb):
    text = theirs.action_to_string(action)
    return f"{verb} {int(text) + (verb == 'dealer') if text.isdecimal() else text[::-1]}"


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_games_in_step_with_openspiel(players):
    pyspiel, rng = pytest.importorskip("pyspiel"), random.Random(players)
    names, game_type = {}, start_history("oh-hell", {}).game_type
    for number in range(scaled(500)):
        tricks = None if number % 4 else rng.randint(1, 51 // players)
        ours = start_history("oh-hell", {"players": players, "tricks": tricks}).state
        theirs = pyspiel.load_game(
            "oh_hell", {"players": players, "num_tricks_fixed": tricks or -1}
        ).new_initial_state()
        if tricks:
            theirs.apply_action(tricks)
        while not theirs.is_terminal():
            assert ours.mover == theirs.current_player()
            legal, actions = ours.legal_moves(), theirs.legal_actions()
            verb = game_type.notation(legal[0]).split()[0]
            for action in actions:
                if (verb, action) not in names:
                    (names[verb, action],) = game_type.parse_move(ours, their_notation(theirs, action, verb))
            assert sorted(names[verb, action] for action in actions) == sorted(legal)
            action = rng.choice(actions)
            assert ours.mover < 0 or game_type.action_numbers(ours, [names[verb, action]]) == [action]
            ours = ours.after(names[verb, action])
            theirs.apply_action(action)
        assert (ours.legal_moves(), ours.standing()[0]) == ([], theirs.returns())


@pytest.mark.random_games
@pytest.mark.parametrize(("players", "tricks"), [(3, 17), (6, 8), (4, 1)])
def test_the_checks_pass_at_the_extremes(players, tricks):
    check_game("oh-hell", games=5, players=players, tricks=tricks)


def cards_in(bits):
    return [card for card in range(64) if bits >> card & 1]


@pytest.mark.parametrize(("players", "tricks", "short_seats"), [(3, 16, 2), (5, 10, 3), (5, 10, 4)])
def test_every_deal_that_fits_the_voids_is_as_likely(players, tricks, short_seats):
    """Late in a hand, the deals are few enough to list."""
    for seed in range(1000):
        game = damask_ai.new_game("oh-hell", players=players, tricks=tricks, seed=seed)
        rng = random.Random(seed)
        for _ in range(players * (tricks + 1) - 7):
            game.push(rng.choice(game.legal_actions()))
        view = read_history(game.record()).movers_view()
        table = rules.unpack(view.data)
        seats = [seat for seat in table["seats"] if seat["hidden"]]
        holders = [index for index, seat in enumerate(table["seats"]) for _ in range(seat["hidden"])]
        fitting = {
            frozenset(zip(holders, order, strict=True))
            for order in permutations(cards_in(table["unseen"]), len(holders))
            if not any(
                table["seats"][seat]["lacks"] >> card // 16 & 1 for seat, card in zip(holders, order, strict=True)
            )
        }
        suits = {card // 16 for card in cards_in(table["unseen"])}
        bound = sum(any(seat["lacks"] >> suit & 1 for suit in suits) for seat in seats)
        if bound == short_seats and len(fitting) >= 4:
            break
    else:
        pytest.fail("no such position was found")

    def deal(seed):
        hands = rules.unpack(view.determinize(seed).data)["seats"]
        return frozenset((seat, card) for seat in holders for card in cards_in(hands[seat]["hand"]))

    counts = Counter(map(deal, range(400 * len(fitting))))
    assert set(counts) == fitting
    assert 320 < min(counts.values()) <= max(counts.values()) < 480


def test_a_seat_cannot_play_a_suit_that_it_has_failed_to_follow():
    moves = "dealer 3, deal AS ? ? KS ? ?, trump 2C, bid 2, bid 0, bid 1, play AS, play 2H, play 3S, play KS"
    game = damask_ai.read(f"game: oh-hell\ntricks: 2\nmoves: {moves}")
    with pytest.raises(ValueError, match="suits that the seats have failed to follow"):
        game.push("play 4S")
    game.push("play 10h")


def test_equal_cards_are_searched_once():
    deal = "deal 2S 3S 9H, deal 4S 7S TH, deal 5S 8S JH, deal 6S 9S QH, deal TS JS KH, trump 2C"
    history = read_history(f"game: oh-hell\ntricks: 5\nmoves: dealer 3, {deal}, bid 0, bid 0, bid 0")
    assert [history.game_type.notation(move) for move in history.state.search_actions()] == [
        "play 2S",
        "play 4S",
        "play TS",
    ]


def test_commands_work_with_no_bot_named():
    plans = json.loads(output("suggest", HAND, "--json"))["suggestions"]
    assert plans[0]["words"].startswith("Play the")
    assert plans[0]["visits"] > 0
    assert "Oh Hell ships no weights; use ismcts" in complaint("suggest", HAND, "--bot", "master")
    assert "must be 1 to 8 with 6 players" in complaint("new", "--game", "oh-hell", "--players", 6, "-o", "tricks=9")


def test_search_beats_chance_in_a_match():
    bots = ["ismcts:iterations=300", "random"]
    report = json.loads(output("match", *bots, "--game", "oh-hell", "--games", 90, "--seed", 1, "--jobs", 1, "--json"))
    assert report["interval"][0] > 1 / 3


def test_the_server_plays_it_with_no_bot_named(engine):
    assert "oh-hell" in [game.name for game in engine.ListGames(pb.ListGamesRequest()).games]
    reply = engine.PlayTurn(pb.PlayTurnRequest(position=pb.Position(text=HAND.read_text())))
    assert reply.actions[0].text in map(str, damask_ai.load(HAND).legal_actions())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("bench.peer speed --deals 1 --iterations 50", " times"),
        ("bench.peer time --deals 2 --iterations 50", "minus theirs"),
        ("bench.peer_tuning --deals 1", "Theirs c=8"),
    ],
)
def test_the_peer_benchmark_runs(arguments, expected):
    pytest.importorskip("pyspiel")
    result = subprocess.run([sys.executable, "-m", *arguments.split()], cwd=ROOT, capture_output=True, text=True)
    assert expected in result.stdout, result.stderr


def test_openspiels_resampling_knows_the_stock():
    """This is why the peer matches deal every card. If it ever fails, they need not."""
    pyspiel = pytest.importorskip("pyspiel")
    from bench.peer_table import MirroredGame

    state, sampler = MirroredGame(1, tricks=2).referee, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    samples = [state.resample_from_infostate(state.current_player(), sampler).history() for _ in range(20)]
    assert {card for sample in samples for card in sample[2:]} == set(state.history()[2:])


def test_a_plug_in_has_names_but_no_typed_form(engine):
    names = ["Ann", "Bob", "Cy, Jr"]
    game = damask_ai.new_game("oh-hell", names=names, seed=1)
    assert damask_ai.read(game.view(2).record()).names == names
    with pytest.raises(damask_ai.PositionError, match="has no typed form"):
        game.to_dict()
    reply = engine.ListActions(pb.ListActionsRequest(position={"text": game.record()}, form=pb.POSITION_FORM_TYPED))
    assert reply.position == pb.Position(text=game.record(), names=names)


@pytest.mark.parametrize("spec", VARIANTS)
def test_every_variant_of_the_search_plays(spec):
    game, bot = damask_ai.new_game("oh-hell", tricks=4, seed=1), damask_ai.Bot(f"{spec},iterations=50", seed=1)
    while not game.is_over:
        assert bot.play_turn(game)
