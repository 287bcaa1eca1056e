/* What the Neon kernels of Saber share. */
#include "aarch64.inc"
#include "neon_constants.inc"

// Names a vector register, and as name_q the same for loads and stores.
.macro vector name, number
    \name .req v\number
    \name\()_q .req q\number
.endm
