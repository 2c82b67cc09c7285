# The root, which threads share. A thread claims one of the root's actions for a batch of iterations and
# has its whole subtree to itself meanwhile, so nothing below the root needs a lock.

cdef enum:
    LARGEST_BATCH = 64
    ITERATIONS_PER_CLOCK_CHECK = 4
    RUNNER_UP_SHARE = 4      # When several plans are wanted, one selection in so many leaves out the leaders.

# Sums over the iterations through one of the root's actions, for the searching seat.
cdef struct Tally:
    double count
    double wins
    double squared_wins
    double lead
    double scores[MAX_SEATS]

cdef struct Root:
    int count
    Edge* edges
    Tally* tallies
    bint* claimed
    uint32_t visits          # Including those that were kept from an earlier decision.
    int64_t started          # Iterations of this decision, including those under way.
    int64_t target
    int64_t selections
    int plans                # How many are wanted.
    bint shared


cdef inline void add_to_tally(const Setting* setting, Tally* tally, const Verdict* verdict) noexcept nogil:
    cdef int seat
    for seat in range(setting.seat_count):
        tally.scores[seat] += verdict.scores[seat]
    tally.count += 1
    tally.wins += verdict.wins[setting.seat]
    tally.squared_wins += verdict.wins[setting.seat] * verdict.wins[setting.seat]
    tally.lead += lead_of(setting, verdict, setting.seat)


# Drops the most visited of the offered edges, and returns how many are left.
cdef int drop_leader(const Edge* edges, int* offered, int count) noexcept nogil:
    cdef int index, leader = 0
    for index in range(count):
        leader = index if edges[offered[index]].visits > edges[offered[leader]].visits else leader
    offered[leader] = offered[count - 1]
    return count - 1


# Picks the next action among those that no thread holds; -1 if there is none.
cdef inline int select_at_root(const Setting* setting, Root* root, Walker* walker) noexcept nogil:
    cdef int index, count = 0
    for index in range(root.count):
        root.edges[index].available = root.visits + 1
        walker.offered[count] = index
        count += not root.claimed[index]
    if not count:
        return -1
    root.selections += 1
    if root.plans > 1 and root.selections % RUNNER_UP_SHARE == 0:
        for index in range(min(1 + <int>(root.selections // RUNNER_UP_SHARE % (root.plans - 1)), count - 1)):
            count = drop_leader(root.edges, walker.offered, count)
    return walker.offered[select(setting, walker, root.edges, count)]


cdef inline int run_alone(const Setting* setting, Root* root, Walker* walker) noexcept nogil:
    cdef Verdict verdict
    cdef int index
    if root.started >= root.target:
        return 0
    index = select_at_root(setting, root, walker)
    run_iteration(setting, walker, &root.edges[index], &verdict)
    add_to_tally(setting, &root.tallies[index], &verdict)
    root.started += 1
    root.visits += 1
    return 1


# Works on copies of the edge and its tally, so that threads do not write to the same cache lines.
cdef int run_batch(const Setting* setting, Root* root, Walker* walker) noexcept nogil:
    cdef Verdict verdict
    cdef Edge edge
    cdef Tally tally
    cdef int _done, index, size = 0
    PyThread_acquire_lock(setting.tree.lock, WAIT_LOCK)
    index = select_at_root(setting, root, walker) if root.started < root.target else -1
    if index >= 0:
        edge, tally = root.edges[index], root.tallies[index]
        size = <int>min(root.target - root.started, <int64_t>min(1 + edge.visits // 4, <uint32_t>LARGEST_BATCH))
        root.claimed[index] = True
        root.started += size
        root.visits += size
    PyThread_release_lock(setting.tree.lock)
    if not size:
        return 0
    for _done in range(size):
        run_iteration(setting, walker, &edge, &verdict)
        add_to_tally(setting, &tally, &verdict)
    PyThread_acquire_lock(setting.tree.lock, WAIT_LOCK)
    root.edges[index], root.tallies[index] = edge, tally
    root.claimed[index] = False
    PyThread_release_lock(setting.tree.lock)
    return size


# Iterates until the target, the deadline or either flag. The first iteration always runs.
cdef void run_until(
    const Setting* setting, Root* root, Walker* walker, double deadline, Flag* stop, Flag* halt
) noexcept nogil:
    cdef int done, unchecked = 0
    while True:
        done = run_batch(setting, root, walker) if root.shared else run_alone(setting, root, walker)
        if not done or stop.raised or halt.raised:
            return
        unchecked += done
        if unchecked >= ITERATIONS_PER_CLOCK_CHECK:
            unchecked = 0
            if now() >= deadline:
                return
