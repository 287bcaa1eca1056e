/* Everything derived from a secret on which a branch or an address may depend, by name. Each is one
 * bit, which the call's status shows anyway. Under valgrind, all else stays tainted.
 *
 * call.h adds its two verdicts: whether an object is sealed, and whether a generator is stuck. */
#ifndef BIGMOD_DECLASSIFY_H
#define BIGMOD_DECLASSIFY_H

#include "declassify.h"

/* Each gives 1 unless its argument is 0. */
#define declassify_modulus_odd declassify_nonzero
#define declassify_base_below_modulus declassify_nonzero
#define declassify_root_wrong declassify_nonzero

#endif
