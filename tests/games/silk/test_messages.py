"""What a client is told: the table, effects and events."""

import pytest
from google.protobuf.json_format import MessageToDict

from damask_ai import IllegalActionError
from damask_ai.game import history_of
from damask_ai.games.history import History
from damask_ai.games.silk import GAME
from damask_ai.v1 import silk_pb2 as pb
from tests.games.asking import after, moves_of
from tests.games.silk.playing import table
from tests.games.silk.test_snapshots import random_game
from tests.games.typed import check_actions, documented_kinds, effect_of, event_messages, message_of

PEN = ["b1 s", "c1 s", "a2 e", "b2 s", "c2 s"]


def at(name):
    return pb.SilkPlace(column="abcdefg".index(name[0]) + 1, row=int(name[1]))


def test_a_reply_has_the_fixed_facts_and_the_enclosures():
    game = table("pasture-values: 2, 4, 7", walls=[*PEN, "c2 e"], worms={"c1": "122"}, barren="a1")
    silk = message_of(history_of(game))
    assert (silk.board.column_count, silk.board.row_count, silk.board.target_points, silk.walls_left) == (5, 4, 30, 4)
    assert [prize.points for prize in silk.board.markers] == [10, 5, 10, 5]
    assert silk.board.faces[4].words == "graze"
    assert silk.tiles[2] == pb.SilkTile(
        place=at("c1"), pasture="SILK_PASTURE_LEAFY", worms=[1, 2, 2], name="c1", value=7
    )
    assert (silk.tiles[0].barren, silk.tiles[0].value, silk.tiles[12].den) == (True, 0, True)
    assert list(silk.enclosures) == [pb.SilkEnclosure(tiles=[at("b2"), at("c2")], controller=1, points=2)]


def test_a_use_previews_its_price_and_its_places():
    effect = effect_of(history_of(table(dice=(4, 2), points=(3, 0), worms={"a1": "1", "c1": "1"})), "use 4 as 5")
    assert (effect.price, [action.graze for action in effect.next_actions]) == (1, [at("a1"), at("c1")])


def test_a_graze_previews_its_points_and_where_the_worms_could_go():
    game = table(face=5, worms={"c1": "12"}, ookami="c2", walls=["b1 e"])
    effect = effect_of(history_of(game), "graze c1")
    assert (effect.points, effect.pushed_worms) == ([6, 0], [1, 2])
    assert list(effect.next_steps) == [
        pb.SilkStep(source=at("c1"), direction="SILK_DIRECTION_NORTH", over_rim=True),
        pb.SilkStep(source=at("c1"), direction="SILK_DIRECTION_EAST", destination=at("d1")),
        pb.SilkStep(source=at("c1"), direction="SILK_DIRECTION_SOUTH", destination=at("c2"), captured=True),
    ]
    history = history_of(after(game, "graze c1"))
    assert (effect_of(history, "push 2 s").captured_worms, effect_of(history, "push 1 n").returned_worms) == ([2], [1])


def test_a_step_previews_the_figure_that_it_bumps():
    effect = effect_of(history_of(table(face=2)), "move shepherd e")
    assert (effect.step.destination, effect.bumped_figure) == (at("b4"), pb.SilkFigure(kind=2, seat=1))
    assert [step.destination for step in effect.next_steps] == [at("b3"), at("c4"), at("b1"), at("a4")]


def test_the_ookamis_step_and_her_capture_are_events_with_their_tiles():
    history = history_of(after(table(face=6, worms={"c2": "22"}), "move ookami n"))
    (moved, step), (captured, loss) = event_messages(history)
    assert (moved.kind, moved.seat, step.step.source, step.step.destination) == ("figure_moved", 0, at("c3"), at("c2"))
    assert (captured.kind, captured.seat) == ("worms_captured", 1)
    assert MessageToDict(loss) == {"tile": {"column": 3, "row": 2}, "worms": [2, 2]}


def test_event_points_add_up_to_the_scores_and_every_kind_is_documented():
    kinds = set()
    for history in map(random_game, range(9)):
        events, silk = event_messages(history), message_of(history)
        for seat, score in enumerate(history.state.standing()[0]):
            points = silk.options.start_points + sum(event.points or 0 for event, _ in events if event.seat == seat)
            assert (points, points + events[-1][1].final_points[seat]) == (silk.seats[seat].points, score)
        kinds |= {event.kind for event, _ in events}
        for state in history.states[::7]:
            check_actions(History(GAME, state))
    closed = history_of(after(table(face=3, walls=PEN), "wall c2 e"))
    stuck = history_of(after(table(face=5, walls=[*PEN, "b2 e"], worms={"b2": "1"}), "graze b2"))
    rescued = history_of(after(table(face=1, supply=(0, 15)), "rescue"))
    kinds |= {event.kind for history in (closed, stuck, rescued) for event, _ in event_messages(history)}
    assert kinds == documented_kinds("silk")


@pytest.mark.parametrize(
    ("setting", "typed", "meant"),
    [
        ({"face": 3}, "wall b2 b1", "wall b1 s"),
        ({"face": 3}, "wall a2-b2", "wall a2 e"),
        ({"face": 4}, "nursery a3 se", "nursery +b4"),
        ({"face": 4}, "nursery a4 north-east", "nursery +b4"),
        ({"face": 6}, "move north", "move ookami n"),
        ({"face": 2}, "move shepherd e, move mastiff n", "bump n"),
        ({"face": 2}, "move shepherd e, bump mastiff n", "bump n"),
        ({"face": 5, "worms": {"b2": "11"}}, "graze b2, push n", "push 1 n"),
    ],
)
def test_a_move_that_means_one_thing_is_accepted(setting, typed, meant):
    assert moves_of(after(table(**setting), typed))[-1] == meant


@pytest.mark.parametrize(
    ("setting", "typed", "reason"),
    [
        ({"face": 3}, "wall a1 b2", "a1 and b2 have no side in common"),
        ({"face": 2}, "move n", "write it like `move shepherd n`"),
        ({"face": 2}, "move shepherd e, move shepherd n", "is to bump the mastiff"),
        ({"face": 5, "worms": {"b2": "12"}}, "graze b2, push n", "write it like `push 2 n`"),
    ],
)
def test_a_move_that_could_mean_more_or_nothing_is_refused(setting, typed, reason):
    with pytest.raises(IllegalActionError, match=reason):
        after(table(**setting), typed)
