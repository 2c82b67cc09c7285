"""A state as a `DamaskPosition`.

Encoded messages merge when they are joined, and one parse is much quicker than setting each field. So each value of
each field is encoded once, as a message of its own, and a position is made by joining those.
"""

import functools
from collections.abc import Callable
from typing import Any, Final

from google.protobuf.message import Message

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import GUILD, Loom, Options, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.damask import options as defaults
from damask_ai.games.damask import pieces
from damask_ai.games.damask.messages.pieces import DAMASKS, enum_of, enums_of
from damask_ai.v1 import damask_pb2 as pb

KEPT_VALUES = 512


def _encoder(kind: type[Message], field: str, convert: Callable[[Any], Any] = int) -> Callable[[Any], bytes]:
    """For the field's value, or for one item if it is a list."""
    is_list = kind.DESCRIPTOR.fields_by_name[field].is_repeated

    @functools.lru_cache(maxsize=KEPT_VALUES)
    def encode(value: Any) -> bytes:
        return kind(**{field: [convert(value)] if is_list else convert(value)}).SerializeToString()

    return encode


def _damask_message(damask: int | None) -> pb.Damask:
    return pb.Damask() if damask is None else DAMASKS[damask]


def _fashion_message(pair: tuple[int | None, int | None]) -> pb.Fashion:
    return pb.Fashion(colour=enum_of(pair[0]), pattern=enum_of(pair[1]))


def _loom_message(loom: Loom) -> pb.Loom:
    return pb.Loom(damask=DAMASKS[loom.damask], cubes=enums_of(pieces.cubes_on(loom)))


def _options_message(options: Options) -> pb.DamaskOptions:
    return pb.DamaskOptions(
        players=options.players,
        seasons=options.seasons,
        spokes=options.spokes,
        passes=options.passes,
        deck=None if options.deck == defaults.STANDARD_DECK else [DAMASKS[damask] for damask in sorted(options.deck)],
        favour_mix=None if options.favour_mix == defaults.STANDARD_MIX else enums_of(options.favour_mix),
    )


_options: Final = _encoder(pb.DamaskPosition, "options", _options_message)
_phase: Final = _encoder(pb.DamaskPosition, "phase", enum_of)
_fashion: Final = _encoder(pb.DamaskPosition, "fashion", _fashion_message)
_wheel: Final = _encoder(pb.DamaskPosition, "wheel", enum_of)
_supply: Final = _encoder(pb.DamaskPosition, "supply", _damask_message)
_damask_discards: Final = _encoder(pb.DamaskPosition, "damask_discards", _damask_message)
_favour_discards: Final = _encoder(pb.DamaskPosition, "favour_discards", enum_of)
_overstock: Final = _encoder(pb.DamaskSeat, "overstock", enum_of)
_looms: Final = _encoder(pb.DamaskSeat, "looms", _loom_message)
_favours: Final = _encoder(pb.DamaskSeat, "favours", enum_of)
_mounted: Final = _encoder(pb.DamaskSeat, "mounted", _damask_message)


def write_position(state: State, message: pb.DamaskPosition) -> None:
    position = rules.unpack(state.data)
    parts = (
        _options(position.options),
        _phase(position.phase),
        *map(_fashion, position.fashion),
        *map(_wheel, position.wheel),
        *map(_supply, position.supply),
        *map(_damask_discards, position.damask_discards),
        *map(_favour_discards, position.favour_discards),
    )
    message.MergeFromString(b"".join(parts))
    message.season, message.to_spoke, message.to_tax = position.season, position.to_spoke, position.to_tax
    if position.turn == GUILD:
        message.guild_turn = True
    else:
        message.turn = position.turn + 1
    if position.offer is not None:
        message.offer.CopyFrom(DAMASKS[position.offer])
    if position.phase == rules.Phase.TAX:
        message.taxing, message.reliefs = position.taxing + 1, position.reliefs
    for seat in position.seats:
        message.seats.add(coins=seat.coins, due=seat.due).MergeFromString(_holdings(seat))
    if position.guild:
        message.target = pieces.SOLO_TARGET
        message.guild.SetInParent()
        message.guild.MergeFromString(_holdings(position.guild))


def _holdings(seat: Seat) -> bytes:
    cubes, looms = map(_overstock, seat.overstock), map(_looms, seat.looms)
    return b"".join((*cubes, *looms, *map(_favours, seat.favours), *map(_mounted, seat.mounted)))
