/* The cycles of the steps that every variant has. They take constant time, so the operands are
 * whatever the buffers hold. */
#include "keccak_backend.h"
#include "kernels.h"
#include "mldsa_matrix.h"

static uint64_t lanes[25];
static mldsa_poly poly;
static mldsa_low low;
static uint8_t w1[MLDSA_W1_BYTES];

void time_kernels(void) {
    void *state = lanes;
    KERNEL("Keccak-f[1600]", saber_keccak_permute(state))
    KERNEL("NTT", mldsa_ntt(poly))
    KERNEL("Inverse NTT", mldsa_inverse_ntt(poly))
    KERNEL("Base multiplication", mldsa_multiply(poly, poly, poly))
    KERNEL("Decompose, with packing", mldsa_decompose(w1, &low, poly))
    KERNEL("Response and its norm", (void)mldsa_respond(low.packed, poly, MLDSA_DIGIT(0), 1))
    KERNEL("MakeHint", (void)mldsa_make_hint(&low, poly))
#if __has_include("mldsa_kernels.def")
#include "mldsa_kernels.def"
#endif
}
