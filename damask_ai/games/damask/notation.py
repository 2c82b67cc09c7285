"""Moves as text, both ways."""

import functools
import re

from damask_ai.errors import unknown
from damask_ai.fastcore.damask.rules import Kind, Phase, unpack
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.moves import FAVOURS_NAMED, NAMES_A_DAMASK, Move, decode, encode
from damask_ai.games.loose_moves import only_reading

VERBS = {kind.name.lower(): kind for kind in Kind}
LONGEST_MOVE = 400
# A move never spends a favour or moves a cube that its text does not name.
_ESSENTIAL = frozenset((*VERBS, *(name.lower() for name in pieces.FAVOURS)))

# What follows each verb, after `split_words`, and an example for the message if it does not.
_FORMS = {
    Kind.TAKE: (r"(?P<number>[0-9]{1,2}) (?P<way>cw|ccw)", "take 7 cw"),
    Kind.DRAW: (r"(?P<damask>\S+)", "draw KP-shield"),
    Kind.PLACE: (r"(?P<cubes>.+) (?P<damask>\S+)", "place K KP-shield"),
    Kind.REFRESH: (r"(?P<number>[12]) pay (?P<favours>\S+)", "refresh 1 pay R"),
    Kind.SWAP: (r"(?P<favours>.+)", "swap K R fleur"),
    Kind.MOUNT: (
        r"(?P<damask>\S+)( with (?P<favours>.+?))?( pay (?P<paid>\S+))?",
        "mount KP-shield with K pay R",
    ),
    Kind.STEAL: (r"(?P<cubes>\S) from (?P<number>[1-9])", "steal R from 2"),
    Kind.DISCARD: (r"(?P<favours>\S+)", "discard R"),
    Kind.END: ("", "end"),
    Kind.PASS: ("", "pass"),
    Kind.PAY: ("", "pay"),
    Kind.RELIEF: (r"(?P<favours>.+)", "relief K fleur"),
    Kind.KEEP: (r"(?P<damask>\S+)", "keep KP-shield"),
    Kind.GIVE: (r"(?P<damask>\S+)", "give KP-shield"),
    Kind.CUBE: (r"(?P<cubes>.+)", "cube R"),
    Kind.DAMASK: (r"(?P<damask>\S+)", "damask KP-shield"),
    Kind.FAVOUR: (r"(?P<favours>\S+)", "favour R"),
    Kind.FASHION: (r"(?P<favours>\S+)", "fashion R"),
}


@functools.lru_cache(maxsize=4096)
def write(code: int) -> str:
    move = decode(code)
    words = [move.kind.name.lower()]
    colour, number = pieces.COLOURS[move.colour], str(move.subject + 1)
    favours = [pieces.FAVOURS[kind] for kind in move.favours]
    match move.kind:
        case Kind.TAKE:
            words += [number, "ccw" if move.anticlockwise else "cw"]
        case Kind.PLACE:
            words += [colour, pieces.DAMASK_NAMES[move.subject]]
        case Kind.REFRESH:
            words += [number, "pay", *favours]
        case Kind.MOUNT:
            words += [pieces.DAMASK_NAMES[move.subject], *(["with", *favours] if favours else [])]
            words += [] if move.paid is None else ["pay", pieces.FAVOURS[move.paid]]
        case Kind.STEAL:
            words += [colour, "from", number]
        case Kind.CUBE:
            words.append(colour)
        case kind if kind in NAMES_A_DAMASK:
            words.append(pieces.DAMASK_NAMES[move.subject])
        case _:
            words += favours
    return " ".join(words)


def parse(state: State, text: str) -> tuple[int, ...]:
    if len(text) > LONGEST_MOVE:
        raise ValueError("it is too long for one move; put commas between moves")
    try:
        return _parse_named(text) or _parse(text, state)
    except ValueError:
        code = only_reading(state, _words(text), lambda code: write(code).lower().split(), _ESSENTIAL)
        if code is None:
            raise
        return (code,)


def _words(text: str) -> list[str]:
    return pieces.split_words(text.replace("favor", "favour"))


@functools.lru_cache(maxsize=4096)
def _parse_named(text: str) -> tuple[int, ...]:
    return _parse(text, None)


def _parse(text: str, state: State | None) -> tuple[int, ...]:
    """Empty if the text gives a damask by its number, and there is no state to look it up in."""
    verb, *words = _words(text) or [""]
    if verb not in VERBS:
        raise ValueError(unknown("move", verb, VERBS))
    kind = VERBS[verb]
    form, example = _FORMS[kind]
    misread = ValueError(f"write it like `{example}`")
    if not (match := re.fullmatch(form, " ".join(words))):
        raise misread
    parts = {name: part for name, part in match.groupdict().items() if part}
    subject = int(parts.get("number", 1)) - 1
    if re.fullmatch("[0-9]", parts.get("damask", "")):
        if state is None:
            return ()
        subject = _numbered_damask(state, kind, int(parts["damask"]))
    elif "damask" in parts:
        subject = pieces.parse_damask(parts["damask"])
    favours = pieces.parse_favours(parts.get("favours", "").split(), hidden=kind == Kind.FAVOUR)
    paid = pieces.parse_favours(parts.get("paid", "").split())
    if subject < 0:
        raise ValueError("the wheel's cubes count from 1")
    if len(favours) != FAVOURS_NAMED.get(kind, len(favours)) or len(paid) > 1:
        raise misread
    return tuple(
        encode(Move(kind, subject, colour, tuple(favours), paid[0] if paid else None, parts.get("way") == "ccw"))
        for colour in pieces.parse_cubes(parts.get("cubes", "").split()) or [0]
    )


def _numbered_damask(state: State, kind: Kind, number: int) -> int:
    position = unpack(state.data)
    damasks: list[int | None]
    if kind == Kind.DRAW or (kind == Kind.GIVE and position.phase == Phase.GIVING):
        damasks, missing = position.supply, f"the supply has no damask in slot {number}"
    elif kind in (Kind.PLACE, Kind.MOUNT) and state.mover >= 0:
        damasks = [loom.damask for loom in position.seats[state.mover].looms]
        missing = f"seat {state.mover + 1} has no loom {number}"
    elif kind in (Kind.PLACE, Kind.MOUNT):
        raise ValueError("no seat is to move")
    else:
        raise ValueError("name the damask, as in KP-shield")
    damask = damasks[number - 1] if 1 <= number <= len(damasks) else None
    if damask is None:
        raise ValueError(missing)
    return damask
