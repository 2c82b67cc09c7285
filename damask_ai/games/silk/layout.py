"""The lines of words that both pictures show."""

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import NURSERIES, Marker, Phase, Position
from damask_ai.fastcore.state import State
from damask_ai.games.silk.notation import tile_name
from damask_ai.games.silk.options import notice
from damask_ai.games.silk.words import FACE_WORDS, figure_words, tile_list
from damask_ai.games.wording import counted, listed, result_words

_TASKS = {
    Phase.FLOCK: "place a starting worm",
    Phase.CAMP: "place a shepherd, a mastiff or a nursery",
    Phase.HATCH: "place a worm before rolling",
    Phase.ROLL: "roll",
}


def task_words(position: Position) -> str:
    """What comes next, in a game that is not over."""
    if position.phase == Phase.SETUP:
        return f"{'the den' if position.den is None else 'a pasture tile'} is to be laid"
    if position.bumped_figure:
        task = f"bump {figure_words(position.bumped_figure, position.turn)}"
    elif position.bumped_worms:
        task = f"push {counted(len(position.bumped_worms), 'worm')} off {tile_name(position.source)}"
    elif position.phase == Phase.DIE:
        task = f"use {listed([f'a {die}' for die in position.dice])}"
    else:
        task = FACE_WORDS.get(position.face) or _TASKS[position.phase]
    return f"seat {position.turn + 1} is to {task}"


def status(state: State, position: Position) -> str:
    if position.phase == Phase.OVER:
        return f"The game is over: {result_words(state)}"
    if position.phase < Phase.HATCH:
        return f"Setting up: {task_words(position)}"
    waiting = f", and then use a {position.dice[0]}" if position.dice and position.phase > Phase.DIE else ""
    return f"Round {position.round}: {task_words(position)}{waiting}"


def table_lines(state: State, position: Position) -> list[str]:
    """The ways to the end, the markers on offer, the enclosures and what is assumed."""
    ending = f"Target {position.size.target} points; {counted(position.walls_left, 'wall')} left"
    if position.closer is not None and position.phase != Phase.OVER:
        ending += f"; the game ends before seat {position.closer + 1}'s next turn"
    elif position.round == position.options.round_limit:
        ending += "; this is the last round"
    holders = {marker: f" (seat {seat + 1})" for marker, seat in position.markers.items()}
    markers = [f"{each.name.lower()} {position.options.marker_points[each]}{holders.get(each, '')}" for each in Marker]
    enclosures = [
        f"Enclosure {tile_list(tiles)}: {'nobody controls it' if seat is None else f'{points} for seat {seat + 1}'}"
        for tiles, seat, points in rules.enclosures(state.data)
    ]
    return [ending, f"Markers: {', '.join(markers)}", *enclosures, *notice(position.options)]


def seat_lines(state: State, position: Position) -> list[str]:
    return [
        f"Seat {number}: {counted(seat.points, 'point')}, score {score}; {counted(seat.supply, 'worm')} in supply, "
        f"{seat.captured} captured; {len(seat.nurseries)} of {NURSERIES} nurseries"
        for number, (seat, score) in enumerate(zip(position.seats, state.standing()[0], strict=True), 1)
    ]
