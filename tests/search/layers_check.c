/* Compares the vector implementations of the wide layers with the portable one. `.ci/kernels` builds and runs it. */
#include <stdio.h>
#include <string.h>

#include "layers_choice.h"

enum { ROWS = 300, MOST_ACTIVE = 192, ACTIONS = 7, MOST_EACH = 9 };

/* How the weights are filled. With WRAPPING, sums of rows pass 16 bits. With HIGHEST and LOWEST, every unit is at the
 * ceiling, and the products add up to as near the ends of 32 bits as a network may. */
typedef enum { USUAL, WRAPPING, HIGHEST, LOWEST, FILLS } Fill;

static int16_t rows[ROWS * MAX_VALUE_WIDTH], context[ROWS * MAX_POLICY_WIDTH];
static int16_t weights[MAX_DENSE_WIDTH * MAX_VALUE_WIDTH];
static uint16_t active[MOST_ACTIVE], features[ACTIONS * MOST_EACH];

static int between(int low, int high) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return low + (int)((state >> 33) % (uint64_t)(high - low + 1));
}

static void fill_rows(int16_t *filled, int size, Fill fill, int summed) {
    int limit = fill == USUAL ? ONE / 2 : INT16_MAX;
    for (int index = 0; index < size; index++)
        filled[index] = (int16_t)(fill >= HIGHEST ? CEILING / summed + 1 : between(-limit, limit));
}

static void fill_weights(int width, int units, Fill fill) {
    int limit = INT32_MAX / CEILING / width;
    for (int index = 0; index < units * width; index++)
        weights[index] = (int16_t)(fill == HIGHEST ? limit : fill == LOWEST ? -limit : between(-limit, limit));
}

static int value_differs(const Layers *layers, int width, int units, int count, Fill fill) {
    int32_t wanted[MAX_DENSE_WIDTH] = {0}, found[MAX_DENSE_WIDTH] = {0};
    fill_rows(rows, ROWS * width, fill, count);
    fill_weights(width, units, fill);
    PORTABLE_LAYERS.value(rows, width, active, count, weights, units, wanted);
    layers->value(rows, width, active, count, weights, units, found);
    if (!memcmp(wanted, found, sizeof wanted)) return 0;
    printf("%s: the value differs at %d by %d units, %d features, fill %d\n", layers->name, width, units, count, fill);
    return 1;
}

static int policy_differs(const Layers *layers, int width, int each, int count, Fill fill) {
    int32_t wanted[ACTIONS] = {0}, found[ACTIONS] = {0};
    fill_rows(context, ROWS * width, fill, count + each);
    fill_rows(rows, ROWS * width, fill, count + each);
    fill_weights(width, 1, fill);
    PORTABLE_LAYERS.policy(context, width, active, count, rows, features, ACTIONS, each, weights, wanted);
    layers->policy(context, width, active, count, rows, features, ACTIONS, each, weights, found);
    if (!memcmp(wanted, found, sizeof wanted)) return 0;
    printf("%s: the policy differs at %d units, %d and %d features, fill %d\n", layers->name, width, count, each, fill);
    return 1;
}

static int count_differences(const Layers *layers) {
    static const int WIDTHS[] = {32, 64, 96, 128, 160, 256, 480, MAX_VALUE_WIDTH}, COUNTS[] = {1, 71, MOST_ACTIVE};
    int differences = 0, cases = 0;
    for (size_t size = 0; size < sizeof WIDTHS / sizeof *WIDTHS; size++)
        for (size_t amount = 0; amount < sizeof COUNTS / sizeof *COUNTS; amount++)
            for (Fill fill = USUAL; fill < FILLS; fill++) {
                int width = WIDTHS[size], count = COUNTS[amount];
                for (int index = 0; index < MOST_ACTIVE; index++) active[index] = (uint16_t)between(0, ROWS - 1);
                for (int index = 0; index < ACTIONS * MOST_EACH; index++) features[index] = (uint16_t)between(0, ROWS - 1);
                for (int units = DENSE_STEP; units <= MAX_DENSE_WIDTH; units *= 2, cases++)
                    differences += value_differs(layers, width, units, count, fill);
                for (int each = ACTION_FEATURES; each <= MOST_EACH && width <= MAX_POLICY_WIDTH; each++, cases++)
                    differences += policy_differs(layers, width, each, count, fill);
            }
    printf("%s: %d of %d cases differ\n", layers->name, differences, cases);
    return differences;
}

int main(void) {
#ifdef DAMASK_AI_SIMDE
    const Layers *layers = &AVX512_LAYERS;
#else
    const Layers *layers = fastest_layers();
#endif
    if (layers == &PORTABLE_LAYERS) {
        puts("this processor has no vector path");
        return 1;
    }
    int differences = count_differences(layers);
#if defined(__x86_64__) && !defined(DAMASK_AI_SIMDE)
    if (layers != &AVX2_LAYERS) differences += count_differences(&AVX2_LAYERS);
#endif
    return differences > 0;
}
