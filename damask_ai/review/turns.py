"""Cuts a game into turns, and turns into the stretches that could each be planned at once."""

from dataclasses import dataclass

from damask_ai.games.history import History


@dataclass(frozen=True)
class Turn:
    seat: int
    stretches: list[range]
    """Indexes of moves. A draw, or a sight of what was dealt earlier, lies between one stretch and the next."""

    @property
    def indexes(self) -> list[int]:
        return [index for stretch in self.stretches for index in stretch]


def has_choice(history: History, stretch: range) -> bool:
    return any(len(history.states[index].legal_moves()) > 1 for index in stretch)


def split_turns(history: History, first: int = 0) -> list[Turn]:
    """From move `first` on. A decision out of turn is a turn of its own. A turn with no choice in it is left out."""
    turns: list[Turn] = []
    has_ended = True
    for index, state in enumerate(history.states[first:-1], first):
        if state.mover >= 0:
            if has_ended or turns[-1].seat != state.mover:
                turns.append(Turn(state.mover, []))
            stretches = turns[-1].stretches
            goes_on = stretches and stretches[-1].stop == index and not history.shows_pieces(index - 1)
            start = stretches.pop().start if goes_on else index
            stretches.append(range(start, index + 1))
            has_ended = False
        has_ended |= history.states[index + 1].turn_ended
    return [turn for turn in turns if any(has_choice(history, stretch) for stretch in turn.stretches)]


def hidden_seats(history: History) -> set[int]:
    """The seats that at some time knew something of their own that the game file does not say."""
    return {state.mover for state in history.states[:-1] if state.mover >= 0 and history.game_type.blind_spot(state)}
