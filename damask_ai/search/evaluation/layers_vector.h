/* The wide layers for any kind of vector. It is included once for each kind, by a file that has defined these:
 *
 *   NAMED(name)          `name` with the kind's suffix
 *   TARGET               the attribute that allows the kind's instructions
 *   LANES                the 16-bit numbers in a vector, which divide WIDTH_STEP
 *   NAMED(Units)         a vector of those, with NAMED(zero), NAMED(load), NAMED(add) and NAMED(clamp)
 *   NAMED(Totals)        a vector of 32-bit partial sums, with NAMED(multiply) and NAMED(multiply_add)
 *   NAMED(total)         adds up the parts of one such vector,
 *   NAMED(store_totals)  and of each of four. */

/* So many units are summed in one pass over the active rows. They fit in the registers of every kind. */
#define BLOCK 128

/* Sets the first `block` units of `sums` to the sum of the active rows, which are `width` apart. */
TARGET SPECIALISED void NAMED(sum_block)(NAMED(Units) *sums, int block, const int16_t *rows, int width,
                                         const uint16_t *active, int count) {
    NAMED(Units) held[BLOCK / LANES];
    for (int part = 0; part < block / LANES; part++) held[part] = NAMED(zero)();
    for (int index = 0; index < count; index++) {
        const int16_t *row = rows + (size_t)active[index] * width;
        for (int part = 0; part < block / LANES; part++)
            held[part] = NAMED(add)(held[part], NAMED(load)(row + part * LANES));
    }
    for (int part = 0; part < block / LANES; part++) sums[part] = held[part];
}

TARGET SPECIALISED void NAMED(sum_rows)(NAMED(Units) *sums, const int16_t *rows, int width, const uint16_t *active,
                                        int count) {
    int first = 0;
    for (; first + BLOCK <= width; first += BLOCK)
        NAMED(sum_block)(sums + first / LANES, BLOCK, rows + first, width, active, count);
    for (; first < width; first += WIDTH_STEP)
        NAMED(sum_block)(sums + first / LANES, WIDTH_STEP, rows + first, width, active, count);
}

TARGET SPECIALISED void NAMED(value_of_width)(const int16_t *rows, int width, const uint16_t *active, int count,
                                              const int16_t *dense, int units, int32_t *out) {
    NAMED(Units) hidden[MAX_VALUE_WIDTH / LANES];
    NAMED(sum_rows)(hidden, rows, width, active, count);
    for (int part = 0; part < width / LANES; part++) hidden[part] = NAMED(clamp)(hidden[part]);
    for (int unit = 0; unit < units; unit += 4, dense += 4 * width) {
        NAMED(Totals) four[4];
        for (int next = 0; next < 4; next++) four[next] = NAMED(multiply)(hidden[0], NAMED(load)(dense + next * width));
        for (int part = 1; part < width / LANES; part++)
            for (int next = 0; next < 4; next++)
                four[next] =
                    NAMED(multiply_add)(four[next], hidden[part], NAMED(load)(dense + next * width + part * LANES));
        NAMED(store_totals)(out + unit, four);
    }
}

/* Adds to `totals` what WIDTH_STEP units of one action give. The pointers are to the first of those units. */
TARGET SPECIALISED NAMED(Totals) NAMED(policy_step)(NAMED(Totals) totals, const NAMED(Units) *shared,
                                                    const int16_t *rows, int width, const uint16_t *features, int each,
                                                    const int16_t *head) {
    NAMED(Units) sums[WIDTH_STEP / LANES];
    NAMED(sum_block)(sums, WIDTH_STEP, rows, width, features, each);
    for (int part = 0; part < WIDTH_STEP / LANES; part++)
        totals = NAMED(multiply_add)(totals, NAMED(clamp)(NAMED(add)(sums[part], shared[part])),
                                     NAMED(load)(head + part * LANES));
    return totals;
}

TARGET SPECIALISED void NAMED(policy_of_width)(const int16_t *context, int width, const uint16_t *active, int count,
                                               const int16_t *rows, const uint16_t *features, int actions, int each,
                                               const int16_t *head, int32_t *out) {
    NAMED(Units) shared[MAX_POLICY_WIDTH / LANES];
    NAMED(sum_rows)(shared, context, width, active, count);
    for (int action = 0; action < actions; action++, features += each) {
        NAMED(Totals) totals = NAMED(multiply)(NAMED(zero)(), NAMED(zero)());
        for (int first = 0; first < width; first += WIDTH_STEP)
            totals = NAMED(policy_step)(totals, shared + first / LANES, rows + first, width, features, each, head + first);
        out[action] = NAMED(total)(totals);
    }
}

TARGET static void NAMED(value)(const int16_t *rows, int width, const uint16_t *active, int count, const int16_t *dense,
                                int units, int32_t *out) {
    if (width == VALUE_WIDTH) NAMED(value_of_width)(rows, VALUE_WIDTH, active, count, dense, units, out);
    else if (width == 2 * VALUE_WIDTH) NAMED(value_of_width)(rows, 2 * VALUE_WIDTH, active, count, dense, units, out);
    else NAMED(value_of_width)(rows, width, active, count, dense, units, out);
}

TARGET static void NAMED(policy)(const int16_t *context, int width, const uint16_t *active, int count,
                                 const int16_t *rows, const uint16_t *features, int actions, int each,
                                 const int16_t *head, int32_t *out) {
    if (width == POLICY_WIDTH && each == ACTION_FEATURES)
        NAMED(policy_of_width)(context, POLICY_WIDTH, active, count, rows, features, actions, ACTION_FEATURES, head, out);
    else if (width == 2 * POLICY_WIDTH && each == ACTION_FEATURES)
        NAMED(policy_of_width)(context, 2 * POLICY_WIDTH, active, count, rows, features, actions, ACTION_FEATURES, head,
                               out);
    else NAMED(policy_of_width)(context, width, active, count, rows, features, actions, each, head, out);
}

#undef BLOCK
#undef NAMED
#undef TARGET
#undef LANES
