"""`SilkAction`, both ways, and an action's effect."""

import functools
from typing import Any

from damask_ai.errors import InputError
from damask_ai.fastcore.silk.position import Direction, Kind, Pasture, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.silk import details
from damask_ai.games.silk.details import Fields
from damask_ai.games.silk.messages.reading import member, place
from damask_ai.games.silk.moves import CLEARING_VERBS, FACES, LARGEST, WALL_VERBS, Move, Verb, stepper
from damask_ai.games.silk.notation import place_name
from damask_ai.games.silk.outcome import Outcome
from damask_ai.v1 import silk_pb2 as pb


def action_text(action: pb.SilkAction, where: str) -> str:
    field = action.WhichOneof("kind")
    if field is None:
        raise InputError(f"{where}: one of its kinds is required, such as use")
    return f"{field} {_object_text(field, getattr(action, field), f'{where}.{field}')}".rstrip()


def _object_text(field: str, part: Any, where: str) -> str:
    """What follows the verb."""
    match field:
        case "skip" | "rescue":
            return ""
        case "use":
            die = _face(part.die, f"{where}.die")
            return f"{die} as {_face(part.face, f'{where}.face')}" if part.HasField("face") else die
        case "roll":
            return _face(part, where)
        case "tile":
            return member(Pasture, part, where).name.lower()
        case "bump":
            return _way(part, where)
        case "move":
            figure = member(Kind, part.figure, f"{where}.figure").name.lower()
            return f"{figure} {_way(part.direction, f'{where}.direction')}"
        case "push":
            if not 1 <= part.seat <= 4:
                raise InputError(f"{where}.seat: got {part.seat}, but it must be the seat that owns the worm")
            return f"{part.seat} {_way(part.direction, f'{where}.direction')}"
        case "wall":
            return f"{_place_text(part.tile, f'{where}.tile')} {_way(part.side, f'{where}.side')}"
    return _place_text(part, where)


def _face(number: int, where: str) -> str:
    if number not in FACES:
        raise InputError(f"{where}: got {number}, but it must be 1 to 6")
    return str(number)


def _way(value: int, where: str) -> str:
    return member(Direction, value, where).name[0].lower()


def _place_text(message: pb.SilkPlace, where: str) -> str:
    if not (1 <= message.column <= LARGEST.columns + 1 and 1 <= message.row <= LARGEST.rows + 1):
        raise InputError(f"{where}: no board has column {message.column}, row {message.row}; both count from 1")
    return place_name(place(message))


@functools.cache
def write_action(code: int) -> pb.SilkAction:
    """The message is shared: copy it, and never change it."""
    move = Move.of(code)
    return pb.SilkAction(**{"wall" if move.verb in WALL_VERBS else move.verb.name.lower(): _object(move)})


def _object(move: Move) -> Any:
    match move.verb:
        case Verb.SKIP | Verb.RESCUE:
            return {}
        case Verb.USE:
            return dict(zip(("die", "face"), move.die_and_face, strict=True))
        case Verb.ROLL:
            return move.target
        case Verb.TILE:
            return details.label(Pasture(move.target))
        case Verb.BUMP:
            return details.label(move.direction)
        case Verb.MOVE:
            return {"figure": details.label(Kind(move.subject)), "direction": details.label(move.direction)}
        case Verb.PUSH:
            return {"seat": move.subject + 1, "direction": details.label(move.direction)}
    return details.wall(move) if move.verb in WALL_VERBS else details.place(move.target)


def write_effect(state: State, code: int) -> pb.SilkEffect:
    """`code` is legal in `state`."""
    following = state.after(code)
    assert following
    outcome = Outcome.of(state, Move.of(code), following)
    move, changes = outcome.move, outcome.changes
    if move.verb == Verb.USE:
        return pb.SilkEffect(price=-sum(changes), next_actions=map(write_action, following.legal_moves()))
    fields: Fields = {
        "points": changes if any(changes) else (),
        "markers": [*map(details.label, outcome.prizes)],
        "enclosures": [*map(details.enclosure, outcome.enclosures)],
        "triggers_end": outcome.triggers_end,
        "tile": details.place(outcome.laid_tile) if move.verb == Verb.TILE else None,
    }
    return pb.SilkEffect(**fields, **(_displacement(outcome, following) if move.verb in CLEARING_VERBS else {}))


def _displacement(outcome: Outcome, following: State) -> Fields:
    move, before, after = outcome.move, outcome.before, outcome.after
    seats = list(enumerate(zip(before.seats, after.seats, strict=True), 1))
    is_steering = after.phase in (Phase.BUMP, Phase.PUSH)
    onward = {each.direction: each for each in map(Move.of, following.legal_moves() if is_steering else ())}
    return {
        "figure": details.figure(stepper(before, move)) if move.verb in (Verb.MOVE, Verb.BUMP) else None,
        "step": None if move.verb == Verb.GRAZE else details.step(before, move),
        "bumped_figure": after.bumped_figure and details.figure(after.bumped_figure),
        "pushed_worms": details.seats(after.bumped_worms),
        "next_steps": [details.step(after, each) for each in onward.values()],
        "captured_worms": [seat for seat, (old, new) in seats for _ in range(new.captured - old.captured)],
        "returned_worms": [seat for seat, (old, new) in seats for _ in range(new.supply - old.supply)],
    }
