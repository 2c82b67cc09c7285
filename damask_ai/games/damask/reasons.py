"""Why a plan is good: facts about the position that it leads to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Loom, Position, Seat
from damask_ai.fastcore.damask.rules import Kind, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces, tax
from damask_ai.games.damask.moves import Move, decode
from damask_ai.games.damask.words import cube_words, damask_words, favour_words, tile_word
from damask_ai.games.wording import counted, listed


def reasons(states: Sequence[State], codes: Sequence[int]) -> list[str]:
    seat, moves = states[0].mover, [decode(code) for code in codes]
    # Just after the last action, so that neither the tax nor the Guild's turn is put down to the plan.
    end = rules.trace(states[-1].data, codes[-1])[0][1]
    before, after = rules.unpack(states[0].data), rules.unpack(end)
    old, new = before.seats[seat], after.seats[seat]
    parts = [rules.scores_in_parts(data)[seat] for data in (states[0].data, end)]
    gains = [
        *_income(old, new, *parts),
        *(fact for move in moves if move.kind in (Kind.DRAW, Kind.KEEP) for fact in _new_loom(before, old, move)),
        *_weaving(new, moves),
        *_tax_saved(before, after, seat, moves),
    ]
    if moves[-1].kind == Kind.REFRESH:
        gains.append(f"turns up {after.supply.count(None)} new damasks to choose from")
    return [
        *(gains or [_modest_gain(after, old, new)]),
        *_costs(before, after, seat, moves),
        *_left_behind(states[-1].play(codes[-1]), seat),
    ]


def _modest_gain(after: Position, old: Seat, new: Seat) -> str:
    """What is to be said for a plan that earns and weaves nothing."""
    if looms := [loom for loom in new.looms if loom.damask not in {each.damask for each in old.looms}]:
        return f"starts a loom for {cube_words(list(pieces.cubes_lacking(looms[0])))}"
    stocked = Counter(new.overstock) - Counter(old.overstock)
    if not stocked:
        return f"keeps {counted(len(new.favours), 'favour')} in hand"
    wanted = [*new.looms, *(Loom(damask) for damask in after.supply if damask is not None)]
    best = max(wanted, key=lambda loom: (_needs([loom]) & stocked).total(), default=None)
    if best is None or not (fitting := _needs([best]) & stocked):
        return f"stocks {cube_words(list(stocked.elements()))} for later looms"
    place = "" if best in new.looms else " in the supply"
    return f"stocks {cube_words(list(fitting.elements()))} for {damask_words(best.damask)}{place}"


def _income(old: Seat, new: Seat, old_parts: dict[str, int], new_parts: dict[str, int]) -> Iterator[str]:
    if new.coins > old.coins:
        yield f"earns {counted(new.coins - old.coins, 'coin')}"
    if new.due > old.due:
        yield f"earns {counted(new.due - old.due, 'favour')}"
    for name, words in (("colours", "all six colours"), ("patterns", "all four patterns")):
        if gain := new_parts[name] - old_parts[name]:
            yield f"completes the set of {words}: {counted(gain, 'point')}"


def _new_loom(position: Position, seat: Seat, move: Move) -> Iterator[str]:
    damask = pieces.DAMASKS[move.subject]
    colour, pattern = position.fashion[position.season - 1]
    tiles = [tile_word(each) for each in damask[:2] if each == colour]
    if tiles := tiles + [pieces.PATTERNS[damask.pattern]] * (damask.pattern == pattern):
        yield f"{listed(tiles)} {'are' if len(tiles) > 1 else 'is'} in fashion"
    if fitting := _needs([Loom(move.subject)]) & Counter(seat.overstock):
        yield f"has room for {cube_words(sorted(fitting.elements()))} from the overstock"
    if seat.mounted:
        last = pieces.DAMASKS[seat.mounted[-1]]
        if matches := len({*last[:2]} & {*damask[:2]}) + (last.pattern == damask.pattern):
            yield f"matches the last mounted damask for {counted(matches, 'extra coin')}"
        if damask.pattern not in {pieces.DAMASKS[each].pattern for each in seat.mounted}:
            yield f"brings the {pieces.PATTERNS[damask.pattern]} pattern, which the set lacks"


def _weaving(new: Seat, moves: Sequence[Move]) -> Iterator[str]:
    placed = [move.subject for move in moves if move.kind == Kind.PLACE]
    if placed:
        yield f"weaves {cube_words(sorted(move.colour for move in moves if move.kind == Kind.PLACE))}"
    lacking = [len(pieces.cubes_lacking(loom)) for loom in new.looms if loom.damask in placed]
    for cubes, words in enumerate(("ready to mount", "one cube short")):
        if cubes in lacking:
            yield f"gets {counted(lacking.count(cubes), 'loom')} {words}"


def _tax_saved(before: Position, after: Position, seat: int, moves: Sequence[Move]) -> Iterator[str]:
    old, new = (len(set(position.seats[seat].overstock)) for position in (before, after))
    reliefs = sum(move.kind == Kind.RELIEF and tax.relief_can_save(before) for move in moves)
    if avoided := max(0, old - new) + reliefs:
        yield f"avoids {counted(avoided, 'coin')} of tax"


def _costs(before: Position, after: Position, seat: int, moves: Sequence[Move]) -> Iterator[str]:
    old, new = (set(position.seats[seat].overstock) for position in (before, after))
    if len(new) > len(old):
        yield f"adds {listed([tile_word(colour) for colour in sorted(new - old)])} to the taxed overstock"
    elif len(new) == len(old) and any(move.kind in (Kind.TAKE, Kind.STEAL) for move in moves):
        yield "adds no tax"
    if spent := [favour for move in moves for favour in move.spent]:
        yield f"gives up {favour_words(spent)}"
    if before.to_tax and not after.to_tax:
        yield "ends the game" if after.season == after.options.seasons else "ends the season"


def _left_behind(state: State, seat: int) -> Iterator[str]:
    """What the next seat's best take would be, unless a refill comes first."""
    position = rules.unpack(state.data)
    if state.mover == seat or state.mover < 0 or position.phase != Phase.START:
        return
    rival, name = position.seats[state.mover], f"seat {state.mover + 1}"
    runs = [
        Counter(position.wheel[index] for index in rules.run_of(state.data, start, anticlockwise))
        for start in range(len(position.wheel))
        for anticlockwise in (False, True)
    ]
    if not rival.looms or not runs:
        return
    stock = Counter(rival.overstock)
    if any(not _needs([loom]) - stock - run for loom in rival.looms for run in runs):
        yield f"leaves {name} a run that finishes a loom"
    else:
        most = max(((_needs(rival.looms) - stock) & run).total() for run in runs)
        yield f"leaves {name} {'at most ' + counted(most, 'useful cube') if most else 'no useful cube'} in a run"


def _needs(looms: Sequence[Loom]) -> Counter[int]:
    return Counter(cube for loom in looms for cube in pieces.cubes_lacking(loom))
