/* m4fast takes UMAAL at every size. */
#include "bigmod_bands.h"
