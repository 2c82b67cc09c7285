/* The wide layers in plain C. The other implementations are checked against this one. */
#ifndef DAMASK_AI_LAYERS_PORTABLE_H
#define DAMASK_AI_LAYERS_PORTABLE_H

#include "layers.h"

/* GCC would jam two rows into one loop, and then fail to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC optimize("no-loop-unroll-and-jam")
#endif

SPECIALISED void add_rows(int16_t *sums, int width, const int16_t *rows, const uint16_t *active, int count) {
    for (int index = 0; index < count; index++) {
        const int16_t *row = rows + active[index] * width;
        for (int unit = 0; unit < width; unit++) sums[unit] = (int16_t)(sums[unit] + row[unit]);
    }
}

SPECIALISED void clamp(int16_t *sums, int width) {
    for (int unit = 0; unit < width; unit++) {
        int16_t floored = sums[unit] < 0 ? 0 : sums[unit];
        sums[unit] = floored > CEILING ? CEILING : floored;
    }
}

SPECIALISED int32_t dot(const int16_t *left, const int16_t *right, int width) {
    int32_t total = 0;
    for (int unit = 0; unit < width; unit++) total += left[unit] * right[unit];
    return total;
}

SPECIALISED void value_of_width(const int16_t *rows, int width, const uint16_t *active, int count, const int16_t *dense,
                                int units, int32_t *out) {
    int16_t sums[MAX_VALUE_WIDTH];
    for (int unit = 0; unit < width; unit++) sums[unit] = 0;
    add_rows(sums, width, rows, active, count);
    clamp(sums, width);
    for (int unit = 0; unit < units; unit++) out[unit] = dot(sums, dense + unit * width, width);
}

SPECIALISED void policy_of_width(const int16_t *context, int width, const uint16_t *active, int count,
                                 const int16_t *rows, const uint16_t *features, int actions, int each,
                                 const int16_t *head, int32_t *out) {
    int16_t shared[MAX_POLICY_WIDTH], sums[MAX_POLICY_WIDTH];
    for (int unit = 0; unit < width; unit++) shared[unit] = 0;
    add_rows(shared, width, context, active, count);
    for (int action = 0; action < actions; action++) {
        for (int unit = 0; unit < width; unit++) sums[unit] = shared[unit];
        add_rows(sums, width, rows, features + action * each, each);
        clamp(sums, width);
        out[action] = dot(sums, head, width);
    }
}

static void value_portable(const int16_t *rows, int width, const uint16_t *active, int count, const int16_t *dense,
                           int units, int32_t *out) {
    if (width == VALUE_WIDTH) value_of_width(rows, VALUE_WIDTH, active, count, dense, units, out);
    else value_of_width(rows, width, active, count, dense, units, out);
}

static void policy_portable(const int16_t *context, int width, const uint16_t *active, int count, const int16_t *rows,
                            const uint16_t *features, int actions, int each, const int16_t *head, int32_t *out) {
    if (width == POLICY_WIDTH)
        policy_of_width(context, POLICY_WIDTH, active, count, rows, features, actions, each, head, out);
    else policy_of_width(context, width, active, count, rows, features, actions, each, head, out);
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#endif

static const Layers PORTABLE_LAYERS = {"portable", value_portable, policy_portable};

#endif
