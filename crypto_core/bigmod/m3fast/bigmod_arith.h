/* m3fast takes the faster multiplier at each size. BIGMOD_SCHOOLBOOK is for comparing the two. */
#ifdef BIGMOD_PUBLIC_OPERANDS
#include "bigmod_bands.h"
#elif BIGMOD_BITS == 4096 && !defined(BIGMOD_SCHOOLBOOK)
#include "bigmod_ntt.h"
#else
#include "bigmod_mla.h"
#endif
