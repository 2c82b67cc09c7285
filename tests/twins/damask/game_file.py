"""Reads and writes clean game files. Typed forms, and most refusals, are left to the engine."""

from .conservation import conservation_faults, cubes_in_sight, damasks_in_sight, favours_in_sight
from .flow import settle
from .legal import mover
from .moves import apply
from .pieces import ALL_DAMASKS, STANDARD_DECK, STANDARD_FAVOURS, Loom, heap, without
from .state import CHANCE, GUILD, Options, new_state


def read(text):
    """The state that a file ends in."""
    keys, blocks, move_lines = _split(text)
    state = new_state(_read_options(keys))
    _read_table(state, keys)
    for name, block in blocks.items():
        _read_seat(state.guild if name == GUILD else state.seats[int(name)], block)
    if unknown := [key for block in (keys, *blocks.values()) for key in block]:
        raise ValueError(f"unknown keys: {unknown}")
    state.cube_bag = without(state.cube_bag, cubes_in_sight(state))
    state.damask_bag -= set(damasks_in_sight(state))
    state.unseen_favours = without(state.unseen_favours, favours_in_sight(state))
    if faults := conservation_faults(state):
        raise ValueError(f"impossible {faults}")
    settle(state)
    for line in move_lines:
        state = _play_line(state, line)
    return state


def write(state):
    blocks = [_option_keys(state.options) | _table_keys(state)]
    blocks += [_seat_keys(number, seat) for number, seat in state.seats.items()]
    if state.options.solo:
        guild = _seat_keys(GUILD, state.guild)
        blocks.append({key: guild[key] for key in ("seat", "looms", "mounted")})
    return "\n".join("".join(f"{key}: {value}\n" for key, value in block.items()) for block in blocks)


def write_moves(start, moves):
    """A position, and the moves made since."""
    return write(start) + "\nmoves:\n" + "".join(f"{move}\n" for move in moves)


def _split(text):
    lines = [line for raw in text.splitlines() if (line := raw.partition("#")[0].strip())]
    keys, blocks = {}, {}
    current = keys
    for index, line in enumerate(lines):
        key, _, value = (part.strip() for part in line.partition(":"))
        if key == "moves":
            return keys, blocks, [value, *lines[index + 1 :]]
        if key == "seat":
            current = blocks[value] = {}
        elif key in current:
            raise ValueError(f"repeated key: {key}")
        else:
            current[key] = value
    return keys, blocks, []


def _items(value):
    return () if value in ("", "-") else tuple(item.strip() for item in value.split(","))


def _cubes(value):
    return () if value == "-" else tuple(value.replace(" ", ""))


def _read_options(keys):
    if (keys.pop("format", "1"), keys.pop("game", "damask")) != ("1", "damask"):
        raise ValueError("not a Damask file of format 1")
    players = int(keys.pop("players", 2))
    deck = keys.pop("deck", "")
    return Options(
        players=players,
        seasons=int(keys.pop("seasons", 3)),
        spokes=int(keys.pop("spokes", 13)),
        passes=int(keys.pop("passes", max(players, 2))),
        deck=ALL_DAMASKS if deck == "all" else frozenset(_items(deck)) or STANDARD_DECK,
        favour_mix=heap(_items(keys.pop("favour-mix", ""))) or STANDARD_FAVOURS,
    )


def _read_table(state, keys):
    state.phase = keys.pop("phase", "start" if "wheel" in keys else "setup")
    pairs = [pair.split() for pair in _items(keys.pop("fashion", "-"))]
    state.fashion_colours = tuple(colour for colour, _ in pairs if colour != "-")
    state.fashion_patterns = tuple(pattern for _, pattern in pairs if pattern != "-")
    state.season = int(keys.pop("season", state.options.seasons if state.phase == "over" else 1))
    state.to_spoke = int(keys.pop("to-spoke", state.to_spoke))
    state.to_tax = int(keys.pop("to-tax", 0 if state.phase in ("tax", "over") else state.to_tax))
    state.wheel = _cubes(keys.pop("wheel", "-"))
    if slots := _items(keys.pop("supply", "-")):
        state.supply = tuple(None if slot == "-" else slot for slot in slots)
    turn = keys.pop("turn", GUILD if state.phase == "give" else 1)
    state.turn = GUILD if turn == GUILD else int(turn)
    state.damask_discards = frozenset(_items(keys.pop("damask-discards", "-")))
    state.favour_discards = heap(_items(keys.pop("favour-discards", "-")))
    if state.phase == "opening":
        state.offer = next(iter(_items(keys.pop("offer", "-"))), None)
    if state.phase == "tax":
        state.taxing = int(keys.pop("taxing", 1 if state.options.solo else state.turn))
        state.reliefs = int(keys.pop("reliefs", 0))


def _read_seat(seat, keys):
    seat.coins = int(keys.pop("coins", 3))
    seat.due = int(keys.pop("due", 0))
    seat.overstock = heap(_cubes(keys.pop("overstock", "-")))
    looms = [loom.partition(" ") for loom in _items(keys.pop("looms", "-"))]
    seat.looms = tuple(Loom(damask, heap(_cubes(cubes))) for damask, _, cubes in looms)
    seat.favours = heap(_items(keys.pop("favours", "-")))
    seat.mounted = _items(keys.pop("mounted", "-"))


def _play_line(state, line):
    label, _, moves = line.rpartition(":")
    for move in _items(moves.strip()):
        if label and mover(state) != (CHANCE if label == "*" else int(label)):
            raise ValueError(f"{move} is not made by {label}")
        state = apply(state, move)
    return state


def _listed(items):
    return ", ".join(item or "-" for item in items) or "-"


def _option_keys(options):
    keys = {"game": "damask", "players": options.players, "seasons": options.seasons}
    keys |= {"spokes": options.spokes, "passes": options.passes}
    if options.deck != STANDARD_DECK:
        keys["deck"] = "all" if options.deck == ALL_DAMASKS else _listed(sorted(options.deck))
    if options.favour_mix != STANDARD_FAVOURS:
        keys["favour-mix"] = _listed(options.favour_mix)
    return keys


def _table_keys(state):
    undrawn = ("-",) * state.options.seasons
    colours, patterns = state.fashion_colours + undrawn, state.fashion_patterns + undrawn
    keys = {
        "phase": state.phase,
        "fashion": _listed(f"{colours[index]} {patterns[index]}" for index in range(state.options.seasons)),
        "season": state.season,
        "to-spoke": state.to_spoke,
        "to-tax": state.to_tax,
        "wheel": "".join(state.wheel) or "-",
        "supply": _listed(state.supply),
        "turn": state.turn,
        "damask-discards": _listed(sorted(state.damask_discards)),
        "favour-discards": _listed(state.favour_discards),
    }
    if state.offer:
        keys["offer"] = state.offer
    if state.phase == "tax":
        keys |= {"taxing": state.taxing, "reliefs": state.reliefs}
    return keys


def _seat_keys(name, seat):
    return {
        "seat": name,
        "coins": seat.coins,
        "due": seat.due,
        "overstock": "".join(seat.overstock) or "-",
        "looms": _listed(f"{loom.damask} {''.join(loom.cubes)}".strip() for loom in seat.looms),
        "favours": _listed(seat.favours),
        "mounted": _listed(seat.mounted),
    }
