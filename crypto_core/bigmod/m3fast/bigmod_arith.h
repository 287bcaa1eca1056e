/* m3fast takes the faster multiplier at each size. BIGMOD_SCHOOLBOOK is for comparing the two. */
#if BIGMOD_BITS == 4096 && !defined(BIGMOD_SCHOOLBOOK)
#include "bigmod_ntt.h"
#else
#include "bigmod_mla.h"
#endif
