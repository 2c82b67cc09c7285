/* The learner's inner loops. Where the compiler can, it builds each for several processors. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__) && !DAMASK_AI_CHECKED
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define FOR_EACH_PROCESSOR
#endif

/* A row is worked on in blocks of these widths, since a block of a fixed width stays in registers. */
enum { NARROW_BLOCK = 32, WIDE_BLOCK = 128 };

/* GCC would jam two rows into one loop, and then fail to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC optimize("no-loop-unroll-and-jam")
#endif

static inline void gather_block(float *sum, const float *rows, int width, int block, const uint16_t *active, int count) {
    float total[WIDE_BLOCK];
    for (int unit = 0; unit < block; unit++) total[unit] = 0;
    for (int index = 0; index < count; index++) {
        const float *row = rows + (size_t)active[index] * width;
        for (int unit = 0; unit < block; unit++) total[unit] += row[unit];
    }
    for (int unit = 0; unit < block; unit++) sum[unit] = total[unit];
}

static inline void scatter_block(const float *__restrict change, float *__restrict rows, int width, int block,
                                 const uint16_t *active, int count) {
    for (int index = 0; index < count; index++) {
        float *row = rows + (size_t)active[index] * width;
        for (int unit = 0; unit < block; unit++) row[unit] += change[unit];
    }
}

FOR_EACH_PROCESSOR static void gather_rows(float *sum, const float *rows, int width, const uint16_t *active, int count) {
    int at = 0;
    for (; at + WIDE_BLOCK <= width; at += WIDE_BLOCK) gather_block(sum + at, rows + at, width, WIDE_BLOCK, active, count);
    for (; at < width; at += NARROW_BLOCK) gather_block(sum + at, rows + at, width, NARROW_BLOCK, active, count);
}

FOR_EACH_PROCESSOR static void scatter_rows(const float *change, float *rows, int width, const uint16_t *active, int count) {
    int at = 0;
    for (; at + WIDE_BLOCK <= width; at += WIDE_BLOCK) scatter_block(change + at, rows + at, width, WIDE_BLOCK, active, count);
    for (; at < width; at += NARROW_BLOCK) scatter_block(change + at, rows + at, width, NARROW_BLOCK, active, count);
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#endif

/* Adam (Kingma and Ba 2015) with decoupled decay. It clears the gradient. The tiny terms keep unused weights'
 * moments from becoming denormal, which is slow. */
FOR_EACH_PROCESSOR static void adam_step(float *__restrict weights, float *__restrict gradient, float *__restrict mean,
                                         float *__restrict square, size_t size, float rate, float keep, float limit) {
    for (size_t index = 0; index < size; index++) {
        mean[index] = 0.9f * mean[index] + 0.1f * gradient[index] + 1e-25f;
        square[index] = 0.998f * square[index] + 0.002f * gradient[index] * gradient[index] + 1e-25f;
        float weight = keep * weights[index] - rate * mean[index] / (sqrtf(square[index]) + 1e-6f);
        weight = weight < -limit ? -limit : weight;
        weights[index] = weight > limit ? limit : weight;
        gradient[index] = 0;
    }
}
