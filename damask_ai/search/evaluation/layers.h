/* What every implementation of the network's wide layers must do. They work in whole numbers, so all agree exactly.
 *
 * A row of embeddings is in units of 1/ONE. Sums of rows wrap at 16 bits. The caller has checked that no product of
 * clamped units with a row of weights can overflow 32 bits. */
#ifndef DAMASK_AI_LAYERS_H
#define DAMASK_AI_LAYERS_H

#include <stddef.h>
#include <stdint.h>

enum {
    ONE = 1024,
    CEILING = 4 * ONE,       /* Of a hidden unit. */
    WEIGHT_LIMIT = 2 * ONE,  /* Of the weights that follow: any 255 products then fit in 32 bits. */

    /* The usual sizes, for which the loops are unrolled. */
    VALUE_WIDTH = 128,
    DENSE_WIDTH = 32,
    POLICY_WIDTH = 32,
    ACTION_FEATURES = 8,

    WIDTH_STEP = 32,         /* The value's wide layer and the policy's layer are multiples of the widest vector. */
    DENSE_STEP = 16,
    MAX_VALUE_WIDTH = 1024,
    MAX_DENSE_WIDTH = 128,
    MAX_POLICY_WIDTH = 256
};

typedef struct {
    const char *name;
    /* Sums the active rows, clamps them, and multiplies by `dense`, which is [units][width]. */
    void (*value)(const int16_t *rows, int width, const uint16_t *active, int count, const int16_t *dense, int units,
                  int32_t *out);
    /* For each of `actions` lists of `each` features: adds its rows to the active rows of `context`, clamps, and
     * multiplies by `head`. */
    void (*policy)(const int16_t *context, int width, const uint16_t *active, int count, const int16_t *rows,
                   const uint16_t *features, int actions, int each, const int16_t *head, int32_t *out);
} Layers;

/* A function that takes a width is inlined, so that a caller with a constant width gets code for just that width. */
#ifdef __GNUC__
#define SPECIALISED static inline __attribute__((always_inline))
#else
#define SPECIALISED static inline
#endif

#endif
