"""Shamash behind `game.pxd`, and its state as plain data for Python.

The rules are inline functions in the `.pxd` files beside this one, so they compile here as one unit.
"""
from libc.string cimport memset

from damask_ai.fastcore.game cimport Action, Rules, export_rules
from damask_ai.fastcore.shamash.action_features cimport action_features, count_action_features
from damask_ai.fastcore.shamash.beliefs cimport determinize
from damask_ai.fastcore.shamash.choices cimport search_actions
from damask_ai.fastcore.shamash.features cimport FEATURE_VERSION, count_features, features, number_shapes, own_features
from damask_ai.fastcore.shamash.flow cimport apply, chance_outcomes, deal, playout, rewind, sample_draw
from damask_ai.fastcore.shamash.legal cimport allows_unlisted, legal_actions, mover, mover_is_blind, unfold
from damask_ai.fastcore.shamash.plies cimport clear_table
from damask_ai.fastcore.shamash.scoring cimport greedy_value, judge, score_parts
from damask_ai.fastcore.shamash.types cimport (
    CARDS, DRAFT_PLIES, FACE_UP, LONGEST_LIST, ONLOOKER, REFEREE, SEATS, SLOTS, UNKNOWN, Board, Options, Public, encode,
    first_of, kind_of, seat_of_ply, second_of,
)
from damask_ai.fastcore.shamash.views cimport forget, hide, observe, sightings

from damask_ai.fastcore.shamash import position as plain
from damask_ai.fastcore.shamash.types import Kind, Measure, Relation, Stage  # no-cython-lint


cdef int seat_count(const void* state) noexcept nogil:
    return SEATS


number_shapes()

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
rules.hides_actions = True
rules.feature_version = FEATURE_VERSION
rules.point_scale = 5
rules.feature_count = count_features()
rules.action_feature_count = count_action_features()
RULES = export_rules(&rules)
rules.sightings = sightings
rules.forget = forget
rules.own_features = own_features
rules.rewind = rewind

UNKNOWN_CARD = UNKNOWN
ONLOOKERS_VIEW = ONLOOKER


cdef const Board* as_board(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError(f"a state of Shamash has {sizeof(Board)} bytes, not {len(data)}")
    return <const Board*><const char*>data


cdef list members(int mask):
    return [card for card in range(CARDS) if mask >> card & 1]


def code_of(int kind, int operand=0):
    return encode(kind, operand & 15, 0)


def decode(Action move):
    return plain.Move(kind_of(move), first_of(move), second_of(move), move & FACE_UP != 0)


def start(options):
    cdef Board board
    cdef int index
    memset(&board, 0, sizeof(Board))
    for index in range(CARDS):
        board.options.cards[index] = options.cards[index]._asdict()
    board.options.pays_last_played, board.options.needs_eight = options.pays_last_played, options.needs_eight
    board.options.keeps_facing, board.options.lighting_first = options.keeps_facing, options.lighting_first
    clear_table(&board, REFEREE)
    return (<char*>&board)[:sizeof(Board)]


cdef object plain_options(const Options* options):
    cdef dict card
    cards = []
    for index in range(CARDS):
        card = options.cards[index]
        cards.append(plain.Card(**card))
    return plain.Options(
        tuple(cards), options.pays_last_played != 0, options.needs_eight != 0, options.keeps_facing != 0,
        options.lighting_first,
    )


def unpack(bytes data not None):
    cdef const Board* board = as_board(data)
    cdef const Public* shared = &board.shared
    cdef bint is_true = board.viewer == REFEREE
    cdef int slot, seat, index
    slots = [1 << board.layout.slots[slot] if is_true else board.belief.in_slot[slot] for slot in range(SLOTS)]
    plays = range(DRAFT_PLIES, shared.ply_count)
    return plain.Position(
        options=plain_options(&board.options),
        viewer=None if is_true else board.viewer,
        stage=shared.stage,
        seat=shared.seat,
        slots=[members(cards) for cards in slots],
        face_up=[shared.face_up >> slot & 1 != 0 for slot in range(SLOTS)],
        hands=[members(board.layout.hands[seat]) for seat in range(SEATS)],
        hand_sizes=[shared.hand_sizes[seat] for seat in range(SEATS)],
        played=[
            [first_of(board.plies[index]) for index in plays if seat_of_ply(board, index) == seat]
            for seat in range(SEATS)
        ],
        total=shared.total,
        plies=[decode(board.plies[index]) for index in range(shared.ply_count)],
        chosen=decode(shared.chosen) if shared.chosen else None,
        to_deal=SLOTS - shared.dealt,
        to_see=board.belief.owed,
        possible_hands=[
            members(board.layout.hands[seat] if is_true else board.belief.in_hand[seat]) for seat in range(SEATS)
        ],
        looked=[members(shared.looked[seat]) for seat in range(SEATS)],
    )


def true_deal(bytes data not None):
    cdef const Board* board = as_board(data)
    return [board.truth.deal[slot] for slot in range(board.shared.dealt)]


def scores_in_parts(bytes data not None):
    return [score_parts(as_board(data), 0), score_parts(as_board(data), 1)]


def is_blind(bytes data not None):
    return mover(as_board(data)) >= 0 and mover_is_blind(as_board(data))
