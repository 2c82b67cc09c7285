"""Runs a game's value and policy networks, without the GIL."""
from collections import namedtuple

cimport cython
from libc.math cimport expf
from libc.stdint cimport INT32_MAX, int16_t, int32_t, uint16_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHECKED, MAX_ACTIONS, MAX_ACTIVE, MAX_SEATS, NOBODY, Action, ActionList, Features, Rules,
    Verdict, action_list, add, require,
)
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.state cimport State


cdef extern from "layers_choice.h":
    enum:
        ONE, CEILING, WEIGHT_LIMIT, VALUE_WIDTH, DENSE_WIDTH, POLICY_WIDTH
        WIDTH_STEP, DENSE_STEP, MAX_VALUE_WIDTH, MAX_DENSE_WIDTH, MAX_POLICY_WIDTH

    ctypedef struct Layers:
        const char* name
        void (*value)(const int16_t*, int, const uint16_t*, int, const int16_t*, int, int32_t*) noexcept nogil
        void (*policy)(
            const int16_t*, int, const uint16_t*, int, const int16_t*, const uint16_t*, int, int, const int16_t*,
            int32_t*,
        ) noexcept nogil

    const Layers PORTABLE_LAYERS
    const Layers* fastest_layers() noexcept

cdef enum:
    ALIGNMENT = 64

HAS_VECTOR_PATH = fastest_layers() != &PORTABLE_LAYERS
FASTEST_PATH = fastest_layers().name.decode()
UNIT = ONE
HIDDEN_CEILING = CEILING // ONE
LARGEST_WEIGHT = WEIGHT_LIMIT // ONE

Sizes = namedtuple("Sizes", "value dense policy", defaults=(VALUE_WIDTH, DENSE_WIDTH, POLICY_WIDTH), module=__name__)


cdef inline float clamped(float value, float low, float high) noexcept nogil:
    return min(max(value, low), high)


cdef inline void run_wide_layers(const Model* model, const Features* features, int seat, int32_t* sums) noexcept nogil:
    (<const Layers*>model.layers).value(
        model.value_rows, model.value_width, features.active[seat], features.counts[seat], model.dense,
        model.dense_width, sums,
    )


cdef inline void run_heads(const Model* model, int width, const int32_t* sums, float* outputs) noexcept nogil:
    # Eight running sums in a fixed order: the compiler may vectorise them, and the result stays the same.
    cdef float hidden[MAX_DENSE_WIDTH]
    cdef float parts[8]
    cdef int unit, head, first
    for unit in range(width):
        hidden[unit] = max(sums[unit] * <float>(1.0 / ONE / ONE) + model.dense_bias[unit], <float>0)
    for head in range(2):
        for unit in range(8):
            parts[unit] = hidden[unit] * model.heads[head * width + unit]
        for first in range(8, width, 8):
            for unit in range(8):
                parts[unit] += hidden[first + unit] * model.heads[head * width + first + unit]
        outputs[head] = model.head_bias[head] + (
            (parts[0] + parts[4]) + (parts[1] + parts[5]) + ((parts[2] + parts[6]) + (parts[3] + parts[7]))
        )


cdef void check_features(const Features* features, int seat, int count) noexcept nogil:
    cdef int index
    require(0 < features.counts[seat] <= MAX_ACTIVE, "a seat's features fit their list")
    for index in range(features.counts[seat]):
        require(features.active[seat][index] < count, "a feature is one of the game's")


# A seat's odds against each rival are exp(its margin / its spread). Alone, the rival is the target.
cdef inline void set_chances(const Model* model, int seats, const float* sharpness, Verdict* verdict) noexcept nogil:
    cdef float against, total = 0
    cdef int seat, rival
    if seats == 1:
        against = (model.rules.solo_target - <float>0.5 - verdict.scores[0]) * sharpness[0]
        verdict.wins[0] = 1 / (1 + expf(clamped(against, -30, 30)))
        return
    for seat in range(seats):
        against = 1
        for rival in range(seats):
            if rival != seat:
                against += expf(clamped((verdict.scores[rival] - verdict.scores[seat]) * sharpness[seat], -30, 30))
        verdict.wins[seat] = 1 / against
        total += verdict.wins[seat]
    for seat in range(seats):
        verdict.wins[seat] /= total


cdef inline hot_void value_seats(
    const Model* model, const void* state, Features* features, Verdict* verdict
) noexcept nogil:
    cdef int32_t sums[MAX_DENSE_WIDTH]
    cdef float outputs[2]
    cdef float sharpness[MAX_SEATS]
    cdef int seat, seats = model.rules.seat_count(state)
    model.value_features(state, (1 << seats) - 1, features)
    for seat in range(seats):
        if CHECKED:
            check_features(features, seat, model.value_feature_count)
        run_wide_layers(model, features, seat, sums)
        if model.dense_width == DENSE_WIDTH:
            run_heads(model, DENSE_WIDTH, sums, outputs)
        else:
            run_heads(model, model.dense_width, sums, outputs)
        verdict.scores[seat] = features.scores[seat] + model.rules.point_scale * outputs[0]
        sharpness[seat] = expf(clamped(-outputs[1], -10, 10)) / model.rules.point_scale
    set_chances(model, seats, sharpness, verdict)


cdef void predict_values(const Model* model, const void* state, Features* features, Verdict* verdict) noexcept nogil:
    value_seats(model, state, features, verdict)


cdef void policy_logits(
    const Model* model, const void* state, const ActionList* actions, Features* features,
    uint16_t* action_features, float* logits,
) noexcept nogil:
    cdef int32_t sums[MAX_ACTIONS]
    cdef int index, seat = model.rules.mover(state)
    if model.rules.own_features:
        model.rules.own_features(state, seat, features)
    else:
        model.rules.features(state, 1 << seat, features)
    if CHECKED:
        check_features(features, seat, model.rules.feature_count)
    model.rules.action_features(state, actions, action_features)
    for index in range(actions.count * ACTION_WIDTH if CHECKED else 0):
        require(action_features[index] < model.rules.action_feature_count, "a feature is one of the game's")
    (<const Layers*>model.layers).policy(
        model.context_rows, model.policy_width, features.active[seat], features.counts[seat], model.action_rows,
        action_features, actions.count, ACTION_WIDTH, model.policy_head, sums,
    )
    for index in range(actions.count):
        logits[index] = sums[index] * <float>(1.0 / ONE / ONE)


def check_sizes(sizes):
    steps, limits = (WIDTH_STEP, DENSE_STEP, WIDTH_STEP), (MAX_VALUE_WIDTH, MAX_DENSE_WIDTH, MAX_POLICY_WIDTH)
    for name, size, step, limit in zip(Sizes._fields, sizes, steps, limits, strict=True):
        if size not in range(step, limit + 1, step):
            raise ValueError(f"the {name} layer has {size} units, not a multiple of {step} from {step} to {limit}")


cdef int count_value_features(const Rules* rules, bint grown) noexcept:
    return rules.grown_feature_count if grown and rules.grown_features else rules.feature_count


def layout(State state not None, sizes=Sizes(), bint grown=False):
    cdef int features = state.rules.feature_count
    check_sizes(sizes)
    value, dense, policy = sizes
    return {
        "value_rows": (count_value_features(state.rules, grown), value),
        "dense": (dense, value),
        "dense_bias": (dense,),
        "heads": (2, dense),
        "head_bias": (2,),
        "context_rows": (features, policy),
        "action_rows": (state.rules.action_feature_count, policy),
        "policy_head": (policy,),
    }


# A row's product is furthest from 0 when the units under all its weights of one sign are at the ceiling.
cdef int check_products(str name, const int16_t* weights, int rows, int width) except -1:
    cdef int row, unit, positive, negative
    for row in range(rows):
        positive = negative = 0
        for unit in range(row * width, (row + 1) * width):
            positive += max(weights[unit], 0)
            negative -= min(weights[unit], 0)
        if max(positive, negative) > INT32_MAX // CEILING:
            raise ValueError(
                f"`{name}` could overflow: in each row, the weights of one sign must add up to less than "
                f"{(INT32_MAX // CEILING + 1) // ONE}"
            )
    return 0


def feature_version(State state not None):
    return state.rules.feature_version


def point_scale(State state not None):
    return state.rules.point_scale


@cython.final
cdef class Network:
    def __init__(self, State state not None, arrays, bint portable=False):
        cdef size_t features = state.rules.feature_count, short = sizeof(int16_t)
        if not features:
            raise ValueError("the game has no features to learn from")
        cdef size_t dense = len(arrays["dense_bias"]) // sizeof(float), policy = len(arrays["policy_head"]) // short
        cdef size_t value = len(arrays["dense"]) // (max(dense, <size_t>1) * short)
        cdef size_t row_bytes = len(arrays["value_rows"])
        cdef bint grown = state.rules.grown_features != NULL and row_bytes > features * value * short
        cdef size_t value_features = count_value_features(state.rules, grown)
        check_sizes(Sizes(value, dense, policy))
        cdef const Layers* layers = fastest_layers()
        if portable:
            layers = &PORTABLE_LAYERS
        self.buffers = []
        self.model = Model(
            rules=state.rules,
            layers=layers,
            value_features=state.rules.features,
            value_feature_count=value_features,
            value_width=value,
            dense_width=dense,
            policy_width=policy,
            value_rows=<const int16_t*>self.keep(arrays["value_rows"], value_features * value * short),
            dense=<const int16_t*>self.keep(arrays["dense"], dense * value * short),
            context_rows=<const int16_t*>self.keep(arrays["context_rows"], features * policy * short),
            action_rows=<const int16_t*>self.keep(
                arrays["action_rows"], state.rules.action_feature_count * policy * short
            ),
            policy_head=<const int16_t*>self.keep(arrays["policy_head"], policy * short),
            dense_bias=<const float*>self.keep(arrays["dense_bias"], dense * sizeof(float)),
            heads=<const float*>self.keep(arrays["heads"], 2 * dense * sizeof(float)),
            head_bias=<const float*>self.keep(arrays["head_bias"], 2 * sizeof(float)),
        )
        if grown:
            self.model.value_features = state.rules.grown_features
        check_products("dense", self.model.dense, dense, value)
        check_products("policy_head", self.model.policy_head, 1, policy)

    @property
    def sizes(self):
        return Sizes(self.model.value_width, self.model.dense_width, self.model.policy_width)

    # Copies an array to the start of a cache line.
    cdef const void* keep(self, object array, size_t size) except NULL:
        cdef bytes source = array
        if <size_t>len(source) != size:
            raise ValueError(f"an array of weights has {len(source)} bytes, not {size}")
        cdef bytearray buffer = bytearray(size + ALIGNMENT)
        cdef char* start = buffer
        self.buffers.append(buffer)
        return memcpy(start + ALIGNMENT - <size_t>start % ALIGNMENT, <const char*>source, size)

    def require_game(self, State state not None):
        if state.rules != self.model.rules:
            raise ValueError("the network is for another game")

    def judge(self, State state not None):
        cdef Features features
        cdef Verdict verdict
        self.require_game(state)
        state = state.determinize(0)
        if state.mover == NOBODY:
            state.rules.judge(state.raw(), &verdict)
        else:
            predict_values(&self.model, state.raw(), &features, &verdict)
        seats = range(state.seat_count)
        return [verdict.scores[seat] for seat in seats], [verdict.wins[seat] for seat in seats]

    def logits(self, State state not None, list actions not None):
        cdef Action items[MAX_ACTIONS]
        cdef uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]
        cdef float logits[MAX_ACTIONS]
        cdef Features features
        cdef ActionList listed = action_list(items, MAX_ACTIONS)
        self.require_game(state)
        state.require_playable(actions[:MAX_ACTIONS])
        for action in actions[:MAX_ACTIONS]:
            add(&listed, action)
        state = state.determinize(0)
        policy_logits(&self.model, state.raw(), &listed, &features, action_features, logits)
        return [logits[index] for index in range(listed.count)]

    def run_layers(self, State state not None, int repeats):
        cdef Features features
        cdef int32_t sums[MAX_DENSE_WIDTH]
        cdef int _repeat
        self.require_game(state)
        state.require_decision()
        state = state.determinize(0)
        self.model.value_features(state.raw(), 1, &features)
        for _repeat in range(repeats):
            run_wide_layers(&self.model, &features, 0, sums)
