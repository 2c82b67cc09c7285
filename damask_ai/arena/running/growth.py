"""Which changes a stored run can take. It may gain games, but every game that it planned must stay as it was."""

from dataclasses import replace

from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.settings import Settings


def grown(stored: Settings, wanted: Settings) -> Settings:
    """`wanted`, with what it must remember of `stored`. A ValueError says what stands in the way."""
    settings = replace(wanted, shared_deals=stored.shared_deals, earlier_sizes=stored.earlier_sizes)
    if stored.mode != wanted.mode or stored.tuning or wanted.tuning:
        allowed = stored
    elif stored.has_rounds:
        # A round's tables follow from all the results before it, so only further rounds can be added.
        allowed = replace(stored, rounds=stored.rounds and max(stored.rounds, wanted.rounds or 0))
    else:
        allowed = replace(stored, games=max(stored.games, wanted.games), max_games=wanted.max_games)
        if stored.mode != "match":
            if gone := [name for name in stored.names if name not in wanted.names]:
                raise ValueError(f"it has {', '.join(map(repr, gone))}, and an entrant cannot be removed or renamed")
            known = {entrant.name: entrant for entrant in stored.entrants}
            allowed = replace(allowed, entrants=tuple(known.get(each.name, each) for each in wanted.entrants))
    if differences := settings.differences(replace(allowed, anchor=wanted.anchor, left_out=wanted.left_out)):
        hint = ["only a Swiss event's rounds can be raised, since results decide the later tables"]
        raise ValueError("; ".join(differences + (hint if stored.has_rounds else [])))
    if stored.has_rounds or settings.size == stored.size:
        return settings
    both = replace(settings, earlier_sizes=(*stored.earlier_sizes, stored.size))
    try:
        Schedule(both)
    except ValueError as reason:
        raise ValueError(f"{_change(stored, wanted)}, so {reason}") from None
    # More games for the same entrants continue the first numbering.
    return both if stored.earlier_sizes or stored.names != wanted.names else settings


def _change(stored: Settings, wanted: Settings) -> str:
    if stored.mode == "gauntlet" and stored.names[0] != wanted.names[0]:
        return f"the gauntlet was run by {stored.names[0]!r} and is now run by {wanted.names[0]!r}"
    if set(stored.names) != set(wanted.names):
        return "it has new entrants, among whom max-games is shared" if wanted.max_games else "it has new entrants"
    return f"max-games was {stored.max_games or 'not set'} and is now {wanted.max_games or 'not set'}"
