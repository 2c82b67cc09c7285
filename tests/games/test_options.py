import pytest

import damask_ai
from damask_ai import PositionError
from damask_ai.games.gamefile import Entry
from damask_ai.games.option import Option

SUMS = Option("sums", "", "12, 10, 8", (1, 3), is_list=True)


def given(option, value):
    return {option.name: Entry(option.name, value, f"line 2: {option.name}")}


@pytest.mark.parametrize("text", ["3, 2", "3 2", "3;2", "3,2,"])
def test_a_list_of_numbers_takes_any_separator(text):
    assert SUMS.numbers(given(SUMS, text), 1, 20) == (3, 2)


def test_a_list_of_numbers_has_its_default():
    assert SUMS.numbers({}, 1, 20) == (12, 10, 8)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3, 21", "got 21, but it must be 1 to 20"),
        ("3, x", "'x' is not a whole"),
        ("1 2 3 4", "lists 4, but must list 1"),
    ],
)
def test_a_bad_list_is_refused_at_its_line(text, reason):
    with pytest.raises(PositionError, match=f"line 2: sums: .*{reason}"):
        SUMS.numbers(given(SUMS, text), 1, 20)


@pytest.mark.parametrize("choices", [("on", "off"), ("yes", "no")])
def test_a_switch_takes_any_usual_word(choices):
    switch = Option("wrap", "", choices[0], choices=choices)
    for meant, words in zip(choices, ("on yes true 1", "off no false 0"), strict=True):
        assert {switch.choice(given(switch, word)) for word in words.split()} == {meant}
    with pytest.raises(PositionError, match=f"must be {choices[0]} or {choices[1]}"):
        switch.choice(given(switch, "maybe"))


@pytest.mark.parametrize(
    ("name", "owners"),
    [
        ("silk", {"pasture-values": "1 2 4", "marker-points": "10 5 10 10"}),
        ("asara", {"bank-spaces": "15 5", "gold-mix": "1 2 2 1"}),
    ],
)
def test_pictures_name_each_assumed_value_until_an_owner_gives_it(name, owners):
    for key, value in owners.items():
        for options, is_assumed in (({}, True), ({key: value}, False)):
            game = damask_ai.new_game(name, seed=1, **options)
            assert (key in str(game), key in game._repr_svg_()) == (is_assumed, is_assumed)
