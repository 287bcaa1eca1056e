/* Goes ahead of each file that Eva analyses. It would walk the multiplier anew for each product, so
 * it walks it once, and the rest of the core gets eva.c's stand-in with the same contract. */
#include "bigmod_params.h"

#define arith_multiply real_multiply
#define arith_square real_square
#include "bigmod_arith.h"
#undef arith_multiply
#undef arith_square

void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b, const uint32_t *n,
                    const arith_modulus *modulus, arith_work *work);
#define arith_square(r, a, n, modulus, work) arith_multiply(r, a, a, n, modulus, work)
