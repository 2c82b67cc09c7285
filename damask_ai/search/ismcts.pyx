"""A search from one seat's view, which runs without the GIL and can be paused, shared and carried on."""
cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
)
from libc.float cimport FLT_MAX
from libc.math cimport expf, logf, powf, sqrtf
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, CHECKED, FULL, HORIZON, MAX_ACTIONS, MAX_SEATS, MAX_SIGHTINGS, MERGED, NOBODY, Action,
    ActionList, Dealer, Features, Rules, Verdict, action_list, require, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng, random_below, random_bits, scramble
from damask_ai.fastcore.state cimport State
from damask_ai.search.clock cimport now
from damask_ai.search.network cimport Model, Network, evaluate, weigh
from damask_ai.search.tree cimport (
    CHUNK, NO_NODE, UNIT, Edge, Node, Plot, Tree, add_edge, edges_of, find_edge, new_node, node_at,
)

from damask_ai.search.candidate import Candidate


cdef extern from *:
    """
    typedef struct { volatile int raised; } DamaskAiFlag;
    """
    ctypedef struct Flag "DamaskAiFlag":
        int raised

include "setting.pxi"
include "select.pxi"
include "walk.pxi"
include "root.pxi"

cdef enum:
    CACHE_LINE = 64
    MAX_ITERATIONS = 2000000000   # Visits are counted in 32 bits.
    # Fresh pages cost as much as the search that fills them, so a few small trees' blocks are kept.
    SPARE_BLOCKS = 2
    LARGEST_SPARE = 12 << 20

ITERATION_LIMIT = MAX_ITERATIONS
cdef list spare_blocks = []


@cython.final
cdef class StopFlag:
    cdef Flag own
    cdef Flag* flag
    cdef Py_buffer shared

    def __cinit__(self, shared=None):
        self.flag = &self.own
        if shared is not None:
            PyObject_GetBuffer(shared, &self.shared, PyBUF_WRITABLE)
            if <size_t>self.shared.len < sizeof(Flag):
                raise ValueError(f"a shared flag needs {sizeof(Flag)} bytes")
            self.flag = <Flag*>self.shared.buf

    def __dealloc__(self):
        PyBuffer_Release(&self.shared)

    def set(self):
        self.flag.raised = True

    def is_set(self):
        return self.flag.raised != 0


@cython.final
cdef class Block:
    cdef Tree tree
    cdef size_t touched

    def __cinit__(self, size_t size):
        self.tree.size = size
        self.tree.memory = <char*>malloc(size)
        self.tree.lock = PyThread_allocate_lock()
        if not self.tree.memory or not self.tree.lock:
            raise MemoryError(f"cannot reserve {size >> 20} MiB for a search tree")

    def __dealloc__(self):
        free(self.tree.memory)
        if self.tree.lock:
            PyThread_free_lock(self.tree.lock)


cdef Block borrow_block(size_t size):
    cdef Block block = spare_blocks.pop() if spare_blocks else None
    if block is None or block.tree.size != size:
        block = Block(size)
    block.tree.used = UNIT   # Offset 0 is NO_NODE.
    return block


cdef int return_block(Block block) except -1:
    block.touched = max(block.touched, block.tree.used)
    if block.touched <= LARGEST_SPARE and len(spare_blocks) < SPARE_BLOCKS:
        spare_blocks.append(block)
    return 0


@cython.final
cdef class Worker:
    cdef Walker* walker   # Apart from the object, since most of it is never touched and need not be cleared.
    cdef char* states

    def __cinit__(self, int state_size, uint64_t seed):
        cdef size_t stride = (state_size // CACHE_LINE + 1) * CACHE_LINE
        self.states = <char*>malloc(2 * stride + 2 * CACHE_LINE)
        self.walker = <Walker*>malloc(sizeof(Walker))
        if not self.states or not self.walker:
            raise MemoryError
        self.walker.plot = Plot(next=0, end=0)
        self.walker.state = self.states + CACHE_LINE - <size_t>self.states % CACHE_LINE
        self.walker.spare_state = <char*>self.walker.state + stride
        self.walker.rng.counter = seed
        seed_dealer(&self.walker.dealer, random_bits(&self.walker.rng))

    def __dealloc__(self):
        free(self.states)
        free(self.walker)


cdef Edge* most_trusted(const Node* node) noexcept:
    cdef Edge* edges = edges_of(node)
    cdef Edge* best = NULL
    cdef uint32_t most_visits = 1
    cdef int index
    for index in range(node.count):
        most_visits = max(most_visits, edges[index].visits)
    for index in range(node.count):
        if 2 * edges[index].visits >= most_visits and (not best or edges[index].value > best.value):
            best = &edges[index]
    return best


@cython.final
@cython.no_gc
cdef class Search:
    cdef readonly State view
    cdef Setting setting
    cdef Root root
    cdef Flag halted
    cdef Block block
    cdef Network network
    cdef list workers
    cdef Rng seeds

    def __init__(
        self, State view not None, uint64_t seed, *, float exploration, size_t memory, bint flat=False,
        Network network=None, float blur=0, float confidence=1, actions=None,
    ):
        view.require_decision()
        self.block = borrow_block(max(memory, <size_t>(2 * CHUNK)))
        self.setting.tree = &self.block.tree
        self.setting.rules = view.rules
        self.setting.seat = view.mover
        self.setting.seat_count = view.seat_count
        self.setting.exploration = exploration
        self.setting.flat = flat
        self.setting.temperature = PRIOR_TEMPERATURE * (1 + blur)
        self.setting.confidence = confidence
        self.seeds.counter = seed
        self.workers = [Worker(view.rules.state_size, random_bits(&self.seeds))]
        self.setting.salt = random_bits(&self.seeds)
        if network is not None:
            network.require_game(view)
            self.network = network
            self.setting.model = &network.model
        view = view.hide(view.mover)
        view.require_playable(actions or [])
        self.plant(view, actions or view.search_actions(), NULL)

    def __dealloc__(self):
        free(self.root.tallies)
        if self.block is not None and spare_blocks is not None:
            return_block(self.block)

    # Makes `view` the root. Actions that `known` has edges for keep their subtrees.
    cdef int plant(self, State view, list actions, const Node* known) except -1:
        cdef Walker* walker = (<Worker>self.workers[0]).walker
        cdef int index, found, count = min(len(actions), MAX_ACTIONS)
        cdef Tally* tallies = <Tally*>calloc(count, sizeof(Tally) + sizeof(Edge) + sizeof(bint))
        if not tallies:
            raise MemoryError
        free(self.root.tallies)
        self.root = Root(
            count=count, tallies=tallies, edges=<Edge*>(tallies + count),
            claimed=<bint*>(<Edge*>(tallies + count) + count), visits=0, started=0, target=0, selections=0,
            plans=1, shared=False,
        )
        self.view = view
        self.setting.view = view.raw()
        for index in range(count):
            found = find_edge(known, actions[index], 0) if known else -1
            if found >= 0:
                self.root.edges[index] = edges_of(known)[found]
            self.root.edges[index].key = actions[index]
            self.root.visits += self.root.edges[index].visits
            walker.fresh[index], walker.fresh_edges[index] = actions[index], index
            self.root.edges[index].prior = 1
        if self.setting.model:
            memcpy(walker.state, self.setting.view, view.rules.state_size)
            view.rules.determinize(walker.state, &walker.rng)
            set_priors(&self.setting, walker, self.root.edges, count)
        return 0

    cdef Edge* root_edge(self, Action action) except NULL:
        cdef int index
        for index in range(self.root.count):
            if self.root.edges[index].key == action:
                return &self.root.edges[index]
        raise ValueError(f"{action:#x} is not one of the root's actions")

    @property
    def iterations(self):
        return self.root.started

    @property
    def action_count(self):
        return self.root.count

    @property
    def tree_bytes(self):
        return self.block.tree.used

    def want_plans(self, int count):
        self.root.plans = min(count, self.root.count) if self.setting.model else 1

    def prepare(self, int threads, iterations):
        cdef int64_t room = MAX_ITERATIONS - self.root.visits + self.root.started
        threads = max(1, min(threads, self.root.count))
        while len(self.workers) < threads:
            self.workers.append(Worker(self.setting.rules.state_size, random_bits(&self.seeds)))
        self.root.shared = threads > 1
        self.root.target = room if iterations is None else min(iterations, room)
        self.halted.raised = False
        return threads

    def work(self, int thread, double seconds, StopFlag stop not None):
        cdef Worker worker = self.workers[thread % len(self.workers)]
        with nogil:
            run_until(&self.setting, &self.root, worker.walker, now() + seconds, stop.flag, &self.halted)
        return self.root.started < self.root.target

    def halt(self):
        self.halted.raised = True

    def candidates(self, bint tried=False):
        cdef const Edge* edge
        cdef const Tally* tally
        cdef int index, seat
        cdef double priors = 0
        for index in range(self.root.count):
            priors += self.root.edges[index].prior
        found = []
        for index in range(self.root.count):
            edge, tally = &self.root.edges[index], &self.root.tallies[index]
            if tried and not edge.visits:
                continue
            found.append(Candidate(
                edge.key, edge.visits, edge.value, edge.prior / priors, <int64_t>tally.count, tally.wins,
                tally.squared_wins, tally.lead, [tally.scores[seat] for seat in range(self.setting.seat_count)],
            ))
        return found

    def tried_values(self):
        cdef const Edge* edges = self.root.edges
        return [(edges[index].key, edges[index].value) for index in range(self.root.count) if edges[index].visits]

    def branches(self, Action action, keys=()):
        cdef const Edge* edge = self.root_edge(action)
        cdef const Node* node
        cdef int index
        for key in keys:
            index = find_edge(node_at(self.setting.tree, edge.child), key, 0) if edge.child else -1
            if index < 0:
                return {}
            edge = &edges_of(node_at(self.setting.tree, edge.child))[index]
        node = node_at(self.setting.tree, edge.child)
        cdef int count = node.count if edge.child else 0
        return {edges_of(node)[index].key: edges_of(node)[index].visits for index in range(count)}

    def line(self, Action action):
        cdef const Edge* edge = self.root_edge(action)
        cdef const Node* node
        cdef State state = self.view.clone()
        actions = []
        while edge:
            actions.append(edge.key)
            if state.rules.apply(state.raw(), edge.key) or state.mover != self.setting.seat or not edge.child:
                break
            node = node_at(self.setting.tree, edge.child)
            edge = most_trusted(node) if node.mover == self.setting.seat else NULL
        return actions

    def follow(self, Action action):
        cdef const Edge* edge = self.root_edge(action)
        cdef State view = self.view.clone()
        if view.rules.apply(view.raw(), action) or view.mover != self.setting.seat:
            return False
        view = view.hide(self.setting.seat)
        cdef const Node* node = node_at(self.setting.tree, edge.child) if edge.child else NULL
        self.plant(view, view.search_actions(), node if node and node.mover == self.setting.seat else NULL)
        return True
