/* m3ntt takes the transforms at the two sizes that fill them, and else the schoolbook. */
#ifdef BIGMOD_PUBLIC_OPERANDS
#include "bigmod_bands.h"
#elif BIGMOD_BITS == 2048 || BIGMOD_BITS == 4096
#include "bigmod_ntt.h"
#else
#include "bigmod_mla.h"
#endif
