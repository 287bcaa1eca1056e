/* The cycles of the steps that every variant has. They take constant time, so the operands are
 * whatever the buffers hold. */
#include "keccak_backend.h"
#include "kernels.h"
#include "mlkem_seams.h"

static uint64_t lanes[25];
static mlkem_operand vector[MLKEM_RANK];
static mlkem_sum sum;
static uint8_t bytes[MLKEM_CT_BYTES + MLKEM_VECTOR_BYTES];

void time_kernels(void) {
    void *state = lanes;
    KERNEL("Keccak-f[1600]", saber_keccak_permute(state))
#include "mlkem_kernels.def"
    KERNEL("Decompression and NTT of u", get_u(vector, bytes))
    KERNEL("Inner product, with the inverse NTT", multiply_packed(&sum, bytes, vector))
}
