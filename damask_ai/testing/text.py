"""Checks of a game's Python side: notation, files, words and pictures."""

import random
from collections.abc import Sequence

from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History
from damask_ai.games.loading import read_any_file, read_history
from damask_ai.testing.expect import expect

NONSENSE = ("", "?", "0", "no such move", "\N{SNOWMAN}", "9" * 5000)


def check_last_move(history: History) -> None:
    game_type, state, move = history.game_type, history.states[-2], history.moves[-1]
    _check_notation(game_type, state, move)
    for seat in range(state.seat_count):
        _check_notation(game_type, state.hide(seat), state.observe(move, seat))
    if state.mover == CHANCE_MOVER:
        _check_choices(game_type, state)
        owed = game_type.owed_draws(state)
        expect(owed.count > 0, "`owed_draws` counts the draw that is awaited")
        expect(
            tidy(game_type.notation(move)).split()[0] == owed.kind, "a draw's first word is its kind in `owed_draws`"
        )
    else:
        expect(_is_text(game_type.plan_words([state.hide(state.mover)], [move])), "an action has words")
        expect(game_type.blind_spot(state) is None, "a true state has no blind spot")


def check_position(history: History, other_moves: Sequence[int], rng: random.Random) -> None:
    """`other_moves` come from elsewhere in the game, so most are not legal here."""
    game_type, state = history.game_type, history.state
    for seen in (history, *map(history.view, range(state.seat_count))):
        _check_files(seen)
        _check_words(seen, other_moves)
    legal = state.legal_moves()
    for move in rng.sample(legal, min(len(legal), 50)):
        _check_notation(game_type, state, move)
    if state.mover != CHANCE_MOVER:
        _check_choices(game_type, state)
    for text in NONSENSE:
        _check_refused(history, text)
    if state.mover >= 0:
        view = state.hide(state.mover)
        expect(game_type.blind_spot(view) is None, "the mover's own view has no blind spot")
        numbers = game_type.action_numbers(view, legal)
        expect(len(set(numbers)) == len(numbers) == len(legal), "each legal action has a number of its own")
        space = game_type.action_space(history.states[0])
        expect(0 <= min(numbers) <= max(numbers) < space, "action numbers are below `action_space`")


def _check_notation(game_type: GameType, state: State, move: int) -> None:
    text = game_type.notation(move)
    expect(text and set(text).isdisjoint(",:#\n"), f"{text!r} has no comma, colon or #, which a file keeps for itself")
    expect(list(game_type.parse_move(state, tidy(text))) == [move], f"{text!r} reads back as the same move")


def _check_choices(game_type: GameType, state: State) -> None:
    said = [game_type.plan_words([state], [move]) for move in state.legal_moves()]
    expect(all(map(_is_text, said)) and len(set(said)) == len(said), "each legal action or draw has words of its own")


def _check_files(history: History) -> None:
    for read in (read_any_file, read_history):
        replayed = read(history.record())
        expect(replayed.states == history.states, "a record, whole or as one seat saw it, replays to the same states")
        expect(read(history.position()).state == history.state, "a position reads back as the same state")


def _check_words(history: History, other_moves: Sequence[int]) -> None:
    game_type, state = history.game_type, history.state
    expect(_is_text(game_type.picture(state)), "a state has a picture")
    events = history.events()
    expect(all(map(_is_text, events)) and (events or not history.moves), "moves have events, each a sentence")
    totals = [sum(parts.values()) for parts in game_type.score_parts(state)]
    expect(totals == state.standing()[0], "each seat's `score_parts` add up to its score")
    for move in other_moves if state.mover != NO_MOVER else ():
        if state.after(move) is None:
            expect(_is_text(game_type.refusal(state, move)), f"the illegal {game_type.notation(move)!r} has a refusal")


def _check_refused(history: History, text: str) -> None:
    """Any error but a `ValueError` is the game's fault, and is left to rise."""
    try:
        history.copy().push(text)
    except ValueError:
        return
    expect(False, f"{text[:20]!r} is refused")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
