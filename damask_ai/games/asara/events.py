"""What moves did, in sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Move, Position
from damask_ai.fastcore.asara.rules import NO_SECOND_BUYER, UNKNOWN_BUYER, Kind, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.pieces import BUYERS, COLOURS, PLACES, SECTIONS
from damask_ai.games.asara.words import deed
from damask_ai.games.wording import capitalised, counted, listed, result_words


def events(states: Sequence[State], moves: Sequence[int]) -> Iterator[str]:
    steps = [(index, rules.decode(code)) for index, code in enumerate(moves)]
    for (kind, owner), run in groupby(steps, lambda step: _subject(states[step[0]], step[1])):
        if kind == Kind.SECTION:
            sections = [SECTIONS[move.first] for _, move in run]
            names = [COLOURS[each.colour] + " with gold" * each.is_gold for each in sections]
            yield f"{capitalised(PLACES[owner])} gets {counted(len(names), 'section')}: {listed(names)}."
        elif kind == Kind.BUYER:
            buyers = sorted(move.first for _, move in run)
            dealt = counted(len(buyers), "buyer") if UNKNOWN_BUYER in buyers else pieces.letters(buyers)
            yield f"Seat {owner + 1} is dealt {dealt}."
        else:
            for index, move in run:
                yield from _action(states[index], move, states[index + 1])


def _subject(state: State, move: Move) -> tuple[int, int]:
    """Draws for one market or one hand are told together."""
    if move.kind == Kind.SECTION:
        return move.kind, SECTIONS[move.first].shape
    return move.kind, pieces.receiver(rules.unpack(state.data)) if move.kind == Kind.BUYER else 0


def _action(state: State, move: Move, following: State) -> Iterator[str]:
    before, after = rules.unpack(state.data), rules.unpack(following.data)
    verb, rest = deed(before, move)
    if move.kind == Kind.BUILD:
        rest += f", for {move.first} prestige"
    if move.kind == Kind.SEND and move.third != NO_SECOND_BUYER and not before.options.free_pairs:
        rest += f", and so has no {BUYERS[before.colours[move.first] or 0]}"
    yield f"Seat {before.turn + 1} {verb}s {rest}."
    if after.phase in (Phase.DEALING, Phase.OVER):
        yield f"Year {before.year + 1} ends: {listed(list(_yearly_counts(after)))}."
    if after.phase == Phase.DEALING:
        income = f"each seat gets {pieces.YEARLY_COINS} coins"
        yield f"Year {after.year + 1} begins: {income}, and seat {after.patron + 1} starts."
    if after.phase == Phase.OVER:
        for seat, (prestige, *prizes, coins) in enumerate(rules.scores_in_parts(following.data), 1):
            yield f"Seat {seat} has {prestige} prestige, and adds {sum(prizes)} in prizes and {coins} for its coins."
        yield f"The game is over: {result_words(following)}."


def _yearly_counts(position: Position) -> Iterator[str]:
    for index, seat in enumerate(position.seats):
        gold = sum(map(pieces.gold_in, seat.towers))
        yield f"seat {index + 1} gains {len(seat.towers) + gold + (index == position.patron)} prestige"
