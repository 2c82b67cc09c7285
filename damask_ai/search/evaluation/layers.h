/* The network's wide layers, in whole numbers, so that the portable code and the AVX2 code agree exactly.
 *
 * A row of embeddings is in units of 1/ONE. Sums of rows wrap at 16 bits on both paths. */
#ifndef DAMASK_AI_LAYERS_H
#define DAMASK_AI_LAYERS_H

#include <stdint.h>

enum {
    VALUE_WIDTH = 128,
    DENSE_WIDTH = 32,
    POLICY_WIDTH = 32,
    ONE = 1024,
    CEILING = 4 * ONE,      /* Of a hidden unit. */
    WEIGHT_LIMIT = 2 * ONE  /* Of the weights that follow: 128 products then fit in 32 bits. */
};

typedef struct {
    /* Sums the active rows, clamps them, and multiplies by `dense`, which is [DENSE_WIDTH][VALUE_WIDTH]. */
    void (*value)(const int16_t *rows, const uint16_t *active, int count, const int16_t *dense, int32_t *out);
    /* For each of `actions` lists of `width` features: adds its rows to the active rows of `context`, clamps,
     * and multiplies by `head`. */
    void (*policy)(const int16_t *context, const uint16_t *active, int count, const int16_t *rows,
                   const uint16_t *features, int actions, int width, const int16_t *head, int32_t *out);
} Layers;

/* GCC would jam two rows into one loop, and then fail to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC optimize("no-loop-unroll-and-jam")
#endif

static inline void add_rows(int16_t *sums, int width, const int16_t *rows, const uint16_t *active, int count) {
    for (int index = 0; index < count; index++) {
        const int16_t *row = rows + active[index] * width;
        for (int unit = 0; unit < width; unit++) sums[unit] = (int16_t)(sums[unit] + row[unit]);
    }
}

static inline void clamp(int16_t *sums, int width) {
    for (int unit = 0; unit < width; unit++) {
        int16_t floored = sums[unit] < 0 ? 0 : sums[unit];
        sums[unit] = floored > CEILING ? CEILING : floored;
    }
}

static inline int32_t dot(const int16_t *left, const int16_t *right, int width) {
    int32_t total = 0;
    for (int unit = 0; unit < width; unit++) total += left[unit] * right[unit];
    return total;
}

static void value_portable(const int16_t *rows, const uint16_t *active, int count, const int16_t *dense,
                           int32_t *out) {
    int16_t sums[VALUE_WIDTH] = {0};
    add_rows(sums, VALUE_WIDTH, rows, active, count);
    clamp(sums, VALUE_WIDTH);
    for (int unit = 0; unit < DENSE_WIDTH; unit++) out[unit] = dot(sums, dense + unit * VALUE_WIDTH, VALUE_WIDTH);
}

static void policy_portable(const int16_t *context, const uint16_t *active, int count, const int16_t *rows,
                            const uint16_t *features, int actions, int width, const int16_t *head, int32_t *out) {
    int16_t shared[POLICY_WIDTH] = {0}, sums[POLICY_WIDTH];
    add_rows(shared, POLICY_WIDTH, context, active, count);
    for (int action = 0; action < actions; action++) {
        for (int unit = 0; unit < POLICY_WIDTH; unit++) sums[unit] = shared[unit];
        add_rows(sums, POLICY_WIDTH, rows, features + action * width, width);
        clamp(sums, POLICY_WIDTH);
        out[action] = dot(sums, head, POLICY_WIDTH);
    }
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#endif

static const Layers PORTABLE_LAYERS = {value_portable, policy_portable};

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
enum { LANES = 16 };

AVX2 static inline __m256i load(const int16_t *row, int part) {
    return _mm256_loadu_si256((const __m256i *)row + part);
}

AVX2 static inline void add_rows_avx2(__m256i *sums, int width, const int16_t *rows, const uint16_t *active,
                                      int count) {
    for (int index = 0; index < count; index++) {
        const int16_t *row = rows + active[index] * width;
        for (int part = 0; part < width / LANES; part++) sums[part] = _mm256_add_epi16(sums[part], load(row, part));
    }
}

AVX2 static inline void clamp_avx2(__m256i *sums, int width) {
    for (int part = 0; part < width / LANES; part++)
        sums[part] = _mm256_min_epi16(_mm256_max_epi16(sums[part], _mm256_setzero_si256()), _mm256_set1_epi16(CEILING));
}

/* Eight partial sums of the dot product. */
AVX2 static inline __m256i dot_avx2(const __m256i *sums, const int16_t *weights, int width) {
    __m256i total = _mm256_madd_epi16(sums[0], load(weights, 0));
    for (int part = 1; part < width / LANES; part++)
        total = _mm256_add_epi32(total, _mm256_madd_epi16(sums[part], load(weights, part)));
    return total;
}

AVX2 static inline __m128i add_halves(__m256i parts) {
    return _mm_add_epi32(_mm256_castsi256_si128(parts), _mm256_extracti128_si256(parts, 1));
}

AVX2 static void value_avx2(const int16_t *rows, const uint16_t *active, int count, const int16_t *dense,
                            int32_t *out) {
    __m256i sums[VALUE_WIDTH / LANES], four[4];
    for (int part = 0; part < VALUE_WIDTH / LANES; part++) sums[part] = _mm256_setzero_si256();
    add_rows_avx2(sums, VALUE_WIDTH, rows, active, count);
    clamp_avx2(sums, VALUE_WIDTH);
    for (int unit = 0; unit < DENSE_WIDTH; unit += 4) {
        for (int next = 0; next < 4; next++) four[next] = dot_avx2(sums, dense + (unit + next) * VALUE_WIDTH, VALUE_WIDTH);
        __m256i folded = _mm256_hadd_epi32(_mm256_hadd_epi32(four[0], four[1]), _mm256_hadd_epi32(four[2], four[3]));
        _mm_storeu_si128((__m128i *)(out + unit), add_halves(folded));
    }
}

AVX2 static void policy_avx2(const int16_t *context, const uint16_t *active, int count, const int16_t *rows,
                             const uint16_t *features, int actions, int width, const int16_t *head, int32_t *out) {
    __m256i shared[POLICY_WIDTH / LANES], sums[POLICY_WIDTH / LANES];
    for (int part = 0; part < POLICY_WIDTH / LANES; part++) shared[part] = _mm256_setzero_si256();
    add_rows_avx2(shared, POLICY_WIDTH, context, active, count);
    for (int action = 0; action < actions; action++) {
        for (int part = 0; part < POLICY_WIDTH / LANES; part++) sums[part] = shared[part];
        add_rows_avx2(sums, POLICY_WIDTH, rows, features + action * width, width);
        clamp_avx2(sums, POLICY_WIDTH);
        __m128i total = add_halves(dot_avx2(sums, head, POLICY_WIDTH));
        total = _mm_add_epi32(total, _mm_srli_si128(total, 8));
        out[action] = _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_srli_si128(total, 4)));
    }
}

static const Layers AVX2_LAYERS = {value_avx2, policy_avx2};

/* NULL if this processor has no vector path. */
static const Layers *vector_layers(void) { return __builtin_cpu_supports("avx2") ? &AVX2_LAYERS : 0; }
#else
static const Layers *vector_layers(void) { return 0; }
#endif

#endif
