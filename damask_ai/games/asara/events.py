"""What moves did. `AsaraEvent` in asara.proto lists the kinds and their details, where an enum is its number plus 1."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Move, Position
from damask_ai.fastcore.asara.rules import NO_SECOND_BUYER, UNKNOWN_BUYER, Area, Kind, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.pieces import BUYERS, COLOURS, PLACES, SECTIONS
from damask_ai.games.asara.words import deed
from damask_ai.games.event import Event
from damask_ai.games.wording import capitalised, counted, listed, result_words

_KINDS: Final[dict[int, str]] = {
    Kind.SEND: "buyers_sent",
    Kind.BUY: "section_bought",
    Kind.CASH: "coins_taken",
    Kind.BRIBE: "bribe_paid",
    Kind.BUILD: "build_paid",
    Kind.FOUND: "tower_founded",
    Kind.ADD: "section_added",
}


def events(states: Sequence[State], moves: Sequence[int]) -> Iterator[Event]:
    steps = [(index, rules.decode(code)) for index, code in enumerate(moves)]
    for (kind, owner), run in groupby(steps, lambda step: _subject(states[step[0]], step[1])):
        if kind == Kind.SECTION:
            sections = [SECTIONS[move.first] for _, move in run]
            names = [COLOURS[each.colour] + " with gold" * each.is_gold for each in sections]
            words = f"{capitalised(PLACES[owner])} gets {counted(len(names), 'section')}: {listed(names)}."
            details = {"area": owner + 1, "sections": [each.fields for each in sections]}
            yield Event(words, "market_filled", details=details)
        elif kind == Kind.BUYER:
            buyers = sorted(move.first for _, move in run)
            dealt = counted(len(buyers), "buyer") if UNKNOWN_BUYER in buyers else pieces.letters(buyers)
            details = {"buyers": [buyer + 1 for buyer in buyers]}
            yield Event(f"Seat {owner + 1} is dealt {dealt}.", "buyers_dealt", owner, details=details)
        else:
            for index, move in run:
                before = rules.unpack(states[index].data)
                yield _action(before, move)
                if states[index + 1].mover < 0:
                    yield from _year_end(before.year, states[index + 1])


def _subject(state: State, move: Move) -> tuple[int, int]:
    """Draws for one market or one hand are told together."""
    if move.kind == Kind.SECTION:
        return move.kind, SECTIONS[move.first].shape
    return move.kind, pieces.receiver(rules.unpack(state.data)) if move.kind == Kind.BUYER else 0


def _action(before: Position, move: Move) -> Event:
    verb, rest = deed(before, move)
    details: dict[str, object] = {"coins": pieces.coins_gained(before, move)}
    prestige = None
    if move.kind == Kind.SEND:
        details |= _sending(move)
        if move.third != NO_SECOND_BUYER and not before.options.free_pairs:
            lacked = before.colours[move.first] or 0
            rest += f", and so has no {BUYERS[lacked]}"
            details["lacks"] = lacked + 1
    elif move.kind in (Kind.FOUND, Kind.ADD):
        tower, sections = pieces.built_by(before, move)
        details |= {"tower": tower + 1, "sections": [SECTIONS[code].fields for code in sections]}
        prestige = len(sections)
    else:
        details |= {"area": before.area + 1, "space_index": pieces.space_taken(before, move)}
        if move.kind == Kind.BUILD:
            rest += f", for {move.first} prestige"
            details["section_count"] = move.first
        elif move.kind != Kind.CASH:
            details["sections"] = [SECTIONS[move.first if move.kind == Kind.BUY else move.second].fields]
    return Event(f"Seat {before.turn + 1} {verb}s {rest}.", _KINDS[move.kind], before.turn, prestige, details)


def _sending(send: Move) -> dict[str, object]:
    return {
        "area": send.first + 1,
        "space_index": 0 if send.first == Area.CALIPH else None,
        "buyers": [buyer + 1 for buyer in pieces.buyers_sent(send)],
        "face_down": pieces.is_face_down(send),
    }


def _year_end(year: int, following: State) -> Iterator[Event]:
    after = rules.unpack(following.data)
    gains = [pieces.yearly_prestige(after, seat) for seat in range(len(after.seats))]
    counts = listed([f"seat {seat} gains {gain} prestige" for seat, gain in enumerate(gains, 1)])
    yield Event(f"Year {year + 1} ends: {counts}.", "year_ended", details={"year": year + 1, "prestige": gains})
    if after.phase == Phase.DEALING:
        income = f"each seat gets {pieces.YEARLY_COINS} coins"
        words = f"Year {after.year + 1} begins: {income}, and seat {after.patron + 1} starts."
        yield Event(words, "year_began", after.patron, details={"year": after.year + 1, "coins": pieces.YEARLY_COINS})
        return
    for seat, (prestige, *prizes, coins) in enumerate(rules.scores_in_parts(following.data)):
        words = f"Seat {seat + 1} has {prestige} prestige, and adds {sum(prizes)} in prizes and {coins} for its coins."
        yield Event(
            words, "seat_scored", seat, sum(prizes) + coins, {"prize_points": sum(prizes), "coin_points": coins}
        )
    winners = [seat for seat, share in enumerate(following.standing()[1], 1) if share]
    yield Event(f"The game is over: {result_words(following)}.", "game_over", details={"winners": winners})
