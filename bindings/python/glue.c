/* What the package needs of C beside the public calls. It is linked into each of its libraries. */
#include "../../crypto_kem/mlkem.h"
#include "../../crypto_kem/saber.h"
#include "../../crypto_sign/mldsa.h"

#pragma GCC visibility push(default)

const char glue_version[] = SABER_VERSION;

#define SIZE_OF(type) const size_t glue_size_of_##type = sizeof(type)
#define SIZES_OF(set)                                                                              \
    SIZE_OF(set##_expanded_public);                                                                \
    SIZE_OF(set##_expanded_secret)

SIZES_OF(lightsaber);
SIZES_OF(saber);
SIZES_OF(firesaber);
SIZES_OF(mlkem512);
SIZES_OF(mlkem768);
SIZES_OF(mlkem1024);
SIZES_OF(mldsa44);
SIZES_OF(mldsa65);
SIZES_OF(mldsa87);
SIZE_OF(mldsa_mu_state);

/* The generator for a call of one draw, whose bytes are the context. One in Python could not tell C
 * of an exception, such as Ctrl-C raises. */
saber_rng glue_given_bytes;

int glue_given_bytes(void *context, uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = ((const uint8_t *)context)[i];
    }
    return 0;
}

#pragma GCC visibility pop
