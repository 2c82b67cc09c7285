"""Small pieces of English that every game's words need."""

from collections.abc import Sequence

from damask_ai.fastcore.state import State


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def result_words(state: State) -> str:
    scores, shares = state.standing()
    winners = [str(seat + 1) for seat, share in enumerate(shares) if share]
    if len(scores) == 1:
        return f"{'won' if winners else 'lost'} with {scores[0]}"
    if len(winners) > 1:
        return f"seats {listed(winners)} share the win with {max(scores)}"
    return f"seat {winners[0]} wins with {max(scores)}"
