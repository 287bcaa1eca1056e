/* What the Neon kernels of ML-DSA start with. A bank, `a`, `u` or `t`, is 32 coefficients. */
#include "neon_banks.inc"
#include "mldsa_neon_constants.inc"

    vectors t, 0, 1, 2, 3, 4, 5, 6, 7
