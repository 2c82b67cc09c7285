"""Reads a `DamaskPosition`. All but the usual ones become the keys of a game file, so that one reader checks both."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from damask_ai.errors import PositionError
from damask_ai.fastcore.state import State
from damask_ai.games.damask import GAME, pieces
from damask_ai.games.damask import options as defaults
from damask_ai.games.gamefile import Entry
from damask_ai.v1 import damask_pb2 as pb
from damask_server.handlers.damask.pieces import (
    Item,
    colour_text,
    damask_text,
    enum_text,
    fashion_text,
    favour_text,
    list_text,
)
from damask_server.handlers.damask.usual import read_usual
from damask_server.handlers.damask.writing import write_position

MOST_SEATS: Final = defaults.PLAYERS.bounds[1]


def read_position(message: pb.DamaskPosition, where: str) -> State:
    return read_usual(message) or read_any(message, where)


def is_position_of(state: State, message: pb.DamaskPosition, where: str) -> bool:
    """A client mostly sends back what it got, and that needs no reading."""
    written = pb.DamaskPosition()
    write_position(state, written)
    return written == message or read_position(message, where) == state


def read_any(message: pb.DamaskPosition, where: str) -> State:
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
