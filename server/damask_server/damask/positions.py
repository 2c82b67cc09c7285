"""`DamaskPosition`, both ways."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from damask_ai.errors import PositionError
from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import GUILD, Options, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.damask import GAME as GAME
from damask_ai.games.damask import options as defaults
from damask_ai.games.damask import pieces
from damask_ai.games.gamefile import Entry
from damask_ai.v1 import damask_pb2 as pb
from damask_server.damask.pieces import (
    DAMASKS,
    NO_DAMASK,
    Item,
    colour_text,
    damask_text,
    enum_of,
    enum_text,
    enums_of,
    fashion_text,
    favour_text,
    list_text,
)
from damask_server.damask.written import WrittenPositions

MOST_SEATS: Final = defaults.PLAYERS.bounds[1]

_written: Final = WrittenPositions()


def read_position(message: pb.DamaskPosition, where: str) -> State:
    return _written.recall(message) or read_afresh(message, where)


def read_afresh(message: pb.DamaskPosition, where: str) -> State:
    try:
        return GAME.read_position([*_table_entries(message, where), *_block_entries(message, where)])
    except PositionError as reason:
        # A fault in a key that was left out has no entry to blame.
        raise reason if str(reason).startswith(where) else PositionError(f"{where}: {reason}") from None


def _entry(field: str, value: object, where: str) -> Entry:
    return Entry(field.replace("_", "-"), str(value), f"{where}.{field}")


def _numbers(
    message: pb.DamaskPosition | pb.DamaskOptions | pb.DamaskSeat, where: str, *fields: str
) -> Iterator[Entry]:
    for field, value in message.ListFields():
        if field.name in fields:
            yield _entry(field.name, value, where)


def _list(field: str, items: Sequence[Item], where: str, text: Callable[[Item, str], str]) -> Iterator[Entry]:
    if items:
        yield _entry(field, list_text(items, f"{where}.{field}", text), where)


def _table_entries(message: pb.DamaskPosition, where: str) -> Iterator[Entry]:
    options, in_options = message.options, f"{where}.options"
    if len(message.seats) > MOST_SEATS:
        raise PositionError(f"{where}.seats: got {len(message.seats):,}, at most {MOST_SEATS} allowed")
    if message.seats and not options.HasField("players"):
        yield Entry("players", str(len(message.seats)), f"{where}.seats")
    yield from _numbers(options, in_options, "players", "seasons", "spokes", "passes")
    yield from _list("deck", options.deck, in_options, damask_text)
    yield from _list("favour_mix", options.favour_mix, in_options, favour_text)
    if message.phase:
        yield _entry("phase", enum_text(message.phase, f"{where}.phase", pieces.PHASES, "phase"), where)
    if message.phase or message.wheel:
        yield _entry("wheel", list_text(message.wheel, f"{where}.wheel", colour_text), where)
    yield _entry("fashion", list_text(message.fashion, f"{where}.fashion", fashion_text), where)
    yield _entry("supply", list_text(message.supply, f"{where}.supply", _slot_text), where)
    yield from _numbers(message, where, "season", "to_spoke", "to_tax", "turn", "taxing", "reliefs")
    if message.guild_turn:
        yield Entry("turn", "guild", f"{where}.guild_turn")
    yield from _list("damask_discards", message.damask_discards, where, damask_text)
    yield from _list("favour_discards", message.favour_discards, where, favour_text)
    if message.HasField("offer"):
        yield _entry("offer", damask_text(message.offer, f"{where}.offer"), where)


def _block_entries(message: pb.DamaskPosition, where: str) -> Iterator[Entry]:
    blocks = [(str(index + 1), seat, f"{where}.seats[{index}]") for index, seat in enumerate(message.seats)]
    if message.HasField("guild"):
        blocks.append(("guild", message.guild, f"{where}.guild"))
    for name, seat, in_seat in blocks:
        yield Entry("seat", name, in_seat)
        yield from _numbers(seat, in_seat, "coins", "due")
        yield from _list("overstock", seat.overstock, in_seat, colour_text)
        yield from _list("looms", seat.looms, in_seat, _loom_text)
        yield from _list("favours", seat.favours, in_seat, favour_text)
        yield from _list("mounted", seat.mounted, in_seat, damask_text)


def _slot_text(damask: pb.Damask, where: str) -> str:
    return damask_text(damask, where) if damask.first or damask.second or damask.pattern else "-"


def _loom_text(loom: pb.Loom, where: str) -> str:
    return f"{damask_text(loom.damask, f'{where}.damask')} {list_text(loom.cubes, f'{where}.cubes', colour_text)}"


def write_position(state: State, message: pb.DamaskPosition) -> None:
    position = rules.unpack(state.data)
    _write_options(position.options, message.options)
    message.phase = enum_of(position.phase)
    for colour, pattern in position.fashion:
        message.fashion.add(colour=enum_of(colour), pattern=enum_of(pattern))
    message.season, message.to_spoke, message.to_tax = position.season, position.to_spoke, position.to_tax
    message.wheel.extend(enums_of(position.wheel))
    message.supply.extend([NO_DAMASK if damask is None else DAMASKS[damask] for damask in position.supply])
    if position.turn == GUILD:
        message.guild_turn = True
    else:
        message.turn = position.turn + 1
    message.damask_discards.extend([DAMASKS[damask] for damask in position.damask_discards])
    message.favour_discards.extend(enums_of(position.favour_discards))
    if position.offer is not None:
        message.offer.CopyFrom(DAMASKS[position.offer])
    if position.phase == rules.Phase.TAX:
        message.taxing, message.reliefs = position.taxing + 1, position.reliefs
    for seat in position.seats:
        _write_seat(seat, message.seats.add(coins=seat.coins, due=seat.due))
    if position.guild:
        message.guild.SetInParent()
        _write_seat(position.guild, message.guild)
    _written.keep(message, state)


def _write_options(options: Options, message: pb.DamaskOptions) -> None:
    message.players, message.seasons = options.players, options.seasons
    message.spokes, message.passes = options.spokes, options.passes
    if options.deck != defaults.STANDARD_DECK:
        message.deck.extend([DAMASKS[damask] for damask in sorted(options.deck)])
    if options.favour_mix != defaults.STANDARD_MIX:
        message.favour_mix.extend(enums_of(options.favour_mix))


def _write_seat(seat: Seat, message: pb.DamaskSeat) -> None:
    message.overstock.extend(enums_of(seat.overstock))
    for loom in seat.looms:
        message.looms.add(damask=DAMASKS[loom.damask], cubes=enums_of(pieces.cubes_on(loom)))
    message.favours.extend(enums_of(seat.favours))
    message.mounted.extend([DAMASKS[damask] for damask in seat.mounted])
