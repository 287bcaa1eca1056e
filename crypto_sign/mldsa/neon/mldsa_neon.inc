/* What the Neon kernels of ML-DSA start with: their registers' names, and steps over a whole bank.
 *
 * A bank is eight vectors, `a`, `u` or `t`: 32 coefficients. */
#include "aarch64.inc"
#include "mldsa_neon_constants.inc"

// NAME is the vector, and NAME_q, NAME_d and NAME_s are what loads and stores call it.
.macro vector name, number
    \name .req v\number
    \name\()_q .req q\number
    \name\()_d .req d\number
    \name\()_s .req s\number
.endm

.macro bank name, n0, n1, n2, n3, n4, n5, n6, n7
    vector \name\()0, \n0
    vector \name\()1, \n1
    vector \name\()2, \n2
    vector \name\()3, \n3
    vector \name\()4, \n4
    vector \name\()5, \n5
    vector \name\()6, \n6
    vector \name\()7, \n7
.endm

    bank t, 0, 1, 2, 3, 4, 5, 6, 7
    bank a, 16, 17, 18, 19, 20, 21, 22, 23
    bank u, 24, 25, 26, 27, 28, 29, 30, 31
    turns .req w8

.macro mov32 to, value
    movz \to, #(\value) & 0xffff
    movk \to, #((\value) >> 16) & 0xffff, lsl #16
.endm

.macro broadcast to, value
    mov32 w9, \value
    dup \to\().4s, w9
.endm

.macro next_turn label
    subs turns, turns, #1
    b.ne \label
.endm

// For a kernel that needs vectors beyond the banks.
.macro enter
    sub sp, sp, #64
    save_vectors
.endm

.macro leave
    restore_vectors
    add sp, sp, #64
    ret
.endm

.macro apply operation, shape, to, x, last
    \operation \to\().\shape, \x\().\shape, \last
.endm

.macro apply_to_pair operation, shape, to, x, y
    \operation \to\().\shape, \x\().\shape, \y\().\shape
.endm

// One step for all vectors of a bank, so that each hides the others' latency.
.macro each operation, to, x, last, shape=4s
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    apply \operation, \shape, \to\n, \x\n, \last
    .endr
.endm

// The same where both operands are banks.
.macro each_pair operation, to, x, y, shape=4s
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    apply_to_pair \operation, \shape, \to\n, \x\n, \y\n
    .endr
.endm

// LDP or STP of a bank. `base` moves past it.
.macro next_bank access, g, base
    \access \g\()0_q, \g\()1_q, [\base]
    \access \g\()2_q, \g\()3_q, [\base, #32]
    \access \g\()4_q, \g\()5_q, [\base, #64]
    \access \g\()6_q, \g\()7_q, [\base, #96]
    add \base, \base, #128
.endm

.macro access_at access, x, base, at
    \access \x\()_q, [\base, #(\at)]
.endm
