/* Everything derived from a secret on which a branch or an address may depend, by name. Under
 * valgrind, all else stays tainted. Whether a ciphertext was honest is not among them. */
#ifndef MLKEM_DECLASSIFY_H
#define MLKEM_DECLASSIFY_H

#include "declassify.h"

/* Each gives 1 unless its argument is 0. The call's status shows that anyway. */
#define declassify_key_corrupt declassify_nonzero
#define declassify_key_changed declassify_nonzero
#define declassify_pair_mismatched declassify_nonzero

/* Bytes that the public key holds anyway. */
#define declassify_matrix_seed declassify_bytes

#endif
