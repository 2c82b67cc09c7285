/* The wide layers with AVX-512, whose VNNI instructions multiply and add in one step.
 *
 * With DAMASK_AI_SIMDE defined, the instructions are emulated, so that a processor without them can test this. */
#ifndef DAMASK_AI_LAYERS_AVX512_H
#define DAMASK_AI_LAYERS_AVX512_H

#include "layers_avx2.h"

#ifdef DAMASK_AI_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET __attribute__((target("avx2,avx512f,avx512bw,avx512vnni")))
#endif

#define NAMED(name) name##_avx512
#define LANES 32

typedef __m512i Units_avx512;
typedef __m512i Totals_avx512;

TARGET static inline __m512i zero_avx512(void) { return _mm512_setzero_si512(); }
TARGET static inline __m512i load_avx512(const int16_t *units) { return _mm512_loadu_si512(units); }
TARGET static inline __m512i add_avx512(__m512i left, __m512i right) { return _mm512_add_epi16(left, right); }

TARGET static inline __m512i clamp_avx512(__m512i units) {
    return _mm512_min_epi16(_mm512_max_epi16(units, zero_avx512()), _mm512_set1_epi16(CEILING));
}

TARGET static inline __m512i multiply_add_avx512(__m512i totals, __m512i units, __m512i weights) {
    return _mm512_dpwssd_epi32(totals, units, weights);
}

TARGET static inline __m512i multiply_avx512(__m512i units, __m512i weights) {
    return multiply_add_avx512(zero_avx512(), units, weights);
}

TARGET static inline __m256i add_halves_avx512(__m512i totals) {
    return _mm256_add_epi32(_mm512_castsi512_si256(totals), _mm512_extracti64x4_epi64(totals, 1));
}

TARGET static inline int32_t total_avx512(__m512i totals) { return total_avx2(add_halves_avx512(totals)); }

TARGET static inline void store_totals_avx512(int32_t *out, const __m512i *four) {
    __m256i halved[4];
    for (int next = 0; next < 4; next++) halved[next] = add_halves_avx512(four[next]);
    store_totals_avx2(out, halved);
}

#include "layers_vector.h"

static const Layers AVX512_LAYERS = {"AVX-512 VNNI", value_avx512, policy_avx512};

#endif
