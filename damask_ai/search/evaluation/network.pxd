# The learned value and policy of any game, in the manner of NNUE. docs/network.md describes the layers.
cimport cython
from libc.stdint cimport int16_t, uint16_t

from damask_ai.fastcore.game cimport ActionList, Features, Rules, Verdict


cdef struct Model:
    const Rules* rules
    const void* layers
    void (*value_features)(const void* state, int seats, Features* features) noexcept nogil
    int value_feature_count
    int value_width
    int dense_width
    int policy_width
    const int16_t* value_rows
    const int16_t* dense
    const int16_t* context_rows
    const int16_t* action_rows
    const int16_t* policy_head
    const float* dense_bias
    const float* heads          # A row for the points to come, and one for the log of their spread.
    const float* head_bias


@cython.final
cdef class Network:
    cdef Model model
    cdef list buffers

    cdef const void* keep(self, object array, size_t size) except NULL


# Sets the expected final scores and the chances of winning, but not the rewards. The game is not over.
# It leaves the state's features in `features`.
cdef void predict_values(const Model* model, const void* state, Features* features, Verdict* verdict) noexcept nogil

# Sets the log of each action's prior, up to a constant. It leaves the mover's features in `features` and
# ACTION_WIDTH for each action in `action_features`.
cdef void policy_logits(
    const Model* model, const void* state, const ActionList* actions, Features* features,
    uint16_t* action_features, float* logits,
) noexcept nogil
