/* m55ntt takes the NTT where it has one, and UMAAL at the other sizes. */
#include "bigmod_helium_params.h"

#if HELIUM_SERVES_SET
#include "bigmod_helium.h"
#else
#include "bigmod_bands.h"
#endif
