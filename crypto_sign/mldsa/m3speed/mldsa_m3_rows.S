/* A row of products, summed before it is reduced. Three sums of 32 bits stand for one of 49:
 *
 *     low    = sum of a b                      modulo 2^32
 *     middle = sum of (a >> 6) b               modulo 2^32
 *     high   = sum of (a >> 6) (b >> 11)
 *
 * middle - 2^11 high fits a word, so those two give the sum but for the last six bits of each a.
 * That is near enough for the estimate, in up to SHARED_TERMS terms. */
#include "asm.inc"
#include "mldsa_m3.inc"

    out       .req r0
    left      .req r1
    right     .req r2
    end       .req r3
    x0        .req r4                   @ the operands of two terms
    y0        .req r5
    x1        .req r6
    y1        .req r7
    low       .req r8
    middle    .req r9
    high      .req r10
    far_left  .req r11                  @ REACH terms on
    far_right .req r12
    q_inv     .req lr

    .equ TERM, 1024                     @ bytes
    .equ REACH, 4                       @ the terms that one pointer reaches

.macro load_term x, y, term, at
    .if \term < REACH
    ldr \x, [left, #\term * TERM + \at]
    ldr \y, [right, #\term * TERM + \at]
    .else
    ldr \x, [far_left, #(\term - REACH) * TERM + \at]
    ldr \y, [far_right, #(\term - REACH) * TERM + \at]
    .endif
.endm

.macro accumulate sum, x, y, term
    .if \term == 0
    mul \sum, \x, \y
    .else
    mla \sum, \x, \y, \sum
    .endif
.endm

.macro add_term x, y, term
    accumulate low, \x, \y, \term
    asr.w \x, \x, #6
    accumulate middle, \x, \y, \term
    asr.w \y, \y, #11
    accumulate high, \x, \y, \term
.endm

@ Leaves in x0 the sum of `count` terms at byte `at`. One beyond SHARED_TERMS is reduced by itself.
.macro coefficient count, at
    .irp term, 0, 2, 4, 6
    .if \term < \count
    load_term x0, y0, \term, \at
    .if \term + 1 < \count
    load_term x1, y1, (\term + 1), \at
    .endif
    add_term x0, y0, \term
    .if \term + 1 < \count && \term + 1 < SHARED_TERMS
    add_term x1, y1, (\term + 1)
    .endif
    .endif
    .endr
    sub.w middle, middle, high, lsl #11
    mul low, low, q_inv
    asr.w x0, high, #7
    add.w x0, x0, middle, asr #18
    add.w x0, x0, #ROW_ROUNDING
    add_multiple x0, low
    asr.w x0, x0, #8
    .if \count > SHARED_TERMS
    mov.w y0, #PRODUCT_ROUNDING
    product x1, y1, low, y0
    add.w x0, x0, x1, asr #8
    centre_word x0, y0
    .endif
.endm

.macro dot count
    push.w {r4-r11, lr}
    mov32 q_inv, Q_INV
    add.w end, out, #TERM
    .if \count > REACH
    add.w far_left, left, #REACH * TERM
    add.w far_right, right, #REACH * TERM
    .endif
1:  coefficient \count, 0
    str x0, [out], #8
    add.w left, left, #8
    add.w right, right, #8
    .if \count > REACH
    add.w far_left, far_left, #8
    add.w far_right, far_right, #8
    .endif
    coefficient \count, -4
    str x0, [out, #-4]
    cmp.w out, end
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

#if MLDSA_BY_ROWS
@ void mldsa_dotN(int32_t out[256], const int32_t a[N][256], const int32_t b[N][256])
@ out = (the sum of the N products of polynomials) / 2^32. `out` may be `a`.
@ in: -NTT_BOUND <= a < Q, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: out, b
.irp count, 4, 5, 6, 7, 8
function mldsa_dot\count
    dot \count
end_function mldsa_dot\count
.endr
#endif
