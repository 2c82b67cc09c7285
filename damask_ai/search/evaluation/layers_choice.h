/* Chooses the implementation of the wide layers at run time, so that one build suits every processor. */
#ifndef DAMASK_AI_LAYERS_CHOICE_H
#define DAMASK_AI_LAYERS_CHOICE_H

#include "layers_portable.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include "layers_avx2.h"
#include "layers_avx512.h"

static const Layers *fastest_layers(void) {
    if (!__builtin_cpu_supports("avx2")) return &PORTABLE_LAYERS;
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni") ? &AVX512_LAYERS : &AVX2_LAYERS;
}
#elif defined(__aarch64__) && defined(__GNUC__)
#include "layers_neon.h"

static const Layers *fastest_layers(void) { return &NEON_LAYERS; }
#else
static const Layers *fastest_layers(void) { return &PORTABLE_LAYERS; }
#endif

#endif
