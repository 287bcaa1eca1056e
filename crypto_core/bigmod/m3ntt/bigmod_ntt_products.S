/* Products of transforms, row by row, modulo x^3 - z. Two rows in a run have the roots z and -z.
 *
 * The second operand is `fixed`: bigmod_ntt_fix has reduced and packed it. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

other .req r1
roots .req r2
a_0   .req r3
a_1   .req r4
a_2   .req r5
b_0   .req r6
b_1   .req r7
b_2   .req r8
z     .req r9
sum   .req r10

q       .req r11                    @ modulo 12289
rounder .req r12
inverse .req lr
one     .req r1                     @ NTT_ONE, where there is no other operand

high  .req r12                      @ modulo 65537, with t

.macro load_row offset
    .irp j, 0, 1, 2
        ldr.w a_\j, [at, #\offset + 4 * \j]
    .endr
.endm

.macro load_rows offset
    load_row \offset
    ldr.w b_2, [other, #8]
    ldr.w b_1, [other, #4]
    ldr b_0, [other], #ROW
.endm

@ Runs \row on each row of `at`, with z the root. \load reads the \size bytes of a root.
.macro over_rows load, size, row
    add.w sum, roots, #32 * \size
    str.w sum, [sp]
1:  ldr.w sum, [sp]
    \load z, [roots], #\size
    cmp.w roots, sum                @ nothing below sets the flags
    \row 0
    rsb z, z, #0
    \row ROW
    add.w at, at, #2 * ROW
    bne.w 1b
.endm

@ Gives the sums for x^2, x and 1. Between them, z takes the limbs of b round.
.macro row_product store, times_z, offset
    \store \offset+8, a_0, b_2, a_1, b_1, a_2, b_0
    \times_z b_2
    \store \offset+4, a_0, b_1, a_1, b_0, a_2, b_2
    \times_z b_1
    \store \offset, a_0, b_0, a_1, b_2, a_2, b_1
.endm

@ The same for a square, where b_2 is z * a_2. Each sum takes its first product twice.
.macro row_square store, offset, small0, small1
    \store \offset+8, a_2, \small0, a_1, \small1
    \store \offset+4, a_0, \small1, a_2, b_2
    \store \offset, a_1, b_2, a_0, \small0
.endm

@ Modulo 12289, a reduced b lets three products share one reduction.

.macro store_prime offset
    times_word sum, inverse
    str.w sum, [at, #\offset]
.endm

.macro prime_sum offset, u0, v0, u1, v1, u2, v2
    mul sum, \u0, \v0
    mla sum, \u1, \v1, sum
    mla sum, \u2, \v2, sum
    store_prime \offset
.endm

.macro prime_times_z x
    times_word \x, z
.endm

.macro prime_row offset
    load_rows \offset
    .irp x, b_0, b_1, b_2
        sbfx \x, \x, #0, #PRIME_BITS
    .endr
    row_product prime_sum, prime_times_z, \offset
.endm

.macro prime_square_sum offset, u0, v0, u1, v1
    mul sum, \u0, \v0
    add.w sum, sum, sum
    mla sum, \u1, \v1, sum
    store_prime \offset
.endm

@ b_0 and b_1 are a_0 and a_1, reduced.
.macro prime_square_row offset
    load_row \offset
    mul b_0, a_0, one
    mul b_1, a_1, one
    mul b_2, a_2, z
    .irp x, b_0, b_1, b_2
        plantard \x
    .endr
    row_square prime_square_sum, \offset, b_0, b_1
.endm

.macro enter_prime part
    enter_kernel
    entry_of roots, bigmod_ntt_twiddles+THIRD_LAYER+TWIDDLES, \part, 2*THIRD_LAYER
    load_prime
    mov32 inverse, NTT_Q_INVERSE
.endm

@ void bigmod_ntt_multiply(int32_t a[192], const int32_t fixed[192], size_t part)
@ a = -a * fixed / 2^32.
@ in: |a| <= NTT_FORWARD    out: |a| <= NTT_HALF    secret: a, fixed
function bigmod_ntt_multiply
    enter_prime r2
    over_rows ldr, 4, prime_row
    leave_kernel
end_function bigmod_ntt_multiply

@ void bigmod_ntt_square(int32_t a[192], size_t part)
@ a = -a * a / 2^32.
@ in: |a| <= NTT_FORWARD    out: |a| <= NTT_HALF    secret: a
function bigmod_ntt_square
    enter_prime r1
    mov32 one, NTT_ONE
    over_rows ldr, 4, prime_square_row
    leave_kernel
end_function bigmod_ntt_square

@ Modulo 65537, one product of centred numbers fills a word. So `sum` wraps, and `high` adds up the
@ high halves apart.

.macro fermat_sum offset, u0, v0, u1, v1, u2, v2
    mul sum, \u0, \v0
    asr.w high, sum, #16
    mul t, \u1, \v1
    add.w sum, sum, t
    add.w high, high, t, asr #16
    mul t, \u2, \v2
    add.w sum, sum, t
    add.w high, high, t, asr #16
    sub.w sum, sum, high, lsl #16
    sub.w sum, sum, high
    str.w sum, [at, #\offset]
.endm

.macro fermat_times_z x
    mul \x, \x, z
    centre \x
.endm

.macro fermat_row offset
    load_rows \offset
    .irp j, 0, 1, 2
        centre a_\j
        asr.w b_\j, b_\j, #PRIME_BITS
    .endr
    row_product fermat_sum, fermat_times_z, \offset
.endm

.macro fermat_square_sum offset, u0, v0, u1, v1
    mul high, \u0, \v0
    fold high
    mul sum, \u1, \v1
    fold sum
    add.w sum, sum, high, lsl #1
    str.w sum, [at, #\offset]
.endm

.macro fermat_square_row offset
    load_row \offset
    .irp x, a_0, a_1, a_2
        centre \x
    .endr
    mul b_2, a_2, z
    centre b_2
    row_square fermat_square_sum, \offset, a_0, a_1
.endm

.macro fermat_kernel part, row
    enter_kernel
    entry_of roots, bigmod_fnt_roots, \part, 32*2
    over_rows ldrsh, 2, \row
    leave_kernel
.endm

@ void bigmod_fnt_multiply(int32_t a[192], const int32_t fixed[192], size_t part)
@ a = a * fixed.
@ in: |a| <= FNT_FORWARD    out: |a| <= FNT_PRODUCT    secret: a, fixed
function bigmod_fnt_multiply
    fermat_kernel r2, fermat_row
end_function bigmod_fnt_multiply

@ void bigmod_fnt_square(int32_t a[192], size_t part)
@ a = a * a.
@ in: |a| <= FNT_FORWARD    out: |a| <= FNT_PRODUCT    secret: a
function bigmod_fnt_square
    fermat_kernel r1, fermat_square_row
end_function bigmod_fnt_square
