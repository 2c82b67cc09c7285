"""`Bot.tree` and `suggest --tree`."""

import json
import random
from xml.etree import ElementTree

import pytest

import damask_ai
from damask_ai.bots.tree_reader import UNNAMED
from damask_ai.games.registry import BUILT_IN
from tests.command import ROOT, complaint, output

MIDGAME = ROOT / "examples/positions/midgame.txt"
SPECS = ["ismcts", "master", "master:threads=2", "ismcts:observers=multiple", "pimc:deals=3", "oracle", "flat"]
SPECS += ["ismcts:select=ucb-tuned", "ismcts:select=exp3"]


def under_way(name, moves=8):
    game, rng = damask_ai.new_game(name, seed=1), random.Random(1)
    for _ in range(moves):
        game.push(rng.choice(game.legal_actions()))
    return game


def bot(spec, iterations=400):
    return damask_ai.Bot(f"{spec}{',' if ':' in spec else ':'}iterations={iterations}", seed=1)


def walk(edges):
    for edge in edges:
        yield edge
        yield from walk(edge.edges)


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize("name", [*BUILT_IN, "oh-hell"])
def test_the_tree_adds_up_and_every_edge_has_a_name(name, spec):
    if name == "oh-hell":
        pytest.importorskip("damask_oh_hell.rules")
        spec = spec.replace("master", "ismcts:select=puct").replace("puct:", "puct,")  # It ships no weights.
    game = under_way(name)
    tree = bot(spec).tree(game, 4)
    assert (tree.seat, tree.iterations) == (game.to_move, 400)
    assert sum(edge.visits for edge in tree.edges) == 400
    assert {edge.moves[0] for edge in tree.edges} <= set(map(str, game.legal_actions()))
    for edge in walk(tree.edges):
        assert edge.label != UNNAMED
        assert sum(below.visits for below in edge.edges) <= edge.visits <= (edge.availability or 400)
        assert (edge.seat is None) == (edge.kind not in ("action", "hidden"))
    assert any(edge.edges for edge in tree.edges) == (spec != "flat")
    assert json.loads(json.dumps(tree.to_dict(), allow_nan=False))["edges"][0]["label"] == tree.edges[0].label


@pytest.mark.parametrize("spec", ["ismcts", "master", "novice", "pimc", "master:select=gumbel"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_it_is_the_search_that_chooses_the_move_and_sees_only_the_view(name, spec):
    game = under_way(name)
    tree = bot(spec, 150).tree(game)
    assert tree.choice.split(", ")[0] == str(bot(spec, 150).choose(game))
    assert tree == bot(spec, 150).tree(game.view(game.to_move))
    figures = {plan.visits for plan in bot(spec, 150).suggest(game, top=1)}
    assert figures <= {edge.visits for edge in tree.edges}


def test_each_path_of_a_game_without_secrets_can_be_played():
    def follow(game, edges):
        for edge in edges:
            assert game.to_move == (edge.seat or damask_ai.CHANCE)
            for move in edge.moves:
                game.push(move)
            follow(game, edge.edges)
            for _ in edge.moves:
                game.pop()

    for name in ("carcassonne", "silk"):
        game = damask_ai.read(under_way(name, 40).record())
        tree = bot("master", 1500).tree(game, 12, min_visits=2)
        follow(game, tree.edges)
        assert {(edge.kind, edge.seat) for edge in walk(tree.edges)} == {("action", 1), ("action", 2), ("draw", None)}


@pytest.mark.parametrize("spec", ["ismcts", "master"])
def test_sightings_and_hidden_choices_are_written_as_the_seat_sees_them(spec):
    edges = list(walk(bot(spec, 3000).tree(under_way("shamash"), 6, min_visits=2).edges))
    assert {edge.kind for edge in edges} == {"action", "hidden", "sighting"}
    assert all("?" in edge.label and edge.seat == 2 for edge in edges if edge.kind == "hidden")
    assert all(edge.label.startswith("see ") for edge in edges if edge.kind == "sighting")
    assert {edge.value_seat for edge in edges if edge.seat == 2} == {2 if spec == "ismcts" else 1}


def test_a_rare_path_is_named():
    tree = bot("master", 3000).tree(under_way("shamash", 0), 7, min_visits=2)
    assert UNNAMED not in {edge.label for edge in walk(tree.edges)}


def test_the_tree_goes_on_below_a_sample_of_many_outcomes():
    edges = list(walk(bot("master", 3000).tree(under_way("damask"), 12, min_visits=2).edges))
    samples = [edge for edge in edges if edge.label.startswith("sample ")]
    assert any(edge.edges and edge.moves[0].startswith("cube ") for edge in samples)
    assert UNNAMED not in {edge.label for edge in edges}


def test_depth_and_min_visits_only_prune():
    game = damask_ai.load(MIDGAME)
    every, shallow = bot("master").tree(game, 2, min_visits=0), bot("master").tree(game, 1, min_visits=5)
    assert sum(edge.prior for edge in every.edges) == pytest.approx(1)
    assert {edge.value for edge in walk(every.edges) if not edge.visits} == {None}
    kept = [(edge.label, edge.value, []) for edge in every.edges if edge.visits >= 5]
    assert kept == [(edge.label, edge.value, edge.edges) for edge in shallow.edges]


def test_both_pictures_have_the_edges():
    tree = bot("ismcts").tree(damask_ai.load(MIDGAME))
    words = [each.text for each in ElementTree.fromstring(tree._repr_svg_()).iter("{http://www.w3.org/2000/svg}text")]
    for picture in (words, str(tree)):
        assert f"seat {tree.seat}: {tree.edges[0].label}" in picture
        assert f"{tree.edges[0].value:.3f}" in picture
    assert f"└── {len(tree.edges) - 5} more" in str(tree)


@pytest.mark.parametrize(
    ("spec", "keywords", "message"),
    [
        ("greedy", {}, "has no tree"),
        ("club", {"depth": 0}, "depth: got 0"),
        ("club", {"depth": 33}, "depth: got 33"),
        ("club", {"min_visits": -1}, "min_visits: got -1"),
    ],
)
def test_refusals(spec, keywords, message):
    with pytest.raises(ValueError, match=message):
        damask_ai.Bot(spec).tree(damask_ai.load(MIDGAME), **keywords)


def test_the_command_gives_one_tree_whatever_top_is_and_the_same_plans():
    command = ("suggest", MIDGAME, "--bot", "master:iterations=300", "--seed", 1)
    one, three = (json.loads(output(*command, "--json", "--tree", "--top", top)) for top in (1, 3))
    tree = bot("master", 300).tree(damask_ai.load(MIDGAME))
    assert one["tree"] == three["tree"] == tree.to_dict()
    assert three["suggestions"] == json.loads(output(*command, "--json"))["suggestions"]
    assert str(tree) in output(*command, "--tree")
    assert "add --tree" in complaint(*command, "--depth", 3)
