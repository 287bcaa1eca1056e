/* The shape of the transform on Helium. Assembly may include this file. */
#ifndef BIGMOD_HELIUM_PARAMS_H
#define BIGMOD_HELIUM_PARAMS_H

#include "bigmod_params.h"

/* At 2048 bits the schoolbook is faster. */
#ifdef BIGMOD_FASTER_MULTIPLIER
#define HELIUM_SERVES_SET (BIGMOD_BITS == 4096)
#else
#define HELIUM_SERVES_SET (BIGMOD_BITS == 2048 || BIGMOD_BITS == 4096)
#endif

/* A polynomial has 24 blocks at either size. A block is one or two vectors of four coefficients. */
#define HELIUM_BLOCKS 24
#define HELIUM_BLOCK_VECTORS (BIGMOD_BITS / 2048)
#define HELIUM_DIGITS (4 * HELIUM_BLOCK_VECTORS * HELIUM_BLOCKS)
#define HELIUM_DIGIT_BITS 22
#define HELIUM_WINDOW_BITS 5

#endif
