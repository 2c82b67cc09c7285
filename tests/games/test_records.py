"""The quick way back from a record as we wrote it agrees with the reader of any file."""

import random
from functools import cache

import pytest

import damask_ai
from damask_ai.games.loading import read_any_file, read_written
from damask_ai.games.registry import BUILT_IN
from tests.server.spoiling import spoil_text
from tests.shared import scaled

pytestmark = [pytest.mark.fuzz, pytest.mark.parametrize("name", BUILT_IN)]


@cache
def records(name):
    """A random game's first moves, whole and as each seat saw them."""
    game, rng = damask_ai.new_game(name, seed=1), random.Random(1)
    for _ in range(25):
        game.push(rng.choice(game.legal_actions()))
    return [game.record(), game.view(1).record(), game.view(2).record()]


def test_it_takes_what_we_wrote(name):
    for text in records(name):
        quick, slow = read_written(text), read_any_file(text)
        assert (quick.game_type, quick.moves, quick.states) == (slow.game_type, slow.moves, slow.states)
        assert quick.record() == text


def test_a_game_that_goes_on_leaves_the_next_reading_alone(name):
    text = records(name)[0]
    first = read_written(text)
    first.append(first.state.legal_moves()[0])
    assert read_written(text).record() == text


def test_it_takes_a_spoilt_record_only_as_the_reader_does(name):
    taken = 0
    for seed in range(tries := scaled(600)):
        rng = random.Random(seed)
        text = spoil_text(rng.choice(records(name)), rng).replace(" \n", "\n")
        if quick := read_written(text):
            assert quick.states == read_any_file(text).states
            taken += 1
    assert 0 < taken < tries / 2


def test_a_move_under_the_wrong_seat_is_refused(name):
    text = records(name)[0].replace("\n1: ", "\n2: ", 1)
    with pytest.raises(ValueError, match="is given to seat 2, but seat 1 is to move"):
        damask_ai.read(text)
