/* The wide layers with AVX2. */
#ifndef DAMASK_AI_LAYERS_AVX2_H
#define DAMASK_AI_LAYERS_AVX2_H

#include <immintrin.h>

#include "layers.h"

#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 16

typedef __m256i Units_avx2;
typedef __m256i Totals_avx2;

TARGET static inline __m256i zero_avx2(void) { return _mm256_setzero_si256(); }
TARGET static inline __m256i load_avx2(const int16_t *units) { return _mm256_loadu_si256((const __m256i *)units); }
TARGET static inline __m256i add_avx2(__m256i left, __m256i right) { return _mm256_add_epi16(left, right); }
TARGET static inline __m256i multiply_avx2(__m256i units, __m256i weights) { return _mm256_madd_epi16(units, weights); }

TARGET static inline __m256i clamp_avx2(__m256i units) {
    return _mm256_min_epi16(_mm256_max_epi16(units, zero_avx2()), _mm256_set1_epi16(CEILING));
}

TARGET static inline __m256i multiply_add_avx2(__m256i totals, __m256i units, __m256i weights) {
    return _mm256_add_epi32(totals, multiply_avx2(units, weights));
}

TARGET static inline __m128i add_halves_avx2(__m256i totals) {
    return _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256(totals, 1));
}

TARGET static inline int32_t total_avx2(__m256i totals) {
    __m128i parts = add_halves_avx2(totals);
    parts = _mm_add_epi32(parts, _mm_srli_si128(parts, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(parts, _mm_srli_si128(parts, 4)));
}

TARGET static inline void store_totals_avx2(int32_t *out, const __m256i *four) {
    __m256i folded = _mm256_hadd_epi32(_mm256_hadd_epi32(four[0], four[1]), _mm256_hadd_epi32(four[2], four[3]));
    _mm_storeu_si128((__m128i *)out, add_halves_avx2(folded));
}

#include "layers_vector.h"

static const Layers AVX2_LAYERS = {"AVX2", value_avx2, policy_avx2};

#endif
