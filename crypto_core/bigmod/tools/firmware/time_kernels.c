/* The cycles of the multiplier, and of the kernels that its variant lists. The code is
 * constant-time, so the operands are whatever the buffers hold. */
#include "bigmod_ring.h"
#include "kernels.h"

void time_kernels(void) {
    static bigmod_ring ring;
    static arith_value value;
    static arith_work work;
    KERNEL("Montgomery product", ring_multiply(&value, &value, &ring.r_squared, &ring, &work))
    KERNEL("Montgomery square", ring_square(&value, &value, &ring, &work))
#if __has_include("bigmod_kernels.def")
    {
#include "bigmod_kernels.def"
    }
#endif
}
