/* Steps over a bank, which is eight vectors: `a`, `u`, or one that a kernel names. The same step for
 * each of them in turn lets each hide the others' latency. */
#include "neon.inc"

    vectors a, 16, 17, 18, 19, 20, 21, 22, 23
    vectors u, 24, 25, 26, 27, 28, 29, 30, 31
    turns .req w8

.macro next_turn label
    subs turns, turns, #1
    b.ne \label
.endm

// Chooses the vectors of a bank that `each`, `each_pair` and `for_each` work on: at first, all.
.macro work_on count, first=0
    .set first_vector, \first
    .set end_vector, \first + \count
.endm

    work_on 8

.macro apply operation, shape, to, x, last
    \operation \to\().\shape, \x\().\shape, \last
.endm

.macro apply_to_pair operation, shape, to, x, y
    \operation \to\().\shape, \x\().\shape, \y\().\shape
.endm

// `to` and `x` are banks, and `last` is one operand for all.
.macro each operation, shape, to, x, last
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < end_vector
    apply \operation, \shape, \to\n, \x\n, \last
    .endif
    .endr
.endm

// The same where both operands are banks.
.macro each_pair operation, shape, to, x, y
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < end_vector
    apply_to_pair \operation, \shape, \to\n, \x\n, \y\n
    .endif
    .endr
.endm

// Runs `step n, argument` for the number of each.
.macro for_each step, argument
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n >= first_vector && \n < end_vector
    \step \n, \argument
    .endif
    .endr
.endm

// LDP or STP of a whole bank.
.macro bank access, name, base
    \access \name\()0_q, \name\()1_q, [\base]
    \access \name\()2_q, \name\()3_q, [\base, #32]
    \access \name\()4_q, \name\()5_q, [\base, #64]
    \access \name\()6_q, \name\()7_q, [\base, #96]
.endm

// The same, and `base` moves past it.
.macro next_bank access, name, base
    bank \access, \name, \base
    add \base, \base, #128
.endm
