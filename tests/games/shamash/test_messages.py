"""Typed positions, actions, effects and events."""

import functools
import random

import pytest

from damask_ai.errors import InputError
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.game import history_of
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.shamash import GAME
from damask_ai.v1 import engine_pb2 as pb
from tests.games.asking import legal, moves_of
from tests.games.lookalikes import SHAMASH
from tests.games.shamash.games import HIDDEN_GIVE, IN_ORDER, PLAIN_DRAFT, game, game_file, random_options
from tests.games.typed import (
    check_actions,
    documented_kinds,
    effect_of,
    event_messages,
    message_of,
    play_on,
    random_step,
    read_message,
    spoilt_actions_are_refused_or_played,
)
from tests.server.spoiling import spoil
from tests.shared import scaled


@functools.cache
def random_views(seed):
    """A whole game: the true one, each seat's view and the onlooker's."""
    rng = random.Random(seed)
    history = start_history("shamash", random_options(rng))
    while history.state.mover != NO_MOVER:
        random_step(history, rng)
    return history, history.view(0), history.view(1), history.view(0).view(1)


def cut(history, length):
    start = history.copy()
    start.truncate(length)
    return start


def test_every_view_of_random_games_reads_back():
    for seed in range(scaled(4)):
        for whole in random_views(seed):
            for history in (cut(whole, length) for length in range(len(whole.states))):
                assert read_message(GAME, message_of(history)).states == history.states
                check_actions(history)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        ("lead <= -2", "you light at least 2 fewer candles than your rival"),
        ("lead >= -1", "you light at most 1 fewer candle than your rival"),
        ("lead == 2", "you light exactly 2 more candles than your rival"),
        ("total <= 1", "at most 1 candle is lit"),
        ("ended >= 1", "you play the last card"),
        ("held >= 2", "you keep at least 2 cards"),
    ],
)
def test_an_objective_is_put_in_words(objective, words):
    cards = ", ".join([f"1 1 2 4 {objective} 3"] * 11)
    assert message_of(history_of(game(keys=f"cards: {cards}"))).cards[0].objective.words == words


def test_a_reply_has_the_cards_and_the_table_as_the_viewer_knows_it():
    shamash = message_of(history_of(game(IN_ORDER, HIDDEN_GIVE.format(9), "flip, slot 8").view(2)))
    card, centre, own = shamash.cards[10], shamash.slots[5], shamash.slots[10]
    assert (card.candles, card.handle_points) == (3, 4)
    assert card.objective.words == "you light as many candles as your rival"
    assert (centre.under_shamash, centre.HasField("card"), centre.seen_by) == (True, False, [1])
    assert centre.possible_cards == shamash.seats[0].possible_cards == [0, 2, 3, 4, 5, 6, 7, 9]
    assert (own.card, own.face_up, own.under_handle, shamash.slots[9].occupied) == (10, False, 2, False)
    assert [(seat.hand_count, seat.hand) for seat in shamash.seats] == [(2, []), (1, [1])]
    assert (shamash.viewer, shamash.round, shamash.turn, shamash.unfinished.flip.slots) == (2, 2, 2, [8])


def test_deals_that_look_alike_give_the_same_bytes_in_positions_effects_and_events(engine):
    def replies(text):
        asked = {"position": {"text": text}, "viewer": 2}
        turn = [{"shamash": {"take": 8}}, {"shamash": {"swap_table": {"slots": [10, 3]}}}]
        applied = engine.ApplyActions(pb.ApplyActionsRequest(**asked, actions=turn))
        assert [event.kind for event in applied.events] == ["card_taken", "table_swapped"]
        listed = engine.ListActions(pb.ListActionsRequest(**asked))
        return applied.SerializeToString(), listed.SerializeToString(), read_history(text).view(1).typed_events()

    assert replies(SHAMASH.alike[0]) == replies(SHAMASH.alike[1]) != replies(SHAMASH.unlike)


def test_effects_tell_the_next_slots_and_what_a_play_does():
    effect = effect_of(history_of(game(IN_ORDER, "take 1, swap-table")), "slot 8")
    assert (effect.slots, effect.unfinished, effect.next_slots) == ([8], True, [0, 2, 3, 4, 5, 6, 7, 9])
    played = game(IN_ORDER)
    true, seen = (effect_of(history_of(each), "take 3") for each in (played, played.view(1)))
    assert (true.gained_card, true.sight_count, seen.HasField("gained_card"), seen.sight_count) == (3, 1, False, 1)
    effect = effect_of(history_of(game(IN_ORDER, PLAIN_DRAFT, "play 2")), "play 7")
    assert (effect.points, effect.candles_lit, effect.ends_game) == (2, 3, False)


def test_event_points_add_up_to_the_scores_and_every_kind_is_documented():
    kinds = {event.kind for event in history_of(game(IN_ORDER, "flip")).typed_events()}
    for seed in range(8):
        for history in random_views(seed):
            events = event_messages(history)
            for seat, score in enumerate(history.state.standing()[0]):
                played = sum(event.points or 0 for event, _ in events if event.seat == seat)
                assert (played, played + events[-1][1].final_points[seat]) == (
                    GAME.score_parts(history.state)[seat]["lit"],
                    score,
                )
            assert all(f"card {fields.card} (" in event.words for event, fields in events if fields.HasField("card"))
            kinds |= {event.kind for event, _ in events}
    assert kinds == documented_kinds("shamash")


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"viewer": 3}, "viewer: got 3, but it must be 0 to 2"),
        ({"moves": [{"deal": {"card": 4}}] * 2}, r"moves\[1\]: 'deal 4' is not legal: card 4 is already in slot 0"),
        ({"moves": [{"deal": {"card": 11}}]}, r"moves\[0\].deal.card: got 11"),
        ({"moves": [{}]}, r"moves\[0\]: one of its kinds is required"),
        ({"moves": [{"swap_hand": {"give": {}}}]}, r"moves\[0\].swap_hand.slot: it is required with give"),
        ({"options": {"cards": [{}]}}, "options.cards: it lists 1, but must list 11"),
        ({"options": {"cards": [{}] * 11}}, r"options.cards\[0\].objective.measure: it must be"),
        ({"options": {"lighting_first": 0}}, "options.lighting_first: got 0"),
    ],
)
def test_an_impossible_message_is_refused_with_its_field_and_rule(fields, complaint):
    with pytest.raises(InputError, match=f"^position.{complaint}"):
        read_message(GAME, pb.Position(shamash=fields).shamash)


@pytest.mark.parametrize("action", ["flip", "swap-table"])
def test_a_pairs_slots_may_be_named_in_either_order(action):
    for low, high in ((3, 8), (0, 9), (5, 10))[: 3 if action == "flip" else 2]:
        usual, other = (game(IN_ORDER, f"{action}, slot {one}, slot {two}") for one, two in ((low, high), (high, low)))
        for view in (lambda each: each, lambda each: each.view(2)):
            assert history_of(view(other)).state == history_of(view(usual)).state
            assert read_history(view(other).record()).state == history_of(view(usual)).state


def test_the_highest_slot_named_first_leaves_the_others_to_choose_from(engine):
    assert legal(game(IN_ORDER, "flip, slot 10")) == [f"slot {slot}" for slot in range(10)]
    position = {"text": game_file(IN_ORDER, "flip, slot 10")}
    assert engine.PlayTurn(pb.PlayTurnRequest(position=position, bot="expert:iterations=20")).actions
    position = {"text": game_file(IN_ORDER, "flip, slot 10, slot 2, take 2, take 1, swap-table, slot 7, slot 3")}
    assert list(engine.ReviewGame(pb.ReviewGameRequest(position=position, bot="expert:iterations=20")))


def test_a_hand_swap_may_say_what_the_position_already_does():
    kept = game(IN_ORDER, "take 1, swap-hand 5 give 1 down", keys="swap-facing: keep")
    assert moves_of(kept)[-3:] == ["swap-hand", "slot 5", "give 1"]
    seen = game("deal" + " ?" * 11, "take 1, swap-hand 5 give 9 up", keys="viewer: 2")
    assert moves_of(seen)[-3:] == ["give ?", "up", "see 9"]
    with pytest.raises(InputError, match="'up' is not legal"):
        game(IN_ORDER, "take 1, swap-hand 5 give 1 up", keys="swap-facing: keep")


@pytest.mark.fuzz
def test_a_spoilt_position_is_refused_or_can_be_played_to_its_end():
    changed = refused = 0
    for seed in range(scaled(600)):
        rng = random.Random(seed)
        original = cut(rng.choice(random_views(seed % 8)), rng.randrange(70))
        whole = message_of(original)
        message = type(whole)(
            options=whole.options, moves=whole.moves, viewer=whole.viewer if whole.HasField("viewer") else None
        )
        spoil(message, rng)
        try:
            history = read_message(GAME, message)
        except InputError:
            refused += 1
            continue
        if history.state != original.state:
            changed += 1
            play_on(history, rng)
    assert min(changed, refused) >= scaled(600) // 30


@pytest.mark.fuzz
def test_a_spoilt_action_is_refused_or_played():
    starts = (cut(random_views(seed % 8)[seed % 4], 0) for seed in range(scaled(20)))
    outcomes = [spoilt_actions_are_refused_or_played(history, seed) for seed, history in enumerate(starts)]
    assert set().union(*outcomes) == {"played", "refused"}
