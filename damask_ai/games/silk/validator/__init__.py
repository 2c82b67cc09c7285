"""The only way from a position that came from outside to a compiled state.

It accepts every position that a game can reach. It refuses all that the compiled rules rely on not meeting, and all
that the pieces on the table rule out; it does not look for a line of play that leads to the position.
"""

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import Phase, Position
from damask_ai.fastcore.state import State
from damask_ai.games.silk.layout import task_words
from damask_ai.games.silk.raw import RawPosition, Violation
from damask_ai.games.silk.validator import opening, progress, table, turn
from damask_ai.games.silk.validator.fields import ranged_position

_STUCK_KEYS = {Phase.ACT: "face", Phase.BUMP: "bumped", Phase.PUSH: "pushed"}


def checked_state(raw: RawPosition) -> State:
    """Raises a `Violation`."""
    position = ranged_position(raw)
    table.check_tiles(position)
    turn.check_fields(position)
    if position.phase < Phase.HATCH:
        position = opening.checked(position, raw.turn)
    table.check_pieces(position)
    turn.check_bumps(position)
    progress.check(position)
    # The compiled rules are safe with the position from here on, and answer the last questions themselves.
    state = _packed(position)
    progress.check_enclosure_marker(position, rules.enclosures(state.data))
    if position.phase == Phase.OVER or state.legal_moves():
        return state
    if raw.phase is None and position.phase == Phase.HATCH:
        return _packed(position._replace(phase=Phase.ROLL))
    raise Violation(_STUCK_KEYS.get(position.phase, "phase"), f"{task_words(position)}, but has no way to do so")


def _packed(position: Position) -> State:
    return State(rules.RULES, rules.pack(position))
