import base64
import csv
import io
import json
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.tournament_file import read_text, read_tournament
from tests.command import complaint, output

SHORT = "options = {seasons = 2, passes = 1}\nseed = 1\n"
TWO = 'entrants = ["greedy", "random"]\n'


def settings_of(text):
    return read_tournament(text, Path())[0]


def seatings(text):
    schedule = Schedule(settings_of(text))
    return [schedule.fixture(number).seating for number in schedule.numbers]


def test_a_grid_expands_into_entrants():
    settings = settings_of("""
        entrants = [
            {bot = "ismcts:memory=8", c = [0.3, 0.7], iterations = [100, 1000]},
            {bot = "flat", name = "Flat", iterations = [1, 2], threads = 1},
            "greedy",
        ]""")
    grid = [f"ismcts:memory=8,c={c},iterations={iterations}" for c in (0.3, 0.7) for iterations in (100, 1000)]
    assert settings.names == [*grid, "Flat iterations=1", "Flat iterations=2", "greedy"]
    assert settings.entrants[5].spec == "flat:iterations=2,threads=1"
    assert settings.anchor == "greedy"


@pytest.mark.parametrize(("players", "games_each"), [(1, 12), (2, 48), (3, 72), (4, 48)])
def test_in_a_round_robin_everyone_has_each_seat_equally_often(players, games_each):
    games = seatings(f'players = {players}\ngames = 12\nentrants = [{{bot = "flat", iterations = [1, 2, 3, 4, 5]}}]')
    places = Counter(place for seating in games for place in enumerate(seating))
    assert places == {(seat, entrant): games_each // players for seat in range(players) for entrant in range(5)}


def test_in_a_gauntlet_the_first_entrant_meets_each_other():
    games = seatings('mode = "gauntlet"\ngames = 2\nentrants = ["flat", "greedy", "random"]')
    assert games == [(0, 1), (1, 0), (0, 2), (2, 0)]


@pytest.mark.parametrize("players", [1, 3])
def test_a_tournament_finds_the_order_of_strength(tmp_path, players):
    file = tmp_path / "cup.toml"
    file.write_text(f'{SHORT}players = {players}\ngames = 45\nentrants = ["random", "flat:iterations=60", "greedy"]')
    report = json.loads(output("tournament", file, "--json", "--jobs", 1))
    best, middle, worst = report["standings"]
    assert (best["name"], best["elo"], worst["name"]) == ("greedy", 0, "random")
    assert worst["elo_interval"][0] < worst["elo"] < middle["elo"] < 0
    table = report["cross_table"]
    assert table["greedy"]["random"]["share"] == pytest.approx(1 - table["random"]["greedy"]["share"])
    assert sum(seat["share"] for seat in report["seats"]) == pytest.approx(1 if players > 1 else 0)
    again = json.loads(output("report", tmp_path / "cup.db", "--json", "--anchor", "random"))
    assert again["standings"][0]["elo"] == pytest.approx(-worst["elo"])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.sources = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_names_stay_text_in_the_terminal_the_page_and_the_csv(tmp_path):
    pytest.importorskip("matplotlib")
    names = ["<script>alert(1)</script>", "=1+1", "[/red] $\\oops$ :smile: 名"]
    entrants = ", ".join(f"{{name = '{name}', bot = 'flat', iterations = {n}}}" for n, name in enumerate(names, 1))
    db, html = tmp_path / "run.db", tmp_path / "run.html"
    shown = output("tournament", "-", "--db", db, "--html", html, stdin=f"{SHORT}games = 2\nentrants = [{entrants}]")
    page = Page(html.read_text())
    charts = [base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")) for source in page.sources]
    assert len(charts) == 2
    assert "script" not in page.tags
    for text in (*names, "Standings", "Cross table", "Seat advantage", "Strength against budget"):
        assert text in shown
        assert text in page.texts
    assert set(names) <= set(ElementTree.fromstring(charts[0]).itertext())
    exported = {row["entrant"] for row in csv.DictReader(io.StringIO(output("export", db, "--csv")))}
    assert exported == {names[0], "'=1+1", names[2]}


@pytest.mark.parametrize(("games", "expected"), [(0, "No deal is complete"), (2, "won or lost every game")])
def test_next_to_no_games_read_sensibly(tmp_path, games, expected):
    html = tmp_path / "run.html"
    shown = output("tournament", "-", "--html", html, "--jobs", 1, stdin=f"{SHORT}{TWO}games = {games}")
    assert expected in shown
    assert expected in html.read_text()
    assert not re.search(r"\b(nan|inf|None)\b", shown)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = 'Move_Timeout = 3\nmode = "Round Robin"\nanchor = "ZOË"\n'
    text += 'entrants = [{name = "Zoë", bot = "greedy"}, "random"]\n'
    saved = io.BytesIO(text.replace("\n", "\r\n").encode(encoding))
    assert settings_of(read_text(saved)) == settings_of(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{TWO}gamse = 3", "unknown key 'gamse'"),
        (f"{TWO}games = '3'", "games: got '3', but it must be a whole number"),
        (f"{TWO}games = -1", "games: got -1"),
        (f"{TWO}mode = 'ladder'", "unknown mode 'ladder'"),
        (f"{TWO}mode = 'swiss'", 'rounds: mode = "swiss" needs this key'),
        (f"{TWO}rounds = 3", "no other mode takes it"),
        (f"{TWO}mode = 'swiss'\nrounds = 0", "rounds: got 0"),
        (f"{TWO}mode = 'knockout'\ngames = 0", "games: got 0"),
        (f"{TWO}mode = 'knockout'\nmax-games = 9", "max-games: only a round robin"),
        (f"{TWO}max-games = 1", "max-games: got 1, but one deal takes 2 games"),
        (f"{TWO}anchor = 'flat'", "anchor: unknown entrant 'flat'"),
        (f"{TWO}options = {{season = 2}}", "unknown option 'season'"),
        (f"{TWO}format = 2", "a newer damask-ai"),
        (f"{TWO}players = 3", "too few entrants: there are 2 (greedy, random), and 3 are needed"),
        (f"{TWO}games =", "not TOML"),
        ("", "too few entrants"),
        ('entrants = ["greedy", "Greedy"]', "entrant 2: the name 'greedy' is taken"),
        ('entrants = [{name = "A", bot = "ismcts", iteration = [1]}]', "entrant 1 ('A'): bot ismcts: unknown key"),
        ('entrants = [{bot = "ismcts", c = []}]', "c: it must be"),
        ('entrants = [{bott = "ismcts"}]', "no key 'bot', only 'bott'"),
        ('entrants = [{bot = "program", c = 1}]', "unknown key 'c'"),
    ],
)
def test_a_bad_file_is_refused_by_name(text, expected):
    with pytest.raises(ValueError, match=re.escape(expected)):
        settings_of(text)


def test_the_command_names_the_file_and_the_line_and_stores_nothing(tmp_path):
    (tmp_path / "cup.toml").write_text(f"{TWO}games = many\n")
    assert re.search(r"cup\.toml: .*line 2", complaint("tournament", tmp_path / "cup.toml"))
    assert not (tmp_path / "cup.db").exists()
