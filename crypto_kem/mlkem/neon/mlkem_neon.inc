/* What the Neon kernels of ML-KEM start with: the modulus, and 12-bit unpacking.
 *
 * A block is 16 coefficients. A transformed polynomial is *split*: each block holds its eight even
 * values, and then its eight odd ones. */
#include "neon_banks.inc"
#include "mlkem_neon_constants.inc"

    vector modulus, 4

.macro clear_high_bits x, mask
    bic \x\().8h, #\mask, lsl #8
.endm

// Two split blocks from the next 48 bytes at `from`, through v5 to v7.
.macro unpack12 even0, odd0, even1, odd1, from
    ld3 {v5.16b, v6.16b, v7.16b}, [\from]
    zip1 \even0\().16b, v5.16b, v6.16b
    zip1 \odd0\().16b, v6.16b, v7.16b
    zip2 \even1\().16b, v5.16b, v6.16b
    zip2 \odd1\().16b, v6.16b, v7.16b
    clear_high_bits \even0, 0xf0
    ushr \odd0\().8h, \odd0\().8h, #4
    clear_high_bits \even1, 0xf0
    ushr \odd1\().8h, \odd1\().8h, #4
.endm
