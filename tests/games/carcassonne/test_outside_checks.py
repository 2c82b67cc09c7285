"""Games that people played, and the tile tables, from ../shared."""

import re

import pytest

import damask_ai
from damask_ai.fastcore.carcassonne.tiles import KINDS
from damask_ai.games.loading import read_history
from tests.shared import SHARED, needs_shared, outside_files
from tests.twins.carcassonne import ROWS, Twin


@pytest.mark.parametrize("path", outside_files("carcassonne/*.txt"))
def test_a_real_game_replays_to_its_recorded_score(path):
    text = path.read_text(encoding="utf-8")
    recorded = [int(word) for word in text.splitlines()[0].removeprefix("# scores:").split()]
    game = damask_ai.load(path)
    assert game.is_over
    assert game.scores == recorded
    assert damask_ai.read(game.record()).record() == game.record()

    history = read_history(text)
    twin = Twin(small_city_points=int(re.search(r"small-city-points: (\d)", text)[1]))
    for move in history.moves:
        twin.play(history.game_type.notation(move))
    assert twin.scores() == recorded

    told = [0, 0]
    for seat, points in re.findall(r"eat (\d) scores (\d+)", " ".join(history.events())):
        told[int(seat) - 1] += int(points)
    assert told == recorded


@needs_shared
def test_the_tiles_are_those_of_the_specification():
    text = (SHARED / "rules" / "carcassonne.md").read_text(encoding="utf-8")
    rows = re.findall(r"^(\w+) +(\d) ([CRF]{4}) (\d .*)$", text, re.MULTILINE)
    assert {kind: [copies, *rest.split()] for kind, copies, _, rest in rows} == ROWS
    assert ["".join(kind.edge(side).name[0] for side in range(4)) for kind in KINDS] == [row[2] for row in rows]
