"""What happened, in sentences and as data: each move, and what followed from it. `silk.proto` lists the kinds."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.silk.position import Figure, Kind, Pasture, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.event import Event
from damask_ai.games.silk import details
from damask_ai.games.silk.details import Fields
from damask_ai.games.silk.moves import CLEARING_VERBS, WALL_VERBS, Move, Verb, stepper
from damask_ai.games.silk.notation import tile_name
from damask_ai.games.silk.outcome import Outcome
from damask_ai.games.silk.words import end_cause, end_words, marker_words, phrase, tile_list
from damask_ai.games.wording import counted, result_words

ACTION_KINDS = {
    Verb.USE: "die_used",
    Verb.SKIP: "dice_skipped",
    Verb.WORM: "worm_placed",
    Verb.RESCUE: "worm_rescued",
    Verb.SHEPHERD: "figure_placed",
    Verb.MASTIFF: "figure_placed",
    Verb.NURSERY: "nursery_built",
    Verb.REGROW: "tile_regrown",
    Verb.GRAZE: "tile_grazed",
    Verb.WEST_WALL: "wall_built",
    Verb.NORTH_WALL: "wall_built",
    Verb.MOVE: "figure_moved",
    Verb.BUMP: "figure_bumped",
    Verb.PUSH: "worm_pushed",
}


def events(states: Sequence[State], codes: Sequence[int]) -> Iterator[Event]:
    after = None
    for state, move, following in zip(states, map(Move.of, codes), states[1:], strict=False):
        outcome = Outcome.of(state, move, following, after)
        seat, after = outcome.before.turn, outcome.after
        if move.verb >= Verb.DEN:
            yield _draw(outcome)
            continue
        points = outcome.changes[seat] if move.verb == Verb.USE else None
        words = f"Seat {seat + 1} {phrase(state, outcome.before, move, 's')}"
        yield Event(words, ACTION_KINDS[move.verb], seat, points, _action_details(outcome))
        yield from _points(outcome)
        yield from _losses(outcome)
        for enclosure in outcome.enclosures:
            words = f"The walls now enclose {tile_list(enclosure.tiles)}"
            yield Event(words, "enclosure_formed", seat, details={"enclosure": details.enclosure(enclosure)})
        if outcome.triggers_end:
            words = f"{end_words(after)}, so the game ends before seat {seat + 1}'s next turn"
            yield Event(words, "end_triggered", seat, details={"cause": f"SILK_END_CAUSE_{end_cause(after)}"})
        if after.phase == Phase.OVER:
            yield _game_over(outcome, following)


def _draw(outcome: Outcome) -> Event:
    (verb, drawn), seat = outcome.move, outcome.before.turn
    if verb == Verb.ROLL:
        return Event(f"Seat {seat + 1} rolls a {drawn}", "die_rolled", seat, details={"die": drawn})
    name, fields = tile_name(outcome.laid_tile), {"tile": details.place(outcome.laid_tile)}
    if verb == Verb.DEN:
        return Event(f"The Ookami starts in her den on {name}", "den_laid", details=fields)
    words = f"Tile {name} is {Pasture(drawn).name.lower()} pasture"
    return Event(words, "tile_laid", details={**fields, "pasture": details.label(Pasture(drawn))})


def _action_details(outcome: Outcome) -> Fields:
    move, before = outcome.move, outcome.before
    match move.verb:
        case Verb.USE:
            return dict(zip(("die", "face"), move.die_and_face, strict=True))
        case Verb.SKIP | Verb.RESCUE:
            return {}
        case Verb.PUSH:
            return {"step": details.step(before, move), "worms": [move.subject + 1]}
        case Verb.MOVE | Verb.BUMP:
            worms = details.seats(before.worms.get(outcome.cleared_tile, ()))
            return {"figure": details.figure(stepper(before, move)), "step": details.step(before, move), "worms": worms}
        case Verb.SHEPHERD | Verb.MASTIFF:
            return {"figure": details.figure(Figure(Kind[move.verb.name], before.turn)), **_site(move)}
        case Verb.GRAZE:
            return {**_site(move), "worms": details.seats(before.worms[move.target])}
    return _site(move)


def _site(move: Move) -> Fields:
    if move.verb in WALL_VERBS:
        return {"wall": details.wall(move)}
    return {"corner" if move.verb == Verb.NURSERY else "tile": details.place(move.target)}


def _points(outcome: Outcome) -> Iterator[Event]:
    prizes, mover = outcome.prizes, outcome.before.turn
    for seat, change in enumerate(outcome.changes):
        gain = change - (seat == mover) * sum(prizes.values())
        if gain > 0:
            yield Event(
                f"Seat {seat + 1} scores {counted(gain, 'point')}", "points_scored", seat, gain, _site(outcome.move)
            )
    for marker, points in prizes.items():
        words = f"Seat {mover + 1} takes {marker_words(marker)}, for {counted(points, 'point')}"
        yield Event(words, "marker_taken", mover, points, {"marker": details.label(marker)})


def _losses(outcome: Outcome) -> Iterator[Event]:
    """Those that the move's own words do not tell."""

    def loss(words: str, kind: str, seat: int, count: int) -> Event:
        return Event(
            words, kind, seat, None, {"tile": details.place(outcome.cleared_tile), "worms": [seat + 1] * count}
        )

    for seat in range(len(outcome.before.seats) if outcome.move.verb in CLEARING_VERBS else 0):
        if count := outcome.eaten(seat):
            yield loss(
                f"The Ookami captures {counted(count, 'worm')} of seat {seat + 1}", "worms_captured", seat, count
            )
        if count := outcome.stuck(seat):
            words = f"Seat {seat + 1} takes back {counted(count, 'worm')} with nowhere to go"
            yield loss(words, "worms_returned", seat, count)


def _game_over(outcome: Outcome, last: State) -> Event:
    scores, shares = last.standing()
    fields = {
        "winners": details.seats(seat for seat, share in enumerate(shares) if share),
        "final_points": [score - seat.points for score, seat in zip(scores, outcome.after.seats, strict=True)],
    }
    cause = "" if outcome.after.closer is not None else " at the round limit"
    return Event(f"The game is over{cause}: {result_words(last)}", "game_over", details=fields)
