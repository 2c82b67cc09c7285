"""The moves of a record as this program writes them, and a quick way back from exactly that form.

A server is sent the whole record with every call, so both directions cost little more than a lookup for each move.
"""
cimport cython

from damask_ai.fastcore.game cimport CHANCE, MAX_SEATS
from damask_ai.fastcore.state cimport State

import functools

from damask_ai.games.gamefile import CHANCE_MARK, tidy

cdef enum:
    LINE_WIDTH = 100
    KEPT_NOTATIONS = 4096

cdef dict MARKS = {CHANCE: CHANCE_MARK} | {seat: str(seat + 1) for seat in range(MAX_SEATS)}
MOVERS_BY_MARK = {mark: mover for mover, mark in MARKS.items()}


# One game's notation by move, and the reverse, for the legal moves that were met lately.
@cython.final
cdef class Notations:
    cdef object game_type
    cdef dict texts, moves

    def __cinit__(self, game_type):
        self.game_type, self.texts, self.moves = game_type, {}, {}

    cdef str text_of(self, move):
        text = self.texts.get(move)
        if text is None:
            if len(self.texts) >= KEPT_NOTATIONS:
                self.texts, self.moves = {}, {}
            text = self.texts[move] = self.game_type.notation(move)
            self.moves[text] = move
        return text

    # None unless a move is written exactly so.
    cdef object move_of(self, State state, str text):
        move = self.moves.get(text)
        if move is not None:
            return move
        try:
            (move,) = self.game_type.parse_move(state, tidy(text))
        except ValueError:
            return None
        return move if state.after(move) is not None and self.text_of(move) == text else None


cdef object notations_of = functools.cache(Notations)


def write_moves(game_type, list states not None, list moves not None):
    cdef Notations notations = notations_of(game_type)
    cdef State state
    cdef list parts = []
    cdef int mover, last_mover = 0
    cdef Py_ssize_t width = 0
    for state, move in zip(states, moves):
        text, mover = notations.text_of(move), state.rules.mover(state.raw())
        if parts and mover == last_mover and not state.turn_ended and width + len(text) < LINE_WIDTH:
            start = ", "
            width += len(start)
        else:
            if parts:
                parts.append("\n")
            start, last_mover = f"{MARKS[mover]}: ", mover
            width = len(start)
        parts.append(start)
        parts.append(text)
        width += len(text)
    parts.append("\n")
    return "".join(parts)


def replay_written(game_type, State state not None, str written not None):
    cdef Notations notations = notations_of(game_type)
    cdef list states = [state], moves = []
    cdef str line, texts
    for line in written.removesuffix("\n").split("\n"):
        mark, _, texts = line.partition(": ")
        mover = MOVERS_BY_MARK.get(mark)
        for text in texts.split(", "):
            if mover != state.rules.mover(state.raw()) or (move := notations.move_of(state, text)) is None:
                return None
            state = state.after(move)
            if state is None:
                return None
            states.append(state)
            moves.append(move)
    return states, moves
