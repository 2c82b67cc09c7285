"""The places and the rounds of a Swiss event or a knockout, in words."""

from collections import Counter

from damask_ai.arena.running.events import EventResult, Place


def event_lines(event: EventResult) -> list[str]:
    if len(event.rounds) < event.planned_rounds:
        return [f"The places are those after round {len(event.rounds)} of {event.planned_rounds}."] * bool(event.rounds)
    first = [each.name for each in event.places if each.place == 1]
    return [f"{'Winner' if len(first) == 1 else 'Joint winners'} after round {len(event.rounds)}: {', '.join(first)}"]


def place_columns(event: EventResult) -> tuple[list[str], list[list[str]]]:
    """The headings, and for each entrant its place and then its cells."""
    sharing = Counter(each.place for each in event.places)
    rows = [[f"{each.place}{'=' * (sharing[each.place] > 1)}", *_cells(each, event)] for each in event.places]
    return ["Points", "Buchholz"] if _is_swiss(event) else ["Result"], rows


def place_note(event: EventResult) -> str:
    if _is_swiss(event):
        return "Places go by points, then Buchholz (the opponents' points), then games won."
    return "A table goes by games won, then finishing order, then forfeits and total score, then the order of entry."


def round_rows(event: EventResult) -> list[list[str]]:
    rows = []
    for number, played in enumerate(event.rounds, 1):
        for place, table in enumerate(played.tables, 1):
            rows.append([str(number), str(place), "; ".join(f"{name} {_short(wins)}" for name, wins in table.items())])
        if played.byes:
            rows.append([str(number), "bye", "; ".join(played.byes)])
    return rows


def _is_swiss(event: EventResult) -> bool:
    return event.places[0].points is not None


def _cells(place: Place, event: EventResult) -> list[str]:
    if place.points is not None:
        return [_short(place.points), _short(place.buchholz or 0)]
    if place.out_in_round is None:
        return ["winner" if len(event.rounds) == event.planned_rounds else "still in"]
    return ["lost the final" if place.out_in_round == event.planned_rounds else f"out in round {place.out_in_round}"]


def _short(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
