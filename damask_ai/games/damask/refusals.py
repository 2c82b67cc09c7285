"""Why the rules refuse a move. The compiled rules decide that it is illegal; this only explains."""

from collections import Counter

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Position, Seat
from damask_ai.fastcore.damask.rules import Kind, Phase
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.moves import Move, decode
from damask_ai.games.damask.writer import favours_text

_FREE = (Kind.PLACE, Kind.REFRESH, Kind.SWAP)
_PHASE_RULES = {
    Phase.DRAFT: ((Kind.DRAW,), "in the draft, a seat can only draw a damask"),
    Phase.OPENING: ((Kind.KEEP, Kind.GIVE), "the offered damask must be kept or given to the Guild"),
    Phase.START: ((Kind.TAKE, Kind.DRAW, Kind.PASS, *_FREE), "a turn begins with a take or a draw"),
    Phase.SECOND: (
        (Kind.MOUNT, Kind.STEAL, Kind.END, *_FREE),
        "the turn has had its take or draw; what is left is to mount, steal or end",
    ),
    Phase.EXTRA: (
        (Kind.MOUNT, Kind.END, *_FREE),
        "the turn has had its mount or steal; what is left is a paid mount, or to end",
    ),
    Phase.GIVING: ((Kind.GIVE, Kind.SWAP), "the Guild must be given a damask from the supply"),
    Phase.TAX: ((Kind.RELIEF, Kind.PAY, Kind.SWAP), "the tax must be paid or relieved"),
}


def refusal(state: State, code: int) -> str:
    move, position = decode(code), rules.unpack(state.data)
    if state.mover == CHANCE_MOVER:
        return _refuse_draw(state, position, move)
    seat, name = position.seats[state.mover], f"seat {state.mover + 1}"
    if move.kind >= Kind.CUBE:
        return f"no draw is owed; {name} is to move"
    if len(seat.favours) > pieces.HAND_LIMIT:
        if move.kind not in (Kind.DISCARD, Kind.SWAP):
            return f"{name} holds more than {pieces.HAND_LIMIT} favours, and must first discard or swap"
    elif move.kind == Kind.DISCARD:
        return f"only a seat with more than {pieces.HAND_LIMIT} favours discards"
    elif move.kind not in _PHASE_RULES[Phase(position.phase)][0]:
        return _PHASE_RULES[Phase(position.phase)][1]
    return _refuse_action(position, state.mover, move) or _refuse_spending(seat, name, move)


def _refuse_draw(state: State, position: Position, move: Move) -> str:
    owed = rules.owed_draws(state.data)[0]
    if move.kind != owed:
        return f"chance is to move: a draw of `{owed.name.lower()}` comes first"
    if owed == Kind.CUBE:
        return f"the bag has no {pieces.COLOUR_WORDS[move.colour]} cube"
    if owed == Kind.FAVOUR:
        return "no such favour is left to draw"
    if owed == Kind.FASHION:
        return "the colours are drawn first, then the patterns, and no tile twice"
    if move.subject not in position.options.deck:
        return "that damask is not in the deck; `deck: all` allows every damask"
    return "that damask is not in the bag"


def _refuse_action(position: Position, mover: int, move: Move) -> str | None:
    seat, name = position.seats[mover], f"seat {mover + 1}"
    match move.kind:
        case Kind.TAKE:
            return f"the wheel has {len(position.wheel)} cubes"
        case Kind.PASS:
            return "a seat passes only if it can neither take nor draw"
        case Kind.DRAW | Kind.KEEP if len(seat.looms) == pieces.MAX_LOOMS:
            return f"{name} has {pieces.MAX_LOOMS} looms already"
        case Kind.DRAW | Kind.KEEP | Kind.GIVE:
            return f"that damask is not {'the one offered' if position.phase == Phase.OPENING else 'in the supply'}"
        case Kind.STEAL if move.subject == mover or move.subject >= len(position.seats):
            return "cubes are stolen from another seat of the game"
        case Kind.STEAL:
            return f"seat {move.subject + 1} has no {pieces.COLOUR_WORDS[move.colour]} cube in its overstock"
        case Kind.REFRESH:
            height = len(position.supply) // 2
            column = position.supply[move.subject * height :][:height]
            return "that column is empty" if column.count(None) == height else None
        case Kind.PLACE | Kind.MOUNT:
            return _refuse_weaving(Phase(position.phase), seat, name, move)
    return None


def _refuse_weaving(phase: Phase, seat: Seat, name: str, move: Move) -> str | None:
    loom = next((loom for loom in seat.looms if loom.damask == move.subject), None)
    if loom is None:
        return f"{name} has no such loom"
    lacking, colour = pieces.cubes_lacking(loom), pieces.COLOUR_WORDS[move.colour]
    if move.kind == Kind.PLACE:
        return f"the overstock has no {colour} cube" if move.colour in lacking else f"the loom needs no {colour} cube"
    if (move.paid is None) == (phase == Phase.EXTRA):
        return "a turn's first mount is free, and any after a mount or a steal ends with `pay` and a favour"
    colours = Counter(favour for favour in move.favours if favour < pieces.FIRST_PATTERN)
    if len(move.favours) != len(lacking) or colours - Counter(lacking):
        lack = pieces.cubes_text(lacking) or "nothing"
        return f"the loom lacks {lack}, and the favours after `with` must stand for exactly that"
    return None


def _refuse_spending(seat: Seat, name: str, move: Move) -> str:
    unseen = ", and a ? can only be a favour that is not yet seen" if pieces.HIDDEN in seat.favours else ""
    return f"it takes {favours_text(move.spent)}, but {name} holds {favours_text(seat.favours) or 'no favour'}{unseen}"
