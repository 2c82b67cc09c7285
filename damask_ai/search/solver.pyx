"""Exact values of small endings: expectimax over the search actions, with a transposition table."""
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from damask_ai.fastcore.game cimport (
    CHANCE, FULL, MAX_ACTIONS, MAX_SEATS, NOBODY, Action, ActionList, Rules, Verdict, action_list,
)
from damask_ai.fastcore.idle_draws cimport IdleTest, import_idle_test
from damask_ai.fastcore.rng cimport Rng, random_below
from damask_ai.fastcore.state cimport State
from damask_ai.search.clock cimport now
from damask_ai.search.hashing cimport hash_state

from damask_ai.search.solution import Solution, Value


cdef enum:
    LONGEST_LINE = 128        # Moves. A longer one may be going round in circles, and the solver gives up.
    LARGEST_TABLE = 1 << 16   # Entries.
    NODES_PER_READING = 256   # Of the clock.
    PROBES = 8
    CACHE_LINE = 64

# Shares of a win come in single precision, so closer ones than this are equal.
cdef double TOLERANCE = 1e-6

cdef struct Values:
    double wins[MAX_SEATS]
    double leads[MAX_SEATS]

cdef struct Entry:
    uint64_t key
    Values values

cdef struct Solver:
    const Rules* rules
    IdleTest is_idle          # Or NULL.
    int seat_count
    int64_t nodes_left
    double deadline
    Entry* table
    uint64_t mask
    char* levels              # For each depth: a state, its moves, and their weights.
    size_t state_stride
    size_t level_stride


cdef inline size_t aligned(size_t size) noexcept:
    return (size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE


# `weights` is filled in only for draws.
cdef inline ActionList list_moves(const Rules* rules, const void* state, Action* items, int* weights) noexcept nogil:
    cdef ActionList moves = action_list(items, rules.max_actions)
    if rules.mover(state) == CHANCE:
        rules.chance_outcomes(state, &moves, weights)
    else:
        rules.search_actions(state, FULL, &moves)
    return moves


# Makes `move`, and the first outcome of each idle draw that follows. `items` and `weights` are overwritten.
cdef inline void advance(
    const Rules* rules, IdleTest is_idle, void* state, Action move, Action* items, int* weights
) noexcept nogil:
    rules.apply(state, move)
    while is_idle and rules.mover(state) == CHANCE and is_idle(state):
        rules.apply(state, list_moves(rules, state, items, weights).items[0])


cdef void judge(const Solver* solver, const void* state, Values* values) noexcept nogil:
    cdef Verdict verdict
    cdef int seat, other
    cdef double rival
    solver.rules.judge(state, &verdict)
    for seat in range(solver.seat_count):
        rival = solver.rules.solo_target if solver.seat_count == 1 else -INFINITY
        for other in range(solver.seat_count):
            if other != seat:
                rival = max(rival, verdict.scores[other])
        values.wins[seat], values.leads[seat] = verdict.wins[seat], verdict.scores[seat] - rival


cdef inline bint prefers(int seat, const Values* one, const Values* other) noexcept nogil:
    cdef double gain = one.wins[seat] - other.wins[seat]
    return gain > TOLERANCE or (gain >= -TOLERANCE and one.leads[seat] > other.leads[seat] + TOLERANCE)


# The values after `move`. Returns False if a limit is reached first.
cdef bint solve_after(Solver* solver, const void* before, Action move, int depth, Values* values) noexcept nogil:
    solver.nodes_left -= 1
    if solver.nodes_left < 0 or depth == LONGEST_LINE:
        return False
    if solver.nodes_left % NODES_PER_READING == 0 and now() > solver.deadline:
        return False
    cdef char* state = solver.levels + depth * solver.level_stride
    cdef Action* items = <Action*>(state + solver.state_stride)
    cdef int* weights = <int*>(items + solver.rules.max_actions)
    memcpy(state, before, solver.rules.state_size)
    advance(solver.rules, solver.is_idle, state, move, items, weights)
    if solver.rules.mover(state) == NOBODY:
        judge(solver, state, values)
        return True
    cdef uint64_t key = hash_state(state, solver.rules.state_size)
    cdef Entry* entry = &solver.table[key & solver.mask]
    key |= 1   # 0 marks an empty entry.
    if entry.key == key:
        values[0] = entry.values
    elif solve_moves(solver, state, list_moves(solver.rules, state, items, weights), weights, depth, values):
        entry.key, entry.values = key, values[0]
    else:
        return False
    return True


# Chance takes the weighted mean of its moves, and a seat the first of its best.
cdef bint solve_moves(
    Solver* solver, const void* state, ActionList moves, const int* weights, int depth, Values* values
) noexcept nogil:
    cdef int index, seat, mover = solver.rules.mover(state)
    cdef double total = 0
    cdef Values found
    memset(values, 0, sizeof(Values))
    memset(&found, 0, sizeof(Values))
    for index in range(moves.count):
        if not solve_after(solver, state, moves.items[index], depth + 1, &found):
            return False
        if mover == CHANCE:
            total += weights[index]
            for seat in range(solver.seat_count):
                values.wins[seat] += weights[index] * found.wins[seat]
                values.leads[seat] += weights[index] * found.leads[seat]
        elif index == 0 or prefers(mover, &found, values):
            values[0] = found
    for seat in range(solver.seat_count if mover == CHANCE else 0):
        values.wins[seat] /= total
        values.leads[seat] /= total
    return True


def solve(State state not None, list actions not None, int64_t nodes, double seconds=INFINITY, idle_draws=None):
    cdef Solver solver
    cdef Values found, best
    cdef Action action
    cdef bint is_solved
    cdef const void* root = state.raw()
    cdef int seat = state.mover
    state.require_playable(actions)
    if not actions:
        raise ValueError("there is no action to solve")
    solver.rules, solver.seat_count, solver.is_idle = state.rules, state.seat_count, import_idle_test(idle_draws)
    solver.nodes_left, solver.deadline = nodes, now() + seconds
    solver.state_stride = aligned(state.rules.state_size)
    solver.level_stride = solver.state_stride + aligned(state.rules.max_actions * (sizeof(Action) + sizeof(int)))
    solver.mask = 15
    while solver.mask + 1 < LARGEST_TABLE and <int64_t>solver.mask < nodes // 16:
        solver.mask = 2 * solver.mask + 1
    solver.table = <Entry*>calloc(solver.mask + 1, sizeof(Entry))
    solver.levels = <char*>malloc(LONGEST_LINE * solver.level_stride)
    memset(&best, 0, sizeof(Values))
    values, best_action = {}, None
    try:
        if not solver.table or not solver.levels:
            raise MemoryError
        for action in actions:
            with nogil:
                is_solved = solve_after(&solver, root, action, 0, &found)
            if not is_solved:
                return None
            values[action] = Value(found.wins[seat], found.leads[seat])
            if best_action is None or prefers(seat, &found, &best):
                best, best_action = found, action
    finally:
        free(solver.table)
        free(solver.levels)
    return Solution(best_action, values, nodes - solver.nodes_left)


# Knuth's estimator ("Estimating the efficiency of backtrack programs", 1975): the tree is taken to branch
# everywhere as it does along one random line.
def estimate_nodes(State view not None, uint64_t seed, double limit, idle_draws=None):
    cdef Action items[MAX_ACTIONS]
    cdef int weights[MAX_ACTIONS]
    cdef ActionList moves
    cdef Rng rng
    cdef const Rules* rules = view.rules
    cdef IdleTest is_idle = import_idle_test(idle_draws)
    cdef State sample = view.clone()
    cdef void* state = sample.raw()
    cdef double width, total = 0
    cdef int _probe, depth
    rng.counter = seed
    for _probe in range(PROBES):
        memcpy(state, view.raw(), rules.state_size)
        rules.determinize(state, &rng)
        width, depth = 1, 0
        while rules.mover(state) != NOBODY:
            moves = list_moves(rules, state, items, weights)
            width *= moves.count
            total += width / PROBES
            depth += 1
            if total > limit or depth > LONGEST_LINE:
                return INFINITY
            advance(rules, is_idle, state, items[random_below(&rng, moves.count)], items, weights)
    return total
