/* m3fast takes the schoolbook at every size. */
#include "bigmod_mla.h"
