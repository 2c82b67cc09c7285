"""Damask behind `game.pxd`, and the facts about a state that Python asks for.

The rules are inline functions in the `.pxd` files beside this one, so they compile here as one unit.
"""
from libc.string cimport memcpy

from damask_ai.fastcore.damask.action_features cimport ACTION_FEATURES, action_features
from damask_ai.fastcore.damask.chance cimport (
    allows_unlisted, chance_outcomes, deal, determinize, hide, observe, sample_draw,
)
from damask_ai.fastcore.damask.choices cimport search_actions, unfold
from damask_ai.fastcore.damask.counts cimport cube_total, nth_cube
from damask_ai.fastcore.damask.features cimport count_features, features
from damask_ai.fastcore.damask.flow cimport guilds_run, is_last_pass, reaches_spoke, step
from damask_ai.fastcore.damask.groups cimport FEATURE_VERSION
from damask_ai.fastcore.damask.legal cimport legal_actions
from damask_ai.fastcore.damask.moves cimport apply, make_draw, make_move, seat_due
from damask_ai.fastcore.damask.pieces cimport fashion_favours, find_run, mounting_coins
from damask_ai.fastcore.damask.playout cimport playout
from damask_ai.fastcore.damask.scoring cimport greedy_value, judge, score_parts
from damask_ai.fastcore.damask.solo_features cimport count_grown_features, grown_features
from damask_ai.fastcore.damask.storage cimport as_board, as_bytes
from damask_ai.fastcore.damask.types cimport (
    DAMASK, DAMASKS, FAVOUR, GIVING, GUILD, LONGEST_LIST, NEXT_PHASE, REFILL, SOLO_TARGET, START, WAITING, Board,
    Cubes,
)
from damask_ai.fastcore.game cimport CHANCE, Action, Dealer, Rules, export_rules, seed_dealer
from damask_ai.fastcore.idle_draws cimport export_idle_test

from damask_ai.fastcore.damask.packing import pack, unpack  # no-cython-lint
from damask_ai.fastcore.damask.types import Kind, Phase, Step  # no-cython-lint


cdef int seat_count(const void* state) noexcept nogil:
    return (<const Board*>state).players


cdef int mover(const void* state) noexcept nogil:
    return (<const Board*>state).mover


# Nobody takes a cube of the last refill, nor a damask that is drawn once the last turn has had its first action.
cdef bint is_idle_draw(const void* state) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if board.to_tax == 0 and board.season + 1 == board.seasons:
        return board.owed != FAVOUR
    return (
        board.owed == DAMASK and is_last_pass(board) and reaches_spoke(board)
        and START < board.phase < REFILL and board.phase != GIVING
    )


cdef Rules rules
rules.state_size = sizeof(Board)
rules.seat_count = seat_count
rules.mover = mover
rules.legal_actions = legal_actions
rules.chance_outcomes = chance_outcomes
rules.allows_unlisted = allows_unlisted
rules.search_actions = search_actions
rules.unfold = unfold
rules.apply = apply
rules.sample_draw = sample_draw
rules.deal = deal
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout
rules.features = features
rules.action_features = action_features
rules.max_actions = LONGEST_LIST
rules.solo_target = SOLO_TARGET
rules.feature_version = FEATURE_VERSION
rules.point_scale = 6
rules.feature_count = count_features()
rules.action_feature_count = ACTION_FEATURES
RULES = export_rules(&rules)
rules.grown_features = grown_features
rules.grown_feature_count = count_grown_features()
IDLE_DRAWS = export_idle_test(is_idle_draw)


# Facts that the words and the service need, so that no rule is written twice.

def run_of(bytes data not None, int index, bint anticlockwise):
    cdef const Board* board = as_board(data)
    cdef int taken, direction = board.wheel_size - 1 if anticlockwise else 1
    if not 0 <= index < board.wheel_size:
        raise ValueError(f"the wheel has no cube at index {index}")
    return [
        (index + taken * direction) % board.wheel_size
        for taken in range(find_run(board, index, anticlockwise).length)
    ]


def run_colours(bytes data not None, int index, bint anticlockwise):
    cdef const Board* board = as_board(data)
    cdef int place
    return [board.wheel[place] for place in run_of(data, index, anticlockwise)]


def overstock(bytes data not None, int seat):
    cdef const Board* board = as_board(data)
    if not 0 <= seat < board.players:
        raise ValueError(f"there is no seat index {seat}")
    cdef Cubes heap = board.seats[seat].overstock
    return [nth_cube(heap, index) for index in range(cube_total(heap))]


def spoke_reached(bytes data not None):
    cdef const Board* board = as_board(data)
    return board.phase == REFILL, board.to_tax == 0


def guild_run(bytes data not None):
    cdef const Board* board = as_board(data)
    if board.players > 1 or not board.seats[GUILD].loom_count or not board.wheel_size:
        return []
    return run_of(data, guilds_run(board).start, False)


def mounting_gain(bytes data not None, int damask):
    cdef const Board* board = as_board(data)
    if board.mover < 0 or not 0 <= damask < DAMASKS:
        raise ValueError("no seat can mount that now")
    return mounting_coins(&board.seats[board.mover], damask), fashion_favours(board, board.season, damask)


def scores_in_parts(bytes data not None):
    cdef const Board* board = as_board(data)
    return [score_parts(board, &board.seats[seat]) for seat in range(board.players)]


def owed_draws(bytes data not None):
    cdef const Board* board = as_board(data)
    cdef Board ahead = board[0]
    cdef Dealer dealer
    cdef int count = 0
    if board.mover != CHANCE:
        raise ValueError("no draw is owed")
    # How many are owed never depends on what is drawn, so any deal counts them.
    seed_dealer(&dealer, 0)
    recipient = seat_due(board) if board.owed == FAVOUR else None
    while ahead.mover == CHANCE and ahead.owed == board.owed:
        if board.owed == FAVOUR and seat_due(&ahead) != recipient:
            break
        make_draw(&ahead, sample_draw(&ahead, &dealer))
        count += 1
        if step(&ahead) != WAITING:
            break
    return Kind(board.owed), count, recipient


def trace(bytes data not None, Action move):
    cdef Board board
    cdef int happened = NEXT_PHASE
    memcpy(&board, as_board(data), sizeof(Board))
    make_move(&board, move)
    steps = []
    while happened != WAITING:
        before = as_bytes(&board)
        happened = step(&board)
        steps.append((happened, before))
    return steps


def mover_is_blind(bytes data not None):
    cdef const Board* board = as_board(data)
    return board.mover >= 0 and board.seats[board.mover].hidden > 0
