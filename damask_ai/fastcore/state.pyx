"""Any game's state as an immutable Python object. Every move is checked before the rules see it."""
cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint64_t

from damask_ai.fastcore.game cimport (
    CHANCE, CHANCE_SOURCES, CHECKED, FULL, INTERFACE_VERSION, MAX_ACTIONS, MAX_SIGHTINGS, NARROW, NOBODY, UNSEEN,
    Action, ActionList, Rules, Verdict, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng

CHANCE_MOVER = CHANCE
NO_MOVER = NOBODY
IS_CHECKED_BUILD = CHECKED


cdef list as_list(const ActionList* actions):
    return [actions.items[index] for index in range(actions.count)]


cdef bint contains(const ActionList* actions, Action action) noexcept:
    cdef int index
    for index in range(actions.count):
        if actions.items[index] == action:
            return True
    return False


cdef void list_moves(State state, ActionList* moves) noexcept:
    cdef int weights[MAX_ACTIONS]
    cdef int mover = state.rules.mover(state.raw())
    if mover == CHANCE:
        state.rules.chance_outcomes(state.raw(), moves, weights)
    elif mover != NOBODY:
        state.rules.legal_actions(state.raw(), moves)


@cython.final
cdef class State:
    def __init__(self, rules, bytes data not None):
        cdef const Rules* table = <const Rules*>PyCapsule_GetPointer(rules, "damask_ai.Rules")
        if table.version != INTERFACE_VERSION:
            raise ValueError(
                f"the game was built for version {table.version} of game.pxd, "
                f"and this is version {INTERFACE_VERSION}: reinstall it to recompile"
            )
        if table.max_actions > MAX_ACTIONS:
            raise ValueError(f"the game lists up to {table.max_actions} actions; the limit is {MAX_ACTIONS}")
        if len(data) != table.state_size:
            raise ValueError(f"a state of this game has {table.state_size} bytes, not {len(data)}")
        self.rules = table
        self.data = data

    def __eq__(self, other):
        return isinstance(other, State) and self.rules == (<State>other).rules and self.data == other.data

    def __hash__(self):
        return hash(self.data)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self

    cdef void* raw(self) noexcept:
        return PyBytes_AS_STRING(self.data)

    cdef State clone(self):
        cdef State twin = State.__new__(State)
        twin.rules = self.rules
        twin.data = PyBytes_FromStringAndSize(<char*>self.raw(), self.rules.state_size)
        return twin

    cdef int require_decision(self) except -1:
        if self.rules.mover(self.raw()) < 0:
            raise ValueError("no seat is to move")
        return 0

    cdef bint is_legal(self, Action move) noexcept:
        cdef Action items[MAX_ACTIONS]
        cdef ActionList moves = action_list(items, self.rules.max_actions)
        list_moves(self, &moves)
        return contains(&moves, move) or self.rules.allows_unlisted(self.raw(), move)

    cdef int require_playable(self, list actions) except -1:
        cdef Action items[MAX_ACTIONS]
        cdef ActionList full = action_list(items, self.rules.max_actions)
        cdef Action action
        self.require_decision()
        self.rules.search_actions(self.raw(), FULL, &full)
        for action in actions:
            if not (contains(&full, action) or self.is_legal(action) or action in self.search_actions(narrow=True)):
                raise ValueError(f"{action:#x} is neither a legal action nor a search action")
        return 0

    @property
    def seat_count(self):
        return self.rules.seat_count(self.raw())

    @property
    def mover(self):
        return self.rules.mover(self.raw())

    def legal_moves(self):
        cdef Action items[MAX_ACTIONS]
        cdef ActionList moves = action_list(items, self.rules.max_actions)
        list_moves(self, &moves)
        return as_list(&moves)

    def chance_weights(self):
        cdef Action items[MAX_ACTIONS]
        cdef int weights[MAX_ACTIONS]
        cdef ActionList draws = action_list(items, self.rules.max_actions)
        if self.rules.mover(self.raw()) == CHANCE:
            self.rules.chance_outcomes(self.raw(), &draws, weights)
        return {items[index]: weights[index] for index in range(draws.count)}

    def search_actions(self, bint narrow=False):
        cdef Action items[MAX_ACTIONS]
        cdef ActionList actions = action_list(items, self.rules.max_actions)
        self.require_decision()
        self.rules.search_actions(self.raw(), NARROW if narrow else FULL, &actions)
        return as_list(&actions)

    def unfold(self, Action action):
        cdef Action items[MAX_ACTIONS]
        cdef ActionList steps = action_list(items, self.rules.max_actions)
        self.require_playable([action])
        self.rules.unfold(self.raw(), action, &steps)
        return as_list(&steps)

    def after(self, Action move):
        if not self.is_legal(move):
            return None
        cdef State following = self.clone()
        following.turn_ended = self.rules.apply(following.raw(), move)
        return following

    def play(self, Action action):
        self.require_playable([action])
        cdef State following = self.clone()
        following.turn_ended = self.rules.apply(following.raw(), action)
        return following

    def observe(self, Action move, int seat):
        if not self.is_legal(move) or not 0 <= seat < self.seat_count:
            raise ValueError(f"seat index {seat} cannot observe {move:#x} here")
        return self.rules.observe(self.raw(), move, seat)

    def witness(self, Action move, int seat):
        cdef Action items[MAX_SIGHTINGS]
        cdef ActionList draws = action_list(items, MAX_SIGHTINGS)
        cdef Action seen = self.observe(move, seat)
        if self.rules.sightings:
            following = self.clone()
            self.rules.apply(following.raw(), move)
            self.rules.sightings(following.raw(), seat, &draws)
        return ([] if seen == UNSEEN else [seen]) + as_list(&draws)

    def forget(self, float rate, uint64_t seed):
        cdef Rng rng
        if not self.rules.forget or rate <= 0:
            return self
        self.require_decision()
        cdef State view = self.hide(self.mover)
        rng.counter = seed
        self.rules.forget(view.raw(), rate, &rng)
        return view

    def hide(self, int seat):
        if not 0 <= seat < self.seat_count:
            raise ValueError(f"there is no seat index {seat}")
        cdef State view = self.clone()
        self.rules.hide(view.raw(), seat)
        return view

    def determinize(self, uint64_t seed):
        cdef Rng rng
        cdef State sample = self.clone()
        rng.counter = seed
        self.rules.determinize(sample.raw(), &rng)
        return sample

    def standing(self):
        cdef Verdict verdict
        cdef int seats = self.rules.seat_count(self.raw())
        self.rules.judge(self.raw(), &verdict)
        return (
            [<int>verdict.scores[seat] for seat in range(seats)],
            [verdict.wins[seat] for seat in range(seats)],
        )


@cython.final
cdef class Streams:
    def __init__(self, uint64_t seed):
        seed_dealer(&self.dealer, seed)

    def __copy__(self):
        cdef Streams twin = Streams.__new__(Streams)
        twin.dealer = self.dealer
        return twin

    def __deepcopy__(self, memo):
        return self.__copy__()

    # Any counters are a valid state of the streams.
    def __reduce__(self):
        return Streams, (0,), [self.dealer.sources[source].counter for source in range(CHANCE_SOURCES)]

    def __setstate__(self, counters):
        for source in range(CHANCE_SOURCES):
            self.dealer.sources[source].counter = counters[source]

    def draw(self, State state not None):
        if state.rules.mover(state.raw()) != CHANCE:
            raise ValueError("no draw is owed")
        return state.rules.sample_draw(state.raw(), &self.dealer)
