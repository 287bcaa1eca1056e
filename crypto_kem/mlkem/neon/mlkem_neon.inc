/* What the Neon kernels of ML-KEM start with: their registers' names, and 12-bit unpacking.
 *
 * A block is 16 coefficients. A transformed polynomial is *split*: each block holds its eight even
 * values, and then its eight odd ones. */
#include "aarch64.inc"
#include "mlkem_neon_constants.inc"

// NAME is the vector, and NAME_q the same as LDR and STR write it.
.macro vector name, number
    \name .req v\number
    \name\()_q .req q\number
.endm

    vector modulus, 4
    vector a0, 16
    vector a1, 17
    vector a2, 18
    vector a3, 19
    vector a4, 20
    vector a5, 21
    vector a6, 22
    vector a7, 23
    vector u0, 24
    vector u1, 25
    vector u2, 26
    vector u3, 27
    vector u4, 28
    vector u5, 29
    vector u6, 30
    vector u7, 31
    turns .req w8

.macro broadcast to, value
    mov w9, #(\value)
    dup \to\().8h, w9
.endm

.macro next_turn label
    subs turns, turns, #1
    b.ne \label
.endm

.macro apply operation, shape, to, x, last
    \operation \to\().\shape, \x\().\shape, \last
.endm

.macro apply_to_pair operation, shape, to, x, y
    \operation \to\().\shape, \x\().\shape, \y\().\shape
.endm

// Chooses the vectors of a bank, `a` or `u`, that the macros below work on.
.macro work_on count, first=0
    .set vectors, \count
    .set first_vector, \first
.endm

// One step for all of them, so that each hides the others' latency.
.macro each operation, shape, to, x, last
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < first_vector + vectors
    apply \operation, \shape, \to\n, \x\n, \last
    .endif
    .endr
.endm

// The same where both operands are banks.
.macro each_pair operation, shape, to, x, y
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < first_vector + vectors
    apply_to_pair \operation, \shape, \to\n, \x\n, \y\n
    .endif
    .endr
.endm

// Runs `step n, argument` for the number of each.
.macro for_each step, argument
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < first_vector + vectors
    \step \n, \argument
    .endif
    .endr
.endm

.macro clear_high_bits x, mask
    bic \x\().8h, #\mask, lsl #8
.endm

// LDP or STP of a whole bank: 64 coefficients.
.macro bank access, name, base
    \access \name\()0_q, \name\()1_q, [\base]
    \access \name\()2_q, \name\()3_q, [\base, #32]
    \access \name\()4_q, \name\()5_q, [\base, #64]
    \access \name\()6_q, \name\()7_q, [\base, #96]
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
