/* For a scheme that names no kernels of its own. */
#include "keccak_backend.h"
#include "kernels.h"

void time_kernels(void) {
    static uint64_t lanes[25];
    void *state = lanes;
    KERNEL("Keccak-f[1600]", saber_keccak_permute(state))
}
