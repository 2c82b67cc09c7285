"""Reads a `ShamashPosition`: its options as a game file's keys, and its moves through the rules."""

from collections.abc import Iterator, Sequence

from damask_ai.errors import IllegalActionError, PositionError
from damask_ai.fastcore.shamash.position import Card
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import Entry
from damask_ai.games.history import History
from damask_ai.games.recorded import VIEWER
from damask_ai.games.shamash import options
from damask_ai.games.shamash.cards import LARGEST_TARGET, MEASURES, MOST_CANDLES, MOST_POINTS, RELATIONS, write_cards
from damask_ai.games.shamash.messages.actions import action_text
from damask_ai.v1 import shamash_pb2 as pb


def read_position(game: GameType, message: pb.ShamashPosition, where: str) -> History:
    entries = list(_option_entries(message.options, f"{where}.options"))
    if message.HasField("viewer"):
        entries.append(Entry(VIEWER, str(message.viewer), f"{where}.viewer"))
    history = History(game, game.read_position(entries))
    for index, action in enumerate(message.moves):
        text = action_text(action, f"{where}.moves[{index}]")
        try:
            history.push(text)
        except IllegalActionError as reason:
            raise IllegalActionError(f"{where}.moves[{index}]: {reason}") from None
    return history


def _option_entries(given: pb.ShamashOptions, where: str) -> Iterator[Entry]:
    if given.cards:
        options.CARDS.check_length(Entry(options.CARDS.name, "", f"{where}.cards"), len(given.cards))
        cards = [_card(card, f"{where}.cards[{index}]") for index, card in enumerate(given.cards)]
        yield Entry(options.CARDS.name, write_cards(cards), f"{where}.cards")
    yield Entry(options.SHAMASH_CARD.name, options.SHAMASH_CARD.choices[given.last_played_pays], where)
    yield Entry(options.SWAP_FACING.name, options.SWAP_FACING.choices[given.swap_keeps_facing], where)
    if given.HasField("shamash_needs_eight"):
        yield Entry(options.NEEDS_EIGHT.name, "on" if given.shamash_needs_eight else "off", where)
    if given.HasField("lighting_first"):
        yield Entry(options.LIGHTING_FIRST.name, str(given.lighting_first), f"{where}.lighting_first")


def _card(card: pb.ShamashCard, where: str) -> Card:
    def number(value: int, field: str, low: int, high: int) -> int:
        return Entry(field, str(value), f"{where}.{field}").number(low, high)

    def member(value: int, field: str, names: Sequence[str]) -> int:
        if not 1 <= value <= len(names):
            raise PositionError(f"{where}.objective.{field}: it must be one of the enum's values, and not unspecified")
        return value - 1

    points = {name: f"{name}_points" for name in ("lit", "hand", "shamash", "handle")}
    return Card(
        candles=number(card.candles, "candles", 0, MOST_CANDLES),
        measure=member(card.objective.measure, "measure", MEASURES),
        relation=member(card.objective.relation, "relation", RELATIONS),
        target=number(card.objective.target, "objective.target", -LARGEST_TARGET, LARGEST_TARGET),
        **{name: number(getattr(card, field), field, 0, MOST_POINTS) for name, field in points.items()},
    )
