"""Writes a state as an `AsaraPosition`.

Every reply has one, and a turn changes little of it. Its parts are therefore kept as bytes, each a position with only
that part set: protobuf reads such bytes, joined, as the whole.
"""

import functools
from typing import Any, Final

from damask_ai.fastcore.asara import rules
from damask_ai.fastcore.asara.position import Options, Position, Visitor
from damask_ai.fastcore.asara.rules import Area, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.asara import pieces
from damask_ai.games.asara.messages.pieces import SECTIONS
from damask_ai.games.asara.writer import viewer_number
from damask_ai.v1 import asara_pb2 as pb

_CONTESTS: Final = pieces.SCORE_PARTS[1:-1]
_KEPT_PARTS: Final = 2048


def write_position(state: State, message: pb.AsaraPosition) -> None:
    position, scores = rules.unpack(state.data), rules.scores_in_parts(state.data)
    options = position.options
    parts = [_setting(options), _progress(position)]
    for area, spaces in enumerate(position.spaces):
        goods = (tuple(position.markets[area]), tuple(position.piles[area])) if area < Area.CIRCLE else ((), ())
        parts.append(_area(options, area, position.colours[area], tuple(spaces), *goods))
    parts.append(_coffer(position.in_coffer))
    parts += map(_unseen, range(rules.UNKNOWN_BUYER), position.unseen)
    parts.append(_contests(options.tallest_points, tuple(zip(*scores, strict=True))[1:-1]))
    message.MergeFromString(b"".join(parts))
    for index, seat in enumerate(position.seats):
        fields: dict[str, Any] = {
            "hand": [buyer + 1 for buyer in seat.hand],
            "face_down": [buyer + 1 for buyer in seat.face_down],
            "lacks": [buyer + 1 for buyer in seat.lacks],
            "yearly_prestige": pieces.yearly_prestige(position, index),
        }
        written = message.seats.add(coins=seat.coins, prestige=seat.prestige, score=sum(scores[index]), **fields)
        written.MergeFromString(_holdings(tuple(seat.stock), *(tuple(tower.sections) for tower in seat.towers)))


def _part(**fields: Any) -> bytes:
    return pb.AsaraPosition(**fields).SerializeToString()


def _sections(codes: tuple[int, ...]) -> list[pb.AsaraSection]:
    return [SECTIONS[code] for code in codes]


@functools.lru_cache(maxsize=64)
def _setting(options: Options) -> bytes:
    facts = {
        "prices": [{"colour": colour, "coins": coins} for colour, coins in enumerate(rules.SECTION_PRICES, 1)],
        "year_count": pieces.YEARS,
        "hand_size": pieces.full_hand(options.players),
        "buyers_per_colour": rules.BUYERS_OF_A_COLOUR,
        "yearly_coins": pieces.YEARLY_COINS,
        "coffer_coins": pieces.COFFER_COINS,
        "coins_per_point": rules.COINS_FOR_A_POINT,
    }
    return _part(options=options._asdict(), facts=facts)


def _progress(position: Position) -> bytes:
    return _part(
        viewer=viewer_number(position),
        year=position.year + 1,
        phase=position.phase + 1,
        turn=None if position.phase == Phase.OVER else position.turn + 1,
        patron=position.patron + 1,
        choosing=position.area + 1 if position.phase == Phase.CHOOSING else None,
        sent_pair=position.sent_pair,
        to_build=position.to_build,
    )


@functools.lru_cache(maxsize=_KEPT_PARTS)
def _area(
    options: Options,
    area: int,
    colour: int | None,
    visitors: tuple[Visitor | None, ...],
    shown: tuple[int, ...],
    pile: tuple[int, ...],
) -> bytes:
    sum_field = "payout" if area == Area.BANK else "cost"
    spaces = [
        {sum_field: coins, "seat": visitor.seat + 1, "pair": visitor.is_pair} if visitor else {sum_field: coins}
        for visitor, coins in zip(visitors, pieces.space_sums(options, area), strict=True)
    ]
    fields = {"kind": area + 1, "colour": None if colour is None else colour + 1, "spaces": spaces}
    return _part(areas=[{**fields, "sections": _sections(shown), "pile": _sections(pile)}])


@functools.cache
def _coffer(buyer_count: int) -> bytes:
    return _part(areas=[{"kind": Area.COFFER + 1, "buyer_count": buyer_count}])


@functools.cache
def _unseen(colour: int, count: int) -> bytes:
    return _part(unseen_buyers=[{"buyer": colour + 1, "count": count}])


@functools.lru_cache(maxsize=_KEPT_PARTS)
def _contests(tallest_prizes: tuple[int, ...], points: tuple[tuple[int, ...], ...]) -> bytes:
    prizes = (*rules.COLOUR_PRIZES, tallest_prizes, rules.MOST_TOWERS_PRIZES)
    colours = {name: colour for colour, name in enumerate(pieces.COLOURS, 1)}
    return _part(
        contests=[
            {"name": name, "colour": colours.get(name), "first_prize": first, "second_prize": second, "points": won}
            for name, (first, second), won in zip(_CONTESTS, prizes, points, strict=True)
        ]
    )


@functools.lru_cache(maxsize=_KEPT_PARTS)
def _holdings(stock: tuple[int, ...], *towers: tuple[int, ...]) -> bytes:
    """Part of an `AsaraSeat`."""
    built = [pb.AsaraTower(sections=_sections(tower)) for tower in towers]
    return pb.AsaraSeat(stock=_sections(stock), towers=built).SerializeToString()
