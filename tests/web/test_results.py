import json

import pytest
from playwright.sync_api import expect

from damask_ai import arena
from tests.arena.runs import game_count, started, wait_until
from tests.command import ROOT, complaint
from tests.server.running import running
from tests.web.browser import Player

NAME = "<img src=x> Łódź"
TOKEN = {"Authorization": "Bearer secret"}


def cup(folder, games):
    file = folder / "cup.toml"
    file.write_text(
        f'seed = 987654321\ngames = {games}\nentrants = ["greedy", {{bot = "random", name = "{NAME}"}}]', "utf-8"
    )
    return file


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    arena.run_tournament(cup(folder, 60), jobs=1)
    with running("--results", folder / "cup.db", "--cores", 1, env={"DAMASK_AI_TOKEN": "secret"}) as server:
        yield server


def test_a_game_is_one_click_from_the_standings(browser, served):
    player = Player(browser, served.http_port, path="results#token=secret")
    expect(player("#standings")).to_contain_text(NAME)
    expect(player("#games tr")).to_have_count(51)
    assert "secret" not in player.page.url
    player.page.get_by_role("link", name="Next").click()
    expect(player("#games tr")).to_have_count(11)
    player.page.get_by_role("link", name="Game 60").click()
    player.settle()
    assert player.kept["text"] == json.loads(served.http("GET", "/results/games/60", headers=TOKEN).data)["text"]
    assert NAME in [seat["name"] for seat in player.kept["seats"]]
    player.page.go_back()
    expect(player("#games")).to_contain_text("Page 2 of 2")
    assert player("main img").count() == 0
    player.context.close()
    assert player.faults == []


def test_the_results_need_the_token_and_take_only_numbers(served):
    for path in ("standings", "games", "games/1"):
        assert served.http("GET", f"/results/{path}").status == 401
        assert served.http("GET", f"/results/{path}", headers=TOKEN).status == 200
    for path, status in {"games/61": 404, "games?page=3": 404, "games/cup.db": 400, f"games/{'9' * 30}": 400}.items():
        assert served.http("GET", f"/results/{path}", headers=TOKEN).status == status
    assert b"987654321" not in served.http("GET", "/results/standings", headers=TOKEN).data


def test_the_standings_follow_a_run(tmp_path):
    db = tmp_path / "cup.db"
    with started("tournament", cup(tmp_path, 1_000_000), "--jobs", 1, "--db", db):
        wait_until(lambda: game_count(db) > 2)
        with running("--results", db, "--cores", 1) as server:
            first = server.http("GET", "/results/standings").data
            assert b"Unfinished" in first
            wait_until(lambda: server.http("GET", "/results/standings").data != first)
            assert b"Unfinished" in server.http("GET", "/results/standings").data


def test_a_file_that_holds_no_results_is_refused():
    flags = ("serve", "--port", 0, "--http-port", 0, "--results", ROOT / "README.md")
    assert "not a damask-ai results database" in complaint(*flags)
    assert "--no-http" in complaint(*flags, "--no-http")
