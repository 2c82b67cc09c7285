"""The engine and the twin play the same random games and must agree at every move.

The twin's reader takes each bag to be whatever the file leaves over, while a played twin state has moved its
pieces one by one. So two equal states also show that the engine has neither lost nor made a piece.
"""

import random
from collections import Counter

import pytest

import damask_ai
from tests.games.damask.random_games import play_on, random_game, random_positions, sample_indices
from tests.shared import scaled
from tests.twins import damask as twin

pytestmark = pytest.mark.random_games

SEED_COUNT = 10
VIEW_SEED_COUNT = 6


def games(player_counts, seed_count):
    cases = [(players, seed) for players in player_counts for seed in range(scaled(seed_count))]
    return pytest.mark.parametrize(("players", "seed"), cases)


def assert_agree(game, state):
    position = game.position()
    assert twin.read(position) == state, position
    assert game.to_move == twin.mover(state), position
    assert sorted(map(str, game.legal_actions())) == twin.legal_moves(state), position
    assert game.is_over == (state.phase == "over"), position
    assert (game.scores, game.winners) == (twin.scores(state), twin.winners(state)), position


def assert_files_and_views_agree(game, state):
    position = game.position()
    reread = damask_ai.read(position)
    assert reread.position() == position
    assert_agree(reread, state)
    assert damask_ai.read(game.record()).position() == position
    for seat in state.seats:
        assert_agree(game.view(seat), twin.view(state, seat))


def replay(played, seed):
    game = damask_ai.read(twin.write(played.states[0]))
    closer_looks = set(sample_indices(played, 2, random.Random(seed)))
    for index, state in enumerate(played.states):
        if index:
            game.push(played.moves[index - 1])
        assert_agree(game, state)
        assert twin.conservation_faults(state) == []
        if index in closer_looks:
            assert_files_and_views_agree(game, state)
    return game


def game_from_a_view(players, seed):
    states = random_game(players, seed).states
    viewer = seed % players + 1
    views = [twin.view(state, viewer) for state in states[: len(states) // 2]]
    most_hidden = max(views, key=lambda view: len(view.unseen_favours) - view.favour_pile_size())
    return play_on(most_hidden, seed, viewer)


@games((1, 2, 3, 4), SEED_COUNT)
def test_random_game(players, seed):
    played = random_game(players, seed)
    game = replay(played, seed)
    assert twin.read(game.record()) == played.states[-1]
    assert damask_ai.read(played.record()).position() == game.position()


@games((2, 3, 4), VIEW_SEED_COUNT)
def test_game_played_on_from_a_view(players, seed):
    played = game_from_a_view(players, seed)
    game = replay(played, seed)
    assert twin.read(game.record()) == played.states[-1]


@games((2, 3, 4), 2)
def test_record_of_a_view_names_only_the_viewers_draws(players, seed):
    played = random_game(players, seed)
    game = damask_ai.read(played.record())
    for seat in range(1, players + 1):
        record = game.view(seat).record()
        assert twin.read(record) == twin.view(played.states[-1], seat)
        own_draws = sum(
            after.seats[seat].favours != before.seats[seat].favours
            for before, move, after in steps(played)
            if move.startswith("favour")
        )
        assert record.count("favour ") - record.count("favour ?") <= own_draws


@games((1, 2, 3, 4), 2)
def test_pop_walks_back_through_a_whole_game(players, seed):
    played = random_game(players, seed)
    game = damask_ai.read(twin.write(played.states[0]))
    for move in played.moves:
        game.push(move)
    for state in reversed(played.states[:-1]):
        game.pop()
        assert twin.read(game.position()) == state


@games((1, 2, 3, 4), 3)
def test_game_that_deals_for_itself_makes_only_legal_draws(players, seed):
    options = twin.odd_options(seed, players)
    game = damask_ai.new_game("damask", seed=seed, **options.keywords())
    rng = random.Random(seed)
    while not game.is_over:
        assert game.to_move != damask_ai.CHANCE
        game.push(rng.choice(sorted(game.legal_actions(), key=str)))
    state = twin.read(game.record())
    assert state.options == options
    assert_agree(game, state)


def test_engine_reads_the_twins_positions():
    for text in random_positions():
        assert_agree(damask_ai.read(text), twin.read(text))


def steps(played):
    return zip(played.states[:-1], played.moves, played.states[1:], strict=True)


def events(before, move, after):
    """Whether one move shows each corner of the rules."""
    verb, *words = move.split()
    mover = twin.mover(before)
    hand = before.seats[mover].favours if mover != twin.CHANCE else ()
    due_before, due_after = (sum(seat.due for seat in state.seats.values()) for state in (before, after))
    return {
        **{name: verb == name for name in ("mount", "steal", "discard", "swap", "refresh", "relief", "pay")},
        **{name: verb == name for name in ("pass", "keep", "give")},
        "mount with favours": "with" in words,
        "mount with a pattern favour": "with" in words and words[0][3:] in words,
        "extra mount": verb == "mount" and "pay" in words,
        "discard out of turn": verb == "discard" and mover != before.turn,
        "swap in the tax": verb == "swap" and before.phase == "tax",
        "second relief": verb == "relief" and before.reliefs == 1,
        "guild mount": after.guild.mounted != before.guild.mounted,
        "wheel emptied": verb == "take" and not after.wheel,
        "cube bag emptied": verb == "cube" and not after.cube_bag,
        "damask discards taken back": verb == "damask" and not before.damask_bag,
        "slot left empty": verb == "draw" and not after.damask_bag and not after.damask_discards,
        "favour discards taken back": verb == "favour" and not before.favour_pile_size(),
        "favour lapsed": verb == "steal" and due_after == due_before,
        "hidden favour drawn": move == "favour ?",
        "hidden favour spent": "?" in hand and after.seats[mover].favours.count("?") < hand.count("?"),
    }


def test_random_games_reach_every_corner_of_the_rules():
    played = [random_game(players, seed) for players in (1, 2, 3, 4) for seed in range(SEED_COUNT)]
    played += [game_from_a_view(players, seed) for players in (2, 3, 4) for seed in range(VIEW_SEED_COUNT)]
    counts = Counter()
    for game in played:
        for step in steps(game):
            counts.update(events(*step))
    assert [name for name, count in counts.items() if count < 3] == [], counts
