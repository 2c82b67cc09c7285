/* Chooses the implementation of the wide layers at run time, so that one build suits every processor. */
#ifndef DAMASK_AI_LAYERS_CHOICE_H
#define DAMASK_AI_LAYERS_CHOICE_H

#include "layers_portable.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include "layers_avx2.h"

static const Layers *fastest_layers(void) {
    return __builtin_cpu_supports("avx2") ? &AVX2_LAYERS : &PORTABLE_LAYERS;
}
#else
static const Layers *fastest_layers(void) { return &PORTABLE_LAYERS; }
#endif

#endif
