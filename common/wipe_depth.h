/* What a build adds to the depth of the wipe. Both C and assembly include this file. */
#ifndef SABER_WIPE_DEPTH_H
#define SABER_WIPE_DEPTH_H

#include "target.h"

/* Stated bounds hold for the tight frames of -Os, -O2 and -O3. Loose frames get this much more. */
#define SABER_LOOSE_FRAME_BYTES 1536

#ifndef SABER_WIPE_EXTRA_BYTES
#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__) && !defined(PROFILE_HASHING)
#define SABER_WIPE_EXTRA_BYTES 0
#else
#define SABER_WIPE_EXTRA_BYTES SABER_LOOSE_FRAME_BYTES
#endif
#endif

#endif
