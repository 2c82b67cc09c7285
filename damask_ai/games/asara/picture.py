"""A position as text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Position, Visitor
from damask_ai.fastcore.asara.rules import Area, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.options import notice
from damask_ai.games.asara.pieces import AREAS, BUYERS, COLOURS, PLACES, SECTIONS, SHAPES, letters
from damask_ai.games.wording import counted, result_words

_LEGEND = "* is gold. A space shows the seat that took it, with + for a pair."


def headline(state: State, position: Position) -> str:
    who = f"seat {position.turn + 1}"
    doing = {
        Phase.DEALING: "dealing",
        Phase.SENDING: f"{who} to send a buyer",
        Phase.CHOOSING: f"{who} to choose at {PLACES[position.area]}",
        Phase.BUILDING: f"{who} to build {counted(position.to_build, 'section')}",
    }
    seen = ""
    if position.viewer is not None:
        viewer = "an onlooker" if position.viewer == rules.ONLOOKERS_VIEW else f"seat {position.viewer + 1}"
        seen = f", as {viewer} sees it"
    if position.phase == Phase.OVER:
        return f"Asara{seen}: the game is over, and {result_words(state)}."
    return f"Asara{seen}: year {position.year + 1} of {pieces.YEARS}, {doing[Phase(position.phase)]}."


def score_words(parts: Sequence[int]) -> str:
    named = zip(pieces.SCORE_PARTS, parts, strict=True)
    return ", ".join(f"{name.replace('_', ' ')} {points}" for name, points in named if points)


def picture(state: State) -> str:
    position = rules.unpack(state.data)
    prices = ", ".join(f"{colour} {price}" for colour, price in zip(COLOURS, rules.SECTION_PRICES, strict=True))
    lines = [headline(state, position), "", "area     colour  spaces", *_areas(position), f"Prices: {prices}.", _LEGEND]
    lines += notice(position.options)
    for index, parts in enumerate(rules.scores_in_parts(state.data)):
        lines += ["", *_seat(position, index, parts)]
    return "\n".join(line.rstrip() for line in lines)


def _areas(position: Position) -> Iterator[str]:
    for area, spaces in enumerate(position.spaces):
        colour = position.colours[area]
        row = " ".join(f"[{_visitor(each)}]" for each in spaces)
        if area < Area.CIRCLE:
            row = f"{row:19} {_colours(position.markets[area])}"
        elif area < Area.CALIPH:
            row = " ".join(f"{coins}[{_visitor(each)}]" for coins, each in pieces.priced_spaces(position, area).items())
        yield f"{AREAS[area]:8} {'-' if colour is None else BUYERS[colour]:7} {row}"
    yield f"{AREAS[Area.COFFER]:16} {counted(position.in_coffer, 'buyer')}"
    for shape, pile in zip(SHAPES, position.piles, strict=True):
        yield f"{f'{shape} pile':16} {_colours(pile)}"


def _visitor(visitor: Visitor | None) -> str:
    return f"{visitor.seat + 1}{'+' * visitor.is_pair}" if visitor else " "


def _colours(sections: Sequence[int], with_shape: bool = False) -> str:
    names = []
    for code, alike in groupby(sections):
        section, count = SECTIONS[code], len(list(alike))
        name = COLOURS[section.colour] + f"-{SHAPES[section.shape]}" * with_shape + "*" * section.is_gold
        names.append(f"{count} {name}" if count > 1 else name)
    return ", ".join(names) or "-"


def _seat(position: Position, index: int, parts: Sequence[int]) -> Iterator[str]:
    seat = position.seats[index]
    towers = [
        f"{number}: {COLOURS[tower.colour]} {len(tower.sections)}{'*' * pieces.gold_in(tower)}"
        for number, tower in enumerate(seat.towers, 1)
    ]
    patronage = ", the patronage" * (index == position.patron)
    yield f"Seat {index + 1}: {counted(seat.coins, 'coin')}{patronage}"
    yield f"  score   {sum(parts)}" + f" ({score_words(parts)})" * any(parts)
    yield (
        f"  hand    {letters(seat.hand) or '-'}"
        + f"; face down {letters(seat.face_down)}" * bool(seat.face_down)
        + f"; lacks {letters(seat.lacks)}" * bool(seat.lacks)
    )
    yield f"  stock   {_colours(sorted(seat.stock, key=lambda code: SECTIONS[code].colour), with_shape=True)}"
    yield f"  towers  {', '.join(towers) or '-'}"
