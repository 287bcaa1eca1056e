/* Everything derived from a secret key on which a branch or an address may depend, by name. Under
 * valgrind, all else stays tainted. */
#ifndef SABER_DECLASSIFY_NAMES_H
#define SABER_DECLASSIFY_NAMES_H

#include "declassify.h"

/* Each gives 1 unless its argument is 0. The status tells the caller as much. */
#define declassify_key_corrupt declassify_nonzero
#define declassify_key_changed declassify_nonzero

/* The public key, or its hash, inside a secret key. */
#define declassify_public_part declassify_bytes

#endif
