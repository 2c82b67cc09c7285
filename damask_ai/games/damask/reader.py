"""Reads the keys of a Damask file into a position that is known to be possible."""

from collections.abc import Callable, Mapping, Sequence

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.damask.position import GUILD, Loom, Options, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.games.damask import pieces
from damask_ai.games.damask.blocks import Blocks
from damask_ai.games.damask.options import Value, parse_damasks, parse_list, read_options
from damask_ai.games.damask.possibility import check_possible
from damask_ai.games.gamefile import Entry

GUILD_PHASES = (Phase.START, Phase.GIVING, Phase.REFILL, Phase.TAX, Phase.OVER)
Fashion = list[tuple[int | None, int | None]]


def read_position(entries: Sequence[Entry]) -> Position:
    blocks = Blocks(entries)
    table = blocks.table
    options = read_options(table)
    phase = _read_phase(blocks, options)
    turn = _read_turn(table.get("turn"), options, phase)
    _check_blocks(blocks, options)
    position = Position(
        options=options,
        phase=phase,
        fashion=_read_fashion(table.get("fashion"), options, phase),
        season=_read_season(blocks, options, phase),
        to_spoke=_read_to_spoke(table, options, phase),
        to_tax=_read_to_tax(table, options, phase),
        wheel=_list(table, "wheel", pieces.parse_cubes),
        supply=_read_supply(table.get("supply"), options, phase),
        turn=turn,
        damask_discards=_list(table, "damask-discards", parse_damasks),
        favour_discards=_list(table, "favour-discards", pieces.parse_favours),
        offer=_read_offer(table),
        taxing=_number(table, "taxing", 1, options.players, max(turn, 0) + 1) - 1,
        reliefs=_number(table, "reliefs", 0, pieces.MAX_RELIEFS, 0),
        seats=[_read_seat(blocks.seats.get(seat, {})) for seat in range(options.players)],
        guild=_read_seat(blocks.seats.get(GUILD, {})) if options.players == 1 else None,
    )
    check_possible(position, blocks)
    return position


def _number(block: Mapping[str, Entry], key: str, low: int, high: int, default: int, when: str = "") -> int:
    return block[key].number(low, high, when) if key in block else default


def _list(block: Mapping[str, Entry], key: str, parse: Callable[[list[str]], list[Value]]) -> list[Value]:
    return parse_list(block[key], parse) if key in block else []


def _read_phase(blocks: Blocks, options: Options) -> Phase:
    table = blocks.table
    phase = Phase.START if "wheel" in table else Phase.SETUP
    if entry := table.get("phase"):
        if entry.value not in pieces.PHASES:
            raise entry.error(unknown("phase", entry.value, pieces.PHASES))
        phase = Phase(pieces.PHASES.index(entry.value))
        if phase in (Phase.OPENING, Phase.GIVING) and options.players > 1:
            raise entry.error(f"only the solo game has the phase {entry.value}")
        if phase == Phase.DRAFT and options.players == 1:
            raise entry.error("the solo game has no draft")
    for key in ("fashion", "wheel", "supply"):
        if key not in table and phase != Phase.SETUP:
            raise blocks.error(key, "the key is missing, and every phase but setup needs it")
    for key, only in (("offer", Phase.OPENING), ("taxing", Phase.TAX), ("reliefs", Phase.TAX)):
        if key in table and phase != only:
            raise table[key].error(f"the key belongs only in the phase {pieces.PHASES[only]}")
    return phase


def _read_turn(entry: Entry | None, options: Options, phase: Phase) -> int:
    if entry is None:
        return GUILD if phase == Phase.GIVING else 0
    if entry.value != "guild":
        if phase == Phase.GIVING:
            raise entry.error("the phase give is always the Guild's turn")
        return entry.number(1, options.players) - 1
    if options.players > 1:
        raise entry.error("only the solo game has a Guild")
    if phase not in GUILD_PHASES:
        raise entry.error(f"the Guild has no turn in the phase {pieces.PHASES[phase]}")
    return GUILD


def _check_blocks(blocks: Blocks, options: Options) -> None:
    for seat, block in blocks.seats.items():
        if seat == GUILD and options.players > 1:
            raise block["seat"].error("only the solo game has a Guild")
        for key, entry in block.items():
            if seat == GUILD and key not in ("seat", "looms", "mounted"):
                raise entry.error("the Guild has only looms and mounted")
        if seat >= options.players:
            raise block["seat"].error(f"got {seat + 1}, but players is {options.players}")


def _read_season(blocks: Blocks, options: Options, phase: Phase) -> int:
    season = _number(blocks.table, "season", 1, options.seasons, 1)
    if phase == Phase.OVER and season != options.seasons:
        raise blocks.error("season", f"a game is over only in its last season, which is {options.seasons}")
    return season


def _read_to_spoke(table: Mapping[str, Entry], options: Options, phase: Phase) -> int:
    low = 1 - pieces.LONGEST_RUN if phase in (Phase.SECOND, Phase.EXTRA) else 1
    return _number(table, "to-spoke", low, options.spokes, options.spokes, _in_phase(phase))


def _read_to_tax(table: Mapping[str, Entry], options: Options, phase: Phase) -> int:
    high = 0 if phase in (Phase.TAX, Phase.OVER) else options.passes
    low = 0 if phase >= Phase.REFILL else 1
    return _number(table, "to-tax", low, high, high, _in_phase(phase))


def _in_phase(phase: Phase) -> str:
    return f" in the phase {pieces.PHASES[phase]}"


def _read_fashion(entry: Entry | None, options: Options, phase: Phase) -> Fashion:
    if entry is None or (phase == Phase.SETUP and not entry.items()):
        return [(None, None)] * options.seasons
    fashion = [parse_list(Entry(entry.key, pair, entry.where), _parse_fashion_pair) for pair in entry.items()]
    if len(fashion) != options.seasons:
        raise entry.error(f"got {len(fashion)} pairs, but the game has {options.seasons} seasons")
    if phase != Phase.SETUP and any(None in pair for pair in fashion):
        raise entry.error("each season needs a colour and a pattern, as in `K shield, Y fleur`")
    return fashion


def _parse_fashion_pair(words: list[str]) -> tuple[int | None, int | None]:
    tiles = pieces.parse_favours(word for word in words if word != "-")
    colours = [tile for tile in tiles if tile < pieces.FIRST_PATTERN]
    patterns = [tile - pieces.FIRST_PATTERN for tile in tiles if tile >= pieces.FIRST_PATTERN]
    if len(colours) > 1 or len(patterns) > 1 or len(words) > 2:
        raise ValueError(f"{quote(' '.join(words))} is not one colour and one pattern; put commas between seasons")
    return (colours[0] if colours else None, patterns[0] if patterns else None)


def _read_supply(entry: Entry | None, options: Options, phase: Phase) -> list[int | None]:
    slots = pieces.slot_count(options.players)
    supply = parse_list(entry, _parse_slots) if entry else []
    if entry is None or (phase == Phase.SETUP and not supply):
        return [None] * slots
    if len(supply) != slots:
        raise entry.error(f"got {len(supply)} slots, but there are {slots}; write - for each empty one")
    return supply


def _parse_slots(words: list[str]) -> list[int | None]:
    return [None if word == "-" else pieces.parse_damask(word) for word in words]


def _read_offer(table: Mapping[str, Entry]) -> int | None:
    offers = _list(table, "offer", parse_damasks)
    if len(offers) > 1:
        raise table["offer"].error("one damask is offered at a time")
    return offers[0] if offers else None


def _read_seat(block: Mapping[str, Entry]) -> Seat:
    return Seat(
        coins=_number(block, "coins", 0, pieces.MAX_COINS, Seat().coins),
        due=_number(block, "due", 0, pieces.MAX_DUE, 0),
        overstock=_list(block, "overstock", pieces.parse_cubes),
        looms=_list(block, "looms", _parse_looms),
        favours=_list(block, "favours", _parse_hand),
        mounted=_list(block, "mounted", parse_damasks),
    )


def _parse_hand(words: list[str]) -> list[int]:
    return pieces.parse_favours(words, hidden=True)


def _parse_looms(words: list[str]) -> list[Loom]:
    named: list[tuple[int, list[int]]] = []
    for word in words:
        if not named or "-" in word.strip("-"):
            named.append((pieces.parse_damask(word), []))
        elif word != "-":
            named[-1][1].extend(pieces.parse_cubes([word]))
    return [loom_with(damask, cubes) for damask, cubes in named]


def loom_with(number: int, cubes: list[int]) -> Loom:
    damask = pieces.DAMASKS[number]
    loom = Loom(number, cubes.count(damask.first), cubes.count(damask.second))
    if loom.first > pieces.FIRST_NEEDED or loom.second > pieces.SECOND_NEEDED or loom.first + loom.second < len(cubes):
        room = pieces.cubes_text(pieces.cubes_lacking(Loom(number)))
        raise ValueError(
            f"{quote(pieces.cubes_text(cubes))} does not fit {pieces.DAMASK_NAMES[number]}, which takes {room}"
        )
    return loom
