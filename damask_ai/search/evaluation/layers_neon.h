/* The wide layers with NEON, which every 64-bit Arm processor has. */
#ifndef DAMASK_AI_LAYERS_NEON_H
#define DAMASK_AI_LAYERS_NEON_H

#include <arm_neon.h>

#include "layers.h"

#define NAMED(name) name##_neon
#define TARGET
#define LANES 8

typedef int16x8_t Units_neon;
typedef int32x4_t Totals_neon;

static inline int16x8_t zero_neon(void) { return vdupq_n_s16(0); }
static inline int16x8_t load_neon(const int16_t *units) { return vld1q_s16(units); }
static inline int32_t total_neon(int32x4_t totals) { return vaddvq_s32(totals); }

/* Unsigned, because GCC writes the signed form as a C addition, which may not wrap. */
static inline int16x8_t add_neon(int16x8_t left, int16x8_t right) {
    return vreinterpretq_s16_u16(vaddq_u16(vreinterpretq_u16_s16(left), vreinterpretq_u16_s16(right)));
}

static inline int16x8_t clamp_neon(int16x8_t units) {
    return vminq_s16(vmaxq_s16(units, zero_neon()), vdupq_n_s16(CEILING));
}

static inline int32x4_t multiply_neon(int16x8_t units, int16x8_t weights) {
    return vmlal_high_s16(vmull_s16(vget_low_s16(units), vget_low_s16(weights)), units, weights);
}

static inline int32x4_t multiply_add_neon(int32x4_t totals, int16x8_t units, int16x8_t weights) {
    return vmlal_high_s16(vmlal_s16(totals, vget_low_s16(units), vget_low_s16(weights)), units, weights);
}

static inline void store_totals_neon(int32_t *out, const int32x4_t *four) {
    vst1q_s32(out, vpaddq_s32(vpaddq_s32(four[0], four[1]), vpaddq_s32(four[2], four[3])));
}

#include "layers_vector.h"

static const Layers NEON_LAYERS = {"NEON", value_neon, policy_neon};

#endif
