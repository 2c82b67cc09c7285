"""A search from one seat's view, which runs without the GIL and can be paused, shared and carried on."""
cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from cpython.pythread cimport PyThread_allocate_lock, PyThread_free_lock
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from damask_ai.fastcore.game cimport MAX_ACTIONS, Action, seed_dealer
from damask_ai.fastcore.rng cimport Rng, random_bits
from damask_ai.fastcore.state cimport State
from damask_ai.search.beliefs cimport has_evidence
from damask_ai.search.chance cimport stop_at_horizons
from damask_ai.search.clock cimport now
from damask_ai.search.context cimport MAX_DEPTH, UNCUT, Root, SearchParams, SearchThread, SelectionRule
from damask_ai.search.driver cimport Progress, run_until
from damask_ai.search.evaluation.by_function cimport Callback, function_evaluator
from damask_ai.search.evaluation.by_network cimport network_evaluator
from damask_ai.search.evaluation.network cimport Network
from damask_ai.search.figures cimport Calibration, Figures, variance_of_mean
from damask_ai.search.iteration cimport determinize
from damask_ai.search.observers cimport add_observers
from damask_ai.search.outcomes cimport choose_outcomes
from damask_ai.search.particles cimport clear_particles
from damask_ai.search.parts cimport use_playouts, use_reward, use_selection_rule
from damask_ai.search.pimc cimport Deal, draw_as_dealt
from damask_ai.search.reading cimport listed_edges, read_node
from damask_ai.search.selection.puct cimport select_by_puct
from damask_ai.search.selection.runners_up cimport select_with_runners_up
from damask_ai.search.sync cimport is_raised, set_flag
from damask_ai.search.tree cimport CHUNK_BYTES, UNIT, Chunk, Edge, Node, Tree, edges_of, find_edge, memos_after, node_at

from damask_ai.search.candidate import TRUSTED_SHARES, Candidate, Means


cdef enum:
    CACHE_LINE = 64
    MAX_ITERATIONS = 2000000000   # Visits are counted in 32 bits.
    # Fresh pages cost as much as the search that fills them, so a few small trees' blocks are kept.
    SPARE_BLOCKS = 2
    LARGEST_SPARE = 12 << 20

ITERATION_LIMIT = MAX_ITERATIONS
DEPTH_LIMIT = MAX_DEPTH
cdef float PRIOR_TEMPERATURE = 0.85
cdef list spare_blocks = []


@cython.final
cdef class StopFlag:
    cdef int own
    cdef int* flag
    cdef Py_buffer shared

    def __cinit__(self, shared=None):
        self.flag = &self.own
        if shared is not None:
            PyObject_GetBuffer(shared, &self.shared, PyBUF_WRITABLE)
            if <size_t>self.shared.len < sizeof(int):
                raise ValueError(f"a shared flag needs {sizeof(int)} bytes")
            self.flag = <int*>self.shared.buf

    def __dealloc__(self):
        PyBuffer_Release(&self.shared)

    def set(self):
        set_flag(self.flag, True)

    def is_set(self):
        return is_raised(self.flag)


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
    block.tree.has_memos = False
    return block


cdef int return_block(Block block) except -1:
    block.touched = max(block.touched, block.tree.used)
    if block.touched <= LARGEST_SPARE and len(spare_blocks) < SPARE_BLOCKS:
        spare_blocks.append(block)
    return 0


@cython.final
cdef class ThreadMemory:
    cdef SearchThread* thread   # Apart from the object, since most of it is never touched and need not be cleared.
    cdef char* states

    def __cinit__(self, int state_size, size_t scratch_size, uint64_t seed):
        cdef size_t stride = (state_size // CACHE_LINE + 1) * CACHE_LINE
        self.states = <char*>malloc(2 * stride + scratch_size + 2 * CACHE_LINE)
        self.thread = <SearchThread*>malloc(sizeof(SearchThread))
        if not self.states or not self.thread:
            raise MemoryError
        self.thread.chunk = Chunk(next=0, end=0)
        self.thread.state = self.states + CACHE_LINE - <size_t>self.states % CACHE_LINE
        self.thread.spare_state = <char*>self.thread.state + stride
        self.thread.scratch = <char*>self.thread.spare_state + stride
        self.thread.held = NULL
        self.thread.note_count = 0
        self.thread.deal_seed = seed
        self.thread.rng.counter = seed
        seed_dealer(&self.thread.dealer, random_bits(&self.thread.rng))

    def __dealloc__(self):
        free(self.states)
        free(self.thread)


def can_infer(State state not None):
    return state.rules.rewind != NULL


# The best value among the edges with at least `share` of the most visits.
cdef Edge* most_trusted(const Node* node, double share) noexcept:
    cdef Edge* edges = edges_of(node)
    cdef Edge* best = NULL
    cdef uint32_t most_visits = 1
    cdef int index
    for index in range(node.count):
        most_visits = max(most_visits, edges[index].visits)
    for index in range(node.count):
        if edges[index].visits >= max(share * most_visits, 1) and (not best or edges[index].value > best.value):
            best = &edges[index]
    return best


@cython.final
@cython.no_gc_clear
cdef class Search:
    cdef readonly State view
    cdef SearchParams params
    cdef Progress progress
    cdef int halted
    cdef Block block
    cdef Network network
    cdef list threads
    cdef Rng seeds
    cdef Network policy
    cdef SelectionRule select_at_root
    cdef bint is_oracle
    cdef readonly str final
    cdef Callback callback
    cdef object function
    cdef list failures

    def __init__(
        self, State view not None, uint64_t seed, *, str select not None, float exploration, size_t memory,
        Network network=None, int max_depth=MAX_DEPTH, float blur=0, float confidence=1, float optimism=0,
        actions=None, Network infer=None, bint observers=False, str final="robust", str playout="random", depth=None,
        str reward="game", float point_scale=1, int deals=0, bint oracle=False,
    ):
        view.require_decision()
        if deals < 0 or (deals and (oracle or observers)):
            raise ValueError("a search of fixed deals has at least one, and is no oracle and has no observers")
        if oracle and view.determinize(0) != view:
            raise ValueError("an oracle needs a whole state, and this is a view")
        self.block = borrow_block(max(memory, <size_t>(2 * CHUNK_BYTES)))
        self.params.tree, self.params.rules = &self.block.tree, view.rules
        self.params.seat, self.params.seat_count = view.mover, view.seat_count
        use_selection_rule(&self.params, select)
        use_reward(&self.params, reward)
        self.select_at_root, self.final = self.params.select_at_root, final
        self.params.point_scale = view.rules.point_scale or point_scale
        if network is None:
            use_playouts(&self.params, playout, UNCUT if depth is None else depth)
            self.params.follow_draws = stop_at_horizons
        else:
            network.require_game(view)
            self.network = network
            self.params.evaluator, self.params.follow_draws = network_evaluator(&network.model), choose_outcomes
        self.params.max_depth = min(max_depth, <int>MAX_DEPTH)
        self.params.exploration, self.params.temperature = exploration, PRIOR_TEMPERATURE * (1 + blur)
        self.progress.calibration = Calibration(confidence, optimism)
        if infer is not None:
            infer.require_game(view)
            self.policy, self.params.policy = infer, &infer.model
        self.is_oracle, self.params.deal_count, self.params.sees_all = oracle, deals, oracle or deals > 0
        self.seeds.counter = seed
        self.threads = [self.new_thread()]
        self.params.outcome_seed = random_bits(&self.seeds)
        if observers:
            add_observers(&self.params, (<ThreadMemory>self.threads[0]).thread)
        if not oracle:
            view = view.hide(view.mover)
        view.require_playable(actions or [])
        self.set_root(view, actions or view.search_actions(), NULL)
        if deals:
            self.add_deals()

    def __dealloc__(self):
        free(self.progress.deals)
        free(self.progress.root.edges)
        free(self.progress.figures)
        if self.block is not None and spare_blocks is not None:
            return_block(self.block)

    cdef ThreadMemory new_thread(self):
        return ThreadMemory(self.params.rules.state_size, self.params.scratch_size, random_bits(&self.seeds))

    # The edges of the deals' roots follow the deals in memory.
    cdef int add_deals(self) except -1:
        cdef int index, count = self.params.deal_count
        cdef size_t root_size = self.progress.root.count * (sizeof(Edge) + sizeof(double))
        cdef Deal* deals = <Deal*>calloc(count, sizeof(Deal) + root_size)
        if not deals:
            raise MemoryError
        for index in range(count):
            deals[index].root.edges = <Edge*>(<char*>(deals + count) + index * root_size)
        self.progress.deals, self.params.follow_draws = deals, draw_as_dealt
        return 0

    # Makes `view` the root. Actions that `known` has edges for keep their subtrees.
    cdef int set_root(self, State view, list actions, const Node* known) except -1:
        cdef SearchThread* thread = (<ThreadMemory>self.threads[0]).thread
        cdef Root* root = &self.progress.root
        cdef int index, found, count = min(len(actions), MAX_ACTIONS)
        cdef Edge* edges = <Edge*>calloc(count, sizeof(Edge) + sizeof(double))
        if not edges:
            raise MemoryError
        free(root.edges)
        free(self.progress.figures)
        root[0] = Root(edges=edges, count=count, visits=0, selections=0, lock=0)
        self.progress.figures, self.params.select_at_root = NULL, self.select_at_root
        self.progress.started = self.progress.target = 0
        self.view = view
        self.params.view = view.raw()
        self.params.weighs_deals = self.policy is not None and has_evidence(&self.params, thread)
        for memory in self.threads if self.params.weighs_deals else ():
            clear_particles(&(<ThreadMemory>memory).thread.particles)
        for index in range(count):
            found = find_edge(known, actions[index], 0) if known else -1
            if found >= 0:
                root.edges[index] = edges_of(known)[found]
                if self.params.tree.has_memos:
                    memos_after(edges, count)[index] = memos_after(edges_of(known), known.capacity)[found]
            root.edges[index].key, root.edges[index].prior = actions[index], 1
            root.visits += root.edges[index].visits
        if self.network is not None or self.function is not None:
            self.set_root_priors()
        return 0

    cdef int set_root_priors(self) except -1:
        cdef SearchThread* thread = (<ThreadMemory>self.threads[0]).thread
        cdef Root* root = &self.progress.root
        cdef int index
        for index in range(root.count):
            thread.new_actions[index], thread.new_edges[index] = root.edges[index].key, index
        determinize(&self.params, thread)
        self.params.evaluator.set_priors(&self.params, thread, root.edges, root.count)
        self.raise_failure()
        return 0

    def evaluate_by(self, function):
        self.function, self.failures = function, []
        self.callback = Callback(function=<PyObject*>function, failures=<PyObject*>self.failures, halt=&self.halted)
        self.params.evaluator, self.progress.calibration = function_evaluator(&self.callback), Calibration(1, 0)
        self.set_root_priors()

    def raise_failure(self):
        if self.failures:
            # Ctrl-C comes before what another thread raised meanwhile.
            raise min(self.failures, key=lambda failure: isinstance(failure, Exception))

    cdef Edge* root_edge(self, Action action) except NULL:
        cdef int index
        for index in range(self.progress.root.count):
            if self.progress.root.edges[index].key == action:
                return &self.progress.root.edges[index]
        raise ValueError(f"{action:#x} is not one of the root's actions")

    @property
    def iterations(self):
        return self.progress.started

    @property
    def action_count(self):
        return self.progress.root.count

    @property
    def tree_bytes(self):
        return self.block.tree.used

    @property
    def favours_runners_up(self):
        return self.params.select_at_root == select_with_runners_up

    @property
    def outcome_seed(self):
        return self.params.outcome_seed

    @property
    def sees_all(self):
        return self.params.sees_all

    def node(self, uint32_t offset):
        return read_node(&self.params, &self.progress.root, offset)

    def deal_roots(self):
        cdef const Deal* deals = self.progress.deals
        return [
            (deals[index].seed, listed_edges(deals[index].root.edges, deals[index].root.count))
            for index in range(self.params.deal_count) if deals[index].root.count
        ]

    def gather_figures(self, int plans=1):
        if not self.progress.figures:
            self.progress.figures = <Figures*>calloc(self.progress.root.count, sizeof(Figures))
            if not self.progress.figures:
                raise MemoryError
        self.params.plans = min(plans, self.progress.root.count)
        if self.params.plans > 1 and self.select_at_root == select_by_puct:
            self.params.select_at_root = select_with_runners_up

    def prepare(self, int threads, iterations):
        cdef int64_t room = MAX_ITERATIONS - self.progress.root.visits + self.progress.started
        threads = max(1, threads)
        while len(self.threads) < threads:
            self.threads.append(self.new_thread())
            if self.params.weighs_deals:
                clear_particles(&(<ThreadMemory>self.threads[-1]).thread.particles)
        self.params.is_shared = threads > 1
        self.progress.target = room if iterations is None else min(iterations, room)
        set_flag(&self.halted, False)
        return threads

    def work(self, int thread, double seconds, StopFlag stop not None):
        cdef ThreadMemory memory = self.threads[thread % len(self.threads)]
        cdef bint goes_on
        with nogil:
            goes_on = run_until(&self.params, memory.thread, &self.progress, now() + seconds, stop.flag, &self.halted)
        return goes_on and not self.failures

    def halt(self):
        set_flag(&self.halted, True)

    def candidates(self, bint tried=False):
        cdef const Edge* edge
        cdef const Figures* figures
        cdef Figures nothing
        memset(&nothing, 0, sizeof(Figures))
        cdef int index, seat
        cdef double priors = 0
        for index in range(self.progress.root.count):
            priors += self.progress.root.edges[index].prior
        found = []
        for index in range(self.progress.root.count):
            edge = &self.progress.root.edges[index]
            figures = &self.progress.figures[index] if self.progress.figures else &nothing
            if tried and not edge.visits:
                continue
            found.append(Candidate(
                edge.key, edge.visits, edge.value, edge.prior / priors, <int64_t>figures.count, figures.wins,
                variance_of_mean(figures), figures.lead,
                [figures.scores[seat] for seat in range(self.params.seat_count)],
            ))
        return found

    def means(self, Action action):
        cdef const Edge* edge = self.root_edge(action)
        if not self.progress.figures:
            return None
        cdef const Figures* sums = &self.progress.figures[edge - self.progress.root.edges]
        return Means(<int64_t>sums.count, sums.wins / sums.count, sums.lead / sums.count) if sums.count else None

    def tried_values(self):
        cdef const Edge* edges = self.progress.root.edges
        cdef int index, count = self.progress.root.count
        return [(edges[index].key, edges[index].value) for index in range(count) if edges[index].visits]

    def branches(self, Action action, keys=()):
        cdef const Edge* edge = self.root_edge(action)
        cdef const Node* node
        cdef int index
        for key in keys:
            index = find_edge(node_at(self.params.tree, edge.child), key, 0) if edge.child else -1
            if index < 0:
                return {}
            edge = &edges_of(node_at(self.params.tree, edge.child))[index]
        node = node_at(self.params.tree, edge.child)
        cdef int count = node.count if edge.child else 0
        return {edges_of(node)[index].key: edges_of(node)[index].visits for index in range(count)}

    def line(self, Action action):
        cdef const Edge* edge = self.root_edge(action)
        cdef const Node* node
        cdef State state = self.view.clone()
        actions = []
        while edge:
            actions.append(edge.key)
            if state.rules.apply(state.raw(), edge.key) or state.mover != self.params.seat or not edge.child:
                break
            node = node_at(self.params.tree, edge.child)
            edge = most_trusted(node, TRUSTED_SHARES[self.final]) if node.mover == self.params.seat else NULL
        return actions

    def follow(self, Action action):
        cdef const Edge* edge = self.root_edge(action)
        cdef State view = self.view.clone()
        if self.params.deal_count or view.rules.apply(view.raw(), action) or view.mover != self.params.seat:
            return False
        if not self.is_oracle:
            view = view.hide(self.params.seat)
        cdef const Node* node = node_at(self.params.tree, edge.child) if edge.child else NULL
        self.set_root(view, view.search_actions(), node if node and node.mover == self.params.seat else NULL)
        return True
